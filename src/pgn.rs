//! Writes a game in Portable Game Notation.

use crate::{
    Adjudication, Budget, Error, Event, Game, GameState, Move, Result,
    formats::FenUciCodec,
    ir::{Player, interpreter::Position, look::CellShape},
    notation::{Symbols, display_text, power_used, san},
};

const LINE_WIDTH: usize = 79;

impl Game {
    /// The game as PGN. That of chess is standard. For any other game the tag `Variant` has its title, the steps of one
    /// turn are joined by commas, and a roll of the dice is a comment. So is what the word for a step cannot tell.
    ///
    /// It begins after the last edit of the board. Unless that is the setup, the position is given as FEN, for which
    /// the game has to [convert](FenUciCodec::new) within `budget`. It fails unless there are two sides.
    pub fn to_pgn(&self, budget: Budget) -> Result<String> {
        let rules = self.rules();
        let mut movers = rules.turns.iter().map(|turn| turn.player);
        let white =
            movers.find(|&player| rules.is_contestant(player)).filter(|_| rules.contestants().count() == 2);
        let Some((white, black)) = white.zip(rules.contestants().find(|&side| Some(side) != white)) else {
            return Err(Error::invalid("PGN holds only games of two sides").hint("a saved game holds any"));
        };

        let events: Vec<_> = self.history().map(|(_, event)| event).collect();
        let mut first =
            events.iter().rposition(|event| matches!(event, Event::Edits(_))).map_or(0, |edit| edit + 1);
        let mut game = self.clone();
        game.rewind(first);
        let mut fen = None;
        if *game.position() != Position::start(rules) {
            fen = Some(FenUciCodec::new(rules, budget)?.fen(&game));
        } else if first == 0 && !events.is_empty() {
            let mut shuffled = self.clone();
            shuffled.rewind(1);
            if let Some(array) = starting_array(&shuffled, white) {
                (game, first, fen) = (shuffled, 1, Some(array));
            }
        }

        let result = match self.outcome().map(|outcome| outcome.sign_for(rules, white)) {
            None => "*",
            Some(0) => "1/2-1/2",
            Some(1..) => "1-0",
            Some(_) => "0-1",
        };
        let name = |player| rules.presentation.player_label(&rules.names, player);
        let unknown = [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?")];
        let mut tags = Vec::from(unknown.map(|(tag, value)| (tag, value.to_owned())));
        tags.extend([("White", name(white)), ("Black", name(black)), ("Result", result.into())]);
        tags.push(("Variant", rules.title().trim().into()));
        let mut number = 1;
        if let Some(fen) = fen {
            number = fen.rsplit(' ').next().and_then(|field| field.parse().ok()).unwrap_or(number);
            tags.extend([("SetUp", "1".into()), ("FEN", fen)]);
        }
        if let Some(Adjudication::TimeForfeit(_)) = self.adjudication() {
            tags.push(("Termination", "time forfeit".into()));
        }

        let mut words = movetext(game.state().clone(), &events[first..], [white, black], number)?;
        words.push(result.into());
        let tag_line = |(tag, value): &(&str, String)| {
            format!("[{tag} \"{}\"]\n", value.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', " "))
        };
        Ok(format!("{}\n{}\n", tags.iter().map(tag_line).collect::<String>(), filled(&words)))
    }
}

/// The FEN of a game that has just been shuffled, which [`FenUciCodec`] does not take. All castlings are still open.
fn starting_array(game: &Game, white: Player) -> Option<String> {
    let rules = game.rules();
    let definition = rules.definition().filter(|definition| definition.shuffle.is_some())?;
    let (board, symbols) = (&rules.presentation.look.as_ref()?.board, Symbols::new(rules));
    let mut rows = vec![vec![None; board.files.len()]; board.ranks.len()];
    for (square, piece) in game.position().pieces().filter(|(_, piece)| rules.is_side(piece.owner)) {
        let place =
            board.grid[square].filter(|place| place.level == 0 && place.shape == CellShape::Square)?;
        let letter = symbols.letters(piece.kind);
        rows[place.rank][place.file] =
            Some(if piece.owner == white { letter.into() } else { letter.to_lowercase() });
    }
    let row_text = |row: &Vec<Option<String>>| -> String {
        let runs = row.chunk_by(|one, other| one.is_none() && other.is_none());
        runs.map(|run| run[0].clone().unwrap_or_else(|| run.len().to_string())).collect()
    };
    let rights = if definition.pieces.iter().all(|piece| piece.castlings.is_empty()) { "-" } else { "KQkq" };
    Some(format!("{} w {rights} - 0 1", rows.iter().rev().map(row_text).collect::<Vec<_>>().join("/")))
}

fn movetext(
    mut game: GameState,
    events: &[&Event],
    sides: [Player; 2],
    mut number: usize,
) -> Result<Vec<String>> {
    let symbols = Symbols::new(game.rules());
    let (mut words, mut last_mover, mut follows_comment) = (Vec::<String>::new(), None, false);
    for event in events {
        let Event::Step(step) = event else { continue };
        let (mover, text) = (game.to_move(), san(&game, &symbols, step)?);
        let in_words = || {
            format!(
                "{{{}}}",
                display_text(game.rules(), game.position(), step).replace(['{', '}', '\n'], " ")
            )
        };
        let is_beside_board = step.primary_leg().is_some_and(|leg| {
            !game.rules().is_on_board(leg.from.unwrap_or(leg.to)) && !game.rules().is_on_board(leg.to)
        });
        let has_power = power_used(game.rules(), game.position(), step).is_some();
        if !sides.contains(&mover) || is_beside_board {
            if (game.rules().is_random(mover) || sides.contains(&mover)) && !step.is_pass() {
                words.push(in_words());
                follows_comment = true;
            }
        } else if let Some(turn) = words.last_mut().filter(|_| last_mover == Some(mover) && !follows_comment)
        {
            turn.extend((!step.is_pass()).then(|| format!(",{text}")));
        } else {
            number += usize::from(mover == sides[0] && last_mover == Some(sides[1]));
            if mover == sides[0] {
                words.push(format!("{number}."));
            } else if last_mover.is_none() || follows_comment {
                words.push(format!("{number}..."));
            }
            words.push(text.clone());
            (last_mover, follows_comment) = (Some(mover), false);
        }
        if !follows_comment && (has_power || !is_told_by(&game, &symbols, step, &text)?) {
            words.push(in_words());
            follows_comment = true;
        }
        game.play(step.clone())?;
    }
    Ok(words)
}

/// Whether no other legal step has the same word.
fn is_told_by(game: &GameState, symbols: &Symbols, step: &Move, word: &str) -> Result<bool> {
    let ends = |step: &Move| step.primary_leg().map(|leg| (leg.from, leg.to));
    for other in
        game.legal_moves().iter().filter(|other| ends(other) == ends(step) && other.record() != step.record())
    {
        if san(game, symbols, other)? == word && game.preview(other)? != game.preview(step)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn filled(words: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + 1 + word.len() <= LINE_WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.clone()),
        }
    }
    lines.join("\n")
}
