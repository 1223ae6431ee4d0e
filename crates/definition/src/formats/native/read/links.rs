//! Reads runs of squares: the `lines` of a board, and `[links]`.

use std::collections::BTreeMap;

use zrf_base::diagnostic::{Error, Result, Span, shortened};

use super::{Reader, checked_name, span_in_string};
use crate::{
    Board, Cell, Link, Seat, Vector,
    formats::native::{
        HERE,
        model::PerPlayer,
        value::{List, Located, Map, ScalarOrTable},
    },
};

/// Squares in the order in which a step leads through them.
type Run = Vec<Cell>;

impl Reader<'_> {
    pub(super) fn read_lines(&mut self, texts: &Located<List<String>>) -> Result<()> {
        let mut lines = Vec::new();
        for text in texts.iter() {
            let runs = self.runs(text, &self.span(text))?;
            for run in &runs {
                self.targets(std::slice::from_ref(run), &self.span(text))?;
                if run[1..run.len() - 1].contains(&run[run.len() - 1]) {
                    return Err(self.error(text, "a line may come back only to its first point"));
                }
            }
            lines.extend(runs);
        }
        if lines.len() > Board::MAX_POINTS {
            return Err(self.too_many("lines", Board::MAX_POINTS, texts));
        }
        let board = &mut self.definition.board;
        let fault = board.set_lines(lines).err().map(|(one, other)| (board.name(one), board.name(other)));
        if let Some((one, other)) = fault {
            let message = format!(
                "the line from {one} to {other} overlaps another, or is neither straight nor diagonal"
            );
            return Err(self.error(texts, message).hint("lines at any angle need `shape = \"graph\"`"));
        }
        if self.definition.board.lines.link_count() > Board::MAX_LINKS {
            return Err(self.too_many("lines through neighbouring points", Board::MAX_LINKS, texts));
        }
        Ok(())
    }

    fn too_many<T>(&self, things: &str, limit: usize, value: &Located<T>) -> Error {
        Error::limit(format!("there may be {limit} {things}")).at(&self.span(value), "")
    }

    pub(super) fn read_links(&mut self, links: &Map<PerPlayer<String>>) -> Result<()> {
        if let Some((name, _)) = links.0.get(Board::MAX_LINKS) {
            return Err(self.too_many("links", Board::MAX_LINKS, name));
        }
        for (name, value) in &links.0 {
            let link = Link::new(self.link_name(name)?, self.link_targets(value)?);
            self.definition.board.links.push(link);
        }
        Ok(())
    }

    fn link_name(&self, key: &Located<String>) -> Result<String> {
        let (name, board) = (checked_name(key, &self.span(key))?, &self.definition.board);
        let is_taken = board.parse_heading(&name).is_some() || board.named(&name).is_some() || name == HERE;
        if is_taken || name.contains('+') || !name.starts_with(char::is_alphabetic) {
            let error = self.error(key, format!("`{name}` cannot be a link"));
            return Err(error.hint(
                "it needs a name without `+` that starts with a letter, and is no square or direction",
            ));
        }
        Ok(name)
    }

    /// For each seat, where the link leads from each square.
    fn link_targets(&self, value: &Located<PerPlayer<String>>) -> Result<Vec<BTreeMap<Cell, Cell>>> {
        let span = self.span(value);
        match &**value {
            ScalarOrTable::Scalar(text) => {
                let first = self.targets(&self.runs(text, &span)?, &span)?;
                self.definition.seats().map(|seat| self.link_image(&first, seat, &span)).collect()
            }
            ScalarOrTable::Table(table) => {
                let own = |text: &Located<String>| {
                    self.targets(&self.runs(text, &self.span(text))?, &self.span(text))
                };
                self.by_seat(table, &[])?
                    .into_iter()
                    .map(|text| text.map_or(Ok(BTreeMap::new()), own))
                    .collect()
            }
        }
    }

    fn link_image(
        &self,
        targets: &BTreeMap<Cell, Cell>,
        seat: Seat,
        span: &Span,
    ) -> Result<BTreeMap<Cell, Cell>> {
        let (board, mut image) = (&self.definition.board, BTreeMap::new());
        for (&from, &to) in targets {
            let (from, to) = (self.image(from, seat, span)?, self.image(to, seat, span)?);
            if let Some(&hole) = [from, to].iter().find(|cell| board.holes.contains(cell)) {
                let (player, hole) = (&self.definition.players[seat], board.name(hole));
                let error = Error::invalid(format!("for {player} it would lead through the hole {hole}"));
                return Err(error.at(span, "").hint("give each player their own, as a table"));
            }
            image.insert(from, to);
        }
        Ok(image)
    }

    fn targets(&self, runs: &[Run], span: &Span) -> Result<BTreeMap<Cell, Cell>> {
        let mut targets = BTreeMap::new();
        for pair in runs.iter().flat_map(|run| run.windows(2)) {
            let (from, to) = (pair[0], pair[1]);
            if from == to || *targets.entry(from).or_insert(to) != to {
                let error =
                    Error::invalid(format!("it leaves {} in two ways", self.definition.board.name(from)));
                return Err(error
                    .at(span, "")
                    .hint("name each square once, and give a branch a link or line of its own"));
            }
        }
        Ok(targets)
    }

    /// A text such as `a1-d1 d2, h1 h2`, in which commas separate the runs.
    fn runs(&self, text: &str, span: &Span) -> Result<Vec<Run>> {
        let mut runs = Vec::new();
        for part in text.split(',') {
            let mut run = Run::new();
            for word in part.split_whitespace() {
                let start = word.as_ptr().addr() - text.as_ptr().addr();
                let squares = self.squares_in_order(word).ok_or_else(|| {
                    Error::invalid(format!(
                        "`{}` is neither a square nor a straight row of squares",
                        shortened(word)
                    ))
                    .at(&span_in_string(span, text, start..start + word.len()), "")
                    .hint("write the squares in order, as in `a1 b2 c2-f2`")
                })?;
                // Two rows may share the square at their corner.
                let is_shared = squares.len() > 1 && run.last() == squares.first();
                run.extend(&squares[usize::from(is_shared)..]);
            }
            if run.len() < 2 {
                return Err(Error::invalid("it must lead from one square to another").at(span, ""));
            }
            runs.push(run);
        }
        Ok(runs)
    }

    /// One square, or those from one to another along a file, a rank or a diagonal.
    fn squares_in_order(&self, word: &str) -> Option<Run> {
        let Some((first, last)) = word.split_once('-') else { return Some(vec![self.named_cell(word)?]) };
        let board = &self.definition.board;
        let (first, last) =
            (board.coordinates(self.named_cell(first)?)?, board.coordinates(self.named_cell(last)?)?);
        let (step, length): (Vector, _) = ((last - first).signum(), (last - first).length());
        let row = (0..=length).map(|steps| board.at(first + step * steps));
        row.collect::<Option<_>>().filter(|_| first + step * length == last)
    }
}
