//! Mutation operators: single mistakes of the kind that a designer makes. Most change the game, but not all.

use fastrand::Rng;

use crate::{
    flatten::is_end_condition,
    names::{Declarations, NameKind, NameSet, NameVisitor},
    normalise::END_CONDITIONS,
    sexpr::Node,
    start,
};

/// How many sites are drawn in search of a mutant that still loads.
const ATTEMPTS: usize = 10;
const QUOTED_CHARACTERS: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mutation {
    /// Reoccurrences a direction in a move block.
    Direction,
    /// Deletes a `verify`.
    Verify,
    /// Removes a square from a zone.
    Zone,
    /// Reoccurrences a word in an end condition.
    Goal,
}

/// A game with one mutation.
pub struct Mutant {
    pub game: Node,
    /// One line that says what changed.
    pub description: String,
}

impl Mutation {
    pub const ALL_KINDS: [Self; 4] = [Self::Direction, Self::Verify, Self::Zone, Self::Goal];

    pub fn name(self) -> &'static str {
        match self {
            Self::Direction => "direction",
            Self::Verify => "verify",
            Self::Zone => "zone",
            Self::Goal => "goal",
        }
    }

    /// Mutates a random site. `None` if the game has none that gives a mutant which loads.
    pub fn apply(self, original: &Node, rng: &mut Rng) -> Option<Mutant> {
        let names = Declarations::of(original);
        let pieces = occurring_pieces(original, &names);
        (0..ATTEMPTS).find_map(|_| {
            let mut game = original.clone();
            let mut mutator = Mutator { names: &names, pieces: &pieces, rng };
            let description = match self {
                Self::Direction => mutator.change_direction(&mut game),
                Self::Verify => mutator.drop_verify(&mut game),
                Self::Zone => mutator.shrink_zone(&mut game),
                Self::Goal => mutator.change_goal(&mut game),
            }?;
            start(&game).is_ok().then_some(Mutant { game, description })
        })
    }
}

/// The piece types of the setup, and those that their moves can create. Mutating any other would change nothing.
fn occurring_pieces(game: &Node, names: &Declarations) -> NameSet {
    const CREATORS: [&str; 6] =
        ["add", "add-copy", "add-partial", "add-copy-partial", "create", "change-type"];
    let mut pending: Vec<_> = game.entries("board-setup").flat_map(Node::arguments).map(Node::head).collect();
    let mut found = NameSet::new();
    while let Some(kind) = pending.pop() {
        if names.pieces.contains(kind) && found.insert(kind.into()) {
            let code =
                game.parts("piece").filter(|piece| piece.given_name() == kind).flat_map(Node::descendants);
            pending.extend(
                code.filter(|node| CREATORS.contains(&node.head())).flat_map(Node::arguments).map(Node::head),
            );
        }
    }
    found
}

struct Mutator<'a> {
    names: &'a Declarations,
    /// The types that can occur.
    pieces: &'a NameSet,
    rng: &'a mut Rng,
}

struct Block<'g> {
    piece: String,
    is_drop: bool,
    code: &'g mut Node,
}

impl Mutator<'_> {
    fn change_direction(&mut self, game: &mut Node) -> Option<String> {
        let names = self.names;
        let visit_words = |block: &mut Block, visit: &mut dyn FnMut(NameKind, &mut String)| {
            NameVisitor { names, visit }.block(block.code, block.is_drop);
        };
        let mut blocks = self.blocks(game);
        let (index, change) =
            self.change_word(&mut blocks, visit_words, |kind| kind == NameKind::Direction)?;
        Some(format!("{}: {change}, giving {}", blocks[index].piece, quoted(blocks[index].code)))
    }

    fn drop_verify(&mut self, game: &mut Node) -> Option<String> {
        let mut blocks = self.blocks(game);
        let sites = blocks.iter().enumerate().flat_map(|(index, block)| {
            paths_to_verify(block.code).into_iter().map(move |path| (index, path))
        });
        let (index, mut path) = self.rng.choice(sites.collect::<Vec<_>>())?;
        let Block { piece, code, .. } = &mut blocks[index];
        let (before, last) = (quoted(code), path.pop()?);
        let dropped = path.iter().fold(&mut **code, |node, &step| &mut node.list()[step]).list().remove(last);
        Some(format!("{piece}: dropped {} from {before}", quoted(&dropped)))
    }

    fn shrink_zone(&mut self, game: &mut Node) -> Option<String> {
        let mut used = NameSet::new();
        let visit =
            &mut |kind, word: &mut String| used.extend((kind == NameKind::Zone).then(|| word.clone()));
        let mut visitor = NameVisitor { names: self.names, visit };
        self.blocks(game).into_iter().for_each(|block| visitor.block(block.code, block.is_drop));
        end_conditions(game).into_iter().for_each(|condition| visitor.end_condition(condition));

        let zones = game.parts_mut("board").flat_map(|board| board.parts_mut("zone"));
        let mut zones: Vec<_> = zones.filter(|zone| used.contains(zone.given_name())).collect();
        let sites = zones
            .iter()
            .enumerate()
            .flat_map(|(index, zone)| zone.entries("positions").map(move |square| (index, square.clone())));
        let (index, square) = self.rng.choice(sites.collect::<Vec<_>>())?;
        let zone = &mut zones[index];
        zone.parts_mut("positions").for_each(|squares| squares.list().retain(|other| *other != square));
        let players: Vec<_> = zone.entries("players").map(Node::head).collect();
        Some(format!("{square} is missing from the zone {} of {}", zone.given_name(), players.join(" ")))
    }

    fn change_goal(&mut self, game: &mut Node) -> Option<String> {
        let names = self.names;
        let visit_words = |condition: &mut &mut Node, visit: &mut dyn FnMut(NameKind, &mut String)| {
            NameVisitor { names, visit }.end_condition(condition);
        };
        let mut conditions = end_conditions(game);
        let (index, change) =
            self.change_word(&mut conditions, visit_words, |kind| kind != NameKind::Player)?;
        Some(format!("{change}, giving {}", quoted(conditions[index])))
    }

    /// Reoccurrences one of the words that `visit_words` finds in `containers`, and returns the index of its container and a description.
    fn change_word<T>(
        &mut self,
        containers: &mut [T],
        visit_words: impl Fn(&mut T, &mut dyn FnMut(NameKind, &mut String)),
        is_site: impl Fn(NameKind) -> bool,
    ) -> Option<(usize, String)> {
        let mut sites = Vec::new();
        for (index, container) in containers.iter_mut().enumerate() {
            let mut occurrences = 0..;
            visit_words(container, &mut |kind, word| {
                let occurrence = occurrences.next();
                sites.extend(is_site(kind).then(|| (index, occurrence, kind, word.clone())));
            });
        }
        let (index, occurrence, kind, old) = self.rng.choice(sites)?;
        let new = self.replacement(kind, &old)?;
        let mut occurrences = 0..;
        visit_words(&mut containers[index], &mut |_, word| {
            if occurrences.next() == occurrence {
                word.clone_from(&new);
            }
        });
        Some((index, format!("{old} became {new}")))
    }

    fn replacement(&mut self, kind: NameKind, old: &str) -> Option<String> {
        let mut others: Vec<String> = match kind {
            NameKind::Direction => self.names.steps().into_iter().map(String::from).collect(),
            NameKind::Piece => self.pieces.iter().cloned().collect(),
            NameKind::Square => self.names.squares.iter().cloned().collect(),
            NameKind::Zone => self.names.zones.iter().cloned().collect(),
            NameKind::EndCondition => END_CONDITIONS[..3].iter().map(ToString::to_string).collect(),
            _ => {
                let count: u32 = old.parse().ok()?;
                [count.saturating_sub(1), count.saturating_add(1)].map(|count| count.to_string()).into()
            }
        };
        others.retain(|other| other != old);
        self.rng.choice(others)
    }

    fn blocks<'g>(&self, game: &'g mut Node) -> Vec<Block<'g>> {
        let mut blocks = Vec::new();
        for piece in game.parts_mut("piece").filter(|piece| self.pieces.contains(piece.given_name())) {
            let name = piece.given_name().to_owned();
            for part in
                piece.arguments_mut().iter_mut().filter(|part| matches!(part.head(), "moves" | "drops"))
            {
                let is_drop = part.head() == "drops";
                blocks.extend(part.arguments_mut().iter_mut().map(|code| Block {
                    piece: name.clone(),
                    is_drop,
                    code,
                }));
            }
        }
        blocks
    }
}

fn end_conditions(game: &mut Node) -> Vec<&mut Node> {
    game.arguments_mut().iter_mut().filter(|section| is_end_condition(section)).collect()
}

fn paths_to_verify(node: &Node) -> Vec<Vec<usize>> {
    if node.head() == "verify" && !node.arguments().is_empty() {
        return vec![Vec::new()];
    }
    let within =
        |(index, item)| paths_to_verify(item).into_iter().map(move |path| [vec![index], path].concat());
    node.items().iter().enumerate().flat_map(within).collect()
}

fn quoted(node: &Node) -> String {
    let line = node.on_one_line();
    match line.char_indices().nth(QUOTED_CHARACTERS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}
