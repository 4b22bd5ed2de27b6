use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use gridkeep::judge::{Judge, Problem, Solution};
use gridkeep::report::{Failure, Report};

use crate::files::{Protected, write_whole};
use crate::pictures::PicturePath;
use crate::printout::{Outputs, Printout};
use crate::status::Status;
use crate::{console, interrupt, values};

use super::problem::{self, ProblemArgs};

/// Of the files in a folder that are passed over.
const MOST_NAMED: usize = 30;

/// Judge a solution and shrink an input that it fails, or grade a folder of them
///
/// The program is run on designed cases and then on random ones. This is no sandbox: the program can
/// do whatever you can, so judge only code that you trust.
#[derive(clap::Args)]
#[command(
    override_usage = "gridkeep judge [OPTIONS] <PROBLEM> <SOURCE>\n       gridkeep judge [OPTIONS] <PROBLEM> -- <COMMAND>...\n       gridkeep judge [OPTIONS] <PROBLEM> <FOLDER>\n       gridkeep judge <PROBLEM> --statement\n       gridkeep judge --list",
    mut_arg("problem", |problem| problem.index(1).required(false).required_unless_present("list"))
)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,

    /// A solution in C, C++, Go, Java, JavaScript, Kotlin, Python or Rust, or a folder of them
    #[arg(index = 2, required_unless_present_any = ["command", "list", "statement"], conflicts_with = "command")]
    source: Option<PathBuf>,

    /// Any other program, with its arguments. No shell comes between
    #[arg(index = 3, last = true)]
    command: Vec<OsString>,

    /// For custom: a solution that is right, as a source or a command
    #[arg(long, value_name = "PROGRAM")]
    reference: Option<PathBuf>,

    /// Judge by each NAME.in and NAME.out in this folder. Any problem number, or custom, will do
    #[arg(long, value_name = "FOLDER")]
    samples: Option<PathBuf>,

    /// Print the problem's rules, input and limits, and a worked example
    #[arg(long, conflicts_with_all = ["source", "command", "list", "csv", "save"])]
    statement: bool,

    /// Print the catalogue of problems
    #[arg(long, conflicts_with_all = ["problem", "csv"])]
    list: bool,

    /// The seed of the random cases [default: a new one each time]
    #[arg(long, value_name = "N", value_parser = problem::seed)]
    seed: Option<u64>,

    /// Go on with random cases until this long has passed, and give the largest cases as long [default: 4]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time_limit: Option<Duration>,

    /// Run all designed cases and exactly this many random ones instead [default for a folder: 20]
    #[arg(long, value_name = "N", conflicts_with = "time_limit")]
    cases: Option<usize>,

    /// Stop shrinking and diagnosing a failure after this long [default: 7, or 3 for each program of a folder]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    shrink_time: Option<Duration>,

    /// The processor time for one run [default: the statement's, and more for slower languages]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    run_time: Option<Duration>,

    /// The memory for one run [default: the statement's, and more for slower languages]
    #[arg(long, value_name = "MB", value_parser = values::at_least_one)]
    run_memory: Option<usize>,

    /// Let a source read its input from a file of this name
    #[arg(long, value_name = "NAME", conflicts_with = "command")]
    input_file: Option<PathBuf>,

    /// Let a source write its output to a file of this name
    #[arg(long, value_name = "NAME", conflicts_with = "command")]
    output_file: Option<PathBuf>,

    /// Write the failing input to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Write a picture of the failing input and its right answer: .svg, .png or .html
    #[arg(long, value_name = "FILE", value_parser = PicturePath::parser())]
    draw: Option<PicturePath>,

    /// Print each verdict as JSON
    #[arg(long)]
    json: bool,

    /// Print the verdicts as a table for a spreadsheet
    #[arg(long, conflicts_with_all = ["json", "command", "save", "draw"])]
    csv: bool,

    #[arg(from_global)]
    threads: Option<usize>,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    match args.source.as_deref() {
        _ if args.list => list(args.json),
        _ if args.statement => statement(args),
        Some(folder) if folder.is_dir() => grade(args, &sources_in(folder)?),
        Some(source) if args.csv => grade(args, &[source.into()]),
        _ => judge_one(args),
    }
}

fn list(is_json: bool) -> Result<Status, Failure> {
    let problems = Problem::numbers().filter_map(|number| Problem::find(&number.to_string()));
    let texts =
        problems.map(|it| if is_json { it.json() } else { it.explain(console::columns()) } + "\n");
    console::print((texts.collect::<String>().trim_end().to_owned() + "\n").as_bytes())
        .map(|_| Status::Done)
}

fn statement(args: &Args) -> Result<Status, Failure> {
    let statement = args.problem.get()?.statement()?;
    let text = match args.json {
        true => statement.json() + "\n",
        false => console::for_stdout(&statement.explain(console::columns())),
    };
    console::print(text.as_bytes())?;
    Ok(draw(args, "the example", statement.reports(), &Protected::new(&[])))
}

fn draw(args: &Args, name: &str, reports: &[Box<dyn Report>], inputs: &Protected<'_>) -> Status {
    let outputs = Outputs { draw: args.draw.clone(), ..Outputs::default() };
    let mut pictures = Printout::new(name, &outputs);
    for report in reports {
        pictures.draw(&**report);
    }
    pictures.write_pictures(inputs, false, &mut 0)
}

fn grade(args: &Args, sources: &[PathBuf]) -> Result<Status, Failure> {
    if args.save.is_some() || args.draw.is_some() {
        return Err(Failure::new(
            "--save and --draw are for one program; for a folder, --json has each failing input",
        ));
    } else if args.time_limit.is_some() {
        console::warn(
            "--time-limit has no effect here, since every program gets the same cases: --cases sets how many",
        );
    }
    let show = |done| console::progress(|| format!("{}grading", console::bar(done, sources.len())));
    let grades =
        with_judge(args, |judge| judge.grade(sources, values::threads(args.threads), show))?;
    let text = match (args.json, args.csv) {
        (true, _) => grades.json(),
        (_, true) => grades.csv(),
        _ => console::for_stdout(&grades.explain(console::columns())),
    };
    console::print(text.as_bytes())?;
    Ok(if grades.are_all_accepted() { Status::Done } else { Status::Finding })
}

/// Those in its subfolders too, in the order of their names. Hidden files are passed over.
fn sources_in(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0
            || !entry.file_name().to_string_lossy().starts_with(['.'])
                && !["__MACOSX", "__pycache__", "desktop.ini", "Thumbs.db"]
                    .iter()
                    .any(|it| entry.file_name() == *it)
    };
    let (mut sources, mut others) = (Vec::new(), Vec::new());
    for entry in
        walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown)
    {
        let path = entry.map_err(Failure::new)?.into_path();
        if Solution::is_source(&path) && path.is_file() {
            sources.push(path);
        } else if !path.is_dir() {
            others.push(path.display().to_string());
        }
    }
    if !others.is_empty() {
        let rest = others.split_off(others.len().min(MOST_NAMED)).len();
        let more = if rest == 0 { String::new() } else { format!(" and {rest} more") };
        console::warn(&format!(
            "passed over what is not a source in a known language: {}{more}",
            others.join(", ")
        ));
    }
    if sources.is_empty() {
        return Err(
            Failure::new("this folder has no source to judge").about(&folder.display().to_string())
        );
    }
    Ok(sources)
}

fn judge_one(args: &Args) -> Result<Status, Failure> {
    let reference = args.reference.as_deref().map(problem::words_of).transpose()?;
    let words = args.command.iter().chain(reference.iter().flatten()).map(Path::new);
    let mut solution: Vec<PathBuf> =
        words.chain(args.source.as_deref()).chain(args.problem.file()).map(PathBuf::from).collect();
    let samples = args.samples.iter().flat_map(std::fs::read_dir).flatten().flatten();
    solution.extend(samples.map(|entry| entry.path()));
    let solution = Protected::new(&solution);
    if let Some(save) = args.save.as_ref().filter(|save| solution.contains(save)) {
        return Err(Failure::new(format!(
            "--save would overwrite the solution or its problem, {}",
            save.display()
        )));
    }
    if args.draw.is_some() && args.problem.listed().is_none() {
        return Err(Failure::new("only the problems of the catalogue have pictures to --draw"));
    }
    let program = args.source.as_deref().map_or(Solution::Command(&args.command), Solution::Source);
    let show = |message: &str| console::progress(|| message.into());
    let judgement = with_judge(args, |judge| judge.judge(program, show))?;
    if let Some(failure) = judgement.build_failure() {
        console::print(if args.json { judgement.json() + "\n" } else { String::new() }.as_bytes())?;
        return Err(failure.clone());
    }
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
        if args.draw.is_some() && judgement.reports().is_empty() {
            console::warn("a sample has no picture to --draw");
        }
        Ok(draw(args, "the failing input", judgement.reports(), &solution).max(Status::Finding))
    });
    printed?;
    status
}

fn with_judge<T>(
    args: &Args,
    work: impl FnOnce(&Judge) -> Result<T, Failure>,
) -> Result<T, Failure> {
    // An interrupt waits until the programs are stopped and their folders are gone.
    let deferral = interrupt::defer();
    let problem = args.problem.with_answers(
        args.reference.as_deref(),
        args.samples.is_some(),
        deferral.cancel(),
    )?;
    let mut judge = Judge::new(problem, args.seed.unwrap_or_else(problem::fresh_seed));
    judge.time_limit = args.time_limit;
    judge.cases = args.cases;
    judge.shrink_time = args.shrink_time;
    judge.run_time = args.run_time;
    judge.run_memory = args.run_memory.map(|megabytes| (megabytes as u64).saturating_mul(1 << 20));
    judge.input_file = args.input_file.clone();
    judge.output_file = args.output_file.clone();
    judge.samples = args.samples.clone();
    judge.cancel = deferral.cancel();
    work(&judge)
}
