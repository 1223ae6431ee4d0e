//! Reads the program's two kinds of promotion: that of chess, with a choice, and that of shogi, to a fixed type, which
//! may be undone.

use zrf_base::diagnostic::Result;

use super::{
    Reader,
    moves::{confine, lands_on},
    values::{as_constant, difference, intersection},
};
use crate::{
    Cells, Condition, Contents, Crossing, Path, PieceCount, PieceId, Promotion, Relation, SEATS, Seat,
    Trigger, Zone, formats::fairy::built_in::PAWN,
};

/// What one side's piece may become in the promotion zone.
#[derive(Default)]
struct Options {
    piece: PieceId,
    /// For a pawn, on a move that ends in the zone.
    choices: Option<Vec<PieceId>>,
    must_choose: bool,
    /// Its promoted type and the piece that it demotes to.
    changes: Vec<PieceId>,
    must_change: bool,
    /// Whether a move out of the zone has the changes too.
    changes_on_leaving: bool,
}

impl Options {
    /// For a move that ends in the zone, and has the `changes` or not. The piece itself is listed if it may stay so.
    fn on_arrival(&self, has_changes: bool) -> Vec<PieceId> {
        let changes = if has_changes { &self.changes[..] } else { &[] };
        let may_stay =
            !(self.choices.is_some() && self.must_choose || !changes.is_empty() && self.must_change);
        let choices = self.choices.iter().flatten().copied();
        choices.chain(may_stay.then_some(self.piece)).chain(changes.iter().copied()).collect()
    }

    fn on_leaving(&self) -> Vec<PieceId> {
        (!self.must_change).then_some(self.piece).into_iter().chain(self.changes.iter().copied()).collect()
    }
}

impl Reader<'_> {
    pub(super) fn read_promotions(&mut self) -> Result<()> {
        for id in 0..self.forms.len() {
            let immobile = self.immobile_squares(id)?;
            let mut barred = immobile.clone();
            let mut rules = Vec::new();
            for seat in SEATS {
                let own = self.promotion_rules(id, seat, &immobile[seat], &mut barred[seat])?;
                rules = merged(rules, own);
            }
            if !barred.is_empty() {
                let promoting = self.promotions_beyond_zone(id, &immobile)?;
                let allowed = difference(&self.whole_board(), &barred);
                self.definition.pieces[id].paths.iter_mut().for_each(|path| confine(path, &allowed));
                self.definition.pieces[id].paths.extend(promoting);
            }
            self.definition.pieces[id].promotions = rules;
            self.add_moves_at_limit(id)?;
        }
        self.read_sittuyin_promotion()
    }

    /// A move out of the zone may end where the piece is immobile, if it promotes. No rule of promotion can say so.
    fn promotions_beyond_zone(&self, id: PieceId, immobile: &Zone) -> Result<Vec<Path>> {
        let (options, zone) = (self.options(id, Seat::South)?, self.promotion_zone()?);
        let beyond = difference(immobile, &zone);
        if beyond.is_empty() || !options.changes_on_leaving {
            return Ok(Vec::new());
        }
        let needs_capture = self.flag("piecePromotionOnCapture", false)?;
        let mut paths = Vec::new();
        for &change in &options.changes {
            let below_limit = self.limits(id, &[change])?.pop().map(|(_, limit)| {
                Condition::compare(PieceCount::own([change]), Relation::Less, as_constant(limit))
            });
            for path in &self.definition.pieces[id].paths {
                let from =
                    Some(path.from.as_ref().map_or_else(|| zone.clone(), |from| intersection(from, &zone)));
                let mut path =
                    Path { from, becomes: Some(vec![change]), requires: below_limit.clone(), ..path.clone() };
                confine(&mut path, &beyond);
                if let Some(leg) = path.legs.last_mut().filter(|_| needs_capture) {
                    leg.test.contents = leg.test.contents & Contents::ENEMY;
                }
                paths.push(path);
            }
        }
        paths.retain(|path| lands_on(path, Contents::ANY));
        Ok(paths)
    }

    /// The pieces that promote as the pawn of chess does.
    pub(super) fn promotion_pawns(&self, seat: Seat) -> Vec<PieceId> {
        [self.pieces(self.settings.for_side("promotionPawnTypes", seat), None), self.pieces_of_type(PAWN)]
            .concat()
    }

    pub(super) fn promotion_zone(&self) -> Result<Zone> {
        self.zone("promotionRegion", Zone::default())
    }

    /// What a side's pawns may choose from.
    pub(super) fn pawn_choices(&self, seat: Seat) -> Result<Vec<PieceId>> {
        let mut choices = self.pieces_without_wildcard("promotionPieceTypes", seat, None)?;
        choices.retain(|&id| self.forms[id].unpromoted.is_none());
        if choices.iter().any(|&choice| self.definition.pieces[choice].is_royal) {
            return Err(self.not_modelled("promotionPieceTypes", "with the king"));
        }
        Ok(choices)
    }

    fn options(&self, id: PieceId, seat: Seat) -> Result<Options> {
        let is_built_in_pawn = self.type_of(id) == Some(PAWN);
        if is_built_in_pawn && self.flag("sittuyinPromotion", false)? {
            return Ok(Options { piece: id, ..Options::default() });
        }
        let choices =
            self.promotion_pawns(seat).contains(&id).then(|| self.pawn_choices(seat)).transpose()?;
        if choices.is_some() && self.definition.pieces[id].is_royal {
            return Err(self.not_modelled("promotionPawnTypes", "for a king"));
        }
        let demotes = self.flag("pieceDemotion", false)?;
        if demotes && choices.as_ref().is_some_and(|choices| !choices.is_empty()) {
            return Err(self.not_modelled("pieceDemotion", "beside `promotionPieceTypes`"));
        }
        let demoted = self.forms[id].unpromoted.filter(|_| demotes && !is_built_in_pawn);
        Ok(Options {
            piece: id,
            choices,
            must_choose: self.flag("mandatoryPawnPromotion", true)?,
            changes: self.promoted(id).into_iter().chain(demoted).collect(),
            must_change: self.flag("mandatoryPiecePromotion", false)? && !is_built_in_pawn,
            changes_on_leaving: !is_built_in_pawn,
        })
    }

    /// One side's rules for a piece, which may not stay as it is on the `immobile` squares. It also corrects `barred`,
    /// the squares on which the piece may not land at all.
    fn promotion_rules(
        &self,
        id: PieceId,
        seat: Seat,
        immobile: &Cells,
        barred: &mut Cells,
    ) -> Result<Vec<Promotion>> {
        let region = self.promotion_zone()?[seat].clone();
        if region.is_empty() {
            return Ok(Vec::new());
        }
        let options = self.options(id, seat)?;
        let changes_on_leaving = options.changes_on_leaving && !options.changes.is_empty();
        // Without drops, `Any` means the same as `Move`, and is the plainer to write.
        let any_move = if self.flag("pieceDrops", false)? { Trigger::Move } else { Trigger::Any };
        let needs_capture = self.flag("piecePromotionOnCapture", false)? && !options.changes.is_empty();
        let cases = if needs_capture {
            vec![(Trigger::Capture, true), (any_move, false)]
        } else {
            vec![(any_move, true)]
        };

        let mut rules = Vec::new();
        barred.retain(|cell| !region.contains(cell));
        for (on, has_changes) in cases {
            let on_arrival = options.on_arrival(has_changes);
            let when_immobile: Vec<_> = on_arrival.iter().copied().filter(|&choice| choice != id).collect();
            let mut outcomes = vec![(&region & immobile, Crossing::Ends, when_immobile)];
            outcomes.retain(|(cells, _, choices)| !cells.is_empty() && *choices != on_arrival);
            let on_leaving = (has_changes && changes_on_leaving).then(|| options.on_leaving());
            if on_leaving.as_ref() != Some(&on_arrival) && on_arrival != [id] {
                outcomes.push((region.clone(), Crossing::Ends, on_arrival));
            }
            outcomes.extend(on_leaving.map(|choices| (region.clone(), Crossing::StartsOrEnds, choices)));

            for (cells, crossing, choices) in outcomes {
                if choices.is_empty() && needs_capture {
                    return Err(
                        self.not_modelled("piecePromotionOnCapture", "where a piece can only capture,")
                    );
                } else if choices.is_empty() {
                    barred.extend(cells);
                } else {
                    let (mut zone, limits) = (Zone::default(), self.limits(id, &choices)?);
                    zone[seat] = cells;
                    rules.push(Promotion { crossing, on, limits, ..Promotion::new(zone, choices) });
                }
            }
        }
        Ok(rules)
    }

    pub(super) fn limit_of(&self, id: PieceId) -> Option<u32> {
        self.settings.promotion_limits.get(self.type_of(id)?).copied()
    }

    /// The program limits neither a demotion nor what `promotedPieceType` makes of its own pawn.
    fn limits(&self, id: PieceId, choices: &[PieceId]) -> Result<Vec<(PieceId, u32)>> {
        let is_exempt = |choice: PieceId| {
            choice == id
                || Some(choice) == self.forms[id].unpromoted
                || self.type_of(id) == Some(PAWN) && self.promoted(id) == Some(choice)
        };
        let mut limits = Vec::new();
        for &choice in choices.iter().filter(|&&choice| !is_exempt(choice)) {
            let Some(limit) = self.limit_of(choice) else { continue };
            let same_type = self.pieces_of_type(self.declaration(choice).type_name());
            if same_type.into_iter().any(|other| other != choice && self.can_occur(other)) {
                return Err(
                    self.not_modelled("promotionLimit", "for a type that is both promoted and unpromoted")
                );
            }
            limits.push((choice, limit));
        }
        Ok(limits)
    }

    /// Whether a piece can come onto the board: it is there or in a hand at the start, or something turns into it.
    pub(super) fn can_occur(&self, id: PieceId) -> bool {
        let is_at_start = |id: PieceId| {
            self.definition.pieces[id].starts_in_hand()
                || self.definition.setup.values().any(|&(_, piece)| piece == id)
        };
        let is_choice = |seat| {
            self.forms[id].unpromoted.is_none()
                && self.pieces(self.settings.for_side("promotionPieceTypes", seat), None).contains(&id)
        };
        let is_promoted = self.definition.notation.promoted_types.values().any(|&promoted| promoted == id);
        is_at_start(id)
            || SEATS.into_iter().any(is_choice)
            || is_promoted
            || self
                .promoted(id)
                .is_some_and(|promoted| self.forms[promoted].unpromoted == Some(id) && is_at_start(promoted))
    }

    /// A piece that must promote moves on unpromoted while the limit on its promoted type is reached.
    fn add_moves_at_limit(&mut self, id: PieceId) -> Result<()> {
        let Some((promoted, limit)) = self.promoted(id).and_then(|to| Some((to, self.limit_of(to)?))) else {
            return Ok(());
        };
        let options = self.options(id, Seat::South)?;
        if !options.must_change || options.changes.len() > 1 {
            return Ok(());
        }
        if options.choices.is_some() {
            return Err(
                self.not_modelled("promotionLimit", "for a pawn that must also take its `promotedPieceType`")
            );
        }
        let at_limit = Condition::compare(PieceCount::own([promoted]), Relation::AtLeast, as_constant(limit));
        let mobile = difference(&self.whole_board(), &self.immobile_squares(id)?);
        let mut unpromoted = self.definition.pieces[id].paths.clone();
        for path in &mut unpromoted {
            (path.becomes, path.requires) = (Some(vec![id]), Some(at_limit.clone()));
            confine(path, &mobile);
        }
        self.definition.pieces[id].paths.extend(unpromoted);
        Ok(())
    }
}

/// The rules of both sides. They share them if they differ only in their zones.
fn merged(mut south: Vec<Promotion>, north: Vec<Promotion>) -> Vec<Promotion> {
    let without_zone = |rule: &Promotion| Promotion { zone: Zone::default(), ..rule.clone() };
    if !south.iter().map(without_zone).eq(north.iter().map(without_zone)) {
        south.extend(north);
        return south;
    }
    for (rule, other) in south.iter_mut().zip(north) {
        rule.zone[Seat::North].clone_from(&other.zone[Seat::North]);
    }
    south
}
