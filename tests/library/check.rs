use std::time::Duration;

use gridkeep::check::{Action, Code, Goal, Report, Severity, Verdict};
use gridkeep::internals::getters::OfFinding;
use gridkeep::internals::twin::Game;
use gridkeep::internals::{Random, Reader, is_lock_and_key, replay};
use gridkeep::level::{Builder, Direction, Level, Lock, Start};
use gridkeep::read::Legend;
use gridkeep::{Budget, Moves, Pos};

use crate::every_filling;

/// `A` uses up `a`, and `N` only needs it.
fn spending(map: &str) -> Level {
    let legend =
        "rule = [{ match = { character = 'A' }, role = 'door', needs = 'a', spend = true },
                          { match = { character = 'N' }, role = 'door', needs = 'a' }]";
    Reader::new().legend(legend.parse::<Legend>().unwrap()).level(map.as_bytes()).unwrap()
}

fn check(level: &Level) -> Report {
    level.check(level.usual_goal(), Budget::unlimited())
}

/// Returns the verdict, unless the twin finds the level too large.
#[track_caller]
pub fn assert_like_twin(level: &Level, goal: Goal, about: &dyn std::fmt::Debug) -> Option<Verdict> {
    let (game, report) = (Game::new(level, goal, 20_000)?, level.check(goal, Budget::unlimited()));
    let about = || format!("{about:?} {goal:?}\n{report:?}\n{level:?}");
    assert_eq!(report.verdict, game.verdict(), "{}", about());
    assert_eq!(
        report.winning_order.is_some(),
        report.verdict != Verdict::Unwinnable,
        "{}",
        about()
    );
    assert_eq!(
        report.findings.iter().any(|it| it.severity == Severity::Error),
        report.verdict != Verdict::Safe,
        "{}",
        about()
    );
    assert!(
        report.winning_order.iter().all(|order| game.can_replay(order, true)),
        "twin: {}",
        about()
    );
    if let Some(order) = &report.winning_order {
        assert!(replay(level, goal, order).is_some_and(|it| it.is_won), "replay: {}", about());
    }
    if let Some(order) = &report.losing_order {
        assert!(replay(level, goal, order).is_some(), "replay: {}", about());
        let length =
            order.iter().filter(|it| !matches!(it.action, Action::Take | Action::Walk)).count();
        assert!(!is_lock_and_key(level) || Some(length) == game.shortest_loss(), "{}", about());
        assert!(game.can_replay(order, false), "{}", about());
    }
    Some(report.verdict)
}

#[test]
fn shortcuts_that_give_a_false_safe_are_not_taken() {
    for map in [".A@aA>a", ".A@aN>", "a@}A>", ">@}."] {
        assert_eq!(check(&spending(map)).verdict, Verdict::Softlock, "{map}");
    }
    for map in ["@a}A>", "@>}."] {
        assert_eq!(check(&spending(map)).verdict, Verdict::Safe, "{map}");
    }
}

#[test]
fn every_short_corridor_matches_the_twin() {
    let legend: Legend =
        "[[rule]]\nmatch = { character = 'A' }\nrole = 'door'\nneeds = 'a'\nspend = true
        [[rule]]\nmatch = { character = 'N' }\nrole = 'door'\nneeds = 'a'"
            .parse()
            .unwrap();
    let reader = Reader::new().legend(legend);
    for mut map in every_filling(b"aAN>}{", 5) {
        map.insert(2, b'@');
        assert_like_twin(
            &reader.level(&map[..]).unwrap(),
            Goal::Exit,
            &String::from_utf8_lossy(&map),
        )
        .unwrap();
    }
}

/// Each mechanic is in about half of the levels, so they are met alone and in every mix.
pub fn random_level(random: &mut Random) -> Level {
    let (width, height) = (random.between(2, 9), random.between(1, 4));
    let density = random.pick(&[0.7, 0.85, 1.0]);
    let mut level =
        Builder::new(width, height, |at| at == Pos::new(width / 2, 0) || random.chance(density))
            .unwrap();
    let mut free: Vec<Pos> = (0..width * height)
        .filter(|&cell| cell != width / 2)
        .map(|cell| Pos::new(cell % width, cell / width))
        .collect();
    let anywhere = |random: &mut Random| Pos::new(random.below(width), random.below(height));
    let [spends, gates, switches, one_ways, portals, wide] =
        [0.7, 0.3, 0.3, 0.4, 0.2, 0.3].map(|share| random.chance(share));
    level.start(if random.chance(0.9) {
        Start::At(Pos::new(width / 2, 0))
    } else {
        Start::Outside
    });
    level.moves(if random.chance(0.15) { Moves::Eight } else { Moves::Four });
    let names = &["a", "b", "c"][..random.pick(&[1, 1, 2, 3])];
    for _ in 0..random.between(1, 6).min(free.len() / 2) {
        let cells: Vec<Pos> = (0..1 + usize::from(wide && random.chance(0.5)))
            .map(|_| free.swap_remove(random.below(free.len())))
            .collect();
        let lock = Lock::new(random.pick(names))
            .count(if gates { random.between(1, 2) as u32 } else { 1 })
            .spends(spends && random.chance(0.8));
        let door = level.door(random.chance(0.85).then_some(lock), cells);
        if switches && random.chance(0.4) {
            level.switch(random.pick(&["s", "t"]), [anywhere(random)], &[door]);
        }
    }
    for _ in 0..random.between(0, 4) {
        let cells: Vec<Pos> = (0..1 + usize::from(wide)).map(|_| anywhere(random)).collect();
        level.keys(random.pick(names), random.pick(&[1, 1, 1, 2]), cells);
    }
    for _ in 0..random.between(0, 2) {
        level.treasure([anywhere(random)]);
    }
    for _ in 0..usize::from(one_ways) * random.between(1, 3) {
        level.one_way(
            anywhere(random),
            random.pick(&[Direction::East, Direction::West, Direction::North, Direction::South]),
        );
    }
    match (portals, anywhere(random), anywhere(random)) {
        (true, a, b) if one_ways => _ = level.one_way_portal(a, b),
        (true, a, b) => _ = level.portal(a, b),
        _ => {}
    }
    if random.chance(0.3) {
        level.holding("a");
    }
    level.exit([anywhere(random)]);
    level.build().unwrap()
}

#[test]
pub fn random_levels_with_every_mechanic_match_the_twin() {
    let mut verdicts = Vec::new();
    // In the last, a door that keeps its key must be opened before the key is spent elsewhere.
    for seed in (0..crate::seeds(4000)).chain([12915]) {
        let random = &mut Random::new(seed);
        let goal = random.pick(&[Goal::Exit, Goal::Exit, Goal::Treasure, Goal::Items, Goal::Floor]);
        verdicts.extend(assert_like_twin(&random_level(random), goal, &seed));
    }
    for verdict in [Verdict::Safe, Verdict::Softlock, Verdict::Unwinnable] {
        assert!(verdicts.iter().filter(|&&it| it == verdict).count() > 150, "{verdict:?}");
    }
}

/// Closets off a hall, each behind a door that uses a key up. The last has the exit.
fn hall(doors: usize, keys: usize, closet: char) -> Level {
    let row = |cell: &dyn Fn(usize) -> char| {
        (0..doors).flat_map(|door| [cell(door), '#']).collect::<String>()
    };
    let keys = format!("@{:.<1$}", "a".repeat(keys), 2 * doors - 1);
    spending(
        &[keys, row(&|_| 'A'), row(&|door| if door + 1 == doors { '>' } else { closet })]
            .join("\n"),
    )
}

#[test]
fn a_deep_loss_is_found_with_its_fewest_steps() {
    assert_eq!(check(&hall(9, 7, '.')).losing_order.unwrap().len(), 7);
    assert_eq!(check(&hall(70, 2, '.')).losing_order.unwrap().len(), 2);
    assert_eq!(check(&hall(12, 1, 'a')).verdict, Verdict::Safe);
    assert_eq!(check(&hall(200, 200, '.')).verdict, Verdict::Safe);
}

#[test]
fn a_spent_budget_gives_undecided_and_what_is_known() {
    for budget in [Budget::time(Duration::ZERO), Budget::unlimited().with_memory(100_000)] {
        let report = hall(60, 1, 'a').check(Goal::Exit, budget);
        assert_eq!(
            (report.verdict, report.findings[0].code),
            (Verdict::Undecided, Code::SearchCutShort)
        );
        assert!(report.winning_order.is_some() && report.losing_order.is_none());
    }
}

#[test]
fn treasure_does_not_multiply_the_states() {
    let level: Level = format!("{}\n@{}}}.\n{}", "$.".repeat(40), ".".repeat(79), ".$".repeat(40))
        .parse()
        .unwrap();
    let report = level.check(Goal::Treasure, Budget::unlimited().with_memory(1 << 20));
    assert_eq!(report.verdict, Verdict::Softlock);
}

#[test]
fn each_root_cause_is_one_finding() {
    for (map, expected) in [
        ("#@.A$$a$>#", &[(Code::KeyBehindOwnDoor, Severity::Error, 6)][..]),
        ("#aB.@.Ab$>#", &[(Code::KeyCycle, Severity::Error, 1)]),
        ("#bC@B$>#", &[(Code::DoorWithoutKey, Severity::Error, 2)]),
        ("#@A$>#a#", &[(Code::WalledIn, Severity::Error, 6)]),
        ("#@.#$>#", &[(Code::WalledIn, Severity::Error, 5)]),
        ("#@.{>#", &[(Code::WrongWay, Severity::Error, 4)]),
        ("#aA@>#", &[(Code::KeyBehindOwnDoor, Severity::Warning, 1)]),
        ("#$$#@>#", &[(Code::UnreachableItem, Severity::Warning, 1)]),
        ("#b@>#", &[(Code::KeyWithoutDoor, Severity::Warning, 1)]),
        ("#.A.Aa@>#", &[(Code::DoorGuardsNothing, Severity::Warning, 4)]),
        ("@aA>\n....", &[(Code::DoorBypassed, Severity::Warning, 2)]),
        ("#@aA>#", &[]),
    ] {
        let report = check(&map.parse().unwrap());
        let found: Vec<_> =
            report.findings.iter().map(|it| (it.code, it.severity, it.at.unwrap().x)).collect();
        assert_eq!(found, expected, "{map}");
    }
}

#[test]
fn a_repair_connects_the_goal_with_the_fewest_walls() {
    for seed in 0..300 {
        let random = &mut Random::new(seed);
        let floor: Vec<bool> =
            (0..12).map(|cell| cell == 0 || cell == 11 || random.chance(0.4)).collect();
        let check_without = |removed: usize| {
            let mut level = Builder::new(4, 3, |at| {
                floor[at.y * 4 + at.x] || removed >> (at.y * 4 + at.x) & 1 == 1
            })
            .unwrap();
            level.start(Start::At(Pos::new(0, 0))).exit([Pos::new(3, 2)]);
            check(&level.build().unwrap())
        };
        let repair = check_without(0).findings.first().map(|it| it.repair()).unwrap_or_default();
        assert_eq!(
            check_without(repair.iter().map(|wall| 1 << (wall.y * 4 + wall.x)).sum()).verdict,
            Verdict::Safe
        );
        let mut fewer =
            (0..1 << 11).filter(|set: &usize| set.count_ones() as usize + 1 == repair.len());
        assert!(fewer.all(|set| check_without(set).verdict == Verdict::Unwinnable), "{seed}");
    }
}
