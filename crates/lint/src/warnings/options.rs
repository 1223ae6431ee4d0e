//! Options that are ignored because they are misspelt.

use zrf_base::diagnostic::{Error, did_you_mean, shortened};
use zrf_syntax::Sections;

use super::{Code, candidates::Candidates};

const OPTIONS: [&str; 16] = [
    "pass turn",
    "pass partial",
    "maximal captures",
    "recycle captures",
    "recycle promotions",
    "include off-pieces",
    "discard cascades",
    "selection screen",
    "animate captures",
    "animate drops",
    "highlight goals",
    "prevent flipping",
    "progressive levels",
    "show moves list",
    "silent ? moves",
    "smart moves",
];

pub(super) fn check(sections: &Sections, candidates: &mut Candidates) {
    for setting in sections.layers.iter().flat_map(|layer| &layer.settings) {
        let name = setting.name.as_str().to_lowercase();
        if let Some(advice) = did_you_mean(&name, OPTIONS).filter(|_| !OPTIONS.contains(&&*name)) {
            let warning = Error::invalid(format!("there is no option \"{}\"", shortened(&name)));
            candidates
                .warn(Code::UnknownOption, warning.at(setting.name.span(), "it is ignored").advice(advice));
        }
    }
}
