use crate::judge::problems::entry::*;

const DOOR: i32 = b'#' as i32;
const WALL: i32 = b'*' as i32;

pub(crate) const ENTRY: Entry = Entry {
    number: 9376,
    name: "jailbreak",
    summary: "Find the fewest doors (#) to open so that both prisoners ($) can get out.",
    statement: Statement {
        rules: "A jail has H rows and W columns. `.` is floor, `*` is a wall, `#` is a door, and \
            the two `$` are prisoners, who stand on floor. Both must get out of the jail, by \
            steps to cells that share a side. A door that is opened stays open, and people \
            can walk freely around the outside.",
        input: "The number of cases (1 to 100). Each has H and W (2 to 100), then H rows of W \
            characters. Each prisoner has a way out.",
        output: "For each case, the fewest doors that must be opened.",
        example: "1\n4 5\n**#**\n*$.#*\n***$*\n*****\n",
    },
    limits: Limits::new(1, 256),
    shape: "cases 1..100; H:2..100 W:2..100; grid H W .*#$; count $ 2",
    guarantee: Guarantee {
        holds: |case| Jail::new(case).ways_out().is_some(),
        expected: "a way out for each prisoner",
    },
    solve: |case, _| line_or_minus_one(Jail::new(case).meetings().map(Meeting::opened).min()),
    draw,
    passes: |_| 3,
    mistakes: &[
        mutant(
            "ways-added",
            "Each prisoner's best way out is found alone, and the two are added. A door that both pass is opened once, so try each cell as the place where their ways meet.",
            |case| line_or_minus_one(Jail::new(case).ways_out()),
        ),
        mutant(
            "meeting-door-counted-thrice",
            "Where the three ways meet at a door, that door is counted for each of them. Take 2 off the sum there.",
            |case| line_or_minus_one(Jail::new(case).meetings().map(|it| it.doors).min()),
        ),
        partial(
            "meeting-at-doors-only",
            "The three ways are made to meet at a door. Try every cell, and the outside too.",
            |case| {
                let jail = Jail::new(case);
                let at_doors = jail.meetings().filter(|it| it.is_door);
                at_doors.map(Meeting::opened).min().map(line)
            },
        ),
    ],
    extremes: || {
        let jail = Block::from_fn(100, 100, |x, y| {
            if [(49, 49), (50, 50)].contains(&(x, y)) { b'$'.into() } else { DOOR }
        });
        vec![("most-doors", Case::new(&[100, 100], jail))]
    },
    // With much floor, hardly a door matters.
    vary: |case, random| {
        let share = random.pick(&[0.3, 0.6, 0.9]);
        for cell in case.blocks[1].cells.iter_mut().filter(|cell| **cell == i32::from(b'.')) {
            if random.chance(share) {
                *cell = DOOR;
            }
        }
    },
    #[cfg(test)]
    plain: |case| {
        let grid = Jail::new(case).grid;
        line_or_minus_one((0..).find(|&doors| frees_both(&grid, 0, doors)))
    },
    ..USUAL
};

/// A cell that is reached from outside and by both prisoners.
#[derive(Clone, Copy)]
struct Meeting {
    cell: usize,
    /// On the three ways together.
    doors: usize,
    is_door: bool,
}

impl Meeting {
    fn opened(self) -> usize {
        self.doors - 2 * usize::from(self.is_door)
    }
}

/// With a ring of floor around it.
struct Jail {
    grid: Block,
    /// The doors on the way to each cell, from outside and from each prisoner.
    doors: Vec<Costs>,
}

impl Jail {
    fn new(case: &Case) -> Self {
        let Block { width, height, ref cells } = *case.block();
        let is_inside = |x, y| (1..=width).contains(&x) && (1..=height).contains(&y);
        let grid = Block::from_fn(width + 2, height + 2, |x, y| {
            if is_inside(x, y) { cells[(y - 1) * width + x - 1] } else { b'.'.into() }
        });
        let from = |start| {
            Costs::of_cells(&grid, [start], FOUR, |cell| {
                (cell != WALL).then_some((cell == DOOR).into())
            })
        };
        Self { doors: [0].into_iter().chain(grid.find(b'$')).map(from).collect(), grid }
    }

    fn ways_out(&self) -> Option<usize> {
        self.doors.iter().map(|doors| doors.at(0)).sum()
    }

    fn meetings(&self) -> impl Iterator<Item = Meeting> {
        (0..self.grid.cells.len()).filter_map(|cell| {
            let doors = self.doors.iter().map(|doors| doors.at(cell)).sum::<Option<usize>>()?;
            Some(Meeting { cell, doors, is_door: self.grid.cells[cell] == DOOR })
        })
    }
}

fn draw(case: &Case) -> Drawing {
    let (jail, grid) = (Jail::new(case), case.block());
    let best = jail.meetings().min_by_key(|it| it.opened()).map_or(0, |it| it.cell);
    let ways = jail.doors.iter().flat_map(|doors| doors.way_to(best));
    let inner =
        |cell: usize| (cell / jail.grid.width - 1) * grid.width + cell % jail.grid.width - 1;
    let doors = Vec::from_iter(ways.filter(|&cell| jail.grid.cells[cell] == DOOR).map(inner));
    let summary = match doors.len() {
        0 => "Both get out with no door opened.",
        _ => "Both get out through these doors, and no fewer will do.",
    };
    Drawing::of_grid(grid, Some(b'*'), summary).mark("a door that is opened", doors)
}

/// Whether opening so many of the doors from `first` on is enough.
#[cfg(test)]
fn frees_both(grid: &Block, first: usize, doors: usize) -> bool {
    if doors == 0 {
        let reached =
            relax(grid, [0], |cell| (![WALL, DOOR].contains(&grid.cells[cell])).then_some(0));
        return grid.find(b'$').all(|prisoner| reached[prisoner].is_some());
    }
    grid.find(DOOR).filter(|&door| door >= first).any(|door| {
        let mut grid = grid.clone();
        grid.cells[door] = b'.'.into();
        frees_both(&grid, door, doors - 1)
    })
}
