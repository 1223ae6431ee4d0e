//! The facts about a move block. Most survive a respelling of it, and the exact ones settle what those leave open.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem::discriminant,
};

use zrf_engine::ground::{Op, flat_code};
use zrf_rules::{PieceType, Player, Region, Step, program::Block};

use super::{
    facts::{Sort, Thing, Writer},
    outline::{depths, sequels},
};
use crate::{
    hash::hash,
    tokens::{Token, tokens},
};

impl Writer<'_> {
    pub fn block(&mut self, block: &Block, owner: Player, kind: PieceType, list: &str) -> Thing {
        let (code, thing) = (flat_code(self.rules, block, owner), self.helper());
        let shape = |op: &Op| {
            let words = tokens(*op)
                .into_iter()
                .map(|token| (discriminant(&token), if let Token::Word(word) = token { word } else { 0 }));
            words.fold(0, |shape, word| hash((shape, word)))
        };
        let shapes: Vec<_> = code.iter().map(shape).collect();
        let (exact, rough) = (hash(&shapes), hash(shapes.iter().collect::<BTreeSet<_>>()));
        let (owner_thing, kind) = (self.player(owner), self.kind(kind));
        self.state((list, rough), &[thing, owner_thing, kind]);
        if let Some(move_type) = block.move_type {
            self.state("is of", &[thing, self.of(Sort::MoveType, move_type)]);
        }
        let named: Vec<Vec<_>> = code
            .iter()
            .map(|&op| tokens(op).into_iter().flat_map(|token| self.named(token, owner)).collect())
            .collect();
        let subjects: Vec<_> = named
            .iter()
            .map(|named| (!named.is_empty()).then(|| hash(named.iter().collect::<BTreeSet<_>>())))
            .collect();
        let (mut spots, mut roles) = (BTreeMap::<Thing, u64>::new(), BTreeMap::new());
        for (address, depth) in depths(&code, &subjects).into_iter().enumerate() {
            for (&named, depth) in named[address].iter().zip(depth.into_iter().cycle()) {
                *spots.entry(named).or_default() ^= hash((exact, address));
                roles
                    .entry((shapes[address], named))
                    .and_modify(|least| *least = depth.min(*least))
                    .or_insert(depth);
            }
        }
        let sequels = sequels(&code, &subjects).into_iter().filter_map(|(test, answer, next)| {
            let is_list = matches!(code[next], Op::Add(_)) && named[next].len() > 1;
            Some((answer, *named[test].first()?, *named[next].first().filter(|_| !is_list)?))
        });
        for (answer, asked, next) in sequels.collect::<BTreeSet<_>>() {
            self.state(("leads to", answer), &[thing, asked, next]);
        }
        for (named, spots) in spots {
            self.state(("mentions", spots), &[thing, named]);
            self.state("uses", &[owner_thing, kind, named]);
        }
        for ((role, named), depth) in roles {
            self.state(("role", role), &[thing, named]);
            self.state(("first", role, depth), &[thing, named]);
        }
        thing
    }

    fn named(&mut self, token: Token, owner: Player) -> Vec<Thing> {
        match token {
            Token::Step(links) => vec![self.route(links)],
            Token::Square(square) => vec![self.of(Sort::Square, square)],
            Token::Zone(zone) => vec![self.region(Region::Zone(zone), owner)],
            Token::Kind(kind) => vec![self.kind(kind)],
            Token::Create(whose, kind) => vec![self.player(whose), self.kind(kind)],
            Token::Promotions(kinds) => kinds.iter().map(|&kind| self.kind(kind)).collect(),
            Token::Attribute(attribute) => vec![self.of(Sort::Attribute, attribute)],
            Token::GoesOn(only) | Token::Attacked(only) | Token::Defended(only) => {
                only.map(|only| self.of(Sort::MoveType, only)).into_iter().collect()
            }
            Token::Neighbours => {
                let rules = self.rules;
                rules
                    .names
                    .directions
                    .ids()
                    .map(|id| self.route(rules.board.targets(Step::Along(id), owner)))
                    .collect()
            }
            Token::Word(..) | Token::Flip | Token::Cascade | Token::GoalSquares => Vec::new(),
        }
    }
}
