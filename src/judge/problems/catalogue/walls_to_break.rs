use crate::judge::problems::entry::*;

pub(super) const ENTRY: Entry = Entry {
    number: 1261,
    name: "walls to break",
    summary: "Find the fewest walls (1) to break on a way from the first cell to the last.",
    limits: Limits::new(1, 128),
    shape: "M:1..100 N:1..100; grid N M 01; at 0,0 0; at M-1,N-1 0",
    guarantee: Guarantee::NONE,
    solve: |case| broken(case, FOUR),
    mistakes: &[
        by_order(
            "first-arrival-kept",
            "A cell keeps the count of the way that reached it first, in the fewest steps. A longer way may break fewer walls.",
            |case, order| {
                last(&first_arrivals(case.block(), (0, 0), order, |walls, cell| {
                    Some(walls + digit(cell))
                }))
            },
        ),
        mutant("onward-only", ONWARD_ONLY, |case| broken(case, ONWARD)),
        mutant("diagonal-moves", DIAGONAL, |case| broken(case, EIGHT)),
    ],
    extremes: Vec::new,
    #[cfg(test)]
    plain: |case| {
        last(&relax(case.block(), [0], |cell| Some((case.block().cells[cell] - 48) as usize)))
    },
};

fn last(costs: &[Option<usize>]) -> String {
    line_or_minus_one(costs[costs.len() - 1])
}

fn broken(case: &Case, moves: Moves<'_>) -> String {
    last(&walk(case.block(), [0], moves, |cell| Some(digit(cell))))
}
