//! Files that are easily misread, with the answers that `tests/data/cases/cases.toml` gives them.

use serde_json::Value;

use crate::gridkeep;

#[test]
fn each_case_gets_its_answer() {
    let all: Value = toml::from_str(include_str!("../data/cases/cases.toml")).unwrap();
    let each = |value: &Value| match value {
        Value::Array(values) => values.clone(),
        Value::Null => Vec::new(),
        value => vec![value.clone()],
    };
    for case in all["case"].as_array().unwrap() {
        let arguments = case["args"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/cases");
        let run = gridkeep("").current_dir(folder).args(arguments).output().unwrap();
        let [out, err] = [run.stdout, run.stderr].map(|it| String::from_utf8(it).unwrap());
        let about = format!("{}: {}\n{out}{err}", case["name"], case["why"]);
        let code = run.status.code().unwrap();
        assert!(each(&case["exit"]).contains(&code.into()) || case["exit"].is_null(), "{about}");

        let is_json = each(&case["args"]).contains(&"--json".into());
        let lines = out.lines().take_while(|_| is_json);
        let lines: Vec<Value> = lines.map(|it| serde_json::from_str(it).unwrap()).collect();
        let field = |key: &str| lines.first()?.pointer(&format!("/{}", key.replace('.', "/")));
        if !case["answer"].is_null() {
            let is_open = field("verdict").is_some_and(|it| it == "undecided");
            let answer = field(if is_open { "likely" } else { "verdict" });
            assert_eq!(answer, Some(&case["answer"]), "{about}");
        }
        for (table, is_equal) in [("json", true), ("not_json", false)] {
            for (key, value) in case[table].as_object().into_iter().flatten() {
                assert_eq!(field(key) == Some(value), is_equal, "{key} of {about}");
            }
        }
        let said = (out.clone() + &err).to_lowercase();
        for text in each(&case["says"]) {
            assert!(said.contains(&text.as_str().unwrap().to_lowercase()), "{text} of {about}");
        }
        assert!(case["lines"].is_null() || case["lines"] == lines.len(), "{about}");
    }
}

#[test]
fn the_hooks_cover_the_extensions_of_every_format() {
    // Unrelated files have these too. They only set off a check of whole folders.
    const SHARED: [&str; 7] = ["txt", "json", "map", "yaml", "yml", "scn", "csv"];
    let patterns: Vec<Vec<&str>> = include_str!("../../.pre-commit-hooks.yaml")
        .lines()
        .filter_map(|line| line.trim().strip_prefix("files:"))
        .map(|pattern| pattern.split(['(', '|', ')']).collect())
        .collect();
    let extensions = gridkeep::read::Format::ALL.iter().flat_map(|format| format.extensions());
    for extension in extensions.filter(|&it| it != "png") {
        assert_eq!(patterns[0].contains(&extension), !SHARED.contains(&extension), "{extension}");
        assert!(patterns[1].contains(&extension), "{extension}");
    }
}

#[test]
fn the_hook_passes_a_commit_of_scenes_that_are_no_levels() {
    let hooks = include_str!("../../.pre-commit-hooks.yaml");
    let entry = hooks.lines().find_map(|line| line.trim().strip_prefix("entry: gridkeep "));
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("menu.tscn", "[gd_scene format=3]\n\n[node name=\"Menu\" type=\"Control\"]\n"),
        ("tools.p8", "pico-8 cartridge\nversion 41\n__lua__\nx=1\n"),
        ("stuck.xsb", "#####\n#$@.#\n#####\n"),
        ("empty.xsb", ""),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    for (files, code) in
        [("menu.tscn", 0), ("menu.tscn tools.p8", 0), ("menu.tscn stuck.xsb", 1), ("empty.xsb", 2)]
    {
        gridkeep(&format!("{} {files}", entry.unwrap())).current_dir(&folder).assert().code(code);
    }
    gridkeep("check menu.tscn").current_dir(&folder).assert().code(2);
}
