//! The features of a definition that no writer for another program handles.
//!
//! Every field is named here, so that a new one does not compile until someone has decided what becomes of it. One
//! that is bound to `_` is no rule, or each writer either writes it or reports it.

use zrf_base::diagnostic::Span;

use super::{
    LostRule,
    loss::{LEFT_OUT, NO_NEAREST_GAME, PROGRAM_DECIDES},
};
use crate::{
    Captures, Definition, Effect, Hands, KindRules, Leg, Motion, Owner, Path, Piece, Roll, Start, Test, Turns,
};

/// One use of such a feature.
pub(super) struct Feature {
    pub rule: LostRule,
    /// As in a [`Loss`](super::Loss).
    pub fallback: &'static str,
    pub span: Option<Span>,
}

#[derive(Default)]
struct Survey(Vec<Feature>);

/// Each use of one in a definition.
pub(super) fn unwritable_features(definition: &Definition) -> Vec<Feature> {
    let mut survey = Survey::default();
    survey.game(definition);
    definition.pieces.iter().for_each(|piece| survey.piece(piece));
    for feature in survey.0.iter_mut().filter(|feature| feature.span.is_none()) {
        feature.span.clone_from(&definition.spans.header);
    }
    survey.0
}

impl Survey {
    fn add(&mut self, rule: impl Into<LostRule>, fallback: &'static str, span: Option<&Span>) {
        self.0.push(Feature { rule: rule.into(), fallback, span: span.cloned() });
    }

    fn game(&mut self, definition: &Definition) {
        let Definition {
            side_effects,
            marks,
            kinds,
            attacks_only_by_landing,
            // The moves that test for them are reported.
            attack_kinds: _,
            turns:
                Turns {
                    // `unusual_features` covers these three.
                    random: _,
                    again: _,
                    order: _,
                    opening: _,
                    first: _,
                    must_capture: _,
                    priority: _,
                    forces_only_legal_moves: _,
                    pass: _,
                },
            hands: Hands { captures, supplies_creation, span: hands_span, demotes_to: _ },
            surround,
            illegal,
            check,
            score,
            counters,
            // `unusual_features` covers these.
            players: _,
            teams: _,
            board: _,
            shuffle: _,
            dice: _,
            // And the writers these.
            pieces: _,
            setup: _,
            chains: _,
            goals: _,
            checkmate: _,
            stalemate: _,
            move_limit: _,
            repetition: _,
            // These are no rules.
            title: _,
            description: _,
            look: _,
            zone_names: _,
            notation: _,
            warnings: _,
            spans: _,
        } = definition;

        for feature in definition.unusual_features() {
            self.add(feature, NO_NEAREST_GAME, None);
        }
        if let Some(surround) = surround {
            self.add("the capture of surrounded groups", NO_NEAREST_GAME, surround.span.as_ref());
        }
        if *captures != Captures::Leave {
            let rule = if *captures == Captures::ToOwner {
                "captures that go to their owner's hand"
            } else {
                "captures that go to a hand"
            };
            self.add(rule, "captured pieces leave the game", hands_span.as_ref());
        }
        if *supplies_creation {
            self.add("pieces that enter from the hand as another moves", LEFT_OUT, hands_span.as_ref());
        }
        if *attacks_only_by_landing {
            self.add("captures that give no check", PROGRAM_DECIDES, None);
        }
        if !marks.is_empty() {
            self.add("marks on pieces", LEFT_OUT, None);
        }
        if kinds.values().any(|rules| *rules != KindRules::default()) {
            self.add("a rule for all moves of a kind", LEFT_OUT, None);
        }
        side_effects.iter().for_each(|effect| self.add("a side effect", LEFT_OUT, effect.source.0.as_ref()));
        illegal
            .iter()
            .for_each(|rule| self.add("a rule that makes moves illegal", LEFT_OUT, rule.span.as_ref()));
        check
            .iter()
            .for_each(|rule| self.add("check on a piece that is not royal", LEFT_OUT, rule.span.as_ref()));
        // That one follows from the pieces, when a variants.ini is read.
        for counter in counters.iter().filter(|counter| counter.name != crate::Counter::DOUBLE_STEP) {
            self.add("a counter", LEFT_OUT, counter.span.as_ref());
        }
        score.iter().for_each(|score| self.add("the score", LEFT_OUT, score.span.as_ref()));
    }

    fn piece(&mut self, piece: &Piece) {
        let Piece {
            name,
            span,
            is_shared,
            is_immune,
            is_secret,
            drops_per_file,
            stack,
            sowing,
            paths,
            castlings,
            promotions,
            // It has no effect unless captures go to a hand.
            captured_as: _,
            // The writers cover these.
            is_royal: _,
            in_hand: _,
            en_passant: _,
            // These are no rules.
            letter: _,
            look: _,
            help: _,
            chance: _,
        } = piece;

        let features = [
            (stack.is_some(), "the stacks", NO_NEAREST_GAME),
            (sowing.is_some(), "the sowing", NO_NEAREST_GAME),
            (*is_shared, "the sharing", LEFT_OUT),
            (*is_immune, "the immunity", "it can be captured"),
            (*is_secret, "the secrecy", "both players see it"),
            (drops_per_file.is_some(), "the limit on the drops", LEFT_OUT),
            (promotions.iter().any(|rule| !rule.is_plain()), "a condition on the promotion", LEFT_OUT),
        ];
        for (_, feature, fallback) in features.into_iter().filter(|&(is_used, ..)| is_used) {
            self.add(LostRule::of(feature, name), fallback, span.as_ref());
        }
        for castling in castlings.iter().filter(|castling| !castling.is_plain()) {
            self.add(LostRule::of("an unusual castling", name), LEFT_OUT, castling.source.0.as_ref());
        }
        for path in paths {
            if let Some(feature) = unwritable_feature_of(path) {
                self.add(LostRule::of(feature, name), "each such move is left out", path.source.0.as_ref());
            }
        }
    }
}

/// The first such feature of a path, as a phrase that "of" and the piece can follow.
pub(super) fn unwritable_feature_of(path: &Path) -> Option<&'static str> {
    let Path {
        legs,
        roll,
        exclusions,
        requires,
        once,
        side_effects,
        // The writers cover these.
        landing: _,
        is_drop: _,
        side: _,
        from: _,
        is_first: _,
        probes: _,
        keeps_unmoved: _,
        leaves_copy: _,
        becomes: _,
        kind: _,
        then: _,
        source: _,
    } = path;
    let tests_marks = |&Test { marks, absent_marks, contents: _, facts: _ }: &Test| marks | absent_marks != 0;
    let features = [
        (*roll != Roll::default(), "a move by the dice"),
        (!exclusions.is_empty() || requires.is_some() || path.looks_along_line(), "a conditional move"),
        (once.is_some(), "a single-use move"),
        (!side_effects.is_empty(), "a side effect"),
        (path.tests().any(tests_marks), "a test of marks in a move"),
        (path.tests().any(Test::asks_about_kind), "a test for one kind of attack in a move"),
        (!legs.iter().all(is_writable), "an unusual move"),
    ];
    features.into_iter().find_map(|(is_used, feature)| is_used.then_some(feature))
}

fn is_writable(leg: &Leg) -> bool {
    let Leg { start, motion, exclusions, effects, over, along, ends_elsewhere, zone: _, test: _, probes: _ } =
        leg;
    let has_usual_start = match start {
        Start::Previous | Start::Origin | Start::Landing => true,
        Start::LastFrom | Start::LastTo | Start::Victim => false,
    };
    let has_usual_motion = match motion {
        Motion::Stay | Motion::Line(..) | Motion::Jump => true,
        Motion::Nearest => false,
    };
    let is_usual_effect = |effect: &Effect| match effect {
        Effect::Lift
        | Effect::Put
        | Effect::Change(_)
        | Effect::Convert
        | Effect::Disturb
        | Effect::Capture => true,
        Effect::Create { owner, piece: _ } => matches!(owner, Owner::Mover | Owner::Enemy),
        Effect::Push | Effect::Give(_) | Effect::Mark(..) => false,
    };
    has_usual_start
        && has_usual_motion
        && effects.iter().all(is_usual_effect)
        && exclusions.is_empty()
        && along.is_empty()
        && !ends_elsewhere
        && *over == Test::EMPTY
}
