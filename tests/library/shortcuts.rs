//! The shortcuts of the searches, on levels that are built to tempt them, and on levels that need them.

use gridkeep::check::Verdict::{Safe, Softlock, Undecided, Unwinnable};
use gridkeep::check::{Action, Code, Goal, Report};
use gridkeep::internals::{Random, twin};
use gridkeep::level::{Builder, Level, Lock, Need, Passage, Start};
use gridkeep::{Budget, Pos};

use crate::check::assert_like_twin;
use crate::mechanics::{read, rule};
use crate::seeds;

/// Within a memory that a search over all their states would not keep to.
fn check(map: &str) -> Report {
    let level = read("", map).unwrap();
    level.check(level.usual_goal(), Budget::unlimited().with_memory(32 << 20))
}

/// A hall with side rooms that have a crate each. Treasure in a doorway keeps the crate in.
fn side_rooms(count: usize, doorways: &str) -> String {
    let row = |room: &str| format!("#{}##", room.repeat(count));
    let hall = format!("#@{}>", ".....".repeat(count));
    [row("#####"), hall, row(doorways), row("....#"), row(".&..#"), row("....#"), row("#####")]
        .join("/")
}

fn hall(side: usize, mut cell: impl FnMut(usize, usize) -> char) -> String {
    let mut row = |y| String::from_iter((0..side).map(|x| cell(x, y)));
    Vec::from_iter((0..side).map(&mut row)).join("/")
}

#[test]
fn rooms_whose_crates_cannot_meet_add_up() {
    assert_eq!(check(&side_rooms(30, "$##$#")).verdict, Safe);
    let report = check(&side_rooms(30, ".##.#"));
    assert_eq!((report.verdict, report.findings[0].code), (Softlock, Code::LosingPush));
    assert_eq!(report.findings[0].at, Some(Pos::new(150, 1)));
}

#[test]
fn one_crate_cannot_block_a_hall_but_two_can() {
    for (crates, verdict) in [(1, Safe), (2, Softlock)] {
        let map = hall(48, |x, y| match (x, y) {
            (0, 0) => '@',
            (47, 47) => '>',
            (20..22, 20) if x - 20 < crates => '&',
            _ => '.',
        });
        assert_eq!(check(&map).verdict, verdict);
    }
}

#[test]
fn the_shortcuts_for_crates_agree_with_the_twin() {
    let mut settled = [0; 3];
    for seed in 0..seeds(1500) {
        let random = &mut Random::new(seed);
        let (width, height) = (random.between(4, 7), random.between(3, 5));
        let mut cells = Vec::from_iter((0..width * height).map(|_| random.pick(b"......##$")));
        let things = [
            &b"&>@"[..],
            b"&&>@",
            b"aA&>@",
            b"{&>@",
            b"~&>@",
            b"%%&>@",
            b"!?&>@",
            b"_=&>@",
            b"0&>@",
            b"~~&&>@",
            b"{}aA&&>@",
        ];
        for &thing in random.pick(&things) {
            cells[random.below(width * height)] = thing;
        }
        let map = Vec::from_iter(cells.chunks(width).map(String::from_utf8_lossy)).join("/");
        let Ok(level) = read("", &map) else { continue };
        let goal = random.pick(&[Goal::Exit, Goal::Exit, Goal::Treasure]);
        let Some(verdict) = assert_like_twin(&level, goal, &map) else { continue };
        if map.contains('&') {
            let (found, order) = twin::by_crate_shortcuts(&level, goal);
            assert!(found == verdict || found == Undecided, "{map} {goal:?}: {found}");
            settled[verdict as usize] += usize::from(found == verdict);
            let game = twin::Game::new(&level, goal, usize::MAX).unwrap();
            assert!(order.is_none_or(|it| game.can_replay(&it, false)), "{map} {goal:?}");
        }
    }
    assert!(settled.iter().all(|&it| it > 20), "{settled:?}");
}

/// Rooms of 3x2 in a row, joined by forced portals that often need a key, and often lead back.
fn story(random: &mut Random, rooms: usize) -> Option<Level> {
    let walls = Vec::from_iter((0..8 * rooms).map(|_| random.chance(0.12)));
    let is_floor = |at: Pos| at.x % 4 < 3 && !walls[2 * at.x + at.y];
    let mut level = Builder::new(4 * rooms, 2, is_floor).unwrap();
    let place =
        |random: &mut Random, room: usize| Pos::new(4 * room + random.below(3), random.below(2));
    level.start(Start::At(place(random, 0))).exit([place(random, rooms - 1)]);
    for room in 0..rooms {
        let key = ["a", "b", "c"][room % 3];
        level.key(key, [place(random, room)]).treasure([place(random, room)]);
        if random.chance(0.15) {
            level.door(Some(Lock::new(key)), [place(random, room)]);
        }
        let others = [(room + 1).min(rooms - 1), room.saturating_sub(1), random.below(rooms)];
        for (other, chance) in others.into_iter().zip([1.0, 0.9, 0.15]) {
            let mut passage = Passage::default().one_way(true).forced(random.chance(0.9));
            if random.chance(if other > room { 0.7 } else { 0.1 }) {
                passage = passage.needs(Need::one(key));
            }
            if random.chance(chance) && other != room {
                level.passage(place(random, room), place(random, other), passage);
            }
        }
    }
    level.build().ok()
}

#[test]
fn stories_agree_with_the_twin() {
    let mut verdicts = Vec::new();
    for seed in 0..seeds(3000) {
        let random = &mut Random::new(seed);
        let Some(level) = story(random, 2 + seed as usize % 2) else { continue };
        verdicts.extend(assert_like_twin(
            &level,
            random.pick(&[Goal::Exit, Goal::Treasure]),
            &seed,
        ));
    }
    assert!(verdicts.contains(&Safe) && verdicts.contains(&Softlock));
}

#[test]
fn a_long_story_with_a_way_back_needs_no_states() {
    let rooms = 150;
    let mut level = Builder::new(4 * rooms, 3, |at| at.x % 4 < 3).unwrap();
    let jump = || Passage::default().one_way(true).forced(true);
    level.start(Start::At(Pos::new(1, 1)));
    for room in 0..rooms {
        let (key, at) = (format!("switch {room}"), |x, y| Pos::new(4 * room + x, y));
        level.key(&key, [at(1, 0)]).treasure([at(1, 2)]);
        if room + 1 < rooms {
            level.passage(at(2, 0), at(5, 1), jump().needs(Need::one(&key)));
            level.passage(at(4, 2), at(1, 1), jump());
        }
    }
    let report =
        level.build().unwrap().check(Goal::Treasure, Budget::unlimited().with_memory(4 << 20));
    assert_eq!(report.verdict, Safe);
}

#[test]
fn a_losing_order_ends_with_the_walk_that_loses() {
    // The plate holds the door open only while the player is on it, and so the way back is shut.
    let report = check("#>.@_=.#");
    let last = *report.losing_order.unwrap().last().unwrap();
    assert_eq!((last.action, last.at), (Action::Walk, Pos::new(5, 0)));
    assert_eq!((report.findings[0].code, report.findings[0].at), (Code::ShutOut, Some(last.at)));
}

#[test]
fn a_route_through_a_crowd_of_keys_is_proven_in_little_memory() {
    let random = &mut Random::new(1);
    let map = hall(150, |x, y| match (x, y) {
        (0, 0) => '@',
        (149, 149) => '>',
        _ if x < 2 || y > 147 => '.',
        _ => random.pick(&['.', '.', '.', '.', '.', '.', 'a', 'A', 'b', 'B']),
    });
    let route =
        read("", &map).unwrap().route(Goal::Exit, Budget::unlimited().with_memory(16 << 20));
    assert_eq!((route.steps, route.optimal), (Some(298), true));
}

#[test]
fn a_loss_that_needs_no_push_is_found_behind_many_crates() {
    // The slide needs the shut door `B` to stop it below the exit.
    let row = |room: &str, end: &str| format!("##{}{end}", room.repeat(12));
    let hall = format!("#@{}aAaAaAaAaAaAb.~~B.#", "......".repeat(12));
    let wall = "#".repeat(19);
    let doorways = row("#.####", "###############>###");
    let map = [row(".&..##", &wall), row("....##", &wall), doorways, hall].join("/");
    let mut level = read("", &map).unwrap();
    level.spend_keys();
    let report = level.check(Goal::Exit, Budget::unlimited().with_memory(32 << 20));
    assert_eq!(report.verdict, Softlock);
}

#[test]
fn ice_that_lies_elsewhere_is_not_blamed_for_a_walk() {
    let portal = |sign, far| rule(sign, &format!("role = 'portal'; forced = true; at = '{far}'"));
    let rules = portal('1', "6,0") + &portal('2', "1,2");
    for hidden in ['#', '~'] {
        let level = read(&rules, &format!("#@1#>.2.#/#########/#.#{hidden}#####")).unwrap();
        let report = level.check(Goal::Exit, Budget::unlimited());
        assert_eq!((report.verdict, report.findings[0].code), (Softlock, Code::PointOfNoReturn));
    }
}

/// A puzzle of three rows, with a hall of eight rooms east of its middle row. Their crates never matter.
fn beside_idle_rooms(puzzle: [&str; 3]) -> String {
    let wall = "#".repeat(puzzle[0].len());
    let rows = [
        (&*wall, "#..."),
        (&wall, "#.&."),
        (&wall, "#..."),
        (puzzle[0], "##$#"),
        (puzzle[1], "...."),
        (puzzle[2], "####"),
    ];
    rows.map(|(start, room)| format!("{start}{}", room.repeat(8))).join("/")
}

#[test]
fn idle_rooms_change_neither_the_verdict_nor_the_push_that_loses() {
    let report =
        check(&beside_idle_rooms(["#...#&>.....&...#", "#.......#...#@..$", "#################"]));
    assert_eq!((report.verdict, report.findings[0].at), (Softlock, Some(Pos::new(10, 3))));
    // Without the two crates that are stuck, the ledge would be a trap.
    assert_eq!(check(&beside_idle_rooms(["###.#", "#&&@$", "#{.>#"])).verdict, Safe);
    assert_eq!(check(&beside_idle_rooms(["#####", ">&&@$", "#####"])).verdict, Unwinnable);
}

#[test]
fn idle_rooms_do_not_hide_why_a_level_cannot_be_won() {
    let report = check(&beside_idle_rooms(["########", ">0.0~&@$", "########"]));
    assert_eq!((report.verdict, report.findings[0].code), (Unwinnable, Code::PitNeverFilled));
}

#[test]
fn a_crate_that_nobody_can_get_behind_stays_in_its_niche() {
    let niches = |cell: &str| format!("#{}#", cell.repeat(30));
    let map =
        [niches("#."), niches("#."), niches("#&"), niches("#."), format!("@{}>", "..".repeat(30))];
    assert_eq!(check(&map.join("/")).verdict, Safe);
}

#[test]
fn a_push_into_a_doorway_is_blamed_and_not_the_door() {
    let report = check("..&....&...##/.!##.&@.?.>?.");
    assert_eq!(report.findings[0].code, Code::LosingPush);
}
