//! Inputs for the three problems, as flat arrays and as the contest's text.

use crate::rooms::{EAST, NORTH, SOUTH, WEST};

use super::random::Random;
use super::terrain::{Family, Terrain};

/// One case of the keys problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vault {
    /// The number of columns.
    pub width: usize,
    /// The contest's letters, row by row.
    pub cells: Vec<u8>,
    /// The keys held at the start.
    pub held: Vec<u8>,
}

impl Vault {
    /// A map of this family with treasure, and a few doors and keys.
    pub fn new(family: Family, width: usize, height: usize, random: &mut Random) -> Self {
        let terrain = match family {
            // At one half, noise falls apart into small pieces and there is nothing to explore.
            Family::Noise => Terrain::noise(width, height, 0.62, random),
            _ => Terrain::new(family, width, height, random),
        };
        Self::furnished(&terrain, 0.001, 0.001, random)
    }

    /// Puts treasure on a hundredth of the floor, and doors and keys on these shares of it.
    pub fn furnished(terrain: &Terrain, doors: f64, keys: f64, random: &mut Random) -> Self {
        let furnish = |&floor: &bool| match floor {
            false => b'*',
            true if random.chance(doors) => b'A' + random.below(26) as u8,
            true if random.chance(keys) => b'a' + random.below(26) as u8,
            true if random.chance(0.01) => b'$',
            true => b'.',
        };
        Self {
            width: terrain.width,
            cells: terrain.floor.iter().map(furnish).collect(),
            held: Vec::new(),
        }
    }

    /// A walled hall in 27 strips. Each holds the key to the doors that shut off the next.
    /// The height is at least 3 and the width at least 55.
    pub fn key_chain(width: usize, height: usize, random: &mut Random) -> Self {
        let mut vault =
            Self::furnished(&Terrain::noise(width, height, 0.85, random), 0.0, 0.0, random);
        let strip = (width - 1) / 27;
        let aisle = height / 2;
        for (y, row) in vault.cells.chunks_exact_mut(width).enumerate() {
            if y == 0 || y == height - 1 {
                row.fill(b'*');
                continue;
            }
            if y == aisle {
                row.fill(b'.');
            }
            (row[0], row[width - 1]) = (if y == aisle { b'.' } else { b'*' }, b'*');
            for key in 0..26 {
                let x = (usize::from(key) + 1) * strip;
                row[x] = b'A' + key;
                if y == aisle {
                    row[x - 1] = b'a' + key;
                }
            }
        }
        vault
    }
}

/// The contest's input with these cases.
pub fn keys_input(cases: &[Vault]) -> Vec<u8> {
    let mut text = format!("{}\n", cases.len()).into_bytes();
    for case in cases {
        text.extend(format!("{} {}\n", case.cells.len() / case.width, case.width).bytes());
        let held = if case.held.is_empty() { b"0" } else { &case.held[..] };
        for line in case.cells.chunks_exact(case.width).chain([held]) {
            text.extend(line);
            text.push(b'\n');
        }
    }
    text
}

/// An input of the rooms problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Castle {
    /// The number of columns.
    pub width: usize,
    /// Each cell's sum of walls, row by row.
    pub walls: Vec<u8>,
}

impl Castle {
    /// A castle of this family.
    pub fn new(family: Family, width: usize, height: usize, random: &mut Random) -> Self {
        match family {
            Family::Noise => Self::from_fn(width, height, |_, _| random.chance(0.5)),
            Family::Maze => {
                // A few passages are bricked up, or there would be one room and no wall to find.
                let maze = Terrain::new(family, 2 * width - 1, 2 * height - 1, random);
                let doubled = |cell: usize| cell / width * 2 * maze.width + cell % width * 2;
                Self::from_fn(width, height, |a, b| {
                    !maze.floor[(doubled(a) + doubled(b)) / 2] || random.chance(0.002)
                })
            }
            Family::Tree => {
                let opens_east = Vec::from_iter((0..width * height).map(|_| random.chance(0.5)));
                Self::from_fn(width, height, |a, b| opens_east[a] != (b == a + 1))
            }
            _ => {
                let terrain = Terrain::new(family, width, height, random);
                Self::from_fn(width, height, |a, b| terrain.floor[a] != terrain.floor[b])
            }
        }
    }

    /// A castle with outer walls, and a wall between each cell and its neighbour to the east or
    /// south if `is_parted` says so of their indices.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut is_parted: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let mut walls = vec![0; width * height];
        for cell in 0..walls.len() {
            let (x, y) = (cell % width, cell / width);
            let west = x == 0 || walls[cell - 1] & EAST != 0;
            let north = y == 0 || walls[cell - width] & SOUTH != 0;
            let east = x + 1 == width || is_parted(cell, cell + 1);
            let south = y + 1 == height || is_parted(cell, cell + width);
            walls[cell] = WEST * u8::from(west)
                + NORTH * u8::from(north)
                + EAST * u8::from(east)
                + SOUTH * u8::from(south);
        }
        Self { width, walls }
    }

    /// The contest's input, with the header's sides in either order.
    pub fn input(&self, width_first: bool) -> Vec<u8> {
        let (width, height) = (self.width, self.walls.len() / self.width);
        let header =
            if width_first { format!("{width} {height}\n") } else { format!("{height} {width}\n") };
        number_rows(header, width, &self.walls)
    }
}

/// An input of the defend problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Horde {
    /// The number of columns.
    pub width: usize,
    /// 1 for an enemy and 0 for none, row by row.
    pub cells: Vec<u8>,
    /// How far the archers shoot.
    pub range: usize,
}

impl Horde {
    /// An enemy on each floor cell of `terrain`.
    pub fn new(terrain: &Terrain, range: usize) -> Self {
        Self {
            width: terrain.width,
            cells: terrain.floor.iter().map(|&it| it.into()).collect(),
            range,
        }
    }

    /// The contest's input.
    pub fn input(&self) -> Vec<u8> {
        let header = format!("{} {} {}\n", self.cells.len() / self.width, self.width, self.range);
        number_rows(header, self.width, &self.cells)
    }
}

/// Writes numbers below 20, `width` to a line.
fn number_rows(header: String, width: usize, numbers: &[u8]) -> Vec<u8> {
    let mut text = header.into_bytes();
    for (index, &number) in numbers.iter().enumerate() {
        if number >= 10 {
            text.push(b'1');
        }
        text.extend([b'0' + number % 10, if (index + 1) % width == 0 { b'\n' } else { b' ' }]);
    }
    text
}

/// A maze in text with `@` near its middle, keys in its dead ends, and doors that can all be opened.
/// It is a tree until `gaps` walls are removed. The side must be odd.
pub fn key_maze(side: usize, keys: usize, gaps: usize, random: &mut Random) -> String {
    let inner = Terrain::new(Family::Maze, side - 2, side - 2, random);
    let mut cells = vec![b'#'; side * side];
    for (cell, _) in inner.floor.iter().enumerate().filter(|(_, is_floor)| **is_floor) {
        cells[(cell / inner.width + 1) * side + cell % inner.width + 1] = b'.';
    }
    let start = ((side / 2) | 1) * (side + 1);
    let around = |cell: usize| [cell - side, cell - 1, cell + 1, cell + side];
    let (mut parents, mut stack, mut ends) = (vec![0; cells.len()], vec![start], Vec::new());
    while let Some(cell) = stack.pop() {
        let before = stack.len();
        stack.extend(
            around(cell).into_iter().filter(|&it| cells[it] == b'.' && it != parents[cell]),
        );
        for &child in &stack[before..] {
            parents[child] = cell;
        }
        if stack.len() == before {
            ends.push(cell);
        }
    }
    cells[start] = b'@';
    let way_to = |cell| {
        std::iter::successors(Some(cell), |&it: &usize| Some(parents[it]).filter(|&it| it != 0))
    };
    let places: Vec<usize> =
        (0..keys.min(ends.len())).map(|_| ends.swap_remove(random.below(ends.len()))).collect();
    for (&cell, key) in places.iter().zip(b'a'..) {
        cells[cell] = key;
    }
    // A door bars the fifth key after its own, from so near that a gap rarely leads round it.
    let mut is_kept_clear = vec![false; cells.len()];
    for (index, door) in (0..places.len()).zip(b'A'..) {
        for cell in way_to(places[index]) {
            is_kept_clear[cell] = true;
        }
        let later = places.get(index + 5).into_iter().flat_map(|&it| way_to(it));
        let free: Vec<usize> =
            later.filter(|&it| !is_kept_clear[it] && cells[it] == b'.').take(6).collect();
        if !free.is_empty() {
            cells[random.pick(&free)] = door;
        }
    }
    let is_inner_wall = |&cell: &usize| {
        cells[cell] == b'#'
            && (1..side - 1).contains(&(cell % side))
            && (cell % side + cell / side) % 2 == 1
    };
    let walls: Vec<usize> = (side..side * (side - 1)).filter(is_inner_wall).collect();
    for _ in 0..gaps {
        cells[random.pick(&walls)] = b'.';
    }
    cells.chunks(side).flat_map(|row| row.iter().map(|&it| char::from(it)).chain(['\n'])).collect()
}
