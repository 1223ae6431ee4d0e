//! Reads the moves of a piece, as XBetza or as legs.

use zrf_base::{
    diagnostic::{Error, Result, Span},
    limits,
};

use super::{Reader, check::check_path, key, legs::too_many_paths, optional, span_in_string};
use crate::{
    Contents, Leg, Motion, ORDINARY, Path, PieceId,
    betza::{self, Moves},
    formats::native::{
        LegRole,
        model::{self, Document, Symmetry},
        value::{List, Located, ScalarOrTable, items},
    },
    with_gating,
};

impl Reader<'_> {
    pub(super) fn xbetza(&self, text: &str, span: &Span) -> Result<Moves> {
        betza::read_on(text, &self.definition.board).map_err(|(bytes, reason)| {
            Error::invalid(format!("this XBetza cannot be read: {reason}"))
                .at(&span_in_string(span, text, bytes), "")
        })
    }

    pub(super) fn symmetries(&self, symmetry: Option<Symmetry>) -> Vec<crate::Symmetry> {
        self.definition.board.symmetries(symmetry.unwrap_or(Symmetry::None).into())
    }

    /// The entries of `[[moves]]` that a piece has.
    pub(super) fn shared_moves<'d>(
        &self,
        document: &'d Document,
        piece: PieceId,
    ) -> Result<Vec<&'d Located<model::Move>>> {
        let mut shared = Vec::new();
        for table in items(&document.moves) {
            if optional(&table.by, |names| self.piece_list(names))?
                .is_none_or(|pieces| pieces.contains(&piece))
            {
                shared.push(table);
            }
        }
        Ok(shared)
    }

    /// All that `moves`, `drops` and `gating` say. Each path gets the span of the entry that it comes from.
    pub(super) fn moves(
        &self,
        id: PieceId,
        piece: &model::Piece,
        shared: &[&Located<model::Move>],
    ) -> Result<Moves> {
        let mut all = Moves::default();
        let mut add = |moves: Moves, span: &Span| {
            all.paths.extend(moves.paths.into_iter().map(|path| path.at(Some(span))));
            all.en_passant.extend(moves.en_passant);
            if all.paths.len() > limits::PATHS { Err(too_many_paths(span)) } else { Ok(()) }
        };
        for entry in items(&piece.moves) {
            let span = self.span(entry);
            match &**entry {
                ScalarOrTable::Scalar(xbetza) => add(self.xbetza(xbetza, &span)?, &span)?,
                ScalarOrTable::Table(model::Move { by: Some(by), .. }) => {
                    return Err(self.error(by, "only a move under `[[moves]]` has `by`"));
                }
                ScalarOrTable::Table(table) => add(self.move_table(id, table, &span)?, &span)?,
            }
        }
        for table in shared {
            let span = self.span(table);
            add(self.move_table(id, table, &span)?, &span)?;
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

    fn move_table(&self, piece: PieceId, table: &model::Move, span: &Span) -> Result<Moves> {
        let error = |message: &str| Error::invalid(message).at(span, "");
        let shapes = self.shapes(table, span)?;
        let only_xbetza =
            model::Move { betza: table.betza.clone(), by: table.by.clone(), ..Default::default() };
        if !shapes.en_passant.is_empty() && *table != only_xbetza {
            return Err(
                error("a capture en passant takes no further keys").hint("give it as XBetza by itself")
            );
        }
        let (landing_zone, onto) = (optional(&table.zone, |zone| self.zone(zone))?, self.onto(&table.onto)?);
        let modifiers = self.modifiers(piece, table)?;
        let symmetries = self.symmetries(table.symmetry);
        let routes: usize = modifiers.side_effects.iter().map(|effect| effect.routes.len()).sum();

        let mut paths = Vec::new();
        for Path { mut legs, landing, is_first, .. } in shapes.paths {
            if landing_zone.is_some() {
                let Some(leg) = landing.map(|index| &mut legs[index]).filter(|leg| leg.zone.is_none()) else {
                    return Err(error("`in` needs a landing that has no zone of its own"));
                };
                leg.zone.clone_from(&landing_zone);
            }
            if let Some((leg, onto)) = landing.map(|index| &mut legs[index]).zip(onto) {
                let Some(test) = leg.test.and(onto) else { continue };
                leg.test = test;
            }
            let path = Path { legs, landing, is_first: table.first.or(is_first), ..modifiers.clone() };
            check_path(&path).map_err(error)?;
            paths.extend(path.images(&symmetries));
            if paths.len() > limits::PATHS || paths.len() * routes > limits::DEFINITION_BLOCKS {
                return Err(too_many_paths(span));
            }
        }
        if let Some(onto) = table.onto.as_ref().filter(|_| paths.is_empty()) {
            return Err(self
                .error(onto, "this XBetza never lands on that")
                .hint("`d` lets it capture a friend"));
        }
        Ok(Moves { paths, en_passant: shapes.en_passant })
    }

    /// What `betza` or `legs` says by itself.
    fn shapes(&self, table: &model::Move, span: &Span) -> Result<Moves> {
        for excluded in [key("legs", &table.legs), key("stay", &table.stay), key("drop", &table.drop)] {
            self.at_most_one_of(&[key("betza", &table.betza), excluded])?;
        }
        self.at_most_one_of(&[key("legs", &table.legs), key("onto", &table.onto)])?;
        match (&table.betza, &table.legs) {
            (Some(xbetza), _) => self.xbetza(xbetza, &self.span(xbetza)),
            (None, Some(legs)) => Ok(Moves { paths: self.paths(table, legs, span)?, ..Moves::default() }),
            (None, None) => {
                Err(Error::invalid(format!("a move needs `{}`", model::Move::SHAPES.join("` or `")))
                    .at(span, ""))
            }
        }
    }

    /// A path without legs that has all the conditions and effects of the move as a whole.
    fn modifiers(&self, piece: PieceId, table: &model::Move) -> Result<Path> {
        self.at_most_one_of(&[key("becomes", &table.becomes), key("promotes", &table.promotes)])?;
        let stays_the_same = (table.promotes.as_deref() == Some(&false)).then(|| vec![piece]);
        Ok(Path {
            side: optional(&table.side, |name| self.seat(name))?,
            from: optional(&table.from, |zone| self.zone(zone))?,
            roll: self.roll(table)?,
            probes: self.probes(table.conditions.as_ref())?,
            exclusions: self.exclusions(&table.unless)?,
            requires: optional(&table.requires, |condition| self.requirement(condition))?,
            once: optional(&table.once, |name| self.mark(&name.0, &self.span(name)))?,
            side_effects: self.side_effects_without_by(&table.effects)?,
            keeps_unmoved: table.keeps_unmoved == Some(true),
            leaves_copy: table.copy == Some(true),
            is_drop: table.drop.as_deref() == Some(&true),
            becomes: optional(&table.becomes, |names| self.piece_list(names))?.or(stays_the_same),
            kind: optional(&table.kind, |name| self.move_kind(name))?.unwrap_or_else(|| ORDINARY.into()),
            then: optional(&table.then, |name| self.move_kind(name))?,
            ..Path::new(Vec::new())
        })
    }

    fn paths(&self, table: &model::Move, legs: &List<model::Leg>, span: &Span) -> Result<Vec<Path>> {
        let [stays, is_drop] = [&table.stay, &table.drop].map(|flag| flag.as_deref() == Some(&true));
        let marked: Vec<_> = (0..legs.len()).filter(|&index| legs[index].land == Some(true)).collect();
        let landing = match marked[..] {
            [] if stays || legs.is_empty() => None,
            [] if is_drop => Some(0),
            [] => Some(legs.len() - 1),
            [index] if !stays => Some(index),
            _ => return Err(Error::invalid("the piece must land once, or else stay").at(span, "")),
        };
        let sequences = self.leg_sequences(legs, &|index| LegRole::in_move(index, landing, is_drop), span)?;
        Ok(sequences.into_iter().map(|legs| Path { landing, ..Path::new(legs) }).collect())
    }
}
