//! Positions as FEN and moves as UCI, for a game that has a definition.

use std::sync::Arc;

use zrf_base::{
    Budget,
    diagnostic::{Error, Result, shortened},
};
use zrf_definition::{
    Castling, Cell, Contents, Definition, Path, PieceId, SEATS, Seat,
    formats::{
        Format, Letters,
        fen::{self, Fen},
    },
};
use zrf_engine::game::{Event, Game};
use zrf_rules::{
    Ignored, Rules, Square,
    interpreter::{Move, Piece, Position},
};

use super::{Bridge, Lifted, Request, bridge::Man};

pub struct FenUciCodec {
    pub definition: Definition,
    pub bridge: Bridge,
    letters: Letters,
}

impl FenUciCodec {
    /// It fails unless the game converts exactly, and FEN can hold its positions.
    pub fn of(rules: &Arc<Rules>, definition: Option<&Definition>, budget: Budget) -> Result<Self> {
        let unfit =
            |why: &str| Error::usage(format!("`{}` has no FEN or UCI: {why}", shortened(rules.title())));
        let Lifted { definition, bridge, .. } = match definition
            .map(|definition| Lifted::given(rules, definition))
        {
            Some(given) => given,
            None => {
                // A position has no past, so the rules that depend on one do not bear on how it is written.
                let request = Request {
                    format: Format::Native,
                    number: None,
                    is_lossy: false,
                    wants_example: false,
                    ignored: Ignored::ALL,
                };
                let conversion = super::convert(rules, None, request, budget)?;
                let is_exact = conversion.is_exact();
                let lifted = conversion.lifted.filter(|_| is_exact);
                lifted
                    .ok_or_else(|| unfit("it does not convert").hint("`zrf convert --to native` says why"))?
            }
        };
        let letters = Letters::new(&definition);
        match () {
            () if !letters.are_enough() => Err(unfit("it has more types of piece than there are letters")),
            () if !definition.board.extra.is_empty() => Err(unfit("it has squares beside the board")),
            () if definition.setup.values().any(|(owner, _)| owner.is_none()) => {
                Err(unfit("it has pieces of neither side"))
            }
            () => Ok(Self { definition, bridge, letters }),
        }
    }

    fn man(&self, position: &Position, square: Square) -> Option<(Seat, Man)> {
        let piece = position.squares[square]?;
        self.bridge.seat(piece.owner).zip(self.bridge.man(piece))
    }

    fn castlings(&self) -> impl Iterator<Item = (PieceId, &Castling)> {
        self.definition
            .pieces
            .iter()
            .enumerate()
            .flat_map(|(id, piece)| piece.castlings.iter().map(move |castling| (id, castling)))
    }

    /// The count of moves since a capture is always 0, since no rule reads it.
    pub fn fen(&self, game: &Game) -> String {
        let (position, board) = (game.position(), &self.definition.board);
        let is_ready = |cell, seat, pieces: &[PieceId]| {
            let man = self.bridge.square(cell).and_then(|square| self.man(position, square));
            man.is_some_and(|(own, man)| {
                own == seat
                    && pieces.contains(&man.piece)
                    && (man.is_unmoved || !self.bridge.has_states(man.piece))
            })
        };
        let open = self.castlings().filter(|&(id, one)| {
            is_ready(one.from, one.seat, &[id]) && is_ready(one.partner, one.seat, &one.with)
        });
        let held = position.stores.iter().filter_map(|(&(owner, kind), &count)| {
            let man = self.bridge.man(Piece::new(game.rules(), owner, kind))?;
            Some(((self.bridge.seat(owner)?, man.piece), count))
                .filter(|_| self.definition.pieces[man.piece].in_hand != [0, 0])
        });
        let men = self.bridge.squares().filter_map(|(square, cell)| {
            self.man(position, square).map(|(seat, man)| (cell, (seat, man.piece)))
        });
        let steps = game
            .history()
            .filter(|(before, event)| matches!(event, Event::Step(_)) && before.chain.is_none());
        let fen = Fen {
            men: men.collect(),
            holes: board.holes.clone(),
            hands: held.collect(),
            to_move: self.bridge.seat(game.to_move()).unwrap_or_default(),
            rights: fen::rights(open.map(|(_, castling)| castling)),
            passed: self.passed(position).unwrap_or_default(),
            clock: 0,
            move_number: 1 + steps
                .filter(|(before, _)| {
                    game.rules().turns[before.turn].player == self.bridge.seats[Seat::North]
                })
                .count(),
        };
        fen.text(board, &self.letters)
    }

    fn passed(&self, position: &Position) -> Option<Vec<Cell>> {
        let (board, (seat, man)) = (&self.definition.board, self.man(position, position.last_to?)?);
        let (from, to) = (self.bridge.cells[position.last_from?]?, self.bridge.cells[position.last_to?]?);
        (!self.definition.pieces[man.piece].en_passant.is_empty()).then_some(())?;
        self.definition.rushes().into_keys().find_map(|way| {
            let line: Vec<_> = board.ray(from, way.seen_by(seat)).collect();
            Some(line[..line.iter().position(|&cell| cell == to)?].to_vec())
        })
    }

    pub fn square_name(&self, square: Square) -> String {
        self.bridge.cells[square].map(|cell| self.definition.board.plain_name(cell)).unwrap_or_default()
    }

    /// As in `e2e4`, `e7e8q` and `P@b2`. A pass is `0000`.
    pub fn uci(&self, rules: &Rules, before: &Position, step: &Move) -> String {
        let Some(leg) = step.key_leg() else { return "0000".into() };
        let was = self.bridge.man(leg.piece).map(|man| man.piece);
        let is =
            before.moved(rules, step).and_then(|after| self.man(&after, leg.to)).map(|(_, man)| man.piece);
        let letter = |seat, piece: Option<PieceId>| self.letters.word(seat, piece.as_slice());
        let to = self.square_name(self.telling_partner(step).unwrap_or(leg.to));
        match leg.from {
            Some(from) => {
                format!("{}{to}{}", self.square_name(from), letter(Seat::North, is.filter(|_| is != was)))
            }
            None => format!("{}@{to}", letter(Seat::South, was)),
        }
    }

    /// A castling that an ordinary move could be taken for is written as a move onto the partner.
    fn telling_partner(&self, step: &Move) -> Option<Square> {
        let leg = step.key_leg().filter(|_| step.legs.len() > 1)?;
        let (from, to) = (self.bridge.cells[leg.from?]?, self.bridge.cells[leg.to]?);
        let piece = &self.definition.pieces[self.bridge.man(leg.piece)?.piece];
        let castling = piece.castlings.iter().find(|one| (one.from, one.to) == (from, to))?;
        let offset = self.definition.board.offset(from, to)?.seen_by(castling.seat);
        let is_alike = piece.paths.iter().filter_map(Path::plain_line).any(|(way, range, contents)| {
            contents.includes(Contents::EMPTY)
                && (range.min..=range.max).any(|steps| way * i32::from(steps) == offset)
        });
        self.bridge.square(castling.partner).filter(|_| is_alike)
    }

    /// What ends a move that makes a piece of this type.
    pub fn promotion_letter(&self, piece: Piece) -> Option<char> {
        Some(self.letters.of(Seat::North, self.bridge.man(piece)?.piece))
    }

    pub fn uci_history(&self, game: &Game) -> Vec<String> {
        let steps = game.history().filter_map(|(before, event)| match event {
            Event::Step(step) => Some(self.uci(game.rules(), before, step)),
            Event::Edits(_) => None,
        });
        steps.collect()
    }

    /// A piece is unmoved if it has a castling right, or else if it stands where one starts.
    pub fn position(&self, rules: &Rules, text: &str) -> Result<Position> {
        let fault = |why: String| {
            Error::usage(format!("the FEN cannot be read: {why}"))
                .advice(format!("the start is {}", self.start()))
        };
        let fen = Fen::read(text, &self.definition.board, &self.letters).map_err(fault)?;
        if let Some(&cell) = fen
            .men
            .keys()
            .chain(&fen.holes)
            .find(|cell| self.definition.board.holes.contains(cell) != fen.holes.contains(cell))
        {
            return Err(fault(format!(
                "{} must be a hole just if the board has one there",
                self.definition.board.plain_name(cell)
            )));
        }
        let mut position = Position::start(rules);
        let lacking = |seat: Seat, piece: PieceId| {
            fault(format!(
                "{} never has a {}",
                self.definition.players[seat], self.definition.pieces[piece].name
            ))
        };
        for (square, cell) in self.bridge.squares() {
            let placed = |&(seat, piece): &(Seat, PieceId)| {
                let mut rights = self
                    .castlings()
                    .filter(|(_, one)| one.seat == seat && [one.from, one.partner].contains(&cell))
                    .peekable();
                let is_home = self.definition.setup.get(&cell) == Some(&(Some(seat), piece));
                let is_unmoved = if rights.peek().is_some() {
                    rights.any(|(_, one)| fen.grants(one, &self.definition.board))
                } else {
                    is_home
                };
                self.bridge.piece(rules, seat, Man { piece, is_unmoved }).ok_or_else(|| lacking(seat, piece))
            };
            position.squares[square] = fen.men.get(&cell).map(placed).transpose()?;
        }
        position.stores.retain(|&(owner, kind), _| self.bridge.man(Piece::new(rules, owner, kind)).is_none());
        for (&(seat, piece), &count) in &fen.hands {
            let own = self
                .bridge
                .piece(rules, seat, Man { piece, is_unmoved: true })
                .ok_or_else(|| lacking(seat, piece))?;
            position.stores.insert((own.owner, own.kind), count);
        }
        position.turn = (rules.repeat_from..rules.turns.len())
            .find(|&turn| rules.turns[turn].player == self.bridge.seats[fen.to_move])
            .unwrap_or(0);
        position.last_mover = Some(self.bridge.seats[fen.to_move.other()]);
        if !fen.passed.is_empty() {
            let (from, to) = self
                .rush_over(&fen)
                .ok_or_else(|| fault("no piece can just have passed its square for en passant".into()))?;
            (position.last_from, position.last_to) = (self.bridge.square(from), self.bridge.square(to));
        }
        Ok(position)
    }

    fn rush_over(&self, fen: &Fen) -> Option<(Cell, Cell)> {
        let (board, seat) = (&self.definition.board, fen.to_move.other());
        self.definition.rushes().into_keys().find_map(|way| {
            let beyond = |way| board.ray(*fen.passed.first()?, way).find(|cell| !fen.passed.contains(cell));
            let (from, to) = (beyond(-way.seen_by(seat))?, beyond(way.seen_by(seat))?);
            (!fen.men.contains_key(&from) && fen.men.get(&to).is_some_and(|man| man.0 == seat))
                .then_some((from, to))
        })
    }

    fn start(&self) -> String {
        let named = |(id, piece): (PieceId, &zrf_definition::Piece)| {
            format!("{} {}", self.letters.of(SEATS[0], id), piece.name)
        };
        let letters: Vec<_> = self.definition.pieces.iter().enumerate().map(named).collect();
        format!(
            "{}\nthe letters are {}",
            Fen::start(&self.definition).text(&self.definition.board, &self.letters),
            letters.join(", ")
        )
    }
}
