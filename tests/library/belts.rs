//! Belts, by hand and against the plain twin. Their random mixes with other mechanics are in `mechanics`.

use gridkeep::check::Verdict::{Safe, Softlock, Unwinnable};
use gridkeep::check::{Action, Code, Goal};
use gridkeep::internals::getters::OfLevel;
use gridkeep::level::{Builder, Direction, Need, Start};
use gridkeep::{Budget, Pos};

use crate::mechanics::{assert_verdict, read, rule};
use crate::{check, every_filling, route};

#[test]
fn the_rules_hold_at_their_edges() {
    let rules =
        rule('x', "role = 'hazard'") + &rule('1', "role = 'portal'; forced = true; at = '3,0'");
    for (map, verdict) in [
        ("@⇒⇒>", Safe),
        ("@⇐>", Unwinnable),
        // There is no stepping off in passing, but there is where the belt is blocked.
        ("@⇒⇒.#/#>###", Unwinnable),
        ("@⇒⇒#/##>#", Safe),
        ("@⇒&#/#>##", Safe),
        // Once the door is open, the belt runs on.
        ("a@⇒A.#/##>###", Softlock),
        ("@&⇒./#>##", Unwinnable),
        ("@⇒~~.#/###>##", Unwinnable),
        ("@~⇓#/##>#", Safe),
        ("@⇒⇒x/##>#", Unwinnable),
        (">@⇒⇒x", Safe),
        (">@⇒⇒.", Softlock),
        ("@1#⇒.#/###>##", Unwinnable),
        (">@1⇒x", Safe),
    ] {
        assert_verdict(&rules, map, verdict);
    }
}

#[test]
fn every_short_corridor_matches_the_twin() {
    for cells in every_filling(b".<>~&aA", 4) {
        let cells = String::from_utf8(cells).unwrap().replace('<', "⇐").replace('>', "⇒");
        let map = format!("@{cells}$/##.###");
        let level = read("", &map).unwrap();
        check::assert_like_twin(&level, Goal::Items, &map).unwrap();
        route::assert_like_twin(&level, Goal::Items, None, false, &map).unwrap();
    }
}

#[test]
fn a_finding_says_what_the_belt_does() {
    for (map, code) in [
        (">@⇒⇓/##⇑⇐", Code::EndlessLoop),
        (">@⇒.", Code::LosingRide),
        ("@⇒⇒.#/#>###", Code::CarriedAway),
    ] {
        let report = read("", map).unwrap().check(Goal::Exit, Budget::unlimited());
        assert_eq!(report.findings[0].code, code, "{map}");
        assert!(report.losing_order.iter().flatten().all(|step| step.action == Action::Ride));
    }
}

#[test]
fn each_cell_of_a_ride_is_a_step() {
    let level = read("", "@⇒⇒⇓/>⇐⇐⇐").unwrap();
    let route = level.route_for(gridkeep::route::Trip::to(Pos::new(1, 1)), Budget::unlimited());
    assert_eq!(route.unwrap().steps, Some(2));
    let level = read("", "@⇒⇒⇓/###⇓/>⇐⇐⇐").unwrap();
    assert_eq!(level.route(Goal::Exit, Budget::unlimited()).steps, Some(8));
    assert_eq!(level.census()["belts"], 7);
}

#[test]
fn a_ring_goes_round_again_for_an_exit_that_has_come_to_work() {
    let at = Pos::new;
    let mut level = Builder::new(3, 2, |it| it != at(0, 1)).unwrap();
    level.start(Start::At(at(0, 0))).exit_needing(Need::one("a"), [at(2, 0)]).key("a", [at(1, 1)]);
    level.belt(at(1, 0), Direction::East).belt(at(2, 0), Direction::South);
    level.belt(at(2, 1), Direction::West).belt(at(1, 1), Direction::North);
    let level = level.build().unwrap();
    assert_eq!(check::assert_like_twin(&level, Goal::Exit, &""), Some(Safe));
    assert_eq!(route::assert_like_twin(&level, Goal::Exit, None, false, &""), Some(Some(6)));
}

#[test]
fn a_belt_needs_a_direction() {
    let error = read(&rule('b', "role = 'belt'"), "@b>").unwrap_err();
    assert!(error.contains("direction"), "{error}");
}

#[test]
fn a_route_ends_on_an_exit_whose_portal_leads_to_a_belt() {
    let at = |x| Pos::new(x, 0);
    let forced = gridkeep::level::Passage::default().forced(true).one_way(true);
    let mut level = Builder::new(7, 1, |_| true).unwrap();
    level.start(Start::At(at(0))).exit([at(4)]).passage(at(1), at(3), forced.clone());
    level.belt(at(3), Direction::East).belt(at(5), Direction::East).passage(at(4), at(5), forced);
    let level = level.build().unwrap();
    assert_eq!(route::assert_like_twin(&level, Goal::Exit, None, false, &""), Some(Some(2)));
}

/// The key is picked up after the portal's cell, so what it opens there only shows on the second lap.
#[test]
fn a_ring_through_a_portal_goes_on_while_a_lap_changes_something() {
    let forced = || gridkeep::level::Passage::default().forced(true).one_way(true);
    let portal = Pos::new(2, 1);
    let ring = |level: &mut Builder| {
        level.start(Start::At(Pos::new(0, 1))).key("k", [Pos::new(1, 0)]);
        level.belt(Pos::new(1, 1), Direction::East).belt(Pos::new(1, 0), Direction::South);
        level.passage(portal, Pos::new(1, 0), forced());
    };
    let room = || Builder::new(5, 2, |at| at.x == 4 || at.x == 1 || at.x < 3 && at.y == 1).unwrap();

    let mut by_exit = room();
    by_exit.exit_needing(Need::one("k"), [portal]);
    let mut by_portal = room();
    by_portal.exit([Pos::new(4, 0)]).passage(
        portal,
        Pos::new(4, 0),
        forced().needs(Need::one("k")),
    );
    for mut level in [by_exit, by_portal] {
        ring(&mut level);
        let level = level.build().unwrap();
        assert_eq!(check::assert_like_twin(&level, Goal::Exit, &""), Some(Safe));
        assert_eq!(route::assert_like_twin(&level, Goal::Exit, None, false, &""), Some(Some(4)));
    }
}

#[test]
fn a_repair_does_not_promise_a_way_over_belts() {
    let level = read(&rule('{', "role = 'belt'; direction = 'west'"), "@.{.#>").unwrap();
    let message = &level.check(Goal::Exit, Budget::unlimited()).findings[0].message;
    assert!(message.ends_with("connects it, but ice or a belt may still bar the way"), "{message}");
}
