use crate::judge::problems::entry::*;

/// Its numbers and its blocks.
const APPLE_COUNT: usize = 1;
const TURN_COUNT: usize = 4;
const APPLES: usize = 2;
const TURNS: usize = 4;

pub(crate) const ENTRY: Entry = Entry {
    number: 3190,
    name: "snake",
    summary: "Find the second in which a snake, which grows by each apple, runs into the edge or into itself.",
    statement: Statement {
        rules: "A snake of length 1 lies on the top left cell of a square board, and faces right. \
            Each second it first stretches its head to the next cell. If that is off the \
            board or any part of the snake, its tail included, the game ends. If the cell has \
            an apple, the apple is eaten and the tail stays. Otherwise the tail's cell is \
            freed.\nAt the end of some seconds, the snake turns by a quarter.",
        input: "N (2 to 100). Then K (0 to 100), and K lines with the row and the column of an \
            apple, from 1. The apples are in different places, and none is at 1 1. Then L (1 \
            to 100), and L lines with a second X (1 to 10000, rising) and a turn: `L` for \
            left, or `D` for right.",
        output: "The second in which the game ends.",
        example: "4\n2\n1 3\n3 4\n3\n3 D\n5 D\n6 D\n",
    },
    limits: Limits::new(1, 128),
    shape: "N:2..100; K:0..100; list K R:1..N C:1..N; distinct; L:1..100; list L X:1..10000 T:L,D; rising X",
    guarantee: Guarantee {
        holds: |case| case.blocks[APPLES].rows().all(|apple| apple != [1, 1]),
        expected: "no apple at 1 1",
    },
    solve: |case, _| seconds(case, Mistake::None),
    draw: |case| {
        let Game { heads, length, hits_itself } = play(case, Mistake::None);
        let obstacle = if hits_itself { "itself" } else { "the edge" };
        let summary =
            format!("In second {}, the snake runs into {obstacle}. A 1 is an apple.", heads.len());
        Drawing::of_table(&board(case), None, summary)
            .mark("the snake at the end", heads[heads.len() - length..].iter().copied())
            .count_along("the second in which its head first comes there", 0, heads)
    },
    mistakes: &[
        mutant(
            "tail-moves-first",
            "The tail leaves its cell before the head moves. Test the head's new cell first, while the tail is still there.",
            |case| seconds(case, Mistake::TailFirst),
        ),
        mutant(
            "apple-not-eaten",
            "An apple stays on its cell, and makes the snake grow again. Remove it.",
            |case| seconds(case, Mistake::ApplesStay),
        ),
        mutant(
            "turns-too-early",
            "The snake turns before the move of second X. Turn it after that move.",
            |case| seconds(case, Mistake::TurnsEarly),
        ),
        mutant(
            "left-and-right-swapped",
            "The turns are swapped. `L` is anticlockwise, and `D` is clockwise.",
            |case| seconds(case, Mistake::TurnsSwapped),
        ),
        mutant(
            "row-and-column-swapped",
            "An apple's row and column are swapped. The row comes first.",
            |case| seconds(case, Mistake::ApplesSwapped),
        ),
        mutant(
            "last-second-not-counted",
            "The seconds that the snake lives through are printed. Count the one in which it dies too.",
            |case| line(play(case, Mistake::None).heads.len() - 1),
        ),
    ],
    extremes: || {
        // Round the edge for as long as the turns last, with an apple on every fourth cell.
        let turns = (1..=100).flat_map(|turn| [99 * turn, 1]).collect();
        let edge = (1..=25).flat_map(|it| [1, 4 * it, 4 * it, 100, 100, 4 * it - 3, 4 * it - 2, 1]);
        let mut case =
            Case { numbers: vec![100, 0, 0, 0, 0, 0, 0], blocks: vec![Block::default(); 5] };
        set_lists(&mut case, edge.collect(), turns);
        vec![("most-seconds", case)]
    },
    vary: steer,
    #[cfg(test)]
    plain: |case| {
        let (mut snake, mut apples) = (vec![[1, 1]], Vec::from_iter(case.blocks[APPLES].rows()));
        let (mut down, mut right) = (0, 1);
        for second in 1.. {
            let head = [snake[0][0] + down, snake[0][1] + right];
            if snake.contains(&head) || head.iter().any(|it| !(1..=case.numbers[0]).contains(it)) {
                return line(second);
            }
            snake.insert(0, head);
            if apples.extract_if(.., |apple| **apple == head).count() == 0 {
                snake.pop();
            }
            for turn in case.blocks[TURNS].rows().filter(|turn| turn[0] == second) {
                (down, right) = if turn[1] == 0 { (-right, down) } else { (right, -down) };
            }
        }
        String::new()
    },
    ..USUAL
};

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    None,
    TailFirst,
    ApplesStay,
    TurnsEarly,
    TurnsSwapped,
    ApplesSwapped,
}

struct Game {
    /// The head's cell after each second, from 0. The last of them are the snake.
    heads: Vec<usize>,
    length: usize,
    hits_itself: bool,
}

/// With 1 for an apple.
fn board(case: &Case) -> Block {
    let side = case.numbers[0];
    let mut board = Block::from_fn(side as usize, side as usize, |_, _| 0);
    for apple in case.blocks[APPLES].rows() {
        board.cells[((apple[0] - 1) * side + apple[1] - 1) as usize] = 1;
    }
    board
}

fn seconds(case: &Case, mistake: Mistake) -> String {
    line(play(case, mistake).heads.len())
}

fn play(case: &Case, mistake: Mistake) -> Game {
    let (mut board, mut turns) = (board(case), case.blocks[TURNS].rows().peekable());
    if mistake == Mistake::ApplesSwapped {
        board = Block::from_fn(board.width, board.width, |x, y| board.cells[x * board.width + y]);
    }
    let (mut heads, mut length, mut facing) = (vec![0], 1, 0);
    loop {
        let second = (heads.len() - usize::from(mistake != Mistake::TurnsEarly)) as i32;
        if let Some(turn) = turns.next_if(|turn| turn[0] == second) {
            let is_left = (turn[1] == 0) != (mistake == Mistake::TurnsSwapped);
            facing += if is_left { 3 } else { 1 };
        }
        let next = step(&board, heads[heads.len() - 1], FOUR.moves[facing % 4]);
        let body = &heads[heads.len() - length + usize::from(mistake == Mistake::TailFirst)..];
        let Some(head) = next.filter(|head| !body.contains(head)) else {
            return Game { heads, length, hits_itself: next.is_some() };
        };
        heads.push(head);
        length += board.cells[head] as usize;
        if mistake != Mistake::ApplesStay {
            board.cells[head] = 0;
        }
    }
}

/// Turns the snake before each edge and at whim, and lays the apples on its way. Left to chance it
/// would hit the edge at once.
fn steer(case: &mut Case, random: &mut Random) {
    let (board, whim) = (board(case), random.pick(&[0.1, 0.3, 0.6]));
    let (mut at, mut facing, mut apples, mut turns) = (1, 0, Vec::new(), Vec::new());
    for second in 1..=random.between(2, (8 * board.width).min(100)) {
        let apple = [at / board.width + 1, at % board.width + 1].map(|it| it as i32);
        if at > 0 && random.chance(0.25) && !apples.contains(&apple) {
            apples.push(apple);
        }
        let ahead = |turn: usize| step(&board, at, FOUR.moves[(facing + turn) % 4]);
        let turn = random.pick(&[1, 3]);
        let choices = if random.chance(whim) { [turn, 4 - turn, 0] } else { [0, turn, 4 - turn] };
        let turn = choices.into_iter().find(|&it| ahead(it).is_some()).unwrap_or(0);
        (at, facing) = (ahead(turn).unwrap_or(at), facing + turn);
        if turn != 0 {
            turns.extend([second as i32, i32::from(turn == 1)]);
        }
    }
    set_lists(case, apples.concat(), turns);
}

fn set_lists(case: &mut Case, apples: Vec<i32>, turns: Vec<i32>) {
    for (count, block, cells) in [(APPLE_COUNT, APPLES, apples), (TURN_COUNT, TURNS, turns)] {
        case.numbers[count] = cells.len() as i32 / 2;
        case.blocks[block] = Block { width: 2, height: cells.len() / 2, cells };
    }
}
