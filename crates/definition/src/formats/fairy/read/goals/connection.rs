//! Reads the goals of making a row, a square or a path.

use std::collections::BTreeSet;

use zrf_base::diagnostic::Result;

use super::{super::values::as_constant, Reader};
use crate::{
    Cells, Condition, Connection, Contents, CountedPlace, Heading, Objective, PieceCount, PieceId, PieceSet,
    Relation, Seat, Vector, Verdict, Whose, Zone, formats::fairy::CONNECT_KEYS,
};

/// The program takes the second diagonal towards the south-east, which matters for a path.
const FALLING_DIAGONAL: Heading = Heading::Offset(Vector::new(1, -1));

impl Reader<'_> {
    pub(super) fn read_connections(&mut self) -> Result<()> {
        let verdict = self.choice("connectValue", &Verdict::WORDS, Verdict::Win)?;
        let Some(of) = self.connecting_pieces() else { return Ok(()) };
        let mut along = Vec::new();
        for (heading, key) in Objective::ALL_LINES.into_iter().zip(CONNECT_KEYS) {
            if self.flag(key, true)? {
                along.push(heading);
            }
        }
        let goals = [
            ("connectN", self.row(&along, &of)?),
            ("connectRegion1", self.path(&along, &of)?),
            ("connectNxN", self.square_of_pieces(&of)?),
            ("collinearN", self.collinear(&along, &of)?),
        ];
        for (key, condition) in goals {
            self.add_goal(key, verdict, condition);
        }
        Ok(())
    }

    /// Empty if all types count, and `None` if none does.
    fn connecting_pieces(&self) -> Option<Vec<PieceId>> {
        match self.settings.get("connectPieceTypes") {
            // The program leaves `*` out of the set, since no piece is of that type.
            Some(setting) => Some(self.pieces(Some(setting), None)).filter(|pieces| !pieces.is_empty()),
            None => Some(Vec::new()),
        }
    }

    /// A size, or `None` if the option is off or asks for more than fits on the board.
    fn size(&self, key: &str) -> Result<Option<usize>> {
        let board = &self.definition.board;
        match as_constant(self.number(key)?) {
            1 => Err(self.not_modelled(key, "with a size of one")),
            size => Ok((size > 0 && size <= board.width().max(board.height())).then_some(size as usize)),
        }
    }

    fn row(&self, along: &[Heading], of: &[PieceId]) -> Result<Condition> {
        let type_count = if of.is_empty() { self.forms.len() } else { of.len() };
        Ok(match self.size("connectN")?.filter(|_| !along.is_empty()) {
            None => Condition::NEVER,
            Some(length) if type_count > 1 => Condition::mixed_line(length, along, of),
            Some(length) => Condition::Meets(Objective::Line { length, along: along.to_vec() }, of.to_vec()),
        })
    }

    /// The program follows a path from the first region only to the north and the east.
    fn path(&self, along: &[Heading], of: &[PieceId]) -> Result<Condition> {
        let (mut from, mut to) =
            (self.zone("connectRegion1", Zone::default())?, self.zone("connectRegion2", Zone::default())?);
        if from.is_empty() || to.is_empty() || along.is_empty() {
            return Ok(Condition::NEVER);
        }
        if from.iter().zip(to.iter()).any(|(first, second)| !first.is_disjoint(second)) {
            return Err(self.not_modelled("connectRegion1", "with a square that is in `connectRegion2` too"));
        }
        // Black's directions are turned half round, so its path is followed from the other end.
        std::mem::swap(&mut from[Seat::North], &mut to[Seat::North]);
        let along = along
            .iter()
            .map(|&heading| if heading == -FALLING_DIAGONAL { FALLING_DIAGONAL } else { heading });
        Ok(Condition::Connected(Connection {
            zones: vec![from, to],
            along: along.collect(),
            of: of.to_vec(),
        }))
    }

    fn square_of_pieces(&self, of: &[PieceId]) -> Result<Condition> {
        let Some(size) = self.size("connectNxN")?.map(|size| size as i32) else {
            return Ok(Condition::NEVER);
        };
        let contents = Contents::friend(PieceSet::listed_or_all(of));
        let places = (0..size).flat_map(|north| (0..size).map(move |east| Vector::new(east, north)));
        Ok(Condition::Patterns(vec![places.map(|place| (place.into(), contents)).collect()]))
    }

    /// So many pieces anywhere on one line.
    fn collinear(&self, along: &[Heading], of: &[PieceId]) -> Result<Condition> {
        let Some(count) = self.size("collinearN")? else { return Ok(Condition::NEVER) };
        let board = &self.definition.board;
        let mut lines = BTreeSet::new();
        for step in along.iter().filter_map(|heading| heading.vector()) {
            let line_of =
                |cell| board.coordinates(cell).map(|place| place.east * step.north - place.north * step.east);
            let line_through =
                |cell| board.grid().filter(|&other| line_of(other) == line_of(cell)).collect::<Cells>();
            lines.extend(board.grid().map(line_through).filter(|line| line.len() >= count));
        }
        Ok(Condition::any(lines.into_iter().map(|line| {
            let pieces = PieceCount::of(Whose::Own, PieceSet::listed_or_all(of));
            Condition::compare(
                pieces.at(CountedPlace::Zone(board.common_zone(line))),
                Relation::AtLeast,
                count as i32,
            )
        })))
    }
}
