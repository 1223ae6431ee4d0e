//! Generates the code for the effects of legs, and the conditions that tell whether a move captures.

use zrf_rules::{
    Id, PieceType, Player,
    program::{self, Condition, Instruction, Place::Cursor},
};

use super::{
    UNMOVED,
    block::BlockBuilder,
    code::Code,
    condition::{ALWAYS, NEVER, conjunction, disjunction, is_empty, negation, not},
    flags::FlagMeaning,
    player,
};
use crate::{Contents, Effect, MarkId, Owner, Trigger};

impl BlockBuilder<'_, '_> {
    /// The effects on the cursor's square, while the legs are being tested.
    ///
    /// A move queues them at once, since a later test that fails ends its block. The route of a side effect must wait
    /// until all of it has matched.
    pub fn effects_on_the_way(&mut self, effects: &[Effect]) -> Code {
        if self.route.is_some() {
            Code::new()
        } else {
            self.note_removal(effects).append(self.effects(effects))
        }
    }

    /// Queues effects on the cursor's square.
    pub fn effects(&self, effects: &[Effect]) -> Code {
        effects.iter().fold(Code::new(), |code, &effect| code.append(self.effect(effect)))
    }

    fn effect(&self, effect: Effect) -> Code {
        let code = Code::new();
        match effect {
            // These become legs of the move, once it is complete.
            Effect::Lift | Effect::Put | Effect::Push => code,
            Effect::Capture => code.capture(),
            Effect::Convert => code.push(Instruction::ChangeOwner(Cursor)),
            Effect::Disturb => self.clear_unmoved(),
            Effect::Mark(mark, is_set) => self.set_mark(mark, is_set),
            Effect::Change(piece) => code.push(Instruction::ChangeType(PieceType::from_index(piece), Cursor)),
            Effect::Give(owner) => self.give(owner),
            Effect::Create { piece, owner } => {
                let code =
                    code.push(Instruction::Create(self.player(owner), PieceType::from_index(piece), Cursor));
                if self.rules.tracks_unmoved[piece] { code.append(self.clear_unmoved()) } else { code }
            }
        }
    }

    /// `None` for the side that moves.
    fn player(&self, owner: Owner) -> Option<Player> {
        match owner {
            Owner::Mover => None,
            // The plan is for one side.
            Owner::Enemy => {
                self.path.side.and_then(|seat| self.definition.opponents(seat).next()).map(player)
            }
            Owner::Neutral => Some(self.definition.neutral_player()),
            Owner::Player(seat) => Some(player(seat)),
        }
    }

    /// No instruction names a new owner. So the piece is first taken over, and each flip then passes it to the player
    /// before.
    fn give(&self, owner: Owner) -> Code {
        let players = self.rules.player_names().len();
        let flips = (self.path.side.zip(self.player(owner)))
            .map_or(0, |(mover, owner)| (players + mover.index() - owner.index()) % players);
        let taken_over = Code::new().push(Instruction::ChangeOwner(Cursor));
        (0..flips).fold(taken_over, |code, _| code.push(Instruction::Flip(Cursor)))
    }

    /// Records that the piece which ends up on the cursor has moved.
    pub fn clear_unmoved(&self) -> Code {
        self.rules
            .attributes
            .get(UNMOVED)
            .map_or(Code::new(), |unmoved| Code::new().set_attribute(unmoved, false))
    }

    pub fn set_mark(&self, mark: MarkId, is_set: bool) -> Code {
        Code::new().set_attribute(self.rules.mark_attribute(mark), is_set)
    }

    /// If the effects take away the piece on the cursor, notes that for the side effects and promotions that ask.
    pub fn note_removal(&mut self, effects: &[Effect]) -> Code {
        let mut code = Code::new();
        if !self.plan.notes_removals {
            return code;
        }
        let captures = effects.contains(&Effect::Capture);
        if captures {
            let has_captured = Code::new().set_flag(self.flags.get(FlagMeaning::HasCaptured), true);
            code = code.if_then(not(is_empty(Cursor)), has_captured);
        }
        if captures || effects.iter().any(|effect| effect.moves_piece()) {
            code = code.set_position_flag(self.flags.get(FlagMeaning::Vacated), true);
        }
        code
    }

    pub fn has_position_flag(&mut self, meaning: FlagMeaning, place: program::Place) -> Condition {
        Condition::Test(program::Test::PositionFlag(self.flags.get(meaning)), place)
    }

    /// Whether the piece captures by landing on the cursor.
    pub fn has_victim(&mut self) -> Condition {
        if self.path.landing.is_none() || !self.landing_contents.meets(Contents::PIECE) {
            return NEVER;
        }
        let is_occupied = if self.landing_contents.is_empty { not(is_empty(Cursor)) } else { ALWAYS };
        let may_be_vacated = self.may_be_on_origin() || self.path.effects().next().is_some();
        let is_vacated =
            if may_be_vacated { self.has_position_flag(FlagMeaning::Vacated, Cursor) } else { NEVER };
        conjunction(vec![is_occupied, negation(is_vacated)])
    }

    /// Whether the move that lands on the cursor is one of these.
    pub fn is_triggered(&mut self, trigger: Trigger) -> Condition {
        match trigger {
            _ if !trigger.admits(self.path) => NEVER,
            Trigger::Any | Trigger::Move | Trigger::Drop => ALWAYS,
            Trigger::Capture => self.captures(),
            Trigger::Quiet => negation(self.captures()),
        }
    }

    fn captures(&mut self) -> Condition {
        let mut ways = vec![self.has_victim()];
        if self.path.effects().any(|effect| effect == Effect::Capture) {
            ways.push(Condition::Flag(self.flags.get(FlagMeaning::HasCaptured)));
        }
        disjunction(ways)
    }
}
