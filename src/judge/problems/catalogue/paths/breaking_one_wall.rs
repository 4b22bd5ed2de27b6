use crate::judge::problems::entry::*;

pub(crate) const ENTRY: Entry = Entry {
    number: 2206,
    name: "breaking one wall",
    summary: "Count the cells of a shortest way from the first cell to the last that breaks at most one wall (1).",
    statement: Statement {
        rules: "A map has N rows and M columns, where 0 is floor and 1 is a wall. Go from the top \
            left cell to the bottom right cell. Each step goes to a cell that shares a side \
            with yours. On your way you may break one wall, and step on its cell.",
        input: "N and M (1 to 1000), then N rows of M digits, with no spaces between them. The \
            first and the last cell are 0.",
        output: "The number of cells on a shortest way, the first and the last included, or -1 if \
            there is no way.",
        example: "3 5\n01010\n01010\n00010\n",
    },
    limits: Limits::new(2, 192),
    shape: "N:1..1000 M:1..1000; grid N M 01; at 0,0 0; at M-1,N-1 0",
    search: FOUR,
    finds: Finds::Distances,
    solve: |case, search| path_cells(way(case, 1, search).len().checked_sub(1)),
    draw,
    passes: |_| 2,
    mistakes: &[
        by_order(
            "visited-without-breaking",
            "A cell is visited once only. A later way that has broken no wall must visit it again, so keep two marks for each cell: one for before the break, and one for after.",
            |case, order| {
                let enter = |(steps, broken), cell| {
                    (broken + digit(cell) <= 1).then_some((steps + 1, broken + digit(cell)))
                };
                let last = first_arrivals(case.block(), (0, (0, 0)), order, enter).pop().flatten();
                path_cells(last.map(|(steps, _)| steps))
            },
        ),
        mutant(
            "no-wall-broken",
            "No wall is ever broken. Let the search step on a wall while it has broken none.",
            |case| path_cells(steps(case, 0)),
        ),
        mutant(
            "two-walls-broken",
            "A second wall can be broken. Let the search step on a wall only while it has broken none.",
            |case| path_cells(steps(case, 2)),
        ),
        mutant("start-not-counted", START_NOT_COUNTED, |case| line_or_minus_one(steps(case, 1))),
        mutant(
            "start-is-goal",
            "The goal is looked for only among a cell's neighbours. In a map of one cell the start is the goal, so test each cell as it leaves the queue.",
            |case| path_cells(steps(case, 1).filter(|&steps| steps > 0)),
        ),
    ],
    #[cfg(test)]
    plain: |case| {
        let grid = case.block();
        let without = |gone| {
            relax(grid, [0], |cell| {
                (cell == gone || grid.cells[cell] == i32::from(b'0')).then_some(1)
            })
            .pop()?
        };
        path_cells((0..grid.cells.len()).filter_map(without).min())
    },
    ..USUAL
};

fn steps(case: &Case, most_broken: usize) -> Option<usize> {
    way(case, most_broken, FOUR).len().checked_sub(1)
}

/// Its cells, or none.
fn way(case: &Case, most_broken: usize, search: Search<'_>) -> Vec<usize> {
    let (grid, layers) = (case.block(), most_broken + 1);
    let states = grid.cells.len() * layers;
    let costs = Costs::new(states, [0], search.order, |state| {
        around(grid, state / layers, search).filter_map(move |next| {
            let broken = state % layers + digit(grid.cells[next]);
            (broken < layers).then_some((next * layers + broken, 1))
        })
    });
    let way = costs.nearest(states - layers..states).map_or(Vec::new(), |it| costs.way_to(it));
    way.into_iter().map(|state| state / layers).collect()
}

fn draw(case: &Case) -> Drawing {
    let (grid, way) = (case.block(), way(case, 1, FOUR));
    let summary = match way.len() {
        0 => "Every way would have to break two walls or more.".into(),
        cells => format!("A shortest way has {}.", count(cells, "cell")),
    };
    Drawing::of_grid(grid, Some(b'1'), summary)
        .mark(
            "the wall that is broken",
            way.iter().copied().filter(|&it| digit(grid.cells[it]) == 1),
        )
        .count_along("the cells of that way", 1, way)
}
