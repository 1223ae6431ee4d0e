//! A file together with those that it is read with, for an editor. None of them has to be free of faults.

use std::sync::Arc;

use zrf_base::{
    diagnostic::{Origin, Result},
    limits,
    source::Location,
};

use super::{
    expand::Expander,
    include::{Includer, find, included_names, read_text},
    macros::Macros,
    parse::parse,
    print::print,
    tokens::heads,
};

/// Files near a part that are read to see whether they include it, and files in one family.
const MOST_FILES: usize = 200;

pub struct Family {
    /// The file that has the game, or else the outermost one, and then all that it includes.
    pub members: Vec<(Location, Arc<Origin>)>,
    /// For each, the offsets of the `include`s that first lead to it.
    pub ways: Vec<Vec<usize>>,
}

impl Family {
    pub fn of(file: &Location) -> Result<Self> {
        let own = Self::headed_by(file)?;
        if own.has_game() {
            return Ok(own);
        }
        let near = file.surroundings().flat_map(|folder| folder.children().collect::<Vec<_>>());
        let heads = near.filter(|other| other.has_extension("zrf")).take(MOST_FILES);
        let mut families = heads.filter_map(|head| Self::headed_by(&head).ok());
        Ok(families.find(|family| family.has(file) && family.has_game()).unwrap_or(own))
    }

    fn headed_by(head: &Location) -> Result<Self> {
        let mut family = Self { members: vec![(head.clone(), read_text(head)?.0)], ways: vec![Vec::new()] };
        let mut read = 0;
        while let Some((file, origin)) = family.members.get(read).cloned() {
            for name in included_names(origin.text()) {
                let new = family
                    .included(&file, name)
                    .filter(|new| !family.has(new) && family.members.len() < MOST_FILES);
                if let Some(member) = new.and_then(|new| Some((new.clone(), read_text(&new).ok()?.0))) {
                    let offset = name.as_ptr().addr() - origin.text().as_ptr().addr();
                    family.ways.push([&family.ways[read][..], &[offset]].concat());
                    family.members.push(member);
                }
            }
            read += 1;
        }
        Ok(family)
    }

    pub fn head(&self) -> &Location {
        &self.members[0].0
    }

    pub fn has(&self, file: &Location) -> bool {
        self.members.iter().any(|(member, _)| member.path() == file.path())
    }

    fn has_game(&self) -> bool {
        self.members.iter().any(|(_, origin)| heads(origin.text()).any(|(head, _)| head == "game"))
    }

    /// The file that an `include` in one of the members names.
    pub fn included(&self, member: &Location, name: &str) -> Option<Location> {
        find(&[self.head().clone(), member.clone()], name)
    }

    /// What the text of a macro call becomes.
    pub fn expansion(&self, call: &str) -> Result<String> {
        let (head, origin) = &self.members[0];
        let (macros, _) = Macros::extract(&Includer::new().items(origin, Some(head))?)?;
        let call = parse(&Origin::file(String::new(), call.into()), &mut { limits::WRITTEN_ITEMS })?;
        let (mut expander, mut text) = (Expander::new(&macros), String::new());
        for item in expander.top_level(&call)? {
            print(&expander.fully(&item)?, &mut text);
        }
        Ok(text)
    }
}
