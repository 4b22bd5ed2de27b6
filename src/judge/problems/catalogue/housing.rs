use crate::judge::problems::entry::*;

pub(super) const ENTRY: Entry = Entry {
    number: 2667,
    name: "housing estates",
    summary: "Count the groups of houses (1), and list their sizes from the smallest.",
    limits: Limits::new(1, 128),
    shape: "N:5..25; grid N N 01",
    guarantee: Guarantee::NONE,
    solve: |case| sorted(sizes(case, FOUR)),
    mistakes: &[
        mutant(
            "not-sorted",
            "The sizes are printed as they are found, and not from the smallest.",
            |case| print(&sizes(case, FOUR)),
        ),
        mutant(
            "sorted-as-text",
            "The sizes are sorted as text, so that 10 comes before 2.",
            |case| {
                let mut sizes = sizes(case, FOUR);
                sizes.sort_by_key(usize::to_string);
                print(&sizes)
            },
        ),
        mutant(
            "first-house-not-marked",
            "The first house of a group is counted only when a neighbour leads back to it, so a lone house has size 0.",
            |case| {
                sorted(sizes(case, FOUR).iter().map(|&it| if it == 1 { 0 } else { it }).collect())
            },
        ),
        mutant("diagonal-moves", DIAGONAL, |case| sorted(sizes(case, EIGHT))),
        mutant("onward-only", ONWARD_ONLY, |case| sorted(sizes(case, ONWARD))),
    ],
    extremes: Vec::new,
    #[cfg(test)]
    plain: |case| {
        let groups = case.block().find(b'1').map(|house| flood(case.block(), house, b'1'));
        sorted(groups.collect::<std::collections::HashSet<_>>().iter().map(Vec::len).collect())
    },
};

fn sizes(case: &Case, moves: Moves<'_>) -> Vec<usize> {
    Regions::new(case.block(), b'1', moves).sizes
}

fn print(sizes: &[usize]) -> String {
    [sizes.len()].iter().chain(sizes).map(line).collect()
}

fn sorted(mut sizes: Vec<usize>) -> String {
    sizes.sort_unstable();
    print(&sizes)
}
