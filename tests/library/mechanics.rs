//! Crates, plates, toggles, ice, belts, hazards, needs and forced portals, against the plain twin and by hand.

use gridkeep::check::Verdict::{self, Safe, Softlock, Unwinnable};
use gridkeep::check::{Action, Code, Goal, Report, Severity, Step};
use gridkeep::internals::getters::{OfFinding, OfLevel};
use gridkeep::internals::{Random, Reader};
use gridkeep::level::{Builder, Direction, Level, Lock, Need, Passage, Start, Wrap};
use gridkeep::read::Legend;
use gridkeep::{Budget, Moves, Pos};

use crate::check::assert_like_twin;
use crate::every_filling;

/// The bits of a mix.
pub const MECHANICS: usize = 10;
const LEGEND: &str = include_str!("../../examples/mechanics/gridkeep.toml");
const DIRECTIONS: [Direction; 4] =
    [Direction::North, Direction::East, Direction::South, Direction::West];

/// `rules` come before those of the manual's legend, and `⇑⇒⇓⇐` are belts.
pub fn read(rules: &str, map: &str) -> Result<Level, String> {
    let belts = [('⇑', "north"), ('⇒', "east"), ('⇓', "south"), ('⇐', "west")]
        .map(|(arrow, way)| rule(arrow, &format!("role = 'belt'; direction = '{way}'")))
        .concat();
    let legend =
        format!("{rules}\n{LEGEND}\n{belts}").parse::<Legend>().map_err(|it| it.to_string())?;
    Reader::new()
        .legend(legend)
        .literal(true)
        .level(map.replace('/', "\n").as_bytes())
        .map_err(|it| it.to_string())
}

pub fn rule(character: char, settings: &str) -> String {
    format!("[[rule]]\nmatch = {{ character = '{character}' }}\n{}\n", settings.replace("; ", "\n"))
}

/// Within a budget that a search over every subset would not keep to.
fn check(level: &Level) -> Report {
    level.check(level.usual_goal(), Budget::unlimited().with_memory(32 << 20))
}

#[track_caller]
pub fn assert_verdict(rules: &str, map: &str, verdict: Verdict) {
    let level = read(rules, map).unwrap();
    assert_eq!(assert_like_twin(&level, level.usual_goal(), &map), Some(verdict), "{map}");
}

fn random_need(random: &mut Random, names: &[&str], depth: usize) -> Need {
    let name = random.pick(names).to_owned();
    let parts =
        |random: &mut Random| (0..2).map(|_| random_need(random, names, depth - 1)).collect();
    match random.below(if depth == 0 { 6 } else { 9 }) {
        0 => Need::Count(name, 2),
        1 => Need::Every(name),
        2 | 3 if name == "p" || name == "t" => Need::Not(name),
        6 => Need::All(parts(random)),
        7 | 8 => Need::Any(parts(random)),
        _ => Need::one(&name),
    }
}

/// Each mechanic is in it or not, by the bits of `mix`.
fn random_level(random: &mut Random, mix: u64) -> Level {
    random_team_level(random, mix, 0, 0.5)
}

/// The same with up to so many teammates, and this share of doors that use keys up.
pub fn random_team_level(random: &mut Random, mix: u64, mates: usize, spending: f64) -> Level {
    random_builder(random, mix, mates, spending).build().unwrap()
}

pub fn random_builder(random: &mut Random, mix: u64, mates: usize, spending: f64) -> Builder {
    let [crates, plates, toggles, ice, needs, portals, one_ways, sides, belts, wraps] =
        std::array::from_fn(|bit| mix >> bit & 1 == 1);
    let (width, height, density) =
        (random.between(3, 7), random.between(1, 4), random.pick(&[0.75, 0.9, 1.0]));
    let start = Pos::new(random.below(width), random.below(height));
    let mut level =
        Builder::new(width, height, |at| at == start || random.chance(density)).unwrap();
    level.start(if random.chance(0.93) { Start::At(start) } else { Start::Outside });
    level.moves(if !sides && random.chance(0.1) { Moves::Eight } else { Moves::Four });
    let cells = || (0..width * height).map(|cell| Pos::new(cell % width, cell / width));
    let mut free: Vec<Pos> = cells().filter(|&it| it != start).collect();
    let mut take = |random: &mut Random| {
        (!free.is_empty()).then(|| free.swap_remove(random.below(free.len())))
    };
    let anywhere = |random: &mut Random| Pos::new(random.below(width), random.below(height));
    let names: Vec<&str> = ["a", "a", "b"]
        .into_iter()
        .chain(plates.then_some("p"))
        .chain(toggles.then_some("t"))
        .collect();
    let exit = [take(random).unwrap()];
    if needs && random.chance(0.4) {
        level.exit_needing(random_need(random, &names, 1), exit)
    } else {
        level.exit(exit)
    };
    for _ in 0..random.between(0, 3) {
        let (spends, Some(at)) = (random.chance(spending), take(random)) else { break };
        let door = match needs && random.chance(0.7) {
            true => level.gate(random_need(random, &names, 2), spends, [at]),
            false => level.door(Some(Lock::new(random.pick(&names)).spends(spends)), [at]),
        };
        if random.chance(0.15) {
            let (name, wired) = (random.pick(&["s", "s", "a", "b"]), random.pick(&[0, 1, 1]));
            level.switch(name, [anywhere(random)], &[door][..wired]);
        }
    }
    for _ in 0..random.between(1, 3) * usize::from(crates) {
        let is_pit = random.chance(0.25);
        take(random)
            .into_iter()
            .for_each(|at| _ = if is_pit { level.pit(at) } else { level.pushable(at) });
    }
    for _ in 0..random.between(1, 4) {
        let (name, amount, at) =
            (random.pick(&["a", "a", "b"]), random.pick(&[1, 1, 1, 2]), [anywhere(random)]);
        if needs && random.chance(0.3) {
            level.keys_needing(name, amount, random_need(random, &names, 1), at)
        } else {
            level.keys(name, amount, at)
        };
    }
    for _ in 0..random.between(1, 2) {
        let at = [(); 6].map(|()| anywhere(random));
        plates.then(|| level.plate("p", [at[0]], &[]));
        toggles.then(|| level.toggle("t", [at[1]], &[]));
        one_ways.then(|| level.one_way(at[2], random.pick(&DIRECTIONS)));
        sides.then(|| level.wall_beside(at[3], random.pick(&DIRECTIONS)));
        let passage = Passage::default().one_way(random.chance(0.6)).forced(random.chance(0.7));
        let passage = if needs && random.chance(0.5) {
            passage.needs(random_need(random, &names, 1))
        } else {
            passage
        };
        portals.then(|| level.passage(at[4], at[5], passage));
        level.treasure([anywhere(random)]);
    }
    let slippery = random.pick(&[0.3, 0.7]);
    cells().filter(|_| ice && random.chance(slippery)).for_each(|at| _ = level.ice(at));
    (0..mates).for_each(|_| take(random).into_iter().for_each(|at| _ = level.teammate(at)));
    level.restart(random.chance(0.03));
    if ice && random.chance(0.5) {
        for _ in 0..random.between(1, 3) {
            if let Some(at) = take(random) {
                level.hazard(at);
            }
        }
    }
    if belts {
        add_belts(random, &mut level, width, height);
        if random.chance(0.3)
            && let Some(at) = take(random)
        {
            level.hazard(at);
        }
    }
    if wraps {
        let wrap = random.pick(&[Wrap::X, Wrap::Y, Wrap::Both]);
        level.wrap(if height > 2 { wrap } else { Wrap::X });
    }
    level
}

/// Scattered, and now and then in a ring, which chance alone would rarely make.
fn add_belts(random: &mut Random, level: &mut Builder, width: usize, height: usize) {
    for _ in 0..random.between(1, 1 + width * height / 3) {
        level.belt(Pos::new(random.below(width), random.below(height)), random.pick(&DIRECTIONS));
    }
    if height > 1 && random.chance(0.3) {
        let (x, y) = (random.below(width - 1), random.below(height - 1));
        for (at, direction) in
            [(x, y + 1), (x, y), (x + 1, y), (x + 1, y + 1)].into_iter().zip(DIRECTIONS)
        {
            level.belt(Pos::new(at.0, at.1), direction);
        }
    }
}

#[test]
fn each_mechanic_and_their_mixes_match_the_twin() {
    let mut verdicts = [[0; 3]; MECHANICS];
    for seed in 0..crate::seeds(6000) {
        let random = &mut Random::new(seed);
        let mix = if seed % 4 == 0 {
            1 << random.below(MECHANICS)
        } else {
            (random.below(1 << MECHANICS)
                & (random.below(1 << MECHANICS) | random.below(1 << MECHANICS))) as u64
        };
        let goal = random.pick(&[
            Goal::Exit,
            Goal::Exit,
            Goal::Exit,
            Goal::Treasure,
            Goal::Items,
            Goal::Floor,
            if mix & 3 == 3 { Goal::Plates } else { Goal::Exit },
        ]);
        if let Some(verdict) = assert_like_twin(&random_level(random, mix), goal, &seed) {
            (0..MECHANICS)
                .filter(|bit| mix >> bit & 1 == 1)
                .for_each(|bit| verdicts[bit][verdict as usize] += 1);
        }
    }
    assert!(verdicts.as_flattened().iter().all(|&it| it > 50), "{verdicts:?}");
}

#[test]
fn every_short_corridor_of_mechanics_matches_the_twin() {
    for cells in every_filling(b".&_=~0!", 4) {
        let cells = String::from_utf8(cells).unwrap();
        let level = read("", &format!("{}@{}>", &cells[..1], &cells[1..])).unwrap();
        assert_like_twin(&level, Goal::Exit, &cells).unwrap();
    }
}

/// Rooms in a row, with keys to be used up and ledges between some.
#[test]
fn keys_that_are_counted_instead_of_listed_match_the_twin() {
    let mut verdicts = [0; 3];
    for seed in 0..crate::seeds(400) {
        let random = &mut Random::new(seed);
        let mut rows = [b".A@a".to_vec(), b"##..".to_vec()];
        for _ in 0..random.between(2, 4) {
            let [upper, lower] = [random.pick(b"AAAB}}}"), random.pick(b"A}{####")];
            let room = [(); 2].map(|()| [(); 2].map(|()| random.pick(b"aab...")));
            rows[0].extend([room[0][0], room[0][1], upper]);
            rows[1].extend([room[1][0], room[1][1], lower]);
        }
        let map = rows.map(|row| String::from_utf8(row).unwrap()).join(">\n") + ".";
        let mut level = read("", &map).unwrap();
        (seed % 3 > 0).then(|| level.spend_keys());
        assert_like_twin(&level, Goal::Exit, &map)
            .into_iter()
            .for_each(|it| verdicts[it as usize] += 1);
    }
    assert!(verdicts.iter().all(|&it| it > 20), "{verdicts:?}");
}

#[test]
fn levels_that_would_fool_an_unsound_shortcut() {
    // An open door takes the brake away, and so does a switch that is only stepped on.
    assert_verdict("", "#a@~~A.#/####>###", Softlock);
    let lever = rule('s', "role = 'switch'; gives = 'lever'")
        + &rule('L', "role = 'door'; needs = 'lever'");
    assert_verdict(&lever, "#s@~~L.#/####>###", Softlock);
    // A key wakes a portal that bars the way.
    let portal = rule('%', "role = 'portal'; forced = true; needs = 'a'; at = '1,0'");
    assert_verdict(&portal, "#a@%>#", Softlock);
    // The key that was spent may have come from either side of the ledge.
    let spent = rule('A', "role = 'door'; needs = 'a'; spend = true");
    assert_verdict(&spent, "a@A}a.A>", Safe);
    assert_verdict(&spent, "a.@A}.A>/a.######", Softlock);
    // A crate stops a slide, so the puzzles cannot be looked at apart.
    assert_verdict("", "#@~~&##/#.#>###/#.&..##", Safe);
    // Paying for `any` with the wrong key loses.
    let either = rule('E', "role = 'door'; needs = { any = ['a', 'b'] }; spend = true") + &spent;
    assert_verdict(&either, "ab@EA>", Softlock);
}

#[test]
fn the_rules_hold_at_their_edges() {
    let looped = rule('1', "role = 'portal'; forced = true; at = '4,0'")
        + &rule('2', "role = 'portal'; forced = true; at = '1,0'");
    for (rules, map, verdict) in [
        ("", "@&&.>", Unwinnable),
        ("", "@&0>", Safe),
        ("", "@&&.", Unwinnable),
        ("", "@~~~#/##.##", Unwinnable),
        ("", "@&$.>", Unwinnable),
        ("", "@_=>", Safe),
        ("", "@_.=>", Unwinnable),
        ("", "@!?>", Safe),
        ("", "@~$~~#/##>###", Safe),
        ("", "@~~~#/##>##", Unwinnable),
        (&looped, "@1#.2>", Safe),
        (&rule('|', "role = 'wall'; sides = ['east']"), "@|>", Unwinnable),
        (&rule('|', "role = 'wall'; sides = ['north']"), "@|>", Safe),
        (&rule('|', "role = 'wall'; open = 'left,up'"), "@|>", Unwinnable),
        (&rule('X', "role = 'exit'; needs = { key = 'a', count = 'all' }"), "a@Xa", Safe),
        (&rule('X', "role = 'exit'; needs = { key = 'a', count = 'all' }"), "a@X#a", Unwinnable),
        (&rule('X', "role = 'exit'; needs = { not = 'nothing' }"), "@X", Unwinnable),
        ("restart = true", "#>@&.#/#....#", Safe),
        ("goal = 'treasure'", ">@#$", Unwinnable),
    ] {
        assert_verdict(rules, map, verdict);
    }
}

#[test]
fn a_finding_names_the_move_that_loses() {
    let report = check(&read("", "#####/#...#/#.&_#/#@..#/#####").unwrap());
    assert_eq!((report.verdict, report.findings[0].code), (Softlock, Code::LosingPush));
    let message = &check(&read("", "####/#.##/#&@#/#..#/#_.#").unwrap()).findings[0].message;
    assert!(message.contains("every order of pushes"), "{message}");
    let message = &check(&read("", "######/#.&._#/#.@..#/######").unwrap()).findings[0].message;
    assert!(
        message.starts_with("pushing the crate at 2,1 west wedges it in a corner"),
        "{message}"
    );
}

#[test]
fn bad_needs_are_refused_with_their_place() {
    let deep = format!("{}'a'{}", "{ all = [".repeat(17), "] }".repeat(17));
    for (settings, cause) in [
        ("needs = { not = 'a' }", "the need at 2,0 has `not` on `a`"),
        (&format!("needs = {deep}"), "nested too deeply"),
        ("needs = { all = [] }", "does not belong here"),
        ("needs = { key = 'a', count = 0 }", "does not belong here"),
        ("needs = { all = ['a'], any = ['b'] }", "does not belong here"),
    ] {
        let error = read(&rule('G', &format!("role = 'door'; {settings}")), "a@G>").unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_search_follows_what_matters() {
    for (name, rules, map, verdict) in crate::hard_levels::all() {
        let report = check(&read(&rules, &map).unwrap());
        assert!(
            verdict.map_or(report.verdict != Verdict::Undecided, |it| it == report.verdict),
            "{name}: {:?}",
            report.findings
        );
    }
}

#[test]
fn a_push_on_ice_does_not_reach_what_is_under_the_crate() {
    let mut level = Builder::new(4, 2, |at| at != Pos::new(3, 1)).unwrap();
    level.start(Start::Outside).pushable(Pos::new(1, 0)).ice(Pos::new(1, 0));
    level.one_way(Pos::new(3, 0), Direction::East).one_way(Pos::new(2, 1), Direction::South);
    assert_eq!(
        assert_like_twin(&level.build().unwrap(), Goal::Floor, &""),
        Some(Verdict::Softlock)
    );
}

#[test]
fn a_slide_into_a_hazard_is_no_move() {
    let rules = rule('x', "role = 'hazard'");
    for (map, verdict) in [
        ("@x>", Unwinnable),
        ("@~~.#/###>#", Safe),
        ("@~~#/##.#/##>#", Safe),
        ("@~~x/##.#/##>#", Unwinnable),
        // With a wall for the hazard, the player could slide off and come to the ledge.
        (">@~#/##.#/##}.", Softlock),
        (">@~x/##.#/##}.", Safe),
        ("@&x/#>#", Unwinnable),
        ("@~Ax/#.##/#>##", Safe),
        ("a@~Ax/##.##/##>##", Softlock),
    ] {
        assert_verdict(&rules, map, verdict);
    }
    let census = read(&rules, "#@xx>").unwrap().census();
    assert_eq!((census["walls"], census["hazards"]), (1, 2));
}

#[test]
fn what_a_slide_picks_up_can_send_it_into_a_hazard() {
    let at = |x| Pos::new(x, 0);
    for (is_hazard, verdict) in [(false, Safe), (true, Unwinnable)] {
        let mut level = Builder::new(5, 1, |it| it.x < 4 || is_hazard).unwrap();
        level.start(Start::At(at(0))).ice(at(1)).ice(at(2)).ice(at(3)).hazard(at(4));
        let door = level.door(None, [at(3)]);
        level.switch("s", [at(1)], &[door]).treasure([at(2)]);
        let level = level.build().unwrap();
        assert_eq!(assert_like_twin(&level, Goal::Treasure, &is_hazard), Some(verdict));
        let route = level.route(Goal::Treasure, Budget::unlimited());
        assert_eq!(route.steps.is_none(), is_hazard);
    }
}

#[test]
fn a_repair_removes_no_hazard() {
    let finding =
        |map| check(&read(&rule('x', "role = 'hazard'"), map).unwrap()).findings.remove(0);
    let walls: Vec<Pos> = finding("@x>/###").repair();
    assert_eq!(walls, [Pos::new(0, 1), Pos::new(1, 1), Pos::new(2, 1)]);
    let cut_off = finding("@x>");
    assert!(cut_off.repair().is_empty() && cut_off.message.ends_with("cut off by hazards"));
}

#[test]
fn all_of_none_holds_if_a_rule_gives_the_name() {
    let all = "needs = { key = 'gold_coin', count = 'all' }";
    for (giver, verdict) in [
        ("role = 'treasure'; gives = 'gold_coin'", Safe),
        ("role = 'switch'; gives = ['other', 'gold_coin']", Safe),
        ("role = 'plate'; gives = 'gold_coin'", Safe),
        ("role = 'key'; gives = '{metal}_coin'", Safe),
        ("role = 'key'; gives = '{metal}'", Unwinnable),
        ("role = 'key'; gives = 'gold_coins'", Unwinnable),
        ("role = 'door'; needs = 'gold_coin'", Unwinnable),
    ] {
        for (asker, map) in [
            (format!("role = 'exit'; {all}"), "@X"),
            (format!("role = 'door'; spend = true; {all}"), "@X>"),
            (format!("role = 'portal'; at = '3,0'; {all}"), "@X#>"),
            ("role = 'door'; needs = 'gold_coin'; count = 'all'".into(), "@X>"),
        ] {
            let level = read(&(rule('g', giver) + &rule('X', &asker)), map).unwrap();
            let about = (giver, &asker);
            assert_eq!(assert_like_twin(&level, Goal::Exit, &about), Some(verdict), "{about:?}");
            let route = level.route(Goal::Exit, Budget::unlimited());
            assert_eq!(route.steps.is_some(), verdict == Safe, "{about:?}");
            let is_told = check(&level).findings.iter().any(|it| it.code == Code::UnknownNeed);
            assert_eq!(is_told, verdict != Safe, "{about:?}");
        }
    }
}

#[test]
fn a_switch_is_never_used_up() {
    let things =
        rule('s', "role = 'switch'; gives = 'power'") + &rule('k', "role = 'key'; gives = 'power'");
    let once = ["'power'", "{ all = ['power'] }", "{ any = ['power', 'b'] }"];
    let twice = ["'power'; count = 2", "{ key = 'power', count = 2 }"];
    for (needs, map, verdict) in [
        (&once[..], "@sSS>", Safe),
        (&once, "@sSS>#k", Safe),
        (&once, "@kSsSS>", Safe),
        // A key of the same name is used up all the same.
        (&once, "@kSS>#.s", Unwinnable),
        (&once, ".S@kSs>", Softlock),
        (&twice, "@ssSS>", Safe),
        (&twice, "@skSkS>", Safe),
        (&twice, "@skSS>", Unwinnable),
        (&["{ key = 'power', count = 'all' }"], "@ssSS>", Safe),
        (&["{ all = ['power', 'a'] }"], "@saaSS>", Safe),
        (&["{ all = ['power', 'a'] }"], "@saSS>", Unwinnable),
    ] {
        for need in needs {
            let door =
                |more| things.clone() + &rule('S', &format!("role = 'door'; needs = {need}{more}"));
            let mut by_option = read(&door(""), map).unwrap();
            by_option.spend_keys();
            let by_legend = read(&format!("spend-keys = true\n{}", door("")), map).unwrap();
            for level in [read(&door("; spend = true"), map).unwrap(), by_legend, by_option] {
                let about = (need, map);
                assert_eq!(
                    assert_like_twin(&level, Goal::Exit, &about),
                    Some(verdict),
                    "{about:?}"
                );
                let route = level.route(Goal::Exit, Budget::unlimited());
                assert_eq!(route.steps.is_none(), verdict == Unwinnable, "{about:?}");
            }
        }
    }
}

#[test]
fn a_portal_is_floor_while_a_shut_door_is_at_its_far_end() {
    for forced in [false, true] {
        let rules = rule('1', &format!("role = 'portal'; at = '0,0'; forced = {forced}"))
            + &rule('G', "role = 'door'; needs = { all = ['a'] }")
            + &rule('s', "role = 'switch'; gives = 'a'");
        for (map, is_won) in
            [("A.$#@a1", false), ("G.$#@a1", false), ("A.$#@s1", false), ("?.$#@!1", true)]
        {
            let level = read(&rules, map).unwrap();
            let verdict = assert_like_twin(&level, Goal::Treasure, &map).unwrap();
            assert_eq!(verdict != Unwinnable, is_won, "{map}");
            let route = level.route(Goal::Treasure, Budget::unlimited());
            assert_eq!(route.steps.is_some(), is_won, "{map}");
            assert_eq!(level.keys().answer.collected == 1, is_won, "{map}");
            if !is_won {
                let message = &check(&level).findings[0].message;
                assert!(message.contains("opens only from the next cell"), "{message}");
            }
        }
    }
}

#[test]
fn a_portal_works_once_its_far_door_is_opened_from_beside_it() {
    // The door has two cells that do not touch, and the portal ends on the second.
    let at = |x| Pos::new(x, 0);
    let mut level = Builder::new(7, 1, |it| it.x != 4).unwrap();
    level.start(Start::At(at(2))).holding("a").treasure([at(6)]).portal(at(3), at(5));
    level.door(Some(Lock::new("a")), [at(0), at(5)]);
    let level = level.build().unwrap();
    assert_eq!(assert_like_twin(&level, Goal::Treasure, &""), Some(Safe));
    assert_eq!(level.route(Goal::Treasure, Budget::unlimited()).steps, Some(4));
    assert_eq!(level.keys().answer.collected, 1);
}

#[test]
fn a_thing_that_gives_several_names_is_taken_once() {
    for role in ["treasure", "key", "switch"] {
        let rules = rule('g', &format!("role = '{role}'; gives = ['a', 'b']"));
        for map in ["@gAB$", "@g}AB$", "@~g~.AB$"] {
            let level = read(&rules, map).unwrap();
            let route = level.route(Goal::Treasure, Budget::unlimited());
            let events: Vec<Step> = route.events().map(|it| it.step).collect();
            let order = check(&level).winning_order.unwrap();
            let takes =
                |steps: &[Step]| steps.iter().filter(|it| it.action == Action::Take).count();
            assert_eq!(takes(&events), 2, "{role} {map}");
            assert!(takes(&order) <= 2, "{role} {map}");
        }
    }
}

#[test]
fn a_level_with_nothing_of_its_goal_is_unwinnable() {
    let bare = read("", "@..").unwrap();
    let rock = Builder::new(2, 2, |_| false).unwrap().build().unwrap();
    for &goal in Goal::ALL {
        let level = if goal == Goal::Floor { &rock } else { &bare };
        assert_eq!(assert_like_twin(level, goal, &goal), Some(Unwinnable));
        let route = level.route(goal, Budget::unlimited());
        assert_eq!((route.steps, route.lower_bound), (None, None), "{goal}");
        for findings in [level.check(goal, Budget::unlimited()).findings, route.findings] {
            let kinds: Vec<_> = findings.iter().map(|it| (it.code, it.severity)).collect();
            assert_eq!(kinds, [(Code::NoGoal, Severity::Error)], "{goal}");
        }
    }
}

#[test]
fn a_winning_order_goes_on_past_a_door_that_a_switch_opened_first() {
    let at = Pos::new;
    let mut level = Builder::new(5, 2, |it| it != at(2, 1)).unwrap();
    level.start(Start::At(at(1, 1))).key("a", [at(0, 0)]).key("a", [at(3, 0)]).exit([at(4, 1)]);
    let door = level.gate(Need::one("a"), false, [at(2, 0)]);
    let forced = Passage::default().forced(true);
    level.switch("s", [at(0, 1)], &[door]).passage(at(0, 0), at(1, 1), forced.clone());
    level.passage(at(4, 0), at(0, 1), forced.one_way(true).needs(Need::one("a")));
    assert_eq!(assert_like_twin(&level.build().unwrap(), Goal::Exit, &""), Some(Safe));
}
