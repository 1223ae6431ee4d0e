//! `zrf xboard`: an engine that speaks the Chess Engine Communication Protocol (CECP).

mod alternating_game;
mod dialect;
mod engine;
mod input;
mod time_control;

use std::time::Duration;

use clap::{Args, value_parser};
use zrf::{
    Budget, Error, Game, Result,
    ir::look::CellShape,
    search::{Computer, Method, STRONGEST},
    session::Session,
    wording::{counted, shortened},
};

use self::{alternating_game::play_hidden_steps, dialect::Dialect, engine::Engine};
use super::{
    Status, clock, output,
    selection::{PositionArgs, check_playable},
    table_folder::stored_tables,
};

/// Run as an XBoard (CECP) engine, for a game of two sides on a rectangular board
#[derive(Args)]
pub(super) struct Xboard {
    #[command(flatten)]
    position: PositionArgs,

    /// How to search
    #[arg(long, value_parser = crate::cli::values::method(), default_value = "auto")]
    method: Method,

    /// How well to play, from 1 to 10
    #[arg(long, value_name = "N", default_value_t = STRONGEST, value_parser = value_parser!(u8).range(1..=STRONGEST as i64))]
    strength: u8,

    /// The seed of the dice, which two engines must share, and of the engine's own random choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// How many seconds to spend at the start on finding the XBetza, by which XBoard can referee
    #[arg(long, value_name = "S", default_value = "6", value_parser = clock::seconds)]
    convert_time: Duration,
}

impl Xboard {
    pub fn run(self) -> Result<Status> {
        // Loading may take longer than the two seconds that XBoard otherwise waits for features.
        output::line("feature done=0")?;
        // XBoard does not show standard error.
        let engine =
            self.engine().inspect_err(|error| _ = output::line(format_args!("tellusererror {error}")))?;
        engine.run().map(|()| Status::Yes)
    }

    fn engine(&self) -> Result<Engine> {
        let game = self.position.game()?;
        check_playable(&game)?;
        check_two_sides(&game)?;
        check_drawable(&game)?;
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        let computer = Computer::new(game.rules().ir().clone(), self.method, seed);

        // XBoard decides whose move the engine makes, so to the session both sides are outside players.
        let tables = stored_tables(game.rules());
        let mut session = Session::new(game, seed)?;
        session.set_oracle(tables);
        session.set_strength(self.strength);
        // Its protocol sends each move to both engines.
        session.reveal_secrets();
        session.share_dice(self.seed.unwrap_or(0));
        play_hidden_steps(&mut session)?;

        let values = computer.piece_values().iter();
        let types_in_play: Vec<_> =
            values.filter(|(_, value)| value.is_in_play).map(|(kind, _)| kind).collect();
        let convert_budget = Budget::new(self.convert_time);
        let dialect = Dialect::new(&session.game(), computer.playing_area(), &types_in_play, convert_budget)?;
        session.set_computer(computer);
        Ok(Engine::new(dialect, session))
    }
}

fn check_two_sides(game: &Game) -> Result<()> {
    let sides = game.rules().sides().count();
    if sides == 2 {
        return Ok(());
    }
    let title = shortened(game.rules().title());
    let message = format!("XBoard plays games of two sides, and `{title}` has {}", counted(sides, "side"));
    Err(Error::usage(message).hint("`zrf play` plays it"))
}

/// A definition says what its board and pieces are. Those of a ZRF game are judged by where its squares lie.
fn check_drawable(game: &Game) -> Result<()> {
    let presentation = &game.rules().presentation;
    let Some(look) = &presentation.look else { return Ok(()) };
    let obstacles = [
        (look.board.cell_shape() != Some(CellShape::Square), "a board that is not a grid of squares"),
        (look.board.levels.len() > 1, "a board of several levels"),
        (presentation.pieces.values().any(|piece| piece.stack.is_some()), "stacks of pieces"),
        (look.pieces.values().any(|piece| piece.roll.is_some()), "dice"),
    ];
    let Some((_, obstacle)) = obstacles.into_iter().find(|&(applies, _)| applies) else { return Ok(()) };
    let message = format!("`{}` has {obstacle}, which XBoard cannot show", shortened(game.rules().title()));
    Err(Error::usage(message).hint("`zrf play` plays it"))
}
