//! An unknown product state, and formulas about it.
//!
//! The variables are the [`Input`]s. Wherever it can, a test is put in terms that both sides share, so that the same
//! test is the same variable in A and in B. That rests on the induction hypothesis: the state is related, and so
//! matched squares hold matched pieces, and the last move was between matched squares, or else makes no difference.

mod by_bdd;
mod circuit;
mod invariant;
mod last_move_readers;
mod piece;
pub mod sat;

use std::collections::{BTreeMap, BTreeSet};

use zrf_engine::ground::Class;
use zrf_rules::{Attribute, Id, PieceType, Player, Rules, Whose, interpreter::Piece};

use self::last_move_readers::LastMoveReaders;
pub use self::{
    circuit::{Bit, Circuit, Cube, Gate},
    invariant::{Content, ContentId, Invariant},
    piece::SymbolicPiece,
};
use super::{Method, StopReason, conditions::Atoms, lemmas::transient, moves::MoveKey, product::PairId};
use crate::{
    SIDES, Side,
    matching::{Group, Matching, ProductSquare},
    observed::Observed,
};

/// Bounds the memory of an invariant that allows every piece everywhere.
const MAX_INVARIANT_SIZE: usize = 4_000_000;

/// A Boolean variable of the circuit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Input {
    /// The content of a place satisfies a predicate. The invariant constrains these.
    Holds(ProductSquare, Predicate),
    /// An attribute of the piece on a place, where the invariant does not track attributes.
    UntrackedAttribute(ProductSquare, Group<Attribute>),
    /// Where the last move began: `None` for a drop. At most one of these holds.
    LastFrom(Option<ProductSquare>),
    /// Where the last move ended. At most one of these holds.
    LastTo(ProductSquare),
    /// The last move was this pair. It labels a case of a lemma, so that a counterexample can name the move.
    LastPair(PairId),
    /// An uninterpreted `attacked?` or `defended?`. Tests that ask the same have the same number.
    AttackTest(u32),
    /// An uninterpreted part of a goal. Parts that ask the same have the same number.
    GoalAtom(u32),
}

/// Something that is true or false of each content of a place.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Predicate {
    Empty,
    Owner(Group<Player>),
    /// The type, as far as both sides agree on it.
    TypeGroup(Group<PieceType>),
    /// One of several types that are merged into a group.
    ExactType(Side, PieceType),
    Attribute(Side, Attribute),
    Is(ContentId),
}

/// The values that a cube gives to the predicates of each place.
pub fn predicates_by_place(cube: &[(Input, bool)]) -> BTreeMap<ProductSquare, Vec<(Predicate, bool)>> {
    let mut places = BTreeMap::<_, Vec<_>>::new();
    for &(input, value) in cube {
        if let Input::Holds(place, predicate) = input {
            places.entry(place).or_default().push((predicate, value));
        }
    }
    places
}

/// A product state of which it is known only that it satisfies the invariant.
pub struct SymbolicState<'a> {
    pub rules: [&'a Rules; 2],
    pub matching: &'a Matching,
    pub circuit: Circuit,
    pub invariant: Invariant,
    /// Whether the invariant allows every matched piece on every shared place.
    pub allows_every_piece: bool,
    pub atoms: Atoms,
    /// What both sides read, and the proof must therefore keep equal.
    pub observed: Observed,
    /// Under [`Method::TransientAttribute`], that attribute of A and of B. They are assumed to be equal on shared
    /// places, which [`transient`] then checks.
    pub transient: Option<[Attribute; 2]>,
    /// See [`assuming`](Self::assuming).
    known: Option<(ProductSquare, Content)>,
    /// Each is built when it is first asked.
    last_move_readers: [Option<LastMoveReaders>; 2],
}

impl<'a> SymbolicState<'a> {
    /// Whether a side may play otherwise after a whole move with this key than if there had been no last move.
    pub fn sees_as_last_move(&mut self, side: Side, MoveKey { from, to }: MoveKey) -> bool {
        let ends = [from, Some(to)].map(|place| self.matching.squares.member(place?, side));
        self.last_move_readers[side]
            .get_or_insert_with(|| LastMoveReaders::new(self.rules[side]))
            .can_see(ends)
    }

    pub fn new(rules: [&'a Rules; 2], matching: &'a Matching, method: Method) -> Self {
        let tracks_attributes = matches!(method, Method::Reachability | Method::TransientAttribute);
        Self {
            rules,
            matching,
            circuit: Circuit::new(),
            allows_every_piece: method == Method::SamePrograms,
            atoms: Atoms::default(),
            observed: Observed::by_both(rules),
            invariant: Invariant::new(matching.squares.all().count(), tracks_attributes),
            transient: if method == Method::TransientAttribute { transient::candidates(rules) } else { None },
            known: None,
            last_move_readers: [None, None],
        }
    }

    /// A state in which anything may stand anywhere, as long as shared places hold matched pieces.
    pub fn allowing_everything(rules: [&'a Rules; 2], matching: &'a Matching) -> Result<Self, StopReason> {
        let mut state = Self::new(rules, matching, Method::SamePrograms);
        let on_shared_place = state.every_matched_content()?;
        for place in matching.squares.all() {
            let contents = match SIDES.map(|side| matching.squares.member(place, side)) {
                [Some(_), Some(_)] => on_shared_place.clone(),
                [Some(_), None] => state.every_content_of(Side::A),
                [None, _] => state.every_content_of(Side::B),
            };
            contents.into_iter().for_each(|content| _ = state.invariant.insert(place, content));
            if state.invariant.size() > MAX_INVARIANT_SIZE {
                return Err(StopReason::OutOfMemory);
            }
        }
        Ok(state)
    }

    /// All that a shared place can hold, without attributes. It fails if that is too much to allow on every place.
    pub fn every_matched_content(&self) -> Result<Vec<Content>, StopReason> {
        let mut contents = vec![[None, None]];
        for owners in self.matching.players.pairs() {
            for kinds in self.matching.pieces.pairs() {
                contents.push(
                    SIDES.map(|side| Some(Piece { owner: owners[side], kind: kinds[side], attributes: 0 })),
                );
            }
        }
        let size = contents.len() * self.matching.squares.all().count();
        if size > MAX_INVARIANT_SIZE { Err(StopReason::OutOfMemory) } else { Ok(contents) }
    }

    /// All that a place of just one side can hold, without attributes.
    fn every_content_of(&self, side: Side) -> Vec<Content> {
        let (rules, mut contents) = (self.rules[side], vec![[None, None]]);
        for owner in rules.roles.ids() {
            contents.extend(
                rules.pieces.ids().map(|kind| side.ordered(Some(Piece { owner, kind, attributes: 0 }), None)),
            );
        }
        contents
    }

    /// Builds formulas in which the content of one place is known, so that tests of it become constants. They mean
    /// something only in states where the place has that content.
    pub fn assuming<T>(
        &mut self,
        known: Option<(ProductSquare, Content)>,
        build: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.known, known);
        let built = build(self);
        self.known = outer;
        built
    }

    pub fn is_shared(&self, place: ProductSquare) -> bool {
        self.matching.squares.is_shared(place)
    }

    /// Whether two pieces may stand together on a shared place.
    pub fn may_share_place(&self, content: Content) -> bool {
        let attributes =
            |side: Side| content[side].map(|piece| self.matching.shared_attributes(side, piece.attributes));
        self.matching.same_visible_piece(content)
            && (self.invariant.tracks_attributes() || attributes(Side::A) == attributes(Side::B))
    }

    /// `None` if the content is empty.
    pub fn owner_of(&self, content: &Content) -> Option<Group<Player>> {
        SIDES.into_iter().find_map(|side| Some(self.matching.players.of(side, content[side]?.owner)))
    }

    fn type_group_of(&self, content: &Content) -> Option<Group<PieceType>> {
        SIDES.into_iter().find_map(|side| Some(self.matching.pieces.of(side, content[side]?.kind)))
    }

    /// The value of a predicate on a place that has a given content.
    pub fn evaluate(&self, predicate: Predicate, place: ProductSquare, id: ContentId) -> bool {
        match predicate {
            Predicate::Is(wanted) => id == wanted,
            _ => self.satisfies(place, &self.invariant.content(place, id), predicate),
        }
    }

    fn satisfies(&self, place: ProductSquare, content: &Content, predicate: Predicate) -> bool {
        match predicate {
            Predicate::Empty => *content == [None, None],
            Predicate::Owner(owner) => self.owner_of(content) == Some(owner),
            Predicate::TypeGroup(group) => self.type_group_of(content) == Some(group),
            Predicate::ExactType(side, kind) => content[side].is_some_and(|piece| piece.kind == kind),
            Predicate::Attribute(side, attribute) => content[side].is_some_and(|piece| piece.has(attribute)),
            Predicate::Is(id) => self.invariant.content(place, id) == *content,
        }
    }

    /// The contents of a place that give each predicate its value.
    pub fn contents_satisfying(
        &self,
        place: ProductSquare,
        values: &[(Predicate, bool)],
    ) -> impl Iterator<Item = ContentId> {
        let only = values.iter().find_map(|value| match *value {
            (Predicate::Is(id), true) => Some(id.index()..id.index() + 1),
            _ => None,
        });
        let candidates = only.unwrap_or(0..self.invariant.domain_size(place)).map(ContentId::from_index);
        candidates.filter(move |&id| {
            values.iter().all(|&(predicate, value)| self.evaluate(predicate, place, id) == value)
        })
    }

    pub fn holds(&mut self, place: ProductSquare, predicate: Predicate) -> Bit {
        match self.known {
            Some((known, content)) if known == place => self.satisfies(place, &content, predicate).into(),
            _ => self.circuit.input(Input::Holds(place, predicate)),
        }
    }

    /// When a place has a wanted content. Contents that look alike are tested together, which keeps the formula small.
    pub fn has_content_with(&mut self, place: ProductSquare, is_wanted: &dyn Fn(ContentId) -> bool) -> Bit {
        let look = |content: &Content| self.owner_of(content).zip(self.type_group_of(content));
        let contents: Vec<_> =
            self.invariant.domain(place).map(|(id, content)| (id, look(content))).collect();
        let unwanted_looks: BTreeSet<_> =
            contents.iter().filter(|&&(id, _)| !is_wanted(id)).map(|&(_, look)| look).collect();
        let mut cases = Vec::new();
        for (id, look) in contents.into_iter().filter(|&(id, _)| is_wanted(id)) {
            cases.push(match look {
                _ if unwanted_looks.contains(&look) => self.holds(place, Predicate::Is(id)),
                None => self.holds(place, Predicate::Empty),
                Some((owner, group)) => {
                    let [has_owner, has_type] = [Predicate::Owner(owner), Predicate::TypeGroup(group)]
                        .map(|each| self.holds(place, each));
                    self.circuit.and(has_owner, has_type)
                }
            });
        }
        self.circuit.any(cases)
    }

    pub fn is_owned_by(&mut self, side: Side, place: ProductSquare, owner: Player) -> Bit {
        self.holds(place, Predicate::Owner(self.matching.players.of(side, owner)))
    }

    /// A type that is alone in its group is tested through the group, which both sides share.
    pub fn is_of_type(&mut self, side: Side, place: ProductSquare, kind: PieceType) -> Bit {
        let group = self.matching.pieces.of(side, kind);
        if self.matching.pieces.members(group, side).len() == 1 {
            self.holds(place, Predicate::TypeGroup(group))
        } else {
            self.holds(place, Predicate::ExactType(side, kind))
        }
    }

    pub fn has_attribute(&mut self, side: Side, place: ProductSquare, attribute: Attribute) -> Bit {
        if let Some(transient) = self.transient
            && transient[side] == attribute
            && self.is_shared(place)
        {
            return self.holds(place, Predicate::Attribute(Side::A, transient[Side::A]));
        }
        if self.invariant.tracks_attributes() {
            return self.holds(place, Predicate::Attribute(side, attribute));
        }
        let group = self.matching.attributes.of(side, attribute);
        let is_set = self.circuit.input(Input::UntrackedAttribute(place, group));
        let is_empty = self.holds(place, Predicate::Empty);
        self.circuit.and(!is_empty, is_set)
    }

    fn is_friend(&mut self, side: Side, place: ProductSquare, mover: Player) -> Bit {
        let allies = Whose::Team.players(self.rules[side], mover);
        let owned: Vec<_> = allies.map(|ally| self.is_owned_by(side, place, ally)).collect();
        self.circuit.any(owned)
    }

    /// A test in move code that runs as `mover`.
    pub fn is_in_class(&mut self, side: Side, place: ProductSquare, class: Class, mover: Player) -> Bit {
        match class {
            Class::Empty => self.holds(place, Predicate::Empty),
            Class::Friend => self.is_friend(side, place, mover),
            Class::Enemy => {
                let is_empty = self.holds(place, Predicate::Empty);
                let is_friend = self.is_friend(side, place, mover);
                self.circuit.and(!is_empty, !is_friend)
            }
            Class::Neutral => {
                let roles = &self.rules[side].roles;
                let neutrals = roles.ids().filter(|&owner| !roles[owner].has_turn);
                let owned: Vec<_> = neutrals.map(|owner| self.is_owned_by(side, place, owner)).collect();
                self.circuit.any(owned)
            }
            Class::Type(kind) => self.is_of_type(side, place, kind),
            Class::Attribute(attribute) => self.has_attribute(side, place, attribute),
        }
    }
}
