//! The invariant: for each place, the contents that it may have.
//!
//! It relates A to B within a place, but says nothing of how one place depends on another. So it over-approximates
//! the reachable product states. It only ever grows.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use zrf_rules::{Id, Table, interpreter::Piece};

use crate::matching::ProductSquare;

/// What stands on a place in A and in B. A place that only one side has is empty on the other.
///
/// On a shared place both are empty, or have matched owners and types. They may differ in hidden state: in their
/// attributes, and in which of several merged types they are.
pub type Content = [Option<Piece>; 2];

/// Identifies a content within the domain of one place. It stays valid as the domain grows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ContentId(u32);

impl Id for ContentId {
    fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

pub struct Invariant {
    domains: Table<ProductSquare, IndexSet<Content, FxBuildHasher>>,
    tracks_attributes: bool,
    size: usize,
}

impl Invariant {
    /// Every domain is empty.
    pub(super) fn new(places: usize, tracks_attributes: bool) -> Self {
        Self { domains: Table::filled(places, IndexSet::default()), tracks_attributes, size: 0 }
    }

    /// Whether contents include attributes. If not, the invariant says instead that matched attributes are equal.
    pub fn tracks_attributes(&self) -> bool {
        self.tracks_attributes
    }

    /// A content without what the invariant does not track.
    pub fn abstraction(&self, content: Content) -> Content {
        if self.tracks_attributes {
            return content;
        }
        content.map(|piece| piece.map(|piece| Piece { attributes: 0, ..piece }))
    }

    /// Allows a content on a place. Returns its id if it is new.
    pub fn insert(&mut self, place: ProductSquare, content: Content) -> Option<ContentId> {
        let content = self.abstraction(content);
        let (index, is_new) = self.domains[place].insert_full(content);
        self.size += usize::from(is_new);
        is_new.then(|| ContentId::from_index(index))
    }

    /// `None` if the content is not allowed on the place.
    pub fn id_of(&self, place: ProductSquare, content: Content) -> Option<ContentId> {
        self.domains[place].get_index_of(&self.abstraction(content)).map(ContentId::from_index)
    }

    pub fn content(&self, place: ProductSquare, id: ContentId) -> Content {
        self.domains[place][id.index()]
    }

    pub fn places(&self) -> impl Iterator<Item = ProductSquare> + use<> {
        self.domains.ids()
    }

    pub fn domain(&self, place: ProductSquare) -> impl Iterator<Item = (ContentId, &Content)> {
        self.domains[place].iter().enumerate().map(|(index, content)| (ContentId::from_index(index), content))
    }

    pub fn domain_size(&self, place: ProductSquare) -> usize {
        self.domains[place].len()
    }

    /// The sum of the sizes of all domains. While it stays the same, so does the invariant.
    pub fn size(&self) -> usize {
        self.size
    }
}
