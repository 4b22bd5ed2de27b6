use gridkeep::check::Verdict;
use gridkeep::report::{Failure, Project, Reading};

use crate::printout::Printout;
use crate::status::Status;

use super::solve::{self, Outcome, Question, SolveArgs};

/// Prove that levels can be won, and cannot be lost by accident
///
/// Takes files, folders, or a stream of text maps with blank lines between them. The verdict is
/// safe (exit code 0), softlock or unwinnable (1), or undecided (3). It is undecided while anything
/// about the game is open: `gridkeep init` writes a legend that states it.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    solve: SolveArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    args.solve.levels.refuse_contest("check")?;
    solve::run(&args.solve, &args.solve.project()?, &CHECK)
}

const CHECK: Question = Question {
    verb: "Checked",
    outcomes: ["safe", "softlock", "unwinnable", "undecided"],
    must_finish: true,
    read: |project, source| project.read(source),
    may_be_slow: Project::may_check_slowly,
    answer,
};

fn answer(
    project: &Project,
    reading: Reading,
    printout: &mut Printout<'_>,
) -> Result<Outcome, Failure> {
    let report = project.check_level(reading)?;
    printout.add(&report);
    let status = match report.verdict() {
        Verdict::Safe => Status::Done,
        Verdict::Undecided => Status::Undecided,
        Verdict::Softlock | Verdict::Unwinnable => Status::Finding,
    };
    let has_warnings = report.has_warnings() && report.assumptions().is_empty();
    Ok(Outcome { is_one_line: false, name: report.verdict().name(), status, has_warnings })
}
