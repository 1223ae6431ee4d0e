//! Goals that are shapes on the board: patterns, lines and connections.

use std::{cell::Cell, collections::BTreeSet};

use indexmap::IndexMap;
use zrf_rules::{Connection, Goal, Id, Pattern, PieceType, Player};

use super::goals::Goals;
use crate::{
    Writer,
    equipment::Contents,
    moves::Scope,
    text::expression::{FALSE, and, exists, list, or},
    unroll::{Anchor, Atom, Domains, Formula, Site},
};

/// Goals on fixed squares are written as one pattern if there are so many.
const MIN_COPIES: usize = 3;

/// A pattern from every site where it fits on the board.
pub(super) struct Placed {
    starts: fixedbitset::FixedBitSet,
    tests: Vec<(Site, Contents)>,
}

impl Goals<'_, '_> {
    /// Whether any of the patterns matches anywhere.
    pub(super) fn patterns(&self, mut placed: Vec<Placed>) -> String {
        placed.retain(|placed| !placed.starts.is_clear());
        let mut texts = Vec::new();
        while let Some(first) = placed.first() {
            let (length, contents) =
                (first.tests.len(), first.tests.first().map(|(_, contents)| contents.clone()));
            let is_alike = |other: &mut Placed| {
                other.tests.len() == length
                    && other.tests.first().map(|(_, contents)| contents) == contents.as_ref()
            };
            let alike: Vec<_> = placed.extract_if(.., is_alike).collect();
            match self.line(&alike) {
                Some(line) => texts.push(line),
                None => texts.extend(alike.iter().map(|placed| self.anywhere(placed))),
            }
        }
        or(texts)
    }

    pub(super) fn placed(&self, pattern: &[Pattern], player: Player) -> Placed {
        let Writer { rules, board, .. } = self.writer;
        let mut sites = self.writer.sites.borrow_mut();
        let (mut site, mut tests) = (Site::START, Vec::new());
        for item in pattern {
            match *item {
                Pattern::Occupant(occupant) => tests.push((site, self.contents(occupant, player))),
                Pattern::Step(step) => {
                    site = sites.neighbour(rules, board, site, rules.board.oriented(step, player))
                }
            }
        }
        let live = board.set_of((0..board.size()).filter(|&index| rules.board.is_live(board.squares[index])));
        Placed { starts: Formula::from(Atom::OnBoard(site)).narrowed(Anchor::Start, &live, &sites), tests }
    }

    /// Takes out those goals on fixed squares that are one pattern in many places, and gives these patterns.
    pub(super) fn take_shifted_copies(&self, goals: &mut Vec<&Goal>, player: Player) -> Vec<Placed> {
        let board = self.writer.board;
        let shape_of = |goal: &Goal| {
            let tests = self.fixed_tests(goal, player).filter(|tests| tests.len() > 1)?;
            let start = tests[0].0;
            let shape =
                tests.into_iter().map(|(site, contents)| Some((board.offset(start, site)?, contents)));
            Some((shape.collect::<Option<Vec<_>>>()?, start))
        };
        let mut copies = IndexMap::<_, Vec<_>>::new();
        for (index, (shape, start)) in
            goals.iter().enumerate().filter_map(|(index, goal)| Some((index, shape_of(goal)?)))
        {
            copies.entry(shape).or_default().push((index, start));
        }
        // A diagonal may fit only once or twice, and is still a part of the lines that the others make up.
        let lengths: BTreeSet<_> = copies
            .iter()
            .filter(|(_, places)| places.len() >= MIN_COPIES)
            .map(|(shape, _)| shape.len())
            .collect();
        copies.retain(|shape, _| lengths.contains(&shape.len()));
        let mut indices = 0..;
        let taken: BTreeSet<_> = copies.values().flatten().map(|&(index, _)| Some(index)).collect();
        goals.retain(|_| !taken.contains(&indices.next()));

        let mut sites = self.writer.sites.borrow_mut();
        let mut at = |offset| sites.of_table((0..board.size()).map(|site| board.shifted(site, offset)));
        let placed = |(shape, places): (Vec<_>, Vec<(usize, usize)>)| Placed {
            starts: board.set_of(places.into_iter().map(|(_, start)| start)),
            tests: shape.into_iter().map(|(offset, contents)| (at(offset), contents)).collect(),
        };
        copies.into_iter().map(placed).collect()
    }

    /// What a goal asks of each site, if it is a conjunction of nothing else.
    fn fixed_tests(&self, goal: &Goal, player: Player) -> Option<Vec<(usize, Contents)>> {
        let only = |goal| <[_; 1]>::try_from(self.fixed_tests(goal, player)?).ok().map(|[test]| test);
        match goal {
            Goal::AbsoluteConfig(occupants, regions) => {
                let test = |&region| Some((self.only_site(region, player)?, self.any_of(occupants, player)));
                regions.iter().map(test).collect()
            }
            Goal::And(goals) => Some(
                goals.iter().map(|goal| self.fixed_tests(goal, player)).collect::<Option<Vec<_>>>()?.concat(),
            ),
            Goal::Not(goal) => only(goal).map(|(site, contents)| vec![(site, !&contents)]),
            _ => None,
        }
    }

    fn anywhere(&self, Placed { starts, tests }: &Placed) -> String {
        let (names, uses_indices) = (vec![(Site::START, "(site)")], Cell::new(false));
        let scope = Scope {
            writer: self.writer,
            view: self.view,
            kind: PieceType::from_index(0),
            names,
            domains: Domains::new(starts.clone()),
            uses_indices: &uses_indices,
        };
        let formula =
            Formula::all(tests.iter().map(|(site, contents)| Formula::holds(*site, contents.clone())));
        exists(&self.writer.region(starts), &scope.formula(&formula))
    }

    /// `is Line`, if the patterns are just the lines of one length in one class of Ludii's directions.
    fn line(&self, patterns: &[Placed]) -> Option<String> {
        let (writer @ Writer { board, pieces, .. }, sites) = (self.writer, self.writer.sites.borrow());
        let (length, (_, contents)) = (patterns[0].tests.len(), patterns[0].tests.first()?);
        if length < 2
            || contents.may_be_empty()
            || !writer.sown.is_empty()
            || patterns.iter().flat_map(|placed| &placed.tests).any(|(_, own)| own != contents)
        {
            return None;
        }
        let squares_from = |placed: &Placed, start| {
            placed.tests.iter().filter_map(|&(site, _)| sites.at(site, start)).collect::<BTreeSet<_>>()
        };
        let wanted: BTreeSet<_> = patterns
            .iter()
            .flat_map(|placed| placed.starts.ones().map(move |start| squares_from(placed, start)))
            .collect();
        let lines_of = |directions: &[usize]| {
            let along = |&direction| {
                (0..board.size()).map(move |start| {
                    std::iter::once(start)
                        .chain(board.ray(start, direction))
                        .take(length)
                        .collect::<BTreeSet<_>>()
                })
            };
            directions.iter().flat_map(along).filter(|line| line.len() == length).collect::<BTreeSet<_>>()
        };
        let (directions, _) =
            board.direction_classes().into_iter().find(|(_, directions)| lines_of(directions) == wanted)?;
        let whats =
            match &contents.pieces().map(|id| writer.piece_of_either_side(self.view, id)).collect::<Vec<_>>()
                [..]
            {
                [] => return Some(FALSE.into()),
                [only] => format!("what:{only}"),
                several => format!("whats:{}", list(several)),
            };
        let is_movers = |id| self.view.is_relative && pieces[id].owner == self.view.player;
        Some(match writer.only_places_pieces {
            true if contents.pieces().all(is_movers) => format!("(is Line {length} {directions} {whats})"),
            _ => format!("(is Line {length} {directions} throughAny:(sites Board) {whats})"),
        })
    }

    pub(super) fn connection(
        &self,
        Connection { pieces: filter, steps, zones }: &Connection,
        player: Player,
    ) -> String {
        let (writer, view) = (self.writer, self.view);
        let Some(directions) = writer.board.class_of_steps(writer.rules, steps, player) else {
            return self.refuse("a connection along other steps than those to all neighbours");
        };
        let members = writer
            .pieces
            .matching(|owner, kind| filter.material.weight(writer.rules, player, owner, kind) != 0);
        let is_member = |site| self.passes(filter, &members, site, player);
        let regions: Vec<_> = zones.iter().map(|&zone| writer.zone(view, zone, player)).collect();
        let is_all_own = members == writer.pieces.matching(|owner, _| owner == player)
            && *filter == filter.material.clone().into();
        let group = |start: &str| format!("(sites Group at:{start} {directions} if:{})", is_member("(to)"));
        match &regions[..] {
            [] => {
                let all = format!("(forEach (sites Board) if:{})", is_member("(site)"));
                let first = format!("(regionSite {all} index:0)");
                and([
                    exists("(sites Board)", &is_member("(site)")),
                    format!("(= (count Sites in:{}) (count Sites in:{all}))", group(&first)),
                ])
            }
            [_, _, ..]
                if is_all_own && writer.only_places_pieces && view.is_relative && view.player == player =>
            {
                format!("(is Connected {directions} {})", list(&regions))
            }
            [first, others @ ..] => {
                let reaches = others.iter().map(|other| {
                    format!("(< 0 (count Sites in:(intersection {} {other})))", group("(site)"))
                });
                exists(first, &and(std::iter::once(is_member("(site)")).chain(reaches)))
            }
        }
    }
}
