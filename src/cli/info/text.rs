//! A variant in words.

use zrf::{
    RuleFile, Rules, Variant,
    ir::Verdict,
    ir::{
        PieceAppearance, Player, Team, Turn,
        interpreter::Position,
        look::{BoardLook, CellShape},
    },
    wording::counted,
};

use super::goals;
use crate::cli::{output::wrapped, terminal::Diagram};

pub(super) fn summary(file: &RuleFile, selected: Variant, rules: Option<&Rules>) -> String {
    let mut menu = format!("Variants of {}:", file.name());
    for variant in file.variants() {
        let mark = if variant.number() == selected.number() { '*' } else { ' ' };
        let title = rules.map_or(variant.title(), |rules| rules.presentation.translated(variant.title()));
        menu += &format!("\n {mark} #{} {title}", variant.number());
    }
    let Some(rules) = rules else { return menu };
    format!(
        "{menu}\n\n{}\n\n{}",
        description(rules),
        Diagram::new(rules, &Position::start(rules), &[]).text()
    )
}

/// A variant's description, players, board, pieces and goals.
pub(in crate::cli) fn description(rules: &Rules) -> String {
    let presentation = &rules.presentation;
    let mut sections = vec![presentation.translated(rules.title()).to_owned()];
    sections.extend(presentation.description.iter().map(|text| wrapped("", &text.displayed())));

    let players: Vec<_> = rules.roles.ids().map(|player| player_with_role(rules, player)).collect();
    let mut turns: Vec<_> = rules.turns.iter().map(|&entry| turn(rules, entry)).collect();
    if rules.repeat_from > 0 {
        turns[rules.repeat_from].insert_str(0, "then in a round: ");
    }
    let options: Vec<_> =
        presentation.settings.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    let facts = [
        ("Players  ", players),
        ("Teams    ", rules.teams.iter().map(|entry| team(rules, entry)).collect()),
        ("Turns    ", turns),
        ("Board    ", board(rules)),
        ("Hands    ", hands(rules)),
        ("Score    ", Vec::from_iter(goals::score(rules))),
        ("Counters ", goals::counters(rules)),
        ("Options  ", options),
    ];
    let facts = facts
        .iter()
        .filter(|(_, items)| !items.is_empty())
        .map(|(name, items)| wrapped(name, &items.join(", ")));
    sections.push(facts.collect::<Vec<_>>().join("\n"));

    let illegal = goals::restrictions(rules).iter().map(|text| wrapped("  ", text)).collect();
    for (heading, lines) in
        [("Pieces", pieces(rules)), ("Goals", end_conditions(rules)), ("Illegal moves", illegal)]
    {
        sections.extend((!lines.is_empty()).then(|| format!("{heading}\n{}", lines.join("\n"))));
    }
    sections.retain(|section| !section.is_empty());
    sections.join("\n\n")
}

fn player(rules: &Rules, player: Player) -> &str {
    rules.presentation.translated(&rules.names.players[player])
}

fn player_with_role(rules: &Rules, who: Player) -> String {
    let role = match (rules.roles[who].has_turn, rules.is_random(who)) {
        (false, _) if player(rules, who) == "neutral" => "",
        (false, _) => " (neutral)",
        (true, true) => " (random)",
        (true, false) => "",
    };
    format!("{}{role}", player(rules, who))
}

fn team(rules: &Rules, team: &Team) -> String {
    let members: Vec<_> = team.members.iter().map(|&member| player(rules, member)).collect();
    format!("{} ({})", team.name, members.join(" and "))
}

fn hands(rules: &Rules) -> Vec<String> {
    let has_hands = rules.pieces.values().any(|piece| !piece.captured_as.is_empty());
    let demotions = rules.pieces.ids().filter_map(|kind| {
        let (name, in_hand) = (&rules.names.pieces[kind], goals::captured_as(rules, kind)?);
        (name != in_hand).then(|| format!("{name} as {in_hand}"))
    });
    has_hands.then(|| "captured pieces go to the captor".into()).into_iter().chain(demotions).collect()
}

fn turn(rules: &Rules, turn: Turn) -> String {
    let owner = (turn.owner != turn.player).then(|| format!(" for {}", player(rules, turn.owner)));
    // Those of a definition's dice and shuffles are generated.
    let is_generated = rules.presentation.look.is_some() && rules.is_random(turn.player);
    let move_type = turn
        .move_type
        .filter(|_| !is_generated)
        .map(|move_type| format!(" ({})", &rules.names.move_types[move_type]));
    format!("{}{}{}", player(rules, turn.player), owner.unwrap_or_default(), move_type.unwrap_or_default())
}

fn board(rules: &Rules) -> Vec<String> {
    let hidden = rules.board.live_squares().filter(|&square| rules.presentation.is_hidden(square)).count();
    let mut positions = counted(rules.board.live_squares().count(), "position");
    if hidden > 0 {
        positions += &format!(" ({hidden} hidden)");
    }
    // The directions and zones of a definition are generated.
    if let Some(look) = &rules.presentation.look {
        return [positions].into_iter().chain(shape(&look.board)).collect();
    }
    vec![
        positions,
        counted(rules.names.directions.len(), "direction"),
        counted(rules.names.zones.len(), "zone"),
    ]
}

/// What sets a board apart from a plain one of squares.
fn shape(board: &BoardLook) -> Vec<String> {
    let cells = match board.cell_shape() {
        None => Some("a graph"),
        Some(CellShape::Square) => None,
        Some(CellShape::FlatHexagon | CellShape::PointyHexagon) => Some("hexagons"),
        Some(CellShape::TriangleUp | CellShape::TriangleDown) => Some("triangles"),
    };
    let wraps =
        [board.wraps_files.then_some("files wrap round"), board.wraps_ranks.then_some("ranks wrap round")];
    let levels = (board.levels.len() > 1).then(|| counted(board.levels.len(), "level"));
    [cells].into_iter().chain(wraps).flatten().map(String::from).chain(levels).collect()
}

fn pieces(rules: &Rules) -> Vec<String> {
    let presentation = &rules.presentation;
    let name = |kind| presentation.translated(&rules.names.pieces[kind]);
    let widest = presentation.pieces.ids().map(|kind| name(kind).chars().count()).max().unwrap_or(0).min(20);
    let line = |(kind, piece): (_, &PieceAppearance)| {
        let help = piece.help.as_ref().map(|help| help.displayed().replace('\n', "  ")).unwrap_or_default();
        wrapped(&format!("  {:widest$}  ", name(kind)), if piece.is_dummy { "(dummy)" } else { &help })
    };
    presentation.pieces.iter().filter(|&(kind, _)| !presentation.is_generated(kind)).map(line).collect()
}

fn end_conditions(rules: &Rules) -> Vec<String> {
    let mut lines = Vec::new();
    for condition in &rules.end_conditions {
        for (players, goal) in goals::wordings(rules, condition) {
            let players = players.iter().map(|&who| player(rules, who)).collect::<Vec<_>>().join(" or ");
            let best = if rules.score.is_some() { "the highest score" } else { "most pieces" };
            let text = match condition.verdict {
                Verdict::Count => format!("{best} wins, when for {players}: {goal}"),
                _ => format!("{} for {players}: {goal}", goals::verdict(condition)),
            };
            lines.push(wrapped("  ", &text));
        }
    }
    lines.extend(goals::default_draws(rules).iter().map(|text| wrapped("  ", text)));
    lines
}
