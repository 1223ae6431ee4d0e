//! Guesses the promotion rules of a piece from its move table. A path overrides them for the moves that they do not fit.

use std::collections::{BTreeMap, BTreeSet};

use zrf_definition::{Board, Cell, Cells, Crossing, Definition, PieceId, Promotion, Seat, Trigger, Zone};

use super::move_table::MoveTable;

/// A move on the board, with all that the piece may become by it.
struct Offer {
    seat: Seat,
    origin: Cell,
    landing: Cell,
    choices: Vec<PieceId>,
}

/// The rules that fit most moves, and of those the simplest.
pub(super) fn infer(table: &MoveTable, piece: PieceId, definition: &Definition) -> Vec<Promotion> {
    let offers = offers(table);
    let misfits = |rules: &Vec<Promotion>| {
        let fits = |offer: &&Offer| {
            choices_for(rules, offer.seat, Some(offer.origin), offer.landing).unwrap_or(&[piece])
                == offer.choices
        };
        offers.len() - offers.iter().filter(fits).count()
    };
    let by_landing = by_landing(&offers, piece, &definition.board);
    let zones =
        definition.zone_names.iter().map(|(_, zone)| zone.clone()).chain([promoting_ends(&offers, piece)]);
    let by_either_end: Vec<_> = zones.filter_map(|zone| by_either_end(&by_landing, piece, zone)).collect();
    let mut rules = [by_landing].into_iter().chain(by_either_end).min_by_key(misfits).unwrap_or_default();

    let mut drops = table.moves.keys().filter(|effect| effect.mover.origin.is_none()).peekable();
    if drops.peek().is_some() && drops.all(|effect| effect.becomes == piece) {
        rules.iter_mut().for_each(|rule| rule.on = Trigger::Move);
    }
    rules
}

/// What a piece may become by a move or drop, if one of the rules that [`infer`] gives applies to it.
pub(super) fn choices_for(
    rules: &[Promotion],
    seat: Seat,
    origin: Option<Cell>,
    landing: Cell,
) -> Option<&[PieceId]> {
    let applies = |rule: &&Promotion| {
        let counted_origin = origin.filter(|_| rule.crossing == Crossing::StartsOrEnds);
        (origin.is_some() || rule.on == Trigger::Any)
            && counted_origin.iter().chain([&landing]).any(|cell| rule.zone[seat].contains(cell))
    };
    rules.iter().find(applies).map(|rule| &rule.choices[..])
}

fn offers(table: &MoveTable) -> Vec<Offer> {
    // A table has one entry for each choice, so entries that differ in nothing else are one move.
    let mut choices_by_move = BTreeMap::<_, BTreeSet<_>>::new();
    for effect in table.moves.keys() {
        let Some(ends) = effect.mover.origin.zip(effect.landing) else { continue };
        let key = (effect.mover, ends, &effect.leg_effects, &effect.kind);
        choices_by_move.entry(key).or_default().insert(effect.becomes);
    }
    let mut offers = Vec::new();
    for ((mover, (origin, landing), ..), choices) in choices_by_move {
        offers.push(Offer { seat: mover.seat, origin, landing, choices: Vec::from_iter(choices) });
    }
    offers
}

/// Takes the commonest choices on landing on each square for the rule there.
fn by_landing(offers: &[Offer], piece: PieceId, board: &Board) -> Vec<Promotion> {
    let mut counts = BTreeMap::<_, BTreeMap<_, usize>>::new();
    for offer in offers {
        *counts.entry((offer.seat, offer.landing)).or_default().entry(&offer.choices).or_default() += 1;
    }
    let mut zones = BTreeMap::<_, Zone>::new();
    for (&(seat, cell), by_choices) in &counts {
        let commonest = by_choices.iter().max_by_key(|&(&choices, count)| (count, *choices == [piece]));
        if let Some((&choices, _)) = commonest
            && *choices != [piece]
        {
            zones.entry(choices.clone()).or_default()[seat].insert(cell);
        }
    }
    let promotion = |(choices, zone): (Vec<PieceId>, Zone)| {
        let is_reached = |seat, cell| counts.contains_key(&(seat, cell));
        let zone = board.zone_by(|seat| completed_ranks(&zone[seat], board, |cell| is_reached(seat, cell)));
        Promotion::new(zone, choices)
    };
    zones.into_iter().map(promotion).collect()
}

/// Shogi's rule: the promotion that is optional is offered to every move that starts or ends in a zone.
fn by_either_end(by_landing: &[Promotion], piece: PieceId, zone: Zone) -> Option<Vec<Promotion>> {
    let (optional, forced): (Vec<_>, Vec<_>) =
        by_landing.iter().cloned().partition(|rule| rule.choices.contains(&piece));
    let widened =
        Promotion { zone, crossing: Crossing::StartsOrEnds, ..optional.first().or(forced.first())?.clone() };
    Some(if optional.is_empty() { vec![widened] } else { [forced, vec![widened]].concat() })
}

/// The squares on which no move starts or ends without an offer of promotion.
fn promoting_ends(offers: &[Offer], piece: PieceId) -> Zone {
    let mut zone = Zone::default();
    let (plain, promoting): (Vec<_>, Vec<_>) = offers.iter().partition(|offer| offer.choices == [piece]);
    for offer in promoting {
        zone[offer.seat].extend([offer.origin, offer.landing]);
    }
    for offer in plain {
        zone[offer.seat].retain(|&cell| cell != offer.origin && cell != offer.landing);
    }
    zone
}

/// Extends a zone to a whole rank wherever the piece never reaches the rest of that rank.
fn completed_ranks(zone: &Cells, board: &Board, is_reached: impl Fn(Cell) -> bool) -> Cells {
    let mut completed = zone.clone();
    for rank in (0..board.height()).map(|north| board.rank(north)) {
        if !rank.is_disjoint(zone) && rank.iter().all(|&cell| zone.contains(&cell) || !is_reached(cell)) {
            completed.extend(rank);
        }
    }
    completed
}
