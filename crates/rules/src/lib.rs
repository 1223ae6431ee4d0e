//! The intermediate representation of a board game, and its reference interpreter.
//!
//! [`Rules`] is one resolved game: a board graph, pieces with their move [programs](program), a turn order,
//! counters and goals. Every front end builds it, and everything that plays, compares or converts a game starts from it.
//! The [`interpreter`] defines what it means.
//!
//! # Invariants
//! - `Rules` owns its data and is immutable once built. It knows no syntax tree, file format or file. Its only
//!   link to the source is a `Span` on each block, instruction and end condition, for messages.
//! - Things refer to each other by typed index ([`Square`], [`PieceType`], [`BlockId`] and so on), never by name or
//!   address. An index is valid only for the `Rules` that it came from.
//! - No rule reads the [`Presentation`].

#![warn(missing_docs)]

mod board;
pub mod evaluate;
mod extension;
pub mod geometry;
mod goal;
mod history;
mod ids;
mod ignored;
pub mod interpreter;
pub mod intrinsic;
pub mod letters;
pub mod look;
mod move_facts;
mod options;
mod presentation;
pub mod program;
mod quantity;
mod rules;
mod text;
mod turns;

mod zrf_subset;

pub use self::{
    board::{Board, Links, Step, ZoneEntry},
    extension::Extension,
    goal::{Connection, EndCondition, Goal, Occupant, Owner, Pattern, Predicate, Region, Score, Verdict},
    history::{
        ChaseRule, CounterPurpose, CounterRules, Cycle, RepetitionKey, RepetitionRule, RepetitionTracker,
        Update,
    },
    ids::{
        Attribute, Counter, Direction, EndConditionId, Flag, Id, MoveType, Names, PieceType, Player,
        PredicateId, Square, Table, Zone,
    },
    ignored::{Ignored, RuleKind},
    move_facts::{MoveFacts, MoveTest},
    options::{Options, Passing},
    presentation::{
        Mark, PieceAppearance, Presentation, Rectangle, Sound, SquareAppearance, is_url, with_spaces,
    },
    program::{BlockId, GoTarget},
    quantity::{AttackRelation, Material, PieceFilter, Sum, Term, Whose},
    rules::{HandRule, PieceRules, Placement, Rules, Vocabulary},
    text::Text,
    turns::{Role, Team, Turn},
    zrf_subset::BeyondZrf,
};
