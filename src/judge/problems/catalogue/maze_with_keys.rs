use crate::judge::problems::entry::*;

pub(super) const ENTRY: Entry = Entry {
    number: 1194,
    name: "maze with keys",
    summary: "Find the fewest steps from 0 to any 1, where keys a to f open doors A to F.",
    limits: Limits::new(2, 128),
    shape: "N:1..50 M:1..50; grid N M .#a..fA..F01; count 0 1; count 1 1..",
    guarantee: Guarantee::NONE,
    solve: |case| steps(case, enter),
    mistakes: &[
        by_order(
            "visited-without-keys",
            "A cell is visited once only. With other keys in hand it must be visited again.",
            |case, order| {
                let grid = case.block();
                let step = |(steps, keys), cell: i32| Some((steps + 1, enter(keys, cell as u8)?));
                let found = first_arrivals(grid, (start(grid), (0, 0)), order, step);
                let exits = grid.find(b'1').filter_map(|exit| found[exit]);
                line_or_minus_one(exits.map(|(steps, _)| steps).min())
            },
        ),
        mutant("doors-always-open", "Doors are passed without their keys.", |case| {
            steps(case, |keys, cell| (cell != b'#').then_some(keys))
        }),
        mutant(
            "start-not-floor",
            "The start cannot be walked over again. Once left, it is floor.",
            |case| steps(case, |keys, cell| if cell == b'0' { None } else { enter(keys, cell) }),
        ),
        mutant(
            "keys-used-up",
            "A key is gone once it has opened a door. It opens any number of them.",
            |case| steps(case, |keys, cell| Some(enter(keys, cell)? & !bit(cell, b'A'))),
        ),
        mutant(
            "last-letter-lost",
            "The key f never opens its door. There are six keys, and 64 sets of them.",
            |case| steps(case, |keys, cell| Some(enter(keys, cell)? % 32)),
        ),
    ],
    extremes: || {
        // Each key lies at the other end of a corridor that fills the maze, behind the door before it.
        let maze = Block::from_fn(50, 50, |x, y| match (x, y) {
            (0..6, 0) => b"fEdCbA"[x].into(),
            (43.., 48) => b"aBcDeF1"[x - 43].into(),
            (25, 24) => b'0'.into(),
            (_, ..49) if y % 2 == 0 || x == if y % 4 == 1 { 49 } else { 0 } => b'.'.into(),
            _ => b'#'.into(),
        });
        let hall = Block::from_fn(50, 50, |x, y| match (x, y) {
            (0, 0..8) => b"1FEDCBA."[y].into(),
            (1, 0..8) => b'#'.into(),
            (20..27, 30) => b"abc0def"[x - 20].into(),
            _ => b'.'.into(),
        });
        vec![
            ("longest-chain", Case::new(&[50, 50], maze)),
            ("every-set-of-keys", Case::new(&[50, 50], hall)),
        ]
    },
    #[cfg(test)]
    plain: |case| line_or_minus_one(plainly(case.block(), start(case.block()), "")),
};

fn start(grid: &Block) -> usize {
    grid.find(b'0').next().unwrap_or(0)
}

fn bit(cell: u8, first: u8) -> usize {
    if (first..first + 6).contains(&cell) { 1 << (cell - first) } else { 0 }
}

/// The keys in hand on a cell, if it can be entered.
fn enter(keys: usize, cell: u8) -> Option<usize> {
    (cell != b'#' && bit(cell, b'A') & !keys == 0).then(|| keys | bit(cell, b'a'))
}

fn steps(case: &Case, enter: fn(usize, u8) -> Option<usize>) -> String {
    let grid = case.block();
    let costs = least_costs(grid.cells.len() * 64, [start(grid) * 64], |state| {
        around(grid, state / 64, FOUR).filter_map(move |next| {
            Some((next * 64 + enter(state % 64, grid.cells[next] as u8)?, 1))
        })
    });
    line_or_minus_one(
        grid.find(b'1').flat_map(|exit| &costs[exit * 64..][..64]).flatten().copied().min(),
    )
}

/// Walks to an exit, or to each key that is not held and on from there.
#[cfg(test)]
fn plainly(grid: &Block, from: usize, held: &str) -> Option<usize> {
    let sign = |cell: usize| char::from(grid.cells[cell] as u8);
    let is_shut = |sign: char| {
        sign == '#' || sign.is_uppercase() && !held.contains(sign.to_ascii_lowercase())
    };
    let costs = relax(grid, [from], |cell| (!is_shut(sign(cell))).then_some(1));
    let onward = |cell| match sign(cell) {
        '1' => Some(0),
        key @ 'a'..='f'
            if !held.contains(key) && grid.find(key.to_ascii_uppercase() as u8).count() > 0 =>
        {
            plainly(grid, cell, &format!("{held}{key}"))
        }
        _ => None,
    };
    (0..costs.len()).filter_map(|cell| Some(costs[cell]? + onward(cell)?)).min()
}
