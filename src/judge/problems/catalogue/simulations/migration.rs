use crate::judge::problems::entry::*;

const MOST_DAYS: usize = 2000;

pub(crate) const ENTRY: Entry = Entry {
    number: 16234,
    name: "migration",
    summary: "Count the days on which neighbouring countries, whose people differ by L to R, share their people out.",
    statement: Statement {
        rules: "A square map has a country in each cell. Each day, the border between two \
            countries that share a side opens if their numbers of people differ by at least L \
            and at most R. Countries that are joined by open borders form a union. Each \
            country of a union then gets the union's people divided by its number of \
            countries, rounded down. Then all borders close.\nThis goes on until a day comes \
            on which no border opens.",
        input: "N (1 to 50), L and R (1 to 100, with L at most R). Then N rows of N numbers of \
            people, from 0 to 100. People move on at most 2000 days.",
        output: "The number of days on which a border opens.",
        example: "3 10 20\n10 25 90\n60 40 70\n0 45 100\n",
    },
    shape: "N:1..50 L:1..100 R:L..100; table N N 0..100",
    guarantee: Guarantee {
        holds: |case| migrate(case, FOUR, Mistake::None).days <= MOST_DAYS,
        expected: "at most 2000 days on which people move",
    },
    search: FOUR,
    solve: |case, search| line(migrate(case, search, Mistake::None).days),
    draw: |case| {
        let Migration { people, days, .. } = migrate(case, FOUR, Mistake::None);
        let summary = format!(
            "Borders open on {}. After that, no neighbours differ by {} to {}.",
            count(days, "day"),
            case.numbers[1],
            case.numbers[2]
        );
        let changes = people.cells.iter().zip(&case.block().cells);
        let changed = changes.map(|(&now, &before)| (now != before).then_some(now as usize));
        Drawing::of_table(case.block(), None, summary).number("its people at the end", changed)
    },
    mistakes: &[
        mutant(
            "unions-counted",
            "Each union is counted. Count a day once, however many unions it has.",
            |case| line(migrate(case, FOUR, Mistake::None).unions),
        ),
        mutant(
            "one-day-too-many",
            "The day on which no border opens is counted too. Stop before you count it.",
            |case| line(migrate(case, FOUR, Mistake::None).days + 1),
        ),
        mutant("limit-left-out", LIMIT, |case| days(case, Mistake::AboveLeast)),
        mutant("limit-left-out", LIMIT, |case| days(case, Mistake::BelowMost)),
        mutant(
            "sign-of-difference",
            "A border opens in one direction only. Take the absolute value of the difference.",
            |case| days(case, Mistake::Signed),
        ),
    ],
    extremes: || {
        // An empty country passes its lack along a winding line of countries with one person each.
        let line = Block::from_fn(30, 30, |x, y| match (x, y) {
            (0, 0) => 0,
            _ if y % 2 == 0 || x == if y % 4 == 1 { 29 } else { 0 } => 1,
            _ => 100,
        });
        vec![("many-days", Case::new(&[30, 1, 1], line))]
    },
    vary: |case, random| {
        let least = random.pick(&[1, 2, 5, 10, 20]);
        (case.numbers[1], case.numbers[2]) = (least, least + random.pick(&[0, 3, 10, 30]));
        let most = (case.numbers[2] as usize * random.between(1, 3)).min(100);
        case.blocks[1].cells.fill_with(|| random.between(0, most) as i32);
    },
    passes: |case| 1 + migrate(case, FOUR, Mistake::None).days,
    #[cfg(test)]
    plain: |case| {
        let (mut people, mut days) = (case.block().clone(), 0);
        loop {
            let mut union = Vec::from_iter(0..people.cells.len());
            for a in 0..union.len() {
                for b in around(&people, a, FOUR) {
                    let difference = people.cells[a] - people.cells[b];
                    if (case.numbers[1]..=case.numbers[2]).contains(&difference) {
                        let (old, new) = (union[a], union[b]);
                        union.iter_mut().filter(|it| **it == old).for_each(|it| *it = new);
                    }
                }
            }
            let mean = |a: usize| {
                let members = (0..union.len()).filter(|&b| union[a] == union[b]);
                members.clone().map(|b| people.cells[b]).sum::<i32>() / members.count() as i32
            };
            let after = Vec::from_iter((0..union.len()).map(mean));
            if after == people.cells {
                return line(days);
            }
            (people.cells, days) = (after, days + 1);
        }
    },
    ..USUAL
};

const LIMIT: &str =
    "A difference of exactly L or exactly R keeps the border shut. Test `L <= difference <= R`.";

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    None,
    AboveLeast,
    BelowMost,
    Signed,
}

struct Migration {
    people: Block,
    days: usize,
    unions: usize,
}

fn days(case: &Case, mistake: Mistake) -> String {
    line(migrate(case, FOUR, mistake).days)
}

fn migrate(case: &Case, search: Search<'_>, mistake: Mistake) -> Migration {
    let least = case.numbers[1] + i32::from(mistake == Mistake::AboveLeast);
    let most = case.numbers[2] - i32::from(mistake == Mistake::BelowMost);
    let opens = |a: i32, b: i32| {
        (least..=most).contains(&if mistake == Mistake::Signed { a - b } else { (a - b).abs() })
    };
    let (mut people, mut days, mut unions) = (case.block().clone(), 0, 0);
    while days <= MOST_DAYS {
        let (before, mut is_seen) = (people.clone(), vec![false; people.cells.len()]);
        let mut union = Vec::new();
        for first in 0..before.cells.len() {
            if std::mem::replace(&mut is_seen[first], true) {
                continue;
            }
            union.splice(.., [first]);
            let mut done = 0;
            while let Some(&cell) = union.get(done) {
                for next in around(&before, cell, search) {
                    if !is_seen[next] && opens(before.cells[cell], before.cells[next]) {
                        is_seen[next] = true;
                        union.push(next);
                    }
                }
                done += 1;
            }
            let mean = union.iter().map(|&it| before.cells[it]).sum::<i32>() / union.len() as i32;
            union.iter().for_each(|&it| people.cells[it] = mean);
            unions += usize::from(union.len() > 1);
        }
        if people == before {
            break;
        }
        days += 1;
    }
    Migration { people, days, unions }
}
