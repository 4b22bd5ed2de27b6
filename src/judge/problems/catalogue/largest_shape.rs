use crate::judge::problems::entry::*;

pub(super) const ENTRY: Entry = Entry {
    number: 16932,
    name: "largest shape",
    summary: "Find the largest region of 1s that changing one cell can make.",
    limits: Limits::new(2, 512),
    shape: "N:2..1000 M:2..1000; table N M 0,1; count 0 1..; count 1 1..",
    guarantee: Guarantee::NONE,
    solve: |case| line(1 + most_joined(case, FOUR, true)),
    mistakes: &[
        mutant("region-counted-twice", COUNTED_TWICE, |case| {
            line(1 + most_joined(case, FOUR, false))
        }),
        mutant("cell-not-counted", CELL_NOT_COUNTED, |case| line(most_joined(case, FOUR, true))),
        mutant("diagonal-moves", DIAGONAL, |case| line(1 + most_joined(case, EIGHT, true))),
    ],
    extremes: Vec::new,
    #[cfg(test)]
    plain: |case| {
        line_or_minus_one(case.block().find(0).map(|cell| flood(case.block(), cell, 1).len()).max())
    },
};

fn most_joined(case: &Case, moves: Moves<'_>, is_once: bool) -> usize {
    let (grid, regions) = (case.block(), Regions::new(case.block(), 1, moves));
    grid.find(0).map(|cell| regions.beside(grid, cell, is_once)).max().unwrap_or(0)
}
