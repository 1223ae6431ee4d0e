//! Prints the table of verdicts for each kind of case.

use zrf_mutate::OracleVerdict;

use crate::{evaluate::Record, program::Verdict};

pub fn print(records: &[Record], are_mutants: bool) {
    let mut kinds: Vec<_> = records.iter().map(|record| record.kind).collect();
    kinds.sort_unstable();
    kinds.dedup();
    let mut heads = vec!["cases"];
    heads.extend(Verdict::ALL.map(Verdict::name));
    heads.extend(["wrong", "median s", "worst s"]);
    heads.extend(if are_mutants { &["missed", "of known", "of unproved"][..] } else { &["proved"] });
    println!();
    print_row("kind", &heads);
    for kind in kinds {
        print_row(
            kind,
            &cells(&records.iter().filter(|record| record.kind == kind).collect::<Vec<_>>(), are_mutants),
        );
    }
    print_row("total", &cells(&records.iter().collect::<Vec<_>>(), are_mutants));
    if are_mutants {
        println!("\nmissed: not shown different, but the oracle found a difference");
        println!("of known: the share shown different, of those shown different or missed");
        println!("of unproved: the same, of all but those that `equiv` or the oracle proved harmless");
    }
}

fn cells(records: &[&Record], are_mutants: bool) -> Vec<String> {
    let count =
        |is_counted: &dyn Fn(&Record) -> bool| records.iter().filter(|record| is_counted(record)).count();
    let with = |verdict| count(&|record| record.verdict == verdict);
    let mut seconds: Vec<_> = records.iter().map(|record| record.seconds).collect();
    seconds.sort_by(f64::total_cmp);

    let mut cells = vec![records.len().to_string()];
    cells.extend(Verdict::ALL.map(|verdict| with(verdict).to_string()));
    cells.push(count(&|record| record.is_wrong).to_string());
    let times = [seconds.get(seconds.len() / 2), seconds.last()];
    cells.extend(times.map(|seconds| seconds.map_or("-".into(), |seconds| format!("{seconds:.2}"))));
    if are_mutants {
        let (shown, missed) = (with(Verdict::Different), count(&Record::is_missed));
        let harmless = count(&|record| {
            record.verdict == Verdict::Equivalent && !record.is_missed()
                || matches!(record.oracle, Some(OracleVerdict::Same))
        });
        cells.extend([
            missed.to_string(),
            share(shown, shown + missed),
            share(shown, records.len() - harmless),
        ]);
    } else {
        cells.push(share(with(Verdict::Equivalent), records.len()));
    }
    cells
}

fn share(part: usize, whole: usize) -> String {
    if whole == 0 { "-".into() } else { format!("{:.1}%", 100.0 * part as f64 / whole as f64) }
}

fn print_row(kind: &str, cells: &[impl AsRef<str>]) {
    print!("{kind:<12}");
    cells.iter().for_each(|cell| print!("{:>12}", cell.as_ref()));
    println!();
}
