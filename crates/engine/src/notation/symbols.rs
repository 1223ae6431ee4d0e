//! A letter or two for each piece.

use indexmap::IndexMap;
use zrf_rules::{PieceType, Placement, Player, Rules, Table, interpreter::Piece, letters::LetterTable};

/// A name this short is its own symbol.
const SHORT_NAME: usize = 3;

/// The short symbol of each piece in a game, for text diagrams and typed moves.
pub struct Symbols {
    /// In upper case.
    letters: LetterTable,
    /// The type by which each is known. Types with the same pictures look alike in Zillions too.
    representatives: Table<PieceType, PieceType>,
    /// Each player's place among the owners: playing sides with pieces first.
    seats: Table<Player, usize>,
}

impl Symbols {
    /// Chooses a different symbol for each type that looks different.
    pub fn new(rules: &Rules) -> Self {
        let representatives = representatives(rules);
        let mut kinds: Vec<_> = representatives.ids().filter(|&kind| representatives[kind] == kind).collect();
        let mut at_start = Table::filled(representatives.len(), false);
        rules.setup.iter().for_each(|placement| at_start[representatives[placement.piece]] = true);
        let is_royal = |kind| rules.roles.values().any(|role| role.royal.contains(&kind));
        kinds.sort_by_cached_key(|&kind| {
            (rules.presentation.pieces[kind].is_dummy, !at_start[kind], !is_royal(kind))
        });

        // The pieces of the setup choose first. Each gets its first choice, before any takes a second.
        let mut letters = LetterTable::new(representatives.len());
        let mut numbers = (1..).map(|number: usize| format!("P{number}"));
        let groups = kinds.chunk_by(|&a, &b| at_start[a] == at_start[b]);
        for (kinds, depth) in groups.flat_map(|kinds| [(kinds, 1), (kinds, usize::MAX)]) {
            for &kind in kinds {
                letters.assign(kind, choices(rules, kind).into_iter().chain(&mut numbers).take(depth));
            }
        }

        let mut owners: Vec<_> = rules.roles.ids().collect();
        let shows = |placement: &&Placement| !rules.presentation.pieces[placement.piece].is_dummy;
        let has_pieces = |owner| rules.setup.iter().filter(shows).any(|placement| placement.owner == owner);
        owners.sort_by_cached_key(|&owner| (!has_pieces(owner), !rules.sides().any(|side| side == owner)));
        let seats =
            rules.roles.ids().map(|player| owners.iter().take_while(|&&other| other != player).count());
        Self { letters, representatives, seats: seats.collect() }
    }

    /// The symbol of a type, in upper case.
    pub fn letters(&self, kind: PieceType) -> &str {
        self.letters.symbol(self.representatives[kind]).unwrap_or_default()
    }

    /// The type whose symbol this one shares: of those with the same pictures, the one with the shortest name.
    pub fn representative(&self, kind: PieceType) -> PieceType {
        self.representatives[kind]
    }

    /// A player's index among the owners of pieces. Playing sides with visible pieces come first.
    pub fn seat(&self, player: Player) -> usize {
        self.seats[player]
    }

    /// Upper case for the first side and lower for the second. Further owners add their number.
    pub fn of(&self, piece: Piece) -> String {
        let letters = self.letters(piece.kind);
        match self.seats[piece.owner] {
            0 => letters.into(),
            1 if letters.to_lowercase() != letters => letters.to_lowercase(),
            seat => format!("{letters}:{}", seat + 1),
        }
    }
}

/// For each type, the one with the shortest name among those with the same pictures.
fn representatives(rules: &Rules) -> Table<PieceType, PieceType> {
    let appearances = &rules.presentation.pieces;
    let pictures = |kind: PieceType| -> Vec<_> {
        let first_set =
            appearances[kind].images.iter().filter_map(|(owner, files)| Some((*owner, files.first()?)));
        first_set
            .filter(|_| !appearances[kind].is_dummy)
            .map(|(owner, file)| (owner, file.as_str().to_lowercase()))
            .collect()
    };
    let mut shortest = IndexMap::new();
    for kind in appearances.ids().filter(|&kind| !pictures(kind).is_empty()) {
        let best = shortest.entry(pictures(kind)).or_insert(kind);
        if rules.names.pieces[kind].len() < rules.names.pieces[*best].len() {
            *best = kind;
        }
    }
    appearances.ids().map(|kind| shortest.get(&pictures(kind)).copied().unwrap_or(kind)).collect()
}

/// The symbols that would suit a piece, best first.
fn choices(rules: &Rules, kind: PieceType) -> Vec<String> {
    let name = rules.presentation.translated(&rules.names.pieces[kind]).to_uppercase();
    let notation = rules.presentation.pieces[kind].notation.as_ref().map(|text| text.as_str().to_uppercase());
    let is_short = |word: &String| {
        (1..=SHORT_NAME).contains(&word.chars().count()) && word.chars().all(char::is_alphanumeric)
    };
    let has_digit =
        |word: &String| word.chars().count() < SHORT_NAME || word.contains(|c: char| c.is_ascii_digit());
    let whole = notation
        .into_iter()
        .filter(is_short)
        .chain([name.clone()].into_iter().filter(is_short).filter(has_digit));

    let letters: Vec<char> = name.chars().filter(|c| c.is_alphanumeric()).take(20).collect();
    let singles = letters.iter().filter(|c| c.is_alphabetic()).map(char::to_string);
    let pairs = letters.iter().skip(1).map(|second| format!("{}{second}", letters[0]));
    whole.chain(singles).chain(pairs).collect()
}
