//! The ways in which lifting ends without a definition.

use zrf_rules::{BlockId, Rules};

use crate::{Feature, SlowMove, Unsupported};

/// Why there is not even a nearest game.
pub(crate) enum LiftError {
    Unsupported(Unsupported),
    OutOfTime(OutOfTime),
}

/// With the move that was being worked on, if there was one.
pub(crate) struct OutOfTime(pub Option<SlowMove>);

impl OutOfTime {
    pub(super) fn in_block(rules: &Rules, block: BlockId) -> Self {
        Self(Some(SlowMove {
            piece: rules.names.pieces[block.piece].into(),
            span: rules.block(block).span.clone(),
        }))
    }
}

impl From<OutOfTime> for LiftError {
    fn from(cause: OutOfTime) -> Self {
        Self::OutOfTime(cause)
    }
}

impl From<Unsupported> for LiftError {
    fn from(unsupported: Unsupported) -> Self {
        Self::Unsupported(unsupported)
    }
}

impl From<Feature> for LiftError {
    fn from(feature: Feature) -> Self {
        Self::Unsupported(feature.into())
    }
}
