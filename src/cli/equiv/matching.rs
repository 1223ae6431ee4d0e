//! A matching, by name.

use zrf::{
    Rules,
    internals::equiv::{Comparison, Groups, SIDES, Side},
    ir::{Id, Names},
};

/// The things of one kind. A group that is empty on one side has no counterpart.
pub(super) type Named<'r> = Vec<[Vec<&'r str>; 2]>;

/// The players, the squares and the pieces. Types that can never come on the board are left out.
pub(super) fn named<'r>(rules: [&'r Rules; 2], comparison: &Comparison) -> [(&'static str, Named<'r>); 3] {
    let (matching, names) = (&comparison.matching, rules.map(|rules| &rules.names));
    let is_live =
        |side: Side, kind| comparison.live_kinds[side].as_ref().is_none_or(|live| live.contains(&kind));
    let is_square = |side: Side, square| {
        matching.squares.shared(side, square).is_some() || rules[side].board.is_live(square)
    };
    [
        ("players", of(&matching.players, names.map(|names| &names.players), |_, _| true)),
        ("squares", of(&matching.squares, names.map(|names| &names.squares), is_square)),
        ("pieces", of(&matching.pieces, names.map(|names| &names.pieces), is_live)),
    ]
}

fn of<'r, I: Id + PartialEq>(
    groups: &Groups<I>,
    names: [&'r Names<I>; 2],
    counts: impl Fn(Side, I) -> bool,
) -> Named<'r> {
    let members = |group, side: Side| {
        groups
            .members(group, side)
            .iter()
            .filter(|&&id| counts(side, id))
            .map(|&id| &names[side][id])
            .collect()
    };
    let all = groups.all().map(|group| SIDES.map(|side| members(group, side)));
    all.filter(|[a, b]: &[Vec<_>; 2]| !a.is_empty() || !b.is_empty()).collect()
}

/// One line of prose: the pairs that differ in name, how many do not, and what is left out.
pub(super) fn summary(groups: &Named) -> String {
    let (matched, alone): (Vec<_>, Vec<_>) = groups.iter().partition(|[a, b]| !a.is_empty() && !b.is_empty());
    let (same, renamed): (Vec<_>, Vec<_>) = matched.into_iter().partition(|[a, b]| a == b && a.len() == 1);
    let mut parts = Vec::new();
    if !renamed.is_empty() {
        parts.push(
            renamed
                .iter()
                .map(|[a, b]| format!("{}={}", a.join("/"), b.join("/")))
                .collect::<Vec<_>>()
                .join(", "),
        );
    }
    if !same.is_empty() {
        parts.push(format!("{}{} by name", same.len(), if renamed.is_empty() { "" } else { " more" }));
    }
    let [a, b] =
        SIDES.map(|side| alone.iter().flat_map(|group| group[side].iter().copied()).collect::<Vec<_>>());
    let lists = if a == b { vec![("both", a)] } else { vec![("A", a), ("B", b)] };
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    parts.extend(lists.map(|(whose, names)| format!("left out of {whose}: {}", names.join(" "))));
    parts.join("; ")
}
