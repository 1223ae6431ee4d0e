//! `info --piece`: diagrams of how a piece moves, made from its behaviour alone.

mod survey;

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use zrf::{
    Move, Result, Rules,
    internals::engine::notation::shown_text,
    ir::{PieceType, Square, interpreter::Position},
};

use self::survey::{Reach, Scene, Survey, landing};
use crate::cli::{output::wrapped, selection::look_up, terminal::Diagram};

/// Moves that are spelt out under a diagram.
const LISTED_MOVES: usize = 10;

/// The most squares that a piece with little room in the middle is believed to reach from elsewhere.
const MODEST_ROOM: usize = 4;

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
    let survey = Survey::new(rules, kind, Diagram::new(rules, &start, &[]).squares());
    let mut page = Page { rules, survey, sections: Vec::new(), marks: BTreeSet::new() };

    page.introduce(kind);
    let introduction = page.sections.len();
    if !rules.pieces[kind].moves.is_empty() {
        // Move code may not end on a board that the game never reaches, such as one with no king.
        if let Err(fault) = page.draw_moves(at) {
            page.sections.push(wrapped("", &format!("Trying it on a cleared board was given up: {fault}.")));
        }
        if page.marks.is_empty() {
            page.list_first_moves(&start)?;
        }
    }
    if !rules.pieces[kind].drops.is_empty() {
        page.draw_drops(&start)?;
    }
    if page.sections.len() == introduction {
        page.sections.push("It has no moves of its own.".into());
    }
    let key = MARKS.iter().filter(|(mark, _)| page.marks.contains(mark));
    let key: Vec<_> = key.map(|(mark, meaning)| format!("{mark} {meaning}")).collect();
    page.sections.extend((!key.is_empty()).then(|| key.join("\n")));
    Ok(page.sections.join("\n\n"))
}

struct Page<'r> {
    rules: &'r Rules,
    survey: Survey<'r>,
    sections: Vec<String>,
    /// The marks that the key must explain.
    marks: BTreeSet<char>,
}

impl Page<'_> {
    fn introduce(&mut self, kind: PieceType) {
        let look = &self.rules.presentation;
        let owner = look.translated(&self.rules.names.players[self.survey.piece.owner]);
        let help =
            look.pieces[kind].help.iter().map(|help| wrapped("", &help.displayed().replace('\n', "  ")));
        let lines: Vec<_> = [format!("{owner} {}", self.piece_name(kind))].into_iter().chain(help).collect();
        self.sections.push(lines.join("\n"));
    }

    fn draw_moves(&mut self, at: Option<Square>) -> Result<()> {
        let range = self.survey.range()?;
        let targets = |origin, moves: &[Move]| {
            moves.iter().filter_map(|step| landing(step, origin)).collect::<BTreeSet<_>>()
        };
        let room = |(origin, moves): &(Square, Vec<Move>)| targets(*origin, moves).len();
        // A pawn shows more at home. A piece in hand, which may go nearly anywhere, shows nothing of itself.
        let modest =
            range.iter().rev().filter(|place| room(place) <= MODEST_ROOM).max_by_key(|place| room(place));
        let best = range.first().filter(|middle| room(middle) > 1).or(modest).or(range.first());
        let Some(origin) = at.or(best.map(|(origin, _)| *origin)) else { return Ok(()) };

        let alone = self.survey.alone(origin)?;
        self.draw(&format!("Alone on {}", self.square_name(origin)), &alone, origin);
        let mut shown_gain = 0;
        for (other, noun) in [(self.survey.enemy, "an enemy"), (Some(self.survey.friend), "a friend")] {
            let best = other.map(|other| self.survey.with_hurdle(&alone, origin, other)).transpose()?;
            // A hurdle of either side is shown once.
            if let Some((square, gain, scene)) = best.flatten().filter(|(_, gain, _)| *gain > shown_gain) {
                self.draw(&format!("With {noun} on {}", self.square_name(square)), &scene, origin);
                shown_gain = gain;
            }
        }
        self.list_promotions(&range);
        Ok(())
    }

    fn draw(&mut self, heading: &str, scene: &Scene, origin: Square) {
        if scene.reach.is_empty() {
            let moves = self.move_list(&scene.position, scene.moves.iter());
            return self.sections.push(if moves.is_empty() {
                format!("{heading} it has no move.")
            } else {
                format!("{heading}:\n{moves}")
            });
        }
        let marks = scene.reach.iter().map(|(&square, &reach)| (square, mark(reach))).collect();
        let mut section = format!("{heading}:\n\n{}", self.board(&scene.position, marks));
        let stays = scene.moves.iter().filter(|step| landing(step, origin).is_none());
        let others = self.move_list(&scene.position, stays.chain(scene.special_moves(origin)));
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
            if let Some((target, kind)) = landing(step, origin).zip(self.survey.promotion(step, origin)) {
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
        let moves = self.move_list(start, self.survey.first_moves()?.iter());
        self.sections.push(if moves.is_empty() {
            "It has no move in the starting position.".into()
        } else {
            format!("In the starting position:\n{moves}")
        });
        Ok(())
    }

    fn draw_drops(&mut self, start: &Position) -> Result<()> {
        let (free, taken): (Vec<_>, Vec<_>) =
            self.survey.drops()?.into_iter().partition(|&square| start.squares[square].is_none());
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
            moves.map(|step| format!("  {}", shown_text(self.rules, position, step))).collect();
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
    let deed = match (reach.moves, reach.captures) {
        (true, true) => "*",
        (true, false) => "o",
        (false, true) => "x",
        (false, false) => "",
    };
    let rider = if reach.takes_in_passing {
        "!"
    } else if reach.is_blockable {
        "~"
    } else {
        ""
    };
    format!("{deed}{rider}")
}
