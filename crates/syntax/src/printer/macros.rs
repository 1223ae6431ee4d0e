//! Collects the macros of a printed game, and names them after what their blocks do.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use zrf_rules::{
    Rules, Vocabulary,
    program::{Block, Condition, Instruction, Place, Test},
};

use super::BlockKind;

/// A longer body starts on a line of its own.
const MAX_INLINE_BODY: usize = 90;

pub(super) struct MacroTable {
    /// The name of each body, in the order of first use.
    names: IndexMap<String, String>,
    /// A macro captures every list that starts with its name, so it must not share one with anything else.
    taken: FxHashSet<String>,
    /// For each suggested name, the highest number that has been tried after it.
    last_suffix: FxHashMap<String, usize>,
}

impl MacroTable {
    pub fn new(rules: &Rules) -> Self {
        let Vocabulary { players, pieces, squares, directions, zones, attributes, .. } = &rules.names;
        let mut taken = FxHashSet::default();
        taken.extend(players.iter().chain(pieces.iter()).chain(attributes.iter()).map(String::from));
        taken.extend(squares.iter().chain(directions.iter()).chain(zones.iter()).map(String::from));
        Self { names: IndexMap::new(), taken, last_suffix: FxHashMap::default() }
    }

    /// The name of the macro with this body. A new macro gets the suggested name, with a number if that is taken.
    pub fn name_for(&mut self, body: String, suggest: impl FnOnce() -> String) -> &str {
        self.names.entry(body).or_insert_with(|| {
            let suggested = suggest();
            let suffix = self.last_suffix.entry(suggested.clone()).or_insert(1);
            let mut name = suggested.clone();
            while !self.taken.insert(name.clone()) {
                *suffix += 1;
                name = format!("{suggested}-{suffix}");
            }
            name
        })
    }

    pub fn definitions(&self) -> Vec<String> {
        let definition = |(body, name): (&String, &String)| {
            let line_break = if body.len() > MAX_INLINE_BODY { "\n" } else { "" };
            format!("(define {name} ({line_break}{body}))")
        };
        self.names.iter().map(definition).collect()
    }
}

/// A name such as `slide` or `pawn-take`. It is only a guess for the reader's sake, and is never a keyword.
pub(super) fn suggested_name(rules: &Rules, block: &Block, kind: BlockKind) -> String {
    let has = |is_wanted: fn(&Instruction) -> bool| block.instructions().any(is_wanted);
    let captures = has(|instruction| matches!(instruction, Instruction::Capture(_)));
    let verb = if matches!(kind, BlockKind::Drop(_)) {
        "drop"
    } else if captures && block.reads_last_move() {
        return "en-passant".into();
    } else if has(|instruction| matches!(instruction, Instruction::Cascade)) {
        if is_castling(block) {
            return "castle".into();
        }
        "move"
    } else if captures {
        "jump"
    } else {
        plain_move_verb(block)
    };
    // A block that promotes or sets attributes is seldom shared with another type of piece.
    let is_shared = has_only_common_instructions(block) && ["step", "take", "leap", "slide"].contains(&verb);
    if is_shared {
        return verb.into();
    }
    format!("{}-{verb}", rules.names.pieces[block.id.piece].to_lowercase().trim_matches(['_', '-']))
}

/// For a block that moves two pieces: whether it stays on one line, and asks whether they have moved.
fn is_castling(block: &Block) -> bool {
    let leaves_line = block.instructions().any(|instruction| {
        matches!(instruction, Instruction::While(_) | Instruction::MoveCursor(Place::Square(_)))
    });
    block.tests_attributes() && !leaves_line
}

fn plain_move_verb(block: &Block) -> &'static str {
    let steps = block.instructions().filter(|instruction| matches!(instruction, Instruction::MoveCursor(_)));
    if steps.count() > 1
        || block.instructions().any(|instruction| matches!(instruction, Instruction::While(_)))
    {
        return "slide";
    }
    let last_test = block.body.iter().rev().find_map(|instruction| match instruction {
        Instruction::Verify(condition) => Some(condition),
        _ => None,
    });
    match last_test {
        Some(Condition::Test(Test::Empty, _)) => "step",
        Some(Condition::Test(Test::Enemy, _)) => "take",
        _ => "leap",
    }
}

fn has_only_common_instructions(block: &Block) -> bool {
    block.instructions().all(|instruction| match instruction {
        Instruction::MoveCursor(_) | Instruction::Verify(_) | Instruction::If(_) | Instruction::While(_) => {
            true
        }
        Instruction::Add(add) => add.promotions.is_empty(),
        _ => false,
    })
}
