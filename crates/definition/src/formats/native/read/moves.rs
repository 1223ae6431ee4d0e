//! Reads the moves of a piece, as XBetza or as legs.

use zrf_base::{
    diagnostic::{Error, Result, Span, grouped},
    limits,
};

use super::{Reader, check::check_path, key, look_up, optional, span_in_string, unknown};
use crate::{
    Board, Contents, Effect, Heading, Leg, Motion, ORDINARY, Path, Place, Probe, Range, Start, Test,
    betza::{self, Moves},
    formats::native::{
        HERE, SIMPLE_EFFECTS, default_target,
        model::{self, LegStart, Symmetry},
        value::{List, Located, Map, ScalarOrTable, items},
    },
    with_gating,
};

fn parse_xbetza(text: &str, span: &Span, board: &Board) -> Result<Moves> {
    betza::read_on(text, board).map_err(|(bytes, reason)| {
        Error::invalid(format!("this XBetza cannot be read: {reason}"))
            .at(&span_in_string(span, text, bytes), "")
    })
}

impl Reader<'_> {
    /// All that `moves`, `drops` and `gating` say. Each path gets the span of the entry that it comes from.
    pub(super) fn moves(&self, piece: &model::Piece) -> Result<Moves> {
        let mut all = Moves::default();
        for entry in items(&piece.moves) {
            let span = self.span(entry);
            let moves = match &**entry {
                ScalarOrTable::Scalar(xbetza) => parse_xbetza(xbetza, &span, &self.definition.board)?,
                ScalarOrTable::Table(table) => self.move_table(table, &span)?,
            };
            all.paths.extend(moves.paths.into_iter().map(|path| path.at(Some(&span))));
            all.en_passant.extend(moves.en_passant);
            if all.paths.len() > limits::PATHS {
                let error = Error::limit(format!("a piece may have {} moves", grouped(limits::PATHS)));
                return Err(error.at(&span, "the limit is reached here"));
            }
        }
        all.en_passant.sort();
        all.en_passant.dedup();

        if let Some(zone) = &piece.drops {
            let leg = Leg { zone: self.zone_or_anywhere(zone)?, ..Leg::new(Motion::Jump, Contents::EMPTY) };
            all.paths.push(Path { is_drop: true, ..Path::new(vec![leg]) }.at(Some(&self.span(zone))));
        }
        if let Some(waiting) = optional(&piece.gating, |zone| self.zone(zone))? {
            let gating_paths: Vec<_> =
                all.paths.iter().filter_map(|path| with_gating(path, &waiting)).collect();
            all.paths.extend(gating_paths);
        }
        Ok(all)
    }

    fn move_table(&self, table: &model::Move, span: &Span) -> Result<Moves> {
        let error = |message: &str| Error::invalid(message).at(span, "");
        let shapes = self.shapes(table, span)?;
        if !shapes.en_passant.is_empty()
            && *table != (model::Move { betza: table.betza.clone(), ..Default::default() })
        {
            return Err(
                error("a capture en passant takes no further keys").hint("give it as XBetza by itself")
            );
        }
        let landing_zone = optional(&table.zone, |zone| self.zone(zone))?;
        let modifiers = self.modifiers(table)?;
        let symmetries = self.definition.board.symmetries(table.symmetry.unwrap_or(Symmetry::None).into());

        let mut paths = Vec::new();
        for Path { mut legs, landing, is_first, .. } in shapes.paths {
            if landing_zone.is_some() {
                let Some(leg) = landing.map(|index| &mut legs[index]).filter(|leg| leg.zone.is_none()) else {
                    return Err(error("`in` needs a landing that has no zone of its own"));
                };
                leg.zone.clone_from(&landing_zone);
            }
            let path = Path { legs, landing, is_first: table.first.or(is_first), ..modifiers.clone() };
            check_path(&path).map_err(error)?;
            paths.extend(path.images(&symmetries));
        }
        Ok(Moves { paths, en_passant: shapes.en_passant })
    }

    /// What `betza` or `legs` says by itself.
    fn shapes(&self, table: &model::Move, span: &Span) -> Result<Moves> {
        for excluded in [key("legs", &table.legs), key("stay", &table.stay), key("drop", &table.drop)] {
            self.at_most_one_of(&[key("betza", &table.betza), excluded])?;
        }
        match (&table.betza, &table.legs) {
            (Some(xbetza), _) => parse_xbetza(xbetza, &self.span(xbetza), &self.definition.board),
            (None, Some(legs)) => {
                Ok(Moves { paths: vec![self.path(table, legs, span)?], ..Moves::default() })
            }
            (None, None) => {
                Err(Error::invalid(format!("a move needs `{}`", model::Move::SHAPES.join("` or `")))
                    .at(span, ""))
            }
        }
    }

    /// A path without legs that has all the conditions and effects of the move as a whole.
    fn modifiers(&self, table: &model::Move) -> Result<Path> {
        Ok(Path {
            side: optional(&table.side, |name| self.seat(name))?,
            from: optional(&table.from, |zone| self.zone(zone))?,
            roll: self.roll(table)?,
            probes: self.probes(table.conditions.as_ref())?,
            keeps_unmoved: table.keeps_unmoved == Some(true),
            leaves_copy: table.copy == Some(true),
            is_drop: table.drop.as_deref() == Some(&true),
            becomes: optional(&table.becomes, |names| self.piece_list(names))?,
            kind: optional(&table.kind, |name| self.move_kind(name))?.unwrap_or_else(|| ORDINARY.into()),
            then: optional(&table.then, |name| self.move_kind(name))?,
            ..Path::new(Vec::new())
        })
    }

    fn path(&self, table: &model::Move, legs: &List<model::Leg>, span: &Span) -> Result<Path> {
        if legs.len() > limits::PATH_LEGS {
            return Err(Error::invalid(format!("a move may have {} legs", limits::PATH_LEGS)).at(span, ""));
        }
        let [stays, is_drop] = [&table.stay, &table.drop].map(|flag| flag.as_deref() == Some(&true));
        let marked: Vec<_> = (0..legs.len()).filter(|&index| legs[index].land == Some(true)).collect();
        let landing = match marked[..] {
            [] if stays || legs.is_empty() => None,
            [] if is_drop => Some(0),
            [] => Some(legs.len() - 1),
            [index] if !stays => Some(index),
            _ => return Err(Error::invalid("the piece must land once, or else stay").at(span, "")),
        };
        let legs = legs.iter().enumerate().map(|(index, leg)| self.leg(leg, Some(index) == landing, is_drop));
        Ok(Path { landing, ..Path::new(legs.collect::<Result<_>>()?) })
    }

    fn leg(&self, table: &Located<model::Leg>, is_landing: bool, is_drop: bool) -> Result<Leg> {
        let motion = self.motion(table)?;
        let zone = match &table.jump {
            Some(zone) => self.zone_or_anywhere(zone)?,
            None => optional(&table.zone, |zone| self.zone(zone))?,
        };
        let start = match table.start.as_deref() {
            None => Start::Previous,
            Some(LegStart::Origin) => Start::Origin,
            Some(LegStart::Landing) => Start::Landing,
        };
        let mut effects: Vec<_> =
            items(&table.effects).iter().map(|text| self.effect(text)).collect::<Result<_>>()?;
        effects.sort();
        effects.dedup();

        let probes = self.probes(table.conditions.as_ref())?;
        let mut leg = Leg { start, motion, zone, test: Test::ANY, probes, effects };
        leg.test = default_target(&leg, is_landing, is_drop);
        if let Some(onto) = &table.onto {
            leg.test = self.test(onto)?;
            if leg.test.contents.is_edge {
                return Err(self
                    .error(onto, "a leg must end on the board")
                    .hint("look at the edge with `if`"));
            }
        }
        Ok(leg)
    }

    fn motion(&self, leg: &Located<model::Leg>) -> Result<Motion> {
        self.at_most_one_of(&[key("step", &leg.step), key("slide", &leg.slide), key("jump", &leg.jump)])?;
        if let Some(direction) = &leg.slide {
            let range = Range {
                min: leg.min.map_or(Range::ANY.min, |steps| steps.0 as u8),
                max: leg.max.map_or(Range::ANY.max, |steps| steps.0 as u8),
            };
            if range.min > range.max {
                return Err(self.error(direction, "`min` is more than `max`"));
            }
            Ok(Motion::Line(self.direction(direction)?, range))
        } else if leg.min.is_some() || leg.max.is_some() {
            Err(self.error(leg, "only a slide has `min` and `max`"))
        } else if let Some(direction) = &leg.step {
            Ok(Motion::Line(self.direction(direction)?, Range::ONCE))
        } else if leg.jump.is_some() {
            self.at_most_one_of(&[key("jump", &leg.jump), key("in", &leg.zone), key("start", &leg.start)])?;
            Ok(Motion::Jump)
        } else if leg.start.is_some() {
            Ok(Motion::Stay)
        } else {
            Err(self.error(leg, "a leg needs `step`, `slide`, `jump` or `start`"))
        }
    }

    fn test(&self, text: &Located<String>) -> Result<Test> {
        Test::read(text, &self.definition.piece_names()).map_err(|reason| self.error(text, reason))
    }

    fn probes(&self, conditions: Option<&Map<String>>) -> Result<Vec<Probe>> {
        let mut probes = Vec::new();
        for (place, test) in conditions.iter().flat_map(|table| &table.0) {
            probes.push(Probe { place: self.probed_place(place)?, test: self.test(test)? });
        }
        probes.sort();
        Ok(probes)
    }

    fn probed_place(&self, key: &Located<String>) -> Result<Place> {
        let board = &self.definition.board;
        if **key == HERE {
            Ok(Place::Offset(Heading::ZERO))
        } else if let Some(offset) = board.parse_heading(key) {
            Ok(Place::Offset(offset))
        } else if let Some(extra) = board.named(key).filter(|&cell| board.coordinates(cell).is_none()) {
            Ok(Place::Extra(extra))
        } else {
            let error = unknown("place", key, &self.span(key), &[]);
            Err(error.hint("it must be a direction such as `ne`, an extra square, or `here`"))
        }
    }

    fn effect(&self, text: &Located<model::Effect>) -> Result<Effect> {
        if let Some(&(_, effect)) = SIMPLE_EFFECTS.iter().find(|(word, _)| *word == text.0) {
            return Ok(effect);
        }
        let span = self.span(text);
        let piece = |name: &str| look_up("piece", name, &span, &self.definition.piece_names());
        match text.0.split_whitespace().collect::<Vec<_>>()[..] {
            ["change", name] => Ok(Effect::Change(piece(name)?)),
            ["create", name] => Ok(Effect::Create { piece: piece(name)?, is_enemy: false }),
            ["create", "enemy", name] => Ok(Effect::Create { piece: piece(name)?, is_enemy: true }),
            _ => {
                let simple = SIMPLE_EFFECTS.map(|(word, _)| word);
                let known = [&simple[..], &["change PIECE", "create PIECE", "create enemy PIECE"]].concat();
                Err(unknown("effect", &text.0, &span, &known))
            }
        }
    }
}
