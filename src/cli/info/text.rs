//! A variant in words.

use zrf::{
    RuleFile, Rules, Variant,
    ir::Verdict,
    ir::{PieceAppearance, Player, Turn, interpreter::Position},
    wording::counted,
};

use super::goal_text;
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
    let facts =
        [("Players  ", players), ("Turns    ", turns), ("Board    ", board(rules)), ("Options  ", options)];
    let facts = facts
        .iter()
        .filter(|(_, items)| !items.is_empty())
        .map(|(name, items)| wrapped(name, &items.join(", ")));
    sections.push(facts.collect::<Vec<_>>().join("\n"));

    for (heading, lines) in [("Pieces", pieces(rules)), ("Goals", goals(rules))] {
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
        (false, _) => " (neutral)",
        (true, true) => " (random)",
        (true, false) => "",
    };
    format!("{}{role}", player(rules, who))
}

fn turn(rules: &Rules, turn: Turn) -> String {
    let owner = (turn.owner != turn.player).then(|| format!(" for {}", player(rules, turn.owner)));
    let move_type = turn.move_type.map(|move_type| format!(" ({})", &rules.names.move_types[move_type]));
    format!("{}{}{}", player(rules, turn.player), owner.unwrap_or_default(), move_type.unwrap_or_default())
}

fn board(rules: &Rules) -> Vec<String> {
    let hidden = rules.board.live_squares().filter(|&square| rules.presentation.is_hidden(square)).count();
    let mut positions = counted(rules.board.live_squares().count(), "position");
    if hidden > 0 {
        positions += &format!(" ({hidden} hidden)");
    }
    vec![
        positions,
        counted(rules.names.directions.len(), "direction"),
        counted(rules.names.zones.len(), "zone"),
    ]
}

fn pieces(rules: &Rules) -> Vec<String> {
    let presentation = &rules.presentation;
    let name = |kind| presentation.translated(&rules.names.pieces[kind]);
    let widest = presentation.pieces.ids().map(|kind| name(kind).chars().count()).max().unwrap_or(0).min(20);
    let line = |(kind, piece): (_, &PieceAppearance)| {
        let help = piece.help.as_ref().map(|help| help.displayed().replace('\n', "  ")).unwrap_or_default();
        wrapped(&format!("  {:widest$}  ", name(kind)), if piece.is_dummy { "(dummy)" } else { &help })
    };
    presentation.pieces.iter().map(line).collect()
}

fn goals(rules: &Rules) -> Vec<String> {
    let lines = rules.end_conditions.iter().map(|condition| {
        let players: Vec<_> = condition.players.iter().map(|&who| player(rules, who)).collect();
        let goal = goal_text::goal(rules, condition);
        let text = match condition.verdict {
            Verdict::Count => format!("most pieces wins, when for {}: {goal}", players.join(" or ")),
            _ => format!("{} for {}: {goal}", goal_text::verdict(condition), players.join(" or ")),
        };
        wrapped("  ", &text)
    });
    lines.collect()
}
