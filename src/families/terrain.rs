//! Floor and rock in the shapes that real maps have.

use crate::rooms::Map;

use super::random::Random;

/// A kind of map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Family {
    /// Each cell by the toss of a coin: the most runs, and no pattern to predict.
    Noise,
    /// Noise smoothed by a cellular automaton.
    Caves,
    /// Corridors one cell wide, with one way between any two places.
    Maze,
    /// Rectangular rooms joined by corridors.
    Dungeon,
    /// Floor with a few pillars.
    Open,
    /// Small rooms in rows and columns, nearly all joined into one by corridors.
    #[doc(hidden)]
    Lattice,
    /// A binary tree maze, in which each cell opens to the east or to the south.
    #[doc(hidden)]
    Tree,
}

impl Family {
    /// Those that inputs are generated from.
    pub const ALL: &[Self] = &[Self::Noise, Self::Caves, Self::Maze, Self::Dungeon, Self::Open];

    /// Those that the benchmarks time, which include the solvers' worst.
    #[doc(hidden)]
    pub const TIMED: &[Self] = &[
        Self::Noise,
        Self::Caves,
        Self::Maze,
        Self::Dungeon,
        Self::Open,
        Self::Lattice,
        Self::Tree,
    ];

    /// The family's name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Noise => "noise",
            Self::Caves => "caves",
            Self::Maze => "maze",
            Self::Dungeon => "dungeon",
            Self::Open => "open",
            Self::Lattice => "lattice",
            Self::Tree => "tree",
        }
    }
}

/// Which cells of a map are floor.
#[derive(Clone, Debug)]
pub struct Terrain {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The cells, row by row.
    pub floor: Vec<bool>,
}

impl Terrain {
    /// A map of this family.
    pub fn new(family: Family, width: usize, height: usize, random: &mut Random) -> Self {
        match family {
            Family::Noise => Self::noise(width, height, 0.5, random),
            Family::Caves => {
                (0..4).fold(Self::noise(width, height, 0.53, random), |it, _| it.smoothed())
            }
            Family::Maze => Self::maze(width, height, random),
            Family::Dungeon => Self::dungeon(width, height, random),
            Family::Open => Self::noise(width, height, 0.995, random),
            Family::Lattice => Self::lattice(width, height, random),
            Family::Tree => Self::tree(width, height, random),
        }
    }

    /// A square map, and the cells of its largest region that are nearest to two opposite corners.
    /// Noise has no large region unless most cells are floor, so it is denser here.
    pub fn crossable(family: Family, side: usize, random: &mut Random) -> (Self, [usize; 2]) {
        let terrain = if family == Family::Noise {
            Self::noise(side, side, 0.7, random)
        } else {
            Self::new(family, side, side, random)
        };
        let map = Map::from_fn(side, side, |at| terrain.floor[at.y * side + at.x])
            .expect("the side is allowed");
        let largest = map.areas().into_iter().zip(1..).max().map_or(0, |(_, label)| label);
        let labels = map.labels();
        let cells = || (0..side * side).filter(|&cell| labels[cell] == largest);
        let diagonal = |cell: &usize| cell % side + cell / side;
        (
            terrain,
            [cells().min_by_key(diagonal), cells().max_by_key(diagonal)].map(|it| it.unwrap_or(0)),
        )
    }

    /// Each cell is floor with probability `density`.
    pub fn noise(width: usize, height: usize, density: f64, random: &mut Random) -> Self {
        Self { width, height, floor: (0..width * height).map(|_| random.chance(density)).collect() }
    }

    fn solid(width: usize, height: usize) -> Self {
        Self { width, height, floor: vec![false; width * height] }
    }

    /// Each cell becomes what most of its 3x3 block is.
    fn smoothed(&self) -> Self {
        let around = |at: usize, side: usize| at.saturating_sub(1)..side.min(at + 2);
        let mut next = Self::solid(self.width, self.height);
        for (cell, floor) in next.floor.iter_mut().enumerate() {
            let (columns, rows) =
                (around(cell % self.width, self.width), around(cell / self.width, self.height));
            let block = columns.len() * rows.len();
            let open =
                rows.flat_map(|y| &self.floor[y * self.width..][columns.clone()]).filter(|&&it| it);
            *floor = 2 * open.count() >= block;
        }
        next
    }

    /// A depth-first walk over the cells whose column and row are even.
    fn maze(width: usize, height: usize, random: &mut Random) -> Self {
        let mut maze = Self::solid(width, height);
        maze.floor[0] = true;
        let mut path = vec![0];
        let mut choices = Vec::with_capacity(4);
        while let Some(&cell) = path.last() {
            let (x, y) = (cell % width, cell / width);
            let steps = [(x.wrapping_sub(2), y), (x + 2, y), (x, y.wrapping_sub(2)), (x, y + 2)];
            let inside = steps.into_iter().filter(|&(x, y)| x < width && y < height);
            choices.clear();
            choices.extend(inside.map(|(x, y)| y * width + x).filter(|&next| !maze.floor[next]));
            if choices.is_empty() {
                path.pop();
                continue;
            }
            let next = random.pick(&choices);
            maze.floor[next] = true;
            maze.floor[(cell + next) / 2] = true;
            path.push(next);
        }
        maze
    }

    /// A room in each block of 16x16, most of them joined to the rooms west and north of them.
    fn dungeon(width: usize, height: usize, random: &mut Random) -> Self {
        const BLOCK: usize = 16;
        let mut dungeon = Self::solid(width, height);
        let mut centres_above: Vec<(usize, usize)> = Vec::new();
        for top in (0..height).step_by(BLOCK) {
            let mut centres: Vec<(usize, usize)> = Vec::new();
            for left in (0..width).step_by(BLOCK) {
                let mut extent = |start: usize, side: usize| {
                    let space = BLOCK.min(side - start);
                    let length = random.between(space.div_ceil(4), (space * 3).div_ceil(4));
                    let first = start + random.between(0, space - length);
                    (first, first + length - 1)
                };
                let ((west, east), (north, south)) = (extent(left, width), extent(top, height));
                dungeon.dig((west, north), (east, south));
                let centre = ((west + east) / 2, (north + south) / 2);
                for &other in centres.last().into_iter().chain(centres_above.get(centres.len())) {
                    if random.chance(0.7) {
                        let ((x, _), (_, y)) = (other, centre);
                        dungeon.dig(centre, (x, y));
                        dungeon.dig((x, y), other);
                    }
                }
                centres.push(centre);
            }
            centres_above = centres;
        }
        dungeon
    }

    /// A room of 3x3 in each block of 6x6, most of them with a corridor to the east and one to the south.
    fn lattice(width: usize, height: usize, random: &mut Random) -> Self {
        let mut lattice = Self::solid(width, height);
        let within = |x: usize, y: usize| (x.min(width - 1), y.min(height - 1));
        for top in (0..height).step_by(6) {
            for left in (0..width).step_by(6) {
                lattice.dig((left, top), within(left + 2, top + 2));
                for (right, down) in [(6, 1), (1, 6)] {
                    if random.chance(0.62) {
                        lattice.dig(within(left + 1, top + 1), within(left + right, top + down));
                    }
                }
            }
        }
        lattice
    }

    fn tree(width: usize, height: usize, random: &mut Random) -> Self {
        let mut maze = Self::solid(width, height);
        for y in (0..height).step_by(2) {
            for x in (0..width).step_by(2) {
                let (right, down) = if random.chance(0.5) { (1, 0) } else { (0, 1) };
                maze.dig((x, y), ((x + right).min(width - 1), (y + down).min(height - 1)));
            }
        }
        maze
    }

    /// Makes floor of the rectangle with these opposite corners.
    fn dig(&mut self, (x1, y1): (usize, usize), (x2, y2): (usize, usize)) {
        for y in y1.min(y2)..=y1.max(y2) {
            self.floor[y * self.width..][x1.min(x2)..=x1.max(x2)].fill(true);
        }
    }
}
