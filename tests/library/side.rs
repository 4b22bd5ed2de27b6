//! Levels that are seen from the side, with answers that can be worked out on paper.

use gridkeep::check::{Action, Code, Goal, Report, Verdict};
use gridkeep::level::{Builder, Ground, Level, Lock, Need, Passage, Player, Start};
use gridkeep::{Budget, Pos};

/// Three cells high and four long.
fn player() -> Player {
    Player::new((0.75, 0.9), 3.0, 4.0)
}

fn with(change: impl FnOnce(&mut Player)) -> Player {
    let mut player = player();
    change(&mut player);
    player
}

fn builder(rows: &[&str], player: Player) -> Builder {
    let cell = |at: Pos| rows[at.y].as_bytes()[at.x];
    let mut level = Builder::new(rows[0].len(), rows.len(), |at| cell(at) != b'#').unwrap();
    level.side_view(player);
    for y in 0..rows.len() {
        for x in 0..rows[0].len() {
            let (at, left, top) = (Pos::new(x, y), x as f64, y as f64);
            let (right, bottom) = (left + 1.0, top + 1.0);
            match cell(at) {
                b'@' => level.start(Start::At(at)),
                b'>' => level.exit([at]),
                b'$' => level.treasure([at]),
                b'^' => level.hazard(at),
                b'!' => level.checkpoint([at]),
                b'=' => level.ground(&Ground::Platform, [at]),
                b'-' => level.ground(&Ground::DropPlatform, [at]),
                b'|' => level.ground(&Ground::Ladder, [at]),
                b'*' => level.ground(&Ground::Spring(6.0), [at]),
                b'/' => {
                    level.polygon(&Ground::Solid, &[(left, bottom), (right, top), (right, bottom)])
                }
                key @ b'a'..=b'z' => level.key(&char::from(key).to_string(), [at]),
                door @ b'A'..=b'Z' => {
                    level.door(Some(Lock::new(&char::from(door + 32).to_string())), [at]);
                    &mut level
                }
                _ => &mut level,
            };
        }
    }
    level
}

fn level(rows: &[&str], player: Player) -> Level {
    builder(rows, player).build().unwrap()
}

fn check(level: &Level) -> Report {
    let report = level.check(level.usual_goal(), Budget::unlimited());
    let can_be_won = matches!(report.verdict, Verdict::Safe | Verdict::Softlock);
    assert_eq!(report.winning_play.is_some(), can_be_won, "{report:?}");
    report
}

fn verdict(rows: &[&str], player: Player) -> Verdict {
    check(&level(rows, player)).verdict
}

/// The code and the message of the first finding.
fn fault(level: &Level) -> (Code, String) {
    let finding = check(level).findings.remove(0);
    (finding.code, finding.message)
}

const GAP: [&str; 2] = ["@.......>", "##.....##"];
const STEP: [&str; 5] = ["...>", "...#", "...#", "...#", "@..#"];

#[test]
fn a_jump_clears_its_distance_and_the_players_width() {
    assert_eq!(verdict(&["@......>", "##....##"], player()), Verdict::Safe);
    let message = "the exit at 8,0 is out of reach: the jump from 2,0 to 6,0 would have to be 4.4 cells long, and the player has 4";
    assert_eq!(fault(&level(&GAP, player())), (Code::JumpTooFar, message.into()));
    assert_eq!(verdict(&GAP, with(|it| it.jump_distance = 4.4)), Verdict::Safe);
    assert_eq!(verdict(&GAP, with(|it| it.grace = 0.75)), Verdict::Safe);
    assert_eq!(verdict(&GAP, with(|it| it.air_jumps = 1)), Verdict::Safe);
}

#[test]
fn a_jump_reaches_just_its_height() {
    let rows = [".......>", "...#####", "...#####", "...#####", "@..#####", "########"];
    assert_eq!(verdict(&rows, with(|it| it.jump_height = 4.0)), Verdict::Safe);
    let (code, message) = fault(&level(&rows, with(|it| it.jump_height = 3.9)));
    assert_eq!(code, Code::JumpTooHigh);
    assert!(message.ends_with("4.0 cells high, and the player has 3.9"), "{message}");
}

#[test]
fn a_jump_that_decides_the_verdict_is_a_warning() {
    for (distance, verdict) in [(4.4, Verdict::Safe), (4.25, Verdict::Unwinnable)] {
        let report = check(&level(&GAP, with(|it| it.jump_distance = distance)));
        let close = report.findings.iter().find(|it| it.code == Code::CloseJump).unwrap();
        assert_eq!((report.verdict, close.at), (verdict, Some(Pos::new(2, 0))));
    }
    assert_eq!(check(&level(&GAP, with(|it| it.jump_distance = 5.0))).findings, []);
}

#[test]
fn the_bottom_of_the_map_kills() {
    assert_eq!(verdict(&STEP, player()), Verdict::Unwinnable);
}

#[test]
fn a_pit_is_a_trap_only_if_it_does_not_kill() {
    let mut rows = ["@.....>", "##...##", "##...##", "##...##", "##...##", "#######"];
    let report = check(&level(&rows, player()));
    assert_eq!(
        (report.verdict, report.findings[0].code),
        (Verdict::Softlock, Code::PitWithNoWayOut)
    );
    assert_eq!(report.losing_play.unwrap().frames.last().unwrap().feet.1, 5.0);
    assert_eq!(verdict(&rows, with(|it| it.wall_jump = true)), Verdict::Safe);
    rows[4] = "##..^##";
    assert_eq!(verdict(&rows, player()), Verdict::Safe);
    rows[4] = "##!.^##";
    assert_eq!(fault(&level(&rows, player())).0, Code::CheckpointTrap);
    rows[4] = "##..*##";
    assert_eq!(verdict(&rows, player()), Verdict::Safe);
}

#[test]
fn a_player_who_bounces_for_ever_is_stuck() {
    let mut rows = vec!["@...>", "##.##"];
    rows.extend(["##.##"; 7]);
    rows.extend(["##*##", "#####"]);
    assert_eq!(fault(&level(&rows, player())).0, Code::PitWithNoWayOut);
}

#[test]
fn death_keeps_what_was_taken_once_there_is_a_checkpoint() {
    let mut rows =
        ["#######", ">A@!..#", "#####.#", "#####.#", "#####.#", "#####.#", "###^.a#", "#######"];
    let report = check(&level(&rows, player()));
    let actions: Vec<Action> = report.winning_order.unwrap().iter().map(|it| it.action).collect();
    assert_eq!(actions, [Action::Take, Action::Die, Action::Open]);
    rows[1] = ">A@...#";
    assert_eq!(verdict(&rows, player()), Verdict::Unwinnable);
}

#[test]
fn platforms_ladders_and_slopes_lead_up() {
    let weak = with(|it| it.jump_height = 0.5);
    assert_eq!(verdict(&["...>", "..|#", "..|#", "@.|#", "####"], weak), Verdict::Safe);
    assert_eq!(verdict(&["....>", ".../#", "../##", "@/###", "#####"], weak), Verdict::Safe);
    let rows = [">...", "....", "....", "====", "....", "....", "@...", "####"];
    assert_eq!(verdict(&rows, with(|it| it.jump_height = 4.2)), Verdict::Safe);
    assert_eq!(verdict(&["@...", "====", "...>", "####"], player()), Verdict::Unwinnable);
    assert_eq!(verdict(&["@...", "=-==", "...>", "####"], player()), Verdict::Safe);
}

#[test]
fn a_steep_slope_holds_nobody() {
    let rows = [
        ".........>",
        "........##",
        "........##",
        "........##",
        "........##",
        "@.......##",
        "##########",
    ];
    for (foot, verdict) in [(3.0, Verdict::Safe), (4.0, Verdict::Unwinnable)] {
        let mut level = builder(&rows, with(|it| it.jump_height = 1.0));
        level.polygon(&Ground::Solid, &[(foot, 6.0), (8.0, 1.0), (8.0, 6.0)]);
        assert_eq!(check(&level.build().unwrap()).verdict, verdict);
    }
}

#[test]
fn a_lift_carries_along_its_path() {
    let mut rows = vec!["............>", "...........##"];
    rows.extend(["............."; 6]);
    rows.extend(["@............", "##..........."]);
    let mut level = builder(&rows, player());
    level.ground(&Ground::Lift(vec![(7.0, -7.0)]), [Pos::new(2, 9)]);
    assert_eq!(check(&level.build().unwrap()).verdict, Verdict::Safe);
}

#[test]
fn a_body_that_does_not_fit_is_named() {
    let rows = ["########", "...##...", "@......>", "########"];
    assert_eq!(verdict(&rows, player()), Verdict::Safe);
    let (code, message) = fault(&level(&rows, with(|it| it.size.1 = 1.5)));
    assert_eq!(code, Code::GapTooNarrow);
    assert!(message.ends_with("the gap at 3,2"), "{message}");
    let error = builder(&rows, with(|it| it.size.1 = 2.5)).build().unwrap_err().to_string();
    assert_eq!(error, "the player is 0.75 by 2.50 cells, and does not fit at the start at 0,2");
}

#[test]
fn a_cut_jump_passes_under_spikes() {
    let rows = ["^^^^^^^", ".......", ".......", "@.....>", "###^###"];
    assert_eq!(verdict(&rows, player()), Verdict::Unwinnable);
    assert_eq!(verdict(&rows, with(|it| it.can_cut = true)), Verdict::Safe);
}

#[test]
fn an_open_door_cannot_be_stood_on() {
    let rows = ["a.@...........>", "######...A...##"];
    assert_eq!(verdict(&rows, player()), Verdict::Safe);
    // With the key there is no way on, and no way to die.
    let rows = ["a.@...........>", "######...A...##", "######.......##", "###############"];
    assert_eq!(verdict(&rows, with(|it| it.jump_height = 1.5)), Verdict::Softlock);
}

#[test]
fn keys_and_doors_have_their_usual_findings() {
    let rows = ["#######", "@.A.a.>", "#######"];
    assert_eq!(fault(&level(&rows, player())).0, Code::KeyBehindOwnDoor);
    let mut spent = level(&["#########", "$A.@a..A>", "#########"], player());
    assert_eq!(check(&spent).verdict, Verdict::Safe);
    spent.spend_keys();
    assert_eq!(fault(&spent).0, Code::WastedKey);
}

#[test]
fn coins_on_a_fall_are_taken_in_one_flight() {
    let rows = ["#@#", "#.#", "#$#", "#.#", "#.#", "#$#", "#.#", "#.#", "#.#", "#.#", "###"];
    assert_eq!(verdict(&rows, player()), Verdict::Safe);
    let rows =
        ["..@..", ".....", "$...$", "..#..", "..#..", "..#..", "..#..", "..#..", "..#..", "#####"];
    assert_eq!(verdict(&rows, player()), Verdict::Softlock);
    assert_eq!(level(&rows, player()).keys().answer.collected, 2);
}

#[test]
fn toggles_portals_and_needs_work_as_from_above() {
    let mut level = builder(&["###########", "@.a.#.....>", "###########"], player());
    let door = level.door(None, [Pos::new(8, 1)]);
    level.toggle("lever", [Pos::new(6, 1)], &[door]);
    let passage = Passage::default().forced(true).needs(Need::one("a"));
    level.passage(Pos::new(1, 1), Pos::new(5, 1), passage);
    let report = check(&level.build().unwrap());
    let actions: Vec<Action> = report.winning_order.unwrap().iter().map(|it| it.action).collect();
    assert_eq!(
        (report.verdict, actions),
        (Verdict::Safe, vec![Action::Take, Action::Pass, Action::Flip])
    );
}

#[test]
fn a_forced_portal_takes_a_player_who_was_put_beside_it() {
    let forced = || Passage::default().forced(true).one_way(true);
    let mut beside = builder(&["####", "@.>#", "####"], with(|it| it.size = (1.0, 1.0)));
    beside.passage(Pos::new(1, 1), Pos::new(0, 1), forced());
    assert_eq!(check(&beside.build().unwrap()).verdict, Verdict::Unwinnable);

    // The fall from the portal at 1,0 leaves it, and comes to that at 1,2, within one frame.
    let mut player = Player::new((1.0, 0.9), 3.0, 1.0);
    player.max_fall = Some(6.0);
    let mut below = builder(&["#.#@.", "#.###", "#.###", "#>###", "#####"], player);
    below.passage(Pos::new(4, 0), Pos::new(1, 0), forced());
    below.passage(Pos::new(1, 0), Pos::new(3, 0), forced());
    below.passage(Pos::new(1, 2), Pos::new(3, 0), forced());
    assert_eq!(check(&below.build().unwrap()).verdict, Verdict::Unwinnable);
}

#[test]
fn a_portal_gives_no_air_jump_back() {
    // It takes the air jump to get to the portal, and another to get from its far end to the exit.
    let rows = ["###>", ".##.", ".##.", "@##.", "###^"];
    for (air_jumps, verdict) in [(1, Verdict::Unwinnable), (2, Verdict::Safe)] {
        let mut player = Player::new((0.75, 0.5), 1.0, 2.0);
        player.air_jumps = air_jumps;
        let mut level = builder(&rows, player);
        level.passage(Pos::new(0, 1), Pos::new(3, 1), Passage::default().one_way(true));
        assert_eq!(check(&level.build().unwrap()).verdict, verdict);
    }
}

#[test]
fn the_highest_spring_that_is_touched_throws_the_player() {
    for heights in [[1.0, 4.0], [4.0, 1.0]] {
        let mut level = builder(&[">", ".", ".", ".", "@", "#"], with(|it| it.jump_height = 1.0));
        for height in heights {
            level.ground(&Ground::Spring(height), [Pos::new(0, 4)]);
        }
        assert_eq!(check(&level.build().unwrap()).verdict, Verdict::Safe);
    }
}

#[test]
fn a_ladder_is_no_way_to_walk_over_springs() {
    let mut level = builder(&["^^^^^^", "@****>", "######"], player());
    level.ground(&Ground::Ladder, [Pos::new(1, 1)]);
    assert_eq!(check(&level.build().unwrap()).verdict, Verdict::Unwinnable);
}

#[test]
fn a_jump_that_must_be_higher_and_longer_works_as_it_is_given() {
    let rows = [".@..^..#.>.", ".#..##.###.", "###########"];
    let player = |height, distance| Player::new((0.75, 2.0), height, distance);
    let (_, message) = fault(&level(&rows, player(1.0, 0.6875)));
    assert!(message.contains("have to be 3.7 cells high and 2.6 long"), "{message}");
    assert_eq!(verdict(&rows, player(3.7, 2.6)), Verdict::Safe);
    assert_eq!(verdict(&rows, player(3.7, 2.5)), Verdict::Unwinnable);
}

#[test]
fn a_route_counts_frames() {
    let route = level(&["@....>", "######"], player()).route(Goal::Exit, Budget::unlimited());
    // The box reaches from 0.875 to past 5 in eighths of a cell.
    assert_eq!((route.steps, route.optimal), (Some(34), true));
    assert_eq!(route.play().unwrap().frames.len(), 34);
    assert_eq!(level(&GAP, player()).route(Goal::Exit, Budget::unlimited()).lower_bound, None);
}

#[test]
fn what_has_no_rule_from_the_side_is_undecided() {
    let mut level = builder(&GAP, player());
    level.ice(Pos::new(1, 0));
    let report = check(&level.build().unwrap());
    assert_eq!(
        (report.verdict, report.findings[0].code),
        (Verdict::Undecided, Code::NotUnderstood)
    );
}

#[test]
fn absurd_numbers_are_refused() {
    for height in [0.0, -1.0, f64::NAN, f64::INFINITY, 1e9] {
        let error = builder(&GAP, with(|it| it.jump_height = height)).build().unwrap_err();
        assert!(error.to_string().starts_with("the jump's height in cells is"), "{error}");
    }
}

#[test]
fn a_flight_cannot_use_a_door_before_it_has_the_key() {
    // The key and the door are met in one fall, in either order, but only one order can be played.
    let rows = ["@..", "#aA", "#.$", "#.#", "#$#"];
    let mut player = Player::new((0.6, 0.75), 2.5, 1.5);
    player.grace = 0.6;
    assert_eq!(verdict(&rows, player), Verdict::Safe);
}

#[test]
fn many_doors_in_one_flight_are_decided_in_little_memory() {
    let rows = ["..A.B.A..", ".........", ".C.A.B.C.", "@abc....>", "#########"];
    let budget = Budget::unlimited().with_memory(64 << 20);
    assert_eq!(level(&rows, player()).check(Goal::Exit, budget).verdict, Verdict::Safe);
}

#[test]
fn a_jump_that_fails_on_the_way_back_is_named() {
    let rows = ["######", ">A@...", "####..", "####..", "####..", "####.a", "######"];
    let (code, message) = fault(&level(&rows, player()));
    assert_eq!(code, Code::JumpTooHigh);
    assert!(
        message.starts_with("there is no way back") && message.contains("4.0 cells high"),
        "{message}"
    );
}

#[test]
fn a_door_at_the_end_of_a_portal_or_one_that_may_shut_in_the_air_has_no_rule() {
    let mut level = builder(&["#######", "@a.#.A>", "#######"], with(|it| it.size.0 = 1.0));
    level.portal(Pos::new(2, 1), Pos::new(5, 1));
    assert_eq!(check(&level.build().unwrap()).verdict, Verdict::Undecided);

    let mut level = builder(&["########", "@a.....>", "########"], player());
    level.toggle("t", [Pos::new(2, 1)], &[]);
    level.gate(Need::All(vec![Need::one("t"), Need::one("a")]), false, [Pos::new(4, 1)]);
    level.door(Some(Lock::new("a").spends(true)), [Pos::new(5, 1)]);
    assert_eq!(check(&level.build().unwrap()).verdict, Verdict::Undecided);
}
