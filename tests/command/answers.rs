use gridkeep::internals::{Horde, Random, Terrain};
use snapbox::str;

use crate::gridkeep;

#[test]
fn published_answers_from_a_file_and_from_a_pipe() {
    for name in ["keys-1", "rooms-1", "rooms-2", "rooms-3", "rooms-4", "rooms-5"] {
        let read = |ending| {
            std::fs::read(format!("{}/tests/data/{name}.{ending}", env!("CARGO_MANIFEST_DIR")))
                .unwrap()
        };
        let (command, _) = name.split_once('-').unwrap();
        for run in [
            gridkeep(&format!("{command} tests/data/{name}.in")),
            gridkeep(command).stdin(read("in")),
        ] {
            assert_eq!(run.assert().success().stderr_eq("").get_output().stdout, read("out"));
        }
    }
}

#[test]
fn the_four_dialects() {
    let run = |dialect: &str, header: &str| {
        gridkeep("rooms --dialect")
            .arg(dialect)
            .stdin(format!("{header}\n11 14 7\n11 10 12\n"))
            .assert()
            .success()
    };
    run("boj", "3 2").stdout_eq("2\n4\n6\n");
    run("usaco", "3 2").stdout_eq("2\n4\n6\n2 1 N\n");
    run("ioi", "2 3").stdout_eq("2\n4\n2 1 N\n");
    run("poj", "2 3").stdout_eq("2\n4\n");
}

#[test]
fn one_room_has_no_wall() {
    gridkeep("rooms --dialect usaco").stdin("2 1\n11 14").assert().success().stdout_eq("1\n2\n2\n");
    gridkeep("rooms --dialect ioi").stdin("1 2\n11 14").assert().success().stdout_eq("1\n2\n");
}

#[test]
fn the_other_order_names_the_flag() {
    gridkeep("rooms").stdin("1 2\n15 15\n").assert().code(2).stdout_eq("").stderr_eq(str![[r#"
error: the rows fit the header only in the other order
 --> <stdin>:2:1
  |
2 | 15 15
  | ^^^^^ the header is read as the width and then the height, but the file has 1 row of 2 cells
help: choose the judge with --dialect: boj and usaco put the width first, ioi and poj the height

"#]]);
}

#[test]
fn archers_and_placements() {
    let run = |flags: &str| {
        gridkeep(&format!("defend {flags}")).stdin("2 5 1\n1 0 1 0 1\n1 1 0 0 1\n").assert()
    };
    run("").success().stdout_eq("5\n");
    run("--archers 1").success().stdout_eq("2\n");
    run("--at 3,1").success().stdout_eq("1\n");
    run("--at 1,5")
        .code(2)
        .stderr_eq("error: <stdin>: --at: there is no column 5: the columns are 0 to 4\n");
    run("--at 1,2 --archers 3")
        .code(2)
        .stderr_eq("error: --archers is 3, but --at names 2 columns\n");
    run("--archers 6")
        .code(2)
        .stderr_eq("error: 6 archers cannot stand in 5 columns\n --> <stdin>:1:3\n...\n");
    run("--archers 0").code(2);
    run("--time-limit -1").code(2);
}

#[test]
fn at_the_time_limit_the_best_so_far_is_printed() {
    let horde = Horde::new(&Terrain::noise(80, 40, 0.1, &mut Random::new(1)), 3);
    let run = gridkeep("defend --archers 8 --time-limit 0").stdin(horde.input()).assert().code(3);
    run.stdout_eq("[..]\n")
        .stderr_eq("warning: <stdin>: not proven optimal [..] upper bound is [..]\n");
}
