use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use gridkeep::judge::{Judge, Judgement, Solution};
use gridkeep::report::Failure;

use crate::files::{Protected, write_whole};
use crate::pictures::PicturePath;
use crate::printout::{Outputs, Printout};
use crate::status::Status;
use crate::{console, interrupt, values};

use super::statement::{self, Statement};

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
    let solution = Protected::new(&solution);
    if let Some(save) = args.save.as_ref().filter(|save| solution.contains(save)) {
        return Err(Failure::new(format!(
            "--save would overwrite the solution, {}",
            save.display()
        )));
    }
    let judgement = judge(args)?;
    let text = match args.json {
        true => judgement.json() + "\n",
        false => console::for_stdout(&judgement.explain(console::columns())),
    };
    let printed = console::print(text.as_bytes());
    // The failing input is kept even if the verdict cannot be printed.
    let status = judgement.failing_input().map_or(Ok(Status::Done), |input| {
        if let Some(path) = &args.save {
            write_whole(path, input.as_bytes())?;
            console::mention(&format!("Wrote {}", path.display()));
        }
        let outputs = Outputs { draw: args.draw.clone(), ..Outputs::default() };
        let mut pictures = Printout::new("the failing input", &outputs);
        judgement.reports().iter().for_each(|report| pictures.draw(&**report));
        Ok(pictures.write_pictures(&solution, false, &mut 0).max(Status::Finding))
    });
    printed?;
    status
}

fn judge(args: &Args) -> Result<Judgement, Failure> {
    // An interrupt waits until the program is stopped and its folder is gone.
    let deferral = interrupt::defer();
    let judge =
        Judge::new(args.statement.problem()?, args.seed.unwrap_or_else(statement::fresh_seed))
            .time_limit(args.time_limit)
            .cancel(deferral.cancel())
            .on_progress(|message| console::progress(|| message.into()));
    let memory = args.run_memory.map(|megabytes| (megabytes as u64).saturating_mul(1 << 20));
    let judge = args.cases.into_iter().fold(judge, Judge::cases);
    let judge = args.run_time.into_iter().fold(judge, Judge::run_time);
    let judge = memory.into_iter().fold(judge, Judge::run_memory);
    judge.judge(args.source.as_deref().map_or(Solution::Command(&args.command), Solution::Source))
}
