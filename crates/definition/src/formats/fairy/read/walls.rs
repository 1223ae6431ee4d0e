//! Reads the walls of the starting position, and those that the players build.
//!
//! A wall is a neutral piece that cannot be captured. Building it is the second step of a move.

use zrf_base::diagnostic::Result;

use super::{
    Reader,
    enclosing_drops::{Enclosing, NEIGHBOURS, ORTHOGONALS, probes},
    moves::{landing_on, lands_on},
    values::{as_constant, difference, intersection},
};
use crate::{
    Cells, Condition, Contents, Counter, Effect, Fact, KindRules, Leg, MAX_PLAYERS, Motion, MoveTest,
    ORDINARY, Owner, Path, Piece, PieceCount, PieceId, PieceSet, Place, Probe, Quantity, Relation,
    SideEffect, SourceSpan, Start, Sum, Test, Trigger, Update, Vector, Whose, Zone,
    formats::{
        WALL_COUNTER,
        fairy::{betza_subset, built_in::KING},
    },
};

/// The kind of the step that builds a wall.
const WALLING: &str = "walling";
/// The same after a capture whose side effects wait for this step.
const WALLING_AFTER_CAPTURE: &str = "walling-after-capture";

/// Where a wall may be built.
#[derive(Clone, Copy, PartialEq)]
enum Walling {
    None,
    /// Where the piece could move on to.
    Arrow,
    /// Anywhere, and the wall before it goes.
    Duck,
    /// At the edge of the board, or next to a wall.
    Edge,
    /// On the square that the piece has left.
    Past,
    /// Anywhere.
    Static,
}

const WALLINGS: [(&str, Walling); 6] = [
    ("none", Walling::None),
    ("arrow", Walling::Arrow),
    ("duck", Walling::Duck),
    ("edge", Walling::Edge),
    ("past", Walling::Past),
    ("static", Walling::Static),
];
/// Options whose moves the program makes without a wall, or does not allow with one.
const OPTIONS_WITHOUT_WALLING: [&str; 4] =
    ["pieceDrops", "seirawanGating", "sittuyinPromotion", "pieceDemotion"];

impl Reader<'_> {
    fn walling(&self) -> Result<Walling> {
        self.choice("wallingRule", &WALLINGS, Walling::None)
    }

    pub(super) fn has_walling(&self) -> Result<bool> {
        Ok(self.walling()? != Walling::None)
    }

    /// Walls that never change are holes in the board, unless some rule looks through them or hops over them.
    pub(super) fn place_walls(&mut self, walls: &Cells) -> Result<()> {
        let mut is_crossed = self.enclosing()? == Enclosing::Reversi;
        for id in 0..self.forms.len() {
            is_crossed |= self.betza_paths(id)?.iter().any(betza_subset::starts_with_hop);
        }
        if !(self.has_walling()? || self.petrifies()? || is_crossed && !walls.is_empty()) {
            self.definition.board.holes.clone_from(walls);
            return Ok(());
        }
        let name = if self.walling()? == Walling::Duck { "Duck" } else { "Wall" };
        let (wall, span) = (self.definition.pieces.len(), Some(self.span_or_name("wallingRule")));
        self.definition.pieces.push(Piece { name: name.into(), is_immune: true, span, ..Piece::default() });
        self.definition.setup.extend(walls.iter().map(|&cell| (cell, (None, wall))));
        self.wall = Some(wall);
        Ok(())
    }

    /// Whether the side effects of a capture wait for the step that builds the wall. The program chooses the wall's
    /// square before a blast has cleared any, and a piece that is gone could not take that step.
    pub(super) fn defers_side_effects(&self) -> Result<bool> {
        let has_second_step =
            !matches!(self.walling()?, Walling::None | Walling::Past) && !self.flag("wallOrMove", false)?;
        Ok(has_second_step && (self.flag("blastOnCapture", false)? || self.petrifies()?))
    }

    pub(super) fn read_walling(&mut self) -> Result<()> {
        let (walling, replaces_move) = (self.walling()?, self.flag("wallOrMove", false)?);
        if replaces_move && matches!(walling, Walling::None | Walling::Arrow | Walling::Past) {
            return Err(
                self.not_modelled("wallOrMove", "unless `wallingRule` is `static`, `edge` or `duck`,")
            );
        }
        let Some(wall) = self.wall.filter(|_| walling != Walling::None) else { return Ok(()) };
        self.check_walling(walling)?;
        let region = self.zone("wallingRegion", self.whole_board())?;
        if walling == Walling::Past {
            self.build_on_origin(wall, &region);
        } else if replaces_move {
            self.build_instead_of_moving(wall, &region)?;
        } else {
            self.build_after_moving(wall, &region)?;
        }
        Ok(())
    }

    fn check_walling(&self, walling: Walling) -> Result<()> {
        for key in OPTIONS_WITHOUT_WALLING {
            if self.flag(key, false)? {
                return Err(self.not_modelled("wallingRule", &format!("beside `{key}`")));
            }
        }
        let pieces = &self.definition.pieces;
        let how = if !self.definition.notation.promoted_types.is_empty() {
            "beside `promotedPieceType`"
        } else if walling == Walling::Duck && self.piece_of_type(KING).is_some() {
            "for a duck, with a royal king,"
        } else if walling == Walling::Past && self.piece_of_type(KING).is_some() {
            // The program tests for check before the wall stands, and a definition after all side effects.
            "on the square just left, with a royal king,"
        } else if walling == Walling::Arrow && pieces.iter().any(|piece| !piece.promotions.is_empty()) {
            "for arrows, with pieces that promote,"
        } else if walling == Walling::Arrow && pieces.iter().any(|piece| !piece.castlings.is_empty()) {
            "for arrows, with castling,"
        } else {
            return Ok(());
        };
        Err(self.not_modelled("wallingRule", how))
    }

    fn build_on_origin(&mut self, wall: PieceId, region: &Zone) {
        let leg = Leg {
            start: Start::Origin,
            effects: vec![creation(wall)],
            ..Leg::new(Motion::Stay, Contents::EMPTY)
        };
        self.definition.side_effects.push(SideEffect {
            on: Trigger::Move,
            source: SourceSpan(Some(self.span_or_name("wallingRule"))),
            ..SideEffect::new(vec![Path::route(vec![leg])])
        });
        let outside = difference(&self.whole_board(), region);
        if !outside.is_empty() {
            self.forbid("wallingRegion", Condition::Moved(MoveTest::From(outside)));
        }
    }

    fn build_after_moving(&mut self, wall: PieceId, region: &Zone) -> Result<()> {
        if !self.always_has_room(region)? {
            self.require_wall(wall)?;
        }
        let deferred = if self.defers_side_effects()? { self.capture_effects()? } else { Vec::new() };
        for id in 0..self.forms.len() {
            let mut steps = self.wall_paths(id, wall, region)?;
            for step in &mut steps {
                // Only a piece that has just moved passes this test, so no turn begins with the step.
                step.probes.push(origin_is(Fact::Entered, true));
                step.kind = WALLING.into();
            }
            let paths = &mut self.definition.pieces[id].paths;
            if !deferred.is_empty() {
                *paths = paths.drain(..).flat_map(with_own_step_after_capture).collect();
                paths.extend(
                    steps.iter().map(|step| Path { kind: WALLING_AFTER_CAPTURE.into(), ..step.clone() }),
                );
            }
            paths.extend(steps);
        }
        let after_capture = |effect| SideEffect { kind: Some(WALLING_AFTER_CAPTURE.into()), ..effect };
        self.definition.side_effects.extend(deferred.into_iter().map(after_capture));
        let rules = KindRules { then: Some(WALLING.into()), ..KindRules::default() };
        self.definition.kinds.insert(ORDINARY.into(), rules);
        self.definition.chains.keeps_last_move = true;
        Ok(())
    }

    /// The ways in which a piece builds a wall without moving.
    pub(super) fn wall_paths(&self, id: PieceId, wall: PieceId, region: &Zone) -> Result<Vec<Path>> {
        let jump = |zone: Zone| Leg { zone: Some(zone), ..Leg::new(Motion::Jump, Contents::EMPTY) };
        let is_wall = Contents::piece(PieceSet::of(wall));
        let (walling, span) = (self.walling()?, self.span_or_name("wallingRule"));
        let routes: Vec<Vec<Leg>> = match walling {
            Walling::Arrow => self.arrow_paths(id)?.into_iter().map(|path| path.legs).collect(),
            Walling::Edge => {
                let board = &self.definition.board;
                let is_border = |&cell: &_| NEIGHBOURS.iter().any(|&step| board.step(cell, step).is_none());
                let border = board.common_zone(board.grid().filter(is_border).collect());
                let exclusions = vec![probes(&ORTHOGONALS, !is_wall)];
                let beside_wall = Leg { exclusions, ..jump(difference(region, &border)) };
                vec![vec![jump(intersection(region, &border))], vec![beside_wall]]
            }
            _ => vec![vec![jump(region.clone())]],
        };
        let old_duck =
            Path::route(vec![Leg { effects: vec![Effect::Capture], ..Leg::new(Motion::Jump, is_wall) }]);
        let side_effects =
            Vec::from_iter((walling == Walling::Duck).then(|| SideEffect::new(vec![old_duck])));
        let limited_region = Some(region).filter(|&region| *region != self.whole_board());
        let build = |mut legs: Vec<Leg>| {
            if let Some(last) = legs.last_mut() {
                last.effects.push(creation(wall));
                last.zone = last.zone.take().or(limited_region.cloned());
            }
            let side_effects = side_effects.clone();
            Path { keeps_unmoved: true, side_effects, ..Path::route(legs) }.at(Some(&span))
        };
        Ok(routes.into_iter().map(build).collect())
    }

    /// The quiet moves of a piece, whatever its mobility region.
    fn arrow_paths(&self, id: PieceId) -> Result<Vec<Path>> {
        let quiet = |path: &Path| path.is_first.is_none() && lands_on(path, Contents::EMPTY);
        Ok(self
            .betza_paths(id)?
            .into_iter()
            .filter(quiet)
            .map(|path| landing_on(path, Contents::EMPTY))
            .collect())
    }

    /// Whether a wall can always go on the square that the piece has just left.
    fn always_has_room(&self, region: &Zone) -> Result<bool> {
        let mut can_shoot_back = true;
        for (id, piece) in self.definition.pieces.iter().enumerate().take(self.forms.len()) {
            let arrows: Vec<_> = self.arrow_paths(id)?.iter().filter_map(Path::plain_line).collect();
            can_shoot_back &= piece.paths.iter().map(Path::plain_line).all(|line| {
                line.is_some_and(|(step, range, _)| arrows.contains(&(-step, range, Contents::EMPTY)))
            });
        }
        let reaches_origin = match self.walling()? {
            Walling::Arrow => can_shoot_back,
            Walling::Edge => false,
            _ => true,
        };
        Ok(reaches_origin && *region == self.whole_board())
    }

    /// A chain ends where it cannot go on, but in the program a move without room for its wall is illegal.
    fn require_wall(&mut self, wall: PieceId) -> Result<()> {
        if self.walling()? == Walling::Duck || self.petrifies()? {
            return Err(self.not_modelled("wallingRegion", "for a duck, or beside petrifying,"));
        }
        let start = as_constant(self.definition.starts(None, wall).len() as u32);
        let mut counter = Counter {
            is_shared: true,
            start: [start; MAX_PLAYERS],
            ..Counter::new(WALL_COUNTER, Some(self.span_or_name("wallingRule")))
        };
        let due = Sum::from(Quantity::Counter(self.definition.counters.len(), Whose::Own));
        counter.updates.push(Update::set(Condition::ALWAYS, due.clone() + 1));
        self.definition.add_counter(counter);
        let walls = PieceCount::of(Whose::Neutral, PieceSet::of(wall));
        self.forbid("wallingRule", Condition::compare(walls, Relation::Less, due));
        Ok(())
    }
}

fn creation(wall: PieceId) -> Effect {
    Effect::Create { piece: wall, owner: Owner::Neutral }
}

pub(super) fn origin_is(fact: Fact, answer: bool) -> Probe {
    Probe { place: Place::Offset(Vector::ZERO.into()), test: Test::ANY.with(fact, answer) }
}

/// Lets the captures of a path go on with [`WALLING_AFTER_CAPTURE`]. A path that may or may not capture becomes two.
fn with_own_step_after_capture(path: Path) -> Vec<Path> {
    let capturing = Path { then: Some(WALLING_AFTER_CAPTURE.into()), ..path.clone() };
    if path.leg_with(Effect::Capture).is_some() {
        return vec![capturing];
    }
    let contents = path.landing.map_or(Contents::NONE, |leg| path.legs[leg].test.contents);
    let parts = [(capturing, contents & Contents::ENEMY), (path, contents & Contents::EMPTY)];
    let possible = parts.into_iter().filter(|&(_, contents)| contents != Contents::NONE);
    possible.map(|(path, contents)| landing_on(path, contents)).collect()
}
