use gridkeep::check::Verdict;
use gridkeep::internals::getters::OfFailure;
use gridkeep::internals::{Loaded, Reader};
use gridkeep::level::{Level, Start};
use gridkeep::read::Legend;
use gridkeep::{Budget, Pos};
use serde_json::{Value, json};

fn text(legend: &str, map: &str) -> Level {
    Reader::new().legend(legend.parse::<Legend>().unwrap()).level(map.as_bytes()).unwrap()
}

fn verdict(level: &Level) -> Verdict {
    level.check(level.usual_goal(), Budget::unlimited()).verdict
}

/// A Tiled corridor: a wall, the player, these objects a cell each, and the exit. Ids count from 2.
fn corridor(legend: &str, things: &[(&str, Value)]) -> Loaded {
    let things =
        [&[("wall", json!({})), ("player", json!({}))], things, &[("exit", json!({}))]].concat();
    let object = |(x, (class, properties)): (usize, &(&str, Value))| {
        let property = |(name, value): (&String, &Value)| json!({"name": name, "value": value, "type": if name == "target" { "object" } else { "" }});
        json!({"id": x, "name": format!("n{x}"), "type": class, "x": x, "width": 1, "height": 1, "properties": properties.as_object().unwrap().iter().map(property).collect::<Vec<_>>()})
    };
    let objects: Vec<Value> = things.iter().enumerate().map(object).collect();
    let map = json!({"width": things.len(), "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [{"objects": objects}]}).to_string();
    Reader::new()
        .legend(legend.parse::<Legend>().unwrap())
        .levels(map.as_bytes())
        .next()
        .unwrap()
        .unwrap()
}

#[test]
fn the_built_in_legend_pairs_keys_and_doors() {
    use Verdict::{Safe, Unwinnable};
    let none = || json!({});
    for (things, expected) in [
        (vec![("Door", none())], Safe),
        (vec![("Door", none()), ("Key", none())], Unwinnable),
        (vec![("KEYS", none()), ("Door", none())], Safe),
        (vec![("Door", json!({"color": "red"}))], Unwinnable),
        (vec![("Key", json!({"colour": "blue"})), ("Door", json!({"colour": "red"}))], Unwinnable),
        (vec![("Gem", json!({"colour": "red"})), ("Door", json!({"colour": "red"}))], Unwinnable),
        (vec![("Item", json!({"sort": "Skull"})), ("Door", json!({"wants": "Skull"}))], Safe),
        (vec![("Door", json!({"wants": "Skull"})), ("Item", json!({"sort": "Skull"}))], Unwinnable),
        (
            vec![
                ("Item", json!({"sort": "Skull"})),
                ("Door", json!({"wants": "Skull"})),
                ("Door", json!({"wants": "Bone"})),
            ],
            Unwinnable,
        ),
        (
            vec![
                ("Chest", json!({"content": ["Sword", "Iron"]})),
                ("Door", json!({"lock": "Iron"})),
            ],
            Safe,
        ),
        (vec![("Chest", json!({"made": "oak"})), ("Door", json!({"made": "oak"}))], Safe),
        (
            vec![
                ("Key", json!({"key": "tin", "sound": "clink"})),
                ("Door", json!({"key": "gold", "sound": "clink"})),
            ],
            Unwinnable,
        ),
        (
            vec![
                ("Item", json!({"sound": "clink"})),
                ("Door", json!({"key": "gold", "sound": "clink"})),
            ],
            Unwinnable,
        ),
        (vec![("Door", json!({"target": 3})), ("Lever", none())], Unwinnable),
        (vec![("Key", none()), ("Door", json!({"target": 2}))], Safe),
        (vec![("Lever", json!({"target": 3})), ("Bars", none())], Safe),
        (vec![("Bars", none()), ("Lever", json!({"target": 2}))], Unwinnable),
    ] {
        assert_eq!(verdict(&corridor("", &things).level), expected, "{things:?}");
    }
}

#[test]
fn rules_capture_names_and_read_properties() {
    let legend = r#"
        [[rule]]
        match = { entity = "door_{colour}_*" }
        role = "door"
        needs = "key_{colour}"
        count = "{price}"
        spend = true
        [[rule]]
        match = { class = ["minotaur", "ogre"] }
        unless = { tame = true }
        role = "key"
        gives = "key_a"
        [[rule]]
        match = { class = "plate" }
        role = "switch"
        opens = "{gate}"
    "#;
    let door = ("x", json!({"entity": "door_a_left", "price": 2}));
    let level = |tame| {
        corridor(legend, &[("Minotaur", json!({})), ("ogre", json!({"tame": tame})), door.clone()])
    };
    assert_eq!(
        (verdict(&level(false).level), level(false).rule_lines()),
        (Verdict::Safe, vec![2, 8])
    );
    assert_eq!(verdict(&level(true).level), Verdict::Unwinnable);
    assert!(level(true).warnings[0].message.contains("ogre"), "{:?}", level(true).warnings);
    assert_eq!(
        verdict(&corridor(legend, &[("door", json!({})), ("plate", json!({"gate": "n2"}))]).level),
        Verdict::Unwinnable
    );
}

#[test]
fn a_door_that_speaks_of_a_lock_and_stands_open_is_a_warning() {
    assert!(
        corridor("", &[("door", json!({"locked": true}))]).warnings[0].message.contains("`locked`")
    );
    assert_eq!(corridor("", &[("door", json!({"locked": false}))]).warnings, []);
}

#[test]
fn places_starts_portals_and_joined_doors() {
    let level = text(
        "[[rule]]\nmatch = { character = '#', x = '2..3' }\nunless = { x = 3 }\nrole = 'floor'",
        "@####",
    );
    assert_eq!(
        (0..5).map(|x| level.is_floor(Pos::new(x, 0))).collect::<Vec<_>>(),
        [true, false, true, false, false]
    );
    assert_eq!(
        text("[[start]]\nlevel = 'Cellar'\nat = [2, 0]", "Cellar\n@...").start(),
        Start::At(Pos::new(2, 0))
    );
    assert_eq!(
        text("[[start]]\nlevel = 'Attic'\nat = 'outside'", "Cellar\n@...").start(),
        Start::At(Pos::new(0, 0))
    );
    assert_eq!(
        verdict(&text("[[rule]]\nmatch = { character = '12' }\nrole = 'portal'", "@1#12#2>")),
        Verdict::Safe
    );
    let chute = "rule = [{ match = { character = '1' }, role = 'portal', to = 'pit', one-way = true }, { match = { character = '2' }, role = 'portal', pair = 'pit' }]";
    assert_eq!(verdict(&text(chute, ">@1#2.")), Verdict::Softlock);
    assert_eq!(verdict(&text("moves = 8", "@#\n#>")), Verdict::Safe);
    assert_eq!(verdict(&text("holding = ['a']", "@A>")), Verdict::Safe);
    let gate = |join| {
        format!(
            "[[rule]]\nmatch = {{ character = '=' }}\nrole = 'door'\nneeds = 'a'\nspend = true\njoin = {join}"
        )
    };
    assert_eq!(
        [true, false].map(|join| verdict(&text(&gate(join), "@a==>"))),
        [Verdict::Safe, Verdict::Unwinnable]
    );
}

#[test]
fn a_typing_error_has_a_place_and_a_suggestion() {
    for (legend, place, note) in [
        ("[[rule]]\nmatch = {}\nrole = 'wal'", (3, 8), "did you mean `wall`?"),
        ("[[rule]]\nmacth = {}\nrole = 'wall'", (2, 1), "did you mean `match`?"),
        ("[[rules]]", (1, 3), "did you mean `rule`?"),
        (
            "[[rule]]\nmatch = {}\nrole = 'key'\nneeds = 'a'",
            (4, 1),
            "its settings are gives, count",
        ),
        (
            "[[rule]]\nmatch = { class = '{colour}' }\nrole = 'key'\ngives = '{color}'",
            (4, 9),
            "did you mean `{colour}`?",
        ),
        (
            "[[rule]]\nmatch = {}\nrole = 'door'\nspend = 'yes'",
            (4, 9),
            "expected true or false, without quotes",
        ),
        ("[[rule]]\nrole = 'wall'", (1, 1), "expected a line `match = ...`"),
        ("[[allow]]\ncode = 'key-without-doors'", (2, 8), "did you mean `key-without-door`?"),
        ("novelty = 1\nversion = 2", (2, 11), "this gridkeep reads version 1"),
        ("moves = 6", (1, 9), "expected one of 4, 8"),
    ] {
        let error = legend.parse::<Legend>().unwrap_err();
        let spot = error.spot().unwrap();
        assert_eq!(((spot.line, spot.column), spot.note.as_str()), (place, note), "{legend}");
    }
}
