//! Names to indices, and the error for a name that is not there.

use zrf_base::diagnostic::{Error, did_you_mean, shortened};
use zrf_rules::{Direction, PieceType, Player, Region, Square, Step, Zone, program::Place};

use super::Resolver;
use crate::{
    ast,
    read::{CONDITION_KEYWORDS, INSTRUCTION_KEYWORDS},
};

/// What a name was expected to be.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum NameKind {
    Player,
    Piece,
    Position,
    Direction,
    Zone,
    Region,
    Place,
    Instruction,
    Condition,
    PieceOrDirection,
    CreateArgument,
}

impl Resolver<'_> {
    pub(super) fn player(&mut self, name: &ast::Name) -> Option<Player> {
        self.names.players.get(name.as_str()).or_else(|| self.unknown(NameKind::Player, name))
    }

    pub(super) fn piece_type(&mut self, name: &ast::Name) -> Option<PieceType> {
        self.names.pieces.get(name.as_str()).or_else(|| self.unknown(NameKind::Piece, name))
    }

    pub(super) fn square(&mut self, name: &ast::Name) -> Option<Square> {
        self.names.squares.get(name.as_str()).or_else(|| self.unknown(NameKind::Position, name))
    }

    pub(super) fn direction(&mut self, name: &ast::Name) -> Option<Direction> {
        self.names.directions.get(name.as_str()).or_else(|| self.unknown(NameKind::Direction, name))
    }

    pub(super) fn zone(&mut self, name: &ast::Name) -> Option<Zone> {
        self.names.zones.get(name.as_str()).or_else(|| self.unknown(NameKind::Zone, name))
    }

    pub(super) fn known_region(&self, name: &ast::Name) -> Option<Region> {
        let zone = || self.names.zones.get(name.as_str()).map(Region::Zone);
        self.names.squares.get(name.as_str()).map(Region::Square).or_else(zone)
    }

    /// A name that is both a direction and a position is the direction.
    pub(super) fn known_place(&self, place: &ast::Place) -> Option<Place> {
        let name = place.name().as_str();
        match (place, self.names.directions.get(name)) {
            (ast::Place::Named(_), None) => self.names.squares.get(name).map(Place::Square),
            (ast::Place::Named(_), Some(direction)) => Some(Place::Step(Step::Along(direction))),
            (ast::Place::Opposite(_), direction) => Some(Place::Step(Step::Against(direction?))),
        }
    }

    pub(super) fn place(&mut self, place: Option<&ast::Place>) -> Option<Place> {
        place.map_or(Some(Place::Cursor), |place| self.place_expecting(NameKind::Place, place))
    }

    pub(super) fn place_expecting(&mut self, kind: NameKind, place: &ast::Place) -> Option<Place> {
        let kind = if matches!(place, ast::Place::Opposite(_)) { NameKind::Direction } else { kind };
        self.known_place(place).or_else(|| self.unknown(kind, place.name()))
    }

    /// Reports `name`, and returns the `None` of a failed look-up.
    pub(super) fn unknown<T>(&mut self, kind: NameKind, name: &ast::Name) -> Option<T> {
        if !self.errors.is_full() && self.unknown.insert((kind, name.as_str().into())) {
            let (noun, candidates) = self.candidates(kind);
            let error = Error::invalid(format!("unknown {noun} `{}`", shortened(name.as_str())));
            let hint = self
                .other_meaning(name.as_str())
                .or_else(|| did_you_mean(name.as_str(), candidates.iter().map(|c| &**c)));
            self.errors.push(error.at(name.span(), "not defined").advice(hint));
        }
        None
    }

    /// The noun for a kind of name, and the known names to suggest.
    fn candidates(&self, kind: NameKind) -> (&'static str, Vec<std::borrow::Cow<'_, str>>) {
        let names = &self.names;
        let places = || names.directions.iter().chain(names.squares.iter());
        let macros = || self.file.macro_names();
        let (noun, known): (_, Vec<&str>) = match kind {
            NameKind::Player => ("player", names.players.iter().collect()),
            NameKind::Piece => ("piece", names.pieces.iter().collect()),
            NameKind::Position => ("position", names.squares.iter().collect()),
            NameKind::Direction => ("direction", names.directions.iter().collect()),
            NameKind::Zone => ("zone", names.zones.iter().collect()),
            NameKind::Region => {
                ("position or zone", names.zones.iter().chain(names.squares.iter()).collect())
            }
            NameKind::Place => ("direction or position", places().collect()),
            NameKind::PieceOrDirection => {
                ("piece or direction", names.pieces.iter().chain(names.directions.iter()).collect())
            }
            NameKind::CreateArgument => (
                "player, piece or place",
                names.players.iter().chain(names.pieces.iter()).chain(places()).collect(),
            ),
            NameKind::Instruction => {
                let words = INSTRUCTION_KEYWORDS.iter().copied().chain(macros());
                ("direction, position or instruction", places().chain(words).collect())
            }
            NameKind::Condition => {
                let words = CONDITION_KEYWORDS.iter().copied().chain(macros());
                ("condition or attribute", names.attributes.iter().chain(words).collect())
            }
        };
        let negated =
            CONDITION_KEYWORDS.iter().filter(|word| kind == NameKind::Condition && word.ends_with('?'));
        (
            noun,
            known
                .into_iter()
                .map(Into::into)
                .chain(negated.map(|word| format!("not-{word}").into()))
                .collect(),
        )
    }

    /// What a name is, when it is known but not as the thing that was wanted.
    fn other_meaning(&self, name: &str) -> Option<String> {
        let names = &self.names;
        let meanings = [
            (self.file.macro_names().contains(&name), "a macro, and is called in parentheses"),
            (CONDITION_KEYWORDS.contains(&name), "a condition, to be used in `verify`, `if` or `while`"),
            (names.zones.get(name).is_some(), "a zone"),
            (names.pieces.get(name).is_some(), "a piece"),
            (names.players.get(name).is_some(), "a player"),
            (names.directions.get(name).is_some(), "a direction"),
            (names.squares.get(name).is_some(), "a position"),
        ];
        meanings
            .iter()
            .find(|(applies, _)| *applies)
            .map(|(_, meaning)| format!("`{}` is {meaning}", shortened(name)))
    }
}
