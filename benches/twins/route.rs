//! `route` on mazes with keys, and the field of distances.

use std::cell::RefCell;

use gridkeep::internals::{Family, Random, Terrain, key_maze, twin};
use gridkeep::level::Level;
use gridkeep::rooms::Map;
use gridkeep::{Budget, Pos};

use super::timing::Table;

const MAZES: u64 = 8;

pub fn run(side: usize) {
    let mut table = Table::new(&format!("route, {MAZES} mazes of 81x81 with 26 keys"));
    for (name, gaps) in [("a tree", 0), ("12 walls removed", 12)] {
        let mazes: Vec<String> =
            (0..MAZES).map(|seed| key_maze(81, 26, gaps, &mut Random::new(seed))).collect();
        let steps = |text: &String| {
            let level: Level = text.parse().unwrap();
            let route = level.route(level.usual_goal(), Budget::unlimited());
            route.steps.filter(|_| route.optimal)
        };
        table.row::<Vec<_>>(
            name,
            mazes.concat().as_bytes(),
            || mazes.iter().map(steps).collect(),
            || mazes.iter().map(|it| twin::keys_and_doors(it)).collect(),
        );
    }
    table.finish();
    for side in [side / 4, side] {
        fields(side);
    }
}

/// Both write into a buffer that has been used before.
fn fields(side: usize) {
    let mut table = Table::new(&format!("distances, {side}x{side}"));
    let [fast, plain] = [(); 2].map(|()| RefCell::new(vec![1; side * side]));
    for &family in Family::TIMED {
        let (terrain, [from, _]) = Terrain::crossable(family, side, &mut Random::new(1));
        let map = Map::from_fn(side, side, |at| terrain.floor[at.y * side + at.x]).unwrap();
        table.row(
            family.name(),
            &terrain.floor.iter().map(|&it| u8::from(it)).collect::<Vec<_>>(),
            || {
                map.distances_into(Pos::new(from % side, from / side), &mut fast.borrow_mut())
                    .unwrap()
            },
            || twin::distances(&terrain.floor, side, from, &mut plain.borrow_mut()),
        );
        assert!(fast == plain, "the fields differ on {}", family.name());
    }
    table.finish();
}
