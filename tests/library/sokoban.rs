//! The solver of plain Sokoban boards, against the twins.

use std::time::Duration;

use gridkeep::check::{Goal, Verdict};
use gridkeep::internals::{Random, replay, twin};
use gridkeep::level::{Builder, Direction, Level, Start, Wrap};
use gridkeep::route::Route;
use gridkeep::{Budget, Moves, Pos};

use crate::{every_filling, seeds};

const MOST_STATES: usize = 5000;

/// From XSB, but with no need for walls round it.
fn builder(text: &str) -> Builder {
    let rows: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
    let sign = |at: Pos| rows[at.y].get(at.x).copied().unwrap_or(b'#');
    let width = rows.iter().map(|row| row.len()).max().unwrap();
    let mut builder = Builder::new(width, rows.len(), |at| sign(at) != b'#').unwrap();
    for at in (0..rows.len()).flat_map(|y| (0..width).map(move |x| Pos::new(x, y))) {
        if b"@+".contains(&sign(at)) {
            builder.start(Start::At(at));
        }
        if b"$*".contains(&sign(at)) {
            builder.pushable(at);
        }
        if b".*+".contains(&sign(at)) {
            builder.plate("plate", [at], &[]);
        }
    }
    builder
}

fn level(text: &str, may_restart: bool) -> Level {
    let mut builder = builder(text);
    builder.restart(may_restart);
    builder.build().unwrap()
}

fn text_of(cells: &[u8], width: usize) -> String {
    cells.chunks(width).map(|row| String::from_utf8_lossy(row) + "\n").collect()
}

/// Holds both answers and their evidence against the twin of every rule, unless that has too many states.
fn compare(level: &Level, text: &str) -> Option<Verdict> {
    let game = twin::Game::new(level, Goal::Plates, MOST_STATES)?;
    let report = level.check(Goal::Plates, Budget::unlimited());
    assert_eq!(report.verdict, game.verdict(), "\n{text}");
    assert_eq!(report.winning_order.is_some(), report.verdict != Verdict::Unwinnable, "\n{text}");
    assert_eq!(report.losing_order.is_some(), report.verdict == Verdict::Softlock, "\n{text}");
    for (order, wins) in [(&report.winning_order, true), (&report.losing_order, false)] {
        assert!(order.as_ref().is_none_or(|order| game.can_replay(order, wins)), "\n{text}");
    }
    let fewest = twin::Walks::new(level, Goal::Plates, None, false).fewest(usize::MAX).unwrap();
    compare_route(level, fewest, text);
    Some(report.verdict)
}

fn compare_route(level: &Level, fewest: Option<usize>, text: &str) -> Route {
    let route = level.route(Goal::Plates, Budget::unlimited());
    assert_eq!((route.steps, route.lower_bound), (fewest, fewest), "\n{text}");
    if let Some(steps) = fewest {
        let walks = twin::Walks::new(level, Goal::Plates, None, false);
        assert!(route.optimal && walks.can_follow(route.paths(), steps), "\n{text}");
    }
    route
}

/// A board with walls all round, and a win: its crates have been pulled off their plates.
fn pulled_apart(random: &mut Random, width: usize, height: usize, count: usize) -> Vec<u8> {
    let is_inner = |cell: usize| {
        (1..width - 1).contains(&(cell % width)) && (1..height - 1).contains(&(cell / width))
    };
    let mut inner: Vec<usize> = (0..width * height).filter(|&cell| is_inner(cell)).collect();
    let mut take = |random: &mut Random| inner.swap_remove(random.below(inner.len()));
    let plates: Vec<usize> = (0..count).map(|_| take(random)).collect();
    let (mut crates, mut player) = (plates.clone(), take(random));
    let walls: Vec<usize> = (0..random.below(width)).map(|_| take(random)).collect();
    let is_floor = |cell: usize| is_inner(cell) && !walls.contains(&cell);
    for _ in 0..300 {
        let way = random.pick(&[-(width as isize), -1, 1, width as isize]);
        let (ahead, behind) = (player.wrapping_add_signed(way), player.wrapping_add_signed(-way));
        if is_floor(ahead) && !crates.contains(&ahead) {
            if let Some(pulled) = crates.iter_mut().find(|cell| **cell == behind)
                && random.chance(0.7)
            {
                *pulled = player;
            }
            player = ahead;
        }
    }
    let sign = |cell: usize| {
        let signs = if plates.contains(&cell) { b".*+" } else { b" $@" };
        let holds = usize::from(crates.contains(&cell)) + 2 * usize::from(cell == player);
        if is_floor(cell) { signs[holds] } else { b'#' }
    };
    (0..width * height).map(sign).collect()
}

#[test]
fn a_board_whose_player_a_rule_has_taken_away_gets_no_verdict() {
    let legend = "rule = [{ match = { character = '+' }, role = 'floor' }]";
    let project =
        gridkeep::report::Project::new().legend(legend.parse::<gridkeep::read::Legend>().unwrap());
    let report = project.check("#####\n#+$ #\n#** #\n#   #\n#####\n".as_bytes()).next().unwrap();
    assert!(report.unwrap_err().to_string().contains("no start"));
}

#[test]
fn every_tiny_board() {
    for cells in every_filling(b" #$.*@+", 6) {
        let count = |signs: &[u8]| cells.iter().filter(|sign| signs.contains(sign)).count();
        if count(b"@+") == 1 && count(b"$") > 0 && count(b"$") == count(b".+") {
            for text in [text_of(&cells, 6), text_of(&cells, 1), text_of(&cells, 3) + "   "] {
                compare(&level(&text, false), &text).unwrap();
            }
        }
    }
}

#[test]
fn random_boards_with_and_without_restart() {
    let mut verdicts = Vec::new();
    for seed in 0..seeds(150) {
        let random = &mut Random::new(seed);
        let (width, count) = (random.between(6, 7), random.between(1, 3));
        let mut cells = pulled_apart(random, width, 6, count);
        if random.chance(0.4) {
            cells.swap(random.below(6 * width), random.below(6 * width));
        }
        let text = text_of(&cells, width);
        verdicts.extend(compare(&level(&text, seed % 2 == 0), &text));
    }
    for verdict in [Verdict::Safe, Verdict::Softlock, Verdict::Unwinnable] {
        assert!(verdicts.contains(&verdict), "{verdict}");
    }
}

/// These are full of corrals, and of crates that freeze on their plates.
#[test]
fn no_pruning_loses_the_win_of_a_crowded_board() {
    for seed in 0..seeds(400) {
        let random = &mut Random::new(seed);
        let (width, count) = (random.between(7, 8), random.between(4, 8));
        let text = text_of(&pulled_apart(random, width, 7, count), width);
        let level = level(&text, true);
        let order = level.check(Goal::Plates, Budget::unlimited()).winning_order.expect(&text);
        assert!(replay(&level, Goal::Plates, &order).unwrap().is_won, "\n{text}");
        if count == 4 && width == 7 {
            let route = compare_route(&level, twin::fewest_moves(&text), &text);
            let pushes: Vec<_> = route.events().map(|event| event.step).collect();
            assert!(replay(&level, Goal::Plates, &pushes).unwrap().is_won, "\n{text}");
        }
    }
}

/// A corridor makes the board wider and taller, and moves its crates across the ends of words.
#[test]
fn boards_of_every_number_of_words_and_beyond() {
    let sizes = [(8, 8), (13, 5), (16, 8), (11, 12), (16, 16), (17, 16), (63, 8), (64, 5), (9, 57)];
    for (width, height) in sizes {
        for seed in 0..seeds(4) {
            let room = text_of(&pulled_apart(&mut Random::new(seed), 6, 6, 2), 6);
            let mut text = " ".repeat(width) + "\n";
            text += &("#".repeat(width - 1) + " \n").repeat(height - 5);
            for row in room.lines().skip(1).take(4) {
                text += &format!("{:#>width$}\n", &row[1..5]);
            }
            compare(&level(&text, true), &text);
        }
    }
}

#[test]
fn boards_that_tempt_a_rule() {
    for (why, text, can_be_won) in [
        ("a row along a wall takes as many crates as it has plates", ".  . \n $$  \n  @  ", true),
        ("and no more", ". $ $ \n   .  \n  @   ", false),
        ("crates may freeze on their plates", "..$  \n# $ @\n#    ", true),
        ("but not beside them", " $$ .\n  @ .", false),
        ("a frozen crate bars the plate behind it", ".**  $@\n###    ", false),
        ("the far plate must be filled first", "..  $ \n##  $@\n##    ", true),
        ("a corral that is done need not be opened", " *   \n#@$ .", true),
        ("a corral with a plate must be", ".*   \n# @$ \n#    ", true),
        ("a fence may have to be pushed along", "# ##\n $ .\n@  #", true),
        ("the win ends in a region of its own", "@$ .  $. ", false),
        ("the last push shuts the player in", "@$ .  ", true),
        ("a crate must leave its plate", "@$ * .\n      ", true),
        ("a crate that is walled off is on its plate", "*#@$.", true),
        ("or is not", "$.#@$.", false),
        ("a spare crate may be wedged", "$ @$.", true),
        ("no row goes on in the next", " @$\n.  ", false),
    ] {
        let verdict = compare(&level(text, true), text).expect(why);
        assert_eq!(verdict == Verdict::Safe, can_be_won, "{why}");
    }
}

#[test]
fn any_other_rule_is_kept() {
    let changes: [fn(&mut Builder) -> &mut Builder; 9] = [
        |it| it.moves(Moves::Eight),
        |it| it.wrap(Wrap::Both),
        |it| it.wall_beside(Pos::new(2, 1), Direction::East),
        |it| it.one_way(Pos::new(0, 1), Direction::North),
        |it| it.portal(Pos::new(4, 0), Pos::new(0, 1)),
        |it| it.pit(Pos::new(2, 1)),
        |it| it.treasure([Pos::new(2, 1)]),
        |it| it.plate("wide", [Pos::new(2, 1), Pos::new(3, 1)], &[]),
        |it| it.start(Start::Outside),
    ];
    for (number, change) in changes.into_iter().enumerate() {
        let mut builder = builder("    @\n $ . \n     ");
        change(&mut builder);
        compare(&builder.build().unwrap(), &format!("change {number}")).unwrap();
    }
}

#[test]
fn a_search_that_is_cut_short_claims_nothing_false() {
    let text = "########\n#      #\n# $.$. #\n# .$.$ #\n#@     #\n########";
    let (level, fewest) = (level(text, true), twin::fewest_moves(text).unwrap());
    let mut bounds = Vec::new();
    for bytes in [0, 1 << 14, 1 << 15, 1 << 16, 1 << 24] {
        let budget = || Budget::unlimited().with_memory(bytes);
        let route = level.route(Goal::Plates, budget());
        let lower_bound = route.lower_bound.unwrap();
        assert!(lower_bound <= fewest && route.steps.is_none_or(|steps| steps >= fewest));
        assert_eq!(route.optimal, route.findings.is_empty());
        assert_ne!(level.check(Goal::Plates, budget()).verdict, Verdict::Unwinnable);
        bounds.push(lower_bound);
    }
    assert!(bounds[0] < fewest && bounds[4] == fewest, "{bounds:?}");
    assert!(level.route(Goal::Plates, Budget::time(Duration::ZERO)).lower_bound <= Some(fewest));
}
