//! What takes a definition beyond two players who alternate on a rectangle, which is all that most programs play.

use crate::{Definition, SEATS, Shape, Turn, Wrap};

impl Definition {
    /// Each such feature of its board, players and turns, as a phrase. Code that knows only [`SEATS`] and offsets
    /// needs this to be empty.
    pub fn unusual_features(&self) -> Vec<&'static str> {
        let (board, turns) = (&self.board, &self.turns);
        let is_for_two = self.players.len() == SEATS.len();
        let features = [
            (matches!(board.shape, Shape::Hex(_)), "a hexagonal board"),
            (board.shape == Shape::Triangle, "a triangular board"),
            (board.shape == Shape::Graph, "a board that is a graph"),
            (board.shape == Shape::Square && !board.lines.is_empty(), "a board of lines"),
            (board.levels > 1, "a board with several levels"),
            (board.wrap != Wrap::default(), "a board that wraps round"),
            (board.links.len() > board.lines.link_count(), "named links"),
            (self.players.len() < SEATS.len(), "a single player"),
            (self.players.len() > SEATS.len(), "more than two players"),
            (!self.teams.is_empty(), "teams"),
            (is_for_two && !board.is_face_to_face(), "players who do not sit opposite each other"),
            (!turns.order.is_empty(), "a turn order of its own"),
            (turns.opening.iter().any(|turn| turn.owner != Some(turn.seat)), "a turn with another's pieces"),
            (
                turns.listed().any(|turn| turn.kind.as_deref() == Some(Turn::ANY_KIND)),
                "a turn for any kind of move",
            ),
            (turns.again.is_some(), "an extra turn"),
            (self.dice.is_some(), "dice"),
            (!turns.random.is_empty(), "a random player"),
            (self.shuffle.is_some(), "a random starting array"),
        ];
        features.into_iter().filter(|&(is_used, _)| is_used).map(|(_, feature)| feature).collect()
    }
}
