use super::race;
use crate::support::Sandbox;

#[test]
fn it_counts_whole_games_and_their_moves() {
    let sandbox = Sandbox::new().file("race.zrf", race().text());
    let report = sandbox.run(&["bench", "race.zrf", "--seconds", "0.05", "--json"]).json();
    let [games, moves] = ["playouts", "moves"].map(|key| report[key].as_u64().unwrap());
    // Every race has three moves, and the time may cut the last one short.
    assert_eq!(moves / 3, games, "{report}");
    assert!(report["seconds"].is_f64(), "{report}");
    assert!(sandbox.run(&["bench", "race.zrf", "--seconds", "0.01"]).ok().contains(" moves a second"));
}

#[test]
fn a_menu_of_games_is_refused() {
    let menu = race().option("selection screen", "true").text();
    Sandbox::new().file("menu.zrf", menu).run(&["bench", "menu.zrf"]).fails(2, "is a menu");
}
