//! The library against its plain twins, on every vector level of this machine.

mod arrays;
mod belts;
mod budgets;
mod check;
mod costs;
mod defend;
mod drafts;
mod editors;
mod evidence;
mod formats;
mod godot;
#[path = "../../benches/twins/hard_levels.rs"]
mod hard_levels;
mod keys;
mod layout;
mod legends;
mod levels;
mod mechanics;
mod open;
mod paths;
mod plays;
mod promises;
mod puzzles;
mod read_errors;
mod read_forms;
mod readers;
mod reports;
mod rooms;
mod route;
mod rpgmaker;
mod shortcuts;
mod side;
mod side_pictures;
mod side_reading;
mod side_twin;
mod sokoban;
mod worlds;
mod wrap;

/// Sides on both sides of a tile, a word and two words.
const SIDES: [usize; 13] = [1, 2, 7, 8, 9, 16, 17, 63, 64, 65, 127, 128, 129];

/// How many seeds a property test tries. `GRIDKEEP_SEEDS` asks for a longer run.
fn seeds(usual: u64) -> u64 {
    std::env::var("GRIDKEEP_SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}

/// Every way to fill `cells` cells from `alphabet`.
fn every_filling(alphabet: &[u8], cells: usize) -> impl Iterator<Item = Vec<u8>> {
    let base = alphabet.len();
    (0..base.pow(cells as u32)).map(move |number| {
        (0..cells).map(|cell| alphabet[number / base.pow(cell as u32) % base]).collect()
    })
}
