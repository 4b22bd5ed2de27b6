use crate::judge::problems::entry::*;

pub(super) const ENTRY: Entry = Entry {
    number: 2206,
    name: "breaking one wall",
    summary: "Count the cells of a shortest way from the first cell to the last that breaks at most one wall (1).",
    limits: Limits::new(2, 192),
    shape: "N:1..1000 M:1..1000; grid N M 01; at 0,0 0; at M-1,N-1 0",
    guarantee: Guarantee::NONE,
    solve: |case| path_cells(steps(case, 1)),
    mistakes: &[
        by_order(
            "visited-without-breaking",
            "A cell is visited once only. A later way that has broken no wall must visit it again.",
            |case, order| {
                let enter = |(steps, broken), cell| {
                    (broken + digit(cell) <= 1).then_some((steps + 1, broken + digit(cell)))
                };
                let last = first_arrivals(case.block(), (0, (0, 0)), order, enter).pop().flatten();
                path_cells(last.map(|(steps, _)| steps))
            },
        ),
        mutant("no-wall-broken", "No wall is ever broken.", |case| path_cells(steps(case, 0))),
        mutant("two-walls-broken", "A second wall can be broken.", |case| {
            path_cells(steps(case, 2))
        }),
        mutant("start-not-counted", START_NOT_COUNTED, |case| line_or_minus_one(steps(case, 1))),
        mutant(
            "start-is-goal",
            "The goal is looked for only among a cell's neighbours. In a map of one cell, the start is the goal.",
            |case| path_cells(steps(case, 1).filter(|&steps| steps > 0)),
        ),
    ],
    extremes: Vec::new,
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
};

fn steps(case: &Case, most_broken: usize) -> Option<usize> {
    let (grid, layers) = (case.block(), most_broken + 1);
    let costs = least_costs(grid.cells.len() * layers, [0], |state| {
        around(grid, state / layers, FOUR).filter_map(move |next| {
            let broken = state % layers + digit(grid.cells[next]);
            (broken < layers).then_some((next * layers + broken, 1))
        })
    });
    costs[costs.len() - layers..].iter().flatten().copied().min()
}
