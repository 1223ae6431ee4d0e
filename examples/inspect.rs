//! Plays some moves, and then describes the position and every legal move.
//!
//! ```sh
//! cargo run --example inspect -- zrf-samples/chess.zrf e4 d5
//! ```

use std::{env, error::Error};

use zrf::{Game, MoveInfo};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    let mut game = Game::open(arguments.next().unwrap_or("zrf-samples/chess.zrf".into()))?;
    for text in arguments {
        match &game.matching_moves(&text)[..] {
            [step] => game.play(step.clone())?,
            steps => return Err(format!("`{text}` matches {} legal moves", steps.len()).into()),
        }
    }

    for placed in game.placed_pieces() {
        let piece = placed.piece;
        println!("{}: {} {} {:?}", placed.square, piece.owner, piece.kind, piece.attributes);
    }
    for reserve in game.reserves() {
        println!("off the board: {} {} × {}", reserve.owner, reserve.kind, reserve.count);
    }
    match game.outcome() {
        Some(outcome) => println!("\nThe game is over: {outcome}."),
        None => println!("\n{} is to move.", game.player_to_move()),
    }
    for step in game.legal_moves() {
        println!("{}", describe(&game.inspect(step)?));
    }
    println!("\nThere are {} sequences of three moves.", game.perft(3)?);
    Ok(())
}

fn describe(info: &MoveInfo) -> String {
    let Some(leg) = info.legs.first() else { return "pass".into() };
    let mut text = match leg.from {
        Some(from) => format!("{} from {from} to {}", leg.piece.kind, leg.to),
        None => format!("{} dropped on {}", leg.piece.kind, leg.to),
    };
    for capture in &info.captures {
        text += &format!(", capturing the {} on {}", capture.piece.kind, capture.square);
    }
    if let Some(kind) = info.promotion {
        text += &format!(", becoming a {kind}");
    }
    if !info.ends_turn {
        text += ", and then moving again";
    }
    text
}
