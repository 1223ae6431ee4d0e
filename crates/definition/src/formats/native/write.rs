//! Writes a definition as a person would, with nothing said that goes without saying.

use super::{CROWNINGS, FORMAT, NEUTRAL, PASSES, REMOVALS, word_for};
use crate::{Aim, Board, Definition, Goal, PieceId, SEATS, Seat, Verdict, Zone};

const WIDTH: usize = 110;
/// A zone that takes more is written once, under a name.
const LONGEST_INLINE_ZONE: usize = 30;

/// Keys with their values as TOML.
#[derive(Default)]
pub(super) struct Pairs(pub Vec<(String, String)>);

impl Pairs {
    pub fn add(&mut self, key: &str, value: impl Into<Option<String>>) {
        self.0.extend(value.into().map(|value| (bare(key), value)));
    }

    pub fn word(&mut self, key: &str, word: Option<&str>) {
        self.add(key, word.map(quoted));
    }

    pub fn flag(&mut self, key: &str, is_set: bool) {
        self.add(key, is_set.then(|| "true".into()));
    }

    fn lines(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(key, value)| format!("{key} = {value}"))
    }

    pub fn inline(&self) -> String {
        format!("{{ {} }}", self.lines().collect::<Vec<_>>().join(", "))
    }

    fn under(&self, heading: &str) -> String {
        [heading.to_owned()].into_iter().chain(self.lines()).collect::<Vec<_>>().join("\n")
    }

    fn section(&self, name: &str) -> Option<String> {
        (!self.0.is_empty()).then(|| self.under(&format!("[{name}]")))
    }
}

/// Text has no other control characters by now.
pub(super) fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('\t', "\\t")
    )
}

fn bare(key: &str) -> String {
    if key.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)) { key.into() } else { quoted(key) }
}

/// On one line if it is short, and else with an item on each.
pub(super) fn list(items: &[String], indent: usize) -> String {
    let line = format!("[{}]", items.join(", "));
    if line.len() + indent + 12 <= WIDTH && !line.contains('\n') {
        return line;
    }
    let margin = " ".repeat(indent);
    format!("[\n{}{margin}]", items.iter().map(|item| format!("{margin}  {item},\n")).collect::<String>())
}

pub(super) fn one_or_list(mut items: Vec<String>) -> Option<String> {
    if items.len() < 2 { items.pop() } else { Some(list(&items, 0)) }
}

/// A long text goes over several lines, which a backslash joins again.
fn prose(text: &str) -> String {
    let line = quoted(text);
    if line.len() + 14 <= WIDTH {
        return line;
    }
    let (mut lines, mut rest) = (Vec::new(), &line[1..line.len() - 1]);
    // After a backslash all white space is dropped, so a line may end only before the start of a word.
    while let Some(end) = rest
        .match_indices(' ')
        .map(|(at, _)| at + 1)
        .find(|&end| end > WIDTH - 20 && !rest[end..].starts_with(' '))
    {
        lines.push(&rest[..end]);
        rest = &rest[end..];
    }
    format!("\"\"\"\n{}\"\"\"", lines.into_iter().chain([rest]).collect::<Vec<_>>().join("\\\n"))
}

pub(super) struct Writer<'d> {
    pub definition: &'d Definition,
    zones: Pairs,
}

pub(in crate::formats) fn write(definition: &Definition) -> String {
    let mut writer = Writer { definition, zones: Pairs::default() };
    let pieces: Vec<_> = (0..definition.pieces.len()).map(|piece| writer.piece(piece)).collect();
    let goals: Vec<_> = definition.goals.iter().map(|goal| writer.goal(goal).under("[[goals]]")).collect();
    let sections = [
        Some(writer.heading().lines().collect::<Vec<_>>().join("\n")),
        writer.board().section("board"),
        writer.zones.section("zones"),
        writer.turns().section("turns"),
        writer.chains().section("chains"),
    ];
    sections.into_iter().flatten().chain(pieces).chain(goals).collect::<Vec<_>>().join("\n\n") + "\n"
}

impl Writer<'_> {
    fn heading(&self) -> Pairs {
        let (definition, mut pairs) = (self.definition, Pairs::default());
        let usual = Definition::new(String::new(), Board::new(0, 0));
        pairs.add("format", FORMAT.to_string());
        pairs.add("title", quoted(&definition.title));
        pairs.add("description", definition.description.as_deref().map(prose));
        pairs.add(
            "players",
            (definition.players != usual.players)
                .then(|| list(&definition.players.each_ref().map(|name| quoted(name)), 0)),
        );
        let unusual = |own: Verdict, usual| (own != usual).then(|| own.word());
        pairs.word("checkmate", unusual(definition.checkmate, usual.checkmate));
        pairs.word("stalemate", unusual(definition.stalemate, usual.stalemate));
        pairs.word("repetition", unusual(definition.repetition, usual.repetition));
        pairs
    }

    fn board(&self) -> Pairs {
        let (board, mut pairs) = (&self.definition.board, Pairs::default());
        let usual = Board::new(board.files.len(), board.ranks.len());
        let lines = |own: &[String], usual: &[String]| {
            if own == usual { own.len().to_string() } else { quoted(&own.join(" ")) }
        };
        pairs.add("files", lines(&board.files, &usual.files));
        pairs.add("ranks", lines(&board.ranks, &usual.ranks));
        let whole = Board { holes: usual.holes, ..board.clone() };
        pairs.add("holes", (!board.holes.is_empty()).then(|| quoted(&whole.text(&board.holes))));
        pairs.add("extra", (!board.extra.is_empty()).then(|| quoted(&board.extra.join(" "))));
        pairs
    }

    fn turns(&self) -> Pairs {
        let (Definition { turns, players, .. }, mut pairs) = (self.definition, Pairs::default());
        let opening = turns.opening.iter().map(|(seat, kind)| {
            quoted(format!("{} {}", players[*seat], kind.as_deref().unwrap_or_default()).trim())
        });
        let listed = |items: Vec<String>| (!items.is_empty()).then(|| list(&items, 0));
        pairs.add("opening", listed(opening.collect()));
        pairs.word("first", (turns.first != Seat::South).then_some(&players[turns.first]));
        pairs.flag("must-capture", turns.must_capture);
        pairs.add("priority", listed(turns.priority.iter().map(|kind| quoted(kind)).collect()));
        pairs.word("pass", word_for(&PASSES[1..], &turns.pass));
        pairs
    }

    fn chains(&self) -> Pairs {
        let (chains, mut pairs) = (self.definition.chains, Pairs::default());
        pairs.flag("longest", chains.must_be_longest);
        pairs.flag("may-stop", chains.may_stop);
        pairs.word("remove", word_for(&REMOVALS[1..], &chains.removes_at_end));
        pairs.word("promotion", word_for(&CROWNINGS[1..], &chains.crowning));
        pairs.flag("must-go-on", chains.must_land_to_go_on);
        pairs
    }

    fn shares(&self, zone: &Zone) -> Pairs {
        let (definition, mut pairs) = (self.definition, Pairs::default());
        for seat in SEATS.into_iter().filter(|&seat| !zone[seat].is_empty()) {
            pairs.add(&definition.players[seat], quoted(&definition.board.text(&zone[seat])));
        }
        pairs
    }

    fn squares(&self, zone: &Zone) -> String {
        let board = &self.definition.board;
        if board.mirrored(&zone[0]) == zone[1] {
            quoted(&board.text(&zone[0]))
        } else {
            self.shares(zone).inline()
        }
    }

    pub fn zone(&mut self, zone: &Zone) -> String {
        let text = self.squares(zone);
        if text.len() <= LONGEST_INLINE_ZONE {
            return text;
        }
        let known = self.zones.0.iter().position(|(_, known)| *known == text);
        let name = format!("zone-{}", known.unwrap_or(self.zones.0.len()) + 1);
        self.zones.add(&name, known.is_none().then_some(text));
        quoted(&name)
    }

    pub fn pieces(&self, pieces: &[PieceId]) -> Option<String> {
        let mut names: Vec<_> =
            pieces.iter().map(|&piece| quoted(&self.definition.pieces[piece].name)).collect();
        if names.len() < 2 { names.pop() } else { Some(format!("[{}]", names.join(", "))) }
    }

    fn piece(&mut self, id: PieceId) -> String {
        let (definition, mut pairs) = (self.definition, Pairs::default());
        let piece = &definition.pieces[id];
        pairs.add("letter", piece.letter.map(|letter| quoted(&letter.to_string())));
        pairs.flag("royal", piece.is_royal);
        let (starts, unowned) =
            (SEATS.map(|seat| definition.starts(Some(seat), id)), definition.starts(None, id));
        if unowned.is_empty() {
            pairs.add("start", (starts != Zone::default()).then(|| self.squares(&starts)));
        } else {
            let mut shares = self.shares(&starts);
            shares.add(NEUTRAL, quoted(&definition.board.text(&unowned)));
            pairs.add("start", shares.inline());
        }
        let hands = Pairs(
            definition
                .players
                .iter()
                .zip(piece.in_hand)
                .map(|(name, count)| (bare(name), count.to_string()))
                .collect(),
        );
        let [south, north] = piece.in_hand;
        pairs.add(
            "hand",
            (south + north > 0).then(|| if south == north { south.to_string() } else { hands.inline() }),
        );
        self.moves(id, &mut pairs);
        let promotions = piece.promotions.iter().map(|rule| {
            let mut pairs = Pairs::default();
            pairs.add("in", self.zone(&rule.zone));
            pairs.add("to", self.pieces(&rule.choices));
            pairs.inline()
        });
        pairs.add("promotion", one_or_list(promotions.collect()));
        pairs.under(&format!("[pieces.{}]", bare(&piece.name)))
    }

    fn goal(&mut self, goal: &Goal) -> Pairs {
        let mut pairs = Pairs::default();
        pairs.word("result", Some(goal.verdict.word()));
        pairs.word("side", goal.side.map(|seat| self.definition.players[seat].as_str()));
        match &goal.aim {
            Aim::Left(count) => pairs.add("left", count.to_string()),
            Aim::Captured => pairs.add("captured", self.pieces(&goal.of)),
            Aim::Reach(zone) => pairs.add("reach", self.zone(zone)),
            Aim::Fill(zone) => pairs.add("fill", self.zone(zone)),
            Aim::Line { length, along } => {
                pairs.add("line", length.to_string());
                let ways: Vec<_> = along.iter().map(|way| quoted(&way.to_string())).collect();
                pairs.add("along", (*along != Aim::ALL_LINES).then(|| list(&ways, 0)));
            }
        }
        pairs.add("of", self.pieces(&goal.of).filter(|_| goal.aim != Aim::Captured));
        pairs
    }
}
