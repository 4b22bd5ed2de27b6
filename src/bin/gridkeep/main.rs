//! The `gridkeep` command.

mod commands;
mod console;
mod dialect;
mod failure;
mod files;
mod folders;
mod inputs;
mod interrupt;
mod json;
mod levels;
mod pictures;
mod pipeline;
mod practice;
mod report;
mod runner;
mod status;
mod values;
mod verdict;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use commands::{check, defend, generate, judge, keys, legend, rooms, validate};
use status::Status;

const EXIT_CODES: &str = "\
Exit codes:
  0  done
  1  a finding, from check, judge or validate
  2  bad usage or unreadable input
  3  not proven within --time-limit; the best result so far is printed";

/// Exact answers about grid maps.
#[derive(Parser)]
#[command(version, after_help = EXIT_CODES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Use at most this many threads
    #[arg(long, global = true, value_name = "N", value_parser = values::at_least_one, display_order = 900)]
    threads: Option<usize>,
}

#[derive(Subcommand)]
enum Command {
    Keys(keys::Args),
    Rooms(rooms::Args),
    Defend(defend::Args),
    Check(check::Args),
    Legend(legend::Args),
    Judge(judge::Args),
    Gen(generate::Args),
    Validate(validate::Args),
}

fn main() -> ExitCode {
    let status = match Cli::parse().command {
        Command::Keys(args) => keys::run(&args),
        Command::Rooms(args) => rooms::run(&args),
        Command::Defend(args) => defend::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Legend(args) => legend::run(&args),
        Command::Judge(args) => judge::run(&args),
        Command::Gen(args) => generate::run(&args),
        Command::Validate(args) => validate::run(&args),
    };
    let status = status.unwrap_or_else(|failure| {
        failure.report(None);
        Status::Failed
    });
    console::end_progress();
    status.into()
}
