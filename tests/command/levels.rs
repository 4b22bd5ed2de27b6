use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use gridkeep::internals::getters::OfLegend;
use gridkeep::read::MemoryFiles;
use gridkeep::report::{Project, Report};
use serde_json::json;
use tempfile::TempDir;

use crate::{gridkeep, json_lines, listing};

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

#[test]
fn the_example_gives_the_same_answers_in_each_form() {
    for command in ["keys", "rooms", "check"] {
        let answer = |form: &str| {
            let mut object =
                json_lines(gridkeep(&format!("{command} --json examples/levels/cellar.{form}")), 0)
                    .remove(0);
            ["file", "format", "name", "assumes"]
                .into_iter()
                .for_each(|field| object[field] = json!(null));
            object.to_string().replace("\"red\"", "\"r\"").replace("\"blue\"", "\"b\"")
        };
        assert_eq!([answer("tmx"), answer("ldtk")], [answer("txt"), answer("txt")]);
    }
}

#[test]
fn the_nearest_legend_applies_and_its_idle_rules_are_told() {
    let legend = "[[rule]]\nmatch = { character = '~' }\nrole = 'wall'\n[[rule]]\nmatch = { layer = 'x' }\nrole = 'wall'";
    let game = folder(&[("gridkeep.toml", legend), ("levels/a.txt", "@~>")]);
    let run = gridkeep("check a.txt").current_dir(game.path().join("levels")).assert().code(1);
    run.stderr_eq("warning: [..]gridkeep.toml:4: this rule matches nothing[..]\n");
}

#[test]
fn tilesets_and_templates_are_found_from_the_file_that_names_them() {
    let game = folder(&[
        (
            "maps/a.tmx",
            r#"<map width="3" height="1" tilewidth="8" tileheight="8"><tileset firstgid="5" source="..\art\t.json"/>
            <layer width="3" height="1"><data encoding="csv">0,5,0</data></layer>
            <objectgroup><object type="Start" x="1" y="1"/><object template="../art/exit.tx" x="20" y="4"/></objectgroup></map>"#,
        ),
        (
            "art/t.json",
            r#"{"name": "t", "tilewidth": 8, "tileheight": 8, "objectalignment": "center", "tileproperties": {"0": {"solid": true}, "1": {"kind": "exit"}}}"#,
        ),
        (
            "art/exit.tx",
            r#"<template><tileset firstgid="1" source="t.json"/><object gid="2"/></template>"#,
        ),
    ]);
    gridkeep("init --view top maps").current_dir(&game).assert().success();
    let found = json_lines(gridkeep("check --json maps/a.tmx").current_dir(&game), 1).remove(0);
    assert_eq!(found["findings"][0]["repair"], json!([{"at": {"x": 1, "y": 0}, "side": null}]));
}

#[test]
fn the_extension_of_a_project_may_have_any_letter_case() {
    let game = folder(&[
        ("LEVEL.TMX", include_str!("../data/cases/class-defaults/level.tmx")),
        ("GAME.TILED-PROJECT", include_str!("../data/cases/class-defaults/game.tiled-project")),
    ]);
    assert_eq!(json_lines(gridkeep("rooms --json LEVEL.TMX").current_dir(&game), 0)[0]["rooms"], 2);
}

#[test]
fn a_checkout_with_the_line_ends_of_windows_gets_the_same_answers() {
    for examples in ["levels", "mechanics", "world"] {
        let examples =
            std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(examples);
        let copy = folder(&[]);
        for name in listing(&examples) {
            let text = std::fs::read_to_string(examples.join(&name)).unwrap();
            std::fs::write(copy.path().join(name), text.replace('\n', "\r\n")).unwrap();
        }
        let [own, copied] = [&*examples, copy.path()].map(|folder| {
            let run = gridkeep("check --json .").current_dir(folder).output().unwrap();
            String::from_utf8(run.stdout).unwrap()
        });
        assert!(own.contains("verdict"));
        assert_eq!(own, copied);
    }
}

#[test]
fn a_world_is_one_map_and_its_places_are_named_by_level() {
    let level = |name: &str, x: i32, class: &str| {
        json!({"identifier": name, "worldX": x, "pxWid": 32, "pxHei": 16, "layerInstances": [
            {"__identifier": "Walls", "__gridSize": 16, "__cWid": 2, "__cHei": 1, "intGridCsv": [0, 1], "entityInstances": [{"__identifier": class}]}]})
    };
    let project = json!({"defs": {}, "worlds": [{"worldLayout": "Free", "levels": [level("West", -32, "Player"), {"identifier": "East", "worldX": 16, "pxWid": 32, "pxHei": 16, "externalRelPath": "w/east.ldtkl"}]}]});
    let game = folder(&[
        ("w.ldtk", &project.to_string()),
        ("w/east.ldtkl", &level("East", 16, "Exit").to_string()),
    ]);
    gridkeep("init --view top w.ldtk").current_dir(&game).assert().success();
    let found = json_lines(gridkeep("check --json w.ldtk").current_dir(&game), 1).remove(0);
    let finding = &found["findings"][0];
    assert_eq!(
        (&found["width"], &finding["at"]["x"], &finding["in"]),
        (&json!(5), &json!(3), &json!({"level": "East", "x": 0, "y": 0}))
    );
}

#[test]
fn a_folder_is_checked_in_order_with_a_summary_and_the_worst_code() {
    let game = folder(&[
        ("b.txt", "@>\n\n@#>"),
        ("a/z.txt", "@$"),
        ("tiles.json", r#"{"tilewidth": 8}"#),
        (".git/x.txt", "?"),
        ("art.png", ""),
    ]);
    let objects = json_lines(gridkeep("check --json .").current_dir(&game), 1);
    let brief: Vec<_> =
        objects.iter().map(|it| format!("{} {}", it["index"], it["verdict"])).collect();
    assert_eq!(brief, ["0 \"safe\"", "0 \"safe\"", "1 \"unwinnable\""]);
    let run = gridkeep("check .").current_dir(&game).assert();
    run.stdout_eq(
        "...\nChecked 3 maps: 2 safe and 1 unwinnable. Passed over 2 files of art or other data.\n",
    );
}

#[test]
fn a_stream_keeps_its_order_on_any_number_of_threads() {
    let maps: String = (0..3000)
        .map(|index| {
            format!("@{}>\n\n", if index % 7 == 0 { "#" } else { "." }.repeat(1 + index % 50))
        })
        .collect();
    let run =
        |threads: &str| json_lines(gridkeep("check --json --threads").arg(threads).stdin(&maps), 1);
    assert_eq!(run("1"), run("4"));
    assert!(
        run("4").iter().enumerate().all(
            |(index, it)| it["index"] == index && (it["verdict"] == "safe") == (index % 7 != 0)
        )
    );
}

#[test]
fn a_generator_gets_each_verdict_before_it_writes_the_next_map() {
    let mut command = std::process::Command::new(snapbox::cmd::cargo_bin!("gridkeep"));
    let mut child = command
        .args(["check", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut maps, mut verdicts) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (map, verdict) in [("@>\n\n", "safe"), ("#@#\n###\n#>#\n\n", "unwinnable")] {
        maps.write_all(map.as_bytes()).unwrap();
        assert!(verdicts.next().unwrap().unwrap().contains(verdict));
    }
    drop(maps);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn warnings_fail_only_if_denied_and_not_marked_as_intended() {
    let game = folder(&[
        ("a.txt", "#a@>#"),
        ("here.toml", "[[allow]]\ncode = 'key-without-door'\nat = [1, 0]"),
        ("there.toml", "[[allow]]\ncode = 'key-without-door'\nat = [2, 0]"),
    ]);
    for (flags, code) in [
        ("", 0),
        ("--deny-warnings", 1),
        ("--deny-warnings --legend here.toml", 0),
        ("--deny-warnings --legend there.toml", 1),
    ] {
        gridkeep(&format!("check a.txt {flags}")).current_dir(&game).assert().code(code);
    }
}

#[test]
fn a_draft_is_a_legend_with_or_without_its_comment_marks() {
    let level = include_str!("../../examples/levels/cellar.tmx").replacen("Coin", "Gargoyle", 1);
    let game = folder(&[("cellar.tmx", &level)]);
    let run = gridkeep("legend --draft cellar.tmx").current_dir(&game).assert().success();
    let draft = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
    let stated = ["view =", "spend-keys =", "[[rule]]", "match", "role"]
        .iter()
        .fold(draft.clone(), |text, line| text.replace(&format!("# {line}"), line));
    for (legend, rules, code) in [(draft, 6, 3), (stated, 7, 0)] {
        let parsed: gridkeep::read::Legend = legend.parse().unwrap();
        assert_eq!(parsed.rule_lines().len(), rules, "{legend}");
        std::fs::write(game.path().join("gridkeep.toml"), legend).unwrap();
        gridkeep("check cellar.tmx").current_dir(&game).assert().code(code);
    }
}

#[test]
fn digits_are_a_contest_unless_told_otherwise() {
    gridkeep("rooms")
        .stdin("111\n101\n111\n")
        .assert()
        .code(2)
        .stderr_eq("...\nhelp: [..]--from text\n");
    let game = folder(&[(
        "gridkeep.toml",
        "rule = [{ match = { character = 1 }, role = 'wall' }, { match = { character = 0 }, role = 'floor' }]",
    )]);
    assert_eq!(
        json_lines(
            gridkeep("rooms --json --from text").current_dir(&game).stdin("111\n101\n111\n"),
            0
        )[0]["areas"],
        json!([1])
    );
}

#[test]
fn the_example_in_memory_prints_what_the_command_does() {
    let source = include_str!("../../examples/in_memory.rs");
    let texts: Vec<&str> =
        source.split("r#\"").skip(1).map(|it| it.split("\"#").next().unwrap()).collect();
    let files =
        [("maps/crypt.tmx", texts[0]), ("art/crypt.tsx", texts[1]), ("gridkeep.toml", texts[2])];
    let in_memory = files.iter().fold(MemoryFiles::new(), |all, (path, text)| all.with(path, text));
    let report = Project::in_files(in_memory).check("maps/crypt.tmx").next().unwrap().unwrap();
    let game = folder(&files);
    let printed =
        gridkeep("check --json maps/crypt.tmx").current_dir(&game).output().unwrap().stdout;
    assert_eq!(String::from_utf8(printed).unwrap(), report.json() + "\n");
    assert_eq!(report.evidence().findings[0].code, gridkeep::check::Code::KeyBehindOwnDoor);
}

#[cfg(unix)]
#[test]
fn links_are_followed_once_and_broken_ones_are_told() {
    let game = folder(&[("levels/b.txt", "@>"), ("elsewhere/c.txt", "@#>")]);
    for (link, to) in [
        ("a.txt", "b.txt"),
        ("loop", "."),
        ("more", "../elsewhere"),
        ("gone", "x"),
        ("art.psd", "x"),
    ] {
        std::os::unix::fs::symlink(to, game.path().join("levels").join(link)).unwrap();
    }
    let objects = json_lines(gridkeep("check --json levels").current_dir(&game), 2);
    let files: Vec<_> = objects.iter().map(|it| it["file"].as_str().unwrap()).collect();
    assert_eq!(files, ["levels/b.txt", "levels/gone", "levels/more/c.txt"]);
}
