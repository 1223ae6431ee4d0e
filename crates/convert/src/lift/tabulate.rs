//! From ground moves to deeds and their conditions.

use std::collections::{BTreeMap, BTreeSet};

use zrf_definition::{
    Cell, Contents, Definition, Effect, Fact, Kinds, ORDINARY, SEATS, Seat, Test, formats::Loss,
};
use zrf_engine::ground::{Atom, Class, Colours, Usage};
use zrf_rules::{
    MoveType, Rules, Square,
    interpreter::{self, Piece},
};

use super::{
    cube::Cube,
    ground::Grounded,
    table::{Domains, MoveEffect, Mover, Table},
};
use crate::bridge::{Bridge, Man};

/// Why a move is beyond a definition.
type Unfit = &'static str;

pub(super) struct Tabulator<'t> {
    rules: &'t Rules,
    usage: &'t Usage,
    bridge: &'t Bridge,
    /// All that can stand on a square of the board, each with the states that it stands for.
    men: BTreeMap<Piece, Kinds>,
}

impl<'t> Tabulator<'t> {
    pub fn new(rules: &'t Rules, usage: &'t Usage, bridge: &'t Bridge) -> Self {
        let squares = bridge.cells.ids().filter(|&square| bridge.cells[square].is_some());
        let pieces: BTreeSet<_> =
            squares.flat_map(|square| usage.occupancy.contents(square).flatten()).collect();
        let kinds = |man: Man| {
            if bridge.has_states(man.piece) {
                Kinds::state(man.piece, man.is_unmoved)
            } else {
                Kinds::of(man.piece)
            }
        };
        let men = pieces.into_iter().filter_map(|piece| Some((piece, kinds(bridge.man(piece)?)))).collect();
        Self { rules, usage, bridge, men }
    }

    pub fn domains(&self, definition: &Definition) -> Domains {
        let kinds = |piece| self.men.get(&piece).copied().unwrap_or(Kinds::ALL);
        let mut domains = vec![[Contents::NONE; 2]; definition.board.len()];
        for (square, cell) in self.bridge.squares() {
            for (content, seat) in
                self.usage.occupancy.contents(square).flat_map(|content| SEATS.map(|seat| (content, seat)))
            {
                let own = &mut domains[usize::from(cell.0)][seat];
                *own = *own
                    | match content {
                        None => Contents::EMPTY,
                        Some(piece) if piece.owner == self.bridge.seats[seat] => {
                            Contents::friend(kinds(piece))
                        }
                        Some(piece) => Contents::enemy(kinds(piece)),
                    };
            }
        }
        domains
    }

    pub fn tables(&self, moves: &[Grounded], definition: &Definition, losses: &mut Vec<Loss>) -> Vec<Table> {
        let (bridge, mut tables) = (self.bridge, vec![Table::default(); definition.pieces.len()]);
        let mover = |piece: Piece, origin| {
            let man = bridge.man(piece)?;
            Some((man.piece, Mover { seat: bridge.seat(piece.owner)?, origin, is_unmoved: man.is_unmoved }))
        };
        for (square, cell) in bridge.squares() {
            let movers =
                self.usage.occupancy.contents(square).flatten().filter_map(|piece| mover(piece, Some(cell)));
            movers.for_each(|(piece, mover)| _ = tables[piece].movers.insert(mover));
        }
        for one in moves {
            let is_own = |piece: &Piece| {
                (piece.owner, piece.kind) == (one.mover.owner, one.mover.kind)
                    && one.allows(one.start, Some(*piece), self.rules)
            };
            let standing = self.usage.occupancy.contents(one.start).flatten().filter(is_own);
            let pieces: Vec<_> = if one.is_drop { vec![one.mover] } else { standing.collect() };
            for piece in pieces {
                let origin = bridge.cells[one.start].filter(|_| !one.is_drop);
                let Some(((id, mover), cube)) =
                    mover(piece, origin).and_then(|own| Some((own, self.cube(one, own.1)?)))
                else {
                    continue;
                };
                tables[id].movers.insert(mover);
                match self.deeds(one, piece, mover) {
                    Ok(deeds) => {
                        deeds.into_iter().for_each(|deed| tables[id].add(deed, cube.clone(), &one.block.span))
                    }
                    Err(why) if one.is_live(self.usage, self.rules) => {
                        losses.push(Loss::of_move(&definition.pieces[id].name, why, &one.block.span))
                    }
                    Err(_) => {}
                }
            }
        }
        tables
    }

    fn cube(&self, one: &Grounded, mover: Mover) -> Option<Cube> {
        let (mut cube, cell) = (Cube::default(), |square: Square| self.bridge.cells[square]);
        let named = [
            (Colours::EMPTY, Contents::EMPTY),
            (Colours::FRIEND, Contents::FRIEND),
            (Colours::ENEMY, Contents::ENEMY),
        ];
        let contents = |colours: Colours| {
            named.iter().filter(|one| colours.includes(one.0)).fold(Contents::NONE, |all, one| all | one.1)
        };
        let colours = one.way.colours.iter().map(|&(square, colours)| (square, Test::of(contents(colours))));
        let others = one.way.others.iter().map(|&(atom, answer)| match atom {
            Atom::Holds(square, class) => {
                let inside = self.class(class, mover.seat);
                (square, Test::of(if answer { inside } else { Contents::ANY & !inside }))
            }
            Atom::LastFrom(square) => (square, Test::ANY.with(Fact::Left, answer)),
            Atom::LastTo(square) => (square, Test::ANY.with(Fact::Entered, answer)),
            Atom::Attacked(square, _) => (square, Test::ANY.with(Fact::Attacked, answer)),
            Atom::Defended(square, _) => (square, Test::ANY.with(Fact::Defended, answer)),
        });
        for (cell, test) in colours.chain(others).filter_map(|(square, test)| Some((cell(square)?, test))) {
            cube.require_of_move(mover.origin, cell, test)?;
        }
        // The last move has one start and one end, so that to name one is to deny all others.
        for fact in [Fact::Left, Fact::Entered].map(|fact| fact as usize) {
            if cube.0.iter().any(|(_, test)| test.facts[fact] == Some(true)) {
                cube.0
                    .iter_mut()
                    .for_each(|(_, test)| test.facts[fact] = test.facts[fact].filter(|&answer| answer));
            }
        }
        cube.0.retain(|(_, test)| *test != Test::ANY);
        Some(cube)
    }

    /// A piece that only one side has counts for the other too, as it would in the source.
    fn class(&self, class: Class, seat: Seat) -> Contents {
        let owner = self.bridge.seats[seat];
        let kinds = |is_meant: &dyn Fn(Piece) -> bool| {
            self.men
                .iter()
                .filter(|(piece, _)| is_meant(**piece))
                .fold(Kinds::NONE, |all, (_, kinds)| all | *kinds)
        };
        let inside = |piece| class.has(Some(piece), owner, self.rules);
        let side = |is_friend| {
            kinds(&inside) & !kinds(&|piece| (piece.owner == owner) == is_friend && !inside(piece))
        };
        Contents::friend(side(true)) | Contents::enemy(side(false))
    }

    fn deeds(&self, one: &Grounded, piece: Piece, mover: Mover) -> Result<Vec<MoveEffect>, Unfit> {
        let is_special = |only: Option<MoveType>| {
            only.is_some() && self.bridge.kinds.get(&only).is_none_or(|kind| &**kind != ORDINARY)
        };
        if one.way.others.iter().any(|(atom, _)| matches!(*atom, Atom::Attacked(_, only) | Atom::Defended(_, only) if is_special(only))) {
            return Err("it asks about attacks by just one kind of move");
        }
        let cell =
            |square: Square| self.bridge.cells[square].ok_or("it moves a piece to or from a hidden square");
        let is_seen = |&&(from, to): &&(Square, Square)| cell(from).is_ok() || cell(to).is_ok();
        let mut legs: Vec<_> =
            one.legs.iter().filter(is_seen).copied().filter(|(from, to)| one.is_drop || from != to).collect();
        let own =
            legs.iter().position(|&(from, _)| one.is_drop || from == one.start).map(|at| legs.remove(at).1);
        // A move may be picked up on a square where nothing moves.
        legs.extend(
            one.legs.first().filter(|&&(from, _)| own.is_none() && legs.is_empty() && from != one.start),
        );
        let second = match legs[..] {
            [] => None,
            [second] if !one.is_drop && !one.is_copy => Some(second),
            _ => return Err("it moves more pieces than its own and one other"),
        };
        let home = own.unwrap_or(one.start);
        let last = one.legs.last().map_or(home, |&(_, to)| to);
        let choices = one.promotions.iter().map(|&kind| Some((last, interpreter::Effect::ChangeType(kind))));
        let deed = |promotion: Option<(Square, interpreter::Effect)>| {
            let mut changes = BTreeMap::<_, Vec<_>>::new();
            one.way
                .effects
                .iter()
                .copied()
                .chain(promotion)
                .for_each(|(square, effect)| changes.entry(square).or_default().push(effect));
            let own_changes = changes.remove(&home).unwrap_or_default();
            let is_captured = own_changes.contains(&interpreter::Effect::Capture);
            let after = own_changes
                .iter()
                .filter(|_| !is_captured)
                .fold(piece, |piece, &effect| self.changed(piece, effect));
            let man = self.bridge.man(after).ok_or("it makes a piece that is never seen")?;
            let mut effects = Vec::new();
            if is_captured {
                effects.push((cell(home)?, Effect::Capture));
            } else if after.owner != piece.owner {
                return Err("it gives a piece to the other side");
            }
            if let Some((from, to)) = second {
                effects.extend([(cell(from)?, Effect::Lift), (cell(to)?, Effect::Put)]);
            }
            for (square, changes) in changes.into_iter().filter(|(square, _)| cell(*square).is_ok()) {
                let is_vacated = !one.is_drop
                    && (square == one.start && !one.is_copy || second.is_some_and(|leg| leg.0 == square));
                let before =
                    second.filter(|leg| leg.1 == square).map(|leg| leg.0).or((!is_vacated).then_some(square));
                let contents = before.into_iter().flat_map(|at| {
                    self.usage
                        .occupancy
                        .contents(at)
                        .filter(move |&content| one.allows(at, content, self.rules))
                });
                let found = self.effects(
                    &contents.chain(before.is_none().then_some(None)).collect::<Vec<_>>(),
                    &changes,
                    mover.seat,
                )?;
                effects.extend(
                    found
                        .into_iter()
                        .zip(std::iter::repeat(cell(square)?))
                        .map(|(effect, cell)| (cell, effect)),
                );
            }
            effects.sort();
            let kind = |move_type| self.bridge.kinds.get(&move_type).cloned();
            Ok(MoveEffect {
                mover,
                landing: own.map(cell).transpose()?,
                effects: effects.into(),
                becomes: man.piece,
                keeps_unmoved: mover.is_unmoved && man.is_unmoved,
                leaves_copy: one.is_copy && own.is_some() && !one.is_drop,
                kind: kind(one.block.move_type).unwrap_or(ORDINARY.into()),
                then: one
                    .continuation
                    .and_then(|then| then.move_type.map_or(Some(ORDINARY.into()), |own| kind(Some(own)))),
            })
        };
        choices.chain(one.promotions.is_empty().then_some(None)).map(deed).collect()
    }

    fn changed(&self, piece: Piece, effect: interpreter::Effect) -> Piece {
        match effect {
            interpreter::Effect::Create(owner, kind) => Piece::new(self.rules, owner, kind),
            _ => piece.changed(effect, self.rules.roles.len()),
        }
    }

    /// What some changes come to, on a square that may hold any of these.
    fn effects(
        &self,
        contents: &[Option<Piece>],
        changes: &[interpreter::Effect],
        seat: Seat,
    ) -> Result<Vec<Effect>, Unfit> {
        let pieces: Vec<_> = contents.iter().copied().flatten().collect();
        let after = |piece: Piece| changes.iter().fold(piece, |piece, &effect| self.changed(piece, effect));
        let created = changes.iter().find_map(|&effect| match effect {
            interpreter::Effect::Create(owner, kind) => Some(after(Piece::new(self.rules, owner, kind))),
            _ => None,
        });
        if changes.contains(&interpreter::Effect::Capture) {
            return Ok(Vec::from_iter((!pieces.is_empty()).then_some(Effect::Capture)));
        }
        // To make a piece where one like it stands is only to change that.
        let look = |piece: Piece| Some((piece.owner, self.bridge.man(piece)?.piece));
        if let Some(new) =
            created.filter(|&new| contents.iter().any(|content| content.and_then(look) != look(new)))
        {
            let (man, owner) = self
                .bridge
                .man(new)
                .zip(self.bridge.seat(new.owner))
                .ok_or("it makes a piece of neither side")?;
            return Ok(vec![Effect::Create { piece: man.piece, is_enemy: owner != seat }]);
        }
        let men: Vec<_> = pieces
            .iter()
            .filter_map(|&piece| self.bridge.man(piece).zip(self.bridge.man(after(piece))))
            .collect();
        let mut effects = Vec::new();
        if let Some((_, new)) = men.iter().find(|(old, new)| old.piece != new.piece) {
            men.iter()
                .all(|(_, other)| other.piece == new.piece)
                .then_some(())
                .ok_or("it changes the state of a piece of any type")?;
            effects.push(Effect::Change(new.piece));
        }
        if pieces.iter().any(|&piece| after(piece).owner != piece.owner) {
            pieces
                .iter()
                .all(|&piece| after(piece).owner == self.bridge.seats[seat])
                .then_some(())
                .ok_or("it gives a piece to the other side")?;
            effects.push(Effect::Convert);
        }
        let is_disturbed = |(old, new): &(Man, Man)| {
            old.is_unmoved && !new.is_unmoved || old.piece != new.piece && self.bridge.has_states(new.piece)
        };
        effects.extend(men.iter().any(is_disturbed).then_some(Effect::Disturb));
        Ok(effects)
    }
}

pub(super) fn domain_of(domains: &Domains, seat: Seat) -> impl Fn(Cell) -> Contents {
    move |cell| domains[usize::from(cell.0)][seat]
}
