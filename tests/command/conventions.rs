use std::io::Write;
use std::process::Stdio;

use snapbox::str;

use crate::gridkeep;

#[test]
fn each_answer_follows_its_name_and_a_bad_file_stops_no_other() {
    let run =
        gridkeep("rooms tests/data/rooms-1.in absent.txt -").stdin("2 1\n15 15").assert().code(2);
    run.stdout_eq("tests/data/rooms-1.in:\n7\n6\n10\n<stdin>:\n2\n1\n2\n")
        .stderr_eq("error: absent.txt: cannot be opened: [..]\n");
}

#[test]
fn a_file_with_a_bad_case_prints_no_answers() {
    gridkeep("keys")
        .stdin("2\n1 1\n$\n0\n1 3\n\t*é*\n0\n")
        .assert()
        .code(2)
        .stdout_eq("")
        .stderr_eq(str![[r#"
error: `é` (U+00E9) is not a cell
 --> <stdin>:6:3
  |
6 |  *é*
  |   ^ expected `*`, `.`, `$` or a letter

"#]]);
}

#[test]
fn the_cell_limit_is_named() {
    let run = gridkeep("rooms --max-cells 19 tests/data/rooms-1.in").assert().code(2);
    run.stderr_eq(
        "...\n[..]it has 20 cells, and the limit is 19\nhelp: --max-cells raises the limit\n",
    );
}

#[test]
fn a_file_name_cannot_steer_the_terminal() {
    gridkeep("keys").arg("a\x1b[2Jb").assert().code(2).stderr_eq("error: a\\u{1b}[2Jb: [..]\n");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut command = std::process::Command::new(snapbox::cmd::cargo_bin!("gridkeep"));
    command.arg("rooms");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"1 1\n15\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn a_closed_pipe_hides_no_finding() {
    let folder = tempfile::tempdir().unwrap();
    (0..40).for_each(|name| {
        std::fs::write(folder.path().join(format!("{name}.txt")), "#@.>#").unwrap()
    });
    std::fs::write(folder.path().join("last.txt"), "#@#>#").unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = std::process::Command::new(snapbox::cmd::cargo_bin!("gridkeep"));
    let output = command.arg("check").arg(folder.path()).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(1), &b""[..]));
}

#[test]
fn a_closed_pipe_ends_route_before_the_last_map() {
    let folder = tempfile::tempdir().unwrap();
    let maps = "#@.>#\n\n".repeat(5000) + "#@?>#\n";
    std::fs::write(folder.path().join("a.txt"), "#@.>#").unwrap();
    std::fs::write(folder.path().join("many.txt"), maps).unwrap();
    for arguments in ["route many.txt", "route --json many.txt", "route ."] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(snapbox::cmd::cargo_bin!("gridkeep"));
        command.args(arguments.split(' ')).current_dir(&folder).stdout(writer);
        let output = command.output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{arguments}");
    }
}

#[test]
fn completions_and_the_manual_page_know_the_flags() {
    for (arguments, flag) in [
        ("completions bash", "--spend-keys"),
        ("completions zsh", "--archers"),
        ("man", r"\-\-spend\-keys"),
    ] {
        let run = gridkeep(arguments).assert().success().stderr_eq("");
        assert!(String::from_utf8_lossy(&run.get_output().stdout).contains(flag), "{arguments}");
    }
}
