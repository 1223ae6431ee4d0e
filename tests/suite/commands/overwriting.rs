//! Without `--force`, a command replaces only its own unchanged output.

use std::fs;

use super::race;
use crate::support::Sandbox;

/// Each command that writes a file, with the file and the exit status.
const WRITERS: [(&str, &str, i32); 5] = [
    ("convert chess.toml --to fairy-stockfish --time 900 -o out/file.zsg", "out/file.zsg", 0),
    ("solve race.zrf -o out/file.zsg", "out/file.zsg", 0),
    ("playtest race.zrf --games 1 --players random,random --report out/file.html", "out/file.html", 0),
    ("playtest race.zrf --games 1 --players random,random --save out", "out/1.zsg", 0),
    ("equiv race.zrf other.zrf -o out", "out/a.zsg", 1),
];
const KINGS: &str = "format = 1\ntitle = \"Kings\"\n[board]\nfiles = 4\nranks = 4\n\
                     [pieces.King]\nroyal = true\nstart = \"a1\"\nmoves = \"K\"\n";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new().file("chess.toml", KINGS).file("race.zrf", race().text());
    sandbox.file("other.zrf", race().moves("A", "(e add)").text()).file("out/other", "")
}

fn words(command: &str) -> Vec<&str> {
    command.split(' ').collect()
}

#[test]
fn a_file_of_the_user_is_kept() {
    for (command, file, status) in WRITERS {
        let sandbox = sandbox().file(file, "My essay");
        sandbox.run(&words(command)).fails(2, "--force");
        assert_eq!(sandbox.read(file), "My essay");
        assert_eq!(sandbox.run(&words(&format!("{command} --force"))).status, status, "{command}");
        assert_ne!(sandbox.read(file), "My essay");
    }
}

#[test]
fn an_output_is_replaced_until_it_is_edited() {
    for (command, file, status) in WRITERS {
        let sandbox = sandbox();
        for _ in 0..2 {
            assert_eq!(sandbox.run(&words(command)).status, status, "{command}");
        }
        let edited = sandbox.read(file) + "[mine:chess]\n";
        let sandbox = sandbox.file(file, &edited);
        sandbox.run(&words(command)).fails(2, "is not an unchanged output");
        assert_eq!(sandbox.read(file), edited);
    }
}

#[test]
fn the_output_of_another_command_is_kept() {
    let sandbox = sandbox();
    sandbox.run(&words(WRITERS[1].0)).ok();
    sandbox.run(&words(WRITERS[0].0)).fails(2, "is not an unchanged output of `zrf convert`");
}

#[test]
fn a_read_only_output_is_kept() {
    let (sandbox, (command, file, _)) = (sandbox(), WRITERS[0]);
    sandbox.run(&words(command)).ok();
    let mut permissions = fs::metadata(sandbox.path(file)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path(file), permissions).unwrap();
    sandbox.run(&words(command)).fails(2, "read-only");
}

#[cfg(unix)]
#[test]
fn a_link_or_a_pipe_stays_what_it_is() {
    use std::os::unix::fs::{FileTypeExt, symlink};

    let (sandbox, (command, file, _)) = (sandbox().file("target", "Mine"), WRITERS[0]);
    let forced = format!("{command} --force");
    symlink(sandbox.path("target"), sandbox.path(file)).unwrap();
    sandbox.run(&words(command)).fails(2, "--force");
    sandbox.run(&words(&forced)).ok();
    assert!(sandbox.path(file).is_symlink() && sandbox.read("target").contains("[kings-zrf]"));

    fs::remove_file(sandbox.path(file)).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(sandbox.path(file)).status().unwrap().success());
    sandbox.run(&words(command)).fails(2, "a device or a pipe");
    let mut writer = sandbox.command(&words(&forced)).spawn().unwrap();
    assert!(sandbox.read(file).contains("[kings-zrf]") && writer.wait().unwrap().success());
    assert!(fs::metadata(sandbox.path(file)).unwrap().file_type().is_fifo());
}

#[test]
fn fmt_leaves_other_files_alone() {
    let (script, untidy) = ("echo   (a   b)\n", "(game   (title \"A\"))\n");
    let sandbox =
        Sandbox::new().file("run.sh", script).file("games/readme.txt", script).file("games/a.zrf", untidy);
    sandbox.run(&["fmt", "run.sh", "games"]).fails(2, "is not a ZRF file");
    sandbox.run(&["fmt", "games"]).ok();
    assert_eq!([sandbox.read("run.sh"), sandbox.read("games/readme.txt")], [script; 2]);
    assert_ne!(sandbox.read("games/a.zrf"), untidy);
}

#[cfg(unix)]
#[test]
fn fmt_follows_no_link_out_of_a_folder() {
    let untidy = "(game   (title \"A\"))\n";
    let sandbox = Sandbox::new().file("games/a.zrf", untidy).file("elsewhere/b.zrf", untidy);
    std::os::unix::fs::symlink(sandbox.path("elsewhere"), sandbox.path("games/folder")).unwrap();
    std::os::unix::fs::symlink(sandbox.path("elsewhere/b.zrf"), sandbox.path("games/b.zrf")).unwrap();
    sandbox.run(&["fmt", "games"]).ok();
    for path in ["games/b.zrf", "games/folder/b.zrf", "games/folder/"] {
        sandbox.run(&["fmt", path]).fails(2, "leads out of its folder");
    }
    sandbox.run(&["fmt", "/dev/null"]).fails(2, "a device or a pipe");
    assert_eq!(sandbox.read("elsewhere/b.zrf"), untidy);
}
