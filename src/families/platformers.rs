//! Levels that are seen from the side, for a player whose jump is 4 cells high and 5 long.

use std::ops::Range;

use crate::grid::Pos;
use crate::level::{Builder, Ground, Level, Lock, Player, Start};

use super::random::Random;

const STOREY_HEIGHT: usize = 10;
const KEYS: usize = 10;

/// A platformer's level as characters: `#` is solid, `=` a platform, `|` a ladder, `^` spikes, `$` a coin, `@` the
/// start and `>` the exit. A small letter is the key to the doors with its capital.
#[derive(Clone, Debug)]
pub struct Platformer {
    /// From the top down.
    pub rows: Vec<Vec<u8>>,
}

impl Platformer {
    /// One run from left to right, over gaps, steps, pipes and spikes. A few have a gap or a pipe that is too much.
    /// It must be at least 24 cells wide and 12 high.
    pub fn run(width: usize, height: usize, random: &mut Random) -> Self {
        let mut level = Self { rows: vec![vec![b'.'; width]; height] };
        let floor = height - 2;
        level.fill(0..width, floor..height, b'#');
        level.furnish(4..width - 4, floor, true, random);
        if random.chance(0.2) {
            let x = random.between(8, width - 16);
            level.fill(x - 4..x + 12, 0..floor, b'.');
            level.fill(x - 4..x + 12, floor..height, b'#');
            match random.chance(0.5) {
                true => level.fill(x..x + 7, floor..height, b'.'),
                false => level.fill(x + 3..x + 5, floor - 5..floor, b'#'),
            }
        }
        (level.rows[floor - 1][1], level.rows[floor - 1][width - 2]) = (b'@', b'>');
        level
    }

    /// Such runs one above the other, with a ladder at alternate ends. Ten doors bar the way up, each
    /// after its key. It must be at least 24 cells wide and 100 high.
    pub fn storeys(width: usize, height: usize, random: &mut Random) -> Self {
        let mut level = Self { rows: vec![vec![b'.'; width]; height] };
        let (storeys, mut keys) = (height / STOREY_HEIGHT, 0);
        for storey in 0..storeys {
            let floor = height - 1 - storey * STOREY_HEIGHT;
            let top = floor + 1 - STOREY_HEIGHT;
            let (near, door, far) =
                if storey % 2 == 0 { (1, width - 4, width - 2) } else { (width - 2, 3, 1) };
            level.fill(0..width, floor..floor + 1, b'#');
            level.furnish(6..width - 6, floor, false, random);
            level.rows[floor - 1][near] = if storey == 0 { b'@' } else { b'.' };
            if storey > 0 {
                level.fill(near..near + 1, floor..floor + STOREY_HEIGHT, b'|');
            }
            if (storey + 1) * KEYS / storeys > keys {
                level.fill(door..door + 1, top..floor - 2, b'#');
                level.fill(door..door + 1, floor - 2..floor, b'A' + keys as u8);
                let open = (6..width - 6).filter(|&x| level.rows[floor - 1][x] == b'.');
                let x = random.pick(&Vec::from_iter(open));
                level.rows[floor - 1][x] = b'a' + keys as u8;
                keys += 1;
            }
            if storey + 1 == storeys {
                level.rows[floor - 1][far] = b'>';
            }
        }
        level
    }

    /// Puts obstacles on the floor whose top row this is, with level ground between them.
    fn furnish(
        &mut self,
        columns: Range<usize>,
        floor: usize,
        has_gaps: bool,
        random: &mut Random,
    ) {
        let mut x = columns.start;
        while x + 6 <= columns.end {
            let (size, bottom) = (random.between(2, 4), self.rows.len());
            match random.below(if has_gaps { 6 } else { 5 }) {
                0 => self.fill(x..x + 2, floor - size..floor, b'#'),
                1 => {
                    for step in 0..size {
                        self.fill(x + step..x + size, floor - step - 1..floor, b'#');
                    }
                }
                2 => self.fill(x..x + size - 1, floor - 1..floor, b'^'),
                3 | 4 => {
                    self.fill(x..x + size, floor - 4..floor - 3, random.pick(b"#="));
                    self.fill(x..x + size, floor - 5..floor - 4, b'$');
                }
                _ => self.fill(x..x + size, floor..bottom, b'.'),
            }
            x += size + random.between(3, 8);
        }
    }

    fn fill(&mut self, columns: Range<usize>, rows: Range<usize>, cell: u8) {
        for row in &mut self.rows[rows] {
            row[columns.clone()].fill(cell);
        }
    }

    /// The level, whose player is 0.75 by 0.95 cells.
    pub fn level(&self) -> Level {
        let (width, height) = (self.rows[0].len(), self.rows.len());
        let mut level = Builder::new(width, height, |at| self.rows[at.y][at.x] != b'#')
            .expect("the sides are those of a map");
        level.side_view(Player::new((0.75, 0.95), 4.0, 5.0));
        for (y, row) in self.rows.iter().enumerate() {
            for (x, &cell) in row.iter().enumerate() {
                let (at, name) =
                    (Pos::new(x, y), || char::from(cell.to_ascii_lowercase()).to_string());
                match cell {
                    b'@' => _ = level.start(Start::At(at)),
                    b'>' => _ = level.exit([at]),
                    b'$' => _ = level.treasure([at]),
                    b'^' => _ = level.hazard(at),
                    b'=' => _ = level.ground(&Ground::Platform, [at]),
                    b'|' => _ = level.ground(&Ground::Ladder, [at]),
                    b'a'..=b'z' => _ = level.key(&name(), [at]),
                    b'A'..=b'Z' => _ = level.door(Some(Lock::new(&name())), [at]),
                    _ => {}
                }
            }
        }
        level.build().expect("the start has room")
    }
}
