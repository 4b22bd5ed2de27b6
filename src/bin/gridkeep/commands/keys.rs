use crate::inputs::{Inputs, Report};
use crate::status::Status;

/// Count the treasure that can be collected behind keys and doors
///
/// The input is the number of cases, and then for each case `height width`, the rows, and the keys
/// held at the start (lower-case letters, or 0). In a row, `*` is a wall, `.` floor, `$` treasure, a
/// lower-case letter a key and its capital the door. The player starts outside.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: &Args) -> Status {
    args.inputs.answer_each(|_, input| {
        let mut report = Report::default();
        for map in args.inputs.reader().keys(input) {
            report.text += &format!("{}\n", map?.solve().collected);
        }
        Ok(report)
    })
}
