//! The commands, outputs, legends and examples in the manual are what the program does.

use std::path::PathBuf;

use gridkeep::check::Code;
use gridkeep::read::Legend;

use crate::{gridkeep, json_lines};

fn pages() -> Vec<(PathBuf, String)> {
    let root = PathBuf::from(env!("CARGO_MANIFEST_DIR"));
    let paths = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
        .chain([root.join("README.md")]);
    paths
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap().replace('\r', "")))
        .collect()
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split(&format!("```{language}\n"))
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
        .collect()
}

/// `SNAPSHOTS=overwrite` writes the outputs into the pages.
#[test]
fn each_command_prints_what_the_manual_shows() {
    for (path, page) in pages() {
        let mut renewed = page.clone();
        for block in blocks(&page, "console") {
            let command = block.lines().next().unwrap();
            let run = gridkeep(command.strip_prefix("$ gridkeep ").unwrap()).output().unwrap();
            let printed = format!(
                "{command}\n{}{}",
                String::from_utf8_lossy(&run.stderr),
                String::from_utf8_lossy(&run.stdout)
            );
            renewed = renewed.replace(&format!("{block}```"), &format!("{printed}```"));
        }
        if std::env::var("SNAPSHOTS").is_ok_and(|it| it == "overwrite") {
            std::fs::write(path, renewed).unwrap();
        } else {
            assert_eq!(page, renewed, "{}", path.display());
        }
    }
}

/// The arguments of each command in a block of shell, without its redirection or its comment.
fn suggested_commands() -> Vec<Vec<String>> {
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/");
    let mut commands = Vec::new();
    for (_, page) in pages() {
        for line in blocks(&page, "sh").concat().lines() {
            let line = line.replace("cargo run --release --", "gridkeep");
            let Some(command) = line.strip_prefix("gridkeep ") else { continue };
            let words = command.split_whitespace().take_while(|word| ![">", "#"].contains(word));
            let words: Vec<String> = words.map(|it| it.replace("examples/", examples)).collect();
            if !commands.contains(&words) {
                commands.push(words);
            }
        }
    }
    commands
}

#[test]
fn each_command_that_the_manual_suggests_runs() {
    let (folder, mut commands) = (tempfile::tempdir().unwrap(), suggested_commands());
    std::fs::create_dir(folder.path().join("levels")).unwrap();
    let cellar = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/levels/cellar.tmx");
    std::fs::copy(cellar, folder.path().join("levels/cellar.tmx")).unwrap();
    std::fs::write(folder.path().join("gridkeep.toml"), "spend-keys = false").unwrap();
    commands.retain(|words| words[0] != "judge");
    assert!(commands.len() > 5);
    for words in commands {
        gridkeep("").args(words).current_dir(&folder).assert().success();
    }
}

/// A solution with `wrong` in its name is caught, and any other is accepted.
#[test]
#[ignore = "needs gcc, g++ and Python"]
fn each_judge_command_that_the_manual_suggests_gives_its_verdict() {
    let (folder, mut commands) = (tempfile::tempdir().unwrap(), suggested_commands());
    std::fs::create_dir(folder.path().join("submissions")).unwrap();
    let solution = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/catalogue/2667.cpp");
    std::fs::copy(solution, folder.path().join("submissions/ann.cpp")).unwrap();
    commands.retain(|words| words[0] == "judge" && !words.iter().any(|it| it == "--statement"));
    assert!(commands.len() >= 5);
    for words in commands {
        let (code, verdict) = match words.iter().any(|word| word.ends_with("_wrong.py")) {
            true => (1, "wrong-answer"),
            false => (0, "accepted"),
        };
        let quick = gridkeep("judge --seed 1 --cases 1 --shrink-time 1 --run-time 60");
        let run = quick.args(&words[1..]).current_dir(&folder).assert().code(code);
        assert!(String::from_utf8_lossy(&run.get_output().stdout).contains(verdict), "{words:?}");
    }
}

#[test]
fn each_legend_in_the_manual_is_valid() {
    let page = include_str!("../../docs/legends.md").replace('\r', "");
    let legends = blocks(&page, "toml");
    assert!(!legends.is_empty());
    legends.into_iter().for_each(|legend| _ = legend.parse::<Legend>().unwrap());
}

#[test]
fn each_code_is_documented_with_an_example_that_gives_it() {
    for code in Code::ALL.iter().map(|code| code.name()) {
        let mut rows = concat!(
            include_str!("../../docs/check.md"),
            include_str!("../../docs/mechanics.md"),
            include_str!("../../docs/platformers.md"),
            include_str!("../../docs/worlds.md")
        )
        .lines();
        let is_in = |page: &str| page.contains(&format!("| `{code}` |"));
        let legend = if is_in(include_str!("../../docs/check.md")) {
            ""
        } else if is_in(include_str!("../../docs/platformers.md")) {
            "--legend examples/platformer/gridkeep.toml"
        } else {
            "--legend examples/mechanics/gridkeep.toml"
        };
        let row = rows.find(|row| row.starts_with(&format!("| `{code}` |"))).expect(code);
        let example: Vec<&str> =
            row.split('|').nth(2).unwrap().split('`').skip(1).step_by(2).collect();
        if let [map, flags @ ..] = &example[..] {
            let run = || {
                gridkeep(&format!("check --json --deny-warnings {legend}"))
                    .args(flags)
                    .stdin(map.replace('/', "\n"))
            };
            assert_eq!(json_lines(run(), 1)[0]["findings"][0]["code"], code);
        }
    }
}
