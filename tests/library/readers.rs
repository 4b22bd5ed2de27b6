//! What the plain twin cannot see: one level gets one verdict, however it is written down.

use std::collections::HashMap;

use gridkeep::check::{Goal, Verdict};
use gridkeep::internals::{Random, Reader};
use gridkeep::level::{Level, Start};
use gridkeep::read::{Format, Legend, MemoryFiles};
use gridkeep::report::{CheckReport, Project, Source};
use gridkeep::{Budget, Pos};
use serde_json::{Value, json};

use crate::editors::{Drawing, Object};

const SCENERY: [&str; 12] = [
    "Torch",
    "ExitSign",
    "EnemySpawn",
    "Camera",
    "Gargoyle",
    "DoorFrame",
    "KeyHole",
    "Monkey",
    "wall_lamp",
    "GoldStatue",
    "SpotLight",
    "powerup-bow",
];

/// Walled all round, with one start and one exit.
fn random_rows(random: &mut Random) -> Vec<String> {
    let (width, height) = (5 + random.below(5), 3 + random.below(4));
    let mut rows = vec![vec![b'#'; width]; height];
    for row in &mut rows[1..height - 1] {
        row[1..width - 1].fill_with(|| random.pick(b"......###$rrbRRB"));
    }
    (rows[1][1], rows[height - 2][width - 2]) = (b'@', b'>');
    rows.into_iter().map(|row| String::from_utf8(row).unwrap()).collect()
}

fn as_text(rows: &[String]) -> Vec<String> {
    let parted = |by: &str| {
        let row = |row: &String| row.chars().map(String::from).collect::<Vec<_>>().join(by);
        rows.iter().map(row).collect::<Vec<_>>().join("\n")
    };
    let plain = rows.join("\n");
    vec![
        format!("The cellar\n{plain}\n"),
        format!("{} {}\r\n{}", rows.len(), rows[0].len(), rows.join("\r\n")),
        format!("# Notes\n\n```\n{plain}\n```\n"),
        plain.replace('#', "█"),
        plain.replace('.', " "),
        parted(" "),
        parted(","),
        json!(rows).to_string(),
        format!("{:#}", json!(rows)),
    ]
}

fn as_drawing(rows: &[String], random: &mut Random) -> Drawing {
    let [start, exit, treasure] = [
        ["Player", "PlayerStart", "spawn_point"],
        ["Exit", "LevelExit", "goal"],
        ["Coin", "gold_coin", "TreasureChest"],
    ]
    .map(|names| random.pick(&names));
    let mut things =
        vec![('@', start, json!({})), ('>', exit, json!({})), ('$', treasure, json!({}))];
    let colour = |it: &str| json!({"colour": it});
    things.extend(match random.below(2) {
        0 => [
            ('r', "Key", colour("red")),
            ('R', "Door", colour("red")),
            ('b', "Key", colour("blue")),
            ('B', "Door", colour("blue")),
        ],
        _ => [
            ('r', "Key", json!({"key": "r"})),
            ('R', "Gate", json!({"needs": "r"})),
            ('b', "Key", json!({"key": "b"})),
            ('B', "Gate", json!({"needs": "b"})),
        ],
    });
    let mut drawing = Drawing::new(&rows.join("/"), &things);
    for _ in 0..random.below(5) {
        let (x, y) = (random.below(drawing.width), random.below(rows.len()));
        let class = random.pick(&SCENERY).into();
        drawing.objects.push(Object { x, y, class, properties: Value::Null });
    }
    if random.below(2) == 0 {
        drawing.objects.iter_mut().for_each(|it| it.properties["z"] = json!(1));
    }
    drawing
}

fn in_editors(rows: &[String], random: &mut Random) -> Vec<String> {
    let drawing = as_drawing(rows, random);
    let compression = random.pick(&["", "zlib", "gzip", "zstd"]);
    let mut forms = ["csv", "xml", compression].map(|it| drawing.tmx(it)).to_vec();
    forms.extend([
        drawing.tmj(None),
        drawing.tmj(Some(compression)),
        drawing.ldtk(random.below(3)),
        drawing.tscn(true),
        drawing.tscn(false),
    ]);
    forms
}

/// The report on a file's one level.
fn only(project: &Project, form: &str) -> CheckReport {
    let reports: Vec<_> = project.check(Source::stream(form.as_bytes())).collect();
    match <[_; 1]>::try_from(reports) {
        Ok([Ok(report)]) => report,
        other => panic!("{other:?}\n{form}"),
    }
}

#[test]
fn every_form_of_a_level_gets_one_verdict() {
    let mut verdicts = HashMap::new();
    for seed in 0..crate::seeds(300) {
        let random = &mut Random::new(seed);
        let (rows, spends) = (random_rows(random), seed % 2 == 0);
        let goal =
            if seed % 3 == 0 && rows.concat().contains('$') { Goal::Treasure } else { Goal::Exit };
        let mut level: Level = rows.join("\n").parse().unwrap();
        if spends {
            level.spend_keys();
        }
        let expected = level.check(goal, Budget::unlimited()).verdict;
        *verdicts.entry(expected).or_insert(0) += 1;

        let project = Project::in_files(MemoryFiles::new()).goal(goal).spend_keys(spends);
        for form in as_text(&rows) {
            assert_eq!(only(&project, &form).verdict(), expected, "seed {seed}: {rows:#?}\n{form}");
        }
        for form in in_editors(&rows, random) {
            let report = only(&project, &form);
            assert_eq!(
                (report.verdict(), report.likely()),
                (Verdict::Undecided, Some(expected)),
                "seed {seed}: {rows:#?}\n{form}"
            );
        }
    }
    for verdict in [Verdict::Safe, Verdict::Softlock, Verdict::Unwinnable] {
        assert!(verdicts[&verdict] >= 3, "{verdicts:?}");
    }
}

#[test]
fn the_guesses_written_down_make_the_likely_verdict_firm() {
    let mut verdicts = HashMap::new();
    for seed in 0..crate::seeds(100) {
        let random = &mut Random::new(seed);
        let (rows, bare) = (random_rows(random), Project::in_files(MemoryFiles::new()));
        let project = bare.clone().spend_keys(seed % 2 == 0);
        for form in in_editors(&rows, random) {
            let mut draft = project.init_bytes(form.as_bytes()).unwrap();
            draft.accept_guesses().unwrap();
            let legend = draft.text().unwrap();
            let report = only(&bare.clone().legend(legend.parse::<Legend>().unwrap()), &form);
            assert_eq!(
                (Some(report.verdict()), report.assumptions().len(), draft.open().len()),
                (only(&project, &form).likely(), 0, 0),
                "seed {seed}: {rows:#?}\n{form}\n{legend}\n{report}"
            );
            *verdicts.entry(report.verdict()).or_insert(0) += 1;
        }
    }
    for verdict in [Verdict::Safe, Verdict::Softlock, Verdict::Unwinnable] {
        assert!(verdicts.contains_key(&verdict), "{verdicts:?}");
    }
}

#[test]
fn the_walls_of_a_level_are_the_same_in_a_cart_a_board_and_a_project() {
    for seed in 0..crate::seeds(100) {
        let rows = random_rows(&mut Random::new(seed));
        let drawn = |wall: &str, other: &str| {
            let row =
                |row: &String| row.chars().map(|it| if it == '#' { wall } else { other }).collect();
            rows.iter().map(row).collect::<Vec<String>>()
        };
        let (expected, size) = (
            drawn("#", ".").join("/"),
            format!("[[screen]]\nsize = [{}, {}]", rows[0].len(), rows.len()),
        );
        let cart =
            format!("pico-8 cartridge\n__gff__\n0001\n__map__\n{}", drawn("01", "02").join("\n"));
        assert_eq!(floor_by(Reader::new().legend(size.parse::<Legend>().unwrap()), cart), expected);
        let board = drawn("#", ".").join("|").replacen('.', "+", 1);
        assert_eq!(floor_by(Reader::new().format(Format::Sokoban), board), expected);
        let project =
            Reader::new().files(crate::rpgmaker::files(&[&expected.replacen('.', "@", 1)], &[]));
        assert_eq!(floor_by(project.path("game/data/Map001.json"), "{}"), expected);
    }
}

/// The rows of a file's first level, with `/` between them.
fn floor(file: impl AsRef<[u8]>) -> String {
    floor_by(Reader::new(), file)
}

fn floor_by(reader: Reader, file: impl AsRef<[u8]>) -> String {
    let level = reader.start(Start::Outside).level(file.as_ref()).unwrap();
    let cell = |x, y| if level.is_floor(Pos::new(x, y)) { '.' } else { '#' };
    let row = |y| (0..level.width()).map(|x| cell(x, y)).collect::<String>();
    (0..level.height()).map(row).collect::<Vec<_>>().join("/")
}

#[test]
fn maps_are_read_as_people_paste_them() {
    for text in [
        "1111\n0001\n1111",
        "3 4\n1 1 1 1\n0 0 0 1\n1 1 1 1",
        "[[1,1,1,1],\n [0,0,0,1],\n [1,1,1,1]]",
        "maze = [\n  \"####\",\n  \"S.E#\",\n  \"####\",\n]",
        "#\t#\t#\t#\n.\t.\t.\t#\n#\t#\t#\t#",
        "████\nS G█\n████",
    ] {
        assert_eq!(floor(text), "####/...#/####", "{text}");
    }
}

#[test]
fn images_are_read_as_their_makers_mean_them() {
    for image in [
        &b"P2\r# made by hand\r3 1\r255\r0 255 # light\r0\r"[..],
        b"P1\n3 1\n101",
        b"P5 3 1 1\n\x00\x01\x00",
        b"P5 3 1 255\n\x00\xfe\xcd",
    ] {
        assert_eq!(floor(image), "#.#", "{image:?}");
    }
    assert_eq!(
        Reader::new().levels(&b"P1 2 1 10\nP1 3 1 100\n"[..]).filter(Result::is_ok).count(),
        2
    );
}

#[test]
fn on_an_isometric_map_a_tile_object_stands_on_its_foot() {
    let map = r#"<map orientation="isometric" width="3" height="3" tilewidth="32" tileheight="16">
        <tileset firstgid="1" tilewidth="32" tileheight="16"/><objectgroup name="Walls">
        <object gid="1" x="32" y="32" width="32" height="16"/><object x="32" y="0" width="16" height="16"/>
        </objectgroup></map>"#;
    assert_eq!(floor(map), "..#/.#./...");
}

#[test]
fn a_row_is_neither_lost_nor_made_up() {
    for (text, expected) in [
        ("; Maze\n@.#>\n..#.", "..#./..#."),
        ("-----\n|@|>|\n-----", "#####/#.#.#/#####"),
        ("xxxxx\nxSxEx\nxxxxx", "#####/#.#.#/#####"),
        ("{{1,1,1},\n {0,0,0}}", "###/..."),
        ("#\t#\t#\n\t.\t#\n#\t.\t#", "###/#.#/#.#"),
        ("###\n#.#\n###\n\nwidth = 3\nheight = 3", "###/#.#/###"),
    ] {
        assert_eq!(floor(text), expected, "{text}");
    }
    for text in [
        "#####\n#@..#\n=====\n#..>#",
        "#####\n#@..#\n~~~~~\n#..>#",
        "@echo off",
        "> Hello there.\n> See you.",
    ] {
        assert!(Reader::new().levels(text.as_bytes()).all(|it| it.is_err()), "{text}");
    }
}

#[test]
fn a_thin_wall_has_no_gaps_where_it_bends_or_slants() {
    for wall in [
        r#"x="0" y="0"><polygon points="34,0 38,0 38,38 0,38 0,34 34,34"/>"#,
        r#"x="18" y="-4" width="100" height="12" rotation="60">"#,
    ] {
        let map = format!(
            r#"<map width="6" height="5" tilewidth="16" tileheight="16"><objectgroup><object type="Wall" {wall}</object>
            <object type="Player" x="8" y="24"/><object type="Exit" x="88" y="8"/></objectgroup></map>"#
        );
        let level = Reader::new().level(map.as_bytes()).unwrap();
        assert_eq!(
            level.check(Goal::Exit, Budget::unlimited()).verdict,
            Verdict::Unwinnable,
            "{wall}"
        );
    }
}
