//! The plain twin: plays every placement on a copy of a flat array.

/// The most kills, and the first placement in dictionary order that makes them.
pub fn solve(width: usize, cells: &[u8], archers: usize, range: usize) -> (usize, Vec<usize>) {
    let mut columns: Vec<usize> = (0..archers).collect();
    let mut best = (0, columns.clone());
    let (mut alive, mut targets) = (cells.to_vec(), Vec::new());
    loop {
        alive.copy_from_slice(cells);
        let kills = play_in_place(width, &mut alive, &columns, range, &mut targets);
        if kills > best.0 {
            best = (kills, columns.clone());
        }
        // Take off the archers that are as far right as they can go, and move the one before them.
        while columns.last() == Some(&(width - archers + columns.len()).wrapping_sub(1)) {
            columns.pop();
        }
        let Some(moved) = columns.pop() else { return best };
        columns.extend((moved + 1..).take(archers - columns.len()));
    }
}

/// The kills of one placement.
pub fn play(width: usize, cells: &[u8], columns: &[usize], range: usize) -> usize {
    play_in_place(width, &mut cells.to_vec(), columns, range, &mut Vec::new())
}

fn play_in_place(
    width: usize,
    alive: &mut [u8],
    columns: &[usize],
    range: usize,
    targets: &mut Vec<usize>,
) -> usize {
    let mut kills = 0;
    // The archers move up instead of the enemies down.
    for row in (1..=alive.len() / width).rev() {
        targets.extend(columns.iter().filter_map(|&column| aim(width, alive, row, column, range)));
        for target in targets.drain(..) {
            kills += usize::from(alive[target]);
            alive[target] = 0;
        }
    }
    kills
}

/// Looks at the cells in range, nearest and then leftmost first, until one holds an enemy.
fn aim(width: usize, alive: &[u8], row: usize, column: usize, range: usize) -> Option<usize> {
    for distance in 1..=range.min(row + width) {
        for x in column.saturating_sub(distance - 1)..(column + distance).min(width) {
            let up = distance - x.abs_diff(column);
            if up <= row && alive[(row - up) * width + x] == 1 {
                return Some((row - up) * width + x);
            }
        }
    }
    None
}
