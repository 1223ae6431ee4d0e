//! One case in which a move of the source can be made: a test for each of some squares.

use smallvec::{SmallVec, smallvec};
use zrf_engine::ground::{self, Atom, Class, Colours};
use zrf_rules::{Attribute, Id, Player, Rules, Square, interpreter::Piece};

/// A conjunction of tests.
#[derive(Clone, Default)]
pub(in crate::lift) struct Branch {
    /// Each square comes once.
    pub squares: Vec<(Square, ContentTest)>,
    /// The answers to the questions about attacks and the last move.
    pub facts: Vec<(Atom, bool)>,
    /// None of these may hold.
    pub exclusions: Vec<Branch>,
}

/// What a square may hold: the contents of any one of these cases.
#[derive(Clone, PartialEq)]
pub(in crate::lift) struct ContentTest(pub SmallVec<[ContentCase; 1]>);

#[derive(Clone, PartialEq)]
pub(in crate::lift) struct ContentCase {
    pub colours: Colours,
    /// The answers to the questions that are about more than colour.
    pub classes: Vec<(Class, bool)>,
}

impl From<Colours> for ContentTest {
    fn from(colours: Colours) -> Self {
        Self(smallvec![ContentCase { colours, classes: Vec::new() }])
    }
}

impl ContentTest {
    /// The test for just this content, as far as its colour, its type and some attributes tell.
    pub fn of(content: Option<Piece>, mover: Player, attribute_mask: u64) -> Self {
        let Some(piece) = content else { return Colours::EMPTY.into() };
        let attributes =
            (0..u64::BITS as usize).filter(|bit| attribute_mask >> bit & 1 == 1).map(Attribute::from_index);
        let classes = attributes.map(|attribute| (Class::Attribute(attribute), piece.has(attribute)));
        Self(smallvec![ContentCase {
            colours: if piece.owner == mover { Colours::FRIEND } else { Colours::ENEMY },
            classes: classes.chain([(Class::Type(piece.kind), true)]).collect(),
        }])
    }

    /// Adds a case to those that pass.
    pub fn add(&mut self, case: ContentCase) {
        match self.0.iter_mut().find(|known| known.classes == case.classes) {
            Some(known) => known.colours = known.colours.or(case.colours),
            None => self.0.push(case),
        }
    }
}

impl Branch {
    /// The tests of a path through a ground diagram.
    pub fn of_path(path: &ground::Path) -> Self {
        let mut branch = Self::default();
        branch.squares.extend(path.colours.iter().map(|&(square, colours)| (square, colours.into())));
        for &(atom, answer) in &path.others {
            let Atom::Holds(square, class) = atom else {
                branch.facts.push((atom, answer));
                continue;
            };
            if branch.test_on(square).is_none() {
                branch.squares.push((square, Colours::ANY.into()));
            }
            let tests = branch.squares.iter_mut().filter(|(tested, _)| *tested == square);
            tests.for_each(|(_, test)| test.0[0].classes.push((class, answer)));
        }
        branch
    }

    /// The same, with another test of one square.
    pub fn with_test(&self, square: Square, test: ContentTest) -> Self {
        let others = self.squares.iter().filter(|(tested, _)| *tested != square).cloned();
        Self { squares: others.chain([(square, test)]).collect(), ..self.clone() }
    }

    pub fn test_on(&self, square: Square) -> Option<&ContentTest> {
        self.squares.iter().find(|(tested, _)| *tested == square).map(|(_, test)| test)
    }

    /// The colours that a square may have.
    pub fn colours_of(&self, square: Square) -> Colours {
        let of_test =
            |test: &ContentTest| test.0.iter().fold(Colours::NONE, |all, case| all.or(case.colours));
        self.test_on(square).map_or(Colours::ANY, of_test)
    }

    /// Itself, and then its exclusions.
    pub fn with_exclusions(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.exclusions)
    }

    /// The classes other than colours that it asks about.
    pub fn classes(&self) -> impl Iterator<Item = Class> {
        let squares = self.with_exclusions().flat_map(|branch| &branch.squares);
        let cases = squares.flat_map(|(_, test)| &test.0);
        cases.flat_map(|case| &case.classes).map(|&(class, _)| class)
    }

    /// Whether the test of this square passes, for a player who moves, if it holds `content`.
    pub fn allows(&self, square: Square, content: Option<Piece>, player: Player, rules: &Rules) -> bool {
        let colour = match content {
            None => Colours::EMPTY,
            Some(piece) if piece.owner == player => Colours::FRIEND,
            Some(_) => Colours::ENEMY,
        };
        let passes = |case: &ContentCase| {
            case.colours.includes(colour)
                && case.classes.iter().all(|&(class, answer)| class.has(content, player, rules) == answer)
        };
        self.test_on(square).is_none_or(|test| test.0.iter().any(passes))
    }

    /// Keeps only the tests that the other has too, or only those that it lacks.
    pub fn retain_by(&mut self, other: &Self, is_shared: bool) {
        self.squares.retain(|test| other.squares.contains(test) == is_shared);
        self.facts.retain(|fact| other.facts.contains(fact) == is_shared);
    }
}
