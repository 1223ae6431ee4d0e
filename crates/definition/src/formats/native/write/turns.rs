//! Writes the teams, `[turns]`, `[dice]` and `[setup]`.

use super::{Writer, flag, name, unless_default};
use crate::{
    Definition, Dice, Pass, Seat, Shuffle, Team, Turn,
    formats::native::{
        NEUTRAL,
        model::{self, Forced, Name, Optional, TurnEntry},
        value::{Bounded, List, Map, ScalarOrTable},
    },
};

/// A list of more turns than this is written as a repetition, if it is one.
const MAX_LISTED_REPEATS: usize = 4;

impl Writer<'_> {
    pub(super) fn teams(&self) -> Map<List<Name>> {
        let members =
            |team: &Team| team.members.iter().map(|&seat| name(&self.definition.players[seat])).collect();
        self.definition.teams.iter().map(|team| (team.name.clone(), List::new(members(team)))).collect()
    }

    pub(super) fn turns(&mut self) -> model::Turns {
        let Definition { turns, dice, .. } = self.definition;
        let forces_illegal_moves =
            self.definition.can_force_illegal_moves() && !turns.forces_only_legal_moves;
        model::Turns {
            opening: self.turn_list(&turns.opening),
            order: self.turn_list(&turns.order),
            first: unless_default(turns.first, Seat::South).map(|seat| self.player(seat)),
            random: List::compact(
                turns.random.iter().map(|&seat| name(&self.definition.players[seat])).collect(),
            )
            .non_empty(),
            again: turns.again.as_ref().map(|rule| self.condition(&rule.condition).into()),
            must_capture: flag(turns.must_capture),
            priority: List::new(turns.priority.iter().map(|kind| name(kind)).collect()).non_empty(),
            forced: forces_illegal_moves.then_some(Forced::PseudoLegal),
            pass: unless_default(turns.pass, Pass::usual(dice.is_some())).map(Into::into),
        }
    }

    fn turn_list(&self, turns: &[Turn]) -> Optional<List<TurnEntry>> {
        let texts = |turns: &[Turn]| turns.iter().map(|turn| self.turn(turn)).collect::<Vec<_>>();
        let is_period = |&period: &usize| turns.chunks(period).all(|round| round == &turns[..period]);
        match (1..turns.len()).find(is_period).filter(|_| turns.len() > MAX_LISTED_REPEATS) {
            Some(period) => {
                let times = Bounded((turns.len() / period) as u32);
                let repeated =
                    model::RepeatedTurns { turns: List::new(texts(&turns[..period])).into(), times };
                List::compact(vec![ScalarOrTable::Table(repeated)]).non_empty()
            }
            None => List::new(texts(turns).into_iter().map(ScalarOrTable::Scalar).collect()).non_empty(),
        }
    }

    fn turn(&self, turn: &Turn) -> String {
        let players = &self.definition.players;
        let owner = turn.owner.map_or(NEUTRAL, |seat| &players[seat]);
        // Without its owner, a kind that is also the name of a player would be read as the owner.
        let is_ambiguous = |kind: &str| players.iter().any(|name| name == kind);
        let needs_owner = turn.owner != Some(turn.seat) || turn.kind.as_deref().is_some_and(is_ambiguous);
        let words = [Some(&*players[turn.seat]), needs_owner.then_some(owner), turn.kind.as_deref()];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub(super) fn setup(&self, shuffle: &Shuffle) -> model::Setup {
        let Definition { board, pieces, .. } = self.definition;
        let between = shuffle
            .between
            .iter()
            .map(|&(inner, outer)| (pieces[inner].name.clone(), name(&pieces[outer].name)));
        model::Setup {
            shuffle: board.text(&shuffle.cells).into(),
            opposite_colours: self.piece_list(&shuffle.opposite_colours).non_empty(),
            between: (!shuffle.between.is_empty()).then(|| between.collect()),
            independent: flag(shuffle.is_independent),
        }
    }
}

/// The faces are always written, since a table without keys is left out.
pub(super) fn dice(dice: &Dice) -> model::Dice {
    let is_numbered_from_one = dice.faces.iter().map(|&face| usize::from(face)).eq(1..=dice.faces.len());
    let faces = if is_numbered_from_one { &dice.faces[dice.faces.len() - 1..] } else { &dice.faces[..] };
    model::Dice {
        faces: List::compact(faces.iter().map(|&face| Bounded(face.into())).collect()).non_empty(),
        count: unless_default(dice.count, 1).map(|count| Bounded(count.into())),
    }
}
