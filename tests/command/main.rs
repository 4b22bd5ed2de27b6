//! The command, run as a user runs it.

mod answers;
mod conventions;

use snapbox::cmd::{Command, cargo_bin};

/// The command with these arguments, run in the project's root.
fn gridkeep(arguments: &str) -> Command {
    Command::new(cargo_bin!("gridkeep"))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env_remove("CLICOLOR_FORCE")
        .args(arguments.split_whitespace())
        .with_assert(snapbox::Assert::new().action_env("SNAPSHOTS").normalize_paths(false))
}
