//! Ludii's components: one for each owner and type that can occur. A piece's attributes are the bits of its `state`.

use std::collections::{BTreeMap, BTreeSet};

use zrf_engine::ground::Occupancy;
use zrf_rules::{
    Attribute, Id, PieceType, Player, Rules,
    interpreter::{Effect, Piece},
    program::{Instruction, Test},
};

use super::{Contents, Seats, View};
use crate::{board::for_each_test, text::names::Namespace};

/// An entry of [`Pieces`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PieceId(pub(super) usize);

pub struct Component {
    pub owner: Player,
    pub kind: PieceType,
    /// As it is declared.
    pub name: String,
    /// With the number that Ludii appends.
    pub full_name: String,
    /// Ludii keeps the seeds of a pit as a count of one component, and the rules have a type for each count.
    pub count: u32,
}

pub struct Pieces {
    components: Vec<Component>,
    ids: BTreeMap<(Player, PieceType), PieceId>,
    /// The attributes that can be true, from the lowest bit.
    pub attributes: Vec<Attribute>,
}

impl Pieces {
    /// `stacks` are the types that are sown, by height. The types that `is_left_out` selects get no component.
    pub fn new(
        rules: &Rules,
        seats: &Seats,
        occupancy: Option<&Occupancy>,
        stacks: &[PieceType],
        is_left_out: impl Fn(PieceType) -> bool,
    ) -> Self {
        let mut possible = Vec::from_iter(possible_pieces(rules, occupancy));
        possible.retain(|&(_, kind)| !is_left_out(kind));
        possible.sort_by_key(|&(owner, kind)| (kind, seats.number(owner)));

        let (mut namespace, mut names) = (Namespace::default(), BTreeMap::new());
        let mut components = Vec::new();
        for &(owner, kind) in &possible {
            let height = stacks.iter().position(|&stack| stack == kind);
            let named = height.map_or(kind, |_| stacks[0]);
            let is_other_neutral = |other: &Component| {
                other.kind == named && other.owner != owner && !rules.is_side(other.owner)
            };
            // Ludii has one neutral player, so the pieces of a second need other names.
            let qualifier =
                Some(owner).filter(|&owner| !rules.is_side(owner) && components.iter().any(is_other_neutral));
            let name: &String = names.entry((named, qualifier)).or_insert_with(|| {
                let owner = qualifier.map_or("", |owner| &rules.names.players[owner]);
                namespace.name_for(&format!("{} {owner}", &rules.names.pieces[named]))
            });
            let is_numbered = seats.sides.len() > 1 || !rules.is_side(owner);
            let full_name = if is_numbered { format!("{name}{}", seats.number(owner)) } else { name.clone() };
            components.push(Component {
                owner,
                kind,
                name: name.clone(),
                full_name,
                count: height.map_or(1, |index| index as u32 + 1),
            });
        }
        let is_initial =
            |attribute| possible.iter().any(|&(owner, kind)| Piece::new(rules, owner, kind).has(attribute));
        let is_set = |attribute| {
            possible
                .iter()
                .any(|&(_, kind)| rules.pieces[kind].blocks().any(|block| block.may_set(attribute)))
        };
        let attributes = rules
            .names
            .attributes
            .ids()
            .filter(|&attribute| is_initial(attribute) || is_set(attribute))
            .collect();
        Self { components, ids: possible.into_iter().zip((0..).map(PieceId)).collect(), attributes }
    }

    pub fn ids(&self) -> impl Iterator<Item = PieceId> + use<> {
        (0..self.components.len()).map(PieceId)
    }

    /// `None` if there can be no such piece.
    pub fn id(&self, owner: Player, kind: PieceType) -> Option<PieceId> {
        self.ids.get(&(owner, kind)).copied()
    }

    /// What a piece becomes by these effects.
    pub fn changed(&self, rules: &Rules, id: PieceId, effects: &[Effect]) -> Option<PieceId> {
        let before = Piece::new(rules, self[id].owner, self[id].kind);
        let after = effects.iter().fold(before, |piece, &effect| piece.changed(effect, rules.roles.len()));
        self.id(after.owner, after.kind)
    }

    /// The expression for its index.
    pub fn text(&self, view: View, id: PieceId) -> String {
        let component = &self[id];
        if view.is_relative && component.owner == view.player && component.name != component.full_name {
            format!("(id \"{}\" Mover)", component.name)
        } else {
            format!("(id \"{}\")", component.full_name)
        }
    }

    pub fn bit_of(&self, attribute: Attribute) -> Option<usize> {
        self.attributes.iter().position(|&own| own == attribute)
    }

    /// The `state` of a piece with these attributes.
    pub fn state(&self, attributes: u64) -> u64 {
        (0..).zip(&self.attributes).map(|(bit, attribute)| (attributes >> attribute.index() & 1) << bit).sum()
    }

    pub fn initial_state(&self, rules: &Rules, id: PieceId) -> u64 {
        self.state(rules.pieces[self[id].kind].attributes)
    }

    pub fn matching(&self, is_wanted: impl Fn(Player, PieceType) -> bool) -> Contents {
        Contents::new(
            self.components.len(),
            false,
            self.ids().filter(|&id| is_wanted(self[id].owner, self[id].kind)),
        )
    }

    pub fn empty(&self) -> Contents {
        Contents::new(self.components.len(), true, [])
    }

    pub fn occupied(&self) -> Contents {
        !&self.empty()
    }

    pub fn anything(&self) -> Contents {
        self.empty().anything()
    }

    /// What passes a test for `mover`, if it asks about nothing else.
    pub fn passing(&self, rules: &Rules, test: Test, mover: Player) -> Option<Contents> {
        Some(match test {
            Test::Empty => self.empty(),
            Test::OnBoard => self.anything(),
            Test::Friend => self.matching(|owner, _| rules.are_allies(mover, owner)),
            Test::Enemy => self.matching(|owner, _| !rules.are_allies(mover, owner)),
            Test::Neutral => self.matching(|owner, _| !rules.roles[owner].has_turn),
            Test::Piece(wanted) => self.matching(|_, kind| kind == wanted),
            _ => return None,
        })
    }
}

impl std::ops::Index<PieceId> for Pieces {
    type Output = Component;

    fn index(&self, id: PieceId) -> &Component {
        &self.components[id.0]
    }
}

/// A superset of the pieces that can be on the board or in a store.
fn possible_pieces(rules: &Rules, occupancy: Option<&Occupancy>) -> BTreeSet<(Player, PieceType)> {
    let every_piece =
        || rules.roles.ids().flat_map(|owner| rules.pieces.ids().map(move |kind| (owner, kind)));
    let mut possible: BTreeSet<_> = match occupancy {
        Some(occupancy) => {
            let on_board = rules.names.squares.ids().flat_map(|square| occupancy.contents(square).flatten());
            let in_store = every_piece().filter(|&(owner, kind)| occupancy.may_be_in_store(owner, kind));
            on_board.map(|piece| (piece.owner, piece.kind)).chain(in_store).collect()
        }
        None => by_instructions(rules),
    };
    // A test for defence puts an opponent's piece of the mover's type on the square.
    for (owner, kind) in possible.clone() {
        for instruction in rules.pieces[kind].blocks().flat_map(|block| block.instructions()) {
            for_each_test(instruction, &mut |test, _| {
                let opponent = rules.first_opponent(owner).filter(|_| matches!(test, Test::Defended(_)));
                possible.extend(opponent.map(|opponent| (opponent, kind)));
            });
        }
    }
    possible
}

/// The pieces of the setup, and all that the instructions of any block could make of any of them.
fn by_instructions(rules: &Rules) -> BTreeSet<(Player, PieceType)> {
    let mut possible: BTreeSet<_> =
        rules.setup.iter().map(|placement| (placement.owner, placement.piece)).collect();
    let mut effects = BTreeSet::new();
    for mover in rules.roles.ids().filter(|&player| rules.roles[player].pieces_move) {
        for instruction in rules.blocks().flat_map(|block| block.instructions()) {
            match instruction {
                Instruction::Create(owner, kind, _) => _ = possible.insert((owner.unwrap_or(mover), *kind)),
                Instruction::Flip(_) => _ = effects.insert(Effect::Flip),
                Instruction::ChangeOwner(_) => _ = effects.insert(Effect::ChangeOwner(mover)),
                Instruction::ChangeType(kind, _) => _ = effects.insert(Effect::ChangeType(*kind)),
                Instruction::Add(add) => {
                    effects.extend(add.promotions.iter().copied().map(Effect::ChangeType))
                }
                _ => {}
            }
        }
    }
    effects.extend(crate::moves::sown_types(rules).iter().copied().map(Effect::ChangeType));
    let mut pending = Vec::from_iter(possible.clone());
    while let Some((owner, kind)) = pending.pop() {
        let piece = Piece::new(rules, owner, kind);
        let changed = effects
            .iter()
            .map(|&effect| piece.changed(effect, rules.roles.len()))
            .map(|piece| (piece.owner, piece.kind));
        let in_hand = rules
            .sides()
            .flat_map(|side| rules.pieces[kind].captured_as.iter().map(move |rule| (side, rule.piece)));
        pending.extend(changed.chain(in_hand).filter(|&piece| possible.insert(piece)));
    }
    possible
}
