use std::time::Duration;

use gridkeep::defend::{Archers, Board};
use gridkeep::internals::{Horde, Random, Reader, Terrain, for_each_level, twin};
use gridkeep::{Budget, Pos};

use crate::{SIDES, every_filling};

pub fn board(horde: &Horde, archers: usize) -> Board {
    Reader::new().archers(archers).defend(&horde.input()[..]).unwrap()
}

pub fn random_horde(width: usize, height: usize, random: &mut Random) -> Horde {
    let terrain = Terrain::noise(width, height, random.pick(&[0.03, 0.1, 0.2, 0.4, 0.8]), random);
    Horde::new(&terrain, random.pick(&[0, 1, 2, 2, 3, 3, 4, 5, 7, 10, 70, usize::MAX]))
}

fn assert_optimal(horde: &Horde, archers: usize) {
    let (kills, _) = twin::solve_defend(horde.width, &horde.cells, archers, horde.range);
    let mut placements = Vec::new();
    for_each_level(|level| {
        let answer = board(horde, archers).solve(Budget::unlimited());
        let found = (answer.kills, answer.upper_bound, answer.optimal, answer.archers.len());
        assert_eq!(found, (kills, kills, true, archers), "{level}: {horde:?}");
        assert!(answer.archers.is_sorted_by(|a, b| a < b));
        assert_eq!(
            twin::play_defend(horde.width, &horde.cells, &answer.archers, horde.range),
            kills
        );
        placements.push(answer.archers);
    });
    assert!(placements.iter().all(|placement| *placement == placements[0]));
}

#[test]
fn every_tiny_board() {
    for (width, height) in [(1, 1), (1, 4), (5, 1), (2, 3), (3, 3), (5, 2), (4, 3)] {
        for cells in every_filling(&[0, 1], width * height) {
            for range in 1..=3 {
                for archers in 1..=width.min(3) {
                    assert_optimal(&Horde { width, cells: cells.clone(), range }, archers);
                }
            }
        }
    }
}

#[test]
fn random_boards_of_contest_size() {
    let random = &mut Random::new(1);
    for _ in 0..1000 {
        assert_optimal(&random_horde(random.between(3, 15), random.between(3, 15), random), 3);
    }
}

#[test]
fn any_number_of_archers() {
    let random = &mut Random::new(2);
    for _ in 0..150 {
        let width = random.between(1, 18);
        assert_optimal(
            &random_horde(width, random.between(1, 9), random),
            random.between(1, width),
        );
    }
}

#[test]
fn random_boards_around_word_sizes() {
    let random = &mut Random::new(3);
    for width in SIDES {
        for height in SIDES {
            let few = if width * height > 1200 { 1 } else { 2 };
            assert_optimal(&random_horde(width, height, random), few.min(width));
        }
        assert_optimal(&random_horde(width, 3, random), (width - 1).max(1));
    }
    for width in [40, 64, 65, 70].repeat(3) {
        assert_optimal(&Horde::new(&Terrain::noise(width, 6, 0.2, random), 3), 3);
    }
}

#[test]
fn boards_with_too_many_placements_for_a_few_batches() {
    let random = &mut Random::new(6);
    for (width, archers, boards) in [(17, 6, 40), (24, 4, 40), (66, 3, 30), (65, 4, 3), (66, 63, 2)]
    {
        for _ in 0..boards {
            let height = if archers * width > 250 { 3 } else { random.between(2, 8) };
            let terrain = Terrain::noise(width, height, random.pick(&[0.05, 0.15, 0.3]), random);
            assert_optimal(&Horde::new(&terrain, random.pick(&[1, 2, 3, 3, 4, 6, 14])), archers);
        }
    }
}

/// Here the enemies in range bound the kills, and batches are given up early.
#[test]
fn crowded_boards() {
    let random = &mut Random::new(9);
    for _ in 0..4 {
        let terrain = Terrain::noise(17, 12, random.pick(&[0.2, 0.35]), random);
        assert_optimal(&Horde::new(&terrain, random.between(3, 5)), 6);
    }
}

/// Empty columns add no kills, but take the search from batches to clusters.
#[test]
fn clusters_give_what_batches_give() {
    let random = &mut Random::new(7);
    for _ in 0..60 {
        let (range, height) = (random.between(2, 4), random.between(5, 30));
        let archers = Archers { count: random.between(4, 9), range };
        let terrain = Terrain::noise(40, height, random.pick(&[0.05, 0.1, 0.2]), random);
        let is_enemy = |at: Pos| (5..45).contains(&at.x) && terrain.floor[at.y * 40 + at.x - 5];
        let [narrow, wide] = [64, 65].map(|width| {
            Board::from_fn(width, height, archers, is_enemy).unwrap().solve(Budget::unlimited())
        });
        assert_eq!((narrow.kills, narrow.optimal), (wide.kills, wide.optimal));
    }
}

#[test]
fn too_little_memory_for_bounds_changes_no_count() {
    let random = &mut Random::new(8);
    for bytes in [0, 3000, 6000] {
        let board = board(&Horde::new(&Terrain::noise(70, 6, 0.15, random), 4), 3);
        let answer = board.solve(Budget::unlimited().with_memory(bytes));
        assert_eq!((answer.kills, answer.optimal), (board.solve(Budget::unlimited()).kills, true));
    }
}

#[test]
fn a_given_placement_plays_as_the_twin_does() {
    let random = &mut Random::new(4);
    for _ in 0..1500 {
        let horde = random_horde(random.pick(&SIDES), random.pick(&SIDES), random);
        let first = random.below(horde.width);
        let columns: Vec<usize> =
            (0..horde.width).filter(|&x| x == first || random.chance(0.05)).collect();
        let answer = board(&horde, 1).play(&columns).unwrap();
        assert_eq!(
            answer.kills,
            twin::play_defend(horde.width, &horde.cells, &columns, horde.range),
            "{horde:?}"
        );
    }
}

#[test]
fn two_archers_may_waste_a_shot_on_one_target() {
    // Both aim at the middle. If it died before the second aimed, that one would take the corner.
    let board: Board = "1 4 2\n0 1 0 1".parse().unwrap();
    assert_eq!(board.play(&[0, 2]).unwrap().kills, 1);
    assert_eq!(board.play(&[0, 3]).unwrap().kills, 2);
}

#[test]
fn out_of_time_gives_a_real_placement_and_a_true_bound() {
    let random = &mut Random::new(5);
    let mut unproven = 0;
    for width in [20, 70].repeat(5) {
        let horde = Horde::new(&Terrain::noise(width, 8, 0.15, random), 2);
        let (optimum, _) = twin::solve_defend(width, &horde.cells, 3, 2);
        let answer = board(&horde, 3).solve(Budget::time(Duration::ZERO));
        assert_eq!(answer.kills, twin::play_defend(width, &horde.cells, &answer.archers, 2));
        assert!(answer.kills <= optimum && optimum <= answer.upper_bound);
        assert_eq!(answer.optimal, answer.kills == answer.upper_bound);
        unproven += usize::from(!answer.optimal);
    }
    assert!(unproven > 0);
}

#[test]
fn placements_are_checked() {
    let board: Board = "1 3 1\n1 1 1".parse().unwrap();
    let three = Archers { count: 3, range: 1 };
    assert_eq!(board.play(&[2, 0]).unwrap().archers, [0, 2]);
    let error = |columns| board.play(columns).unwrap_err().to_string();
    assert_eq!(error(&[1, 1]), "two archers cannot share column 1");
    assert_eq!(error(&[3]), "there is no column 3: the columns are 0 to 2");
    assert_eq!(error(&[]), "the number of archers is 0, but must be from 1 to the width, 3");
    assert_eq!(
        Board::from_fn(2, 2, three, |_| true).unwrap_err().to_string(),
        "the number of archers is 3, but must be from 1 to the width, 2"
    );
    assert_eq!(Board::from_fn(3, 1, three, |_| true), Ok(board));
}

#[test]
fn a_long_range_over_a_wide_empty_board_ends() {
    let archers = Archers { count: 65_535, range: 65_535 };
    let board = Board::from_fn(65_535, 2, archers, |at| at.x == 0).unwrap();
    assert_eq!(board.solve(Budget::unlimited()).kills, 2);
}
