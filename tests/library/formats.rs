//! One level, saved in every format and in the ways that people save text.

use gridkeep::internals::{Error, ErrorKind, Reader};
use gridkeep::level::Level;
use gridkeep::read::{Format, Legend, MemoryFiles};
use gridkeep::report::{Project, Source};
use gridkeep::{Budget, Pos};
use serde_json::json;

const MAP: [&str; 5] = ["#########", "#@.a#.$.#", "#...A..>#", "#.#######", "####.$###"];
const LEGEND: &str = r##"rule = [
  { match = { colour = "#00ff00" }, role = "start" }, { match = { colour = "#0000ff" }, role = "exit" },
  { match = { colour = "#ffff00" }, role = "treasure" }, { match = { colour = "#ff0000" }, role = "key", gives = "a" },
  { match = { colour = "#800000" }, role = "door", needs = "a" },
]"##;

fn read(bytes: impl AsRef<[u8]>) -> Result<Level, Error> {
    Reader::new().legend(LEGEND.parse::<Legend>().unwrap()).level(bytes.as_ref())
}

fn answers(level: &Level) -> String {
    let evidence = level.keys();
    let report = level.check(level.usual_goal(), Budget::unlimited());
    format!("{:?}", (evidence.answer, evidence.rounds, evidence.missed, level.rooms(), report))
}

#[track_caller]
fn assert_same(bytes: impl AsRef<[u8]>) {
    assert_eq!(answers(&read(bytes).unwrap()), answers(&read(MAP.join("\n")).unwrap()));
}

fn cells() -> impl Iterator<Item = (usize, usize, char)> {
    MAP.iter()
        .enumerate()
        .flat_map(|(y, row)| row.chars().enumerate().map(move |(x, cell)| (x, y, cell)))
}

fn walls() -> Vec<u32> {
    cells().map(|(.., cell)| u32::from(cell == '#')).collect()
}

/// Each object's corner in pixels, its class, and its colour if it has one.
fn objects() -> impl Iterator<Item = (usize, usize, &'static str, Option<&'static str>)> {
    cells().filter_map(|(x, y, cell)| {
        let class = ["Player", "Key", "Door", "Coin", "Exit"]["@aA$>".find(cell)?];
        Some((16 * x, 16 * y, class, cell.is_alphabetic().then_some("a")))
    })
}

fn tmx(data: &str) -> String {
    let object = |(x, y, class, colour): (_, _, _, Option<_>)| {
        let property = colour
            .map(|it| format!(r#"<properties><property name="tint" value="{it}"/></properties>"#));
        format!(
            r#"<object class="{class}" x="{x}" y="{y}" width="16" height="16">{}</object>"#,
            property.unwrap_or_default()
        )
    };
    format!(
        r#"<?xml version="1.0"?><!DOCTYPE map SYSTEM "map.dtd">
        <map orientation="orthogonal" width="9" height="5" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><tile id="0" type="wall"/></tileset>
        <layer name="main" width="9" height="5" visible="0">{data}</layer><objectgroup>{}</objectgroup></map>"#,
        objects().map(object).collect::<String>()
    )
}

fn csv() -> String {
    format!(
        r#"<data encoding="csv">{}</data>"#,
        walls().iter().map(u32::to_string).collect::<Vec<_>>().join(",")
    )
}

fn packed(compression: &str, gids: &[u32]) -> String {
    let data = crate::editors::packed(compression, gids);
    format!(r#"<data encoding="base64" compression="{compression}"> {data} </data>"#)
}

#[test]
fn tiled_in_every_encoding() {
    assert_same(tmx(&csv()));
    assert_same(tmx(&format!(
        "<data>{}</data>",
        walls().iter().map(|gid| format!(r#"<tile gid="{gid}"/>"#)).collect::<String>()
    )));
    let flipped: Vec<u32> = walls().iter().zip(0..).map(|(gid, index)| gid | index << 28).collect();
    ["", "zlib", "gzip", "zstd"]
        .into_iter()
        .for_each(|compression| assert_same(tmx(&packed(compression, &flipped))));
}

#[test]
fn an_infinite_tiled_json_map_with_groups_and_tile_objects() {
    let objects: Vec<_> = objects()
        .map(|(x, y, class, tint)| json!({"type": class, "gid": 0x8000_0002_u32, "x": x, "y": y + 16, "width": 16, "height": 16, "properties": tint.map(|it| json!([{"name": "tint", "type": "string", "value": it}]))}))
        .collect();
    let map = json!({
        "infinite": true, "width": 1, "height": 1, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "name": "t", "tilewidth": 16, "tileheight": 16}],
        "layers": [
            {"name": "Walls", "chunks": [{"x": -5, "y": -3, "width": 9, "height": 5, "data": walls()}]},
            {"offsetx": -48, "offsety": -48, "layers": [{"offsetx": -32, "objects": objects}]},
        ],
    });
    assert_same(map.to_string());
}

#[test]
fn ldtk() {
    let entities: Vec<_> = objects()
        .map(|(x, y, class, tint)| json!({"__identifier": class, "__pivot": [0.5, 1], "px": [x + 4, y + 16], "width": 16, "height": 16, "fieldInstances": [{"__identifier": "tint", "__value": tint}]}))
        .collect();
    let project = json!({
        "defs": {"layers": [{"identifier": "Grid", "intGridValues": [{"value": 1, "identifier": "wall"}]}]},
        "levels": [{"pxWid": 144, "pxHei": 80, "layerInstances": [
            {"__gridSize": 16, "__pxTotalOffsetX": 4, "entityInstances": entities},
            {"__identifier": "Grid", "__gridSize": 16, "__cWid": 9, "__cHei": 5, "intGridCsv": walls()},
        ]}],
    });
    assert_same(project.to_string());
}

fn png(colour: png::ColorType, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 9, 5);
    encoder.set_color(colour);
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}

#[test]
fn coloured_images() {
    let colours =
        [[0; 3], [255; 3], [0, 255, 0], [255, 0, 0], [128, 0, 0], [255, 255, 0], [0, 0, 255]];
    let pixels: Vec<u8> =
        cells().flat_map(|(.., cell)| colours["#.@aA$>".find(cell).unwrap()]).collect();
    assert_same(png(png::ColorType::Rgb, &pixels));
    assert_same([&b"P6 9 5 255\n"[..], &pixels].concat());
}

#[test]
fn formats_with_only_walls_have_the_same_rooms() {
    let with = |wall: &str, floor: &str, end: &str| {
        MAP.map(|row| {
            row.chars().map(|it| if it == '#' { wall } else { floor }).collect::<String>() + end
        })
        .concat()
    };
    let grey = |wall: &[u8], floor: &[u8]| {
        walls()
            .iter()
            .flat_map(|&it| if it == 1 { wall } else { floor })
            .copied()
            .collect::<Vec<u8>>()
    };
    let bits: Vec<u8> = walls()
        .chunks(9)
        .flat_map(|row| (row.iter().fold(0, |bits, &it| bits << 1 | it as u16) << 7).to_be_bytes())
        .collect();
    let files: [Vec<u8>; 8] = [
        format!("type octile\nheight 5\nwidth 9\nmap\n{}", with("T", "G", "\n")).into(),
        format!("P1\n# a remark\n9 5\n{}", with("1", "0", "\n")).into(),
        format!("P2 9 5 15\n{}", with("7 ", "8 ", "\n")).into(),
        [b"P4 9 5\n".into(), bits].concat(),
        [b"P5 9 5 255\n".into(), grey(&[205], &[254])].concat(),
        [b"P5 9 5 255\n".into(), grey(&[10], &[205])].concat(),
        [b"P5 9 5 1000\n".into(), grey(&[1, 0], &[3, 0])].concat(),
        png(png::ColorType::GrayscaleAlpha, &grey(&[0, 255], &[0, 0])),
    ];
    for (index, file) in files.iter().enumerate() {
        let level = Reader::new().level(&file[..]).unwrap();
        assert_eq!(level.rooms(), read(with("#", ".", "\n")).unwrap().rooms(), "{index}");
    }
}

#[test]
fn a_drawn_maze_has_the_rooms_of_its_castle_and_the_keys_of_its_text() {
    let castle: gridkeep::rooms::Map = "3 2\n11 14 7\n11 10 12\n".parse().unwrap();
    for maze in [
        "+--+--+--+\n|     |  |\n+--+--+  +\n|        |\n+--+--+--+",
        " o-o-o-o\n |   | |\n o-o-o o\n |     |\n o-o-o-o\n",
    ] {
        assert_eq!(read(maze).unwrap().rooms(), castle.solve());
    }
    let evidence =
        read("+--+--+--+\n a  A |$ |\n+--+  +--+\n|$     $ |\n+--+--+--+").unwrap().keys();
    assert_eq!(
        (evidence.answer.collected, evidence.rounds.len(), evidence.missed[0].at),
        (2, 2, Pos::new(2, 0))
    );
}

#[test]
fn text_as_people_save_it() {
    let text = MAP.join("\n");
    for title in [
        "Cellar",
        "Boss",
        "Level 1",
        "# The Vault",
        "=== Map ===",
        "; a remark",
        "Grottes n°2",
        "Twenty 20th",
        "*** Level 3 ***",
        "Level ten\nby Nobody\n",
        "Dungeon A\n---------",
        "Cave\n",
        "MAP",
        "1-1",
    ] {
        assert_same(format!("{title}\n{text}\n"));
    }
    assert_eq!(read(format!("### Cellar\n{text}")).unwrap().name(), Some("Cellar"));
    assert_same(format!("{text}\nThe End\n"));
    assert_same(format!("\u{feff}{}\r\n\r\n", MAP.join("\r\n")));
    assert_same(format!("\n```text\n{text}\n```\nDrawn in a hurry.\n"));
    assert_same(MAP.map(|row| format!("    {row}  \n")).concat());
    assert_same(MAP.map(|row| format!("\t{row}\u{a0}\n")).concat());
    assert_same(text.replace("####.$###", "    .$"));
    assert_same(text.replace('.', " "));
    assert_same(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    assert_same(tmx(&csv()).encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>());
}

#[test]
fn several_maps_keep_their_titles_and_a_bad_one_stops_no_other() {
    let levels = Reader::new()
        .levels("One\n#@>#\n\n#@?#\n\n\nThree\n#@.#\n#.>#\nPart Four\n@aA>\n".as_bytes());
    let found: Vec<_> = levels
        .map(|it| {
            it.map(|it| it.level.name().map(String::from))
                .map_err(|error| error.spot().map(|it| (it.line, it.column)))
        })
        .collect();
    assert_eq!(
        found,
        [
            Ok(Some("One".into())),
            Err(Some((4, 3))),
            Ok(Some("Three".into())),
            Ok(Some("Part Four".into()))
        ]
    );
}

#[test]
fn a_map_that_a_blank_row_cuts_in_two_gets_a_warning() {
    for (text, expected) in
        [("@  \n   \n###\n  >\n", &[1][..]), ("#$.#\n\n#@.#", &[0, 1]), ("#@>#\n\n.$.#", &[0, 0])]
    {
        let levels = Reader::new().levels(text.as_bytes());
        assert_eq!(levels.map(|it| it.unwrap().warnings.len()).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn objects_cover_the_cells_whose_centres_they_contain() {
    for (object, expected) in [
        (r#"x="8" y="8" width="16" height="17">"#, "#.../#.../..../...."),
        (r#"x="29" y="0" width="4" height="48">"#, ".#../.#../.#../...."),
        (r#"x="17" y="33" width="2" height="2">"#, "..../..../.#../...."),
        (r#"x="32" y="0" width="48" height="16" rotation="90">"#, ".#../.#../.#../...."),
        (r#"x="16" y="32" gid="1" rotation="90">"#, "..../..../.#../...."),
        (r#"x="0" y="0" width="64" height="64"><ellipse/>"#, ".##./####/####/.##."),
        (r#"x="0" y="0"><polygon points="0,0 60,0 0,60"/>"#, "###./##../#.../...."),
        (r#"x="8" y="8"><polyline points="0,0 32,0 32,32"/>"#, "###./..#./..#./...."),
        (r#"x="-500" y="48" width="520" height="900">"#, "..../..../..../#..."),
    ] {
        let map = format!(
            r#"<map width="4" height="4" tilewidth="16" tileheight="16"><tileset firstgid="1" tilewidth="16" tileheight="16"/><objectgroup name="Collision"><object {object}</object></objectgroup></map>"#
        );
        let level =
            Reader::new().start(gridkeep::level::Start::Outside).level(map.as_bytes()).unwrap();
        let row = |y| {
            (0..4)
                .map(|x| if level.is_floor(Pos::new(x, y)) { '.' } else { '#' })
                .collect::<String>()
        };
        assert_eq!([0, 1, 2, 3].map(row).join("/"), expected, "{object}");
    }
}

#[test]
fn faults_are_named() {
    let good = tmx(&csv());
    for (file, cause) in [
        (good.replace("orthogonal", "hexagonal"), "hexagonal layout is not modelled"),
        (good.replace(r#"name="t""#, r#"source="absent.tsx""#), "absent.tsx cannot be opened"),
        (good.replace(r#"class="Exit""#, r#"template="absent.tx""#), "absent.tx cannot be opened"),
        (good.replace("1,1,1,1,1,1,1,1,1,", ""), "but its size calls for 45"),
        (good.replace("</layer>", ""), "not valid XML"),
        (good.replace(r#"width="9""#, r#"width="70000""#), "65535"),
        (tmx(&packed("zlib", &vec![1; 1 << 20])), "the limit is 45"),
        ("<map>".repeat(100_000), "limit is 128"),
        (format!("{}1", r#"{"layers":["#.repeat(100_000)), "not valid JSON"),
        (
            r#"{"defs": {}, "levels": [{"externalRelPath": "absent.ldtkl"}]}"#.into(),
            "absent.ldtkl cannot be opened",
        ),
        ("P5 30000 30000 255\nabc".into(), "after 0 of its 30000 rows"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n.".into(), "too short"),
        ("+--+--+\n|  |  |\n".into(), "no bottom"),
        (MAP.join("\n\n"), "blank lines separate maps"),
        ("#a1b#\n#@.>#".into(), "`1` has no meaning"),
        ("#.\t.#\n#####".into(), "a tab"),
        ("#".repeat(70_000), "65535"),
        (String::new(), "no map"),
    ] {
        let error = read(&file).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(read(good.replace(r#"type="wall""#, "")).unwrap_err().kind(), ErrorKind::NoWalls);
    assert_eq!(read(good.replace("Player", "Statue")).unwrap_err().kind(), ErrorKind::NoStart);
}

/// The size of each map, with a `?` for each warning, or else the error.
fn sizes(reader: Reader, file: impl AsRef<[u8]>) -> String {
    let size = |loaded: Result<gridkeep::internals::Loaded, Error>| match loaded {
        Ok(it) => {
            format!("{}x{}{}", it.level.width(), it.level.height(), "?".repeat(it.warnings.len()))
        }
        Err(error) => error.to_string(),
    };
    reader.levels(file.as_ref()).map(size).collect::<Vec<_>>().join(" ")
}

#[test]
fn what_the_manual_settles_gets_no_warning() {
    for (text, expected) in [
        ("Cave\n#####\n#@.>#\n#####\nCellar\n#####\n#@.>#\n#####", "5x3 5x3"),
        ("The long cave\n@.#\n..>", "3x2"),
        ("3 3\n@..\n.#.\n..>", "3x3"),
        ("#@.>#\nabcde\n#####", "5x3"),
        ("  ###A###\n###@.a.>###\n###########", "11x3"),
        ("1111\n10001\n1111", "5x3"),
        ("0010\n0100\n0000", "4x3"),
        ("Maze\nWWWWWW\nW@   W\nWWWW>W", "6x3"),
        ("XXXXX\nXS   \nXXXGX", "5x3"),
        ("Cave\n-----\n|@.>|\n-----", "5x3"),
        ("# # # #\n# @ > #\n# # # #", "4x3"),
        ("#######\n#S...E#\n#     #\n#######", "7x4"),
        ("[\n\n\"#@}\",\n\n\"#>#\"\n\n]\n\n#@>#", "3x2 4x1"),
        ("[[[0 1]\n  [0 0]]\n\n [[1 1 0]\n  [0 0 0]]]", "2x2 3x2"),
    ] {
        assert_eq!(sizes(Reader::new(), text), expected, "{text}");
    }
}

#[test]
fn a_text_with_two_readings_has_a_warning_until_one_is_stated() {
    for (text, taken, literal) in [
        ("Maze\n@.#>\n..#.", "4x3?", "4x3"),
        ("WFFEW\n#@.>#\n#####", "5x3?", "5x3"),
        ("Ab\n@..a\n..#>", "4x2?", "4x3"),
        ("@. \n   \n..>", "3x3?", "3x3"),
        (">>#####\n>>#@#.#\n>>#####", "7x3?", "7x3"),
        ("#######\n#@ $ .#\n#  . .#\n#     #\n#######", "7x5?", "7x5"),
        ("AAAAA\nA@a>A\nAAAAA", "5x3?", "5x3"),
    ] {
        assert_eq!(sizes(Reader::new(), text), taken, "{text}");
        assert_eq!(sizes(Reader::new().literal(true), text), literal, "{text}");
    }
    assert_eq!(sizes(Reader::new(), "; Maze\n@.#>\n..#."), "4x2");
}

#[test]
fn a_line_as_wide_as_its_neighbour_is_a_row() {
    for (text, start, advice) in [
        ("Level 1\n#######\n#@...>#\n#######", "1:7: `1` has no meaning", "starts with `;`"),
        (
            "#######\n#@...>#\n#######\nLevel 2\n#@...>#",
            "4:7: `2` has no meaning",
            "starts with `;`",
        ),
        ("11111\n10001\n90005\n11111", "3:1: `9` has no meaning", "legend"),
    ] {
        let error = sizes(Reader::new(), text);
        assert!(error.starts_with(start) && error.contains(advice), "{error}");
    }
}

#[test]
fn a_contest_maze_may_have_any_line_ends() {
    for (name, bytes) in crate::read_forms::saved_forms("2 3\n0.#\n#.1\n") {
        let report = Project::in_files(MemoryFiles::new()).route(&bytes[..]).next().unwrap();
        assert_eq!(report.unwrap().route().steps, Some(3), "{name}");
    }
}

#[test]
fn sokoban_boards_follow_the_sok_format() {
    for (text, expected) in [
        ("######\n#Pb B#\n######", "6x3"),
        ("6#|#p-b.#|6#", "6x3"),
        ("# #\n__\n--\n#####\n#@$.#\n#####", "5x6"),
        ("One\n---\n#####\n#@$.#\n#####\n-----\n#####\n#@$.#\n#####", "5x3 5x3"),
        ("*****\nB@$.B\n#####", "5x3"),
        ("* * *\n\n#1\n#####\n#@$.#\n#####", "5x3"),
        ("#####\n#@$.\n#####", "5x3?"),
        ("######\n#@$$.#\n######", "6x3?"),
    ] {
        assert_eq!(sizes(Reader::new().path("set.sok"), text), expected, "{text}");
        assert_eq!(sizes(Reader::new().format(Format::Sokoban), text), expected.replace('?', ""));
    }
    assert_eq!(sizes(Reader::new(), "#######\n#+$ $ #\n#######"), "7x3?");
}

#[test]
fn a_colour_between_wall_and_floor_has_a_warning_until_it_is_named() {
    let (black, white, navy, gold, grey) = ([0; 3], [255; 3], [0, 0, 160], [255, 200, 0], [110; 3]);
    let image = |pixels: [[u8; 3]; 3]| [&b"P6 3 1 255\n"[..], pixels.as_flattened()].concat();
    for pixels in [[black, white, navy], [black, white, gold], [black, white, grey]] {
        assert_eq!(sizes(Reader::new(), image(pixels)), "3x1?");
        assert_eq!(sizes(Reader::new().literal(true), image(pixels)), "3x1");
    }
    assert_eq!(sizes(Reader::new(), "P2 3 1 255\n0 255 110"), "3x1?");
    assert_eq!(sizes(Reader::new(), image([navy, white, navy])), "3x1");
    let legend: Legend =
        "rule = [{ match = { colour = '#ffc800' }, role = 'floor' }]".parse().unwrap();
    assert_eq!(sizes(Reader::new().legend(legend), image([black, white, gold])), "3x1");
}

/// Whether a search of its folder gives a report or an error about the file.
fn is_taken(name: &str, text: &str) -> bool {
    let files = MemoryFiles::new().with("game/a.txt", "@>").with(format!("game/{name}"), text);
    let project = Project::in_files(files.with("game/old/.gdignore", ""));
    let found = project.find_levels("game").unwrap().files;
    found
        .iter()
        .filter(|&it| project.check(Source::from(it).skip_non_levels(true)).next().is_some())
        .count()
        == 2
}

#[test]
fn a_search_passes_over_what_is_not_wholly_a_level() {
    for (name, text) in [
        ("about.txt", "***************\n*  Moon Cave  *\n***************\n"),
        ("about.txt", "+-----------+\n| Moon Cave |\n+-----------+\n\nBy Nobody\n"),
        ("help.txt", "How to play\n\nWalk to the exit:\n\n#####\n#@.>#\n#####\n\nHave fun.\n"),
        ("help.txt", "Push it.\n\nLike so:\n\n######\n#@ $.#\n######\n\nHave fun.\n"),
        ("README.txt", "#####\n#@.>#\n#####\n"),
        ("mail.txt", "Write to joe@example.com if you are stuck.\n"),
        ("game.txt", "title Moon\nauthor Nobody\n\nHero\nred\n.000.\n.0.0.\n\nRULES\n"),
        ("art.txt", "speed 3\nlives 2\n\nsprite hero\n.##.\n####\n"),
        ("words.txt", "apple\nberry\ngrape\n"),
        ("version.txt", "1.0.2\n"),
        ("points.txt", "1.5 2.5\n3.5 4.5\n"),
        ("moves.txt", "(2, 1)>(4,2)\n(2, 0)=(0,3)\n"),
        ("talk.json", "[\"Hello there.\", \"Go away, please.\"]"),
        ("talk.json", "[\n{\"text\": \"## Hi\"}\n]"),
        ("talk.json", "{\"a\": 1 // the first\n}"),
        ("net.json", "{\"layers\": [3, 5]}"),
        ("old/b.txt", "@>"),
    ] {
        assert!(!is_taken(name, text), "{name}: {text}");
    }
}

#[test]
fn a_search_takes_levels_with_titles_and_levels_with_faults() {
    for (name, text) in [
        ("b.txt", "My levels\n\nOne\nBy Nobody\n#####\n#@.>#\n#####\n"),
        ("b.txt", "; A set\n; of two\n; mazes\n\nOne\n\n#.#\n#.#\n\nTwo\n\n#.#\n#.#\n"),
        ("b.txt", "#####\n#@?>#\n#####\n"),
        ("b.txt", "#####\n\n#@.>#\n\n#####\n"),
        ("b.txt", "Level 1\n#######\n#@...>#\n#######\n"),
        ("b.txt", "WWWWW\nWPFEW\nWWWWW\n"),
        ("b.txt", "11111\n12031\n11111\n"),
        ("b.txt", "+--+--+\n|S   G|\n"),
        ("b.map", "type octile\nheight 2\nwidth 2\nmap\n..\n"),
        ("b.json", "{\"compressionlevel\": -1, \"height\": 3, \"layers\": ["),
        ("b.json", "[\"####\", \"#@?#\", \"####\"]"),
    ] {
        assert!(is_taken(name, text), "{name}: {text}");
    }
}

#[test]
fn files_of_other_editors_are_refused_by_name() {
    let unity = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!1 &1\n";
    for (name, text, editor) in [
        ("room.yy", "{\"layers\": [],}", "GameMaker"),
        ("game.yyp", "{\"resources\": [],}", "GameMaker"),
        ("hall.room.gmx", "<room></room>", "GameMaker"),
        ("", "{\n  \"$GMRoom\": \"v1\",\n  \"layers\": [],\n}", "GameMaker"),
        ("", unity, "Unity"),
        ("Hall.prefab", "\0\0\0\0", "Unity"),
        ("hall.oel", "<level width=\"8\"/>", "Ogmo"),
        ("game.oep", "<project/>", "Ogmo"),
        ("game.ogmo", "{\"layers\": []}", "Ogmo"),
        ("hall.json", "{\"width\": 8, \"layers\": [{\"_eid\": \"1\"}]}", "Ogmo"),
        ("game.gbsproj", "{\"scenes\": []}", "GB Studio"),
        ("", "{\"_resourceType\": \"scene\"}", "GB Studio"),
    ] {
        let error = sizes(Reader::new().path(name), text);
        assert!(error.contains(editor) && error.contains("not read"), "{name}: {error}");
    }
}
