//! The options in force in a section, once inheritance and aliases are resolved.

use std::collections::BTreeMap;

use zrf_base::diagnostic::{Error, Errors, Result, did_you_mean, shortened};

use super::{
    built_in::{self, CUSTOM_PIECE, KING},
    deprecated,
    ini::{Assignment, Section, Token},
    options::{self, BUILT_IN_ONLY, OFF_WORDS, TYPE_NAMES, WALLING_REGION, per_side},
};
use crate::Seat;

/// In a list of pieces, any piece. It appears among the [types](Setting::type_names) of a setting.
pub(super) const WILDCARD: &str = "*";
/// In place of a letter, no piece.
const NO_PIECE: char = '-';

/// A line such as `rook = r` or `customPiece1 = n:NN`.
#[derive(Clone)]
pub(super) struct PieceDeclaration {
    /// Its text is the program's name for the type.
    pub key: Token,
    /// In upper case.
    pub letter: char,
    pub betza: Option<Token>,
}

impl PieceDeclaration {
    pub fn type_name(&self) -> &str {
        &self.key.text
    }
}

#[derive(Clone)]
pub(super) struct Setting {
    pub key: Token,
    pub value: Token,
    /// The types that the letters of the value meant when it was set. A later section may give a letter to another.
    pub type_names: Vec<String>,
}

impl Setting {
    pub fn has_wildcard(&self) -> bool {
        self.type_names.iter().any(|name| name == WILDCARD)
    }
}

#[derive(Clone, Default)]
pub(super) struct Settings {
    pub pieces: Vec<PieceDeclaration>,
    /// What `promotedPieceType` makes of each type. A section changes only the entries that it names.
    pub promoted_types: BTreeMap<String, String>,
    /// How many of a type `promotionLimit` lets a side have. It is inherited in the same way.
    pub promotion_limits: BTreeMap<String, u32>,
    /// An option that can differ by side is here only under its keys with `White` and `Black`.
    known: BTreeMap<String, Setting>,
    /// The lines whose keys the program does not know.
    unknown: BTreeMap<String, Setting>,
}

/// The error for an option, which `what` describes.
pub(super) fn not_modelled(key: &Token, what: &str) -> Error {
    Error::invalid(format!("the option {what} is not modelled")).at(&key.span, "")
}

impl Settings {
    pub fn get(&self, key: &str) -> Option<&Setting> {
        self.known.get(key)
    }

    pub fn for_side(&self, key: &str, seat: Seat) -> Option<&Setting> {
        self.get(&per_side(key)[seat])
    }

    /// The setting of an option, or White's if it has one for each side.
    pub fn for_any_side(&self, key: &str) -> Option<&Setting> {
        self.get(key).or_else(|| self.for_side(key, Seat::South))
    }

    /// Applies a section on top of its parent's settings.
    ///
    /// The order of its lines does not matter: pieces come first, and an option for one side overrides that for both.
    pub fn apply(&mut self, section: &Section) -> Result<()> {
        if let Some(error) = &section.error {
            return Err(error.clone());
        }
        for declaration in TYPE_NAMES.iter().filter_map(|name| section.option(name)) {
            self.declare_piece(declaration)?;
        }
        let ranks = section.option("maxRank").map(|option| &option.value);
        let ranks = ranks.or(self.get("maxRank").map(|setting| &setting.value));
        // A faulty number is reported when the board is read.
        let rank_count = ranks.and_then(|ranks| ranks.text.parse::<u8>().ok()).unwrap_or(1);
        for option in deprecated::translate(section, rank_count.into())? {
            self.set(&option);
        }
        for (shorthand, keys) in options::shorthands() {
            self.set_all(section.option(shorthand), keys);
        }
        section.options().for_each(|option| self.set(option));
        self.set_all(section.option(WALLING_REGION), per_side(WALLING_REGION).into());
        self.normalize_double_step();
        if let Some(option) = section.option("promotionLimit") {
            self.add_promotion_limits(option)?;
        }
        section.option("promotedPieceType").map_or(Ok(()), |option| self.add_promoted_types(option))
    }

    /// Fails for each unknown key, which the program would pass over. One that only switches something off is more
    /// likely harmless, and is returned as a warning.
    pub fn check_keys(&self) -> Result<Vec<Error>> {
        let (mut errors, mut warnings) = (Errors::default(), Vec::new());
        for (name, Setting { key, value, .. }) in &self.unknown {
            let fault = key
                .error(format!("Fairy-Stockfish has no option `{}`, and passes over it", shortened(name)))
                .advice(did_you_mean(name, options::all_keys()));
            if OFF_WORDS.contains(&&*value.text) { warnings.push(fault) } else { errors.push(fault) }
        }
        errors.finish().map(|()| warnings)
    }

    fn declare_piece(&mut self, Assignment { key, value }: &Assignment) -> Result<()> {
        let (letter, betza) = match value.text.split_once(':') {
            Some((letter, betza)) => (letter, Some(betza)),
            None => (value.text.as_str(), None),
        };
        let letter = match letter.trim().parse::<char>() {
            Ok(letter) if letter.is_ascii_alphabetic() || letter == NO_PIECE => letter.to_ascii_uppercase(),
            _ => return Err(value.error("a piece is given one letter, or `-` to remove it")),
        };
        let type_name = &key.text;
        let can_have_betza = type_name == KING || type_name.starts_with(CUSTOM_PIECE);
        let betza = betza.filter(|_| can_have_betza).map(|betza| Token {
            text: betza.into(),
            span: value.span.part(value.text.len() - betza.len()..value.text.len()),
        });

        // A type that is removed, or whose letter is given again, is no longer a choice for a pawn.
        let removed =
            if letter == NO_PIECE { Some(type_name.clone()) } else { self.type_with_letter(letter) };
        for key in per_side("promotionPieceTypes") {
            if let Some(choices) = self.known.get_mut(&key) {
                choices.type_names.retain(|choice| Some(choice) != removed.as_ref());
            }
        }
        // The section's own `enPassantTypes` is applied later, and so overrides this.
        if type_name != KING && betza.as_ref().is_some_and(|betza| betza.text.contains('e')) {
            for side_key in per_side("enPassantTypes") {
                let empty = Setting { key: key.clone(), value: value.clone(), type_names: Vec::new() };
                self.known.entry(side_key).or_insert(empty).type_names.push(type_name.clone());
            }
        }
        self.pieces.retain(|piece| piece.type_name() != type_name && piece.letter != letter);
        if letter != NO_PIECE {
            self.pieces.push(PieceDeclaration { key: key.clone(), letter, betza });
        }
        Ok(())
    }

    /// Keeps an option under its own key, unless it is a piece or stands for other options.
    fn set(&mut self, option: &Assignment) {
        let (key, setting) = (option.key.text.clone(), self.setting(option));
        if options::is_canonical(&key)
            || built_in::contains(&option.key.span) && BUILT_IN_ONLY.contains(&&*key)
        {
            self.known.insert(key, setting);
        } else if options::all_keys().all(|known| known != key) {
            self.unknown.insert(key, setting);
        }
    }

    fn set_all(&mut self, option: Option<&Assignment>, keys: Vec<String>) {
        if let Some(setting) = option.map(|option| self.setting(option)) {
            self.known.extend(keys.into_iter().map(|key| (key, setting.clone())));
        }
    }

    /// Switching off either the double step or both its regions switches off all three, for children too.
    fn normalize_double_step(&mut self) {
        let [white, black] = per_side("doubleStepRegion");
        let set_to =
            |key: &str, word: &str| self.get(key).filter(|setting| setting.value.text == word).cloned();
        let Some(cause) = set_to("doubleStep", "false").or(set_to(&white, "-").and(set_to(&black, "-")))
        else {
            return;
        };
        for (key, word) in [(white, "-"), (black, "-"), ("doubleStep".into(), "false")] {
            let value = Token { text: word.into(), ..cause.value.clone() };
            self.known.insert(key, Setting { value, ..cause.clone() });
        }
    }

    /// The value is pairs such as `r:q`, or `r:-` to remove one.
    fn add_promoted_types(&mut self, Assignment { key, value }: &Assignment) -> Result<()> {
        let malformed = || not_modelled(key, "`promotedPieceType`, with other than pairs of known letters,");
        let characters: Vec<_> = value.text.chars().filter(|c| !c.is_whitespace()).collect();
        for pair in characters.chunks(3) {
            let &[from, _, to] = pair else { return Err(malformed()) };
            let from = self.type_with_letter(from).ok_or_else(malformed)?;
            if to == NO_PIECE {
                self.promoted_types.remove(&from);
            } else {
                self.promoted_types.insert(from, self.type_with_letter(to).ok_or_else(malformed)?);
            }
        }
        Ok(())
    }

    /// The value is pairs such as `q:1`. A limit of 0 is none.
    fn add_promotion_limits(&mut self, Assignment { value, .. }: &Assignment) -> Result<()> {
        let pair = |word: &str| {
            let (letter, limit) = word.split_once(':')?;
            Some((self.type_with_letter(letter.parse().ok()?)?, limit.parse::<u32>().ok()?))
        };
        let words = value.text.split_whitespace().filter(|word| !OFF_WORDS.contains(word));
        let limits: Vec<_> = words.map(pair).collect::<Option<_>>().ok_or_else(|| {
            value.error("`promotionLimit` takes the letters of pieces with numbers, as in `q:1 r:2`")
        })?;
        self.promotion_limits.extend(limits);
        self.promotion_limits.retain(|_, limit| *limit > 0);
        Ok(())
    }

    fn type_with_letter(&self, letter: char) -> Option<String> {
        let piece = self.pieces.iter().find(|piece| piece.letter == letter.to_ascii_uppercase())?;
        Some(piece.type_name().into())
    }

    fn setting(&self, Assignment { key, value }: &Assignment) -> Setting {
        let type_name =
            |letter: char| if letter == '*' { Some(WILDCARD.into()) } else { self.type_with_letter(letter) };
        // The program reads up to the first letter that no piece has.
        let type_names = value.text.chars().filter(|c| !c.is_whitespace()).map_while(type_name).collect();
        Setting { key: key.clone(), value: value.clone(), type_names }
    }
}
