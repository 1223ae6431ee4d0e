//! The dice are one piece on an extra square, with a type for each total. A roll changes its type.

use zrf_base::diagnostic::Span;
use zrf_rules::{
    Turn,
    program::{Condition, Instruction},
};

use super::{ChancePiece, DICE_PLAYER, add};
use crate::{
    Cell, Contents, Definition, Dice, Path, PieceSet, Place, Probe, Roll,
    build::{RulesBuilder, code::Code},
};

impl Definition {
    /// One path for each total with which a path can be played. `added` are the types after the definition's own.
    pub(super) fn paths_by_total(&self, path: &Path, added: &[ChancePiece], die: Cell) -> Vec<Path> {
        if path.roll == Roll::default() {
            return vec![path.clone()];
        }
        let showing = |(index, &piece): (usize, &ChancePiece)| {
            let ChancePiece::Face(total) = piece else { return None };
            let mut path = path.with_total(total)?;
            let test = Contents::piece(PieceSet::of(self.pieces.len() + index)).into();
            // A drop has no origin from which to look, but it has a first leg.
            let probes = if path.is_drop { &mut path.legs[0].probes } else { &mut path.probes };
            probes.push(Probe { place: Place::Extra(die), test });
            Some(path)
        };
        added.iter().enumerate().filter_map(showing).collect()
    }
}

impl RulesBuilder<'_> {
    /// The turn in which the dice are rolled, if there are any.
    pub(in crate::build) fn roll_turn(&self) -> Option<Turn> {
        let player = self.definition.random_player(DICE_PLAYER)?;
        Some(Turn { player, owner: player, move_type: None })
    }

    /// A random player chooses evenly among distinct moves, so a total gets a move for each way to roll it. They are
    /// told apart by attributes that nothing reads.
    pub(super) fn roll(&mut self, dice: &Dice, span: &Span) -> Code {
        let weights = dice.weights();
        let common_factor =
            weights.values().fold(0, |divisor, &weight| greatest_common_divisor(divisor, weight));
        let most_ways = weights.values().max().map_or(1, |weight| weight / common_factor);
        let bits = most_ways.next_power_of_two().ilog2();
        let attributes: Vec<_> =
            (1..=bits).map(|bit| self.attributes.intern(&format!("way-{bit}?"))).collect();
        let mut code = Code::new();
        for (total, weight) in weights {
            for way in 0..weight / common_factor {
                for (bit, &attribute) in attributes.iter().enumerate() {
                    code = code
                        .push(Instruction::SetAttribute(attribute, Condition::Constant(way >> bit & 1 == 1)));
                }
                code = code.push(add(self.definition.piece_for(ChancePiece::Face(total)), span));
            }
        }
        code
    }
}

fn greatest_common_divisor(one: u32, other: u32) -> u32 {
    if other == 0 { one } else { greatest_common_divisor(other, one % other) }
}
