//! Times gridkeep for `peers.py`, which takes turns with it over a pipe.
//!
//! `FAMILY SIDE FOLDER` makes a map and writes it there for the peers. Then `areas`, `labels` or
//! `walls`, with a number of threads, answers with the seconds taken, the rooms and a sum to compare.
//! `read 1` answers with the seconds that it takes only to read the map's bytes.
//! For `routes.py`, `crossable SIDE FAMILY FOLDER` makes a map and answers with the rows and columns of
//! two corners, and `route 1` with the seconds and the cells of the route between them.
//! For `process.py`, `PROBLEM SIDE FAMILY FILE` writes a contest's input.

use std::hint::black_box;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Instant;

use gridkeep::check::Goal;
use gridkeep::internals::{
    Castle, Family, Horde, Random, Terrain, Vault, for_each_level, keys_input,
};
use gridkeep::level::{Builder, Start};
use gridkeep::rooms::Map;
use gridkeep::{Budget, Pos};

fn main() {
    let wanted = std::env::var("GRIDKEEP_VECTORS").unwrap_or_default();
    let mut is_done = io::stdin().is_terminal();
    for_each_level(|level| {
        if level.starts_with(&wanted) && !std::mem::replace(&mut is_done, true) {
            println!("{level}");
            serve().expect("the pipe and the folder should work");
        }
    });
}

fn serve() -> io::Result<()> {
    let (mut side, mut cells, mut walls, mut labels) = (0, Vec::new(), Vec::new(), Vec::new());
    let mut level = None;
    for line in io::stdin().lines() {
        let line = line?;
        let words: Vec<&str> = line.splitn(3, ' ').collect();
        let number: usize = words[1].parse().expect("a number should follow the first word");
        if let Some(family) = Family::TIMED.iter().copied().find(|family| family.name() == words[0])
        {
            side = number;
            let floor = Terrain::new(family, side, side, &mut Random::new(1)).floor;
            cells = floor.into_iter().map(|floor| if floor { 255 } else { 0 }).collect();
            walls = Castle::new(family, side, side, &mut Random::new(2)).walls;
            labels = vec![1; side * side];
            std::fs::write(
                Path::new(words[2]).join("map.pgm"),
                [format!("P5\n{side} {side}\n255\n").as_bytes(), &cells].concat(),
            )?;
            std::fs::write(Path::new(words[2]).join("walls.bin"), &walls)?;
            println!("ready");
            continue;
        }
        if ["rooms", "keys", "defend"].contains(&words[0]) {
            let (family, file) = family_and_path(words[2]);
            std::fs::write(file, contest_input(words[0], number, family))?;
            println!("ready");
            continue;
        }
        if words[0] == "crossable" {
            side = number;
            let (family, folder) = family_and_path(words[2]);
            let (terrain, ends) = Terrain::crossable(family, side, &mut Random::new(1));
            cells = terrain.floor.into_iter().map(u8::from).collect();
            std::fs::write(folder.join("floor.bin"), &cells)?;
            let [from, to] = ends.map(|cell| Pos::new(cell % side, cell / side));
            let mut builder = Builder::new(side, side, |at| cells[at.y * side + at.x] != 0)
                .expect("the side is allowed");
            builder.start(Start::At(from)).exit([to]);
            level = builder.build().ok();
            println!("{} {} {} {}", from.y, from.x, to.y, to.x);
            continue;
        }
        let started = Instant::now();
        if let Some(level) = level.as_ref().filter(|_| words[0] == "route") {
            let route = level.route(Goal::Exit, Budget::unlimited());
            println!("{} {}", started.elapsed().as_secs_f64(), route.path().len());
            continue;
        }
        if words[0] == "read" {
            black_box(black_box(&cells).iter().fold(0, |all, byte| all ^ byte));
            println!("{}", started.elapsed().as_secs_f64());
            continue;
        }
        let map = if words[0] == "walls" {
            Map::from_walls(side, side, &walls)
        } else {
            Map::from_bytes_on_threads(side, side, &cells, number)
        };
        let map = map.expect("the map is valid").with_threads(number);
        let areas = if words[0] == "labels" { map.labels_into(&mut labels) } else { map.areas() };
        let seconds = started.elapsed().as_secs_f64();
        println!(
            "{seconds} {} {}",
            areas.len(),
            areas.iter().map(|&area| u64::from(area).pow(2)).sum::<u64>()
        );
    }
    Ok(())
}

fn family_and_path(words: &str) -> (Family, &Path) {
    let (name, path) = words.split_once(' ').expect("a path should follow the family");
    let family =
        Family::TIMED.iter().find(|it| it.name() == name).expect("the family should exist");
    (*family, Path::new(path))
}

fn contest_input(problem: &str, side: usize, family: Family) -> Vec<u8> {
    let random = &mut Random::new(3);
    match problem {
        "rooms" => Castle::new(family, side, side, random).input(true),
        "defend" => Horde::new(&Terrain::new(family, side, side, random), 5).input(),
        _ if side > 100 => keys_input(&[Vault::new(family, side, side, random)]),
        _ => {
            let case =
                |_| Vault::furnished(&Terrain::new(family, side, side, random), 0.02, 0.01, random);
            keys_input(&Vec::from_iter((0..100).map(case)))
        }
    }
}
