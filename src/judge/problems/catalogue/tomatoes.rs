use crate::judge::problems::entry::*;

const ALL: usize = usize::MAX;

pub(super) const ENTRY: Entry = Entry {
    number: 7576,
    name: "tomatoes",
    summary: "Count the days until ripe tomatoes (1) have ripened all others (0), around empty cells (-1).",
    limits: Limits::new(1, 256),
    shape: "M:2..1000 N:2..1000; table N M 0,1,-1",
    guarantee: Guarantee {
        holds: |case| case.block().cells.iter().any(|&cell| cell >= 0),
        expected: "at least one tomato",
    },
    solve: |case| line_or_minus_one(last(&days(case, ALL, FOUR))),
    mistakes: &[
        mutant(
            "one-source-only",
            "Ripeness spreads from the first ripe tomato alone. All of them start on the same day.",
            |case| line_or_minus_one(last(&days(case, 1, FOUR))),
        ),
        mutant(
            "unripe-not-reported",
            "Tomatoes that never ripen are overlooked. Then the answer is -1.",
            |case| line(days(case, ALL, FOUR).into_iter().flatten().max().unwrap_or(0)),
        ),
        mutant(
            "one-day-too-many",
            "The day on which nothing is left to ripen is counted too.",
            |case| line_or_minus_one(last(&days(case, ALL, FOUR)).map(|days| days + 1)),
        ),
        mutant("diagonal-moves", DIAGONAL, |case| line_or_minus_one(last(&days(case, ALL, EIGHT)))),
    ],
    extremes: || {
        let field = |is_empty: fn(usize, usize) -> bool| {
            let cell = |x, y| i32::from(x + y == 0) - i32::from(is_empty(x, y));
            Case::new(&[1000, 1000], Block::from_fn(1000, 1000, cell))
        };
        let corridor = field(|x, y| y % 2 == 1 && x != if y % 4 == 1 { 999 } else { 0 });
        vec![("far-corner", field(|_, _| false)), ("most-days", corridor)]
    },
    #[cfg(test)]
    plain: |case| {
        let grid = case.block();
        let days = relax(grid, grid.find(1), |cell| (grid.cells[cell] != -1).then_some(1));
        let is_stuck = grid.find(0).any(|cell| days[cell].is_none());
        line_or_minus_one(if is_stuck { None } else { days.into_iter().flatten().max() })
    },
};

/// When each unripe tomato ripens, if ripeness spreads from so many of the ripe ones.
fn days(case: &Case, sources: usize, moves: Moves<'_>) -> Vec<Option<usize>> {
    let grid = case.block();
    let days = walk(grid, grid.find(1).take(sources), moves, |cell| (cell == 0).then_some(1));
    grid.find(0).map(|cell| days[cell]).collect()
}

fn last(days: &[Option<usize>]) -> Option<usize> {
    days.iter().try_fold(0, |last, &day| Some(day?.max(last)))
}
