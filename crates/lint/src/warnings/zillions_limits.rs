//! Rules that run here, but exceed a limit of Zillions itself.

use rustc_hash::FxHashSet;
use zrf_base::diagnostic::{Error, Span};
use zrf_syntax::{
    Sections, TokenKind, ZrfFile,
    ast::{BoardPart, Instruction, Name},
    tokens,
};

use super::{Code, candidates::Candidates};

const NAMES_OF_A_KIND: usize = 32;
const POSITION_FLAGS: usize = 16;
const DIRECTIONS: usize = 100;
const TEXT_KILOBYTES: usize = 256;

pub(super) fn check_names(sections: &Sections, candidates: &mut Candidates) {
    let (mut zones, mut directions, mut flags, mut position_flags) = (vec![], vec![], vec![], vec![]);
    for part in &sections.board.parts {
        match part {
            BoardPart::Zone(zone) => zones.push(&zone.name),
            BoardPart::Links(name, _) => directions.push(name),
            BoardPart::Grid(grid) => {
                directions.extend(grid.directions.iter().map(|direction| &direction.name))
            }
            _ => {}
        }
    }
    for statement in sections.blocks().flat_map(|block| block.statements()) {
        match &statement.instruction {
            Instruction::SetFlag(name, _) => flags.push(name),
            Instruction::SetPositionFlag(name, ..) => position_flags.push(name),
            _ => {}
        }
    }
    let attributes =
        sections.pieces.iter().flat_map(|piece| &piece.attributes).map(|attribute| &attribute.name);
    let counts: [(&str, usize, Vec<&Name>); 6] = [
        ("players", NAMES_OF_A_KIND, sections.players.iter().collect()),
        ("attributes", NAMES_OF_A_KIND, attributes.collect()),
        ("zones", NAMES_OF_A_KIND, zones),
        ("flags", NAMES_OF_A_KIND, flags),
        ("position flags", POSITION_FLAGS, position_flags),
        ("directions", DIRECTIONS, directions),
    ];
    for (things, limit, mut names) in counts {
        let mut seen = FxHashSet::default();
        names.retain(|name| seen.insert(name.as_str()));
        if let Some(name) = names.get(limit) {
            let warning =
                Error::invalid(format!("there are {} {things}, and Zillions allows {limit}", names.len()));
            candidates.warn(Code::ZillionsLimit, warning.at(name.span(), "one too many"));
        }
    }
}

pub(super) fn check_sizes(file: &ZrfFile, candidates: &mut Candidates) {
    let is_long = |text: &str| text.len() > TEXT_KILOBYTES << 10;
    let mut warn = |what: &str, span: &Span| {
        let warning =
            Error::invalid(format!("{what} is longer than the {TEXT_KILOBYTES} KB that Zillions allows"));
        candidates.warn(Code::ZillionsLimit, warning.at(span, "too long"));
    };
    for string in
        tokens(file.whole().text()).filter(|token| token.kind == TokenKind::Text && is_long(token.text))
    {
        warn("a string", &file.whole().part(string.range()));
    }
    for (name, _) in file.macro_definitions().iter().filter(|(_, list)| is_long(list.text())) {
        warn("a macro", name.span());
    }
}
