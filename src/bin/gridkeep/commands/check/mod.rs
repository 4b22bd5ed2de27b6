mod checker;
mod json;
mod stream;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use gridkeep::read::{ErrorKind, Format};

use crate::failure::Failure;
use crate::folders;
use crate::inputs::{self, Input, Inputs};
use crate::levels::{LevelArgs, Shelf, Source};
use crate::report::{Outputs, Report};
use crate::status::Status;

use checker::{Checker, Rules};

/// Prove that levels can be won, and cannot be lost by accident
///
/// Takes files, folders, or a stream of text maps with blank lines between them. The verdict is
/// safe (exit code 0), softlock or unwinnable (1), or undecided (3).
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    outputs: Outputs,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    levels: LevelArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    args.levels.refuse_contest("check")?;
    let listing = folders::expand(
        &args.inputs.files,
        args.levels.from == Some(Source::Level(Format::Image)),
    )?;
    let shelf = Shelf::new(&args.levels, args.inputs.reader())?;
    let (checker, threads) = (Checker::new(&args.rules, shelf), args.inputs.threads());
    let others = AtomicUsize::new(listing.skipped_images);
    let check_file = |input: Input<'_>, report: &mut Report<'_>| {
        // The exit code must speak for every file.
        report.outlives_reader = true;
        let binding = checker.shelf.bind(input.path)?;
        let is_doubtful = input.path.is_some_and(|path| listing.doubtful.contains(path));
        for loaded in binding.reader.levels(input.bytes) {
            if is_doubtful && loaded.as_ref().is_err_and(|it| it.kind() == ErrorKind::NotALevel) {
                others.fetch_add(1, Relaxed);
            } else {
                checker.answer(loaded, &binding, input.path, report);
            }
        }
        Ok(())
    };
    let status = match &listing.files[..] {
        [only] if !listing.has_folder && args.outputs.draw.is_none() => {
            stream::check(&checker, only, &args.outputs, threads)?
        }
        files => {
            let has_headings = files.len() > 1 || listing.has_folder;
            inputs::answer_files(files, has_headings, threads, &args.outputs, check_file)?
        }
    };
    checker.shelf.warn_of_idle_rules();
    checker.summarise(status, others.into_inner(), listing.has_folder, args.outputs.json)
}
