//! Paths, distances and labels on arrays, against plain searches.

use std::f64::consts::SQRT_2;

use gridkeep::internals::{Random, for_each_level, twin};
use gridkeep::level::Wrap;
use gridkeep::paths::Costs;
use gridkeep::report::Project;
use gridkeep::rooms::{Labeller, Map};
use gridkeep::route::UNREACHED;
use gridkeep::{Moves, Pos};

use crate::{SIDES, every_filling, seeds};

const MOVES: [Moves; 3] = [Moves::Four, Moves::Eight, Moves::Octile];

fn assert_close(found: Option<f64>, least: Option<f64>, about: &dyn std::fmt::Debug) {
    let is_close = found.zip(least).map_or(found == least, |(a, b)| (a - b).abs() <= 1e-12 * b);
    assert!(is_close, "{found:?} and {least:?} for {about:?}");
}

/// Also walks the path.
fn assert_path(
    cells: &[f64],
    width: usize,
    moves: Moves,
    costs: &Costs<'_, f64>,
    start: Pos,
    goal: Pos,
) {
    let (about, cost_of) =
        ((width, cells, moves, start, goal), |at: Pos| cells[at.y * width + at.x]);
    let path = costs.path(start, goal).unwrap();
    assert_close(
        path.as_ref().map(|it| it.cost),
        twin::least_cost((cells, width), (moves, 0.0), start, goal),
        &about,
    );
    let Some(path) = path else { return };
    let (walk, mut sum) = (Vec::from_iter(path.cells()), 0.0);
    assert_eq!((walk[0], walk[path.steps()], walk.len()), (start, goal, path.steps() + 1));
    for pair in walk.windows(2) {
        let (from, to) = (pair[0], pair[1]);
        let is_clear =
            cost_of(Pos::new(from.x, to.y)) > 0.0 && cost_of(Pos::new(to.x, from.y)) > 0.0;
        let length = match (from.x.abs_diff(to.x), from.y.abs_diff(to.y), moves) {
            (0, 1, _) | (1, 0, _) | (1, 1, Moves::Eight) => 1.0,
            (1, 1, Moves::Octile) if is_clear => SQRT_2,
            _ => panic!("{from} to {to} is no step of {about:?}"),
        };
        assert!(cost_of(to) > 0.0);
        sum += length * cost_of(to);
    }
    assert_close(Some(sum), Some(path.cost), &about);
}

fn floor_of(cells: &[f64], width: usize) -> Vec<Pos> {
    (0..cells.len())
        .filter(|&it| cells[it] > 0.0)
        .map(|it| Pos::new(it % width, it / width))
        .collect()
}

#[test]
fn every_tiny_map_has_the_twins_paths() {
    for (values, width, height) in [(&[0, 1][..], 4, 3), (&[0, 1], 3, 4), (&[0, 1, 3], 3, 2)] {
        for cells in every_filling(values, width * height) {
            let cells = Vec::from_iter(cells.into_iter().map(f64::from));
            let floor = floor_of(&cells, width);
            for moves in MOVES {
                let costs = Costs::new(width, height, &cells, moves).unwrap();
                for (&start, &goal) in
                    floor.iter().take(2).flat_map(|a| floor.iter().map(move |b| (a, b)))
                {
                    assert_path(&cells, width, moves, &costs, start, goal);
                }
            }
        }
    }
}

#[test]
fn random_maps_have_the_twins_paths_and_distances() {
    for_each_level(|_| {
        for seed in 0..seeds(100) {
            let random = &mut Random::new(seed);
            let (width, height, walls) =
                (random.pick(&SIDES), random.pick(&SIDES), random.pick(&[0.0, 0.02, 0.2, 0.35]));
            let kinds = random.pick(&[
                &[1.0][..],
                &[1.0],
                &[2.5],
                &[1.0, 2.0, 9.0],
                &[0.1, 0.3, 0.7],
                &[1e-9, 1.0, 1e9],
            ]);
            let cells = Vec::from_iter(
                (0..width * height)
                    .map(|_| if random.chance(walls) { 0.0 } else { random.pick(kinds) }),
            );
            let (floor, moves) = (
                floor_of(&cells, width),
                random.pick(&[Moves::Four, Moves::Eight, Moves::Octile, Moves::Octile]),
            );
            if floor.is_empty() {
                continue;
            }
            let costs = Costs::new(width, height, &cells, moves).unwrap();
            let starts = [(); 2].map(|()| random.pick(&floor));
            let mut field = vec![0.0; cells.len()];
            costs.distances_into(&starts, &mut field).unwrap();
            for goal in [(); 3].map(|()| random.pick(&floor)) {
                assert_path(&cells, width, moves, &costs, starts[0], goal);
                let each = starts
                    .iter()
                    .filter_map(|&it| twin::least_cost((&cells, width), (moves, 0.0), it, goal));
                let found = Some(field[goal.y * width + goal.x]).filter(|it| it.is_finite());
                assert_close(found, each.reduce(f64::min), &seed);
            }
            if kinds == [1.0] && moves != Moves::Octile {
                let (map, mut steps) =
                    (Map::from_rows(width, height, &cells).unwrap(), vec![0; cells.len()]);
                map.with_moves(moves).distances_to_nearest(&starts, &mut steps).unwrap();
                assert!(steps.into_iter().eq(field.iter().map(|&it| if it.is_finite() {
                    it as u32
                } else {
                    UNREACHED
                })));
            }
        }
    });
}

#[test]
fn a_bad_cost_is_named_with_its_cell() {
    let error =
        |cost: f64| Costs::new(2, 2, &[1.0, -0.0, 1.0, cost], Moves::Four).unwrap_err().to_string();
    assert!(error(-2.0).starts_with("the cost at 1,1 is -2.0, but cannot be negative"));
    assert!(error(f64::NAN).starts_with("the cost at 1,1 is not a number"));
    assert!(
        error(1e300).contains("too large to add up") && error(f64::INFINITY).contains("too large")
    );
    assert!(Costs::new(2, 1, &[1, i64::MIN], Moves::Four).is_err());
    let costs = Costs::new(2, 1, &[1_u8, 0], Moves::Four).unwrap();
    assert_eq!(
        costs.path(Pos::new(0, 0), Pos::new(1, 0)).unwrap_err().to_string(),
        "1,0 is a wall"
    );
}

fn plain_labels(
    cells: &[u8],
    width: usize,
    Labeller { moves, wrap, by_value }: Labeller,
) -> Vec<u32> {
    let (sides, mut labels, mut count) =
        ([width as isize, (cells.len() / width) as isize], vec![0; cells.len()], 0);
    let wraps = [wrap.is_some_and(|it| it != Wrap::Y), wrap.is_some_and(|it| it != Wrap::X)];
    for first in 0..cells.len() {
        if cells[first] == 0 || labels[first] != 0 {
            continue;
        }
        count += 1;
        labels[first] = count;
        let mut stack = vec![first];
        while let Some(cell) = stack.pop() {
            let at = [(cell % width) as isize, (cell / width) as isize];
            for step in (0..9).map(|it| [it % 3 - 1, it / 3 - 1]) {
                let to = [0, 1].map(|axis| at[axis] + step[axis]);
                let is_off = [0, 1]
                    .iter()
                    .any(|&axis| !wraps[axis] && !(0..sides[axis]).contains(&to[axis]));
                let next =
                    (to[1].rem_euclid(sides[1]) * sides[0] + to[0].rem_euclid(sides[0])) as usize;
                let is_alike = if by_value { cells[next] == cells[cell] } else { cells[next] != 0 };
                if !is_off
                    && is_alike
                    && labels[next] == 0
                    && (moves == Moves::Eight || step.contains(&0))
                {
                    labels[next] = count;
                    stack.push(next);
                }
            }
        }
    }
    labels
}

fn assert_labels(cells: &[u8], width: usize, labeller: Labeller) {
    let (height, plain, mut labels) =
        (cells.len() / width, plain_labels(cells, width, labeller), vec![9; cells.len()]);
    let count = labeller.label_into(width, height, cells, &mut labels).unwrap() as u32;
    assert!(
        labels == plain && Some(&count) == plain.iter().max(),
        "{labeller:?} {width} {cells:?}"
    );
    if !labeller.by_value {
        let columns = Vec::from_iter(
            (0..cells.len()).map(|it| f32::from(cells[it % height * width + it / height])),
        );
        let map = Map::from_columns(width, height, &columns).unwrap().with_moves(labeller.moves);
        let map = labeller.wrap.into_iter().fold(map, Map::with_wrap);
        let mut areas = vec![0; count as usize + 1];
        plain.iter().for_each(|&label| areas[label as usize] += 1);
        assert!(
            map.labels() == plain && map.areas() == areas[1..],
            "{labeller:?} {width} {cells:?}"
        );
    }
}

fn labellers() -> impl Iterator<Item = Labeller> {
    (0..16).map(|number| Labeller {
        moves: MOVES[number % 2],
        by_value: number / 2 % 2 == 1,
        wrap: [None, Some(Wrap::X), Some(Wrap::Y), Some(Wrap::Both)][number / 4],
    })
}

#[test]
fn every_tiny_array_has_the_labels_of_a_flood() {
    for cells in every_filling(&[0, 1, 2], 6) {
        for (labeller, width) in labellers().flat_map(|it| [1, 2, 3, 6].map(|width| (it, width))) {
            assert_labels(&cells, width, labeller);
        }
    }
}

#[test]
fn random_arrays_have_the_labels_of_a_flood() {
    for_each_level(|_| {
        for (seed, labeller) in
            (0..seeds(400)).zip(labellers().collect::<Vec<_>>().into_iter().cycle())
        {
            let random = &mut Random::new(seed);
            let width =
                if random.chance(0.5) { random.between(1, 66) } else { random.pick(&SIDES) };
            let height = (random.pick(&[64, 256, 257, 1024, 5000]) / width).max(1);
            let values = random.pick(&[
                &[0, 1][..],
                &[0, 1, 1],
                &[0, 1, 2],
                &[1, 2],
                &[0, 1, 1, 1, 2],
                &[1, 2, 3, 4, 5, 6, 7],
            ]);
            assert_labels(
                &Vec::from_iter((0..width * height).map(|_| random.pick(values))),
                width,
                labeller,
            );
        }
    });
}

#[test]
fn a_walk_over_tiles_is_the_route_of_their_level() {
    let mut walks = 0;
    for seed in 0..seeds(400) {
        let random = &mut Random::new(seed);
        let (width, height) = (random.between(2, 70), random.between(2, 9));
        let mut values = Vec::from_iter((0..width * height).map(|_| random.pick(&[0, 0, 0, 0, 1])));
        for &thing in random.pick(&[&[2, 3][..], &[2, 3], &[2, 3, 3], &[2, 2, 3], &[2, 3, 4], &[3]])
        {
            values[random.below(width * height)] = thing;
        }
        let mut cell =
            || random.chance(0.3).then(|| Pos::new(random.below(width), random.below(height)));
        let (start, to, mut project) = (cell(), cell(), Project::new().octile(seed % 2 == 0));
        let walk = project.tiles(".#@>A").unwrap().walk(width, &values, start, to);
        let Some(walk) = walk else { continue };
        project =
            start.into_iter().fold(project, |it, at| it.start(gridkeep::level::Start::At(at)));
        project = to.into_iter().fold(project, Project::to);
        let reading = project.tiles(".#@>A").unwrap().read(width, &values).unwrap();
        let report = project.route_level(reading).unwrap();
        assert!(
            report.route().optimal && walk.cells().eq(report.route().path().iter().copied()),
            "{seed}"
        );
        walks += 1;
    }
    assert!(walks > 50);
}
