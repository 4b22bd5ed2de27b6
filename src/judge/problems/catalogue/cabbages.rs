use crate::judge::problems::entry::*;

pub(super) const ENTRY: Entry = Entry {
    number: 1012,
    name: "cabbages",
    summary: "Count the patches of cabbages that touch by a side.",
    limits: Limits::new(1, 512),
    // The statement does not bound the number of cases.
    shape: "cases 1..20; M:1..50 N:1..50 K:1..M*N; list K X:0..M-1 Y:0..N-1; distinct",
    guarantee: Guarantee::NONE,
    solve: |case| patches(&field(case, [case], []), FOUR),
    mistakes: &[
        mutant("diagonal-moves", DIAGONAL, |case| patches(&field(case, [case], []), EIGHT)),
        mutant("onward-only", ONWARD_ONLY, |case| patches(&field(case, [case], []), ONWARD)),
        stateful(
            "visited-left-over",
            "Cells that an earlier case visited still count as visited. Clear the marks for each case.",
            |case, earlier| patches(&field(case, [case], earlier), FOUR),
        ),
        stateful(
            "map-left-over",
            "The cabbages of earlier cases still stand. Clear the field for each case.",
            |case, earlier| patches(&field(case, earlier.iter().chain([case]), []), FOUR),
        ),
    ],
    extremes: Vec::new,
    #[cfg(test)]
    plain: |case| {
        let field = field(case, [case], []);
        line(field.find(1).filter(|&cell| flood(&field, cell, 1)[0] == cell).count())
    },
};

/// A field of the size of `case`, with the cabbages of some cases and without those of others.
fn field<'a>(
    case: &Case,
    planted: impl IntoIterator<Item = &'a Case>,
    pulled: impl IntoIterator<Item = &'a Case>,
) -> Block {
    let mut field = Block::from_fn(case.numbers[0] as usize, case.numbers[1] as usize, |_, _| 0);
    for (case, value) in
        planted.into_iter().map(|it| (it, 1)).chain(pulled.into_iter().map(|it| (it, 0)))
    {
        for (x, y) in case.block().rows().map(|row| (row[0] as usize, row[1] as usize)) {
            if x < field.width && y < field.height {
                field.cells[y * field.width + x] = value;
            }
        }
    }
    field
}

fn patches(field: &Block, moves: Moves<'_>) -> String {
    line(Regions::new(field, 1, moves).sizes.len())
}
