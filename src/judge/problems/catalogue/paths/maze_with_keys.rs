use crate::judge::problems::entry::*;

pub(crate) const ENTRY: Entry = Entry {
    number: 1194,
    name: "maze with keys",
    summary: "Find the fewest steps from 0 to any 1, where keys a to f open doors A to F.",
    statement: Statement {
        rules: "A maze has N rows and M columns. `.` is floor, `#` is a wall, `a` to `f` are \
            keys, and `A` to `F` are doors. You start on the `0`, which is floor too, and \
            want to reach any `1`. Each step goes to a cell that shares a side with yours. \
            You pick up a key by stepping on it, and keep it. You may step on a door only if \
            you hold the key of its letter.",
        input: "N and M (1 to 50), then N rows of M characters. There is one `0`, and at least \
            one `1`.",
        output: "The fewest steps to a `1`, or -1 if none can be reached.",
        example: "3 5\na#..1\n.#A##\n..0..\n",
    },
    limits: Limits::new(2, 128),
    shape: "N:1..50 M:1..50; grid N M .#a..fA..F01; count 0 1; count 1 1..",
    search: FOUR,
    finds: Finds::Distances,
    solve: |case, search| line_or_minus_one(way(case, search, enter).len().checked_sub(1)),
    draw,
    passes: |case| {
        1 << (b'a'..=b'f').filter(|&key| case.block().find(key).next().is_some()).count()
    },
    mistakes: &[
        by_order(
            "visited-without-keys",
            "A cell is visited once only. With other keys in hand it must be visited again, so keep a mark for each cell and each set of keys.",
            |case, order| {
                let grid = case.block();
                let step = |(steps, keys), cell: i32| Some((steps + 1, enter(keys, cell as u8)?));
                let found = first_arrivals(grid, (start(grid), (0, 0)), order, step);
                let exits = grid.find(b'1').filter_map(|exit| found[exit]);
                line_or_minus_one(exits.map(|(steps, _)| steps).min())
            },
        ),
        mutant(
            "doors-always-open",
            "Doors are passed without their keys. Step on a door only if its key is in hand.",
            |case| steps(case, |keys, cell| (cell != b'#').then_some(keys)),
        ),
        mutant(
            "start-not-floor",
            "The start cannot be walked over again. Treat the `0` as floor.",
            |case| steps(case, |keys, cell| if cell == b'0' { None } else { enter(keys, cell) }),
        ),
        mutant(
            "keys-used-up",
            "A key is gone once it has opened a door. Keep it, since it opens any number of them.",
            |case| steps(case, |keys, cell| Some(enter(keys, cell)? & !bit(cell, b'A'))),
        ),
        mutant(
            "last-letter-lost",
            "The key f never opens its door. Make room for six keys, and 64 sets of them.",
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
    ..USUAL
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
    line_or_minus_one(way(case, FOUR, enter).len().checked_sub(1))
}

/// Its cells, or none.
fn way(case: &Case, search: Search<'_>, enter: fn(usize, u8) -> Option<usize>) -> Vec<usize> {
    let grid = case.block();
    let costs = Costs::new(grid.cells.len() * 64, [start(grid) * 64], search.order, |state| {
        around(grid, state / 64, search).filter_map(move |next| {
            Some((next * 64 + enter(state % 64, grid.cells[next] as u8)?, 1))
        })
    });
    let exit = costs.nearest(grid.find(b'1').flat_map(|exit| exit * 64..exit * 64 + 64));
    exit.map_or(Vec::new(), |it| costs.way_to(it)).into_iter().map(|state| state / 64).collect()
}

fn draw(case: &Case) -> Drawing {
    let way = way(case, FOUR, enter);
    let summary = match way.len() {
        0 => "No exit can be reached with the keys that can be fetched.".into(),
        cells => format!("A shortest way takes {}.", count(cells - 1, "step")),
    };
    Drawing::of_grid(case.block(), Some(b'#'), summary).count_along(
        "the step that first comes there",
        0,
        way,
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
