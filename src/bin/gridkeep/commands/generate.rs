use std::fs;
use std::path::{Path, PathBuf};

use gridkeep::MAX_SIDE;
use gridkeep::judge::{Case, Generator, Style};
use gridkeep::report::Failure;

use crate::files::write_together;
use crate::status::Status;
use crate::{console, values};

use super::statement::{self, Statement};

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
    #[arg(long, value_parser = values::named(Style::ALL, Style::name))]
    style: Option<Style>,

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
    let generator = Generator::new(args.statement.problem()?);
    let mut generator = args.style.into_iter().fold(generator, Generator::style);
    if let Some((width, height)) = args.size {
        generator = generator.size(width, height)?;
        let (least, most) = generator.sides().into_inner();
        let sides = format!("the statement's sides are from {least} to {most}");
        if width.max(height) > most && args.out.is_some() {
            return Err(Failure::new(format!(
                "--size {width}x{height} is too large for a test set: {sides}"
            )));
        } else if width.max(height) > most {
            console::warn(&format!(
                "{width}x{height} is larger than a solution need expect: {sides}"
            ));
        }
    }
    let seed = args.seed.unwrap_or_else(statement::fresh_seed);
    if args.seed.is_none() {
        console::to_stderr(&format!("--seed {seed} makes this again\n"));
    }
    match &args.out {
        None => _ = console::print(generator.input(seed).as_bytes())?,
        Some(folder) => write_set(folder, generator.test_set(seed, args.cases.into()))?,
    }
    Ok(Status::Done)
}

fn write_set(folder: &Path, cases: impl Iterator<Item = Case>) -> Result<(), Failure> {
    fs::create_dir_all(folder)
        .map_err(|error| Failure::new(format!("cannot make {}: {error}", folder.display())))?;
    let mut count = 0;
    for Case { name, input, answer, .. } in cases {
        count += 1;
        let path = folder.join(format!("{count:03}-{name}"));
        write_together(&[
            (&path.with_extension("in"), input.as_bytes()),
            (&path.with_extension("out"), answer.as_bytes()),
        ])?;
    }
    console::mention(&format!("Wrote {count} cases to {}", folder.display()));
    Ok(())
}

fn size(text: &str) -> Result<(usize, usize), String> {
    let (width, height) = text.split_once(['x', 'X', ',']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let expected = || format!("expected a width and a height from 1 to {MAX_SIDE}, such as 20x10");
    side(width).zip(side(height)).ok_or_else(expected)
}
