use std::ops::Range;

use zrf_rules::{Square, interpreter::Effect};

use super::{
    Engine, Try,
    gate::{self, Gate},
    herd::{SMALLEST_HERD, SetwiseMoves},
    outline::Outline,
    pieces::Code,
    simple::{self, Arrival, Route, Simple},
    tables::{Body, Heat, Runnable, Selector},
};

/// What sorting one route into a line costs, in ops of the interpreter.
const ROUTE_COST: isize = 100;

/// The selected moves of one piece from one square.
pub(super) struct Mover<const N: usize> {
    pub simple: Simple<N>,
    pub arrival: Arrival,
    pub arrives_as: Code,
    /// Whether the piece is royal, before or after a simple move.
    pub is_royal: bool,
    pub has_general: bool,
    /// The blocks that are not simple, and what they need to have any move.
    pub general: Box<[Runnable]>,
    pub gate: Gate<N>,
    /// All the moves of those blocks, as places in the tables, if they are all jumps.
    pub jumps: Range<usize>,
    pub outline: Option<Box<Outline<N>>>,
}

impl<const N: usize> Mover<N> {
    pub fn idle() -> Self {
        let (arrival, general, is_royal, has_general, jumps, outline) = Default::default();
        let (simple, gate) = (Simple::new(Vec::new()), Gate::SHUT);
        Self {
            simple,
            arrival,
            arrives_as: Code::EMPTY,
            is_royal,
            has_general,
            general,
            gate,
            jumps,
            outline,
        }
    }
}

impl<const N: usize> Engine<'_, N> {
    /// The entry of a piece that had none, or `None` if it is still to be interpreted.
    #[inline(never)]
    pub(super) fn warm_mover(&mut self, code: Code, selector: Selector, start: Square) -> Try<Option<usize>> {
        let (slot, piece) = match (self.tables.heat(code, selector, start)?, self.pieces[code].piece) {
            (Heat::Due(slot), Some(piece)) => (slot, piece),
            (Heat::Cold, _) => return Ok(None),
            _ => return Ok(Some(0)),
        };
        let (mut routes, mut usual) = (Vec::new(), None);
        let mut general = self.tables.ground(code, selector, start);
        let needs_stock = |arrival: &Arrival| {
            self.rules.options.recycle_promotions
                && arrival.iter().any(|effect| matches!(effect, Effect::ChangeType(_)))
        };
        general.retain(|block| {
            let Body::Diagram(root) = block.body else { return true };
            let found = (N > 0).then(|| simple::routes(&self.tables.diagrams, root, start)).flatten();
            let Some((found, arrival)) = found else { return true };
            let Some(arrival) = arrival else { return false };
            let is_usual = !needs_stock(&arrival) && *usual.get_or_insert_with(|| arrival.clone()) == arrival;
            routes.extend(found.into_iter().filter(|_| is_usual));
            !is_usual
        });
        let arrival = usual.unwrap_or_default();
        let arrives_as = self.code(
            arrival.iter().fold(piece, |piece, &effect| piece.changed(effect, self.rules.roles.len())),
        )?;
        let is_royal = self.pieces[code].is_royal || self.pieces[arrives_as].is_royal;
        let gate = Gate::new(&self.tables.diagrams, &general);
        if !is_royal && piece.attributes == 0 {
            self.join_herd(self.pieces[code].tally as usize, selector, start, &routes, &general);
        }
        let jumps = self.add_jumps((code, piece), start, &general)?;
        let outline =
            Outline::new(self.rules, &mut self.tables.diagrams, (piece, start), routes.clone(), &general);
        self.tables.credit -= ROUTE_COST * (routes.len() + 4 * general.len()) as isize;
        self.tables.movers.push(Mover {
            simple: Simple::new(routes),
            arrival,
            arrives_as,
            is_royal,
            has_general: !general.is_empty(),
            general: general.into(),
            gate,
            jumps,
            outline: outline.map(Box::new),
        });
        let entry = self.tables.movers.len() - 1;
        self.tables.fill(slot, entry);
        Ok(Some(entry))
    }

    fn join_herd(
        &mut self,
        tally: usize,
        selector: Selector,
        start: Square,
        routes: &[Route],
        general: &[Runnable],
    ) {
        let herds = &mut self.tables.herds[selector.0];
        if !herds.iter().any(|herd| herd.tally == tally) && self.board.by_type[tally].len() >= SMALLEST_HERD {
            herds.push(SetwiseMoves::new(tally));
        }
        if let Some(herd) = herds.iter_mut().find(|herd| herd.tally == tally) {
            let needs: Vec<_> =
                general.iter().map(|&block| gate::needs(&self.tables.diagrams, block)).collect();
            herd.adopt(start, routes, &needs);
        }
    }
}
