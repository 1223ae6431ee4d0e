//! Reads the `piece` section.

use zrf_base::diagnostic::Result;

use super::{
    Reader,
    form::{self, Form},
};
use crate::{
    ast::{Attribute, Block, Piece, PieceImages},
    node::Node,
};

pub(super) const PIECE_KEYWORDS: &[&str] =
    &["name", "dummy", "help", "description", "notation", "open", "image", "attribute", "moves", "drops"];

impl Reader<'_> {
    pub(super) fn piece(&mut self, form: &mut Form) -> Result<Piece> {
        let mut is_named = false;
        let mut piece = Piece {
            name: form.head.clone(),
            is_dummy: false,
            help: None,
            description: None,
            notation: None,
            open: None,
            images: Vec::new(),
            attributes: Vec::new(),
            moves: Vec::new(),
            drops: Vec::new(),
        };
        self.read_each(form.rest(), |reader, part| {
            let part = Form::of(part, "a part of the piece")?;
            is_named |= part.keyword() == "name";
            reader.piece_part(part, &mut piece)
        });
        if is_named { Ok(piece) } else { Err(form.missing("a `(name …)`")) }
    }

    fn piece_part(&mut self, mut form: Form, piece: &mut Piece) -> Result<()> {
        match form.keyword() {
            "name" => piece.name = form.name("a name")?,
            "dummy" => piece.is_dummy = true,
            "help" => piece.help = Some(form.text()?),
            "description" => piece.description = Some(form.text()?),
            "notation" => piece.notation = Some(form.text()?),
            "open" => piece.open = Some(form.text()?),
            "image" => piece.images = images(form.rest())?,
            "attribute" => {
                piece.attributes.push(Attribute { name: form.name("a name")?, initial: form.boolean()? })
            }
            "moves" => piece.moves.extend(self.blocks(form.rest())?),
            "drops" => piece.drops.extend(self.blocks(form.rest())?),
            _ => return Err(self.unknown("part of a piece", &form, PIECE_KEYWORDS)),
        }
        form.end()
    }

    fn blocks(&mut self, nodes: &[Node]) -> Result<Vec<Block>> {
        // The rest of such a block would be read as further blocks, each with an error of its own.
        if let Some(loose) = nodes.iter().find(|node| node.items().is_none()) {
            let error = form::expected("a move block in parentheses", loose);
            return Err(
                error.hint("a block is written `(n add)`, and a macro for one `(define step ($1 add))`")
            );
        }
        let mut move_type = None;
        let blocks = self.read_each(nodes, |reader, node| {
            if node.head() == Some("move-type") {
                let mut form = Form::of(node, "`move-type`")?;
                move_type = Some(form.name("a name")?);
                return form.end().map(|()| None);
            }
            Ok(Some(Block {
                span: node.span.clone(),
                move_type: move_type.clone(),
                body: reader.statements(node.items().unwrap_or_default()),
            }))
        });
        Ok(blocks.into_iter().flatten().collect())
    }
}

fn images(nodes: &[Node]) -> Result<Vec<PieceImages>> {
    let mut images: Vec<PieceImages> = Vec::new();
    for node in nodes {
        match images.last_mut() {
            Some(set) if node.text().is_some() => set.files.push(form::text(node)?),
            _ => images.push(PieceImages { player: form::name(node, "a player")?, files: Vec::new() }),
        }
    }
    Ok(images)
}
