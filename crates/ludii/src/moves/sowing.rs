//! Sowing, as `sow` along a track. The seeds of a pit are the count of one component.

use zrf_rules::{
    MoveTest, PieceType, Player, Region, Rules,
    interpreter::Position,
    intrinsic::{Intrinsic, Sowing, SowingCapture, SowingVictims},
};

use super::BlockForm;
use crate::{
    Writer,
    equipment::View,
    text::expression::{TRUE, and, call, is_one_of, list, priority, together, when},
    unroll::Anchor,
};

const TRACK: &str = "\"Track\"";

fn sowing_of(rules: &Rules) -> Option<&Sowing> {
    rules.blocks().flat_map(|block| block.intrinsics()).find_map(|intrinsic| match intrinsic {
        Intrinsic::Sow(sowing) => Some(sowing),
        Intrinsic::Surround(_) => None,
    })
}

/// The types that stand for each number of seeds in a pit. There are none in a game without sowing.
pub fn sown_types(rules: &Rules) -> &[PieceType] {
    sowing_of(rules).map_or(&[], |sowing| &sowing.stacks)
}

impl Writer<'_> {
    /// The ring that a player sows along, if every pit that has a next one lies on it.
    fn ring(&self, sowing: &Sowing, player: Player) -> Option<Vec<usize>> {
        let next = |&site: &usize| {
            self.board.follow(self.rules, site, self.rules.board.oriented(sowing.step, player))
        };
        let pits =
            self.forms.iter().find(|form| form.owner == player).and_then(|form| self.sown_pits(form))?;
        let first = pits.minimum()?;
        let ring: Vec<_> =
            std::iter::successors(Some(first), |site| next(site).filter(|&site| site != first))
                .take(self.board.size())
                .collect();
        (next(ring.last()?) == Some(first) && pits.ones().all(|pit| ring.contains(&pit))).then_some(ring)
    }

    fn sown_pits(&self, form: &BlockForm) -> Option<fixedbitset::FixedBitSet> {
        Some(form.unrolled.as_ref()?.moves.first()?.path.domains.of(Anchor::Start).clone())
    }

    /// The tracks of the board.
    pub fn tracks(&self) -> String {
        let Some(sowing) = sowing_of(self.rules) else { return String::new() };
        let track = |&side| {
            Some(format!(
                "(track {TRACK} {} loop:True {})",
                list(self.ring(sowing, side)?),
                self.seats.fixed_role(side)
            ))
        };
        list(self.seats.sides.iter().filter_map(track))
    }

    /// Whether the game is nothing but one sort of seed, sown by one rule, of which no pit can hold too many.
    fn is_plain_mancala(&self, sowing: &Sowing) -> bool {
        let seeds = Position::start(self.rules)
            .pieces()
            .filter_map(|(_, piece)| self.pieces.id(piece.owner, piece.kind))
            .map(|id| self.pieces[id].count)
            .sum::<u32>();
        let is_seed =
            |id| sowing.stacks.contains(&self.pieces[id].kind) && !self.rules.is_side(self.pieces[id].owner);
        self.rules.blocks().all(|block| block.intrinsics().eq([&Intrinsic::Sow(sowing.clone())]))
            && self.pieces.ids().all(is_seed)
            && seeds as usize <= sowing.stacks.len()
            && !self.needs.captured_pieces
            && !self.needs.facts.contains(&MoveTest::Capture)
    }

    /// The sowing of every pit, whatever it holds.
    pub(super) fn sowing_moves(&self, form: &BlockForm, sowing: &Sowing, view: View) -> String {
        let (Some(pits), Some(_), true) =
            (self.sown_pits(form), self.ring(sowing, form.owner), self.is_plain_mancala(sowing))
        else {
            self.refuse_move(
                form.kind(),
                "it sows, but not round a ring in a game of nothing but neutral seeds",
            );
            return String::new();
        };
        let outside = &self.board.all() ^ &pits;
        let select = |capture: Option<&SowingCapture>| {
            let owner = format!("owner:{}", self.seats.index(view, form.owner));
            let effect = capture.map_or(String::new(), |capture| self.sowing_capture(capture, view));
            // With `includeSelf:False`, Ludii would look for a capture in the origin if the last seed has just skipped it.
            let skip = if sowing.skips_origin { "skipIf:(= (to) (last To))" } else { "" };
            let runs = capture.is_some_and(|capture| capture.victims == SowingVictims::Run);
            let sow =
                call("sow", &[TRACK, &owner, &effect, skip, if runs { "backtracking:True" } else { "" }]);
            format!("(move Select (from) (then {}))", together([self.note_sown_count(), sow]))
        };
        let moves = match &sowing.capture {
            Some(capture) if capture.spares_last => {
                let leaves_seed = format!("(< 0 (count in:{}))", self.zone(view, capture.zone, form.owner));
                priority([format!("(do {} ifAfterwards:{leaves_seed})", select(Some(capture))), select(None)])
            }
            capture => select(capture.as_ref()),
        };
        // Ludii's list of a player's pieces keeps a pit that a capture has emptied.
        when(
            &and([self.is_inside(view, "(from)", &pits, &outside), "(> (count at:(from)) 0)".into()]),
            &moves,
        )
    }

    fn sowing_capture(&self, capture: &SowingCapture, view: View) -> String {
        let (rules, player) = (self.rules, view.player);
        let store = rules
            .board
            .squares_in(Region::Zone(capture.store), player)
            .find_map(|square| self.board.sites[square])
            .unwrap_or(0);
        let take = |pit: &str| format!("(fromTo (from {pit}) (to {store}) count:(count at:{pit}))");
        let (has_victim, effect) = match capture.victims {
            SowingVictims::Last | SowingVictims::Run => (TRUE.into(), take("(to)")),
            SowingVictims::Opposite(step) => {
                let table = (0..self.board.size())
                    .map(|pit| (pit, self.board.follow(rules, pit, rules.board.oriented(step, player))));
                let opposite = format!("(max -1 {})", self.site_from_table("opposite", table, "(to)"));
                (format!("(< 0 (count at:{opposite}))"), together([take("(to)"), take(&opposite)]))
            }
        };
        let condition = and([
            format!("(is In (to) {})", self.zone(view, capture.zone, player)),
            is_one_of("(count at:(to))", &capture.heights),
            has_victim,
        ]);
        format!("if:{condition} apply:{effect}")
    }
}
