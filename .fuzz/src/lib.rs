//! What the fuzz targets do with whatever loads.

mod mutate;

use std::hint::black_box;

use miette::NarratableReportHandler;
pub use mutate::mutate;
use zrf::{Engine, Error, Game, RuleFile, Rules};

const VARIANTS: usize = 2;
const STEPS: usize = 12;

/// Reads a file of the format that its name tells, and plays its first variants.
pub fn run(name: &str, text: &str) {
    let Ok(file) = RuleFile::from_text(name, text).map_err(show) else { return };
    for variant in file.variants().take(VARIANTS) {
        _ = Rules::load(variant).and_then(Game::new).and_then(|game| play(game, text.len())).map_err(show);
    }
}

/// Renders an error, since its places are cut from the text only then.
pub fn show(error: Error) {
    let mut text = String::new();
    error.iter().for_each(|one| _ = NarratableReportHandler::new().render_report(&mut text, one));
    black_box(text);
}

/// Plays a few steps on both engines, which must agree, and takes them back.
fn play(mut game: Game, seed: usize) -> Result<(), Error> {
    let mut reference = Game::with_engine(game.rules().clone(), Engine::Reference)?;
    let start = steps(&game);
    for turn in 0..STEPS {
        assert_eq!((steps(&game), game.outcome()), (steps(&reference), reference.outcome()));
        let legal = game.legal_moves();
        let Some(step) = legal.get((seed + turn * turn * 7) % legal.len().max(1)).cloned() else { break };
        black_box(game.find_move(&game.notation(&step)).is_ok());
        reference.play(step.clone())?;
        game.play(step)?;
    }
    while game.undo().is_some() {}
    assert_eq!(steps(&game), start);
    Ok(())
}

fn steps(game: &Game) -> Vec<String> {
    let mut steps: Vec<_> = game.legal_moves().iter().map(|step| game.notation(step)).collect();
    steps.sort();
    steps
}
