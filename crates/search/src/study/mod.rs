//! What the computer works out from the rules before it plays.
//!
//! It knows no game and reads no name. It watches random games, tries each piece on each square, and reads the
//! goals. The work is bounded and seeded, so the same rules give the same study each time.

mod aims;
mod census;
mod geometry;
mod posts;
mod powers;
mod routes;
mod values;

use zrf_engine::{
    fast::{tallies, tally},
    game::EnginePool,
};
use zrf_rules::{Id, PieceType, Player, Rules, Square, Table, interpreter::Position};

use self::{aims::Aims, census::Census, posts::PieceSquareTables, powers::Powers, values::Values};
pub use self::{
    geometry::Geometry,
    posts::{Run, Tapered},
    routes::Squares,
    values::{UNIT, Value},
};

/// With more pairs of a piece and a square than this, a piece is worth the same everywhere.
const MOST_POSTS: usize = 1 << 20;

/// What is known of the pieces of one owner and type.
#[derive(Clone, Copy)]
pub struct Role {
    /// `None` unless it is a side's.
    pub side: Option<Player>,
    pub is_royal: bool,
    pub is_bound: bool,
    /// Its value, if it is neither light nor royal.
    pub weight: i32,
    /// Its value in the store.
    pub in_store: i32,
    /// In sixteenths: its usual number of moves, and the worth of one more.
    pub usual_mobility: i32,
    pub per_move: i32,
}

/// What sort of game it is.
#[derive(Clone, Copy)]
pub struct Style {
    /// Whether the evaluation says enough for alpha-beta.
    pub suits_alphabeta: bool,
    /// Whether most steps put a piece down, so that their order matters little.
    pub is_placement: bool,
    /// Whether only mate and material decide, so that a quiet move far from either can be passed over.
    pub is_material: bool,
    /// Whether random play says more by its result than by the material on the way.
    pub has_telling_playouts: bool,
    /// Whether the evaluation says anything at all.
    pub has_evaluation: bool,
}

pub struct EvalParams {
    pub style: Style,
    pub values: Table<PieceType, Value>,
    pub geometry: Geometry,
    pub arena: Vec<Square>,
    /// These three have an entry for each tally.
    pub roles: Vec<Role>,
    pub worth: Vec<i32>,
    pub is_light: Vec<bool>,
    /// The weight of all the pieces in the setup.
    pub full_weight: i32,
    size: usize,
    /// For each tally and square: the piece's value there, and its place in `runs` if it has one.
    posts: Vec<(Tapered, Option<u32>)>,
    runs: Vec<Run>,
}

/// All that has been measured.
struct Findings<'r> {
    rules: &'r Rules,
    census: Census,
    powers: Powers,
    aims: Aims,
    values: Values,
    geometry: Geometry,
}

impl EvalParams {
    pub fn new(engines: &EnginePool) -> Self {
        let rules = &*engines.rules;
        let (start, mut census, mut powers) = (Position::start(rules), Census::new(rules), Powers::default());
        // Rules that the engine gets stuck on are played with what was learnt until then.
        let _ = engines.with_fast(&start, |engine| census.take(rules, engine));
        let _ = engines.with_fast(&start, |engine| powers.measure(rules, &census, engine));
        let (values, geometry) =
            (Values::new(rules, &census, &powers), Geometry::new(rules, &census.squares(), &powers));
        let findings = Findings { rules, census, powers, aims: Aims::new(rules), values, geometry };

        let pieces = || rules.roles.ids().flat_map(|owner| rules.pieces.ids().map(move |kind| (owner, kind)));
        let roles: Vec<_> = pieces().map(|(owner, kind)| findings.role(owner, kind)).collect();
        let worth: Vec<_> = pieces().map(|(owner, kind)| findings.worth(owner, kind)).collect();
        let is_light = roles.iter().map(|role| role.weight == 0 && !role.is_royal).collect();
        let in_play = start.pieces().filter(|&(square, _)| findings.census.counts(square));
        let full_weight = in_play.map(|(_, piece)| roles[tally(rules, piece.owner, piece.kind)].weight).sum();
        let (posts, runs) = if tallies(rules) * rules.board.size() <= MOST_POSTS {
            findings.posts()
        } else {
            Default::default()
        };
        let (style, size) = (findings.style(), rules.board.size());
        let Findings { values, geometry, census, .. } = findings;
        let arena = census.squares();
        Self {
            style,
            values: values.of,
            geometry,
            arena,
            roles,
            worth,
            is_light,
            full_weight,
            size,
            posts,
            runs,
        }
    }

    #[inline]
    pub fn post(&self, tally: usize, square: Square) -> (Tapered, Option<&Run>) {
        match self.posts.get(tally * self.size + square.index()) {
            Some(&(value, run)) => (value, run.map(|run| &self.runs[run as usize])),
            None => (Tapered(self.worth[tally], self.worth[tally]), None),
        }
    }
}

impl Findings<'_> {
    /// A royal piece is never traded, and so counts for nothing.
    fn worth(&self, owner: Player, kind: PieceType) -> i32 {
        let is_counted = self.rules.is_side(owner) && !self.rules.roles[owner].royal.contains(&kind);
        let worth = if is_counted { (self.values.of[kind].units * f64::from(UNIT)) as i32 } else { 0 };
        match self.is_by_number() {
            true if self.aims.is_misere => -worth.min(UNIT),
            true if is_counted => UNIT,
            _ => worth,
        }
    }

    /// Whether all that matters of a piece is that it is there.
    fn is_by_number(&self) -> bool {
        self.aims.is_misere || self.aims.has_count && !self.aims.has_king
    }

    fn role(&self, owner: Player, kind: PieceType) -> Role {
        let (value, worth) = (self.values.of[kind], self.worth(owner, kind));
        let is_royal = self.rules.roles[owner].royal.contains(&kind);
        let mobility = self.powers.mobility.get(&kind).copied().unwrap_or(0.0);
        Role {
            side: Some(owner).filter(|&owner| self.rules.is_side(owner)),
            is_royal,
            is_bound: value.is_bound,
            weight: if value.units > posts::LIGHT { worth.max(0) } else { 0 },
            in_store: if self.rules.pieces[kind].drops.is_empty() { 0 } else { worth * 4 / 5 },
            usual_mobility: (16.0 * mobility) as i32,
            per_move: if is_royal {
                0
            } else {
                (16.0 * 9.0 * value.units.min(4.0) / (mobility + 2.5)) as i32
            },
        }
    }

    fn posts(&self) -> (Vec<(Tapered, Option<u32>)>, Vec<Run>) {
        let (rules, scorer) = (self.rules, PieceSquareTables::new(self));
        let (mut posts, mut runs) = (Vec::new(), Vec::new());
        for (owner, kind) in
            rules.roles.ids().flat_map(|owner| rules.pieces.ids().map(move |kind| (owner, kind)))
        {
            let (first, worth) = (posts.len(), self.worth(owner, kind));
            let material = |square| if self.census.counts(square) || self.is_by_number() { worth } else { 0 };
            posts.extend(
                rules.names.squares.ids().map(|square| (Tapered(material(square), material(square)), None)),
            );
            for (square, bonus) in if self.is_by_number() { Vec::new() } else { scorer.bonuses(owner, kind) }
            {
                let post = &mut posts[first + square.index()];
                post.0 += bonus;
                if let Some(run) = scorer.run((owner, kind, square)) {
                    post.1 = Some(runs.len() as u32);
                    runs.push(run);
                }
            }
        }
        (posts, runs)
    }

    fn style(&self) -> Style {
        let Self { rules, census, aims, .. } = self;
        let has_chance = rules.turns[rules.repeat_from..].iter().any(|turn| rules.is_random(turn.player));
        let is_placement = 2 * census.placements > census.steps;
        let travels = |&(owner, kind, square): &(Player, PieceType, Square)| {
            let reach = self.powers.reach.get(&(owner, kind));
            reach.is_some_and(|reach| {
                reach.values().any(|from| from.steps.iter().any(|step| step.0 == square))
            })
        };
        let has_race = aims.destinations.first().is_some_and(travels);
        // Where most steps capture, as in solitaire, being a piece ahead says nothing.
        let has_captures = (1..60).contains(&(100 * census.captures / census.steps.max(1)));
        let is_mating = rules.sides().any(|side| !rules.roles[side].royal.is_empty());
        let is_fight = has_captures
            && (aims.has_king || aims.has_attrition || aims.is_misere || aims.has_count)
            && !aims.has_pattern;
        let is_evaluable = is_mating || !is_placement && (is_fight || has_race);
        Style {
            suits_alphabeta: is_evaluable && rules.sides().count() == 2 && !has_chance,
            is_placement,
            has_evaluation: is_evaluable || aims.has_count,
            is_material: is_mating && !has_race && !aims.has_pattern,
            has_telling_playouts: !is_evaluable || !aims.has_king && 4 * census.decided > 3 * census.games,
        }
    }
}
