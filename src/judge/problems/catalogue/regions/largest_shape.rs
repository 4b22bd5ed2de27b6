use crate::judge::problems::entry::*;

pub(crate) const ENTRY: Entry = Entry {
    number: 16932,
    name: "largest shape",
    summary: "Find the largest region of 1s that changing one cell can make.",
    statement: Statement {
        rules: "A table has N rows and M columns of 0 and 1. Cells with 1 that share a side \
            belong to one shape. You may change one cell.",
        input: "N and M (2 to 1000), then N rows of M numbers. There is at least one 0 and one 1.",
        output: "The most cells that a shape can have after the change.",
        example: "3 4\n1 1 0 1\n0 0 0 1\n1 0 1 0\n",
    },
    limits: Limits::new(2, 512),
    shape: "N:2..1000 M:2..1000; table N M 0,1; count 0 1..; count 1 1..",
    search: FOUR,
    solve: |case, search| line(1 + most_joined(case, search, true)),
    draw: |case| {
        let (grid, shapes) = (case.block(), Regions::new(case.block(), 1, FOUR));
        let best = grid.find(0).max_by_key(|&cell| shapes.beside(grid, cell, true));
        let cells = count(1 + most_joined(case, FOUR, true), "cell");
        Drawing::of_table(
            grid,
            None,
            format!("The largest shape that one change makes has {cells}."),
        )
        .group("its shape, before the change", shapes.of_cells())
        .mark("the cell that becomes 1", best)
    },
    passes: |_| 2,
    mistakes: &[
        mutant("region-counted-twice", COUNTED_TWICE, |case| {
            line(1 + most_joined(case, FOUR, false))
        }),
        mutant("cell-not-counted", CELL_NOT_COUNTED, |case| line(most_joined(case, FOUR, true))),
    ],
    #[cfg(test)]
    plain: |case| {
        line_or_minus_one(case.block().find(0).map(|cell| flood(case.block(), cell, 1).len()).max())
    },
    ..USUAL
};

fn most_joined(case: &Case, search: Search<'_>, is_once: bool) -> usize {
    let (grid, regions) = (case.block(), Regions::new(case.block(), 1, search));
    grid.find(0).map(|cell| regions.beside(grid, cell, is_once)).max().unwrap_or(0)
}
