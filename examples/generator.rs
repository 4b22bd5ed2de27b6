//! A generator's loop: make dungeons at random, and keep the first that is proven safe.
//!
//! Run it with `cargo run --example generator`.

use gridkeep::check::{Goal, Verdict};
use gridkeep::level::{Builder, Level, Lock, Start};
use gridkeep::{Budget, MapError, Pos};

const WIDTH: usize = 15;
const HEIGHT: usize = 5;

/// Four rooms in a row with a door between each two, and three keys anywhere.
fn dungeon(mut below: impl FnMut(usize) -> usize) -> Result<Level, MapError> {
    let mut level = Builder::new(WIDTH, HEIGHT, |at| at.x % 4 != 3)?;
    level.start(Start::At(Pos::new(0, 0))).exit([Pos::new(WIDTH - 1, HEIGHT - 1)]);
    for (room, colour) in ["red", "green", "blue"].into_iter().enumerate() {
        level.door(Some(Lock::new(colour).spends(true)), [Pos::new(4 * room + 3, below(HEIGHT))]);
        level.key(colour, [Pos::new(4 * below(4) + 1, below(HEIGHT))]);
    }
    level.build()
}

fn main() -> Result<(), MapError> {
    let mut seed: u64 = 1;
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % limit
    };
    loop {
        let report = dungeon(&mut below)?.check(Goal::Exit, Budget::unlimited());
        if report.verdict == Verdict::Safe {
            println!("safe");
            return Ok(());
        }
        for finding in &report.findings {
            println!("{}: {}", finding.code, finding.message);
        }
    }
}
