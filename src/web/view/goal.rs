//! The squares that won a game, such as the four in a row.

use zrf::{
    Game,
    ir::Verdict,
    ir::{Goal, Id, Occupant, Pattern, Player, Square, interpreter::fits},
};

/// Looks at squares after which the search is given up. It is only for show.
const PATIENCE: usize = 5_000_000;

pub(super) fn winning_squares(game: &Game, winner: Player) -> Vec<usize> {
    let rules = game.rules();
    let mut finder = Finder { game, winner, patience: PATIENCE };
    let conditions =
        rules.end_conditions.iter().filter(|_| rules.presentation.level("highlight goals") != Some(0));
    let mut wins = conditions.filter(|it| it.verdict == Verdict::Win && it.players.contains(&winner));
    wins.find_map(|win| finder.meeting(&win.goal)).into_iter().flatten().map(Id::index).collect()
}

struct Finder<'g> {
    game: &'g Game,
    winner: Player,
    patience: usize,
}

impl Finder<'_> {
    /// The squares that meet a goal, if it is made of configurations alone and is met.
    fn meeting(&mut self, goal: &Goal) -> Option<Vec<Square>> {
        let board = &self.game.rules().board;
        self.tire()?;
        match goal {
            Goal::Or(goals) => goals.iter().find_map(|goal| self.meeting(goal)),
            Goal::And(goals) => {
                Some(goals.iter().map(|goal| self.meeting(goal)).collect::<Option<Vec<_>>>()?.concat())
            }
            Goal::RelativeConfig(patterns) => {
                board.live_squares().find_map(|start| self.line(start, patterns))
            }
            Goal::AbsoluteConfig(occupants, regions) => regions
                .iter()
                .map(|&region| {
                    let mut squares = board.squares_in(region, self.winner);
                    squares.find(|&square| occupants.iter().any(|&occupant| self.holds(square, occupant)))
                })
                .collect(),
            _ => None,
        }
    }

    fn line(&mut self, mut square: Square, patterns: &[Pattern]) -> Option<Vec<Square>> {
        let mut squares = Vec::new();
        for pattern in patterns {
            self.tire()?;
            match *pattern {
                Pattern::Step(step) => square = self.game.rules().board.step(square, step, self.winner)?,
                Pattern::Occupant(occupant) if !self.holds(square, occupant) => return None,
                Pattern::Occupant(occupant) => squares.extend((!occupant.is_negated).then_some(square)),
            }
        }
        Some(squares)
    }

    fn holds(&mut self, square: Square, occupant: Occupant) -> bool {
        self.tire().is_some() && fits(occupant, self.game.position().squares[square], self.winner)
    }

    fn tire(&mut self) -> Option<()> {
        self.patience = self.patience.checked_sub(1)?;
        Some(())
    }
}
