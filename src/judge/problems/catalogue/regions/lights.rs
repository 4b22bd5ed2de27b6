use std::collections::VecDeque;

use crate::judge::problems::entry::*;

pub(crate) const ENTRY: Entry = Entry {
    number: 11967,
    name: "switching on the lights",
    summary: "Count the rooms that can be lit, where only lit rooms can be entered and room x,y has a switch for a,b.",
    statement: Statement {
        rules: "A barn has N by N rooms. You start in room 1,1, which alone is lit. You may step \
            to a room that shares a side with yours, if it is lit. In a room, you may use its \
            switches, and each lights some room for good.",
        input: "N (2 to 100) and the number of switches M (1 to 20000). Then M lines of x, y, a \
            and b: room x,y has a switch for room a,b. All four are from 1 to N.",
        output: "The most rooms that can be lit, the first included.",
        example: "3 4\n1 1 1 2\n1 2 3 3\n1 1 2 2\n3 3 3 1\n",
    },
    limits: Limits::new(2, 512),
    shape: "N:2..100 M:1..20000; list M x:1..N y:1..N a:1..N b:1..N",
    search: FOUR,
    solve: |case, search| line(explore(case, search, Entering::WhenBeside).lit),
    draw: |case| {
        let Counts { barn, order, lit, .. } = explore(case, FOUR, Entering::WhenBeside);
        let summary = format!(
            "The switches light {} (1). Room 1,1 is at the top left, and x goes down.",
            count(lit, "room")
        );
        Drawing::of_table(&barn, Some(0), summary).count_along(
            "the rooms that are entered, in turn",
            1,
            order,
        )
    },
    mistakes: &[
        mutant(
            "visited-rooms-counted",
            "The rooms that are entered are counted. Count each room that is lit, even if it cannot be reached.",
            |case| line(explore(case, FOUR, Entering::WhenBeside).order.len()),
        ),
        mutant(
            "lit-means-reached",
            "A room is entered as soon as it is lit. Enter it only if it is next to a room that was visited.",
            |case| line(explore(case, FOUR, Entering::Always).lit),
        ),
        by_order(
            "dark-rooms-not-revisited",
            "A room that was dark when the search passed it is not entered once it is lit. When a room is lit next to a visited one, put it into the queue.",
            |case, order| line(explore(case, order, Entering::Never).lit),
        ),
        mutant(
            "lit-twice",
            "A room is counted again for each switch that lights it. Count it only if it was dark.",
            |case| line(1 + explore(case, FOUR, Entering::WhenBeside).switches),
        ),
    ],
    extremes: || {
        // A path through all rooms, on which each lights the next.
        let room = |step: usize| {
            [step / 100 + 1, if step % 200 < 100 { step % 100 + 1 } else { 100 - step % 100 }]
        };
        let chain =
            Block::from_fn(4, 9999, |field, row| room(9998 - row + field / 2)[field % 2] as i32);
        let hub = Block::from_fn(4, 20_000, |field, row| {
            room(field / 2 * (row % 10_000))[field % 2] as i32
        });
        let winding =
            (0..24).map(|seed| ("winding", winding(4 + seed as usize / 3, &mut Random::new(seed))));
        let drawn = [
            ("longest-chain", Case::new(&[100, 9999, 0, 0, 0, 0], chain)),
            ("most-switches", Case::new(&[100, 20_000, 0, 0, 0, 0], hub)),
        ];
        winding.chain(drawn).collect()
    },
    #[cfg(test)]
    plain: |case| {
        let side = case.numbers[0] as usize;
        let mut barn = Block::from_fn(side, side, |x, y| (x + y == 0).into());
        let mut reached = Vec::new();
        while reached != flood(&barn, 0, 1) {
            reached = flood(&barn, 0, 1);
            for (_, lit) in switches(case).filter(|(room, _)| reached.contains(room)) {
                barn.cells[lit] = 1;
            }
        }
        line(barn.find(1).count())
    },
    ..USUAL
};

/// A way that turns at random, lit a room at a time. Its rooms also light some far off, which light more.
fn winding(side: usize, random: &mut Random) -> Case {
    let (barn, mut way) = (Block::from_fn(side, side, |_, _| 0), vec![0]);
    let mut pairs = Vec::new();
    for _ in 0..side * side {
        let last = way[way.len() - 1];
        let is_apart = |&next: &usize| {
            !way.contains(&next)
                && around(&barn, next, FOUR).all(|it| it == last || !way.contains(&it))
        };
        let choices: Vec<usize> = around(&barn, last, FOUR).filter(is_apart).collect();
        if choices.is_empty() {
            break;
        }
        way.push(random.pick(&choices));
        pairs.push([last, way[way.len() - 1]]);
    }
    for _ in 0..side / 2 {
        let far = random.below(side * side);
        pairs.extend([[random.pick(&way), far], [far, random.below(side * side)]]);
    }
    let list = Block::from_fn(4, pairs.len(), |field, row| {
        let room = pairs[row][field / 2];
        1 + [room / side, room % side][field % 2] as i32
    });
    Case::new(&[side as i32, pairs.len() as i32, 0, 0, 0, 0], list)
}

/// When a room is entered at the moment that it is lit.
#[derive(PartialEq)]
enum Entering {
    WhenBeside,
    Always,
    Never,
}

struct Counts {
    /// With 1 for a room that is lit.
    barn: Block,
    lit: usize,
    /// The rooms that are entered.
    order: Vec<usize>,
    switches: usize,
}

/// The room of each switch, and the room that it lights.
fn switches(case: &Case) -> impl Iterator<Item = (usize, usize)> {
    let room = |row: i32, column: i32| ((row - 1) * case.numbers[0] + column - 1) as usize;
    case.block().rows().map(move |row| (room(row[0], row[1]), room(row[2], row[3])))
}

fn explore(case: &Case, search: Search<'_>, entering: Entering) -> Counts {
    let side = case.numbers[0] as usize;
    let mut barn = Block::from_fn(side, side, |x, y| (x + y == 0).into());
    let mut lights = vec![Vec::new(); side * side];
    for (room, lit) in switches(case) {
        lights[room].push(lit);
    }
    let (mut is_entered, mut queue, mut switches) =
        (vec![false; side * side], VecDeque::from([0]), 0);
    let mut order = Vec::new();
    while let Some(room) = queue.pop_front() {
        if std::mem::replace(&mut is_entered[room], true) {
            continue;
        }
        order.push(room);
        for &lit in &lights[room] {
            (barn.cells[lit], switches) = (1, switches + 1);
            let is_beside = around(&barn, lit, search).any(|it| is_entered[it]);
            if entering == Entering::Always || entering == Entering::WhenBeside && is_beside {
                queue.push_back(lit);
            }
        }
        queue.extend(around(&barn, room, search).filter(|&next| barn.cells[next] == 1));
    }
    Counts { lit: barn.find(1).count(), barn, order, switches }
}
