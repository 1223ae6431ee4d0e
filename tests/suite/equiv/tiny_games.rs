//! Random games so small that every line of play can be tried, and mutations of one word in them.

use fastrand::Rng;

/// Words that can stand for each other.
const WORDS: [&[&str]; 14] = [
    &["n", "ne", "nw"],
    &["e", "w", "s"],
    &[
        "empty?",
        "friend?",
        "enemy?",
        "not-empty?",
        "not-friend?",
        "not-enemy?",
        "last-to?",
        "last-from?",
        "lit",
        "not-attacked?",
        "defended?",
    ],
    &["capture", "flip", "change-owner", "mark"],
    &["A", "B", "K"],
    &["add", "add-copy", "add-partial"],
    &["true", "false"],
    &["high", "low"],
    &["win-condition", "loss-condition", "draw-condition"],
    &["1", "2", "0"],
    &["a2", "b2", "c2", "b3", "b1"],
    &["checkmated", "captured"],
    &["pass-partial", "maximal-captures", "recycle-captures", "include-off-pieces", "recycle-promotions"],
    &["cascade", "from", "to", "back"],
];

/// Pieces only go forward, so that most games soon end. A `#` and a number stands for a word of that kind.
const BLOCKS: [&str; 13] = [
    "( #0 (verify #2 ) add )",
    "( #0 (verify not-friend? ) #5 )",
    "( #0 (verify (or #2 ( #2 #1 ))) (set-attribute lit #6 ) add )",
    "( #0 (verify not-friend? ) ( #3 #1 ) add )",
    "( #0 (verify not-friend? ) (if ( #2 #1 ) ( #3 #1 )) (add #4 ))",
    "( #0 (while empty? add n ) (verify #2 ) add )",
    "( #0 (verify (piece? #4 )) #13 n (verify empty? ) add )",
    "( (verify #2 ) #0 (verify empty? ) (change-type #4 #1 ) add )",
    "( #0 (verify empty? ) (if (in-zone? far) (add #4 #4 ) else add ))",
    "( #1 (verify #2 ) #3 n (verify empty? ) add )",
    "( #0 (verify not-friend? ) (set-attribute lit ( #2 #1 )) add )",
    "( #0 (verify not-friend? ) (if ( #2 #0 ) add-partial else #5 ))",
    "(move-type #7 )",
];
const SECTIONS: [&str; 12] = [
    "( #8 (White Black) stalemated)",
    "(loss-condition (White Black) ( #11 #4 ))",
    "(loss-condition (White Black) (checkmated K ))",
    "( #8 (White Black) (absolute-config #4 (far)))",
    "( #8 (White) (pieces-remaining #9 #4 ))",
    "( #8 (Black) (relative-config #4 #0 (opponent #4 )))",
    "(count-condition (White Black) stalemated)",
    "(move-priorities #7 )",
    "(turn-order White Black White repeat Black White)",
    "(turn-order Black Black repeat White Black)",
    "( #12 #6 )",
    "( #12 true )",
];

pub fn tiny_game(rng: &mut Rng) -> String {
    let mut some = |options: &[&str], most: usize| {
        (0..rng.usize(1..=most)).map(|_| *rng.choice(options).unwrap()).collect::<Vec<_>>().join("\n")
    };
    let pieces = ["A", "B", "K"].map(|name| {
        format!("(piece (name {name}) (attribute lit #6 ) (moves {}) DROPS)\n", some(&BLOCKS, 3))
    });
    let pieces = pieces
        .concat()
        .replacen("DROPS", "(drops ( #10 (verify #2 ) (verify empty?) add ))", 1)
        .replace("DROPS", "");
    let template = format!(
        r#"(game (players White Black) (turn-order White Black)
            (board (grid (dimensions ("a/b/c" (9 0)) ("3/2/1" (0 9)))
                     (directions (n 0 -1)(e 1 0)(s 0 1)(w -1 0)(ne 1 -1)(nw -1 -1)(se 1 1)(sw -1 1)))
              (symmetry Black (n s)(s n)(ne se)(nw sw))
              (zone (name far) (players White) (positions a3 c3 #10 )) (zone (name far) (players Black) (positions a1 c1)))
            (board-setup (White (K a1) ( #4 c1) (A off #9 )) (Black (K c3) ( #4 a3) ( #4 b3)))
            {pieces} {})"#,
        some(&SECTIONS, 3)
    );
    let filled = template.split(' ').map(|word| match word.strip_prefix('#') {
        Some(kind) => rng.choice(WORDS[kind.parse::<usize>().unwrap()]).unwrap(),
        None => word,
    });
    filled.collect::<Vec<_>>().join(" ")
}

/// Swaps one word that stands between spaces, after the board's grid, for another of its kind.
pub fn mutate_word(text: &str, rng: &mut Rng) -> String {
    let (board, rest) = text.split_at(text.find("(zone").unwrap());
    let mut words: Vec<_> = rest.split(' ').collect();
    let kind_of = |word: &str| WORDS.iter().find(|kind| kind.contains(&word));
    let sites: Vec<_> = (0..words.len()).filter(|&at| kind_of(words[at]).is_some()).collect();
    let at = rng.choice(sites).unwrap();
    let others: Vec<_> = kind_of(words[at]).unwrap().iter().filter(|&&other| other != words[at]).collect();
    words[at] = rng.choice(others).unwrap();
    format!("{board}{}", words.join(" "))
}
