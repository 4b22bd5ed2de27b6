//! The judge on the catalogue, on a user's own problem, and on a class.

use std::fs;
use std::path::Path;

use snapbox::cmd::Command;

use crate::{gridkeep, json_lines, listing};

/// What is replaced in the right program, by what, and the mistake that this is, if it is a known one.
type Mutation = (&'static str, &'static str, Option<&'static str>);

const ONWARD: Mutation = ("d < 4", "d < 2", Some("onward-only"));
const TWICE: Mutation =
    ("if (!std::count(seen, seen + d, seen[d])) ", "", Some("region-counted-twice"));
const MUTATIONS: [(u32, [Mutation; 2]); 22] = [
    (1012, [ONWARD, ("x < width; x++", "x < width - 1; x++", None)]),
    (
        1194,
        [
            ("seen[y][x][keys]", "seen[y][x][0]", Some("visited-without-keys")),
            ("<= 'f'", "< 'f'", Some("last-letter-lost")),
        ],
    ),
    (1261, [ONWARD, ("push_front", "push_back", Some("first-arrival-kept"))]),
    (2178, [ONWARD, ("[width - 1])", "[width - 1] - 1)", Some("start-not-counted"))]),
    (
        2206,
        [
            ("[nx][walls]", "[nx][0]", Some("visited-without-breaking")),
            ("walls > 1", "walls > 2", Some("two-walls-broken")),
        ],
    ),
    (2667, [ONWARD, ("std::sort(sizes.begin(), sizes.end());", "", Some("not-sorted"))]),
    (
        7576,
        [
            ("== 1)", "== 1 && queue.empty())", Some("one-source-only")),
            ("unripe ? -1 : ", "", Some("unripe-not-reported")),
        ],
    ),
    (
        9376,
        [
            ("sum - 2", "sum", Some("meeting-door-counted-thrice")),
            ("memset(jail, 0, sizeof jail);", "", None),
        ],
    ),
    (
        11967,
        [
            ("if (touched[a][b]) enter(a, b);", "", None),
            ("if (!lit[a][b]) ", "", Some("lit-twice")),
        ],
    ),
    (
        14502,
        [
            ("safest(0, 3)", "safest(0, 2)", None),
            ("safest(0, 3)", "safest(0, 3) + 3", Some("new-walls-counted")),
        ],
    ),
    (16932, [TWICE, ("sum = 1", "sum = 0", Some("cell-not-counted"))]),
    (16946, [TWICE, (" % 10", "", Some("no-remainder"))]),
    (
        3190,
        [
            ("apple[y][x] = false;", "", Some("apple-not-eaten")),
            ("? 1 : 3", "? 3 : 1", Some("left-and-right-swapped")),
        ],
    ),
    (
        4963,
        [
            (" sink(y + dy", " if (!dy || !dx) sink(y + dy", Some("diagonals-missing")),
            ("int islands", "static int islands", Some("count-left-over")),
        ],
    ),
    (
        5427,
        [
            ("push_front", "push_back", None),
            ("\", seconds)", "\", seconds - 1)", Some("last-step-not-counted")),
        ],
    ),
    (
        7569,
        [
            ("d < 6", "d < 4", Some("boxes-not-joined")),
            ("unripe ? -1 : ", "", Some("unripe-not-reported")),
        ],
    ),
    (
        14499,
        [
            (", map[y][x] = 0", "", Some("cell-not-cleared")),
            ("&y, &x", "&x, &y", Some("row-and-column-swapped")),
        ],
    ),
    (
        14503,
        [("d + 3", "d + 1", Some("turns-right")), ("!= 1", "== 0", Some("clean-cells-as-walls"))],
    ),
    (
        15683,
        [
            ("turn < 4", "turn < 3", None),
            ("if (office[y][x] == 6) break;", "", Some("walls-seen-through")),
        ],
    ),
    (
        16234,
        [
            ("gap <= most", "gap < most", Some("limit-left-out")),
            ("days = 0", "days = 1", Some("one-day-too-many")),
        ],
    ),
    (
        16236,
        [
            ("> size", ">= size", Some("equal-fish-block")),
            (", meals = 0;\n    }", ";\n    }", Some("meals-not-reset")),
        ],
    ),
    (
        17144,
        [
            ("sum = 2", "sum = 0", Some("purifier-in-the-sum")),
            ("share = old", "share = room", None),
        ],
    ),
];

/// No time limit is within reach, so that a busy machine changes no verdict and no diagnosis.
fn judge(folder: impl AsRef<Path>, arguments: &str) -> Command {
    gridkeep(&format!("judge --seed 1 --run-time 60 --shrink-time 600 {arguments}"))
        .current_dir(folder)
}

fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn source(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

#[test]
#[ignore = "needs g++"]
fn for_each_problem_a_right_program_is_accepted_and_two_wrong_ones_are_shrunk() {
    for (number, mutations) in MUTATIONS {
        let right = source(&format!("tests/programs/catalogue/{number}.cpp"));
        let [one, two] = mutations.map(|(old, new, _)| right.replace(old, new));
        let class = folder_of(&[("0.cpp", &right), ("1.cpp", &one), ("2.cpp", &two)]);
        let grades = json_lines(judge(&class, &format!("{number} . --json")), 1);
        assert_eq!(grades[0]["verdict"], "accepted", "{number}: {}", grades[0]);
        for (grade, (_, _, mistake)) in grades[1..].iter().zip(mutations) {
            let input = grade["input"].as_str().unwrap_or_else(|| panic!("{number}: {grade}"));
            assert!(input.lines().count() <= 20 && input.len() < 250, "{number}: {grade}");
            assert!(mistake.is_none_or(|it| grade["mistake"] == it), "{number}: {grade}");
            gridkeep(&format!("validate {number}")).stdin(input).assert().success();
        }
    }
}

#[test]
fn the_catalogue_is_listed_and_each_problem_makes_valid_inputs() {
    let listings = json_lines(gridkeep("judge --list --json"), 0);
    assert_eq!(listings.len(), 25);
    for number in listings.iter().map(|it| &it["number"]) {
        let made = gridkeep(&format!("gen {number} --seed 3")).assert().success();
        gridkeep(&format!("validate {number}"))
            .stdin(made.get_output().stdout.clone())
            .assert()
            .success();
    }
    gridkeep("judge --list")
        .assert()
        .success()
        .stdout_eq("9328   keys (1 s, 256 MB)\n...\n2667   housing estates (1 s, 128 MB)\n...");
    gridkeep("gen 2667 --size 6x7 --seed 1")
        .assert()
        .code(2)
        .stderr_eq("error: no input of --size 6x7 was found [..]\n");
    gridkeep("validate 2178")
        .stdin("2 2\n10\n01\n")
        .assert()
        .code(1)
        .stdout_eq("...\n[..]expected a way from the first cell to the last\n...");
}

const SHAPE: &str = "cases 1..5; H:1..9 W:1..9; grid H W .#";
/// Counts the walls of each case.
const COUNTER: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace().skip(1);
    while let (Some(height), Some(width)) = (words.next(), words.next()) {
        let (height, width): (usize, usize) = (height.parse().unwrap(), width.parse().unwrap());
        let mut walls = 0;
        for row in words.by_ref().take(height) {
            walls += row[..width].matches('#').count();
        }
        println!("{walls}");
    }
}"#;

#[test]
fn a_class_is_graded_on_a_problem_of_ones_own() {
    let left_over = COUNTER
        .replace("let mut walls = 0;", "")
        .replace("let mut words", "let mut walls = 0; let mut words");
    let folder = folder_of(&[
        ("shape", SHAPE),
        ("right.rs", COUNTER),
        ("class/ann.rs", COUNTER),
        ("class/bo/main.rs", &left_over),
        ("class/cy.rs", &COUNTER.replace("[..width]", "[..width.min(height)]")),
        (
            "class/di.rs",
            &COUNTER.replace(
                "std::io::read_to_string(std::io::stdin())",
                "std::fs::read_to_string(\"input.txt\")",
            ),
        ),
        ("class/ed.rs", "fn main() { absent() }"),
        ("class/notes.pdf", ""),
    ]);
    let grades =
        json_lines(judge(&folder, "custom class --shape shape --reference right.rs --json"), 1);
    let column = |name| {
        grades
            .iter()
            .map(|it| it[name].as_str().unwrap_or("-").replace('\\', "/"))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        column("program"),
        ["class/ann.rs", "class/bo/main.rs", "class/cy.rs", "class/di.rs", "class/ed.rs"]
    );
    assert_eq!(
        column("verdict"),
        ["accepted", "wrong-answer", "wrong-answer", "runtime-error", "build-error"]
    );
    assert_eq!(column("input")[1..3], ["2\n1 1\n#\n1 1\n.\n", "1\n1 2\n.#\n"]);
    assert_eq!(column("in_common")[1], "only with several cases");
    assert_eq!(column("mistake")[2], "sides-swapped");
    assert!(column("diagnosis")[3].ends_with("--input-file input.txt."), "{}", grades[3]);
    assert!(column("stderr")[4].contains("absent"), "{}", grades[4]);
    judge(
        &folder,
        "custom class/di.rs --shape shape --reference right.rs --cases 1 --input-file input.txt",
    )
    .assert()
    .success();
}

#[test]
fn a_spreadsheet_runs_nothing_of_a_class() {
    let printer = "fn main() { println!(\"=1+1;@x\") }";
    let folder = folder_of(&[("=a, b.rs", printer), ("z.rs", "")]);
    judge(&folder, "2667 --csv").arg("=a, b.rs").assert().code(1).stdout_eq(
        "program,verdict,cases,seconds,seed,mistake,remark,input,expected,actual\n\"'=a, b.rs\",wrong-answer,1,[..],0,'=1+1;'@x\n",
    );
    judge(&folder, "2667 .").assert().code(1).stdout_eq("program [..]\n[..]=a, b.rs  wrong-answer[..]\n...\n[..]z.rs      build-error[..]\n...\n0 of 2 programs accepted, [..]\n");
    assert_eq!(json_lines(judge(&folder, "2667 z.rs --json"), 2)[0]["verdict"], "build-error");
}

#[test]
fn a_bad_shape_and_a_bad_reference_are_errors_with_their_places() {
    let folder = folder_of(&[
        ("shape", "H:1..9\r\ngrid H W .#\r\n"),
        ("crash.rs", "fn main() { panic!() }"),
    ]);
    judge(&folder, "custom crash.rs --reference crash.rs --shape shape")
        .assert()
        .code(2)
        .stderr_eq("error: this name is not known here\n --> shape:2:8\n...");
    let run = judge(&folder, "custom crash.rs --reference crash.rs --shape N:1..9");
    run.assert().code(2).stderr_eq(
        "error: the reference fails: it ended with [..]\nInput:\n[..]\nIts standard error:\n...",
    );
}

#[test]
fn packages_are_written_for_kattis_and_dmoj() {
    let folder = folder_of(&[("right.rs", COUNTER)]);
    let make = |arguments: &str| {
        gridkeep(&format!("gen --seed 1 --cases 2 {arguments}")).current_dir(&folder)
    };
    make("custom --reference right.rs --out k --package kattis --shape")
        .arg(SHAPE)
        .assert()
        .success();
    let [kattis, dmoj] = ["k", "d"].map(|name| folder.path().join(name));
    assert_eq!(
        listing(&kattis),
        [
            ".timelimit",
            "data",
            "input_validators",
            "problem.yaml",
            "problem_statement",
            "submissions"
        ]
    );
    assert_eq!(listing(kattis.join("data/sample")), ["1.ans", "1.in"]);
    assert_eq!(listing(kattis.join("data/secret"))[..2], ["001-smallest.ans", "001-smallest.in"]);
    assert_eq!(listing(kattis.join("submissions/accepted")), ["right.rs"]);
    make("2667 --out d --package dmoj").assert().success();
    let index = fs::read_to_string(dmoj.join("init.yml")).unwrap();
    assert!(
        listing(&dmoj).iter().all(|name| name == "init.yml" || index.contains(name)),
        "{index}"
    );
    make("rooms --dialect ioi --out i --package dmoj").assert().code(2);
}

#[test]
#[ignore = "needs a JDK, Node.js and Python"]
fn sources_are_built_as_people_write_them() {
    let folder = folder_of(&[
        (
            "a.java",
            "public interface Main { static void main(String[] a) { System.out.println(1); } }",
        ),
        ("b.js", "console.log(require('fs').readFileSync('/dev/stdin').toString().trim())"),
        ("c.C", "#include <iostream>\nint main() { std::cout << 1; }"),
        ("d.CC", "#include <iostream>\nint main() { std::cout << 1; }"),
    ]);
    fs::write(folder.path().join("e.py"), b"# \xc7\xd1\xb1\xdb\nprint(1)\n").unwrap();
    let grades =
        json_lines(judge(&folder, "custom . --shape N:1 --reference b.js --cases 1 --json"), 1);
    assert!(grades[..4].iter().all(|it| it["verdict"] == "accepted"), "{grades:?}");
    assert!(grades[4]["error"].as_str().unwrap().contains("CP949"), "{}", grades[4]);
}

#[test]
fn an_authors_own_files_are_not_lost() {
    let folder = folder_of(&[
        ("shape", "N:1..5"),
        ("mute.rs", "fn main() {}"),
        ("set/problem.yaml", "name: mine"),
        ("set/data/secret/old.in", ""),
    ]);
    judge(&folder, "custom mute.rs --shape shape --reference mute.rs --save shape")
        .assert()
        .code(2)
        .stderr_eq("error: --save would overwrite [..]\n");
    judge(&folder, "custom mute.rs --shape shape --reference mute.rs")
        .assert()
        .code(2)
        .stderr_eq("error: the reference prints nothing[..]\n...");
    let made = gridkeep("gen 2667 --seed 1 --out set --package kattis")
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&made.stderr).contains("not of this set, 1 in all"));
    assert_eq!(fs::read_to_string(folder.path().join("set/problem.yaml")).unwrap(), "name: mine");
}

#[test]
#[ignore = "needs g++ and Python"]
fn the_mistakes_of_beginners_are_named() {
    for (name, verdict, mistake) in [
        ("1012_recursion.py", "runtime-error", "recursion-limit"),
        ("2178_prompt.cpp", "wrong-answer", "extra-output"),
        ("2178_stack.cpp", "wrong-answer", "depth-first"),
        ("2178_visited_on_pop.cpp", "memory-limit", "marked-too-late"),
        ("2667_short_array.cpp", "accepted", "undefined-behaviour"),
        ("9328_stale_map.py", "wrong-answer", "state-left-over"),
    ] {
        let (number, _) = name.split_once('_').unwrap();
        let flags = "--json --seed 1 --cases 0 --run-time 60 --run-memory 64 --shrink-time 8";
        let run = gridkeep(&format!("judge {number} tests/programs/beginners/{name} {flags}"));
        let found = json_lines(run, i32::from(verdict != "accepted")).remove(0);
        assert_eq!([&found["verdict"], &found["mistake"]], [verdict, mistake], "{name}: {found}");
    }
}

/// Counts the regions of 1, in Python.
const REGIONS: &str = "\
h, w = map(int, input().split())
grid = [list(map(int, input())) for _ in range(h)]
seen = [[False] * w for _ in range(h)]
count = 0
for first in [(y, x) for y in range(h) for x in range(w)]:
    stack = [first]
    count += grid[first[0]][first[1]] == 1 and not seen[first[0]][first[1]]
    while stack:
        y, x = stack.pop()
        if 0 <= y < h and 0 <= x < w and grid[y][x] == 1 and not seen[y][x]:
            seen[y][x] = True
            stack += [(y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)]
print(count)
";

#[test]
#[ignore = "needs Python"]
fn they_are_named_on_a_problem_of_ones_own_too() {
    let mutations = [
        ("decimal-output", "print(count)", "print(count / 1)"),
        ("digit-as-text", "list(map(int, input()))", "input()"),
        ("digits-as-number", "int, input()))", "int, input().split()))"),
        ("exception", "y, x = stack.pop()", "y, x, _ = stack.pop()"),
        ("extra-output", "input().split", "input('Size: ').split"),
        ("negative-index", "0 <= y < h and 0 <= x < w", "-h <= y < h and -w <= x < w"),
        ("shared-rows", "[[False] * w for _ in range(h)]", "[[False] * w] * h"),
        ("sides-swapped", "h, w =", "w, h ="),
    ];
    let folder = folder_of(&[("right.py", REGIONS), ("shape", "H:1..9 W:1..9; grid H W 01")]);
    for (mistake, old, new) in mutations {
        fs::write(folder.path().join("wrong.py"), REGIONS.replace(old, new)).unwrap();
        let run = judge(&folder, "custom wrong.py --shape shape --reference right.py --json");
        let found = json_lines(run, 1).remove(0);
        assert_eq!(found["mistake"], mistake, "{found}");
    }
}

#[test]
fn samples_need_no_shape_and_a_shape_needs_no_reference() {
    let folder = folder_of(&[
        ("right.rs", COUNTER),
        ("wrong.rs", &COUNTER.replace("'#'", "'.'")),
        ("crash.rs", &COUNTER.replace("[..width]", "[..height]")),
        ("shape", SHAPE),
        ("samples/a.in", "\u{feff}1\r\n1 3\r\n#.#"),
        ("samples/a.out", "2"),
        ("lacking/a.in", ""),
        ("mistyped/a.in", "2 2\n11\n11\n"),
        ("mistyped/a.out", "4"),
    ]);
    let run = |arguments: &str, code| judge(&folder, arguments).assert().code(code);
    run("1000 right.rs --samples samples", 0).stdout_eq("accepted: 1 sample passed. [..]\n");
    run("custom wrong.rs --samples samples", 1).stdout_eq("wrong-answer on a.in: [..]\n...");
    run("custom right.rs --samples lacking", 2).stderr_eq("error: [..]no answer[..]a.out\n...");
    run("2178 right.rs --samples mistyped", 2).stderr_eq("error: [..]answer is wrong[..]\n...");
    run("1000 right.rs", 2).stderr_eq("error: problem 1000 is not in [..]--samples[..]\n...");
    run("custom wrong.rs --shape shape --cases 1", 0).stdout_eq("...\n[..]not checked.[..]\n");
    run("custom crash.rs --shape shape", 1).stdout_eq("runtime-error [..]\n...");
}

#[test]
fn each_problem_has_a_statement_with_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    for listing in json_lines(gridkeep("judge --list --json"), 0) {
        let run = gridkeep(&format!("judge {} --statement --draw a.svg", listing["number"]));
        let text = "...\nInput:\n...\nExample output:\n...\nWhy that is right:\n...";
        run.current_dir(&folder).assert().success().stdout_eq(text);
        fs::remove_file(folder.path().join("a.svg")).unwrap();
    }
}
