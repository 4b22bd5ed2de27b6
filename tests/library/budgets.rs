//! A budget covers all the work on a level, and its end makes no answer wrong.

use std::time::Duration;

use gridkeep::check::{Code, Finding, Verdict};
use gridkeep::internals::getters::OfFinding;
use gridkeep::internals::{Hall, Random, Reader};
use gridkeep::level::Level;
use gridkeep::read::Legend;
use gridkeep::{Budget, Cancel};

fn level(hall: Hall, width: usize) -> Level {
    let reader = Reader::new().legend(hall.legend().parse::<Legend>().unwrap()).literal(true);
    let map = hall.map(width, &mut Random::new(1));
    reader.levels(map.as_bytes()).next().unwrap().unwrap().level
}

fn is_cut_short(findings: &[Finding]) -> bool {
    findings.iter().any(|it| it.code == Code::SearchCutShort)
}

fn memory(bytes: usize) -> Budget<'static> {
    Budget::unlimited().with_memory(bytes)
}

#[test]
fn less_memory_gives_the_same_answer_or_none() {
    for &hall in Hall::ALL {
        let level = level(hall, 9);
        let (goal, mut verdicts, mut fewest) = (level.usual_goal(), Vec::new(), Vec::new());
        for bytes in (6..19).map(|bits| 1 << bits) {
            let report = level.check(goal, memory(bytes));
            if report.verdict == Verdict::Undecided {
                assert!(is_cut_short(&report.findings), "{}, {bytes}", hall.name);
            } else {
                verdicts.push(report.verdict);
            }
            let route = level.route(goal, memory(bytes));
            if route.optimal || route.lower_bound.is_none() {
                fewest.push(route.steps);
            } else {
                assert!(is_cut_short(&route.findings), "{}, {bytes}", hall.name);
            }
        }
        verdicts.dedup();
        fewest.dedup();
        assert!(verdicts.len() <= 1 && fewest.len() <= 1, "{}: {verdicts:?} {fewest:?}", hall.name);
    }
}

#[test]
fn laying_a_level_out_is_within_the_budget() {
    let cancel = Cancel::new();
    cancel.cancel();
    for &hall in Hall::ALL {
        let level = level(hall, 520);
        let cancelled = Budget::unlimited().with_cancel(cancel.clone());
        for budget in [memory(500), Budget::time(Duration::ZERO), cancelled] {
            let report = level.check(level.usual_goal(), budget);
            assert_eq!(report.verdict, Verdict::Undecided, "{}", hall.name);
            assert!(is_cut_short(&report.findings), "{}", hall.name);
        }
    }
}

#[test]
fn repairs_that_share_a_long_way_each_have_their_own_walls() {
    let rows = [
        "@...#...#...........",
        "##########.#########",
        "######$###.#####$###",
        "##########$#########",
    ];
    let level: Level = rows.join("\n").parse().unwrap();
    let report = level.check(level.usual_goal(), Budget::unlimited());
    let walls = |finding: &Finding| Vec::from_iter(finding.repair().iter().map(|it| (it.x, it.y)));
    assert_eq!(
        Vec::from_iter(report.findings.iter().map(walls)),
        [vec![(4, 0), (6, 1)], vec![(4, 0), (8, 0), (16, 1)], vec![(4, 0), (8, 0)]]
    );
}

#[test]
fn walled_in_places_beyond_the_first_are_only_counted() {
    let level: Level = format!("@{}", "#$".repeat(80)).parse().unwrap();
    let findings = level.check(level.usual_goal(), Budget::unlimited()).findings;
    assert_eq!(findings.last().unwrap().message, "30 more places are walled in");
}
