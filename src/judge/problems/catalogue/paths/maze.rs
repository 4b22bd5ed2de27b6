use crate::judge::problems::entry::*;

pub(crate) const ENTRY: Entry = Entry {
    number: 2178,
    name: "maze",
    summary: "Count the cells of a shortest way over 1s from the first cell to the last.",
    statement: Statement {
        rules: "A maze has N rows and M columns. You may step on a 1, and not on a 0. Each step \
            goes to a cell that shares a side with yours. Go from the top left cell to the \
            bottom right cell, over as few cells as you can.",
        input: "N and M (2 to 100), then N rows of M digits, with no spaces between them. There \
            always is a way.",
        output: "The number of cells on a shortest way. The first and the last both count.",
        example: "3 5\n10111\n10101\n11101\n",
    },
    limits: Limits::new(1, 192),
    shape: "N:2..100 M:2..100; grid N M 10; at 0,0 1; at M-1,N-1 1",
    guarantee: Guarantee {
        holds: |case| steps(case, FOUR).is_some(),
        expected: "a way from the first cell to the last",
    },
    search: FOUR,
    finds: Finds::PromisedWay,
    solve: |case, search| path_cells(steps(case, search)),
    draw: |case| {
        let way = costs(case, FOUR).way_to(case.block().cells.len() - 1);
        let summary = format!("A shortest way has {}.", count(way.len(), "cell"));
        Drawing::of_grid(case.block(), Some(b'0'), summary).count_along(
            "the cells of that way",
            1,
            way,
        )
    },
    mistakes: &[mutant("start-not-counted", START_NOT_COUNTED, |case| {
        line_or_minus_one(steps(case, FOUR))
    })],
    #[cfg(test)]
    plain: |case| {
        let grid = case.block();
        let price = |cell: usize| (grid.cells[cell] != i32::from(b'0')).then_some(1);
        path_cells(relax(grid, [grid.cells.len() - 1], price)[0])
    },
    ..USUAL
};

fn costs(case: &Case, search: Search<'_>) -> Costs {
    Costs::of_cells(case.block(), [0], search, |cell| (cell == i32::from(b'1')).then_some(1))
}

fn steps(case: &Case, search: Search<'_>) -> Option<usize> {
    costs(case, search).at(case.block().cells.len() - 1)
}
