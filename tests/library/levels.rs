//! `keys` and `rooms` on levels.

use gridkeep::internals::{
    Family, Random, Reader, Terrain, Vault, for_each_level, keys_input, twin,
};
use gridkeep::keys::Why;
use gridkeep::level::{Builder, Level, Lock, Start};
use gridkeep::read::Format;
use gridkeep::{MapError, Moves, Pos, keys, rooms};

use crate::{SIDES, every_filling};

#[track_caller]
fn assert_rooms_match(width: usize, cells: &[u8]) {
    for moves in [Moves::Four, Moves::Eight] {
        let map =
            rooms::Map::from_fn(width, cells.len() / width, |at| cells[at.y * width + at.x] != 0)
                .unwrap()
                .with_moves(moves);
        assert_eq!(
            (map.solve(), map.labels()),
            twin::solve_cells(width, cells, moves),
            "{width} {moves:?} {cells:?}"
        );
    }
}

#[test]
fn walls_that_are_cells_match_the_twin_on_every_tiny_map() {
    for_each_level(|_| {
        for (width, height) in [(1, 5), (5, 1), (3, 3), (4, 3)] {
            every_filling(&[0, 1], width * height)
                .for_each(|cells| assert_rooms_match(width, &cells));
        }
    });
}

#[test]
fn walls_that_are_cells_match_the_twin_on_random_maps() {
    for_each_level(|_| {
        let random = &mut Random::new(5);
        for (width, family) in SIDES
            .into_iter()
            .flat_map(|width| Family::ALL.iter().map(move |&family| (width, family)))
        {
            let terrain = Terrain::new(family, width, random.pick(&SIDES[..8]), random);
            assert_rooms_match(
                width,
                &terrain.floor.iter().map(|&it| u8::from(it)).collect::<Vec<u8>>(),
            );
        }
    });
}

/// Rows are paired up to a width of 32,767, and eight words are searched at a time.
#[test]
fn walls_that_are_cells_match_the_twin_on_wide_maps() {
    let random = &mut Random::new(7);
    for width in [511, 512, 513, 1100, 32_767, 32_768, 65_535] {
        for density in [0.001, 0.55, 0.999, 1.0] {
            let terrain = Terrain::noise(width, if width < 2000 { 9 } else { 3 }, density, random);
            let cells: Vec<u8> = terrain.floor.into_iter().map(u8::from).collect();
            for_each_level(|_| assert_rooms_match(width, &cells));
        }
    }
}

/// The search for the best wall passes over what cannot win, so ties and a giant room are its hard cases.
#[test]
fn the_best_wall_among_equal_rooms_and_beside_a_giant() {
    let random = &mut Random::new(8);
    for _ in 0..60 {
        let (width, pitch) = (random.between(60, 260), random.between(2, 9));
        let (hall, height) = (random.pick(&[0, width / 2]), random.between(1, 20));
        let is_floor = |x: usize, y: usize| x < hall || x % pitch != 1 && y % pitch != 1;
        let mut cells: Vec<u8> =
            (0..width * height).map(|it| u8::from(is_floor(it % width, it / width))).collect();
        (0..random.below(4)).for_each(|_| cells[random.below(width * height)] ^= 1);
        for_each_level(|_| assert_rooms_match(width, &cells));
    }
}

#[test]
fn threads_that_share_the_packing_make_the_same_map() {
    let (width, height) = (2100, 3001);
    let cells: Vec<u8> = (0..width * height).map(|it| (it % 11 * (it % 7)) as u8).collect();
    let alone = rooms::Map::from_bytes(width, height, &cells).unwrap().with_threads(3);
    assert!(alone == rooms::Map::from_bytes_on_threads(width, height, &cells, 3).unwrap());
}

#[test]
fn a_text_map_has_the_evidence_of_the_same_contest_map() {
    for_each_level(|_| {
        let random = &mut Random::new(6);
        for width in SIDES.into_iter().cycle().take(60) {
            let terrain = Terrain::noise(width, random.pick(&SIDES[2..9]), 0.62, random);
            let mut vault = Vault::furnished(&terrain, 0.1, 0.05, random);
            vault.cells[0] = b'.';
            let contest: keys::Map =
                String::from_utf8(keys_input(&[vault.clone()])).unwrap().parse().unwrap();
            let text = vault.cells.chunks(width).collect::<Vec<_>>().join(&b'\n');
            let (expected, found) = (
                contest.explain(),
                Reader::new().format(Format::Text).level(&text[..]).unwrap().keys(),
            );
            assert_eq!((&found.answer, &found.rounds), (&expected.answer, &expected.rounds));
            let brief = |missed: &keys::Missed| (missed.at, missed.why, missed.name.clone());
            assert!(found.missed.iter().map(brief).eq(expected.missed.iter().map(brief)));
            assert!(
                (0..vault.cells.len())
                    .map(|cell| Pos::new(cell % width, cell / width))
                    .all(|at| found.round_at(at) == expected.round_at(at))
            );
        }
    });
}

fn corridor(furnish: impl FnOnce(&mut Builder, fn(usize) -> [Pos; 1])) -> Result<Level, MapError> {
    let mut level = Builder::new(8, 1, |at| at.x != 5).unwrap();
    furnish(level.start(Start::At(Pos::new(1, 0))), |x| [Pos::new(x, 0)]);
    level.build()
}

#[test]
fn a_gate_counts_keys_and_a_switch_works_from_beside_its_wall() {
    let level = corridor(|level, at| {
        level.key("gem", at(0)).key("gem", at(2)).treasure(at(7)).portal(at(4)[0], at(6)[0]);
        level.door(Some(Lock::new("gem").count(2)), at(3));
        let door = level.door(None, at(6));
        level.switch("lever", at(5), &[door]);
    });
    let evidence = level.unwrap().keys();
    let keys: Vec<_> = evidence.rounds.iter().map(|round| round.keys.join(" ")).collect();
    assert_eq!(
        (keys, evidence.answer.collected),
        (vec!["gem".into(), "lever".into(), String::new()], 1)
    );
}

#[test]
fn a_wide_door_is_one_door_on_a_route_and_belongs_to_no_room() {
    let level = corridor(|level, at| {
        level.treasure(at(4)).treasure(at(7)).door(Some(Lock::new("red")), [at(2), at(3)].concat());
    });
    let level = level.unwrap();
    let missed: Vec<_> = level.keys().missed.into_iter().map(|it| (it.why, it.needs)).collect();
    assert_eq!(missed, [(Why::Locked, vec!["red".into()]), (Why::WalledIn, vec![])]);
    let answer = level.rooms();
    assert_eq!(
        (answer.areas, answer.best_wall.map(|wall| (wall.at.x, wall.merged))),
        (vec![2, 1, 2], Some((5, 4)))
    );
}

#[test]
fn a_level_that_makes_no_sense_is_not_built() {
    let error = |built: Result<Level, MapError>| built.unwrap_err().to_string();
    let outside = corridor(|level, at| _ = level.exit(at(8)));
    assert!(error(outside).starts_with("8,0 is not on the map"));
    let empty = corridor(|level, _| _ = level.exit([]));
    assert_eq!(error(empty), "a thing must cover at least one cell");
    let blocked = corridor(|level, at| _ = level.start(Start::At(at(5)[0])));
    assert_eq!(error(blocked), "the start at 5,0 is inside a wall or a shut door");
    let twice = corridor(|level, at| {
        ["a", "b"].into_iter().for_each(|key| _ = level.door(Some(Lock::new(key)), at(3)))
    });
    assert_eq!(error(twice), "two shut doors share the cell 3,0");
}
