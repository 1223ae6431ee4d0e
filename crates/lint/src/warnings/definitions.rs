//! Warnings about games that are written as definitions. They are found in the rules that a definition builds.

use std::sync::Arc;

use zrf_base::diagnostic::{Error, Result, Span, shortened};
use zrf_engine::{
    game::{Engine, Game},
    ground::{Class, Fuel, GroundRules, Node},
};
use zrf_rules::{
    Goal, PieceType, Player, Rules, Square,
    interpreter::{GoalContext, Interpreter, Piece},
    program::{Block, Instruction},
};

use super::{
    Code, Linter, Report,
    blocks::MAX_FOLLOWED_NODES,
    candidates::{Candidates, Site},
    errors_of, goals,
    reachability::Reachability,
    suppression::is_allowed_in_definition,
};

/// One game of a file of definitions.
pub struct DefinedGame {
    /// The rules that it builds.
    pub rules: Arc<Rules>,
    /// Where each piece type that the author declared was written. The rules may have more types after those.
    pub pieces: Vec<Option<Span>>,
    /// The warnings of its reader, about keys that have no effect.
    pub ineffective: Vec<Error>,
}

/// Loads every game of a file of definitions, each given with its title, and reports its errors or else its warnings.
pub fn check_definitions<'t, V>(
    variants: impl ExactSizeIterator<Item = (&'t str, V)>,
    load: impl Fn(V) -> Result<DefinedGame>,
) -> Report {
    let mut linter = Linter::new(variants.len());
    let mut report = errors_of(variants, |title, variant| {
        linter.candidates.variant = title;
        linter.definition(load(variant)?)
    });
    if report.findings.is_empty() {
        report.findings =
            linter.candidates.findings().filter(|finding| !is_allowed_in_definition(finding)).collect();
        report.findings.sort_by_key(|finding| finding.code);
    }
    report
}

impl Linter {
    fn definition(&mut self, DefinedGame { rules, pieces, ineffective }: DefinedGame) -> Result<()> {
        let start = Game::with_engine(rules.clone(), Engine::Reference)?;
        let (reachability, candidates) = (Reachability::of(&rules, self.occupancy), &mut self.candidates);
        ineffective.into_iter().for_each(|warning| candidates.warn(Code::NoEffect, warning));
        check_start(&start, pieces.iter().flatten().next(), candidates)?;
        goals::check(&rules, &reachability, candidates);

        let ground = GroundRules::new(rules.clone());
        let mut checker =
            PieceChecker { rules: &rules, reachability, ground, fuel: &mut self.unrolling, candidates };
        for (kind, span) in rules.pieces.ids().zip(&pieces) {
            if let Some(span) = span {
                checker.piece(kind, span);
            }
        }
        Ok(())
    }
}

/// Warns of a game that has no first move, or a goal that the setup already meets.
fn check_start(start: &Game, first_piece: Option<&Span>, candidates: &mut Candidates) -> Result<()> {
    let rules = start.rules();
    if let Some(span) = first_piece.filter(|_| start.outcome().is_some()) {
        let message =
            format!("{} has no first move, so the game is over at once", shortened(start.player_to_move()));
        let hint = "a piece needs `start` and `moves`, or `hand` and `drops`";
        candidates.warn(Code::OverAtStart, Error::invalid(message).at(span, "").hint(hint));
    }
    // Opening turns are there to fill the board.
    if rules.repeat_from > 0 || rules.turns.iter().any(|turn| rules.is_random(turn.player)) {
        return Ok(());
    }
    let next_positions: Vec<_> =
        start.legal_moves().iter().take(1).map(|step| start.preview(step)).collect::<Result<_>>()?;
    let is_about_moves = |goal: &Goal| goal.depends_on_legal_moves();
    for condition in rules.end_conditions.iter().filter(|condition| !is_about_moves(&condition.goal)) {
        let holds_throughout = |&player: &Player| {
            let holds = |position| {
                Interpreter::new(rules)
                    .is_met(&condition.goal, player, position, GoalContext::default())
                    .unwrap_or(false)
            };
            next_positions.iter().chain([start.position()]).all(holds)
        };
        let holder = condition.players.iter().copied().find(holds_throughout);
        candidates.record(Code::OverAtStart, Site::text(&condition.span), holder.is_some(), || {
            let holder = holder.map(|player| shortened(&rules.names.players[player])).unwrap_or_default();
            Error::invalid("a goal holds from the start, so the first move ends the game")
                .at(&condition.span, format!("it holds of {holder}"))
        });
    }
    Ok(())
}

struct PieceChecker<'c> {
    rules: &'c Rules,
    reachability: Reachability<'c>,
    ground: GroundRules,
    fuel: &'c mut Fuel,
    candidates: &'c mut Candidates,
}

impl PieceChecker<'_> {
    fn piece(&mut self, kind: PieceType, span: &Span) {
        let (rules, name) = (self.rules, shortened(&self.rules.names.pieces[kind]));
        let is_used = self.reachability.has(kind);
        let has_drops = !rules.pieces[kind].drops.is_empty();
        self.candidates.record(
            Code::UnusedPiece,
            Site::text(span),
            !is_used && !has_drops && !rules.presentation.is_disguise(kind),
            || {
                Error::invalid(format!("`{name}` is never in the game"))
                    .at(span, "it has no `start` or `hand`, and no piece becomes or creates one")
            },
        );
        self.hand(kind, span);
        // One entry of `moves` builds many blocks, such as one for each direction. Some need not fit the board.
        for block in rules.pieces[kind].moves.iter().filter(|_| is_used) {
            let site = Site::text(&block.span);
            if !self.candidates.is_cleared(Code::DeadBlock, &site)
                && let Some(may_add) = self.may_add(kind, block)
            {
                self.candidates.record(Code::DeadBlock, site, !may_add, || {
                    Error::invalid(format!("a move of `{name}` can never be made"))
                        .at(&block.span, "wherever the piece can be, it leaves the board or fails a test")
                });
            }
        }
    }

    fn hand(&mut self, kind: PieceType, span: &Span) {
        let (rules, name) = (self.rules, shortened(&self.rules.names.pieces[kind]));
        let is_in_hand = rules.sides().any(|side| self.reachability.may_be_in_store(side, kind));
        for drop in &rules.pieces[kind].drops {
            self.candidates.record(Code::NeverInHand, Site::text(&drop.block.span), !is_in_hand, || {
                Error::invalid(format!("`{name}` has a drop, but can never be in hand"))
                    .at(&drop.block.span, "")
                    .hint("give it a `hand`, or write `captures = \"captor\"` under `[hands]`")
            });
        }
        let starts_in_hand = rules.setup.iter().any(|placed| placed.piece == kind && placed.in_store > 0);
        let creates_it =
            |instruction: &Instruction| matches!(*instruction, Instruction::Create(_, new, _) if new == kind);
        let can_enter = !rules.pieces[kind].drops.is_empty()
            || rules.options.creates_from_store
                && rules.blocks().flat_map(Block::instructions).any(creates_it);
        self.candidates.record(Code::NeverDropped, Site::text(span), starts_in_hand && !can_enter, || {
            Error::invalid(format!("`{name}` starts in hand, but can never be dropped"))
                .at(span, "")
                .hint("write, for example, `drops = \"anywhere\"`")
        });
    }

    /// Whether a block may add a move from a square that its piece can reach. `None` if that piece never moves.
    fn may_add(&mut self, kind: PieceType, block: &Block) -> Option<bool> {
        let rules = self.rules;
        let mut verdict = None;
        for mover in rules.roles.ids().filter(|&owner| rules.roles[owner].pieces_move) {
            for start in rules.board.live_squares() {
                if rules.pieces[kind].is_shared || self.reachability.may_stand(mover, kind, start) {
                    if self.may_add_from(block, Piece::new(rules, mover, kind), start) {
                        return Some(true);
                    }
                    verdict = Some(false);
                }
            }
        }
        verdict
    }

    fn may_add_from(&mut self, block: &Block, piece: Piece, start: Square) -> bool {
        let (rules, occupancy) = (self.rules, self.reachability.occupancy.as_ref());
        let known = |square: Square, class: Class| occupancy?.answer(square, class, piece.owner, rules);
        let granted = self.fuel.0.min(Fuel::BLOCK.0);
        let mut fuel = Fuel(granted);
        let root = self.ground.unroll(block.id, piece.owner, start, &known, &mut fuel);
        self.fuel.0 -= granted - fuel.0;
        // The walk is cut short at the first move, and where there are too many paths to tell.
        let stop_at_move = |_: &_, node| (!matches!(node, Node::Add { .. })).then_some(());
        root.is_none_or(|root| self.ground.diagrams().paths(root, MAX_FOLLOWED_NODES, stop_at_move).is_none())
    }
}
