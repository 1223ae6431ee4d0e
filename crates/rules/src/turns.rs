//! The turn order, and the part that each player has in the game.

use crate::{EndCondition, Goal, Id, MoveType, PieceType, Player, Table};

/// An entry of the turn order.
#[derive(Clone, Copy)]
pub struct Turn {
    /// Who chooses the move.
    pub player: Player,
    /// Whose pieces move, and as whom the move code runs.
    pub owner: Player,
    /// The only type of move that is allowed, if the turn is restricted.
    pub move_type: Option<MoveType>,
}

/// Players whose pieces are friends to each other, and who win and lose together.
#[derive(Clone)]
pub struct Team {
    /// The name by which a result refers to it.
    pub name: String,
    /// Its players. No player is in two teams.
    pub members: Vec<Player>,
}

/// What the turn order and the goals imply for one player.
#[derive(Clone, Default)]
pub struct Role {
    /// Whether the player ever chooses a move. One who does not is neutral.
    pub has_turn: bool,
    /// Whether the player's pieces move in some turn, whoever chooses the move.
    pub pieces_move: bool,
    /// The piece types that this player may not leave attacked, sorted.
    pub royal: Vec<PieceType>,
    /// One bit for each player of the same team, this one included.
    pub allies: u64,
}

impl Role {
    /// Derives the role of each player.
    pub fn table(
        player_count: usize,
        turns: &[Turn],
        teams: &[Team],
        end_conditions: &[EndCondition],
    ) -> Table<Player, Self> {
        let mut roles = Table::filled(player_count, Self::default());
        for player in roles.ids() {
            let team = teams.iter().find(|team| team.members.contains(&player));
            let allies = team.into_iter().flat_map(|team| &team.members).chain([&player]);
            roles[player].allies = allies.fold(0, |bits, ally| bits | 1 << ally.index());
        }
        for turn in turns {
            roles[turn.player].has_turn = true;
            roles[turn.owner].pieces_move = true;
        }
        for condition in end_conditions {
            condition.goal.for_each_leaf(&mut |goal| {
                if let Goal::Checkmated(kinds) = goal {
                    for &player in &condition.players {
                        roles[player].royal.extend(kinds);
                    }
                }
            });
        }
        for role in roles.values_mut() {
            role.royal.sort_unstable();
            role.royal.dedup();
        }
        roles
    }
}
