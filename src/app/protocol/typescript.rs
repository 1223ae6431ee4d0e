//! Generates the page's type declarations, and tests that the committed ones are up to date.

use std::{env, fs};

use ts_rs::{Config, TS};

use super::*;
use crate::app::user_data::GameClock;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/page/types.d.ts");
const UPDATE_COMMAND: &str = "UPDATE_GENERATED=1 cargo test --lib";

fn declaration<T: TS>() -> String {
    // Stamps, times and node counts all stay below 2^53.
    let config = Config::new().with_large_int("number");
    format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config))
}

/// A type that is missing from this list makes `tsc` fail.
fn declarations() -> String {
    let all = [
        declaration::<Stamp>(),
        declaration::<Seat>(),
        declaration::<Command>(),
        declaration::<EditAction>(),
        declaration::<ChoicesRequest>(),
        declaration::<WhyRequest>(),
        declaration::<Update>(),
        declaration::<Scene>(),
        declaration::<Flipping>(),
        declaration::<BoardLook>(),
        declaration::<BoardStyle>(),
        declaration::<PieceStyle>(),
        declaration::<GridPlace>(),
        declaration::<CellShape>(),
        declaration::<Link>(),
        declaration::<Area>(),
        declaration::<PieceLook>(),
        declaration::<Tally>(),
        declaration::<Player>(),
        declaration::<PieceType>(),
        declaration::<Alias>(),
        declaration::<Square>(),
        declaration::<Picture>(),
        declaration::<Bitmap>(),
        declaration::<Position>(),
        declaration::<Piece>(),
        declaration::<PlacedPiece>(),
        declaration::<StoredPieces>(),
        declaration::<Outcome>(),
        declaration::<GameResult>(),
        declaration::<Step>(),
        declaration::<LastStep>(),
        declaration::<Travel>(),
        declaration::<StepSound>(),
        declaration::<MoveListLine>(),
        declaration::<Status>(),
        declaration::<Task>(),
        declaration::<SearchReport>(),
        declaration::<ErrorMessage>(),
        declaration::<Choice>(),
        declaration::<Explanation>(),
        declaration::<Obstacle>(),
        declaration::<Library>(),
        declaration::<Collection>(),
        declaration::<LibraryEntry>(),
        declaration::<RecentGame>(),
        declaration::<UploadResult>(),
        declaration::<UploadQuery>(),
        declaration::<UploadPurpose>(),
        declaration::<GameClock>(),
        declaration::<Zone>(),
        declaration::<SquareRole>(),
        declaration::<Editor>(),
        declaration::<CastlingRight>(),
        declaration::<JobRequest>(),
        declaration::<ProofLimits>(),
        declaration::<ConversionReport>(),
        declaration::<ComparisonReport>(),
        declaration::<Difference>(),
        declaration::<Assessment>(),
    ];
    let header = format!("// Generated from `src/app/protocol`. Do not edit: run `{UPDATE_COMMAND}`.");
    let text = format!("{header}\n\n{}", all.join("\n"));
    text.lines().map(|line| format!("{}\n", line.trim_end())).collect()
}

#[test]
fn the_types_of_the_page_are_up_to_date() {
    let generated = declarations();
    if env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(PATH, &generated).unwrap();
    }
    let committed = fs::read_to_string(PATH).unwrap();
    assert!(committed.lines().eq(generated.lines()), "{PATH} is stale: run `{UPDATE_COMMAND}`");
}
