//! Whether a goal holds.

use super::{Evaluator, PositionView};
use crate::{Goal, Id, Occupant, Pattern, PieceType, Player, Region, Square, Whose};

impl<V: PositionView + ?Sized> Evaluator<'_, V> {
    /// Whether a goal holds for `player`.
    pub fn holds(&mut self, goal: &Goal, player: Player) -> Result<bool, V::Error> {
        let (rules, context) = (self.rules, self.context);
        self.view.charge(1)?;
        Ok(match goal {
            Goal::Stalemated => context.stalemated == Some(player),
            Goal::Repetition => context.repeated == Some(player),
            Goal::Checkmated(kinds) => {
                context.stalemated == Some(player) && self.view.is_in_check(player, kinds)?
            }
            Goal::Captured(kinds) => self.has_lost(player, kinds),
            Goal::PiecesRemaining(count, kind) => self.piece_count(Some(player), *kind)? == u64::from(*count),
            Goal::TotalPieceCount(count, kind) => self.piece_count(None, *kind)? == u64::from(*count),
            Goal::AbsoluteConfig(occupants, regions) => {
                !self.any(regions, |this, &region| Ok(!this.is_held(region, occupants, player)?))?
            }
            Goal::RelativeConfig(patterns) => self
                .any(rules.board.live_squares(), |this, square| this.matches_at(square, patterns, player))?,
            Goal::Compare(sum, ordering) => self.value(sum, player)?.cmp(&0) == *ordering,
            Goal::Connected(connection) => self.is_connected(connection, player)?,
            Goal::Moved(test) => context.step.is_some_and(|facts| test.passes(rules, player, &facts)),
            Goal::CanMove(wanted) => self.view.to_move() == player && self.can_move(wanted, player)?,
            Goal::ToMove => self.view.to_move() == player,
            Goal::Is(named) => *named == player,
            Goal::Chasing => context.cycle.chasers >> player.index() & 1 == 1,
            Goal::Opponent(goal) => {
                self.any(Whose::Opponents.players(rules, player), |this, other| this.holds(goal, other))?
            }
            Goal::And(goals) => !self.any(goals, |this, goal| Ok(!this.holds(goal, player)?))?,
            Goal::Or(goals) => self.any(goals, |this, goal| this.holds(goal, player))?,
            Goal::Not(goal) => !self.holds(goal, player)?,
        })
    }

    fn has_lost(&self, player: Player, kinds: &[PieceType]) -> bool {
        let mut has_lost = false;
        self.view
            .for_each_captured(&mut |piece| has_lost |= piece.owner == player && kinds.contains(&piece.kind));
        has_lost
    }

    fn can_move(&mut self, wanted: &Goal, player: Player) -> Result<bool, V::Error> {
        let Some(steps) = self.view.legal_steps()? else { return Ok(true) };
        let last_step = self.context.step;
        let found = self.any(steps, |this, facts| {
            this.context.step = Some(facts);
            this.holds(wanted, player)
        });
        self.context.step = last_step;
        found
    }

    fn piece_count(&mut self, owner: Option<Player>, kind: Option<PieceType>) -> Result<u64, V::Error> {
        let rules = self.rules;
        self.view.charge(rules.board.size())?;
        let is_of_kind = |own: PieceType| kind.is_none_or(|kind| kind == own);
        let pieces = rules.names.squares.ids().filter_map(|square| self.view.piece_at(square));
        let on_board =
            pieces.filter(|piece| owner.is_none_or(|owner| owner == piece.owner) && is_of_kind(piece.kind));
        let mut count = on_board.count() as u64;
        // The option applies to one player's count, and not to the total.
        if let Some(owner) = owner.filter(|_| rules.options.include_off_pieces) {
            self.view.charge(rules.pieces.len())?;
            let kinds = rules.pieces.ids().filter(|&kind| is_of_kind(kind));
            count += kinds.map(|kind| u64::from(self.view.in_store(owner, kind))).sum::<u64>();
        }
        Ok(count)
    }

    fn is_held(&mut self, region: Region, occupants: &[Occupant], player: Player) -> Result<bool, V::Error> {
        self.any(self.rules.board.squares_in(region, player), |this, square| {
            this.view.charge(occupants.len())?;
            Ok(occupants.iter().any(|occupant| occupant.matches(this.view.piece_at(square), player)))
        })
    }

    fn matches_at(&mut self, start: Square, patterns: &[Pattern], player: Player) -> Result<bool, V::Error> {
        let mut square = start;
        for pattern in patterns {
            self.view.charge(1)?;
            let next = match *pattern {
                Pattern::Occupant(occupant) => {
                    occupant.matches(self.view.piece_at(square), player).then_some(square)
                }
                Pattern::Step(step) => self.rules.board.step(square, step, player),
            };
            let Some(next) = next else { return Ok(false) };
            square = next;
        }
        Ok(true)
    }
}
