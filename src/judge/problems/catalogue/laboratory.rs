use crate::judge::problems::entry::*;

pub(super) const ENTRY: Entry = Entry {
    number: 14502,
    name: "laboratory",
    summary: "Build exactly three walls (1) so that the most empty cells (0) are safe from the viruses (2).",
    limits: Limits::new(2, 512),
    shape: "N:3..8 M:3..8; table N M 0,1,2; count 2 2..10; count 0 3..",
    guarantee: Guarantee::NONE,
    solve: |case| line(with_walls(case, 3)),
    mistakes: &[
        mutant(
            "fewer-walls-allowed",
            "Fewer than three walls may be built. All three must be, even if that takes safe cells.",
            |case| line((0..=3).map(|walls| with_walls(case, walls)).max().unwrap_or(0)),
        ),
        mutant("one-source-only", "Only the first virus spreads. All of them do.", |case| {
            line(safest(cells(case, 0), 1 << cells(case, 2).trailing_zeros(), u64::MAX, 3))
        }),
        mutant("new-walls-counted", "The three new walls are counted as safe cells.", |case| {
            line(3 + with_walls(case, 3))
        }),
        mutant("last-cell-skipped", "No wall is ever tried on the last empty cell.", |case| {
            line(safest(cells(case, 0), cells(case, 2), !(1 << cells(case, 0).ilog2()), 3))
        }),
    ],
    extremes: Vec::new,
    #[cfg(test)]
    plain: |case| line(plainly(case.block(), 0, 3)),
};

fn with_walls(case: &Case, walls: usize) -> u32 {
    safest(cells(case, 0), cells(case, 2), u64::MAX, walls)
}

/// Those of a value, with a byte for each row.
fn cells(case: &Case, value: i32) -> u64 {
    let width = case.block().width;
    case.block().find(value).map(|cell| 1 << (cell / width * 8 + cell % width)).sum()
}

/// The most empty cells that stay safe, with so many walls built on `sites`.
fn safest(empty: u64, mut viruses: u64, sites: u64, walls: usize) -> u32 {
    const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
    if walls > 0 {
        let choices = (0..64).map(|bit| 1 << bit).filter(|site| site & sites & empty != 0);
        return choices
            .map(|site| safest(empty ^ site, viruses, sites & (site - 1), walls - 1))
            .max()
            .unwrap_or(0);
    }
    loop {
        let beside = (viruses << 8)
            | (viruses >> 8)
            | ((viruses << 1) & !FIRST_COLUMN)
            | ((viruses & !FIRST_COLUMN) >> 1);
        match beside & empty & !viruses {
            0 => return (empty & !viruses).count_ones(),
            infected => viruses |= infected,
        }
    }
}

#[cfg(test)]
fn plainly(grid: &Block, first: usize, walls: usize) -> usize {
    if walls == 0 {
        let days = relax(grid, grid.find(2), |cell| (grid.cells[cell] != 1).then_some(0));
        return grid.find(0).filter(|&cell| days[cell].is_none()).count();
    }
    let with_wall = |site| {
        let mut grid = grid.clone();
        grid.cells[site] = 1;
        plainly(&grid, site, walls - 1)
    };
    grid.find(0).filter(|&site| site >= first).map(with_wall).max().unwrap_or(0)
}
