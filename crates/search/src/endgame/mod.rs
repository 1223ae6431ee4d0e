//! Endgame tables: the result of every position with a few pieces, and the distance to it, by retrograde analysis.
//!
//! | module | its part |
//! |---|---|
//! | `material` | Which table a position belongs to |
//! | `piece_rules`, `layout` | The symmetries of a table, and the index of each position |
//! | `table` | The entries |
//! | `evaluate` | The entry of one position, from its successors |
//! | `retrograde` | The order in which tables are filled |
//! | `passes`, `marker`, `work` | The filling itself |
//! | `probe` | Looks up the moves of a game |
//!
//! The rules give moves only forwards. So a first pass notes between which squares each piece ever moves, and taking
//! those moves back gives a superset of a position's predecessors. Each of those is then evaluated forwards.
//!
//! Move limits and repetition are left out: a position from which neither side can force a win is a draw.

mod evaluate;
mod layout;
mod marker;
mod material;
mod passes;
mod piece_rules;
mod probe;
mod retrograde;
mod table;
mod work;

use std::{
    fmt,
    sync::{Arc, Mutex, OnceLock},
};

use rustc_hash::FxHashMap;
use zrf_base::diagnostic::{Error, Result, shortened};
use zrf_engine::game::{Engine, EnginePool};
use zrf_rules::{
    PieceType, Player, RuleKind, Rules,
    interpreter::{Move, Position},
};

use self::{
    layout::Layout,
    material::{Material, PlayingArea},
    table::Table,
};
pub use self::{
    probe::{Oracle, Probe},
    table::Value,
};

/// Keeps tables from one run to the next. All its tables must be for the same rules.
pub trait TableStore: Send + Sync {
    /// Whether there is a table of this name.
    fn has(&self, name: &str) -> bool;
    /// Fills `bytes` from an offset in a table. `None` if that fails.
    fn read(&self, name: &str, offset: u64, bytes: &mut [u8]) -> Option<()>;
    /// Writes a table whole, or not at all.
    fn write(&self, name: &str, parts: &mut dyn Iterator<Item = Vec<u8>>);
}

/// What the work may use.
#[derive(Clone, Copy)]
pub struct Resources<'r> {
    /// The most bytes for all tables together.
    pub memory: u64,
    /// Runs a job once on each thread, and waits for them all.
    pub on_each_thread: &'r dyn Fn(&(dyn Fn() + Sync)),
    /// Is called from those threads.
    pub report: &'r (dyn Fn(TableProgress) + Sync),
}

/// How far a pass over a table has come.
#[derive(Clone, Copy, Debug)]
pub struct TableProgress<'p> {
    /// Its pieces, in words.
    pub table: &'p str,
    /// The pass finds the positions that are so many moves from the end. The first has 0.
    pub distance: u32,
    /// The parts of the pass that have been begun.
    pub done: u64,
    /// All its parts.
    pub total: u64,
}

/// The results of an ending for the first side, over the legal positions in which it is to move.
#[derive(Clone)]
pub struct Summary {
    /// The positions in which it can force a win.
    pub wins: u64,
    /// Those in which neither side can.
    pub draws: u64,
    /// Those in which the other side can.
    pub losses: u64,
    /// A win that takes the most moves, if there is any.
    pub longest_win: Option<Line>,
}

/// Best play for both sides, to the end of the game.
#[derive(Clone)]
pub struct Line {
    /// Where it starts.
    pub start: Position,
    /// The steps of both sides.
    pub steps: Vec<Move>,
    /// The whole moves of the first side among them.
    pub moves: u32,
}

/// The endgame tables of one game.
pub struct Tablebase {
    /// The rules as they were given.
    original: Arc<Rules>,
    /// They play those rules without move limits and repetition.
    engines: EnginePool,
    /// The pieces that may not move.
    fixed: Option<(Player, PieceType)>,
    store: Option<Box<dyn TableStore>>,
    area: OnceLock<PlayingArea>,
    layouts: Mutex<FxHashMap<Material, Arc<Layout>>>,
    /// The tables in memory.
    tables: Vec<Table>,
    table_ids: FxHashMap<Material, usize>,
}

impl Tablebase {
    /// It has no table yet, but those in the store. It fails unless two sides take turns without chance.
    pub fn new(rules: Arc<Rules>, store: Option<Box<dyn TableStore>>) -> Result<Self> {
        let is_for_two = rules.sides().count() == 2 && rules.rivals().count() == 2;
        let turns = &rules.turns[rules.repeat_from..];
        let has_turn = |side| turns.iter().any(|turn| turn.player == side);
        if !is_for_two || !rules.sides().all(has_turn) || turns.iter().any(|turn| !rules.is_side(turn.player))
        {
            let title = shortened(rules.title());
            return Err(Error::usage(format!("`{title}` is not a game in which just two sides take turns"))
                .hint("an endgame table has no place for dice, a referee or a third side"));
        }
        let timeless = rules.without(RuleKind::MoveLimit).without(RuleKind::Repetition);
        Ok(Self {
            engines: EnginePool::new(Arc::new(timeless), Engine::Fast),
            original: rules,
            fixed: None,
            store,
            area: OnceLock::new(),
            layouts: Mutex::default(),
            tables: Vec::new(),
            table_ids: FxHashMap::default(),
        })
    }

    /// The tables in which a side's pieces of one type never move. They still attack, and can be captured. It is a
    /// draw if they alone have a move.
    pub fn with_fixed(self, owner: Player, kind: PieceType) -> Self {
        Self { fixed: Some((owner, kind)), tables: Vec::new(), table_ids: FxHashMap::default(), ..self }
    }

    /// The two sides. The first is the one that moves first in a game.
    pub fn sides(&self) -> Vec<Player> {
        material::sides(&self.original)
    }

    /// Solves the ending with these pieces for the two [sides](Self::sides), and empty hands.
    pub fn solve(&mut self, pieces: [&[PieceType]; 2], resources: Resources) -> Result<Summary> {
        let (rules, first) = (self.engines.rules.clone(), self.sides()[0]);
        let turn = rules.turns[rules.repeat_from..].iter().position(|turn| turn.player == first).unwrap_or(0);
        let (mut totals, mut longest) = ([0; 3], None);
        for material in self.area().materials_with(&rules, pieces)? {
            let id = retrograde::fill(self, &material, resources)?;
            let (table, mut counts) = (&self.tables[id], [0; 3]);
            for index in (turn..table.layout.len()).step_by(table.layout.turns) {
                let result = match table.get(index).value() {
                    None => continue,
                    Some(Value::Win(distance)) => {
                        longest = longest.max(Some((distance, id, index)));
                        0
                    }
                    Some(Value::Draw) => 1,
                    Some(Value::Loss(_)) => 2,
                };
                counts[result] += table.layout.multiplicity(index);
            }
            totals
                .iter_mut()
                .zip(counts)
                .for_each(|(total, count)| *total += count / material.permutations());
        }
        let position =
            |table: &Table, index| table.material.position(&rules, &table.layout.squares(index), turn);
        let start = longest.map(|(_, id, index)| position(&self.tables[id], index));
        let longest_win = start.map(|start| self.line_from(start, resources)).transpose()?;
        let [wins, draws, losses] = totals;
        Ok(Summary { wins, draws, losses, longest_win })
    }

    /// A table from the store may lead to one that is no longer there.
    fn line_from(&mut self, start: Position, resources: Resources) -> Result<Line> {
        loop {
            match self.best_line(&start)? {
                Ok((steps, moves)) => return Ok(Line { start, steps, moves }),
                Err(missing) if self.table_ids.contains_key(&missing) => {
                    return Err(Error::limit("the longest win leads to a position that no table has"));
                }
                Err(missing) => _ = retrograde::fill(self, &missing, resources)?,
            }
        }
    }

    fn area(&self) -> &PlayingArea {
        self.area.get_or_init(|| PlayingArea::new(&self.engines.rules))
    }

    fn layout(&self, material: &Material) -> Result<Arc<Layout>> {
        if let Some(known) = self.layouts.lock().ok().and_then(|layouts| layouts.get(material).cloned()) {
            return Ok(known);
        }
        let layout = Arc::new(Layout::new(&self.engines.rules, self.area(), material)?);
        _ = self.layouts.lock().map(|mut layouts| layouts.insert(material.clone(), layout.clone()));
        Ok(layout)
    }

    /// Whether a move may start with this step.
    fn allows(&self, step: &Move) -> bool {
        step.legs.iter().all(|leg| Some((leg.piece.owner, leg.piece.kind)) != self.fixed)
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Tablebase").field("tables", &self.tables.len()).finish_non_exhaustive()
    }
}
