//! Reads `sittuyinPromotion`, by which promoting is a move of its own.

use zrf_base::diagnostic::Result;

use super::{Reader, moves::lands_on, values::as_constant};
use crate::{
    Condition, Contents, Leg, MoveTest, Path, PieceCount, PieceId, PieceSet, Place, Probe, Range, Relation,
    Seat, Vector, formats::fairy::built_in::PAWN,
};

impl Reader<'_> {
    /// A pawn in the zone, or a side's last pawn anywhere, promotes where it stands or by a step of the new piece. That
    /// piece may then attack nothing, and the move may not give check.
    pub(super) fn read_sittuyin_promotion(&mut self) -> Result<()> {
        let Some(pawn) = self.piece_of_type(PAWN) else { return Ok(()) };
        if !self.flag("sittuyinPromotion", false)? {
            return Ok(());
        }
        let (zone, span) = (self.promotion_zone()?, self.span_or_name("sittuyinPromotion"));
        let is_last_pawn = Condition::compare(PieceCount::own([pawn]), Relation::Equal, 1);
        let choices = self.pawn_choices(Seat::South)?;
        if choices != self.pawn_choices(Seat::North)? {
            return Err(self.not_modelled("sittuyinPromotion", "with other choices for each side"));
        }
        for choice in choices {
            let below_limit = self.limit_of(choice).map_or(Condition::ALWAYS, |limit| {
                Condition::compare(PieceCount::own([choice]), Relation::Less, as_constant(limit))
            });
            for path in self.sittuyin_paths(choice)? {
                let path = Path { becomes: Some(vec![choice]), ..path }.at(Some(&span));
                let in_zone =
                    Path { from: Some(zone.clone()), requires: Some(below_limit.clone()), ..path.clone() };
                let anywhere = Path { requires: Some(is_last_pawn.clone().and(below_limit.clone())), ..path };
                self.definition.pieces[pawn].paths.extend([in_zone, anywhere]);
            }
        }
        self.forbid("sittuyinPromotion", Condition::Moved(MoveTest::Promotion).and(Condition::gives_check()));
        Ok(())
    }

    /// The moves in place and by each capturing leap of the new piece, to where it has no enemy in reach.
    fn sittuyin_paths(&self, choice: PieceId) -> Result<Vec<Path>> {
        let captures = self.betza_paths(choice)?.into_iter().filter(|path| lands_on(path, Contents::ENEMY));
        let leap = |path: Path| {
            path.plain_line().filter(|(_, range, _)| *range == Range::ONCE).map(|(step, ..)| step)
        };
        let leaps: Vec<_> = captures.map(leap).collect::<Option<_>>().ok_or_else(|| {
            self.not_modelled("sittuyinPromotion", "for a new piece that does not just leap")
        })?;
        let no_enemy = !Contents::enemy(PieceSet::any_of(0..self.forms.len()));
        let mut probes: Vec<_> = leaps
            .iter()
            .map(|&leap| Probe { place: Place::Offset(leap.into()), test: no_enemy.into() })
            .collect();
        probes.sort();
        let step = |leap: Vector| {
            Path::new(vec![Leg { probes: probes.clone(), ..Leg::step(leap, Contents::EMPTY) }])
        };
        let in_place = Path { probes: probes.clone(), ..Path::new(Vec::new()) };
        Ok(leaps.iter().copied().map(step).chain([in_place]).collect())
    }
}
