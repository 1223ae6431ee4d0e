//! The keys of a move, of its legs, and of `[chains]`.

use super::{Condition, DiceTotal, Direction, List, Map, Name, Optional, SideEffect, StepCount, Steps, Zone};

tables! {
    /// The rules for moves with `then`, after which the same piece moves again.
    #[derive(Default)]
    pub struct Chains {
        /// Whether only the chains with the most steps may be played.
        pub longest: Option<bool>,
        /// Whether a chain may be broken off.
        pub may_stop: Option<bool>,
        pub remove: Option<Removal>,
        pub promotion: Option<PromotionInChain>,
        /// Whether a jump must land where the chain can go on, if it can anywhere.
        pub must_go_on: Option<bool>,
        /// Whether a later step with `stay`, such as placing a wall, leaves the chance to capture en passant. The default is true.
        pub keep_en_passant: Option<bool>,
    }

    /// A move with conditions or effects.
    #[derive(Default, PartialEq)]
    #[cfg_attr(test, schemars(transform = crate::formats::native::schema::one_key_of(&Move::SHAPES)))]
    pub struct Move {
        /// Under `[[moves]]`: the types of piece that have it. The default is all.
        pub by: Optional<List<Name>>,
        /// Its shape in XBetza.
        pub betza: Optional<String>,
        /// Its shape as legs, which are walked in order with the piece picked up.
        pub legs: Optional<List<Leg>>,
        pub symmetry: Option<Symmetry>,
        /// The only player who has it.
        pub side: Optional<Name>,
        /// The zone in which it must start.
        pub from: Optional<Zone>,
        /// Whether the piece must be unmoved (true) or must have moved (false).
        pub first: Option<bool>,
        /// The totals of the dice with which it may be played.
        pub roll: Optional<List<DiceTotal>>,
        pub steps: Optional<Steps>,
        /// For a direction from where it stands, an extra square or `here`: what that must hold.
        #[serde(rename = "if")]
        pub conditions: Option<Map<String>>,
        /// Tables like `if`. The move is impossible if all the tests of one pass.
        pub unless: Optional<List<Map<String>>>,
        /// What must hold of the side before the move.
        pub requires: Optional<Condition>,
        /// A mark that the piece must have, and loses by this move.
        pub once: Optional<Name>,
        /// With false, the move never promotes.
        pub promotes: Optional<bool>,
        /// What it may become, in place of its promotions.
        pub becomes: Optional<List<Name>>,
        /// Whether the piece still counts as unmoved afterwards.
        pub keeps_unmoved: Option<bool>,
        /// Whether it leaves a copy behind.
        pub copy: Option<bool>,
        /// Whether it comes from the hand by its first leg, which is a jump.
        pub drop: Optional<bool>,
        /// A label by which turns and chains refer to it. The default is `ordinary`.
        pub kind: Optional<Name>,
        /// The kind of move with which the piece must go on, if it has one.
        pub then: Optional<Name>,
        /// Whether the piece stays where it is.
        pub stay: Optional<bool>,
        /// The zone in which it must land.
        #[serde(rename = "in")]
        pub zone: Optional<Zone>,
        /// With `betza`: what the square on which it lands must hold, besides.
        pub onto: Optional<String>,
        /// Side effects of this move.
        pub effects: Optional<List<SideEffect>>,
    }

    /// One straight part of a move.
    #[derive(Default, PartialEq)]
    pub struct Leg {
        pub start: Optional<LegStart>,
        /// A direction in which it goes once, or a choice of them. "ahead" is that of the leg before.
        pub step: Optional<List<Direction>>,
        /// A direction in which it goes repeatedly, or a choice of them.
        pub slide: Optional<List<Direction>>,
        /// A choice of leaps and slides, in XBetza.
        pub betza: Optional<String>,
        /// A zone to any square of which it goes, or "anywhere".
        pub jump: Optional<Zone>,
        /// As `jump`, but only to the nearest squares that pass its tests.
        pub nearest: Optional<Zone>,
        /// The fewest steps of a slide.
        pub min: Option<StepCount>,
        /// The most steps of a slide.
        pub max: Option<StepCount>,
        /// What the squares that a slide passes over must hold. The default is "empty".
        pub over: Optional<String>,
        /// What happens on each of those squares.
        pub along: Optional<List<Effect>>,
        /// The zone in which it must end.
        #[serde(rename = "in")]
        pub zone: Optional<Zone>,
        /// What its end must hold. The default is "empty", and for the landing "empty or enemy".
        pub onto: Optional<String>,
        /// For a direction from its end, an extra square or `here`: what that must hold.
        #[serde(rename = "if")]
        pub conditions: Option<Map<String>>,
        /// Tables like `if`. The leg cannot end where all the tests of one pass.
        pub unless: Optional<List<Map<String>>>,
        /// Whether it must end on another square than the one that the piece stands on.
        pub elsewhere: Option<bool>,
        /// Whether the piece is put down here, and not at the end of the last leg.
        pub land: Option<bool>,
        #[serde(rename = "do")]
        pub effects: Optional<List<Effect>>,
    }
}

impl Move {
    /// The keys of which a move has exactly one.
    pub const SHAPES: [&str; 2] = ["betza", "legs"];
}

keywords! {
    /// When captured pieces leave the board. Until then they are in the way. The default is at once.
    pub enum Removal { AtOnce, AtEnd }

    /// Whether a chain goes on after a promotion (the default), stops there, or promotes only where it ends.
    pub enum PromotionInChain { GoesOn, Stops, AtEnd }

    /// Adds all rotations and reflections of the move, or its mirror image. Zones stay as they are.
    pub enum Symmetry { Full, LeftRight, None }

    /// Where the leg starts, if not where the last one ended. Without a motion, the leg is that square.
    pub enum LegStart { Origin, Landing, LastFrom, LastTo, Victim }
}

strings! {
    /// What happens at the end of a leg.
    Effect = r"^(capture|lift|put|push|convert|disturb|(change|create|create \S+|give|mark|unmark) \S+)$";
}

same_variants!(PromotionInChain, ChainPromotion: GoesOn, Stops, AtEnd);

same_variants!(Symmetry, Symmetries: Full, LeftRight, None);
