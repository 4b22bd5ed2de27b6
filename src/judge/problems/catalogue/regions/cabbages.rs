use crate::judge::problems::entry::*;

pub(crate) const ENTRY: Entry = Entry {
    number: 1012,
    name: "cabbages",
    summary: "Count the patches of cabbages that touch by a side.",
    statement: Statement {
        rules: "A field is M cells wide and N cells high, and has K cabbages. Cabbages that share \
            a side belong to one patch.",
        input: "The number of cases (here 1 to 20). Each has M and N (1 to 50) and K (1 to M*N), \
            then K lines with the column X and the row Y of a cabbage, both from 0. No two \
            are in the same place.",
        output: "For each case, the number of patches.",
        example: "1\n5 3 6\n0 0\n1 0\n1 1\n2 2\n4 1\n4 2\n",
    },
    limits: Limits::new(1, 512),
    // The statement does not bound the number of cases.
    shape: "cases 1..20; M:1..50 N:1..50 K:1..M*N; list K X:0..M-1 Y:0..N-1; distinct",
    search: FOUR,
    solve: |case, search| patches(&field(case, [case], []), search),
    draw: |case| {
        let field = field(case, [case], []);
        let patches = Regions::new(&field, 1, FOUR);
        let summary = format!("The cabbages (1) make {}.", count(patches.sizes.len(), "patch"));
        Drawing::of_table(&field, None, summary).group("its patch", patches.of_cells())
    },
    mistakes: &[
        stateful("visited-left-over", VISITED_LEFT_OVER, |case, earlier| {
            patches(&field(case, [case], earlier), FOUR)
        }),
        stateful(
            "map-left-over",
            "The cabbages of earlier cases still stand. Clear the field for each case.",
            |case, earlier| patches(&field(case, earlier.iter().chain([case]), []), FOUR),
        ),
    ],
    #[cfg(test)]
    plain: |case| {
        let field = field(case, [case], []);
        line(field.find(1).filter(|&cell| flood(&field, cell, 1)[0] == cell).count())
    },
    ..USUAL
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

fn patches(field: &Block, search: Search<'_>) -> String {
    line(Regions::new(field, 1, search).sizes.len())
}
