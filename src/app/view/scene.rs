//! What stays the same throughout a game: the board, the piece types and the texts.

use std::collections::BTreeMap;

use crate::{
    ir::{Id, PieceType, Player, Rules, Square, Text, with_spaces},
    notation::Symbols,
    selection_screen,
    source::components,
};

use super::{aliases::ImageAliases, indices, look, option_is_on};
use crate::app::{
    layout::{goal_areas, shared_zones},
    media::{Media, MediaKind, picture_for_set},
    protocol::{self, Alias, Area, Bitmap, Flipping, Picture, Scene, SquareRole, Zone},
    seats,
    stage::Stage,
};

/// What the name of a picture says if it is meant to show nothing.
const BLANK_PICTURES: [&str; 9] =
    ["invis", "blank", "empty", "none", "null", "transp", "clear", "nothing", "dummy"];

pub(in crate::app) fn scene(stage: &Stage) -> Scene {
    let Stage { media, layout, variants, .. } = stage;
    let rules = &**stage.rules.ir();
    let presentation = &rules.presentation;
    let (symbols, aliases) = (Symbols::new(rules), ImageAliases::new(rules));
    let is_zrf = presentation.look.is_none();
    let goals = if is_zrf { goal_areas(rules) } else { Vec::new() };
    let zones = if is_zrf { shared_zones(rules) } else { Vec::new() };
    Scene {
        stamp: stage.stamp,
        title: presentation.translated(rules.title()).into(),
        variants: variants.titles.iter().map(|title| presentation.translated(title).into()).collect(),
        variant: variants.current,
        description: displayed(&presentation.description),
        history: displayed(&presentation.history),
        strategy: displayed(&presentation.strategy),
        players: rules.roles.ids().map(|id| player(rules, &symbols, id)).collect(),
        kinds: rules.pieces.ids().map(|kind| piece_type(stage, &symbols, &aliases, kind)).collect(),
        squares: layout.roles.iter().map(|(&id, &role)| square(rules, id, role)).collect(),
        links: layout.lines.iter().map(|&(one, other)| (one.index(), other.index())).collect(),
        goals: goals
            .into_iter()
            .map(|(side, squares)| Area { owner: Some(side.index()), squares: indices(squares) })
            .collect(),
        zones: zones
            .into_iter()
            .map(|(zone, squares)| Zone { name: rules.names.zones[zone].into(), squares: indices(squares) })
            .collect(),
        board_look: presentation.look.as_ref().map(|declared| look::board(&declared.board)),
        piece_style: look::piece_style(rules),
        marks: presentation.marks.iter().map(|mark| with_spaces(&mark.name)).collect(),
        has_secrets: presentation.has_secrets(),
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

fn square(rules: &Rules, square: Square, role: SquareRole) -> protocol::Square {
    let rectangle = rules.presentation.squares[square].rectangle;
    protocol::Square {
        id: square.index(),
        name: rules.presentation.translated(&rules.names.squares[square]).into(),
        left: rectangle.left.min(rectangle.right),
        top: rectangle.top.min(rectangle.bottom),
        right: rectangle.left.max(rectangle.right),
        bottom: rectangle.top.max(rectangle.bottom),
        role,
    }
}

fn player(rules: &Rules, symbols: &Symbols, player: Player) -> protocol::Player {
    let name = &rules.names.players[player];
    let look = rules.presentation.look.as_ref().map(|look| look.players[player]).unwrap_or_default();
    protocol::Player {
        name: name.into(),
        label: rules.presentation.player_label(&rules.names, player),
        colour: symbols.seat(player),
        chosen_colour: look.colour.map(String::from),
        facing: look.facing,
        team: rules.teams.iter().find(|team| team.members.contains(&player)).map(|team| team.name.clone()),
        is_side: rules.is_side(player),
        is_referee: rules.is_referee(player),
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
    stage: &Stage,
    symbols: &Symbols,
    aliases: &ImageAliases,
    kind: PieceType,
) -> protocol::PieceType {
    let (rules, media) = (&**stage.rules.ir(), &stage.media);
    let is_blank = |file: &Text| {
        let name = components(file.as_str()).next_back().unwrap_or_default().to_lowercase();
        BLANK_PICTURES.iter().any(|word| name.contains(word))
    };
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
        look: look::piece(rules, &stage.layout, kind),
        representative: if piece.seen_as.is_some() { kind } else { symbols.representative(kind) }.index(),
        seen_as: piece.seen_as.map(Id::index),
        aliases: rules.roles.ids().filter_map(alias).collect(),
        is_dummy: rules.presentation.is_scaffolding(kind),
        is_drawn: !rules.presentation.is_scaffolding(kind)
            || piece.images.values().flatten().any(|file| !is_blank(file)),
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
