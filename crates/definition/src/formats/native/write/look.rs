//! Writes how the game is drawn.

use super::{Writer, unless_default};
use crate::{
    Cell, Cells, Look, PieceId,
    formats::native::{
        NEUTRAL, model,
        value::{List, ScalarOrTable},
    },
    look::NamedMark,
};

impl Writer<'_> {
    pub(super) fn look(&self) -> model::Look {
        let (board, players) = (&self.definition.board, &self.definition.players);
        let Look { colours, stars, river, lines, marks, .. } = &self.definition.look;
        let squares = |cells: &Cells| (!cells.is_empty()).then(|| board.text(cells).into());
        let line =
            |cells: &Vec<Cell>| cells.iter().map(|&cell| board.name(cell)).collect::<Vec<_>>().join(" ");
        let colours = colours.iter().map(|(&seat, &colour)| (players[seat].clone(), colour.to_owned()));
        model::Look {
            board: self.definition.look.board.map(Into::into),
            pieces: unless_default(self.definition.look.pieces, Default::default()).map(Into::into),
            colours: (colours.len() > 0).then(|| colours.collect()),
            shade: self.shade().map(Into::into),
            stars: squares(stars),
            river: squares(river),
            lines: List::new(lines.iter().map(line).collect()).non_empty(),
            marks: List::new(marks.iter().map(|mark| self.named_mark(mark)).collect()).non_empty(),
        }
    }

    fn named_mark(&self, named: &NamedMark) -> model::NamedMark {
        let name = |&piece: &PieceId| model::Name(self.definition.pieces[piece].name.clone());
        let names = |pieces: &[PieceId]| List::new(pieces.iter().map(name).collect()).non_empty();
        model::NamedMark {
            mark: named.mark.clone().into(),
            name: named.name.clone(),
            on: names(&named.on),
            while_present: names(&named.while_present),
        }
    }

    fn shade(&self) -> Option<model::Zone> {
        let (board, players) = (&self.definition.board, &self.definition.players);
        let shades = &self.definition.look.shades;
        if shades.keys().all(Option::is_none) {
            return shades.get(&None).map(|cells| ScalarOrTable::Scalar(board.text(cells)));
        }
        let entries = shades.iter().map(|(owner, cells)| {
            (owner.map_or(NEUTRAL.into(), |seat| players[seat].clone()), board.text(cells))
        });
        Some(ScalarOrTable::Table(entries.collect()))
    }
}
