//! Resolves the options that change the rules.

use std::collections::BTreeMap;

use zrf_base::diagnostic::{Error, did_you_mean, shortened};
use zrf_rules::{Options, Passing, is_url};

use super::Resolver;
use crate::{Sections, ast::Name};

// The numbers that an option's words stand for. A file may write either.
const OFF: u32 = 0;
const ON: u32 = 1;
const FORCED: u32 = 2;

/// The value of each option that is not at its default.
pub(super) type Settings<'a> = BTreeMap<String, &'a Name>;

pub(super) fn settings<'a>(sections: &Sections<'a>) -> Settings<'a> {
    let all = sections.layers.iter().flat_map(|layer| &layer.settings);
    let mut settings: Settings =
        all.map(|setting| (setting.name.as_str().to_lowercase(), &setting.value)).collect();
    settings.retain(|_, value| value.as_str() != "default");
    settings
}

impl Resolver<'_> {
    pub(super) fn options(&mut self, settings: &Settings, sections: &Sections) -> Options {
        let mut level = |option: &str| {
            let value = settings.get(option)?;
            let level = match value.as_str() {
                "false" => Ok(OFF),
                "true" => Ok(ON),
                "forced" => Ok(FORCED),
                other => other.parse::<u32>().map_err(|_| {
                    Error::invalid(format!("`{}` is no value for the option \"{option}\"", shortened(other)))
                        .at(value.span(), "expected `true`, `false`, `forced`, `default` or a number")
                        .advice(did_you_mean(other, ["true", "false", "forced", "default"]))
                }),
            };
            self.errors.keep(level)
        };
        let pass_turn = match level("pass turn") {
            None | Some(OFF) => Passing::Never,
            Some(FORCED) => Passing::Forced,
            Some(_) => Passing::Always,
        };
        // A chain with no continuation ends by itself, so a forced pass there is no pass.
        let pass_partial = level("pass partial") == Some(ON);
        let mut switch = |option: &str| level(option).map(|level| level != OFF);
        Options {
            pass_turn,
            pass_partial,
            maximal_captures: switch("maximal captures").unwrap_or(false),
            recycle_captures: switch("recycle captures").unwrap_or(false),
            recycle_promotions: switch("recycle promotions").unwrap_or(false),
            include_off_pieces: switch("include off-pieces").unwrap_or(false),
            discard_cascades: switch("discard cascades").unwrap_or(false),
            selection_screen: switch("selection screen").unwrap_or_else(|| {
                sections.pieces.iter().filter_map(|piece| piece.open.as_ref()).any(|target| !is_url(target))
            }),
            ..Options::default()
        }
    }
}
