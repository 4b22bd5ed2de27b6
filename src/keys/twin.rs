//! The plain twin: breadth-first search over a flat array of the contest's letters.

use std::collections::VecDeque;

use super::Answer;

/// Solves the map with these rows, for a player who starts with the letters in `held`.
pub fn solve(rows: &[&[u8]], held: &[u8]) -> Answer {
    // A ring of floor stands for the outside, and a ring of wall around it saves edge tests.
    let (width, height) = (rows[0].len() + 4, rows.len() + 4);
    let mut cells = vec![b'*'; width * height];
    for y in 1..height - 1 {
        cells[y * width + 1..][..width - 2].fill(b'.');
    }
    let mut total = 0;
    for (y, row) in rows.iter().enumerate() {
        cells[(y + 2) * width + 2..][..row.len()].copy_from_slice(row);
        total += row.iter().filter(|&&cell| cell == b'$').count();
    }

    let mut has_key = [false; 26];
    for key in held.iter().filter(|key| key.is_ascii_lowercase()) {
        has_key[usize::from(key - b'a')] = true;
    }
    let mut waiting: [Vec<usize>; 26] = Default::default();
    let mut queue = VecDeque::from([width + 1]);
    cells[width + 1] = b'*';
    let (mut collected, mut visited) = (0, 0);
    while let Some(at) = queue.pop_front() {
        visited += 1;
        for next in [at - 1, at + 1, at - width, at + width] {
            let cell = cells[next];
            if cell == b'*' {
                continue;
            }
            cells[next] = b'*';
            match cell {
                b'$' => collected += 1,
                b'a'..=b'z' => {
                    has_key[usize::from(cell - b'a')] = true;
                    queue.extend(waiting[usize::from(cell - b'a')].drain(..));
                }
                b'A'..=b'Z' if !has_key[usize::from(cell - b'A')] => {
                    waiting[usize::from(cell - b'A')].push(next);
                    continue;
                }
                _ => {}
            }
            queue.push_back(next);
        }
    }
    let outside = 2 * (width + height) - 12;
    Answer { collected, total, reachable_cells: visited - outside }
}
