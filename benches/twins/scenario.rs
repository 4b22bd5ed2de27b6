//! The queries of a Moving AI scenario, against their published lengths and a plain A*.

use std::time::Instant;

use gridkeep::internals::twin;
use gridkeep::paths::Costs;
use gridkeep::report::Project;
use gridkeep::{Moves, Pos};

use super::timing::best_time;

/// All its queries must be on one map.
pub fn run(file: &str) {
    let (reports, by_route) = best_time(|| {
        Project::new().route(file).map(|it| it.unwrap().route().cost).collect::<Vec<_>>()
    });
    let text = std::fs::read_to_string(file).unwrap();
    let query = |line: &str| {
        let numbers = line.split_whitespace().rev().take(5).map(|it| it.parse().unwrap());
        let [length, y1, x1, y0, x0]: [f64; 5] = Vec::from_iter(numbers).try_into().unwrap();
        (Pos::new(x0 as usize, y0 as usize), Pos::new(x1 as usize, y1 as usize), length)
    };
    let queries = Vec::from_iter(text.lines().skip(1).map(query));
    let map = Project::new().read(file.trim_end_matches(".scen")).next().unwrap().unwrap();
    let (width, height) = (map.level().width(), map.level().height());
    let is_floor = |cell: usize| map.level().is_floor(Pos::new(cell % width, cell / width));
    let cells = Vec::from_iter((0..width * height).map(|cell| f64::from(u8::from(is_floor(cell)))));

    let (paths, by_paths) = best_time(|| {
        let costs = Costs::new(width, height, &cells, Moves::Octile).unwrap();
        Vec::from_iter(
            queries.iter().map(|&(start, goal, _)| Some(costs.path(start, goal).unwrap()?.cost)),
        )
    });
    let started = Instant::now();
    let least = |&(start, goal, _): &(Pos, Pos, f64)| {
        twin::least_cost((&cells, width), (Moves::Octile, 1.0), start, goal)
    };
    let plain = Vec::from_iter(queries.iter().map(least));
    let by_twin = started.elapsed().as_secs_f64() * 1e3;

    println!(
        "| {} queries | as published | ms | times as fast |\n|---|--:|--:|--:|",
        queries.len()
    );
    for (name, found, time) in [
        ("`route`", reports, by_route),
        ("`paths::Costs`", paths, by_paths),
        ("plain A*", plain, by_twin),
    ] {
        // Some files give only six digits.
        let is_published = |&(cost, &(.., length)): &(Option<f64>, &(Pos, Pos, f64))| {
            cost.is_some_and(|cost| (cost - length).abs() <= 1e-5 * length)
        };
        let published = found.into_iter().zip(&queries).filter(is_published).count();
        println!("| {name} | {published} | {time:.0} | {:.0} |", by_twin / time);
    }
}
