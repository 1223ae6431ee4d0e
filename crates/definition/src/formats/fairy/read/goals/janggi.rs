//! Reads Janggi's rules on kings that face each other, and on a piece that moves to and fro.

use zrf_base::diagnostic::Result;

use super::{Reader, counter_is};
use crate::{
    Check, Condition, Contents, Heading, MAX_PLAYERS, MoveTest, Pattern, PieceId, Quantity, Relation, SEATS,
    Seat, Update, Vector, Verdict, Whose, Zone,
    formats::fairy::{built_in::KING, mobility_keys},
};

/// A side loses when its piece has gone on from where it landed, and then back and forth until it has made so many moves.
const FORBIDDEN_SHUTTLES: i32 = 4;
/// In place of the number of a square, one that no move has.
const NO_SQUARE: i32 = -1;

impl Reader<'_> {
    /// When the kings face each other, the side to move must end that or pass, which it may do even in check. The pass
    /// ends the game.
    pub(super) fn read_bikjang(&mut self, tie: Verdict) -> Result<()> {
        let key = "bikjangRule";
        if !self.flag(key, false)? || !self.has_king_for(key)? {
            return Ok(());
        }
        let steps = self.directions_to_other_king()?;
        let are_facing =
            Condition::Patterns(steps.iter().flat_map(|&step| self.facing_patterns(step)).collect());
        let faces_at_start = self.kings_face_at_start();
        let facing = self.add_memory(key, "moves-in-bikjang");
        let counter = &mut self.definition.counters[facing];
        (counter.is_shared, counter.start) = (true, [faces_at_start.into(); MAX_PLAYERS]);
        counter.updates =
            vec![Update::add(Condition::ALWAYS, facing, 1), Update::set(are_facing.negated(), 0)];

        let still_face = counter_is(facing, Relation::Greater, 1);
        self.forbid(key, still_face.clone().and(Condition::Moved(MoveTest::Pass).negated()));
        self.pieces_of_type(KING).into_iter().for_each(|king| self.definition.pieces[king].is_royal = false);
        let condition =
            still_face.clone().negated().and(Condition::exists(self.count_of(Whose::Own, KING).attacked()));
        self.definition.check = Some(Check { condition, span: Some(self.span_or_name(key)) });
        self.add_goal(key, tie, still_face);
        Ok(())
    }

    /// Only forwards if the palaces lie one behind the other.
    fn directions_to_other_king(&self) -> Result<Vec<Vector>> {
        let (board, palaces) = (&self.definition.board, self.region_of(KING)?);
        let ranks =
            |seat: Seat| palaces[seat].iter().filter_map(|&cell| Some(board.coordinates(cell)?.north));
        let are_apart = ranks(Seat::South).max() < ranks(Seat::North).min();
        Ok(if are_apart {
            vec![Vector::NORTH]
        } else {
            vec![Vector::NORTH, Vector::EAST, -Vector::NORTH, -Vector::EAST]
        })
    }

    /// One for each distance.
    fn facing_patterns(&self, step: Vector) -> Vec<Pattern> {
        let kings = self.set_of_type(KING);
        let pattern = |distance: i32| {
            let between = (1..distance).map(|steps| (Heading::from(step * steps), Contents::EMPTY));
            let ends = [
                (Heading::ZERO, Contents::friend(kings)),
                ((step * distance).into(), Contents::enemy(kings)),
            ];
            ends.into_iter().chain(between).collect()
        };
        (1..=self.definition.board.max_steps(step).into()).map(pattern).collect()
    }

    fn kings_face_at_start(&self) -> bool {
        let (board, setup) = (&self.definition.board, &self.definition.setup);
        let is_king = |&(_, piece): &(Option<Seat>, PieceId)| self.type_of(piece) == Some(KING);
        setup.iter().filter(|(_, occupant)| is_king(occupant)).any(|(&cell, _)| {
            let first_piece = |step| board.ray(cell, step).find_map(|next| setup.get(&next));
            [Vector::NORTH, Vector::EAST].into_iter().filter_map(first_piece).any(is_king)
        })
    }

    /// A side loses if it moves one piece to the same square for the third time by going to and fro. The last of those
    /// moves may follow a pass. A check on that side, or progress, begins the count again.
    pub(super) fn read_move_repetition(&mut self, reset: &Condition) -> Result<()> {
        let key = "moveRepetitionIllegal";
        let [shuttles, origin, landing, has_passed, has_checked] =
            ["shuttles", "last-origin", "last-landing", "has-passed", "has-checked"]
                .map(|name| self.add_memory(key, name));
        let is_pass = Condition::Moved(MoveTest::Pass);
        let goes_on = counter_is(landing, Relation::Equal, Quantity::Origin);
        let goes_back = Condition::all([
            goes_on.clone(),
            counter_is(origin, Relation::Equal, Quantity::Landing),
            self.moves_free_piece()?,
        ]);
        let was_in_check =
            Condition::compare(Quantity::Counter(has_checked, Whose::Enemy), Relation::Greater, 0);
        let is_first_pass = counter_is(has_passed, Relation::Equal, 0);
        let may_pause =
            counter_is(shuttles, Relation::Equal, FORBIDDEN_SHUTTLES - 1).and(is_first_pass.clone());
        let for_both = |update| Update { whose: Whose::All, ..update };
        let gives_check = self.gives_check();

        let counters = &mut self.definition.counters;
        counters[shuttles].updates = vec![
            Update::set(is_pass.clone().and(may_pause).or(goes_back.clone()).negated(), 0),
            Update::add(goes_back.or(goes_on.and(is_first_pass)), shuttles, 1),
            Update::set(was_in_check.clone(), 0),
            for_both(Update::set(reset.clone(), 0)),
        ];
        counters[origin].updates = vec![Update::set(is_pass.clone().negated(), Quantity::Origin)];
        counters[landing].start = [NO_SQUARE; MAX_PLAYERS];
        counters[landing].updates = vec![
            Update::set(is_pass.clone().negated(), Quantity::Landing),
            Update::set(
                is_pass.clone().and(counter_is(shuttles, Relation::Equal, 0)).or(was_in_check),
                NO_SQUARE,
            ),
            for_both(Update::set(reset.clone(), NO_SQUARE)),
        ];
        counters[has_passed].updates = vec![Update::set(Condition::ALWAYS, 0), Update::set(is_pass, 1)];
        counters[has_checked].updates = vec![Update::set(Condition::ALWAYS, 0), Update::set(gives_check, 1)];
        self.add_goal(key, Verdict::Loss, counter_is(shuttles, Relation::AtLeast, FORBIDDEN_SHUTTLES));
        Ok(())
    }

    /// The rule spares the pieces that can never reach the enemy's palace.
    fn moves_free_piece(&self) -> Result<Condition> {
        let (palaces, mut free) = (self.region_of(KING)?, [Vec::new(), Vec::new()]);
        for id in 0..self.forms.len() {
            let region = self.region_of(self.declaration(id).type_name())?;
            for seat in SEATS.into_iter().filter(|&seat| !region[seat].is_disjoint(&palaces[seat.other()])) {
                free[seat].push(id);
            }
        }
        let by = |pieces: Vec<_>| {
            if pieces.is_empty() { Condition::NEVER } else { Condition::Moved(MoveTest::By(pieces)) }
        };
        Ok(Condition::by_seat(free.map(by)))
    }

    /// The squares to which a type is confined, which are all if it has no region.
    fn region_of(&self, type_name: &str) -> Result<Zone> {
        let mut zone = self.whole_board();
        for (seat, key) in SEATS.into_iter().zip(mobility_keys(type_name)) {
            let cells = self.settings.get(&key).map(|setting| self.cells(&setting.value)).transpose()?;
            if let Some(cells) = cells.filter(|cells| !cells.is_empty()) {
                zone[seat] = cells;
            }
        }
        Ok(zone)
    }
}
