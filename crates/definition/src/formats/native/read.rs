//! Reads all of a definition but its moves.

use std::sync::Arc;

use zrf_base::diagnostic::{Error, Origin, Result, joined_lines, shortened};

use super::{
    ANYWHERE, CROWNINGS, FORMAT, NEUTRAL, PASSES, REMOVALS, check,
    node::{self, Fields, Node, checked_name, unknown},
};
use crate::{
    Aim, Board, Cell, Cells, Chains, Definition, Goal, MOST_PIECES, Piece, PieceId, Promotion, SEATS, Seat,
    Turns, Vector, Verdict, Zone,
};

const TOP_KEYS: [&str; 13] = [
    "format",
    "title",
    "description",
    "players",
    "checkmate",
    "stalemate",
    "repetition",
    "board",
    "zones",
    "turns",
    "chains",
    "pieces",
    "goals",
];
const PIECE_KEYS: [&str; 9] =
    ["letter", "royal", "start", "hand", "moves", "drops", "promotion", "castling", "gating"];
const AIMS: [&str; 5] = ["left", "captured", "reach", "fill", "line"];
const MOST_COUNTED: i64 = 1_000_000;

/// The definition so far, and the names that the rest of it may use.
pub(super) struct Reader {
    pub definition: Definition,
    zones: Vec<(String, Zone)>,
}

pub(in crate::formats) fn read(origin: &Arc<Origin>) -> Result<Definition> {
    let document = node::parse(origin)?;
    let root = Node::root(origin, &document);
    check_version(&root)?;
    let top = root.fields(&TOP_KEYS)?;
    let title = joined_lines(&top.need("title")?.prose()?);
    let mut reader =
        Reader { definition: Definition::new(title, board(top.need("board")?)?), zones: Vec::new() };
    reader.definition.description = top.read("description", Node::prose)?;
    top.read("players", |node| reader.players(node))?;
    for entry in top.read("zones", Node::entries)?.unwrap_or_default() {
        let name = checked_name(entry.key, &entry.key_span)?;
        if reader.definition.board.named(&name).is_some() || name == ANYWHERE {
            return Err(Error::invalid(format!("`{name}` already means squares")).at(&entry.key_span, ""));
        }
        let zone = reader.zone(&entry.value)?;
        reader.zones.push((name, zone));
    }
    top.read("turns", |node| reader.turns(node))?;
    reader.definition.chains = top.read("chains", chains)?.unwrap_or_default();
    reader.pieces(top.need("pieces")?)?;
    reader.definition.goals = top.each("goals", |node| reader.goal(node))?;

    let mut definition = reader.definition;
    let verdicts = [&mut definition.checkmate, &mut definition.stalemate, &mut definition.repetition];
    for (key, verdict) in ["checkmate", "stalemate", "repetition"].into_iter().zip(verdicts) {
        *verdict = top.read(key, |node| node.choice(&Verdict::WORDS))?.unwrap_or(*verdict);
    }
    check::whole(&definition, &top).map(|()| definition)
}

/// It comes first, since a later format may have other keys.
fn check_version(root: &Node) -> Result<()> {
    let Some(entry) = root.entries()?.into_iter().find(|entry| entry.key == "format") else {
        return Err(root.error("this is not a native definition").hint("one starts with `format = 1`"));
    };
    match entry.value.number(1..=i64::MAX)? {
        ..=FORMAT => Ok(()),
        later => Err(entry
            .value
            .error(format!("format {later} is newer than this program, which reads format {FORMAT}"))),
    }
}

fn board(node: &Node) -> Result<Board> {
    let fields = node.fields(&["files", "ranks", "holes", "extra"])?;
    let usual = Board::new(Board::MOST_LINES, Board::MOST_LINES);
    let lines = |key: &str, usual: &[String], is_fit: fn(&char) -> bool, what: &str| {
        let node = fields.need(key)?;
        let Ok(text) = node.text() else {
            return Ok(usual[..node.number(1..=Board::MOST_LINES as i64)? as usize].to_vec());
        };
        let labels: Vec<_> = text.split_whitespace().map(String::from).collect();
        let is_good = |(at, label): (usize, &String)| {
            label.chars().all(|c| is_fit(&c)) && !labels[..at].contains(label)
        };
        match (1..=Board::MOST_LINES).contains(&labels.len()) && labels.iter().enumerate().all(is_good) {
            true => Ok(labels),
            false => Err(node
                .error(format!("`{key}` must be a number, or up to {} different {what}", Board::MOST_LINES))),
        }
    };
    let files = lines("files", &usual.files, char::is_ascii_alphabetic, "words of letters")?;
    let ranks = lines("ranks", &usual.ranks, char::is_ascii_digit, "numbers")?;
    let mut board = Board { files, ranks, ..Board::new(0, 0) };
    board.holes = fields.read("holes", |node| squares(&board, node, &[], Seat::South))?.unwrap_or_default();
    if board.grid().next().is_none() {
        return Err(node.error("the board has no square"));
    }
    for name in fields.read("extra", Node::text)?.unwrap_or_default().split_whitespace() {
        if !board.is_new_name(name) || board.extra.len() == Board::MOST_LINES {
            let error =
                fields.need("extra")?.error(format!("`{}` cannot be an extra square", shortened(name)));
            return Err(error
                .advice(format!("there may be {}, each with a new name such as `x1`", Board::MOST_LINES)));
        }
        board.extra.push(name.into());
    }
    Ok(board)
}

/// Squares, rectangles and zones. The squares are taken as written, and a zone as `seat` has it.
fn squares(board: &Board, node: &Node, zones: &[(String, Zone)], seat: Seat) -> Result<Cells> {
    let (text, mut cells) = (node.text()?, Cells::new());
    for word in text.split_whitespace() {
        let place = |name| board.place(board.named(name)?);
        if let Some((_, zone)) = zones.iter().find(|(name, _)| name == word) {
            cells.extend(&zone[seat]);
        } else if let Some((one, other)) =
            word.split_once('-').and_then(|(one, other)| place(one).zip(place(other)))
        {
            cells.extend(board.rectangle(one, other).filter(|cell| !board.holes.contains(cell)));
        } else if let Some(cell) = board.named(word).filter(|cell| !board.holes.contains(cell)) {
            cells.insert(cell);
        } else {
            let start = word.as_ptr() as usize - text.as_ptr() as usize;
            let span = node.span_within(start..start + word.len());
            let error = unknown("square or zone", word, &span, zones.iter().map(|(name, _)| name.as_str()));
            return Err(if zones.is_empty() {
                error.hint("squares are written as in `a1 c2-f2`")
            } else {
                error
            });
        }
    }
    Ok(cells)
}

fn chains(node: &Node) -> Result<Chains> {
    let fields = node.fields(&["longest", "may-stop", "remove", "promotion", "must-go-on"])?;
    Ok(Chains {
        must_be_longest: fields.flag("longest")?,
        may_stop: fields.flag("may-stop")?,
        removes_at_end: fields.read("remove", |node| node.choice(&REMOVALS))?.unwrap_or_default(),
        must_land_to_go_on: fields.flag("must-go-on")?,
        crowning: fields.read("promotion", |node| node.choice(&CROWNINGS))?.unwrap_or_default(),
    })
}

impl Reader {
    fn player_names(&self) -> [&str; 2] {
        self.definition.players.each_ref().map(String::as_str)
    }

    fn players(&mut self, node: &Node) -> Result<()> {
        let names: Vec<_> = node.items().iter().map(Node::name).collect::<Result<_>>()?;
        let pair = <[String; 2]>::try_from(names).ok().filter(|[one, other]| one != other);
        self.definition.players =
            pair.ok_or_else(|| node.error("there must be two players, with different names"))?;
        Ok(())
    }

    pub fn seat(&self, node: &Node) -> Result<Seat> {
        Ok(SEATS[node.one_of("player", &self.player_names())?])
    }

    pub fn piece(&self, node: &Node) -> Result<PieceId> {
        node.one_of("piece", &self.definition.piece_names())
    }

    pub fn piece_list(&self, node: &Node) -> Result<Vec<PieceId>> {
        let mut pieces = Vec::new();
        for item in node.items() {
            let piece = self.piece(&item)?;
            pieces.extend((!pieces.contains(&piece)).then_some(piece));
        }
        if pieces.is_empty() { Err(node.error("it must name a piece")) } else { Ok(pieces) }
    }

    pub fn cell(&self, node: &Node) -> Result<Cell> {
        let (board, name) = (&self.definition.board, node.text()?);
        let cell = board.named(name).filter(|cell| !board.holes.contains(cell));
        cell.ok_or_else(|| node.error(format!("there is no square `{}`", shortened(name))))
    }

    pub fn cells(&self, node: &Node, seat: Seat) -> Result<Cells> {
        squares(&self.definition.board, node, &self.zones, seat)
    }

    /// Text is for the first player and is mirrored for the second. A table gives each their own.
    pub fn zone(&self, node: &Node) -> Result<Zone> {
        if node.is_table() {
            return self.shares(&node.fields(&self.player_names())?);
        }
        let board = &self.definition.board;
        let own = squares(
            board,
            node,
            &self.zones.iter().map(|(name, _)| (name.clone(), Zone::default())).collect::<Vec<_>>(),
            Seat::South,
        )?;
        let mut zone = board.zone(own);
        for word in node.text()?.split_whitespace() {
            let named = self.zones.iter().filter(|(name, _)| name == word);
            named.for_each(|(_, named)| SEATS.into_iter().for_each(|seat| zone[seat].extend(&named[seat])));
        }
        Ok(zone)
    }

    fn shares(&self, fields: &Fields) -> Result<Zone> {
        let share = |seat| {
            Ok::<_, Error>(
                fields.read(self.player_names()[seat], |node| self.cells(node, seat))?.unwrap_or_default(),
            )
        };
        Ok([share(Seat::South)?, share(Seat::North)?])
    }

    fn turns(&mut self, node: &Node) -> Result<()> {
        let fields = node.fields(&["first", "opening", "must-capture", "priority", "pass"])?;
        fields.either(&["must-capture", "priority"])?;
        let turn = |node: &Node| {
            let (text, names) = (node.text()?.trim(), self.player_names());
            let (player, kind) =
                text.split_once(' ').map_or((text, None), |(player, kind)| (player, Some(kind.trim())));
            let seat = names
                .iter()
                .position(|&name| name == player)
                .ok_or_else(|| unknown("player", player, &node.span(), names))?;
            Ok((SEATS[seat], kind.map(|kind| checked_name(kind, &node.span())).transpose()?.map(Into::into)))
        };
        self.definition.turns = Turns {
            opening: fields.each("opening", turn)?,
            first: fields.read("first", |node| self.seat(node))?.unwrap_or_default(),
            must_capture: fields.flag("must-capture")?,
            priority: fields.each("priority", |node| Ok(node.name()?.into()))?,
            pass: fields.read("pass", |node| node.choice(&PASSES))?.unwrap_or_default(),
        };
        Ok(())
    }

    /// The names and the setup come first, since moves refer to them.
    fn pieces(&mut self, node: &Node) -> Result<()> {
        let entries = node.entries()?;
        if !(1..=MOST_PIECES).contains(&entries.len()) {
            return Err(node.error(format!("there must be from 1 to {MOST_PIECES} pieces")));
        }
        let mut tables = Vec::new();
        for (id, entry) in entries.iter().enumerate() {
            let fields = entry.value.fields(&PIECE_KEYS)?;
            let piece = Piece {
                name: checked_name(entry.key, &entry.key_span)?,
                letter: fields.read("letter", |node| self.letter(node))?,
                is_royal: fields.flag("royal")?,
                in_hand: fields.read("hand", |node| self.hand(node))?.unwrap_or_default(),
                span: Some(entry.key_span.clone()),
                ..Piece::default()
            };
            self.definition.pieces.push(piece);
            fields.read("start", |node| self.start(id, node))?;
            tables.push(fields);
        }
        for (id, fields) in tables.iter().enumerate() {
            self.definition.pieces[id].promotions = fields.each("promotion", |node| self.promotion(node))?;
            self.moves(id, fields)?;
        }
        Ok(())
    }

    fn letter(&self, node: &Node) -> Result<char> {
        let letter = node.text()?.parse().ok().filter(char::is_ascii_uppercase);
        let letter = letter.ok_or_else(|| node.error("it must be one capital letter, from A to Z"))?;
        match self.definition.pieces.iter().find(|piece| piece.letter == Some(letter)) {
            Some(other) => Err(node.error(format!("`{}` has this letter already", other.name))),
            None => Ok(letter),
        }
    }

    fn hand(&self, node: &Node) -> Result<[u32; 2]> {
        let count = |node: &Node| node.number(0..=MOST_COUNTED).map(|count| count as u32);
        if !node.is_table() {
            return Ok([count(node)?; 2]);
        }
        let (fields, [south, north]) = (node.fields(&self.player_names())?, self.player_names());
        Ok([fields.read(south, count)?.unwrap_or(0), fields.read(north, count)?.unwrap_or(0)])
    }

    fn start(&mut self, piece: PieceId, node: &Node) -> Result<()> {
        let [south, north] = self.player_names();
        let fields = node.is_table().then(|| node.fields(&[south, north, NEUTRAL])).transpose()?;
        let zone = fields.as_ref().map_or_else(|| self.zone(node), |fields| self.shares(fields))?;
        let unowned =
            fields.as_ref().and_then(|fields| fields.get(NEUTRAL)).map(|node| self.cells(node, Seat::South));
        let shares =
            SEATS.map(Some).into_iter().zip(zone).chain([(None, unowned.transpose()?.unwrap_or_default())]);
        for (owner, cell) in
            shares.flat_map(|(owner, cells)| cells.into_iter().map(move |cell| (owner, cell)))
        {
            if let Some((_, other)) = self.definition.setup.insert(cell, (owner, piece)) {
                let (square, other) = (self.definition.board.name(cell), &self.definition.pieces[other].name);
                return Err(node.error(format!("a `{other}` already starts on {square}")).advice(format!(
                    "squares are mirrored for the second player, unless each has their own: `{{ {} = \"…\", {} = \"…\" }}`",
                    self.definition.players[0], self.definition.players[1]
                )));
            }
        }
        Ok(())
    }

    fn promotion(&self, node: &Node) -> Result<Promotion> {
        let fields = node.fields(&["in", "to"])?;
        Ok(Promotion { zone: self.zone(fields.need("in")?)?, choices: self.piece_list(fields.need("to")?)? })
    }

    fn goal(&self, node: &Node) -> Result<Goal> {
        let fields = node.fields(&[&["result", "side", "of", "along"][..], &AIMS].concat())?;
        let (key, value) = fields
            .either(&AIMS)?
            .ok_or_else(|| node.error(format!("a goal needs one of the keys {}", AIMS.join(", "))))?;
        let mut of = fields.read("of", |node| self.piece_list(node))?.unwrap_or_default();
        let aim = match key {
            "left" => Aim::Left(value.number(0..=MOST_COUNTED)? as u32),
            "reach" => Aim::Reach(self.zone(value)?),
            "fill" => Aim::Fill(self.zone(value)?),
            "line" => {
                let along = Some(fields.each("along", vector)?).filter(|along| !along.is_empty());
                Aim::Line {
                    length: value.number(2..=Board::MOST_LINES as i64)? as usize,
                    along: along.unwrap_or(Aim::ALL_LINES.into()),
                }
            }
            _ => {
                fields.either(&["captured", "of"])?;
                of = self.piece_list(value)?;
                Aim::Captured
            }
        };
        if key != "line" {
            fields.either(&[key, "along"])?;
        }
        let (verdict, side) =
            (fields.need("result")?.choice(&Verdict::WORDS)?, fields.read("side", |node| self.seat(node))?);
        Ok(Goal { verdict, side, aim, of, span: Some(value.span()) })
    }
}

pub(super) fn vector(node: &Node) -> Result<Vector> {
    let text = node.text()?;
    Vector::from_compass(text).filter(|vector| vector.length() < Board::MOST_LINES as i32).ok_or_else(|| {
        node.error(format!("`{}` is no direction", shortened(text)))
            .hint("write a letter for each square, as in `n`, `se`, or `nne` for a knight's leap")
    })
}
