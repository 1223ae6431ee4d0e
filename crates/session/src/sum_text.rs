//! Counts of pieces, counters and their sums in words.

use std::cmp::Ordering;

use zrf_rules::{
    AttackRelation, Counter, CounterPurpose, Material, PieceFilter, PieceType, Rules, Sum, Term, Whose,
};

use crate::goal_text::{Writer, joined};

const CHECKS_GIVEN: &str = "checks given";

/// What a counter counts, in words that can follow a number.
pub fn counter_text(rules: &Rules, counter: Counter) -> String {
    match rules.counters[counter].purpose {
        CounterPurpose::MoveClock => "half-moves without progress".into(),
        CounterPurpose::Checks => CHECKS_GIVEN.into(),
        CounterPurpose::Declared | CounterPurpose::Internal => {
            rules.names.counters[counter].replace(['-', '_'], " ")
        }
    }
}

/// A number that is held multiplied by `scale`.
pub(crate) fn scaled(value: i64, scale: u32) -> String {
    (value as f64 / f64::from(scale.max(1))).to_string()
}

impl Writer<'_> {
    pub fn sum(self, sum: &Sum, scale: u32) -> String {
        let (mut parts, mut constant) = (Vec::new(), i64::from(sum.constant));
        for (factor, term) in &sum.terms {
            match self.fixed_value(term) {
                Some(value) => constant = constant.saturating_add(i64::from(*factor) * value),
                None => parts.push(self.weighted(*factor, scale, term)),
            }
        }
        if constant != 0 || parts.is_empty() {
            parts.push(scaled(constant, scale));
        }
        parts.join(" + ").replace("+ -", "- ")
    }

    /// The value of a generated counter that never changes, such as the komi.
    fn fixed_value(self, term: &Term) -> Option<i64> {
        let &Term::Counter(Whose::Own, counter) = term else { return None };
        let declared = &self.rules.counters[counter];
        let is_updated = self.rules.updates.iter().any(|update| update.counter == counter);
        let is_fixed = declared.purpose == CounterPurpose::Internal && !declared.is_shared && !is_updated;
        is_fixed.then(|| declared.start.get(self.player).copied().unwrap_or(0).into())
    }

    /// The statement that a sum compares so with 0, rearranged to have no negative terms.
    pub fn comparison(self, sum: &Sum, ordering: Ordering) -> String {
        let side = |sign: i32| -> Vec<_> {
            let terms = sum.terms.iter().filter(|(factor, _)| factor.signum() == sign);
            terms.map(|(factor, term)| (factor.saturating_abs(), term.clone())).collect()
        };
        let (left, right, bound, ordering) = match (side(1), side(-1)) {
            (added, subtracted) if added.is_empty() => (subtracted, added, sum.constant, ordering.reverse()),
            (added, subtracted) => (added, subtracted, sum.constant.saturating_neg(), ordering),
        };
        if let ([(1, term)], []) = (&left[..], &right[..]) {
            return self.bounded(term, bound.into(), ordering);
        }
        let (relation, constant) = match (ordering, bound) {
            (Ordering::Greater, -1) => ("at least", 0),
            (Ordering::Less, 1) => ("at most", 0),
            (Ordering::Greater, _) => ("more than", bound),
            (Ordering::Less, _) => ("less than", bound),
            (Ordering::Equal, _) => ("equal to", bound),
        };
        let [left, right] =
            [Sum { terms: left, constant: 0 }, Sum { terms: right, constant }].map(|sum| self.sum(&sum, 1));
        format!("{left} {relation} {right}")
    }

    fn bounded(self, term: &Term, bound: i64, ordering: Ordering) -> String {
        let is_counter = matches!(term, Term::Counter(..));
        let (of, text) = (if is_counter { "" } else { "of " }, self.term(term));
        // A number cannot stand before an owner, nor before every name that an author may choose.
        if let &Term::Counter(_, counter) = term
            && (self.rules.counters[counter].purpose == CounterPurpose::Declared
                || text != counter_text(self.rules, counter))
        {
            return match ordering {
                Ordering::Greater => format!("{text} is at least {}", bound + 1),
                Ordering::Less => format!("{text} is at most {}", bound - 1),
                Ordering::Equal => format!("{text} is {bound}"),
            };
        }
        match (ordering, bound) {
            (Ordering::Equal, 0) | (Ordering::Less, 1) => format!("no {text}"),
            (Ordering::Greater, 0) if text == CHECKS_GIVEN => "1 check given".into(),
            (Ordering::Greater, 0) if !is_counter => text,
            (Ordering::Greater, _) if is_counter => format!("{} {text}", bound + 1),
            (Ordering::Greater, _) => format!("at least {} {of}{text}", bound + 1),
            (Ordering::Less, _) => format!("at most {} {of}{text}", bound - 1),
            (Ordering::Equal, _) => format!("exactly {bound} {of}{text}"),
        }
    }

    fn weighted(self, factor: i32, scale: u32, term: &Term) -> String {
        match &*scaled(factor.into(), scale) {
            "1" => self.term(term),
            "-1" => format!("-{}", self.term(term)),
            factor => format!("{factor} × {}", self.term(term)),
        }
    }

    fn term(self, term: &Term) -> String {
        match term {
            Term::OnBoard(filter) => self.filter(filter),
            Term::InStore(material) => format!("{} in hand", self.material(material)),
            Term::Captured(material) => format!("{} captured", self.material(material)),
            Term::Counter(whose, counter) => {
                let whose = if self.rules.counters[*counter].is_shared { Whose::Own } else { *whose };
                self.owner(whose) + &counter_text(self.rules, *counter)
            }
            Term::Territory(whose, _) => self.owner(*whose) + "territory",
            Term::CycleLength => "the moves of the repetition".into(),
            Term::Origin => "the move's start".into(),
            Term::Target => "the move's end".into(),
        }
    }

    pub fn filter(self, PieceFilter { material, zone, attribute, attack }: &PieceFilter) -> String {
        let mut words = vec![self.material(material)];
        words.extend(attribute.map(|(attribute, is_set)| {
            let name = self.rules.names.attributes[attribute].trim_end_matches('?');
            format!("({}{name})", if is_set { "" } else { "not " })
        }));
        words.extend(zone.map(|zone| format!("on {}", self.zone(zone))));
        words.extend(attack.as_ref().map(|attack| match attack {
            AttackRelation::Attacked => "attacked".into(),
            AttackRelation::AttackedBy(others) => format!("attacked by {}", self.filter(others)),
            AttackRelation::Attacks(others) => format!("attacking {}", self.filter(others)),
        }));
        words.join(" ")
    }

    /// The stacks of a piece, and the faces of a die, are not named one by one.
    fn material(self, Material { whose, weights }: &Material) -> String {
        let presentation = &self.rules.presentation;
        let named: Vec<_> = weights.ids().filter(|&kind| !presentation.is_generated(kind)).collect();
        let counted: Vec<_> = named.iter().copied().filter(|&kind| weights[kind] != 0).collect();
        let name = |&kind: &PieceType| match weights[kind] {
            1 => self.rules.names.pieces[kind].into(),
            weight => format!("{} (×{weight})", &self.rules.names.pieces[kind]),
        };
        let is_every_type = named.len() > 1 && named.iter().all(|&kind| weights[kind] == 1);
        let pieces =
            if is_every_type || counted.is_empty() { "piece".into() } else { joined(&counted, " or ", name) };
        self.owner(*whose) + &pieces
    }

    fn owner(self, whose: Whose) -> String {
        match whose {
            Whose::Own | Whose::Anyone => String::new(),
            Whose::Team if self.rules.teams.is_empty() => String::new(),
            Whose::Team => "the team's ".into(),
            Whose::Opponents => "opponent's ".into(),
            Whose::Player(player) if player == self.player || !self.rules.is_side(player) => String::new(),
            Whose::Player(player) => format!("{}'s ", &self.rules.names.players[player]),
        }
    }
}
