//! From the options of a section to a definition.

use std::sync::Arc;

use zrf_base::{
    diagnostic::{Error, Origin, Result, did_you_mean, grouped, shortened},
    limits,
};

use super::{
    BUILT_IN, MOST_FILES, MOST_RANKS, capitalised,
    ini::{self, Section, Text},
    parents,
    settings::{Man, Setting, Settings, unmodelled},
};
use crate::{
    Board, Cell, Cells, Definition, Piece, PieceId, SEATS, Seat, Zone,
    formats::{Entry, Letters, fen::Fen},
};

pub(in crate::formats) fn read(origin: &Arc<Origin>) -> Result<Vec<Entry>> {
    let built_in = |text: String| ini::sections(&Origin::file(BUILT_IN.into(), text));
    let mut defaults = Settings::default();
    built_in(parents::DEFAULTS.into())?.iter().try_for_each(|section| defaults.apply(section))?;
    let (parents, own) = (built_in(parents::variants())?, ini::sections(origin)?);
    if own.is_empty() || own.len() > limits::VARIANTS {
        let error = Error::invalid(format!(
            "{} must have from 1 to {} variants",
            origin.name(),
            grouped(limits::VARIANTS)
        ));
        return Err(error.hint("a variant of Fairy-Stockfish starts with a line such as `[name:chess]`"));
    }

    let mut resolved: Vec<Resolved> = Vec::new();
    for (at, section) in parents.iter().chain(&own).enumerate() {
        let parent = section.parent.as_ref().map(|parent| {
            let found = resolved.iter().find(|earlier| earlier.name == parent.text);
            found.ok_or_else(|| unknown_parent(parent, resolved.iter().map(|earlier| earlier.name)))
        });
        let is_own = at >= parents.len();
        let mut content = parent.iter().flatten().map(|parent| parent.content.clone()).collect::<String>();
        match is_own {
            true => content
                .extend(section.options.iter().map(|(key, value)| format!("{}={}\n", key.text, value.text))),
            false => content = format!("[{}]\n", section.name.text),
        }
        let settings = (|| {
            if is_own {
                check_name(&section.name, &resolved)?;
            }
            let mut settings =
                parent.map_or_else(|| Ok(defaults.clone()), |parent| parent?.settings.clone())?;
            settings.apply(section).map(|()| settings)
        })();
        resolved.push(Resolved { name: &section.name.text, settings, content });
    }
    let entry = |(section, Resolved { settings, content, .. }): (&Section, Resolved)| Entry {
        title: section.name.text.clone(),
        definition: settings.and_then(|settings| Reader::run(&section.name, &settings)),
        content,
    };
    Ok(own.iter().zip(resolved.split_off(parents.len())).map(entry).collect())
}

/// A section with all that it inherits.
struct Resolved<'s> {
    name: &'s str,
    settings: Result<Settings>,
    /// Its options as written, after those of its ancestors.
    content: String,
}

fn check_name(name: &Text, earlier: &[Resolved]) -> Result<()> {
    let holder = match () {
        () if parents::is_built_in(&name.text) => "a built-in variant",
        () if earlier.iter().any(|earlier| earlier.name == name.text) => "an earlier section",
        () => return Ok(()),
    };
    let message =
        format!("Fairy-Stockfish ignores this section, since {holder} is called `{}`", shortened(&name.text));
    Err(name.error(message).hint("give it another name"))
}

fn unknown_parent<'n>(parent: &Text, known: impl Iterator<Item = &'n str> + Clone) -> Error {
    let all = || {
        format!(
            "a parent must come earlier in the file, or be one of {}",
            known.clone().take(40).collect::<Vec<_>>().join(", ")
        )
    };
    let hint = did_you_mean(&parent.text, known.clone()).unwrap_or_else(all);
    parent.error(format!("the parent `{}` is not modelled", shortened(&parent.text))).advice(hint)
}

pub(super) struct Reader<'s> {
    pub settings: &'s Settings,
    pub name: &'s Text,
    pub definition: Definition,
}

impl<'s> Reader<'s> {
    fn run(name: &'s Text, settings: &'s Settings) -> Result<Definition> {
        settings.check_modelled()?;
        let mut reader =
            Self { settings, name, definition: Definition::new(name.text.clone(), Board::new(1, 1)) };
        let size = [reader.line("maxFile", MOST_FILES)?, reader.line("maxRank", MOST_RANKS)?]
            .map(|line| line.unwrap_or(0) as usize + 1);
        reader.definition.board = Board::new(size[0], size[1]);
        if settings.men.is_empty() {
            return Err(name
                .error("the variant has no pieces")
                .hint("give it some, or a parent, as in `[name:chess]`"));
        }
        reader.definition.pieces = settings.men.iter().map(piece).collect();
        let fen = reader.start()?;
        (0..settings.men.len()).try_for_each(|id| reader.moves(id))?;
        reader.en_passant()?;
        reader.promotions()?;
        reader.check_en_passant()?;
        reader.castlings(&fen)?;
        reader.drops()?;
        reader.endings()?;
        reader.unmodelled_endings(&fen)?;
        Ok(reader.definition)
    }

    /// Names an option whose use here is beyond us.
    pub fn refuse(&self, key: &str, how: &str) -> Error {
        let setting = self.settings.get(key).or(self.settings.sided(key, Seat::South));
        unmodelled(setting.map_or(self.name, |setting| &setting.key), &format!("`{key}` {how}"))
    }

    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)], usual: T) -> Result<T> {
        let Some(Setting { value, .. }) = self.settings.get(key) else { return Ok(usual) };
        let words = || choices.iter().map(|(word, _)| *word).collect::<Vec<_>>().join(", ");
        let found = choices.iter().find(|(word, _)| *word == value.text).map(|&(_, one)| one);
        found.ok_or_else(|| {
            value.error(format!("of the values of `{key}`, only these are modelled: {}", words()))
        })
    }

    pub fn flag(&self, key: &str, usual: bool) -> Result<bool> {
        self.choice(key, &[("true", true), ("false", false)], usual)
    }

    pub fn number(&self, key: &str) -> Result<u32> {
        let value = self.settings.get(key).map(|setting| &setting.value);
        value.map_or(Ok(0), |value| {
            value.text.parse().map_err(|_| value.error(format!("`{key}` must be a whole number")))
        })
    }

    /// A file or rank from 0. It is given as a number from 1, or a file as a small letter.
    pub fn line(&self, key: &str, most: i32) -> Result<Option<i32>> {
        let Some(Setting { value, .. }) = self.settings.get(key) else { return Ok(None) };
        let is_file = key.ends_with("File");
        let letter = value.text.parse().ok().filter(|letter: &char| is_file && letter.is_ascii_lowercase());
        let line = letter.map(|letter| i32::from(letter as u8 - b'a') + 1).or(value.text.parse().ok());
        line.filter(|line| (1..=most).contains(line)).map(|line| Some(line - 1)).ok_or_else(|| {
            let letters = if is_file { ", or a letter in lower case" } else { "" };
            value.error(format!("`{key}` must be from 1 to {most}{letters}"))
        })
    }

    pub fn cells(&self, value: &Text) -> Result<Cells> {
        let (board, mut cells) = (&self.definition.board, Cells::new());
        let widest = Board::new(MOST_FILES as usize, MOST_RANKS as usize);
        for word in value.text.split_whitespace().take_while(|&word| word != "-").map(str::to_lowercase) {
            let is_meant = |board: &Board, cell: Cell| {
                let name = board.plain_name(cell);
                [&name, &format!("*{}", &name[1..]), &format!("{}*", &name[..1])].contains(&&word)
                    || word == "*" && value.span.file_name() == BUILT_IN
            };
            if !widest.grid().any(|cell| is_meant(&widest, cell)) {
                return Err(value
                    .error(format!("`{}` is no square", shortened(&word)))
                    .hint("write `e4`, `*4` for a rank, or `e*` for a file"));
            }
            cells.extend(board.grid().filter(|&cell| is_meant(board, cell)));
        }
        Ok(cells)
    }

    pub fn zone(&self, key: &str, usual: impl Fn(Seat) -> Cells) -> Result<Zone> {
        let share = |seat| {
            self.settings
                .sided(key, seat)
                .map_or_else(|| Ok(usual(seat)), |setting| self.cells(&setting.value))
        };
        Ok([share(Seat::South)?, share(Seat::North)?])
    }

    pub fn everywhere(&self) -> Cells {
        self.definition.board.grid().collect()
    }

    /// Counted from a side's own edge.
    pub fn ranks(&self, seat: Seat, ranks: std::ops::RangeInclusive<i32>) -> Cells {
        let board = &self.definition.board;
        board.zone(ranks.flat_map(|rank| board.rank(rank)).collect())[seat].clone()
    }

    pub fn slot(&self, slot: &str) -> Option<PieceId> {
        self.settings.men.iter().position(|man| man.slot == slot)
    }

    /// A `*` is a member of the set like any other, and no piece is of that type.
    pub fn pieces(&self, setting: Option<&Setting>, usual: &[&str]) -> Vec<PieceId> {
        match setting {
            Some(setting) => setting.slots.iter().filter_map(|slot| self.slot(slot)).collect(),
            None => usual.iter().filter_map(|slot| self.slot(slot)).collect(),
        }
    }

    /// For a set in which the program would take `*` for an empty square.
    pub fn pieces_without_star(&self, key: &str, seat: Seat, usual: &[&str]) -> Result<Vec<PieceId>> {
        match self.settings.sided(key, seat) {
            Some(setting) if setting.has_star() => {
                Err(unmodelled(&setting.key, &format!("`{key}`, with `*`,")))
            }
            setting => Ok(self.pieces(setting, usual)),
        }
    }

    /// For an option that holds one type of piece.
    pub fn one_piece(&self, key: &str, seat: Seat, usual: &[&str]) -> Result<Vec<PieceId>> {
        let setting = self.settings.sided(key, seat);
        let pieces = self.pieces(setting, usual);
        match setting {
            Some(setting) if setting.value.text.len() > 1 || pieces.len() != 1 => Err(unmodelled(
                &setting.key,
                &format!("`{key}`, with other than one of the variant's pieces,"),
            )),
            _ => Ok(pieces),
        }
    }

    fn start(&mut self) -> Result<Fen> {
        let value = self.settings.get("startFen").map_or(self.name, |setting| &setting.value);
        let fen = Fen::read(&value.text, &self.definition.board, &Letters::new(&self.definition));
        let fen = fen.map_err(|why| {
            value.error(format!("the `startFen` of `{}` cannot be read: {why}", shortened(&self.name.text)))
        })?;
        let definition = &mut self.definition;
        definition.board.holes = fen.holes.clone();
        definition.setup =
            fen.men.iter().map(|(&cell, &(seat, piece))| (cell, (Some(seat), piece))).collect();
        fen.hands.iter().for_each(|(&(seat, piece), &count)| definition.pieces[piece].in_hand[seat] = count);
        definition.turns.first = fen.to_move;
        let kings =
            self.slot("king").map(|king| SEATS.map(|seat| self.definition.starts(Some(seat), king).len()));
        match () {
            () if kings.is_some_and(|counts| counts.iter().any(|&count| count > 1)) => {
                Err(self.refuse("startFen", "with two kings of one side"))
            }
            () if !fen.passed.is_empty() => {
                Err(self.refuse("startFen", "with a square to capture en passant on"))
            }
            () => Ok(fen),
        }
    }
}

fn piece(man: &Man) -> Piece {
    let name = match man.slot.strip_prefix("customPiece") {
        Some(_) => format!("Piece-{}", man.letter),
        None => capitalised(&man.slot),
    };
    Piece {
        name,
        letter: Some(man.letter),
        is_royal: man.slot == "king",
        span: Some(man.key.span.clone()),
        ..Piece::default()
    }
}
