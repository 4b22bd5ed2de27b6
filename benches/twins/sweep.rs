//! Whether `check` and `route` keep to a small budget, with every mechanic and at two sizes.
//!
//! Each answer is worked out in a process of its own, so that it finds no memory left from another.

use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use gridkeep::Budget;
use gridkeep::internals::{Hall, Random, Reader};
use gridkeep::level::Level;
use gridkeep::read::Legend;

/// The first argument of such a process. The hall's number, its width and the question follow.
pub const ONE_ANSWER: &str = "one-answer";

const WIDTHS: [usize; 2] = [200, 2000];

pub fn run() {
    println!("\n| With 1 s and 64 MB | cells | check | ms | MB | route | ms | MB |");
    println!("|---|--:|---|--:|--:|---|--:|--:|");
    for (number, hall) in Hall::ALL.iter().enumerate() {
        for width in WIDTHS {
            let [check, route] = ["check", "route"].map(|question| {
                let mut command = Command::new(env::current_exe().unwrap());
                command.args([ONE_ANSWER, &number.to_string(), &width.to_string(), question]);
                let output = command.output().unwrap();
                assert!(output.status.success(), "{question} fails on {}", hall.name);
                String::from_utf8(output.stdout).unwrap()
            });
            println!("| {} | {width}x{} | {check} | {route} |", hall.name, hall.height(width));
        }
    }
}

/// Prints the answer, its time, and the most memory that it took beyond the level's.
pub fn one_answer(arguments: &[String]) {
    let [hall, width] = [0, 1].map(|index| arguments[index].parse::<usize>().unwrap());
    let level = read(Hall::ALL[hall], width);
    let (goal, budget) =
        (level.usual_goal(), Budget::time(Duration::from_secs(1)).with_memory(64 << 20));
    // This has Linux forget the peak so far. Other systems give no figure.
    let before = fs::write("/proc/self/clear_refs", "5").ok().and_then(|()| peak_kilobytes());
    let started = Instant::now();
    let answer = if arguments[2] == "check" {
        level.check(goal, budget).verdict.to_string()
    } else {
        let route = level.route(goal, budget);
        match (route.steps, route.lower_bound) {
            (Some(_), _) if route.optimal => "shortest",
            (Some(_), _) => "a route",
            (None, None) => "no route",
            (None, Some(_)) => "undecided",
        }
        .into()
    };
    let time = started.elapsed().as_millis();
    let peak = before.zip(peak_kilobytes()).map(|(before, after)| after.saturating_sub(before));
    print!("{answer} | {time} | {}", peak.map_or(String::new(), |it| (it / 1024).to_string()));
}

fn read(hall: Hall, width: usize) -> Level {
    let reader = Reader::new().legend(hall.legend().parse::<Legend>().unwrap()).literal(true);
    let map = hall.map(width, &mut Random::new(1));
    reader.levels(map.as_bytes()).next().unwrap().unwrap().level
}

fn peak_kilobytes() -> Option<usize> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    line.trim().strip_suffix(" kB")?.parse().ok()
}
