use crate::judge::problems::entry::*;

pub(crate) const ENTRY: Entry = Entry {
    number: 16946,
    name: "rooms behind each wall",
    summary: "For each wall (1), print the last digit of the cells that can be reached from it once it is broken.",
    statement: Statement {
        rules: "A map has N rows and M columns, where 0 is floor and 1 is a wall. Take each wall \
            in turn: break it alone, and count the cells that can be reached from it, its own \
            included. Each step goes to a floor cell that shares a side.",
        input: "N and M (1 to 1000), then N rows of M digits, with no spaces between them.",
        output: "N rows of M digits, with no spaces: 0 for floor, and for a wall the remainder of \
            its count when divided by 10.",
        example: "3 4\n0100\n0110\n1001\n",
    },
    limits: Limits::new(2, 512),
    shape: "N:1..1000 M:1..1000; grid N M 01",
    solve: |case, _| map(case, true, |beside| (beside + 1) % 10),
    draw: |case| {
        let (grid, rooms) = (case.block(), Regions::new(case.block(), b'0', FOUR));
        let reached =
            |cell| (digit(grid.cells[cell]) == 1).then(|| 1 + rooms.beside(grid, cell, true));
        Drawing::of_grid(grid, None, "Each wall counts itself, and once each room that it touches.")
            .number("the count, whose last digit is printed", (0..grid.cells.len()).map(reached))
    },
    passes: |_| 2,
    mistakes: &[
        mutant("region-counted-twice", COUNTED_TWICE, |case| {
            map(case, false, |beside| (beside + 1) % 10)
        }),
        mutant("cell-not-counted", CELL_NOT_COUNTED, |case| map(case, true, |beside| beside % 10)),
        mutant("no-remainder", "The whole count is printed. Print its remainder by 10.", |case| {
            map(case, true, |beside| beside + 1)
        }),
        mutant(
            "remainder-too-early",
            "The wall itself is added after the remainder is taken, so that 10 is printed for 0. Take the remainder last.",
            |case| map(case, true, |beside| beside % 10 + 1),
        ),
    ],
    #[cfg(test)]
    plain: |case| print(case.block(), |wall| flood(case.block(), wall, b'0').len() % 10),
    ..USUAL
};

/// `number` is given the cells beside a wall.
fn map(case: &Case, is_once: bool, number: fn(usize) -> usize) -> String {
    let (grid, regions) = (case.block(), Regions::new(case.block(), b'0', FOUR));
    print(grid, |wall| number(regions.beside(grid, wall, is_once)))
}

fn print(grid: &Block, number: impl Fn(usize) -> usize) -> String {
    let mut text = String::new();
    for (cell, &sign) in grid.cells.iter().enumerate() {
        match if sign == i32::from(b'1') { number(cell) } else { 0 } {
            digit @ 0..10 => text.push(char::from(b'0' + digit as u8)),
            number => text += &number.to_string(),
        }
        if (cell + 1) % grid.width == 0 {
            text.push('\n');
        }
    }
    text
}
