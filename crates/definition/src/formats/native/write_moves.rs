//! Writes the moves of a piece: as XBetza where that says them exactly, and else as legs.

use super::{
    ANYWHERE, EFFECTS, HERE, STARTS, SYMMETRY_WORDS, usual_test, word_for,
    write::{Pairs, Writer, list, one_or_list, quoted},
};
use crate::{
    Castling, Contents, Effect, Leg, Motion, ORDINARY, Path, PieceId, Place, Probe, Range, SYMMETRIES, Seat,
    Vector,
    betza::{Dialect, spell},
    by_terms, gated,
};

impl Writer<'_> {
    pub fn moves(&mut self, id: PieceId, pairs: &mut Pairs) {
        let (definition, piece) = (self.definition, &self.definition.pieces[id]);
        let mut paths = piece.paths.clone();
        let plain_drop = |path: &Path| {
            let leg = Leg { zone: path.landing_zone().cloned(), ..Leg::new(Motion::Jump, Contents::EMPTY) };
            *path == Path { is_drop: true, ..Path::new(vec![leg]) }
        };
        let drop = paths.iter().position(plain_drop).map(|at| paths.remove(at));
        let gating = take_gating(&mut paths);

        let (mut plain, mut tables) = (spell(&[], &definition.board, Dialect::Whole), Vec::new());
        for (terms, group) in by_terms(&paths) {
            let mut spelling = spell(&group, &definition.board, Dialect::Whole);
            if !spelling.terms.is_empty() {
                let mut pairs = Pairs::default();
                pairs.word("betza", Some(&spelling.text()));
                self.terms(&terms, &mut pairs);
                pairs.add("in", terms.landing_zone().map(|zone| self.zone(zone)));
                match &pairs.0[1..] {
                    [] => _ = plain.terms.splice(..0, spelling.terms.drain(..)),
                    [_] if terms.is_first == Some(true) => {
                        plain.terms.extend(spelling.terms.iter().map(|term| format!("i{term}")))
                    }
                    _ => tables.push(pairs.inline()),
                }
            }
            while let Some(first) = spelling.rest.first().copied() {
                let fits = |&&(_, count): &&(&str, usize)| {
                    first.images(&SYMMETRIES[..count]).iter().all(|image| group.contains(&image))
                };
                let &(word, count) = SYMMETRY_WORDS.iter().find(fits).unwrap_or(&SYMMETRY_WORDS[2]);
                let images = first.images(&SYMMETRIES[..count]);
                spelling.rest.retain(|path| !images.contains(path));
                let heading = |path: &&Path| {
                    path.legs.iter().filter_map(Leg::line).map(|(vector, _)| vector).collect::<Vec<_>>()
                };
                let shown = images.iter().max_by_key(heading).unwrap_or(first);
                tables.push(self.path(shown, (images.len() > 1).then_some(word)));
            }
        }
        plain.add_en_passant(&piece.en_passant);
        let betza = (!plain.terms.is_empty()).then(|| quoted(&plain.text()));
        let is_listed = !tables.is_empty();
        let items: Vec<_> = betza.into_iter().chain(tables).collect();
        pairs.add("moves", if is_listed { Some(list(&items, 0)) } else { one_or_list(items) });
        pairs.add(
            "drops",
            drop.map(|path| path.landing_zone().map_or(quoted(ANYWHERE), |zone| self.zone(zone))),
        );
        pairs.add("gating", gating.map(|zone| self.zone(&zone)));

        let is_paired = |castling: &Castling| piece.castlings.contains(&castling.mirrored(&definition.board));
        let castlings =
            piece.castlings.iter().filter(|castling| castling.seat == Seat::South || !is_paired(castling));
        let castlings: Vec<_> =
            castlings.map(|castling| self.castling(id, castling, is_paired(castling))).collect();
        pairs.add("castling", (!castlings.is_empty()).then(|| list(&castlings, 0)));
    }

    /// All but its shape and the zone of its landing.
    fn terms(&mut self, path: &Path, pairs: &mut Pairs) {
        pairs.word("side", path.side.map(|seat| self.definition.players[seat].as_str()));
        pairs.add("from", path.from.as_ref().map(|zone| self.zone(zone)));
        pairs.add("first", path.is_first.map(|is_first| is_first.to_string()));
        pairs.add("if", self.probes(&path.probes));
        pairs.add("becomes", path.becomes.as_ref().and_then(|choices| self.pieces(choices)));
        pairs.flag("keeps-unmoved", path.keeps_unmoved);
        pairs.flag("copy", path.leaves_copy);
        pairs.flag("drop", path.is_drop);
        pairs.word("kind", Some(&*path.kind).filter(|&kind| kind != ORDINARY));
        pairs.word("then", path.then.as_deref());
    }

    fn path(&mut self, path: &Path, symmetry: Option<&str>) -> String {
        let legs: Vec<_> = (0..path.legs.len()).map(|number| self.leg(path, number)).collect();
        let mut pairs = Pairs::default();
        pairs.word("symmetry", symmetry);
        self.terms(path, &mut pairs);
        pairs.flag("stay", path.landing.is_none());
        let used = pairs.inline().len();
        let short = Some(list(&legs, used)).filter(|text| !text.contains('\n'));
        match short {
            Some(legs) => pairs.0.insert(0, ("legs".into(), legs)),
            None => pairs.add(
                "legs",
                format!("[\n{}  ]", legs.iter().map(|leg| format!("    {leg},\n")).collect::<String>()),
            ),
        }
        pairs.inline()
    }

    fn leg(&mut self, path: &Path, number: usize) -> String {
        let (leg, names, mut pairs) = (&path.legs[number], self.definition.piece_names(), Pairs::default());
        pairs.word("start", word_for(&STARTS, &leg.start).filter(|_| leg.motion != Motion::Jump));
        let zone = leg.zone.as_ref().map(|zone| self.zone(zone));
        match leg.motion {
            Motion::Stay => {}
            Motion::Jump => pairs.add("jump", zone.clone().unwrap_or(quoted(ANYWHERE))),
            Motion::Line(vector, Range::ONCE) => pairs.word("step", Some(&vector.to_string())),
            Motion::Line(vector, range) => {
                pairs.word("slide", Some(&vector.to_string()));
                pairs.add("min", (range.min > 1).then(|| range.min.to_string()));
                pairs.add("max", (!range.is_endless()).then(|| range.max.to_string()));
            }
        }
        pairs.add("in", zone.filter(|_| leg.motion != Motion::Jump));
        let is_landing = path.landing == Some(number);
        pairs.add(
            "onto",
            (leg.test != usual_test(leg, is_landing, path.is_drop)).then(|| quoted(&leg.test.text(&names))),
        );
        pairs.add("if", self.probes(&leg.probes));
        pairs.flag("land", is_landing && !path.lands_last() && !path.is_drop);
        let effect = |effect: &Effect| match *effect {
            Effect::Change(piece) => format!("change {}", names[piece]),
            Effect::Create { piece, is_enemy } => {
                format!("create {}{}", if is_enemy { "enemy " } else { "" }, names[piece])
            }
            _ => word_for(&EFFECTS, effect).unwrap_or_default().into(),
        };
        pairs.add("do", one_or_list(leg.effects.iter().map(|one| quoted(&effect(one))).collect()));
        pairs.inline()
    }

    fn probes(&self, probes: &[Probe]) -> Option<String> {
        let (names, mut pairs) = (self.definition.piece_names(), Pairs::default());
        for probe in probes {
            let place = match probe.place {
                Place::Offset(Vector::ZERO) => HERE.into(),
                Place::Offset(offset) => offset.to_string(),
                Place::Extra(cell) => self.definition.board.name(cell),
            };
            pairs.word(&place, Some(&probe.test.text(&names)));
        }
        (!probes.is_empty()).then(|| pairs.inline())
    }

    fn castling(&self, id: PieceId, castling: &Castling, is_paired: bool) -> String {
        let (definition, mut pairs) = (self.definition, Pairs::default());
        let board = &definition.board;
        let usual = castling.usual(board, definition.pieces[id].is_royal);
        let name = |cell| quoted(&board.name(cell));
        pairs.word("side", (!is_paired).then_some(&definition.players[castling.seat]));
        pairs.add(
            "from",
            (definition.starts(Some(castling.seat), id) != [castling.from].into())
                .then(|| name(castling.from)),
        );
        pairs.add("to", name(castling.to));
        pairs.add("partner", name(castling.partner));
        pairs.add("partner-to", (castling.partner_to != usual.partner_to).then(|| name(castling.partner_to)));
        let is_usual = definition.setup.get(&castling.partner).is_some_and(|man| castling.with == [man.1]);
        pairs.add("with", self.pieces(&castling.with).filter(|_| !is_usual));
        pairs.add("safe", (castling.safe != usual.safe).then(|| quoted(&board.text(&castling.safe))));
        pairs.inline()
    }
}

/// Takes out the moves that `gating` stands for, if each of the others has its own.
fn take_gating(paths: &mut Vec<Path>) -> Option<crate::Zone> {
    let fetching = paths.iter().filter_map(|path| Some(&path.legs[path.leg_with(Effect::Lift)?]));
    let waiting = fetching.filter(|leg| leg.motion == Motion::Jump).find_map(|leg| leg.zone.clone())?;
    let implied: Vec<_> = paths.iter().filter_map(|path| gated(path, &waiting)).collect();
    (!implied.is_empty() && implied.iter().all(|path| paths.contains(path))).then(|| {
        paths.retain(|path| !implied.contains(path));
        waiting
    })
}
