//! `info --piece`: diagrams of how a piece moves, made from its behaviour alone.

mod analysis;

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use zrf::{
    Move, Result, Rules,
    ir::{PieceType, Square, interpreter::Position},
    notation::display_text,
};

use self::analysis::{MoveAnalysis, Reach, TestPosition, landing};
use crate::cli::{output::wrapped, selection::look_up, terminal::Diagram};

/// Moves that are spelt out under a diagram.
const LISTED_MOVES: usize = 10;

/// A piece with at most one move in the middle is drawn from another square, but not one with more targets than this.
const MAX_PAWN_TARGETS: usize = 4;

const MARKS: [(char, &str); 6] = [
    ('*', "moves or captures"),
    ('o', "moves, if the square is empty"),
    ('x', "only captures, by landing"),
    ('!', "takes an enemy there without landing on it"),
    ('~', "unless something is in the way"),
    ('+', "may be dropped"),
];

pub(super) fn description(rules: &Rules, piece: &str, at: Option<&str>) -> Result<String> {
    rules.plug_in_error().map_or(Ok(()), Err)?;
    let kind = look_up(rules, &rules.names.pieces, "piece", piece)?;
    let at = at.map(|square| look_up(rules, &rules.names.squares, "position", square)).transpose()?;
    let start = Position::start(rules);
    let analysis = MoveAnalysis::new(rules, kind, Diagram::new(rules, &start, &[]).squares());
    let mut description = Description { rules, analysis, sections: Vec::new(), marks: BTreeSet::new() };

    description.add_heading(kind);
    let introduction = description.sections.len();
    if !rules.pieces[kind].moves.is_empty() {
        // Move code may not end on a board that the game never reaches, such as one with no king.
        if let Err(fault) = description.draw_moves(at) {
            description
                .sections
                .push(wrapped("", &format!("Trying it on a cleared board was given up: {fault}.")));
        }
        if description.marks.is_empty() {
            description.list_first_moves(&start)?;
        }
    }
    if !rules.pieces[kind].drops.is_empty() {
        description.draw_drops(&start)?;
    }
    if description.sections.len() == introduction {
        description.sections.push("It has no moves of its own.".into());
    }
    let key = MARKS.iter().filter(|(mark, _)| description.marks.contains(mark));
    let key: Vec<_> = key.map(|(mark, meaning)| format!("{mark} {meaning}")).collect();
    description.sections.extend((!key.is_empty()).then(|| key.join("\n")));
    Ok(description.sections.join("\n\n"))
}

struct Description<'r> {
    rules: &'r Rules,
    analysis: MoveAnalysis<'r>,
    sections: Vec<String>,
    /// The marks that the key must explain.
    marks: BTreeSet<char>,
}

impl Description<'_> {
    fn add_heading(&mut self, kind: PieceType) {
        let presentation = &self.rules.presentation;
        let owner = presentation.translated(&self.rules.names.players[self.analysis.piece.owner]);
        let help = presentation.pieces[kind]
            .help
            .iter()
            .map(|help| wrapped("", &help.displayed().replace('\n', "  ")));
        let lines: Vec<_> = [format!("{owner} {}", self.piece_name(kind))].into_iter().chain(help).collect();
        self.sections.push(lines.join("\n"));
    }

    fn draw_moves(&mut self, at: Option<Square>) -> Result<()> {
        let range = self.analysis.range()?;
        let targets = |origin, moves: &[Move]| {
            moves.iter().filter_map(|step| landing(step, origin)).collect::<BTreeSet<_>>()
        };
        let target_count = |(origin, moves): &(Square, Vec<Move>)| targets(*origin, moves).len();
        // A pawn has more moves at home. A piece on a holding square may go nearly anywhere, which says nothing about it.
        let pawn_home = range
            .iter()
            .rev()
            .filter(|place| target_count(place) <= MAX_PAWN_TARGETS)
            .max_by_key(|place| target_count(place));
        let best = range.first().filter(|middle| target_count(middle) > 1).or(pawn_home).or(range.first());
        let Some(origin) = at.or(best.map(|(origin, _)| *origin)) else { return Ok(()) };

        let alone = self.analysis.alone(origin)?;
        self.draw(&format!("Alone on {}", self.square_name(origin)), &alone, origin);
        let mut shown_gain = 0;
        for (other, noun) in [(self.analysis.enemy, "an enemy"), (Some(self.analysis.friend), "a friend")] {
            let best = other.map(|other| self.analysis.with_hurdle(&alone, origin, other)).transpose()?;
            // A hurdle of either side is shown once.
            if let Some((square, gain, test_position)) =
                best.flatten().filter(|(_, gain, _)| *gain > shown_gain)
            {
                self.draw(&format!("With {noun} on {}", self.square_name(square)), &test_position, origin);
                shown_gain = gain;
            }
        }
        self.list_promotions(&range);
        Ok(())
    }

    fn draw(&mut self, heading: &str, test_position: &TestPosition, origin: Square) {
        if test_position.reach.is_empty() {
            let moves = self.move_list(&test_position.position, test_position.moves.iter());
            return self.sections.push(if moves.is_empty() {
                format!("{heading} it has no move.")
            } else {
                format!("{heading}:\n{moves}")
            });
        }
        let marks = test_position.reach.iter().map(|(&square, &reach)| (square, mark(reach))).collect();
        let mut section = format!("{heading}:\n\n{}", self.board(&test_position.position, marks));
        let stays = test_position.moves.iter().filter(|step| landing(step, origin).is_none());
        let others =
            self.move_list(&test_position.position, stays.chain(test_position.special_moves(origin)));
        if !others.is_empty() {
            section += &format!("\n\nMoves that the marks do not show:\n{others}");
        }
        self.sections.push(section);
    }

    fn list_promotions(&mut self, range: &[(Square, Vec<Move>)]) {
        let mut on_square: BTreeMap<Square, BTreeSet<PieceType>> = BTreeMap::new();
        for (origin, step) in
            range.iter().flat_map(|(origin, moves)| moves.iter().map(move |step| (*origin, step)))
        {
            if let Some((target, kind)) = landing(step, origin).zip(self.analysis.promotion(step, origin)) {
                on_square.entry(target).or_default().insert(kind);
            }
        }
        let mut by_types: IndexMap<_, Vec<_>> = IndexMap::new();
        for (square, kinds) in on_square {
            by_types.entry(kinds).or_default().push(self.square_name(square));
        }
        let lines = by_types.iter().map(|(kinds, squares)| {
            let names: Vec<_> = kinds.iter().map(|&kind| self.piece_name(kind)).collect();
            wrapped("", &format!("On {} it can become: {}.", squares.join(" "), names.join(", ")))
        });
        let lines: Vec<_> = lines.collect();
        self.sections.extend((!lines.is_empty()).then(|| lines.join("\n")));
    }

    fn list_first_moves(&mut self, start: &Position) -> Result<()> {
        let moves = self.move_list(start, self.analysis.first_moves()?.iter());
        self.sections.push(if moves.is_empty() {
            "It has no move in the starting position.".into()
        } else {
            format!("In the starting position:\n{moves}")
        });
        Ok(())
    }

    fn draw_drops(&mut self, start: &Position) -> Result<()> {
        let (free, taken): (Vec<_>, Vec<_>) =
            self.analysis.drops()?.into_iter().partition(|&square| start.squares[square].is_none());
        if !free.is_empty() {
            let board = self.board(start, free.iter().map(|&square| (square, "+".into())).collect());
            self.sections.push(format!("From the store, in the starting position:\n\n{board}"));
        }
        if !taken.is_empty() {
            let squares: Vec<_> = taken.iter().map(|&square| self.square_name(square)).collect();
            let text = format!("At the start it may be dropped onto the pieces on {}.", squares.join(" "));
            self.sections.push(wrapped("", &text));
        } else if free.is_empty() {
            self.sections.push("It has drops, but none in the starting position.".into());
        }
        Ok(())
    }

    fn board(&mut self, position: &Position, marks: BTreeMap<Square, String>) -> String {
        self.marks.extend(marks.values().flat_map(|mark| mark.chars()));
        Diagram::new(self.rules, position, &[]).marked(marks).board_and_legend().0
    }

    fn move_list<'m>(&self, position: &Position, moves: impl Iterator<Item = &'m Move>) -> String {
        let texts: BTreeSet<_> =
            moves.map(|step| format!("  {}", display_text(self.rules, position, step))).collect();
        let more = (texts.len() > LISTED_MOVES).then(|| format!("  and {} more", texts.len() - LISTED_MOVES));
        texts.into_iter().take(LISTED_MOVES).chain(more).collect::<Vec<_>>().join("\n")
    }

    fn piece_name(&self, kind: PieceType) -> &str {
        self.rules.presentation.translated(&self.rules.names.pieces[kind])
    }

    fn square_name(&self, square: Square) -> &str {
        self.rules.presentation.translated(&self.rules.names.squares[square])
    }
}

fn mark(reach: Reach) -> String {
    let action = match (reach.moves, reach.captures) {
        (true, true) => "*",
        (true, false) => "o",
        (false, true) => "x",
        (false, false) => "",
    };
    let qualifier = if reach.takes_in_passing {
        "!"
    } else if reach.is_blockable {
        "~"
    } else {
        ""
    };
    format!("{action}{qualifier}")
}
