//! Builds the [model](super::model) of a [`Definition`] as a person would write it: in the shortest form, and with
//! every default left out.

mod moves;

use super::{
    NEUTRAL,
    model::{self, Direction, Document, Letter, Lines, Name, Optional, VERSION},
    print::inline_width,
    value::{Bounded, List, Located, Map, ScalarOrTable},
};
use crate::{
    Board, Castling, Cell, Chains, Definition, Goal, Objective, Pass, PieceId, Promotion, SEATS, Seat,
    Vector, Zone,
};

/// A zone that takes more characters is written once, under a name.
const MAX_INLINE_ZONE_WIDTH: usize = 30;

struct Writer<'d> {
    definition: &'d Definition,
    /// The zones that have been given a name so far.
    zones: Map<model::Zone>,
}

pub(super) fn document(definition: &Definition) -> Document {
    let mut writer = Writer { definition, zones: Map::default() };
    let pieces: Map<_> = definition
        .pieces
        .iter()
        .enumerate()
        .map(|(id, piece)| (piece.name.clone(), writer.piece(id)))
        .collect();
    let goals = definition.goals.iter().map(|goal| writer.goal(goal)).collect();
    let defaults = Definition::new(String::new(), Board::new(0, 0));
    let verdict = |own, default| unless_default(own, default).map(|own| model::Verdict::from(own).into());
    Document {
        format: Bounded(VERSION),
        title: definition.title.clone().into(),
        description: definition.description.clone(),
        players: unless_default(&definition.players, &defaults.players)
            .map(|players| List::new(players.iter().map(|player| name(player)).collect()).into()),
        checkmate: verdict(definition.checkmate, defaults.checkmate),
        stalemate: verdict(definition.stalemate, defaults.stalemate),
        repetition: verdict(definition.repetition, defaults.repetition),
        board: board(&definition.board).into(),
        turns: Some(writer.turns().into()),
        chains: Some(chains(definition.chains).into()),
        zones: Some(writer.zones),
        pieces: pieces.into(),
        goals: List::new(goals).non_empty(),
    }
}

fn unless_default<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}

/// A flag that is left out when it is false.
fn flag<T: From<bool>>(is_set: bool) -> Option<T> {
    is_set.then(|| true.into())
}

fn name(text: &str) -> Name {
    Name(text.into())
}

fn direction(vector: Vector) -> Direction {
    Direction(vector.to_string())
}

fn board(board: &Board) -> model::Board {
    let plain = Board::new(board.files.len(), board.ranks.len());
    let lines = |labels: &[String], defaults: &[String]| {
        if labels == defaults {
            Lines::Count(Bounded(labels.len() as u32))
        } else {
            Lines::Labels(labels.join(" "))
        }
    };
    let without_holes = Board { holes: plain.holes.clone(), ..board.clone() };
    model::Board {
        files: lines(&board.files, &plain.files).into(),
        ranks: lines(&board.ranks, &plain.ranks).into(),
        holes: (!board.holes.is_empty()).then(|| without_holes.text(&board.holes).into()),
        extra: (!board.extra.is_empty()).then(|| board.extra.join(" ").into()),
    }
}

fn chains(chains: Chains) -> model::Chains {
    model::Chains {
        longest: flag(chains.must_be_longest),
        may_stop: flag(chains.may_stop),
        remove: chains.removes_at_end.then_some(model::Removal::AtEnd),
        promotion: unless_default(chains.crowning, Default::default()).map(Into::into),
        must_go_on: flag(chains.must_land_to_go_on),
    }
}

impl Writer<'_> {
    fn player(&self, seat: Seat) -> Located<Name> {
        name(&self.definition.players[seat]).into()
    }

    fn piece_list(&self, pieces: &[PieceId]) -> List<Name> {
        List::compact(pieces.iter().map(|&piece| name(&self.definition.pieces[piece].name)).collect())
    }

    fn square(&self, cell: Cell) -> Located<String> {
        self.definition.board.name(cell).into()
    }

    /// Each player who has any squares, with those squares.
    fn squares_by_player(&self, zone: &Zone) -> impl Iterator<Item = (String, String)> {
        let Definition { players, board, .. } = self.definition;
        let seats = SEATS.into_iter().filter(|&seat| !zone[seat].is_empty());
        seats.map(|seat| (players[seat].clone(), board.text(&zone[seat])))
    }

    fn inline_zone(&self, zone: &Zone) -> model::Zone {
        let board = &self.definition.board;
        if board.mirrored(&zone[Seat::South]) == zone[Seat::North] {
            ScalarOrTable::Scalar(board.text(&zone[Seat::South]))
        } else {
            ScalarOrTable::Table(self.squares_by_player(zone).collect())
        }
    }

    /// The squares of a short zone, or the name of a long one.
    fn zone(&mut self, zone: &Zone) -> Located<model::Zone> {
        let squares = Located::from(self.inline_zone(zone));
        if inline_width(&squares) <= MAX_INLINE_ZONE_WIDTH {
            return squares;
        }
        let named = &mut self.zones.0;
        let index = named.iter().position(|(_, known)| *known == squares).unwrap_or_else(|| {
            named.push((format!("zone-{}", named.len() + 1).into(), squares));
            named.len() - 1
        });
        ScalarOrTable::Scalar(named[index].0.to_string()).into()
    }

    fn turns(&self) -> model::Turns {
        let Definition { turns, players, .. } = self.definition;
        let opening = turns.opening.iter().map(|(seat, kind)| match kind {
            Some(kind) => format!("{} {kind}", players[*seat]),
            None => players[*seat].clone(),
        });
        model::Turns {
            opening: List::new(opening.collect()).non_empty(),
            first: unless_default(turns.first, Seat::South).map(|seat| self.player(seat)),
            must_capture: flag(turns.must_capture),
            priority: List::new(turns.priority.iter().map(|kind| name(kind)).collect()).non_empty(),
            pass: unless_default(turns.pass, Pass::Never).map(Into::into),
        }
    }

    fn piece(&mut self, id: PieceId) -> model::Piece {
        let piece = &self.definition.pieces[id];
        let moves = self.moves(piece);
        let promotions = piece.promotions.iter().map(|rule| self.promotion(rule)).collect();
        model::Piece {
            letter: piece.letter.map(|letter| Letter(letter.into()).into()),
            royal: flag(piece.is_royal),
            start: self.start(id),
            hand: self.hand(piece.in_hand),
            castling: List::new(self.castlings(id)).non_empty(),
            promotion: List::compact(promotions).non_empty(),
            ..moves
        }
    }

    fn start(&self, piece: PieceId) -> Optional<model::Zone> {
        let owned = SEATS.map(|seat| self.definition.starts(Some(seat), piece));
        let neutral = self.definition.starts(None, piece);
        if neutral.is_empty() {
            return (owned != Zone::default()).then(|| self.inline_zone(&owned).into());
        }
        let neutral = (NEUTRAL.into(), self.definition.board.text(&neutral));
        Some(ScalarOrTable::Table(self.squares_by_player(&owned).chain([neutral]).collect()).into())
    }

    fn hand(&self, counts: [u32; 2]) -> Optional<model::PerPlayer<model::PieceCount>> {
        let hand = match counts {
            [0, 0] => return None,
            [south, north] if south == north => ScalarOrTable::Scalar(Bounded(south)),
            _ => ScalarOrTable::Table(
                self.definition.players.iter().cloned().zip(counts.map(Bounded)).collect(),
            ),
        };
        Some(hand.into())
    }

    fn promotion(&mut self, promotion: &Promotion) -> model::Promotion {
        model::Promotion { zone: self.zone(&promotion.zone), to: self.piece_list(&promotion.choices).into() }
    }

    /// Two castlings that are each other's mirror image are written once.
    fn castlings(&self, piece: PieceId) -> Vec<model::Castling> {
        let castlings = &self.definition.pieces[piece].castlings;
        let mut written = Vec::new();
        for castling in castlings {
            if !castlings.contains(&castling.mirrored(&self.definition.board)) {
                written.push(model::Castling {
                    side: Some(self.player(castling.seat)),
                    ..self.castling(piece, castling)
                });
            } else if castling.seat == Seat::South {
                written.push(self.castling(piece, castling));
            }
        }
        written
    }

    fn castling(&self, piece: PieceId, castling: &Castling) -> model::Castling {
        let Definition { board, pieces, setup, .. } = self.definition;
        let default = castling.usual(board, pieces[piece].is_royal);
        let is_from_start = self.definition.starts(Some(castling.seat), piece) == [castling.from].into();
        let is_with_starter =
            setup.get(&castling.partner).is_some_and(|&(_, starter)| castling.with == [starter]);
        model::Castling {
            side: None,
            from: (!is_from_start).then(|| self.square(castling.from)),
            to: self.square(castling.to),
            partner: self.square(castling.partner),
            partner_to: unless_default(castling.partner_to, default.partner_to).map(|cell| self.square(cell)),
            with: self.piece_list(&castling.with).non_empty().filter(|_| !is_with_starter),
            safe: unless_default(&castling.safe, &default.safe).map(|cells| board.text(cells).into()),
        }
    }

    fn goal(&mut self, goal: &Goal) -> model::Goal {
        let mut table = model::Goal {
            result: goal.verdict.into(),
            side: goal.side.map(|seat| self.player(seat)),
            left: None,
            captured: None,
            reach: None,
            fill: None,
            line: None,
            along: None,
            of: self.piece_list(&goal.of).non_empty(),
        };
        match &goal.aim {
            Objective::Left(count) => table.left = Some(Bounded(*count).into()),
            Objective::Captured => table.captured = table.of.take(),
            Objective::Reach(zone) => table.reach = Some(self.zone(zone)),
            Objective::Fill(zone) => table.fill = Some(self.zone(zone)),
            Objective::Line { length, along } => {
                table.line = Some(Bounded(*length as u32).into());
                if *along != Objective::ALL_LINES {
                    table.along = Some(List::new(along.iter().copied().map(direction).collect()).into());
                }
            }
        }
        table
    }
}
