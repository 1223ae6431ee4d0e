//! Writes a move [leg by leg](crate::unroll::Binding), with a loop over the sites on which each slide may end.

use std::{collections::BTreeSet, rc::Rc};

use super::scope::Scope;
use crate::{
    text::{
        expression::{FALSE, call, not},
        names::camel_case,
        tree::Tree,
    },
    unroll::{Binding, Site, Slide, UnrolledMove, Variable},
};

/// Ludii reads `#10` as `#1` and a zero.
const MAX_PARAMETERS: usize = 9;

impl Scope<'_, '_> {
    /// `moves` writes the body of the loop.
    pub(super) fn for_each(&self, binding: &Binding, moves: impl FnOnce(&Self) -> String) -> String {
        let (body, region) = (moves(&self.within(binding)), self.region_of(binding));
        match binding.variable {
            _ if body.is_empty() => body,
            Variable::Site => format!("(forEach Site {region} {body})"),
            Variable::Value => format!("(forEach Value (array {region}) {body})"),
        }
    }

    pub(super) fn within(&self, binding: &Binding) -> Self {
        self.naming(binding, if binding.variable == Variable::Site { "(site)" } else { "(value)" })
    }

    fn naming(&self, binding: &Binding, name: &'static str) -> Self {
        let mut scope = self.clone();
        scope.names.retain(|&(_, hidden)| hidden != name);
        scope.names.push((Site::of(binding.anchor), name));
        scope.domains.bind(binding.anchor, &binding.sites);
        scope
    }

    fn region_of(&self, binding: &Binding) -> String {
        let Some(Slide { from, direction, most_steps, passable }) = &binding.slide else {
            return self.writer.region_for(self.view, &binding.sites);
        };
        let (from, direction) = (self.site(*from), self.writer.board.compass[*direction].name);
        if !binding.contents.is_anything() {
            let sought = if binding.contents.may_be_empty() { "Empty" } else { "Piece" };
            return format!("(sites LineOfSight {sought} at:{from} {direction})");
        }
        let stop = match &*not(&self.naming(binding, "(to)").formula(passable)) {
            FALSE => String::new(),
            is_blocked => format!("stop:{is_blocked} stopIncluded:True"),
        };
        let distance = most_steps.map_or(String::new(), |steps| format!("distance:{steps}"));
        call("sites Direction", &[&format!("from:{from}"), direction, &stop, &distance])
    }

    /// One text for each path. Those that differ only in their directions call one define. It also gives the length
    /// of all that is written.
    pub(super) fn paths(
        &self,
        moves: &[&UnrolledMove],
        text_of: impl Fn(&[&UnrolledMove]) -> String,
    ) -> (Vec<String>, usize) {
        let first_loop = |step: &UnrolledMove| step.path.bindings().next().map(Rc::as_ptr);
        let texts: Vec<_> = moves
            .chunk_by(|one, other| first_loop(one) == first_loop(other))
            .map(text_of)
            .filter(|text| !text.is_empty())
            .collect();
        let templates: Vec<_> = texts.iter().map(|text| self.template(text)).collect();
        let name = format!("{}Path", camel_case(&self.writer.rules.names.pieces[self.kind]));
        let shared = |(text, (body, directions)): (String, &(String, Vec<&str>))| {
            let is_repeated = templates.iter().filter(|(other, _)| other == body).count() > 1;
            if is_repeated && directions.len() <= MAX_PARAMETERS {
                self.writer.define(&name, "One way in which the piece moves. The arguments are the directions that it takes and looks in.", body, directions)
            } else {
                text
            }
        };
        let bodies: BTreeSet<_> = templates.iter().map(|(body, _)| body).collect();
        let length = bodies.iter().map(|body| body.len()).sum();
        (texts.into_iter().zip(&templates).map(shared).collect(), length)
    }

    /// A text with parameters for its directions, and those directions.
    fn template(&self, text: &str) -> (String, Vec<&'static str>) {
        let mut directions = Vec::new();
        let body = Tree::parse(text).with_words(&mut |word| {
            let name = self.writer.board.compass.iter().find(|compass| compass.name == word)?.name;
            directions.extend((!directions.contains(&name)).then_some(name));
            Some(Tree::Word(format!("#{}", 1 + directions.iter().position(|&known| known == name)?)))
        });
        (body.to_string(), directions)
    }
}
