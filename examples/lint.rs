//! Prints the errors and warnings of a rule file.
//!
//! `cargo run --example lint -- zrf-samples/chess.zrf`

use zrf::{RuleFile, lint};

fn main() -> zrf::Result<()> {
    let path = std::env::args().nth(1).unwrap_or("zrf-samples/chess.zrf".into());
    let report = lint::check(&RuleFile::open(path)?);
    for finding in &report.findings {
        let kind = finding.code.map_or("error", lint::Code::name);
        let line = finding.error.span().map_or(0, zrf::Span::line);
        println!("line {line}: {kind}: {}", finding.error);
    }
    println!("{} variants checked, {} findings", report.variants, report.findings.len());
    Ok(())
}
