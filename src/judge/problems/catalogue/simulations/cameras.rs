use crate::judge::problems::entry::*;

const WALL: i32 = 6;
/// By kind, a bit for each direction that it looks in, before it is turned.
const DIRECTIONS: [usize; 6] = [0, 0b0001, 0b0101, 0b0011, 0b0111, 0b1111];

pub(crate) const ENTRY: Entry = Entry {
    number: 15683,
    name: "cameras",
    summary: "Turn up to eight cameras (1 to 5) so that the fewest empty cells (0) go unwatched.",
    statement: Statement {
        rules: "An office has N rows and M columns. 0 is an empty cell, 6 is a wall, and 1 to 5 \
            are kinds of camera. A camera looks along its row or column as far as the next \
            wall, and sees past other cameras.\nKind 1 looks in one direction, kind 2 in two \
            opposite ones, kind 3 in two at a right angle, kind 4 in three, and kind 5 in all \
            four. You may turn each camera by quarter turns.",
        input: "N and M (1 to 8), then N rows of M numbers. There are at most 8 cameras.",
        output: "The fewest empty cells that no camera sees.",
        example: "3 5\n0 0 0 6 0\n0 3 0 0 0\n0 0 6 0 2\n",
    },
    limits: Limits::new(1, 512),
    shape: "N:1..8 M:1..8; table N M 0,6,1..5; count 1..5 0..8",
    solve: |case, _| unseen(case, Mistake::None),
    draw: |case| {
        let blind = fewest_unseen(case.block(), Mistake::None);
        let cells = count(blind.count_ones() as usize, "empty cell");
        Drawing::of_table(case.block(), Some(WALL), format!("The best turns leave {cells} unseen."))
            .mark("unseen", (0..64).filter(|cell| blind >> cell & 1 == 1))
    },
    mistakes: &[
        mutant(
            "cameras-block-the-view",
            "A camera's view ends at another camera. Stop only at a wall or at the edge.",
            |case| unseen(case, Mistake::CamerasBlock),
        ),
        mutant("walls-seen-through", "Cameras see through walls. Stop at the first 6.", |case| {
            unseen(case, Mistake::WallsClear)
        }),
        mutant("turn-missing", "Not every turn of a camera is tried. Try all four.", |case| {
            unseen(case, Mistake::ThreeTurns)
        }),
        mutant(
            "board-left-over",
            "Cells that one turn of a camera has seen stay marked when the next is tried. Work on a copy of every row, or undo the marks.",
            |case| unseen(case, Mistake::AllTurnsAtOnce),
        ),
    ],
    extremes: || {
        let office = |kinds: [i32; 8]| {
            let cell = |x: usize, y| if x == y * 3 % 8 { kinds[y] } else { 0 };
            Case::new(&[8, 8], Block::from_fn(8, 8, cell))
        };
        vec![("most-cameras", office([1; 8])), ("every-kind", office([1, 2, 3, 4, 5, 1, 2, 1]))]
    },
    passes: |case| 4_usize.pow(cameras(case.block()).count() as u32),
    #[cfg(test)]
    plain: |case| {
        let (office, cameras) = (case.block(), Vec::from_iter(cameras(case.block())));
        let sides: [&[usize]; 6] = [&[], &[0], &[0, 2], &[0, 1], &[0, 1, 2], &[0, 1, 2, 3]];
        let unseen = |turns: usize| {
            let mut marked = office.clone();
            for (index, &camera) in cameras.iter().enumerate() {
                for side in sides[office.cells[camera] as usize] {
                    let (direction, mut at) =
                        (FOUR.moves[(side + (turns >> (2 * index))) % 4], camera);
                    while let Some(next) =
                        step(office, at, direction).filter(|&it| office.cells[it] != WALL)
                    {
                        (marked.cells[next], at) = (-1, next);
                    }
                }
            }
            marked.find(0).count()
        };
        line_or_minus_one((0..1 << (2 * cameras.len())).map(unseen).min())
    },
    ..USUAL
};

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    None,
    CamerasBlock,
    WallsClear,
    ThreeTurns,
    AllTurnsAtOnce,
}

fn cameras(office: &Block) -> impl Iterator<Item = usize> {
    (0..office.cells.len()).filter(|&cell| (1..WALL).contains(&office.cells[cell]))
}

fn unseen(case: &Case, mistake: Mistake) -> String {
    line(fewest_unseen(case.block(), mistake).count_ones())
}

/// With a bit for each cell.
fn fewest_unseen(office: &Block, mistake: Mistake) -> u64 {
    let is_clear = |&cell: &usize| match mistake {
        Mistake::CamerasBlock => office.cells[cell] == 0,
        Mistake::WallsClear => true,
        _ => office.cells[cell] != WALL,
    };
    let mut unseen = vec![office.find(0).map(|cell| 1 << cell).sum::<u64>()];
    for camera in cameras(office) {
        let ray = |side: usize| {
            let next = |&at: &usize| step(office, at, FOUR.moves[side % 4]).filter(is_clear);
            std::iter::successors(next(&camera), next).map(|cell| 1 << cell).sum::<u64>()
        };
        let kind = if mistake == Mistake::AllTurnsAtOnce { 5 } else { office.cells[camera] };
        let sides = || (0..4).filter(|side| DIRECTIONS[kind as usize] >> side & 1 == 1);
        let turns = 0..if mistake == Mistake::ThreeTurns { 3 } else { 4 };
        let mut views =
            Vec::from_iter(turns.map(|turn| sides().map(|it| ray(it + turn)).sum::<u64>()));
        views.sort_unstable();
        views.dedup();
        unseen =
            unseen.iter().flat_map(|cells| views.iter().map(move |view| cells & !view)).collect();
    }
    unseen.into_iter().min_by_key(|cells| cells.count_ones()).unwrap_or(0)
}
