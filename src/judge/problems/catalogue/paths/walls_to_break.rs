use crate::judge::problems::entry::*;

pub(crate) const ENTRY: Entry = Entry {
    number: 1261,
    name: "walls to break",
    summary: "Find the fewest walls (1) to break on a way from the first cell to the last.",
    statement: Statement {
        rules: "A maze is M cells wide and N cells high, where 0 is an empty room and 1 is a \
            wall. Go from the top left cell to the bottom right cell. Each step goes to a \
            cell that shares a side with yours, and a wall must be broken before you step on \
            it. The length of the way does not matter.",
        input: "The width M and the height N (1 to 100), then N rows of M digits, with no spaces \
            between them. The first and the last cell are 0.",
        output: "The fewest walls that must be broken.",
        example: "5 3\n01011\n01110\n00010\n",
    },
    limits: Limits::new(1, 128),
    shape: "M:1..100 N:1..100; grid N M 01; at 0,0 0; at M-1,N-1 0",
    search: FOUR,
    finds: Finds::Distances,
    solve: |case, search| line_or_minus_one(costs(case, search).at(case.block().cells.len() - 1)),
    draw,
    mistakes: &[by_order(
        "first-arrival-kept",
        "A cell keeps the count of the way that reached it first, in the fewest steps. A longer way may break fewer walls, so take the cell with the fewest broken walls next: put empty rooms at the front of the queue.",
        |case, order| {
            last(&first_arrivals(case.block(), (0, 0), order, |walls, cell| {
                Some(walls + digit(cell))
            }))
        },
    )],
    #[cfg(test)]
    plain: |case| {
        last(&relax(case.block(), [0], |cell| Some((case.block().cells[cell] - 48) as usize)))
    },
    ..USUAL
};

fn last(costs: &[Option<usize>]) -> String {
    line_or_minus_one(costs[costs.len() - 1])
}

fn costs(case: &Case, search: Search<'_>) -> Costs {
    Costs::of_cells(case.block(), [0], search, |cell| Some(digit(cell)))
}

fn draw(case: &Case) -> Drawing {
    let (grid, way) = (case.block(), costs(case, FOUR).way_to(case.block().cells.len() - 1));
    let broken = Vec::from_iter(way.iter().copied().filter(|&it| digit(grid.cells[it]) == 1));
    let summary =
        format!("This way breaks {}, and none breaks fewer.", count(broken.len(), "wall"));
    Drawing::of_grid(grid, Some(b'1'), summary).mark("a wall that is broken", broken).count_along(
        "the cells of the way",
        1,
        way,
    )
}
