//! `init` on the disk.

use std::fs;
use std::path::Path;

use crate::{gridkeep, listing};

fn cave() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("levels")).unwrap();
    let cave = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/cave/cave.tmx");
    fs::copy(cave, folder.path().join("levels/cave.tmx")).unwrap();
    folder
}

fn run(folder: &Path, arguments: &str, code: i32) -> String {
    let run = gridkeep(arguments).current_dir(folder).assert().code(code);
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn a_game_is_stated_in_two_steps() {
    let folder = cave();
    let (here, legend) = (folder.path(), folder.path().join("levels/gridkeep.toml"));
    let draft = run(here, "legend --draft --view top levels", 0);
    assert!(run(here, "init --view top levels", 3).contains("Gargoyle"));
    assert_eq!(fs::read_to_string(&legend).unwrap(), draft);
    assert!(run(here, "init levels/cave.tmx", 3).contains("needs nothing new"));
    run(here, "check levels", 3);

    let answered = ["[[rule]]", "match", "role"]
        .iter()
        .fold(draft, |text, it| text.replace(&format!("\n# {it}"), &format!("\n{it}")));
    fs::write(&legend, &answered).unwrap();
    run(here, "init", 0);
    assert_eq!(fs::read_to_string(&legend).unwrap(), answered);
    run(here, "check levels", 1);
    assert_eq!(listing(here), ["levels"]);
    assert_eq!(listing(here.join("levels")), ["cave.tmx", "gridkeep.toml"]);
}

#[test]
fn the_legend_that_applies_is_extended() {
    let folder = cave();
    fs::write(folder.path().join("gridkeep.toml"), "# Ours.\nrestart = true\n").unwrap();
    run(&folder.path().join("levels"), "init --view top", 3);
    let text = fs::read_to_string(folder.path().join("gridkeep.toml")).unwrap();
    assert!(text.starts_with("# Ours.\nrestart = true\n") && text.contains("\nview = \"top\"\n"));
    assert_eq!(listing(folder.path().join("levels")), ["cave.tmx"]);
    run(folder.path(), "init levels --legend other.toml", 3);
    assert_eq!(listing(folder.path()), ["gridkeep.toml", "levels", "other.toml"]);
}

#[test]
fn nothing_is_written_over_a_broken_legend_or_for_no_level() {
    let folder = cave();
    for path in ["absent", "absent.tmx"] {
        run(folder.path(), &format!("init {path}"), 2);
    }
    assert_eq!(listing(folder.path()), ["levels"]);
    fs::write(folder.path().join("gridkeep.toml"), "view = top").unwrap();
    run(folder.path(), "init", 2);
    assert_eq!(fs::read_to_string(folder.path().join("gridkeep.toml")).unwrap(), "view = top");
}

#[test]
fn a_level_need_not_have_all_that_init_found_in_others() {
    let run = gridkeep("check examples/levels/vault.txt").assert().code(0);
    assert_eq!(run.get_output().stderr, b"");
}

#[test]
fn a_jump_is_written_down_and_then_holds_for_every_question() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, legend) = (folder.path(), folder.path().join("gridkeep.toml"));
    fs::write(folder.join("a.txt"), "@.$>\n####\n").unwrap();
    for question in ["check", "route", "keys"] {
        run(folder, &format!("{question} a.txt --view side"), 2);
        run(folder, &format!("{question} a.txt --jump 0,4"), 2);
    }
    assert!(run(folder, "check a.txt --jump 2,4", 3).contains("`size`"));
    let draft = run(folder, "legend --draft a.txt --jump 2,4", 0);
    run(folder, "init --jump 2,4", 3);
    assert_eq!(fs::read_to_string(&legend).unwrap(), draft);
    fs::write(&legend, draft.replace("# size", "size")).unwrap();
    for question in ["check", "route", "keys", "rooms", "legend"] {
        run(folder, &format!("{question} a.txt"), 0);
    }
}
