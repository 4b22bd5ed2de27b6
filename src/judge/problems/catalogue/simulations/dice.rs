use crate::judge::problems::entry::*;

/// By move from 1: its step, and the faces that each pass their place on to the one before.
const ROLLS: [(Move, [usize; 4]); 4] = [
    ((1, 0), [TOP, WEST, BOTTOM, EAST]),
    ((-1, 0), [TOP, EAST, BOTTOM, WEST]),
    ((0, -1), [TOP, SOUTH, BOTTOM, NORTH]),
    ((0, 1), [TOP, NORTH, BOTTOM, SOUTH]),
];
const TOP: usize = 0;
const BOTTOM: usize = 1;
const EAST: usize = 2;
const WEST: usize = 3;
const NORTH: usize = 4;
const SOUTH: usize = 5;

pub(crate) const ENTRY: Entry = Entry {
    number: 14499,
    name: "rolling a die",
    summary: "Roll a die over a map with which it swaps numbers, and print its top after each move.",
    statement: Statement {
        rules: "A map has N rows and M columns, with a number on each cell. A die lies on one \
            cell, with 0 on all its faces. Each move rolls it over one edge to the next \
            cell.\nIf that cell has 0, the number on the die's bottom is copied to the cell. \
            Otherwise the cell's number is copied to the die's bottom, and the cell becomes \
            0. A move that would leave the map is ignored.",
        input: "N and M (1 to 20), the die's row and column from 0, and the number of moves K (1 \
            to 1000). Then N rows of M numbers from 0 to 9, with 0 under the die. Then a line \
            of K moves: 1 is east, 2 west, 3 north (up) and 4 south.",
        output: "After each move that is not ignored, the number on top of the die.",
        example: "2 3 0 0 6\n0 4 5\n1 2 3\n1 1 1 4 2 2\n",
    },
    shape: "N:1..20 M:1..20 X:0..N-1 Y:0..M-1 K:1..1000; table N M 0..9; at Y,X 0; table 1 K 1..4",
    solve: |case, _| tops(case, Mistake::None),
    draw: |case| {
        let rolls = roll(case, start(case), Mistake::None);
        let tell = |it: &Roll| {
            format!("{} at {} (bottom {})", it.top, place(case.block(), it.at), it.bottom)
        };
        let summary = match rolls.len() {
            0 => "Every move would leave the map, so nothing is printed.".into(),
            _ => format!("The top is {}.", list(rolls.iter().map(tell), 20)),
        };
        Drawing::of_table(case.block(), None, summary).mark("the start", [start(case)]).count_along(
            "the roll that first comes there",
            1,
            rolls.iter().map(|it| it.at),
        )
    },
    mistakes: &[
        mutant(
            "ignored-move-printed",
            "The top is printed after a move that would leave the map. Print nothing for it.",
            |case| tops(case, Mistake::PrintsAlways),
        ),
        mutant(
            "cell-not-cleared",
            "A cell keeps its number when that is copied to the die. Set the cell to 0.",
            |case| tops(case, Mistake::CellKept),
        ),
        mutant(
            "bottom-cleared",
            "The die loses its bottom number when that is copied to a cell. Leave it on the die.",
            |case| tops(case, Mistake::BottomCleared),
        ),
        mutant("cell-not-written", "A cell with 0 stays 0. Copy the die's bottom to it.", |case| {
            tops(case, Mistake::NeverWrites)
        }),
        mutant(
            "rolls-before-testing",
            "The die turns even when its move is ignored. Test the new place first.",
            |case| tops(case, Mistake::TurnsAlways),
        ),
        partial(
            "row-and-column-swapped",
            "The start's row and column are swapped. The row comes first.",
            |case| {
                let [rows, columns, row, column, ..] = case.numbers[..] else { return None };
                let start = (column < rows && row < columns).then_some(column * columns + row)?;
                Some(
                    roll(case, start as usize, Mistake::None)
                        .iter()
                        .map(|it| line(it.top))
                        .collect(),
                )
            },
        ),
    ],
    #[cfg(test)]
    plain: |case| {
        let (mut map, mut text) = (case.block().clone(), String::new());
        let (mut row, mut column) = (case.numbers[2], case.numbers[3]);
        // Each face's number, by the way that it points: east, south and up.
        let mut faces = std::collections::HashMap::new();
        for &direction in &case.blocks[2].cells {
            let (east, south) = [(1, 0), (-1, 0), (0, -1), (0, 1)][direction as usize - 1];
            if (0..case.numbers[0]).contains(&(row + south))
                && (0..case.numbers[1]).contains(&(column + east))
            {
                (row, column) = (row + south, column + east);
                let turned = |(x, y, z): (i32, i32, i32)| match east {
                    0 => (x, z * south, -y * south),
                    _ => (z * east, y, -x * east),
                };
                faces = faces.into_iter().map(|(face, number)| (turned(face), number)).collect();
                let cell = &mut map.cells[(row * case.numbers[1] + column) as usize];
                let bottom = faces.entry((0, 0, -1)).or_insert(0);
                (*cell, *bottom) = if *cell == 0 { (*bottom, *bottom) } else { (0, *cell) };
                text += &line(faces.get(&(0, 0, 1)).unwrap_or(&0));
            }
        }
        text
    },
    ..USUAL
};

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    None,
    PrintsAlways,
    CellKept,
    BottomCleared,
    NeverWrites,
    TurnsAlways,
}

struct Roll {
    at: usize,
    top: i32,
    bottom: i32,
}

fn start(case: &Case) -> usize {
    (case.numbers[2] * case.numbers[1] + case.numbers[3]) as usize
}

fn tops(case: &Case, mistake: Mistake) -> String {
    roll(case, start(case), mistake).iter().map(|it| line(it.top)).collect()
}

fn roll(case: &Case, mut at: usize, mistake: Mistake) -> Vec<Roll> {
    let (mut map, mut die, mut rolls) = (case.block().clone(), [0; 6], Vec::new());
    for &direction in &case.blocks[2].cells {
        let (direction, ring) = ROLLS[direction as usize - 1];
        let next = step(&map, at, direction);
        if next.is_some() || mistake == Mistake::TurnsAlways {
            ring.windows(2).for_each(|faces| die.swap(faces[0], faces[1]));
        }
        if let Some(next) = next {
            at = next;
            (map.cells[at], die[BOTTOM]) = match (map.cells[at], mistake) {
                (0, Mistake::NeverWrites) => (0, die[BOTTOM]),
                (0, Mistake::BottomCleared) => (die[BOTTOM], 0),
                (0, _) => (die[BOTTOM], die[BOTTOM]),
                (number, Mistake::CellKept) => (number, number),
                (number, _) => (0, number),
            };
        }
        if next.is_some() || mistake == Mistake::PrintsAlways {
            rolls.push(Roll { at, top: die[TOP], bottom: die[BOTTOM] });
        }
    }
    rolls
}
