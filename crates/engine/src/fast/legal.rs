//! Which steps are legal. With `COUNT`, those that end the turn are counted and not listed.

use zrf_rules::{Id, Passing, Player, Square};

use super::{
    Engine, Try,
    gate::Kind,
    interpret::Purpose,
    safety::Safety,
    steps::Step,
    sweep::{Sweep, Swept, sweep},
    tables::Selector,
};

const POSITION_WORK: usize = 100;

impl<const N: usize> Engine<'_, N> {
    /// Adds the legal steps to the list, and gives the number of those that were only counted.
    #[inline(always)]
    pub(super) fn legal_steps<const COUNT: bool>(&mut self) -> Try<u64> {
        let (options, first) = (&self.rules.options, self.steps.list.len());
        if options.selection_screen {
            return Ok(0);
        }
        let mut counted = self.safe_steps::<COUNT>()?;
        if options.maximal_captures && self.keep_longest_chains(first)? > 1 {
            counted = 0;
        }
        let may_pass = match (self.board.state.chain, options.pass_turn) {
            (Some(_), _) => options.pass_partial,
            (None, Passing::Never) => false,
            (None, Passing::Always) => self.is_pass_safe()?,
            (None, Passing::Forced) => {
                counted == 0
                    && self.steps.list.len() == first
                    && self.can_anyone_move()?
                    && self.is_pass_safe()?
            }
        };
        if may_pass {
            self.steps.list.push(Step::Pass);
        }
        Ok(counted)
    }

    pub(super) fn has_safe_step(&mut self) -> Try<bool> {
        let frame = self.steps.frame();
        let has_step = self.safe_steps::<true>()? > 0 || self.steps.list.len() > frame.list;
        self.steps.pop_to(frame);
        Ok(has_step)
    }

    /// The moves of the highest priority that has any, each once, that leave no royal piece attacked.
    #[inline(always)]
    pub(super) fn safe_steps<const COUNT: bool>(&mut self) -> Try<u64> {
        self.find_safe_steps::<COUNT>(true)
    }

    #[inline(never)]
    fn find_safe_steps<const COUNT: bool>(&mut self, may_skip_diagrams: bool) -> Try<u64> {
        self.charge(POSITION_WORK + if N == 0 { self.board.cells.len() } else { 0 })?;
        let (turn, chain) = (self.rules.turns[self.board.state.turn as usize], self.board.state.chain);
        let (safety, first) = (self.safety(turn)?, self.steps.list.len());
        let view = self.board.view(turn.owner);
        let mut movers = self.board.pieces_of(1 << turn.owner.index());
        if let Some(chain) = chain {
            movers = movers.only(chain.square);
        }
        for selector in
            self.tables.selectors(chain.map_or(turn.move_type, |chain| chain.move_type)).map(Selector)
        {
            let task =
                Sweep { safety: &safety, view: &view, selector, movers: movers.set, may_skip_diagrams };
            let Swept { mut counted, mut has_move, rest, unwalked } =
                sweep::<N, COUNT>(&self.tables, &self.board, &task, &mut self.steps.list);
            self.steps.batch = self.steps.general.len();
            self.steps.records.clear();
            let mut rest = movers.within(rest);
            while let Some(from) = rest.next(&self.board) {
                let Some(entry) = self.mover(selector, from)? else { continue };
                let mover = &self.tables.movers[entry];
                let has_general = mover.has_general && (N == 0 || mover.gate.is_open(&view));
                let targets = mover.simple.targets(view[Kind::Empty], view[Kind::Enemy]);
                if !targets.is_empty() {
                    has_move = true;
                    let targets = self.safe_targets(&safety, from, entry, targets)?;
                    if COUNT {
                        counted += u64::from(targets.len());
                    } else {
                        self.steps.list.extend(targets.map(|to| Step::Simple {
                            from,
                            to,
                            mover: entry as u32,
                        }));
                    }
                }
                if has_general {
                    self.collect_general(entry, from)?;
                }
            }
            if chain.is_none() && !self.tables.droppers[turn.owner.index()].is_empty() {
                self.collect_drops(selector, turn.owner, &view)?;
            }
            if self.steps.general.len() > self.steps.batch {
                // Another piece's code has moved an unwalked piece, perhaps just as that piece's own does.
                let moves_unwalked =
                    |step| self.steps.key_leg(step).from.is_some_and(|from| unwalked.contains(from));
                if !unwalked.is_empty() && self.steps.general[self.steps.batch..].iter().any(moves_unwalked) {
                    self.steps.list.truncate(first);
                    return self.find_safe_steps::<COUNT>(false);
                }
                return Ok(counted + self.sift_batch::<COUNT>(&safety, selector, turn.owner, has_move)?);
            } else if has_move {
                return Ok(counted);
            }
        }
        Ok(0)
    }

    /// The entry of the piece on `from`. If it has none yet, its blocks are interpreted instead.
    #[inline(always)]
    fn mover(&mut self, selector: Selector, from: Square) -> Try<Option<usize>> {
        match self.tables.entry(self.board.cells[from], selector, from) {
            None => self.cold_mover(selector, from),
            entry => Ok(entry),
        }
    }

    #[inline(never)]
    fn cold_mover(&mut self, selector: Selector, from: Square) -> Try<Option<usize>> {
        let run = self.run_from(from, Purpose::Collect, false)?;
        let entry = self.warm_mover(run.code, selector, from)?;
        let blocks = if entry.is_none() { self.tables.blocks_of(run.code) } else { 0..0 };
        self.charge(blocks.len())?;
        for index in blocks {
            let block = self.tables.blocks[index];
            if self.tables.selects(selector, block) {
                self.run(block.body, &run)?;
            }
        }
        Ok(entry)
    }

    #[inline(never)]
    fn collect_general(&mut self, entry: usize, from: Square) -> Try<()> {
        let run = self.run_from(from, Purpose::Collect, false)?;
        for index in 0..self.tables.movers[entry].general.len() {
            self.run(self.tables.movers[entry].general[index].body, &run)?;
        }
        Ok(())
    }

    /// Lists or counts the general moves that are safe and repeat no simple one.
    #[inline(never)]
    fn sift_batch<const COUNT: bool>(
        &mut self,
        safety: &Safety<N>,
        selector: Selector,
        owner: Player,
        has_simple: bool,
    ) -> Try<u64> {
        let mut counted = 0;
        for index in self.steps.batch..self.steps.general.len() {
            if (!has_simple || !self.is_also_simple(index, selector, owner)) && self.is_safe(safety, index)? {
                if COUNT && self.surely_ends_turn(Step::General(index as u32)) {
                    counted += 1;
                } else {
                    self.steps.list.push(Step::General(index as u32));
                }
            }
        }
        Ok(counted)
    }

    #[inline(always)]
    fn is_also_simple(&self, index: usize, selector: Selector, owner: Player) -> bool {
        let (steps, board) = (&self.steps, &self.board);
        let step = &steps.general[index];
        let leg = steps.key_leg(step);
        let Some(from) = leg.from.filter(|&from| board.owned(owner).contains(from)) else { return false };
        let Some(mover) =
            self.tables.entry(leg.piece, selector, from).map(|entry| &self.tables.movers[entry])
        else {
            return false;
        };
        let changes = steps.effects_of(step).iter().copied().chain(steps.promotion_of(step));
        changes.eq(mover.arrival.iter().map(|&effect| (leg.to, effect)))
            && mover.simple.targets(board.empty(), !(board.empty() | board.owned(owner))).contains(leg.to)
            && !leg.is_copy
            && step.continuation.is_none()
            && steps.legs_of(step).iter().filter(|leg| leg.is_active()).count() == 1
            && board.state.chain.is_none_or(|chain| chain.square == from)
    }

    fn is_pass_safe(&mut self) -> Try<bool> {
        let player = self.rules.turns[self.board.state.turn as usize].player;
        Ok(self.rules.roles[player].royal.is_empty() || !self.is_in_check(player)?)
    }

    fn can_anyone_move(&mut self) -> Try<bool> {
        let (now, mut has_step) = (self.board.state.turn, false);
        // The next turn is the likeliest to have a move, and the present one is known to have none.
        for turn in (now + 1..self.rules.turns.len() as u32).chain(self.rules.repeat_from as u32..now) {
            self.board.state.turn = turn;
            has_step = self.has_safe_step()?;
            if has_step {
                break;
            }
        }
        self.board.state.turn = now;
        Ok(has_step)
    }
}
