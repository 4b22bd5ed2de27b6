//! The `gridkeep` command: arguments, the terminal and exit codes. The answers are the library's.

mod commands;
mod console;
mod dialect;
mod files;
mod inputs;
mod interrupt;
mod levels;
mod memory;
mod pictures;
mod pipeline;
mod printout;
mod publish;
mod status;
mod values;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use commands::{
    check, completions, defend, generate, init, judge, keys, legend, man, rooms, route, validate,
};
use status::Status;

/// Exact answers about grid maps.
#[derive(Parser)]
#[command(version, after_help = exit_codes(), max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Use at most this many threads
    #[arg(long, global = true, value_name = "N", value_parser = values::at_least_one, display_order = 900)]
    threads: Option<usize>,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    Keys(keys::Args),
    Rooms(rooms::Args),
    Defend(defend::Args),
    Init(init::Args),
    Check(check::Args),
    Route(route::Args),
    Legend(legend::Args),
    Judge(judge::Args),
    Gen(generate::Args),
    Validate(validate::Args),
    Completions(completions::Args),
    Man(man::Args),
}

fn exit_codes() -> String {
    let lines = Status::ALL.map(|status| format!("\n  {}  {}", status.code(), status.meaning()));
    format!("Exit codes:{}", lines.concat())
}

/// Only the command that runs has its flags built. Help and errors may speak of all commands.
fn arguments() -> Cli {
    // The shells of Windows leave `*.tmx` to the program.
    Cli::try_parse_from(wild::args_os()).unwrap_or_else(|_| {
        let mut whole = Cli::command();
        whole.build();
        let matches = whole.get_matches_from(wild::args_os());
        Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    })
}

fn main() -> ExitCode {
    interrupt::outlive_the_file_size_limit();
    let status = match arguments().command {
        Command::Keys(args) => keys::run(&args),
        Command::Rooms(args) => rooms::run(&args),
        Command::Defend(args) => defend::run(&args),
        Command::Init(args) => init::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Route(args) => route::run(&args),
        Command::Legend(args) => legend::run(&args),
        Command::Judge(args) => judge::run(&args),
        Command::Gen(args) => generate::run(&args),
        Command::Validate(args) => validate::run(&args),
        Command::Completions(args) => completions::run(&args, Cli::command()),
        Command::Man(_) => man::run(Cli::command()),
    };
    let status = status.unwrap_or_else(|failure| {
        console::to_stderr(&failure.explain());
        Status::Failed
    });
    console::end_progress();
    status.into()
}
