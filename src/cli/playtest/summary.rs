//! All that a playtest reports, in whichever form.

use std::time::Duration;

use zrf::{
    Rules,
    ir::Id,
    search::{Computer, Method},
};

use super::{
    record::{GameEnd, GameRecord, MatchSettings},
    regression,
    statistics::Estimate,
};

pub(super) struct Summary<'f> {
    pub title: &'f str,
    pub settings: &'f MatchSettings,
    pub games: usize,
    /// In the order of `--players`.
    pub players: Vec<Results>,
    pub seats: Vec<Results>,
    /// The games that were cut off are among the draws.
    pub draws: usize,
    pub cut_off: usize,
    /// In moves, sorted.
    pub lengths: Vec<usize>,
    pub length: Estimate,
    pub branching: Estimate,
    /// For each move number, the mean over the games that reached it.
    pub branching_by_move: Vec<f64>,
    /// From the weakest up.
    pub pieces: Vec<PieceSummary<'f>>,
    pub longest_move: Duration,
}

pub(super) struct Results {
    pub name: String,
    pub wins: usize,
    /// The games that ended with its loss and nobody's win.
    pub losses: usize,
    pub share: Estimate,
}

pub(super) struct PieceSummary<'f> {
    pub name: &'f str,
    pub by_rules: Estimate,
    pub by_results: Option<Estimate>,
}

impl<'f> Summary<'f> {
    pub fn new(
        rules: &'f Rules,
        computer: &Computer,
        settings: &'f MatchSettings,
        records: &[GameRecord],
    ) -> Self {
        let count = |is_counted: &dyn Fn(&GameRecord) -> bool| {
            records.iter().filter(|record| is_counted(record)).count()
        };
        let results_of = |name: String, is_own: &dyn Fn(usize, u32) -> bool| {
            let wins =
                count(&|record| matches!(record.end, GameEnd::Win(seat) if is_own(seat, record.number)));
            let losses =
                count(&|record| matches!(record.end, GameEnd::Loss(seat) if is_own(seat, record.number)));
            let played = count(&|record| (0..rules.rivals().count()).any(|seat| is_own(seat, record.number)));
            Results { name, wins, losses, share: Estimate::share(wins, played) }
        };
        let players = settings.players.iter().enumerate().map(|(index, &method)| {
            let resolved = if method == Method::Auto {
                format!(" ({})", name(computer.method()))
            } else {
                String::new()
            };
            results_of(name(method) + &resolved, &|seat, game| settings.player_in(seat, game) == index)
        });
        let seats = rules.rivals().enumerate();
        let seats =
            seats.map(|(index, side)| results_of(rules.team_name(side).into(), &|seat, _| seat == index));

        let mut lengths: Vec<_> = records.iter().map(|record| record.choices.len()).collect();
        lengths.sort_unstable();
        let mean =
            |choices: Vec<u32>| Estimate::mean(&choices.into_iter().map(f64::from).collect::<Vec<_>>()).value;
        let at_move =
            |index| mean(records.iter().filter_map(|record| record.choices.get(index).copied()).collect());
        Self {
            title: rules.title(),
            settings,
            games: records.len(),
            players: players.collect(),
            seats: seats.collect(),
            draws: count(&|record| matches!(record.end, GameEnd::Draw | GameEnd::CutOff)),
            cut_off: count(&|record| record.end == GameEnd::CutOff),
            length: Estimate::mean(&lengths.iter().map(|&length| length as f64).collect::<Vec<_>>()),
            branching: Estimate::mean(
                &records.iter().map(|record| mean(record.choices.clone())).collect::<Vec<_>>(),
            ),
            branching_by_move: (0..lengths.last().copied().unwrap_or(0)).map(at_move).collect(),
            lengths,
            pieces: pieces(rules, computer, records),
            longest_move: records.iter().map(|record| record.longest_move).max().unwrap_or_default(),
        }
    }

    pub fn draw_share(&self) -> Estimate {
        Estimate::share(self.draws, self.games)
    }

    /// The shortest, the median and the longest.
    pub fn length_range(&self) -> [f64; 3] {
        let at = |index: usize| self.lengths[index] as f64;
        [at(0), (at((self.games - 1) / 2) + at(self.games / 2)) / 2.0, at(self.games - 1)]
    }

    pub fn has_values_by_results(&self) -> bool {
        self.pieces.iter().any(|piece| piece.by_results.is_some())
    }
}

fn name(method: Method) -> String {
    method.name().into()
}

/// A royal piece is never traded, and one without moves has nothing to be valued by.
fn pieces<'f>(rules: &'f Rules, computer: &Computer, records: &[GameRecord]) -> Vec<PieceSummary<'f>> {
    let is_royal = |kind| rules.roles.values().any(|role| role.royal.contains(&kind));
    let values = computer.piece_values();
    let units: Vec<_> =
        values.iter().map(|(kind, value)| if is_royal(kind) { 0.0 } else { value.units }).collect();
    let by_results = regression::by_results(records, &units);
    let shown = values
        .iter()
        .filter(|&(kind, value)| value.is_in_play && value.has_moves && units[kind.index()] > 0.0);
    let mut pieces: Vec<_> = shown
        .filter(|&(kind, _)| {
            !rules.presentation.pieces[kind].is_dummy && !rules.presentation.is_generated(kind)
        })
        .map(|(kind, value)| PieceSummary {
            name: &rules.names.pieces[kind],
            by_rules: Estimate::with_error(value.units, value.error),
            by_results: by_results[kind.index()],
        })
        .collect();
    pieces.sort_by(|a, b| a.by_rules.value.total_cmp(&b.by_rules.value));
    pieces
}
