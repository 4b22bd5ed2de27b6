use crate::judge::problems::entry::*;
use crate::judge::shape::cuts::edge;

const WALL: i32 = b'#' as i32;
const FIRE: i32 = b'*' as i32;

pub(crate) const ENTRY: Entry = Entry {
    number: 5427,
    name: "fire",
    summary: "Find the fewest seconds in which a person (@) gets out of a building, ahead of the fire (*).",
    statement: Statement {
        rules: "A building is W cells wide and H cells high. `.` is floor, `#` is a wall, `*` is \
            fire, and you are at the `@`. Each second, the fire spreads to every cell that \
            shares a side with it and is no wall. In the same second you step to a cell that \
            shares a side with yours. That cell must not be a wall, be burning or catch fire \
            in that second, but you may leave a cell just as it catches fire. You are out \
            once you step off the map.",
        input: "The number of cases (1 to 100). Each has the width W and the height H (1 to \
            1000), then H rows of W characters, with one `@`.",
        output: "For each case, the fewest seconds to get out, or `IMPOSSIBLE`.",
        example: "1\n6 4\n####.#\n#*.@.#\n#....#\n#.####\n",
    },
    limits: Limits::new(1, 256),
    shape: "cases 1..100; W:1..1000 H:1..1000; grid H W .#*@; count @ 1",
    search: FOUR,
    finds: Finds::Distances,
    solve: |case, search| seconds(&way(case, search, usize::MAX, 0)),
    draw: |case| {
        let way = way(case, FOUR, usize::MAX, 0);
        let summary = match way.len() {
            0 => "Each way out is walled up, or the fire comes to it first or at the same time."
                .into(),
            cells => format!("The step off the map comes in second {cells}."),
        };
        let fire = fire(case.block(), FOUR, usize::MAX);
        let drawing = Drawing::of_grid(case.block(), Some(b'#'), summary);
        if way.is_empty() {
            return drawing.number("the second in which it catches fire", fire.all());
        }
        drawing.count_along("the second in which the person gets there", 0, way)
    },
    mistakes: &[
        mutant(
            "person-before-fire",
            "The person may step on a cell in the second in which it catches fire. Spread the fire first, and then move the person.",
            |case| seconds(&way(case, FOUR, usize::MAX, 1)),
        ),
        mutant(
            "one-source-only",
            "Only the first fire spreads. Put all of them into the queue before the search starts.",
            |case| seconds(&way(case, FOUR, 1, 0)),
        ),
        mutant(
            "last-step-not-counted",
            "The seconds to the edge are printed. Add 1 for the step off the map.",
            |case| match way(case, FOUR, usize::MAX, 0).len() {
                0 => seconds(&[]),
                cells => line(cells - 1),
            },
        ),
        mutant(
            "unburnt-cells-blocked",
            "A cell that the fire never reaches is taken to burn already. Give such cells a time that is later than any other.",
            |case| {
                let (grid, fire) = (case.block(), fire(case.block(), FOUR, usize::MAX));
                let way = way(case, FOUR, usize::MAX, 0);
                let is_spared = grid.find(b'@').all(|start| fire.at(start).is_none());
                seconds(if is_spared && way.len() > 1 { &[] } else { &way })
            },
        ),
    ],
    extremes: || {
        let hall = Block::from_fn(1000, 1000, |x, y| match (x, y) {
            (1, 1) => FIRE,
            (500, 500) => b'@'.into(),
            (998, 999) => b'.'.into(),
            (0 | 999, _) | (_, 0 | 999) => WALL,
            _ => b'.'.into(),
        });
        let corridor = Block::from_fn(1000, 1000, |x, y| match (x, y) {
            (1, 1) => FIRE,
            (2, 1) => b'@'.into(),
            (998, 998..) => b'.'.into(),
            (0 | 999, _) | (_, 0 | 998..) => WALL,
            _ if y % 2 == 1 || x == if y % 4 == 2 { 998 } else { 1 } => b'.'.into(),
            _ => WALL,
        });
        vec![
            ("far-door", Case::new(&[1000, 1000], hall)),
            ("most-seconds", Case::new(&[1000, 1000], corridor)),
        ]
    },
    vary: |case, random| {
        let (grid, fires) = (&mut case.blocks[1], random.below(4) as f64);
        let share = fires / grid.find(FIRE).count().max(1) as f64;
        for cell in 0..grid.cells.len() {
            if grid.cells[cell] == i32::from(b'@') {
                continue;
            } else if is_on_edge(grid, cell) && random.chance(0.7) {
                grid.cells[cell] = WALL;
            } else if grid.cells[cell] == FIRE && !random.chance(share) {
                grid.cells[cell] = b'.'.into();
            }
        }
    },
    passes: |_| 2,
    #[cfg(test)]
    plain: |case| {
        let (mut grid, mut places) =
            (case.block().clone(), Vec::from_iter(case.block().find(b'@')));
        for second in 1..=grid.cells.len() {
            if places.iter().any(|&cell| around(&grid, cell, FOUR).count() < 4) {
                return line(second);
            }
            for cell in Vec::from_iter(grid.find(FIRE).flat_map(|it| around(&grid, it, FOUR))) {
                grid.cells[cell] = if grid.cells[cell] == WALL { WALL } else { FIRE };
            }
            let is_next = |&cell: &usize| around(&grid, cell, FOUR).any(|it| places.contains(&it));
            places = grid.find(b'.').filter(is_next).collect();
        }
        line("IMPOSSIBLE")
    },
    ..USUAL
};

fn is_on_edge(grid: &Block, cell: usize) -> bool {
    around(grid, cell, FOUR).count() < 4
}

fn price(cell: i32) -> Option<usize> {
    (cell != WALL && cell != FIRE).then_some(1)
}

/// When each cell catches fire, if so many of the fires spread.
fn fire(grid: &Block, search: Search<'_>, sources: usize) -> Costs {
    Costs::of_cells(grid, grid.find(FIRE).take(sources), search, price)
}

/// The cells of a way out, or none. The person may come `grace` seconds too late.
///
/// Whoever comes to a cell too late comes too late to all that lies behind it, as the fire follows.
/// So it is enough to compare the two times at the edge.
fn way(case: &Case, search: Search<'_>, sources: usize, grace: usize) -> Vec<usize> {
    let (grid, fire) = (case.block(), fire(case.block(), search, sources));
    let person = Costs::of_cells(grid, grid.find(b'@'), search, price);
    let is_in_time =
        |&cell: &usize| fire.at(cell).is_none_or(|burns| person.at(cell) < Some(burns + grace));
    let exit = person.nearest(edge(grid.width, grid.height).filter(is_in_time));
    exit.map_or(Vec::new(), |exit| person.way_to(exit))
}

fn seconds(way: &[usize]) -> String {
    if way.is_empty() { line("IMPOSSIBLE") } else { line(way.len()) }
}
