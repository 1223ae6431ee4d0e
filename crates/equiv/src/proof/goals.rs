//! The goals: in every position, both sides end the game in the same way or not at all.

use std::{collections::BTreeSet, convert::Infallible};

use indexmap::IndexSet;
use zrf_rules::{
    EndCondition, Goal, Id, Occupant, Owner, Passing, Pattern, PieceType, Player, Rules, Square, Verdict,
    interpreter::{self, Ending, Outcome, Piece, Situation},
};

use super::{
    Halt, Prover,
    circuit::{Bit, Input, Trait},
    last_move::Recall,
    stores::Look,
};
use crate::{
    Repetition, Rule, SIDES, Side, Topic,
    matching::{Finish, Group, Place},
};

/// Something that a goal asks and the circuit does not work out. Equal facts have equal answers.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Fact {
    /// One of these contents is attacked.
    Check(Selection),
    Taken(Look),
    /// Where a goal names only some of a set of twins, the other side cannot say the same.
    TakenTwin(Side, Player, PieceType),
    /// The varying part of a count comes to this.
    Counts(Count, i64),
}

/// Some contents, by place and number.
type Selection = Vec<(Place, Vec<u32>)>;

/// The part of a count of pieces that is not the same in every position.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Count {
    board: Selection,
    /// What has come into these stores since the start, less what has left.
    stores: BTreeSet<Result<Look, (Side, Player, PieceType)>>,
}

#[derive(Clone, PartialEq)]
enum End {
    Plain(Finish),
    /// The side with the most pieces wins.
    ByCount(Vec<(Group<Player>, Count, i64)>),
    None,
}

struct Judge<'p, 'a> {
    prover: &'p mut Prover<'a>,
    facts: &'p mut IndexSet<Fact>,
    side: Side,
    situation: Situation,
}

impl Prover<'_> {
    pub fn compare_goals(
        &mut self,
        successions: &IndexSet<[(Option<Player>, Player); 2]>,
    ) -> Result<(), Halt> {
        let mut facts = IndexSet::new();
        // Where the board alone settles the moves, one without a move has ended the game the first time.
        let may_return = |rules: &&Rules| rules.reads_last_move() || self.stores.do_matter;
        let cases = match self.repetition {
            Repetition::Ignored => 2,
            _ if self.model.rules.iter().any(may_return) => 4,
            _ => 3,
        };
        for succession in successions {
            for (has_no_move, is_repeated) in
                [(false, false), (true, false), (false, true), (true, true)].into_iter().take(cases)
            {
                self.check_limits()?;
                let ends = SIDES.map(|side| {
                    let (last_mover, to_move) = succession[side];
                    let (stalemated, repeated) =
                        (has_no_move.then_some(to_move), last_mover.filter(|_| is_repeated));
                    let situation = Situation { last_mover, stalemated, repeated };
                    Judge { prover: self, facts: &mut facts, side, situation }.ends()
                });
                let mut breaches = Vec::new();
                for side in SIDES {
                    for (when, end, rule) in &ends[side] {
                        let alike = ends[side.other()].iter().filter(|(_, other, _)| other == end);
                        let alike = self.model.circuit.any(alike.map(|&(when, ..)| when));
                        // Where neither has a condition to blame, both have the same default.
                        breaches
                            .extend(rule.clone().map(|rule| (self.model.circuit.and(*when, !alike), rule)));
                    }
                }
                breaches.retain(|&(bit, _)| bit != Bit::FALSE);
                if !breaches.is_empty() {
                    let (mut given, recall) = self.given(succession[Side::A], has_no_move);
                    if let (Some(mover), true) = (succession[Side::A].0, has_no_move) {
                        let situation =
                            Situation { last_mover: Some(mover), stalemated: None, repeated: None };
                        for goal in self.unmet_counts(mover) {
                            let is_met = Judge { prover: self, facts: &mut facts, side: Side::A, situation }
                                .goal(goal, mover);
                            given = self.model.circuit.and(given, !is_met);
                        }
                    }
                    breaches.iter_mut().for_each(|(bit, _)| *bit = self.model.circuit.and(*bit, given));
                    self.claim(None, recall, breaches);
                }
            }
        }
        Ok(())
    }

    /// Where nobody can pass and all move their own pieces, a player who has a move has a piece, and a last mover has moved.
    fn given(&mut self, (last_mover, to_move): (Option<Player>, Player), has_no_move: bool) -> (Bit, Recall) {
        let (rules, matching) = (self.model.rules[Side::A], self.model.matching);
        if rules.options.pass_turn != Passing::Never
            || rules.turns.iter().any(|turn| turn.player != turn.owner)
        {
            return (Bit::TRUE, Recall::ANY);
        }
        let places: Vec<_> =
            rules.names.squares.ids().map(|square| matching.squares.of(Side::A, square)).collect();
        let (mut given, mut recall) = (Bit::TRUE, Recall::ANY);
        if !has_no_move && rules.pieces.values().all(|piece| piece.drops.is_empty()) {
            let owned: Vec<_> =
                places.iter().map(|&place| self.model.is_owned(Side::A, place, to_move)).collect();
            given = self.model.circuit.any(owned);
        }
        // Only the count of a player's last piece gains by this, and it is slow.
        let counts = |rules: &&Rules| {
            rules.goal_leaves().iter().any(|(_, leaf)| matches!(leaf, Goal::PiecesRemaining(0, _)))
        };
        if let Some(mover) =
            last_mover.filter(|_| self.mirror.is_none() && self.model.rules.iter().any(counts))
        {
            let ends: Vec<_> =
                places.iter().map(|&place| self.model.circuit.input(Input::LastTo(place))).collect();
            let has_moved = self.model.circuit.any(ends);
            given = self.model.circuit.and(given, has_moved);
            recall.seats = 1 << matching.players.of(Side::A, mover).index();
        }
        (given, recall)
    }
}

impl Judge<'_, '_> {
    /// Each way in which the game may end or go on, with the condition that decides it. Just one holds.
    fn ends(&mut self) -> Vec<(Bit, End, Option<Rule>)> {
        let (side, mut tested) = (self.side, Vec::<(&EndCondition, Player)>::new());
        let Ok(default) = self.situation.verdict(self.prover.model.rules[side], |condition, player| {
            tested.push((condition, player));
            Ok::<_, Infallible>(false)
        });
        let (mut is_open, mut ends) = (Bit::TRUE, Vec::new());
        for (condition, player) in tested {
            let is_met = self.goal(&condition.goal, player);
            let credited = self.situation.credited(self.prover.model.rules[side], player);
            let (end, rule) =
                (self.end((condition.verdict, credited)), Rule::at(Topic::Goal(side), &condition.span));
            ends.push((self.prover.model.circuit.and(is_open, is_met), end, Some(rule)));
            is_open = self.prover.model.circuit.and(is_open, !is_met);
        }
        ends.push((is_open, default.map_or(End::None, |verdict| self.end(verdict)), None));
        ends
    }

    fn end(&self, (verdict, player): (Verdict, Player)) -> End {
        let (rules, matching) = (self.prover.model.rules[self.side], self.prover.model.matching);
        if verdict != Verdict::Count {
            let outcome = Outcome::new(rules, Ending::new(rules, (verdict, player), |_| 0));
            return End::Plain(matching.finish(self.side, rules, &outcome));
        }
        let count = |player| {
            let (count, fixed) = self.count(&|piece| piece.owner == player, false);
            (matching.players.of(self.side, player), count, fixed)
        };
        let mut counts: Vec<_> = rules.sides().map(count).collect();
        counts.sort_by_key(|&(seat, ..)| seat);
        End::ByCount(counts)
    }

    fn goal(&mut self, goal: &Goal, player: Player) -> Bit {
        let rules = self.prover.model.rules[self.side];
        let (is_all, bits): (bool, Vec<Bit>) = match goal {
            Goal::Stalemated => return (self.situation.stalemated == Some(player)).into(),
            Goal::Repetition => return (self.situation.repeated == Some(player)).into(),
            Goal::Checkmated(kinds) => {
                let royals = self.selection(&|piece| piece.owner == player && kinds.contains(&piece.kind));
                let can_be = self.situation.stalemated == Some(player) && !royals.is_empty();
                return if can_be { self.fact(Fact::Check(royals)) } else { Bit::FALSE };
            }
            Goal::Captured(kinds) => {
                (false, kinds.iter().map(|&kind| self.taken(player, kind, kinds)).collect())
            }
            Goal::PiecesRemaining(wanted, kind) | Goal::TotalPieceCount(wanted, kind) => {
                let is_total = matches!(goal, Goal::TotalPieceCount(..));
                let is_counted = |piece: Piece| {
                    (is_total || piece.owner == player) && kind.is_none_or(|k| k == piece.kind)
                };
                let (count, fixed) = self.count(&is_counted, rules.options.include_off_pieces && !is_total);
                let rest = i64::from(*wanted) - fixed;
                if rest == 0 && count.stores.is_empty() {
                    return self.is_none_of(&count.board, (!is_total).then_some(player), *kind);
                }
                let is_in_range = !count.stores.is_empty() || (0..=count.board.len() as i64).contains(&rest);
                let is_fixed = count == Count::default();
                return if is_fixed || !is_in_range {
                    is_in_range.into()
                } else {
                    self.fact(Fact::Counts(count, rest))
                };
            }
            Goal::AbsoluteConfig(occupants, regions) => {
                let mut is_held = |region| {
                    let squares = rules.board.squares_in(region, player);
                    let options =
                        squares.flat_map(|square| occupants.iter().map(move |&occupant| (square, occupant)));
                    let bits: Vec<_> =
                        options.map(|(square, occupant)| self.fits(square, occupant, player)).collect();
                    self.prover.model.circuit.any(bits)
                };
                (true, regions.iter().map(|&region| is_held(region)).collect())
            }
            Goal::RelativeConfig(items) => (
                false,
                rules.board.live_squares().map(|start| self.matches_at(start, items, player)).collect(),
            ),
            Goal::And(goals) | Goal::Or(goals) => {
                (matches!(goal, Goal::And(_)), goals.iter().map(|goal| self.goal(goal, player)).collect())
            }
            Goal::Not(goal) => return !self.goal(goal, player),
        };
        if is_all { self.prover.model.circuit.all(bits) } else { self.prover.model.circuit.any(bits) }
    }

    /// That no such piece stands on any of these places. Unlike other counts, this one is worked out.
    fn is_none_of(&mut self, places: &Selection, owner: Option<Player>, kind: Option<PieceType>) -> Bit {
        let (side, model) = (self.side, &mut self.prover.model);
        let absent = places.iter().map(|&(place, _)| {
            let is_there =
                owner.map_or(!model.holds(place, Trait::Empty), |owner| model.is_owned(side, place, owner));
            let is_kind = kind.map_or(Bit::TRUE, |kind| model.holds(place, model.kind_trait(side, kind)));
            !model.circuit.and(is_there, is_kind)
        });
        let absent: Vec<_> = absent.collect();
        model.circuit.all(absent)
    }

    fn fact(&mut self, fact: Fact) -> Bit {
        self.prover.model.circuit.input(Input::Fact(self.facts.insert_full(fact).0 as u32))
    }

    fn taken(&mut self, owner: Player, kind: PieceType, named: &[PieceType]) -> Bit {
        let (side, matching) = (self.side, self.prover.model.matching);
        let look = matching.look(side, Piece { owner, kind, attributes: 0 });
        let is_whole = matching.pieces.members(look.1, side).iter().all(|twin| named.contains(twin));
        self.fact(if is_whole { Fact::Taken(look) } else { Fact::TakenTwin(side, owner, kind) })
    }

    fn selection(&self, is_wanted: &dyn Fn(Piece) -> bool) -> Selection {
        let wanted = self.prover.model.contents.iter().map(|(place, contents)| {
            let numbers =
                (0..).zip(contents).filter(|(_, content)| content[self.side].is_some_and(is_wanted));
            (place, numbers.map(|(number, _)| number).collect::<Vec<_>>())
        });
        wanted.filter(|(_, numbers)| !numbers.is_empty()).collect()
    }

    /// The part of a count that varies, and the part that does not.
    fn count(&self, is_counted: &dyn Fn(Piece) -> bool, with_stores: bool) -> (Count, i64) {
        let (prover, side) = (&*self.prover, self.side);
        let (rules, all) = (prover.model.rules[side], self.selection(is_counted));
        let (fixed, board): (Vec<_>, _) =
            all.into_iter().partition(|(at, some)| some.len() == prover.model.contents[*at].len());
        let (mut count, mut fixed) = (Count { board, stores: BTreeSet::new() }, fixed.len() as i64);
        let stocked = prover.stores.stocked[side].iter().map(|&(owner, kind)| Piece::new(rules, owner, kind));
        for piece in stocked.filter(|&piece| with_stores && is_counted(piece)) {
            fixed += i64::from(prover.stores.first_count(side, piece));
            let options = rules.options;
            if options.recycle_captures
                || options.recycle_promotions
                || !rules.pieces[piece.kind].drops.is_empty()
            {
                let look = prover.store_partner(side, piece).map(|_| prover.model.matching.look(side, piece));
                count.stores.insert(look.ok_or((side, piece.owner, piece.kind)));
            }
        }
        (count, fixed)
    }

    fn matches_at(&mut self, mut square: Square, items: &[Pattern], player: Player) -> Bit {
        let (board, mut bits) = (&self.prover.model.rules[self.side].board, Vec::new());
        for item in items {
            match *item {
                Pattern::Occupant(occupant) => bits.push(self.fits(square, occupant, player)),
                Pattern::Step(step) => match board.step(square, step, player) {
                    Some(next) => square = next,
                    None => return Bit::FALSE,
                },
            }
        }
        self.prover.model.circuit.all(bits)
    }

    fn fits(&mut self, square: Square, occupant: Occupant, player: Player) -> Bit {
        let (side, model) = (self.side, &mut self.prover.model);
        let (place, kind) = (model.matching.squares.of(side, square), model.kind_trait(side, occupant.piece));
        let is_own = Trait::Owner(model.matching.players.of(side, player));
        // What is the same for every content is left out, so that scaffolding leaves no trace.
        let mut answers =
            model.contents[place].iter().map(|content| interpreter::fits(occupant, content[side], player));
        if let Some(answer) = answers.next().filter(|&first| answers.all(|answer| answer == first)) {
            return answer.into();
        }
        let (is_kind, is_own) = (model.holds(place, kind), model.holds(place, is_own));
        let fits = match occupant.owner {
            Owner::Own => model.circuit.and(is_kind, is_own),
            Owner::Opponent => model.circuit.and(is_kind, !is_own),
            Owner::Any => is_kind,
        };
        if occupant.is_negated { !fits } else { fits }
    }
}
