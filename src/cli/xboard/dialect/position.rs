//! Converts positions to and from the FEN that XBoard uses.
//!
//! Such a FEN shows only the letters on the grid and in the holdings. Everything else in a position is taken from
//! the start of the game.

use zrf::{
    formats::{Colour, Coordinates, Fen, HOLE, PiecePlacement},
    ir::{
        Rules, Square,
        interpreter::{Piece, Position},
    },
};

use super::{
    Dialect, GuiBoard,
    letters::{KING, ROOK},
    probe::LonePiece,
};

/// More pieces of one type than this are not worth listing in the holdings.
const MAX_HELD_PER_TYPE: usize = 24;
/// XBoard has 512 bytes for a whole FEN.
const MAX_HELD: usize = 240;
/// XBoard needs four of its sixteen files to draw the holdings.
const MAX_FILES_WITH_HOLDINGS: usize = 12;

impl Dialect {
    /// The board and the side to move that a FEN shows.
    pub fn parse_board(&self, text: &str) -> Option<(GuiBoard, Colour)> {
        let fen = self.parse_fen(text)?;
        Some((GuiBoard::new(fen.placement.symbols), fen.side_to_move))
    }

    /// The position and the side to move that a FEN stands for, or `None` if it is not one of this game.
    pub fn parse_position(&self, rules: &Rules, start: &Position, text: &str) -> Option<(Position, Colour)> {
        let fen = self.parse_fen(text)?;
        let colour = fen.side_to_move;
        let shows_start = colour == Colour::White
            && self
                .grid
                .squares()
                .all(|(place, square)| fen.placement.get(place) == self.letter_on(start, square));
        let mut position = start.clone();
        if self.letters.is_ambiguous() {
            return shows_start.then_some((position, colour));
        }

        if let Some(hands) = &fen.hands {
            self.read_holdings(rules, &mut position, hands);
        }
        for (place, square) in self.grid.squares() {
            position.squares[square] = match fen.placement.get(place) {
                None => None,
                Some(letter)
                    if self.letter_on(start, square) == Some(letter)
                        && !self.has_lost_castling(letter, place, &fen.castling_rights) =>
                {
                    start.squares[square]
                }
                Some(letter) => Some(self.moved_piece(rules, letter)?),
            };
        }
        if shows_start && position.stores == start.stores {
            return Some((position, colour));
        }

        let mut repeating_turns = rules.repeat_from..rules.turns.len();
        position.turn = repeating_turns.find(|&turn| rules.turns[turn].player == self.player(colour))?;
        // The last move was a double step from the opponent's side of the square that it passed.
        let neighbours = self.neighbours_of_passed_square(&fen).unwrap_or_default();
        (position.last_from, position.last_to) = (neighbours[colour.other()], neighbours[colour]);
        Some((position, colour))
    }

    pub(super) fn placement(&self, position: &Position) -> PiecePlacement {
        self.grid.placement(|place| match self.grid.square(place) {
            Some(square) => self.letter_on(position, square),
            None => Some(HOLE),
        })
    }

    /// The letters of the pieces in hand, if there are any and XBoard has room to show them.
    pub(super) fn holdings(&self, rules: &Rules, position: &Position) -> Option<String> {
        if self.grid.files() > MAX_FILES_WITH_HOLDINGS || self.letters.in_use().count() > self.grid.ranks() {
            return None;
        }
        let droppable = position.stores.iter().filter(|((owner, piece_type), _)| {
            self.players.contains(owner) && !rules.pieces[*piece_type].drops.is_empty()
        });
        let max_per_type = MAX_HELD_PER_TYPE.min(MAX_HELD / droppable.clone().count().max(1));
        let mut letters = String::new();
        for (&(owner, piece_type), &count) in droppable {
            if let Some(letter) = self.letter(Piece::new(rules, owner, piece_type)) {
                letters.extend(std::iter::repeat_n(letter, max_per_type.min(count as usize)));
            }
        }
        (!letters.is_empty()).then_some(letters)
    }

    /// XBoard always names the side to move. The holes are dropped, since the game fixes where they are.
    fn parse_fen(&self, text: &str) -> Option<Fen> {
        if text.split_whitespace().count() < 2 {
            return None;
        }
        let mut fen = Fen::parse(text, self.grid.files(), self.grid.ranks()).ok()?;
        fen.placement.symbols.retain(|_, symbol| *symbol != HOLE);
        Some(fen)
    }

    fn letter_on(&self, position: &Position, square: Square) -> Option<char> {
        self.letter(position.squares[square]?)
    }

    /// A count that is as XBoard was told it stays unchanged, since XBoard may have been told less than the truth.
    fn read_holdings(&self, rules: &Rules, position: &mut Position, hands: &str) {
        let Some(told) = self.holdings(rules, position) else { return };
        let droppable = rules.pieces.ids().filter(|&piece_type| !rules.pieces[piece_type].drops.is_empty());
        for (owner, piece_type) in
            droppable.flat_map(|piece_type| self.players.map(|owner| (owner, piece_type)))
        {
            let Some(letter) = self.letter(Piece::new(rules, owner, piece_type)) else { continue };
            let count = hands.matches(letter).count();
            if count == told.matches(letter).count() {
                continue;
            }
            if count == 0 {
                position.stores.remove(&(owner, piece_type));
            } else {
                position.stores.insert((owner, piece_type), count as u32);
            }
        }
    }

    /// Whether the castling rights show that a king or rook has moved, although it is on its starting square.
    fn has_lost_castling(&self, letter: char, place: Coordinates, rights: &str) -> bool {
        let has_right = |right: char| rights.contains(Colour::of_letter(letter).cased(right));
        match letter.to_ascii_uppercase() {
            KING => !has_right('K') && !has_right('Q'),
            ROOK => !has_right(if 2 * place.file < self.grid.files() { 'Q' } else { 'K' }),
            _ => false,
        }
    }

    /// The piece with this letter, in the state that it has once it has moved.
    fn moved_piece(&self, rules: &Rules, letter: char) -> Option<Piece> {
        let unmoved =
            Piece::new(rules, self.player(Colour::of_letter(letter)), self.letters.piece_with(letter)?);
        let moved = LonePiece::new(rules, &self.grid, unmoved).and_then(|lone| lone.after_moving());
        Some(moved.filter(|&moved| self.letter(moved) == Some(letter)).unwrap_or(unmoved))
    }

    /// The squares beside the one for en passant: on White's side of it, and on Black's.
    fn neighbours_of_passed_square(&self, fen: &Fen) -> Option<[Option<Square>; 2]> {
        let [name] = &fen.en_passant[..] else { return None };
        let Coordinates { file, rank } = self.grid.named(name)?;
        Some([rank.checked_sub(1)?, rank + 1].map(|rank| self.grid.square(Coordinates::new(file, rank))))
    }
}
