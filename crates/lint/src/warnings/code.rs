macro_rules! codes {
    ($($variant:ident $name:literal,)*) => {
        /// A kind of warning. `docs/warnings.md` has a section for each. The likeliest bugs come first.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code {
            $($variant,)*
        }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

codes! {
    DeadBlock "dead-block",
    UnsetFlag "unset-flag",
    LateEffect "late-effect",
    AttributeOnEmpty "attribute-on-empty",
    UnknownMoveType "unknown-move-type",
    UnknownOption "unknown-option",
    ImpossibleGoal "impossible-goal",
    MissingArgument "missing-argument",
    MacroRedefined "macro-redefined",
    ZillionsLimit "zillions-limit",
    OurChoice "our-choice",
    UnusedMacro "unused-macro",
    Scaffolding "scaffolding",
    MissingPicture "missing-picture",
    PlugIn "plug-in",
    NestedZip "nested-zip",
}
