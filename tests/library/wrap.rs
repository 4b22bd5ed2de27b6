//! Edges that wrap, against a search that takes its coordinates modulo the sides. Their random mixes
//! with other mechanics are in `mechanics`.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::iter::zip;

use gridkeep::check::Verdict::{Safe, Softlock, Unwinnable};
use gridkeep::check::{Code, Goal};
use gridkeep::internals::Random;
use gridkeep::internals::getters::OfFinding;
use gridkeep::level::{Builder, Direction, Level, Start, Wrap};
use gridkeep::read::{Legend, MemoryFiles};
use gridkeep::report::Project;
use gridkeep::rooms::Map;
use gridkeep::route::UNREACHED;
use gridkeep::{Budget, Moves, Pos};

use crate::mechanics::{assert_verdict, read, rule};
use crate::seeds;

#[derive(Clone, Debug)]
struct Torus {
    width: usize,
    height: usize,
    wrap: Wrap,
    moves: Moves,
    walls: BTreeSet<Pos>,
    /// Each as the cell that it is north or east of, and whether it is north.
    fences: BTreeSet<(Pos, bool)>,
}

impl Torus {
    fn random(random: &mut Random) -> Self {
        let (width, height) = (random.pick(&[1, 2, 3, 4, 5, 9, 66]), random.between(1, 5));
        let wrap = random.pick(&[Wrap::X, Wrap::Y, Wrap::Both]);
        let moves = random.pick(&[Moves::Four, Moves::Four, Moves::Eight]);
        let (walls, fences) = Default::default();
        let mut torus = Self { width, height, wrap, moves, walls, fences };
        let solid = random.pick(&[0.3, 0.6]);
        let has_fences = moves == Moves::Four && width.min(height) > 2 && random.chance(0.7);
        for at in torus.cells() {
            if random.chance(solid) {
                torus.walls.insert(at);
            }
            if has_fences && random.chance(0.4) {
                torus.fences.insert((at, random.chance(0.5)));
            }
        }
        torus
    }

    fn cells(&self) -> Vec<Pos> {
        (0..self.width * self.height).map(|it| Pos::new(it % self.width, it / self.width)).collect()
    }

    fn steps_from(&self, at: Pos) -> Vec<Pos> {
        let mut found = Vec::new();
        for (dx, dy) in (0..9).map(|it| (it % 3 - 1, it / 3 - 1)) {
            let (x, y) = (at.x as isize + dx, at.y as isize + dy);
            let to = Pos::new(
                x.rem_euclid(self.width as isize) as usize,
                y.rem_euclid(self.height as isize) as usize,
            );
            let is_off = self.wrap == Wrap::Y && to.x as isize != x
                || self.wrap == Wrap::X && to.y as isize != y;
            let fence = (if dx > 0 || dy < 0 { at } else { to }, dx == 0);
            let is_move = to != at && (self.moves == Moves::Eight || dx * dy == 0);
            if is_move && !is_off && !self.walls.contains(&to) && !self.fences.contains(&fence) {
                found.push(to);
            }
        }
        found
    }

    fn distances(&self, from: Pos) -> HashMap<Pos, usize> {
        let (mut steps, mut queue) = (HashMap::from([(from, 0)]), VecDeque::from([from]));
        while let Some(at) = queue.pop_front() {
            for to in self.steps_from(at) {
                if !steps.contains_key(&to) {
                    steps.insert(to, steps[&at] + 1);
                    queue.push_back(to);
                }
            }
        }
        steps
    }

    fn areas(&self) -> Vec<u32> {
        let (mut seen, mut areas) = (self.walls.clone(), Vec::new());
        for at in self.cells() {
            if !seen.contains(&at) {
                let room = self.distances(at);
                areas.push(room.len() as u32);
                seen.extend(room.into_keys());
            }
        }
        areas
    }

    fn without(&self, at: Pos, side: Option<Direction>) -> Self {
        let mut torus = self.clone();
        match side {
            Some(side) => torus.fences.remove(&(at, side == Direction::North)),
            None => torus.walls.remove(&at),
        };
        torus
    }

    fn level(&self, start: Pos, exit: Pos) -> Level {
        let mut level =
            Builder::new(self.width, self.height, |at| !self.walls.contains(&at)).unwrap();
        level
            .wrap(self.wrap)
            .moves(self.moves)
            .start(Start::At(start))
            .exit([exit])
            .treasure([exit]);
        for &(at, is_north) in &self.fences {
            level.wall_beside(at, if is_north { Direction::North } else { Direction::East });
        }
        level.build().unwrap()
    }
}

#[test]
fn every_question_goes_over_the_edge() {
    for seed in 0..seeds(300) {
        let random = &mut Random::new(seed);
        let mut torus = Torus::random(random);
        let [start, exit] = [(); 2].map(|()| random.pick(&torus.cells()));
        torus.walls.retain(|&at| at != start && at != exit);
        let (level, steps) = (torus.level(start, exit), torus.distances(start));
        for goal in [Goal::Exit, Goal::Treasure] {
            assert_eq!(
                level.route(goal, Budget::unlimited()).steps,
                steps.get(&exit).copied(),
                "{seed}"
            );
        }
        assert_eq!(level.keys().answer.reachable_cells, steps.len(), "{seed}");
        let field: Vec<u32> = torus
            .cells()
            .iter()
            .map(|at| steps.get(at).map_or(UNREACHED, |&it| it as u32))
            .collect();
        assert_eq!(Map::from(&level).distances(start).unwrap(), field, "{seed}");

        let report = level.check(Goal::Exit, Budget::unlimited());
        assert_eq!(report.verdict == Safe, steps.contains_key(&exit), "{seed}");
        let repair = report.findings.iter().flat_map(|it| zip(it.repair(), it.repair_sides()));
        let repaired = repair.fold(torus.clone(), |torus, (at, side)| torus.without(at, side));
        assert!(repaired.distances(start).contains_key(&exit), "{seed}");

        let (rooms, areas) = (level.rooms(), torus.areas());
        assert_eq!(rooms.areas, areas, "{seed}");
        if torus.width < 10 {
            let sides = [None, Some(Direction::North), Some(Direction::East)];
            let walls = torus
                .cells()
                .into_iter()
                .flat_map(|at| sides.map(|side| (at, torus.without(at, side))));
            let joining = walls.filter(|(_, opened)| opened.areas().len() < areas.len());
            let best = joining.map(|(at, opened)| opened.distances(at).len()).max();
            assert_eq!(rooms.best_wall.map(|wall| wall.merged), best, "{seed}");
        }
    }
}

#[test]
fn crates_slides_and_rides_go_over_the_edge() {
    let hazard = rule('x', "role = 'hazard'");
    for (wrap, map, verdict) in [
        ("x", "@#>", Safe),
        ("y", "@#>", Unwinnable),
        ("y", "@/#/>", Safe),
        ("both", "@##/###/>#.", Safe),
        ("x", "0>#@&", Safe),
        ("x", "~>#@~", Safe),
        ("x", "⇒>#@⇒", Safe),
        ("x", "x#@~/###>", Unwinnable),
        ("x", "~~~/@#>", Softlock),
        // From outside there is no way in by an edge that wraps.
        ("x", "###/.>./###", Unwinnable),
    ] {
        assert_verdict(&format!("wrap = '{wrap}'\n{hazard}"), map, verdict);
    }
    let report = read("wrap = 'x'", "~~~/@#>").unwrap().check(Goal::Exit, Budget::unlimited());
    assert_eq!(report.findings[0].code, Code::EndlessLoop);
}

#[test]
fn each_map_of_a_world_wraps_for_itself() {
    let legend = format!("wrap = 'x'\n{}", rule('1', "role = 'portal'; map = 'b.txt'; at = '0,0'"));
    let files = MemoryFiles::new().with("a.txt", "@#1\n###\n").with("b.txt", ".##>\n####\n");
    let project = Project::in_files(files).legend(legend.parse::<Legend>().unwrap());
    let report = project.check_level(project.world(&["a.txt"]).unwrap()).unwrap();
    assert_eq!(report.verdict(), Safe);
}

#[test]
fn a_narrow_map_wraps_or_is_refused() {
    let corridor = |wrap| {
        let mut level = Builder::new(5, 1, |at| (1..4).contains(&at.x)).unwrap();
        level.wrap(wrap).exit([Pos::new(2, 0)]);
        level
    };
    let verdict =
        |level: Builder| level.build().unwrap().check(Goal::Exit, Budget::unlimited()).verdict;
    assert_eq!(verdict(corridor(Wrap::X)), Safe);
    assert_eq!(verdict(corridor(Wrap::Y)), Unwinnable, "nobody comes in by an edge that wraps");

    let mut level = corridor(Wrap::Y);
    level.belt(Pos::new(1, 0), Direction::North);
    assert!(level.build().unwrap_err().to_string().contains("north and south edges are too close"));
}

#[test]
fn tiles_that_touch_over_the_edge_are_one_door() {
    let door = rule('D', "role = 'door'; needs = 'a'; spend = true; join = true");
    assert_verdict(&format!("wrap = 'x'\n{door}"), "D@a#>D", Safe);
}
