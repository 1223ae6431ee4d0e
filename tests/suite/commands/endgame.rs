use crate::support::Sandbox;

const SMALL: &str = "format = 2\ntitle = 'Small'\n[board]\nfiles = 5\nranks = 5\n\
                     [pieces.King]\nroyal = true\nstart = 'a1'\nmoves = 'K'\n\
                     [pieces.Rook]\nstart = 'b1'\nmoves = 'R'\n[pieces.Amazon]\nstart = 'c1'\nmoves = 'QN'\n";

fn small() -> Sandbox {
    Sandbox::new().file("small.toml", SMALL)
}

#[test]
fn the_longest_mate_is_saved_and_replays() {
    let sandbox = small();
    let json =
        sandbox.run(&["endgame", "small.toml", "King,Rook", "King", "--json", "-o", "mate.zsg"]).json();
    let steps = 2 * json["longest_mate"].as_u64().unwrap() - 1;
    assert_eq!(json["line"].as_array().unwrap().len() as u64, steps);
    assert_eq!(sandbox.run(&["replay", "mate.zsg", "--json"]).json()["result"], "White wins");
}

#[test]
fn solve_answers_from_the_stored_tables() {
    let sandbox = Sandbox::new().sample("chess.zrf");
    sandbox.run(&["endgame", "chess.zrf", "King,Rook", "King", "-o", "mate.zsg"]).ok();
    let shown = sandbox.run(&["solve", "mate.zsg", "--back", "31", "--time", "1"]).ok();
    assert!(shown.ends_with("White wins in 31 steps, and no win is shorter.\n"), "{shown}");
}

#[test]
fn stored_tables_give_the_same_answer_and_belong_to_one_variant() {
    let sandbox = Sandbox::new().sample("draughts.zrf");
    let run = |flags: &[&str]| {
        sandbox.run(&[&["endgame", "draughts.zrf", "King", "King", "--json"], flags].concat()).json()
    };
    let (usual, giveaway) = (run(&[]), run(&["--variant", "#2"]));
    assert!(sandbox.data_folder().join("endgames").is_dir());
    assert_ne!(usual, giveaway);
    assert_eq!((run(&[]), run(&["--variant", "#2", "--no-cache"])), (usual, giveaway));
}

#[test]
fn an_amazon_mates_unaided_and_a_rook_does_not() {
    let share = |pieces| {
        let json =
            small().run(&["endgame", "small.toml", pieces, "King", "--fixed", "King", "--json"]).json();
        let [wins, draws] = ["wins", "draws"].map(|key| json[key].as_f64().unwrap());
        wins / (wins + draws)
    };
    let (amazon, rook) = (share("King,Amazon"), share("King,Rook"));
    assert!(amazon > 0.95 && rook < 0.8, "{amazon} {rook}");
}

#[test]
fn what_cannot_be_solved_is_refused_with_its_cause() {
    let sandbox = Sandbox::new().sample("chess.zrf").sample("peg-triangle.zrf");
    let run = |arguments: &[&str]| sandbox.run(&[&["endgame"], arguments].concat());
    run(&["chess.zrf", "King,Rok", "King"]).fails(2, "Rook");
    run(&["chess.zrf", "King,Rook", "King", "--fixed", "Queen"]).fails(2, "first side");
    run(&["chess.zrf", "King,Queen", "King,Rook", "--memory", "1"]).fails(1, "more than 1 MB");
    run(&["chess.zrf", "King,Queen,Queen,Rook", "King,Rook,Rook", "--json"]).fails(1, "entries");
    run(&["peg-triangle.zrf", "Peg", "Peg"]).fails(2, "two sides");
}

#[test]
fn a_damaged_table_is_made_again() {
    let sandbox = small();
    let run = || sandbox.run(&["endgame", "small.toml", "King,Rook", "King"]).ok();
    let sound = run();
    let files = walkdir::WalkDir::new(sandbox.data_folder()).into_iter().flatten();
    let tables: Vec<_> = files.filter(|entry| entry.file_type().is_file()).collect();
    for table in &tables {
        std::fs::write(table.path(), vec![0; table.metadata().unwrap().len() as usize]).unwrap();
    }
    assert_eq!((tables.len(), run()), (2, sound));
}
