//! Reads the `board` section.

use zrf_base::diagnostic::Result;

use super::{
    Reader,
    form::{self, Form},
};
use crate::{
    ast::{Board, BoardPart, Dimension, Grid, GridDirection, Name, Rectangle, Zone},
    node::Node,
};

pub(super) const BOARD_KEYWORDS: &[&str] =
    &["image", "grid", "positions", "dummy", "links", "unlink", "kill-positions", "zone", "symmetry"];

impl Reader<'_> {
    pub(super) fn board(&mut self, form: &mut Form) -> Board {
        let mut board = Board { span: form.span.clone(), images: Vec::new(), parts: Vec::new() };
        self.read_each(form.rest(), |reader, part| {
            let mut form = Form::of(part, "a part of the board")?;
            match form.keyword() {
                "image" => board.images = form.texts()?,
                _ => board.parts.push(reader.board_part(form)?),
            }
            Ok(())
        });
        board
    }

    fn board_part(&mut self, mut form: Form) -> Result<BoardPart> {
        Ok(match form.keyword() {
            "grid" => BoardPart::Grid(Box::new(self.grid(form)?)),
            "positions" => BoardPart::Positions(self.read_each(form.rest(), |_, node| position(node))),
            "dummy" => BoardPart::Dummy(form.names("a position")?),
            "links" => BoardPart::Links(form.name("a direction")?, self.name_pairs(form.rest(), "position")),
            "unlink" => BoardPart::Unlink(self.read_each(form.rest(), |_, node| {
                let mut form = Form::of(node, "a position")?;
                let other = form.optional_name("a position or direction")?;
                form.end().map(|()| (form.head, other))
            })),
            "kill-positions" => BoardPart::KillPositions(form.names("a position")?),
            "zone" => BoardPart::Zone(self.zone(form)?),
            "symmetry" => {
                BoardPart::Symmetry(form.name("a player")?, self.name_pairs(form.rest(), "direction"))
            }
            _ => return Err(self.unknown("part of a board", &form, BOARD_KEYWORDS)),
        })
    }

    fn name_pairs(&mut self, nodes: &[Node], noun: &str) -> Vec<(Name, Name)> {
        let (one, two) = (format!("a {noun}"), format!("two {noun}s in parentheses"));
        self.read_each(nodes, |_, pair| form::pair(pair, &two, |node| form::name(node, &one)))
    }

    fn grid(&mut self, mut form: Form) -> Result<Grid> {
        let (mut start, mut dimensions, mut directions) = (Rectangle::default(), None, Vec::new());
        self.read_each(form.rest(), |reader, part| {
            let mut part = Form::of(part, "a part of the grid")?;
            match part.keyword() {
                "start-rectangle" => start = part.rectangle()?,
                "dimensions" => dimensions = Some(reader.read_each(part.rest(), |_, node| dimension(node))),
                "directions" => directions.extend(reader.read_each(part.rest(), |_, node| direction(node))),
                _ => {
                    let keywords = ["start-rectangle", "dimensions", "directions"];
                    return Err(reader.unknown("part of a grid", &part, &keywords));
                }
            }
            part.end()
        });
        let dimensions = dimensions.ok_or_else(|| form.missing("`(dimensions …)`"))?;
        Ok(Grid { span: form.span.clone(), start, dimensions, directions })
    }

    fn zone(&mut self, mut form: Form) -> Result<Zone> {
        let (mut name, mut players, mut positions) = (None, Vec::new(), Vec::new());
        self.read_each(form.rest(), |reader, part| {
            let mut part = Form::of(part, "a part of the zone")?;
            match part.keyword() {
                "name" => name = Some(part.name("a name")?),
                "players" => players.extend(part.names("a player")?),
                "positions" => positions.extend(part.names("a position")?),
                _ => return Err(reader.unknown("part of a zone", &part, &["name", "players", "positions"])),
            }
            part.end()
        });
        Ok(Zone { name: name.ok_or_else(|| form.missing("a `(name …)`"))?, players, positions })
    }
}

fn position(node: &Node) -> Result<(Name, Rectangle)> {
    let mut form = Form::of(node, "a position")?;
    let rectangle = form.rectangle()?;
    form.end().map(|()| (form.head, rectangle))
}

fn dimension(node: &Node) -> Result<Dimension> {
    let Some([labels, step]) = node.items() else {
        return Err(form::expected("labels and a step, such as `(\"a/b/c\" (50 0))`", node));
    };
    Ok(Dimension {
        labels: form::text(labels)?,
        step: form::pair(step, "two numbers in parentheses", form::pixels)?,
    })
}

fn direction(node: &Node) -> Result<GridDirection> {
    let mut form = Form::of(node, "a direction")?;
    let offsets = form.rest().iter().map(form::integer).collect::<Result<_>>()?;
    Ok(GridDirection { name: form.head, offsets })
}
