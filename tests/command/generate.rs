//! `gen` and `validate`.

use crate::{gridkeep, listing};

#[test]
fn a_seed_gives_the_same_bytes() {
    gridkeep("gen keys --seed 1 --size 9x4 --style noise")
        .assert()
        .stdout_eq(snapbox::file!["snapshots/gen-keys.txt"]);
    gridkeep("gen rooms --seed 1 --size 5x3 --style maze")
        .assert()
        .stdout_eq(snapbox::file!["snapshots/gen-rooms.txt"]);
    gridkeep("gen defend --seed 1").assert().stdout_eq(snapbox::file!["snapshots/gen-defend.txt"]);
}

#[test]
fn a_test_set_is_valid_and_has_the_right_answers() {
    for statement in ["keys", "rooms --dialect ioi", "defend"] {
        let folder = tempfile::tempdir().unwrap();
        gridkeep(&format!("gen {statement} --seed 2 --cases 3 --out"))
            .arg(folder.path())
            .assert()
            .success();
        let names = listing(&folder);
        let inputs: Vec<_> = names.iter().filter(|name| name.ends_with(".in")).collect();
        assert!(inputs.len() > 20 && names.len() == 2 * inputs.len());
        gridkeep(&format!("validate {statement}"))
            .args(&inputs)
            .current_dir(&folder)
            .assert()
            .success();
        let answer = |name: &&String| {
            let output = std::fs::read_to_string(folder.path().join(name).with_extension("out"));
            format!("{name}:\n{}", output.unwrap())
        };
        let answers: String = inputs.iter().map(answer).collect();
        gridkeep(statement).args(&inputs).current_dir(&folder).assert().stdout_eq(answers);
    }
}

#[test]
fn the_first_violation_is_named_with_its_place() {
    for (problem, input, place, cause) in [
        ("keys", "", "1:1", "the end of the input"),
        ("keys", "101\n", "1:1", "from 1 to 100"),
        ("keys", "1\n1 2\n", "2:1", "the height, from 2 to 100"),
        ("keys", "1\n2 2\n..\n.\n0\n", "4:2", "the end of the line"),
        ("keys", "1\n2 2\n..\n..\na0\n", "5:2", "`0`"),
        ("keys", "1\n2 2\n..\n..\n0", "5:2", "the end of the input"),
        ("keys", "1\n2 2\n..\n..\n0\n\n", "6:1", "expected the end of the input"),
        ("rooms", "2 1\r\n15 15\r\n", "1:4", "carriage return"),
        ("rooms", "\u{feff}2 1\n15 15\n", "1:1", "byte-order mark"),
        ("rooms", "2  1\n15 15\n", "1:3", "a space"),
        ("rooms", "2 1\n15 15 \n", "2:6", "a space"),
        ("rooms", "02 1\n15 15\n", "1:1", "leading zero"),
        ("rooms", "2 1\n15 7\n", "2:4", "wall to the south"),
        ("rooms", "2 1\n15 14\n", "2:4", "one side only"),
        ("rooms", "2 1\n11 14\n", "2:4", "one room"),
        ("defend", "3 3 11\n", "1:5", "from 1 to 10"),
        ("defend", "3 99999999999999999999 1\n", "1:3", "from 3 to 15"),
        ("defend", "3 3 1\n0 0 0\n0 2 0\n", "3:3", "from 0 to 1"),
    ] {
        let run = gridkeep("validate").arg(problem).stdin(input).assert().code(1);
        let report = String::from_utf8_lossy(&run.get_output().stdout);
        assert!(
            report.contains(&format!("<stdin>:{place}\n")) && report.contains(cause),
            "{report}"
        );
    }
}
