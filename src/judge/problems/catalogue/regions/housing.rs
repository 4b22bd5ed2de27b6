use crate::judge::problems::entry::*;

pub(crate) const ENTRY: Entry = Entry {
    number: 2667,
    name: "housing estates",
    summary: "Count the groups of houses (1), and list their sizes from the smallest.",
    statement: Statement {
        rules: "A square map has a house on each 1, and none on a 0. Houses that share a side \
            belong to one estate.",
        input: "N (5 to 25), then N rows of N digits, with no spaces between them.",
        output: "The number of estates. Then the number of houses in each, from the smallest to \
            the largest, one to a line.",
        example: "5\n11001\n10001\n00100\n00011\n10011\n",
    },
    limits: Limits::new(1, 128),
    shape: "N:5..25; grid N N 01",
    search: FOUR,
    solve: |case, search| sorted(sizes(case, search)),
    draw: |case| {
        let estates = Regions::new(case.block(), b'1', FOUR);
        let summary = format!("The map has {}.", count(estates.sizes.len(), "estate"));
        Drawing::of_grid(case.block(), None, summary).group("its estate", estates.of_cells())
    },
    mistakes: &[
        mutant(
            "not-sorted",
            "The sizes are printed as they are found. Sort them from the smallest.",
            |case| print(&sizes(case, FOUR)),
        ),
        mutant(
            "sorted-as-text",
            "The sizes are sorted as text, so that 10 comes before 2. Sort them as numbers.",
            |case| {
                let mut sizes = sizes(case, FOUR);
                sizes.sort_by_key(usize::to_string);
                print(&sizes)
            },
        ),
        mutant(
            "first-house-not-marked",
            "The first house of a group is counted only when a neighbour leads back to it, so a lone house has size 0. Count it and mark it when the search starts.",
            |case| {
                sorted(sizes(case, FOUR).iter().map(|&it| if it == 1 { 0 } else { it }).collect())
            },
        ),
        partial(
            "marked-too-late",
            "A house is marked only when it leaves the queue, so it can enter the queue twice and is counted twice. Mark it when it is put in.",
            counted_for_each_way,
        ),
    ],
    #[cfg(test)]
    plain: |case| {
        let groups = case.block().find(b'1').map(|house| flood(case.block(), house, b'1'));
        sorted(groups.collect::<std::collections::HashSet<_>>().iter().map(Vec::len).collect())
    },
    ..USUAL
};

fn sizes(case: &Case, search: Search<'_>) -> Vec<usize> {
    Regions::new(case.block(), b'1', search).sizes
}

fn print(sizes: &[usize]) -> String {
    [sizes.len()].iter().chain(sizes).map(line).collect()
}

fn sorted(mut sizes: Vec<usize>) -> String {
    sizes.sort_unstable();
    print(&sizes)
}

/// A house enters the queue once for each shortest way to it.
fn counted_for_each_way(case: &Case) -> Option<String> {
    let (grid, mut sizes) = (case.block(), Vec::new());
    let mut is_marked = vec![false; grid.cells.len()];
    for first in grid.find(b'1') {
        if is_marked[first] {
            continue;
        }
        let (mut queue, mut size) = (vec![first], 0);
        while let Some(&cell) = queue.get(size) {
            (is_marked[cell], size) = (true, size + 1);
            let is_new = |&it: &usize| digit(grid.cells[it]) == 1 && !is_marked[it];
            queue.extend(around(grid, cell, FOUR).filter(is_new));
            if size > 10_000 {
                return None;
            }
        }
        sizes.push(size);
    }
    Some(sorted(sizes))
}
