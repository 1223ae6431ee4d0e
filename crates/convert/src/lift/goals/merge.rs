//! Unites goals that differ only in their player, their zones, their directions or their pieces.

use zrf_definition::{Condition, CountedPlace, Definition, Objective, Quantity, Seat, Sum, Zone};

use super::Ending;

/// Adds a goal of one seat. It joins an earlier one of that seat, if no other verdict comes between them.
pub(super) fn with_same_seat(endings: &mut Vec<Ending>, new: Ending) {
    let of_seat = endings.iter_mut().rev().filter(|ending| ending.seats == new.seats);
    let mut earlier = of_seat.take_while(|ending| ending.verdict == new.verdict);
    if !earlier.any(|ending| absorb(&mut ending.condition, &new.condition)) {
        endings.push(new);
    }
}

/// The disjunction of some conditions, in as few as it takes.
pub(super) fn any(alternatives: impl IntoIterator<Item = Condition>) -> Condition {
    let mut merged: Vec<Condition> = Vec::new();
    for alternative in alternatives {
        let parts = if let Condition::Or(parts) = alternative { parts } else { vec![alternative] };
        for part in parts {
            if !merged.iter_mut().any(|earlier| absorb(earlier, &part)) {
                merged.push(part);
            }
        }
    }
    Condition::any(merged)
}

/// Makes a condition the disjunction of itself and another, if that is no longer to write.
fn absorb(condition: &mut Condition, other: &Condition) -> bool {
    use Condition::{Meets, Patterns};
    match (condition, other) {
        (condition, other) if condition == other => {}
        (Meets(Objective::Reach(zone), of), Meets(Objective::Reach(more), other_of)) if of == other_of => {
            extend_zone(zone, more);
        }
        (
            Meets(Objective::Line { length, along }, of),
            Meets(Objective::Line { length: other, along: more }, other_of),
        ) if of == other_of && length == other => {
            along.extend(more);
            along.sort_by_key(|&axis| (Objective::ALL_LINES.iter().position(|&line| line == axis), axis));
            along.dedup();
        }
        (Meets(aim, of), Meets(other_aim, more))
            if aim == other_aim
                && !matches!(aim, Objective::Fill(_))
                && !of.is_empty()
                && !more.is_empty() =>
        {
            of.extend(more);
            of.sort_unstable();
            of.dedup();
        }
        (Patterns(patterns), Patterns(more)) => {
            patterns.extend(more.iter().cloned());
            patterns.sort();
            patterns.dedup();
        }
        _ => return false,
    }
    true
}

/// Joins each goal to the first of another seat that is the same apart from its zones.
pub(super) fn across_seats(endings: Vec<Ending>) -> Vec<Ending> {
    let mut merged: Vec<Ending> = Vec::new();
    for new in endings {
        let mut others = merged
            .iter_mut()
            .filter(|ending| ending.verdict == new.verdict && !ending.seats.contains(&new.seats[0]));
        if !others.any(|ending| join(ending, &new)) {
            merged.push(new);
        }
    }
    merged
}

/// The goals that one end condition has for its players, as a single one. So it is still tested first for the player
/// who has just moved.
pub(super) fn as_one(each_seat: Vec<Ending>, definition: &Definition) -> Vec<Ending> {
    let mut merged = across_seats(each_seat);
    let sides: Vec<_> = definition.sides().collect();
    let is_of_sides = |ending: &Ending| ending.seats.iter().all(|seat| sides.contains(seat));
    let is_for_several =
        merged.len() > 1 || merged.iter().any(|ending| (2..sides.len()).contains(&ending.seats.len()));
    // A player who has no move is the only one for whom that holds.
    if is_for_several
        && merged.iter().all(|ending| is_of_sides(ending) && ending.condition != Condition::NoMove)
    {
        let for_its_seats = |ending: &Ending| {
            Condition::any(ending.seats.iter().copied().map(Condition::Is)).and(ending.condition.clone())
        };
        let condition = Condition::any(merged.iter().map(for_its_seats));
        merged.truncate(1);
        (merged[0].condition, merged[0].seats) = (condition, sides);
    }
    merged
}

fn join(ending: &mut Ending, other: &Ending) -> bool {
    let mut united = ending.condition.clone();
    let is_united = unite_zones(&mut united, &other.condition);
    if is_united {
        ending.condition = united;
        ending.seats.extend(&other.seats);
    }
    is_united
}

/// Adds the other's zones to a condition, and tells whether they were all that it differs in.
fn unite_zones(condition: &mut Condition, other: &Condition) -> bool {
    use Condition::{And, Compare, Meets, Not, Or};
    match (condition, other) {
        (And(parts), And(others)) | (Or(parts), Or(others)) => {
            parts.len() == others.len()
                && parts.iter_mut().zip(others).all(|(part, other)| unite_zones(part, other))
        }
        (Not(inner), Not(other)) => unite_zones(inner, other),
        (Meets(Objective::Reach(zone), of), Meets(Objective::Reach(more), other_of))
        | (Meets(Objective::Fill(zone), of), Meets(Objective::Fill(more), other_of)) => {
            extend_zone(zone, more);
            of == other_of
        }
        (Compare(own), Compare(other)) => {
            (own.relation, &own.right) == (other.relation, &other.right)
                && unite_sums(&mut own.left, &other.left)
        }
        (condition, other) => condition == other,
    }
}

fn unite_sums(sum: &mut Sum, other: &Sum) -> bool {
    let mut other = other.clone();
    for ((_, own), (_, other)) in sum.terms.iter_mut().zip(&mut other.terms) {
        if let (Quantity::Pieces(own), Quantity::Pieces(other)) = (own, other)
            && let (CountedPlace::Zone(zone), CountedPlace::Zone(more)) = (&mut own.place, &mut other.place)
        {
            extend_zone(zone, more);
            more.clone_from(zone);
        }
    }
    *sum == other
}

fn extend_zone(zone: &mut Zone, more: &Zone) {
    for (seat, cells) in Seat::ALL.into_iter().zip(more.iter()) {
        zone[seat].extend(cells);
    }
}
