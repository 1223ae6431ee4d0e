//! Ground moves and their conditions in words.

use zrf::{
    ground::{Atom, Class, Colours, GroundMove, Occupancy, Path},
    ir::{
        MoveType, Player, Square, Vocabulary,
        interpreter::{Effect, Piece},
    },
};

/// As in `e5 - d6, capture d5`.
pub(super) fn move_text(
    names: &Vocabulary,
    step: &GroundMove,
    effects: &[(Square, Effect)],
    is_drop: bool,
) -> String {
    let mut parts = Vec::new();
    for &(from, to) in &step.legs {
        let (from, to) = (&names.squares[from], &names.squares[to]);
        parts.push(if is_drop { format!("drop {to}") } else { format!("{from} - {to}") });
    }
    parts.extend(effects.iter().map(|&(square, effect)| effect_text(names, &names.squares[square], effect)));
    if step.add.is_copy {
        parts.push("as a copy".into());
    }
    if !step.add.promotions.is_empty() {
        let kinds: Vec<_> = step.add.promotions.iter().map(|&kind| &names.pieces[kind]).collect();
        parts.push(format!("promoting to {}", kinds.join(" or ")));
    }
    if let Some(continuation) = step.add.continuation {
        parts.push(match continuation.move_type {
            Some(move_type) => format!("going on with {}", &names.move_types[move_type]),
            None => "going on".into(),
        });
    }
    parts.join(", ")
}

fn effect_text(names: &Vocabulary, square: &str, effect: Effect) -> String {
    match effect {
        Effect::Capture => format!("capture {square}"),
        Effect::Flip => format!("flip {square}"),
        Effect::Create(owner, kind) => {
            format!("create {} {} {square}", &names.players[owner], &names.pieces[kind])
        }
        Effect::ChangeType(kind) => format!("{square} becomes {}", &names.pieces[kind]),
        Effect::ChangeOwner(owner) => format!("{square} goes to {}", &names.players[owner]),
        Effect::SetAttribute(attribute, value) => {
            format!("{square} {} = {value}", &names.attributes[attribute])
        }
    }
}

/// As in `a3 empty, b4 not attacked`. Colours that `occupancy` rules out are not mentioned.
pub(super) fn condition_text(
    names: &Vocabulary,
    path: &Path,
    mover: Player,
    occupancy: Option<&Occupancy>,
) -> String {
    let mut parts = Vec::new();
    for &(square, colours) in &path.colours {
        let names_a_piece = |&(atom, answer): &(Atom, bool)| {
            answer && matches!(atom, Atom::Holds(tested, _) if tested == square)
        };
        let is_implied = colours == Colours::EMPTY.others() && path.others.iter().any(names_a_piece);
        if colours == Colours::ANY || is_implied {
            continue;
        }
        let possible =
            occupancy.map_or(colours, |occupancy| colours.and(possible_colours(occupancy, square, mover)));
        let shown = if possible == Colours::NONE { colours } else { possible };
        parts.push(format!("{} {}", &names.squares[square], colours_text(shown)));
    }
    parts.extend(path.others.iter().map(|&(atom, answer)| atom_text(names, atom, answer)));
    parts.join(", ")
}

fn possible_colours(occupancy: &Occupancy, square: Square, mover: Player) -> Colours {
    let colour = |content: Option<Piece>| match content {
        None => Colours::EMPTY,
        Some(piece) if piece.owner == mover => Colours::FRIEND,
        Some(_) => Colours::ENEMY,
    };
    occupancy.contents(square).map(colour).fold(Colours::NONE, Colours::or)
}

fn colours_text(colours: Colours) -> String {
    let words = [(Colours::EMPTY, "empty"), (Colours::FRIEND, "friend"), (Colours::ENEMY, "enemy")];
    let included = words.into_iter().filter(|&(colour, _)| colours.includes(colour));
    included.map(|(_, word)| word).collect::<Vec<_>>().join("|")
}

/// A test that asks about more than colour.
fn atom_text(names: &Vocabulary, atom: Atom, answer: bool) -> String {
    let by = |word: &str, move_type: Option<MoveType>| match move_type {
        Some(move_type) => format!("{word} by {}", &names.move_types[move_type]),
        None => word.into(),
    };
    let (square, property): (_, String) = match atom {
        Atom::Holds(square, Class::Type(kind)) => (square, names.pieces[kind].into()),
        Atom::Holds(square, Class::Attribute(attribute)) => (square, names.attributes[attribute].into()),
        Atom::Holds(square, _) => (square, "neutral".into()),
        Atom::LastFrom(square) => (square, "last-from".into()),
        Atom::LastTo(square) => (square, "last-to".into()),
        Atom::Attacked(square, move_type) => (square, by("attacked", move_type)),
        Atom::Defended(square, move_type) => (square, by("defended", move_type)),
    };
    format!("{} {}{property}", &names.squares[square], if answer { "" } else { "not " })
}
