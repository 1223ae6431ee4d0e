//! The guesses that lifting makes, and the order in which they are tried.

use zrf_rules::Rules;

use super::source_moves::{ListingGuesses, LookAhead, SideEffects, SourceMove, SourceMoves};

pub(super) const USUAL_LISTING: ListingGuesses = ListingGuesses {
    side_effects: SideEffects::OfPiece,
    look_ahead: LookAhead::Dropped,
    keeps_jump_kinds: false,
};

/// The assumptions that lifting cannot check by itself. If the proof rejects one choice, the next is tried.
#[derive(Clone, Copy)]
pub(crate) struct Heuristics {
    /// A capture that depends on the last move is the standard en passant.
    pub(super) standard_en_passant: bool,
    /// Piece types that move alike are one piece.
    pub(super) merge_piece_types: bool,
    /// A capturing jump has to land where its chain can go on, if it can anywhere.
    pub(super) chain_must_go_on: bool,
    pub(super) listing: ListingGuesses,
    /// A drop that asks about attacks is one that may not give mate.
    pub(super) bans_drop_mate: bool,
}

impl Heuristics {
    /// `listed` are the moves under the usual guesses.
    pub(super) fn worth_trying(rules: &Rules, listed: &SourceMoves, removes_at_end: bool) -> Vec<Self> {
        let usual = Heuristics {
            standard_en_passant: true,
            merge_piece_types: true,
            chain_must_go_on: false,
            listing: USUAL_LISTING,
            bans_drop_mate: false,
        };
        let mut choices = if removes_at_end {
            let with_kinds =
                Heuristics { listing: ListingGuesses { keeps_jump_kinds: true, ..USUAL_LISTING }, ..usual };
            [usual, with_kinds]
                .iter()
                .flat_map(|&each| [each, Heuristics { chain_must_go_on: true, ..each }])
                .collect()
        } else if rules.reads_last_move() {
            let literal = Heuristics { standard_en_passant: false, ..usual };
            vec![usual, literal, Heuristics { merge_piece_types: false, ..literal }]
        } else {
            vec![usual, Heuristics { merge_piece_types: false, ..usual }]
        };
        let mut listings = Vec::new();
        if !listed.side_effects.is_empty() {
            let others = [SideEffects::OfBlock, SideEffects::Expanded];
            listings.extend(others.map(|side_effects| ListingGuesses { side_effects, ..USUAL_LISTING }));
        }
        if listed.has_dropped_look_ahead {
            let others = [LookAhead::KeptInLoops, LookAhead::Kept];
            listings.extend(others.map(|look_ahead| ListingGuesses { look_ahead, ..USUAL_LISTING }));
        }
        for merge_piece_types in [true, false] {
            choices.extend(listings.iter().map(|&listing| Heuristics {
                listing,
                merge_piece_types,
                ..usual
            }));
        }
        let has_royals = rules.roles.values().any(|role| !role.royal.is_empty());
        let asks_about_attacks = |each: &SourceMove| each.is_drop && !each.branch.facts.is_empty();
        if has_royals && rules.repetition.compares_stores && listed.moves.iter().any(asks_about_attacks) {
            choices.insert(0, Heuristics { bans_drop_mate: true, ..usual });
        }
        choices
    }
}
