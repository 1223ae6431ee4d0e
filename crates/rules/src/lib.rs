//! One variant, resolved: the board graph, pieces, move programs, turns and goals.

mod board;
pub mod geometry;
mod goal;
mod ids;
pub mod interpreter;
mod kinds;
pub mod letters;
mod options;
mod presentation;
pub mod program;
mod text;
mod unplayed;

use std::fmt;

use zrf_base::diagnostic::{Error, ErrorKind, shortened};

pub use board::{Board, Links, Step, ZoneShare};
pub use goal::{EndCondition, Goal, Occupant, Owner, Pattern, Region, Verdict};
pub use ids::{Attribute, Direction, Flag, Id, MoveType, Names, PieceType, Player, Square, Table, Zone};
pub use kinds::{Ignored, RuleKind};
pub use options::{Options, Passing};
pub use presentation::{PieceLook, Presentation, Rectangle, Sound, SquareLook, is_url};
pub use text::Text;
pub use unplayed::{MoveLimit, UnplayedRules};

use self::program::{Block, DropBlock};
pub use self::program::{BlockId, Landmark};

/// The rules of one variant, checked and ready to play.
pub struct Rules {
    pub title: String,
    pub names: Vocabulary,
    pub board: Board,
    pub pieces: Table<PieceType, PieceRules>,
    /// Never empty.
    pub turns: Vec<Turn>,
    /// The turn that follows the last.
    pub repeat_from: usize,
    /// Whose turns there are and whose pieces move, worked out from `turns`.
    pub roles: Table<Player, Role>,
    /// The highest first.
    pub priorities: Vec<MoveType>,
    pub setup: Vec<Placement>,
    pub end_conditions: Vec<EndCondition>,
    /// The squares that an `absolute-config` names.
    pub goal_squares: Table<Square, bool>,
    pub options: Options,
    /// The plug-in that holds the rules, when the file has none of its own.
    pub plug_in: Option<Text>,
    pub presentation: Presentation,
    pub unplayed: UnplayedRules,
}

impl Rules {
    pub fn block(&self, id: BlockId) -> &Block {
        let (piece, index) = (&self.pieces[id.piece], id.index as usize);
        piece.moves.get(index).unwrap_or_else(|| &piece.drops[index - piece.moves.len()].block)
    }

    /// The variant's title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The players as declared, neutral and random ones too.
    pub fn players(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names.players.iter()
    }

    /// The players who can win or lose: those with a turn, apart from random ones.
    pub fn sides(&self) -> impl Iterator<Item = Player> + Clone {
        self.roles.ids().filter(|&player| self.is_side(player))
    }

    pub fn is_side(&self, player: Player) -> bool {
        self.roles[player].has_turn && !self.is_random(player)
    }

    /// The place of a move type in `move-priorities`, from 0. All that are not listed come last.
    pub fn rank(&self, move_type: Option<MoveType>) -> usize {
        self.priorities.iter().take_while(|&&listed| Some(listed) != move_type).count()
    }

    /// The entry of the turn order that follows another.
    pub fn turn_after(&self, turn: usize) -> usize {
        if turn + 1 < self.turns.len() { turn + 1 } else { self.repeat_from }
    }

    /// Whose piece `defended?` imagines on a square: the first other player whose pieces move, or else any.
    pub fn foe_of(&self, owner: Player) -> Option<Player> {
        self.roles.ids().filter(|&other| other != owner).min_by_key(|&other| !self.roles[other].pieces_move)
    }

    /// Each goal that is not `and`, `or` or `not`, with the condition that it is part of.
    pub fn goal_leaves(&self) -> Vec<(&EndCondition, &Goal)> {
        let mut leaves = Vec::new();
        for condition in &self.end_conditions {
            condition.goal.for_each_leaf(&mut |leaf| leaves.push((condition, leaf)));
        }
        leaves
    }

    /// The verdict of each condition that asks about repetition.
    pub fn repetition_verdicts(&self) -> impl Iterator<Item = Verdict> {
        let leaves = self.goal_leaves().into_iter().filter(|(_, leaf)| matches!(leaf, Goal::Repetition));
        leaves.map(|(condition, _)| condition.verdict)
    }

    /// Whether a repetition can win or lose the game.
    pub fn is_repetition_decisive(&self) -> bool {
        self.repetition_verdicts().any(|verdict| verdict != Verdict::Draw)
    }

    pub fn reads_last_move(&self) -> bool {
        self.pieces.values().flat_map(PieceRules::blocks).any(Block::reads_last_move)
    }

    /// An attribute that no piece starts with, and that only blocks with partial moves set. There is none if a chain
    /// can be broken off, or be unable to go on for any reason but that no block has a move.
    pub fn chain_mark(&self) -> Option<Attribute> {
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

    pub fn is_random(&self, player: Player) -> bool {
        self.names.players[player].starts_with('?')
    }

    /// Whether a word that a person typed means this player: either of its names in any case, or `all`.
    pub fn is_called(&self, player: Player, typed: &str) -> bool {
        let name = &self.names.players[player];
        [name, self.presentation.translated(name), "all"]
            .iter()
            .any(|word| word.to_lowercase() == typed.to_lowercase())
    }

    /// Whether a square is a part of the board, and not a loose one that an author keeps state on.
    pub fn is_on_board(&self, square: Square) -> bool {
        self.board.is_live(square)
            && (self.presentation.squares[square].first_label.is_some()
                || self.board.neighbours(square).next().is_some())
    }

    /// Why these rules cannot be played, if they are only a shell for a plug-in.
    pub fn plug_in_error(&self) -> Option<Error> {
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
pub struct Vocabulary {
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

pub struct PieceRules {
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
pub struct Turn {
    /// Who chooses the move.
    pub player: Player,
    /// Whose pieces move, and as whom the move code runs.
    pub owner: Player,
    pub move_type: Option<MoveType>,
}

#[derive(Clone, Default)]
pub struct Role {
    pub has_turn: bool,
    pub pieces_move: bool,
    /// The piece types that this player may not leave attacked.
    pub royal: Vec<PieceType>,
}

/// The pieces of one owner and type at the start.
pub struct Placement {
    pub owner: Player,
    pub piece: PieceType,
    pub squares: Vec<Square>,
    pub in_store: u32,
}
