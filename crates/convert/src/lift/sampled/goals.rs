//! Finds the goals that explain how the sampled games were won: a connection, or a number of captures.

use std::cmp::Reverse;

use zrf_definition::{
    Board, Cell, Cells, Condition, Connection, CountedPlace, Counter, Definition, Goal, Heading, PieceCount,
    PieceSet, Quantity, Relation, Seat, Shape, Update, Vector, Verdict, Whose, Zone,
};
use zrf_engine::game::Game;
use zrf_rules::{
    Rules,
    interpreter::{Outcome, Position},
};

use super::samples::Samples;
use crate::lift::Lifted;

/// A goal must not hold in so many positions before the end of a game. What holds earlier seldom stops holding.
const POSITIONS_BEFORE_END: usize = 4;
const MAX_ZONES: usize = 8;
const MAX_CONNECTIONS: usize = 3;

/// One player at one moment of a game.
struct Standing {
    seat: Seat,
    pieces: Cells,
    /// The opponents' pieces that it has removed so far.
    captures: u32,
}

/// The standings in which a game went on, and those of the winners at the end.
#[derive(Default)]
struct Evidence {
    undecided: Vec<Standing>,
    won: Vec<Standing>,
}

/// The definition with each goal that may be the missing one, the likeliest first.
pub(super) fn completions(plain: &Lifted, rules: &Rules, samples: &Samples) -> Vec<Lifted> {
    let mut evidence = Evidence::default();
    samples.games.iter().for_each(|game| evidence.add(game, plain, rules, samples));
    let with_goal = |state: &dyn Fn(&mut Definition) -> Condition| {
        let mut lifted = plain.clone();
        let condition = state(&mut lifted.definition);
        lifted.definition.goals.push(Goal { verdict: Verdict::Win, side: None, condition, span: None });
        lifted
    };
    let mut completions = Vec::new();
    for connection in evidence.connections(&plain.definition) {
        let (is_of_all, connected) = (connection.zones.is_empty(), Condition::Connected(connection));
        completions.push(with_goal(&|_| connected.clone()));
        // The first piece to be dropped is a group by itself.
        if is_of_all {
            completions.push(with_goal(&|_| connected.clone().and(hand_is_empty())));
        }
    }
    completions.extend(evidence.captures_to_win().map(|count| with_goal(&|own| has_captured(count, own))));
    completions
}

impl Evidence {
    fn add(&mut self, game: &Game, plain: &Lifted, rules: &Rules, samples: &Samples) {
        let correspondence = &plain.correspondence;
        let positions: Vec<_> = game.history().map(|(before, _)| before).chain([game.position()]).collect();
        for seat in plain.definition.sides() {
            let player = correspondence.seats[seat];
            let standing = |position: &Position, captures| {
                let own = position.pieces().filter(|(_, piece)| piece.owner == player);
                let mut pieces = Cells::new();
                pieces.extend(own.filter_map(|(square, _)| correspondence.cells[square]));
                Standing { seat, pieces, captures }
            };
            let (mut captures, mut choices) = (0, Vec::new());
            for pair in positions.windows(2) {
                let mover = rules.turns[pair[0].turn].player;
                // A referee has yet to announce what the last move has achieved.
                if samples.choosers.contains(&mover) && pair[0].chain.is_none() {
                    choices.push((pair[0], captures));
                }
                let enemies = |position: &Position| {
                    let is_counted = |square| !correspondence.is_scaffolding(square);
                    position
                        .pieces()
                        .filter(|&(square, piece)| piece.owner != player && is_counted(square))
                        .count()
                };
                if mover == player {
                    captures += enemies(pair[0]).saturating_sub(enemies(pair[1])) as u32;
                }
            }
            let last = choices.into_iter().rev().take(POSITIONS_BEFORE_END);
            self.undecided.extend(last.map(|(position, captures)| standing(position, captures)));
            if matches!(game.outcome(), Some(Outcome::Win(name)) if name == rules.team_name(player)) {
                self.won.push(standing(game.position(), captures));
            }
        }
    }

    /// Those that hold of no undecided standing, by the number of wins that they explain.
    fn connections(&self, definition: &Definition) -> Vec<Connection> {
        let board = &definition.board;
        let mut neighbourhoods = vec![board.adjacent()];
        if board.shape == Shape::Square {
            // With one diagonal, squares are joined as hexagons are.
            let [rising, falling] =
                [1, -1].map(|north| [Vector::new(1, north), Vector::new(-1, -north)].map(Heading::from));
            let diagonals = [&rising[..], &falling, &[rising, falling].concat()].map(<[_]>::to_vec);
            neighbourhoods.extend(diagonals.map(|more| [board.adjacent(), more].concat()));
        }
        let mut found: Vec<(Connection, usize)> = Vec::new();
        for zones in zones_to_join(definition) {
            for mut along in neighbourhoods.clone() {
                along.sort();
                let connection = Connection { zones: zones.clone(), along, of: Vec::new() };
                let holds = |standing: &&Standing| is_connected(&connection, standing, board);
                let wins = self.won.iter().filter(holds).count();
                if wins > 0 && !self.undecided.iter().any(|standing| holds(&standing)) {
                    let place = found.partition_point(|&(_, other)| Reverse(other) <= Reverse(wins));
                    found.insert(place, (connection, wins));
                }
            }
        }
        found.into_iter().take(MAX_CONNECTIONS).map(|(connection, _)| connection).collect()
    }

    /// The fewest captures of a winner with which no game has gone on.
    fn captures_to_win(&self) -> Option<u32> {
        let most_without_win = self.undecided.iter().map(|standing| standing.captures).max()?;
        self.won.iter().map(|standing| standing.captures).filter(|&count| count > most_without_win).min()
    }
}

/// Two or three of the source's zones, opposite edges, and none, which stands for all the side's pieces.
fn zones_to_join(definition: &Definition) -> Vec<Vec<Zone>> {
    let board = &definition.board;
    let is_for_all = |zone: &&Zone| definition.sides().all(|seat| !zone[seat].is_empty());
    let named: Vec<_> =
        definition.zone_names.iter().map(|(_, zone)| zone).filter(is_for_all).take(MAX_ZONES).collect();
    let mut choices = Vec::new();
    for size in [2, 3] {
        for members in (0..1_u32 << named.len()).filter(|members| members.count_ones() == size) {
            let chosen = (0..named.len()).filter(|index| members >> index & 1 == 1);
            choices.push(chosen.map(|index| named[index].clone()).collect());
        }
    }
    for first_joins_ranks in [true, false] {
        let edge = |is_far: bool| {
            board.zone_by(|seat| {
                let is_on_edge =
                    |Vector { east, north, .. }: Vector| match first_joins_ranks == (seat == Seat::South) {
                        true => north == if is_far { board.height() - 1 } else { 0 },
                        false => east == if is_far { board.width() - 1 } else { 0 },
                    };
                board.grid().filter(|&cell| board.coordinates(cell).is_some_and(is_on_edge)).collect()
            })
        };
        choices.push(vec![edge(false), edge(true)]);
    }
    choices.push(Vec::new());
    choices
}

fn is_connected(Connection { zones, along, .. }: &Connection, standing: &Standing, board: &Board) -> bool {
    let (seat, mut unvisited) = (standing.seat, standing.pieces.clone());
    while let Some(first) = unvisited.pop_first() {
        let (mut group, mut next): (Vec<Cell>, _) = (vec![first], 0);
        while let Some(&cell) = group.get(next) {
            let neighbours = along.iter().filter_map(|&heading| board.follow(cell, heading, seat));
            group.extend(neighbours.filter(|neighbour| unvisited.remove(neighbour)));
            next += 1;
        }
        if zones.is_empty() {
            return unvisited.is_empty();
        }
        if zones.iter().all(|zone| group.iter().any(|cell| zone[seat].contains(cell))) {
            return true;
        }
    }
    false
}

fn hand_is_empty() -> Condition {
    let in_hand = PieceCount::of(Whose::Own, PieceSet::ALL).at(CountedPlace::Hand);
    Condition::compare(in_hand, Relation::Equal, 0)
}

/// Adds the counter that the condition reads.
fn has_captured(count: u32, definition: &mut Definition) -> Condition {
    let (id, victims) = (definition.counters.len(), PieceCount::of(Whose::Enemy, PieceSet::ALL));
    let update = Update::add(Condition::ALWAYS, id, victims.at(CountedPlace::Captured));
    definition.add_counter(Counter { updates: vec![update], ..Counter::new("taken", None) });
    Condition::compare(Quantity::Counter(id, Whose::Own), Relation::AtLeast, count as i32)
}
