use crate::judge::problems::entry::*;

const SHARK: i32 = 9;

pub(crate) const ENTRY: Entry = Entry {
    number: 16236,
    name: "baby shark",
    summary: "Count the seconds for which a shark (9) finds smaller fish to eat, the nearest first.",
    statement: Statement {
        rules: "A square sea has fish of sizes 1 to 6, and a shark of size 2. Each second, the \
            shark swims to a cell that shares a side with its own. It cannot enter the cell \
            of a larger fish. It can pass a fish of its own size, but eats only smaller \
            ones.\nIt always goes for the nearest fish that it can eat, counted in steps. \
            Among the nearest it takes the topmost, and among those the leftmost. Eating \
            takes no time, and leaves the cell empty. Once it has eaten as many fish as its \
            size, it grows by 1 and starts to count again. It stops when it can reach no fish \
            that it can eat.",
        input: "N (2 to 20), then N rows of N numbers: 0 for an empty cell, 1 to 6 for a fish, \
            and one 9 for the shark.",
        output: "The seconds until the shark stops.",
        example: "4\n1 0 3 2\n0 3 0 0\n0 9 0 1\n4 0 2 0\n",
    },
    shape: "N:2..20; table N N 0..6,9; count 9 1",
    search: FOUR,
    finds: Finds::Distances,
    solve: |case, search| line(hunt(case, search, Mistake::None).seconds),
    draw: |case| {
        let Hunt { meals, seconds } = hunt(case, FOUR, Mistake::None);
        let summary =
            format!("The shark eats {} fish in {}.", meals.len(), count(seconds, "second"));
        Drawing::of_table(case.block(), None, summary).count_along(
            "the fish that it eats, in turn",
            1,
            meals,
        )
    },
    mistakes: &[
        mutant(
            "equal-fish-block",
            "A fish of the shark's own size is taken as a wall. Let the shark pass it.",
            |case| seconds(case, Mistake::EqualBlocks),
        ),
        mutant(
            "equal-fish-eaten",
            "A fish of the shark's own size is eaten. Eat only smaller ones.",
            |case| seconds(case, Mistake::EqualEaten),
        ),
        mutant(
            "start-not-cleared",
            "The 9 stays on the map, where it is taken for a large fish. Make it 0 before the first search.",
            |case| seconds(case, Mistake::StartKept),
        ),
        mutant(
            "meals-not-reset",
            "The count of eaten fish goes on after the shark grows. Set it to 0 then.",
            |case| seconds(case, Mistake::MealsKept),
        ),
        mutant(
            "leftmost-before-topmost",
            "Among the nearest fish, the leftmost is taken first. Compare the row before the column.",
            |case| seconds(case, Mistake::LeftmostFirst),
        ),
        by_order(
            "first-fish-found",
            "The first fish that the search meets is eaten, and no order of the directions makes that the topmost and leftmost. Collect all fish at the least distance, and then choose.",
            |case, search| line(hunt(case, search, Mistake::FirstFound).seconds),
        ),
    ],
    extremes: || {
        let sea = |fish: fn(usize, usize) -> usize| {
            let cell = |x, y| if (x, y) == (10, 10) { SHARK } else { fish(x, y) as i32 };
            Case::new(&[20], Block::from_fn(20, 20, cell))
        };
        vec![
            ("most-fish", sea(|_, _| 1)),
            ("every-size", sea(|x, y| (x.abs_diff(10) + y.abs_diff(10)).div_ceil(2).min(6))),
            ("far-corners", sea(|x, y| usize::from(x % 19 == 0 && y % 19 == 0))),
        ]
    },
    vary: |case, random| {
        let (gaps, largest) = (random.pick(&[0.0, 0.4, 0.7]), random.between(2, 6));
        for cell in case.blocks[1].cells.iter_mut().filter(|cell| **cell != SHARK) {
            let size = random.between(1, largest).min(random.between(1, largest));
            *cell = if random.chance(gaps) { 0 } else { size as i32 };
        }
    },
    passes: |case| 1 + case.block().cells.iter().filter(|&&cell| cell > 0).count() / 2,
    #[cfg(test)]
    plain: |case| {
        let mut sea = case.block().clone();
        let (mut at, mut seconds) = (sea.find(SHARK).sum(), 0);
        for size in (2..).flat_map(|size| std::iter::repeat_n(size, size as usize)) {
            sea.cells[at] = 0;
            let steps = relax(&sea, [at], |cell| (sea.cells[cell] <= size).then_some(1));
            let prey = (0..steps.len()).filter(|&cell| (1..size).contains(&sea.cells[cell]));
            let Some((steps, next)) = prey.filter_map(|it| Some((steps[it]?, it))).min() else {
                break;
            };
            (at, seconds) = (next, seconds + steps);
        }
        line(seconds)
    },
    ..USUAL
};

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    None,
    EqualBlocks,
    EqualEaten,
    StartKept,
    MealsKept,
    LeftmostFirst,
    FirstFound,
}

struct Hunt {
    meals: Vec<usize>,
    seconds: usize,
}

fn seconds(case: &Case, mistake: Mistake) -> String {
    line(hunt(case, FOUR, mistake).seconds)
}

fn hunt(case: &Case, search: Search<'_>, mistake: Mistake) -> Hunt {
    let (mut sea, mut hunt) = (case.block().clone(), Hunt { meals: Vec::new(), seconds: 0 });
    let (mut at, mut size, mut eaten) = (sea.find(SHARK).sum::<usize>(), 2, 0);
    sea.cells[at] = if mistake == Mistake::StartKept { SHARK } else { 0 };
    loop {
        let passes = |fish| fish < size || fish == size && mistake != Mistake::EqualBlocks;
        let eats =
            |fish| fish > 0 && (fish < size || fish == size && mistake == Mistake::EqualEaten);
        let steps = Costs::of_cells(&sea, [at], search, |fish| passes(fish).then_some(1));
        let mut prey =
            Vec::from_iter((0..sea.cells.len()).filter(|&it| it != at && eats(sea.cells[it])));
        if mistake == Mistake::LeftmostFirst {
            prey.sort_by_key(|cell| cell % sea.width);
        } else if mistake == Mistake::FirstFound {
            // A queue meets cells in the order of the directions along their ways.
            let turn = |pair: &[usize]| around(&sea, pair[0], search).position(|it| it == pair[1]);
            prey.retain(|&cell| steps.at(cell).is_some());
            let least = prey.iter().map(|&cell| steps.at(cell)).min().flatten();
            prey.retain(|&cell| steps.at(cell) == least);
            prey.sort_by_cached_key(|&cell| {
                Vec::from_iter(steps.way_to(cell).windows(2).map(turn))
            });
        }
        let Some(next) = steps.nearest(prey) else { return hunt };
        hunt.seconds += steps.at(next).unwrap_or(0);
        hunt.meals.push(next);
        (at, sea.cells[next], eaten) = (next, 0, eaten + 1);
        if eaten == size {
            size += 1;
            eaten = if mistake == Mistake::MealsKept { eaten } else { 0 };
        }
    }
}
