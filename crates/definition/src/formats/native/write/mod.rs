//! Builds the [model](super::model) of a [`Definition`] as a person would write it: in the shortest form, and with
//! every default left out.

mod board;
mod castling;
mod effects;
mod goals;
mod hands;
mod look;
mod moves;
mod turns;
mod zones;

use super::{
    NEUTRAL,
    model::{self, Direction, Document, Letter, Name, Optional, VERSION},
    value::{Bounded, List, Located, Map, ScalarOrTable},
};
use crate::{Board, Cell, Definition, Heading, Piece, PieceId, Seat};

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
    let effects = writer.side_effects(&definition.side_effects);
    let goals = writer.goals();
    let defaults = Definition::new(String::new(), Board::new(0, 0));
    let verdict = |own, default| unless_default(own, default).map(|own| model::Verdict::from(own).into());
    Document {
        format: Bounded(VERSION),
        title: definition.title.clone().into(),
        description: definition.description.clone(),
        players: unless_default(&definition.players, &defaults.players)
            .map(|players| List::new(players.iter().map(|player| name(player)).collect()).into()),
        teams: Some(writer.teams()),
        checkmate: verdict(definition.checkmate, defaults.checkmate),
        stalemate: verdict(definition.stalemate, defaults.stalemate),
        repetition: writer.repetition(),
        move_limit: writer.move_limit(),
        score: writer.score(),
        komi: writer.komi(),
        check: writer.check(),
        counters: Some(writer.counters()),
        illegal: writer.illegal(),
        board: writer.board().into(),
        look: Some(writer.look()),
        links: Some(writer.links()),
        dice: definition.dice.as_ref().map(|dice| turns::dice(dice).into()),
        setup: definition.shuffle.as_ref().map(|shuffle| writer.setup(shuffle).into()),
        turns: Some(writer.turns().into()),
        chains: Some(chains(definition).into()),
        hands: writer.hands(),
        surround: definition.surround.as_ref().map(|rule| writer.surround(rule)),
        attacks: writer.attacks(),
        marks: writer.marks(),
        kinds: writer.kinds(),
        moves: None,
        effects,
        zones: Some(writer.zones),
        pieces: pieces.into(),
        goals,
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

fn chains(definition: &Definition) -> model::Chains {
    let chains = definition.chains;
    model::Chains {
        keep_en_passant: (!chains.keeps_last_move && definition.has_later_stay()).then_some(false),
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

    fn direction(&self, heading: impl Into<Heading>) -> Direction {
        Direction(self.definition.board.heading_name(heading.into()))
    }

    fn square(&self, cell: Cell) -> Located<String> {
        self.definition.board.name(cell).into()
    }

    fn piece(&mut self, id: PieceId) -> model::Piece {
        let piece = &self.definition.pieces[id];
        let moves = self.moves(piece);
        let moves = self.with_hand_keys(id, moves);
        model::Piece {
            letter: piece.letter.map(|letter| Letter(letter.into()).into()),
            look: piece.look.clone().map(Into::into),
            secret: flag(piece.is_secret),
            help: piece.help.clone(),
            royal: flag(piece.is_royal),
            shared: flag(piece.is_shared),
            immune: flag(piece.is_immune),
            start: self.start(id),
            hand: self.hand(piece),
            castling: List::new(self.castlings(id)).non_empty(),
            promotion: self.promotions(piece),
            ..moves
        }
    }

    fn start(&self, piece: PieceId) -> Optional<model::Zone> {
        let owned = self.definition.board.zone_by(|seat| self.definition.starts(Some(seat), piece));
        let neutral = self.definition.starts(None, piece);
        if neutral.is_empty() {
            return (!owned.is_empty()).then(|| self.inline_zone(&owned).into());
        }
        let neutral = (NEUTRAL.into(), self.definition.board.text(&neutral));
        Some(ScalarOrTable::Table(self.squares_by_player(&owned).chain([neutral]).collect()).into())
    }

    fn hand(&self, piece: &Piece) -> Optional<model::PerPlayer<model::PieceCount>> {
        let counts = self.definition.seats().map(|seat| Bounded(piece.in_hand[seat]));
        let first = Bounded(piece.in_hand[Seat::South]);
        let hand = if counts.clone().all(|count| count == first) {
            ScalarOrTable::Scalar(first)
        } else {
            ScalarOrTable::Table(self.definition.players.iter().cloned().zip(counts).collect())
        };
        piece.starts_in_hand().then(|| hand.into())
    }
}
