//! One variant, resolved: the board graph, pieces, move programs, turns and goals.

mod board;
mod goal;
mod ids;
mod kinds;
mod options;
mod presentation;
pub(crate) mod program;
mod resolve;

use std::{fmt, sync::Arc};

pub(crate) use board::{Board, Step};
pub(crate) use goal::{EndCondition, Goal, Occupant, Pattern, Region};
pub(crate) use ids::{
    Attribute, Direction, Flag, Id, MoveType, Names, PieceType, Player, Square, Table, Zone,
};
pub(crate) use kinds::{Ignored, RuleKind};
pub(crate) use options::{Options, Passing};
pub(crate) use presentation::{PieceLook, Presentation, is_url};

use self::program::{Block, DropBlock};
use crate::{
    diagnostic::{Error, ErrorKind, Result, shortened},
    formats,
    source::{Charset, Location},
    syntax::{Fingerprint, Sections, Variant, ast},
    variant::Definition,
};

/// The rules of one variant, checked and ready to play.
///
/// ```
/// let file = zrf::RuleFile::open("zrf-samples/chess.zrf")?;
/// let rules = zrf::Rules::load(file.default_variant())?;
/// assert_eq!(rules.players().collect::<Vec<_>>(), ["White", "Black"]);
/// # Ok::<(), zrf::Error>(())
/// ```
pub struct Rules {
    pub(crate) names: Vocabulary,
    pub(crate) board: Board,
    pub(crate) pieces: Table<PieceType, PieceRules>,
    /// Never empty.
    pub(crate) turns: Vec<Turn>,
    /// The turn that follows the last.
    pub(crate) repeat_from: usize,
    /// Whose turns there are and whose pieces move, worked out from `turns`.
    pub(crate) roles: Table<Player, Role>,
    /// The highest first.
    pub(crate) priorities: Vec<MoveType>,
    pub(crate) setup: Vec<Placement>,
    pub(crate) end_conditions: Vec<EndCondition>,
    /// The squares that an `absolute-config` names.
    pub(crate) goal_squares: Table<Square, bool>,
    pub(crate) options: Options,
    /// The plug-in that holds the rules, when the file has none of its own.
    pub(crate) plug_in: Option<ast::Text>,
    pub(crate) presentation: Presentation,
    pub(crate) source: RulesSource,
}

impl Rules {
    /// Expands a variant, joins it to the game that it inherits from, and looks up every name.
    ///
    /// The cost is in proportion to the size of those two after expansion, whatever else the file
    /// holds. The error holds every fault found.
    pub fn load(variant: Variant) -> Result<Self> {
        Self::resolve(variant, &Sections::new(&variant.layers()?)?)
    }

    pub(crate) fn resolve(variant: Variant, sections: &Sections) -> Result<Self> {
        resolve::rules(variant, sections)
    }

    /// The variant's title.
    pub fn title(&self) -> &str {
        &self.source.title
    }

    /// The players as declared, neutral and random ones too.
    pub fn players(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names.players.iter()
    }

    /// The players who can win or lose: those with a turn, apart from random ones.
    pub(crate) fn sides(&self) -> impl Iterator<Item = Player> + Clone {
        self.roles.ids().filter(|&player| self.is_side(player))
    }

    pub(crate) fn is_side(&self, player: Player) -> bool {
        self.roles[player].has_turn && !self.is_random(player)
    }

    /// The place of a move type in `move-priorities`, from 0. All that are not listed come last.
    pub(crate) fn rank(&self, move_type: Option<MoveType>) -> usize {
        self.priorities.iter().take_while(|&&listed| Some(listed) != move_type).count()
    }

    /// The entry of the turn order that follows another.
    pub(crate) fn turn_after(&self, turn: usize) -> usize {
        if turn + 1 < self.turns.len() { turn + 1 } else { self.repeat_from }
    }

    /// Whose piece `defended?` imagines on a square: the first other player whose pieces move, or else any.
    pub(crate) fn foe_of(&self, owner: Player) -> Option<Player> {
        self.roles.ids().filter(|&other| other != owner).min_by_key(|&other| !self.roles[other].pieces_move)
    }

    /// Each goal that is not `and`, `or` or `not`, with the condition that it is part of.
    pub(crate) fn goal_leaves(&self) -> Vec<(&EndCondition, &Goal)> {
        let mut leaves = Vec::new();
        for condition in &self.end_conditions {
            condition.goal.for_each_leaf(&mut |leaf| leaves.push((condition, leaf)));
        }
        leaves
    }

    /// The verdict of each condition that asks about repetition.
    pub(crate) fn repetition_verdicts(&self) -> impl Iterator<Item = ast::Verdict> {
        let leaves = self.goal_leaves().into_iter().filter(|(_, leaf)| matches!(leaf, Goal::Repetition));
        leaves.map(|(condition, _)| condition.verdict)
    }

    /// Whether a repetition can win or lose the game.
    pub(crate) fn is_repetition_decisive(&self) -> bool {
        self.repetition_verdicts().any(|verdict| verdict != ast::Verdict::Draw)
    }

    pub(crate) fn reads_last_move(&self) -> bool {
        self.pieces.values().flat_map(PieceRules::blocks).any(Block::reads_last_move)
    }

    /// An attribute that no piece starts with, and that only blocks with partial moves set. There is none if a chain
    /// can be broken off, or be unable to go on for any reason but that no block has a move.
    pub(crate) fn chain_mark(&self) -> Option<Attribute> {
        let is_mark = |&mark: &Attribute| {
            let mut setting = self
                .pieces
                .values()
                .flat_map(PieceRules::blocks)
                .filter(|block| block.may_set(mark))
                .peekable();
            self.pieces.values().all(|piece| piece.attributes >> mark.index() & 1 == 0)
                && setting.peek().is_some()
                && setting.all(|block| block.continuations().next().is_some())
        };
        let is_plain = !self.options.pass_partial
            && !self.options.recycle_promotions
            && self.roles.values().all(|role| role.royal.is_empty());
        self.names.attributes.ids().filter(|_| is_plain).find(is_mark)
    }

    pub(crate) fn is_random(&self, player: Player) -> bool {
        self.names.players[player].starts_with('?')
    }

    /// Whether a word that a person typed means this player: either of its names in any case, or `all`.
    pub(crate) fn is_called(&self, player: Player, typed: &str) -> bool {
        let name = &self.names.players[player];
        [name, self.presentation.translated(name), "all"]
            .iter()
            .any(|word| word.to_lowercase() == typed.to_lowercase())
    }

    /// Whether a square is a part of the board, and not a loose one that an author keeps state on.
    pub(crate) fn is_on_board(&self, square: Square) -> bool {
        self.board.is_live(square)
            && (self.presentation.squares[square].first_label.is_some()
                || self.board.neighbours(square).next().is_some())
    }

    /// Why these rules cannot be played, if they are only a shell for a plug-in.
    pub(crate) fn plug_in_error(&self) -> Option<Error> {
        let plug_in = self.plug_in.as_ref()?;
        let message =
            format!("the rules of `{}` live in an Axiom DLL, not in the rule file", shortened(self.title()));
        let error =
            Error::new(ErrorKind::PlugIn, message).at(plug_in.span(), "this Windows plug-in makes the moves");
        Some(error.hint("only Zillions itself can run a plug-in"))
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Rules").field("title", &self.title()).finish_non_exhaustive()
    }
}

/// The names behind the indices.
#[derive(Default)]
pub(crate) struct Vocabulary {
    pub players: Names<Player>,
    pub pieces: Names<PieceType>,
    pub squares: Names<Square>,
    pub directions: Names<Direction>,
    pub zones: Names<Zone>,
    /// In the order of the numbers that saved games give them.
    pub attributes: Names<Attribute>,
    /// In the order of the numbers that saved games give them.
    pub move_types: Names<MoveType>,
}

pub(crate) struct PieceRules {
    /// The attributes of a new piece, one bit each.
    pub attributes: u64,
    pub moves: Vec<Block>,
    pub drops: Vec<DropBlock>,
}

impl PieceRules {
    /// Its `moves` blocks, and then its `drops` blocks.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.moves.iter().chain(self.drops.iter().map(|drop| &drop.block))
    }
}

/// An entry of the turn order.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    /// Who chooses the move.
    pub player: Player,
    /// Whose pieces move, and as whom the move code runs.
    pub owner: Player,
    pub move_type: Option<MoveType>,
}

#[derive(Clone, Default)]
pub(crate) struct Role {
    pub has_turn: bool,
    pub pieces_move: bool,
    /// The piece types that this player may not leave attacked.
    pub royal: Vec<PieceType>,
}

/// The pieces of one owner and type at the start.
pub(crate) struct Placement {
    pub owner: Player,
    pub piece: PieceType,
    pub squares: Vec<Square>,
    pub in_store: u32,
}

/// What a saved game must record to find these rules again.
pub(crate) struct RulesSource {
    pub file_name: String,
    pub location: Option<Location>,
    pub fingerprint: Fingerprint,
    pub charset: Charset,
    pub title: String,
    /// The variant's number, if another has the same title.
    pub number: Option<usize>,
    /// What it was read as, if it is not written in ZRF.
    pub definition: Option<Arc<formats::Entry>>,
}

impl RulesSource {
    /// The definition that it was read as, if it is not written in ZRF.
    pub fn as_definition(&self) -> Option<&Definition> {
        self.definition.as_ref()?.definition.as_ref().ok()
    }
}
