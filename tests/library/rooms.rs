use gridkeep::Pos;
use gridkeep::internals::{Castle, Family, Random, Reader, for_each_level, twin};
use gridkeep::level::Direction;
use gridkeep::rooms::{Answer, Map};

use crate::SIDES;

fn checked_answer(castle: &Castle) -> Answer {
    let text = castle.input(true);
    let expected = twin::rooms(&text);
    for_each_level(|level| {
        let map = Reader::new().rooms(&text[..]).unwrap();
        assert_eq!(map.solve(), expected, "{level}:\n{}", String::from_utf8_lossy(&text));
    });
    expected
}

fn wall(answer: &Answer) -> Option<(Pos, Direction, usize)> {
    answer.best_wall.map(|wall| (wall.at, wall.side.unwrap(), wall.merged))
}

#[test]
fn every_tiny_castle() {
    for (width, height) in [(1, 1), (1, 6), (6, 1), (2, 2), (3, 2), (2, 3), (3, 3), (5, 2), (2, 5)]
    {
        for mut choice in 0..1_u32 << (2 * width * height - width - height) {
            let next_wall = |_, _| {
                choice = choice.rotate_right(1);
                choice >> 31 == 1
            };
            checked_answer(&Castle::from_fn(width, height, next_wall));
        }
    }
}

#[test]
fn random_castles_around_word_sizes() {
    let random = &mut Random::new(1);
    for (width, height) in SIDES.into_iter().flat_map(|width| SIDES.map(|height| (width, height))) {
        checked_answer(&Castle::new(random.pick(Family::TIMED), width, height, random));
        for density in [0.02, 0.5, 0.8] {
            checked_answer(&Castle::from_fn(width, height, |_, _| random.chance(density)));
        }
    }
}

#[test]
fn runs_and_gaps_longer_than_a_word() {
    let random = &mut Random::new(2);
    for _ in 0..200 {
        let across = random.pick(&[0.5, 0.99, 0.997]);
        checked_answer(&Castle::from_fn(400, 6, |a, b| {
            random.chance(if b == a + 1 { 0.006 } else { across })
        }));
    }
}

#[test]
fn the_longest_sides() {
    let random = &mut Random::new(3);
    for density in [0.0, 0.5, 1.0] {
        checked_answer(&Castle::from_fn(65_535, 2, |_, _| random.chance(density)));
        checked_answer(&Castle::from_fn(1, 65_535, |_, _| random.chance(density)));
    }
}

#[test]
fn every_cell_its_own_room() {
    let answer = checked_answer(&Castle::from_fn(50, 50, |_, _| true));
    assert_eq!(answer.areas, [1; 2500]);
    assert_eq!(wall(&answer), Some((Pos::new(0, 49), Direction::North, 2)));
}

#[test]
fn a_wall_inside_the_only_room_is_no_gain() {
    let answer = checked_answer(&Castle::from_fn(2, 2, |a, b| (a, b) == (0, 1)));
    assert_eq!((answer.largest, wall(&answer)), (4, None));
}

#[test]
fn ties_go_west_then_south_then_north() {
    let best = |text: &str| wall(&text.parse::<Map>().unwrap().solve()).unwrap();
    assert_eq!(best("3 1\n15 15 15"), (Pos::new(0, 0), Direction::East, 2));
    assert_eq!(best("2 2\n7 7\n13 13"), (Pos::new(0, 1), Direction::East, 4));
    assert_eq!(best("2 2\n11 6\n15 13"), (Pos::new(0, 1), Direction::North, 4));
}

#[test]
fn the_edge_is_a_wall_even_if_undeclared() {
    assert_eq!(Map::from_walls(2, 2, &[0; 4]).unwrap().areas(), [4]);
    assert_eq!(Map::from_walls(2, 2, &[12, 9, 6, 3]).unwrap().areas(), [1; 4]);
}

#[test]
fn data_in_memory_is_checked() {
    let error = |width, height, walls: &[u8]| {
        Map::from_walls(width, height, walls).unwrap_err().to_string()
    };
    assert!(error(0, 1, &[]).starts_with("a map cannot be 0x1:"));
    assert_eq!(error(2, 2, &[15; 3]), "the sides call for 4 cells, but 3 were given");
    assert_eq!(error(2, 1, &[15, 31]), "cell 1,0 is 31, but a sum of walls is from 0 to 15");
}

#[test]
fn a_one_sided_wall_is_found_in_every_column() {
    for_each_level(|_| {
        for x in 1..130 {
            let with = Pos::new(x, 1);
            for (side, without) in [(1, (x - 1, 1)), (2, (x, 0)), (4, (x + 1, 1)), (8, (x, 2))] {
                let mut walls = [0; 131 * 3];
                walls[131 + x] = side;
                let without = Pos::new(without.0, without.1);
                assert_eq!(
                    Map::from_walls(131, 3, &walls).unwrap_err().to_string(),
                    format!(
                        "cell {with} declares a wall towards cell {without}, which does not declare it"
                    )
                );
            }
        }
    });
}
