//! What a conversion has come to, in words.

use std::time::Duration;

use zrf::{
    Error, Rules, Span,
    internals::{
        convert::{Conversion, Proof, Request},
        definition::formats::Loss,
        equiv::{Counterexample, Side},
    },
    ir::{Ignored, RuleKind},
    wording::shortened,
};

use crate::cli::{Status, equiv::wording, output, terminal::Diagram};

/// Those that are shown with their source. The header of a lossy file has all.
const QUOTED_LOSSES: usize = 12;
const REPETITION: &str =
    "A draw by repetition may fall at another moment, which cannot change who can force a win.";

pub(super) struct Findings {
    pub title: String,
    pub status: Status,
    /// With its header, if it is to be written.
    pub text: Option<String>,
    pub time: Duration,
    /// The first obstacle, in words that many games share.
    reason: Option<String>,
    messages: Vec<Error>,
    remarks: Vec<String>,
}

impl Findings {
    pub fn faulty(title: &str, error: Error) -> Self {
        let (status, reason) = (Status::of(&error), Some("it cannot be loaded or played".into()));
        Self {
            title: title.into(),
            status,
            text: None,
            time: Duration::ZERO,
            reason,
            messages: vec![error],
            remarks: Vec::new(),
        }
    }

    pub fn new(rules: &Rules, conversion: &Conversion, request: Request, time: Duration) -> Self {
        let gaps = gaps(conversion);
        let is_refused = !conversion.losses.is_empty() || matches!(conversion.proof, Proof::Refuted(_));
        let is_written = conversion.is_exact() || request.is_lossy && conversion.text.is_some();
        let status = match (is_refused, is_written) {
            (true, true) => Status::Yes,
            (true, false) => Status::No,
            (false, _) if conversion.is_exact() => Status::Yes,
            (false, _) => Status::Undecided,
        };
        let reason = conversion.losses.first().map(Loss::summary).or_else(|| match conversion.proof {
            Proof::Whole { .. } => None,
            _ if conversion.is_rest_proved => {
                Some("a repetition that wins or loses may fall at another moment".into())
            }
            Proof::Refuted(_) => Some("the nearest definition plays differently".into()),
            Proof::Open(..) => Some("the proof leaves a rule in doubt".into()),
            Proof::None => Some("time ran out".into()),
        });
        let mut findings = Self {
            title: rules.title().into(),
            status,
            text: None,
            time,
            reason,
            messages: Vec::new(),
            remarks: Vec::new(),
        };
        if is_written {
            let file = rules.source().file_name.rsplit(['/', '\\']).next().unwrap_or_default();
            let origin = format!("{}, converted by zrf from {file}.", shortened(rules.title()));
            findings.remarks = assurance(conversion, request, &gaps);
            let header = request.format.comment(&[vec![origin], findings.remarks.clone()].concat());
            findings.text = conversion.text.as_ref().map(|text| format!("{header}\n{text}"));
        } else if request.wants_example || request.is_lossy {
            findings.refuse(conversion, request, &gaps);
        }
        findings
    }

    fn refuse(&mut self, conversion: &Conversion, request: Request, gaps: &[(String, Option<Span>)]) {
        let (format, losses_by_format) = (request.format, conversion.losses_by_format(request.ignored));
        let formats_without = |is_meant: &dyn Fn(&Loss) -> bool| {
            let holding = losses_by_format.iter().filter(|(_, losses)| !losses.iter().any(is_meant));
            let names: Vec<_> = holding.map(|(format, _)| format.name()).collect();
            Some(names.join(", ")).filter(|names| !names.is_empty())
        };
        let placed = |text: String, span: Option<&Span>| {
            span.iter().fold(Error::invalid(text), |error, span| error.at(span, ""))
        };
        for loss in conversion.losses.iter().take(QUOTED_LOSSES) {
            let others = formats_without(&|other| other.rule == loss.rule)
                .map_or("no format can hold it".into(), |names| {
                    format!("these formats can hold it: {names}")
                });
            self.messages.push(
                placed(
                    format!("`{}` cannot hold {}: {}", format.name(), loss.rule, loss.why),
                    loss.span.as_ref(),
                )
                .advice(others),
            );
        }
        let others = &gaps[conversion.losses.len()..];
        self.messages.extend(
            others.iter().take(QUOTED_LOSSES).map(|(text, span)| placed(text.clone(), span.as_ref())),
        );
        let unshown = gaps.len() - self.messages.len();
        self.remarks.extend((unshown > 0).then(|| format!("And {unshown} more.")));
        let refuted =
            if let Proof::Refuted(differences) = &conversion.proof { differences.first() } else { None };
        self.remarks.extend(conversion.example.as_ref().or(refuted).map(example));
        let whole = formats_without(&|_| true).filter(|_| matches!(conversion.proof, Proof::Whole { .. }));
        let has_nearest =
            conversion.text.is_some() || conversion.losses.first().is_some_and(|loss| loss.remedy.is_some());
        let advice = [
            Some(format!("`{}` is not converted.", shortened(&self.title))),
            whole.map(|names| format!("These formats can hold all of it: {names}.")),
            has_nearest.then(|| "--lossy writes the nearest game.".into()),
            kinds_in_the_way(conversion)
                .map(|kinds| format!("--ignore {kinds} writes it, with all else proved.")),
            (self.status == Status::Undecided && !conversion.is_rest_proved)
                .then(|| "--time gives the proof longer.".into()),
        ];
        self.remarks.push(advice.into_iter().flatten().collect::<Vec<_>>().join(" "));
    }

    pub fn report(&self) {
        self.messages.iter().for_each(output::report);
        self.remarks.iter().for_each(output::note);
    }

    pub fn verdict(&self) -> &'static str {
        match self.status {
            Status::Yes if self.reason.is_none() => "exact",
            Status::Yes => "lossy",
            Status::Undecided => "unproved",
            Status::No | Status::Unusable => "refused",
        }
    }

    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }
}

/// Each way in which the text is not known to be the source, the losses first.
fn gaps(conversion: &Conversion) -> Vec<(String, Option<Span>)> {
    let lost = |loss: &Loss| {
        (
            format!("{}: {}; {}", loss.rule, loss.why, loss.remedy.unwrap_or("there is no nearest game")),
            loss.span.clone(),
        )
    };
    let mut gaps: Vec<_> = conversion.losses.iter().map(lost).collect();
    match &conversion.proof {
        Proof::Whole { .. } => {}
        Proof::Refuted(differences) => gaps.extend(differences.iter().map(|difference| {
            let (rules, steps) =
                (difference.games.each_ref().map(|game| &**game.rules()), difference.steps(Side::A).len());
            let own = difference
                .citations
                .iter()
                .find(|citation| citation.side == Side::A)
                .map(|citation| citation.span.clone());
            let moment = if steps == 0 {
                "at the start".into()
            } else {
                format!("after a game of {}", zrf::wording::counted(steps, "step"))
            };
            (
                by_name(&format!(
                    "{} differs: {moment}, {}",
                    difference.rule.describe(rules, Side::NAMES),
                    difference.summary(Side::NAMES)
                )),
                own,
            )
        })),
        Proof::Open(doubts, rules) => gaps.extend(doubts.iter().map(|doubt| {
            let rules = rules.each_ref().map(|rules| &**rules);
            let text = format!(
                "{} is not proved the same: {}",
                doubt.rule.describe(rules, Side::NAMES),
                wording::cause(rules, doubt)
            );
            (by_name(&text), doubt.rule.span.clone().filter(|_| doubt.rule.topic.side() == Side::A))
        })),
        Proof::None => {}
    }
    if gaps.is_empty() && !conversion.is_exact() {
        gaps.push(("the proof did not finish in time".into(), None));
    }
    gaps
}

/// The wording of `equiv`, with the two sides called what they are here.
fn by_name(text: &str) -> String {
    let named = |word: &str| match word.trim_end_matches([',', ';', ':']) {
        "A" => word.replacen('A', "the source", 1),
        "B" => word.replacen('B', "the conversion", 1),
        _ => word.to_owned(),
    };
    // A move stands between backquotes, and may name a piece `A`.
    let part = |(at, part): (usize, &str)| {
        if at % 2 == 0 { part.split(' ').map(named).collect::<Vec<_>>().join(" ") } else { part.into() }
    };
    text.split('`').enumerate().map(part).collect::<Vec<_>>().join("`")
}

fn example(difference: &Counterexample) -> String {
    let game = &difference.games[Side::A];
    let steps: Vec<_> = difference
        .steps(Side::A)
        .into_iter()
        .map(|step| format!("{}. {}", step.number, step.notation))
        .collect();
    let moment = if steps.is_empty() { "At the start".into() } else { format!("After {}", steps.join(", ")) };
    let board = Diagram::new(game.rules(), game.position(), game.legal_moves()).text();
    format!(
        "{}\n\n{board}\n",
        output::wrapped("", &format!("{moment}, {}:", by_name(&difference.summary(Side::NAMES))))
    )
}

/// The argument of `--ignore` with which all that is left would be exact, if there is one.
fn kinds_in_the_way(conversion: &Conversion) -> Option<String> {
    let timing = (!matches!(conversion.proof, Proof::Whole { .. })).then_some(Some(RuleKind::Repetition));
    let kinds: Ignored =
        conversion.losses.iter().map(|loss| loss.kind).chain(timing).collect::<Option<_>>()?;
    conversion.is_rest_proved.then(|| kinds.kinds().map(RuleKind::name).collect::<Vec<_>>().join(","))
}

/// What is proved of a text that is written, what is only tested, and what differs.
fn assurance(conversion: &Conversion, request: Request, gaps: &[(String, Option<Span>)]) -> Vec<String> {
    let apart = request.ignored.in_words().map(|kinds| format!(", apart from {kinds}")).unwrap_or_default();
    let tested = request.format.what_is_tested();
    let mut lines = Vec::new();
    if !conversion.is_exact() {
        let is_known = !conversion.losses.is_empty() || matches!(conversion.proof, Proof::Refuted(_));
        lines.push(format!(
            "This {} the same game as its source:",
            if is_known { "is not" } else { "may not be" }
        ));
        lines.extend(gaps.iter().map(|(text, span)| {
            output::wrapped(
                "- ",
                &span.iter().fold(text.clone(), |text, span| format!("{text} ({})", span.brief())),
            )
        }));
    }
    let proved = match (conversion.is_exact(), tested) {
        _ if !conversion.is_rest_proved => "Other rules may differ too.".into(),
        (true, None) => format!("It is proved to be the same game{apart}."),
        (false, None) => format!("All else is proved to be the same{apart}."),
        (true, Some(_)) => {
            format!("Proved: the definition that this text was made from is the same game{apart}.")
        }
        (false, Some(_)) => {
            format!("Proved: the definition that this text was made from is the same in all else{apart}.")
        }
    };
    let tested = tested.map(|tested| format!("Only tested: {tested}"));
    let has_hidden_state = matches!(conversion.proof, Proof::Whole { has_hidden_state: true });
    let caveat = wording::caveat(has_hidden_state, request.ignored).map(|_| REPETITION.into());
    lines.extend([proved].into_iter().chain(tested).chain(caveat).map(|text| output::wrapped("", &text)));
    lines
}
