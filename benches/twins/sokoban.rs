//! How many boards of a Sokoban collection `check` and `route` settle, and how fast, on one thread.

use std::time::{Duration, Instant};

use gridkeep::Budget;
use gridkeep::check::{Goal, Verdict};
use gridkeep::internals::{Reader, twin};
use gridkeep::read::Format;
use gridkeep::report::Project;

use super::timing::Table;

const LIMIT: Duration = Duration::from_secs(10);

pub fn run(path: &str) {
    let project = Project::new().time_limit(LIMIT);
    println!("\n| {path}, {LIMIT:?} each | boards | proven | all together, s |\n|---|--:|--:|--:|");
    let row = |name: &str, answers: &mut dyn Iterator<Item = bool>| {
        let (started, answers) = (Instant::now(), answers.collect::<Vec<_>>());
        let proven = answers.iter().filter(|&&it| it).count();
        println!(
            "| {name} | {} | {proven} | {:.0} |",
            answers.len(),
            started.elapsed().as_secs_f64()
        );
    };
    row(
        "`check`: winnable",
        &mut project.check(path).map(|it| it.unwrap().verdict() == Verdict::Safe),
    );
    row(
        "`route`: the fewest moves",
        &mut project.route(path).map(|it| it.unwrap().route().optimal),
    );
}

/// For small boards that each follow a title, such as `; 7`.
pub fn run_beside_twin(path: &str) {
    let text = std::fs::read_to_string(path).unwrap();
    let route = || {
        let readings = Reader::new().format(Format::Sokoban).levels(text.as_bytes());
        readings
            .map(|it| it.unwrap().level.route(Goal::Plates, Budget::unlimited()).steps)
            .collect()
    };
    let plain = || {
        let titled = text.split(';').filter_map(|part| part.split_once('\n'));
        titled.map(|(_, board)| twin::fewest_moves(board.trim_matches('\n'))).collect()
    };
    let mut table = Table::new("route, Sokoban");
    table.row::<Vec<_>>(path, text.as_bytes(), route, plain);
    table.finish();
}
