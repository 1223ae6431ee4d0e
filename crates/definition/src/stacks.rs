//! Pieces that act together: stacks, the sowing of a stack, and groups that are captured when surrounded.

use std::collections::BTreeMap;

use zrf_base::diagnostic::Span;

use crate::{Cell, Condition, Contents, Definition, Heading, Path, PieceId, PieceSet, Zone};

/// The greatest height of a stack. Each height becomes a piece type of the rules.
pub const MAX_HEIGHT: u32 = 200;

/// Pieces of one type and owner may stand on one square.
#[derive(Clone)]
pub struct Stack {
    /// The height at the start of each stack of more than one piece.
    pub heights: BTreeMap<Cell, u32>,
    /// No move may make a stack higher.
    pub max: u32,
    /// Whether a move takes the whole stack, and not its top piece.
    pub moves_whole: bool,
    /// No move lands on an enemy stack of this height or more.
    pub safe_from: Option<u32>,
    pub span: Option<Span>,
}

/// A move that spreads a stack along a track, one piece to a square.
#[derive(Clone)]
pub struct Sowing {
    pub along: Heading,
    /// The zone that the stack must be in.
    pub from: Option<Zone>,
    /// Whether the square that was emptied is passed over when the sowing comes round to it.
    pub skips_origin: bool,
    pub capture: Option<SowingCapture>,
    /// The side moves again if the last piece lands in this zone.
    pub again: Option<Zone>,
    /// What must also hold for that, after the move.
    pub again_if: Option<Condition>,
    pub span: Option<Span>,
}

/// A capture by the last piece of a sowing.
#[derive(Clone)]
pub struct SowingCapture {
    /// Where it must land.
    pub zone: Zone,
    /// The heights of which it must make one.
    pub heights: Vec<u32>,
    pub victims: Victims,
    /// Whether a capture that would empty the zone is forfeited.
    pub spares_last: bool,
    /// For each side, the one square that its captures are put on.
    pub store: Zone,
}

/// The stacks that a sowing captures.
#[derive(Clone, Copy, PartialEq)]
pub enum Victims {
    Last,
    /// The last, and those before it for as long as they too could be captured.
    Run,
    /// The last and its neighbour in this direction, if that is not empty.
    Opposite(Heading),
}

/// The capture of groups that have no empty neighbour, as in Go.
#[derive(Clone)]
pub struct Surround {
    /// The directions in which squares are neighbours.
    pub along: Vec<Heading>,
    /// Whether a move may leave its own group surrounded, which is then removed.
    pub allows_suicide: bool,
    /// Whether a single piece that has just captured a single piece is safe from being captured alone at once.
    pub has_ko: bool,
    pub span: Option<Span>,
}

impl Definition {
    /// The path of a piece that stacks, which may join a stack of its own wherever it may land on an empty square.
    pub(crate) fn joining_stacks(&self, piece: PieceId, mut path: Path) -> Path {
        let own = &self.pieces[piece];
        let landing =
            path.landing.filter(|_| own.stack.is_some()).map(|index| &mut path.legs[index].test.contents);
        if let Some(contents) = landing.filter(|contents| contents.is_empty) {
            let joined = if own.is_shared { Contents::piece } else { Contents::friend };
            *contents = *contents | joined(PieceSet::of(piece));
        }
        path
    }

    /// The directions that sowing and surrounding use.
    pub(crate) fn stack_headings(&self) -> Vec<Heading> {
        let mut headings: Vec<_> = self.surround.iter().flat_map(|rule| rule.along.iter().copied()).collect();
        for sowing in self.pieces.iter().filter_map(|piece| piece.sowing.as_ref()) {
            headings.push(sowing.along);
            if let Some(SowingCapture { victims: Victims::Opposite(across), .. }) = sowing.capture {
                headings.push(across);
            }
        }
        headings
    }
}
