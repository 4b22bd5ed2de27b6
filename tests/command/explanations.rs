//! `--explain` and `--json`. `SNAPSHOTS=overwrite cargo test` renews the snapshots.

use gridkeep::internals::{Castle, Family, Horde, Random, Terrain, Vault, keys_input};
use serde_json::{Value, json};
use snapbox::file;

use crate::{gridkeep, json_lines};

#[test]
fn keys() {
    gridkeep("keys --explain examples/keys.txt")
        .assert()
        .success()
        .stdout_eq(file!["snapshots/keys.txt"]);
    gridkeep("keys --explain tests/data/keys-1.in")
        .assert()
        .success()
        .stdout_eq(file!["snapshots/keys-cases.txt"]);
}

#[test]
fn rooms() {
    gridkeep("rooms --explain examples/rooms.txt")
        .assert()
        .success()
        .stdout_eq(file!["snapshots/rooms.txt"]);
    let narrow = gridkeep("rooms --explain")
        .stdin("12 1\n11 10 10 14 11 10 14 15 11 10 10 14")
        .env("COLUMNS", "30");
    narrow.assert().success().stdout_eq(file!["snapshots/rooms-narrow.txt"]);
}

#[test]
fn defend_with_double_hits() {
    gridkeep("defend --explain --at 2,3,4 examples/defend.txt")
        .assert()
        .success()
        .stdout_eq(file!["snapshots/defend.txt"]);
}

#[test]
fn a_large_map_is_summarised() {
    let random = &mut Random::new(1);
    let terrain = Terrain::noise(300, 300, 0.6, random);
    for (command, input) in [
        ("keys", keys_input(&[Vault::furnished(&terrain, 0.1, 0.01, random)])),
        ("rooms", Castle::new(Family::Noise, 300, 300, random).input(true)),
        ("defend", Horde::new(&terrain, 4).input()),
    ] {
        let run = gridkeep(command).arg("--explain").stdin(input).assert().success();
        let run = run.stdout_eq(
            "...\nThe map, 300x300, is too large to show here; --draw map.png draws it.\n",
        );
        assert!(run.get_output().stdout.len() < 5000);
    }
}

#[test]
fn json_has_the_promised_fields() {
    let object = |command: &str, input: &str| -> Value {
        json_lines(gridkeep(command).arg("--json").stdin(input), 0).remove(0)
    };
    assert_eq!(
        object("keys", "1\n3 8\n********\naA$Bb*$*\n********\n0"),
        json!({
            "file": "<stdin>", "index": 0, "name": null, "width": 8, "height": 3,
            "treasure": {"collected": 1, "total": 2}, "reachable_cells": 3,
            "rounds": [{"keys": ["a"], "treasure": 0}, {"keys": [], "treasure": 1}],
            "missed": [
                {"kind": "key", "name": "b", "at": {"x": 4, "y": 1}, "why": "locked", "needs": ["b"]},
                {"kind": "treasure", "name": null, "at": {"x": 6, "y": 1}, "why": "walled-in", "needs": []},
            ],
        })
    );
    assert_eq!(
        object("rooms", "3 1\n11 14 15"),
        json!({
            "file": "<stdin>", "index": 0, "name": null, "width": 3, "height": 1,
            "rooms": 2, "largest": 2, "areas": [2, 1],
            "best_wall": {"at": {"x": 1, "y": 0}, "side": "E", "merged": 3},
        })
    );
    let shot = |archer| json!({"turn": 0, "archer": archer, "target": {"x": 1, "y": 0}});
    assert_eq!(
        object("defend --at 2,0", "1 4 2\n0 1 0 1"),
        json!({
            "file": "<stdin>", "index": 0, "name": null, "width": 4, "height": 1,
            "kills": 1, "enemies": 2, "archers": [0, 2], "optimal": false, "upper_bound": 2,
            "shots": [shot(0), shot(2)],
        })
    );
}

#[test]
fn json_has_a_line_for_each_map_and_each_bad_file() {
    let lines = json_lines(gridkeep("keys --json - tests/data/keys-1.in").stdin("1\n1 1\n?"), 2);
    let error = "3:1: `?` is not a cell: expected `*`, `.`, `$` or a letter";
    assert_eq!(lines[0], json!({"file": "<stdin>", "error": error}));
    assert_eq!(
        Value::from_iter(lines[1..].iter().map(|line| line["index"].clone())),
        json!([0, 1, 2])
    );
}
