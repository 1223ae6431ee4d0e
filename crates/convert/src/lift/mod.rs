//! Guesses a definition from what the ground rules do. Nothing here is trusted: the result is proved afterwards.

mod cast;
mod cover;
mod cube;
mod frame;
mod goals;
mod grid;
mod ground;
mod judge;
mod jumps;
mod names;
mod omissions;
mod parse;
mod shorthand;
mod stretch;
mod table;
mod tabulate;
mod tidy;

use zrf_base::Budget;
use zrf_definition::{Definition, MOST_PIECES, formats::Loss};
use zrf_engine::ground::Usage;
use zrf_rules::{Rules, interpreter::Position};

use self::{ground::Grounded, judge::Judge, names::Namer, tabulate::Tabulator};
use super::bridge::Bridge;

/// A definition, how it answers to its source, and the rules that it is known to lack.
#[derive(Clone)]
pub struct Lifted {
    pub definition: Definition,
    pub bridge: Bridge,
    pub losses: Vec<Loss>,
}

impl Lifted {
    /// Rules that were read as a definition need no lifting.
    pub fn given(rules: &Rules, definition: &Definition) -> Self {
        Self {
            bridge: Bridge::of_lowered(definition, rules),
            definition: definition.clone(),
            losses: Vec::new(),
        }
    }
}

pub(super) enum Failure {
    /// There is not even a nearest game.
    Unfit(Loss),
    OutOfTime,
}

impl From<Loss> for Failure {
    fn from(loss: Loss) -> Self {
        Self::Unfit(loss)
    }
}

/// The guesses that make a definition shorter, and that may be wrong.
#[derive(Clone, Copy)]
pub(super) struct Style {
    has_usual_en_passant: bool,
    joins_twins: bool,
    must_land_to_go_on: bool,
}

/// What all styles share.
pub(super) struct Lifter<'r> {
    rules: &'r Rules,
    pub usage: Usage,
    moves: Vec<Grounded<'r>>,
    bare: Lifted,
    namer: Namer,
}

impl<'r> Lifter<'r> {
    pub fn new(rules: &'r Rules, is_lossy: bool, budget: Budget) -> Result<Self, Failure> {
        frame::check_players(rules)?;
        let mut losses = Vec::new();
        let usage = match grid::is_too_large(rules).then(|| Loss::from(grid::LayoutError::NotRectangular)) {
            // Only the squares that play depends on must fit, but on so large a board it takes long to find them.
            Some(loss) => omissions::quick_usage(rules, budget).ok_or(loss)?,
            None => omissions::usage(rules, is_lossy, budget, &mut losses)?,
        };
        let (board, cells) = grid::lay_out(rules, &usage).map_err(Loss::from)?;
        let seats = frame::seats(rules, &board, &cells);
        let (mut definition, mut namer) = (Definition::new(rules.title().into(), board), Namer::default());
        definition.description = rules
            .presentation
            .description
            .as_ref()
            .map(|text| text.displayed())
            .filter(|text| !text.is_empty());
        definition.players = seats.map(|player| namer.name(&rules.names.players[player]));
        let kinds = frame::turns(rules, &usage, seats, (&mut definition, &mut namer), &mut losses);
        let bridge = Bridge {
            seats,
            cells,
            kinds,
            men: Default::default(),
            read_attributes: 0,
            owned: usage.trips.iter().map(|trip| (trip.owner, trip.kind)).collect(),
        };
        let mut moves =
            ground::moves(rules, &usage, &bridge, budget, &mut losses).ok_or(Failure::OutOfTime)?;
        if let Some(mark) = rules.chain_mark() {
            let jumps: Vec<_> = moves.extract_if(.., |one| one.block.may_set(mark)).collect();
            moves.extend(jumps::as_captures(&jumps, rules, &bridge, &definition.board));
            (definition.chains.removes_at_end, definition.chains.crowning) =
                (!jumps.is_empty(), jumps::crowning(&jumps, &bridge));
        }
        Ok(Self { rules, usage, moves, bare: Lifted { definition, bridge, losses }, namer })
    }

    /// The boldest first.
    pub fn styles(&self) -> Vec<Style> {
        let bold = Style { has_usual_en_passant: true, joins_twins: true, must_land_to_go_on: false };
        let literal = Style { has_usual_en_passant: false, ..bold };
        match self.bare.definition.chains.removes_at_end {
            true => vec![bold, Style { must_land_to_go_on: true, ..bold }],
            false if self.rules.reads_last_move() => {
                vec![bold, literal, Style { joins_twins: false, ..literal }]
            }
            false => vec![bold, Style { joins_twins: false, ..bold }],
        }
    }

    pub fn lift(&self, style: Style, budget: Budget) -> Result<Lifted, Failure> {
        let (rules, Lifted { mut definition, mut bridge, mut losses }) = (self.rules, self.bare.clone());
        let source = (rules, &self.usage, &definition.board);
        definition.pieces =
            cast::cast(source, &self.moves, style.joins_twins, (&mut bridge, &mut self.namer.clone()));
        if !(1..=MOST_PIECES).contains(&definition.pieces.len()) {
            return Err(Loss::fatal(
                "so many piece types",
                format!("a definition has from 1 to {MOST_PIECES}, each state counted"),
                None,
            )
            .into());
        }
        self.set_up(&bridge, &mut definition);
        goals::lift(rules, &bridge, &mut definition, &mut losses);

        let tabulator = Tabulator::new(rules, &self.usage, &bridge);
        let (domains, mut tables) =
            (tabulator.domains(&definition), tabulator.tables(&self.moves, &definition, &mut losses));
        shorthand::forced_captures(&mut definition, &mut tables, &mut bridge);
        definition.chains.must_land_to_go_on = style.must_land_to_go_on;
        if !definition.chains.removes_at_end {
            definition.chains.crowning = shorthand::crowning(&tables);
        }
        for (id, table) in tables.iter_mut().enumerate() {
            let castlings = shorthand::take_castlings(table, id, &definition, &domains);
            let piece = &mut definition.pieces[id];
            piece.span = table.deeds.values().next().map(|conditions| conditions.span.clone());
            piece.castlings = castlings;
            piece.promotions = shorthand::promotions(table, id, &definition.board);
            if style.has_usual_en_passant {
                piece.en_passant = shorthand::take_en_passant(table, &definition.board);
            }
            let mut judge = Judge::new(&definition, id, table, &domains);
            let (paths, unsaid) = cover::cover(&mut judge, budget).ok_or(Failure::OutOfTime)?;
            losses.extend(
                unsaid
                    .map(|span| Loss::of_move(&definition.pieces[id].name, "it has no regular shape", span)),
            );
            definition.pieces[id].paths = judge.tidy(paths);
        }
        tidy::finish(&mut definition);
        Ok(Lifted { definition, bridge, losses: Loss::distinct(losses) })
    }

    fn set_up(&self, bridge: &Bridge, definition: &mut Definition) {
        let start = Position::start(self.rules);
        let man = |(square, piece): (_, zrf_rules::interpreter::Piece)| {
            Some((bridge.cells[square]?, (bridge.seat(piece.owner), bridge.man(piece)?.piece)))
        };
        definition.setup = start.pieces().filter_map(man).collect();
        for one in self.moves.iter().filter(|one| one.is_drop) {
            if let Some((seat, man)) = bridge.seat(one.mover.owner).zip(bridge.man(one.mover)) {
                definition.pieces[man.piece].in_hand[seat] =
                    start.stores.get(&(one.mover.owner, one.mover.kind)).copied().unwrap_or(0);
            }
        }
    }
}
