//! Sums as Ludii's numbers.

use std::{cmp::Ordering, collections::BTreeSet};

use zrf_rules::{AttackRelation, Material, PieceFilter, Player, Step, Sum, Term, Whose};

use super::{CAPTURED, CAPTURED_NOW, Moment, goals::Goals};
use crate::{
    Writer,
    equipment::{Contents, PieceId},
    text::expression::{TRUE, and, boolean, not, or, plus, remembered, sum, times},
};

impl Goals<'_, '_> {
    pub fn sum(&self, Sum { constant, terms }: &Sum, player: Player) -> String {
        plus(
            &sum(terms.iter().map(|(factor, term)| times((*factor).into(), &self.term(term, player)))),
            (*constant).into(),
        )
    }

    pub(super) fn comparison(&self, whole: &Sum, ordering: Ordering, player: Player) -> String {
        let left = self.sum(&Sum { constant: 0, ..whole.clone() }, player);
        let right = -i64::from(whole.constant);
        match (left.parse::<i64>(), ordering) {
            (Ok(known), _) => boolean(known.cmp(&right) == ordering),
            (_, Ordering::Less) => format!("(< {left} {right})"),
            (_, Ordering::Equal) => format!("(= {left} {right})"),
            (_, Ordering::Greater) => format!("(> {left} {right})"),
        }
    }

    pub(super) fn score(&self, side: Player) -> String {
        let rules = self.writer.rules;
        let own_pieces = || {
            Sum::of(Term::OnBoard(Material::new(Whose::Own, rules.pieces.len(), rules.pieces.ids()).into()))
        };
        self.sum(&rules.score.as_ref().map_or_else(own_pieces, |score| score.sum.clone()), side)
    }

    fn term(&self, term: &Term, player: Player) -> String {
        let (writer, view) = (self.writer, self.view);
        let each_piece = |material: &Material, count_of: &dyn Fn(PieceId) -> Option<String>| {
            let weighted = |id| Some(times(self.weight(material, id, player).into(), &count_of(id)?));
            sum(writer.pieces.ids().filter(|&id| self.weight(material, id, player) != 0).filter_map(weighted))
        };
        let captured = if self.moment == Moment::InLookAhead { CAPTURED_NOW } else { CAPTURED };
        match term {
            Term::Counter(..) if self.moment == Moment::InLookAhead => {
                self.refuse_number("a counter after a move that is only tried")
            }
            Term::OnBoard(filter) => self.on_board(filter, player),
            Term::InStore(material) => each_piece(material, &|id| {
                Some(writer.count_in_hand(&writer.hands.site(writer.seats, writer.pieces, view, id)?))
            }),
            Term::Captured(material) => each_piece(material, &|id| {
                Some(format!(
                    "(count Value {} in:{})",
                    writer.piece_of_either_side(view, id),
                    remembered(captured)
                ))
            }),
            Term::Counter(whose, counter) => sum(writer
                .counter_owners(*counter, *whose, player)
                .into_iter()
                .map(|owner| writer.counter(*counter, owner))),
            Term::Territory(whose, steps) => self.territory(*whose, steps, player),
            Term::CycleLength => writer.cycle_length(),
            Term::Origin | Term::Target => self.refuse_number("the square of a move as a number"),
        }
    }

    fn refuse_number(&self, subject: &str) -> String {
        self.refuse(subject);
        "0".into()
    }

    fn weight(&self, material: &Material, id: PieceId, player: Player) -> i32 {
        let component = &self.writer.pieces[id];
        material.weight(self.writer.rules, player, component.owner, component.kind)
    }

    fn on_board(&self, filter: &PieceFilter, player: Player) -> String {
        let writer @ Writer { pieces, .. } = self.writer;
        let region = filter.zone.map_or("(sites Board)".into(), |zone| writer.zone(self.view, zone, player));
        let weight = |id| self.weight(&filter.material, id, player);
        let per_seed = pieces
            .ids()
            .next()
            .map(weight)
            .filter(|_| !writer.sown.is_empty() && filter.attribute.is_none() && filter.attack.is_none());
        if let Some(per_seed) = per_seed
            .filter(|per_seed| pieces.ids().all(|id| weight(id) == per_seed * pieces[id].count as i32))
        {
            return if per_seed == 0 {
                "0".into()
            } else {
                times(per_seed.into(), &format!("(count in:{region})"))
            };
        }
        let weights: BTreeSet<_> = pieces.ids().map(weight).filter(|&weight| weight != 0).collect();
        sum(weights.into_iter().map(|wanted| {
            let contents = pieces.matching(|owner, kind| pieces.id(owner, kind).map(weight) == Some(wanted));
            let by_sites = || {
                let passes =
                    self.passes(&PieceFilter { zone: None, ..filter.clone() }, &contents, "(site)", player);
                format!("(count Sites in:(forEach {region} if:{passes}))")
            };
            times(wanted.into(), &self.count_of_pieces(filter, &contents).unwrap_or_else(by_sites))
        }))
    }

    /// `count Pieces`, where that counts nothing else: it looks into the hands too, and matches a part of a name.
    fn count_of_pieces(&self, filter: &PieceFilter, contents: &Contents) -> Option<String> {
        let writer @ Writer { pieces, .. } = self.writer;
        let first = &pieces[contents.pieces().next()?];
        let is_plain = *filter == filter.material.clone().into()
            && !writer.hands.exist()
            && writer.sown.is_empty()
            && writer.rules.is_side(first.owner);
        let role = Some(writer.seats.role(self.view, first.owner)).filter(|_| is_plain)?;
        let named = |owner, kind| {
            pieces
                .id(owner, kind)
                .is_some_and(|id| owner == first.owner && pieces[id].full_name.contains(&first.name))
        };
        if *contents == pieces.matching(|owner, _| owner == first.owner) {
            Some(format!("(count Pieces {role})"))
        } else {
            (*contents == pieces.matching(named)).then(|| format!("(count Pieces {role} \"{}\")", first.name))
        }
    }

    /// Whether a site holds one of `contents` that passes the rest of a filter.
    pub(super) fn passes(
        &self,
        filter: &PieceFilter,
        contents: &Contents,
        site: &str,
        player: Player,
    ) -> String {
        let (writer, view) = (self.writer, self.view);
        let in_zone = filter.zone.map(|zone| format!("(is In {site} {})", writer.zone(view, zone, player)));
        let has_attribute = filter.attribute.map(|(attribute, value)| {
            let has_it = writer.has_attribute(&writer.state_at(site), attribute);
            if value { has_it } else { not(&has_it) }
        });
        let owners: BTreeSet<_> = contents.pieces().map(|id| writer.pieces[id].owner).collect();
        let is_attacked = |&owner: &Player| {
            let is_own = if owners.len() == 1 {
                TRUE.into()
            } else {
                writer.holds(view, site, &writer.pieces.matching(|other, _| other == owner))
            };
            let threats = writer.threats_to(view, owner);
            and([
                is_own,
                if threats.is_empty() {
                    boolean(false)
                } else {
                    format!("(is In {site} (sites To {threats}))")
                },
            ])
        };
        let is_in_attack = filter.attack.as_ref().map(|relation| match relation {
            AttackRelation::Attacked => or(owners.iter().map(is_attacked)),
            AttackRelation::AttackedBy(_) | AttackRelation::Attacks(_) => {
                self.refuse("which piece attacks which")
            }
        });
        and(std::iter::once(writer.holds(view, site, contents))
            .chain(in_zone)
            .chain(has_attribute)
            .chain(is_in_attack))
    }

    fn territory(&self, whose: Whose, steps: &[Step], player: Player) -> String {
        let writer @ Writer { rules, .. } = self.writer;
        let directions = writer
            .board
            .class_of_steps(rules, steps, player)
            .filter(|_| writer.board.main_size == writer.board.size());
        match (directions, &whose.players(rules, player).collect::<Vec<_>>()[..]) {
            (Some(directions), &[owner])
                if rules.is_side(owner)
                    && writer.pieces.ids().all(|id| rules.is_side(writer.pieces[id].owner)) =>
            {
                // Ludii gives an empty board to everyone.
                let size = format!("(size Territory {} {directions})", writer.seats.role(self.view, owner));
                format!("(if (all Sites (sites Board) if:(is Empty (site))) 0 {size})")
            }
            _ => self.refuse_number("territory, other than one side's on a plain board"),
        }
    }
}
