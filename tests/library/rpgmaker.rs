//! Projects of RPG Maker, written here as the editor saves them.

use gridkeep::check::{Code, Goal, Verdict};
use gridkeep::internals::About::{self, ConditionsHold, GainsLast, NoOtherWay, ScriptsDoNothing};
use gridkeep::internals::getters::OfAssumption;
use gridkeep::read::{Legend, MemoryFiles};
use gridkeep::report::{CheckReport, Project};
use serde_json::{Value, json};

/// An event's character, and its pages.
type Events<'a> = &'a [(char, Vec<Value>)];

fn command(code: u32, indent: usize, parameters: Value) -> Value {
    json!({"code": code, "indent": indent, "parameters": parameters})
}

fn transfer(map: usize, x: usize) -> Value {
    command(201, 0, json!([0, map, x, 0, 0, 0]))
}

/// Priority 1 blocks, and is set off from the next cell.
fn page(trigger: u8, priority: u8, conditions: Value, list: &[Value]) -> Value {
    json!({"conditions": conditions, "trigger": trigger, "priorityType": priority, "list": list})
}

fn link(map: usize, x: usize) -> Vec<Value> {
    vec![page(1, 0, json!({}), &[transfer(map, x)])]
}

fn person(list: &[Value]) -> Vec<Value> {
    vec![page(0, 1, json!({}), list)]
}

/// It stands aside once switch 1 is on.
fn guard() -> Vec<Value> {
    vec![page(0, 1, json!({}), &[]), page(0, 0, json!({"switch1Valid": true, "switch1Id": 1}), &[])]
}

/// `#` is a wall, `|` is shut to the east, `=` is a counter, and `b` is a bridge over a wall.
pub fn files(maps: &[&str], events: Events<'_>) -> MemoryFiles {
    let (mut files, mut start) = (MemoryFiles::new(), json!({}));
    for (map, number) in maps.iter().zip(1..) {
        let (rows, mut placed): (Vec<&str>, _) = (map.split('/').collect(), vec![Value::Null]);
        let mut data = vec![0; 6 * rows.len() * rows[0].len()];
        for (cell, character) in rows.concat().chars().enumerate() {
            let (x, y) = (cell % rows[0].len(), cell / rows[0].len());
            data[cell] = "..#|=".rfind(if character == 'b' { '#' } else { character }).unwrap_or(1);
            data[cell + 2 * rows.concat().len()] = usize::from(character == 'b');
            start = if character == '@' {
                json!({"startMapId": number, "startX": x, "startY": y, "switches": ["", "Gate"]})
            } else {
                start
            };
            placed.extend(
                events
                    .iter()
                    .filter(|it| it.0 == character)
                    .map(|it| json!({"name": "Door", "x": x, "y": y, "pages": it.1})),
            );
        }
        let map = json!({"width": rows[0].len(), "height": rows.len(), "tilesetId": 1, "data": data, "events": placed});
        files = files.with(format!("game/data/Map{number:03}.json"), map.to_string());
    }
    files = files.with("game/data/System.json", start.to_string());
    files = files
        .with("game/data/Tilesets.json", json!([null, {"flags": [16, 0, 15, 4, 143]}]).to_string());
    files = files.with("game/img/notes.txt", "#@#");
    files
}

fn check(maps: &[&str], events: Events<'_>) -> CheckReport {
    check_game(files(maps, events))
}

/// The goal is stated, so only the reader's doubts are open. To accept them must make the likely verdict firm.
fn check_game(files: MemoryFiles) -> CheckReport {
    let accepting = |abouts: &[About]| {
        let names: Vec<&str> = abouts.iter().map(|it| it.name()).collect();
        let legend: Legend = format!("accept = {names:?}").parse().unwrap();
        let project = Project::in_files(files.clone()).goal(Goal::Maps).legend(legend);
        project.check_level(project.world(&["game"]).unwrap()).unwrap()
    };
    let report = accepting(&[]);
    let open = doubts(&report);
    if !open.is_empty() {
        assert_eq!(report.verdict(), Verdict::Undecided, "{report}");
        let accepted = accepting(&open);
        assert_eq!((Some(accepted.verdict()), doubts(&accepted)), (report.likely(), vec![]));
        let others: Vec<About> = DOUBTS.into_iter().filter(|it| !open.contains(it)).collect();
        assert_eq!(doubts(&accepting(&others)), open);
    }
    report
}

const DOUBTS: [About; 4] = [ConditionsHold, ScriptsDoNothing, GainsLast, NoOtherWay];

fn codes(report: &CheckReport) -> Vec<Code> {
    report.evidence().findings.iter().map(|it| it.code).collect()
}

/// What is open, each sort once.
fn doubts(report: &CheckReport) -> Vec<About> {
    let mut abouts: Vec<About> = report.assumptions().iter().map(|it| it.about()).collect();
    abouts.dedup();
    abouts
}

#[test]
fn the_topmost_tile_says_which_sides_are_open() {
    for (map, verdict) in [
        ("@.2", Verdict::Safe),
        ("@#2", Verdict::Unwinnable),
        ("@b2", Verdict::Safe),
        ("@|2", Verdict::Unwinnable),
        ("@|2/...", Verdict::Safe),
        ("@=p", Verdict::Safe),
        ("@#p", Verdict::Unwinnable),
    ] {
        let report = check(&[map, "."], &[('2', link(2, 0)), ('p', person(&[transfer(2, 0)]))]);
        assert_eq!((report.verdict(), doubts(&report)), (verdict, vec![]), "{map}");
    }
}

#[test]
fn broken_transfers_are_found_and_a_cutscene_is_none() {
    let events = [
        ('2', link(2, 0)),
        ('9', link(9, 0)),
        ('c', vec![page(3, 0, json!({}), &[transfer(3, 0)])]),
    ];
    assert_eq!(codes(&check(&["9@2", "#.", "."], &events))[1..3], [Code::BrokenLink; 2]);
    assert_eq!(codes(&check(&["@2", ".", "."], &events)), [Code::UnreachableMap]);
    let report = check(&["@2", "#c", "."], &events);
    assert_eq!((report.verdict(), codes(&report)), (Verdict::Safe, vec![]), "{report}");
}

#[test]
fn a_switch_or_an_item_locked_behind_itself_is_found() {
    let has_item = command(111, 0, json!([8, 3]));
    let events = [
        ('2', link(2, 0)),
        ('G', guard()),
        ('s', person(&[command(121, 0, json!([1, 1, 0]))])),
        ('i', person(&[command(126, 0, json!([3, 0, 0, 1]))])),
        ('t', person(&[has_item.clone(), command(121, 1, json!([1, 1, 0]))])),
        ('T', person(&[has_item, command(201, 1, json!([0, 2, 0, 0, 0, 0]))])),
    ];
    for (maps, code) in [
        (["s@G.2", "."], None),
        (["@.G.2/####s", "."], Some(Code::KeyBehindOwnDoor)),
        (["i@.G2/#t###", "."], None),
        (["t@.G.2/####i#", "."], Some(Code::NeedNeverMet)),
        (["i@.T", "."], None),
        (["@.T", ".i"], Some(Code::NeedNeverMet)),
    ] {
        let report = check(&maps, &events);
        assert_eq!(
            (report.verdict(), codes(&report).first().copied()),
            (if code.is_none() { Verdict::Safe } else { Verdict::Unwinnable }, code),
            "{report}"
        );
    }
}

#[test]
fn a_door_that_takes_its_key_uses_it_up() {
    let once = json!({"selfSwitchValid": true, "selfSwitchCh": "A"});
    let done = |indent| command(123, indent, json!(["A", 0]));
    let door = [command(111, 0, json!([8, 3])), command(126, 1, json!([3, 1, 0, 1])), done(1)];
    let events = [
        ('2', link(2, 0)),
        (
            'k',
            vec![
                page(0, 1, json!({}), &[command(126, 0, json!([3, 0, 0, 1])), done(0)]),
                page(0, 1, once.clone(), &[]),
            ],
        ),
        ('D', vec![page(0, 1, json!({}), &door), page(0, 0, once, &[])]),
    ];
    for (map, verdict) in [
        ("k@D2", Verdict::Safe),
        ("k@DD2", Verdict::Unwinnable),
        (".D@.D2/##k###", Verdict::Softlock),
    ] {
        let report = check(&[map, "."], &events);
        assert_eq!((report.verdict(), doubts(&report)), (verdict, vec![]), "{map}");
    }
}

#[test]
fn what_is_not_followed_is_never_certain() {
    let events = [
        ('2', link(2, 0)),
        ('G', guard()),
        ('s', person(&[command(121, 0, json!([1, 1, 0]))])),
        ('j', person(&[command(355, 0, json!(["$gameSwitches.setValue(1, true)"]))])),
        (
            'v',
            person(&[command(111, 0, json!([1, 4, 0, 5, 1])), command(121, 1, json!([1, 1, 0]))]),
        ),
        ('o', person(&[command(121, 0, json!([1, 1, 1]))])),
        ('w', person(&[command(201, 0, json!([1, 1, 2, 3, 0, 0]))])),
    ];
    for (map, likely, doubt) in [
        ("j@G2", Verdict::Unwinnable, ScriptsDoNothing),
        ("v@G2", Verdict::Safe, ConditionsHold),
        ("s@G2/#o##", Verdict::Safe, GainsLast),
        ("w@#2", Verdict::Unwinnable, NoOtherWay),
    ] {
        let report = check(&[map, "."], &events);
        assert_eq!((report.likely(), doubts(&report)), (Some(likely), vec![doubt]), "{map}");
    }
}

#[test]
fn one_map_is_read_with_its_project() {
    let mut files = files(&["@2", "..1"], &[('2', link(2, 0)), ('1', link(1, 0))]);
    let check = |files: &MemoryFiles| {
        Project::in_files(files.clone())
            .goal(Goal::Exit)
            .check("game/data/Map002.json")
            .next()
            .unwrap()
    };
    let report = check(&files).unwrap();
    assert_eq!((report.likely(), doubts(&report)), (Some(Verdict::Safe), vec![About::LinkIsExit]));
    files = files.with("game/data/Map002.json", "U2FsdGVkX1");
    assert!(check(&files).unwrap_err().to_string().contains("encrypted"));
}

#[test]
fn a_door_that_leads_elsewhere_the_first_time_leads_to_both() {
    let within =
        |it: Value| command(it["code"].as_u64().unwrap() as u32, 1, it["parameters"].clone());
    let list = [
        command(111, 0, json!([0, 1, 0])),
        within(transfer(3, 0)),
        command(411, 0, json!([])),
        within(transfer(2, 0)),
        command(121, 1, json!([1, 1, 0])),
    ];
    let events = [('d', vec![page(1, 0, json!({}), &list)]), ('1', link(1, 0))];
    let report = check(&["@d", ".1", ".1"], &events);
    assert_eq!(report.likely().unwrap_or(report.verdict()), Verdict::Safe, "{report}");
}

#[test]
fn a_jump_that_a_transfer_follows_is_no_place_to_be_stuck() {
    let jump = command(205, 0, json!([-1, {"list": [{"code": 14, "parameters": [3, 0]}]}]));
    let report = check(&["@p#.", "."], &[('p', person(&[jump, transfer(2, 0)]))]);
    assert_eq!((report.verdict(), doubts(&report)), (Verdict::Safe, vec![]));
}

fn touch(list: &[Value]) -> Vec<Value> {
    vec![page(1, 0, json!({}), list)]
}

/// `who` is -1 for the player and 0 for the event itself.
fn route(indent: usize, who: i32, step: Value) -> Value {
    command(205, indent, json!([who, {"list": [step]}]))
}

fn switch_on(indent: usize, id: u32) -> Value {
    command(121, indent, json!([id, id, 0]))
}

#[test]
fn a_touch_that_always_turns_the_player_back_blocks() {
    let back = route(0, -1, json!({"code": 13}));
    let later = |conditions| page(0, 0, conditions, &[]);
    let once = [back.clone(), command(123, 0, json!(["A", 0]))];
    let events = [
        ('2', link(2, 0)),
        ('s', person(&[switch_on(0, 1)])),
        ('B', touch(std::slice::from_ref(&back))),
        ('X', touch(&[command(353, 0, json!([]))])),
        ('J', touch(&[route(0, -1, json!({"code": 14, "parameters": [-1, 0]}))])),
        (
            'G',
            [touch(&[back]), vec![later(json!({"switch1Valid": true, "switch1Id": 1}))]].concat(),
        ),
        (
            'O',
            [touch(&once), vec![later(json!({"selfSwitchValid": true, "selfSwitchCh": "A"}))]]
                .concat(),
        ),
        ('F', touch(&[route(0, -1, json!({"code": 12})), transfer(2, 0)])),
    ];
    for (map, verdict) in [
        ("@.B2", Verdict::Unwinnable),
        ("@.X2", Verdict::Unwinnable),
        ("@.J2", Verdict::Unwinnable),
        ("@.G.2/####s", Verdict::Unwinnable),
        ("s@G2", Verdict::Safe),
        ("@.O2", Verdict::Safe),
        ("@.F", Verdict::Safe),
    ] {
        let report = check(&[map, "."], &events);
        assert_eq!((report.verdict(), doubts(&report)), (verdict, vec![]), "{map}");
    }
}

#[test]
fn a_way_that_an_event_may_bar_is_never_certain() {
    let (if_off, done) =
        (command(111, 0, json!([0, 1, 1])), json!({"selfSwitchValid": true, "selfSwitchCh": "A"}));
    let choice = |index| command(402, 0, json!([index, ""]));
    let finish = |indent| command(123, indent, json!(["A", 0]));
    let once = |list: &[Value]| [person(list), vec![page(0, 1, done.clone(), &[])]].concat();
    let shut_again = page(0, 1, json!({"switch1Valid": true, "switch1Id": 2}), &[]);
    let mut wanderer = person(&[]);
    wanderer[0]["moveType"] = json!(1);
    let events = [
        ('2', link(2, 0)),
        ('G', guard()),
        ('s', person(&[switch_on(0, 1)])),
        ('B', touch(&[if_off.clone(), route(1, -1, json!({"code": 13}))])),
        ('T', touch(&[if_off.clone(), command(201, 1, json!([0, 1, 0, 0, 0, 0]))])),
        ('X', touch(&[if_off, command(353, 1, json!([]))])),
        ('L', touch(&[route(0, -1, json!({"code": 2}))])),
        ('c', once(&[choice(0), switch_on(1, 1), choice(1), switch_on(1, 2), finish(0)])),
        ('y', once(&[choice(0), switch_on(1, 1), finish(1), choice(1)])),
        ('S', [guard(), vec![shut_again]].concat()),
        ('M', person(&[route(0, 0, json!({"code": 3}))])),
        ('W', wanderer),
        ('A', vec![page(3, 0, json!({}), &[command(101, 0, json!([]))])]),
        ('t', person(&[transfer(2, 0), transfer(1, 1)])),
        ('p', person(&[transfer(1, 2)])),
        ('N', person(&[])),
    ];
    for map in [
        "@B.2/###s",
        "@T.2/###s",
        "@X2",
        "@L2",
        "c@G2",
        "s@S2",
        "@M.2",
        "@W2",
        "@A2",
        "t@",
        "@.N.2/####p",
    ] {
        // The second map has a switch where the first has none, so that it can be on at all.
        let report = check(&[map, if map.contains(['c', 's']) { "." } else { ".s" }], &events);
        assert_eq!(
            (report.likely(), doubts(&report)),
            (Some(Verdict::Safe), vec![ConditionsHold]),
            "{map}: {report}"
        );
    }
    let report = check(&["y@G2", "."], &events);
    assert_eq!((report.verdict(), doubts(&report)), (Verdict::Safe, vec![]));
}

#[test]
fn a_screen_keeps_its_links_and_its_doubts() {
    let events = [('t', link(1, 6)), ('j', person(&[command(355, 0, json!(["run()"]))]))];
    let legend =
        "rule = [{ match = { id = 2 }, role = 'exit' }]\n[[screen]]\nat = [2, 0]\nsize = [7, 1]";
    let check = |accept: &str| {
        let legend: Legend = format!("accept = [{accept}]\n{legend}").parse().unwrap();
        let project = Project::in_files(files(&["##@t#..jj"], &events)).legend(legend);
        project.check("game/data/Map001.json").next().unwrap().unwrap()
    };
    let report = check("");
    assert_eq!((report.likely(), doubts(&report)), (Some(Verdict::Safe), vec![ScriptsDoNothing]));
    assert_eq!(check("'scripts-do-nothing'").verdict(), Verdict::Safe);
}

#[test]
fn a_game_with_a_broken_transfer_is_not_plainly_safe() {
    for other in ["#.", ".."] {
        let events = [('2', link(2, if other == "#." { 0 } else { 7 }))];
        assert_eq!(doubts(&check(&["@2", other], &events)), [NoOtherWay]);
    }
}

/// What a game comes to.
#[derive(Debug, PartialEq)]
enum Outcome {
    Won,
    Lost,
    /// It rests on this assumption, and no other.
    Open(About),
}

fn outcome(files: MemoryFiles) -> Outcome {
    let report = check_game(files);
    match (report.verdict(), &doubts(&report)[..]) {
        (Verdict::Undecided, &[about]) => Outcome::Open(about),
        (Verdict::Safe, []) => Outcome::Won,
        (Verdict::Unwinnable, []) => Outcome::Lost,
        _ => panic!("{report}"),
    }
}

/// Commands in short, parted by `;`. Each `>` is one indent.
fn program(text: &str) -> Vec<Value> {
    let parse = |line: &str| {
        let (indent, line) = (line.matches('>').count(), line.trim_matches(['>', ' ']));
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let id = rest.parse().unwrap_or(0);
        let (code, parameters) = match word {
            "skip" => (109, json!([])),
            "if" => (111, json!([0, id, 0])),
            "if-variable" => (111, json!([1, 1, 0, 5, 1])),
            "else" => (411, json!([])),
            "loop" => (112, json!([])),
            "break" => (113, json!([])),
            "repeat" => (413, json!([])),
            "exit" => (115, json!([])),
            "call" => (117, json!([id])),
            "label" => (118, json!([rest])),
            "jump" => (119, json!([rest])),
            "on" => (121, json!([id, id, 0])),
            "done" => (123, json!(["A", 0])),
            "item" => (126, json!([id, 0, 0, 1])),
            "go" => (201, json!([0, 2, id, 0, 0, 0])),
            "back" => (205, json!([-1, {"list": [{"code": 13}]}])),
            "die" => (353, json!([])),
            "when" => (402, json!([id, ""])),
            "wait" => (230, json!([1])),
            _ => panic!("{line}"),
        };
        command(code, indent, parameters)
    };
    text.split(';').map(parse).collect()
}

/// `p` has the pages, and must turn on switch 1. Switch 2 can be turned on, and switches from 3 cannot.
fn gate(pages: Vec<Value>) -> MemoryFiles {
    let events = [('2', link(2, 0)), ('G', guard()), ('p', pages), ('s', person(&program("on 2")))];
    let commons = ["on 1", "loop; >if 3; >>break; repeat", "call 2", "go 0"];
    let commons: Vec<Value> = commons.iter().map(|it| json!({"list": program(it)})).collect();
    files(&["p@G2/#s##", "."], &events).with(
        "game/data/CommonEvents.json",
        json!([&[Value::Null], &commons[..]].concat()).to_string(),
    )
}

#[test]
fn skips_loops_and_jumps_run_as_in_the_engine() {
    use Outcome::{Lost, Open, Won};
    for (text, wanted) in [
        ("skip; >wait; on 1", Won),
        ("skip; >exit; on 1", Won),
        ("skip; >if 2; >>on 1", Lost),
        ("skip; >call 1", Lost),
        ("jump in; skip; >label in; >on 1", Won),
        ("jump over; on 1; label over", Lost),
        ("jump nowhere; on 1", Won),
        ("jump a; label a; exit; label a; on 1", Lost),
        ("jump b; label a; on 1; exit; label b; jump a", Won),
        ("if 3; >jump a; exit; label a; on 1", Lost),
        ("if 3; >jump a; if 2; >jump a; exit; label a; on 1", Won),
        ("if 3; >jump a; if 4; >jump a; exit; label a; on 1", Lost),
        ("jump a; if 3; >label a; >wait; else; >on 1", Lost),
        ("if-variable; >wait; else; >wait; on 1", Won),
        ("if-variable; >jump a; on 1; label a", Open(ConditionsHold)),
        ("when 0; >exit; when 1; >exit; on 1", Lost),
        ("die; on 1", Lost),
        ("break; on 1", Lost),
        ("loop; >break; >on 1; repeat", Lost),
        ("loop; >loop; >>break; >repeat; >on 1; >break; repeat", Won),
        ("loop; >break; >loop; >repeat; >on 1; repeat", Lost),
        ("loop; >when 0; >>break; >when 1; repeat; on 1", Won),
        ("label a; when 0; >jump a; when 1; >on 1", Won),
        // These may hold the player for good.
        ("loop; >if 2; >>break; repeat; on 1", Open(ConditionsHold)),
        ("on 1; label a; jump a", Open(ConditionsHold)),
        ("when 0; >on 1; when 1; >loop; >repeat", Open(ConditionsHold)),
        ("on 1; call 3", Open(ConditionsHold)),
    ] {
        assert_eq!(outcome(gate(person(&program(text)))), wanted, "{text}");
    }
}

#[test]
fn a_parallel_event_waits_for_what_ends_its_loop() {
    use Outcome::{Lost, Open, Won};
    for (text, wanted) in [
        ("loop; >if 2; >>break; >wait; repeat; on 1", Won),
        ("loop; >if 3; >>break; >wait; repeat; on 1", Lost),
        ("loop; >wait; repeat; on 1", Lost),
        ("loop; >if 2; >>on 1; repeat", Won),
        ("label a; if 3; else; >jump a; on 1", Lost),
        ("call 3; on 1", Open(ConditionsHold)),
    ] {
        assert_eq!(outcome(gate(vec![page(4, 1, json!({}), &program(text))])), wanted, "{text}");
    }
}

#[test]
fn an_autorun_that_may_never_end_is_not_certain() {
    let done = page(0, 1, json!({"selfSwitchValid": true, "selfSwitchCh": "A"}), &[]);
    for (text, wanted) in
        [("on 1; done", Outcome::Won), ("on 1; if 3; >done", Outcome::Open(ConditionsHold))]
    {
        assert_eq!(
            outcome(gate(vec![page(3, 1, json!({}), &program(text)), done.clone()])),
            wanted
        );
    }
}

#[test]
fn a_question_that_cannot_be_declined_may_bar_the_way() {
    for (text, wanted) in [
        ("when 0; >go 0; when 1", Outcome::Won),
        ("when 0; >go 0; when 1; >back", Outcome::Open(ConditionsHold)),
        ("loop; >when 0; >>break; >when 1; repeat; go 0", Outcome::Open(ConditionsHold)),
    ] {
        let events = [('q', touch(&program(text))), ('3', link(3, 0)), ('1', link(1, 0))];
        assert_eq!(outcome(files(&["@q3", ".1", ".1"], &events)), wanted, "{text}");
    }
}

#[test]
fn tangled_jumps_are_read_or_refused() {
    let many: String = (3..40).map(|id| format!("if {id}; >if {}; >>exit; ", id + 40)).collect();
    assert_eq!(outcome(gate(person(&program(&(many + "on 1"))))), Outcome::Open(ConditionsHold));
    let words =
        ["if 2", "if 3", "else", "loop", "break", "repeat", "skip", "when 0", "exit", "on 1"];
    let words =
        [&words[..], &["label a", "label b", "jump a", "jump b", "call 3", "back"]].concat();
    let mut seed = 1_u32;
    for _ in 0..200 {
        let mut line = || {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            ">".repeat((seed >> 20) as usize % 3) + words[(seed >> 28) as usize]
        };
        let text = (0..24).map(|_| line()).collect::<Vec<_>>().join(";");
        assert!(
            Project::in_files(gate(person(&program(&text)))).world(&["game"]).is_ok(),
            "{text}"
        );
    }
}

#[test]
fn items_and_skills_call_common_events() {
    use Outcome::{Lost, Open, Won};
    for (text, file, common, more, wanted) in [
        ("item 1", "Items", 1, json!({}), Won),
        ("item 2", "Items", 1, json!({}), Lost),
        ("item 1", "Items", 1, json!({"occasion": 3}), Lost),
        ("item 1", "Items", 1, json!({"occasion": 1}), Open(ConditionsHold)),
        ("item 1", "Items", 1, json!({"consumable": true}), Open(GainsLast)),
        ("item 1; if 3; >call 4", "Items", 4, json!({}), Open(NoOtherWay)),
        ("if 3; >call 1", "Skills", 1, json!({}), Open(ConditionsHold)),
    ] {
        let mut entry = more.clone();
        entry["effects"] = json!([{"code": 11, "dataId": 0}, {"code": 44, "dataId": common}]);
        let files = gate(person(&program(text)))
            .with(format!("game/data/{file}.json"), json!([null, entry]).to_string());
        assert_eq!(outcome(files), wanted, "{text}, {file}, {more}");
    }
}

#[test]
fn a_walk_after_a_transfer_goes_the_way_that_the_player_faces() {
    use Outcome::{Lost, Open, Won};
    let (through, forward, backward) = (37, 12, 13);
    let walk = |codes: &[u32]| {
        let list: Vec<Value> = codes.iter().map(|code| json!({"code": code})).collect();
        command(205, 0, json!([-1, {"list": list}]))
    };
    // Only the east of the second map leads on. Direction 0 keeps the facing, 4 is west and 6 east.
    for (first, before, (x, direction), after, wanted) in [
        ("@d", &[][..], (1, 6), &[through, forward][..], Won),
        ("@d", &[], (1, 4), &[through, forward], Lost),
        ("@d", &[], (1, 4), &[through, backward], Won),
        ("@d", &[], (1, 4), &[through, 22, forward], Won),
        ("@d", &[], (1, 8), &[through, 20, forward], Won),
        ("@d", &[], (1, 0), &[through, forward], Won),
        ("d@", &[], (1, 0), &[through, forward], Lost),
        ("d@", &[18, through], (1, 0), &[forward], Won),
        ("@d", &[], (0, 6), &[through, forward, forward], Won),
        ("@d.", &[], (1, 0), &[through, forward], Open(NoOtherWay)),
        ("@d", &[], (1, 6), &[through, 24, forward], Open(NoOtherWay)),
        ("@d", &[], (1, 6), &[forward], Open(NoOtherWay)),
    ] {
        let list = [walk(before), command(201, 0, json!([0, 2, x, 0, direction, 0])), walk(after)];
        let events = [('d', touch(&list)), ('3', link(3, 0))];
        assert_eq!(
            outcome(files(&[first, ".#.3", "."], &events)),
            wanted,
            "{first} {direction} {after:?}"
        );
    }
}

#[test]
fn a_map_that_loops_wraps_for_itself() {
    for (scroll_type, wanted) in
        [(0, Outcome::Lost), (1, Outcome::Lost), (2, Outcome::Won), (3, Outcome::Won)]
    {
        let way_on = json!({"name": "Door", "x": 2, "y": 0, "pages": link(3, 0)});
        let map = json!({"width": 3, "height": 1, "tilesetId": 1, "scrollType": scroll_type,
            "data": [1, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], "events": [null, way_on]});
        let files = files(&["@2", ".", "."], &[('2', link(2, 0))]);
        assert_eq!(outcome(files.with("game/data/Map002.json", map.to_string())), wanted);
    }
}

#[test]
fn calls_that_fan_out_to_one_transfer_are_read() {
    let calls = |id: usize| json!({"list": program(&vec![format!("call {id}"); 4].join(";"))});
    let mut commons = vec![Value::Null];
    commons.extend((2..=8).map(calls));
    commons.push(json!({"list": program("go 0")}));
    let files = files(&["@2", "."], &[('2', touch(&program("call 1")))])
        .with("game/data/CommonEvents.json", json!(commons).to_string());
    assert_eq!(check_game(files).verdict(), Verdict::Safe);
}
