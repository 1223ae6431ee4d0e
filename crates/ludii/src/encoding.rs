//! How a position of the rules looks in Ludii, so that the two can be compared.

use std::{collections::BTreeMap, sync::Arc};

use zrf_rules::{
    PieceType, Player, Rules, Square, Table,
    interpreter::{Piece, Position},
    program::Continuation,
};

use crate::{
    Writer,
    equipment::Store,
    play::{CHAIN, LAST_FROM, LAST_TO, TURN},
};

/// What Ludii has on one site.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SiteContent {
    /// The name of the component, with its owner's number.
    pub component: String,
    pub state: u64,
    pub count: u32,
}

/// A position as Ludii holds it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Snapshot {
    /// The number of the player who has the move.
    pub mover: usize,
    /// The occupied sites of the board, by their indices.
    pub board: BTreeMap<usize, SiteContent>,
    /// How many of each component the hands hold.
    pub hands: BTreeMap<String, u32>,
    /// The total of Ludii's dice.
    pub pips: u32,
    /// The [variables](Encoding::variables) that hold the turn, the chain, the counters and the last move.
    pub variables: Vec<i64>,
}

struct Component {
    name: String,
    count: u32,
    is_counted_in_hand: bool,
}

/// What a variable holds.
enum Variable {
    Turn,
    LastFrom,
    LastTo,
    /// The ways of going on, in the order of their numbers.
    Chain(Vec<Continuation>),
    /// A slot of the counters, and what to add to the variable.
    Counter(usize, i64),
}

pub struct Encoding {
    /// The rules that were written.
    pub rules: Arc<Rules>,
    /// The sides in the order of Ludii's players.
    pub sides: Vec<Player>,
    /// The site of each square that has one.
    pub sites: Table<Square, Option<usize>>,
    /// The number of the player who has the move in each turn.
    movers: Vec<usize>,
    components: BTreeMap<(Player, PieceType), Component>,
    /// For each attribute, what it adds to a `state`.
    state_bits: Vec<u64>,
    variables: Vec<(String, Variable)>,
    has_dice: bool,
    forgets_stays: bool,
}

impl Encoding {
    pub(crate) fn new(writer: &Writer) -> Self {
        let Writer { rules, seats, pieces, .. } = writer;
        let component = |id| {
            let is_counted_in_hand = matches!(writer.hands.store(id), Store::Slot(_));
            (
                (pieces[id].owner, pieces[id].kind),
                Component { name: pieces[id].full_name.clone(), count: pieces[id].count, is_counted_in_hand },
            )
        };
        let mut variables = vec![(CHAIN.into(), Variable::Chain(writer.needs.continuations.clone()))];
        variables.extend((!seats.is_round_robin).then(|| (TURN.into(), Variable::Turn)));
        for counter in rules.counters.ids() {
            for owner in writer.counter_owners(counter, zrf_rules::Whose::Anyone, seats.sides[0]) {
                let (name, offset) = writer.counter_variable(counter, owner);
                variables.push((name, Variable::Counter(rules.counter_slot(counter, owner), offset)));
            }
        }
        if writer.needs.last_move {
            variables.extend([(LAST_FROM.into(), Variable::LastFrom), (LAST_TO.into(), Variable::LastTo)]);
        }
        Self {
            rules: writer.source.rules.clone(),
            sides: seats.sides.clone(),
            sites: writer.board.sites.clone(),
            movers: seats.hosts.iter().map(|&host| seats.number(host)).collect(),
            components: pieces.ids().map(component).collect(),
            state_bits: (0..rules.names.attributes.len()).map(|index| pieces.state(1 << index)).collect(),
            variables,
            has_dice: writer.dice.is_some(),
            forgets_stays: writer.forgets_stays,
        }
    }

    /// The names of the variables in a [`Snapshot`].
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.variables.iter().map(|(name, _)| name.as_str())
    }

    /// What Ludii should hold for a position.
    pub fn snapshot(&self, position: &Position) -> Snapshot {
        let content = |piece: Piece| {
            let component = self.components.get(&(piece.owner, piece.kind));
            let state =
                (0..).zip(&self.state_bits).map(|(index, bit)| (piece.attributes >> index & 1) * bit).sum();
            SiteContent {
                component: component.map_or("?".into(), |component| component.name.clone()),
                state,
                count: component.map_or(1, |component| component.count),
            }
        };
        let in_hand = |(piece, &count)| {
            self.components
                .get(piece)
                .filter(|component| component.is_counted_in_hand)
                .map(|component| (component.name.clone(), count))
        };
        let is_noted = !self.forgets_stays || position.last_from != position.last_to;
        let site = |square: Option<Square>| {
            square.filter(|_| is_noted).and_then(|square| self.sites[square]).map_or(-1, |site| site as i64)
        };
        let value = |(_, variable): &(String, Variable)| match variable {
            Variable::LastFrom => site(position.last_from),
            Variable::LastTo => site(position.last_to),
            Variable::Turn if position.last_mover.is_none() => -1,
            Variable::Turn => position.turn as i64,
            Variable::Chain(continuations) => {
                let index = position.chain.and_then(|chain| {
                    continuations.iter().position(|known| known.move_type == chain.move_type)
                });
                index.map_or(-1, |index| index as i64 + 1)
            }
            Variable::Counter(slot, offset) => i64::from(position.counters[*slot]) - offset,
        };
        Snapshot {
            mover: self.movers[position.turn],
            board: position
                .pieces()
                .filter_map(|(square, piece)| Some((self.sites[square]?, content(piece))))
                .collect(),
            hands: position.stores.iter().filter_map(in_hand).collect(),
            pips: position
                .pieces()
                .filter_map(|(_, piece)| self.rules.presentation.piece_look(piece.kind).roll)
                .filter(|_| self.has_dice)
                .sum(),
            variables: self.variables.iter().map(value).collect(),
        }
    }
}
