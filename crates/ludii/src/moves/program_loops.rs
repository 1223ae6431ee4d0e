//! Writes blocks that differ only in their directions and squares as one loop of a [program](super::program).
//!
//! ZRF has no loop over directions, so authors expand one macro for each. Ludii limits the length of a game, and this
//! undoes that expansion.

use zrf_rules::{Id, Step, program::Place};

use super::program::{CURSOR, Program};
use crate::{
    Writer,
    text::expression::{in_order, list, plus, set_var, together, var},
};

/// Stands for a place in a [`Template`], on both sides of its index. No text from a rule file has it.
pub const PLACEHOLDER: char = '\u{1}';
/// The index of the block within its loop.
const BLOCK: &str = "block";

/// The text of a block, without its steps and squares.
pub struct Template {
    pub text: String,
    pub places: Vec<Place>,
}

impl Template {
    /// A step and a square are tested differently, so their texts differ wherever that matters.
    fn is_like(&self, other: &Self) -> bool {
        let sorts = |places: &[Place]| places.iter().map(std::mem::discriminant).collect::<Vec<_>>();
        self.text == other.text && sorts(&self.places) == sorts(&other.places)
    }

    fn filled(&self, mut text_of: impl FnMut(usize) -> String) -> String {
        let parts = self.text.split(PLACEHOLDER).enumerate();
        parts
            .map(|(index, part)| {
                part.parse().ok().filter(|_| index % 2 == 1).map_or(part.into(), &mut text_of)
            })
            .collect()
    }
}

impl Program<'_, '_> {
    /// The order of blocks does not matter, since each starts afresh.
    pub(super) fn with_loops(&self, blocks: Vec<Template>) -> Vec<String> {
        let mut groups: Vec<Vec<Template>> = Vec::new();
        for block in blocks {
            match groups.iter_mut().find(|group| group[0].is_like(&block)) {
                Some(group) => group.push(block),
                None => groups.push(vec![block]),
            }
        }
        groups.iter().map(|group| self.as_loop(group)).collect()
    }

    fn as_loop(&self, blocks: &[Template]) -> String {
        let mut parameters: Vec<Vec<Place>> = Vec::new();
        let name = |index: usize| format!("place-{}", index + 1);
        let body = blocks[0].filled(|index| {
            let places: Vec<_> = blocks.iter().map(|block| block.places[index]).collect();
            if places.iter().all(|&place| place == places[0]) {
                return self.fixed_place(places[0]);
            }
            let is_step = matches!(places[0], Place::Step(_));
            let parameter = parameters.iter().position(|known| *known == places).unwrap_or_else(|| {
                parameters.push(places);
                parameters.len() - 1
            });
            if is_step { self.linked_site(&var(&name(parameter))) } else { var(&name(parameter)) }
        });
        if parameters.is_empty() {
            return body;
        }
        let bind = together(
            parameters.iter().enumerate().map(|(index, places)| set_var(&name(index), self.value_of(places))),
        );
        let pass = in_order([bind, body, set_var(BLOCK, plus(&var(BLOCK), 1))]);
        in_order([set_var(BLOCK, 0), format!("(while (< {} {}) {pass})", var(BLOCK), blocks.len())])
    }

    /// For the current block: a site, or where a step's part of the table of links starts.
    fn value_of(&self, places: &[Place]) -> String {
        let Writer { rules, board, seats, .. } = self.writer;
        let values_for = |player| {
            let value = |&place: &Place| match place {
                Place::Step(step) => self.first_link(rules.board.oriented(step, player)).to_string(),
                Place::Square(square) => board.sites[square].map_or("-1".into(), |site| site.to_string()),
                Place::Cursor => unreachable!("the cursor is the same in every block"),
            };
            places.iter().map(value).collect::<Vec<_>>()
        };
        let own = values_for(self.view.player);
        if !self.view.is_relative || seats.sides.iter().all(|&side| values_for(side) == own) {
            return format!("(arrayValue (array {}) index:{})", list(own), var(BLOCK));
        }
        let all = list(seats.sides.iter().flat_map(|&side| values_for(side)));
        format!("(arrayValue (array {all}) index:(+ {} (* {} (- (mover) 1))))", var(BLOCK), places.len())
    }

    /// Each part has an entry for the cursor -1 before those of the sites.
    fn first_link(&self, step: Step) -> usize {
        let Writer { rules, board, .. } = self.writer;
        let part = match step {
            Step::Along(direction) => direction.index(),
            Step::Against(direction) => rules.names.directions.len() + direction.index(),
        };
        part * (board.size() + 1) + 1
    }

    fn linked_site(&self, first_link: &str) -> String {
        let Writer { rules, board, .. } = self.writer;
        let directions = || rules.names.directions.ids();
        let steps = directions().map(Step::Along).chain(directions().map(Step::Against));
        let part = |step| {
            let first = self.first_link(step);
            std::iter::once((first - 1, None))
                .chain((0..board.size()).map(move |from| (first + from, board.follow(rules, from, step))))
        };
        let site =
            || self.writer.site_from_table("links", steps.flat_map(part), &format!("(+ {} #1)", var(CURSOR)));
        let body = self.writer.linked_site.get_or_init(|| format!("(max -1 {})", site()));
        self.writer.define(
            "Linked",
            "The site one step from the cursor, in the direction whose links start at #1.",
            body,
            &[first_link],
        )
    }
}
