//! A definition's side effects as `custodial` and `sites Around`.
//!
//! They see the board after the move, as Ludii's consequences do. So the plain ones are taken out of the definition
//! before its blocks are built, and written once for all moves. Any other stays in the blocks, and is unrolled.

use std::collections::{BTreeMap, BTreeSet};

use fixedbitset::FixedBitSet;
use zrf_definition::{
    Captures, Cell, Definition, Effect, Heading, Leg, Motion, Path, PieceId, PieceSet, Place, Probe, Range,
    Seat, SideEffect, Start, Test, Trigger, Zone,
};
use zrf_rules::{Id, PieceType, Player, Rules, interpreter};

use super::{Occupant, Origin, Scope};
use crate::{
    Technique, Writer,
    board::Board,
    equipment::{Contents, View},
    text::expression::{and, can_move, followed_by, together, when},
    unroll::{Atom, Domains, Formula, Site},
};

enum Routes<'d> {
    /// Routes that are alike in each of some directions, with the legs of one.
    Around { legs: Vec<Leg>, directions: &'static str },
    /// One route of single steps.
    Fixed(&'d Path),
}

/// The side effects that are written as consequences.
pub struct Consequences<'d> {
    definition: &'d Definition,
    effects: Vec<Consequence<'d>>,
}

struct Consequence<'d> {
    effect: &'d SideEffect,
    routes: Vec<Routes<'d>>,
    /// Each type whose moves have it, with whether those are its drops.
    causes: Vec<(PieceId, bool)>,
}

impl<'d> Consequences<'d> {
    /// `None` unless the game has side effects, and every one is plain. They must all see the same board.
    pub fn of(definition: &'d Definition, rules: &Rules, board: &Board) -> Option<Self> {
        let paths = || definition.pieces.iter().flat_map(|piece| &piece.paths);
        // A route sees the origin as empty, and Ludii sees the copy there.
        let tells_copy = definition.side_effect_routes().flat_map(Path::tests).any(|test| {
            test.contents.friends != if test.contents.is_empty { PieceSet::ALL } else { PieceSet::NONE }
        });
        let only_travels = |path: &Path| {
            let is_unseen = |effect| matches!(effect, Effect::Capture | Effect::Disturb);
            path.landing.is_some()
                && !(path.leaves_copy && tells_copy)
                && path.side_effects.is_empty()
                && path.effects().all(is_unseen)
        };
        let is_plain_piece = |piece: &zrf_definition::Piece| {
            !piece.is_immune && !piece.is_shared && piece.castlings.is_empty() && piece.stack.is_none()
        };
        let counts_as_attack = crate::play::tests_attacks(rules) && !definition.attacks_only_by_landing;
        let is_plain = !definition.side_effects.is_empty()
            && paths().all(only_travels)
            && definition.pieces.iter().all(is_plain_piece)
            && definition.hands.captures == Captures::Leave
            && definition.surround.is_none()
            && rules.turns.iter().all(|turn| turn.player == turn.owner && rules.is_side(turn.player))
            && !counts_as_attack;
        let with_routes = |effect: &'d SideEffect| {
            let applies_plainly =
                effect.zone.is_none() && matches!(effect.on, Trigger::Any | Trigger::Move | Trigger::Drop);
            let routes = routes(definition, rules, board, effect).filter(|_| applies_plainly)?;
            Some(Consequence { effect, routes, causes: causes(definition, effect)? })
        };
        let effects =
            definition.side_effects.iter().map(with_routes).collect::<Option<_>>().filter(|_| is_plain)?;
        Some(Self { definition, effects })
    }

    /// The definition without them.
    pub fn remainder(&self) -> Definition {
        Definition { side_effects: Vec::new(), ..self.definition.clone() }
    }

    pub fn may_capture(&self) -> bool {
        self.effects.iter().any(|each| each.effect.effects().any(|effect| effect == Effect::Capture))
    }
}

/// `None` unless the moves of each type all have the side effect or all lack it, and so do its drops.
fn causes(definition: &Definition, effect: &SideEffect) -> Option<Vec<(PieceId, bool)>> {
    let mut answers = BTreeMap::new();
    for piece in 0..definition.pieces.len() {
        for path in definition.all_paths(piece) {
            let has_it = definition.side_effects_of(piece, &path).any(|own| std::ptr::eq(own, effect));
            if *answers.entry((piece, path.is_drop)).or_insert(has_it) != has_it {
                return None;
            }
        }
    }
    Some(answers.into_iter().filter(|&(_, has_it)| has_it).map(|(cause, _)| cause).collect())
}

/// Whether it asks only about owners and types.
fn is_plain_test(test: &Test, piece_count: usize) -> bool {
    let tells_moved = |set: PieceSet| (0..piece_count).any(|piece| set.tells_apart(piece));
    *test == Test::of(test.contents)
        && !tells_moved(test.contents.friends)
        && !tells_moved(test.contents.enemies)
}

fn is_plain_leg(leg: &Leg, piece_count: usize) -> bool {
    let changes_piece =
        |effect: &Effect| matches!(effect, Effect::Capture | Effect::Convert | Effect::Change(_));
    let is_plain_probe =
        |probe: &Probe| matches!(probe.place, Place::Offset(_)) && is_plain_test(&probe.test, piece_count);
    matches!(leg.start, Start::Previous | Start::Landing)
        && leg.exclusions.is_empty()
        && leg.probes.iter().all(is_plain_probe)
        && [leg.test, leg.over].iter().all(|test| is_plain_test(test, piece_count) && !test.contents.is_edge)
        && leg.effects.len() + leg.along.len() <= 1
        && leg.effects.iter().chain(&leg.along).all(changes_piece)
}

/// The heading of a route that changes a neighbour, or a row of pieces up to an anchor.
fn heading_of(legs: &[Leg]) -> Option<Heading> {
    let (heading, range) = legs
        .first()?
        .heading()
        .filter(|_| legs.iter().all(|leg| leg.probes.is_empty() && leg.start == Start::Previous))?;
    let is_anchor = |leg: &Leg| leg.effects.is_empty() && (!leg.test.contents.is_empty || leg.zone.is_some());
    let changes_neighbour =
        |leg: &Leg| range == Range::ONCE && leg.effects.len() == 1 && !leg.test.contents.is_empty;
    let fits = match legs {
        [row] if range == (Range { min: 2, ..Range::ANY }) => {
            is_anchor(row) && row.along.len() == 1 && !row.over.meets(&row.test) && !row.over.admits_empty()
        }
        [neighbour] => changes_neighbour(neighbour),
        [neighbour, anchor] => {
            changes_neighbour(neighbour) && is_anchor(anchor) && anchor.motion == neighbour.motion
        }
        _ => false,
    };
    fits.then_some(heading)
}

fn routes<'d>(
    definition: &Definition,
    rules: &Rules,
    board: &Board,
    effect: &'d SideEffect,
) -> Option<Vec<Routes<'d>>> {
    let mut groups: Vec<(Vec<Leg>, Vec<&Path>)> = Vec::new();
    for route in &effect.routes {
        let without_heading = |leg: &Leg| Leg {
            motion: Motion::Line(Heading::ZERO, leg.heading().map_or(Range::ONCE, |(_, range)| range)),
            ..leg.clone()
        };
        let legs: Vec<_> = route.legs.iter().map(without_heading).collect();
        match groups.iter_mut().find(|(known, _)| *known == legs) {
            Some((_, routes)) => routes.push(route),
            None => groups.push((legs, vec![route])),
        }
    }
    let site = |cell| board.sites[rules.names.squares.get(&definition.board.name(cell))?];
    let direction = |heading, seat| {
        let steps = definition
            .board
            .cells()
            .filter_map(|cell| Some((site(cell)?, site(definition.board.follow(cell, heading, seat)?)?)));
        let steps: BTreeSet<_> = steps.collect();
        (0..board.compass.len()).find(|&direction| {
            (0..board.size())
                .filter_map(|from| Some((from, board.ray(from, direction).next()?)))
                .eq(steps.iter().copied())
        })
    };
    let class_for = |headings: &[Heading], seat| {
        let directions =
            headings.iter().map(|&heading| direction(heading, seat)).collect::<Option<BTreeSet<_>>>()?;
        board
            .direction_classes()
            .into_iter()
            .find(|(_, class)| class.iter().eq(&directions))
            .map(|(name, _)| name)
    };
    let around = |legs: Vec<Leg>, routes: &[&Path]| {
        let headings = routes.iter().map(|route| heading_of(&route.legs)).collect::<Option<Vec<_>>>()?;
        let classes =
            definition.seats().map(|seat| class_for(&headings, seat)).collect::<Option<BTreeSet<_>>>()?;
        Some(vec![Routes::Around { legs, directions: classes.first().filter(|_| classes.len() == 1)? }])
    };
    let fixed = |route: &'d Path| {
        route
            .legs
            .iter()
            .all(|leg| matches!(leg.motion, Motion::Stay | Motion::Line(_, Range::ONCE)))
            .then_some(Routes::Fixed(route))
    };
    let as_routes = |(legs, routes): (Vec<Leg>, Vec<&'d Path>)| {
        around(legs, &routes).or_else(|| routes.into_iter().map(fixed).collect())
    };
    let is_plain = effect
        .routes
        .iter()
        .flat_map(|route| &route.legs)
        .all(|leg| is_plain_leg(leg, definition.pieces.len()));
    Some(
        groups
            .into_iter()
            .map(as_routes)
            .collect::<Option<Vec<_>>>()
            .filter(|_| is_plain)?
            .into_iter()
            .flatten()
            .collect(),
    )
}

impl Writer<'_> {
    /// The moves or drops of one type, with their side effects.
    pub fn with_consequences(&self, view: View, kind: PieceType, is_drop: bool, moves: &str) -> String {
        let Some(consequences) = self.consequences.filter(|_| !moves.is_empty()) else { return moves.into() };
        let (mut effects, mut requirements) = (Vec::new(), Vec::new());
        for Consequence { effect, routes, causes } in &consequences.effects {
            if causes.contains(&(kind.index(), is_drop)) {
                let body = together(routes.iter().map(|routes| match routes {
                    Routes::Around { legs, directions } => {
                        self.routes_around(consequences.definition, view, legs, directions)
                    }
                    Routes::Fixed(route) => self.fixed_route(consequences.definition, view, kind, route),
                }));
                let text =
                    self.define("SideEffect", "What a move does to the pieces round its target.", &body, &[]);
                requirements.extend(effect.is_required.then(|| can_move(&text)));
                effects.push(text);
            }
        }
        let allowed = if requirements.is_empty() {
            moves.into()
        } else {
            format!("(do {moves} ifAfterwards:{})", and(requirements))
        };
        followed_by(&allowed, &together(effects))
    }

    fn contents_of(&self, test: &Test, player: Player) -> Contents {
        let contents = test.contents;
        let set_for =
            |owner| if self.rules.are_allies(player, owner) { contents.friends } else { contents.enemies };
        let pieces = self.pieces.matching(|owner, kind| set_for(owner).meets(PieceSet::of(kind.index())));
        if contents.is_empty { &pieces | &self.pieces.empty() } else { pieces }
    }

    fn site_of(&self, definition: &Definition, cell: Cell) -> Option<usize> {
        self.board.sites[self.rules.names.squares.get(&definition.board.name(cell))?]
    }

    fn sites_of(&self, definition: &Definition, zone: &Zone, player: Player) -> FixedBitSet {
        self.board.set_of(
            zone[Seat::from_index(player.index())].iter().filter_map(|&cell| self.site_of(definition, cell)),
        )
    }

    fn change_by_route(&self, view: View, site: &str, test: &Test, effect: Effect) -> String {
        let standing = Occupant::new(Origin::Site(site.into(), self.contents_of(test, view.player)));
        let changed =
            |change| self.update(view, site, &Occupant { changes: vec![change], ..standing.clone() });
        match effect {
            Effect::Convert => changed(interpreter::Effect::ChangeOwner(view.player)),
            Effect::Change(kind) => changed(interpreter::Effect::ChangeType(PieceType::from_index(kind))),
            _ => self.capture(view, site),
        }
    }

    fn fixed_route(&self, definition: &Definition, view: View, kind: PieceType, route: &Path) -> String {
        let (seat, mut cells) = (Seat::from_index(view.player.index()), vec![None; self.board.size()]);
        definition.board.cells().for_each(|cell| {
            self.site_of(definition, cell).into_iter().for_each(|site| cells[site] = Some(cell))
        });
        let follow = |cells: &[Option<Cell>], heading| {
            cells.iter().map(|&cell| definition.board.follow(cell?, heading, seat)).collect::<Vec<_>>()
        };
        let site_of = |cells: &[Option<Cell>]| {
            self.sites.borrow_mut().of_table(cells.iter().map(|&cell| self.site_of(definition, cell?)))
        };
        let passes = |site, test: &Test| {
            let (on_board, holds) = (
                Formula::from(Atom::OnBoard(site)),
                Formula::holds(site, self.contents_of(test, view.player)),
            );
            if test.contents.is_edge {
                Formula::any([on_board.negated(), holds])
            } else {
                Formula::all([on_board, holds])
            }
        };
        let (mut conditions, mut changes) = (Vec::new(), Vec::new());
        let landing = cells.clone();
        for leg in &route.legs {
            if leg.start == Start::Landing {
                cells.clone_from(&landing);
            }
            if let Some((heading, _)) = leg.heading() {
                cells = follow(&cells, heading);
            }
            let site = site_of(&cells);
            conditions.extend(
                leg.zone
                    .iter()
                    .map(|zone| Atom::In(site, self.sites_of(definition, zone, view.player).into()).into()),
            );
            conditions.push(passes(site, &leg.test));
            for probe in &leg.probes {
                let Place::Offset(heading) = probe.place else { continue };
                conditions.push(passes(
                    if heading == Heading::ZERO { site } else { site_of(&follow(&cells, heading)) },
                    &probe.test,
                ));
            }
            changes.extend(leg.effects.iter().map(|&effect| (site, leg.test, effect)));
        }
        let (uses_indices, condition) = (std::cell::Cell::new(false), Formula::all(conditions));
        let scope = Scope {
            writer: self,
            view,
            kind,
            names: vec![(Site::START, "(last To)")],
            domains: Domains::new(self.board.all()),
            uses_indices: &uses_indices,
        };
        let matched = scope.assuming(&condition);
        let text =
            when(
                &scope.formula(&condition),
                &together(changes.iter().map(|(site, test, effect)| {
                    self.change_by_route(view, &matched.site(*site), test, *effect)
                })),
            );
        if uses_indices.get() {
            self.note_technique(kind, Technique::Ground);
        }
        text
    }

    fn routes_around(&self, definition: &Definition, view: View, legs: &[Leg], directions: &str) -> String {
        let passes = |site: &str, test: &Test, zone: Option<&Zone>| {
            let in_zone = zone.map(|zone| {
                let inside = self.sites_of(definition, zone, view.player);
                // Past the edge Ludii tests the site -1.
                let mut outside = inside.clone();
                outside.toggle_range(..);
                self.is_inside(view, site, &inside, &outside)
            });
            and(in_zone.into_iter().chain([self.holds(view, site, &self.contents_of(test, view.player))]))
        };
        let change = |site, test, effect| self.change_by_route(view, site, test, effect);
        let custodial = |range: &str, victim: String, effect: String, anchor: &Leg| {
            let to = passes("(to)", &anchor.test, anchor.zone.as_ref());
            if effect.is_empty() {
                effect
            } else {
                format!(
                    "(custodial (from (last To)) {directions} (between {range}if:{victim} (apply {effect})) (to if:{to}))"
                )
            }
        };
        let first = &legs[0];
        let is_victim = |site| passes(site, &first.test, first.zone.as_ref());
        match (&legs[1..], first.along.first()) {
            (_, Some(&effect)) if first.effects.is_empty() => custodial(
                "",
                passes("(between)", &first.over, None),
                change("(between)", &first.over, effect),
                first,
            ),
            ([anchor], _) => custodial(
                "(max 1) ",
                is_victim("(between)"),
                change("(between)", &first.test, first.effects[0]),
                anchor,
            ),
            _ => match change("(site)", &first.test, first.effects[0]) {
                effect if effect.is_empty() => effect,
                effect => format!(
                    "(forEach Site (sites Around (last To) {directions} if:{}) {effect})",
                    is_victim("(to)")
                ),
            },
        }
    }
}
