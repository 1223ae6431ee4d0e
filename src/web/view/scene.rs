//! What stays the same throughout a game: the board, the kinds of pieces, the texts.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};
use zrf::{
    Rules,
    internals::engine::notation::Symbols,
    ir::Text,
    ir::{Id, PieceType, Player, Square},
    limits, selection_screen,
};

use super::guises::ImageAliases;
use crate::web::{
    media::{Media, Use, in_set},
    seats,
    sitting::GameSession,
};

/// Enough to tell what kind of board it is.
const MOST_LINKS: usize = 50_000;

pub(in crate::web) fn scene(sitting: &GameSession) -> Value {
    let (rules, media) = (&**sitting.rules(), &*sitting.media);
    let (look, symbols) = (&rules.presentation, Symbols::new(rules));
    let guises = ImageAliases::new(rules);
    let squares = shown_squares(sitting);
    let has_board = squares.iter().any(|&square| rules.is_on_board(square));
    let is_loose = |square| if has_board { !rules.is_on_board(square) } else { !rules.board.is_live(square) };
    let square = |&square: &Square| {
        let area = look.squares[square].rectangle;
        json!({
            "id": square.index(),
            "name": look.translated(&rules.names.squares[square]),
            "left": area.left.min(area.right),
            "top": area.top.min(area.bottom),
            "right": area.left.max(area.right),
            "bottom": area.top.max(area.bottom),
            "isLoose": is_loose(square),
        })
    };
    let player = |player: Player| {
        json!({
            "name": &rules.names.players[player],
            "label": look.translated(&rules.names.players[player]),
            "colour": symbols.seat(player),
            "isSide": rules.sides().any(|side| side == player),
            "isDice": rules.is_random(player),
            "wantsFlip": wants_flip(rules, player),
        })
    };
    let sounds = look.sounds.iter().filter_map(|(occasion, name)| {
        Some((occasion.keyword().trim_end_matches("-sound").into(), media.place(Use::Sound, name)?.into()))
    });
    let is_on = |option| look.level(option).map(|level| level > 0);
    json!({
        "stamp": sitting.scene_stamp,
        "title": look.translated(rules.title()),
        "variants": sitting.menu.titles.iter().map(|title| look.translated(title)).collect::<Value>(),
        "variant": sitting.menu.chosen,
        "description": prose(&look.description),
        "history": prose(&look.history),
        "strategy": prose(&look.strategy),
        "players": rules.roles.ids().map(player).collect::<Value>(),
        "kinds": rules.pieces.ids().map(|kind| piece_kind(rules, media, &symbols, &guises, kind)).collect::<Value>(),
        "squares": squares.iter().map(square).collect::<Value>(),
        "links": links(rules, &squares),
        "sets": media.sets,
        "boards": pictures(media, Use::Board, &look.board_images),
        "sounds": sounds.collect::<Map<_, _>>(),
        "isSelectionScreen": rules.options.selection_screen,
        "hasSolution": media.has_solution,
        "flipping": match look.level("prevent flipping") {
            None | Some(0) => "whole",
            Some(1) => "never",
            Some(_) => "squares",
        },
        "animatesCaptures": is_on("animate captures").unwrap_or(true),
        "animatesDrops": is_on("animate drops").unwrap_or(true),
        "showsMoveList": is_on("show moves list").unwrap_or(true),
    })
}

/// The squares that can be seen, or none if they are too many to draw.
fn shown_squares(sitting: &GameSession) -> Vec<Square> {
    let (look, media) = (&sitting.rules().presentation, &sitting.media);
    // With `--assets`, a board's picture may be at hand that the rules did not find.
    let size = look.board_images.first().and_then(|name| media.picture_size(Use::Board, name));
    let size = size.or(look.board_size);
    let shown: Vec<_> = look.squares.ids().filter(|&square| !look.is_hidden_on(size, square)).collect();
    if shown.len() > limits::DRAWN_SQUARES { Vec::new() } else { shown }
}

fn links(rules: &Rules, shown: &[Square]) -> Value {
    let from = |&square: &Square| {
        let others = rules.board.neighbours(square).filter(move |&other| other != square);
        others.map(move |other| [square.min(other).index(), square.max(other).index()])
    };
    json!(shown.iter().flat_map(from).take(MOST_LINKS).collect::<BTreeSet<_>>())
}

fn piece_kind(
    rules: &Rules,
    media: &Media,
    symbols: &Symbols,
    guises: &ImageAliases,
    kind: PieceType,
) -> Value {
    let look = &rules.presentation.pieces[kind];
    let owners = look
        .images
        .iter()
        .map(|(owner, names)| (owner.index().to_string(), pictures(media, Use::Piece, names)));
    let guise = |owner: Player| {
        let guise = json!({
            "kind": guises.namesake(owner, kind)?.index(),
            "label": guises.label(owner, kind),
            "ownLabel": guises.own_label(owner, kind),
        });
        Some((owner.index().to_string(), guise))
    };
    json!({
        "name": &rules.names.pieces[kind],
        "label": rules.presentation.translated(&rules.names.pieces[kind]),
        "notation": prose(&look.notation),
        "namesake": symbols.namesake(kind).index(),
        "guises": look.images.keys().copied().filter_map(guise).collect::<Map<_, _>>(),
        "isDummy": look.is_dummy,
        "help": prose(&look.help),
        "description": prose(&look.description),
        "opens": look.open.as_ref().map(selection_screen::label),
        "pictures": owners.collect::<Map<_, _>>(),
    })
}

/// One for each piece set.
fn pictures(media: &Media, usage: Use, names: &[Text]) -> Value {
    let picture = |name: &Text| {
        let bitmap = media.place(usage, name).and_then(|place| {
            let (width, height) = media.files[place].size?;
            Some(json!({ "index": place, "width": width, "height": height }))
        });
        json!({ "file": name.as_str(), "bitmap": bitmap })
    };
    (0..media.sets).filter_map(|set| in_set(names, set)).map(picture).collect()
}

/// Whether a player's pieces all start above those of the side that moves first.
fn wants_flip(rules: &Rules, player: Player) -> bool {
    let look = &rules.presentation;
    let tops = |owner: Option<Player>| {
        let own = rules
            .setup
            .iter()
            .filter(move |own| Some(own.owner) == owner && !look.pieces[own.piece].is_dummy);
        let squares = own.flat_map(|placement| &placement.squares).filter(|&&square| !look.is_hidden(square));
        squares.map(|&square| look.squares[square].rectangle.top)
    };
    tops(Some(player)).max().zip(tops(seats::first_side(rules)).min()).is_some_and(|(own, first)| own < first)
}

fn prose(text: &Option<Text>) -> Option<String> {
    text.as_ref().map(Text::displayed).filter(|text| !text.is_empty())
}
