//! Estimates with their 95% confidence intervals.

/// The standard errors on either side that hold 95% of a normal distribution.
const Z: f64 = 1.96;
/// The same of Student's distribution, for one degree of freedom and more.
const STUDENT: [f64; 4] = [12.706, 4.303, 3.182, 2.776];

#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn with_error(value: f64, standard_error: f64) -> Self {
        Self::with_margin(value, Z * standard_error)
    }

    pub fn with_margin(value: f64, margin: f64) -> Self {
        Self { value, low: value - margin, high: value + margin }
    }

    /// A share, with Wilson's interval, which stays accurate near 0 and 1.
    pub fn share(count: usize, total: usize) -> Self {
        let (n, z2) = (total.max(1) as f64, Z * Z);
        let value = count as f64 / n;
        let (centre, spread) =
            (value + z2 / (2.0 * n), Z * (value * (1.0 - value) / n + z2 / (4.0 * n * n)).sqrt());
        let bound = |edge: f64| (edge / (1.0 + z2 / n)).clamp(0.0, 1.0);
        Self { value, low: bound(centre - spread), high: bound(centre + spread) }
    }

    /// One sample says nothing of the spread, and its bounds are not numbers.
    pub fn mean(samples: &[f64]) -> Self {
        let n = samples.len().max(1) as f64;
        let mean = samples.iter().sum::<f64>() / n;
        let variance = samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (n - 1.0);
        // Beyond the table, the first terms of the expansion around the normal distribution are near enough.
        let expanded = Z + 2.372 / (n - 1.0) + 2.823 / (n - 1.0).powi(2);
        let quantile = STUDENT.get(samples.len().saturating_sub(2)).copied().unwrap_or(expanded);
        Self::with_margin(mean, quantile * (variance / n).sqrt())
    }

    pub fn margin(self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(estimate: Estimate) -> [f64; 3] {
        [estimate.low, estimate.value, estimate.high].map(|x| (x * 1_000.0).round() / 1_000.0)
    }

    #[test]
    fn a_share_has_wilsons_interval() {
        assert_eq!(rounded(Estimate::share(50, 100)), [0.404, 0.5, 0.596]);
        assert_eq!(rounded(Estimate::share(0, 10)), [0.0, 0.0, 0.278]);
    }

    #[test]
    fn a_mean_has_students_interval() {
        assert_eq!(rounded(Estimate::mean(&[1.0, 3.0])), [-10.706, 2.0, 14.706]);
        assert!((Estimate::mean(&[-3.0, 3.0].repeat(5)).margin() - 2.262).abs() < 0.01);
        assert!(Estimate::mean(&[1.0]).margin().is_nan());
    }
}
