//! Makes moves from the notes that a [program](super::program) has taken.

use zrf_rules::interpreter::Effect;

use super::{
    BlockForm, Occupant, Origin, Purpose,
    program::{CONTINUATIONS, END_NOTES, FIRST_NOTES, NOTES, PROMOTIONS, Program},
    sorts::is_about_sort,
};
use crate::{
    Technique, Writer,
    equipment::{Seats, View},
    play::GOES_ON,
    text::expression::{
        and, either, followed_by, is_one_of, item_of, length_of, not, plus, priority, set_var, together, var,
        when,
    },
};

/// The note that is being carried out.
const NOTE: &str = "note";

impl Writer<'_> {
    pub(super) fn program_items(&self, forms: &[&BlockForm], view: View, purpose: Purpose) -> Vec<String> {
        let run = |forms: &[&BlockForm]| {
            self.note_technique(forms[0].kind(), Technique::Program);
            let mut sorts = self.needs.facts.iter().filter(|test| is_about_sort(test));
            if !sorts.all(|test| forms.iter().all(|form| self.is_all_of_sort(form, test, false))) {
                self.refuse_move(
                    forms[0].kind(),
                    "it is too large to unroll, and a rule asks what sort of move it is",
                );
            }
            let mut program = Program::new(self, forms[0], view, purpose == Purpose::AttackTest);
            let notes = program.run(forms, purpose);
            let each_move = if purpose == Purpose::Play { program.one_move() } else { program.attacks() };
            let moves = format!("(forEach Value min:0 max:{} {each_move})", plus(&length_of(END_NOTES), -1));
            let moves = self.define("NotedMoves", "The moves that a program has noted.", &moves, &[]);
            // As the consequence of one action, since Ludii would reorder the actions of several moves.
            let moves = format!("(do {} next:{moves})", followed_by(&set_var(NOTE, 0), &notes));
            if forms[0].is_drop {
                format!("(forEach Site {} {moves})", self.region(&forms[0].starts))
            } else {
                moves
            }
        };
        forms.chunk_by(|one, other| one.starts == other.starts).map(run).collect()
    }
}

impl Program<'_, '_> {
    fn size(&self) -> usize {
        self.writer.board.size()
    }

    /// With the index of a move in `(value)`, binds that to `decoded` of each of the move's notes. Those below 0 are skipped.
    fn for_each_note(&self, decoded: fn(&str) -> String, body: &str) -> String {
        if body.is_empty() {
            return String::new();
        }
        let (first, last) = (item_of(FIRST_NOTES, "(value)"), plus(&item_of(END_NOTES, "(value)"), -1));
        let note = decoded(&item_of(NOTES, "(value)"));
        format!(
            "(forEach Value min:{first} max:{last} (forEach Value (array {{{note}}}) (if (>= (value) 0) {body})))"
        )
    }

    fn for_each_effect(&self, body: &str) -> String {
        self.for_each_note(str::to_owned, body)
    }

    fn for_each_leg(&self, body: &str) -> String {
        self.for_each_note(|note| format!("(- -1 {note})"), body)
    }

    /// The site of the current effect, or the target of the current leg.
    fn target(&self) -> String {
        format!("(% (value) {})", self.size())
    }

    fn origin(&self) -> String {
        format!("(% (/ (value) {size}) {size})", size = self.size())
    }

    fn goes_anywhere(&self) -> String {
        if self.is_drop { and([]) } else { format!("(!= {} {})", self.origin(), self.target()) }
    }

    fn is_capture(&self) -> String {
        let index = self.effects.iter().position(|&effect| effect == Effect::Capture);
        index.map_or(not(&and([])), |index| format!("(= (/ (value) {}) {})", self.size(), index + 1))
    }

    /// A consequence sees what the actions before it have done, but no longer `(value)`.
    fn later(&self, consequence: &str) -> String {
        if consequence.is_empty() {
            String::new()
        } else {
            format!("(set Var \"{NOTE}\" (value) (then {consequence}))")
        }
    }

    fn later_view(&self) -> View {
        View { is_relative: self.view.is_relative && self.writer.needs.moves_only_own_pieces, ..self.view }
    }

    fn later_site(&self) -> String {
        format!("(% {} {})", var(NOTE), self.size())
    }

    /// Selects each site that the move attacks.
    fn attacks(&self) -> String {
        let select = format!("(select (from) (to {}))", self.target());
        let by_effect = if self.writer.rules.options.attacks_only_by_landing {
            String::new()
        } else {
            when(&self.is_capture(), &select)
        };
        either([self.for_each_leg(&when(&self.goes_anywhere(), &select)), self.for_each_effect(&by_effect)])
    }

    /// The move whose index is in `(value)`. Its pieces are lifted, land, are changed and are captured, in that order.
    fn one_move(&self) -> String {
        let (writer, origin, target) = (self.writer, self.origin(), self.target());
        let picked = if self.is_drop {
            writer.drop_origin(self.view, self.kind).unwrap_or(target.clone())
        } else {
            origin.clone()
        };
        let select = format!("(move Select (from {picked}) (to {target}))");
        let each_active_leg = |body: &str| self.for_each_leg(&when(&self.goes_anywhere(), body));
        let selection = priority([
            each_active_leg(&select),
            if self.is_drop { String::new() } else { self.for_each_leg(&select) },
        ]);

        let dropped = writer.pieces.id(self.view.player, self.kind).filter(|_| self.is_drop);
        let (lift, piece) = match dropped {
            Some(id) => (self.later(&writer.take_from_store(self.later_view(), id, 1)), Origin::New(id)),
            None => {
                let is_no_copy = format!("(< (value) {})", self.size().pow(2));
                (
                    when(&is_no_copy, &format!("(remove {origin})")),
                    Origin::Site(origin, writer.pieces.occupied()),
                )
            }
        };
        let capture = self.later(&writer.capture(self.later_view(), &self.later_site()));
        let land = together([
            self.later(&format!("(remove {})", self.later_site())),
            writer.put(self.view, &target, &Occupant::new(piece)),
        ]);
        let change = self.later(&self.change());
        let promotion = format!("(forEach Value (array {{{}}}) {change})", item_of(PROMOTIONS, "(value)"));
        let continuation = set_var(GOES_ON, item_of(CONTINUATIONS, "(value)"));
        let actions = together([
            selection,
            each_active_leg(&lift),
            each_active_leg(&capture),
            each_active_leg(&land),
            self.for_each_effect(&change),
            if change.is_empty() || !self.promotes { String::new() } else { promotion },
            self.for_each_effect(&when(&self.is_capture(), &capture)),
            if writer.needs.continuations.is_empty() { String::new() } else { continuation },
        ]);
        format!("(append {actions})")
    }

    /// Carries out the effect in [`NOTE`], unless it is a capture.
    fn change(&self) -> String {
        let (writer, view, site) = (self.writer, self.later_view(), self.later_site());
        let options = writer.rules.options;
        if options.recycle_promotions
            && self.effects.iter().any(|effect| matches!(effect, Effect::ChangeType(_)))
        {
            writer.refuse_move(self.kind, "it is too large to unroll, and recycles promotions");
        }
        let text_of = |&effect: &Effect| match effect {
            Effect::Capture => String::new(),
            Effect::Create(owner, kind) => together(writer.pieces.id(owner, kind).map(|id| {
                let take = if options.creates_from_store {
                    writer.take_from_store(view, id, 1)
                } else {
                    String::new()
                };
                together([
                    take,
                    writer.capture(view, &site),
                    writer.put(view, &site, &Occupant::new(Origin::New(id))),
                ])
            })),
            _ => {
                let standing = Occupant::new(Origin::Site(site.clone(), writer.pieces.anything()));
                writer.update(view, &site, &Occupant { changes: vec![effect], ..standing })
            }
        };
        let index = format!("(/ {} {})", var(NOTE), self.size());
        let cases = (1..)
            .zip(self.effects.iter().map(text_of))
            .filter(|(_, text)| !text.is_empty())
            .chain([(0, String::new())]);
        let body = Seats::cases(cases, |numbers| is_one_of(&index, numbers));
        writer.define("ApplyEffect", "Carries out an effect that a program has noted.", &body, &[])
    }
}
