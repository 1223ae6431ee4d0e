//! A definition as the text of a ZRF. It is both how a definition runs, and what `--to zrf` writes.

mod block;
mod condition;
mod goals;
mod jump;
mod macros;
mod plan;
mod text;
mod vocabulary;

use std::collections::BTreeMap;

use zrf_base::{
    diagnostic::{Error, Result, grouped},
    limits,
};

use self::{
    block::Blocks,
    macros::Macros,
    text::{filled, quoted},
    vocabulary::Vocabulary,
};
use super::{CAPTURE, Cells, Definition, MoveKind, ORDINARY, Pass, PieceId, SEATS, Seat};

const SQUARE_PIXELS: i32 = 50;
pub const UNMOVED: &str = "unmoved?";
/// Marks a piece that has been jumped, until the chain ends.
const JUMPED: &str = "jumped?";
/// Leads through the squares on which such a piece may stand.
const NEXT: &str = "next";
const NEUTRAL: &str = "neutral";

/// It fails only if the paths unfold into too many blocks.
pub fn lower(definition: &Definition) -> Result<String> {
    let mut writer = Writer {
        definition,
        words: Vocabulary::new(definition),
        macros: Macros::default(),
        minds_moving: definition.tracks_unmoved(),
        blocks: 0,
    };
    let pieces: Vec<_> =
        (0..definition.pieces.len()).map(|piece| writer.piece(piece)).collect::<Result<_>>()?;
    let goals = goals::write(definition, &mut writer.words);
    let sections =
        [writer.heading(), writer.board(), writer.setup()].into_iter().chain(pieces).chain([goals]);
    let game = sections.filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n\n");
    Ok(format!("(version \"2.0\")\n\n{}(game\n{game})\n", writer.macros.text()))
}

struct Writer<'d> {
    definition: &'d Definition,
    words: Vocabulary<'d>,
    macros: Macros,
    minds_moving: Vec<bool>,
    blocks: usize,
}

impl Writer<'_> {
    fn heading(&self) -> String {
        let Definition { title, description, players, turns, chains, setup, .. } = self.definition;
        let mut lines = vec![format!("  (title {})", quoted(title))];
        lines.extend(description.iter().map(|text| filled(2, &format!("(description {})", quoted(text)))));
        let has_neutral = setup.values().any(|(owner, _)| owner.is_none());
        let owners = players.iter().map(String::as_str).chain(has_neutral.then_some(NEUTRAL));
        lines.push(format!("  (players {})", owners.collect::<Vec<_>>().join(" ")));

        let mut priority = turns.priority.clone();
        if turns.must_capture {
            priority = vec![CAPTURE.into(), ORDINARY.into()];
        }
        // Without priorities, a kind that has its own turn is kept out of the others.
        let is_typed = priority.is_empty() && turns.opening.iter().any(|(_, kind)| kind.is_some());
        let turn = |seat: Seat, kind: Option<&MoveKind>| match kind
            .map(|kind| &**kind)
            .or(is_typed.then_some(ORDINARY))
        {
            Some(kind) => format!("({} {kind})", players[seat]),
            None => players[seat].clone(),
        };
        let mut order: Vec<_> = turns.opening.iter().map(|(seat, kind)| turn(*seat, kind.as_ref())).collect();
        order.extend((!order.is_empty()).then(|| "repeat".into()));
        order.extend([turns.first, turns.first.other()].map(|seat| turn(seat, None)));
        lines.push(filled(2, &format!("(turn-order {})", order.join(" "))));
        if !priority.is_empty() {
            lines.push(format!("  (move-priorities {})", priority.join(" ")));
        }
        let options = [
            (turns.pass == Pass::WhenStuck, "\"pass turn\" forced"),
            (turns.pass == Pass::Always, "\"pass turn\" true"),
            (chains.may_stop, "\"pass partial\" true"),
            (chains.must_be_longest, "\"maximal captures\" true"),
        ];
        lines.extend(
            options.iter().filter(|(is_set, _)| *is_set).map(|(_, option)| format!("  (option {option})")),
        );
        lines.join("\n")
    }

    fn board(&self) -> String {
        let Definition { board, players, chains, .. } = self.definition;
        let ranks: Vec<_> = board.ranks.iter().rev().map(String::as_str).collect();
        let directions = self.words.directions();
        let offsets: Vec<_> =
            directions.iter().map(|way| format!("({way} {} {})", way.east, -way.north)).collect();
        let mut lines = vec![
            "  (board\n    (grid".into(),
            format!("      (start-rectangle 0 0 {SQUARE_PIXELS} {SQUARE_PIXELS})"),
            format!("      (dimensions\n        (\"{}\" ({SQUARE_PIXELS} 0))", board.files.join("/")),
            format!("        (\"{}\" (0 {SQUARE_PIXELS})))", ranks.join("/")),
            filled(6, &format!("(directions {}))", offsets.join(" "))),
        ];
        let mut list = |head: &str, items: Vec<String>| {
            lines.extend((!items.is_empty()).then(|| filled(4, &format!("({head} {})", items.join(" ")))));
        };
        let extra = |(number, name): (usize, &String)| {
            let (column, row) = (number as i32 / board.height(), number as i32 % board.height());
            let (left, top) =
                ((board.width() + column) * SQUARE_PIXELS + SQUARE_PIXELS / 2, row * SQUARE_PIXELS);
            format!("({name} {left} {top} {} {})", left + SQUARE_PIXELS, top + SQUARE_PIXELS)
        };
        list("positions", board.extra.iter().enumerate().map(extra).collect());
        list("kill-positions", board.holes.iter().map(|&hole| board.name(hole)).collect());
        if chains.removes_at_end {
            let names: Vec<_> = self.definition.jumpable().into_iter().map(|cell| board.name(cell)).collect();
            list(
                &format!("links {NEXT}"),
                names.windows(2).map(|pair| format!("({})", pair.join(" "))).collect(),
            );
        }
        let turned = directions.iter().map(|&way| format!("({way} {})", -way));
        list(&format!("symmetry {}", players[Seat::North]), turned.collect());
        for (name, zone) in self.words.zones() {
            let shares = match zone[0] == zone[1] {
                true => vec![(players.join(" "), &zone[0])],
                false => players.iter().cloned().zip(zone).collect(),
            };
            let is_nowhere = zone.iter().all(Cells::is_empty);
            for (owners, cells) in shares.into_iter().filter(|(_, cells)| is_nowhere || !cells.is_empty()) {
                let names: Vec<_> = cells.iter().map(|&cell| board.name(cell)).collect();
                lines.push(filled(
                    4,
                    &format!("(zone (name {name}) (players {owners}) (positions {}))", names.join(" ")),
                ));
            }
        }
        lines.join("\n") + ")"
    }

    fn setup(&self) -> String {
        let definition = self.definition;
        let army = |owner: Option<Seat>| {
            let entry = |(id, piece): (PieceId, &super::Piece)| {
                let mut places: Vec<_> =
                    definition.starts(owner, id).iter().map(|&cell| definition.board.name(cell)).collect();
                places.extend(
                    owner
                        .map(|seat| piece.in_hand[seat])
                        .filter(|&count| count > 0)
                        .map(|count| format!("off {count}")),
                );
                (!places.is_empty()).then(|| format!("({} {})", piece.name, places.join(" ")))
            };
            let entries: Vec<_> = definition.pieces.iter().enumerate().filter_map(entry).collect();
            let name = owner.map_or(NEUTRAL, |seat| &definition.players[seat]);
            (!entries.is_empty()).then(|| filled(4, &format!("({name} {})", entries.join(" "))))
        };
        let armies: Vec<_> = SEATS.map(Some).into_iter().chain([None]).filter_map(army).collect();
        if armies.is_empty() { String::new() } else { format!("  (board-setup\n{})", armies.join("\n")) }
    }

    fn piece(&mut self, id: PieceId) -> Result<String> {
        let (definition, piece) = (self.definition, &self.definition.pieces[id]);
        let has_kinds = definition.turns.must_capture
            || !definition.turns.priority.is_empty()
            || definition.turns.opening.iter().any(|(_, kind)| kind.is_some())
            || definition.pieces.iter().flat_map(|piece| &piece.paths).any(|path| path.then.is_some());
        let mut calls = BTreeMap::<_, Vec<String>>::new();
        for path in definition.all_paths(id) {
            let mut blocks =
                Blocks { definition, words: &mut self.words, minds_moving: &self.minds_moving, piece: id };
            let written = blocks.of(&path, limits::LOWERED_BLOCKS - self.blocks).ok_or_else(|| {
                let most = grouped(limits::LOWERED_BLOCKS);
                let error = Error::limit(format!("the moves unfold into more than {most} blocks of ZRF"));
                path.source.0.iter().fold(error, |error, span| error.at(span, "the limit falls here"))
            })?;
            self.blocks += written.len();
            let list = calls.entry((path.is_drop, &*path.kind != ORDINARY, path.kind.clone())).or_default();
            list.extend(written.into_iter().map(|block| self.macros.call(block, &mut self.words)));
        }

        let mut lines = vec![format!("  (piece\n    (name {})", piece.name)];
        lines.extend(self.minds_moving[id].then(|| format!("    (attribute {UNMOVED} true)")));
        lines.extend(definition.chains.removes_at_end.then(|| format!("    (attribute {JUMPED} false)")));
        for (is_drop, keyword) in [(false, "moves"), (true, "drops")] {
            let groups = calls.iter().filter(|(key, _)| key.0 == is_drop).map(|((.., kind), calls)| {
                let label = if has_kinds { format!("      (move-type {kind})\n") } else { String::new() };
                label + &filled(6, &calls.join(" ")).replace("\n  ", "\n")
            });
            let groups: Vec<_> = groups.collect();
            lines.extend((!groups.is_empty()).then(|| format!("    ({keyword}\n{})", groups.join("\n"))));
        }
        Ok(lines.join("\n") + ")")
    }
}
