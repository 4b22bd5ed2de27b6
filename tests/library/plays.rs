//! Plays by hand, and what an editor of legends is given.

use gridkeep::check::{Goal, Heading, Verdict};
use gridkeep::internals::Random;
use gridkeep::read::{Legend, MemoryFiles};
use gridkeep::report::{Keys, Press, Project, Report};
use serde_json::{Value, json};

use crate::seeds;

const PRESSES: [Press; 5] = [
    Press::Go(Heading::North),
    Press::Go(Heading::West),
    Press::Go(Heading::East),
    Press::Go(Heading::South),
    Press::Use,
];
const MORE_RULES: &str = "
[[rule]]\nmatch = { character = 't' }\nrole = 'switch'\ntoggle = true\ngives = 'on'
[[rule]]\nmatch = { character = 'T' }\nrole = 'door'\nneeds = 'on'
[[rule]]\nmatch = { character = 'N' }\nrole = 'door'\nneeds = { not = 'on' }
[[rule]]\nmatch = { character = 'E' }\nrole = 'door'\nneeds = { any = ['a', 'b'] }
[[rule]]\nmatch = { character = '%' }\nrole = 'portal'
[[rule]]\nmatch = { character = ')' }\nrole = 'belt'\ndirection = 'east'
[[rule]]\nmatch = { character = '(' }\nrole = 'belt'\ndirection = 'west'
";

fn project() -> Project {
    let legend = format!(
        "spend-keys = true\n{MORE_RULES}{}",
        include_str!("../../examples/mechanics/gridkeep.toml")
    );
    Project::in_files(MemoryFiles::new()).legend(legend.parse::<Legend>().unwrap()).literal(true)
}

fn status(project: &Project, map: &str, presses: &[Press]) -> &'static str {
    let reading = project.read(map.as_bytes()).next().unwrap().unwrap();
    let report = project.play(reading, presses).unwrap();
    let status = match report.can_win() {
        _ if report.is_won() => "won",
        Some(true) => "playing",
        Some(false) => "lost",
        None => "undecided",
    };
    assert!(report.json().contains(&format!(r#""status":"{status}""#)));
    status
}

#[test]
fn what_is_left_of_a_play_agrees_with_the_verdict_and_with_what_follows() {
    let mut seen = Vec::new();
    for seed in 0..seeds(500) {
        let random = &mut Random::new(seed);
        let mut cells: Vec<u8> = (0..12).map(|_| random.pick(b".......#aA$&0~_=tTN%}()")).collect();
        (cells[5], cells[random.pick(&[0, 3, 11])]) = (b'@', b'>');
        let map = String::from_utf8(cells.chunks(4).collect::<Vec<_>>().join(&b'\n')).unwrap();
        let project = project().goal(random.pick(&[Goal::Exit, Goal::Exit, Goal::Items]));
        let verdict = project.check(map.as_bytes()).next().unwrap().unwrap().verdict();
        let presses: Vec<Press> = (0..24).map(|_| random.pick(&PRESSES)).collect();
        let all: Vec<_> =
            (0..=presses.len()).map(|it| status(&project, &map, &presses[..it])).collect();
        let mut after_loss = all.iter().skip_while(|&&it| it != "lost");
        assert_eq!(all[0] == "lost", verdict == Verdict::Unwinnable, "{map}");
        assert!(verdict != Verdict::Safe || !all.contains(&"lost"), "{map}: {presses:?}");
        assert!(after_loss.all(|it| ["lost", "undecided"].contains(it)), "{map}: {presses:?}");
        seen.push((all[0], all[presses.len()]));
    }
    assert!(seen.contains(&("playing", "won")) && seen.contains(&("playing", "lost")));
}

#[test]
fn a_toggle_that_is_left_on_is_remembered() {
    let [_, _, east, _, flip] = PRESSES;
    assert_eq!(status(&project(), "@t}N>", &[east, east]), "playing");
    assert_eq!(status(&project(), "@t}N>", &[east, flip, east]), "lost");
    assert_eq!(status(&project(), "@t}T>", &[east, flip, east, east, east]), "won");
    let reading = project().read("@a.A>".as_bytes()).next().unwrap().unwrap();
    assert!(project().play(reading, &[east]).unwrap().json().contains(r#""holding":["key a"]"#));
}

#[test]
fn a_belt_carries_the_player_without_a_press() {
    let east = PRESSES[2];
    assert_eq!(status(&project(), "@))>", &[east]), "won");
    assert_eq!(status(&project(), "@a)A>", &[east; 4]), "won");
    assert_eq!(status(&project(), ">@)(", &[east]), "lost");
    let wrapping = "wrap = 'x'\n[[rule]]\nmatch = { character = '~' }\nrole = 'ice'";
    let project = Project::new().legend(wrapping.parse::<Legend>().unwrap());
    let [north, _, east, south, _] = PRESSES;
    assert_eq!(status(&project, "~~~\n@#>", &[north, south]), "playing");
    assert_eq!(status(&project, "~~~\n@#>", &[north, east]), "lost");
}

#[test]
fn a_door_is_paid_in_the_way_that_keeps_a_win() {
    assert_eq!(status(&project(), "@abEA>", &[PRESSES[2]; 5]), "won");
}

#[test]
fn a_switch_that_is_on_stays_on_in_what_is_left() {
    let legend = "rule = [{ match = { character = 's' }, role = 'switch', gives = 'on' },
        { match = { character = 'S' }, role = 'door', needs = { all = ['on', 'a'] }, spend = true }]";
    let project = project().legend(legend.parse::<Legend>().unwrap());
    assert_eq!(status(&project, "@saaSS>", &[Press::Go(Heading::East)]), "playing");
}

/// What the page has on each cell at a step, or with no step in its overview.
fn things_at(viewer: &str, step: Option<u64>) -> Vec<String> {
    let data = viewer.split_once("application/json\">").unwrap().1.split_once("</script>").unwrap();
    let data: Value = serde_json::from_str(data.0).unwrap();
    let mut things = Vec::new();
    for piece in data["pieces"].as_array().unwrap() {
        let number = |index: usize| piece[index].as_u64().unwrap();
        let name = data["symbols"][number(2) as usize].as_str().unwrap();
        if step.map_or(piece[3] == true, |it| (number(4)..number(5)).contains(&it)) {
            // Play names what it has left, so a door by its state alone, and a thing whether or not it is reached.
            let what = match name.rsplit_once(", ") {
                Some((_, state @ ("open" | "shut"))) => state,
                _ => name.split(',').next().unwrap(),
            };
            things.push(format!("{},{} {what}", piece[0], piece[1]));
        }
    }
    things.sort();
    things
}

#[test]
fn each_step_of_a_routes_page_shows_what_play_does() {
    let mut compared = 0;
    for seed in 0..seeds(3000) {
        let random = &mut Random::new(seed);
        let mut cells: Vec<u8> = (0..15).map(|_| random.pick(b"....#aA$&&0__=tTN")).collect();
        (cells[5], cells[14]) = (b'@', b'>');
        let map = String::from_utf8(cells.chunks(5).collect::<Vec<_>>().join(&b'\n')).unwrap();
        let (project, mut presses, mut at) = (project(), Vec::new(), (0_i64, 1_i64));
        let route = project.route(map.as_bytes()).next().unwrap().unwrap();
        let (viewer, json) = (route.viewer().unwrap(), route.json());
        let json: Value = serde_json::from_str(&json).unwrap();
        let cell = |it: &Value| (it["x"].as_i64().unwrap(), it["y"].as_i64().unwrap());
        let events = json["events"].as_array().into_iter().flatten();
        let mut doors = events.filter(|it| it["action"] == "open").map(cell);
        let mut not_entered = Vec::new();
        let (mut walked, captions) = (0, viewer.split("[\"").filter(|it| it.contains("That is ")));
        for (caption, step) in captions.zip(0..) {
            let words = caption.split("That is").next().unwrap().to_lowercase();
            // A press opens a door and enters it at once. A route may enter it later, or push a crate into it.
            if words.contains("push") && !not_entered.is_empty() {
                break;
            }
            let steps = caption.split("That is ").nth(1).unwrap().split(' ').next().unwrap();
            while walked < steps.parse().unwrap() {
                walked += 1;
                let next = cell(&json["path"][walked]);
                not_entered.retain(|&door| door != next);
                let ways = [(0, -1), (-1, 0), (1, 0), (0, 1)];
                let way = ways.iter().position(|&it| it == (next.0 - at.0, next.1 - at.1));
                presses.push(PRESSES[way.unwrap()]);
                at = next;
            }
            presses.extend(words.contains("flip").then_some(Press::Use));
            if words.contains("open") {
                not_entered.push(doors.next().unwrap());
            }
            if not_entered.is_empty() {
                let reading = project.read(map.as_bytes()).next().unwrap().unwrap();
                let played = project.play(reading, &presses).unwrap().viewer().unwrap();
                assert_eq!(
                    things_at(&viewer, Some(step)),
                    things_at(&played, None),
                    "{map}: {words}"
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 1000, "{compared}");
}

#[test]
fn keys_that_are_held_play_a_level_from_the_side() {
    let legend = include_str!("../../examples/platformer/gridkeep.toml").parse::<Legend>().unwrap();
    let project = Project::in_files(MemoryFiles::new()).legend(legend);
    let play = |keys: Keys| {
        let reading = project.read("....A..\n....A..\n....A..\n@a..A.>\n##.####".as_bytes());
        let report = project.play(reading.last().unwrap().unwrap(), &[Press::Hold(keys); 200]);
        serde_json::from_str::<Value>(&report.unwrap().json()).unwrap()
    };
    let running = Keys { right: true, ..Keys::default() };
    assert_eq!(play(Keys::default())["feet"], json!([0.5, 4.0]));
    assert_eq!(
        [&play(running)["has_moved"], &play(running)["holding"]],
        [&json!(false), &json!(["key a"])]
    );
    assert_eq!(play(Keys { jump: true, ..running })["status"], "won");
}

#[test]
fn a_play_from_the_side_names_every_key_that_is_held() {
    let legend = include_str!("../../examples/platformer/gridkeep.toml").parse::<Legend>().unwrap();
    let project = Project::in_files(MemoryFiles::new()).legend(legend);
    let reading = project.read("............\n@abcdefgh..>\n############".as_bytes());
    let running = Press::Hold(Keys { right: true, ..Keys::default() });
    let report = project.play(reading.last().unwrap().unwrap(), &[running; 200]).unwrap();
    let play = serde_json::from_str::<Value>(&report.json()).unwrap();
    assert_eq!(play["holding"], json!(Vec::from_iter(('a'..='h').map(|it| format!("key {it}")))));
}

fn kinds(files: MemoryFiles, path: &str) -> Value {
    serde_json::from_str(
        &Project::in_files(files).inventory(path).next().unwrap().unwrap().kinds_json(),
    )
    .unwrap()
}

#[test]
fn each_kinds_rule_matches_it_alone_and_art_is_found_from_its_tileset() {
    let property = |name: &str| json!({"name": name, "type": "string", "value": "x"});
    let set = json!({"name": "set", "tilewidth": 8, "tileheight": 8, "image": "../art/a.png", "columns": 2, "margin": 1, "spacing": 2, "tiles": [
        {"id": 0, "properties": [property("moss")]},
        {"id": 1, "properties": [property("moss"), property("wet")]},
    ]});
    let map = json!({"width": 4, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1, "source": "sets/s.tsj"}],
        "layers": [{"name": "One", "data": [1, 2, 3, 0x8000_0004_u32]}]});
    let files =
        MemoryFiles::new().with("sets/s.tsj", set.to_string()).with("m.tmj", map.to_string());
    let listed = kinds(files.clone(), "m.tmj");
    let last = json!({"image": std::path::Path::new("sets").join("../art/a.png"), "part": [11.0, 11.0, 8.0, 8.0], "size": [1.0, 1.0], "flips": [false, true, false], "corners": [[3.0, 0.0]]});
    assert_eq!(listed["art"][3], last);
    let (mut all, mut done) = (Vec::from_iter(listed["kinds"].as_array().unwrap()), 0);
    assert_eq!(all.len(), 1);
    while let Some(kind) = all.get(done) {
        all.extend(kind["variants"].as_array().unwrap());
        done += 1;
    }
    assert_eq!(all.len(), 6);
    for kind in all {
        let legend = format!("[[rule]]\n{}\nrole = 'pit'", kind["rule"].as_str().unwrap());
        let project = Project::in_files(files.clone().with("gridkeep.toml", legend));
        let things: Value =
            serde_json::from_str(&project.inventory("m.tmj").next().unwrap().unwrap().json())
                .unwrap();
        let pits = things["things"].as_array().unwrap().iter().filter(|it| it["role"] == "pit");
        assert_eq!(
            pits.map(|it| it["count"].as_u64().unwrap()).sum::<u64>(),
            kind["count"],
            "{kind}"
        );
    }
}
