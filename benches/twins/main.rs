//! Times each solver beside its plain twin, from text to answer, on one thread.
//!
//! `cargo bench` runs everything. After `--`, `keys`, `rooms`, `defend`, `wide`, `check`, `hard`, `route`, `side`
//! or `sweep` picks a table, a number sets the side of the large maps, and `levels` repeats the run
//! for every vector level. The path of an `.xsb` file asks instead how much of that collection is solved,
//! that of a `.txt` file from Boxoban times `route` on its boards, and that of a `.scen` file its queries.

mod check;
mod hard_levels;
mod route;
mod scenario;
mod side;
mod sokoban;
mod sweep;
mod timing;
mod wide;

use gridkeep::Budget;
use gridkeep::defend::Board;
use gridkeep::internals::{
    Castle, Family, Horde, Random, Reader, Terrain, Vault, for_each_level, keys_input, twin,
};

use timing::Table;

/// Enough different boards that the processor cannot learn their branches by heart.
const BOARDS: usize = 200;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let Some(collection) = arguments.iter().find(|it| it.ends_with(".xsb")) {
        return sokoban::run(collection);
    } else if let Some(collection) = arguments.iter().find(|it| it.ends_with(".txt")) {
        return sokoban::run_beside_twin(collection);
    } else if let Some(file) = arguments.iter().find(|it| it.ends_with(".scen")) {
        return scenario::run(file);
    } else if arguments.first().is_some_and(|it| it == sweep::ONE_ANSWER) {
        return sweep::one_answer(&arguments[1..]);
    }
    let given = |word: &str| arguments.iter().any(|argument| argument == word);
    let side = arguments.iter().find_map(|argument| argument.parse().ok()).unwrap_or(4096);
    let everything =
        !["keys", "rooms", "defend", "wide", "check", "hard", "route", "side", "sweep"]
            .into_iter()
            .any(given);
    let mut is_best = true;
    for_each_level(|level| {
        if std::mem::take(&mut is_best) || given("levels") {
            println!("# Vector level: {level}");
            if everything || given("keys") {
                keys(side);
            }
            if everything || given("rooms") {
                rooms(side);
            }
            if everything || given("defend") {
                defend();
            }
            if everything || given("wide") {
                wide::run();
            }
            if everything || given("check") {
                check::run();
            }
            if everything || given("hard") {
                check::run_hard();
            }
            if everything || given("route") {
                route::run(side);
            }
            if everything || given("side") {
                side::run();
            }
            if everything || given("sweep") {
                sweep::run();
            }
        }
    });
}

fn keys(side: usize) {
    let compare = |table: &mut Table, name: &str, cases: &[Vault]| {
        let text = keys_input(cases);
        let solve = || Reader::new().keys(&text[..]).map(|map| map.unwrap().solve()).collect();
        table.row(name, &text, solve, || twin::keys(&text));
    };
    let random = &mut Random::new(1);
    let mut table = Table::new(&format!("keys, {side}x{side}"));
    for &family in Family::TIMED {
        compare(&mut table, family.name(), &[Vault::new(family, side, side, random)]);
    }
    let terrain = Terrain::noise(side, side, 0.8, random);
    compare(&mut table, "10% doors", &[Vault::furnished(&terrain, 0.125, 0.001, random)]);
    compare(&mut table, "26-key chain", &[Vault::key_chain(side, side, random)]);
    let contest_case =
        |_| Vault::furnished(&Terrain::noise(100, 100, 0.7, random), 0.02, 0.01, random);
    compare(&mut table, "100 cases of 100x100", &(0..100).map(contest_case).collect::<Vec<_>>());
    table.finish();
}

fn rooms(side: usize) {
    let mut table = Table::new(&format!("rooms, {side}x{side}"));
    for &family in Family::TIMED {
        let text = Castle::new(family, side, side, &mut Random::new(2)).input(true);
        table.row(
            family.name(),
            &text,
            || Reader::new().rooms(&text[..]).unwrap().solve(),
            || twin::rooms(&text),
        );
    }
    table.finish();
}

/// Boards of 15x15, with the ranges 1 to 10 equally often.
fn defend() {
    let random = &mut Random::new(3);
    let mut sets: Vec<(String, Vec<Horde>)> = Vec::new();
    let mut add = |name: String, terrain: &mut dyn FnMut() -> Terrain| {
        sets.push((
            name,
            (0..BOARDS).map(|index| Horde::new(&terrain(), 1 + index % 10)).collect(),
        ));
    };
    add("sparse".into(), &mut || Terrain::noise(15, 15, 0.1, random));
    for &family in Family::TIMED {
        add(family.name().into(), &mut || Terrain::new(family, 15, 15, random));
    }

    let read = |text: &Vec<u8>| Reader::new().defend(&text[..]).unwrap();
    let kills = |board: &Board| board.solve(Budget::unlimited()).kills;
    let mut table = Table::new(&format!("defend, solver alone, {BOARDS} boards of 15x15"));
    for (name, hordes) in &sets {
        let boards: Vec<Board> = hordes.iter().map(|horde| read(&horde.input())).collect();
        let plain = |horde: &Horde| twin::solve_defend(horde.width, &horde.cells, 3, horde.range).0;
        table.row::<Vec<usize>>(
            name,
            &hordes.iter().flat_map(|horde| horde.cells.clone()).collect::<Vec<_>>(),
            || boards.iter().map(kills).collect(),
            || hordes.iter().map(plain).collect(),
        );
    }
    table.finish();

    let mut table = Table::new(&format!("defend, from text, {BOARDS} boards of 15x15"));
    for (name, hordes) in &sets {
        let texts: Vec<Vec<u8>> = hordes.iter().map(Horde::input).collect();
        table.row::<Vec<usize>>(
            name,
            &texts.concat(),
            || texts.iter().map(|text| kills(&read(text))).collect(),
            || texts.iter().map(|text| twin::defend(text, 3).0).collect(),
        );
    }
    table.finish();
}
