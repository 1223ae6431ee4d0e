//! Name resolution: from the AST of a variant and its game to [`Rules`].

mod board;
mod code;
mod goal;
mod grid;
mod lookup;
mod numbering;
mod options;
mod presentation;
mod turns;

use rustc_hash::FxHashSet;
use zrf_base::{
    diagnostic::{Error, Errors, Result, Span, grouped},
    limits,
};
use zrf_rules::{BlockId, Id, Names, PieceRules, Placement, Role, Rules, Table, Vocabulary};

pub(crate) use self::grid::shifted;
use self::lookup::NameKind;
use crate::{Sections, ZrfFile, ZrfVariant, ast};

/// Looks names up, going on past an unknown one so as to find the next.
struct Resolver<'f> {
    file: &'f ZrfFile,
    names: Vocabulary,
    errors: Errors,
    /// An unknown name is reported at its first use only.
    unknown: FxHashSet<(NameKind, String)>,
    /// Whether any block has an `add`.
    makes_moves: bool,
}

pub(super) fn rules(variant: ZrfVariant, sections: &Sections) -> Result<Rules> {
    let (names, errors, unknown) = Default::default();
    let mut resolver = Resolver { file: variant.file(), names, errors, unknown, makes_moves: false };
    let rules = resolver.rules(sections, variant);
    let rules = rules.inspect_err(|error| resolver.errors.push(error.clone()));
    resolver.errors.finish().and(rules)
}

impl Resolver<'_> {
    fn rules(&mut self, sections: &Sections, variant: ZrfVariant) -> Result<Rules> {
        // A name that is listed twice makes two players, since `flip` cycles through the list as written.
        for player in sections.players {
            self.names.players.push(player.as_str());
            check_count(&self.names.players, player.span(), limits::PLAYERS, "players")?;
        }
        for piece in &sections.pieces {
            self.names.pieces.intern(piece.name.as_str());
        }
        let (board, squares) = self.board(sections.board)?;
        self.number_attributes(sections)?;
        let priorities = self.number_priorities(sections);
        let turns = self.turns(sections.turn_order)?;
        self.number_move_types(sections);

        let setup = sections.setup.iter().filter_map(|placement| self.placement(placement)).collect();
        let pieces: Table<_, _> = sections.pieces.iter().map(|piece| self.piece(piece)).collect();
        let end_conditions = resolve_all(sections.end_conditions, |condition| self.end_condition(condition));
        let end_conditions = end_conditions.unwrap_or_default();
        let repeat_from = sections.turn_order.repeat_from;
        let settings = options::settings(sections);
        let options = self.options(&settings, sections);
        let plug_in = sections.engine.filter(|file| !file.as_str().is_empty() && !self.makes_moves);

        Ok(Rules {
            roles: Role::table(self.names.players.len(), &turns, &[], &end_conditions),
            extra_turn: None,
            teams: Vec::new(),
            counters: Default::default(),
            updates: Vec::new(),
            restrictions: Vec::new(),
            predicates: Default::default(),
            repetition: Default::default(),
            score: None,
            check: None,
            repeat_from: if repeat_from < turns.len() { repeat_from } else { 0 },
            goal_squares: board.goal_squares(&end_conditions),
            plug_in: plug_in.filter(|_| !options.selection_screen).cloned(),
            presentation: self.presentation(sections, squares, &settings),
            title: variant.title().into(),

            names: std::mem::take(&mut self.names),
            board,
            pieces,
            turns,
            priorities,
            setup,
            end_conditions,
            options,
        })
    }

    fn placement(&mut self, placement: &ast::Placement) -> Option<Placement> {
        let (owner, piece) = (self.player(&placement.player), self.piece_type(&placement.piece));
        let squares = resolve_all(&placement.positions, |name| self.square(name));
        Some(Placement { owner: owner?, piece: piece?, squares: squares?, in_store: placement.off_board })
    }

    fn piece(&mut self, piece: &ast::Piece) -> PieceRules {
        let mut attributes = 0;
        for declared in &piece.attributes {
            let bit = self.names.attributes.get(declared.name.as_str()).map_or(0, |id| 1 << id.index());
            attributes = if declared.initial { attributes | bit } else { attributes & !bit };
        }
        let piece_type = self.names.pieces.intern(piece.name.as_str());
        let mut ids = (0..).map(|index| BlockId { piece: piece_type, index });
        PieceRules {
            captured_as: Vec::new(),
            is_shared: false,
            attributes,
            moves: piece.moves.iter().zip(&mut ids).map(|(block, id)| self.move_block(block, id)).collect(),
            drops: piece.drops.iter().zip(ids).map(|(block, id)| self.drop_block(block, id)).collect(),
        }
    }
}

/// Resolves every item, even after one has failed, so that each gets its error.
fn resolve_all<'a, T, U>(items: &'a [T], resolve: impl FnMut(&'a T) -> Option<U>) -> Option<Vec<U>> {
    let resolved: Vec<U> = items.iter().filter_map(resolve).collect();
    (resolved.len() == items.len()).then_some(resolved)
}

/// Interns a name, unless that makes more than `limit` of these `things`.
fn intern_within<I: Id>(
    names: &mut Names<I>,
    name: &str,
    span: &Span,
    limit: usize,
    things: &str,
) -> Result<I> {
    let id = names.intern(name);
    check_count(names, span, limit, things).map(|()| id)
}

fn check_count<I: Id>(names: &Names<I>, span: &Span, limit: usize, things: &str) -> Result<()> {
    if names.len() > limit {
        let message = format!("there are more than {} {things}", grouped(limit));
        return Err(Error::limit(message).at(span, "the limit was reached here"));
    }
    Ok(())
}
