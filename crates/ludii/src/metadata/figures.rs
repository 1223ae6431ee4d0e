//! Chooses one of Ludii's pictures for each piece, and a colour for each player, by their names.

use std::collections::{BTreeMap, BTreeSet};

use zrf_rules::{PieceType, Player, look::PieceStyle};

use crate::{Writer, equipment::PieceId};

/// Ludii's pictures, each with the words that ask for it besides its own name.
const PICTURES: [(&str, &str); 62] = [
    ("king", "general shah emperor master raja"),
    ("queen", "dame"),
    ("rook", "tower castle rukh"),
    ("bishop", ""),
    ("knight", "nightrider"),
    ("pawn", "soldier disciple"),
    ("amazon", ""),
    ("knight_bishop", "archbishop cardinal princess paladin"),
    ("knight_rook", "chancellor marshal marshall empress"),
    ("knight_king", "centaur"),
    ("commoner", "guard warrior gold"),
    ("ferz", "fers advisor counsellor mandarin silver"),
    ("wazir", ""),
    ("cannon", "pao"),
    ("chariot", "lance"),
    ("boat", "ship"),
    ("fool", "jester joker"),
    ("flag", "banner"),
    ("giraffe", ""),
    ("unicorn", ""),
    ("zebra", ""),
    ("camel", ""),
    ("elephant", "alfil"),
    ("horse", ""),
    ("dragon", ""),
    ("eagle", "hawk falcon crane gryphon griffin"),
    ("lion", ""),
    ("tiger", ""),
    ("leopard", ""),
    ("panther", ""),
    ("wolf", ""),
    ("fox", ""),
    ("dog", "hound"),
    ("cat", ""),
    ("rat", ""),
    ("mouse", ""),
    ("hare", ""),
    ("rabbit", ""),
    ("goat", ""),
    ("sheep", ""),
    ("goose", ""),
    ("duck", ""),
    ("hen", ""),
    ("chick", ""),
    ("bear", ""),
    ("bull", ""),
    ("ox", ""),
    ("cow", ""),
    ("monkey", ""),
    ("snake", ""),
    ("crab", ""),
    ("frog", ""),
    ("fish", ""),
    ("rhino", ""),
    ("crocodile", ""),
    ("star", ""),
    ("dot", "arrow"),
    ("square", "wall block"),
    ("cross", "x"),
    ("disc", "stone man marker counter peg checker o nought piece"),
    ("ball", "marble"),
    ("seed", ""),
];
/// The pictures that Ludii has for shogi and for xiangqi, by the name of the piece.
const WEDGES: [(&str, &str); 14] = [
    ("osho", "king"),
    ("hisha", "rook"),
    ("kakugyo", "bishop"),
    ("kinsho", "gold"),
    ("ginsho", "silver"),
    ("keima", "knight"),
    ("kyosha", "lance"),
    ("fuhyo", "pawn"),
    ("ryuo", "dragon"),
    ("ryuma", "horse"),
    ("narigin", "promoted silver"),
    ("narikei", "promoted knight"),
    ("narikyo", "promoted lance"),
    ("tokin", "tokin"),
];
const DISCS: [(&str, &str); 7] = [
    ("jiang", "general"),
    ("shi", "advisor"),
    ("xiang", "elephant"),
    ("ma", "horse"),
    ("ju", "chariot"),
    ("pao", "cannon"),
    ("zu", "soldier"),
];
/// In the order in which players without a colour in their name get them.
const COLOURS: [(&str, &str); 12] = [
    ("white", "250 250 245"),
    ("black", "70 70 70"),
    ("red", "205 50 45"),
    ("blue", "50 100 200"),
    ("yellow", "240 205 50"),
    ("green", "60 150 70"),
    ("purple", "140 70 170"),
    ("orange", "240 140 40"),
    ("cyan", "60 190 200"),
    ("pink", "240 150 190"),
    ("brown", "130 85 45"),
    ("grey", "150 150 150"),
];
const NEUTRAL: &str = "150 150 150";

/// The words of a name in lower case. A capital starts a new one.
fn words(name: &str) -> Vec<String> {
    let spaced: String = name
        .chars()
        .flat_map(|letter| letter.is_uppercase().then_some(' ').into_iter().chain([letter]))
        .collect();
    let is_all_capitals = !name.chars().any(char::is_lowercase);
    (if is_all_capitals { name } else { &spaced })
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// The picture for the last word that has one, and whether the name has no other word.
fn picture_for(name: &str) -> Option<(&'static str, bool)> {
    let words = words(name);
    let picture = |word: &String| {
        PICTURES
            .iter()
            .find(|(picture, others)| picture == word || others.split(' ').any(|other| other == word))
    };
    words.iter().rev().find_map(picture).map(|(picture, _)| (*picture, words.len() == 1))
}

/// Up to three characters that tell a piece from the others.
fn initials(name: &str, taken: &mut BTreeSet<String>) -> String {
    let letters: String = name.chars().filter(|letter| letter.is_alphanumeric()).collect();
    let number: String = name.chars().filter(char::is_ascii_digit).take(3).collect();
    let of_words: String = words(name)
        .iter()
        .filter_map(|word| word.chars().next())
        .flat_map(char::to_uppercase)
        .take(3)
        .collect();
    let prefixes = (2..=3).map(|length| letters.chars().take(length).collect());
    let numbered = (2..).map(|count| format!("{}{count}", of_words.chars().take(1).collect::<String>()));
    let mut candidates = [number, of_words.clone()].into_iter().chain(prefixes).chain(numbered);
    candidates.find(|text| !text.is_empty() && taken.insert(text.clone())).unwrap_or_default()
}

impl Writer<'_> {
    /// As red, green and blue.
    pub(super) fn colour_of(&self, player: Player) -> &'static str {
        let named = |player: Player| {
            let declared = self.rules.presentation.look.as_ref().and_then(|look| look.players[player].colour);
            let words = declared
                .map_or_else(|| words(&self.rules.names.players[player]), |colour| vec![colour.into()]);
            COLOURS.iter().find(|(name, _)| words.iter().any(|word| word == name))
        };
        let mut free =
            COLOURS.iter().filter(|colour| self.seats.sides.iter().all(|&side| named(side) != Some(colour)));
        let unnamed =
            self.seats.sides.iter().filter(|&&side| named(side).is_none()).position(|&side| side == player);
        named(player).or_else(|| free.nth(unnamed?)).map_or(NEUTRAL, |(_, colour)| colour)
    }

    pub(super) fn piece_graphics(&self) -> Vec<String> {
        let (rules, presentation) = (self.rules, &self.rules.presentation);
        if !self.sown.is_empty() {
            return vec!["(piece Rename \"Seed\")".into()];
        }
        if let Some(items) = self.traditional_set() {
            return items;
        }
        let mut items: Vec<_> = self
            .seats
            .sides
            .iter()
            .map(|&side| {
                format!("(player Colour {} (colour {}))", self.seats.fixed_role(side), self.colour_of(side))
            })
            .collect();
        let mut by_name = BTreeMap::<&str, PieceId>::new();
        self.pieces.ids().for_each(|id| _ = by_name.entry(&self.pieces[id].name).or_insert(id));
        let mut ids: Vec<_> = by_name.into_values().collect();
        // Where several pieces want a picture, the one with just that name gets it without a label.
        ids.sort_by_key(|&id| (!self.picture_of(self.pieces[id].kind).1, id));
        let (mut drawn, mut labels) = (BTreeMap::new(), BTreeSet::new());
        for id in ids {
            let (component, name) = (&self.pieces[id], format!("\"{}\"", self.pieces[id].name));
            let kind = presentation.plain_type(component.kind);
            let (picture, is_exact) = self.picture_of(kind);
            items.extend(
                (picture != component.name.to_lowercase())
                    .then(|| format!("(piece Rename piece:{name} \"{picture}\")")),
            );
            items.extend((!rules.is_side(component.owner)).then(|| {
                format!(
                    "(piece Colour Neutral {name} fillColour:(colour {}))",
                    self.colour_of(component.owner)
                )
            }));
            let is_only_type = self
                .pieces
                .ids()
                .all(|other| self.pieces[other].kind == kind || self.pieces[other].owner != component.owner);
            if *drawn.entry(picture).or_insert(kind) != kind && !is_only_type
                || picture == "disc" && !is_exact && !is_only_type
            {
                let label = initials(&rules.names.pieces[kind], &mut labels);
                items.push(format!(
                    "(piece Foreground {name} text:\"{label}\" fillColour:(colour 230 120 0) scale:0.5)"
                ));
            }
        }
        let disguise = rules.pieces.ids().find(|&kind| presentation.is_disguise(kind));
        let has_one_disguise = rules.pieces.ids().filter(|&kind| presentation.is_disguise(kind)).count() == 1;
        items.extend(
            disguise
                .filter(|_| has_one_disguise)
                .map(|kind| format!("(hiddenImage \"{}\")", self.picture_of(kind).0)),
        );
        items
    }

    fn picture_of(&self, kind: PieceType) -> (&'static str, bool) {
        let presentation = &self.rules.presentation;
        let shown = presentation.pieces[kind].seen_as.unwrap_or(presentation.plain_type(kind));
        let by_figure = presentation.piece_look(shown).figure.and_then(picture_for);
        let (picture, is_exact) =
            by_figure.or_else(|| picture_for(&self.rules.names.pieces[shown])).unwrap_or(("disc", false));
        (picture, is_exact && shown == kind)
    }

    /// The pieces of shogi or xiangqi, if the definition asks for that style and Ludii has a picture for each.
    fn traditional_set(&self) -> Option<Vec<String>> {
        let style = self.rules.presentation.look.as_ref()?.piece_style;
        let pictures = match style {
            PieceStyle::Figures => return None,
            PieceStyle::Wedges => &WEDGES[..],
            PieceStyle::Discs => &DISCS[..],
        };
        let rename = |id: PieceId| {
            let component = &self.pieces[id];
            let (picture, _) = pictures.iter().find(|(_, name)| *name == words(&component.name).join(" "))?;
            let suffix = if style == PieceStyle::Discs && self.seats.number(component.owner) == 2 {
                "_black"
            } else {
                ""
            };
            Some(format!("(piece Rename piece:\"{}\" \"{picture}{suffix}\")", component.full_name))
        };
        let mut items = self.pieces.ids().map(rename).collect::<Option<Vec<_>>>()?;
        items.extend(
            self.seats
                .sides
                .iter()
                .map(|&side| format!("(player Colour {} (colour 250 235 200))", self.seats.fixed_role(side))),
        );
        let faces_south = self.facing.and_then(|facing| facing.iter().position(|faces_north| !faces_north));
        items.extend(
            faces_south
                .filter(|_| style == PieceStyle::Wedges)
                .map(|index| format!("(piece Rotate P{} degrees:180)", index + 1)),
        );
        Some(items)
    }
}
