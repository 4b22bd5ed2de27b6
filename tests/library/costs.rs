//! Costs of ground, octile moves and Moving AI's scenarios, on levels.

use std::f64::consts::SQRT_2;

use gridkeep::check::{Goal, Verdict};
use gridkeep::internals::Random;
use gridkeep::level::{Builder, Level, Start};
use gridkeep::read::MemoryFiles;
use gridkeep::report::{Project, Report};
use gridkeep::{Budget, Moves, Pos};

use crate::mechanics::{MECHANICS, random_builder, read, rule};
use crate::{check, route, seeds};

const OCTILE: &str = "diagonal = 'octile'\n";

fn random_mix(random: &mut Random) -> u64 {
    let some = random.below(1 << MECHANICS) & random.below(1 << MECHANICS);
    (some & if random.chance(0.5) { random.below(1 << MECHANICS) } else { usize::MAX }) as u64
}

fn random_goal(random: &mut Random, mix: u64) -> Goal {
    let last = if mix & 3 == 3 { Goal::Plates } else { Goal::Exit };
    random.pick(&[Goal::Exit, Goal::Exit, Goal::Treasure, Goal::Items, Goal::Floor, last])
}

#[test]
fn the_least_cost_is_the_twins_under_every_mechanic() {
    let mut routes = [0; MECHANICS];
    for seed in 0..seeds(3000) {
        let random = &mut Random::new(seed);
        let (mix, mates) = (random_mix(random), random.pick(&[0, 0, 0, 0, 1]));
        let spending = random.pick(&[0.0, 0.5]);
        let mut builder = random_builder(random, mix, mates, spending);
        let plain = builder.clone().build().unwrap();
        let cell = |random: &mut Random| {
            Pos::new(random.below(plain.width()), random.below(plain.height()))
        };
        if seed % 3 > 0 {
            builder.moves(Moves::Octile);
        }
        for _ in 0..if seed % 3 < 2 { 12 } else { 0 } {
            builder.cost(random.pick(&[0.1, 0.5, 2.0, 3.0, 7.25, 1000.0]), [cell(random)]);
        }
        let (goal, to) = (random_goal(random, mix), random.chance(0.15).then(|| cell(random)));
        if let Some(Some(_)) =
            route::assert_like_twin(&builder.build().unwrap(), goal, to, mates > 0, &seed)
        {
            (0..MECHANICS).filter(|bit| mix >> bit & 1 == 1).for_each(|bit| routes[bit] += 1);
        }
    }
    assert!(routes.iter().all(|&it| it > 50), "{routes:?}");
}

/// `check` leaves nearly all diagonal steps out, and its twin none.
#[test]
fn the_verdict_with_octile_moves_is_the_twins() {
    for seed in 0..seeds(2000) {
        let random = &mut Random::new(seed);
        let mix = random_mix(random);
        let mut builder = random_builder(random, mix, 0, 0.5);
        builder.moves(Moves::Octile);
        check::assert_like_twin(&builder.build().unwrap(), random_goal(random, mix), &seed);
    }
}

#[test]
fn open_floor_with_things_far_apart_matches_the_twin() {
    for seed in 0..seeds(60) {
        let random = &mut Random::new(seed);
        let mut cells = Vec::from_iter((0..12 * 9).map(|_| random.pick(b".....,,#")));
        for &thing in random.pick(&[&b">@"[..], b">>@", b"aAAAAAAAAAAA>@", b"$$$@", b"&&&&>@"]) {
            cells[random.below(12 * 9)] = thing;
        }
        let map = Vec::from_iter(cells.chunks(12).map(String::from_utf8_lossy)).join("/");
        let rules = random.pick(&["", OCTILE, "moves = 8\n"]).to_owned()
            + &rule(',', "role = 'floor'; cost = 2.5");
        let level = read(&rules, &map).unwrap();
        route::assert_like_twin(&level, level.usual_goal(), None, false, &map);
    }
}

fn cost(rules: &str, map: &str) -> Option<f64> {
    let level = read(rules, map).unwrap();
    level.route(level.usual_goal(), Budget::unlimited()).cost.map(|it| (it * 1e6).round() / 1e6)
}

#[test]
fn an_octile_step_cuts_no_corner() {
    let diagonal = (SQRT_2 * 1e6).round() / 1e6;
    assert_eq!(cost(OCTILE, "@./.>"), Some(diagonal));
    for corner in ['#', 'A', '&', '0', '~', '}'] {
        assert_eq!(cost(OCTILE, &format!("@{corner}/.>")), Some(2.0), "{corner}");
    }
    assert_eq!(cost(OCTILE, "@A/A>"), None);
    assert_eq!(cost(&format!("{OCTILE}holding = ['a']\n"), "@A/A>"), Some(diagonal));
}

#[test]
fn a_diagonal_step_can_miss_two_keys_before_a_ledge() {
    let verdict =
        |rules| read(rules, "@a###/a.}A>").unwrap().check(Goal::Exit, Budget::unlimited()).verdict;
    assert_eq!((verdict(""), verdict(OCTILE)), (Verdict::Safe, Verdict::Softlock));
}

#[test]
fn a_route_says_its_cost() {
    let legend = rule(',', "role = 'floor'; cost = 0.1") + &rule('%', "role = 'floor'; cost = 9");
    let project = Project::new().legend(legend.parse::<gridkeep::read::Legend>().unwrap());
    let report = project.literal(true).route("@%>\n,,,\n".as_bytes()).next().unwrap().unwrap();
    assert!(report.to_string().starts_with("<input>: cost 1.3 in 4 steps\n"), "{report}");
    assert!(report.json().contains(r#""steps":4,"cost":1.3,"optimal":true,"lower_bound":1.3"#));
    let plain = Project::new().route("@.>".as_bytes()).next().unwrap().unwrap();
    assert!(plain.json().contains(r#""steps":2,"cost":2,"optimal":true,"lower_bound":2,"#));
}

#[test]
fn a_bad_cost_is_refused() {
    for (cost, words) in [
        ("-1", "from 0.001 to"),
        ("0", "from 0.001 to"),
        ("nan", "finite"),
        ("inf", "finite"),
        ("'2'", "number"),
        ("1e300", "too large to add up"),
    ] {
        let error = read(&rule(',', &format!("role = 'floor'; cost = {cost}")), "@,>").unwrap_err();
        assert!(error.contains(words) && error.contains("4:8"), "{error}");
    }
    assert!(read(&format!("moves = 4\n{OCTILE}"), "@>").unwrap_err().contains("no diagonal"));
    let mut builder = Builder::new(2, 1, |_| true).unwrap();
    builder.start(Start::At(Pos::new(0, 0))).cost(f64::NAN, [Pos::new(1, 0)]);
    let built: Result<Level, _> = builder.build();
    assert!(built.unwrap_err().to_string().contains("a cost is NaN"));
}

fn scenario(text: &str) -> Vec<Result<String, String>> {
    let files = MemoryFiles::new()
        .with("bench/yard.map", "type octile\nheight 3\nwidth 4\nmap\n....\n.T.@\n..@.\n")
        .with("bench/yard.map.scen", text)
        .with("bench/gridkeep.toml", "wrap = 'both'");
    let reports = Project::in_files(files).route("bench/yard.map.scen");
    reports.map(|it| it.map(|it| it.to_string()).map_err(|it| it.to_string())).collect()
}

#[test]
fn each_query_of_a_scenario_gets_a_line() {
    let queries = ["2 1 3 0 2", "0 0 3 0 3", "0 0 0 0 0", "0 0 3 2 0", "0 2 2 1 5"];
    for (version, map, gap, end) in [
        ("version 1\n", "yard.map", "\t", "\n"),
        ("\u{feff}Version 1.0\r\n", "maps\\dao\\yard.map", " ", "\r\n"),
        ("", "my maps/yard.map", "\t", "\n\n"),
    ] {
        let lines =
            queries.map(|it| format!("0{gap}{map}{gap}4{gap}3{gap}{}{end}", it.replace(' ', gap)));
        let found: Result<Vec<_>, _> =
            scenario(&(version.to_owned() + &lines.concat())).into_iter().collect();
        assert_eq!(found.unwrap().concat(), "2\n3\n0\n-1\n5\n");
    }
}

#[test]
fn a_scenario_that_does_not_fit_its_map_is_refused_once() {
    for (query, words) in [
        ("0 gone.map 4 3 0 0 1 0 1", "this map is missing"),
        ("0 yard.map 5 3 0 0 1 0 1", "yard.map is 4x3"),
        ("0 yard.map 4 3 0 -1 1 0 1", "not a whole number"),
        ("0 yard.map 4 3 0 0 1", "this is no query"),
        ("0 yard.map 4 3 1 1 1 0 1", "1,1 is a wall"),
        ("0 yard.map 4 3 0 0 4 0 1", "4,0 is not on the map"),
    ] {
        let found = scenario(&format!("version 1\n{query}\n0 yard.map 4 3 0 0 1 0 1\n"));
        let error = found[0].clone().unwrap_err();
        assert!(error.contains(words) && error.contains("2:"), "{error}");
        assert_eq!(found.len(), 1);
    }
    assert!(scenario("version 1\n")[0].clone().unwrap_err().contains("no query"));
}

#[test]
fn terrain_with_costs_needs_no_wall() {
    let rules = "view = 'top'\nrule = [{ match = { tile = 10 }, role = 'floor', cost = 3 }]";
    let project = Project::new().legend(rules.parse::<gridkeep::read::Legend>().unwrap());
    let project = project.start(Start::At(Pos::new(0, 0))).to(Pos::new(2, 1));
    let report = project.route("10,10,10\n10,10,10\n".as_bytes()).next().unwrap().unwrap();
    assert_eq!((report.route().cost, report.route().optimal), (Some(9.0), true), "{report}");
    assert!(report.explain(80).contains("floor that costs 3"));
}
