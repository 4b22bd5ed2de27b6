use crate::judge::problems::entry::*;

pub(crate) const ENTRY: Entry = Entry {
    number: 17144,
    name: "fine dust",
    summary: "Add up the dust that is left after T seconds, in which it spreads and a purifier (-1) blows it round.",
    statement: Statement {
        rules: "A room has R rows and C columns, each cell with an amount of dust. A purifier \
            takes two cells of the first column, one above the other. Two things happen each \
            second, in this order:\n1. The dust of all cells spreads at the same moment. A \
            cell with the amount A gives A / 5, rounded down, to each cell that shares a side \
            with it and is no part of the purifier. It keeps the rest.\n2. Two winds move the \
            dust on their ways by one cell. The upper one leaves the purifier's upper cell to \
            the right, goes up the last column, left along the first row, and down to the \
            purifier. The lower one leaves the lower cell to the right, goes down the last \
            column, left along the last row, and up to the purifier. Air that leaves the \
            purifier has no dust, and dust that enters it is gone.",
        input: "R and C (6 to 50) and the seconds T (1 to 1000). Then R rows of C numbers: -1 for \
            the purifier, and otherwise an amount from 0 to 1000. At least two rows lie above \
            the purifier, and two below.",
        output: "The amount of dust in the room after T seconds.",
        example: "6 6 1\n0 0 0 0 0 9\n7 0 0 0 0 0\n-1 0 20 0 0 0\n-1 0 0 0 0 0\n3 0 0 0 0 0\n0 0 0 0 0 0\n",
    },
    limits: Limits::new(1, 512),
    shape: "R:6..50 C:6..50 T:1..1000; let P:2..R-4; table R C 0..1000,-1; at 0,P -1; at 0,P+1 -1; count -1 2",
    solve: |case, _| line(left(case, Mistake::None)),
    draw: |case| {
        let (seconds, dust) =
            (count(case.numbers[2] as usize, "second"), blow(case, Mistake::None));
        let summary =
            format!("After {seconds}, the dust adds up to {}.", left(case, Mistake::None));
        let amounts = dust.cells.iter().map(|&it| (it > 0).then_some(it as usize));
        Drawing::of_table(&case.blocks[2], Some(-1), summary)
            .number("the dust there at the end", amounts)
    },
    mistakes: &[
        mutant(
            "purifier-in-the-sum",
            "The purifier's two -1 are added to the dust. Leave them out of the sum.",
            |case| line(left(case, Mistake::None) - 2),
        ),
        mutant(
            "spreads-in-place",
            "Dust that a cell has just received spreads again in the same second. Collect the changes in a second table of its own, and add them afterwards.",
            |case| line(left(case, Mistake::InPlace)),
        ),
        mutant(
            "spreads-into-purifier",
            "Dust spreads into the purifier. Skip its cells, as you skip those outside the room.",
            |case| line(left(case, Mistake::IntoPurifier)),
        ),
        mutant(
            "wind-before-spreading",
            "The winds blow before the dust spreads. Spread it first.",
            |case| line(left(case, Mistake::WindFirst)),
        ),
        mutant("wind-reversed", REVERSED, |case| line(left(case, Mistake::Reversed(0)))),
        mutant("wind-reversed", REVERSED, |case| line(left(case, Mistake::Reversed(1)))),
    ],
    extremes: || {
        let room = Block::from_fn(50, 50, |x, y| if x == 0 && y / 2 == 12 { -1 } else { 1000 });
        let blocks = vec![Block::default(), Block::default(), room];
        vec![("most-dust", Case { numbers: vec![50, 50, 1000, 24], blocks })]
    },
    passes: |case| case.numbers[2] as usize,
    #[cfg(test)]
    plain: |case| {
        let (mut room, top) = (case.blocks[2].clone(), case.numbers[3] as usize);
        let (width, height) = (room.width, room.height);
        for _ in 0..case.numbers[2] {
            let spread = Block::from_fn(width, height, |x, y| {
                let own = room.cells[y * width + x];
                let others = around(&room, y * width + x, FOUR).map(|it| room.cells[it]);
                own + others.filter(|&it| it >= 0).map(|it| it / 5 - own / 5).sum::<i32>()
            });
            room = Block::from_fn(width, height, |x, y| {
                let (is_middle, is_upper) = (y == top || y == top + 1, y <= top);
                let (x, y) = match x {
                    0 if is_middle => return -1,
                    1 if is_middle => return 0,
                    _ if is_middle => (x - 1, y),
                    _ if x + 1 == width => (x, if is_upper { y + 1 } else { y - 1 }),
                    _ if y == 0 || y + 1 == height => (x + 1, y),
                    0 => (x, if is_upper { y - 1 } else { y + 1 }),
                    _ => (x, y),
                };
                spread.cells[y * width + x]
            });
        }
        line(room.cells.iter().sum::<i32>() + 2)
    },
    ..USUAL
};

const REVERSED: &str =
    "One of the winds blows the wrong way round. Both leave the purifier to the right.";

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    None,
    InPlace,
    IntoPurifier,
    WindFirst,
    /// The upper wind or the lower.
    Reversed(usize),
}

fn left(case: &Case, mistake: Mistake) -> i32 {
    blow(case, mistake).cells.iter().filter(|&&dust| dust > 0).sum()
}

/// The room after all the seconds.
fn blow(case: &Case, mistake: Mistake) -> Block {
    let (mut room, top) = (case.blocks[2].clone(), case.numbers[3] as usize);
    let mut winds = [wind(&room, top, -1), wind(&room, top + 1, 1)];
    if let Mistake::Reversed(wind) = mistake {
        winds[wind].reverse();
    }
    for _ in 0..case.numbers[2] {
        if mistake != Mistake::WindFirst {
            spread(&mut room, mistake);
        }
        for wind in &winds {
            wind.iter().fold(0, |carried, &cell| std::mem::replace(&mut room.cells[cell], carried));
        }
        if mistake == Mistake::WindFirst {
            spread(&mut room, mistake);
        }
    }
    room
}

/// The cells of the wind that starts in this row, and turns `down` or up.
fn wind(room: &Block, row: usize, down: isize) -> Vec<usize> {
    let (mut at, mut cells) = (row * room.width, Vec::new());
    for direction in [(1, 0), (0, down), (-1, 0), (0, -down)] {
        while let Some(next) = step(room, at, direction).filter(|&it| room.cells[it] >= 0) {
            cells.push(next);
            at = next;
        }
    }
    cells
}

fn spread(room: &mut Block, mistake: Mistake) {
    let before = room.clone();
    for cell in 0..before.cells.len() {
        let share =
            if mistake == Mistake::InPlace { room.cells[cell] } else { before.cells[cell] } / 5;
        if share == 0 {
            continue;
        }
        for next in around(&before, cell, FOUR) {
            if before.cells[next] >= 0 {
                room.cells[next] += share;
                room.cells[cell] -= share;
            } else if mistake == Mistake::IntoPurifier {
                room.cells[cell] -= share;
            }
        }
    }
}
