//! A rule file reads nothing beyond its own folder and the assets that the user names.

use crate::support::{Sandbox, Toy};

fn including(path: &str) -> String {
    Toy::new("White A a1").with(&format!("(include \"{path}\")")).text()
}

#[test]
fn an_include_cannot_leave_the_folder_of_the_game() {
    let sandbox = Sandbox::new().file("private.txt", "(title \"Password\") Password");
    let absolute = sandbox.path("private.txt").display().to_string();
    let sandbox = sandbox
        .file("games/a/up.zrf", including("../../private.txt"))
        .file("games/a/whole.zrf", including(&absolute));
    for rules in ["games/a/up.zrf", "games/a/whole.zrf"] {
        for command in ["info", "expand", "check"] {
            let output = sandbox.run(&[command, rules]);
            assert_eq!(output.status, 1, "{command} {rules}");
            assert!(!(output.stdout + &output.stderr).contains("Password"), "{command} {rules}");
        }
    }
}

#[cfg(unix)]
#[test]
fn an_include_cannot_leave_the_folder_through_a_link() {
    let sandbox = Sandbox::new().file("private.txt", "Password").file("game/a.zrf", including("link.inc"));
    std::os::unix::fs::symlink(sandbox.path("private.txt"), sandbox.path("game/link.inc")).unwrap();
    let output = sandbox.run(&["expand", "game/a.zrf"]);
    assert!(output.status == 1 && !(output.stdout + &output.stderr).contains("Password"));
}

#[test]
fn an_include_may_come_from_the_assets() {
    let sandbox = Sandbox::new()
        .file("Zillions/Include/title.inc", "(title \"Found\")")
        .file("game/a.zrf", including("Include\\title.inc"));
    sandbox.run(&["info", "game/a.zrf"]).fails(1, "title.inc");
    assert!(sandbox.run(&["info", "game/a.zrf", "--assets", "Zillions"]).ok().contains("Found"));
}
