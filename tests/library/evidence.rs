//! Replays the evidence by the rules alone.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use gridkeep::internals::getters::OfKeysMap;
use gridkeep::internals::{Castle, Cell, Family, Random, Reader, for_each_level, keys_input, twin};
use gridkeep::keys::{Map, Why};
use gridkeep::level::Direction;
use gridkeep::rooms::{self};
use gridkeep::{Budget, Pos};

use crate::SIDES;
use crate::defend::{board, random_horde};
use crate::keys::random_vault;

fn positions(width: usize, height: usize) -> impl Iterator<Item = Pos> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)))
}

/// The least cost of reaching each cell from outside. A door costs 0 or 1, or cannot be passed.
fn costs(map: &Map, door_cost: impl Fn(&str) -> Option<usize>) -> HashMap<Pos, usize> {
    let (width, height) = (map.width(), map.height());
    let on_edge = |at: &Pos| at.x == 0 || at.y == 0 || at.x == width - 1 || at.y == height - 1;
    let mut queue: VecDeque<(Pos, usize)> =
        positions(width, height).filter(on_edge).map(|at| (at, 0)).collect();
    let mut costs = HashMap::new();
    while let Some((at, before)) = queue.pop_front() {
        let step = match map.cell(at) {
            None | Some(Cell::Wall) => None,
            Some(Cell::Door(name)) => door_cost(name),
            _ => Some(0),
        };
        let Some(step) = step.filter(|_| !costs.contains_key(&at)) else { continue };
        costs.insert(at, before + step);
        for (x, y) in [
            (at.x.wrapping_sub(1), at.y),
            (at.x + 1, at.y),
            (at.x, at.y.wrapping_sub(1)),
            (at.x, at.y + 1),
        ] {
            let next = (Pos::new(x, y), before + step);
            if step == 0 { queue.push_front(next) } else { queue.push_back(next) }
        }
    }
    costs
}

#[test]
fn each_round_is_what_the_keys_before_it_reach_and_each_miss_has_its_reason() {
    let random = &mut Random::new(1);
    let (mut longest, mut most_needs) = (0, 0);
    for _ in 0..800 {
        let vault = random_vault(random.between(1, 26), random.between(1, 26), random);
        let map = Reader::new().keys(&keys_input(&[vault])[..]).next().unwrap().unwrap();
        let evidence = map.explain();
        assert_eq!(evidence.answer, map.solve());

        let mut held: BTreeSet<String> = map.held().into_iter().collect();
        let mut reached = HashSet::new();
        for (number, round) in evidence.rounds.iter().enumerate() {
            let now = costs(&map, |door| held.contains(door).then_some(0));
            let new: Vec<Pos> = now.into_keys().filter(|&at| reached.insert(at)).collect();
            assert!(number == 0 || !new.is_empty());
            assert!(new.iter().all(|&at| evidence.round_at(at) == Some(number)));
            let cells = || new.iter().map(|&at| map.cell(at).unwrap());
            let keys = cells().filter_map(|cell| {
                if let Cell::Key(name) = cell { Some(name.to_owned()) } else { None }
            });
            let keys: BTreeSet<String> = keys.filter(|name| !held.contains(name)).collect();
            assert!(round.keys.iter().eq(&keys));
            assert_eq!(
                (round.cells, round.treasure),
                (new.len(), cells().filter(|&it| it == Cell::Treasure).count())
            );
            held.extend(keys);
        }
        assert_eq!(costs(&map, |door| held.contains(door).then_some(0)).len(), reached.len());

        let is_thing = |at: &Pos| matches!(map.cell(*at), Some(Cell::Key(_) | Cell::Treasure));
        let unreached = positions(map.width(), map.height())
            .filter(is_thing)
            .filter(|at| !reached.contains(at));
        assert!(evidence.missed.iter().map(|missed| missed.at).eq(unreached));
        let fewest = costs(&map, |door| Some(usize::from(!held.contains(door))));
        for missed in evidence.missed.iter().take(12) {
            assert_eq!(map.cell(missed.at) == Some(Cell::Treasure), missed.name.is_none());
            assert_eq!(missed.why == Why::Locked, fewest.contains_key(&missed.at));
            assert!(missed.needs.iter().all(|key| !held.contains(key)));
            assert!(missed.needs.len() <= fewest.get(&missed.at).copied().unwrap_or(0));
            let is_needed = |door: &str| missed.needs.iter().any(|key| key == door);
            let with_needs = costs(&map, |door| {
                if held.contains(door) { Some(0) } else { is_needed(door).then_some(1) }
            });
            assert_eq!(with_needs.get(&missed.at), fewest.get(&missed.at));
            most_needs = most_needs.max(missed.needs.len());
        }
        longest = longest.max(evidence.rounds.len());
    }
    assert!(longest > 3 && most_needs > 3, "the maps are too easy: {longest}, {most_needs}");
}

#[test]
fn a_key_that_opens_nothing_new_makes_no_round() {
    let evidence = "1\n1 3\nab$\nb".parse::<Map>().unwrap().explain();
    assert_eq!(evidence.rounds.len(), 1);
    assert_eq!(evidence.rounds[0].keys, ["a"]);
    assert_eq!("1\n1 1\n*\n0".parse::<Map>().unwrap().explain().rounds.len(), 1);
}

#[test]
fn removing_the_best_wall_gives_the_stated_area() {
    let random = &mut Random::new(2);
    for _ in 0..200 {
        let (width, height) = (random.pick(&SIDES), random.between(1, 12));
        let Castle { mut walls, .. } = Castle::new(random.pick(Family::ALL), width, height, random);
        let map = rooms::Map::from_walls(width, height, &walls).unwrap();
        for_each_level(|level| {
            assert!(
                map.labels().iter().map(|label| label - 1).eq(twin::label_rooms(width, &walls).0),
                "{level}"
            )
        });

        let answer = map.solve();
        let Some(wall) = answer.best_wall else { continue };
        let cell = wall.at.y * width + wall.at.x;
        let (other, side, opposite) = if wall.side == Some(Direction::North) {
            (cell - width, 2, 8)
        } else {
            (cell + 1, 4, 1)
        };
        walls[cell] -= side;
        walls[other] -= opposite;
        let (labels, areas) = twin::label_rooms(width, &walls);
        assert_eq!(
            (areas.len() + 1, areas[labels[cell] as usize] as usize),
            (answer.areas.len(), wall.merged)
        );
    }
}

#[test]
fn the_shots_follow_the_aiming_rule() {
    let random = &mut Random::new(3);
    for _ in 0..300 {
        let (width, height) = (random.between(3, 20), random.between(1, 12));
        let board = board(&random_horde(width, height, random), 3);
        let answer = board.solve(Budget::unlimited());
        let mut alive: Vec<Pos> =
            positions(width, height).filter(|&at| board.has_enemy(at)).collect();
        let mut expected = Vec::new();
        for turn in 0..height {
            let distance = |at: &Pos, archer: usize| height - at.y - turn + at.x.abs_diff(archer);
            for &archer in &answer.archers {
                let in_range = alive.iter().filter(|at| distance(at, archer) <= board.range());
                expected.extend(
                    in_range
                        .min_by_key(|at| (distance(at, archer), at.x))
                        .map(|&at| (turn, archer, at)),
                );
            }
            alive
                .retain(|at| at.y + turn + 1 < height && expected.iter().all(|shot| shot.2 != *at));
        }
        let shots = board.shots(&answer.archers).unwrap();
        assert!(shots.iter().map(|shot| (shot.turn, shot.archer, shot.target)).eq(expected));
        assert_eq!(
            shots.iter().map(|shot| shot.target).collect::<HashSet<_>>().len(),
            answer.kills
        );
    }
}
