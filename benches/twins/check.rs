//! `check` from text to verdict, beside the plain search where that finishes.

use gridkeep::Budget;
use gridkeep::check::Verdict;
use gridkeep::internals::{Family, Random, Reader, Terrain, Vault, twin::Game};
use gridkeep::level::Level;
use gridkeep::read::Legend;

use crate::timing::best_time;

const MOST_PLAIN_STATES: usize = 2_000_000;

pub fn run() {
    println!("\n| check | verdicts | gridkeep, ms | plain search, ms |\n|---|---|--:|--:|");
    for doors in [8, 24] {
        row(&format!("{doors} used-up doors in any order"), &hall(doors, false), true);
        row("the same, each with a key behind it", &hall(doors, true), true);
    }
    let random = &mut Random::new(5);
    row("a dungeon of 1024x1024", &dungeon(1024, 0.001, random), false);
    let stream: Vec<String> = (0..2000).map(|_| dungeon(32, 0.01, random)).collect();
    row("2,000 dungeons of 32x32", &stream.join("\n"), false);
    row("the same, with used-up keys", &stream.join("\n"), true);
}

pub fn run_hard() {
    println!("\n| check | verdict | gridkeep, ms | plain search, ms |\n|---|---|--:|--:|");
    for (name, rules, map, verdict) in crate::hard_levels::all() {
        let legend = rules + include_str!("../../examples/mechanics/gridkeep.toml");
        let reader = Reader::new().legend(legend.parse::<Legend>().unwrap()).literal(true);
        let verdicts = row_by(&reader, &name, &map, false, MOST_PLAIN_STATES / 8);
        assert!(verdict.is_none_or(|it| verdicts == [it]), "the verdict on {name} is wrong");
    }
}

fn row(name: &str, text: &str, spends_keys: bool) {
    row_by(&Reader::new(), name, text, spends_keys, MOST_PLAIN_STATES);
}

fn row_by(
    reader: &Reader,
    name: &str,
    text: &str,
    spends_keys: bool,
    most_states: usize,
) -> Vec<Verdict> {
    let levels = || {
        reader.levels(text.as_bytes()).map(|loaded| {
            let mut level = loaded.unwrap().level;
            if spends_keys {
                level.spend_keys();
            }
            level
        })
    };
    let fast = |level: Level| level.check(level.usual_goal(), Budget::unlimited()).verdict;
    let plain = |level: Level| Some(Game::new(&level, level.usual_goal(), most_states)?.verdict());
    let (verdicts, time) = best_time(|| levels().map(fast).collect::<Vec<_>>());
    let (expected, plain_time) = best_time(|| levels().map(plain).collect::<Option<Vec<_>>>());
    assert!(expected.as_ref().is_none_or(|it| *it == verdicts), "the verdicts differ on {name}");

    let plain_time = expected.map_or("gives up".into(), |_| format!("{plain_time:.1}"));
    println!("| {name} | {} | {time:.2} | {plain_time} |", tally(&verdicts));
    verdicts
}

pub fn tally(verdicts: &[Verdict]) -> String {
    let tally = [Verdict::Safe, Verdict::Softlock, Verdict::Unwinnable].map(|verdict| {
        let count = verdicts.iter().filter(|&&it| it == verdict).count();
        (count > 0).then(|| format!("{count} {verdict}"))
    });
    Vec::from_iter(tally.into_iter().flatten()).join(", ")
}

/// A corridor with treasure behind each of its doors. Either all keys lie at the start, or one does
/// and the rest are behind the doors.
fn hall(doors: usize, hides_keys: bool) -> String {
    let (behind, before) = if hides_keys { ("#a", "..") } else { ("#.", ".a") };
    let rows =
        [("##", "##"), ("##", "#$"), ("##", behind), ("##", "#A"), ("#@", before), ("##", "##")];
    let text = rows.map(|(first, each)| format!("{first}{}#\n", each.repeat(doors))).concat();
    text.replace("@.", if hides_keys { "@a" } else { "@." })
}

/// From the first floor cell to the last, with doors and keys each on this share of the floor.
fn dungeon(side: usize, share: f64, random: &mut Random) -> String {
    let terrain = Terrain::new(Family::Dungeon, side, side, random);
    let mut cells = Vault::furnished(&terrain, share, share, random).cells;
    cells.iter_mut().filter(|cell| **cell == b'$').for_each(|cell| *cell = b'.');
    let mut floor = cells.iter_mut().filter(|cell| **cell == b'.');
    (*floor.next().unwrap(), *floor.next_back().unwrap()) = (b'@', b'>');
    cells.chunks(side).map(|row| format!("{}\n", String::from_utf8_lossy(row))).collect()
}
