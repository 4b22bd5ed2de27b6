//! Linked maps as one game.

use gridkeep::Pos;
use gridkeep::check::Verdict::{Safe, Softlock, Unwinnable};
use gridkeep::check::{Code, Goal};
use gridkeep::internals::About;
use gridkeep::internals::getters::OfAssumption;
use gridkeep::read::MemoryFiles;
use gridkeep::report::{CheckReport, Project};
use serde_json::{Value, json};

use crate::editors::Drawing;

const LEGEND: &str = r#"
view = "top"
spend-keys = false

[[rule]]
match = { class = "Warp" }
role = "portal"
map = "{map}"
at = "{tx},{ty}"
to = "{to}"
forced = true

[[rule]]
match = { "act*" = "go {map} {x} {y}" }
role = "portal"
map = "{map}"
at = "{x},{y}"

[[rule]]
match = { class = "Pad" }
role = "arrival"
called = "{from}"

[[rule]]
match = { class = "Gem" }
role = "treasure"
gives = "gem"

[[rule]]
match = { class = "Seal" }
role = "door"
needs = { key = "gem", count = "all" }
spend = false

[[rule]]
match = { class = "Player" }
role = "start"

[[rule]]
match = { class = "Exit" }
role = "exit"

[[rule]]
match = { class = "Key" }
role = "key"

[[rule]]
match = { class = "Door" }
role = "door"

[[rule]]
match = { layer = "Walls" }
role = "wall"
"#;

fn warp(mark: char, map: &str, x: i32) -> (char, &'static str, Value) {
    (mark, "Warp", json!({"map": map, "tx": x, "ty": 0}))
}

fn project(maps: &[(&str, &str)], things: &[(char, &str, Value)]) -> Project {
    let file = |&(name, map): &(&str, &str)| {
        if name.ends_with(".tmx") { Drawing::new(map, things).tmx("csv") } else { map.into() }
    };
    let files = MemoryFiles::new().with("g/gridkeep.toml", LEGEND);
    Project::in_files(
        maps.iter().fold(files, |files, it| files.with(format!("g/{}", it.0), file(it))),
    )
}

fn check(path: &str, maps: &[(&str, &str)], things: &[(char, &str, Value)]) -> CheckReport {
    check_world(&project(maps, things), path)
}

fn check_world(project: &Project, path: &str) -> CheckReport {
    project.check_level(project.world(&[path]).unwrap()).unwrap()
}

fn open(report: &CheckReport) -> Vec<About> {
    report.assumptions().iter().map(|it| it.about()).collect()
}

/// Each finding's code, map and column.
fn findings(report: &CheckReport) -> Vec<(Code, String, usize)> {
    use gridkeep::report::Report;
    let place = |at: Pos| report.reading().unwrap().level().locate(at).unwrap();
    report
        .evidence()
        .findings
        .iter()
        .map(|it| (it.code, place(it.at.unwrap()).0.into(), place(it.at.unwrap()).1.x))
        .collect()
}

#[test]
fn keys_travel_along_and_a_link_is_one_way() {
    let things = [
        warp('1', "b", 1),
        warp('2', "a.tmx", 3),
        ('k', "Key", Value::Null),
        ('D', "Door", Value::Null),
    ];
    assert_eq!(
        check("g/a.tmx", &[("a.tmx", "#>D@1#"), ("b.tmx", "2.k#")], &things).verdict(),
        Safe
    );
    let report = check("g/a.tmx", &[("a.tmx", "#>Dk@1"), ("b.tmx", "#..#")], &things);
    assert_eq!(
        (report.verdict(), findings(&report)),
        (Softlock, vec![(Code::LosingPortal, "a".into(), 5)])
    );
}

#[test]
fn broken_links_are_found_even_out_of_reach() {
    let things = [
        warp('1', "b", 0),
        warp('2', "b", 9),
        warp('3', "absent", 1),
        warp('4', "bad", 1),
        warp('5', "b", -1),
        ('6', "Warp", json!({"map": "b", "to": "x"})),
    ];
    let report =
        check("g/a.tmx", &[("a.tmx", "@>#123456"), ("b.tmx", "#.#"), ("bad.tmj", "{")], &things);
    assert_eq!(
        (report.verdict(), findings(&report).split_last().unwrap().1),
        (Safe, &(3..9).map(|x| (Code::BrokenLink, "a".into(), x)).collect::<Vec<_>>()[..])
    );
}

#[test]
fn the_goal_of_a_bare_world_is_every_linked_map() {
    let things = [
        ('1', "Event", json!({"act20": "go b 1 0"})),
        ('2', "Warp", json!({"map": "a", "to": "b"})),
        ('p', "Pad", json!({"from": "b"})),
    ];
    let linked = project(&[("a.tmx", "#p@1#"), ("b.tmx", "#.2#"), ("c.tmx", "#.#")], &things);
    let guessed = check_world(&linked, "g");
    assert_eq!(
        (guessed.likely(), guessed.evidence().goal, open(&guessed)),
        (Some(Safe), Goal::Maps, vec![About::Goal])
    );
    let report = check_world(&linked.goal(Goal::Maps), "g");
    assert_eq!(report.verdict(), Safe);
    assert_eq!(findings(&report), [(Code::UnreachableMap, "c".into(), 0)]);
    let parted = project(&[("a.tmx", "#p@#1"), ("b.tmx", "#.2#")], &things);
    assert_eq!(check_world(&parted, "g/a.tmx").likely(), Some(Unwinnable));
    assert_eq!(check_world(&parted.goal(Goal::Maps), "g/a.tmx").verdict(), Unwinnable);
}

#[test]
fn all_is_counted_within_one_map() {
    let things = [warp('1', "b", 1), ('g', "Gem", Value::Null), ('S', "Seal", Value::Null)];
    assert_eq!(
        check("g/a.tmx", &[("a.tmx", "#@gS1"), ("b.tmx", "#.gS>")], &things).verdict(),
        Safe
    );
    assert_eq!(
        check("g/a.tmx", &[("a.tmx", "#@gS1"), ("b.tmx", "#.Sg>")], &things).verdict(),
        Unwinnable
    );
}

#[test]
fn all_of_none_holds_only_if_no_map_has_any() {
    let things = [warp('1', "b", 1), ('g', "Gem", Value::Null), ('S', "Seal", Value::Null)];
    for (second, verdict) in [("#.S>", Safe), ("#.g>", Unwinnable)] {
        let report = check("g/a.tmx", &[("a.tmx", "#@S1"), ("b.tmx", second)], &things);
        assert_eq!(report.verdict(), verdict, "{second}");
    }
}

#[test]
fn a_link_opens_no_door_in_another_map() {
    let things = [
        ('1', "Event", json!({"act1": "go b 1 0"})),
        ('g', "Gem", Value::Null),
        ('S', "Seal", Value::Null),
    ];
    let report = check("g/a.tmx", &[("a.tmx", "#@1#"), ("b.tmx", "#S.>")], &things);
    assert_eq!(findings(&report)[0], (Code::WalledIn, "b".into(), 3));
}

#[test]
fn maps_that_touch_in_a_world_file_are_joined() {
    for (x, verdict) in [(48, Safe), (64, Unwinnable)] {
        let world = json!({"maps": [{"fileName": "a.tmx", "x": 0, "y": -16}, {"fileName": "b.tmx", "x": x, "y": -16}]}).to_string();
        assert_eq!(
            check("g/w.world", &[("w.world", &world), ("a.tmx", "#@."), ("b.tmx", ".>#")], &[])
                .verdict(),
            verdict
        );
    }
}

#[test]
fn alone_a_link_is_the_exit_only_for_want_of_another_goal() {
    let alone = |map| {
        project(&[("a.tmx", map)], &[warp('1', "b", 1)]).check("g/a.tmx").next().unwrap().unwrap()
    };
    let report = alone("#@1#");
    assert_eq!((report.likely(), open(&report)), (Some(Safe), vec![About::LinkIsExit]));
    assert_eq!(alone("#@1#>").verdict(), Unwinnable);
}

#[test]
fn maps_of_one_name_are_counted_apart() {
    let things = [warp('1', "sub/a", 1), ('g', "Gem", Value::Null), ('S', "Seal", Value::Null)];
    assert_eq!(
        check("g/a.tmx", &[("a.tmx", "#@gS1"), ("sub/a.tmx", "#.S>#g")], &things).verdict(),
        Unwinnable
    );
}

#[test]
fn each_of_many_maps_has_its_own_rule() {
    let (mut legend, mut text) = (String::from("restart = true\nrule = [\n"), String::new());
    for map in 0..300 {
        let link = format!("role = 'portal', map = 'm{}', at = '1,1'", map + 1);
        legend += &format!("{{ match = {{ character = '1', level = 'M{map}' }}, {link} }},\n");
        text += &format!("; m{map}\n####\n#{}1#\n####\n\n", if map == 0 { '@' } else { '.' });
    }
    let files = MemoryFiles::new()
        .with("g/gridkeep.toml", legend + "]")
        .with("g/maps.txt", text + "; m300\n####\n#.>#\n####\n");
    let report = check_world(&Project::in_files(files), "g/maps.txt");
    assert_eq!((report.verdict(), findings(&report)), (Safe, vec![]), "{report}");
}

#[test]
fn any_of_the_levers_that_share_a_relay_opens_its_door() {
    let things = [
        ('l', "Lever", json!({"target": 1})),
        ('b', "Button", json!({"target": 1})),
        ('r', "Relay", json!({"target": 2})),
        ('D', "Door", Value::Null),
    ];
    for (row, verdict) in
        [("l#l.@#", Safe), ("l#b.@#", Safe), ("b#l.@#", Safe), ("l#l#@#", Unwinnable)]
    {
        let report = check("g/a.tmx", &[("a.tmx", &format!("r###D>/{row}"))], &things);
        assert_eq!(report.likely().unwrap_or(report.verdict()), verdict, "{report}");
    }
}
