//! Program slicing: keeps only the instructions of a block that bear on the squares in play.
//!
//! It is a guess, since it takes for granted that the code which it removes puts the cursor back.

use std::collections::BTreeSet;

use zrf_rules::{
    Attribute, Flag, Rules, Square,
    program::{Block, Branches, Condition, Instruction, Loop, Place, Test},
};

pub(super) struct Slicer<'s> {
    played_on: &'s BTreeSet<Square>,
    /// The attributes that a loop sets, as one does that marks a connected group.
    markers: BTreeSet<Attribute>,
}

/// One pass over a block. Passes are repeated until no further flag turns out to be live.
struct Pass<'p> {
    slicer: &'p Slicer<'p>,
    /// The flags that some instruction of the slice reads.
    live: BTreeSet<Flag>,
}

/// What is left of some instructions.
#[derive(Default)]
struct Slice {
    kept: Vec<Instruction>,
    /// Whether any does more than move the cursor.
    acts: bool,
    /// Whether any was removed.
    is_partial: bool,
}

impl<'s> Slicer<'s> {
    pub fn new(rules: &Rules, played_on: &'s BTreeSet<Square>) -> Self {
        let mut markers = BTreeSet::new();
        for block in rules.blocks() {
            for instruction in block.instructions() {
                let Instruction::While(repeated) = instruction else { continue };
                let inside = Block { body: repeated.body.clone(), ..block.clone() };
                markers.extend(rules.names.attributes.ids().filter(|&attribute| inside.may_set(attribute)));
            }
        }
        Self { played_on, markers }
    }

    pub fn slice(&self, block: &mut Block) {
        let mut pass = Pass { slicer: self, live: BTreeSet::new() };
        block.body = loop {
            let known = pass.live.len();
            let slice = pass.slice(&block.body, false);
            if pass.live.len() == known {
                break slice.kept.into();
            }
        };
        block.places = block.instructions().map(|_| block.span.clone()).collect();
    }
}

impl Pass<'_> {
    /// `is_away` tells whether the cursor is on the squares out of play.
    fn slice(&mut self, body: &[Instruction], mut is_away: bool) -> Slice {
        let mut slice = Slice::default();
        for instruction in body {
            match instruction {
                Instruction::MoveCursor(place) => is_away = self.is_out_of_play(*place, is_away),
                Instruction::Go(_) => is_away = false,
                _ => {}
            }
            let part = self.slice_of(instruction, is_away);
            slice.kept.extend(part.kept);
            slice.acts |= part.acts;
            slice.is_partial |= part.is_partial;
        }
        slice
    }

    fn slice_of(&mut self, instruction: &Instruction, is_away: bool) -> Slice {
        use Instruction::*;
        let is_kept = match instruction {
            If(branches) => {
                let [then, otherwise] =
                    [&branches.then, &branches.otherwise].map(|body| self.slice(body, is_away));
                let (acts, is_partial) =
                    (then.acts || otherwise.acts, then.is_partial || otherwise.is_partial);
                let (condition, then, otherwise) =
                    (branches.condition.clone(), then.kept.into(), otherwise.kept.into());
                let kept = vec![If(Box::new(Branches { condition, then, otherwise }))];
                return self.compound(&branches.condition, Slice { kept, acts, is_partial }, is_away);
            }
            While(repeated) => {
                let body = self.slice(&repeated.body, is_away);
                let (span, condition) = (repeated.span.clone(), repeated.condition.clone());
                let kept = vec![While(Box::new(Loop { span, condition, body: body.kept.into() }))];
                return self.compound(&repeated.condition, Slice { kept, ..body }, is_away);
            }
            MoveCursor(place)
            | Mark(place)
            | Capture(place)
            | Flip(place)
            | ChangeOwner(place)
            | ChangeType(_, place)
            | Create(_, _, place) => !self.is_out_of_play(*place, is_away),
            SetAttribute(attribute, _) => !is_away && !self.slicer.markers.contains(attribute),
            SetFlag(flag, _) | SetPositionFlag(flag, ..) => self.live.contains(flag),
            Verify(_) => !is_away,
            Go(_) | From | To | Cascade | Add(_) => true,
        };
        if !is_kept {
            return Slice { is_partial: true, ..Slice::default() };
        }
        if let Verify(condition)
        | SetAttribute(_, condition)
        | SetFlag(_, condition)
        | SetPositionFlag(_, condition, _) = instruction
        {
            add_flags(condition, &mut self.live);
        }
        let acts = !matches!(instruction, MoveCursor(_) | Mark(_) | Go(_));
        Slice { kept: vec![instruction.clone()], acts, is_partial: false }
    }

    /// An `if` or a `while` that only moves the cursor is kept unless it is part of the bookkeeping.
    fn compound(&mut self, condition: &Condition, inside: Slice, is_away: bool) -> Slice {
        let mut flags = BTreeSet::new();
        add_flags(condition, &mut flags);
        if inside.acts || !(inside.is_partial || is_away) && flags.is_subset(&self.live) {
            self.live.extend(flags);
            inside
        } else {
            Slice { is_partial: true, ..Slice::default() }
        }
    }

    fn is_out_of_play(&self, place: Place, is_away: bool) -> bool {
        match place {
            Place::Square(square) => !self.slicer.played_on.contains(&square),
            Place::Cursor | Place::Step(_) => is_away,
        }
    }
}

fn add_flags(condition: &Condition, flags: &mut BTreeSet<Flag>) {
    match condition {
        Condition::Flag(flag) | Condition::Test(Test::PositionFlag(flag), _) => {
            flags.insert(*flag);
        }
        Condition::Not(inner) => add_flags(inner, flags),
        Condition::And(parts) | Condition::Or(parts) => parts.iter().for_each(|part| add_flags(part, flags)),
        Condition::Constant(_) | Condition::Test(..) => {}
    }
}
