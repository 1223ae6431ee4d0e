#![no_main]

use std::{fs, sync::LazyLock};

use tempfile::TempDir;
use zrf::Game;

/// Its rules are the built-in samples. The save lies deep, since rules are also looked for above it.
static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

// Whatever opens must open again once it is saved.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = FOLDER.path().join("a/b");
    let path = folder.join("game.zsg");
    fs::create_dir_all(folder).and_then(|()| fs::write(&path, bytes)).unwrap();
    let Ok(game) = Game::load(&path).map_err(zrf_fuzz::show) else { return };
    game.save(&path).unwrap();
    let again = Game::load(&path).unwrap();
    assert_eq!((again.legal_moves(), again.outcome()), (game.legal_moves(), game.outcome()));
});

zrf_fuzz::use_mutator!();
