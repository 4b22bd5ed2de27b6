use crate::judge::problems::entry::*;

pub(super) const ENTRY: Entry = Entry {
    number: 16946,
    name: "rooms behind each wall",
    summary: "For each wall (1), print the last digit of the cells that can be reached from it once it is broken.",
    limits: Limits::new(2, 512),
    shape: "N:1..1000 M:1..1000; grid N M 01",
    guarantee: Guarantee::NONE,
    solve: |case| map(case, true, |beside| (beside + 1) % 10),
    mistakes: &[
        mutant("region-counted-twice", COUNTED_TWICE, |case| {
            map(case, false, |beside| (beside + 1) % 10)
        }),
        mutant("cell-not-counted", CELL_NOT_COUNTED, |case| map(case, true, |beside| beside % 10)),
        mutant(
            "no-remainder",
            "The whole count is printed, and not its remainder by 10.",
            |case| map(case, true, |beside| beside + 1),
        ),
        mutant(
            "remainder-too-early",
            "The wall itself is added after the remainder is taken, so that 10 is printed for 0.",
            |case| map(case, true, |beside| beside % 10 + 1),
        ),
    ],
    extremes: Vec::new,
    #[cfg(test)]
    plain: |case| print(case.block(), |wall| flood(case.block(), wall, b'0').len() % 10),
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
