use crate::judge::problems::entry::*;

/// North, east, south and west.
const AHEAD: [Move; 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
const CLEAN: i32 = 2;

pub(crate) const ENTRY: Entry = Entry {
    number: 14503,
    name: "cleaning robot",
    summary: "Count the cells that a robot cleans, which turns left until it faces a dirty cell and otherwise backs up.",
    statement: Statement {
        rules: "A room has N rows and M columns, where 1 is a wall and 0 is dirty floor. A robot \
            repeats these steps:\n1. It cleans its cell, if that is dirty.\n2. If one of the \
            four cells beside it is dirty, it turns left (anticlockwise) by a quarter. If the \
            cell ahead is dirty now, it steps there.\n3. If none of the four is dirty, it \
            steps backwards without turning. If a wall is behind it, it stops instead.",
        input: "N and M (3 to 50). Then the robot's row and column, from 0, and the way that it \
            faces: 0 is north (up), 1 east, 2 south and 3 west. Then N rows of M numbers. The \
            edge is all wall, and the robot starts on floor.",
        output: "The number of cells that it cleans.",
        example: "5 5\n2 2 0\n1 1 1 1 1\n1 0 0 0 1\n1 0 0 1 1\n1 0 1 0 1\n1 1 1 1 1\n",
    },
    shape: "N:3..50 M:3..50; R:1..N-2 C:1..M-2 D:0..3; table N M 0,1; border 1; at C,R 0",
    solve: |case, _| cleaned(case, Mistake::None),
    draw: |case| {
        let (cells, last) = clean(case, Mistake::None);
        let summary = format!("The robot cleans {}.", count(cells.len(), "cell"));
        Drawing::of_table(&case.blocks[2], Some(1), summary)
            .count_along("the cells that it cleans, in turn", 1, cells)
            .mark("where it stops", [last])
    },
    mistakes: &[
        mutant(
            "turns-right",
            "The robot turns clockwise. Turn it left: from direction d to (d + 3) % 4.",
            |case| cleaned(case, Mistake::TurnsRight),
        ),
        mutant(
            "east-and-west-swapped",
            "East and west are swapped in the table of directions. Their order is north, east, south, west.",
            |case| cleaned(case, Mistake::Mirrored),
        ),
        mutant(
            "looks-before-turning",
            "The robot goes straight on if the cell ahead is dirty. Turn it first, and then look.",
            |case| cleaned(case, Mistake::LooksFirst),
        ),
        mutant(
            "clean-cells-as-walls",
            "The robot does not back up over cells that it has cleaned. Mark them with another value than walls.",
            |case| cleaned(case, Mistake::NeverBacks),
        ),
        mutant(
            "turns-to-back-up",
            "The robot turns round when it backs up. Keep its direction.",
            |case| cleaned(case, Mistake::TurnsRound),
        ),
        mutant(
            "whole-room-cleaned",
            "All the floor that can be reached is counted, as by a flood fill. The robot has one way, so do not return to try other directions.",
            |case| {
                let steps = Costs::of_cells(&case.blocks[2], [start(case)], FOUR, |it| {
                    (it == 0).then_some(1)
                });
                line(steps.all().flatten().count())
            },
        ),
    ],
    vary: |case, random| {
        let (start, walls) = (start(case), random.pick(&[0.0, 0.1, 0.2, 0.3]));
        let room = &mut case.blocks[2];
        for cell in 0..room.cells.len() {
            if cell != start && around(room, cell, FOUR).count() == 4 {
                room.cells[cell] = random.chance(walls).into();
            }
        }
    },
    #[cfg(test)]
    plain: |case| {
        let (room, mut cleaned) = (&case.blocks[2], std::collections::HashSet::new());
        let (mut at, mut facing) = (start(case), case.numbers[4] as usize);
        loop {
            cleaned.insert(at);
            let is_dirty = |cell| room.cells[cell] == 0 && !cleaned.contains(&cell);
            let beside = [at - room.width, at + 1, at + room.width, at - 1];
            if beside.into_iter().any(is_dirty) {
                facing = (facing + 3) % 4;
                at = if is_dirty(beside[facing]) { beside[facing] } else { at };
            } else if room.cells[beside[facing ^ 2]] == 1 {
                return line(cleaned.len());
            } else {
                at = beside[facing ^ 2];
            }
        }
    },
    ..USUAL
};

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    None,
    TurnsRight,
    Mirrored,
    LooksFirst,
    NeverBacks,
    TurnsRound,
}

fn start(case: &Case) -> usize {
    (case.numbers[2] * case.numbers[1] + case.numbers[3]) as usize
}

fn cleaned(case: &Case, mistake: Mistake) -> String {
    line(clean(case, mistake).0.len())
}

/// The cells in the order in which they are cleaned, and the one where the robot stops.
fn clean(case: &Case, mistake: Mistake) -> (Vec<usize>, usize) {
    let (mut room, mut cleaned) = (case.blocks[2].clone(), Vec::new());
    let (mut at, mut facing) = (start(case), case.numbers[4] as usize);
    if mistake == Mistake::Mirrored {
        facing = (4 - facing) % 4;
    }
    let turns = match mistake {
        Mistake::TurnsRight | Mistake::Mirrored => [1, 2, 3, 0],
        Mistake::LooksFirst => [0, 3, 2, 1],
        _ => [3, 2, 1, 0],
    };
    // A robot that turns round may never stop.
    for _ in 0..100 * room.cells.len() {
        if std::mem::replace(&mut room.cells[at], CLEAN) == 0 {
            cleaned.push(at);
        }
        let beside = |facing: usize| step(&room, at, AHEAD[facing % 4]).unwrap_or(at);
        if let Some(turn) = turns.into_iter().find(|turn| room.cells[beside(facing + turn)] == 0) {
            (at, facing) = (beside(facing + turn), facing + turn);
        } else if room.cells[beside(facing + 2)] == 1 || mistake == Mistake::NeverBacks {
            break;
        } else {
            at = beside(facing + 2);
            facing += if mistake == Mistake::TurnsRound { 2 } else { 0 };
        }
    }
    (cleaned, at)
}
