//! The style of the board.

use zrf_rules::look::{BoardStyle, PieceStyle};

use crate::{
    Writer,
    board::Tiling,
    text::expression::{list, ranges},
};

const WOOD: &str = "(colour 238 205 150)";
const TINT: &str = "(colour 205 165 110)";

impl Writer<'_> {
    pub(super) fn board_graphics(&self) -> Vec<String> {
        let look = self.rules.presentation.look.as_ref();
        let has_royal = self.rules.roles.values().any(|role| !role.royal.is_empty());
        // A rule file's own picture is of no use to Ludii.
        let is_chequered = self.board_style() == Some(BoardStyle::Chequered)
            && (has_royal || self.facing.is_some())
            || look.is_none() && has_royal;
        let mut items: Vec<String> = match self.board.tiling {
            Tiling::Pits => vec!["(board Style Mancala)".into()],
            Tiling::Points if look.is_some_and(|look| look.piece_style == PieceStyle::Discs) => {
                vec!["(board Style Xiangqi)".into()]
            }
            Tiling::Points => vec!["(board Style Go)".into()],
            Tiling::Graph => vec!["(board Style Graph)".into()],
            Tiling::Squares | Tiling::Hexagons if is_chequered => vec!["(board Style Chess)".into()],
            Tiling::Squares | Tiling::Hexagons => {
                vec![
                    format!("(board Colour Phase0 {WOOD})"),
                    "(board Colour InnerEdges (colour DarkBrown))".into(),
                    "(board Colour OuterEdges (colour DarkBrown))".into(),
                ]
            }
        };
        let Some(look) = look.map(|look| &look.board).filter(|_| self.board.tiling != Tiling::Pits) else {
            return items;
        };
        let sites = |squares: &[zrf_rules::Square]| {
            self.board.set_of(squares.iter().filter_map(|&square| self.board.sites[square]))
        };
        if !self.board.is_on_vertices() {
            let tinted = look
                .shades
                .iter()
                .chain(&look.edges)
                .map(|area| (area.owner, sites(&area.squares)))
                .filter(|(_, sites)| !sites.is_clear());
            items.extend(tinted.map(|(owner, sites)| {
                let colour =
                    owner.map_or(TINT.into(), |owner| format!("(colour {} 110)", self.colour_of(owner)));
                format!("(region Colour {} {colour})", ranges(sites.ones()))
            }));
            items.extend(
                Some(sites(&look.stars))
                    .filter(|stars| !stars.is_clear())
                    .map(|stars| format!("(show Symbol \"starOutline\" {})", ranges(stars.ones()))),
            );
        } else if self.board.tiling == Tiling::Points
            && !look.lines.is_empty()
            && self.board.rectangle != Some((9, 10))
        {
            let lines = look.lines.iter().map(|ends| list(sites(ends).ones()));
            items.push(format!("(show Line {})", list(lines)));
        }
        items
    }
}
