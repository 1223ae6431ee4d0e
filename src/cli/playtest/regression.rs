//! Estimates piece values from game results by logistic regression, as a check on those derived from the rules.
//!
//! The first seat's result is fitted as a logistic function of its lead in material. Each type in turn gets a free
//! coefficient, with the others held at their values from the rules. The errors are jackknife estimates.

use super::{
    record::{GameEnd, GameRecord},
    statistics::Estimate,
};

/// With fewer games than this in which the count of a type differed, it gets no value.
const MIN_GAMES: usize = 20;
const GROUPS: usize = 10;
const MAX_GAMES: usize = 2_000;
const ITERATIONS: usize = 12;
/// It keeps the fit finite where the side that is ahead has always won.
const RIDGE: f64 = 0.02;
const MIN_UNIT_WEIGHT: f64 = 0.02;

/// `by_rules` has a value for each type. A type gets `None` where the games say too little.
pub(super) fn by_results(records: &[GameRecord], by_rules: &[f64]) -> Vec<Option<Estimate>> {
    let records = &records[..records.len().min(MAX_GAMES)];
    let estimate = |kind: usize| {
        let differs = |record: &&GameRecord| record.material.iter().any(|lead| lead[kind] != 0);
        if by_rules[kind] <= 0.0 || records.iter().filter(differs).count() < MIN_GAMES {
            return None;
        }
        let without = |group: Option<usize>| {
            let kept = records.iter().enumerate().filter(|(index, _)| Some(index % GROUPS) != group);
            value(kept.map(|(_, record)| record), by_rules, kind)
        };
        let parts: Vec<_> = (0..GROUPS).map(|group| without(Some(group))).collect::<Option<_>>()?;
        // The jackknife: each part shares most of its games with the others, which shrinks their spread.
        Some(Estimate::with_margin(without(None)?, Estimate::mean(&parts).margin() * (GROUPS - 1) as f64))
    };
    (0..by_rules.len()).map(estimate).collect()
}

fn value<'r>(records: impl Iterator<Item = &'r GameRecord>, by_rules: &[f64], kind: usize) -> Option<f64> {
    let mut samples = Vec::new();
    for record in records {
        let result = match record.end {
            GameEnd::Win(seat) => f64::from(u8::from(seat == 0)),
            _ => 0.5,
        };
        for lead in &record.material {
            let total: f64 = lead.iter().zip(by_rules).map(|(&count, value)| f64::from(count) * value).sum();
            let own = f64::from(lead[kind]);
            samples.push(Sample {
                inputs: [1.0, total - own * by_rules[kind], own],
                result,
                weight: 1.0 / record.material.len() as f64,
            });
        }
    }
    let [_, per_unit, per_piece] = fit(&samples);
    // Where the other material does not help, there is no unit to measure in.
    (per_unit > MIN_UNIT_WEIGHT).then(|| per_piece / per_unit)
}

struct Sample {
    /// A constant, the lead in other material, and the lead in pieces of the one type.
    inputs: [f64; 3],
    result: f64,
    weight: f64,
}

/// Weighted logistic regression by Newton's method.
fn fit(samples: &[Sample]) -> [f64; 3] {
    let mut weights = [0.0; 3];
    for _ in 0..ITERATIONS {
        let mut gradient = weights.map(|weight| -RIDGE * weight);
        let mut hessian: [[f64; 3]; 3] =
            std::array::from_fn(|row| std::array::from_fn(|column| if row == column { RIDGE } else { 0.0 }));
        for Sample { inputs, result, weight } in samples {
            let expected =
                1.0 / (1.0 + (-(0..3).map(|index| inputs[index] * weights[index]).sum::<f64>()).exp());
            for row in 0..3 {
                gradient[row] += weight * (result - expected) * inputs[row];
                (0..3).for_each(|column| {
                    hessian[row][column] +=
                        weight * expected * (1.0 - expected) * inputs[row] * inputs[column]
                });
            }
        }
        // Cramer's rule. The matrix is symmetric, so a row stands for its column.
        for (index, weight) in weights.iter_mut().enumerate() {
            let mut replaced = hessian;
            replaced[index] = gradient;
            *weight += determinant(replaced) / determinant(hessian);
        }
    }
    weights
}

fn determinant([a, b, c]: [[f64; 3]; 3]) -> f64 {
    a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0])
        + a[2] * (b[0] * c[1] - b[1] * c[0])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_that_a_piece_is_worth_more_than_its_moves_suggest() {
        let mut random = fastrand::Rng::with_seed(1);
        let game = |number| {
            let lead = vec![random.i16(-3..=3), random.i16(-1..=1), 0];
            let chance = 1.0 / (1.0 + (-0.5 * f64::from(lead[0] + 5 * lead[1])).exp());
            let end = GameEnd::Win(usize::from(random.f64() > chance));
            GameRecord {
                number,
                end,
                choices: Vec::new(),
                material: vec![lead],
                longest_move: Default::default(),
            }
        };
        let values = by_results(&(0..2_000).map(game).collect::<Vec<_>>(), &[1.0, 3.0, 9.0]);
        let found = values[1].unwrap();
        assert!(3.0 < found.low && found.low < 5.0 && 5.0 < found.high, "{found:?}");
        assert!(values[2].is_none());
    }
}
