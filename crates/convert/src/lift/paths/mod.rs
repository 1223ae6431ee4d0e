//! Infers a few general paths from the move table of a piece.
//!
//! A *path* is a rule such as "slide north onto an empty square". A *route* is one way to lay it on the board from one
//! square. A path is *sound* if the table has the move of each of its routes, under that route's condition. The aim is
//! a small set of sound paths that together *cover* the table:
//!
//! 1. [`decompose`] turns one of the uncovered [`examples`] into legs, which gives a few candidate paths.
//!    [`exclusions`] adds what must not be found from them, and [`readings`] the other rules that they may stand for.
//! 2. [`generalize`] lengthens the legs of a candidate, and restricts it to a zone where it must.
//! 3. [`set_cover`] keeps the candidate that covers most, with its sound rotations and reflections, and repeats.
//! 4. [`simplify`] rewrites the result as a person would write it.
//!
//! [`coverage`] answers whether a path is sound and what it covers, for all of them.

mod coverage;
mod decompose;
mod examples;
mod exclusions;
mod generalize;
mod readings;
mod set_cover;
mod simplify;

use zrf_base::{Budget, diagnostic::Span};
use zrf_definition::{Definition, Path, PieceId};

use self::coverage::Coverage;
pub(super) use self::simplify::simplify_definition;
use super::{
    OutOfTime,
    board::LineIndex,
    move_table::{Domains, MoveTable},
};

pub(super) struct InferredPaths {
    pub paths: Vec<Path>,
    /// The block of a move that no path covers, if there is one.
    pub uncovered: Option<Span>,
}

/// What the paths of every piece are inferred for.
#[derive(Clone, Copy)]
pub(super) struct Context<'c> {
    pub definition: &'c Definition,
    pub domains: &'c Domains,
    pub lines: &'c LineIndex,
    pub budget: Budget<'c>,
}

pub(super) fn infer_paths(
    context: Context,
    piece: PieceId,
    table: &MoveTable,
) -> Result<InferredPaths, OutOfTime> {
    let mut coverage = Coverage::new(context, piece, table);
    let inferred = set_cover::cover(&mut coverage)?;
    Ok(InferredPaths { paths: simplify::simplify_paths(&coverage, inferred.paths), ..inferred })
}
