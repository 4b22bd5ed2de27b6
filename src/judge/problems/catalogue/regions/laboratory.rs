use crate::judge::problems::entry::*;

pub(crate) const ENTRY: Entry = Entry {
    number: 14502,
    name: "laboratory",
    summary: "Build exactly three walls (1) so that the most empty cells (0) are safe from the viruses (2).",
    statement: Statement {
        rules: "A laboratory has N rows and M columns. 0 is an empty cell, 1 is a wall, and 2 is \
            a virus. You must build exactly three new walls on empty cells. Then the viruses \
            spread to every empty cell that shares a side with a virus, for as long as they \
            can. The empty cells that are left are safe.",
        input: "N and M (3 to 8), then N rows of M numbers. There are 2 to 10 viruses, and at \
            least 3 empty cells.",
        output: "The most safe cells that you can get.",
        example: "3 5\n2 0 0 0 0\n0 0 1 0 0\n2 0 0 0 0\n",
    },
    limits: Limits::new(2, 512),
    shape: "N:3..8 M:3..8; table N M 0,1,2; count 2 2..10; count 0 3..",
    solve: |case, _| line(with_walls(case, 3)),
    draw,
    passes: |case| case.block().find(0).count().pow(3) / 6,
    mistakes: &[
        mutant(
            "fewer-walls-allowed",
            "Fewer than three walls may be built. Build all three, even if that takes safe cells.",
            |case| line((0..=3).map(|walls| with_walls(case, walls)).max().unwrap_or(0)),
        ),
        mutant(
            "one-source-only",
            "Only the first virus spreads. Start the search from all of them.",
            |case| line(safest(cells(case, 0), 1 << cells(case, 2).trailing_zeros(), u64::MAX, 3)),
        ),
        mutant(
            "new-walls-counted",
            "The three new walls are counted as safe cells. Count only the cells that are still 0.",
            |case| line(3 + with_walls(case, 3)),
        ),
        mutant(
            "last-cell-skipped",
            "No wall is ever tried on the last empty cell. Let the loops run to the end.",
            |case| line(safest(cells(case, 0), cells(case, 2), !(1 << cells(case, 0).ilog2()), 3)),
        ),
    ],
    #[cfg(test)]
    plain: |case| line(plainly(case.block(), 0, 3)),
    ..USUAL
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

fn draw(case: &Case) -> Drawing {
    let (mut walled, most, mut walls) = (case.clone(), with_walls(case, 3), Vec::new());
    for site in case.block().find(0) {
        if walls.len() < 3 {
            walled.blocks[1].cells[site] = 1;
            if walled.block().find(0).count() >= 2 - walls.len()
                && with_walls(&walled, 2 - walls.len()) == most
            {
                walls.push(site);
            } else {
                walled.blocks[1].cells[site] = 0;
            }
        }
    }
    let grid = walled.block();
    let spread = Costs::of_cells(grid, grid.find(2), FOUR, |cell| (cell == 0).then_some(1));
    let summary =
        format!("These walls keep {} safe, and no others keep more.", count(most as usize, "cell"));
    Drawing::of_table(case.block(), Some(1), summary)
        .count_along("a new wall", 1, walls)
        .mark("safe", grid.find(0).filter(|&cell| spread.at(cell).is_none()))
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
