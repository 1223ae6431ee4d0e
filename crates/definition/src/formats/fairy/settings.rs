//! The options in force in a section, with all that it inherits.

use std::collections::BTreeMap;

use zrf_base::diagnostic::{Error, Errors, Result, did_you_mean, shortened};

use super::{
    BUILT_IN, COLOURS, MOST_CUSTOM_PIECES, PIECES, capitalised,
    ini::{Section, Text},
};
use crate::Seat;

/// Those that we model and that are the same for both sides.
const SHARED: [&str; 33] = [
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
/// Those that take `White` or `Black` after them, each with whether it can also stand alone for both.
const SIDED: [(&str, bool); 13] = [
    ("promotionRegion", false),
    ("doubleStepRegion", false),
    ("tripleStepRegion", false),
    ("dropRegion", false),
    ("promotionPawnTypes", true),
    ("promotionPieceTypes", true),
    ("enPassantRegion", true),
    ("enPassantTypes", true),
    ("castlingKingPiece", true),
    ("castlingRookPieces", true),
    ("flagPiece", true),
    ("flagRegion", true),
    ("nMoveRuleTypes", true),
];
const ALIASES: [(&str, &[&str]); 6] = [
    ("pawnTypes", &["promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes"]),
    ("castlingRookPiece", &["castlingRookPieces"]),
    ("whiteFlag", &["flagRegionWhite"]),
    ("blackFlag", &["flagRegionBlack"]),
    ("whiteDropRegion", &["dropRegionWhite"]),
    ("blackDropRegion", &["dropRegionBlack"]),
];
/// Each with how the inherited options begin that it replaces.
const OLDER_FORMS: [(&str, &str); 3] = [
    ("promotionRank", "promotionRegion"),
    ("doubleStepRank", "doubleStepR"),
    ("doubleStepRankMin", "doubleStepR"),
];
/// They do nothing without `extinctionValue`.
const EXTINCTION_DETAILS: [&str; 2] = ["extinctionClaim", "extinctionOpponentPieceCount"];
/// They change no rule.
const IGNORED: [&str; 6] =
    ["variantTemplate", "pieceToCharTable", "pocketSize", "pieceValueMg", "pieceValueEg", "nnueAlias"];
/// Stands among the slots of a setting for `*`.
pub(super) const STAR: &str = "*";
/// Those that we do not model, and that do nothing with a value other than `false`, `none`, `-` or 0.
const NEUTRAL_VALUES: [(&str, &str); 6] = [
    ("checking", "true"),
    ("dropChecks", "true"),
    ("nFoldRule", "3"),
    ("flagPieceCount", "1"),
    ("soldierPromotionRank", "1"),
    ("connectPieceTypes", "*"),
];

#[derive(Clone)]
pub(super) struct Man {
    /// Such as `rook` or `customPiece2`.
    pub slot: String,
    pub letter: char,
    pub betza: Option<Text>,
    pub key: Text,
}

#[derive(Clone)]
pub(super) struct Setting {
    pub key: Text,
    pub value: Text,
    /// The pieces that the letters of the value meant when it was given.
    pub slots: Vec<String>,
}

impl Setting {
    pub fn has_star(&self) -> bool {
        self.slots.iter().any(|slot| slot == STAR)
    }
}

#[derive(Clone, Default)]
pub(super) struct Settings {
    pub men: Vec<Man>,
    /// What `promotedPieceType` makes of each slot. A section changes only the entries that it names.
    pub promoted: BTreeMap<String, String>,
    known: BTreeMap<String, Setting>,
    unmodelled: BTreeMap<String, Setting>,
}

fn slots() -> impl Iterator<Item = String> {
    let (others, king) = PIECES.split_at(PIECES.len() - 1);
    let custom = (1..=MOST_CUSTOM_PIECES).map(|number| format!("customPiece{number}"));
    others.iter().map(|piece| piece.0.into()).chain(custom).chain([king[0].0.into()])
}

fn known_keys() -> Vec<String> {
    let sided = SIDED.iter().flat_map(|(key, _)| COLOURS.map(|colour| format!("{key}{colour}")));
    let regions = slots()
        .flat_map(|slot| COLOURS.map(|colour| format!("mobilityRegion{colour}{}", capitalised(&slot))));
    SHARED.map(String::from).into_iter().chain(sided).chain(regions).collect()
}

impl Settings {
    /// The order of the lines does not count: pieces come first, and an option for one side overrides that for both.
    pub fn apply(&mut self, section: &Section) -> Result<()> {
        section.fault.clone().map_or(Ok(()), Err)?;
        let given = |key: &str| {
            section.options.iter().rev().find(|(own, value)| own.text == key && !value.text.is_empty())
        };
        for (slot, (key, value)) in slots().filter_map(|slot| Some((slot.clone(), given(&slot)?))) {
            self.place(slot, key, value)?;
        }
        let known = known_keys();
        let both = SIDED
            .iter()
            .filter(|(_, stands_alone)| *stands_alone)
            .map(|(key, _)| (*key, std::slice::from_ref(key)));
        let shorthands: Vec<(&str, &[&str])> = ALIASES.into_iter().chain(both).collect();
        for (&target, option) in shorthands
            .iter()
            .flat_map(|(key, targets)| targets.iter().filter_map(|target| Some((target, given(key)?))))
        {
            let sides = ["", "White", "Black"].map(|colour| format!("{target}{colour}"));
            for key in sides.into_iter().filter(|key| known.contains(key)) {
                self.known.insert(key, self.setting(option));
            }
        }
        // An older form gives way to whatever a later section says.
        if let (Some(_), Some((key, _))) = (given("doubleStepRank"), given("doubleStepRankMin")) {
            return Err(unmodelled(key, "`doubleStepRankMin`, beside `doubleStepRank`,")
                .hint("Fairy-Stockfish reads only one of them; use `doubleStepRegionWhite` and `…Black`"));
        }
        for (_, replaced) in OLDER_FORMS.into_iter().filter(|(old, _)| given(old).is_some()) {
            self.known.retain(|key, _| !key.starts_with(replaced));
        }
        for option @ (key, _) in section.options.iter().filter(|(_, value)| !value.text.is_empty()) {
            let is_handled =
                slots().any(|slot| slot == key.text) || shorthands.iter().any(|(own, _)| *own == key.text);
            let (name, setting) = (key.text.clone(), self.setting(option));
            if known.contains(&name) {
                self.known.insert(name, setting);
            } else if !is_handled && !IGNORED.contains(&&*name) {
                self.unmodelled.insert(name, setting);
            }
        }
        self.settle_double_step();
        given("promotedPieceType").map_or(Ok(()), |(key, value)| self.add_promotions(key, value))
    }

    fn add_promotions(&mut self, key: &Text, value: &Text) -> Result<()> {
        let signs: Vec<_> = value.text.chars().filter(|sign| !sign.is_whitespace()).collect();
        for pair in signs.chunks(3) {
            match (self.slot_of(pair[0]), pair.get(2).map(|&letter| (letter, self.slot_of(letter)))) {
                (Some(slot), Some(('-', _))) => _ = self.promoted.remove(&slot),
                (Some(slot), Some((_, Some(promoted)))) => _ = self.promoted.insert(slot, promoted),
                _ => {
                    return Err(unmodelled(
                        key,
                        "`promotedPieceType`, with other than pairs of known letters,",
                    ));
                }
            }
        }
        Ok(())
    }

    fn slot_of(&self, letter: char) -> Option<String> {
        self.men.iter().find(|man| man.letter == letter.to_ascii_uppercase()).map(|man| man.slot.clone())
    }

    /// Switching off either the double step or its regions switches off both, also for those that inherit.
    fn settle_double_step(&mut self) {
        let regions = COLOURS.map(|colour| format!("doubleStepRegion{colour}"));
        let saying =
            |key: &str, word: &str| self.get(key).filter(|setting| setting.value.text == word).cloned();
        let cause = saying("doubleStep", "false").or(saying(&regions[0], "-").and(saying(&regions[1], "-")));
        let Some(cause) = cause else { return };
        for (key, word) in regions.into_iter().map(|key| (key, "-")).chain([("doubleStep".into(), "false")]) {
            let value = Text { text: word.into(), ..cause.value.clone() };
            self.known.insert(key, Setting { value, ..cause.clone() });
        }
    }

    fn setting(&self, (key, value): &(Text, Text)) -> Setting {
        let slot = |letter: char| if letter == '*' { Some(STAR.into()) } else { self.slot_of(letter) };
        // The program reads up to the first letter that no piece has.
        let letters = value.text.chars().filter(|c| !c.is_whitespace());
        Setting { key: key.clone(), value: value.clone(), slots: letters.map_while(slot).collect() }
    }

    fn place(&mut self, slot: String, key: &Text, value: &Text) -> Result<()> {
        let (letter, betza) =
            value.text.split_once(':').map_or((&*value.text, None), |(letter, betza)| (letter, Some(betza)));
        let letter = letter
            .trim()
            .parse::<char>()
            .ok()
            .filter(|&letter| letter.is_ascii_alphabetic() || letter == '-');
        let letter = letter
            .ok_or_else(|| value.error("a piece is given one letter, or `-` to remove it"))?
            .to_ascii_uppercase();
        // A piece that is removed, or whose letter is given again, is no longer a choice for a pawn.
        let holder = self.men.iter().find(|man| man.letter == letter).map(|man| &man.slot);
        let ousted = if letter == '-' { Some(&slot) } else { holder };
        for (_, choices) in self.known.iter_mut().filter(|(key, _)| key.starts_with("promotionPieceTypes")) {
            choices.slots.retain(|choice| Some(choice) != ousted);
        }
        self.men.retain(|man| man.slot != slot && man.letter != letter);
        let betza = betza.filter(|_| slot == "king" || slot.starts_with("custom")).map(|betza| Text {
            text: betza.into(),
            span: value.span.part(value.text.len() - betza.len()..value.text.len()),
        });
        // This comes before the section's options, which therefore override it.
        if slot != "king" && betza.as_ref().is_some_and(|betza| betza.text.contains('e')) {
            for colour in COLOURS {
                let unset = Setting { key: key.clone(), value: value.clone(), slots: Vec::new() };
                self.known.entry(format!("enPassantTypes{colour}")).or_insert(unset).slots.push(slot.clone());
            }
        }
        self.men.extend((letter != '-').then(|| Man { slot, letter, betza, key: key.clone() }));
        Ok(())
    }

    pub fn get(&self, key: &str) -> Option<&Setting> {
        self.known.get(key)
    }

    pub fn sided(&self, key: &str, seat: Seat) -> Option<&Setting> {
        self.get(&format!("{key}{}", COLOURS[seat]))
    }

    /// Names each option that is in force and that we do not model.
    pub fn check_modelled(&self) -> Result<()> {
        let (mut errors, known) = (Errors::default(), known_keys());
        let has_extinction = self.get("extinctionValue").is_some_and(|setting| setting.value.text != "none");
        for (name, Setting { key, value, .. }) in &self.unmodelled {
            let neutral = NEUTRAL_VALUES.iter().find(|(own, _)| own == name).map(|(_, value)| *value);
            let is_idle = neutral
                .map_or(["false", "none", "-", "0"].contains(&&*value.text), |neutral| neutral == value.text);
            if !is_idle && (has_extinction || !EXTINCTION_DETAILS.contains(&name.as_str())) {
                let names: Vec<_> = known.iter().cloned().chain(slots()).collect();
                let hint = match key.span.file_name() == BUILT_IN {
                    true => Some("the parent has it; the section can switch it off".into()),
                    false => neutral
                        .map(|value| format!("only `{name} = {value}` is"))
                        .or_else(|| did_you_mean(name, names.iter().map(String::as_str))),
                };
                errors.push(
                    unmodelled(key, &format!("`{} = {}`", shortened(name), shortened(&value.text)))
                        .advice(hint),
                );
            }
        }
        errors.finish()
    }
}

pub(super) fn unmodelled(key: &Text, what: &str) -> Error {
    Error::invalid(format!("the option {what} is not modelled")).at(&key.span, "")
}
