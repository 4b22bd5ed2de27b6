//! Levels that are seen from the side, from a built level to its answer.

use gridkeep::Budget;
use gridkeep::check::{Goal, Verdict};
use gridkeep::internals::getters::OfLevel;
use gridkeep::internals::twin::SideGame;
use gridkeep::internals::{Platformer, Random};
use gridkeep::level::Level;

use crate::check::tally;
use crate::timing::best_time;

const RUNS: usize = 20;

pub fn run() {
    println!(
        "\n| side view, ms a level | verdicts | verdict | whole check | twin | twin / verdict |"
    );
    println!("|---|---|--:|--:|--:|--:|");
    let random = &mut Random::new(6);
    let runs = Vec::from_iter((0..RUNS).map(|_| Platformer::run(200, 16, random).level()));
    row(&format!("{RUNS} runs of 200x16"), &runs, true);
    for width in [500, 1000, 2000] {
        let level = Platformer::storeys(width, 200, random).level();
        row(&format!("storeys of {width}x200, ten keys"), &[level], false);
    }
}

fn row(name: &str, levels: &[Level], has_twin: bool) {
    let time = |decide: &dyn Fn(&Level) -> Verdict| {
        let (verdicts, time) = best_time(|| Vec::from_iter(levels.iter().map(decide)));
        (verdicts, time / levels.len() as f64)
    };
    let (verdicts, alone) = time(&|level| level.verdict(Goal::Exit));
    let (checked, whole) = time(&|level| level.check(Goal::Exit, Budget::unlimited()).verdict);
    assert!(checked == verdicts, "the evidence changes the verdicts on {name}");
    let mut twin = " | ".to_owned();
    if has_twin {
        let (expected, plain) =
            time(&|level| SideGame::new(level, Goal::Exit, usize::MAX).unwrap().verdict());
        assert!(expected == verdicts, "the verdicts differ on {name}");
        twin = format!("{plain:.0} | {:.0}", plain / alone);
    }
    println!("| {name} | {} | {alone:.2} | {whole:.2} | {twin} |", tally(&verdicts));
}
