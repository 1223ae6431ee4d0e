//! Ground rules, and the test of the fast engine that is built on them.
//!
//! [`GroundRules`] restates a game as tests on particular squares. A move block, executed symbolically for one owner
//! and start square, *unrolls* into a decision diagram whose paths add moves. A goal becomes a [`GroundGoal`].
//!
//! ```
//! use zrf::ground::{Colours, Fuel, GroundRules};
//!
//! let game = zrf::Game::open("zrf-samples/chess.zrf")?;
//! let (rules, names) = (game.rules(), &game.rules().names);
//! let (pawn, white) = (names.pieces.get("Pawn").unwrap(), names.players.get("White").unwrap());
//! let (a2, a3) = (names.squares.get("a2").unwrap(), names.squares.get("a3").unwrap());
//!
//! let mut ground = GroundRules::new(rules.ir().clone());
//! let advance = rules.pieces[pawn].moves[0].id;
//! let root = ground.unroll(advance, white, a2, &|_, _| None, &mut { Fuel::BLOCK }).unwrap();
//!
//! let diagrams = ground.diagrams();
//! let moves = diagrams.common_paths(root);
//! assert_eq!(moves.len(), 2); // One step, and two.
//! let (_, condition) = moves.iter().find(|&(&id, _)| diagrams.ground_move(id).legs[..] == [(a2, a3)]).unwrap();
//! assert!(condition.colours == [(a3, Colours::EMPTY)]);
//! # Ok::<(), zrf::Error>(())
//! ```
//!
//! [`compare_engines`] plays random games on both [engines](crate::Engine), and reports where they disagree.

pub use zrf_engine::{
    differential::{Disagreement, Mismatch, PlayoutOptions, Playouts, compare_engines},
    fast::{Grounding, hash_u64},
    ground::{
        Assumptions, Atom, Class, Colours, Diagrams, Fuel, GroundGoal, GroundMove, GroundRules, MoveId, Node,
        NodeId, Occupancy, Path, PieceCount, Scope,
    },
};
