//! Finds the pits of a mancala game, and what each type of piece counts, by experiments on its starting position.
//!
//! A ZRF has a type for each number of seeds. Putting each in turn where a sowing passes tells which type is one more.

use std::{collections::BTreeMap, sync::Arc};

use zrf_engine::game::Game;
use zrf_rules::{
    PieceType, Player, Rules, Square,
    interpreter::{Move, Piece, Position},
};

/// A sowing of two seeds must pass a pit and end in another of the same row.
const MIN_PITS: usize = 3;

pub(super) struct Pits {
    pub players: [Player; 2],
    /// Each player's pits, in the order in which they are sown.
    pub rows: [Vec<Square>; 2],
    /// The seeds that each type stands for.
    pub counts: BTreeMap<PieceType, u32>,
    /// In each pit.
    pub seeds_at_start: u32,
    /// Whether a player sows a seed into their store, after their row.
    pub sows_store: bool,
    pub skips_origin: bool,
}

/// Plays single sowings from the starting position, with some pits changed.
struct Experiments {
    start: Game,
    players: [Player; 2],
    rows: [Vec<Square>; 2],
    /// For each player, a position in which they are to move.
    turns: [Position; 2],
}

impl Pits {
    /// `None` unless two players have rows of equal pits, which are sown in a ring.
    pub fn of(rules: &Arc<Rules>) -> Option<Self> {
        let experiments = Experiments::new(rules)?;
        let types = experiments.types_by_count()?;
        let counts: BTreeMap<_, _> =
            (0..).zip(&types).filter_map(|(count, &kind)| Some((kind?, count))).collect();
        let own_row = experiments.ordered_row(0, *types.get(1)?)?;
        let (first, last) = (own_row[0], own_row[own_row.len() - 1]);
        let sows_store = experiments.changed_by(0, last, types[1])?.is_empty();
        let lap = 2 * own_row.len() + usize::from(sows_store);
        let after_lap = experiments.sow(0, first, &[(first, *types.get(lap + 1)?)])?;
        Some(Self {
            players: experiments.players,
            seeds_at_start: *counts.get(&type_on(experiments.start.position(), first)?)?,
            skips_origin: type_on(&after_lap, first) == types[0],
            rows: [own_row, experiments.ordered_row(1, types[1])?],
            counts,
            sows_store,
        })
    }
}

impl Experiments {
    fn new(rules: &Arc<Rules>) -> Option<Self> {
        let players: [Player; 2] = rules.sides().collect::<Vec<_>>().try_into().ok()?;
        let start = Game::new(rules.clone()).ok()?;
        let players = if start.to_move() == players[0] { players } else { [players[1], players[0]] };
        let replies = start.legal_moves().iter().filter_map(|step| first_choice_after(&start, step));
        let reply = replies
            .filter(|game| game.to_move() == players[1])
            .max_by_key(|game| game.legal_moves().len())?;
        let rows = [&start, &reply].map(|game| game.legal_moves().iter().filter_map(origin_of).collect());
        let turns = [&start, &reply].map(|game| game.position().clone());
        let experiments = Self { start, players, rows, turns };
        let (position, [own, other]) = (experiments.start.position(), &experiments.rows);
        let kind = type_on(position, *own.first()?)?;
        let are_alike = own.iter().chain(other).all(|&pit| type_on(position, pit) == Some(kind));
        (own.len() >= MIN_PITS && own.len() == other.len() && are_alike).then_some(experiments)
    }

    /// The position after `pit` is sown. Before that, all pits but the edited ones are as at the start.
    fn sow(&self, side: usize, pit: Square, edits: &[(Square, Option<PieceType>)]) -> Option<Position> {
        let (rules, start, mut position) =
            (self.start.rules(), self.start.position(), self.turns[side].clone());
        for &each in self.rows.iter().flatten() {
            position.squares[each] = start.squares[each];
        }
        for &(edited, kind) in edits {
            let owner = start.squares[edited]?.owner;
            position.squares[edited] = kind.map(|kind| Piece::new(rules, owner, kind));
        }
        let game = self.start.starting_from(position).ok()?;
        game.preview(game.legal_moves().iter().find(|step| origin_of(step) == Some(pit))?).ok()
    }

    /// The other pits that change when one is sown that holds this type.
    fn changed_by(&self, side: usize, pit: Square, kind: Option<PieceType>) -> Option<Vec<Square>> {
        let after = self.sow(side, pit, &[(pit, kind)])?;
        let has_changed = |&other: &Square| type_on(&after, other) != type_on(self.start.position(), other);
        Some(self.rows.iter().flatten().copied().filter(|&other| other != pit).filter(has_changed).collect())
    }

    /// What a pit holds for each number of seeds from 0, as far as the file counts.
    fn types_by_count(&self) -> Option<Vec<Option<PieceType>>> {
        let (row, full) = (&self.rows[0], type_on(self.start.position(), self.rows[0][0]));
        let chains = row.iter().flat_map(|&pit| {
            let passed = self.changed_by(0, pit, full).unwrap_or_default();
            passed
                .into_iter()
                .filter(|other| row.contains(other))
                .filter_map(move |other| self.chain(pit, other))
        });
        // The chain is cut short in a pit where the sowing ends with a capture.
        chains.max_by_key(Vec::len)
    }

    /// The types that `passed` goes through if `pit` is sown again and again.
    fn chain(&self, pit: Square, passed: Square) -> Option<Vec<Option<PieceType>>> {
        let mut types = vec![type_on(&self.sow(0, pit, &[])?, pit)];
        while let Some(after) = self.sow(0, pit, &[(passed, *types.last()?)])
            && !types.contains(&type_on(&after, passed))
        {
            types.push(type_on(&after, passed));
        }
        Some(types)
    }

    /// A row in the order of sowing, given the type for a single seed.
    fn ordered_row(&self, side: usize, single: Option<PieceType>) -> Option<Vec<Square>> {
        let row = &self.rows[side];
        let next =
            |&pit: &Square| self.changed_by(side, pit, single)?.pop().filter(|next| row.contains(next));
        let from =
            |&first: &Square| std::iter::successors(Some(first), next).take(row.len()).collect::<Vec<_>>();
        row.iter().map(from).find(|run| run.len() == row.len())
    }
}

/// The game after a step and any forced passes.
fn first_choice_after(start: &Game, step: &Move) -> Option<Game> {
    let mut game = start.clone();
    game.play(step.clone()).ok()?;
    for _ in 0..start.rules().turns.len() {
        match game.legal_moves() {
            [pass] if pass.legs.is_empty() => game.play(pass.clone()).ok()?,
            _ => break,
        }
    }
    Some(game)
}

fn origin_of(step: &Move) -> Option<Square> {
    step.primary_leg().map(|leg| leg.from.unwrap_or(leg.to))
}

fn type_on(position: &Position, square: Square) -> Option<PieceType> {
    position.squares[square].map(|piece| piece.kind)
}
