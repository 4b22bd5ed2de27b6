use clap_complete::Shell;

use crate::console;
use crate::status::Status;
use gridkeep::report::Failure;

/// Print the completion script for a shell
///
/// For Bash, add `source <(gridkeep completions bash)` to ~/.bashrc.
#[derive(clap::Args)]
pub struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> Result<Status, Failure> {
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(args.shell, &mut command, name, &mut script);
    console::print(&script)?;
    Ok(Status::Done)
}
