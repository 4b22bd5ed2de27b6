//! What `init` writes down, what it leaves open, and what it keeps.

use gridkeep::check::Verdict::{self, Safe, Undecided, Unwinnable};
use gridkeep::read::{Legend, MemoryFiles, View};
use gridkeep::report::{Draft, Project};
use serde_json::{Value, json};

use crate::editors::Drawing;

const BARE: Value = Value::Null;

fn project(legend: &str, levels: &[String]) -> Project {
    let mut files = MemoryFiles::new().with("game/gridkeep.toml", legend);
    for (number, level) in levels.iter().enumerate() {
        files = files.with(format!("game/{number}.tmx"), level.as_str());
    }
    Project::in_files(files)
}

fn draft(legend: &str, levels: &[String]) -> Draft {
    project(legend, levels).view(View::Top).init(&["game"]).unwrap().remove(0)
}

fn verdict(legend: &str, level: &str) -> Verdict {
    project(legend, &[level.into()]).check("game/0.tmx").next().unwrap().unwrap().verdict()
}

fn level(map: &str, things: &[(char, &str, Value)]) -> String {
    Drawing::new(map, things).tmx("csv")
}

fn with_layer(level: &str, name: &str, tiles: &str) -> String {
    let layer = format!(r#"<layer name="{name}"><data encoding="csv">{tiles}</data></layer>"#);
    level.replace("</map>", &(layer + "</map>"))
}

/// As a user takes every suggestion.
fn uncommented(text: &str) -> String {
    let is_statement = |it: &&str| it.starts_with(['[', '{']) || it.split(' ').nth(1) == Some("=");
    let line = |line: &str| match line.trim_start().strip_prefix("# ").filter(is_statement) {
        Some(statement) => format!("{statement}\n"),
        None => format!("{line}\n"),
    };
    text.lines().map(line).collect()
}

#[test]
fn firm_guesses_state_a_game_and_a_level_that_loses_its_exit_is_caught() {
    let things = [('k', "Key", json!({"colour": "red"})), ('D', "Door", json!({"colour": "red"}))];
    let draft = draft("", &[level("#@kD>#", &things)]);
    assert!(draft.open().is_empty());
    let legend = draft.text().unwrap();
    assert_eq!(verdict(&legend, &level("#@kD>#", &things)), Safe);
    assert_eq!(verdict(&legend, &level("#@kD.#", &things)), Unwinnable);
    let blue = [things[0].clone(), ('D', "Door", json!({"colour": "blue"}))];
    assert_eq!(verdict(&legend, &level("#@kD>#", &blue)), Unwinnable);
}

#[test]
fn a_weak_guess_waits_for_an_answer() {
    let key = ('k', "Key", json!({"key": "red"}));
    for thing in [
        ('x', "Gargoyle", BARE),
        ('x', "SecretWall", BARE),
        ('x', "Platform", BARE),
        ('x', "Stairs", BARE),
        ('x', "Wall", json!({"breakable": true})),
        ('x', "Wall", json!({"oneway": true})),
        ('x', "Wall", json!({"sensor": true})),
        ('x', "Floor", json!({"damage": 5})),
        ('x', "Chest", json!({"locked": true})),
        ('x', "Chest", json!({"contains": "red key"})),
        ('x', "Door", json!({"closed": true})),
        ('x', "Door", json!({"key": "red", "key2": "blue"})),
        ('x', "Door", json!({"key": "red", "count": 2})),
    ] {
        let levels = [level("Wxk@.>#", &[thing.clone(), key.clone(), ('W', "Wall", BARE)])];
        let mut draft = draft("", &levels);
        assert_eq!(draft.open().len(), 1, "{thing:?}");
        let text = draft.text().unwrap();
        assert_eq!(verdict(&text, &levels[0]), Undecided, "{text}");
        assert_eq!(verdict(&uncommented(&text), &levels[0]), Safe, "{text}");
        assert_eq!(draft.picture(0).unwrap().chars().nth(8), Some('?'));
        draft.answer(0, "wall").unwrap();
        assert_eq!(verdict(&draft.text().unwrap(), &levels[0]), Safe);
    }
}

#[test]
fn the_view_and_a_goal_that_some_level_lacks_stay_comments() {
    let levels = [level("#@.>#", &[]), level("#@.$#", &[('$', "Coin", BARE)])];
    let text = project("", &levels).init(&["game"]).unwrap()[0].text().unwrap();
    assert!(text.contains("\n# view = \"top\"\n") && text.contains("\n# goal = "), "{text}");
    assert!(!text.contains("\nview") && !text.contains("\ngoal"), "{text}");
}

#[test]
fn a_tile_that_is_painted_on_the_floor_later_is_noticed() {
    let ground = |tiles| with_layer(&level("#@.>#", &[]), "Ground", tiles);
    let first = draft("", &[ground("1,1,2,3,1")]).text().unwrap();
    assert!(first.contains(r#"tile = "0..2""#), "{first}");
    assert_eq!(verdict(&first, &ground("1,1,2,3,1")), Safe);
    assert_eq!(verdict(&first, &ground("1,1,9,3,1")), Undecided);
    let second = draft(&first, &[ground("1,1,9,3,1")]).text().unwrap();
    assert_eq!(second.strip_prefix(&first).unwrap().matches("[[rule]]").count(), 1);
}

#[test]
fn no_rule_for_floor_takes_in_what_is_added_later() {
    let with_lava = |level: &str, object: &str| {
        level.replace(
            "</objectgroup>",
            &format!(r#"<object {object} x="32" y="0" width="16" height="16"/></objectgroup>"#),
        )
    };
    let nameless = with_lava(&level("#@.>#", &[]), "");
    let mut accepted = draft("", std::slice::from_ref(&nameless));
    accepted.accept_guesses().unwrap();
    let text = accepted.text().unwrap();
    assert_eq!(verdict(&text, &nameless), Safe);
    assert_eq!(verdict(&text, &with_lava(&nameless, r#"type="Lava""#)), Undecided);

    let platforms = |tiles| with_layer(&level("#@.>#", &[]), "Platforms", tiles);
    let mut answered = draft("empty = 'floor'", &[platforms("0,0,1,0,0")]);
    answered.answer(0, "floor").unwrap();
    assert_eq!(verdict(&answered.text().unwrap(), &platforms("0,0,1,0,0")), Safe);
    assert_eq!(verdict(&answered.text().unwrap(), &platforms("0,0,7,0,0")), Undecided);
}

#[test]
fn a_suggested_rule_never_opens_a_lock() {
    for thing in [
        ('>', "Exit", json!({"requires": "gold"})),
        ('>', "Exit", json!({"locked": true})),
        ('.', "Door", json!({"locked": true})),
    ] {
        let levels = [level("#@.>#", std::slice::from_ref(&thing))];
        let text = draft("", &levels).text().unwrap();
        assert_eq!(verdict(&text, &levels[0]), Undecided, "{text}");
        assert_eq!(verdict(&uncommented(&text), &levels[0]), Unwinnable, "{text}");
    }
}

#[test]
fn things_that_differ_only_in_their_levels_keep_their_own_guesses() {
    let things = [('D', "Door", BARE), ('k', "Key", BARE)];
    let levels = [level("#@.D#", &things), level("#@Dk>#", &things)];
    let mut draft = draft("", &levels);
    draft.accept_guesses().unwrap();
    let project = project(&draft.text().unwrap(), &levels);
    let verdicts =
        ["game/0.tmx", "game/1.tmx"].map(|it| project.check(it).next().unwrap().unwrap().verdict());
    assert_eq!(verdicts, [Safe, Unwinnable]);
}

#[test]
fn nothing_is_stated_that_would_change_another_level() {
    let files = MemoryFiles::new()
        .with("a.txt", "#@>#")
        .with("b.txt", "#@$#")
        .with("c.txt", "a.A$\n\n#@#$");
    let project = Project::in_files(files);
    assert!(!project.init(&["a.txt"]).unwrap()[0].text().unwrap().contains("goal"));
    let mut draft = project.init(&["c.txt"]).unwrap().remove(0);
    draft.accept_guesses().unwrap();
    assert_eq!(draft.open().len(), 1);
}

#[test]
fn spent_keys_are_asked_about_where_they_change_only_the_route() {
    let things = [('D', "Door", BARE), ('k', "Key", BARE)];
    let draft = draft("", &[level("#k.@kDD>#", &things)]);
    assert_eq!(draft.open()[0].rule(), "spend-keys = false\n");
}

#[test]
fn a_legend_in_any_form_keeps_every_line_and_gains_nothing_twice() {
    let own = r#"match = { class = "Moat" }, role = "wall""#;
    let table = format!("[[rule]] # mine\n{}", own.replace(", role", "\nrole"));
    let levels = [level("m@g>#", &[('m', "Moat", BARE), ('g', "Gargoyle", BARE)])];
    for legend in [
        table.clone(),
        format!("# My game.\n\n# The moat.\n{table}\n# The end."),
        format!("version = 1 # one\nholding = [\n  'a',\n]\n\n{table}\n").replace('\n', "\r\n"),
        format!("rule = [\n  {{ {own} }}, # mine\n]\nrestart = true"),
        format!("rule = [\n  {{ {own} }} # no comma\n  # ]\n]\n"),
        "'rule' = [\n]\naccept = 'reading'\n[[allow]]\ncode = 'door-bypassed'\n".into(),
        "# Only a comment.".into(),
    ] {
        let text = draft(&legend, &levels).text().unwrap();
        let mut lines = text.lines();
        assert!(legend.lines().all(|own| lines.any(|line| line == own)), "{text}");
        assert_eq!(legend.contains('\r'), text.matches("\r\n").count() == text.lines().count());
        assert_eq!(verdict(&text, &levels[0]), Undecided, "{text}");
        assert_eq!(verdict(&uncommented(&text), &levels[0]), Safe, "{text}");
        assert_eq!(draft(&text, &levels).text().unwrap(), text);
    }
    let text = draft(&format!("rule = [{{ {own} }}] # mine"), &levels).text().unwrap();
    assert!(text.contains(own) && text.contains("# mine") && text.parse::<Legend>().is_ok());
}

#[test]
fn what_is_accepted_joins_what_was() {
    for own in ["", "accept = []", "accept = 'gains-last'", "accept = [\n'gains-last',\n]\n"] {
        let project = Project::in_files(MemoryFiles::new().with("gridkeep.toml", own));
        let mut draft = project.init_bytes(b"#@@>#").unwrap();
        draft.accept_guesses().unwrap();
        assert!(draft.open().is_empty(), "{own}");
        assert_eq!(draft.text().unwrap().contains("gains-last"), own.contains("gains-last"));
    }
}

#[test]
fn a_character_with_no_meaning_is_open() {
    let mut draft = Project::in_files(MemoryFiles::new()).init_bytes(b"#@~>#").unwrap();
    assert!(draft.text().unwrap().contains("# match = { character = \"~\" }"));
    draft.answer(0, "hazard").unwrap();
    assert!(draft.open().is_empty() && draft.failures().is_empty());
}

#[test]
fn levels_under_different_legends_get_a_draft_each() {
    let files = MemoryFiles::new()
        .with("game/one/a.txt", "#@>#")
        .with("game/two/b.txt", "#@>#")
        .with("game/two/gridkeep.toml", "# Two.\n");
    let drafts = Project::in_files(files).init(&["game"]).unwrap();
    let paths: Vec<_> = drafts.iter().map(|it| it.path()).collect();
    assert!(paths[0].ends_with("game/gridkeep.toml") && paths[1].ends_with("two/gridkeep.toml"));
}

#[test]
fn a_legend_is_never_contradicted_or_garbled() {
    let levels = [level("#@.>#", &[])];
    let failure = project("view = 'side'", &levels).view(View::Top).init(&["game"]).unwrap_err();
    assert!(failure.to_string().contains("view = \"side\""));
    let latin = MemoryFiles::new().with("gridkeep.toml", &b"# caf\xe9\n"[..]);
    assert!(
        Project::in_files(latin).init_bytes(b"#@>#").unwrap_err().to_string().contains("UTF-8")
    );
}
