//! Reads the top-level lists, and the short sections of a game.

use zrf_base::diagnostic::{Error, Result};

use super::{
    Reader,
    form::{self, Form},
};
use crate::{
    ast::{Game, Name, Placement, Setting, Sound, Text, Translation, Turn, TurnOrder, Verdict},
    node::Node,
};

#[rustfmt::skip]
pub(crate) const SECTION_KEYWORDS: &[&str] = &[
    "title", "default", "description", "history", "strategy", "music", "engine", "solution",
    "option", "players", "turn-order", "move-priorities", "board", "board-setup", "piece",
    "win-condition", "loss-condition", "draw-condition", "count-condition",
];

/// The sections that `option` replaced in ZRF 2.0, each with the option that it sets.
const OLD_OPTIONS: [(&str, &str); 9] = [
    ("pass-turn", "pass turn"),
    ("pass-partial", "pass partial"),
    ("maximal-captures", "maximal captures"),
    ("recycle-captures", "recycle captures"),
    ("recycle-promotions", "recycle promotions"),
    ("include-off-pieces", "include off-pieces"),
    ("animate-captures", "animate captures"),
    ("animate-drops", "animate drops"),
    ("allow-flipping", "prevent flipping"),
];

impl Reader<'_> {
    pub fn version(&mut self, node: &Node) -> Result<Text> {
        Form::of(node, "`version`")?.text()
    }

    pub fn translations(&mut self, node: &Node) -> Vec<Translation> {
        self.read_each(node.tail(), |_, pair| {
            let (original, shown) = form::pair(pair, "two strings in parentheses", form::text)?;
            Ok(Translation { original, shown })
        })
    }

    pub fn game(&mut self, node: &Node) -> Result<Game> {
        let mut game = Game {
            span: node.span.clone(),
            title: None,
            is_default: false,
            description: None,
            history: None,
            strategy: None,
            music: None,
            sounds: Vec::new(),
            engine: None,
            solution: None,
            settings: Vec::new(),
            players: None,
            turn_order: None,
            move_priorities: None,
            board: None,
            setup: None,
            pieces: Vec::new(),
            end_conditions: Vec::new(),
        };
        self.read_each(node.tail(), |reader, section| {
            reader.section(Form::of(section, "a section")?, &mut game)
        });
        Ok(game)
    }

    fn section(&mut self, mut form: Form, game: &mut Game) -> Result<()> {
        match form.keyword() {
            "title" => game.title = Some(form.text()?),
            "default" => game.is_default = true,
            "description" => game.description = Some(form.text()?),
            "history" => game.history = Some(form.text()?),
            "strategy" => game.strategy = Some(form.text()?),
            "music" => game.music = Some(form.text()?),
            "engine" => game.engine = Some(form.text()?),
            "solution" => game.solution = Some(form.text()?),
            "option" => game.settings.push(Setting { name: form.text()?, value: form.name("a value")? }),
            "players" => game.players = Some(form.names("a player")?),
            "turn-order" => game.turn_order = Some(self.turn_order(&mut form)),
            "move-priorities" => game.move_priorities = Some(form.names("a move type")?),
            "board" => game.board = Some(self.board(&mut form)),
            "board-setup" => game.setup = Some(self.read_each(form.rest(), Self::placements).concat()),
            "piece" => game.pieces.push(self.piece(&mut form)?),
            "win-condition" => game.end_conditions.push(self.end_condition(Verdict::Win, &mut form)?),
            "loss-condition" => game.end_conditions.push(self.end_condition(Verdict::Loss, &mut form)?),
            "draw-condition" => game.end_conditions.push(self.end_condition(Verdict::Draw, &mut form)?),
            "count-condition" => game.end_conditions.push(self.end_condition(Verdict::Count, &mut form)?),
            "version" => drop(form.text()?),
            keyword => {
                if let Some(sound) = Sound::ALL.into_iter().find(|sound| sound.keyword() == keyword) {
                    game.sounds.push((sound, form.text()?));
                } else if let Some((_, option)) = OLD_OPTIONS.iter().find(|(old, _)| *old == keyword) {
                    game.settings.push(old_setting(option, &mut form)?);
                } else {
                    let others =
                        [&Sound::ALL.map(Sound::keyword)[..], &OLD_OPTIONS.map(|(old, _)| old)].concat();
                    return Err(self.unknown("section", &form, &[SECTION_KEYWORDS, &others].concat()));
                }
            }
        }
        form.end()
    }

    fn turn_order(&mut self, form: &mut Form) -> TurnOrder {
        let mut order = TurnOrder { span: form.span.clone(), turns: Vec::new(), repeat_from: 0 };
        self.read_each(form.rest(), |_, entry| {
            let mut entry = Form::of(entry, "a player")?;
            if entry.keyword() == "repeat" && entry.is_done() {
                order.repeat_from = order.turns.len();
                return Ok(());
            }
            let what = "a player or move type";
            let arguments = [entry.optional_name(what)?, entry.optional_name(what)?];
            entry.end()?;
            order
                .turns
                .push(Turn { player: entry.head, arguments: arguments.into_iter().flatten().collect() });
            Ok(())
        });
        order
    }

    /// One player's part of a `board-setup`.
    fn placements(&mut self, node: &Node) -> Result<Vec<Placement>> {
        let mut owner = Form::of(node, "a player")?;
        Ok(self.read_each(owner.rest(), |_, pieces| {
            if pieces.items().is_none() {
                return Err(form::expected("a piece and its positions in parentheses", pieces));
            }
            let mut pieces = Form::of(pieces, "a piece")?;
            let (mut positions, mut off_board) = (Vec::new(), 0_u32);
            while let Some(word) = pieces.optional_name("a position")? {
                match word.as_str() {
                    "off" => off_board = off_board.saturating_add(pieces.count()?),
                    _ => positions.push(word),
                }
            }
            Ok(Placement { player: owner.head.clone(), piece: pieces.head, positions, off_board })
        }))
    }
}

fn old_setting(option: &str, form: &mut Form) -> Result<Setting, Error> {
    let mut value = form.name("a value")?;
    if form.keyword() == "allow-flipping"
        && let Ok(allowed) = value.as_str().parse::<bool>()
    {
        value = Name { text: (!allowed).to_string().into(), ..value };
    }
    Ok(Setting { name: Text::new(option.into(), form.head.span().clone()), value })
}
