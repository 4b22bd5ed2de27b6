//! A verdict on an editor's file names the guesses that it rests on, and only those.

use gridkeep::check::Code;
use gridkeep::check::Verdict::{self, Safe, Softlock, Undecided, Unwinnable};
use gridkeep::read::MemoryFiles;
use gridkeep::report::About::{self, KeysReusable, RoleFromName, UnknownIsFloor};
use gridkeep::report::{CheckReport, Project, Report};
use serde_json::{Value, json};

use crate::editors::Drawing;

const BARE: Value = Value::Null;

fn check(legend: &str, map: &str, things: &[(char, &str, Value)]) -> CheckReport {
    let level = Drawing::new(map, things).tmx("csv");
    let files = MemoryFiles::new().with("gridkeep.toml", legend).with("level.tmx", level);
    Project::in_files(files).check("level.tmx").next().unwrap().unwrap()
}

fn outcome(report: &CheckReport) -> (Verdict, Vec<(About, Verdict)>) {
    (report.verdict(), report.assumptions().iter().map(|it| (it.about(), it.otherwise())).collect())
}

#[test]
fn an_unknown_thing_is_an_assumption_only_where_it_could_block() {
    let things = [('g', "Gargoyle", BARE), ('h', "Harpy", BARE), ('p', "powerup-bow", BARE)];
    let report = check("", "#@g.g>#", &things);
    assert_eq!(
        report.to_string().lines().nth(1).unwrap(),
        "safe, if the 2 Gargoyle objects can be walked through (otherwise unwinnable). \
         A rule for Gargoyle settles it. The goal is to reach an exit."
    );
    for map in ["#g@.>h#", "#@g>#/#...#", "#@p>#"] {
        let report = check("", map, &things);
        assert_eq!((outcome(&report), report.has_warnings()), ((Safe, vec![]), false), "{map}");
    }
    let rule = r#"rule = [{ match = { class = "Gargoyle" }, role = "ignore" }]"#;
    assert_eq!(outcome(&check(rule, "#@g>#", &things)), (Safe, vec![]));

    let together = check("", "#@g>#/#.h.#", &things);
    assert_eq!(outcome(&together), (Safe, vec![(UnknownIsFloor, Unwinnable)]));
    assert!(
        ["Gargoyle", "Harpy"].iter().all(|it| together.assumptions()[0].message().contains(it))
    );
}

#[test]
fn reusable_keys_are_an_assumption_until_spend_is_set() {
    let things = [('k', "Key", BARE), ('D', "Door", BARE)];
    assert_eq!(outcome(&check("", "#@kD>#", &things)), (Safe, vec![]));
    assert_eq!(outcome(&check("", "#@kDD>#", &things)), (Safe, vec![(KeysReusable, Unwinnable)]));
    assert_eq!(outcome(&check("", "#.D@kD>#", &things)), (Safe, vec![(KeysReusable, Softlock)]));
    let rule = r#"rule = [{ match = { class = "Door" }, role = "door", spend = false }]"#;
    assert_eq!(outcome(&check(rule, "#@kDD>#", &things)), (Safe, vec![]));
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
        assert_eq!(
            (report.verdict(), report.evidence().findings[0].code),
            (Undecided, Code::NotUnderstood),
            "{class}"
        );
        assert_eq!(check("", "#D@>#", &things).verdict(), Safe, "{class}");
    }
    for (properties, verdict) in [
        (json!({"locked": false}), Safe),
        (json!({"key": ""}), Safe),
        (json!({"key": "absent"}), Unwinnable),
    ] {
        assert_eq!(check("", "#@D>#", &[('D', "Door", properties)]).verdict(), verdict);
    }
}

#[test]
fn names_pair_keys_with_doors_and_make_no_treasure() {
    let things = [('g', "GoldKey", BARE), ('G', "gold_door", BARE), ('r', "key-red", BARE)];
    assert_eq!(check("", "#@gG>#", &things).verdict(), Safe);
    let report = check("", "#@rGg>#", &things);
    assert_eq!(
        (report.verdict(), report.evidence().findings[0].code),
        (Unwinnable, Code::KeyBehindOwnDoor)
    );
    assert!(report.json().contains(r#""treasure":0"#));
}

#[test]
fn a_doubtful_role_is_an_assumption() {
    let report = check("", "#@w>#", &[('w', "SecretWall", BARE)]);
    assert_eq!(outcome(&report), (Unwinnable, vec![(RoleFromName, Safe)]));
    let worked = [('b', "Button", json!({"target": 3})), ('w', "SecretWall", BARE)];
    assert_eq!(outcome(&check("", "#@bw>#", &worked)), (Safe, vec![]));
}

#[test]
fn to_win_lists_only_the_doors_that_the_win_needs() {
    let report =
        Project::in_files(MemoryFiles::new().with("a.txt", "#$A.A@aAbB>#")).check("a.txt").next();
    let order = report.unwrap().unwrap().evidence().winning_order.clone().unwrap();
    assert_eq!(order.iter().map(|step| step.at.x).collect::<Vec<_>>(), [7, 9]);
}

#[test]
fn what_a_door_may_still_ask_for_is_not_passed_over() {
    let key = ('k', "Key", json!({"key": "red"}));
    for properties in [
        json!({"key": "red", "key2": "blue"}),
        json!({"key": "red", "count": 2}),
        json!({"closed": true}),
    ] {
        let things = [key.clone(), ('D', "Door", properties)];
        assert_eq!(
            outcome(&check("", "#@kD>#", &things)),
            (Safe, vec![(RoleFromName, Unwinnable)]),
            "{things:?}"
        );
    }
    for things in [
        [('k', "Key", BARE), ('D', "Door", json!({"locked": true, "requiresBoss": true}))],
        [
            ('k', "Item", json!({"room": "hall"})),
            ('D', "Door", json!({"locked": true, "room": "hall"})),
        ],
    ] {
        assert_eq!(check("", "#@kD>#", &things).verdict(), Undecided, "{things:?}");
    }
    let blocked = [('D', "Door", BARE), ('D', "Boulder", BARE)];
    assert_eq!(outcome(&check("", "#@D>#", &blocked)), (Safe, vec![(UnknownIsFloor, Unwinnable)]));
}

#[test]
fn a_start_that_gives_way_to_another_is_an_assumption() {
    let report = check("", "#p#s>#", &[('p', "PlayerStart", BARE), ('s', "Spawn", BARE)]);
    assert_eq!(outcome(&report), (Safe, vec![(RoleFromName, Unwinnable)]));
}
