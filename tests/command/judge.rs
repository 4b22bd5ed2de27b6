use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::Value;
use snapbox::cmd::Command;

use crate::{gridkeep, json_lines};

/// A program that takes the mistake to make as an argument.
static CONTESTANT: LazyLock<PathBuf> = LazyLock::new(|| {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("contestant.exe");
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs/contestant.rs");
    Command::new("rustc")
        .args(["-O", "--edition=2021", "-o"])
        .arg(&program)
        .arg(source)
        .assert()
        .success();
    program
});

/// Generous with time, so that a busy machine changes no verdict and no diagnosis.
fn judge(arguments: &str) -> Command {
    gridkeep(&format!("judge --run-time 60 --shrink-time 600 {arguments}"))
}

fn contestant(problem: &str, mistake: &str, flags: &str) -> Command {
    let statement = match problem {
        "keys" | "defend" => problem.into(),
        dialect => format!("rooms --dialect {dialect}"),
    };
    judge(&format!("{statement} {flags} --")).arg(&*CONTESTANT).args([problem, mistake])
}

fn verdict(command: Command, code: i32) -> Value {
    json_lines(command, code).remove(0)
}

#[track_caller]
fn assert_named(problem: &str, mistakes: &str) {
    for mistake in mistakes.split_whitespace() {
        let found = verdict(contestant(problem, mistake, "--json --cases 0"), 1);
        assert_eq!(
            (&found["verdict"], &found["mistake"]),
            (&"wrong-answer".into(), &mistake.into()),
            "{found}"
        );
        assert!(found["input"].as_str().unwrap().len() < 80, "{found}");
    }
}

#[test]
fn right_programs_are_accepted() {
    for problem in ["keys", "boj", "usaco", "ioi", "poj", "defend"] {
        assert_eq!(
            verdict(contestant(problem, "none", "--json --cases 10"), 0)["verdict"],
            "accepted"
        );
    }
}

#[test]
fn each_keys_mistake_is_caught_shrunk_and_named() {
    assert_named(
        "keys",
        "keys-left-over count-left-over doors-left-over visited-left-over map-left-over
         edge-doors-ignored no-re-entry edge-doors-open floor-entrances-only edge-treasure-missed
         edge-keys-missed found-keys-ignored doors-always-open held-keys-ignored last-letter-lost
         doors-not-revisited keys-used-up diagonal-moves sides-swapped",
    );
}

#[test]
fn each_rooms_mistake_is_caught_shrunk_and_named() {
    let in_any_wall = "wall-inside-one-room one-direction-only last-walls-skipped largest-always-joined sides-swapped";
    for dialect in ["boj", "usaco", "ioi"] {
        assert_named(dialect, in_any_wall);
    }
    assert_named("boj", "two-largest-added wall-counted-as-cell");
    assert_named("usaco", "wrong-tie wall-from-zero wall-column-first");
    assert_named("poj", "sides-swapped");
}

#[test]
fn each_defend_mistake_is_caught_shrunk_and_named() {
    assert_named(
        "defend",
        "double-hits-counted dies-before-others-aim rightmost-on-tie tie-by-row
         leftmost-before-nearest range-one-short range-one-long wrong-distance board-left-over
         last-column-skipped neighbours-only too-few-turns move-before-shooting sides-swapped",
    );
}

#[test]
fn an_unknown_mistake_is_caught_and_not_named() {
    for mistake in ["range-at-most-9", "at-most-14-turns", "one-too-many"] {
        let found = verdict(contestant("defend", mistake, "--json --cases 0"), 1);
        assert_eq!(found["diagnosis"], Value::Null, "{found}");
        gridkeep("validate defend").stdin(found["input"].as_str().unwrap()).assert().success();
    }
}

#[test]
fn a_program_for_another_dialect_is_told_so() {
    let found = verdict(judge("rooms --json --").arg(&*CONTESTANT).args(["poj", "none"]), 1);
    assert!(found["diagnosis"].as_str().unwrap().ends_with("--dialect poj."), "{found}");
}

#[test]
fn a_failure_is_reported_saved_and_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let run = contestant("defend", "dies-before-others-aim", "--seed 1 --save a.in --draw a.svg");
    run.current_dir(&folder).assert().code(1).stdout_eq(snapbox::file!["snapshots/judge.txt"]);
    assert_eq!(crate::listing(&folder), ["a.in", "a.svg"]);
}

#[test]
fn a_rust_source_is_built_and_a_bad_one_is_an_error() {
    judge("rooms --cases 0 tests/programs/contestant.rs").assert().success();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a b.rs"), "fn main() { absent() }").unwrap();
    let run = || judge("rooms").arg(folder.path().join("a b.rs"));
    run().assert().code(2).stderr_eq("error: [..]a b.rs does not build\n[..]`absent`[..]\n...");
    run()
        .env("PATH", "")
        .assert()
        .code(2)
        .stderr_eq("error: this source needs `rustc`, which is not on the PATH\n...");
    judge("rooms -- ./absent").assert().code(2).stderr_eq("error: cannot run `./absent`: [..]\n");
}

#[test]
#[ignore = "needs gcc, g++, a JDK and Python"]
fn right_solutions_in_the_other_languages_are_accepted() {
    for (problem, source) in [
        ("keys", "keys.cpp"),
        ("rooms", "rooms.c"),
        ("defend", "Defend.java"),
        ("defend", "defend.py"),
    ] {
        judge(&format!("{problem} --cases 5 examples/solutions/{source}")).assert().success();
    }
}

#[cfg(target_os = "linux")]
mod unruly {
    use std::os::unix::process::ExitStatusExt;
    use std::time::Duration;

    use super::*;

    fn is_alive(id: &str) -> bool {
        Path::new("/proc").join(id.trim()).exists()
    }

    #[test]
    fn each_limit_has_its_verdict() {
        for (flags, script, expected) in [
            ("--run-time 0.05", "sleep 60", "time-limit"),
            ("--run-time 60", "yes", "output-limit"),
            ("--run-time 60 --run-memory 32", "head -c 500000000 /dev/zero | tail", "memory-limit"),
            ("--run-time 60", "kill -SEGV $$", "runtime-error"),
            ("--run-time 60", "exit 3", "runtime-error"),
            ("--run-time 60 --run-memory 8", "true", "wrong-answer"),
        ] {
            let run = gridkeep(&format!("judge rooms --json --shrink-time 1 {flags} -- sh -c"))
                .arg(script);
            assert_eq!(verdict(run, 1)["verdict"], expected, "{script}");
        }
    }

    #[test]
    fn children_left_behind_are_killed_even_in_a_session_of_their_own() {
        let run = gridkeep("judge rooms --json --run-time 60 --shrink-time 0 -- sh -c")
            .arg("sleep 60 & echo $!; setsid sleep 60 & echo $!; sleep 0.05");
        let found = verdict(run, 1);
        let children: Vec<&str> = found["actual"].as_str().unwrap().lines().collect();
        assert_eq!(children.iter().map(|id| is_alive(id)).collect::<Vec<_>>(), [false; 2]);
    }

    #[test]
    fn an_interrupt_leaves_no_process_and_no_file() {
        let (folder, scratch) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let mut judge = std::process::Command::new(snapbox::cmd::cargo_bin!("gridkeep"))
            .args(["judge", "rooms", "--run-time", "60", "--", "sh", "-c"])
            .arg("sleep 60 & echo $! > new; mv new id; wait")
            .env("TMPDIR", scratch.path())
            .current_dir(&folder)
            .spawn()
            .unwrap();
        while !folder.path().join("id").exists() && judge.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(10));
        }
        Command::new("sh").arg("-c").arg(format!("kill -INT {}", judge.id())).assert().success();
        assert_eq!(judge.wait().unwrap().signal(), Some(2));
        assert!(!is_alive(&std::fs::read_to_string(folder.path().join("id")).unwrap()));
        assert_eq!(crate::listing(&scratch), [""; 0]);
    }
}
