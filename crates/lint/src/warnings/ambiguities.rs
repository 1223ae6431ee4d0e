//! Rules that depend on a point where the language is ambiguous. `docs/language.md` lists those points.

use rustc_hash::FxHashSet;
use zrf_base::diagnostic::{Error, Span, shortened};
use zrf_rules::Rules;
use zrf_syntax::{
    Sections,
    ast::{BoardPart, Instruction, Landmark, Name, Statement, Verdict},
};

use super::{Code, candidates::Candidates};

pub(super) fn check(rules: &Rules, sections: &Sections, candidates: &mut Candidates) {
    let mut warn = |span: &Span, what: String, choice: &str| {
        candidates
            .warn(Code::OurChoice, Error::invalid(what).at(span, format!("{choice}; Zillions may differ")));
    };
    pieces(sections, &mut warn);
    board(rules, sections, &mut warn);
    code(sections, &mut warn);
    for setting in sections.layers.iter().flat_map(|layer| &layer.settings) {
        if setting.name.as_str().eq_ignore_ascii_case("maximal captures") && setting.value.as_str() == "2" {
            warn(setting.value.span(), "\"maximal captures\" is 2".into(), "we take it as `true`");
        }
    }
    let loss = sections.end_conditions.iter().find(|condition| condition.verdict == Verdict::Loss);
    if let Some(loss) = loss.filter(|_| rules.sides().count() > 2) {
        warn(
            &loss.span,
            format!("one of {} players can lose", rules.sides().count()),
            "we end the game for all",
        );
    }
}

type Warn<'w> = dyn FnMut(&Span, String, &str) + 'w;

fn quoted(name: &Name) -> String {
    format!("`{}`", shortened(name.as_str()))
}

fn pieces(sections: &Sections, warn: &mut Warn) {
    for layer in &sections.layers {
        let mut seen = FxHashSet::default();
        for piece in &layer.pieces {
            if !seen.insert(piece.name.as_str()) {
                warn(
                    piece.name.span(),
                    format!("the piece {} is defined twice", quoted(&piece.name)),
                    "we take this one",
                );
            }
        }
    }
}

fn board(rules: &Rules, sections: &Sections, warn: &mut Warn) {
    for part in &sections.board.parts {
        let (players, directions): (Vec<_>, Vec<_>) = match part {
            BoardPart::Zone(zone) => (zone.players.iter().collect(), vec![]),
            BoardPart::Symmetry(player, _) => (vec![player], vec![]),
            BoardPart::Links(direction, _) => (vec![], vec![direction]),
            BoardPart::Grid(grid) => {
                (vec![], grid.directions.iter().map(|direction| &direction.name).collect())
            }
            _ => continue,
        };
        // A variant may well keep the board of a game that has more players.
        let declared = || sections.layers.iter().flat_map(|layer| layer.players.iter().flatten());
        for player in
            players.into_iter().filter(|name| declared().all(|known| known.as_str() != name.as_str()))
        {
            warn(player.span(), format!("{} is not a player", quoted(player)), "we ignore it");
        }
        for name in directions.into_iter().filter(|name| rules.names.squares.get(name.as_str()).is_some()) {
            warn(
                name.span(),
                format!("{} is a direction and a position", quoted(name)),
                "a move means the direction",
            );
        }
    }
}

fn code(sections: &Sections, warn: &mut Warn) {
    let all_pieces = sections.layers.iter().flat_map(|layer| &layer.pieces);
    let mut attributes: FxHashSet<_> =
        all_pieces.flat_map(|piece| &piece.attributes).map(|own| own.name.as_str()).collect();
    for block in sections.blocks() {
        let has_to = block.statements().any(|statement| matches!(statement.instruction, Instruction::To));
        for Statement { span, instruction, .. } in block.statements() {
            match instruction {
                Instruction::Go(Landmark::To) if !has_to => {
                    warn(
                        span,
                        "`(go to)` is in a block without `to`".into(),
                        "we leave the cursor where it is",
                    );
                }
                Instruction::SetAttribute(name, _) if attributes.insert(name.as_str()) => {
                    warn(
                        name.span(),
                        format!("no piece declares the attribute {}", quoted(name)),
                        "we start it as false",
                    );
                }
                _ => {}
            }
        }
    }
    for Statement { span, instruction, .. } in
        sections.pieces.iter().flat_map(|piece| &piece.drops).flat_map(|drop| drop.statements())
    {
        if matches!(instruction, Instruction::Go(Landmark::From)) {
            warn(span, "`(go from)` is in a drop".into(), "we go to where the drop's leg began");
        }
    }
}
