//! The kinds of warning.

macro_rules! codes {
    ($($(#[$doc:meta])* $variant:ident $name:literal,)*) => {
        /// A kind of warning. `docs/warnings.md` has a section for each. The likeliest bugs come first.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code {
            $($(#[$doc])* $variant,)*
        }

        impl Code {
            /// Every kind, in order.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Whether it is about tidiness or the surroundings, and not a likely bug in the rules.
            pub fn is_minor(self) -> bool {
                self >= Self::UnusedMacro
            }

            /// Its name in messages, in `--allow` and in comments.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

codes! {
    /// A definition's game has no first move, or a goal that holds from the start.
    OverAtStart "over-at-start",
    /// A type has a drop, but is never in hand.
    NeverInHand "never-in-hand",
    /// A type starts in hand, but has no drop.
    NeverDropped "never-dropped",
    /// A key of a definition has no effect.
    NoEffect "no-effect",
    /// A block can never add a move.
    DeadBlock "dead-block",
    /// A flag is read before it is set.
    UnsetFlag "unset-flag",
    /// An effect comes after the last `add`.
    LateEffect "late-effect",
    /// An attribute is set on an empty square.
    AttributeOnEmpty "attribute-on-empty",
    /// No block has a move type that is asked for.
    UnknownMoveType "unknown-move-type",
    /// An option is misspelt.
    UnknownOption "unknown-option",
    /// A goal can never hold.
    ImpossibleGoal "impossible-goal",
    /// No call gives a macro one of its arguments.
    MissingArgument "missing-argument",
    /// A macro is defined twice, differently.
    MacroRedefined "macro-redefined",
    /// The file runs here, but exceeds a limit of Zillions.
    ZillionsLimit "zillions-limit",
    /// Zillions may read the rule differently.
    OurChoice "our-choice",
    /// A macro is never called.
    UnusedMacro "unused-macro",
    /// A definition has a type that is never in the game.
    UnusedPiece "unused-piece",
    /// Blocks can never add a move, seemingly by intent.
    Scaffolding "scaffolding",
    /// Pictures cannot be found.
    MissingPicture "missing-picture",
    /// The rules are in a plug-in, which cannot be run.
    PlugIn "plug-in",
    /// A zip within a zip is not checked.
    NestedZip "nested-zip",
}
