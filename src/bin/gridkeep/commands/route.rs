use gridkeep::Pos;
use gridkeep::report::{Failure, Project, Reading, Report};

use crate::printout::Printout;
use crate::status::Status;
use crate::values;

use super::solve::{self, Outcome, Question, SolveArgs};

/// Find the fewest steps that win a level, and prove it
///
/// Takes what check takes. Each cell walked, slid or pushed into is a step; opening, flipping and a
/// portal's jump are free. Where a legend gives floor a cost, or moves are octile, the route is that of
/// the least cost. The exit code is 0 for a proven route, 1 if there is none, and 3 if a limit
/// was reached, when the best route so far is printed with its lower bound.
///
/// It also takes the input of BOJ 1194: `height width`, then rows with `0` for the start and `1` for
/// exits. It then prints the steps, or -1. For a Moving AI scenario (.scen) it prints the cost of each
/// query on a line, and with --explain the path too.
#[derive(clap::Args)]
#[command(mut_arg("explain", |it| it.conflicts_with(clap::builder::Resettable::Reset)))]
pub struct Args {
    /// Make this cell the goal; in a world, also MAP:X,Y
    #[arg(long, value_name = "X,Y", value_parser = target, conflicts_with = "goal", allow_hyphen_values = true)]
    to: Option<(Option<String>, Pos)>,

    /// Make every start a player: they move one at a time and share their keys, and their steps add up
    #[arg(long, conflicts_with = "start")]
    team: bool,

    #[command(flatten)]
    solve: SolveArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let project = args.solve.project()?.team(args.team);
    let project = match &args.to {
        Some((Some(map), cell)) => project.to_in(map, *cell),
        Some((None, cell)) => project.to(*cell),
        None => project,
    };
    solve::run(&args.solve, &project, &ROUTE)
}

const PROVEN: &str = "proven";
const UNPROVEN: &str = "not proven the shortest";
const NO_ROUTE: &str = "with no route";
const UNDECIDED: &str = "undecided";

const ROUTE: Question = Question {
    verb: "Routed",
    outcomes: [PROVEN, UNPROVEN, NO_ROUTE, UNDECIDED],
    must_finish: false,
    read: |project, source| project.read_for_route(source),
    may_be_slow: Project::may_route_slowly,
    answer,
};

fn answer(
    project: &Project,
    reading: Reading,
    printout: &mut Printout<'_>,
) -> Result<Outcome, Failure> {
    let report = project.route_level(reading)?;
    if report.is_query() && printout.outputs.json && printout.outputs.explain {
        printout.add_line(&report.json_with_path());
        printout.draw(&report);
    } else {
        printout.add(&report);
    }
    let (route, is_contest) = (report.route(), report.reading().is_none());
    let (name, status) = match (route.steps, route.lower_bound) {
        _ if route.optimal => (PROVEN, Status::Done),
        (Some(_), _) => (UNPROVEN, Status::Undecided),
        // In a contest, -1 is an answer like any other.
        (None, None) if is_contest => (NO_ROUTE, Status::Done),
        (None, None) => (NO_ROUTE, Status::Finding),
        (None, Some(_)) => (UNDECIDED, Status::Undecided),
    };
    let has_warnings = report.has_warnings() && report.assumptions().is_empty();
    Ok(Outcome { name, status, has_warnings, is_one_line: report.is_query() })
}

fn target(text: &str) -> Result<(Option<String>, Pos), &'static str> {
    let (map, cell) =
        text.rsplit_once(':').map_or((None, text), |(map, cell)| (Some(map.into()), cell));
    Ok((
        map,
        values::cell(cell)
            .ok_or("expected a column and a row from 0, such as 3,4 or cellar:3,4")?,
    ))
}
