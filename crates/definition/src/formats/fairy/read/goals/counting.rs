//! Reads the counting rules of Makruk and its relatives, which limit the moves in which an ending must be won.

use zrf_base::diagnostic::Result;

use super::{super::values::as_constant, Reader, all_pieces, counter_is, only_if};
use crate::{
    Condition, CountedPlace, Counter, MAX_PLAYERS, MoveTest, PieceCount, Quantity, Relation, Sum, Update,
    Verdict, Whose,
    formats::{
        FenPosition,
        fairy::built_in::{KING, PAWN, ROOK},
    },
};

const KEY: &str = "countingRule";
const KHON: &str = "silver";
const KNIGHT: &str = "knight";

#[derive(Clone, Copy, PartialEq)]
enum CountingRule {
    Makruk,
    Cambodian,
    Asean,
}

const RULES: [(&str, Option<CountingRule>); 4] = [
    ("none", None),
    ("makruk", Some(CountingRule::Makruk)),
    ("cambodian", Some(CountingRule::Cambodian)),
    ("asean", Some(CountingRule::Asean)),
];

/// The moves that are allowed if no smaller limit applies.
const LONGEST_COUNT: i32 = 64;
/// The most pieces with which a side may begin to count in Cambodia.
const CAMBODIAN_PIECES: i32 = 3;

/// Against a bare king, so many `moves` are allowed to a side with `least` pieces of a type.
struct Limit {
    type_name: &'static str,
    least: i32,
    moves: i32,
}

const fn limit(least: i32, type_name: &'static str, moves: i32) -> Limit {
    Limit { type_name, least, moves }
}

/// The last that applies counts.
const MAKRUK_LIMITS: [Limit; 5] =
    [limit(1, KHON, 44), limit(2, KNIGHT, 32), limit(2, KHON, 22), limit(1, ROOK, 16), limit(2, ROOK, 8)];
const ASEAN_LIMITS: [Limit; 2] = [limit(1, KHON, 44), limit(1, ROOK, 16)];

impl Reader<'_> {
    pub(super) fn read_counting_rule(&mut self, start: &FenPosition) -> Result<()> {
        let Some(rule) = self.choice(KEY, &RULES, None)? else { return Ok(()) };
        if self.piece_of_type(KING).is_none() {
            return Err(self.not_modelled(KEY, "without a king"));
        }
        let first_limit = start.counting_limit.map_or(0, as_constant);
        let first_ply = if first_limit > 0 { as_constant(start.halfmove_clock) } else { 0 };
        let shared = |name, value, is_shown| Counter {
            start: [value; MAX_PLAYERS],
            is_shared: true,
            is_shown,
            is_compared: false,
            ..Counter::new(name, Some(self.span_or_name(KEY)))
        };
        let counters = [
            shared("count-begins", 0, false),
            shared(Counter::COUNTING_PLY, first_ply, true),
            shared(Counter::COUNTING_LIMIT, first_limit, true),
        ];
        let [begins, ply, limit] = counters.map(|counter| self.definition.add_counter(counter));
        let (is_counting, has_begun) =
            (counter_is(limit, Relation::Greater, 0), counter_is(begins, Relation::Greater, 0));

        let begins_now =
            self.bare_king_takes_last_pawn(rule).or(self.opponent_begins(rule, is_counting.clone()));
        let plies = [Update::add(is_counting.clone(), ply, 1)]
            .into_iter()
            .chain(first_plies(rule, &has_begun))
            .collect();
        let limits = self.counting_limits(rule, &has_begun);
        let counters = &mut self.definition.counters;
        counters[begins].updates = vec![Update::set(Condition::ALWAYS, 0), Update::set(begins_now, 1)];
        (counters[ply].updates, counters[limit].updates) = (plies, limits);

        let is_over = counter_is(ply, Relation::Greater, Quantity::Counter(limit, Whose::Own));
        let is_mated = Condition::NoMove.and(self.king_in_check());
        self.add_goal(
            KEY,
            Verdict::Draw,
            Condition::all([Condition::ToMove, is_counting, is_over, is_mated.negated()]),
        );
        Ok(())
    }

    fn bare_king_takes_last_pawn(&self, rule: CountingRule) -> Condition {
        if rule == CountingRule::Asean {
            return Condition::NEVER;
        }
        let took_pawn = Condition::exists(self.count_of(Whose::Enemy, PAWN).at(CountedPlace::Captured));
        Condition::all([took_pawn, is_bare(Whose::Own), is_bare(Whose::Enemy).negated(), self.has_no_pawns()])
    }

    /// The side to move begins to count, or begins again once its king is bare.
    fn opponent_begins(&self, rule: CountingRule, is_counting: Condition) -> Condition {
        let changes_material = Condition::any([MoveTest::Capture, MoveTest::Promotion].map(Condition::Moved));
        let may_begin = is_counting.negated().or(changes_material.and(is_bare(Whose::Enemy)));
        let (can_mate, has_no_pawns) = (is_bare(Whose::Own).negated(), self.has_no_pawns());
        may_begin.and(match rule {
            CountingRule::Makruk => has_no_pawns.and(can_mate),
            CountingRule::Cambodian => {
                let has_few =
                    Condition::compare(all_pieces(Whose::Enemy), Relation::AtMost, CAMBODIAN_PIECES);
                Condition::all([has_few, can_mate, is_bare(Whose::Enemy).negated().or(has_no_pawns)])
            }
            CountingRule::Asean => {
                let officers = PieceCount::own(
                    [ROOK, KHON, KNIGHT].into_iter().flat_map(|name| self.pieces_of_type(name)),
                );
                Condition::all([is_bare(Whose::Enemy), has_no_pawns, Condition::exists(officers)])
            }
        })
    }

    /// In plies. The pieces that a limit depends on are all the stronger side's, since the other has only its king.
    fn counting_limits(&self, rule: CountingRule, has_begun: &Condition) -> Vec<Update> {
        let plies = |moves: i32| 2 * (moves - i32::from(rule == CountingRule::Cambodian));
        let limits = if rule == CountingRule::Asean { &ASEAN_LIMITS[..] } else { &MAKRUK_LIMITS };
        let has_bare_king =
            only_if(rule != CountingRule::Asean, is_bare(Whose::Own).or(is_bare(Whose::Enemy)));
        let shorter =
            limits.iter().filter(|limit| self.piece_of_type(limit.type_name).is_some()).map(|limit| {
                let has_pieces = Condition::compare(
                    self.count_of(Whose::All, limit.type_name),
                    Relation::AtLeast,
                    limit.least,
                );
                Update::set(
                    Condition::all([has_begun.clone(), has_pieces, has_bare_king.clone()]),
                    plies(limit.moves),
                )
            });
        [Update::set(has_begun.clone(), plies(LONGEST_COUNT))].into_iter().chain(shorter).collect()
    }

    fn has_no_pawns(&self) -> Condition {
        Condition::compare(self.count_of(Whose::All, PAWN), Relation::Equal, 0)
    }
}

/// Against a bare king, the count begins at the number of pieces on the board, except by the ASEAN rule.
fn first_plies(rule: CountingRule, has_begun: &Condition) -> Vec<Update> {
    let mut updates = vec![Update::set(has_begun.clone(), 0)];
    if rule != CountingRule::Asean {
        let plies = (Sum::from(all_pieces(Whose::Own)) + all_pieces(Whose::Enemy)) * 2;
        updates.push(Update::set(has_begun.clone().and(is_bare(Whose::Enemy)), plies.clone()));
        updates.push(Update::set(has_begun.clone().and(is_bare(Whose::Own)), plies - 1));
    }
    updates
}

fn is_bare(whose: Whose) -> Condition {
    Condition::compare(all_pieces(whose), Relation::Equal, 1)
}
