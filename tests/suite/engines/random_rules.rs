//! Random rule files that use the whole language, and whose moves and chains all end.

use fastrand::Rng;

const DIRECTIONS: [&str; 10] = ["n", "e", "s", "w", "ne", "se", "sw", "nw", "hop", "(opposite hop)"];
const PIECES: [&str; 5] = ["A", "B", "C", "K", "Stone"];
const PLAYERS: [&str; 3] = ["White", "Black", "Red"];
const TYPES: [&str; 3] = ["high", "low", "odd"];

pub fn random_rules(random: &mut Rng) -> String {
    let wildness = random.u8(..4);
    Writer { random, wildness }.game()
}

struct Writer<'r> {
    random: &'r mut Rng,
    /// At 0 the pieces only leap and ride, so that the fast paths are not crowded out.
    wildness: u8,
}

impl Writer<'_> {
    fn pick(&mut self, options: &[&str]) -> String {
        self.random.choice(options).unwrap().to_string()
    }

    fn some(&mut self, counts: std::ops::Range<usize>, mut item: impl FnMut(&mut Self) -> String) -> String {
        (0..self.random.usize(counts)).map(|_| item(self)).collect::<Vec<_>>().join(" ")
    }

    fn maybe(&mut self, one_in: u8, item: impl FnOnce(&mut Self) -> String) -> String {
        if self.random.u8(..one_in) == 0 { item(self) } else { String::new() }
    }

    /// Fills each `{…}` of a template with something random of that kind.
    fn fill(&mut self, template: &str) -> String {
        let same_way = self.pick(&DIRECTIONS[..8]);
        let mut text = String::new();
        for (index, part) in template.split(['{', '}']).enumerate() {
            text += &match part {
                _ if index % 2 == 0 => part.into(),
                "way" => same_way.clone(),
                "direction" => self.pick(&DIRECTIONS),
                "square" => format!("{}{}", self.random.char('a'..='e'), self.random.u8(1..=5)),
                "place" => self.one_of(&["", "", "{direction}", "{direction}", "{square}", "aside"]),
                "piece" => self.pick(&PIECES),
                "player" => self.pick(&PLAYERS),
                "type" => self.pick(&TYPES),
                "number" => self.random.u8(..8).to_string(),
                "occupant" => {
                    self.one_of(&["{piece}", "(opponent {piece})", "(any-owner {piece})", "(not {piece})"])
                }
                // A branch that is compiled only when it is taken.
                "long" => "(set-flag unread true) ".repeat(45),
                "condition" => self.condition(),
                "effect" => self.effect(),
                "statement" => self.statement(),
                "goal" => self.goal(),
                _ => panic!("{part} is no kind"),
            };
        }
        text
    }

    fn one_of(&mut self, templates: &[&str]) -> String {
        let template = self.pick(templates);
        self.fill(&template)
    }

    fn game(&mut self) -> String {
        // Squares before the board move it across the words of a bitboard, and beyond the widest.
        let padding: String =
            (0..*self.random.choice(&[0, 0, 50, 115, 180, 400]).unwrap()).map(|n| format!("x{n} ")).collect();
        let board = self.fill(
            r#"(grid (dimensions ("a/b/c/d/e" (9 0)) ("5/4/3/2/1" (0 9)))
                 (directions (n 0 -1) (e 1 0) (s 0 1) (w -1 0) (ne 1 -1) (se 1 1) (sw -1 1) (nw -1 -1) (hop 1 -2)))
               (links hop ({square} {square}) ({square} aside)) (symmetry Black (n s) (s n) (ne sw) (sw ne))
               (zone (name home) (players White Red) (positions a5 b5 c5 d5 e5 {square}))
               (zone (name home) (players Black) (positions a1 b1 c1 d1 e1))"#,
        );
        let killed = self.maybe(4, |this| this.fill("(kill-positions {square})"));
        let turns = self.one_of(&[
            "White Black",
            "White Black",
            "White Black",
            "White Black",
            "White Black Red",
            "(White {type}) repeat Black White",
            "White (White Red) Black",
            "White Black (White Black {type})",
            "White",
        ]);
        let army = |this: &mut Self, owner: &str| {
            let pieces = this.some(1..4, |this| this.fill("({piece} {square} {square})"));
            let crowd = this.maybe(2, |this| this.fill("(A {square} {square} {square} {square} {square})"));
            this.fill(&format!("({owner} {pieces} {crowd} (K {{square}}) ({{piece}} off {{number}}))"))
        };
        let setup = [self.fill("(Red ({piece} {square} aside))"), army(self, "White"), army(self, "Black")]
            .join("\n");
        let pieces = PIECES[..4].iter().map(|name| self.piece(name)).collect::<String>();
        let options = [
            "pass turn",
            "pass partial",
            "maximal captures",
            "recycle captures",
            "recycle promotions",
            "include off-pieces",
            "discard cascades",
        ];
        let options = options
            .map(|name| {
                self.maybe(5, |this| format!("(option \"{name}\" {})", this.pick(&["true", "forced"])))
            })
            .concat();
        let priorities = self.one_of(&[
            "",
            "",
            "(move-priorities high)",
            "(move-priorities high low)",
            "(move-priorities jump)",
        ]);
        let royalty = self.one_of(&[
            "",
            "(White Black) (checkmated K)",
            "(White Black) (checkmated K)",
            "(White Red) (checkmated K {piece})",
        ]);
        let royalty = if royalty.is_empty() { royalty } else { format!("(loss-condition {royalty})") };
        let goals = self.some(0..3, |this| {
            this.one_of(&[
                "(win-condition ({player}) {goal})",
                "(loss-condition (White Black) {goal})",
                "(count-condition ({player}) {goal})",
            ])
        });
        format!(
            "(game (title \"Random\") (players White Black Red) (turn-order {turns}) {priorities} {options}
             (board (dummy {padding} aside) {board} {killed})\n(board-setup {setup})\n{pieces} (piece (name Stone))\n{royalty} {goals})"
        )
    }

    fn piece(&mut self, name: &str) -> String {
        let attribute = self.maybe(3, |this| format!("(attribute lit {})", this.random.bool()));
        let typed = |this: &mut Self, block: String| {
            this.maybe(5, |this| this.fill("(move-type {type})")) + &block + "\n"
        };
        let moves = self.some(2..7, |this| {
            let block =
                if this.random.u8(..4) < this.wildness { this.wild_block() } else { this.usual_block() };
            typed(this, block)
        });
        // A link of a chain always takes an enemy, so every chain ends.
        let jumps = self.maybe(3, |this| {
            let end = this.pick(&[
                "(add-partial jump)",
                "(add-partial jump)",
                "(if (in-zone? home) (add-partial {piece} jump) else (add-partial jump))",
                "(if (in-zone? home) (add {piece}) else (add-partial jump))",
            ]);
            let jump = "({way} (verify enemy?) capture {way} (verify empty?) END)".replace("END", &end);
            format!("(move-type jump) {}", this.some(2..6, |this| this.fill(&jump)))
        });
        let drops = self.maybe(3, |this| {
            let block = this.one_of(&[
                "((verify empty?) add)",
                "(home (verify {condition}) {effect} add)",
                "({square} {statement} add)",
            ]);
            format!("(drops {})", typed(this, block))
        });
        format!(
            "(piece (name {name}) (attribute dim false) (attribute lit false) {attribute} (moves {moves} {jumps}) {drops})\n"
        )
    }

    fn usual_block(&mut self) -> String {
        let end = self.one_of(&[
            "add",
            "add",
            "add",
            "add",
            "add",
            "(add {piece})",
            "(set-attribute lit false) add",
            "(if (in-zone? home) (add {piece} {piece}) else add)",
            "(if (empty? aside) (create Stone aside) else (flip aside)) add",
            "(if (enemy? {square}) (capture {square})) add",
        ]);
        let shape = self.pick(&[
            "({direction} (verify not-friend?) END)",
            "({direction} (verify not-friend?) END)",
            "({direction} (verify empty?) END)",
            "({direction} (verify enemy?) END)",
            "({way} (verify empty?) END {way} (verify empty?) END)",
            "({way} (while empty? END {way}) (verify enemy?) END)",
            "({way} (while empty? END {way}) (verify enemy?) END)",
            "({direction} (verify empty?) {direction} (verify not-friend?) END)",
            "({direction} (verify empty?) {way} (while empty? END {way}) (verify enemy?) END)",
            "({way} (while empty? {way}) {way} (while empty? {way}) (verify enemy?) END)",
            "({way} (verify (and enemy? last-to?)) capture {direction} (verify empty?) END)",
            "({way} (verify enemy?) capture {way} (verify empty?) (add-partial jump))",
            "({direction} (verify friend?) from {direction} (verify empty?) END)",
            "({direction} (verify friend?) from {way} (verify enemy?) capture {way} (verify empty?) (add-partial jump))",
        ]);
        self.fill(&shape.replace("END", &end))
    }

    fn wild_block(&mut self) -> String {
        format!("({} add)", self.some(1..7, Self::statement))
    }

    fn statement(&mut self) -> String {
        let templates = [
            "{direction}",
            "{direction}",
            "{direction}",
            "{direction}",
            "{square}",
            "{effect}",
            "{effect}",
            "(verify {condition})",
            "(if {condition} {statement} {statement})",
            "(if {condition} {statement} else {statement})",
            "(if {condition} {long} {statement} else {long} {direction})",
            "(while (and {condition} (on-board? {way})) {way} {effect})",
            "mark",
            "(mark {direction})",
            "back",
            "from",
            "to",
            "cascade",
            "(go from)",
            "(go to)",
            "(go last-to)",
            "(go last-from)",
            "(set-flag f {condition})",
            "(set-position-flag f {condition} {place})",
            "add",
            "add",
            "(add {piece})",
            "add-copy",
        ];
        self.one_of(&templates)
    }

    fn effect(&mut self) -> String {
        self.one_of(&[
            "(capture {place})",
            "(capture {place})",
            "(flip {place})",
            "(change-owner {place})",
            "(change-type {piece} {place})",
            "(create {player} {piece} {place})",
            "(set-attribute lit {condition})",
            "(set-attribute dim true)",
        ])
    }

    fn condition(&mut self) -> String {
        let tests = [
            "empty?",
            "empty?",
            "friend?",
            "enemy?",
            "enemy?",
            "neutral?",
            "on-board?",
            "marked?",
            "last-from?",
            "last-to?",
            "goal-position?",
            "adjacent-to-enemy?",
            "piece? {piece}",
            "in-zone? home",
            "position? {square}",
            "position-flag? f",
            "attacked?",
            "defended?",
            "attacked? {type}",
            "lit",
            "dim",
        ];
        match self.random.u8(..10) {
            0 => self.one_of(&[
                "(and {condition} {condition})",
                "(or {condition} {condition})",
                "(not {condition})",
            ]),
            1 => self.pick(&["(flag? f)", "(not-flag? f)", "true", "(and true)", "(or false)"]),
            _ => {
                let test = format!("({}{} {{place}})", self.pick(&["", "not-"]), self.pick(&tests));
                self.fill(&test)
            }
        }
    }

    fn goal(&mut self) -> String {
        self.one_of(&[
            "stalemated",
            "repetition",
            "(captured {piece})",
            "(pieces-remaining {number})",
            "(pieces-remaining 0 {piece})",
            "(total-piece-count {number})",
            "(absolute-config {piece} (home))",
            "(absolute-config {occupant} {piece} ({square} home {square}))",
            "(relative-config {piece} {direction} {occupant} {direction} {piece})",
            "(and (absolute-config {occupant} ({square})) (not (absolute-config {occupant} (home))))",
            "(or {goal} (and (relative-config {piece} {way} {piece}) (pieces-remaining {number})))",
        ])
    }
}
