use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use gridkeep::read::Reader;

use crate::dialect::Dialect;
use crate::failure::Failure;
use crate::files::{is_same_file, write_whole};
use crate::pictures::PicturePath;
use crate::practice::Problem;
use crate::practice::trial::{Outcome, Plan, try_program};
use crate::report::{Outputs, Report};
use crate::runner::{Allowance, Limits, MEGABYTE, Program, Solution};
use crate::status::Status;
use crate::{console, values, verdict};

use super::statement::{self, ProblemName, Statement, with_problem};
use super::{defend, keys, rooms};

/// Judge your own solution, and shrink an input that it fails
///
/// The program is run on designed cases and then on random ones. This is no sandbox: the program can
/// do whatever you can, so judge only code that you trust.
#[derive(clap::Args)]
#[command(
    override_usage = "gridkeep judge [OPTIONS] <PROBLEM> <SOURCE>\n       gridkeep judge [OPTIONS] <PROBLEM> -- <COMMAND>..."
)]
pub struct Args {
    #[command(flatten)]
    statement: Statement,

    /// A solution in C, C++, Java, Python or Rust
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,

    /// Any other program, with its arguments. No shell comes between
    #[arg(last = true)]
    command: Vec<OsString>,

    /// The seed of the random cases [default: a new one each time]
    #[arg(long, value_name = "N", value_parser = statement::seed)]
    seed: Option<u64>,

    /// Go on with random cases until this long has passed. The designed cases always run
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = values::seconds)]
    time_limit: Duration,

    /// Run exactly this many random cases instead
    #[arg(long, value_name = "N", conflicts_with = "time_limit")]
    cases: Option<usize>,

    /// The time for one run [default: the statement's, and more for Java and Python]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    run_time: Option<Duration>,

    /// The memory for one run [default: the statement's, and more for Java and Python]
    #[arg(long, value_name = "MB", value_parser = values::at_least_one)]
    run_memory: Option<usize>,

    /// Write the failing input to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Write a picture of the failing input and its right answer: .svg, .png or .html
    #[arg(long, value_name = "FILE", value_parser = PicturePath::parser())]
    draw: Option<PicturePath>,

    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let solution: Vec<PathBuf> =
        args.source.iter().cloned().chain(args.command.iter().map(PathBuf::from)).collect();
    if let Some(save) =
        args.save.as_ref().filter(|save| solution.iter().any(|file| is_same_file(save, file)))
    {
        return Err(Failure::new(format!(
            "--save would overwrite the solution, {}",
            save.display()
        )));
    }
    let seed = args.seed.unwrap_or_else(statement::fresh_seed);
    let (outcome, limits) = with_problem!(args.statement, problem => judge(problem, args, seed))?;

    let outputs = Outputs { explain: true, json: false, draw: args.draw.clone() };
    let mut explanation = Report::new("the failing input", &outputs);
    if let Some(fault) = &outcome.fault {
        explain(&args.statement, &fault.input, &mut explanation)?;
    }
    let printed = console::print(&if args.json {
        verdict::json(&outcome, seed)
    } else {
        verdict::text(&outcome, seed, limits, &String::from_utf8_lossy(&explanation.text))
            .into_bytes()
    });
    // The failing input is kept even if the verdict cannot be printed.
    let status = outcome.fault.map_or(Ok(Status::Done), |fault| {
        if let Some(path) = &args.save {
            write_whole(path, fault.input.as_bytes())?;
            console::mention(&format!("Wrote {}", path.display()));
        }
        Ok(explanation.write_pictures(&solution, false, &mut 0).max(Status::Finding))
    });
    printed?;
    status
}

fn judge<P: Problem>(problem: &P, args: &Args, seed: u64) -> Result<(Outcome, Limits), Failure> {
    let solution =
        args.source.as_deref().map_or(Solution::Command(&args.command), Solution::Source);
    let memory = args.run_memory.map(|megabytes| (megabytes as u64).saturating_mul(MEGABYTE));
    let allowance = Allowance { statement: P::LIMITS, time: args.run_time, memory };
    let mut program = Program::prepare(&solution, &allowance)?;
    program.file_stem = (args.statement.dialect()? == Dialect::Usaco).then_some("castle");
    let plan = Plan { seed, duration: args.time_limit, random_cases: args.cases };
    Ok((try_program(problem, &program, &plan)?, program.limits))
}

fn explain(statement: &Statement, input: &str, report: &mut Report<'_>) -> Result<(), Failure> {
    let (reader, input) = (Reader::new(), input.as_bytes());
    match statement.problem {
        ProblemName::Keys => keys::answer_contest(reader.keys(input), report),
        ProblemName::Rooms => {
            let dialect = statement.dialect()?;
            rooms::answer_contest(&reader.dialect(dialect.into()).rooms(input)?, dialect, report);
            Ok(())
        }
        ProblemName::Defend => defend::answer(&reader.defend(input)?, None, Duration::MAX, report),
    }
}
