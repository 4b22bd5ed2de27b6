//! Fills in printouts on several threads, and puts them out in the order of their inputs.

use std::path::{Path, PathBuf};

use gridkeep::report::Failure;

use crate::files::Protected;
use crate::inputs::{self, Inputs, STANDARD_INPUT};
use crate::pipeline::{self, Submit};
use crate::printout::{Outputs, Printout};
use crate::status::Status;
use crate::{console, memory};

/// A printout on each of the inputs.
pub fn each_input(
    inputs: &Inputs,
    outputs: &Outputs,
    answer: impl Fn(&Path, &mut Printout<'_>) -> Result<(), Failure> + Sync,
) -> Result<Status, Failure> {
    let has_several = inputs.files.len() > 1;
    // Counting the processors takes two dozen system calls.
    let threads = if has_several { inputs.threads() } else { 1 };
    each_file(&inputs.files, has_several, threads, outputs, answer)
}

/// One printout on all the files of a world, which goes by the name of the first.
pub fn world(
    files: &[PathBuf],
    outputs: &Outputs,
    answer: impl Fn(&mut Printout<'_>) -> Result<(), Failure> + Sync,
) -> Result<Status, Failure> {
    if files.iter().any(|path| path == STANDARD_INPUT) {
        return Err(Failure::new("--world reads files and folders, and not standard input"));
    }
    each_file(&files[..1], false, 1, outputs, |path, printout| {
        memory::blame(&inputs::name(path));
        answer(printout)
    })
}

/// Has `answer` fill in a printout on each file. If it fails, the failure is all that goes out.
pub fn each_file(
    files: &[PathBuf],
    has_headings: bool,
    threads: usize,
    outputs: &Outputs,
    answer: impl Fn(&Path, &mut Printout<'_>) -> Result<(), Failure> + Sync,
) -> Result<Status, Failure> {
    let names: Vec<String> = files.iter().map(|path| inputs::name(path)).collect();
    let printout_on = |index: usize| {
        console::progress(|| {
            format!("{}working on {}", console::bar(index, files.len()), names[index])
        });
        let mut printout = Printout::new(&names[index], outputs);
        if let Err(failure) = answer(&files[index], &mut printout) {
            printout = Printout::new(&names[index], outputs);
            printout.fail(&failure);
        }
        if has_headings {
            printout.add_heading(index == 0);
        }
        printout
    };
    in_order(files, threads.min(files.len()), |submit| {
        for index in 0..files.len() {
            if !submit(Box::new(move || printout_on(index))) {
                break;
            }
        }
    })
}

/// Puts out the printouts that the jobs from `feed` make about `files`, in order.
pub fn in_order<'a>(
    files: &[PathBuf],
    threads: usize,
    feed: impl FnOnce(Submit<'_, 'a, Printout<'a>>),
) -> Result<Status, Failure> {
    let (mut worst, mut pictures, mut failure) = (Status::Done, 0, None);
    let inputs = Protected::new(files);
    pipeline::run(threads, feed, |printout| {
        let goes_on = printout.outlives_reader;
        console::to_stderr(&printout.remarks);
        let is_read =
            console::print(printout.text.as_bytes()).map_err(|error| failure = Some(error));
        worst = worst.max(printout.status).max(printout.write_pictures(
            &inputs,
            files.len() > 1,
            &mut pictures,
        ));
        is_read.is_ok_and(|is_read| is_read || goes_on)
    });
    failure.map_or(Ok(worst), Err)
}
