use crate::judge::problems::entry::*;

use super::tomatoes::{self, ALL, answer, days_in_stack};

pub(crate) const ENTRY: Entry = Entry {
    number: 7569,
    name: "stacked tomatoes",
    summary: "Count the days until ripe tomatoes (1) have ripened all others (0) in a stack of boxes.",
    statement: Statement {
        rules: "H boxes of tomatoes are stacked, each M cells wide and N cells deep. 1 is a ripe \
            tomato, 0 is an unripe one, and -1 is an empty cell. Each day, every unripe \
            tomato ripens that has a ripe one on any of its six sides: left, right, front, \
            back, or in the same place of the box above or below.",
        input: "M and N (2 to 100) and H (1 to 100). Then the boxes from the bottom up, each as N \
            rows of M numbers. There is at least one tomato.",
        output: "The days until all are ripe: 0 if they are ripe already, or -1 if some never \
            ripen.",
        example: "3 2 2\n1 -1 0\n-1 -1 0\n0 0 0\n-1 0 -1\n",
    },
    shape: "M:2..100 N:2..100 H:1..100; table H*N M 0,1,-1",
    draw: |case| {
        let mut drawing = (tomatoes::ENTRY.draw)(case);
        drawing.summary +=
            &format!(" Each box has {} of the picture.", count(case.numbers[1] as usize, "row"));
        drawing
    },
    mistakes: &[
        tomatoes::ONE_SOURCE,
        tomatoes::UNRIPE_NOT_REPORTED,
        tomatoes::ONE_DAY_TOO_MANY,
        mutant(
            "boxes-not-joined",
            "Ripeness never passes from one box to the next. Use six directions, with up and down.",
            |case| climbing(case, &[]),
        ),
        mutant("direction-missing", ONE_WAY, |case| climbing(case, &[1])),
        mutant("direction-missing", ONE_WAY, |case| climbing(case, &[-1])),
        mutant(
            "boxes-run-together",
            "The last row of a box is taken to touch the first row of the next. Keep the box as a third coordinate.",
            |case| {
                let (grid, layer) = (case.block(), case.numbers[1] as isize);
                let moves = [FOUR.moves, &[(0, layer), (0, -layer)]].concat();
                let price = |cell| (cell == 0).then_some(1);
                answer(case, &Costs::of_cells(grid, grid.find(1), Search::by(&moves), price))
            },
        ),
    ],
    extremes: || {
        let stack = |is_empty: fn(usize, usize, usize) -> bool| {
            let cell = |x, y| i32::from(x + y == 0) - i32::from(is_empty(x, y % 100, y / 100));
            Case::new(&[100, 100, 100], Block::from_fn(100, 10_000, cell))
        };
        // A corridor winds through every second box, and a shaft at its end leads on.
        let corridor = stack(|x, y, z| match z % 4 {
            1 => (x, y) != (0, 99),
            3 => (x, y) != (0, 0),
            _ => y % 2 == 1 && x != if y % 4 == 1 { 99 } else { 0 },
        });
        vec![("far-corner", stack(|_, _, _| false)), ("most-days", corridor)]
    },
    #[cfg(test)]
    plain: |case| {
        let (width, depth) = (case.numbers[0] as usize, case.numbers[1] as usize);
        let place = |cell: usize| [cell % width, cell / width % depth, cell / width / depth];
        let apart = |a, b| (0..3).map(|it| place(a)[it].abs_diff(place(b)[it])).sum::<usize>();
        let (mut grid, mut days) = (case.block().clone(), 0);
        while grid.cells.contains(&0) {
            let due =
                Vec::from_iter(grid.find(0).filter(|&a| grid.find(1).any(|b| apart(a, b) == 1)));
            if due.is_empty() {
                return line(-1);
            }
            due.into_iter().for_each(|cell| grid.cells[cell] = 1);
            days += 1;
        }
        line(days)
    },
    ..tomatoes::ENTRY
};

const ONE_WAY: &str =
    "Ripeness passes between the boxes in one direction only. Let it go both up and down.";

/// Ripeness passes so many boxes up.
fn climbing(case: &Case, boxes: &[isize]) -> String {
    let layer = (case.numbers[0] * case.numbers[1]) as isize;
    answer(
        case,
        &days_in_stack(case, ALL, FOUR, &Vec::from_iter(boxes.iter().map(|it| it * layer))),
    )
}
