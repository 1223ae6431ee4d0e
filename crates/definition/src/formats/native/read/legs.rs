//! Reads the legs of a move or of a side effect, with their tests and effects.

use zrf_base::{
    diagnostic::{Error, Result, Span, grouped},
    limits,
};

use super::{Reader, key, look_up, optional, unknown};
use crate::{
    Board, Contents, Effect, Heading, Leg, MarkId, Motion, Owner, Path, Place, Probe, Range, Seat, Start,
    Test,
    formats::native::{
        BEHIND, FIRST, HERE, LegRole, SIMPLE_EFFECTS, default_target,
        model::{self, LegStart, Optional},
        value::{List, Located, Map, items},
    },
};

/// In place of a direction, that of the leg before.
const AHEAD: &str = "ahead";
/// The code for `nearest` grows with the square of the number of squares.
const MAX_CELLS_FOR_NEAREST: usize = 400;
/// Each step of a line that is looked along becomes a direction of the board.
const MAX_STEPS_IN_SIGHT: u8 = 64;

/// One of the ways in which a leg may go.
struct Way {
    motion: Motion,
    /// What its end must hold, if the XBetza says so.
    target: Option<Contents>,
}

pub(super) fn too_many_paths(span: &Span) -> Error {
    let message = format!("a piece may have {0} moves, and a side effect {0} routes", grouped(limits::PATHS));
    Error::limit(message).at(span, "the limit is reached here")
}

/// A place such as `first-ne`.
fn line_of_sight(key: &str, board: &Board) -> Option<Place> {
    let after = |prefix| board.parse_heading(key.strip_prefix(prefix)?);
    after(FIRST).map(Place::First).or_else(|| after(BEHIND).map(Place::Behind))
}

impl Reader<'_> {
    /// One sequence of legs for each way to choose among their directions. `role` tells that of each leg by its index.
    pub(super) fn leg_sequences(
        &self,
        tables: &[Located<model::Leg>],
        role: &dyn Fn(usize) -> LegRole,
        span: &Span,
    ) -> Result<Vec<Vec<Leg>>> {
        if tables.len() > limits::PATH_LEGS {
            return Err(Error::invalid(format!("a move may have {} legs", limits::PATH_LEGS)).at(span, ""));
        }
        let mut sequences: Vec<Vec<Leg>> = vec![Vec::new()];
        for (index, table) in tables.iter().enumerate() {
            let (template, onto) = (self.leg_without_motion(table)?, self.onto(&table.onto)?);
            let mut longer = Vec::new();
            for sequence in &sequences {
                let previous = sequence.iter().rev().find_map(Leg::heading).map(|(heading, _)| heading);
                for Way { motion, target } in self.ways(table, previous, span)? {
                    let mut leg = Leg { motion, ..template.clone() };
                    leg.test =
                        onto.or(target.map(Test::of)).unwrap_or_else(|| default_target(&leg, role(index)));
                    longer.push(sequence.iter().cloned().chain([leg]).collect());
                }
                if longer.len() > limits::PATHS {
                    return Err(too_many_paths(span));
                }
            }
            sequences = longer;
        }
        Ok(sequences)
    }

    fn leg_without_motion(&self, table: &Located<model::Leg>) -> Result<Leg> {
        let zone = match table.jump.as_ref().or(table.nearest.as_ref()) {
            Some(zone) => self.zone_or_anywhere(zone)?,
            None => optional(&table.zone, |zone| self.zone(zone))?,
        };
        let start = match table.start.as_deref() {
            None => Start::Previous,
            Some(LegStart::Origin) => Start::Origin,
            Some(LegStart::Landing) => Start::Landing,
            Some(LegStart::LastFrom) => Start::LastFrom,
            Some(LegStart::LastTo) => Start::LastTo,
            Some(LegStart::Victim) => Start::Victim,
        };
        Ok(Leg {
            start,
            zone,
            probes: self.probes(table.conditions.as_ref())?,
            exclusions: self.exclusions(&table.unless)?,
            effects: self.effects(&table.effects)?,
            over: self.onto(&table.over)?.unwrap_or(Test::EMPTY),
            along: self.effects(&table.along)?,
            ends_elsewhere: table.elsewhere == Some(true),
            ..Leg::new(Motion::Stay, Test::ANY)
        })
    }

    /// The test of a square that a leg goes to.
    pub(super) fn onto(&self, text: &Optional<String>) -> Result<Option<Test>> {
        optional(text, |text| match self.test(text)? {
            test if test.contents.is_edge => {
                Err(self.error(text, "a leg must end on the board").hint("look at the edge with `if`"))
            }
            test => Ok(test),
        })
    }

    /// `previous` is the direction of the last leg before it that has one.
    fn ways(&self, leg: &Located<model::Leg>, previous: Option<Heading>, span: &Span) -> Result<Vec<Way>> {
        self.at_most_one_of(&[
            key("step", &leg.step),
            key("slide", &leg.slide),
            key("betza", &leg.betza),
            key("jump", &leg.jump),
            key("nearest", &leg.nearest),
        ])?;
        if leg.slide.is_none() && leg.betza.is_none() {
            if leg.min.is_some() || leg.max.is_some() {
                return Err(self.error(leg, "only a slide has `min` and `max`"));
            }
            if leg.over.is_some() || leg.along.is_some() {
                return Err(self.error(leg, "only a slide has `over` and `along`"));
            }
        }
        let only = |motion| Ok(vec![Way { motion, target: None }]);
        if let Some(directions) = &leg.slide {
            self.lines(directions, self.range(leg, Range::ANY, &self.span(directions))?, previous)
        } else if let Some(directions) = &leg.step {
            self.lines(directions, Range::ONCE, previous)
        } else if let Some(xbetza) = &leg.betza {
            self.xbetza_ways(leg, xbetza)
        } else if leg.jump.is_some() {
            self.at_most_one_of(&[key("jump", &leg.jump), key("in", &leg.zone), key("start", &leg.start)])?;
            only(Motion::Jump)
        } else if let Some(zone) = &leg.nearest {
            self.at_most_one_of(&[key("nearest", &leg.nearest), key("in", &leg.zone)])?;
            if self.definition.board.cell_count() > MAX_CELLS_FOR_NEAREST {
                let message = format!("`nearest` needs a board of at most {MAX_CELLS_FOR_NEAREST} squares");
                return Err(Error::limit(message).at(&self.span(zone), ""));
            }
            only(Motion::Nearest)
        } else if leg.start.is_some() {
            only(Motion::Stay)
        } else {
            let place = if leg.bytes().is_empty() { span.clone() } else { self.span(leg) };
            Err(Error::invalid("a leg needs `step`, `slide`, `betza`, `jump`, `nearest` or `start`")
                .at(&place, ""))
        }
    }

    fn range(&self, leg: &model::Leg, default: Range, span: &Span) -> Result<Range> {
        let range = Range {
            min: leg.min.map_or(default.min, |steps| steps.0 as u8),
            max: leg.max.map_or(default.max, |steps| steps.0 as u8),
        };
        if range.min > range.max {
            Err(Error::invalid("`min` is more than `max`").at(span, ""))
        } else {
            Ok(range)
        }
    }

    fn lines(
        &self,
        directions: &Located<List<model::Direction>>,
        range: Range,
        previous: Option<Heading>,
    ) -> Result<Vec<Way>> {
        if directions.is_empty() {
            return Err(self.error(directions, "it must name a direction"));
        }
        let way = |direction: &Located<model::Direction>| {
            let is_ahead = direction.0 == AHEAD && self.definition.board.parse_heading(AHEAD).is_none();
            let heading = match previous {
                _ if !is_ahead => self.direction(direction)?,
                Some(heading) => heading,
                None => return Err(self.error(direction, "`ahead` needs an earlier leg with a direction")),
            };
            Ok(Way { motion: Motion::Line(heading, range), target: None })
        };
        directions.iter().map(way).collect()
    }

    fn xbetza_ways(&self, leg: &model::Leg, xbetza: &Located<String>) -> Result<Vec<Way>> {
        let span = self.span(xbetza);
        let moves = self.xbetza(xbetza, &span)?;
        let not_plain = || {
            Error::invalid("here XBetza may have only plain leaps and slides")
                .at(&span, "")
                .hint("write the rest as further legs, or with `over` and `if`")
        };
        if !moves.en_passant.is_empty() {
            return Err(not_plain());
        }
        let way = |path: &Path| {
            let [only] = &path.legs[..] else { return Err(not_plain()) };
            let is_plain = *path == Path::new(vec![Leg::new(only.motion, only.test)]);
            let (heading, range) = only.heading().filter(|_| is_plain).ok_or_else(not_plain)?;
            let target = Some(only.test.contents).filter(|&contents| contents != Contents::NOT_FRIEND);
            Ok(Way { motion: Motion::Line(heading, self.range(leg, range, &span)?), target })
        };
        moves.paths.iter().map(way).collect()
    }

    pub(super) fn test(&self, text: &Located<String>) -> Result<Test> {
        let (pieces, marks) = (self.definition.piece_names(), self.definition.mark_names());
        let mut named = self.attack_kinds.borrow_mut();
        let mut kinds = named.iter().map(|(kind, _)| kind.clone()).collect();
        let test =
            Test::read(text, &pieces, &marks, &mut kinds).map_err(|reason| self.error(text, reason))?;
        let known = named.len();
        named.extend(kinds.into_iter().skip(known).map(|kind| (kind, self.span(text))));
        Ok(test)
    }

    pub(super) fn probes(&self, conditions: Option<&Map<String>>) -> Result<Vec<Probe>> {
        let mut probes = Vec::new();
        for (place, test) in conditions.iter().flat_map(|table| &table.0) {
            probes.push(Probe { place: self.probed_place(place)?, test: self.test(test)? });
        }
        probes.sort();
        Ok(probes)
    }

    pub(super) fn exclusions(&self, unless: &Optional<List<Map<String>>>) -> Result<Vec<Vec<Probe>>> {
        let mut groups = Vec::new();
        for table in items(unless) {
            if table.0.is_empty() {
                return Err(self.error(table, "it must have a test, such as `{ n = \"enemy\" }`"));
            }
            groups.push(self.probes(Some(table))?);
        }
        groups.sort();
        Ok(groups)
    }

    fn probed_place(&self, key: &Located<String>) -> Result<Place> {
        let board = &self.definition.board;
        if **key == HERE {
            Ok(Place::Offset(Heading::ZERO))
        } else if let Some(offset) = board.parse_heading(key) {
            Ok(Place::Offset(offset))
        } else if let Some(cell) = board.named(key).filter(|cell| !board.holes.contains(cell)) {
            Ok(Place::Extra(cell))
        } else if let Some(place) = line_of_sight(key, board) {
            if place.line_of_sight().is_some_and(|heading| board.max_steps(heading) > MAX_STEPS_IN_SIGHT) {
                let message = format!("a test can look along a line of at most {MAX_STEPS_IN_SIGHT} squares");
                return Err(Error::limit(message).at(&self.span(key), ""));
            }
            Ok(place)
        } else {
            let error = unknown("place", key, &self.span(key), &[]);
            Err(error
                .hint("it must be a direction such as `ne`, `first-ne` or `behind-ne`, a square, or `here`"))
        }
    }

    pub(super) fn effects(&self, texts: &Optional<List<model::Effect>>) -> Result<Vec<Effect>> {
        let mut effects: Vec<_> = items(texts).iter().map(|text| self.effect(text)).collect::<Result<_>>()?;
        effects.sort();
        effects.dedup();
        Ok(effects)
    }

    pub(super) fn mark(&self, name: &str, span: &Span) -> Result<MarkId> {
        let marks = self.definition.mark_names();
        if marks.is_empty() {
            return Err(unknown("mark", name, span, &[]).hint("marks are declared under `[marks]`"));
        }
        look_up("mark", name, span, &marks)
    }

    fn effect(&self, text: &Located<model::Effect>) -> Result<Effect> {
        if let Some(&(_, effect)) = SIMPLE_EFFECTS.iter().find(|(word, _)| *word == text.0) {
            return Ok(effect);
        }
        let span = self.span(text);
        let piece = |name: &str| look_up("piece", name, &span, &self.definition.piece_names());
        let create = |owner, name| Ok(Effect::Create { piece: piece(name)?, owner });
        match text.0.split_whitespace().collect::<Vec<_>>()[..] {
            ["change", name] => Ok(Effect::Change(piece(name)?)),
            ["create", name] => create(Owner::Mover, name),
            ["create", owner, name] => create(self.new_owner(owner, text)?, name),
            ["give", owner] => Ok(Effect::Give(self.new_owner(owner, text)?)),
            ["mark", name] => Ok(Effect::Mark(self.mark(name, &span)?, true)),
            ["unmark", name] => Ok(Effect::Mark(self.mark(name, &span)?, false)),
            _ => {
                let simple = SIMPLE_EFFECTS.map(|(word, _)| word);
                let of_owners = ["create PIECE", "create OWNER PIECE", "give OWNER"];
                let known = [&simple[..], &of_owners, &["change PIECE", "mark MARK", "unmark MARK"]].concat();
                Err(unknown("effect", &text.0, &span, &known))
            }
        }
    }

    /// A word of an effect.
    fn new_owner(&self, word: &str, effect: &Located<model::Effect>) -> Result<Owner> {
        let definition = &self.definition;
        match word {
            "enemy" if definition.seats().any(|seat| definition.opponents(seat).next().is_none()) => {
                Err(self.error(effect, "there is no enemy to own the piece"))
            }
            "enemy" => Ok(Owner::Enemy),
            "neutral" => Ok(Owner::Neutral),
            _ => {
                let known = [&self.player_names()[..], &["enemy", "neutral"]].concat();
                Ok(Owner::Player(Seat::from_index(look_up("owner", word, &self.span(effect), &known)?)))
            }
        }
    }
}
