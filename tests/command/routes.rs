//! `route` as a user runs it.

use serde_json::json;

use crate::{gridkeep, json_lines};

#[test]
fn a_contest_gets_a_number_and_exit_code_0() {
    gridkeep("route").stdin("1 7\nf0.F..1\n").assert().success().stdout_eq("7\n");
    gridkeep("route").stdin("1 3\n0A1\n").assert().success().stdout_eq("-1\n");
    let error = gridkeep("route").stdin("2 3\n0.1\n..\n").assert().code(2);
    assert!(String::from_utf8_lossy(&error.get_output().stderr).contains("<stdin>:3:3"));
}

#[test]
fn gaps_in_the_rim_of_a_contests_maze_are_no_exits() {
    for (maze, answer) in
        [("3 7\n##.####\n#0...1#\n###.###\n", "4\n"), ("3 7\n#.#.###\n#0..#1#\n#######\n", "-1\n")]
    {
        gridkeep("route").stdin(maze).assert().stdout_eq(answer).success();
    }
}

#[test]
fn the_exit_code_says_what_is_proven() {
    let found = &json_lines(gridkeep("route --json").stdin("@.>"), 0)[0];
    assert_eq!((&found["steps"], &found["path"][2]), (&json!(2), &json!({"x": 2, "y": 0})));
    let none = &json_lines(gridkeep("route --json").stdin("@A>"), 1)[0];
    assert_eq!(
        (&none["steps"], &none["findings"][0]["code"]),
        (&json!(null), &json!("door-without-key"))
    );
    let coins = format!("@{}", "$..$.$...$..$.$..$.\n.".repeat(20)) + &".".repeat(19);
    let cut = &json_lines(gridkeep("route --json --memory-limit 4").stdin(coins), 3)[0];
    assert!(
        cut["optimal"] == false && cut["lower_bound"].as_u64() < cut["steps"].as_u64(),
        "{cut}"
    );
}

#[test]
fn a_team_has_a_path_for_each_player_and_no_warning_of_its_starts() {
    let team = &json_lines(gridkeep("route --json --team --deny-warnings").stdin("a@#@A>"), 0)[0];
    assert_eq!((&team["steps"], team["paths"].as_array().map(Vec::len)), (&json!(3), Some(2)));
}

#[test]
fn a_bad_target_or_team_is_refused() {
    for (flags, map, cause) in [
        ("--to 1,0", "@#>", "--to: 1,0 is a wall"),
        ("--to 9,0", "@.>", "9,0 is not on the map, which is 3x1"),
        ("--to attic:1,0", "@.>", "there is no map `attic`"),
        ("--team", "@@@@@@@@@>", "9 starts, and a team has at most 8 players"),
    ] {
        let error = &json_lines(gridkeep(&format!("route --json {flags}")).stdin(map), 2)[0];
        assert!(error["error"].as_str().unwrap().contains(cause), "{error}");
    }
}

#[test]
fn a_world_and_a_guess_are_told() {
    let world = &json_lines(gridkeep("route --json --world examples/world --to crypt:5,1"), 0)[0];
    assert_eq!(world["path"][11]["in"], json!({"level": "crypt", "x": 5, "y": 1}));
    let cellar = &json_lines(gridkeep("route --json examples/levels/cellar.tmx"), 0)[0];
    assert_eq!(
        (&cellar["steps"], &cellar["optimal"], &cellar["assumes"]),
        (&json!(26), &json!(true), &json!([]))
    );
    let folder = tempfile::tempdir().unwrap();
    let legend =
        include_str!("../../examples/levels/gridkeep.toml").replace("spend-keys = false", "");
    std::fs::write(folder.path().join("unspent.toml"), legend).unwrap();
    let command = gridkeep("route --json examples/levels/cellar.tmx --legend");
    let open = &json_lines(command.arg(folder.path().join("unspent.toml")), 3)[0];
    let abouts: Vec<_> =
        open["assumes"].as_array().unwrap().iter().map(|it| &it["about"]).collect();
    assert_eq!(
        (&open["steps"], &open["optimal"], abouts),
        (&json!(26), &json!(false), vec![&json!("keys-reusable")])
    );
}
