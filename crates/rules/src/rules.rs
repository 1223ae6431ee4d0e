//! [`Rules`] itself, and the questions that concern a game as a whole.

use std::fmt;

use zrf_base::diagnostic::{Error, ErrorKind, shortened};

use crate::{
    Attribute, BlockId, Board, Counter, CounterRules, Direction, EndCondition, EndConditionId, Goal, Id,
    MoveType, Names, Options, PieceType, Player, Predicate, PredicateId, Presentation, RepetitionRule, Role,
    Score, Square, Table, Team, Text, Turn, Update, Verdict, Zone,
    interpreter::Piece,
    program::{Block, DropBlock},
};

/// The rules of one variant, checked and ready to play.
#[derive(Clone)]
pub struct Rules {
    /// The variant's title.
    pub title: String,
    /// The name of each player, piece type, square and so on.
    pub names: Vocabulary,
    /// The squares and how they are linked.
    pub board: Board,
    /// How each type of piece moves and is dropped.
    pub pieces: Table<PieceType, PieceRules>,
    /// The turn order. It is never empty.
    pub turns: Vec<Turn>,
    /// The index in `turns` of the turn that follows the last.
    pub repeat_from: usize,
    /// The same player moves again after a whole move of which this holds. It is tested after the updates.
    pub extra_turn: Option<Predicate>,
    /// The teams, if there are any.
    pub teams: Vec<Team>,
    /// What `turns`, `teams` and `end_conditions` imply for each player. [`Role::table`] derives it.
    pub roles: Table<Player, Role>,
    /// The move types that take precedence over others, the highest first.
    pub priorities: Vec<MoveType>,
    /// The pieces at the start.
    pub setup: Vec<Placement>,
    /// The counters.
    pub counters: Table<Counter, CounterRules>,
    /// How the counters change after each whole move.
    pub updates: Vec<Update>,
    /// A whole move of a side is illegal if one of these holds for the mover after it, and after the updates.
    pub restrictions: Vec<Predicate>,
    /// What else makes a side be in check, besides an attack on a royal piece. It is only for showing check: the
    /// restrictions and end conditions repeat it.
    pub check: Option<Predicate>,
    /// The goals that blocks test.
    pub predicates: Table<PredicateId, Predicate>,
    /// When a position counts as repeated.
    pub repetition: RepetitionRule,
    /// What decides a game by count, if not the number of pieces.
    pub score: Option<Score>,
    /// The ways in which the game ends. If several hold, the first decides.
    pub end_conditions: Vec<EndCondition>,
    /// The squares that an `absolute-config` names. [`Board::goal_squares`] derives it.
    pub goal_squares: Table<Square, bool>,
    /// The options that change the rules.
    pub options: Options,
    /// The plug-in that holds the real rules, if these are only a shell for one.
    pub plug_in: Option<Text>,
    /// Pictures, sounds and texts.
    pub presentation: Presentation,
}

impl Rules {
    /// The variant's title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Looks up a move or drop block.
    pub fn block(&self, id: BlockId) -> &Block {
        let (piece, index) = (&self.pieces[id.piece], id.index as usize);
        piece.moves.get(index).unwrap_or_else(|| &piece.drops[index - piece.moves.len()].block)
    }

    /// Looks up an end condition.
    pub fn end_condition(&self, id: EndConditionId) -> &EndCondition {
        &self.end_conditions[id.index()]
    }

    /// The end conditions, in the order in which they are tested.
    pub fn end_condition_ids(&self) -> impl Iterator<Item = EndConditionId> + use<> {
        (0..self.end_conditions.len()).map(EndConditionId::from_index)
    }

    /// The names of the players as declared, neutral and random ones too.
    pub fn players(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names.players.iter()
    }

    /// The players who can win or lose: those with a turn, apart from random ones.
    pub fn sides(&self) -> impl Iterator<Item = Player> + Clone {
        self.roles.ids().filter(|&player| self.is_side(player))
    }

    /// Whether a player is one of the [sides](Self::sides).
    pub fn is_side(&self, player: Player) -> bool {
        self.roles[player].has_turn && !self.is_random(player)
    }

    /// Whether a player's moves are chosen by chance, as for dice. Such a player's name starts with `?`.
    pub fn is_random(&self, player: Player) -> bool {
        self.names.players[player].starts_with('?')
    }

    /// Whether a side is not a real player, as the referee that some files have: it moves only the pieces of others,
    /// and the goals name those and not it.
    pub fn is_referee(&self, player: Player) -> bool {
        let has_goal = |side| self.end_conditions.iter().any(|condition| condition.players.contains(&side));
        !self.roles[player].pieces_move
            && self.is_side(player)
            && !has_goal(player)
            && self.sides().filter(|&side| has_goal(side)).count() > 1
    }

    /// The [sides](Self::sides) that a person would play: all but a [referee](Self::is_referee).
    pub fn contestants(&self) -> impl Iterator<Item = Player> {
        self.roles.ids().filter(|&player| self.is_contestant(player))
    }

    /// Whether a player is one of the [contestants](Self::contestants).
    pub fn is_contestant(&self, player: Player) -> bool {
        self.is_side(player) && !self.is_referee(player)
    }

    /// Whether two players are the same, or of one team.
    #[inline]
    pub fn are_allies(&self, player: Player, other: Player) -> bool {
        self.roles[player].allies >> other.index() & 1 == 1
    }

    /// The name that a player wins or loses under: that of the team, or else the player's own.
    pub fn team_name(&self, player: Player) -> &str {
        let team = self.teams.iter().find(|team| team.members.contains(&player));
        team.map_or(&self.names.players[player], |team| &team.name)
    }

    /// One side of each team, and each side that has no team.
    pub fn rivals(&self) -> impl Iterator<Item = Player> + Clone {
        self.sides().filter(|&side| self.sides().find(|&ally| self.are_allies(side, ally)) == Some(side))
    }

    /// Whether a word that a person typed means this player: its name or translation in any case, or `all`.
    pub fn is_named(&self, player: Player, typed: &str) -> bool {
        let name = &self.names.players[player];
        let accepted = [name, self.presentation.translated(name), "all"];
        accepted.iter().any(|word| word.to_lowercase() == typed.to_lowercase())
    }

    /// The first other player whose pieces move, or else the first other player.
    ///
    /// `defended?` puts a piece of this player on the square, and asks whether it could be captured.
    pub fn first_opponent(&self, player: Player) -> Option<Player> {
        self.roles
            .ids()
            .filter(|&other| !self.are_allies(player, other))
            .min_by_key(|&other| !self.roles[other].pieces_move)
    }

    /// The index of a move type in `priorities`. All types that are not listed share the rank after the last.
    pub fn priority_rank(&self, move_type: Option<MoveType>) -> usize {
        self.priorities.iter().take_while(|&&listed| Some(listed) != move_type).count()
    }

    /// The index of the turn that follows the one at index `turn`.
    #[inline]
    pub fn turn_after(&self, turn: usize) -> usize {
        if turn + 1 < self.turns.len() { turn + 1 } else { self.repeat_from }
    }

    /// The index of the turn at which play goes on if the one at index `turn` earns an extra turn: the same, or the
    /// first of the random players' turns just before it.
    pub fn turn_repeating(&self, turn: usize) -> usize {
        let first = if turn < self.repeat_from { 0 } else { self.repeat_from };
        turn - self.turns[first..turn]
            .iter()
            .rev()
            .take_while(|earlier| self.is_random(earlier.player))
            .count()
    }

    /// Whether any rule runs once a move is whole, and so may ask what that move was.
    #[inline]
    pub fn reads_move_facts(&self) -> bool {
        !self.updates.is_empty() || !self.restrictions.is_empty() || self.extra_turn.is_some()
    }

    /// Whether a piece may be moved in a turn.
    #[inline]
    pub fn moves_in(&self, turn: Turn, piece: Piece) -> bool {
        piece.owner == turn.owner || self.pieces[piece.kind].is_shared && self.is_side(turn.player)
    }

    /// The owner and type of what comes into a store, by a [`HandRule`], when `captor` captures a piece. The piece
    /// changes sides, so one of the captor's own goes to the first opponent.
    pub fn to_hand(&self, captor: Player, piece: Piece) -> Option<(Player, PieceType)> {
        let rules = &self.pieces[piece.kind].captured_as;
        let rule = rules.iter().find(|rule| rule.attribute.is_none_or(|attribute| piece.has(attribute)))?;
        Some((if piece.owner == captor { self.first_opponent(captor)? } else { captor }, rule.piece))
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
        let conditions =
            self.end_conditions.iter().filter(move |condition| condition.goal.asks_about_repetition());
        conditions.map(|condition| condition.verdict)
    }

    /// Whether a repetition can win or lose the game.
    pub fn is_repetition_decisive(&self) -> bool {
        self.repetition_verdicts().any(|verdict| verdict != Verdict::Draw)
    }

    /// Whether any block depends on the last move.
    pub fn reads_last_move(&self) -> bool {
        self.blocks().any(Block::reads_last_move)
    }

    /// An attribute that serves to mark pieces during a chain, as draughts files mark those already jumped.
    ///
    /// No piece starts with it, and only blocks with partial moves set it. There is none if a chain can end while a
    /// block still has a move: by a pass, by check, or because a promotion has no piece in store.
    pub fn chain_marker(&self) -> Option<Attribute> {
        let may_end_early = self.options.pass_partial
            || self.options.recycle_promotions
            || !self.restrictions.is_empty()
            || self.roles.values().any(|role| !role.royal.is_empty());
        if may_end_early {
            return None;
        }
        self.names.attributes.ids().find(|&attribute| {
            let mut setters = self.blocks().filter(|block| block.may_set(attribute)).peekable();
            self.setup.iter().all(|placed| self.pieces[placed.piece].attributes >> attribute.index() & 1 == 0)
                && setters.peek().is_some()
                && setters.all(|block| block.continuations().next().is_some())
        })
    }

    /// Whether a square is a part of the board, and not an isolated one that the rules keep state on.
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

    /// Every block of every piece.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.pieces.values().flat_map(PieceRules::blocks)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Rules").field("title", &self.title()).finish_non_exhaustive()
    }
}

/// The name behind each index.
#[derive(Clone, Default)]
pub struct Vocabulary {
    /// The players.
    pub players: Names<Player>,
    /// The piece types.
    pub pieces: Names<PieceType>,
    /// The squares.
    pub squares: Names<Square>,
    /// The directions.
    pub directions: Names<Direction>,
    /// The zones.
    pub zones: Names<Zone>,
    /// The attributes. Saved games refer to them by index, so their order matters.
    pub attributes: Names<Attribute>,
    /// The move types. Saved games refer to them by index, so their order matters.
    pub move_types: Names<MoveType>,
    /// The counters.
    pub counters: Names<Counter>,
}

/// The rules of one type of piece.
#[derive(Clone, Default)]
pub struct PieceRules {
    /// The attributes of a new piece, one bit each.
    pub attributes: u64,
    /// The blocks that are run for a piece on the board.
    pub moves: Vec<Block>,
    /// The blocks that are run for a piece in store.
    pub drops: Vec<DropBlock>,
    /// What it is in the captor's store. The first rule that applies decides, and with none it leaves the game.
    pub captured_as: Vec<HandRule>,
    /// Whether any side may move it, whoever owns it. Its blocks then run as the mover, and it keeps its owner.
    /// It attacks only as a piece of its owner's.
    pub is_shared: bool,
}

/// One way in which a captured piece comes into the captor's store.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct HandRule {
    /// The attribute that the piece must have, if the rule is not for all of its type.
    pub attribute: Option<Attribute>,
    /// The type that it becomes.
    pub piece: PieceType,
}

impl PieceRules {
    /// Its move blocks, and then its drop blocks.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.moves.iter().chain(self.drops.iter().map(|drop| &drop.block))
    }
}

/// The pieces of one owner and type at the start.
#[derive(Clone)]
pub struct Placement {
    /// Whose they are.
    pub owner: Player,
    /// Their type.
    pub piece: PieceType,
    /// Where they stand on the board.
    pub squares: Vec<Square>,
    /// How many more are in the owner's store, off the board.
    pub in_store: u32,
}
