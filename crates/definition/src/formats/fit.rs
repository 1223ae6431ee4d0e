//! Cutting a definition down to what another program can hold, with a record of each cut.

use zrf_base::diagnostic::Span;
use zrf_rules::RuleKind;

use super::{Letters, Loss, Written, gaits::Gaits, loss::LEFT_OUT};
use crate::{
    Aim, Board, Castling, Cell, Cells, Chains, Definition, Goal, ORDINARY, Pass, Path, PieceId, Seat, Vector,
    Verdict, Zone, betza,
};

pub(super) struct Fit {
    /// What is left.
    pub definition: Definition,
    pub letters: Letters,
    program: &'static str,
    losses: Vec<Loss>,
}

impl Fit {
    /// Takes out what no other program has: opening turns, priorities, chains, passing, and pieces or squares apart.
    pub fn new(definition: &Definition, program: &'static str, most: Vector, most_squares: i32) -> Self {
        let letters = Letters::new(definition);
        let mut fit = Self { definition: definition.clone(), letters, program, losses: Vec::new() };
        fit.crop(most, most_squares);
        let Definition { turns, chains, setup, pieces, .. } = definition;
        let span_of = |is_meant: &dyn Fn(&Path) -> bool| {
            pieces.iter().flat_map(|piece| &piece.paths).find(|path| is_meant(path))?.source.0.clone()
        };
        if !turns.opening.is_empty() {
            fit.losses.push(Loss::of_opening(program, span_of(&|path| &*path.kind != ORDINARY)));
        } else if !turns.priority.is_empty() {
            fit.lack(
                "move priorities",
                "has no priorities but forced captures",
                LEFT_OUT,
                span_of(&|path| path.kind == turns.priority[0]),
            );
        }
        if let Some(span) = pieces
            .iter()
            .flat_map(|piece| &piece.paths)
            .find(|path| path.then.is_some())
            .map(|path| path.source.0.clone())
        {
            fit.lack("chains", "has one move in each turn", "each step is a whole move", span);
        }
        if turns.pass != Pass::Never {
            fit.losses.push(Loss::of_passing(program));
        }
        if let Some((_, piece)) = setup.values().find(|(owner, _)| owner.is_none()) {
            fit.lack(
                "a neutral piece",
                "has only the two sides' pieces",
                LEFT_OUT,
                pieces[*piece].span.clone(),
            );
        }
        if !fit.letters.are_enough() {
            fit.lack(
                "so many piece types",
                "has a letter for each, and so 26",
                "some share the letter ?",
                None,
            );
        }

        for id in (0..pieces.len()).filter(|&id| !pieces[id].en_passant.is_empty()) {
            let is_confined = Gaits::of(&pieces[id].paths).confined_to.is_some();
            if is_confined || definition.promotes_en_passant(id) {
                let why = "has no capture en passant that promotes, or for a piece that is confined";
                fit.lack_of_piece("the capture en passant", id, why, "the program's rule holds");
            }
        }
        for goal in definition.goals.iter().filter(|goal| goal.is_placed_at_start(definition)) {
            let why = "judges otherwise a goal that holds at the start";
            fit.lack("a goal that is met already", why, "the program's rule holds", goal.span.clone());
        }

        let own = &mut fit.definition;
        own.setup.retain(|_, (owner, _)| owner.is_some());
        let is_opening = |path: &Path| {
            &*path.kind != ORDINARY && turns.opening.iter().any(|(_, kind)| kind.as_ref() == Some(&path.kind))
        };
        for paths in own.pieces.iter_mut().map(|piece| &mut piece.paths) {
            paths.retain(|path| !is_opening(path));
            paths.iter_mut().for_each(|path| (path.kind, path.then) = (ORDINARY.into(), None));
        }
        (own.turns.opening, own.turns.priority, own.turns.pass) = Default::default();
        own.chains = Chains { crowning: chains.crowning, ..Chains::default() };
        fit
    }

    /// `why` goes on from the program's name.
    pub fn lack(&mut self, rule: impl Into<String>, why: &str, remedy: &'static str, span: Option<Span>) {
        let rule = rule.into();
        if !self.losses.iter().any(|loss| loss.rule == rule) {
            self.losses.push(Loss::new(rule, format!("{} {why}", self.program), remedy, span));
        }
    }

    pub fn lack_of_piece(&mut self, what: &str, piece: PieceId, why: &str, remedy: &'static str) {
        let own = &self.definition.pieces[piece];
        let span = own.paths.first().and_then(|path| path.source.0.clone());
        self.lack(format!("{what} of {}", own.name), why, remedy, own.span.clone().or(span));
    }

    /// The paths are named in XBetza, where that can say them.
    pub fn lack_paths(&mut self, piece: PieceId, paths: &[&Path], why: &str) {
        let Some(first) = paths.first() else { return };
        let spelling = betza::spell(paths, &self.definition.board, betza::Dialect::Whole);
        let moves = if spelling.rest.is_empty() && !spelling.terms.is_empty() {
            format!(" ({})", spelling.text())
        } else {
            String::new()
        };
        let rule = format!(
            "a {} of {}",
            if first.is_drop { "drop" } else { "move" },
            self.definition.pieces[piece].name
        );
        self.lack(rule, &format!("{why}{moves}"), LEFT_OUT, first.source.0.clone());
    }

    pub fn lack_goal(&mut self, goal: &Goal, why: &str) {
        let aim = match goal.aim {
            Aim::Left(_) => "having so many pieces left",
            Aim::Captured => "a piece being captured",
            Aim::Reach(_) => "reaching a zone",
            Aim::Fill(_) => "filling a zone",
            Aim::Line { .. } => "making a line",
        };
        self.lack(format!("the {} by {aim}", goal.verdict.word()), why, LEFT_OUT, goal.span.clone());
    }

    /// For a program that knows repetition only as a draw.
    pub fn need_draw_by_repetition(&mut self) {
        let known = self.losses.len();
        self.need_verdict("repetition", self.definition.repetition, Verdict::Draw);
        self.losses[known..].iter_mut().for_each(|loss| loss.kind = Some(RuleKind::Repetition));
    }

    pub fn add_loss(&mut self, loss: Loss) {
        self.losses.push(loss);
    }

    pub fn need_verdict(&mut self, event: &str, own: Verdict, only: Verdict) {
        if own != only {
            self.lack(
                format!("the {} by {event}", own.word()),
                &format!("always makes it a {}", only.word()),
                "the program's rule holds",
                None,
            );
        }
    }

    /// Takes out the castlings that are not `is_fit`, and those with a rule of their own about the partner or the safe squares.
    pub fn keep_castlings(&mut self, why: &str, is_fit: impl Fn(&Definition, PieceId, &Castling) -> bool) {
        let definition = &self.definition.clone();
        for id in 0..definition.pieces.len() {
            for mut castling in std::mem::take(&mut self.definition.pieces[id].castlings) {
                let span = castling.source.0.clone();
                let (board, piece) = (&definition.board, &definition.pieces[id]);
                let usual = castling.usual(board, piece.is_royal);
                let rule = format!("the castling of {} to {}", piece.name, board.name(castling.to));
                let is_home = |cell, pieces: &[PieceId]| {
                    definition
                        .setup
                        .get(&cell)
                        .is_some_and(|(owner, own)| *owner == Some(castling.seat) && pieces.contains(own))
                };
                if !is_home(castling.from, &[id]) || !is_home(castling.partner, &castling.with) {
                    // Without opening turns it can never be played.
                    continue;
                }
                let is_crossing = castling.partner_to == usual.partner_to;
                if !is_crossing || !is_fit(definition, id, &castling) {
                    let why = if is_crossing { why } else { "puts the partner just behind the king" };
                    self.lack(rule, why, LEFT_OUT, span);
                    continue;
                }
                if castling.safe != usual.safe {
                    let list =
                        |cells: &Cells| if cells.is_empty() { "no square".into() } else { board.text(cells) };
                    let why = format!(
                        "wants {} to be safe, and the rules want {}",
                        list(&usual.safe),
                        list(&castling.safe)
                    );
                    self.lack(rule, &why, "the program's rule holds", span);
                    castling.safe = usual.safe;
                }
                self.definition.pieces[id].castlings.push(castling);
            }
        }
    }

    /// The one piece that is royal, if each side has just one of it for good. Any others are made ordinary.
    pub fn sole_royal(&mut self) -> Option<PieceId> {
        let definition = &self.definition;
        let is_sole = |&id: &PieceId| {
            let becomes = definition
                .pieces
                .iter()
                .flat_map(|piece| &piece.promotions)
                .any(|rule| rule.choices.contains(&id));
            let counts = [Seat::South, Seat::North].map(|seat| definition.starts(Some(seat), id).len());
            counts.iter().all(|&count| count <= 1)
                && !becomes
                && definition.pieces[id].promotions.is_empty()
                && definition.pieces[id].in_hand == [0, 0]
        };
        let royal: Vec<_> =
            (0..definition.pieces.len()).filter(|&id| definition.pieces[id].is_royal).collect();
        let sole = royal.iter().copied().find(is_sole);
        for id in royal.into_iter().filter(|&id| Some(id) != sole) {
            self.lack_of_piece(
                "the royalty",
                id,
                "has one royal piece for each side, which stays what it is",
                "it is an ordinary piece",
            );
            self.definition.pieces[id].is_royal = false;
        }
        sole
    }

    pub fn is_whole(&self) -> bool {
        self.losses.is_empty()
    }

    pub fn finish(self, text: String) -> Written {
        Written { text, definition: self.definition, losses: self.losses }
    }

    /// Takes files off the edges and ranks out of the middle, and all the extra squares.
    fn crop(&mut self, most: Vector, most_squares: i32) {
        let old = self.definition.board.clone();
        let width = old.width().min(most.east);
        let height = old.height().min(most.north).min(most_squares / width);
        if (width, height) != (old.width(), old.height()) {
            let squares = if most_squares < most.east * most.north {
                format!(", and {most_squares} squares")
            } else {
                String::new()
            };
            let why = format!("has at most {} files and {} ranks{squares}", most.east, most.north);
            self.lack(
                format!("the board of {} by {}", old.width(), old.height()),
                &why,
                "files are cut from its edges, and ranks from its middle",
                None,
            );
        }
        if !old.extra.is_empty() {
            self.lack(
                "the squares beside the board",
                "has only the board",
                "they are left out, with what stands on them",
                None,
            );
        }
        let mut board = Board::new(width as usize, height as usize);
        let moved = |cell: Cell| {
            let place = old.place(cell)?;
            let north = if place.north < height / 2 {
                Some(place.north)
            } else {
                Some(place.north - (old.height() - height)).filter(|&north| north >= height / 2)
            };
            Board::new(width as usize, height as usize)
                .slot(Vector::new(place.east - (old.width() - width) / 2, north?))
        };
        let cells = |cells: &Cells| cells.iter().filter_map(|&cell| moved(cell)).collect::<Cells>();
        let shift = |zone: &mut Zone| *zone = zone.each_ref().map(cells);
        board.holes = cells(&old.holes);

        let own = &mut self.definition;
        own.setup = own.setup.iter().filter_map(|(&cell, &man)| Some((moved(cell)?, man))).collect();
        for piece in &mut own.pieces {
            piece.promotions.iter_mut().for_each(|rule| shift(&mut rule.zone));
            for path in &mut piece.paths {
                path.from
                    .iter_mut()
                    .chain(path.legs.iter_mut().filter_map(|leg| leg.zone.as_mut()))
                    .for_each(shift);
            }
            piece.castlings.retain_mut(|castling| {
                castling.safe = cells(&castling.safe);
                let ends =
                    [&mut castling.from, &mut castling.to, &mut castling.partner, &mut castling.partner_to];
                ends.into_iter().all(|cell| moved(*cell).map(|new| *cell = new).is_some())
            });
        }
        for goal in &mut own.goals {
            if let Aim::Reach(zone) | Aim::Fill(zone) = &mut goal.aim {
                shift(zone);
            }
        }
        own.board = board;
    }
}
