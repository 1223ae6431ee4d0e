//! The hash keys of the positions of a game, by which a search or a playout finds repetitions.

const FILTER_SIZE: usize = 1 << 12;

/// One key for each position, or `None` where it does not count for repetition.
pub struct KeyHistory {
    keys: Vec<Option<u64>>,
    /// A counting filter over the keys, which rules out most repetitions without a scan.
    filter: Box<[u32; FILTER_SIZE]>,
}

impl Default for KeyHistory {
    fn default() -> Self {
        Self { keys: Vec::new(), filter: Box::new([0; FILTER_SIZE]) }
    }
}

impl KeyHistory {
    /// The keys, from the earliest.
    #[inline]
    pub fn keys(&self) -> &[Option<u64>] {
        &self.keys
    }

    /// Adds the key of the next position.
    #[inline]
    pub fn push(&mut self, key: Option<u64>) {
        if let Some(key) = key {
            self.filter[key as usize % FILTER_SIZE] += 1;
        }
        self.keys.push(key);
    }

    /// Forgets all but the first `kept` positions.
    #[inline]
    pub fn truncate(&mut self, kept: usize) {
        for key in self.keys.drain(kept..).flatten() {
            self.filter[key as usize % FILTER_SIZE] -= 1;
        }
    }

    /// If the last position stands for the `times`th time, the number of whole moves since the first of those times. Of the
    /// earlier positions only the first `counted` count.
    #[inline]
    pub fn cycle_length(&self, times: u32, counted: usize) -> Option<u32> {
        let (&key, earlier) = self.keys.split_last()?;
        if self.filter[key? as usize % FILTER_SIZE] < times {
            return None;
        }
        let counted = &earlier[..earlier.len().min(counted)];
        let mut occurrences = counted.iter().enumerate().rev().filter(|&(_, &other)| other == key);
        let (first, _) = occurrences.nth(times.saturating_sub(2) as usize)?;
        Some(earlier[first..].iter().flatten().count() as u32)
    }
}
