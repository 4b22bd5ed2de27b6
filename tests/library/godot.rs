//! Scenes of Godot 3 and 4, written here as the editor saves them.

use base64::Engine;
use gridkeep::Pos;
use gridkeep::check::Verdict;
use gridkeep::internals::About;
use gridkeep::internals::getters::{OfAssumption, OfLevel};
use gridkeep::read::{Legend, MemoryFiles};
use gridkeep::report::{Assumption, CheckReport, Failure, Project, Report, Source};

use crate::editors::{Drawing, TILE};

const SQUARE: &str = "PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)";

/// In source 4, tile 0:0 is solid, and its alternative 1 and tile 1:0 are not. 2:0 blocks the cell east
/// of its own, and 3:0 is a key. Source 7 has a scene.
fn tileset() -> String {
    format!(
        r#"[gd_resource type="TileSet" format=3 uid="uid://tiles"]
[ext_resource type="PackedScene" path="res://exit.tscn" id="1"]
[sub_resource type="TileSetAtlasSource" id="atlas"]
0:0/0 = 0
0:0/0/physics_layer_0/polygon_0/points = {SQUARE}
0:0/1 = 1
1:0/0 = 0
1:0/0/physics_layer_0/linear_velocity = Vector2(0, 0)
2:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(8, -8, 24, -8, 24, 8, 8, 8)
3:0/0/custom_data_0 = "key"
[sub_resource type="TileSetScenesCollectionSource" id="scenes"]
scenes/1/scene = ExtResource("1")
[resource]
physics_layer_0/collision_layer = 1
custom_data_layer_0/name = "kind"
sources/4 = SubResource("atlas")
sources/7 = SubResource("scenes")
"#
    )
}

/// Six numbers for each cell of a row that starts at -2,-1.
fn cells(row: &str) -> Vec<u16> {
    let tile = |cell| match cell {
        '#' => [4, 0, 0, 0],
        'o' => [4, 0, 0, 1],
        'e' => [4, 2, 0, 0],
        'w' => [4, 2, 0, 1 << 12],
        'k' => [4, 3, 0, 0],
        '>' => [7, 0, 0, 1],
        _ => [4, 1, 0, 0],
    };
    row.chars()
        .zip(-2_i16..)
        .flat_map(|(cell, x)| [[x as u16, u16::MAX].as_slice(), &tile(cell)].concat())
        .collect()
}

fn bytes(cells: &[u16]) -> Vec<u8> {
    [0].iter().chain(cells).flat_map(|it| it.to_le_bytes()).collect()
}

fn base64(cells: &[u16]) -> String {
    format!(
        "tile_map_data = PackedByteArray(\"{}\")",
        base64::engine::general_purpose::STANDARD.encode(bytes(cells))
    )
}

fn packed(cells: &[u16]) -> String {
    let numbers = cells.chunks(2).map(|it| (i32::from(it[0]) | i32::from(it[1]) << 16).to_string());
    numbers.collect::<Vec<_>>().join(", ")
}

/// The player stands on the row's second cell.
fn scene(class: &str, tiles: &str, more: &str) -> String {
    format!(
        r#"[gd_scene format=3]
[ext_resource type="TileSet" uid="uid://tiles" path="res://moved.tres" id="1"]
[ext_resource type="PackedScene" path="gate.tscn" id="2"]
[node name="Level" type="Node2D"]
position = Vector2(100, 7)
rotation = 1.5707964
[node name="Ground" type="{class}" parent="."]
tile_set = ExtResource("1")
{tiles}
[node name="Actors" type="Node2D" parent="."]
position = Vector2(-32, -16)
scale = Vector2(2, 2)
[node name="Knight" type="CharacterBody2D" parent="Actors" groups=["player"]]
position = Vector2(12, 4)
{more}"#
    )
}

fn project(scene: &str) -> Project {
    Project::in_files(files(scene))
}

fn files(scene: &str) -> MemoryFiles {
    let body = r#"[gd_scene format=3]
[sub_resource type="RectangleShape2D" id="box"]
size = Vector2(14, 14)
[node name="Thing" type="StaticBody2D" groups=["doors"]]
[node name="Shape" type="CollisionShape2D" parent="."]
shape = SubResource("box")"#;
    let gate = "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"res://body.tscn\" id=\"9\"]\n[node name=\"Bars\" instance=ExtResource(\"9\")]\nlocked = true";
    let mut files = MemoryFiles::new();
    for (path, text) in [
        ("project.godot", ""),
        ("art/tiles.tres", &tileset()),
        ("body.tscn", body),
        ("exit.tscn", "[gd_scene format=3]\n[node name=\"Exit\" type=\"Area2D\"]"),
        ("levels/gate.tscn", gate),
        ("levels/one.tscn", scene),
    ] {
        files = files.with(format!("game/{path}"), text);
    }
    files
}

const LEVEL: &str = "game/levels/one.tscn";

fn check(scene: &str) -> Result<CheckReport, Failure> {
    project(scene).check(LEVEL).next().unwrap()
}

fn check_by(files: MemoryFiles, legend: &str) -> CheckReport {
    let project = Project::in_files(files).legend(legend.parse::<Legend>().unwrap());
    project.check(LEVEL).next().unwrap().unwrap()
}

/// The report once `init` has added every guess to this legend, which must leave the likely verdict as it is.
fn settled(scene: &str, legend: &str) -> CheckReport {
    let project = project(scene).legend(legend.parse::<Legend>().unwrap());
    let mut draft = project.init(&[LEVEL]).unwrap().remove(0);
    draft.accept_guesses().unwrap();
    let text = draft.text().unwrap();
    let report = check_by(files(scene), &text);
    assert_eq!(Some(report.verdict()), check_by(files(scene), legend).likely(), "{text}\n{report}");
    report
}

fn verdict(row: &str, more: &str) -> Verdict {
    settled(&scene("TileMapLayer", &base64(&cells(row)), more), "").verdict()
}

#[test]
fn every_way_to_store_tiles_gives_one_level() {
    let row = cells("#.o#.>");
    let listed = format!(
        "tile_map_data = PackedByteArray({})",
        format!("{:?}", bytes(&row)).trim_matches(['[', ']'])
    );
    let layers = format!(
        "format = 2\nlayer_0/tile_data = PackedInt32Array()\nlayer_1/tile_data = PackedInt32Array({})",
        packed(&row)
    );
    for (class, tiles) in
        [("TileMapLayer", base64(&row)), ("TileMapLayer", listed), ("TileMap", layers)]
    {
        let report = settled(&scene(class, &tiles, "").replace('\n', "\r\n"), "");
        let level = report.reading().unwrap().level();
        let floor: Vec<bool> = (0..level.width()).map(|x| level.is_floor(Pos::new(x, 0))).collect();
        assert_eq!(floor, [false, true, true, false, true, true]);
        assert_eq!((level.census()["exits"], report.verdict()), (1, Verdict::Unwinnable));
    }
}

#[test]
fn shapes_block_where_the_engine_has_them() {
    assert_eq!(verdict("#.o.>", ""), Verdict::Safe);
    assert_eq!(verdict("e.>", ""), Verdict::Unwinnable);
    assert_eq!(verdict("#.>e.", ""), Verdict::Safe);
    assert_eq!(verdict("#.>w.", ""), Verdict::Unwinnable);
    let wall = r#"[node name="Rim" type="StaticBody2D" parent="."]
[node name="Shape" type="CollisionPolygon2D" parent="Rim"]
polygon = PackedVector2Array(0, -16, 16, -16, 16, 0, 0, 0)"#;
    assert_eq!(verdict("#...>", wall), Verdict::Unwinnable);
    assert_eq!(verdict("#...>", &format!("{wall}\ndisabled = true")), Verdict::Safe);
    // The player's mask no longer meets the body, but still the tiles.
    assert_eq!(
        verdict("#...>", &wall.replace("parent=\".\"]", "parent=\".\"]\ncollision_layer = 2")),
        Verdict::Safe
    );
}

#[test]
fn an_instance_has_what_its_scenes_give_it() {
    let gate = "[node name=\"First\" parent=\".\" instance=ExtResource(\"2\")]\nposition = Vector2(24, -8)";
    assert_eq!(verdict("#.k..>", gate), Verdict::Safe);
    assert_eq!(verdict("#...k>", gate), Verdict::Unwinnable);
    assert_eq!(verdict("#...k>", &format!("{gate}\nlocked = false")), Verdict::Safe);
    for wanted in [
        "scene = 'gate.tscn'",
        "scene = 'body'",
        "group = 'doors'",
        "class = 'StaticBody2D'",
        "name = 'First'",
    ] {
        let legend = format!("[[rule]]\nmatch = {{ {wanted} }}\nrole = 'wall'");
        let scene = scene("TileMapLayer", &base64(&cells("#.k..>")), gate);
        assert_eq!(settled(&scene, &legend).verdict(), Verdict::Unwinnable, "{wanted}");
    }
}

/// A static body of one cell, which at 0 is east of the player.
fn block(name: &str, parent: &str, x: i32) -> String {
    let path = if parent == "." { name.into() } else { format!("{parent}/{name}") };
    format!(
        "[node name=\"{name}\" type=\"StaticBody2D\" parent=\"{parent}\"]\nposition = Vector2({x}, 0)
[node name=\"Shape\" type=\"CollisionPolygon2D\" parent=\"{path}\"]\npolygon = PackedVector2Array(0, -16, 16, -16, 16, 0, 0, 0)\n"
    )
}

#[test]
fn a_body_blocks_wherever_it_is_in_the_tree() {
    let sign = "[node name=\"Coin\" type=\"Marker2D\" parent=\".\"]\nposition = Vector2(-8, 0)\n"
        .to_owned();
    assert_eq!(verdict("#...>", &(sign + &block("Rock", "Coin", 24))), Verdict::Unwinnable);
    let holder =
        block("Rock", ".", 0) + "[node name=\"Moss\" type=\"TileMapLayer\" parent=\"Rock\"]";
    assert_eq!(verdict("#...>", &holder), Verdict::Unwinnable);
    let shape = "[node name=\"Shape\" type=\"CollisionPolygon2D\" parent=\".\"]\npolygon = PackedVector2Array(0, -16, 16, -16, 16, 0, 0, 0)";
    let root = scene("TileMapLayer", &base64(&cells("#...>")), shape).replacen(
        "Node2D",
        "StaticBody2D",
        1,
    );
    assert_eq!(settled(&root, "").verdict(), Verdict::Unwinnable);
}

/// It states all of a `scene` but its tiles.
const STATED: &str = "view = 'top'
[[rule]]
match = { name = 'Knight' }
role = 'start'
[[rule]]
match = { scene = 'exit' }
role = 'exit'
";

/// The files with a tile set that has no custom data, and then these lines for source 4.
fn plain(scene: &str, lines: &str) -> MemoryFiles {
    let tiles = tileset().replace("3:0/0/custom_data_0 = \"key\"", &format!("3:0/0 = 0\n{lines}"));
    files(scene).with("game/art/tiles.tres", tiles + "physics_layer_1/collision_layer = 2")
}

fn row(row: &str) -> String {
    scene("TileMapLayer", &base64(&cells(row)), "")
}

/// What each open question is about, and the column of its first thing.
fn open(report: &CheckReport) -> Vec<(About, Option<usize>)> {
    report.assumptions().iter().map(|it| (it.about(), it.at().map(|at| at.x))).collect()
}

/// The verdict once the rule of each open question is added to `STATED`.
fn verdict_by_its_rules(files: MemoryFiles, report: &CheckReport) -> Verdict {
    let rules: String = report.assumptions().iter().map(|it| it.rule()).collect();
    check_by(files, &format!("{STATED}{rules}")).verdict()
}

#[test]
fn plain_tiles_need_no_rule_where_the_mask_is_known() {
    for (cells, verdict) in [("#.ok>", Verdict::Safe), ("#.#.>", Verdict::Unwinnable)] {
        let report = check_by(plain(&row(cells), ""), STATED);
        assert_eq!((report.verdict(), report.likely(), open(&report)), (verdict, None, vec![]));
    }
}

#[test]
fn plain_tiles_are_open_where_the_mask_is_unknown() {
    let known = row("#.#.>");
    for scene in [known.replace("CharacterBody2D", "Marker2D"), known + "collision_mask = 0"] {
        let report = check_by(plain(&scene, ""), STATED);
        assert_eq!(
            (report.verdict(), report.likely(), open(&report)),
            (
                Verdict::Undecided,
                Some(Verdict::Unwinnable),
                vec![(About::RoleFromName, Some(0)), (About::RoleFromName, Some(1))]
            ),
            "{report}"
        );
        assert_eq!(verdict_by_its_rules(plain(&scene, ""), &report), Verdict::Unwinnable);
    }
}

#[test]
fn a_shape_outside_the_mask_is_open() {
    let lava = format!("3:0/0/physics_layer_1/polygon_0/points = {SQUARE}");
    let body = block_with("Pool", ".", "collision_layer = 2");
    for scene in [row("#.k.>"), hall(&body)] {
        let report = check_by(plain(&scene, &lava), STATED);
        assert_eq!(
            (report.verdict(), report.likely(), open(&report)),
            (Verdict::Undecided, Some(Verdict::Safe), vec![(About::UnknownIsFloor, Some(2))]),
            "{report}"
        );
        assert_eq!(report.assumptions()[0].otherwise(), Verdict::Unwinnable);
        assert_eq!(verdict_by_its_rules(plain(&scene, &lava), &report), Verdict::Safe);
    }
    let within = check_by(plain(&(row("#.k.>") + "collision_mask = 3"), &lava), STATED);
    assert_eq!(within.verdict(), Verdict::Unwinnable, "{within}");
}

#[test]
fn a_tile_with_custom_data_is_open() {
    let files = plain(&row("#.k.>"), "3:0/0/custom_data_0 = \"swamp\"");
    let report = check_by(files.clone(), STATED);
    assert_eq!((report.verdict(), report.likely()), (Verdict::Undecided, Some(Verdict::Safe)));
    // The other tiles have that data too, at its default.
    assert_eq!(
        open(&report),
        [
            (About::UnknownIsFloor, Some(2)),
            (About::RoleFromName, Some(0)),
            (About::RoleFromName, Some(1))
        ],
        "{report}"
    );
    assert_eq!(verdict_by_its_rules(files, &report), Verdict::Safe);
}

#[test]
fn what_may_block_and_is_not_a_wall_is_named() {
    let overlay = "[node name=\"Over\" type=\"CanvasLayer\" parent=\".\"]\n".to_owned()
        + &block("Rock", "Over", 0);
    let stray =
        "[node name=\"Goal\" type=\"Area2D\" parent=\".\"]\nposition = Vector2(900, 0)".to_owned();
    let stated = format!("goal = 'exit'\n{STATED}");
    let chest = check_by(plain(&hall(&block("Chest", ".", 0)), ""), &stated);
    assert_eq!(open(&chest), [(About::RoleFromName, Some(2))], "{chest}");
    for more in [overlay, stray] {
        let files = plain(&hall(&more), "");
        let report = check_by(files.clone(), &stated);
        assert_eq!(open(&report), [(About::UnreadIsHarmless, None)], "{report}");
        let accepted = check_by(files, &format!("accept = ['unread-is-harmless']\n{stated}"));
        assert_eq!(accepted.verdict(), Verdict::Safe, "{accepted}");
    }
}

#[test]
fn in_godot_3_either_mask_makes_a_collision() {
    let level = |mask: u32| {
        format!(
            "[gd_scene format=2]\n[sub_resource type=\"ConvexPolygonShape2D\" id=1]\npoints = PoolVector2Array( 0, 0, 16, 0, 16, 16, 0, 16 )
[sub_resource type=\"TileSet\" id=2]\n0/name = \"\"\n3/shapes = [ {{\n\"shape\": SubResource( 1 )\n}} ]\n[node name=\"Level\" type=\"Node2D\"]
[node name=\"Map\" type=\"TileMap\" parent=\".\"]\ntile_set = SubResource( 2 )\ncell_size = Vector2( 16, 16 )\ncollision_layer = 2\ncollision_mask = {mask}
format = 1\ntile_data = PoolIntArray( 0, 0, 0, 1, 3, 0, 2, 0, 0 )
[node name=\"Player\" type=\"KinematicBody2D\" parent=\".\"]\nposition = Vector2( 8, 8 )
[node name=\"Exit\" type=\"Area2D\" parent=\".\"]\nposition = Vector2( 40, 8 )"
        )
    };
    assert_eq!(settled(&level(1), "").verdict(), Verdict::Unwinnable);
    let report = check(&level(2)).unwrap();
    assert_eq!((report.verdict(), report.likely()), (Verdict::Undecided, None));
    let lacks_walls =
        |it: &Assumption| it.about() == About::Reading && it.message().contains("No wall");
    assert!(report.assumptions().iter().any(lacks_walls), "{report}");
}

#[test]
fn a_level_with_no_start_is_passed_over_only_as_a_part_of_another() {
    let level = scene("TileMapLayer", &base64(&cells("#.>")), "")
        .replace("[\"player\"]", "[]")
        .replace("CharacterBody2D", "Node2D");
    for (line, reports) in
        [("]\nnext = ExtResource(\"1\")", 1), (" instance=ExtResource(\"1\")]", 0)]
    {
        let user = format!(
            "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"res://levels/one.tscn\" id=\"1\"]\n[node name=\"Main\" type=\"Node\"{line}"
        );
        let project = Project::in_files(files(&level).with("game/main.tscn", user));
        let found = project.find_levels("game/levels").unwrap().files;
        assert_eq!(
            found
                .iter()
                .flat_map(|it| project.check(Source::from(it).skip_non_levels(true)))
                .count(),
            reports
        );
    }
}

#[test]
fn a_scene_that_cannot_be_read_says_why() {
    let with = |more| scene("TileMapLayer", &base64(&cells("#.>")), more);
    let instance = with("[node name=\"Again\" parent=\".\" instance=ExtResource(\"2\")]");
    for (scene, cause) in [
        (instance.replace("gate.tscn", "one.tscn"), "instances or inherits itself"),
        (instance.replace("gate.tscn", "lost.tscn"), "lost.tscn cannot be opened"),
        (instance.replace("gate.tscn", "gate.scn"), "save it as text"),
        (with("x = Vector2(1,"), "15:15: this is not a text scene"),
        (scene("TileMapLayer", &base64(&cells("#.>")[..17]), ""), "ends inside a cell"),
        ("RSRC\0\0\0".into(), "binary scene"),
    ] {
        let error = check(&scene).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_folder_passes_over_scenes_that_are_no_levels() {
    let project = project(&scene("TileMapLayer", &base64(&cells("#.>")), ""));
    let found = project.find_levels("game").unwrap().files;
    let reports: Vec<_> =
        found.iter().flat_map(|it| project.check(Source::from(it).skip_non_levels(true))).collect();
    assert_eq!((found.len(), reports.len(), reports[0].is_ok()), (4, 1, true));
}

/// The rows of a scene's map, with `#` where the player cannot stand.
fn map(files: MemoryFiles, rules: &str) -> String {
    let legend: Legend = format!("rule = [{rules}]").parse().unwrap();
    let mut levels = Project::in_files(files).legend(legend).read(LEVEL);
    let level = levels.next().unwrap().unwrap().complete().unwrap().level().clone();
    let row = |y| -> String {
        (0..level.width()).map(|x| if level.is_floor(Pos::new(x, y)) { '.' } else { '#' }).collect()
    };
    (0..level.height()).map(row).collect::<Vec<_>>().join("/")
}

/// A hall with more nodes, where a `block` at 0 makes it `BLOCKED`.
fn hall(more: &str) -> String {
    scene("TileMapLayer", &base64(&cells("#...>")), more)
}

const BLOCKED: &str = "#.#..";
const CLEAR: &str = "#....";

/// A `block` at 0 with these properties.
fn block_with(name: &str, parent: &str, properties: &str) -> String {
    block(name, parent, 0).replacen("position", &format!("{properties}\nposition"), 1)
}

#[test]
fn a_disabled_body_blocks_nothing() {
    for (of_parent, own, wanted) in [
        ("", "process_mode = 4", CLEAR),
        ("process_mode = 4", "", CLEAR),
        ("process_mode = 4", "process_mode = 3", BLOCKED),
        ("process_mode = 2", "", BLOCKED),
        ("process_mode = 4", "disable_mode = 1", BLOCKED),
        ("", "process_mode = 4\ndisable_mode = 2", BLOCKED),
        ("visible = false", "", BLOCKED),
    ] {
        let parent = format!("[node name=\"Walls\" type=\"Node2D\" parent=\".\"]\n{of_parent}\n");
        let scene = hall(&(parent + &block_with("Wall", "Walls", own)));
        assert_eq!(map(files(&scene), ""), wanted, "{of_parent}, {own}");
    }
}

#[test]
fn no_name_overrides_the_physics() {
    for name in ["Wall", "Obstacle", "SecretWall", "Floor", "Room", "Light", "Star", "Ladder"] {
        for (body, wanted) in [
            (block(name, ".", 0), BLOCKED),
            (block_with(name, ".", "walkable = true"), BLOCKED),
            (block_with(name, ".", "collision_layer = 2"), CLEAR),
            (block(name, ".", 0) + "disabled = true", CLEAR),
            (block(name, ".", 0).replace("StaticBody2D", "Area2D"), CLEAR),
        ] {
            assert_eq!(map(files(&hall(&body)), ""), wanted, "{body}");
        }
    }
    for (setting, wanted) in [("", "#.#.#"), ("collision_enabled = false", "....#")] {
        let tiles = format!("{}\n{setting}", base64(&cells("#.#..")));
        let scene =
            scene("TileMapLayer", &tiles, &block("Rock", ".", 32)).replace("Ground", "Walls");
        assert_eq!(map(files(&scene), ""), wanted);
    }
}

#[test]
fn the_mask_is_that_of_the_players_body() {
    let reeds = block_with("Reeds", ".", "collision_layer = 2");
    let named =
        |name: &str| hall(&reeds).replace(" groups=[\"player\"]", "").replace("Knight", name);
    for name in ["Player2D", "player_1", "MainPlayer", "Hero", "Avatar"] {
        assert_eq!(map(files(&named(name)), ""), CLEAR, "{name}");
    }
    let rule = "{ match = { name = 'Knight' }, role = 'start' }";
    assert_eq!(map(files(&named("Knight")), rule), CLEAR);
    for class in ["RayCast2D", "ShapeCast2D", "Area2D", "RigidBody2D"] {
        let part = format!(
            "[node name=\"Aim\" type=\"{class}\" parent=\"Actors/Knight\"]\ncollision_mask = 2\n"
        );
        assert_eq!(map(files(&hall(&(part + &reeds))), ""), CLEAR, "{class}");
    }
    assert_eq!(map(files(&hall(&format!("collision_mask = 3\n{reeds}"))), ""), BLOCKED);
    // With no body, or one that looks for nothing, all layers block.
    assert_eq!(map(files(&named("Player").replace("CharacterBody2D", "Area2D")), ""), BLOCKED);
    assert_eq!(map(files(&hall(&format!("collision_mask = 0\n{reeds}"))), ""), BLOCKED);
}

#[test]
fn custom_data_at_its_default_is_a_value() {
    for (name, data_type, value, rule) in [
        ("walkable", 1, "true", ""),
        ("depth", 2, "3", "{ match = { depth = 0 }, role = 'wall' }"),
        ("grip", 3, "0.5", "{ match = { grip = 0 }, role = 'wall' }"),
    ] {
        let layer = format!(
            "custom_data_layer_1/name = \"{name}\"\ncustom_data_layer_1/type = {data_type}"
        );
        let tiles =
            tileset().replace("1:0/0 = 0", &format!("1:0/0/custom_data_1 = {value}")) + &layer;
        let scene = scene("TileMapLayer", &base64(&cells("#.o.>")), "");
        assert_eq!(map(files(&scene).with("game/art/tiles.tres", tiles), rule), BLOCKED, "{name}");
        // A layer that no tile uses says nothing.
        assert_eq!(map(files(&scene).with("game/art/tiles.tres", tileset() + &layer), rule), CLEAR);
    }
}

#[test]
fn a_rule_matches_any_property() {
    for (property, wanted) in [
        ("platform_kind = \"thin\"", "platform_kind = 'thin'"),
        ("collision_layer = 8", "collision_layer = 8"),
        ("frames = [3, 4]", "frames = 4"),
        ("_hot = true", "_hot = true"),
        ("metadata/mass = 2", "mass = 2"),
        ("__meta__ = {\n\"depth\": 2\n}", "depth = 2"),
    ] {
        let puddle = block_with("Puddle", ".", property).replace("StaticBody2D", "Area2D");
        let rule = format!("{{ match = {{ {wanted} }}, role = 'wall' }}");
        assert_eq!(map(files(&hall(&puddle)), &rule), BLOCKED, "{wanted}");
    }
    let ledge = hall(&(block("Ledge", ".", 0) + "one_way_collision = true"));
    assert_eq!(map(files(&ledge), ""), BLOCKED);
    assert_eq!(map(files(&ledge), "{ match = { oneway = true }, role = 'floor' }"), CLEAR);
}

/// A map of 4 by 3 in Godot 3, with a post at 3,0. At 1,1 lies a picture of three cells by one, whose first is solid.
fn old_map(flips: u16, parent: &str, settings: &str) -> String {
    let floor = packed(&[0, 0, 0, 0, 0, 0, 3, 0, 1, 0, 0, 0, 0, 2, 0, 0, 0, 0]);
    let scene = format!(
        r#"[gd_scene format=2]
[sub_resource type="RectangleShape2D" id=1]
extents = Vector2( 8, 8 )
[sub_resource type="TileSet" id=2]
0/name = ""
1/region = Rect2( 0, 0, 48, 16 )
1/shapes = [ {{ "shape": SubResource( 1 ), "shape_transform": Transform2D( 1, 0, 0, 1, 8, 8 ) }} ]
[node name="Level" type="Node2D"]
[node name="Ground" type="TileMap" parent="."]
tile_set = SubResource( 2 )
cell_size = Vector2( 16, 16 )
format = 1
tile_data = PoolIntArray( {floor} )
[node name="Player" type="KinematicBody2D" parent="."]
position = Vector2( 8, 8 )
[node name="Holder" {parent}
[node name="Tables" type="TileMap" parent="Holder"]
tile_set = SubResource( 2 )
cell_size = Vector2( 16, 16 )
{settings}
format = 1
tile_data = PoolIntArray( {} )"#,
        packed(&[1, 1, 1, flips << 13, 0, 0])
    );
    map(files(&scene), "")
}

#[test]
fn godot_3_flips_a_tile_within_its_picture() {
    let (across, swapped_and_down) = (1, 6);
    for (flips, settings, wanted) in [
        (0, "", "...#/.#../...."),
        (across, "", "...#/...#/...."),
        (0, "centered_textures = true", "...#/#.../...."),
        (across, "centered_textures = true", "...#/..#./...."),
        (swapped_and_down, "centered_textures = true", "...#/..../.#.."),
        (across, "compatibility_mode = true", "...#/.#../...."),
        (0, "cell_tile_origin = 2", "...#/.#../...."),
        (0, "compatibility_mode = true\ncell_tile_origin = 2", "...#/..../.#.."),
    ] {
        assert_eq!(
            old_map(flips, "type=\"Node2D\" parent=\".\"]", settings),
            wanted,
            "{flips} {settings}"
        );
    }
}

#[test]
fn tiles_that_use_their_parent_collide_as_it_does() {
    for (class, of_parent, own, blocks) in [
        ("StaticBody2D", "", "collision_layer = 0\ncollision_mask = 0", true),
        ("StaticBody2D", "collision_layer = 2\ncollision_mask = 2", "", false),
        ("Area2D", "", "", false),
        ("Node2D", "", "", false),
    ] {
        let parent = format!("type=\"{class}\" parent=\".\"]\n{of_parent}");
        let map = old_map(0, &parent, &format!("collision_use_parent = true\n{own}"));
        assert_eq!(map.contains("/.#"), blocks, "{parent}");
    }
}

impl Drawing {
    /// One file, as Godot 3 or 4 has it.
    pub fn tscn(&self, is_old: bool) -> String {
        let walls = self
            .walls
            .iter()
            .zip(0_u16..)
            .filter(|it| *it.0 == 1)
            .map(|it| [it.1 % self.width as u16, it.1 / self.width as u16]);
        let tiles = if is_old {
            // The tile is flipped, so that its number is negative.
            let cells: Vec<u16> = walls.flat_map(|[x, y]| [x, y, 3, 0xe000, 0, 0]).collect();
            format!(
                "[gd_scene format=2]\n[sub_resource type=\"ConvexPolygonShape2D\" id=1]\npoints = PoolVector2Array( 0, 0, 16, 0, 16, 16, 0, 16 )
[sub_resource type=\"TileSet\" id=2]\n3/name = \"stone\"\n3/shapes = [ {{\n\"shape\": SubResource( 1 )\n}} ]\n[node name=\"Level\" type=\"Node2D\"]
[node name=\"Map\" type=\"TileMap\" parent=\".\"]\ntile_set = SubResource( 2 )\ncell_size = Vector2( 16, 16 )\nformat = 1\ntile_data = PoolIntArray( {} )\n",
                packed(&cells)
            )
        } else {
            format!(
                "[gd_scene format=4]\n[sub_resource type=\"TileSetAtlasSource\" id=\"a\"]\n0:0/0/physics_layer_0/polygon_0/points = {SQUARE}
[sub_resource type=\"TileSet\" id=\"b\"]\nsources/0 = SubResource(\"a\")\n[node name=\"Level\" type=\"Node2D\"]
[node name=\"Map\" type=\"TileMapLayer\" parent=\".\"]\ntile_set = SubResource(\"b\")\n{}\n",
                base64(&walls.flat_map(|[x, y]| [x, y, 0, 0, 0, 0]).collect::<Vec<_>>())
            )
        };
        self.objects.iter().zip(1..).fold(tiles, |text, (it, number)| {
            let properties = it.properties.as_object().into_iter().flatten().map(|(name, value)| format!("{name} = {value}\n"));
            let (x, y) = (it.x * TILE + TILE / 2, it.y * TILE + TILE / 2);
            format!("{text}[node name=\"{}{number}\" type=\"Area2D\" parent=\".\"]\nposition = Vector2({x}, {y})\n{}", it.class, properties.collect::<String>())
        })
    }
}
