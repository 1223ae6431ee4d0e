//! A path as move blocks.

use super::{
    UNMOVED,
    condition::{Subject, all},
    macros::{ARGUMENT, Block},
    plan::{Gait, Plan},
    vocabulary::Vocabulary,
};
use crate::{
    ChainPromotion, Contents, Definition, Effect, Motion, Path, PieceId, Place, Probe, Range, SEATS, Seat,
    Start, Test, Vector, Zone,
};

pub(super) struct Blocks<'b, 'd> {
    pub definition: &'d Definition,
    pub words: &'b mut Vocabulary<'d>,
    pub minds_moving: &'b [bool],
    pub piece: PieceId,
}

/// Inside a loop a failed test must not end the block.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Failure {
    Ends,
    Skips,
}

impl Failure {
    fn guard(self, condition: Option<String>, rest: String) -> String {
        match (condition, self) {
            (None, _) => rest,
            (Some(condition), Self::Ends) => format!("(verify {condition}) {rest}"),
            (Some(condition), Self::Skips) => format!("(if {condition} {rest})"),
        }
    }

    fn step(self, way: &str, rest: String) -> String {
        self.guard((self == Self::Skips).then(|| format!("(on-board? {way})")), format!("{way} {rest}"))
    }
}

impl Blocks<'_, '_> {
    /// `None` if there would be more than `most`.
    pub fn of(&mut self, path: &Path, most: usize) -> Option<Vec<Block>> {
        if self.definition.chains.removes_at_end && path.then.is_some() {
            return Some(vec![self.jump(path)?]).filter(|_| most > 0);
        }
        let name = self.name(path);
        let blocks = self.plans(path, most)?.into_iter().map(|plan| {
            let code = self.code(&plan);
            Block { name: name.clone(), code }
        });
        Some(blocks.collect())
    }

    fn name(&self, path: &Path) -> String {
        let piece = &self.definition.pieces[self.piece];
        let is_castling =
            piece.castlings.iter().any(|castling| castling.path(&self.definition.board) == *path);
        let verb = match path.plain_line() {
            _ if is_castling => return "castle".into(),
            _ if path.is_drop => "drop",
            _ if path.tests().any(|test| test.facts[2..] != [None; 2]) => return "en-passant".into(),
            Some((_, _, Contents::ENEMY)) => "take",
            Some((_, Range::ONCE, Contents::EMPTY)) => "step",
            Some((_, Range::ONCE, _)) => "leap",
            Some(_) => "slide",
            None if path.leg_with(Effect::Capture).is_some() => "jump",
            None => "move",
        };
        let is_common =
            path.plain_line().is_some() && piece.promotions.is_empty() && !self.minds_moving[self.piece];
        if is_common {
            verb.into()
        } else {
            format!("{}-{verb}", piece.name.to_lowercase().trim_matches(['_', '-']))
        }
    }

    pub fn way(&mut self, vector: Vector) -> String {
        format!("{ARGUMENT}{}", self.words.direction(vector))
    }

    pub fn subject(&self, may_be_origin: bool) -> Subject<'_> {
        Subject { definition: self.definition, place: None, may_be_origin }
    }

    pub fn in_zone(&mut self, zone: &Zone, purpose: &str) -> String {
        format!("(in-zone? {})", self.words.zone(zone, purpose))
    }

    fn probes(&mut self, probes: &[Probe], may_be_origin: bool) -> Vec<String> {
        let ask = |probe: &Probe| {
            let place = match probe.place {
                Place::Offset(Vector::ZERO) => None,
                Place::Offset(offset) => Some(self.way(offset)),
                Place::Extra(cell) => Some(self.definition.board.name(cell)),
            };
            Subject { place: place.as_deref(), ..self.subject(may_be_origin) }.passes(probe.test)
        };
        probes.iter().flat_map(ask).collect()
    }

    /// What must hold before the piece sets out.
    pub fn preconditions(&mut self, path: &Path) -> Option<String> {
        let board = &self.definition.board;
        let mut zone = path.from.clone();
        if let Some(side) = path.side {
            let own = zone.get_or_insert_with(|| SEATS.map(|_| board.cells().collect()));
            own[side.other()].clear();
        }
        let purpose = match (&path.from, path.side) {
            (None, Some(side)) => self.definition.players[side].to_lowercase(),
            _ => "start".into(),
        };
        let is_first =
            path.is_first.map(|is_first| if is_first { UNMOVED.into() } else { format!("(not {UNMOVED})") });
        let zone = zone.map(|zone| self.in_zone(&zone, &purpose));
        let (own, others): (Vec<Probe>, _) =
            path.probes.iter().partition(|probe| probe.place == Place::Offset(Vector::ZERO));
        let own: Vec<_> = own
            .iter()
            .map(|probe| Probe { test: Test { contents: Contents::ANY, ..probe.test }, ..*probe })
            .collect();
        let probes = [self.probes(&others, false), self.probes(&own, false)];
        all(is_first.into_iter().chain(zone).chain(probes.into_iter().flatten()))
    }

    fn code(&mut self, plan: &Plan) -> String {
        let conditions = self.preconditions(&plan.path);
        let region = plan.path.legs.first().and_then(|leg| leg.zone.as_ref()).filter(|_| plan.path.is_drop);
        let everywhere = (plan.path.is_drop && !self.definition.board.extra.is_empty())
            .then(|| SEATS.map(|_| self.definition.board.grid().collect()));
        let region = region.or(everywhere.as_ref()).map(|zone| self.words.zone(zone, "drop") + " ");
        let walk = self.walk(plan, 0, Failure::Ends);
        region.unwrap_or_default() + &Failure::Ends.guard(conditions, walk)
    }

    /// The tests at a leg's end, other than of what stands there.
    fn checks(&mut self, plan: &Plan, number: usize) -> Vec<String> {
        let leg = &plan.path.legs[number];
        let is_drop = plan.path.is_drop && number == 0;
        let zone =
            leg.zone.as_ref().filter(|zone| !is_drop && (leg.motion != Motion::Jump || zone[0] != zone[1]));
        let zone = zone.map(|zone| self.in_zone(zone, "target"));
        let ahead = leg.line().map(|(vector, _)| Place::Offset(vector));
        let is_implied = |probe: &&Probe| {
            plan.gaits[number] == Gait::Run
                && Some(probe.place) == ahead
                && probe.test == (!Contents::EMPTY).into()
        };
        let probes: Vec<_> = leg.probes.iter().filter(|probe| !is_implied(probe)).copied().collect();
        let facts = self.subject(false).passes(Test { contents: Contents::ANY, ..leg.test });
        zone.into_iter().chain(self.probes(&probes, plan.meets_origin)).chain(facts).collect()
    }

    fn walk(&mut self, plan: &Plan, number: usize, failure: Failure) -> String {
        let Some(leg) = plan.path.legs.get(number) else { return self.finish(plan) };
        let is_at_origin = leg.motion == Motion::Stay && leg.start == Start::Origin && !plan.path.is_drop;
        let holds = |blocks: &Self, contents: Contents| match is_at_origin {
            true => Vec::from_iter((!contents.is_empty).then(|| "false".to_owned())),
            false => blocks.subject(plan.meets_origin).passes(contents.into()),
        };
        let (contents, checks) = (leg.test.contents, self.checks(plan, number));
        let arrival = |blocks: &mut Self, known: Contents, failure: Failure| {
            let conditions = holds(blocks, contents | (Contents::ANY & !known));
            let rest = [blocks.effects(plan, number), blocks.walk(plan, number + 1, failure)].concat();
            failure.guard(all(conditions.into_iter().chain(checks.clone())), rest)
        };
        let restart = match leg.start {
            Start::Previous => String::new(),
            _ if number == 0 => String::new(),
            Start::Origin => self.go(plan, Some(number - 1), None),
            Start::Landing => self.go(plan, Some(number - 1), plan.path.landing),
        };
        let Motion::Line(vector, range) = leg.motion else {
            return restart + &self.travel(plan, number) + &arrival(self, Contents::ANY, failure);
        };

        let (way, empty) = (self.way(vector), all(holds(self, Contents::EMPTY)));
        let rest = match plan.gaits[number] {
            Gait::Fixed => failure.step(&way, arrival(self, Contents::ANY, failure)),
            Gait::Hop if failure == Failure::Ends => {
                format!("{way} (while empty? {way}) {}", self.hop_end(plan, number, checks.clone()))
            }
            Gait::Hop => format!(
                "(while (empty? {way}) {way}) {}",
                failure.step(&way, arrival(self, Contents::ANY, failure))
            ),
            Gait::Run => failure.guard(
                Some(format!("(empty? {way})")),
                format!("(while (empty? {way}) {way}) {}", arrival(self, Contents::EMPTY, failure)),
            ),
            Gait::Open if range.is_unbounded() => {
                let is_last = number + 1 == plan.path.legs.len();
                let each = arrival(self, Contents::EMPTY, Failure::Skips);
                let each = if is_last { each } else { format!("mark {each} back") };
                match (contents == Contents::EMPTY, failure) {
                    (true, _) => format!("(while (empty? {way}) {way} {each})"),
                    (false, Failure::Ends) => {
                        format!("{way} (while empty? {each} {way}) {}", arrival(self, Contents::ANY, failure))
                    }
                    (false, Failure::Skips) => {
                        format!(
                            "(while (empty? {way}) {way} {each}) {}",
                            failure.step(&way, arrival(self, Contents::ANY, failure))
                        )
                    }
                }
            }
            Gait::Open => {
                let last = failure.step(&way, arrival(self, Contents::ANY, failure));
                let each = arrival(self, Contents::ANY, Failure::Skips);
                let reach = range.max.min(self.definition.board.max_steps(vector));
                (range.min..reach).fold(last, |rest, _| {
                    failure.step(&way, format!("{each} {}", failure.guard(empty.clone(), rest)))
                })
            }
        };
        restart + &(1..range.min).fold(rest, |rest, _| failure.step(&way, failure.guard(empty.clone(), rest)))
    }

    /// The square at the end of a hop is known not to be empty.
    fn hop_end(&mut self, plan: &Plan, number: usize, checks: Vec<String>) -> String {
        let contents = plan.path.legs[number].test.contents;
        let conditions =
            self.subject(false).passes(if contents == Contents::PIECE { Test::ANY } else { contents.into() });
        let rest = [self.effects(plan, number), self.walk(plan, number + 1, Failure::Ends)].concat();
        Failure::Ends.guard(all(conditions.into_iter().chain(checks)), rest)
    }

    /// Takes the cursor along a leg that is known to be open.
    fn travel(&mut self, plan: &Plan, number: usize) -> String {
        let leg = &plan.path.legs[number];
        match (leg.motion, plan.gaits[number]) {
            (Motion::Jump, _) if !(plan.path.is_drop && number == 0) => {
                let cell = leg.zone.iter().flatten().flatten().next();
                cell.map(|&cell| format!("{ARGUMENT}{} ", self.definition.board.name(cell)))
                    .unwrap_or_default()
            }
            (Motion::Stay | Motion::Jump, _) => String::new(),
            (Motion::Line(vector, range), gait) => {
                let way = self.way(vector);
                let steps = format!("{way} ").repeat(range.min.into());
                match gait {
                    Gait::Hop => format!("{steps}(while empty? {way}) "),
                    Gait::Run => format!("{steps}(while (empty? {way}) {way}) "),
                    Gait::Fixed | Gait::Open => steps,
                }
            }
        }
    }

    /// From the end of one leg to the end of another. `None` is the origin.
    fn go(&mut self, plan: &Plan, from: Option<usize>, to: Option<usize>) -> String {
        let Some(to) = to.filter(|&to| Some(to) != from) else {
            return if from == to { String::new() } else { "back ".into() };
        };
        let leg = &plan.path.legs[to];
        let before = match leg.start {
            _ if leg.motion == Motion::Jump && !(plan.path.is_drop && to == 0) => from,
            Start::Previous => to.checked_sub(1),
            Start::Origin => None,
            Start::Landing => plan.path.landing,
        };
        self.go(plan, from, before) + &self.travel(plan, to)
    }

    fn effects(&mut self, plan: &Plan, number: usize) -> String {
        let Definition { pieces, players, .. } = self.definition;
        let disturbance = format!("(set-attribute {UNMOVED} false) ");
        let text = |effect: &Effect| match *effect {
            Effect::Lift | Effect::Put => String::new(),
            Effect::Capture => "capture ".into(),
            Effect::Convert => "change-owner ".into(),
            Effect::Disturb if self.minds_moving.contains(&true) => disturbance.clone(),
            Effect::Disturb => String::new(),
            Effect::Change(piece) => format!("(change-type {}) ", pieces[piece].name),
            Effect::Create { piece, is_enemy } => {
                let owner = plan
                    .path
                    .side
                    .map(Seat::other)
                    .filter(|_| is_enemy)
                    .map(|seat| format!("{} ", players[seat]));
                let after = if self.minds_moving[piece] { &*disturbance } else { "" };
                format!("(create {}{}) {after}", owner.unwrap_or_default(), pieces[piece].name)
            }
        };
        plan.path.legs[number].effects.iter().map(text).collect()
    }

    fn finish(&mut self, plan: &Plan) -> String {
        let path = &plan.path;
        let last = path.legs.len().checked_sub(1);
        let is_disturbed = self.minds_moving[self.piece] && !path.keeps_unmoved;
        let disturbance =
            if is_disturbed { format!("(set-attribute {UNMOVED} false) ") } else { String::new() };
        let mut code = self.go(plan, last, path.landing) + &disturbance;
        let (Some((becomes, zones)), Some(lift), Some(put)) =
            (&plan.fate, path.leg_with(Effect::Lift), path.leg_with(Effect::Put))
        else {
            return code + &self.promoting_add(path);
        };
        for (zone, is_inside) in zones {
            let inside = self.in_zone(zone, "promotion");
            code += &format!("(verify {}) ", if *is_inside { inside } else { format!("(not {inside})") });
        }
        if *becomes != self.piece {
            code += &format!("(change-type {}) ", self.definition.pieces[*becomes].name);
        }
        code += if path.landing.is_some() { "cascade " } else { "" };
        code += &(self.go(plan, path.landing, Some(lift)) + "from " + &self.go(plan, Some(lift), Some(put)));
        let has_stopped = *becomes != self.piece && self.definition.chains.crowning == ChainPromotion::Stops;
        code + &self.add(path, &[], !has_stopped)
    }

    fn promoting_add(&mut self, path: &Path) -> String {
        let goes_on = self.definition.chains.crowning != ChainPromotion::Stops;
        if let Some(choices) = &path.becomes {
            return self.add(path, choices, goes_on || *choices == [self.piece]);
        }
        let rules = self.definition.pieces[self.piece].promotions.iter().filter(|_| path.landing.is_some());
        rules.rev().fold(self.add(path, &[], true), |otherwise, rule| {
            format!(
                "(if {} {} else {otherwise})",
                self.in_zone(&rule.zone, "promotion"),
                self.add(path, &rule.choices, goes_on)
            )
        })
    }

    pub fn add(&self, path: &Path, choices: &[PieceId], goes_on: bool) -> String {
        let then = path.then.as_deref().filter(|_| goes_on);
        let verb = [
            "add",
            if path.leaves_copy { "-copy" } else { "" },
            if then.is_some() { "-partial" } else { "" },
        ]
        .concat();
        let choices = choices
            .iter()
            .filter(|_| choices != [self.piece])
            .map(|&piece| self.definition.pieces[piece].name.as_str());
        let arguments: Vec<_> = choices.chain(then).collect();
        if arguments.is_empty() { verb } else { format!("({verb} {})", arguments.join(" ")) }
    }
}
