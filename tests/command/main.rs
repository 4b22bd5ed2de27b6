//! The command, run as a user runs it.

mod answers;
mod cases;
mod catalogue;
mod conventions;
mod explanations;
mod generate;
mod init;
mod judge;

mod levels;
#[cfg(target_os = "linux")]
mod limits;
mod manual;
mod pictures;
mod reports;
mod routes;

use snapbox::cmd::{Command, cargo_bin};

/// The command with these arguments, run in the project's root.
fn gridkeep(arguments: &str) -> Command {
    Command::new(cargo_bin!("gridkeep"))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env_remove("CLICOLOR_FORCE")
        .env_remove("COLUMNS")
        .args(arguments.split_whitespace())
        .with_assert(snapbox::Assert::new().action_env("SNAPSHOTS").normalize_paths(false))
}

/// The objects that a run prints, which must end with `code`.
#[track_caller]
fn json_lines(command: Command, code: i32) -> Vec<serde_json::Value> {
    let run = command.assert().code(code);
    let lines = std::str::from_utf8(&run.get_output().stdout).unwrap().lines();
    lines.map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The names in a folder, sorted.
fn listing(folder: impl AsRef<std::path::Path>) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
