//! Macros that are defined twice, never called, or never given an argument.

use rustc_hash::FxHashMap;
use zrf_base::diagnostic::{Error, Span, shortened};
use zrf_syntax::{MacroUse, TokenKind, ZrfFile, tokens};

use super::{Code, candidates::Candidates};

pub(super) fn check(file: &ZrfFile, candidates: &mut Candidates) {
    let winners: FxHashMap<_, _> =
        file.macro_definitions().iter().map(|definition| (definition.0.as_str(), definition)).collect();
    let Ok(MacroUse { called, parameters }) = file.macro_use() else { return };
    for (name, list) in file.macro_definitions() {
        let (shown, (last_name, last_list)) = (shortened(name.as_str()), winners[name.as_str()]);
        if !is_same_code(list, last_list) {
            let warning = Error::invalid(format!("the macro `{shown}` is defined again"))
                .at(last_name.span(), "this one counts, in the whole file")
                .also_at(name.span(), "this one is never used");
            candidates.warn(Code::MacroRedefined, warning);
        // An included file is a library, of which each game takes what it needs.
        } else if !called.contains(name.as_str()) && name.span().file_name() == file.name() {
            let warning = Error::invalid(format!("the macro `{shown}` is never used"));
            candidates.warn(Code::UnusedMacro, warning.at(last_name.span(), "no game calls it"));
        }
    }

    let mut unsupplied: Vec<_> = parameters.into_values().flatten().collect();
    unsupplied.sort_by(|a, b| (a.file_name(), a.range().start).cmp(&(b.file_name(), b.range().start)));
    unsupplied.dedup_by(|a, b| a.text() == b.text() && macro_of(a) == macro_of(b));
    for span in unsupplied {
        let (name, parameter) = (shortened(macro_of(&span)), shortened(span.text()));
        let warning = Error::invalid(format!("no call of `{name}` has an argument for `{parameter}`"));
        candidates.warn(Code::MissingArgument, warning.at(&span, "it is replaced by nothing"));
    }
}

fn macro_of(span: &Span) -> &str {
    span.macro_calls().next().map_or("", |call| call.name())
}

fn is_same_code(one: &Span, other: &Span) -> bool {
    let code = |text| tokens(text).filter(|token| token.kind != TokenKind::Comment).map(|token| token.text);
    one.key() == other.key() || code(one.text()).eq(code(other.text()))
}
