//! Writes a family of moves as `Step`, `Slide`, `Hop`, `Leap`, `Add`, or a move to a region.

use std::collections::BTreeSet;

use super::{
    actions::Mechanism,
    fitting::{Fit, Reach},
    patterns::{Pattern, Shape, families},
    scope::Scope,
};
use crate::{
    board::Tiling,
    text::expression::{TRUE, and, call, joined, list, when},
    unroll::UnrolledMove,
};

/// The directions of a square grid as a player sees them who faces north, in the order of the board's compass.
/// Ludii's `BR` and `BL` are right and left as seen when facing backward.
const RELATIVE_DIRECTIONS: [&str; 8] =
    ["Forward", "Rightward", "Backward", "Leftward", "FR", "BL", "BR", "FL"];

fn named(name: &str, condition: &str) -> String {
    if condition == TRUE { String::new() } else { format!("{name}:{condition}") }
}

fn applying(condition: &str, effects: &str) -> String {
    if condition == TRUE && effects.is_empty() {
        String::new()
    } else {
        call("apply", &[&named("if", condition), effects])
    }
}

/// No slide is longer than `size`.
fn slide_range(min: usize, max: Option<usize>, size: usize) -> String {
    match (min, max) {
        (1, None) => String::new(),
        (1, Some(max)) => format!("(between (max {max}))"),
        (_, Some(max)) if max == min => format!("(between (exact {max}))"),
        (_, max) => format!("(between (range {min} {}))", max.unwrap_or(size)),
    }
}

impl Scope<'_, '_> {
    /// The ludemes for as many of the moves as have one, and the other moves.
    pub fn ludemes<'m>(&self, moves: &[&'m UnrolledMove]) -> (Vec<String>, Vec<&'m UnrolledMove>) {
        let attempt = |prefers_target| {
            let patterns = moves.iter().filter_map(|step| self.pattern(step, prefers_target)).collect();
            let (mut texts, mut written) = (Vec::new(), Vec::new());
            for family in families(patterns) {
                let members: Vec<_> = family.members.iter().collect();
                let (fits, unfit) = self.fits(&members);
                texts.extend(fits.iter().map(|fit| self.ludeme(fit, members[0])));
                let is_written = |member: &&Pattern| !unfit.iter().any(|other| std::ptr::eq(*other, *member));
                written.extend(
                    members
                        .into_iter()
                        .filter(is_written)
                        .flat_map(|member| &member.moves)
                        .map(|&step| std::ptr::from_ref(step)),
                );
            }
            let written = BTreeSet::from_iter(written);
            (
                texts,
                moves
                    .iter()
                    .copied()
                    .filter(|&step| !written.contains(&std::ptr::from_ref(step)))
                    .collect::<Vec<_>>(),
            )
        };
        let first: (Vec<String>, _) = attempt(true);
        // The choice shows only where a site is found from another.
        if first.1.is_empty() && first.0.iter().all(|text| !text.contains("(ahead ")) {
            return first;
        }
        let cost = |(texts, others): &(Vec<String>, Vec<_>)| {
            (others.len(), texts.iter().map(String::len).sum::<usize>())
        };
        std::cmp::min_by_key(first, attempt(false), cost)
    }

    fn ludeme(&self, fit: &Fit, pattern: &Pattern) -> String {
        let actions = &pattern.rule.actions;
        let effects = match actions.mechanism {
            Mechanism::Travel { .. } => actions.effects(self, pattern.target.may_be_occupied()),
            Mechanism::Add(_) | Mechanism::Select(_) => String::new(),
        };
        let origin = self.origin(pattern.moves[0], "(site)");
        let moves = match (&fit.reach, &actions.mechanism) {
            (reach, mechanism) if *reach == Reach::Anywhere || pattern.rule.corner.is_some() => {
                let (region, condition) = self.targets(fit, pattern);
                match mechanism {
                    Mechanism::Travel { .. } => {
                        let from = super::actions::argument("from", &origin);
                        format!(
                            "(move {from} {})",
                            call("to", &[&region, &named("if", &condition), &applying(TRUE, &effects)])
                        )
                    }
                    Mechanism::Add(piece) => {
                        format!("(move Add {piece} {})", call("to", &[&region, &named("if", &condition)]))
                    }
                    Mechanism::Select(_) => format!(
                        "(forEach Site {region} {})",
                        when(&condition, &actions.selection(&origin, "(site)"))
                    ),
                }
            }
            (_, Mechanism::Select(_)) => {
                let (name, arguments) = self.movement(fit, pattern, "");
                format!(
                    "(forEach Site (sites To ({} {arguments})) {})",
                    name.to_lowercase(),
                    actions.selection(&origin, "(site)")
                )
            }
            _ => {
                let (name, arguments) = self.movement(fit, pattern, &effects);
                call("move", &[name, &arguments])
            }
        };
        let has_corner = self.corner(pattern).map(|corner| format!("(!= {corner} (from))"));
        when(
            &and(has_corner.into_iter().chain([fit.of_origin.clone()]).chain(pattern.rule.of_origin.clone())),
            &actions.completed(&moves),
        )
    }

    fn corner(&self, pattern: &Pattern) -> Option<String> {
        Some(format!("(ahead (from) {})", self.writer.board.compass[pattern.rule.corner?].name))
    }

    /// The region and the condition of a move that Ludii has no pattern for.
    fn targets(&self, fit: &Fit, pattern: &Pattern) -> (String, String) {
        let (board, mut holds) = (&self.writer.board, self.writer.holds(self.view, "(to)", &pattern.target));
        let region = match (self.corner(pattern), &fit.reach) {
            (Some(corner), &Reach::Slide { min, max }) => {
                let directions = list(fit.directions.iter().map(|&direction| board.compass[direction].name));
                let range = slide_range(min, max, board.size());
                format!(
                    "(sites To {})",
                    call(
                        "slide",
                        &[
                            &format!("(from {corner}) (directions {directions})"),
                            &range,
                            "(to if:(is Occupied (to)))"
                        ]
                    )
                )
            }
            _ if pattern.target == self.writer.pieces.empty() => {
                holds = TRUE.into();
                "(sites Empty)".into()
            }
            _ => "(sites Board)".into(),
        };
        let goes_anywhere = (pattern.shape == Shape::Jump && pattern.target.may_be_occupied())
            .then(|| "(!= (to) (from))".into());
        (
            region,
            and([fit.of_target.clone(), holds]
                .into_iter()
                .chain(goes_anywhere)
                .chain(pattern.rule.of_target.clone())),
        )
    }

    /// The name of the ludeme, and its arguments.
    fn movement(&self, fit: &Fit, pattern: &Pattern, effects: &str) -> (&'static str, String) {
        let (writer, rule, directions) = (self.writer, &pattern.rule, self.directions(&fit.directions));
        let holds = |contents| writer.holds(self.view, "(to)", contents);
        let admits = |contents: String| {
            and([fit.of_target.clone(), contents].into_iter().chain(rule.of_target.clone()))
        };
        let plain_to = || {
            format!("(to if:{} {})", admits(holds(&pattern.target)), applying(TRUE, effects))
                .replace(" )", ")")
        };
        let join = |parts: &[&str]| joined(parts);
        match fit.reach {
            Reach::Slide { max: Some(1), .. } => ("Step", join(&[&directions, &plain_to()])),
            Reach::Slide { min, max } => {
                let range = slide_range(min, max, writer.board.size());
                let victims = &pattern.target & &writer.pieces.occupied();
                let stops = if victims.is_none() { String::new() } else { format!("if:{}", holds(&victims)) };
                let lands = admits(if pattern.target.may_be_empty() {
                    TRUE.into()
                } else {
                    "(is Occupied (to))".into()
                });
                let to = call("to", &[&stops, &applying(&lands, effects)]);
                ("Slide", join(&[&directions, &range, if to == "(to)" { "" } else { &to }]))
            }
            Reach::Hop { is_long_before, is_long_after } => {
                let distance = |name, is_long| {
                    if is_long { format!("{name}:{}", writer.board.size()) } else { String::new() }
                };
                let between = call(
                    "between",
                    &[
                        &distance("before", is_long_before),
                        &distance("after", is_long_after),
                        &format!("if:{}", rule.of_hurdle),
                    ],
                );
                let to = match (is_long_before || is_long_after) && !pattern.target.may_be_empty() {
                    true => format!(
                        "(to if:(is Empty (to)) {})",
                        applying(&admits(holds(&pattern.target)), effects)
                    ),
                    false => plain_to(),
                };
                ("Hop", join(&[&directions, &between, &to]))
            }
            Reach::Leap(ref offsets) => ("Leap", join(&[&writer.walks(offsets).text(), &plain_to()])),
            Reach::Anywhere => unreachable!("it is written as a move to a region"),
        }
    }

    fn directions(&self, directions: &BTreeSet<usize>) -> String {
        let (writer, board) = (self.writer, &self.writer.board);
        if board.tiling == Tiling::Graph {
            return "Orthogonal".into();
        }
        if let Some((name, _)) =
            board.direction_classes().into_iter().find(|(_, class)| class.iter().eq(directions))
        {
            return name.into();
        }
        // The compass has the orthogonal directions and then the diagonal ones, each clockwise.
        let turned = |direction: usize| direction / 4 * 4 + (direction + 2) % 4;
        let facing = writer.facing.filter(|_| self.view.is_relative && board.tiling != Tiling::Hexagons);
        let is_one_sided = |&direction: &usize| {
            board.compass[direction].vector.1 != 0 && !directions.contains(&turned(direction))
        };
        let names: Vec<_> = match facing.filter(|_| directions.iter().any(is_one_sided)) {
            Some(facing) => {
                let faces_north = facing[writer.seats.number(self.view.player) - 1];
                let own: BTreeSet<_> = directions
                    .iter()
                    .map(|&direction| if faces_north { direction } else { turned(direction) })
                    .collect();
                let names = own.iter().map(|&direction| RELATIVE_DIRECTIONS[direction]);
                // On the points of a grid, only the orthogonal directions count as adjacent.
                if board.tiling == Tiling::Points
                    && own.iter().any(|&direction| board.compass[direction].is_diagonal)
                {
                    return format!("(directions {} of:All)", list(names));
                }
                names.collect()
            }
            None => directions.iter().map(|&direction| board.compass[direction].name).collect(),
        };
        if let [only] = names[..] { only.into() } else { format!("(directions {})", list(names)) }
    }
}
