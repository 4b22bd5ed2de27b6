use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use gridkeep::MAX_SIDE;
use gridkeep::judge::{Generator, Package, Solution, Style};
use gridkeep::report::Failure;

use crate::files::write_together;
use crate::status::Status;
use crate::{console, interrupt, values};

use super::problem::{self, ProblemArgs};

/// The files of a package that its author is meant to rewrite.
const TO_EDIT: [&str; 2] = ["problem.yaml", "problem_statement/problem.en.tex"];

/// Make a random input, or a whole test set with answers
///
/// Within a release, the same arguments and seed give the same bytes on every platform.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,

    /// The seed [default: a new one each time]
    #[arg(long, value_name = "N", value_parser = problem::seed)]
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

    /// Lay the folder out as a problem package for this judge
    #[arg(long, value_name = "JUDGE", requires = "out", value_parser = values::named(Package::ALL, Package::name))]
    package: Option<Package>,

    /// For custom with --out: a solution that is right, as a source or a command
    #[arg(long, value_name = "PROGRAM")]
    reference: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    // An interrupt waits until the reference is stopped and its folder is gone.
    let deferral = args.reference.is_some().then(interrupt::defer);
    let cancel = deferral.as_ref().map(interrupt::Deferral::cancel).unwrap_or_default();
    let problem = match args.out {
        Some(_) => args.problem.with_answers(args.reference.as_deref(), false, cancel)?,
        None => args.problem.get()?,
    };
    let (least, most) = problem.sides().into_inner();
    let mut generator = Generator::new(problem);
    if let Some(style) = args.style {
        generator = generator.style(style);
    }
    if let Some((width, height)) = args.size {
        generator = generator.size(width, height)?;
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
    let seed = args.seed.unwrap_or_else(problem::fresh_seed);
    if args.seed.is_none() {
        console::to_stderr(&format!("--seed {seed} makes this again\n"));
    }
    let Some(folder) = &args.out else {
        return console::print(generator.input(seed)?.as_bytes()).map(|_| Status::Done);
    };
    let package = args.package.unwrap_or(Package::Plain);
    let mut written = HashSet::new();
    let count = generator.package(package, seed, args.cases.into(), |files| {
        let mut new = Vec::new();
        for (name, text) in files {
            let path = folder.join(name);
            if TO_EDIT.contains(&name.as_str()) && path.exists() {
                console::mention(&format!("Kept {}", path.display()));
            } else {
                new.push((name.clone(), text));
            }
            written.insert(path);
        }
        write(folder, &new)
    })?;
    warn_of_other_cases(&written);
    if package == Package::Kattis {
        add_submission(folder, args.reference.as_deref())?;
    }
    console::mention(&format!("Wrote {count} cases to {}", folder.display()));
    Ok(Status::Done)
}

/// A judge would run those of an earlier set too.
fn warn_of_other_cases(written: &HashSet<PathBuf>) {
    let is_input = |path: &Path| path.extension().is_some_and(|it| it == "in");
    let folders: HashSet<&Path> =
        written.iter().filter(|it| is_input(it)).filter_map(|it| it.parent()).collect();
    let entries = folders.into_iter().flat_map(fs::read_dir).flatten().flatten();
    let others: Vec<PathBuf> =
        entries.map(|it| it.path()).filter(|it| is_input(it) && !written.contains(it)).collect();
    if let Some(first) = others.iter().min() {
        console::warn(&format!(
            "the folder also has inputs that are not of this set, {} in all, such as {}",
            others.len(),
            first.display()
        ));
    }
}

fn write(folder: &Path, files: &[(String, impl AsRef<[u8]>)]) -> Result<(), Failure> {
    let paths: Vec<PathBuf> = files.iter().map(|(name, _)| folder.join(name)).collect();
    for folder in paths.iter().filter_map(|path| path.parent()) {
        fs::create_dir_all(folder)
            .map_err(|error| Failure::new(format!("cannot make {}: {error}", folder.display())))?;
    }
    write_together(&Vec::from_iter(
        paths.iter().zip(files).map(|(path, (_, text))| (&**path, text.as_ref())),
    ))
}

/// Kattis wants an accepted solution, and takes its time limit from that.
fn add_submission(folder: &Path, reference: Option<&Path>) -> Result<(), Failure> {
    if let Some(source) = reference
        && Solution::is_source(source)
        && let (Some(name), Ok(text)) = (source.file_name(), fs::read(source))
    {
        return write(folder, &[(format!("submissions/accepted/{}", name.display()), text)]);
    }
    console::warn("Kattis also wants a right solution in submissions/accepted");
    Ok(())
}

fn size(text: &str) -> Result<(usize, usize), String> {
    let (width, height) = text.split_once(['x', 'X', ',']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let expected = || format!("expected a width and a height from 1 to {MAX_SIDE}, such as 20x10");
    side(width).zip(side(height)).ok_or_else(expected)
}
