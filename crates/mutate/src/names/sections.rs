//! Visits the names of a game outside its move blocks.

use super::{NameKind, NameVisitor};
use crate::{flatten::is_end_condition, sexpr::Node};

impl NameVisitor<'_> {
    /// The labels of grids are left to the caller.
    pub fn game(&mut self, game: &mut Node) {
        for section in game.arguments_mut() {
            match section.head() {
                "players" => self.words(NameKind::Player, section.arguments_mut()),
                "move-priorities" => self.words(NameKind::MoveType, section.arguments_mut()),
                "turn-order" => section.arguments_mut().iter_mut().for_each(|turn| self.turn(turn)),
                "board" => section.arguments_mut().iter_mut().for_each(|part| self.board_part(part)),
                "board-setup" => section.arguments_mut().iter_mut().for_each(|owner| self.placements(owner)),
                "piece" => self.piece(section),
                _ if is_end_condition(section) => self.end_condition(section),
                _ => {}
            }
        }
    }

    fn turn(&mut self, turn: &mut Node) {
        if turn.head() != "repeat" {
            self.first(NameKind::Player, turn);
        }
        for (index, word) in turn.arguments_mut().iter_mut().enumerate() {
            let is_owner = index == 0 && self.names.players.contains(word.head());
            self.word(if is_owner { NameKind::Player } else { NameKind::MoveType }, word);
        }
    }

    fn board_part(&mut self, part: &mut Node) {
        let head = part.head().to_owned();
        for (index, entry) in part.arguments_mut().iter_mut().enumerate() {
            match (head.as_str(), entry.head()) {
                ("grid", "directions") => {
                    entry
                        .arguments_mut()
                        .iter_mut()
                        .for_each(|offsets| self.first(NameKind::Direction, offsets));
                }
                ("positions" | "dummy" | "kill-positions", _) => self.first(NameKind::Square, entry),
                ("links", _) if index == 0 => self.word(NameKind::Direction, entry),
                ("links", _) => self.words(NameKind::Square, entry.items_mut()),
                ("symmetry", _) if index == 0 => self.word(NameKind::Player, entry),
                ("symmetry", _) => self.words(NameKind::Direction, entry.items_mut()),
                ("unlink", _) => {
                    self.first(NameKind::Square, entry);
                    entry.arguments_mut().iter_mut().for_each(|other| self.place(other));
                }
                ("zone", "name") => self.words(NameKind::Zone, entry.arguments_mut()),
                ("zone", "players") => self.words(NameKind::Player, entry.arguments_mut()),
                ("zone", "positions") => self.words(NameKind::Square, entry.arguments_mut()),
                _ => {}
            }
        }
    }

    fn placements(&mut self, owner: &mut Node) {
        self.first(NameKind::Player, owner);
        for placement in owner.arguments_mut() {
            self.first(NameKind::Piece, placement);
            let mut words = placement.arguments_mut().iter_mut();
            while let Some(word) = words.next() {
                match word.head() {
                    "off" => _ = words.next(),
                    _ => self.word(NameKind::Square, word),
                }
            }
        }
    }

    pub fn piece(&mut self, piece: &mut Node) {
        for part in piece.arguments_mut() {
            let head = part.head().to_owned();
            match (head.as_str(), part.arguments_mut()) {
                ("name", words) => self.words(NameKind::Piece, words),
                ("image", words) => self.words(NameKind::Player, words),
                ("attribute", [attribute, ..]) => self.word(NameKind::Attribute, attribute),
                ("moves" | "drops", blocks) => {
                    blocks.iter_mut().for_each(|block| self.block(block, head == "drops"));
                }
                _ => {}
            }
        }
    }

    pub fn end_condition(&mut self, condition: &mut Node) {
        self.first(NameKind::EndCondition, condition);
        if let [players @ .., goal] = condition.arguments_mut() {
            players.iter_mut().for_each(|players| self.words(NameKind::Player, players.items_mut()));
            self.goal(goal);
        }
    }

    fn goal(&mut self, goal: &mut Node) {
        match (goal.head().to_owned().as_str(), goal.arguments_mut()) {
            ("and" | "or" | "not", goals) => goals.iter_mut().for_each(|goal| self.goal(goal)),
            ("checkmated" | "captured", pieces) => self.words(NameKind::Piece, pieces),
            ("pieces-remaining" | "total-piece-count", [count, piece @ ..]) => {
                self.word(NameKind::Number, count);
                self.words(NameKind::Piece, piece);
            }
            ("absolute-config", [occupants @ .., places]) => {
                occupants.iter_mut().for_each(|occupant| self.occupant(occupant));
                places.items_mut().iter_mut().for_each(|place| self.region(place));
            }
            ("relative-config", items) => self.pattern(items),
            _ => {}
        }
    }

    fn pattern(&mut self, items: &mut [Node]) {
        let mut follows_occupant = false;
        for item in items {
            let is_step = match item {
                Node::Name(word) => {
                    self.names.directions.contains(word)
                        && (follows_occupant || !self.names.pieces.contains(word))
                }
                _ => item.head() == "opposite",
            };
            if is_step {
                self.place(item)
            } else {
                self.occupant(item)
            }
            follows_occupant = !is_step;
        }
    }

    fn occupant(&mut self, occupant: &mut Node) {
        self.word(NameKind::Piece, occupant);
        occupant.arguments_mut().iter_mut().for_each(|inner| self.occupant(inner));
    }
}
