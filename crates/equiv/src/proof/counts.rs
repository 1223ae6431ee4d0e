//! A count that would have ended the game does not hold after a move that cannot change it.

use zrf_rules::{Goal, Player, interpreter::Position};

use super::{Prover, circuit::Bit, last_move::Recall, solve::Answer};
use crate::Side;

impl<'a> Prover<'a> {
    /// The goals of A that cannot hold of a player who has just moved.
    pub fn unmet_counts(&mut self, mover: Player) -> Vec<&'a Goal> {
        let rules = self.model.rules[Side::A];
        let at_start = Position::start(rules).pieces().filter(|(_, piece)| piece.owner == mover).count();
        let own = rules.end_conditions.iter().filter(|condition| condition.players.contains(&mover));
        let is_count = |goal: &&Goal| matches!(**goal, Goal::PiecesRemaining(count, None) if count > 0 && count as usize != at_start);
        let goals: Vec<_> = own.map(|condition| &condition.goal).filter(is_count).collect();
        let is_plain = self.mirror.is_none()
            && !rules.options.include_off_pieces
            && rules.turns.iter().all(|turn| turn.player == turn.owner);
        if !goals.is_empty() && is_plain && self.keeps_count(mover) { goals } else { Vec::new() }
    }

    /// Whether no paired move of a player changes how many pieces they have on the board.
    fn keeps_count(&mut self, mover: Player) -> bool {
        let seat = self.model.matching.players.of(Side::A, mover);
        let own: Vec<_> =
            (0..self.links.len()).filter(|&link| self.links[link].setting.seat == seat).collect();
        own.into_iter().all(|link| {
            let Some(step) = self.step_of(link, Side::A) else { return false };
            let (mut before, mut after) = (Vec::new(), Vec::<Bit>::new());
            for (place, cases) in &step.results {
                before.push(self.model.is_owned(Side::A, *place, mover));
                for &(when, term) in cases {
                    let is_own = self.model.has_owner(Side::A, term, seat);
                    after.push(self.model.circuit.and(when, is_own));
                }
            }
            let (is_kept, standing) =
                (self.model.circuit.same_count(before, after), self.standing(self.links[link].source));
            let changes = self.model.circuit.all([standing, self.links[link].when, !is_kept]);
            matches!(self.ask(changes, Recall::ANY, usize::MAX), Answer::Never)
        })
    }
}
