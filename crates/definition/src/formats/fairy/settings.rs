//! The options in force in a section, once inheritance and aliases are resolved.

use std::collections::BTreeMap;

use zrf_base::diagnostic::{Error, Errors, Result, did_you_mean, shortened};

use super::{
    COLOURS,
    built_in::{self, CUSTOM_PIECE, KING, MAX_CUSTOM_PIECES, PIECE_TYPES},
    ini::{Assignment, Section, Token},
    mobility_keys,
};
use crate::Seat;

/// In a list of pieces, any piece. It appears among the [types](Setting::type_names) of a setting.
pub(super) const WILDCARD: &str = "*";
/// In place of a letter, no piece.
const NO_PIECE: char = '-';

/// The modelled options that apply to both sides.
const SHARED_KEYS: [&str; 33] = [
    "maxFile",
    "maxRank",
    "startFen",
    "promotionRank",
    "promotedPieceType",
    "mandatoryPawnPromotion",
    "mandatoryPiecePromotion",
    "doubleStep",
    "doubleStepRank",
    "doubleStepRankMin",
    "castling",
    "castlingKingsideFile",
    "castlingQueensideFile",
    "castlingRank",
    "castlingKingFile",
    "castlingRookKingsideFile",
    "castlingRookQueensideFile",
    "mustCapture",
    "pieceDrops",
    "enclosingDrop",
    "flyingGeneral",
    "nMoveRule",
    "nFoldValue",
    "stalemateValue",
    "checkmateValue",
    "extinctionValue",
    "extinctionPieceTypes",
    "extinctionPieceCount",
    "connectN",
    "connectValue",
    "connectHorizontal",
    "connectVertical",
    "connectDiagonal",
];
/// The modelled options that must have `White` or `Black` after them.
const PER_SIDE_KEYS: [&str; 4] = ["promotionRegion", "doubleStepRegion", "tripleStepRegion", "dropRegion"];
/// The modelled options that may have `White` or `Black` after them, and otherwise set both.
const OPTIONALLY_PER_SIDE_KEYS: [&str; 9] = [
    "promotionPawnTypes",
    "promotionPieceTypes",
    "enPassantRegion",
    "enPassantTypes",
    "castlingKingPiece",
    "castlingRookPieces",
    "flagPiece",
    "flagRegion",
    "nMoveRuleTypes",
];
/// Options that stand for others.
const ALIASES: [(&str, &[&str]); 6] = [
    ("pawnTypes", &["promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes"]),
    ("castlingRookPiece", &["castlingRookPieces"]),
    ("whiteFlag", &["flagRegionWhite"]),
    ("blackFlag", &["flagRegionBlack"]),
    ("whiteDropRegion", &["dropRegionWhite"]),
    ("blackDropRegion", &["dropRegionBlack"]),
];
/// Older options, each with the prefix of the inherited options that it overrides.
const LEGACY_KEYS: [(&str, &str); 3] = [
    ("promotionRank", "promotionRegion"),
    ("doubleStepRank", "doubleStepR"),
    ("doubleStepRankMin", "doubleStepR"),
];
/// Unmodelled options that do nothing without `extinctionValue`.
const EXTINCTION_DETAILS: [&str; 2] = ["extinctionClaim", "extinctionOpponentPieceCount"];
/// Options that change no rule.
const IGNORED_KEYS: [&str; 6] =
    ["variantTemplate", "pieceToCharTable", "pocketSize", "pieceValueMg", "pieceValueEg", "nnueAlias"];
/// The values with which most unmodelled options do nothing.
const NEUTRAL_VALUES: [&str; 4] = ["false", "none", "-", "0"];
/// The unmodelled options for which that value is another one.
const OTHER_NEUTRAL_VALUES: [(&str, &str); 6] = [
    ("checking", "true"),
    ("dropChecks", "true"),
    ("nFoldRule", "3"),
    ("flagPieceCount", "1"),
    ("soldierPromotionRank", "1"),
    ("connectPieceTypes", "*"),
];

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
    /// An option that can differ by side is here only under its keys with `White` and `Black`.
    modelled: BTreeMap<String, Setting>,
    unmodelled: BTreeMap<String, Setting>,
}

/// The error for an option, which `what` describes.
pub(super) fn not_modelled(key: &Token, what: &str) -> Error {
    Error::invalid(format!("the option {what} is not modelled")).at(&key.span, "")
}

/// Every type of piece, in the order in which the program reads their declarations.
fn type_names() -> impl Iterator<Item = String> {
    let built_in = PIECE_TYPES.iter().filter(|(name, _)| *name != KING).map(|&(name, _)| name.into());
    let custom = (1..=MAX_CUSTOM_PIECES).map(|number| format!("{CUSTOM_PIECE}{number}"));
    built_in.chain(custom).chain([KING.into()])
}

fn per_side(key: &str) -> [String; 2] {
    COLOURS.map(|colour| format!("{key}{colour}"))
}

fn modelled_keys() -> Vec<String> {
    let sided = PER_SIDE_KEYS.into_iter().chain(OPTIONALLY_PER_SIDE_KEYS).flat_map(per_side);
    let mobility = type_names().flat_map(|name| mobility_keys(&name));
    SHARED_KEYS.map(String::from).into_iter().chain(sided).chain(mobility).collect()
}

/// Each option that sets others, with those others. Of two that set the same one, the later wins.
fn shorthands() -> impl Iterator<Item = (&'static str, Vec<String>)> {
    let expand = |key: &&str| {
        if OPTIONALLY_PER_SIDE_KEYS.contains(key) { per_side(key).into() } else { vec![key.to_string()] }
    };
    let aliases =
        ALIASES.into_iter().map(move |(alias, keys)| (alias, keys.iter().flat_map(expand).collect()));
    aliases.chain(OPTIONALLY_PER_SIDE_KEYS.map(|key| (key, per_side(key).into())))
}

impl Settings {
    pub fn get(&self, key: &str) -> Option<&Setting> {
        self.modelled.get(key)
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
        for declaration in type_names().filter_map(|name| section.option(&name)) {
            self.declare_piece(declaration)?;
        }
        for (shorthand, keys) in shorthands() {
            if let Some(setting) = section.option(shorthand).map(|option| self.setting(option)) {
                self.modelled.extend(keys.into_iter().map(|key| (key, setting.clone())));
            }
        }
        self.remove_overridden_by_legacy_keys(section)?;
        self.set_other_options(section);
        self.normalize_double_step();
        section.option("promotedPieceType").map_or(Ok(()), |option| self.add_promoted_types(option))
    }

    /// Reports every unmodelled option that is in force and has an effect.
    pub fn check_modelled(&self) -> Result<()> {
        let has_extinction = self.get("extinctionValue").is_some_and(|setting| setting.value.text != "none");
        let mut errors = Errors::default();
        for (name, Setting { key, value, .. }) in &self.unmodelled {
            let neutral = OTHER_NEUTRAL_VALUES.iter().find(|(own, _)| own == name).map(|&(_, value)| value);
            let is_neutral =
                neutral.map_or(NEUTRAL_VALUES.contains(&&*value.text), |neutral| neutral == value.text);
            if is_neutral || !has_extinction && EXTINCTION_DETAILS.contains(&name.as_str()) {
                continue;
            }
            let help = if built_in::contains(&key.span) {
                Some("the parent has it; the section can switch it off".into())
            } else if let Some(neutral) = neutral {
                Some(format!("only `{name} = {neutral}` is"))
            } else {
                let known: Vec<_> = modelled_keys().into_iter().chain(type_names()).collect();
                did_you_mean(name, known.iter().map(String::as_str))
            };
            errors.push(
                not_modelled(key, &format!("`{} = {}`", shortened(name), shortened(&value.text)))
                    .advice(help),
            );
        }
        errors.finish()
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
            if let Some(choices) = self.modelled.get_mut(&key) {
                choices.type_names.retain(|choice| Some(choice) != removed.as_ref());
            }
        }
        // The section's own `enPassantTypes` is applied later, and so overrides this.
        if type_name != KING && betza.as_ref().is_some_and(|betza| betza.text.contains('e')) {
            for side_key in per_side("enPassantTypes") {
                let empty = Setting { key: key.clone(), value: value.clone(), type_names: Vec::new() };
                self.modelled.entry(side_key).or_insert(empty).type_names.push(type_name.clone());
            }
        }
        self.pieces.retain(|piece| piece.type_name() != type_name && piece.letter != letter);
        if letter != NO_PIECE {
            self.pieces.push(PieceDeclaration { key: key.clone(), letter, betza });
        }
        Ok(())
    }

    fn remove_overridden_by_legacy_keys(&mut self, section: &Section) -> Result<()> {
        if let (Some(_), Some(second)) =
            (section.option("doubleStepRank"), section.option("doubleStepRankMin"))
        {
            return Err(not_modelled(&second.key, "`doubleStepRankMin`, beside `doubleStepRank`,")
                .hint("Fairy-Stockfish reads only one of them; use `doubleStepRegionWhite` and `…Black`"));
        }
        for (_, prefix) in LEGACY_KEYS.into_iter().filter(|(legacy, _)| section.option(legacy).is_some()) {
            self.modelled.retain(|key, _| !key.starts_with(prefix));
        }
        Ok(())
    }

    /// Those that are neither pieces nor shorthands.
    fn set_other_options(&mut self, section: &Section) {
        let modelled_keys = modelled_keys();
        for option in section.options() {
            let (key, setting) = (option.key.text.clone(), self.setting(option));
            if modelled_keys.contains(&key) {
                self.modelled.insert(key, setting);
            } else if !IGNORED_KEYS.contains(&&*key)
                && type_names().all(|name| name != key)
                && shorthands().all(|(shorthand, _)| shorthand != key)
            {
                self.unmodelled.insert(key, setting);
            }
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
            self.modelled.insert(key, Setting { value, ..cause.clone() });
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
