use crate::judge::problems::entry::*;

pub(super) const ENTRY: Entry = Entry {
    number: 2178,
    name: "maze",
    summary: "Count the cells of a shortest way over 1s from the first cell to the last.",
    limits: Limits::new(1, 192),
    shape: "N:2..100 M:2..100; grid N M 10; at 0,0 1; at M-1,N-1 1",
    guarantee: Guarantee {
        holds: |case| steps(case, FOUR).is_some(),
        expected: "a way from the first cell to the last",
    },
    solve: |case| path_cells(steps(case, FOUR)),
    mistakes: &[
        mutant("start-not-counted", START_NOT_COUNTED, |case| line_or_minus_one(steps(case, FOUR))),
        mutant("diagonal-moves", DIAGONAL, |case| path_cells(steps(case, EIGHT))),
        mutant("onward-only", ONWARD_ONLY, |case| {
            steps(case, ONWARD).map_or(line(0), |steps| line(steps + 1))
        }),
    ],
    extremes: Vec::new,
    #[cfg(test)]
    plain: |case| {
        let grid = case.block();
        let price = |cell: usize| (grid.cells[cell] != i32::from(b'0')).then_some(1);
        path_cells(relax(grid, [grid.cells.len() - 1], price)[0])
    },
};

fn steps(case: &Case, moves: Moves<'_>) -> Option<usize> {
    walk(case.block(), [0], moves, |cell| (cell == i32::from(b'1')).then_some(1)).pop()?
}
