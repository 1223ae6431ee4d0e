//! Lowers sums, and builds the score.

use zrf_base::diagnostic::{Result, Span};
use zrf_rules::{AttackRelation, Id, Material, PieceFilter, PieceType, Term};

use super::super::{RulesBuilder, UNMOVED};
use crate::{Attack, Cell, CountedPlace, PieceCount, PieceSet, Quantity, Sum, Whose, Zone};

impl RulesBuilder<'_> {
    pub(super) fn add_score(&mut self) -> Result<()> {
        let definition = self.definition;
        let Some(score) = &definition.score else { return Ok(()) };
        let span = self.span_or_default(score.span.as_ref());
        let scale = if score.komi.iter().all(|halves| halves % 2 == 0) { 1 } else { 2 };
        let mut sum = self.sum(&(score.sum.clone() * scale), &span)?;
        let komi: Vec<_> = definition.seats().map(|seat| score.komi[seat] / (2 / scale)).collect();
        self.add_constants(&mut sum, "komi", 1, &komi, &span);
        self.goals.score = Some(zrf_rules::Score { span, sum, scale: scale.unsigned_abs() });
        Ok(())
    }

    pub(super) fn sum(&mut self, sum: &Sum, span: &Span) -> Result<zrf_rules::Sum> {
        self.charge_nodes(sum.terms.len() * self.definition.pieces.len(), span)?;
        let mut lowered = zrf_rules::Sum { constant: sum.constant, terms: Vec::new() };
        for &(weight, ref quantity) in &sum.terms {
            let term = match quantity {
                Quantity::Pieces(count) => {
                    lowered.terms.extend(self.piece_terms(count).into_iter().map(|term| (weight, term)));
                    continue;
                }
                Quantity::Square(count) => {
                    self.charge_nodes(self.definition.board.cell_count(), span)?;
                    self.add_square_numbers(&mut lowered, weight, count);
                    continue;
                }
                Quantity::Empty(zone) => {
                    self.add_empty_squares(&mut lowered, weight, zone.as_ref(), span);
                    continue;
                }
                &Quantity::Territory(whose) => {
                    let steps =
                        self.definition.board.adjacent().into_iter().map(|heading| self.board.step(heading));
                    Term::Territory(self.whose(whose), steps.collect())
                }
                &Quantity::Counter(id, whose) => Term::Counter(self.whose(whose), self.declared_counter(id)),
                &Quantity::Checks(whose) => Term::Counter(self.whose(whose), self.checks_counter(span)?),
                Quantity::Passes => Term::Counter(zrf_rules::Whose::Own, self.passes_counter(span)),
                Quantity::Clock => Term::Counter(zrf_rules::Whose::Own, self.clock_counter()?),
                Quantity::Origin => Term::Origin,
                Quantity::Landing => Term::Target,
            };
            lowered.terms.push((weight, term));
        }
        Ok(lowered)
    }

    /// Each binary digit of a square's number is a count of the pieces on the squares that have that digit.
    fn add_square_numbers(&mut self, sum: &mut zrf_rules::Sum, weight: i32, count: &PieceCount) {
        let board = &self.definition.board;
        let counted = if let CountedPlace::Zone(zone) = &count.place {
            zone.clone()
        } else {
            board.common_zone(board.cells().collect())
        };
        for digit in (0..=board.cell_count().ilog2()).map(|place| 1 << place) {
            let has_digit = |&cell: &Cell| (self.board.square(cell).index() + 1) & digit != 0;
            let zone = counted.map(|cells| cells.iter().copied().filter(has_digit).collect());
            let terms = self.piece_terms(&count.clone().at(CountedPlace::Zone(zone)));
            sum.terms.extend(terms.into_iter().map(|term| (weight.saturating_mul(digit as i32), term)));
        }
    }

    /// They are all the squares, less the pieces on them.
    fn add_empty_squares(&mut self, sum: &mut zrf_rules::Sum, weight: i32, zone: Option<&Zone>, span: &Span) {
        let definition = self.definition;
        let size =
            |seat| zone.map_or_else(|| definition.board.cells().count(), |zone| zone[seat].len()) as i32;
        self.add_constants(sum, "squares", weight, &definition.seats().map(size).collect::<Vec<_>>(), span);
        let place = zone.cloned().map_or(CountedPlace::Board, CountedPlace::Zone);
        let pieces = self.piece_terms(&PieceCount::of(Whose::All, PieceSet::ALL).at(place));
        sum.terms.extend(pieces.into_iter().map(|term| (weight.saturating_neg(), term)));
    }

    /// Adds a number that depends on the player, given for each seat in order.
    fn add_constants(
        &mut self,
        sum: &mut zrf_rules::Sum,
        name: &str,
        weight: i32,
        values: &[i32],
        span: &Span,
    ) {
        if values.iter().all(|&value| value == values[0]) {
            sum.constant = sum.constant.saturating_add(values[0].saturating_mul(weight));
        } else {
            sum.terms.push((
                weight,
                Term::Counter(zrf_rules::Whose::Own, self.constant_counter(name, values, span)),
            ));
        }
    }

    /// Terms that add up to the count. On the board, each is for one state of having moved.
    fn piece_terms(&mut self, count: &PieceCount) -> Vec<Term> {
        let zone = match &count.place {
            CountedPlace::Hand => return vec![Term::InStore(self.material(count.whose, count.pieces))],
            CountedPlace::Captured => return vec![Term::Captured(self.material(count.whose, count.pieces))],
            CountedPlace::Zone(zone) => Some(self.board.zone(zone, "count")),
            CountedPlace::Board => None,
        };
        // The engines find attacks only between opponents, so the owner of the other piece need not be tested.
        let others = |pieces| Box::new(PieceFilter::from(self.material(Whose::All, pieces)));
        let attack = count.attack.map(|attack| match attack {
            Attack::AttackedBy(PieceSet::ALL) => AttackRelation::Attacked,
            Attack::AttackedBy(attackers) => AttackRelation::AttackedBy(others(attackers)),
            Attack::Attacking(targets) => AttackRelation::Attacks(others(targets)),
        });
        let mut terms = Vec::new();
        for state in [None, Some(true), Some(false)] {
            let members = count.pieces.members(self.definition.pieces.len());
            let pieces = PieceSet::any_of(members.filter(|&(_, own)| own == state).map(|(piece, _)| piece));
            if pieces != PieceSet::NONE {
                let (material, attack) = (self.material(count.whose, pieces), attack.clone());
                let attribute = self.attributes.get(UNMOVED).zip(state);
                terms.push(Term::OnBoard(PieceFilter { material, zone, attribute, attack }));
            }
        }
        terms
    }

    pub(super) fn material(&self, whose: Whose, pieces: PieceSet) -> Material {
        let definition = self.definition;
        let exist = whose != Whose::Neutral || definition.has_neutral_player();
        let types = pieces.members(definition.pieces.len()).filter(|_| exist);
        Material::new(
            self.whose(whose),
            definition.pieces.len(),
            types.map(|(id, _)| PieceType::from_index(id)),
        )
    }

    pub(super) fn whose(&self, whose: Whose) -> zrf_rules::Whose {
        match whose {
            Whose::Friend if !self.definition.teams.is_empty() => zrf_rules::Whose::Team,
            Whose::Own | Whose::Friend => zrf_rules::Whose::Own,
            Whose::Enemy => zrf_rules::Whose::Opponents,
            Whose::Neutral => zrf_rules::Whose::Player(self.definition.neutral_player()),
            Whose::All => zrf_rules::Whose::Anyone,
        }
    }
}
