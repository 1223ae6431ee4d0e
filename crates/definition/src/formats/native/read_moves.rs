//! Reads the moves of a piece.

use zrf_base::{
    diagnostic::{Error, Result, grouped},
    limits,
};

use super::{
    ANYWHERE, EFFECTS, HERE, STARTS, SYMMETRY_WORDS, check,
    node::{Fields, Node, unknown},
    read::{Reader, vector},
    usual_test,
};
use crate::{
    Board, Castling, Contents, Effect, Leg, Motion, ORDINARY, Path, PieceId, Place, Probe, Range, SEATS,
    SYMMETRIES, Seat, Start, Test, Vector, Zone,
    betza::{self, Moves},
    gated,
};

const MOVE_KEYS: [&str; 15] = [
    "betza",
    "legs",
    "symmetry",
    "side",
    "from",
    "in",
    "first",
    "if",
    "becomes",
    "keeps-unmoved",
    "copy",
    "stay",
    "drop",
    "kind",
    "then",
];
const LEG_KEYS: [&str; 11] =
    ["start", "step", "slide", "jump", "min", "max", "in", "onto", "if", "land", "do"];

fn read_betza(node: &Node) -> Result<Moves> {
    betza::read(node.text()?).map_err(|(bytes, why)| {
        Error::invalid(format!("this XBetza cannot be read: {why}")).at(&node.span_within(bytes), "")
    })
}

impl Reader {
    pub fn moves(&mut self, id: PieceId, fields: &Fields) -> Result<()> {
        let mut all = Moves::default();
        for node in fields.get("moves").map(Node::items).unwrap_or_default() {
            let moves = if node.is_table() { self.one_move(&node)? } else { read_betza(&node)? };
            all.paths.extend(moves.paths.into_iter().map(|path| path.at(Some(&node.span()))));
            all.en_passant.extend(moves.en_passant);
            if all.paths.len() > limits::PATHS {
                return Err(Error::limit(format!("a piece may have {} moves", grouped(limits::PATHS)))
                    .at(&node.span(), "the limit falls here"));
            }
        }
        if let Some(node) = fields.get("drops") {
            let leg = Leg { zone: self.region(node)?, ..Leg::new(Motion::Jump, Contents::EMPTY) };
            all.paths.push(Path { is_drop: true, ..Path::new(vec![leg]) }.at(Some(&node.span())));
        }
        if let Some(waiting) = fields.read("gating", |node| self.zone(node))? {
            all.paths.extend(all.paths.iter().filter_map(|path| gated(path, &waiting)).collect::<Vec<_>>());
        }
        all.en_passant.sort();
        all.en_passant.dedup();
        let castlings = fields.each("castling", |node| self.castling(id, node))?.concat();
        let piece = &mut self.definition.pieces[id];
        (piece.paths, piece.en_passant, piece.castlings) = (all.paths, all.en_passant, castlings);
        Ok(())
    }

    fn region(&self, node: &Node) -> Result<Option<Zone>> {
        if node.text().is_ok_and(|text| text == ANYWHERE) { Ok(None) } else { self.zone(node).map(Some) }
    }

    fn one_move(&self, node: &Node) -> Result<Moves> {
        let fields = node.fields(&MOVE_KEYS)?;
        let mut moves = match fields.either(&["betza", "legs"])? {
            Some(("betza", text)) => {
                ["stay", "drop"].into_iter().try_for_each(|key| fields.either(&["betza", key]).map(drop))?;
                read_betza(text)?
            }
            Some(_) => Moves { paths: vec![self.legs(&fields)?], ..Moves::default() },
            None => return Err(node.error("a move needs `betza` or `legs`")),
        };
        if !moves.en_passant.is_empty() && node.entries()?.len() > 1 {
            return Err(node
                .error("a capture en passant takes no further keys")
                .hint("give it as XBetza by itself"));
        }
        let (zone, is_first) =
            (fields.read("in", |node| self.zone(node))?, fields.read("first", Node::flag)?);
        let terms = Path {
            side: fields.read("side", |node| self.seat(node))?,
            from: fields.read("from", |node| self.zone(node))?,
            probes: self.probes(&fields)?,
            keeps_unmoved: fields.flag("keeps-unmoved")?,
            leaves_copy: fields.flag("copy")?,
            is_drop: fields.flag("drop")?,
            becomes: fields.read("becomes", |node| self.piece_list(node))?,
            kind: fields.read("kind", Node::name)?.as_deref().unwrap_or(ORDINARY).into(),
            then: fields.read("then", Node::name)?.map(Into::into),
            ..Path::new(Vec::new())
        };
        let symmetries =
            &SYMMETRIES[..fields.read("symmetry", |node| node.choice(&SYMMETRY_WORDS))?.unwrap_or(1)];
        for Path { mut legs, landing, is_first: own, .. } in std::mem::take(&mut moves.paths) {
            if let Some(zone) = &zone {
                let leg = landing.map(|leg| &mut legs[leg]).filter(|leg| leg.zone.is_none());
                leg.ok_or_else(|| node.error("`in` needs a landing that has no zone of its own"))?.zone =
                    Some(zone.clone());
            }
            let path = Path { legs, landing, is_first: is_first.or(own), ..terms.clone() };
            check::path(&path).map_err(|why| node.error(why))?;
            moves.paths.extend(path.images(symmetries));
        }
        Ok(moves)
    }

    fn legs(&self, fields: &Fields) -> Result<Path> {
        let tables = fields.each("legs", |node| node.fields(&LEG_KEYS))?;
        if tables.len() > limits::PATH_LEGS {
            return Err(fields.node.error(format!("a move may have {} legs", limits::PATH_LEGS)));
        }
        let lands: Vec<_> = tables.iter().map(|leg| leg.flag("land")).collect::<Result<_>>()?;
        let (stays, is_drop) = (fields.flag("stay")?, fields.flag("drop")?);
        if lands.iter().filter(|&&lands| lands).count() + usize::from(stays) > 1 {
            return Err(fields.node.error("the piece must land once, or else stay"));
        }
        let usual = if is_drop { Some(0) } else { tables.len().checked_sub(1) };
        let landing =
            lands.iter().position(|&lands| lands).or(usual).filter(|_| !stays && !tables.is_empty());
        let legs =
            tables.iter().enumerate().map(|(number, leg)| self.leg(leg, Some(number) == landing, is_drop));
        Ok(Path { landing, ..Path::new(legs.collect::<Result<_>>()?) })
    }

    fn leg(&self, fields: &Fields, is_landing: bool, is_drop: bool) -> Result<Leg> {
        let mut zone = fields.read("in", |node| self.zone(node))?;
        let limit = |key| fields.read(key, |node| Ok(node.number(1..=Board::MOST_LINES as i64)? as u8));
        let range = Range { min: limit("min")?.unwrap_or(1), max: limit("max")?.unwrap_or(u8::MAX) };
        let motion = match fields.either(&["step", "slide", "jump"])? {
            Some(("slide", node)) if range.min > range.max => {
                return Err(node.error("`min` is more than `max`"));
            }
            Some(("slide", node)) => Motion::Line(vector(node)?, range),
            _ if fields.get("min").or(fields.get("max")).is_some() => {
                return Err(fields.node.error("only a slide has `min` and `max`"));
            }
            Some(("step", node)) => Motion::Line(vector(node)?, Range::ONCE),
            Some((_, node)) => {
                fields.either(&["jump", "in", "start"])?;
                zone = self.region(node)?;
                Motion::Jump
            }
            None if fields.get("start").is_some() => Motion::Stay,
            None => return Err(fields.node.error("a leg needs `step`, `slide`, `jump` or `start`")),
        };
        let mut effects = fields.each("do", |node| self.effect(node))?;
        effects.sort();
        effects.dedup();
        let start = fields.read("start", |node| node.choice(&STARTS))?.unwrap_or(Start::Previous);
        let leg = Leg { start, motion, zone, test: Test::ANY, probes: self.probes(fields)?, effects };
        let test =
            fields.read("onto", |node| self.test(node))?.unwrap_or(usual_test(&leg, is_landing, is_drop));
        if test.contents.is_edge {
            return Err(fields
                .need("onto")?
                .error("a leg must end on the board")
                .hint("look at the edge with `if`"));
        }
        Ok(Leg { test, ..leg })
    }

    fn test(&self, node: &Node) -> Result<Test> {
        Test::read(node.text()?, &self.definition.piece_names()).map_err(|why| node.error(why))
    }

    fn probes(&self, fields: &Fields) -> Result<Vec<Probe>> {
        let (board, mut probes) = (&self.definition.board, Vec::new());
        for entry in fields.read("if", Node::entries)?.unwrap_or_default() {
            let offset =
                Vector::from_compass(entry.key).filter(|offset| offset.length() < Board::MOST_LINES as i32);
            let extra = board.named(entry.key).filter(|&cell| board.place(cell).is_none());
            let place = offset
                .or((entry.key == HERE).then_some(Vector::ZERO))
                .map(Place::Offset)
                .or(extra.map(Place::Extra));
            let place = place.ok_or_else(|| {
                unknown("place", entry.key, &entry.key_span, [])
                    .hint("it must be a direction such as `ne`, an extra square, or `here`")
            })?;
            probes.push(Probe { place, test: self.test(&entry.value)? });
        }
        probes.sort();
        Ok(probes)
    }

    fn effect(&self, node: &Node) -> Result<Effect> {
        let names = self.definition.piece_names();
        let piece = |name: &str| {
            names
                .iter()
                .position(|&own| own == name)
                .ok_or_else(|| unknown("piece", name, &node.span(), names.iter().copied()))
        };
        match node.text()?.split_whitespace().collect::<Vec<_>>()[..] {
            ["change", name] => Ok(Effect::Change(piece(name)?)),
            ["create", name] => Ok(Effect::Create { piece: piece(name)?, is_enemy: false }),
            ["create", "enemy", name] => Ok(Effect::Create { piece: piece(name)?, is_enemy: true }),
            _ => node.choice(&EFFECTS).map_err(|error| {
                error.hint("there are capture, lift, put, convert, disturb, change PIECE, create PIECE and create enemy PIECE")
            }),
        }
    }

    fn castling(&self, id: PieceId, node: &Node) -> Result<Vec<Castling>> {
        let fields = node.fields(&["side", "from", "to", "partner", "partner-to", "with", "safe"])?;
        let (definition, side) = (&self.definition, fields.read("side", |node| self.seat(node))?);
        let (board, seat) = (&definition.board, side.unwrap_or(Seat::South));
        let cell = |key| fields.read(key, |node| self.cell(node));
        let starts = definition.starts(Some(seat), id);
        let from = cell("from")?.or(starts.first().copied().filter(|_| starts.len() == 1));
        let from = from
            .ok_or_else(|| node.error("`from` is needed, since the piece has no single starting square"))?;
        let (to, partner) = (self.cell(fields.need("to")?)?, self.cell(fields.need("partner")?)?);
        let with = fields
            .read("with", |node| self.piece_list(node))?
            .or(definition.setup.get(&partner).map(|man| vec![man.1]));
        let with =
            with.ok_or_else(|| node.error("`with` is needed, since nothing starts on the partner's square"))?;

        let unfit = || {
            node.error(
                "the two pieces must move along one rank, to different squares, and the first must move",
            )
        };
        (from != to && from != partner).then_some(()).ok_or_else(unfit)?;
        let mut castling =
            Castling::new(board, seat, [from, to, partner], with, definition.pieces[id].is_royal);
        castling.partner_to = cell("partner-to")?.unwrap_or(castling.partner_to);
        castling.safe = fields.read("safe", |node| self.cells(node, seat))?.unwrap_or(castling.safe);
        castling.source.0 = Some(node.span());
        let mut cells = [to, partner, castling.partner_to].into_iter().chain(castling.safe.iter().copied());
        let is_on_rank = cells.all(|cell| board.offset(from, cell).is_some_and(|offset| offset.north == 0));
        (is_on_rank && castling.partner_to != to).then_some(()).ok_or_else(unfit)?;
        let mirrored = castling.mirrored(board);
        Ok([castling, mirrored].into_iter().take(if side.is_some() { 1 } else { SEATS.len() }).collect())
    }
}
