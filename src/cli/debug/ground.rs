//! `zrf debug ground`: lists the ground moves of a piece.

use std::collections::BTreeSet;

use clap::Args;
use zrf::{
    Result, Rules,
    ground::{Class, Fuel, GroundRules, MoveId, Node, NodeId, Occupancy, Path, Scope},
    ir::{self, BlockId, PieceType, Player, Square, interpreter::Piece, program::Block},
    wording::counted,
};

use super::ground_text::{condition_text, move_text};
use crate::cli::{
    Status, output, progress,
    selection::{RulesArgs, look_up},
};

/// Nodes on all the paths of a block, and paths for each of its moves, beyond which each move is given once.
const MOST_PATH_NODES: usize = 2_000;
const MOST_PATHS_PER_MOVE: usize = 4;
/// Each costs a whole budget, so after so many a block that has failed on one square is not tried on the next.
const MOST_FAILURES: usize = 8;

/// Show the ground rules of a piece: each move from each square, with its condition and its source
///
/// Squares on which the piece can never stand are left out, and so are moves that can never be made.
#[derive(Args)]
pub(in crate::cli) struct Ground {
    #[command(flatten)]
    rules: RulesArgs,

    /// The piece type
    #[arg(long, value_name = "NAME")]
    piece: String,

    /// Only this owner's
    #[arg(long, value_name = "PLAYER")]
    player: Option<String>,

    /// Only from this square
    #[arg(long, value_name = "SQUARE")]
    at: Option<String>,

    /// Assume nothing about what can stand where, and so keep the dead moves
    #[arg(long)]
    all: bool,
}

impl Ground {
    pub fn run(self) -> Result<Status> {
        let file = self.rules.open()?;
        let rules = &Rules::load(self.rules.choice.variant(&file)?.unwrap_or(file.default_variant()))?;
        rules.plug_in_error().map_or(Ok(()), Err)?;
        let names = &rules.names;
        let kind = look_up(rules, &names.pieces, "piece", &self.piece)?;
        let player = self.player.map(|name| look_up(rules, &names.players, "player", &name)).transpose()?;
        let at = self.at.map(|name| look_up(rules, &names.squares, "position", &name)).transpose()?;

        let occupancy = if self.all { None } else { analyse(&mut GroundRules::new(rules.ir().clone())) };
        // Moves are listed in the order in which they are first met, so the listing starts afresh.
        let ground = GroundRules::new(rules.ir().clone());
        let mut listing = Listing { rules, kind, occupancy, ground, failures: Vec::new() };
        let is_wanted =
            |&owner: &Player| player.map_or(rules.roles[owner].pieces_move, |player| player == owner);
        let mut is_empty = true;
        for owner in rules.roles.ids().filter(is_wanted) {
            for section in listing.sections(owner, at) {
                output::line(format_args!("{}{section}", if is_empty { "" } else { "\n" }))?;
                is_empty = false;
            }
        }
        if is_empty && self.all {
            output::note("The piece has no move or drop blocks that start there.");
        } else if is_empty {
            output::note("No such piece can ever move or be dropped there. --all shows what it would do.");
        }
        Ok(Status::Yes)
    }
}

fn analyse(ground: &mut GroundRules) -> Option<Occupancy> {
    match Occupancy::analyse(ground, Scope::USUAL) {
        Ok(occupancy) => Some(occupancy),
        Err(block) => {
            let place = &ground.rules().block(block).span;
            output::note(format_args!("Dead moves are kept: the block at {place} is too large to analyse."));
            None
        }
    }
}

/// Lists the ground moves of one type of piece.
struct Listing<'r> {
    rules: &'r ir::Rules,
    kind: PieceType,
    /// `None` if nothing is assumed about what can stand where.
    occupancy: Option<Occupancy>,
    ground: GroundRules,
    /// A block for each time that it was over budget.
    failures: Vec<BlockId>,
}

/// Where the piece starts, and how.
#[derive(Clone, Copy)]
struct Start {
    owner: Player,
    square: Square,
    is_drop: bool,
}

impl Listing<'_> {
    /// A section for the moves from each square, and one for the drops.
    fn sections(&mut self, owner: Player, at: Option<Square>) -> Vec<String> {
        let (rules, piece) = (self.rules, &self.rules.pieces[self.kind]);
        let may_drop =
            self.occupancy.as_ref().is_none_or(|occupancy| occupancy.may_be_in_store(owner, self.kind));
        let drops = piece.drops.iter().filter(|_| may_drop);
        let drops: Vec<(BTreeSet<_>, _)> =
            drops.map(|drop| (drop.starts(&rules.board, owner).collect(), &drop.block)).collect();

        let (mut sections, spinner) = (Vec::new(), progress::spinner());
        for square in rules.board.live_squares().filter(|&square| at.is_none_or(|at| at == square)) {
            spinner
                .set_message(format!("{} on {}", &rules.names.players[owner], &rules.names.squares[square]));
            if self.possible_movers(owner, square).is_none_or(|pieces| !pieces.is_empty()) {
                let blocks: Vec<_> = piece.moves.iter().collect();
                sections.extend(self.section(&blocks, Start { owner, square, is_drop: false }));
            }
            let here = drops.iter().filter(|(starts, _)| starts.contains(&square));
            let blocks: Vec<_> = here.map(|&(_, block)| block).collect();
            sections.extend(self.section(&blocks, Start { owner, square, is_drop: true }));
        }
        sections
    }

    /// `None` if there are no blocks.
    fn section(&mut self, blocks: &[&Block], start: Start) -> Option<String> {
        if blocks.is_empty() {
            return None;
        }
        let (names, place) = (&self.rules.names, if start.is_drop { "dropped from" } else { "on" });
        let (owner, kind) = (&names.players[start.owner], &names.pieces[self.kind]);
        let mut lines = vec![format!("{owner} {kind} {place} {}", &names.squares[start.square])];
        let mut without_move = 0;
        for block in blocks {
            let own = self.block_lines(block, start);
            without_move += usize::from(own.is_empty());
            lines.extend(own);
        }
        if without_move > 0 {
            lines.push(format!("({} with no move)", counted(without_move, "block")));
        }
        Some(lines.join("\n  "))
    }

    /// The owner's pieces of the listed type that may stand on a square, if that is known. They differ in attributes.
    fn possible_movers(&self, owner: Player, square: Square) -> Option<Vec<Piece>> {
        let pieces = self.occupancy.as_ref()?.contents(square).flatten();
        Some(pieces.filter(|piece| (piece.owner, piece.kind) == (owner, self.kind)).collect())
    }

    fn block_lines(&mut self, block: &Block, start: Start) -> Vec<String> {
        if self.failures.len() >= MOST_FAILURES && self.failures.contains(&block.id) {
            return vec![format!(
                "over budget elsewhere, and tried here only with --at  ; {}",
                block.span.brief()
            )];
        }
        let Some(root) = self.unroll(block.id, start) else {
            self.failures.push(block.id);
            return vec![format!("over budget, and so interpreted  ; {}", block.span.brief())];
        };
        let diagrams = self.ground.diagrams();
        let (common, mut lines) = (diagrams.common_paths(root), Vec::new());
        let is_complete = diagrams.paths(root, MOST_PATH_NODES, |path, node| {
            if let Node::Add { step, .. } = node {
                lines.push(self.move_line(block, start, step, path, "if"));
            }
            (lines.len() <= MOST_PATHS_PER_MOVE * common.len()).then_some(())
        });
        if is_complete.is_some() {
            return lines;
        }
        let nodes = diagrams.reachable(root).into_iter().filter(|&id| id != NodeId::END).count();
        let heading =
            format!("a diagram of {}, with only what all paths to a move share:", counted(nodes, "node"));
        let moves = common
            .iter()
            .map(|(&step, path)| format!("  {}", self.move_line(block, start, step, path, "only if")));
        [heading].into_iter().chain(moves).collect()
    }

    /// Unrolls a block without the tests that have only one possible answer.
    fn unroll(&mut self, block: BlockId, Start { owner, square: start, is_drop }: Start) -> Option<NodeId> {
        let (rules, kind, movers) = (self.rules, self.kind, self.possible_movers(owner, start));
        let known = |square: Square, class: Class| {
            if is_drop || square != start {
                return self.occupancy.as_ref()?.answer(square, class, owner, rules);
            }
            let Some(movers) = &movers else { return class.of_mover(Piece::new(rules, owner, kind), rules) };
            let mut answers = movers.iter().map(|&piece| class.has(Some(piece), owner, rules));
            answers.next().filter(|&first| answers.all(|answer| answer == first))
        };
        self.ground.unroll(block, owner, start, &known, &mut { Fuel::BLOCK })
    }

    fn move_line(&self, block: &Block, start: Start, step: MoveId, path: &Path, conjunction: &str) -> String {
        let (names, step) = (&self.rules.names, self.ground.diagrams().ground_move(step));
        let mut line =
            block.move_type.map_or(String::new(), |move_type| format!("{}: ", &names.move_types[move_type]));
        line += &move_text(names, step, &path.effects, start.is_drop);
        let condition = condition_text(names, path, start.owner, self.occupancy.as_ref());
        if !condition.is_empty() {
            line += &format!("  {conjunction} {condition}");
        }
        format!("{line}  ; {}", step.add.span.brief())
    }
}
