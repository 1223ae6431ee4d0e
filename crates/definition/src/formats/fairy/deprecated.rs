//! Translates the deprecated options whose values differ from those of their successors.

use std::ops::RangeInclusive;

use zrf_base::diagnostic::Result;

use super::{
    MAX_LINES,
    ini::{Assignment, Section, Token},
    options::per_side,
    settings::not_modelled,
};

/// What `doubleStepRank` and `doubleStepRankMin` are if only the other is given.
const DEFAULT_DOUBLE_STEP_RANK: i32 = 2;

/// The current options that a section's deprecated ones stand for, on a board of so many ranks. Each keeps the spans of
/// the line that it comes from.
pub(super) fn translate(section: &Section, rank_count: i32) -> Result<Vec<Assignment>> {
    let mut translated = Vec::new();
    if let Some(option) = section.option("promotionRank") {
        translated.extend(regions(option, "promotionRegion", rank(option)?..=MAX_LINES, rank_count));
    }
    let double_step = match (section.option("doubleStepRankMin"), section.option("doubleStepRank")) {
        (Some(first), Some(_)) => {
            return Err(not_modelled(&first.key, "`doubleStepRankMin`, beside `doubleStepRank`,")
                .hint("Fairy-Stockfish reads only one of them; use `doubleStepRegionWhite` and `…Black`"));
        }
        (Some(first), None) => Some((first, rank(first)?..=DEFAULT_DOUBLE_STEP_RANK)),
        (None, Some(last)) => Some((last, DEFAULT_DOUBLE_STEP_RANK..=rank(last)?)),
        (None, None) => None,
    };
    if let Some((option, ranks)) = double_step {
        translated.extend(regions(option, "doubleStepRegion", ranks, rank_count));
    }
    if let Some(option) = section.option("dropOnTop").filter(|option| option.value.text == "true") {
        translated.push(rewritten(option, "enclosingDrop".into(), "top".into()));
    }
    Ok(translated)
}

fn rank(Assignment { key, value }: &Assignment) -> Result<i32> {
    let rank = value.text.parse().ok().filter(|rank| (1..=MAX_LINES).contains(rank));
    rank.ok_or_else(|| value.error(format!("`{}` must be from 1 to {MAX_LINES}", key.text)))
}

/// A region for each side, of the ranks that it counts from its own edge.
fn regions(option: &Assignment, key: &str, ranks: RangeInclusive<i32>, rank_count: i32) -> [Assignment; 2] {
    let region = |ranks: Vec<i32>| {
        let words: Vec<_> = ranks.iter().filter(|&&rank| rank > 0).map(|rank| format!("*{rank}")).collect();
        if words.is_empty() { "-".into() } else { words.join(" ") }
    };
    let [white, black] = per_side(key);
    [
        rewritten(option, white, region(ranks.clone().collect())),
        rewritten(option, black, region(ranks.map(|rank| rank_count + 1 - rank).collect())),
    ]
}

fn rewritten(option: &Assignment, key: String, value: String) -> Assignment {
    Assignment {
        key: Token { text: key, span: option.key.span.clone() },
        value: Token { text: value, span: option.value.span.clone() },
    }
}
