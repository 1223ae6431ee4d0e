//! Loads, converts and compares games without the root package.

use std::{cell::Cell, sync::Arc, time::Duration};

use zrf_base::{Budget, diagnostic::Origin};
use zrf_convert::{Conversion, Discrepancy, Mode, Options, Source, Status};
use zrf_definition::{Definition, formats::Format};
use zrf_equiv::{EquivalenceCheck, MatchingOverrides, Verdict};
use zrf_rules::{Ignored, RuleKind, Rules};
use zrf_syntax::ZrfFile;

pub const WAZIR: &str =
    "(moves (n (verify empty?) add) (e (verify empty?) add) (s (verify empty?) add) (w (verify empty?) add))";

/// Runs with a clock that counts its readings, so that a test does the same work however busy the machine is.
fn with_budget<T>(work: impl FnOnce(Budget) -> T) -> T {
    // About five times the work that lies between two readings in a test build.
    const TICK: Duration = Duration::from_micros(50);
    let readings = Cell::new(0);
    let clock = || TICK * readings.replace(readings.get() + 1);
    work(Budget::with_clock(&clock, Duration::from_secs(600)))
}

pub struct TestGame {
    file_name: String,
    pub rules: Arc<Rules>,
    pub definition: Option<Definition>,
}

impl TestGame {
    /// The extension of `file_name` tells the format.
    pub fn parse(file_name: &str, text: &str) -> Self {
        let origin = Origin::file(file_name.into(), text.into());
        let definition = Format::of_file(file_name)
            .map(|format| format.read(&origin).unwrap().remove(0).definition.unwrap());
        let rules = match &definition {
            Some(definition) => definition.to_rules().unwrap(),
            None => ZrfFile::parse(&origin, None).unwrap().default_variant().load().unwrap(),
        };
        Self { file_name: file_name.into(), rules: rules.into(), definition }
    }

    /// A file of `zrf-samples`.
    pub fn sample(path: &str) -> Self {
        let bytes =
            std::fs::read(format!("{}/../../zrf-samples/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
        Self::parse(path.rsplit('/').next().unwrap(), &text)
    }

    /// A native definition of five by five squares with two kings, and then `rest`.
    pub fn small(rest: &str) -> Self {
        Self::parse("game.toml", &small_text(rest))
    }

    /// A ZRF of four by four squares, in which White has an `A` on a1 and Black one on d4. `piece` is added to that
    /// type, and `sections` to the game, where they replace any of the same name.
    pub fn toy(piece: &str, sections: &str) -> Self {
        let text = format!(
            r#"(game (title "Toy") (players White Black) (turn-order White Black)
               (board (grid (start-rectangle 0 0 10 10) (dimensions ("a/b/c/d" (10 0)) ("4/3/2/1" (0 10)))
                   (directions (n 0 -1) (e 1 0) (s 0 1) (w -1 0) (ne 1 -1) (se 1 1) (sw -1 1) (nw -1 -1))))
               (board-setup (White (A a1)) (Black (A d4)))
               (piece (name A) {piece})
               {sections})"#
        );
        Self::parse("toy.zrf", &text)
    }

    pub fn convert_within(&self, options: Options, budget: Budget) -> Conversion {
        let source =
            Source { rules: &self.rules, definition: self.definition.as_ref(), file_name: &self.file_name };
        zrf_convert::convert(source, options, budget).unwrap()
    }

    pub fn convert(&self, options: Options) -> Conversion {
        with_budget(|budget| self.convert_within(options, budget))
    }

    /// The text of a conversion that must be exact.
    #[track_caller]
    pub fn exact_text(&self, options: Options) -> String {
        let conversion = self.convert(options);
        assert_eq!(conversion.status(), Status::Exact, "{conversion:?}");
        conversion.text().unwrap().into()
    }

    /// The discrepancies of a conversion that must be refused, in words.
    #[track_caller]
    pub fn refusal(&self, format: Format) -> String {
        let conversion = self.convert(verdict_only(format));
        assert_eq!((conversion.status(), conversion.text()), (Status::Refused, None), "{conversion:?}");
        conversion.discrepancies().iter().map(Discrepancy::to_string).collect::<Vec<_>>().join("\n")
    }

    /// Compares as `zrf equiv` does, with no hint from the conversion.
    pub fn compare(&self, other: &Self) -> Verdict {
        let (overrides, ignored) = (&MatchingOverrides::default(), Ignored::default());
        with_budget(|budget| {
            EquivalenceCheck::new([&self.rules, &other.rules], overrides, ignored, 1, budget)
                .unwrap()
                .run(&|_| {})
                .verdict
        })
    }

    #[track_caller]
    pub fn assert_same_game(&self, other: &Self) {
        let is_same = matches!(self.compare(other), Verdict::Equivalent { .. });
        assert!(is_same, "{} is not proved the same as {}", self.file_name, other.file_name);
    }
}

pub fn small_text(rest: &str) -> String {
    format!(
        "format = 1\ntitle = \"Small\"\n[board]\nfiles = 5\nranks = 5\n\
         [pieces.King]\nroyal = true\nstart = \"e1\"\nmoves = \"K\"\n{rest}"
    )
}

pub fn lossy(format: Format) -> Options {
    Options::new(format).with_mode(Mode::Lossy)
}

pub fn verdict_only(format: Format) -> Options {
    Options::new(format).with_mode(Mode::VerdictOnly)
}

pub fn ignoring(format: Format, kind: RuleKind) -> Options {
    Options::new(format).ignoring(Ignored::default().with(kind))
}
