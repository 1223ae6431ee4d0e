//! What stays the same throughout a game: the board, the piece types and the texts.

use std::collections::{BTreeMap, BTreeSet};

use zrf::{
    ir::{Id, PieceType, Player, Rules, Square, Text},
    limits,
    notation::Symbols,
    selection_screen,
};

use super::{aliases::ImageAliases, look, option_is_on};
use crate::web::{
    media::{Media, MediaKind, picture_for_set},
    open_game::OpenGame,
    protocol::{self, Alias, Bitmap, Flipping, Picture, Scene},
    seats,
};

/// Enough for the page to tell what sort of board it is.
const MAX_LINKS: usize = 50_000;

pub(in crate::web) fn scene(game: &OpenGame) -> Scene {
    let (rules, media) = (game.view().rules(), &*game.media);
    let presentation = &rules.presentation;
    let (symbols, aliases) = (Symbols::new(rules), ImageAliases::new(rules));
    let visible = visible_squares(rules, media);
    Scene {
        stamp: game.scene_stamp,
        title: presentation.translated(rules.title()).into(),
        variants: game.variants.titles.iter().map(|title| presentation.translated(title).into()).collect(),
        variant: game.variants.current,
        description: displayed(&presentation.description),
        history: displayed(&presentation.history),
        strategy: displayed(&presentation.strategy),
        players: rules.roles.ids().map(|id| player(rules, &symbols, id)).collect(),
        kinds: rules.pieces.ids().map(|kind| piece_type(rules, media, &symbols, &aliases, kind)).collect(),
        squares: squares(rules, &visible),
        links: links(rules, &visible),
        board_look: presentation.look.as_ref().map(|declared| look::board(&declared.board)),
        piece_style: look::piece_style(rules),
        marks: presentation
            .marks()
            .iter()
            .map(|&mark| rules.names.attributes[mark].trim_end_matches('?').into())
            .collect(),
        has_hands: rules.pieces.values().any(|piece| !piece.captured_as.is_empty()),
        sets: media.set_count,
        boards: pictures(media, MediaKind::Board, &presentation.board_images),
        sounds: sounds(rules, media),
        is_selection_screen: rules.options.selection_screen,
        has_solution: media.has_solution,
        flipping: match presentation.option_level("prevent flipping") {
            None | Some(0) => Flipping::Whole,
            Some(1) => Flipping::Never,
            Some(_) => Flipping::Squares,
        },
        animates_captures: option_is_on(rules, "animate captures").unwrap_or(true),
        animates_drops: option_is_on(rules, "animate drops").unwrap_or(true),
        shows_move_list: option_is_on(rules, "show moves list").unwrap_or(true),
    }
}

/// None at all if they are too many to draw.
fn visible_squares(rules: &Rules, media: &Media) -> Vec<Square> {
    let presentation = &rules.presentation;
    // `--assets` may supply a picture of the board that was not found when the rules were loaded.
    let size = presentation.board_images.first().and_then(|name| media.picture_size(MediaKind::Board, name));
    let size = size.or(presentation.board_size);
    let visible: Vec<_> =
        presentation.squares.ids().filter(|&square| !presentation.is_hidden_on(size, square)).collect();
    if visible.len() > limits::DRAWN_SQUARES { Vec::new() } else { visible }
}

fn squares(rules: &Rules, visible: &[Square]) -> Vec<protocol::Square> {
    // In a game whose squares have no grid and no links, they all count as the board.
    let has_board = visible.iter().any(|&square| rules.is_on_board(square));
    let is_off_board = |square: Square| match &rules.presentation.look {
        Some(look) => look.board.trays.contains(&square) || !rules.board.is_live(square),
        None if has_board => !rules.is_on_board(square),
        None => !rules.board.is_live(square),
    };
    let square = |&square: &Square| {
        let rectangle = rules.presentation.squares[square].rectangle;
        protocol::Square {
            id: square.index(),
            name: rules.presentation.translated(&rules.names.squares[square]).into(),
            left: rectangle.left.min(rectangle.right),
            top: rectangle.top.min(rectangle.bottom),
            right: rectangle.left.max(rectangle.right),
            bottom: rectangle.top.max(rectangle.bottom),
            is_off_board: is_off_board(square),
        }
    };
    visible.iter().map(square).collect()
}

fn links(rules: &Rules, visible: &[Square]) -> BTreeSet<(usize, usize)> {
    let links_from = |&square: &Square| {
        let neighbours = rules.board.neighbours(square).filter(move |&other| other != square);
        neighbours.map(move |other| (square.min(other).index(), square.max(other).index()))
    };
    visible.iter().flat_map(links_from).take(MAX_LINKS).collect()
}

fn player(rules: &Rules, symbols: &Symbols, player: Player) -> protocol::Player {
    let name = &rules.names.players[player];
    let look = rules.presentation.look.as_ref().map(|look| look.players[player]).unwrap_or_default();
    protocol::Player {
        name: name.into(),
        label: rules.presentation.translated(name).into(),
        colour: symbols.seat(player),
        chosen_colour: look.colour.map(String::from),
        facing: look.facing,
        team: rules.teams.iter().find(|team| team.members.contains(&player)).map(|team| team.name.clone()),
        is_side: rules.is_side(player),
        is_dice: rules.is_random(player),
        wants_flip: starts_at_top(rules, player),
    }
}

/// Whether a player's pieces all start above those of the side that moves first.
fn starts_at_top(rules: &Rules, player: Player) -> bool {
    let presentation = &rules.presentation;
    let top_edges = |owner: Player| {
        let placements = rules.setup.iter().filter(move |placement| {
            placement.owner == owner && !presentation.pieces[placement.piece].is_dummy
        });
        let squares = placements.flat_map(|placement| &placement.squares);
        squares
            .filter(|&&square| !presentation.is_hidden(square))
            .map(|&square| presentation.squares[square].rectangle.top)
    };
    let lowest_own = top_edges(player).max();
    let highest_of_first_side = seats::first_side(rules).and_then(|side| top_edges(side).min());
    lowest_own.zip(highest_of_first_side).is_some_and(|(own, first)| own < first)
}

fn piece_type(
    rules: &Rules,
    media: &Media,
    symbols: &Symbols,
    aliases: &ImageAliases,
    kind: PieceType,
) -> protocol::PieceType {
    let (name, piece) = (&rules.names.pieces[kind], &rules.presentation.pieces[kind]);
    let alias = |owner: Player| {
        let alias = Alias {
            kind: aliases.representative(owner, kind)?.index(),
            label: aliases.label(owner, kind).into(),
            own_label: aliases.own_label(owner, kind).into(),
        };
        Some((owner.index(), alias))
    };
    let by_owner =
        piece.images.iter().map(|(owner, names)| (owner.index(), pictures(media, MediaKind::Piece, names)));
    protocol::PieceType {
        name: name.into(),
        label: rules.presentation.translated(name).into(),
        notation: displayed(&piece.notation),
        look: look::piece(rules, kind),
        representative: symbols.representative(kind).index(),
        aliases: rules.roles.ids().filter_map(alias).collect(),
        is_dummy: piece.is_dummy,
        help: displayed(&piece.help),
        description: displayed(&piece.description),
        opens: piece.open.as_ref().map(|target| selection_screen::label(target).into()),
        pictures: by_owner.collect(),
    }
}

/// One for each piece set.
fn pictures(media: &Media, kind: MediaKind, names: &[Text]) -> Vec<Picture> {
    let picture = |name: &Text| {
        let bitmap = media.index_of(kind, name).and_then(|index| {
            let (width, height) = media.files[index].size?;
            Some(Bitmap { index, width, height })
        });
        Picture { file: name.as_str().into(), bitmap }
    };
    (0..media.set_count).filter_map(|set| picture_for_set(names, set)).map(picture).collect()
}

fn sounds(rules: &Rules, media: &Media) -> BTreeMap<String, usize> {
    let sounds = rules.presentation.sounds.iter().filter_map(|(occasion, name)| {
        let key = occasion.keyword().trim_end_matches("-sound");
        Some((key.into(), media.index_of(MediaKind::Sound, name)?))
    });
    sounds.collect()
}

/// A text of the rules as it is shown, unless it is empty.
fn displayed(text: &Option<Text>) -> Option<String> {
    text.as_ref().map(Text::displayed).filter(|text| !text.is_empty())
}
