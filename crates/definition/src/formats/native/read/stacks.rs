//! Reads stacks, sowing and surrounding. The pieces and their moves have been read before.

use std::collections::BTreeMap;

use zrf_base::diagnostic::Result;

use super::{Reader, key, optional};
use crate::{
    Captures, Cell, Heading, MAX_HEIGHT, Path, PieceId, Seat, Sowing, SowingCapture, Stack, Surround,
    Victims,
    formats::native::{
        model::{self, Document},
        value::{Located, ScalarOrTable},
    },
};

impl Reader<'_> {
    pub(super) fn read_stacks(&mut self, document: &Document) -> Result<()> {
        for (id, (_, table)) in document.pieces.0.iter().enumerate() {
            self.definition.pieces[id].stack = optional(&table.stack, |stack| self.stack(id, stack))?;
            self.definition.pieces[id].sowing = optional(&table.sow, |sowing| self.sowing(id, sowing))?;
        }
        self.definition.surround = optional(&document.surround, |rule| self.surround(rule))?;
        Ok(())
    }

    fn stack(&self, piece: PieceId, table: &Located<model::Stack>) -> Result<Stack> {
        if let Some(obstacle) = self.obstacle_to_stacking(piece) {
            return Err(self.error(table, format!("a piece that stacks cannot {obstacle}")));
        }
        let mut heights = self.heights(piece, table)?;
        let in_hand =
            self.definition.pieces[piece].in_hand.iter().fold(0_u32, |all, &count| all.saturating_add(count));
        let total = heights.values().sum::<u32>().saturating_add(in_hand).max(1);
        let max = match &table.max {
            Some(max) if heights.values().any(|&height| height > max.0) => {
                return Err(self.error(max, "a stack is higher than this at the start"));
            }
            Some(max) => max.0,
            None if total > MAX_HEIGHT => {
                let error = self
                    .error(table, format!("there are {total} such pieces, and a stack holds {MAX_HEIGHT}"));
                return Err(error.hint("give the greatest height as `max`"));
            }
            None => total,
        };
        heights.retain(|_, height| *height > 1);
        Ok(Stack {
            heights,
            max,
            moves_whole: table.whole == Some(true),
            safe_from: table.safe.map(|height| height.0),
            span: Some(self.span(table)),
        })
    }

    /// A rule that treats what stands on a square as a single piece.
    fn obstacle_to_stacking(&self, id: PieceId) -> Option<&'static str> {
        let piece = &self.definition.pieces[id];
        let has_path = |is_wanted: fn(&Path) -> bool| piece.paths.iter().any(is_wanted);
        let moves_others = |path: &Path| {
            path.moves_other_pieces()
                || self.definition.side_effects_of(id, path).any(|effect| effect.moves_pieces())
        };
        let obstacles = [
            ("be royal", piece.is_royal),
            ("promote", !piece.promotions.is_empty() || has_path(|path| path.becomes.is_some())),
            (
                "have a move with `stay` or `copy`",
                has_path(|path| path.landing.is_none() || path.leaves_copy),
            ),
            ("move a second piece", !piece.castlings.is_empty() || piece.paths.iter().any(moves_others)),
            ("go to a hand when it is captured", self.definition.hands.captures != Captures::Leave),
        ];
        obstacles.into_iter().find(|&(_, applies)| applies).map(|(obstacle, _)| obstacle)
    }

    /// The height on each square where the piece starts.
    fn heights(&self, piece: PieceId, table: &model::Stack) -> Result<BTreeMap<Cell, u32>> {
        let starts = self.definition.setup.iter().filter(|(_, occupant)| occupant.1 == piece);
        let mut heights: BTreeMap<_, _> = starts.map(|(&cell, _)| (cell, 1)).collect();
        match table.start.as_deref() {
            None => {}
            Some(ScalarOrTable::Scalar(height)) => heights.values_mut().for_each(|own| *own = height.0),
            Some(ScalarOrTable::Table(by_squares)) => {
                for (squares, height) in &by_squares.0 {
                    for cell in self.cells(squares, Seat::South)? {
                        let absent = || {
                            self.error(
                                squares,
                                format!("no such piece starts on {}", self.definition.board.name(cell)),
                            )
                        };
                        *heights.get_mut(&cell).ok_or_else(absent)? = height.0;
                    }
                }
            }
        }
        Ok(heights)
    }

    fn sowing(&self, piece: PieceId, table: &Located<model::Sowing>) -> Result<Sowing> {
        if self.definition.pieces[piece].stack.is_none() {
            return Err(self
                .error(table, "only a stack can be sown")
                .hint("add, for example, `stack = { start = 4 }`"));
        }
        if let (None, Some(condition)) = (&table.again, &table.again_if) {
            return Err(self.error(condition, "`again-if` needs the zone `again`"));
        }
        if let Some(key) = table.again_if.as_ref().and_then(|condition| condition.can_move.as_ref()) {
            return Err(self
                .error(key, "the turn has passed when `again-if` is tested, so the side has no move")
                .hint("count its pieces instead, as in `count = \"neutral Seed in a1-f1 > 0\"`"));
        }
        Ok(Sowing {
            along: self.direction(&table.along)?,
            from: optional(&table.from, |zone| self.zone(zone))?,
            skips_origin: table.skip_origin == Some(true),
            capture: optional(&table.capture, |capture| self.sowing_capture(capture))?,
            again: optional(&table.again, |zone| self.zone(zone))?,
            again_if: optional(&table.again_if, |condition| self.condition(condition))?,
            span: Some(self.span(table)),
        })
    }

    fn sowing_capture(&self, table: &model::SowingCapture) -> Result<SowingCapture> {
        self.at_most_one_of(&[key("run", &table.run), key("opposite", &table.opposite)])?;
        let store = self.zone(&table.to)?;
        if self.definition.board.seats().any(|seat| store[seat].len() != 1) {
            return Err(self.error(&table.to, "it must be one square for each player"));
        }
        let victims = match &table.opposite {
            Some(across) => Victims::Opposite(self.direction(across)?),
            None if table.run.as_deref() == Some(&true) => Victims::Run,
            None => Victims::Last,
        };
        Ok(SowingCapture {
            zone: self.zone(&table.zone)?,
            heights: table.at.iter().map(|height| height.0).collect(),
            victims,
            spares_last: table.spare_last == Some(true),
            store,
        })
    }

    fn surround(&self, table: &Located<model::Surround>) -> Result<Surround> {
        let mut along: Vec<Heading> = match &table.along {
            Some(directions) => {
                directions.iter().map(|direction| self.direction(direction)).collect::<Result<_>>()?
            }
            None => self.definition.board.adjacent(),
        };
        along.extend(along.clone().into_iter().map(|heading| -heading));
        along.sort();
        along.dedup();
        if along.is_empty() {
            return Err(self
                .error(table, "no square has a neighbour")
                .hint("name the directions with `along`"));
        }
        Ok(Surround {
            along,
            allows_suicide: table.suicide == Some(true),
            has_ko: table.ko == Some(true),
            span: Some(self.span(table)),
        })
    }
}
