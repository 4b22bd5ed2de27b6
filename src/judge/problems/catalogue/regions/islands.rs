use crate::judge::problems::entry::*;

pub(crate) const ENTRY: Entry = Entry {
    number: 4963,
    name: "islands",
    summary: "Count the islands (1), where land that touches by a side or by a corner is joined.",
    statement: Statement {
        rules: "A map is W cells wide and H cells high, where 1 is land and 0 is sea. Two cells \
            of land belong to one island if they share a side or a corner.",
        input: "Several cases. Each has W and H (1 to 50), then H rows of W numbers. The line `0 \
            0` ends the input.",
        output: "For each case, the number of islands.",
        example: "5 3\n1 0 0 1 1\n0 1 0 0 0\n1 0 0 1 0\n0 0\n",
    },
    limits: Limits::new(1, 128),
    shape: "cases until 0 0; W:1..50 H:1..50; table H W 0,1",
    search: EIGHT,
    solve: |case, search| islands(case.block(), search),
    draw: |case| {
        let islands = Regions::new(case.block(), 1, EIGHT);
        let summary = format!("The map has {}.", count(islands.sizes.len(), "island"));
        Drawing::of_table(case.block(), None, summary).group("its island", islands.of_cells())
    },
    mistakes: &[
        stateful("visited-left-over", VISITED_LEFT_OVER, |case, earlier| {
            let was_land = |x, y| {
                let mut maps = earlier.iter().map(Case::block);
                maps.any(|it| x < it.width && y < it.height && it.cells[y * it.width + x] == 1)
            };
            let &Block { width, height, ref cells } = case.block();
            let land = |x, y| if was_land(x, y) { 0 } else { cells[y * width + x] };
            islands(&Block::from_fn(width, height, land), EIGHT)
        }),
        stateful(
            "count-left-over",
            "The islands of earlier cases are still counted. Set the count to 0 for each case.",
            |case, earlier| {
                let maps = earlier.iter().chain([case]).map(Case::block);
                line(maps.map(|it| Regions::new(it, 1, EIGHT).sizes.len()).sum::<usize>())
            },
        ),
    ],
    extremes: || {
        let specks = Block::from_fn(50, 50, |x, y| i32::from(x % 2 == 0 && y % 2 == 0));
        vec![("most-islands", Case::new(&[50, 50], specks))]
    },
    #[cfg(test)]
    plain: |case| {
        let (width, land) = (case.block().width, Vec::from_iter(case.block().find(1)));
        let touch = |a: usize, b: usize| {
            (a % width).abs_diff(b % width) <= 1 && (a / width).abs_diff(b / width) <= 1
        };
        let mut islands: Vec<Vec<usize>> = Vec::new();
        for cell in land {
            let (joined, others): (Vec<_>, _) =
                islands.into_iter().partition(|it| it.iter().any(|&other| touch(cell, other)));
            islands = others;
            islands.push([joined.concat(), vec![cell]].concat());
        }
        line(islands.len())
    },
    ..USUAL
};

fn islands(map: &Block, search: Search<'_>) -> String {
    line(Regions::new(map, 1, search).sizes.len())
}
