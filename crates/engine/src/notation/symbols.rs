//! A letter or two for each piece.

use indexmap::IndexMap;
use zrf_rules::{Id, PieceType, Placement, Player, Rules, Table, interpreter::Piece, letters::LetterTable};

/// A name this short is its own symbol.
const SHORT_NAME: usize = 3;

/// The stones of two sides, where there is no other type to tell them from.
const STONES: [&str; 2] = ["X", "O"];

const OBSTACLE: &str = "#";

/// What a diagram shows of a type.
#[derive(Clone, Copy)]
enum Form {
    Letters,
    /// One of [`STONES`].
    Stone,
    /// The only type that cannot move, which is [`OBSTACLE`] if it is neutral.
    Obstacle,
    /// Only a number: the value of a die, or the height of a stack that belongs to no side.
    Number(u32),
    /// The letters and then the height.
    Stack(u32),
}

/// The short symbol of each piece in a game, for text diagrams and typed moves.
pub struct Symbols {
    /// In upper case.
    letters: LetterTable,
    /// The type by which each is known. Types with the same pictures look alike in Zillions too.
    representatives: Table<PieceType, PieceType>,
    /// Each player's place among the owners: playing sides with pieces first.
    seats: Table<Player, usize>,
    /// What a diagram shows of each type.
    forms: Table<PieceType, Form>,
    /// The owner of a definition's neutral pieces.
    neutral: Option<Player>,
    /// One bit for each attribute that a diagram shows.
    marks: u64,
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
        let look = |kind| rules.presentation.piece_look(kind);
        for &kind in &kinds {
            letters.assign(kind, look(kind).letter.map(String::from));
        }
        let promoted: Vec<_> = kinds.extract_if(.., |&mut kind| look(kind).promoted_from.is_some()).collect();
        let groups = kinds.chunk_by(|&a, &b| at_start[a] == at_start[b]);
        for (kinds, depth) in groups.flat_map(|kinds| [(kinds, 1), (kinds, usize::MAX)]) {
            for &kind in kinds {
                letters.assign(kind, choices(rules, kind).into_iter().chain(&mut numbers).take(depth));
            }
        }
        for kind in promoted {
            let unpromoted = look(kind).promoted_from.and_then(|from| letters.symbol(from));
            letters
                .assign(kind, unpromoted.map(|symbol| format!("+{symbol}")).into_iter().chain(&mut numbers));
        }

        let mut owners: Vec<_> = rules.roles.ids().collect();
        let shows = |placement: &&Placement| !rules.presentation.pieces[placement.piece].is_dummy;
        let has_pieces = |owner| rules.setup.iter().filter(shows).any(|placement| placement.owner == owner);
        owners.sort_by_cached_key(|&owner| (!has_pieces(owner), !rules.sides().any(|side| side == owner)));
        let seats =
            rules.roles.ids().map(|player| owners.iter().take_while(|&&other| other != player).count());
        // Whether the others show depends on more than the piece.
        let lasting = rules.presentation.marks.iter().filter(|mark| mark.while_present.is_empty());
        Self {
            letters,
            representatives,
            seats: seats.collect(),
            forms: rules.pieces.ids().map(|kind| form(rules, kind)).collect(),
            neutral: rules
                .presentation
                .look
                .as_ref()
                .and(rules.roles.ids().find(|&owner| !rules.is_side(owner) && !rules.is_random(owner))),
            marks: lasting.fold(0, |bits, mark| bits | 1 << mark.attribute.index()),
        }
    }

    /// The symbol of a type, in upper case.
    pub fn letters(&self, kind: PieceType) -> &str {
        self.letters.symbol(self.representatives[kind]).unwrap_or_default()
    }

    /// The type whose symbol this one shares: of those with the same pictures, the one with the shortest name.
    pub fn representative(&self, kind: PieceType) -> PieceType {
        self.representatives[kind]
    }

    /// Whether a diagram shows a type as a bare number.
    pub fn is_number(&self, kind: PieceType) -> bool {
        matches!(self.forms[kind], Form::Number(_))
    }

    /// A player's index among the owners of pieces. Playing sides with visible pieces come first.
    pub fn seat(&self, player: Player) -> usize {
        self.seats[player]
    }

    /// Upper case for the first side and lower for the second. Further owners add their number, a definition's
    /// neutral pieces `*`, and a mark `~`.
    pub fn of(&self, piece: Piece) -> String {
        let (letters, seat) = (self.letters(piece.kind), self.seats[piece.owner]);
        let is_neutral = self.neutral == Some(piece.owner);
        let cased = |text: String| match seat {
            _ if is_neutral => text + "*",
            0 => text,
            1 if text.to_lowercase() != text => text.to_lowercase(),
            _ => format!("{text}:{}", seat + 1),
        };
        let symbol = match self.forms[piece.kind] {
            Form::Obstacle if is_neutral => OBSTACLE.into(),
            Form::Stone if seat < STONES.len() && !is_neutral => STONES[seat].into(),
            Form::Letters | Form::Stone | Form::Obstacle => cased(letters.into()),
            Form::Number(number) => number.to_string(),
            Form::Stack(height) => cased(format!("{letters}{height}")),
        };
        if piece.attributes & self.marks == 0 { symbol } else { symbol + "~" }
    }
}

fn form(rules: &Rules, kind: PieceType) -> Form {
    let presentation = &rules.presentation;
    if let Some(roll) = presentation.piece_look(kind).roll {
        return Form::Number(roll);
    }
    if let Some((single, height)) = presentation.pieces[kind].stack {
        let is_of_stack =
            |other: PieceType| presentation.pieces[other].stack.is_some_and(|(own, _)| own == single);
        let is_owned =
            rules.setup.iter().any(|placed| is_of_stack(placed.piece) && rules.is_side(placed.owner));
        return if is_owned { Form::Stack(height) } else { Form::Number(height) };
    }
    let declared = || rules.pieces.ids().filter(|&other| !presentation.is_generated(other));
    let immobile = declared().filter(|&other| rules.pieces[other].moves.is_empty());
    if presentation.look.is_none() {
        Form::Letters
    } else if rules.sides().count() == STONES.len() && declared().eq([kind]) {
        Form::Stone
    } else if immobile.eq([kind]) {
        Form::Obstacle
    } else {
        Form::Letters
    }
}

/// For each type, the one with the shortest name among those with the same pictures, or its disguise, or the single
/// piece of a stack.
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
    let representative = |kind: PieceType| {
        let single = appearances[kind].stack.map(|(single, _)| single);
        // A secret type is only ever shown to those who may know it.
        if appearances[kind].seen_as.is_some() && !has_own_mark(rules, kind) {
            return single.unwrap_or(kind);
        }
        let declared = rules.presentation.piece_look(kind).disguise.or(single).or(appearances[kind].twin_of);
        declared.or_else(|| shortest.get(&pictures(kind)).copied()).unwrap_or(kind)
    };
    appearances.ids().map(representative).collect()
}

/// Whether a secret type starts with a mark that its disguise lacks, and so needs no symbol of its own.
fn has_own_mark(rules: &Rules, kind: PieceType) -> bool {
    let shared =
        rules.presentation.pieces[kind].seen_as.map_or(0, |disguise| rules.pieces[disguise].attributes);
    rules
        .presentation
        .marks
        .iter()
        .any(|mark| (rules.pieces[kind].attributes & !shared) >> mark.attribute.index() & 1 == 1)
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
