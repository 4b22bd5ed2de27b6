//! From files and legends to levels that are seen from the side, and what is open about those.

use gridkeep::Pos;
use gridkeep::check::{Goal, Verdict};
use gridkeep::internals::About;
use gridkeep::internals::getters::{OfAssumption, OfLevel};
use gridkeep::level::{Ground, Level, Start};
use gridkeep::read::{Legend, MemoryFiles, View};
use gridkeep::report::{CheckReport, Failure, Project, Report};
use serde_json::{Value, json};

const PLAYER: &str = "[player]\nsize = [0.5, 0.5]\njump = { height = 2, distance = 4 }\n";
const FLAT: &str = "@..>\n####";

fn project(legend: &str, level: &str) -> Project {
    Project::in_files(MemoryFiles::new().with("gridkeep.toml", legend).with("level", level))
}

fn check(project: &Project) -> Result<CheckReport, Failure> {
    project.check("level").next().unwrap()
}

fn read(project: &Project) -> Level {
    project.read("level").next().unwrap().unwrap().level().clone()
}

fn error(project: &Project) -> String {
    check(project).unwrap_err().explain()
}

/// The message of each open question.
fn open(project: &Project) -> Vec<String> {
    check(project).unwrap().assumptions().iter().map(|it| it.message().into()).collect()
}

fn understood(project: &Project) -> Value {
    serde_json::from_str::<Value>(&check(project).unwrap().json()).unwrap()["understood"].take()
}

fn rule(character: char, role: &str) -> String {
    format!("[[rule]]\nmatch = {{ character = '{character}' }}\nrole = {role}\n")
}

/// A map of 6x4 cells of 16 pixels, with these tiles in its last row. Tile 2 is a slope, and 3 a lower half.
fn tiled(tiles: [u32; 6], objects: Value) -> String {
    let slope = json!({"x": 0, "y": 16, "polygon": [{"x": 0, "y": 0}, {"x": 16, "y": -16}, {"x": 16, "y": 0}]});
    let half = json!({"x": 0, "y": 8, "width": 16, "height": 8});
    json!({
        "width": 6, "height": 4, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "name": "set", "tilewidth": 16, "tileheight": 16, "tiles": [
            {"id": 1, "objectgroup": {"objects": [slope]}},
            {"id": 2, "objectgroup": {"objects": [half]}},
        ]}],
        "layers": [
            {"name": "Walls", "data": ([[0; 6], [0; 6], [0; 6], tiles].concat())},
            {"name": "Things", "objects": objects},
        ],
    })
    .to_string()
}

fn object(class: &str, [x, y, width, height]: [f64; 4]) -> Value {
    json!({"type": class, "x": x, "y": y, "width": width, "height": height})
}

fn hero() -> Value {
    object("Player", [10.0, 25.0, 8.0, 24.0])
}

#[test]
fn a_player_in_pixels_is_converted_with_the_maps_cells() {
    let legend = "[player]\nunits = 'pixels'\nsize = [8, 12]\nspeed = 160\ngrace = 0.5\nair-jumps = 1\n\
                  jump = { speed = 320, gravity = 800, max-fall = 160 }";
    let map = tiled([1; 6], json!([hero()]));
    let player = read(&project(legend, &map)).player().unwrap();
    // It rises for 0.4 s, speeds up for 0.2 s, and falls the last 48 pixels in 0.3 s.
    assert_eq!((player.size, player.jump_height), ((0.5, 0.75), 4.0));
    assert!((player.jump_distance - 9.0).abs() < 1e-9);
    assert_eq!((player.max_fall, player.speed), (Some(1.0), Some(10.0)));
    let other = read(&project(legend, &map).jump(1.0, 2.0)).player().unwrap();
    assert_eq!(
        (other.jump_height, other.jump_distance, other.grace, other.air_jumps),
        (1.0, 2.0, 0.5, 1)
    );
    assert!(read(&project(legend, &map).view(View::Top)).player().is_none());
    assert!(error(&project(legend, FLAT)).contains("line 1 of the legend is in pixels"));
    assert!(
        error(&project(&legend.replace("320", "3200"), &map)).contains("cells of 16x16 pixels")
    );
}

#[test]
fn a_bad_player_is_an_error_with_its_line() {
    for (last_line, cause) in [
        ("size = [0, 1]", "above 0"),
        ("size = [1, 99]", "from 0.2 to 16"),
        ("size = 1", "a width and a height"),
        ("grace = -1", "from 0 to 16"),
        ("grace = nan", "finite"),
        ("air-jumps = 9", "from 0 to 8"),
        ("goal = 'exit'", "above [player]"),
    ] {
        let legend = format!("[player]\njump = {{ height = 2, distance = 4 }}\n{last_line}");
        let error = error(&project(&legend, FLAT));
        assert!(error.contains(":3:") && error.contains(cause), "{error}");
    }
    for (legend, cause) in [
        ("[player]\nsize = [1, 1]".into(), "has no `jump`"),
        ("player.jump = { height = inf, distance = 1 }".into(), "finite"),
        ("player.jump = { height = 1e9, distance = 1 }".into(), "from 0.1 to 64"),
        ("player.jump = { speed = 9, gravity = 9 }".into(), "running `speed`"),
        (format!("view = 'top'\n{PLAYER}"), "seen from the side"),
        (rule('=', "'spring'"), "no `height`"),
        (rule('=', "'spring'\nheight = 999"), "from 0.1 to 256"),
        (rule('=', "'lift'\npath = [1, 2]"), "an offset"),
        (
            PLAYER.replace("[0.5,", "[3,"),
            "does not fit at the start at 0,0; their `size` is in the [player] on line 1",
        ),
        ("view = 'side'".into(), "--jump HEIGHT,DISTANCE"),
    ] {
        let error = error(&project(&legend, FLAT));
        assert!(error.contains(cause), "{error}");
    }
    assert!(error(&project("", FLAT).jump(f64::NAN, 1.0)).contains("height"));
    assert!(error(&project("", FLAT).jump(1.0, 1.0).view(View::Top)).contains("has no jump"));
}

#[test]
fn only_rooms_and_the_inventory_do_without_a_jump() {
    let project = project("view = 'side'", FLAT);
    assert!(
        project.keys("level").all(|it| it.is_err()) && project.route("level").all(|it| it.is_err())
    );
    assert!(
        project.rooms("level").all(|it| it.is_ok())
            && project.inventory("level").all(|it| it.is_ok())
    );
}

#[test]
fn an_array_is_not_answered_from_above() {
    let legend: Legend = PLAYER.parse().unwrap();
    let verdict = |project: Project| project.tiles("@>#").unwrap().verdict(2, &[0, 1, 2, 2]);
    assert!(verdict(Project::new().view(View::Side)).is_err());
    assert_eq!(verdict(Project::new().jump(2.0, 4.0)).unwrap(), Verdict::Undecided);
    let tiles = Project::new().legend(legend).tiles("@>").unwrap();
    assert!(tiles.read(2, &[0, 1]).unwrap().level().player().is_some());
}

#[test]
fn tileds_shapes_are_kept_as_they_are() {
    let line =
        json!({"type": "Wall", "x": 64, "y": 8, "polyline": [{"x": 0, "y": 0}, {"x": 16, "y": 8}]});
    let objects = json!([
        hero(),
        object("Wall", [32.0, 0.0, 32.0, 16.0]),
        object("Spikes", [36.0, 20.0, 8.0, 4.0]),
        object("Coin", [84.0, 4.0, 8.0, 8.0]),
        line,
    ]);
    let map = tiled([1, 1, 2, 2 | 1 << 31, 3, 3 | 1 << 30], objects);
    let level = read(&project("", &map).jump(2.0, 4.0));
    assert_eq!(level.start(), Start::At(Pos::new(0, 2)));
    assert_eq!(level.player().unwrap().size, (0.5, 1.5));
    let walls = [(1, 3), (2, 3), (4, 3), (2, 0), (3, 0), (2, 1)]
        .map(|(x, y)| !level.is_floor(Pos::new(x, y)));
    assert_eq!(walls, [true, false, false, true, true, false]);
    let shapes = level.shapes();
    for shape in [
        (Ground::Solid, [2.0, 3.0, 4.0, 3.0, 4.0, 4.0]),
        (Ground::Solid, [3.0, 4.0, 3.0, 4.0, 4.0, 4.0]),
        (Ground::Solid, [4.0, 5.0, 3.5, 3.5, 4.0, 4.0]),
        (Ground::Solid, [5.0, 6.0, 3.0, 3.0, 3.5, 3.5]),
        (Ground::Solid, [4.0, 5.0, 0.5, 1.0, 0.5, 1.0]),
        (Ground::Hazard, [2.25, 2.75, 1.25, 1.25, 1.5, 1.5]),
    ] {
        assert!(shapes.contains(&shape), "{shape:?} in {shapes:?}");
    }
    assert_eq!(
        (shapes.len(), level.item_outlines()),
        (6, vec![[5.25, 5.75, 0.25, 0.25, 0.75, 0.75]])
    );
    assert!(!read(&project("view = 'top'", &map)).is_floor(Pos::new(4, 3)));
}

#[test]
fn godots_one_way_tiles_are_platforms_and_its_sky_has_coins() {
    let scene = r#"[gd_scene format=3]
[sub_resource type="TileSetAtlasSource" id="atlas"]
0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, -4, -8, -4)
1:0/0/physics_layer_0/polygon_0/one_way = true
2:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, 4, 8, 4, 8, 8, -8, 8)
[sub_resource type="TileSet" id="set"]
sources/0 = SubResource("atlas")
[sub_resource type="RectangleShape2D" id="box"]
size = Vector2(8, 16)
[node name="Level" type="Node2D"]
[node name="Tiles" type="TileMap" parent="."]
tile_set = SubResource("set")
layer_0/tile_data = PackedInt32Array(0, 0, 0, 1, 65536, 0, 2, 131072, 1073741824)
[node name="Player" type="CharacterBody2D" parent="."]
position = Vector2(8, -8)
[node name="Shape" type="CollisionShape2D" parent="Player"]
shape = SubResource("box")
[node name="Coin" type="Area2D" parent="."]
position = Vector2(24, -24)
[node name="Shape" type="CollisionShape2D" parent="Coin"]
shape = SubResource("box")
"#;
    let legend = "goal = 'treasure'\n\
        rule = [{ match = { name = 'Player' }, role = 'start' }, { match = { name = 'Coin' }, role = 'treasure' }]";
    let project = project(legend, scene).jump(2.0, 4.0);
    let level = read(&project);
    assert_eq!(
        (level.start(), level.player().unwrap().size),
        (Start::At(Pos::new(0, 1)), (0.5, 1.0))
    );
    let transposed = (Ground::Solid, [2.75, 3.0, 2.0, 2.0, 3.0, 3.0]);
    assert_eq!(level.shapes(), [(Ground::Platform, [1.0, 2.0, 2.0, 2.0, 2.25, 2.25]), transposed]);
    assert_eq!(level.item_outlines(), [[1.25, 1.75, 0.0, 0.0, 1.0, 1.0]]);
    assert_eq!(open(&project), [""; 0]);
}

#[test]
fn an_ldtk_entity_is_its_rectangle() {
    let entity =
        |name, x, width| json!({"__identifier": name, "px": [x, 4], "width": width, "height": 12});
    let layer = json!({"__identifier": "Things", "__gridSize": 16, "__cWid": 3, "__cHei": 1,
        "entityInstances": [entity("Player", 4, 8), entity("Platform", 20, 24)]});
    let map = json!({"identifier": "One", "pxWid": 48, "pxHei": 16, "layerInstances": [layer]});
    let legend = "[player]\nunits = 'pixels'\njump = { height = 32, distance = 64 }";
    let project = project(legend, &map.to_string());
    let (level, open) = (read(&project), open(&project).join("\n"));
    assert_eq!(
        (level.player().unwrap().size, level.player().unwrap().jump_height),
        ((0.5, 0.75), 2.0)
    );
    assert_eq!(level.shapes(), [(Ground::Platform, [1.25, 2.75, 0.25, 0.25, 1.0, 1.0])]);
    assert!(!open.contains("No wall") && !open.contains("`size`"), "{open}");
}

#[test]
fn walls_between_cells_are_lines() {
    let level = read(&project(PLAYER, "+--+  +\n|S |G |\n+--+  +"));
    let lines = [
        [0.0, 1.0, 0.0, 0.0, 0.0, 0.0],
        [0.0, 1.0, 1.0, 1.0, 1.0, 1.0],
        [1.0, 1.0, 0.0, 0.0, 1.0, 1.0],
    ];
    assert_eq!(level.shapes(), lines.map(|it| (Ground::Solid, it)));
}

#[test]
fn the_maps_of_a_world_lie_in_one_row() {
    let mut files = MemoryFiles::new().with("gridkeep.toml", PLAYER).with("0.txt", FLAT);
    for number in 1..6 {
        files = files.with(format!("{number}.txt"), "...>\n####");
    }
    let paths: Vec<String> = (0..6).map(|number| format!("{number}.txt")).collect();
    assert_eq!(Project::in_files(files).world(&paths).unwrap().level().height(), 2);
}

#[test]
fn the_roles_are_counted_and_a_lift_is_open_until_accepted() {
    let roles = [
        ('=', "'platform'\ndrop = true"),
        ('H', "'ladder'"),
        ('^', "'spring'\nheight = 4"),
        ('!', "'checkpoint'"),
        ('_', "'lift'\npath = [[0, -1.5]]"),
    ];
    let legend = format!("{PLAYER}{}", roles.map(|(it, role)| rule(it, role)).concat());
    let map = "==.=H...\n@.!.H^_>\n########";
    let counts = understood(&project(&legend, map));
    let counts =
        ["platforms", "ladders", "springs", "checkpoints", "lifts"].map(|it| counts[it].clone());
    assert_eq!(counts, [2, 1, 1, 1, 1]);
    let report = check(&project(&legend, map)).unwrap();
    let [lift] = report.assumptions() else { panic!() };
    assert_eq!(lift.about(), About::LiftsAreInTime);
    assert_eq!(open(&project(&(lift.rule() + &legend), map)), [""; 0]);
    let from_above = open(&project(&legend, map).view(View::Top));
    assert_eq!(from_above.iter().filter(|it| it.ends_with("seen from above.")).count(), 5);
}

#[test]
fn what_has_no_rule_from_the_side_leaves_no_verdict() {
    let with_role = |role| project(&format!("{PLAYER}{}", rule('x', role)), "@.x>\n####");
    let roles = [
        "'crate'",
        "'pit'",
        "'plate'",
        "'ice'",
        "'belt'\ndirection = 'east'",
        "'one-way'\ndirection = 'east'",
    ];
    let settings = ["wrap = 'x'", "moves = 8", "goal = 'floor'"]
        .map(|it| project(&format!("{it}\n{PLAYER}"), FLAT));
    let others = [project(PLAYER, FLAT).goal(Goal::Plates)];
    for project in roles.map(with_role).into_iter().chain(settings).chain(others) {
        let report = check(&project).unwrap();
        assert_eq!((report.verdict(), report.likely()), (Verdict::Undecided, None));
        assert!(
            report.assumptions()[0].message().ends_with("no rule in a game seen from the side.")
        );
    }
    assert!(open(&project(PLAYER, "...>\n####"))[0].starts_with("where does the player start?"));
}

#[test]
fn the_rules_for_the_size_and_the_view_work() {
    let report = check(&project("", FLAT).jump(2.0, 4.0)).unwrap();
    let [size] = report.assumptions() else { panic!() };
    assert!(report.likely().is_some());
    assert_eq!(open(&project(&size.rule(), FLAT)), [""; 0]);
    let map = tiled([1; 6], json!([hero(), object("Ladder", [48.0, 0.0, 16.0, 48.0])]));
    let view = check(&project("", &map)).unwrap().assumptions()[0].rule();
    assert_eq!(read(&project(&view, &map)).shapes()[0].0, Ground::Ladder);
}

#[test]
fn a_draft_asks_for_the_jump_and_guesses_by_name() {
    let names = ["Ladder", "Checkpoint", "Trampoline", "Platform"];
    let mut objects = Vec::from(names.map(|it| object(it, [48.0, 0.0, 16.0, 16.0])));
    objects.push(hero());
    let map = tiled([1; 6], objects.into());
    let draft = |view| project("", &map).view(view).init(&["level"]).unwrap().remove(0);
    let (mut side, top) = (draft(View::Side), draft(View::Top).text().unwrap());
    let text = side.text().unwrap();
    assert!(text.contains("# [player]\n# size = [0.5, 1.5]\n# jump = {"), "{text}");
    for line in [
        "\nrole = \"ladder\"",
        "\nrole = \"checkpoint\"",
        "# role = \"spring\"\n# height",
        "# role = \"platform\"",
    ] {
        assert!(text.contains(line) && !top.contains(line), "{line} in {text}");
    }
    side.accept_guesses().unwrap();
    assert!(side.open()[0].asks_for_jump() && side.answer(0, "0,1").is_err());
    side.answer(0, "2.5, 4").unwrap();
    assert_eq!(read(&project(&side.text().unwrap(), &map)).player().unwrap().jump_height, 2.5);
}

#[test]
fn a_draft_adds_the_size_to_a_player_in_any_form() {
    let jump = "jump = { height = 2, distance = 4 }";
    let forms =
        [format!("[player]\n{jump}"), format!("player = {{ {jump} }}"), format!("player.{jump}")];
    let projects =
        forms.iter().map(|it| project(it, FLAT)).chain([project("", FLAT).jump(2.0, 4.0)]);
    for drafting in projects {
        let mut draft = drafting.init(&["level"]).unwrap().remove(0);
        assert!(draft.text().unwrap().contains("size = [0.75, 0.95]"));
        draft.accept_guesses().unwrap();
        assert_eq!(open(&project(&draft.text().unwrap(), FLAT)), [""; 0]);
    }
    assert!(project(PLAYER, FLAT).jump(3.0, 4.0).init(&["level"]).is_err());
}

#[test]
fn a_csv_has_tile_numbers() {
    let legend = format!(
        "rule = [{{ match = {{ tile = '0..20' }}, role = 'wall' }}, {{ match = {{ tile = 96 }}, role = 'start' }}]\n{PLAYER}"
    );
    let level = read(&project(&legend, "-1,-1,-1\r\n-1, 96,-1,\r\n0,12,-2147483636\r\n"));
    assert_eq!((level.width(), level.height(), level.start()), (3, 3, Start::At(Pos::new(1, 1))));
    assert_eq!(
        [(0, 0), (0, 2), (2, 2)].map(|(x, y)| level.is_floor(Pos::new(x, y))),
        [true, false, false]
    );
    assert!(error(&project(&legend, "-1,-1\n0,0\n0,x")).contains(":3:3"));
    assert!(error(&project(&legend, "-1,-1\n0,0,0")).contains("not as long"));
}

#[test]
fn a_text_in_any_characters_keeps_its_sky() {
    let map = "---------\n---------\n--o-o-o--\n--SQ?S-E-\n-<>------\nX[]XX--XX";
    let legend = format!(
        "start = [{{ at = [0, 4] }}]\nrule = [{{ match = {{ character = '-E' }}, role = 'floor' }},\n\
         {{ match = {{ character = 'XSQ?<>[]' }}, role = 'wall' }}, {{ match = {{ character = 'o' }}, role = 'treasure' }}]\n{PLAYER}"
    );
    let spaced = map.replace('-', " ");
    let ragged = " \n \n  o o o\n  SQ?S E\n <>\nX[]XX  XX";
    for map in [map, &spaced, ragged] {
        let (project, level) = (project(&legend, map), read(&project(&legend, map)));
        assert_eq!((level.width(), level.height(), open(&project)), (9, 6, Vec::new()), "{map}");
        assert_eq!(understood(&project)["walls"], 13, "{map}");
    }
}

/// Of text maps with their corners, in which `^` kills.
fn joined(size: (f64, f64), maps: &[(&str, i32, i32)]) -> Verdict {
    let (width, height) = size;
    let player = format!(
        "[player]\nsize = [{width}, {height}]\njump = {{ height = 2.5, distance = 4.5 }}\n"
    );
    let (mut files, mut places) =
        (MemoryFiles::new().with("gridkeep.toml", player + &rule('^', "'hazard'")), Vec::new());
    for (number, &(map, x, y)) in maps.iter().enumerate() {
        files = files.with(format!("{number}.txt"), map.replace('/', "\n"));
        places.push(json!({"fileName": format!("{number}.txt"), "x": x, "y": y}));
    }
    let world = json!({"type": "world", "maps": places}).to_string();
    let project = Project::in_files(files.with("all.world", world));
    project.check_level(project.world(&["all.world"]).unwrap()).unwrap().verdict()
}

#[test]
fn a_player_of_any_width_gets_a_checkpoint_where_maps_are_joined() {
    let maps = [
        (".@......>/####..###", 0, 0),
        ("####..###/#.......#/#.......#/#.......#/#^^^^^^^#/#########", 0, 2),
    ];
    for width in [0.75, 1.5] {
        assert_eq!(joined((width, 0.9), &maps), Verdict::Softlock);
    }
}

#[test]
fn death_does_not_lift_a_player_to_where_their_head_was() {
    let maps = [("..../..../..../..../^.@./####", 0, 0), ("..../...>/####/####/####/####", 4, 0)];
    assert_eq!(joined((0.9, 1.25), &maps), Verdict::Unwinnable);
}

#[test]
fn joined_maps_share_their_sky_wherever_the_others_lie() {
    for y in [0, -1] {
        let maps = [("...#/.@.#/####", 0, 0), ("..../...>/####", 4, 0), ("../##", 20, y)];
        assert_eq!(joined((0.75, 0.9), &maps), Verdict::Safe);
    }
}

#[test]
fn a_text_with_no_ground_is_open_from_the_side() {
    assert!(open(&project(PLAYER, "@..>\nXXXX")).iter().any(|it| it.starts_with("what blocks")));
}
