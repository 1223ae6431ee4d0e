//! Writes a game in Portable Game Notation.

use crate::{
    Adjudication, Budget, Error, Event, Game, GameState, Result,
    formats::FenUciCodec,
    ir::{Player, interpreter::Position},
    notation::{Symbols, san},
};

const LINE_WIDTH: usize = 79;

impl Game {
    /// The game as PGN. That of chess is standard. For any other game the tag `Variant` has its title, the steps of one
    /// turn are joined by commas, and a roll of the dice is a comment.
    ///
    /// It begins after the last edit of the board. Unless that is the setup, the position is given as FEN, for which
    /// the game has to [convert](FenUciCodec::new) within `budget`. It fails unless there are two sides.
    pub fn to_pgn(&self, budget: Budget) -> Result<String> {
        let rules = self.rules();
        let mut movers = rules.turns.iter().map(|turn| turn.player);
        let is_contestant = |&player: &Player| rules.is_side(player) && !rules.is_referee(player);
        let white = movers.find(is_contestant).filter(|_| rules.sides().filter(is_contestant).count() == 2);
        let Some((white, black)) =
            white.zip(rules.sides().find(|side| is_contestant(side) && Some(*side) != white))
        else {
            return Err(Error::invalid("PGN holds only games of two sides").hint("a saved game holds any"));
        };

        let events: Vec<_> = self.history().map(|(_, event)| event).collect();
        let first =
            events.iter().rposition(|event| matches!(event, Event::Edits(_))).map_or(0, |edit| edit + 1);
        let mut game = self.clone();
        game.rewind(first);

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
        if *game.position() != Position::start(rules) {
            let fen = FenUciCodec::new(rules, budget)?.fen(&game);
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
        if !sides.contains(&mover) {
            if game.rules().is_random(mover) && !step.is_pass() {
                words.push(format!("{{{text}}}"));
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
            words.push(text);
            (last_mover, follows_comment) = (Some(mover), false);
        }
        game.play(step.clone())?;
    }
    Ok(words)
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
