use std::collections::BTreeSet;

use clap::Args;
use zrf::{
    Result, Rules,
    internals::engine::ground::{Atom, Class, Colours, Fuel, Grounder, Node, NodeId, Occupancy, Path, Scope},
    ir::{
        PieceType, Player, Square,
        interpreter::{Effect, Piece},
        program::Block,
    },
    wording::counted,
};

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
        let occupancy = (!self.all).then(|| Occupancy::of(rules, Scope::USUAL)).and_then(|found| {
            found
                .inspect_err(|block| {
                    output::note(format_args!(
                        "Dead moves are kept: the block at {block} is too large to analyse."
                    ))
                })
                .ok()
        });

        let mut printer =
            Printer { rules, kind, occupancy, grounder: Grounder::new(rules), failures: Vec::new() };
        let mut is_silent = true;
        for owner in rules
            .roles
            .ids()
            .filter(|&owner| player.map_or(rules.roles[owner].pieces_move, |player| player == owner))
        {
            for section in printer.sections(owner, at) {
                output::line(format_args!(
                    "{}{section}",
                    if std::mem::take(&mut is_silent) { "" } else { "\n" }
                ))?;
            }
        }
        if is_silent && self.all {
            output::note("The piece has no move or drop blocks that start there.");
        } else if is_silent {
            output::note("No such piece can ever move or be dropped there. --all shows what it would do.");
        }
        Ok(Status::Yes)
    }
}

struct Printer<'r> {
    rules: &'r Rules,
    kind: PieceType,
    occupancy: Option<Occupancy>,
    grounder: Grounder<'r>,
    /// A block for each time that it was over budget.
    failures: Vec<&'r Block>,
}

impl<'r> Printer<'r> {
    fn sections(&mut self, owner: Player, at: Option<Square>) -> Vec<String> {
        let (rules, kind) = (self.rules, self.kind);
        let (piece, names) = (&rules.pieces[kind], &rules.names);
        let moves: Vec<_> = piece.moves.iter().collect();
        let drops: Vec<_> = piece
            .drops
            .iter()
            .map(|drop| (drop.starts(&rules.board, owner).collect::<BTreeSet<_>>(), &drop.block))
            .collect();
        let has_stock =
            self.occupancy.as_ref().is_none_or(|occupancy| occupancy.may_be_in_store(owner, kind));

        let (mut sections, spinner) = (Vec::new(), progress::spinner());
        for start in rules.board.live_squares().filter(|&square| at.is_none_or(|at| at == square)) {
            spinner.set_message(format!("{} on {}", &names.players[owner], &names.squares[start]));
            let drops = drops
                .iter()
                .filter(|(starts, _)| has_stock && starts.contains(&start))
                .map(|&(_, block)| block)
                .collect();
            let moves = if self.contents(start, Some(owner)).is_some_and(|pieces| pieces.is_empty()) {
                Vec::new()
            } else {
                moves.clone()
            };
            for (blocks, is_drop) in
                [(moves, false), (drops, true)].into_iter().filter(|(blocks, _)| !blocks.is_empty())
            {
                let lines: Vec<_> =
                    blocks.iter().map(|block| self.block(block, owner, start, is_drop)).collect();
                let idle = lines.iter().filter(|lines| lines.is_empty()).count();
                let idle = (idle > 0).then(|| format!("({} with no move)", counted(idle, "block")));
                let place = if is_drop { "dropped from" } else { "on" };
                let heading = format!(
                    "{} {} {place} {}",
                    &names.players[owner], &names.pieces[kind], &names.squares[start]
                );
                sections.push(
                    lines.into_iter().flatten().chain(idle).fold(heading, |text, line| text + "\n  " + &line),
                );
            }
        }
        sections
    }

    /// What may stand on a square, if that is known. With an owner, only the pieces of that owner and of our type.
    fn contents(&self, square: Square, owner: Option<Player>) -> Option<Vec<Option<Piece>>> {
        let is_meant = |content: &Option<Piece>| {
            owner.is_none_or(|owner| {
                content.is_some_and(|piece| (piece.owner, piece.kind) == (owner, self.kind))
            })
        };
        Some(self.occupancy.as_ref()?.contents(square).filter(is_meant).collect())
    }

    fn block(&mut self, block: &'r Block, owner: Player, start: Square, is_drop: bool) -> Vec<String> {
        if self.failures.len() >= MOST_FAILURES
            && self.failures.iter().any(|&failed| std::ptr::eq(failed, block))
        {
            return vec![format!(
                "over budget elsewhere, and tried here only with --at  ; {}",
                block.span.brief()
            )];
        }
        let (rules, mover) = (self.rules, (!is_drop).then(|| Piece::new(self.rules, owner, self.kind)));
        let own = self.contents(start, Some(owner));
        let occupancy = self.occupancy.as_ref();
        let known = |square: Square, class: Class| {
            let own = match (mover.filter(|_| square == start), &own) {
                (Some(_), Some(own)) => own,
                (Some(mover), None) => return class.of_mover(mover, rules),
                (None, _) => return occupancy?.answer(square, class, owner, rules),
            };
            let mut answers = own.iter().map(|&content| class.has(content, owner, rules));
            answers.next().filter(|&first| answers.all(|answer| answer == first))
        };
        let Some(root) = self.grounder.unroll(block, owner, start, &known, &mut { Fuel::BLOCK }) else {
            self.failures.push(block);
            return vec![format!("over budget, and so interpreted  ; {}", block.span.brief())];
        };
        let move_type = block
            .move_type
            .map(|move_type| format!("{}: ", &rules.names.move_types[move_type]))
            .unwrap_or_default();
        let line = |step: u32, path: &Path, word: &str| {
            let (text, condition) = (self.step(step, path, is_drop), self.condition(path, owner));
            let condition = if condition.is_empty() { condition } else { format!("  {word} {condition}") };
            format!("{move_type}{text}{condition}  ; {}", self.grounder.diagrams.step(step).add.span.brief())
        };
        let (common, mut lines) = (self.grounder.diagrams.common_paths(root), Vec::new());
        let listed = self.grounder.diagrams.paths(root, MOST_PATH_NODES, |path, node| {
            if let Node::Add { step, .. } = node {
                lines.push(line(step, path, "if"));
            }
            (lines.len() <= MOST_PATHS_PER_MOVE * common.len()).then_some(())
        });
        if listed.is_some() {
            return lines;
        }
        let nodes = self.grounder.diagrams.below(root).into_iter().filter(|&id| id != NodeId::END).count();
        let heading =
            format!("a diagram of {}, with only what all paths to a move share:", counted(nodes, "node"));
        let moves = common.iter().map(|(&step, path)| format!("  {}", line(step, path, "only if")));
        [heading].into_iter().chain(moves).collect()
    }

    fn step(&self, step: u32, path: &Path, is_drop: bool) -> String {
        let (names, step) = (&self.rules.names, self.grounder.diagrams.step(step));
        let name = |square: Square| &names.squares[square];
        let legs = step.legs.iter().map(|&(from, to)| {
            if is_drop { format!("drop {}", name(to)) } else { format!("{} - {}", name(from), name(to)) }
        });
        let effects = path.effects.iter().map(|&(square, effect)| match effect {
            Effect::Capture => format!("capture {}", name(square)),
            Effect::Flip => format!("flip {}", name(square)),
            Effect::Create(owner, kind) => {
                format!("create {} {} {}", &names.players[owner], &names.pieces[kind], name(square))
            }
            Effect::ChangeType(kind) => format!("{} becomes {}", name(square), &names.pieces[kind]),
            Effect::ChangeOwner(owner) => format!("{} goes to {}", name(square), &names.players[owner]),
            Effect::SetAttribute(attribute, value) => {
                format!("{} {} = {value}", name(square), &names.attributes[attribute])
            }
        });
        let promotions: Vec<_> = step.add.promotions.iter().map(|&kind| &names.pieces[kind]).collect();
        let extras = [
            step.add.is_copy.then(|| "as a copy".into()),
            (!promotions.is_empty()).then(|| format!("promoting to {}", promotions.join(" or "))),
            step.add.continuation.map(|then| {
                then.move_type
                    .map_or("going on".into(), |t| format!("going on with {}", &names.move_types[t]))
            }),
        ];
        legs.chain(effects).chain(extras.into_iter().flatten()).collect::<Vec<_>>().join(", ")
    }

    fn condition(&self, path: &Path, owner: Player) -> String {
        let names = &self.rules.names;
        let is_news = |&&(square, colours): &&(Square, Colours)| {
            let names_piece = |&(atom, answer): &(Atom, bool)| {
                answer && matches!(atom, Atom::Holds(named, _) if named == square)
            };
            colours != Colours::ANY
                && !(colours == Colours::EMPTY.others() && path.others.iter().any(names_piece))
        };
        let colours = path.colours.iter().filter(is_news).map(|&(square, colours)| {
            let words = [(Colours::EMPTY, "empty"), (Colours::FRIEND, "friend"), (Colours::ENEMY, "enemy")];
            let colours = Some(colours.and(self.colours(square, owner)))
                .filter(|&left| left != Colours::NONE)
                .unwrap_or(colours);
            let fitting: Vec<_> = words
                .into_iter()
                .filter(|&(colour, _)| colours.includes(colour))
                .map(|(_, word)| word)
                .collect();
            format!("{} {}", &names.squares[square], fitting.join("|"))
        });
        let others = path.others.iter().map(|&(atom, answer)| {
            let by = |word: &str, move_type: Option<_>| {
                move_type.map_or(word.into(), |t| format!("{word} by {}", &names.move_types[t]))
            };
            let (square, what): (_, String) = match atom {
                Atom::Holds(square, Class::Type(kind)) => (square, names.pieces[kind].into()),
                Atom::Holds(square, Class::Attribute(attribute)) => {
                    (square, names.attributes[attribute].into())
                }
                Atom::Holds(square, _) => (square, "neutral".into()),
                Atom::LastFrom(square) => (square, "last-from".into()),
                Atom::LastTo(square) => (square, "last-to".into()),
                Atom::Attacked(square, move_type) => (square, by("attacked", move_type)),
                Atom::Defended(square, move_type) => (square, by("defended", move_type)),
            };
            format!("{} {}{what}", &names.squares[square], if answer { "" } else { "not " })
        });
        colours.chain(others).collect::<Vec<_>>().join(", ")
    }

    /// The colours that a square can ever have for `owner`.
    fn colours(&self, square: Square, owner: Player) -> Colours {
        let colour = |content: Option<Piece>| match content {
            None => Colours::EMPTY,
            Some(piece) if piece.owner == owner => Colours::FRIEND,
            Some(_) => Colours::ENEMY,
        };
        let contents = self.contents(square, None);
        contents.map_or(Colours::ANY, |contents| {
            contents.into_iter().map(colour).fold(Colours::NONE, Colours::or)
        })
    }
}
