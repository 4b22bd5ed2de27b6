//! Routes against a plain search over cells and inventories. Every path is replayed.

use std::time::Duration;

use gridkeep::check::{Action, Code, Goal, Severity};
use gridkeep::internals::twin::{self, Walks};
use gridkeep::internals::{Castle, Family, Random, Terrain, for_each_level, key_maze};
use gridkeep::level::{Builder, Level, Lock, Start};
use gridkeep::report::{Project, Report};
use gridkeep::rooms::Map;
use gridkeep::route::{Route, Trip, UNREACHED};
use gridkeep::{Budget, Moves, Pos};

use crate::mechanics::{MECHANICS, random_team_level, read, rule};
use crate::{SIDES, every_filling, seeds};

const GOALS: [Goal; 6] =
    [Goal::Exit, Goal::Exit, Goal::Treasure, Goal::Items, Goal::Floor, Goal::Plates];

/// Gives the steps, unless the twin finds the level too large.
#[track_caller]
pub fn assert_like_twin(
    level: &Level,
    goal: Goal,
    to: Option<Pos>,
    is_team: bool,
    about: &dyn std::fmt::Debug,
) -> Option<Option<usize>> {
    let trip = to.map_or(Trip::new(goal), Trip::to).team(is_team);
    let route = level.route_for(trip, Budget::unlimited()).ok()?;
    let walks = Walks::new(level, goal, to, is_team);
    let about = || format!("{about:?} {trip:?}\n{route:?}\n{level:?}");
    let least = walks.least_cost(30_000)?;
    let is_least = |cost: Option<f64>| match (cost, least) {
        (Some(cost), Some(least)) => (cost - least).abs() <= 1e-11 * least,
        _ => cost == least,
    };
    assert!(is_least(route.cost) && is_least(route.cost_bound), "{least:?} {}", about());
    assert_eq!(route.optimal, least.is_some(), "{}", about());
    assert_eq!(route.lower_bound, route.cost.map(|it| it as usize), "{}", about());
    let fewest = route.steps;
    let has_cause = route.findings.iter().any(|it| it.severity == Severity::Error);
    assert_eq!(has_cause, fewest.is_none(), "{}", about());
    assert!(
        route.steps.is_none_or(|steps| walks.can_follow(route.paths(), steps)),
        "replay: {}",
        about()
    );
    Some(fewest)
}

fn route(map: &str) -> Route {
    let level = read("", map).unwrap();
    level.route(level.usual_goal(), Budget::unlimited())
}

fn any_cell(level: &Level, random: &mut Random) -> Pos {
    Pos::new(random.below(level.width()), random.below(level.height()))
}

#[test]
fn each_mechanic_and_their_mixes_match_the_twin() {
    let mut routes = [[0; 2]; MECHANICS];
    for seed in 0..seeds(5000) {
        let random = &mut Random::new(seed);
        let mix = if seed % 4 == 0 {
            1 << random.below(MECHANICS)
        } else {
            (random.below(1 << MECHANICS) & random.below(1 << MECHANICS)) as u64
        };
        let (mates, spending) = (random.pick(&[0, 0, 0, 0, 1, 1, 2]), random.pick(&[0.0, 0.5]));
        let level = random_team_level(random, mix, mates, spending);
        let to = random.chance(0.15).then(|| any_cell(&level, random));
        let goal = if mix & 3 == 3 && random.chance(0.5) {
            Goal::Plates
        } else {
            random.pick(&GOALS[..5])
        };
        if let Some(steps) = assert_like_twin(&level, goal, to, mates > 0, &seed) {
            (0..MECHANICS)
                .filter(|bit| mix >> bit & 1 == 1)
                .for_each(|bit| routes[bit][usize::from(steps.is_some())] += 1);
        }
    }
    assert!(routes.as_flattened().iter().all(|&it| it > 100), "{routes:?}");
}

#[test]
fn keys_gates_switches_and_passages_match_the_twin() {
    let found = (0..seeds(2000)).filter_map(|seed| {
        let random = &mut Random::new(seed);
        assert_like_twin(
            &crate::check::random_level(random),
            random.pick(&GOALS),
            None,
            false,
            &seed,
        )?
    });
    assert!(found.count() > 500);
}

#[test]
fn every_short_corridor_matches_the_twin() {
    for cells in every_filling(b".&_=~aA", 4) {
        let cells = String::from_utf8(cells).unwrap();
        let level = read("", &format!("{}@{}>", &cells[..2], &cells[2..])).unwrap();
        assert_like_twin(&level, Goal::Exit, None, false, &cells).unwrap();
    }
}

/// Wide enough for regions with walks between their ports, and for walks over several tiles.
#[test]
fn things_far_apart_match_the_twin() {
    let found = (0..seeds(150)).filter_map(|seed| {
        let random = &mut Random::new(seed);
        let (width, height, density) =
            (random.between(9, 30), random.between(9, 20), random.pick(&[0.65, 0.8, 1.0]));
        let mut cells: Vec<Pos> =
            (0..width * height).map(|it| Pos::new(it % width, it / width)).collect();
        let spots: Vec<Pos> =
            (0..10).map(|_| cells.swap_remove(random.below(cells.len()))).collect();
        let mut level =
            Builder::new(width, height, |at| spots.contains(&at) || random.chance(density))
                .unwrap();
        level.start(Start::At(spots[0])).exit([spots[1]]);
        match seed % 4 {
            0 => _ = level.moves(Moves::Eight),
            1 => cells
                .iter()
                .step_by(5)
                .for_each(|&at| _ = level.wall_beside(at, gridkeep::level::Direction::East)),
            _ => {}
        }
        for &at in &spots[2..random.between(2, 8)] {
            let name = random.pick(&["a", "b"]);
            match random.below(5) {
                0 | 1 => _ = level.treasure([at]),
                2 | 3 => _ = level.key(name, [at]),
                _ => _ = level.door(Some(Lock::new(name).spends(seed % 3 == 0)), [at]),
            }
        }
        assert_like_twin(&level.build().unwrap(), random.pick(&GOALS[..4]), None, false, &seed)?
    });
    assert!(found.count() > 80);
}

#[test]
fn mazes_with_keys_match_dijkstra() {
    for seed in 0..seeds(120) {
        let random = &mut Random::new(seed);
        let text = key_maze(
            random.pick(&[11, 21, 31]),
            random.between(2, 12),
            random.pick(&[0, 0, 3, 30]),
            random,
        );
        let route = text.parse::<Level>().unwrap().route(Goal::Items, Budget::unlimited());
        assert_eq!((route.steps, route.optimal), (twin::keys_and_doors(&text), true), "{text}");
    }
}

#[test]
fn rooms_of_crates_match_the_twin() {
    let found = (0..seeds(200)).filter_map(|seed| {
        let random = &mut Random::new(seed);
        let mut cells: Vec<u8> = (0..25).map(|_| random.pick(b".......#")).collect();
        [b'_', b'_', b'@']
            .into_iter()
            .zip([random.below(8), random.between(8, 16), random.between(17, 24)])
            .for_each(|(thing, cell)| cells[cell] = thing);
        for _ in 0..3 {
            let cell = 5 * random.between(1, 3) + random.between(1, 3);
            cells[cell] = if cells[cell] == b'@' { b'@' } else { b'&' };
        }
        let map = cells.chunks(5).map(String::from_utf8_lossy).collect::<Vec<_>>().join("/");
        assert_like_twin(&read("", &map).unwrap(), Goal::Plates, None, false, &map)?
    });
    assert!(found.count() > 40);
}

fn assert_field(floor: &[bool], width: usize, from: usize) {
    let (height, mut plain) = (floor.len() / width, vec![0; floor.len()]);
    let is_floor = |at: Pos| floor[at.y * width + at.x];
    let place = |cell: usize| Pos::new(cell % width, cell / width);
    twin::distances(floor, width, from, &mut plain);
    assert!(
        Map::from_fn(width, height, is_floor).unwrap().distances(place(from)).unwrap() == plain,
        "{width} {floor:?}"
    );
    for to in [0, floor.len() / 3, floor.len() - 1].into_iter().filter(|&it| floor[it]) {
        let mut level = Builder::new(width, height, is_floor).unwrap();
        level.start(Start::At(place(from)));
        let route =
            level.build().unwrap().route_for(Trip::to(place(to)), Budget::unlimited()).unwrap();
        assert_eq!(route.steps.map_or(UNREACHED, |it| it as u32), plain[to], "{width} {floor:?}");
        let is_step = |pair: &[Pos]| {
            is_floor(pair[1]) && pair[0].x.abs_diff(pair[1].x) + pair[0].y.abs_diff(pair[1].y) == 1
        };
        assert!(
            route.path().windows(2).all(is_step)
                && route.path().last().is_none_or(|&it| it == place(to))
        );
    }
}

#[test]
fn fields_and_plain_walks_match_breadth_first_search() {
    every_filling(&[0, 1], 12)
        .filter(|it| it[5] == 1)
        .for_each(|cells| assert_field(&Vec::from_iter(cells.iter().map(|&it| it == 1)), 4, 5));
    for_each_level(|_| {
        let random = &mut Random::new(1);
        for (width, &family) in
            SIDES.into_iter().flat_map(|it| Family::ALL.iter().map(move |family| (it, family)))
        {
            let height = random.pick(&SIDES);
            let mut terrain = if family == Family::Noise {
                Terrain::noise(width, height, 0.7, random)
            } else {
                Terrain::new(family, width, height, random)
            };
            let from = random.below(width * height);
            terrain.floor[from] = true;
            assert_field(&terrain.floor, width, from);
        }
    });
}

#[test]
fn a_field_keeps_to_walls_between_cells_and_takes_diagonals() {
    let castle = Castle::new(Family::Caves, 40, 20, &mut Random::new(1));
    let field = Map::from_walls(40, 20, &castle.walls).unwrap().distances(Pos::new(21, 9)).unwrap();
    for cell in (0..800_usize).filter(|&it| it != 9 * 40 + 21) {
        let open = [(1, -1), (2, -40), (4, 1), (8, 40)]
            .into_iter()
            .filter(|it| castle.walls[cell] & it.0 == 0);
        let nearest = open.map(|it| field[cell.wrapping_add_signed(it.1)]).min();
        assert_eq!(field[cell], nearest.unwrap_or(UNREACHED).saturating_add(1));
    }
    let map = Map::from_bytes(3, 2, &[1, 0, 1, 0, 1, 0]).unwrap().with_moves(Moves::Eight);
    assert_eq!(map.distances(Pos::new(0, 0)).unwrap(), [0, UNREACHED, 2, UNREACHED, 1, UNREACHED]);
    assert_eq!(map.distances(Pos::new(1, 0)).unwrap_err().to_string(), "1,0 is a wall");
}

#[test]
fn steps_are_counted_as_the_manual_says() {
    for (map, steps) in
        [("@~~~>", 4), ("@&0>", 3), ("@!?>", 3), ("@~.~~$", 5), ("a.@A>", 6), ("#.#/#>#", 1)]
    {
        assert_eq!(route(map).steps, Some(steps), "{map}");
    }
    let level = read(&rule('%', "role = 'portal'; at = '4,0'"), "@%##.>").unwrap();
    let route = level.route(Goal::Exit, Budget::unlimited());
    assert_eq!((route.steps, route.path().len()), (Some(2), 4));
    assert_eq!(
        route.events().map(|it| (it.step.action, it.steps)).collect::<Vec<_>>(),
        [(Action::Pass, 1)]
    );
}

#[test]
fn a_teammate_holds_a_plate_down() {
    let level = read("", "@_.@.=>").unwrap();
    assert_eq!(assert_like_twin(&level, Goal::Exit, None, true, &"plate"), Some(Some(4)));
    assert_eq!(level.route(Goal::Exit, Budget::unlimited()).lower_bound, None);
    let crowd = read("", "@@@@@@@@@>")
        .unwrap()
        .route_for(Trip::new(Goal::Exit).team(true), Budget::unlimited());
    assert_eq!(
        crowd.unwrap_err().to_string(),
        "the level has 9 starts, and a team has at most 8 players"
    );
}

#[test]
fn with_no_route_the_cause_is_that_of_check() {
    assert_eq!(route("#@.A.a>#").findings[0].code, Code::KeyBehindOwnDoor);
    let report =
        Project::new().to(Pos::new(4, 0)).route("#@.A.a>#".as_bytes()).next().unwrap().unwrap();
    assert!(
        report.to_string().starts_with("<input>: no route\n  No play can reach 4,0.\n"),
        "{report}"
    );
    assert_eq!(report.route().findings[0].code, Code::KeyBehindOwnDoor);
}

#[test]
fn a_search_that_is_cut_short_gives_a_real_route_and_a_true_bound() {
    let random = &mut Random::new(1);
    let mut rows: Vec<String> = (0..20)
        .map(|_| (0..20).map(|_| if random.chance(0.25) { '$' } else { '.' }).collect())
        .collect();
    rows[0].replace_range(..1, "@");
    let level: Level = rows.join("\n").parse().unwrap();
    let route = level.route(Goal::Treasure, Budget::unlimited().with_memory(4 << 20));
    assert!(
        !route.optimal && route.lower_bound < route.steps && route.lower_bound > Some(100),
        "{route:?}"
    );
    assert_eq!(route.findings[0].code, Code::SearchCutShort);
    assert!(
        Walks::new(&level, Goal::Treasure, None, false)
            .can_follow(route.paths(), route.steps.unwrap())
    );
    assert!(!level.route(Goal::Treasure, Budget::time(Duration::ZERO)).optimal);
}

#[test]
fn a_report_gives_the_moves_of_crates_and_the_answer_of_a_contest() {
    let legend: gridkeep::read::Legend =
        include_str!("../../examples/mechanics/gridkeep.toml").parse().unwrap();
    let report =
        Project::new().legend(legend).route("@&._\n....".as_bytes()).next().unwrap().unwrap();
    assert_eq!(report.moves().unwrap(), ["RR"]);
    assert!(
        report
            .to_string()
            .contains("  1. Push the crate at 1,0 east 2 times (step 2).\n  Moves: RR\n"),
        "{report}"
    );
    for (input, answer) in
        [("1 7\nf0.F..1\n", "7\n"), ("2 2\r\n0#\r\n#1\r\n", "-1\n"), ("1 2\n01", "1\n")]
    {
        let report = Project::new().route(input.as_bytes()).next().unwrap().unwrap();
        assert!(report.reading().is_none());
        assert_eq!(report.to_string(), answer);
    }
}
