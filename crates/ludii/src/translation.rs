//! What there is to know of a written game besides its text.

use std::collections::BTreeMap;

use zrf_base::diagnostic::shortened;

use crate::Encoding;

/// The moves of one piece, or the end rules, count as ground output if they are longer: they enumerate cases.
pub(crate) const MAX_IDIOMATIC_LENGTH: usize = 12_000;
/// So many pieces are named in a note.
const MOST_NAMED: usize = 8;
const LIMITS: &str = "Ludii stops a game as a draw after 1,250 turns for each player or 10,000 moves, unless its limits are raised.";
const HASHES: &str = "Repetition is told by a 31-bit hash, so two positions may, very rarely, count as one.";
const SECRETS: &str = "Ludii hides the secret pieces from people, but its own players see them.";

/// How the moves of a piece are written, from the most idiomatic way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Technique {
    /// In Ludii's own ludemes, directions and regions.
    Ludemes,
    /// With loops unrolled, or with sites found by their indices.
    Ground,
    /// As a program with loops and variables.
    Program,
}

/// How a game is written in Ludii's language.
pub struct Translation {
    /// The name of each piece with moves that are not all in [ludemes](Technique::Ludemes), and the last way that it needs.
    pub techniques: BTreeMap<String, Technique>,
    /// How Ludii holds a position of the game.
    pub encoding: Encoding,
    pub(crate) enumerates_goals: bool,
    pub(crate) hashes_positions: bool,
}

impl Translation {
    /// Whether every move and goal is written in Ludii's own ludemes.
    pub fn is_idiomatic(&self) -> bool {
        self.techniques.is_empty() && !self.enumerates_goals
    }

    /// What a reader of the text should know, in paragraphs.
    pub fn notes(&self) -> Vec<String> {
        let ways = [(Technique::Ground, "case by case"), (Technique::Program, "as programs")];
        let moves = ways
            .map(|(technique, way)| Some(format!("Moves written {way}: {}.", self.pieces_with(technique)?)));
        let has_secrets = self.encoding.rules.presentation.has_secrets();
        let limits = [(true, LIMITS), (self.hashes_positions, HASHES), (has_secrets, SECRETS)];
        let limits: Vec<_> =
            limits.into_iter().filter(|&(applies, _)| applies).map(|(_, text)| text).collect();
        moves.into_iter().flatten().chain([limits.join(" ")]).collect()
    }

    fn pieces_with(&self, technique: Technique) -> Option<String> {
        let pieces = self.techniques.iter().filter(|(_, own)| **own == technique);
        let mut names: Vec<_> = pieces.map(|(name, _)| shortened(name).to_string()).collect();
        if names.len() > MOST_NAMED + 1 {
            let others = names.split_off(MOST_NAMED).len();
            names.push(format!("and {others} more"));
        }
        (!names.is_empty()).then(|| names.join(", "))
    }
}
