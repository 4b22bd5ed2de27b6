//! What the benchmark holds `route` against on Sokoban boards: breadth-first search over single
//! moves, which pushes no crate onto a dead square. The tests' oracle is in `check::twin`.

use hashbrown::HashSet;

/// The fewest moves for a board in XSB form that has walls all round, at most 121 cells, and a plate for
/// each crate. A state is one integer: a bit for each cell with a crate, above the player's cell.
pub fn fewest_moves(board: &str) -> Option<usize> {
    let width = board.lines().map(str::len).max()?;
    let row = |line: &str| format!("{line:#<width$}").into_bytes();
    let cells: Vec<u8> = board.lines().flat_map(row).collect();
    assert!(cells.len() <= 121, "the board is too large");
    let bit = |cell: usize| 128_u128 << cell;
    let all = |kinds: &[u8]| -> Vec<usize> {
        (0..cells.len()).filter(|&cell| kinds.contains(&cells[cell])).collect()
    };
    let bits = |cells: Vec<usize>| cells.into_iter().map(bit).sum::<u128>();
    let ways = [-(width as isize), -1, 1, width as isize];

    let (mut pulled, mut is_live) = (all(b".*+"), vec![false; cells.len()]);
    while let Some(cell) = pulled.pop() {
        if !std::mem::replace(&mut is_live[cell], true) {
            for way in ways {
                let next = cell.wrapping_add_signed(way);
                if cells[next] != b'#' && cells[next.wrapping_add_signed(way)] != b'#' {
                    pulled.push(next);
                }
            }
        }
    }

    let (plates, start) = (bits(all(b".*+")), bits(all(b"$*")) | *all(b"@+").first()? as u128);
    if start & !127 == plates {
        return Some(0);
    }
    let mut seen: HashSet<u128> = HashSet::from_iter([start]);
    let (mut layer, mut next_layer) = (vec![start], Vec::new());
    let mut moves = 0;
    while !layer.is_empty() {
        moves += 1;
        for state in layer.drain(..) {
            for way in ways {
                let (mut crates, player) = (state & !127, (state & 127) as usize);
                let player = player.wrapping_add_signed(way);
                if cells[player] == b'#' {
                    continue;
                }
                if crates & bit(player) != 0 {
                    let ahead = player.wrapping_add_signed(way);
                    if !is_live[ahead] || crates & bit(ahead) != 0 {
                        continue;
                    }
                    crates ^= bit(player) | bit(ahead);
                    if crates == plates {
                        return Some(moves);
                    }
                }
                if seen.insert(crates | player as u128) {
                    next_layer.push(crates | player as u128);
                }
            }
        }
        std::mem::swap(&mut layer, &mut next_layer);
    }
    None
}
