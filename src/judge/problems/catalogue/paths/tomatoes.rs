use crate::judge::problems::entry::*;

pub(super) const ALL: usize = usize::MAX;

pub(crate) const ENTRY: Entry = Entry {
    number: 7576,
    name: "tomatoes",
    summary: "Count the days until ripe tomatoes (1) have ripened all others (0), around empty cells (-1).",
    statement: Statement {
        rules: "A box of tomatoes is M cells wide and N cells high. 1 is a ripe tomato, 0 is an \
            unripe one, and -1 is an empty cell. Each day, every unripe tomato that shares a \
            side with a ripe one ripens.",
        input: "The width M and the height N (2 to 1000), then N rows of M numbers. There is at \
            least one tomato.",
        output: "The days until all are ripe: 0 if they are ripe already, or -1 if some never \
            ripen.",
        example: "5 3\n1 -1 0 0 0\n0 -1 0 -1 0\n0 0 0 -1 1\n",
    },
    limits: Limits::new(1, 256),
    shape: "M:2..1000 N:2..1000; table N M 0,1,-1",
    guarantee: Guarantee {
        holds: |case| case.block().cells.iter().any(|&cell| cell >= 0),
        expected: "at least one tomato",
    },
    search: FOUR,
    finds: Finds::Distances,
    solve: |case, search| answer(case, &days(case, ALL, search)),
    draw: |case| {
        let (grid, days) = (case.block(), days(case, ALL, FOUR));
        let summary = match last(case, &days) {
            Some(day) => format!("All are ripe after {}.", count(day, "day")),
            None => "Some never ripen.".into(),
        };
        Drawing::of_table(grid, Some(-1), summary)
            .number("the day on which it ripens", days.all().map(|it| it.filter(|&day| day > 0)))
            .mark("never ripens", grid.find(0).filter(|&cell| days.at(cell).is_none()))
    },
    mistakes: &[ONE_SOURCE, UNRIPE_NOT_REPORTED, ONE_DAY_TOO_MANY],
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
    ..USUAL
};

pub(super) const ONE_SOURCE: Mutant = mutant(
    "one-source-only",
    "Ripeness spreads from the first ripe tomato alone. Put all of them into the queue before the search starts.",
    |case| answer(case, &days(case, 1, FOUR)),
);

pub(super) const UNRIPE_NOT_REPORTED: Mutant = mutant(
    "unripe-not-reported",
    "Tomatoes that never ripen are overlooked. After the search, print -1 if a 0 is left.",
    |case| line(days(case, ALL, FOUR).all().flatten().max().unwrap_or(0)),
);

pub(super) const ONE_DAY_TOO_MANY: Mutant = mutant(
    "one-day-too-many",
    "One day too many is counted. Tomatoes that are ripe from the start have day 0.",
    |case| line_or_minus_one(last(case, &days(case, ALL, FOUR)).map(|days| days + 1)),
);

fn days(case: &Case, sources: usize, search: Search<'_>) -> Costs {
    let layer = (case.numbers[0] * case.numbers[1]) as isize;
    days_in_stack(case, sources, search, &[-layer, layer])
}

/// When each tomato ripens, if ripeness spreads from so many of the ripe ones. `climbs` lead to the
/// same cell of other boxes, where there are any.
pub(super) fn days_in_stack(
    case: &Case,
    sources: usize,
    search: Search<'_>,
    climbs: &[isize],
) -> Costs {
    let (grid, cells) = (case.block(), &case.block().cells);
    let layer = Block { width: grid.width, height: case.numbers[1] as usize, cells: Vec::new() };
    let (layer, area) = (&layer, layer.width * layer.height);
    Costs::new(cells.len(), grid.find(1).take(sources), search.order, |cell| {
        let beside = around(layer, cell % area, search).map(move |next| cell - cell % area + next);
        let stacked = climbs.iter().map(move |&climb| cell.wrapping_add_signed(climb));
        beside.chain(stacked).filter(|&next| cells.get(next) == Some(&0)).map(|next| (next, 1))
    })
}

fn last(case: &Case, days: &Costs) -> Option<usize> {
    case.block().find(0).try_fold(0, |last, cell| Some(days.at(cell)?.max(last)))
}

pub(super) fn answer(case: &Case, days: &Costs) -> String {
    line_or_minus_one(last(case, days))
}
