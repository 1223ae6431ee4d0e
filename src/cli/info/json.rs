//! A variant as JSON.

use serde_json::{Map, Value, json};
use zrf::{RuleFile, Rules, ir::PieceType, ir::Text};

use super::goals;

pub(super) fn summary(file: &RuleFile, rules: Option<&Rules>) -> Value {
    let default = file.default_variant().number();
    let variants = file
        .variants()
        .map(|variant| json!({ "title": variant.title(), "default": variant.number() == default }));
    json!({ "variants": variants.collect::<Value>(), "selected": rules.map(variant) })
}

fn variant(rules: &Rules) -> Value {
    let (names, presentation) = (&rules.names, &rules.presentation);
    let players = names.players.ids().map(|player| {
        json!({ "name": &names.players[player], "neutral": !rules.roles[player].has_turn, "random": rules.is_random(player) })
    });
    let conditions = rules.end_conditions.iter().map(|condition| {
        json!({
            "result": goals::verdict(condition),
            "players": condition.players.iter().map(|&player| &names.players[player]).collect::<Value>(),
            "text": goals::wordings(rules, condition).into_iter().map(|(_, text)| text).collect::<Vec<_>>().join("; "),
        })
    });
    let teams = rules.teams.iter().map(|team| {
        json!({ "name": team.name, "players": team.members.iter().map(|&player| &names.players[player]).collect::<Value>() })
    });
    let pieces = names.pieces.ids().filter(|&kind| !presentation.is_generated(kind));
    json!({
        "title": rules.title(),
        "description": prose(&presentation.description),
        "history": prose(&presentation.history),
        "strategy": prose(&presentation.strategy),
        "players": players.collect::<Value>(),
        "board": {
            "positions": rules.board.live_squares().map(|square| &names.squares[square]).collect::<Value>(),
            "directions": names.directions.iter().collect::<Value>(),
            "zones": names.zones.iter().collect::<Value>(),
            "images": files(&presentation.board_images),
        },
        "pieces": pieces.map(|kind| piece(rules, kind)).collect::<Value>(),
        "goals": conditions.collect::<Value>(),
        "teams": teams.collect::<Value>(),
        "score": goals::score(rules),
        "counters": goals::counters(rules),
        "options": presentation.settings,
        "sounds": presentation.sounds.iter().map(|(sound, file)| (sound.keyword().into(), file.as_str().into())).collect::<Map<_, _>>(),
        "music": presentation.music.as_ref().map(Text::as_str),
        "solution": presentation.solution.as_ref().map(Text::as_str),
    })
}

fn piece(rules: &Rules, kind: PieceType) -> Value {
    let presentation = &rules.presentation.pieces[kind];
    let images =
        presentation.images.iter().map(|(&owner, images)| (rules.names.players[owner].into(), files(images)));
    json!({
        "name": &rules.names.pieces[kind],
        "dummy": presentation.is_dummy,
        "captured_as": goals::captured_as(rules, kind),
        "help": prose(&presentation.help),
        "description": prose(&presentation.description),
        "images": images.collect::<Map<_, _>>(),
    })
}

fn prose(text: &Option<Text>) -> Option<String> {
    text.as_ref().map(Text::displayed)
}

fn files(names: &[Text]) -> Value {
    names.iter().map(Text::as_str).collect()
}
