//! Numbers that a position yields: counts of pieces, counters, territory, and weighted sums of those.

use crate::{Attribute, Counter, Id, PieceType, Player, Rules, Step, Table, Zone};

/// A constant plus weighted terms. Like a goal, it is worked out for one player at a time.
#[derive(Clone, Default, PartialEq)]
pub struct Sum {
    /// What is added to the terms.
    pub constant: i32,
    /// Each term, with the factor by which it is multiplied.
    pub terms: Vec<(i32, Term)>,
}

impl Sum {
    /// A sum of one term.
    pub fn of(term: Term) -> Self {
        Self { constant: 0, terms: vec![(1, term)] }
    }

    /// The same sum with `constant` added.
    pub fn plus(self, constant: i32) -> Self {
        Self { constant: self.constant.saturating_add(constant), ..self }
    }
}

/// One number that is read off a position.
#[derive(Clone, PartialEq)]
pub enum Term {
    /// The total weight of some pieces on the board.
    OnBoard(PieceFilter),
    /// The total weight of some pieces in store.
    InStore(Material),
    /// The total weight of some of the pieces that the last move captured.
    Captured(Material),
    /// The total of a counter over some players. A shared counter counts once, whoever they are.
    Counter(Whose, Counter),
    /// The number of empty squares from which these steps, over empty squares, lead to pieces of these players and
    /// of no others.
    Territory(Whose, Vec<Step>),
    /// The [length of the cycle](crate::Cycle::moves) if the position counts as repeated, and otherwise 0.
    CycleLength,
    /// One more than the index of the square that [the move](crate::Goal::Moved) started on, or 0 if there is none.
    Origin,
    /// The same for the square that it ended on.
    Target,
}

/// Pieces by owner and type, and what each counts for.
#[derive(Clone, PartialEq)]
pub struct Material {
    /// Whose pieces count.
    pub whose: Whose,
    /// What a piece of each type counts for. A type with the weight 0 is left out.
    pub weights: Table<PieceType, i32>,
}

impl Material {
    /// Pieces of these types, out of `type_count` types, each of which counts as 1.
    pub fn new(whose: Whose, type_count: usize, types: impl IntoIterator<Item = PieceType>) -> Self {
        let mut weights = Table::filled(type_count, 0);
        for kind in types {
            weights[kind] = 1;
        }
        Self { whose, weights }
    }

    /// What a piece counts for, when the sum is worked out for `player`.
    #[inline]
    pub fn weight(&self, rules: &Rules, player: Player, owner: Player, kind: PieceType) -> i32 {
        if self.whose.includes(rules, player, owner) { self.weights[kind] } else { 0 }
    }
}

/// Some of the pieces on the board.
#[derive(Clone, PartialEq)]
pub struct PieceFilter {
    /// Their owners and types.
    pub material: Material,
    /// The zone that they stand in, as the player for whom the goal is tested sees it.
    pub zone: Option<Zone>,
    /// An attribute, and the value that they have for it.
    pub attribute: Option<(Attribute, bool)>,
    /// An attack that they take part in.
    pub attack: Option<AttackRelation>,
}

impl From<Material> for PieceFilter {
    fn from(material: Material) -> Self {
        Self { material, zone: None, attribute: None, attack: None }
    }
}

/// How a piece takes part in an attack. An attack is what [`Test::Attacked`](crate::program::Test::Attacked) finds.
#[derive(Clone, PartialEq)]
pub enum AttackRelation {
    /// Some opponent of its owner attacks it.
    Attacked,
    /// One of these pieces attacks it.
    AttackedBy(Box<PieceFilter>),
    /// It attacks one of these pieces.
    Attacks(Box<PieceFilter>),
}

/// Some players, as seen by the one for whom a goal is tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    /// That player.
    Own,
    /// That player and any allies.
    Team,
    /// The sides that are not of that player's team.
    Opponents,
    /// Every player, neutral ones too.
    Anyone,
    /// This player, whoever asks.
    Player(Player),
}

impl Whose {
    /// Whether `other` is one of these players, as `player` sees them.
    #[inline]
    pub fn includes(self, rules: &Rules, player: Player, other: Player) -> bool {
        match self {
            Self::Own => other == player,
            Self::Team => rules.are_allies(player, other),
            Self::Opponents => !rules.are_allies(player, other) && rules.is_side(other),
            Self::Anyone => true,
            Self::Player(named) => other == named,
        }
    }

    /// These players, as `player` sees them.
    pub fn players(self, rules: &Rules, player: Player) -> impl Iterator<Item = Player> {
        (0..rules.roles.len())
            .map(Player::from_index)
            .filter(move |&other| self.includes(rules, player, other))
    }
}
