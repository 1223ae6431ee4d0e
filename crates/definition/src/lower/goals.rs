use super::{text::filled, vocabulary::Vocabulary};
use crate::{Definition, Goal, Objective, SEATS, Seat, Verdict};

pub(super) fn write(definition: &Definition, words: &mut Vocabulary) -> String {
    let mut conditions = Vec::new();
    for goal in &definition.goals {
        // The squares of a zone are listed one by one, and so for each player apart.
        let sides = match goal.side {
            None if matches!(goal.aim, Objective::Fill(_)) => SEATS.map(Some).to_vec(),
            side => vec![side],
        };
        conditions.extend(
            sides
                .into_iter()
                .filter_map(|side| Some((goal.verdict, side, test(definition, words, goal, side)?))),
        );
    }
    let royal: Vec<_> =
        definition.pieces.iter().filter(|piece| piece.is_royal).map(|piece| piece.name.as_str()).collect();
    if !royal.is_empty() {
        conditions.push((definition.checkmate, None, format!("(checkmated {})", royal.join(" "))));
    }
    for (verdict, goal) in [(definition.repetition, "repetition"), (definition.stalemate, "stalemated")] {
        if verdict != Verdict::Draw || conditions.is_empty() && goal == "stalemated" {
            conditions.push((verdict, None, goal.into()));
        }
    }
    let condition = |(verdict, side, test): (Verdict, Option<Seat>, String)| {
        let players =
            side.map_or_else(|| definition.players.join(" "), |seat| definition.players[seat].clone());
        filled(2, &format!("({}-condition ({players}) {test})", verdict.word()))
    };
    conditions.into_iter().map(condition).collect::<Vec<_>>().join("\n")
}

/// `None` if it can never hold.
fn test(definition: &Definition, words: &mut Vocabulary, goal: &Goal, side: Option<Seat>) -> Option<String> {
    let all = definition.piece_names();
    let names = if goal.of.is_empty() { all } else { goal.of.iter().map(|&piece| all[piece]).collect() };
    let listed = names.join(" ");
    let mut choices: Vec<_> = match &goal.aim {
        Objective::Left(count) if goal.of.is_empty() => vec![format!("(pieces-remaining {count})")],
        Objective::Left(count) => {
            names.iter().map(|name| format!("(pieces-remaining {count} {name})")).collect()
        }
        Objective::Captured => vec![format!("(captured {listed})")],
        Objective::Reach(zone) => vec![format!("(absolute-config {listed} ({}))", words.zone(zone, "goal"))],
        Objective::Fill(zone) => {
            let squares: Vec<_> = zone[side?].iter().map(|&cell| definition.board.name(cell)).collect();
            Vec::from_iter(
                (!squares.is_empty()).then(|| format!("(absolute-config {listed} ({}))", squares.join(" "))),
            )
        }
        Objective::Line { length, along } => {
            let ways: Vec<_> = along.iter().map(|&vector| format!(" {} ", words.direction(vector))).collect();
            let rows =
                names.iter().flat_map(|&name| ways.iter().map(move |way| vec![name; *length].join(way)));
            rows.map(|row| format!("(relative-config {row})")).collect()
        }
    };
    if choices.len() < 2 { choices.pop() } else { Some(format!("(or {})", choices.join(" "))) }
}
