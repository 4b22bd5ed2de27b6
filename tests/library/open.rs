//! What is not stated is open, and a verdict waits until nothing is.

use gridkeep::check::Verdict::{self, Safe, Softlock, Undecided, Unwinnable};
use gridkeep::check::{Code, Goal};
use gridkeep::internals::About::{self, KeysReusable, Reading, RoleFromName, UnknownIsFloor};
use gridkeep::internals::getters::OfAssumption;
use gridkeep::level::Start;
use gridkeep::read::MemoryFiles;
use gridkeep::report::{CheckReport, Project, Report};
use serde_json::{Value, json};

use crate::editors::Drawing;

type Things<'a> = &'a [(char, &'a str, Value)];

const BARE: Value = Value::Null;
const USUAL: &str = r#"view = "top"
[[rule]]
match = { layer = "Walls" }
role = "wall"
[[rule]]
match = { class = "Player" }
role = "start"
[[rule]]
match = { class = "Exit" }
role = "exit"
"#;

fn project(legend: &str, level: &str) -> Project {
    Project::in_files(MemoryFiles::new().with("gridkeep.toml", legend).with("level.tmx", level))
}

fn check(legend: &str, map: &str, things: Things<'_>) -> CheckReport {
    project(legend, &Drawing::new(map, things).tmx("csv"))
        .check("level.tmx")
        .next()
        .unwrap()
        .unwrap()
}

fn text(project: &Project, map: &str) -> CheckReport {
    project.check(map.replace('/', "\n").as_bytes()).next().unwrap().unwrap()
}

fn bare() -> Project {
    Project::in_files(MemoryFiles::new())
}

/// The likely verdict or the proven one, and what is open.
fn outcome(report: &CheckReport) -> (Option<Verdict>, Vec<About>) {
    let open: Vec<About> = report.assumptions().iter().map(|it| it.about()).collect();
    assert_eq!(report.verdict(), report.evidence().verdict);
    if open.is_empty() {
        assert_eq!(report.likely(), None);
        return (Some(report.verdict()), open);
    }
    assert_eq!(report.verdict(), Undecided);
    (report.likely(), open)
}

fn codes(report: &CheckReport) -> Vec<Code> {
    report.evidence().findings.iter().map(|it| it.code).collect()
}

fn rule(class: &str, role: &str) -> String {
    format!("[[rule]]\nmatch = {{ class = '{class}' }}\nrole = '{role}'\n")
}

#[test]
fn an_editors_level_is_open_until_its_view_and_its_things_are_stated() {
    let all = vec![About::View, RoleFromName, RoleFromName, RoleFromName];
    assert_eq!(outcome(&check("", "#@.>#", &[])), (Some(Safe), all));
    let without_view = USUAL.replace("view = \"top\"", "");
    assert_eq!(outcome(&check(&without_view, "#@#>#", &[])), (Some(Unwinnable), vec![About::View]));
    assert_eq!(outcome(&check(USUAL, "#@.>#", &[])), (Some(Safe), vec![]));
}

#[test]
fn an_unknown_thing_is_open_wherever_it_is_and_comes_first_if_it_matters() {
    let things = [('g', "Gargoyle", BARE), ('h', "Harpy", BARE)];
    let report = check(USUAL, "#h@g.g>#", &things);
    assert_eq!(outcome(&report), (Some(Safe), vec![UnknownIsFloor; 2]));
    let [first, second] = report.assumptions() else { unreachable!() };
    assert_eq!(
        first.message(),
        "what are the 2 Gargoyle objects, first at 3,0? Taken as floor; as walls, the level is unwinnable."
    );
    assert_eq!((first.otherwise(), second.otherwise()), (Unwinnable, Safe));
}

#[test]
fn the_rules_of_what_is_open_settle_it_as_it_was_guessed() {
    let things = [
        ('k', "Key", json!({"colour": "red"})),
        ('D', "Door", json!({"colour": "red"})),
        ('g', "GoldKey", BARE),
        ('G', "gold_door", BARE),
        ('b', "Button", json!({"target": 3})),
        ('w', "SecretWall", BARE),
        ('x', "Spike", BARE),
        ('W', "Wall", json!({"breakable": true})),
        ('V', "Wall", BARE),
        ('$', "Coin", BARE),
        ('o', "WoodenDoor", BARE),
        ('u', "Key", BARE),
        ('e', "Exit", json!({"key": "red"})),
        ('?', "a &quot;b&quot; {c} 1..3", json!({"odd name": true})),
    ];
    for (map, likely) in [
        ("#@kDD>#", Safe),
        ("#@DkD>#", Unwinnable),
        ("#@gG?>#", Safe),
        ("#@kGg>#", Unwinnable),
        ("#@bw>#", Safe),
        ("#@x>#", Unwinnable),
        ("V@W>V#", Unwinnable),
        ("#@.$#", Safe),
        ("#@ou>#", Safe),
        ("#@.e#k", Unwinnable),
    ] {
        let report = check("", map, &things);
        assert_eq!(report.likely(), Some(likely), "{map}");
        let mut rules: Vec<String> = report.assumptions().iter().map(|it| it.rule()).collect();
        rules.sort_by_key(|rule| rule.starts_with('['));
        assert_eq!(outcome(&check(&rules.concat(), map, &things)), (Some(likely), vec![]), "{map}");
    }
}

#[test]
fn spent_keys_are_open_only_where_they_change_the_answer() {
    let things = [('k', "Key", BARE), ('D', "Door", BARE)];
    let legend = USUAL.to_owned() + &rule("Key", "key") + &rule("Door", "door");
    assert_eq!(outcome(&check(&legend, "#@kD>#", &things)), (Some(Safe), vec![]));
    for (map, otherwise) in [("#@kDD>#", Unwinnable), ("#.D@kD>#", Softlock)] {
        let report = check(&legend, map, &things);
        assert_eq!(outcome(&report), (Some(Safe), vec![KeysReusable]));
        assert_eq!(report.assumptions()[0].otherwise(), otherwise);
        for stated in [legend.clone() + "spend = false", format!("spend-keys = false\n{legend}")] {
            assert_eq!(outcome(&check(&stated, map, &things)), (Some(Safe), vec![]));
        }
    }
    // The level is safe either way, but a second key is a detour.
    let project = project(&legend, &Drawing::new("#k.@kDD>#", &things).tmx("csv"));
    assert_eq!(project.check("level.tmx").next().unwrap().unwrap().verdict(), Safe);
    let report = project.route("level.tmx").next().unwrap().unwrap();
    assert_eq!((report.route().steps, report.route().optimal), (Some(4), false));
    assert_eq!(report.assumptions()[0].steps_otherwise(), Some(8));
    assert_eq!(outcome(&text(&bare(), "#@aAA>#")), (Some(Safe), vec![]));
}

#[test]
fn empty_cells_are_open_only_where_a_rule_makes_tiles_floor_and_they_matter() {
    let with_ground = |tiles: &str, legend: &str| {
        let ground =
            format!(r#"<layer name="Grass"><data encoding="csv">{tiles}</data></layer></map>"#);
        let level = Drawing::new("#@.>#", &[]).tmx("csv").replace("</map>", &ground);
        outcome(&project(legend, &level).check("level.tmx").next().unwrap().unwrap())
    };
    let floor = format!("{USUAL}[[rule]]\nmatch = {{ layer = 'Grass' }}\nrole = 'floor'");
    assert_eq!(with_ground("0,1,0,1,0", &floor), (Some(Safe), vec![UnknownIsFloor]));
    assert_eq!(with_ground("0,1,1,1,0", &floor), (Some(Safe), vec![]));
    assert_eq!(
        with_ground("0,1,0,1,0", &floor.replace("'floor'", "'ignore'")),
        (Some(Safe), vec![])
    );
    for (empty, verdict) in [("floor", Safe), ("wall", Unwinnable)] {
        let legend = format!("empty = '{empty}'\n{floor}");
        assert_eq!(with_ground("0,1,0,1,0", &legend), (Some(verdict), vec![]));
    }
}

#[test]
fn a_level_that_lacks_a_part_says_which_and_keeps_the_findings_that_need_none() {
    let things = [('D', "Door", json!({"key": "absent"}))];
    let legend = USUAL.to_owned() + &rule("Door", "door");
    for (map, about, word) in
        [("#.D>#", Reading, "start"), ("@.D>.", Reading, "wall"), ("#@D.#", About::Goal, "goal")]
    {
        let report = check(&legend, map, &things);
        assert_eq!(outcome(&report), (None, vec![about]), "{map}");
        assert!(report.assumptions()[0].message().contains(word), "{map}");
        assert_eq!(codes(&report), [Code::DoorWithoutKey], "{map}");
    }
    let report = check(&format!("goal = 'exit'\n{USUAL}"), "#@..#", &[]);
    assert_eq!((report.verdict(), codes(&report)), (Unwinnable, vec![Code::NoGoal]));
    let level = Drawing::new("#..>#", &[]).tmx("csv");
    assert!(project(USUAL, &level).keys("level.tmx").next().unwrap().is_err());
}

#[test]
fn a_likely_side_view_has_no_verdict_and_no_likely_one() {
    for thing in [('l', "Ladder", BARE), ('l', "Settings", json!({"gravity": 900}))] {
        let report = check("", "#@l>#", &[thing]);
        assert_eq!(report.likely(), None);
        assert!(report.assumptions()[0].rule().starts_with("view = \"side\"\n"));
    }
}

#[test]
fn a_text_states_its_goal_by_its_marks() {
    for (map, verdict) in [("#@.$#", Safe), ("#@#a#", Unwinnable), ("#.#/#.#/###", Safe)] {
        assert_eq!(outcome(&text(&bare(), map)), (Some(verdict), vec![]), "{map}");
    }
    assert_eq!(outcome(&text(&bare(), "#@..#")), (Some(Safe), vec![About::Goal]));
    assert_eq!(outcome(&text(&bare().goal(Goal::Floor), "#@..#")), (Some(Safe), vec![]));
}

#[test]
fn letters_need_a_start_and_a_doubtful_reading_must_be_accepted() {
    assert_eq!(outcome(&text(&bare(), "a.A$")), (Some(Safe), vec![RoleFromName]));
    assert_eq!(outcome(&text(&bare().start(Start::Outside), "a.A$")), (Some(Safe), vec![]));
    assert_eq!(outcome(&text(&bare(), "#@@>#")), (Some(Safe), vec![Reading]));
    let accepting =
        bare().legend("accept = ['reading']".parse::<gridkeep::read::Legend>().unwrap());
    assert_eq!(outcome(&text(&accepting, "#@@>#")), (Some(Safe), vec![]));
    assert!("accept = ['view']".parse::<gridkeep::read::Legend>().is_err());
}

#[test]
fn a_bare_maze_with_two_gaps_is_crossed() {
    let drawn = "+  +--+/|  |  |/+--+  +";
    for (map, likely) in
        [("#.###/#...#/###.#", Safe), ("#..##/#####/##..#", Unwinnable), (drawn, Unwinnable)]
    {
        assert_eq!(outcome(&text(&bare(), map)), (Some(likely), vec![About::Goal]), "{map}");
        assert_eq!(outcome(&text(&bare().goal(Goal::Exit), map)), (Some(likely), vec![]), "{map}");
        assert_eq!(outcome(&text(&bare().goal(Goal::Floor), map)), (Some(Safe), vec![]), "{map}");
    }
    assert_eq!(outcome(&text(&bare(), "#.#.#/#####/###.#")), (Some(Safe), vec![]));
}

#[test]
fn an_arrays_quick_verdict_is_that_of_its_report() {
    for characters in [".#", ".#@", ".#@>", ".@aA", "#>aA", "#@$a"] {
        let tiles = bare().tiles(characters).unwrap();
        let values: Vec<u8> = (0..characters.len() as u8).collect();
        for cells in crate::every_filling(&values, 4) {
            let report = bare().check_level(tiles.read(4, &cells).unwrap()).unwrap();
            assert_eq!(
                tiles.verdict(4, &cells).unwrap(),
                report.verdict(),
                "{characters} {cells:?}"
            );
        }
    }
    assert_eq!(bare().tiles(".@>$").unwrap().verdict(3, &[1, 0, 3]).unwrap(), Unwinnable);
    assert_eq!(bare().tiles(".#").unwrap().verdict(3, &[0, 1, 0]).unwrap(), Safe);
}

#[test]
fn the_guesses_know_the_names_of_real_games() {
    for class in ["Flag", "goal", "finish", "end_level", "next_level", "Door"] {
        let report = check("", "#@.e#$#", &[('e', class, BARE), ('$', "Coin", BARE)]);
        assert_eq!((report.likely(), report.evidence().goal), (Some(Safe), Goal::Exit), "{class}");
    }
    for (class, properties, counted) in [
        ("Spike", BARE, "hazards\":1"),
        ("Lava", BARE, "hazards\":1"),
        ("killzone", BARE, "hazards\":1"),
        ("Saw", json!({"kills": true}), "hazards\":1"),
        ("Terrain", BARE, "walls\":3"),
        ("Platforms", BARE, "walls\":3"),
        ("Thing", json!({"colision": true}), "walls\":3"),
    ] {
        let report = check("", "#@x>#", &[('x', class, properties)]);
        assert_eq!(report.likely(), Some(Unwinnable), "{class}");
        assert!(report.json().contains(counted), "{class}");
    }
    let on_terrain = [('@', "Player", BARE), ('@', "Terrain", BARE), ('t', "Terrain", BARE)];
    assert_eq!(check("", "#@t>#", &on_terrain).likely(), Some(Safe));
}

#[test]
fn a_lock_that_is_not_understood_is_never_taken_as_open() {
    for (class, properties) in [
        ("Gate", json!({"locked": true})),
        ("Door", json!({"unlockedBy": "boss"})),
        ("LockedDoor", BARE),
        ("Door", json!({"requiredScore": 100})),
        ("Door", json!({"password": "abc"})),
        ("Checkpoint", json!({"locked": true})),
        ("Hatch", json!({"isLocked": true})),
    ] {
        let things = [('D', class, properties)];
        let report = check("", "#@D>#", &things);
        assert_eq!((report.likely(), codes(&report)[0]), (None, Code::NotUnderstood), "{class}");
        assert_eq!(check("", "#D@>#", &things).likely(), Some(Safe), "{class}");
        let ruled = check(&(USUAL.to_owned() + &rule(class, "door")), "#@D>#", &things);
        assert_eq!(ruled.verdict(), Undecided, "{class}");
    }
    for (properties, verdict) in [
        (json!({"locked": false}), Safe),
        (json!({"key": ""}), Safe),
        (json!({"key": "absent"}), Unwinnable),
    ] {
        assert_eq!(check("", "#@D>#", &[('D', "Door", properties)]).likely(), Some(verdict));
    }
    for things in [
        [('k', "Key", BARE), ('D', "Door", json!({"locked": true, "requiresBoss": true}))],
        [
            ('k', "Item", json!({"room": "hall"})),
            ('D', "Door", json!({"locked": true, "room": "hall"})),
        ],
    ] {
        assert_eq!(check("", "#@kD>#", &things).likely(), None, "{things:?}");
    }
}

#[test]
fn to_win_lists_only_the_doors_that_the_win_needs() {
    let order = text(&bare(), "#$A.A@aAbB>#").evidence().winning_order.clone().unwrap();
    assert_eq!(order.iter().map(|step| step.at.x).collect::<Vec<_>>(), [7, 9]);
}
