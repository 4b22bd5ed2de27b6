use std::fs;
use std::path::{Path, PathBuf};

use gridkeep::MAX_SIDE;
use gridkeep::internals::Family;

use crate::failure::{Failure, warn};
use crate::files::write_together;
use crate::practice::{Problem, SEED_LIMIT, Wishes, designed_cases, seeded_case};
use crate::status::Status;
use crate::{console, values};

use super::statement::{self, ProblemName, Statement, with_problem};

const MOST_CELLS: usize = 1 << 28;

/// Make a random input, or a whole test set with answers
///
/// Within a release, the same arguments and seed give the same bytes on every platform.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    statement: Statement,

    /// The seed [default: a new one each time]
    #[arg(long, value_name = "N", value_parser = statement::seed)]
    seed: Option<u64>,

    /// The kind of map [default: any]
    #[arg(long, value_parser = values::named(Family::ALL, Family::name))]
    style: Option<Family>,

    /// One map of this width and height, such as 20x10, or 20 for a square [default: any that the statement allows]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(usize, usize)>,

    /// Write the judge's designed cases and some random ones to this folder, as NAME.in and NAME.out
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// The number of random cases in the folder
    #[arg(long, value_name = "N", default_value_t = 20, requires = "out")]
    cases: u16,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    with_problem!(args.statement, problem => generate(problem, args))?;
    Ok(Status::Done)
}

fn generate<P: Problem>(problem: &P, args: &Args) -> Result<(), Failure> {
    if let Some((width, height)) = args.size {
        let (least, most) = P::SIDES.into_inner();
        let sides = format!("the statement's sides are from {least} to {most}");
        if width.min(height) < least {
            return Err(Failure::new(format!("--size {width}x{height} is too small: {sides}")));
        } else if width * height == 1 && args.statement.problem == ProblemName::Rooms {
            return Err(Failure::new("--size 1x1 is too small: the statement wants two rooms"));
        } else if width.max(height) > most && args.out.is_some() {
            return Err(Failure::new(format!(
                "--size {width}x{height} is too large for a test set: {sides}"
            )));
        } else if width.max(height) > most {
            warn(&format!("{width}x{height} is larger than a solution need expect: {sides}"));
        }
    }
    let seed = args.seed.unwrap_or_else(statement::fresh_seed);
    if args.seed.is_none() {
        console::to_stderr(&format!("--seed {seed} makes this again\n"));
    }
    let wishes = Wishes { style: args.style, size: args.size };
    let random = |index: u16| seeded_case(problem, wishes, (seed + u64::from(index)) % SEED_LIMIT);
    match &args.out {
        None => Ok(console::print(problem.input(&random(0)).as_bytes()).map(drop)?),
        Some(folder) => {
            let random = (0..args.cases).map(|index| ("random", random(index)));
            write_set(problem, folder, designed_cases(problem).into_iter().chain(random))
        }
    }
}

fn write_set<P: Problem>(
    problem: &P,
    folder: &Path,
    cases: impl Iterator<Item = (&'static str, P::Case)>,
) -> Result<(), Failure> {
    fs::create_dir_all(folder)
        .map_err(|error| Failure::new(format!("cannot make {}: {error}", folder.display())))?;
    let mut count = 0;
    for (name, case) in cases {
        count += 1;
        let path = folder.join(format!("{count:03}-{name}"));
        write_together(&[
            (&path.with_extension("in"), problem.input(&case).as_bytes()),
            (&path.with_extension("out"), problem.answer(&case).as_bytes()),
        ])?;
    }
    console::mention(&format!("Wrote {count} cases to {}", folder.display()));
    Ok(())
}

fn size(text: &str) -> Result<(usize, usize), String> {
    let (width, height) = text.split_once(['x', 'X', ',']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    match side(width).zip(side(height)) {
        Some((width, height)) if width * height <= MOST_CELLS => Ok((width, height)),
        Some(_) => Err(format!("the limit is {MOST_CELLS} cells")),
        None => Err(format!("expected a width and a height from 1 to {MAX_SIDE}, such as 20x10")),
    }
}
