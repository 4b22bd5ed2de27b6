//! Levels that are seen from the side, against the twin that plays them frame by frame.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use gridkeep::check::{Code, Goal, Play, Report, Verdict};
use gridkeep::internals::getters::OfLevel;
use gridkeep::internals::twin::{SideGame, SideReplay};
use gridkeep::internals::{Platformer, Random, with_outline};
use gridkeep::level::{Builder, Ground, Level, Lock, Need, Passage, Player, Start};
use gridkeep::{Budget, Pos};

use crate::{every_filling, seeds};

/// Larger games are left out.
const MOST_STATES: usize = 100_000;
/// A few levels take long to explain. Only what is found by then is compared.
const PATIENCE: Duration = Duration::from_millis(500);
/// A flight is followed for each order in which it can touch doors, and portals with needs.
const MOST_FORKS: usize = 4;

/// Each character stands for a thing, as [`Sketch::build`] has it.
const GROUND: &str = "=-|^*";
const SHAPES: &str = "/\\SZrrpPhlL";
const LOCKS: &str = "aabAABGs";
const DEVICES: &str = "tTNkEoOF!";

/// A level as text, from which it can be built again with another player.
#[derive(Clone, Debug)]
struct Sketch {
    rows: Vec<String>,
    player: Player,
    goal: Goal,
    /// Settles what the characters leave open, such as the corners of shapes.
    seed: u64,
}

fn pick(random: &mut Random, characters: &str) -> u8 {
    random.pick(characters.as_bytes())
}

/// Mostly on the lattice or close to it, where mistakes are.
fn length(random: &mut Random, least: f64, most: f64) -> f64 {
    let step = random.pick(&[0.5, 0.25, 0.0625, 0.0137]);
    least + step * random.below(((most - least) / step) as usize + 1) as f64
}

fn random_player(random: &mut Random, is_agile: bool) -> Player {
    let size = (
        random.pick(&[0.25, 0.5, 0.6, 0.75, 0.75, 1.0, 1.0, 1.3]),
        random.pick(&[0.3, 0.5, 0.75, 0.9, 0.95, 1.0, 1.0, 1.5, 2.0]),
    );
    let mut player = Player::new(size, length(random, 0.5, 2.7), length(random, 0.5, 3.2));
    let chance = if is_agile { 0.4 } else { 0.06 };
    if random.chance(chance) {
        player.air_jumps = random.pick(&[1, 1, 2]);
        player.jump_height = length(random, 0.3, 1.3);
        player.jump_distance = length(random, 0.25, 1.5);
    }
    player.can_cut = random.chance(chance);
    player.wall_jump = random.chance(chance);
    if random.chance(chance) {
        player.grace = length(random, 0.1, 1.0);
    }
    if random.chance(chance) {
        player.max_fall = Some(length(random, 0.6, 4.0));
    }
    player
}

impl Sketch {
    /// With a few kinds of things out of these.
    fn random(seed: u64, things: &str, is_agile: bool) -> Self {
        let random = &mut Random::new(seed);
        let is_wide = random.chance(0.4);
        let width = if is_wide { random.between(9, 11) } else { random.between(3, 7) };
        let height = random.between(3, if is_wide { 5 } else { 7 });
        let (rock, floor) = (random.pick(&[0.05, 0.15, 0.3]), random.pick(&[1.0, 1.0, 1.0, 0.7]));
        let mut cells = vec![vec![b'.'; width]; height];
        for x in 0..width {
            let ground = random.pick(&[1, 1, 1, 2, 2, 3, 4]).min(height - 1);
            let has_floor = random.chance(floor);
            for (y, row) in cells.iter_mut().enumerate() {
                if if y + ground >= height { has_floor } else { random.chance(rock) } {
                    row[x] = b'#';
                }
            }
        }
        let goal = random.pick(&[Goal::Exit, Goal::Exit, Goal::Exit, Goal::Treasure, Goal::Items]);
        let mut wanted = Vec::new();
        for _ in 0..if things.is_empty() { 0 } else { random.between(1, 4) } {
            let thing = pick(random, things);
            wanted.extend(vec![thing; random.between(1, 2)]);
            wanted.extend(match thing {
                b'A' | b'E' => &b"a"[..],
                b'B' | b'k' => b"b",
                b'G' => b"ab",
                b's' => b"D",
                b't' => b"T",
                b'T' | b'N' => b"t",
                _ => b"",
            });
        }
        wanted.extend(if goal == Goal::Exit { &b"$>@"[..] } else { b"$$@" });
        let (mut taken, mut forks) = (Vec::new(), 0);
        for thing in wanted {
            let mut at = (0, 0);
            // Most things lie on the ground, and some are set into it.
            for _ in 0..20 {
                at = (random.below(width), random.below(height));
                let is_on_ground = cells.get(at.1 + 1).is_some_and(|row| row[at.0] == b'#');
                let is_free = cells[at.1][at.0] == b'.';
                if !taken.contains(&at) && (is_free && is_on_ground || random.chance(0.15)) {
                    break;
                }
            }
            // A start that is high up makes more levels winnable, and more falls final.
            if thing == b'@' && random.chance(0.6) {
                let mut places = (0..width * (height - 1)).map(|it| (it % width, it / width));
                let is_open =
                    |&(x, y): &(usize, usize)| cells[y][x] == b'.' && cells[y + 1][x] == b'#';
                at = places.find(is_open).unwrap_or(at);
            }
            let (x, y) = at;
            let more = if b"|ABGDTN=-".contains(&thing) { random.pick(&[0, 0, 1, 2]) } else { 0 };
            let is_upright = thing == b'|' || !b"=-".contains(&thing) && random.chance(0.6);
            for step in 0..=more {
                let at = if is_upright { (x, y.saturating_sub(step)) } else { (x + step, y) };
                let is_fork = b"ABGDTNF".contains(&thing);
                forks += usize::from(is_fork);
                let is_allowed = !is_fork || forks <= MOST_FORKS;
                if is_allowed && at.0 < width && (step == 0 || !taken.contains(&at)) {
                    cells[at.1][at.0] = thing;
                    taken.push(at);
                }
            }
        }
        let rows = cells.into_iter().map(|row| String::from_utf8(row).unwrap()).collect();
        let mut sketch = Self { rows, player: random_player(random, is_agile), goal, seed };
        // A flight that can touch two keys with needs in turn for ever is followed until the budget ends.
        sketch.player.wall_jump &= sketch.rows.concat().matches('k').count() < 2;
        sketch
    }

    fn has_any(&self, characters: &str) -> bool {
        self.rows.iter().any(|row| row.contains(|it| characters.contains(it)))
    }

    fn has_doors_or_needs(&self) -> bool {
        self.has_any("ABGDTNkEF")
    }

    /// `None` if the player does not fit at the start.
    fn build(&self) -> Option<Level> {
        let (width, height) = (self.rows[0].len(), self.rows.len());
        let cell = |at: Pos| self.rows[at.y].as_bytes()[at.x];
        let cells = (0..width * height).map(|it| Pos::new(it % width, it / width));
        let floor = Vec::from_iter(cells.clone().filter(|&at| cell(at) != b'#'));
        let mut level = Builder::new(width, height, |at| cell(at) != b'#').unwrap();
        let random = &mut Random::new(!self.seed);
        level.side_view(self.player).restart(random.chance(0.05));
        let (spends, has_outlines) = (random.chance(0.6), random.chance(0.25));
        let (mut switched, mut toggled) = (Vec::new(), Vec::new());
        for at in cells.clone() {
            let (left, top) = (at.x as f64, at.y as f64);
            let (right, bottom) = (left + 1.0, top + 1.0);
            let (x, y) = (left + length(random, 0.0, 0.75), top + length(random, 0.0, 0.75));
            let (far_x, far_y) = (x + length(random, 0.1, 1.2), y + length(random, 0.1, 0.8));
            let rectangle = [(x, y), (far_x, y), (far_x, far_y), (x, far_y)];
            let peak = (random.pick(&[left, left + 0.5, right]), bottom - length(random, 0.3, 2.5));
            let triangle = [(left, bottom), peak, (right, bottom)];
            let is_outlined = has_outlines && random.chance(0.7);
            let mut add = |level: &mut Builder| match cell(at) {
                b'@' => _ = level.start(Start::At(at)),
                b'>' => _ = level.exit([at]),
                b'$' => _ = level.treasure([at]),
                b'^' => _ = level.hazard(at),
                b'!' => _ = level.checkpoint([at]),
                b'=' => _ = level.ground(&Ground::Platform, [at]),
                b'-' => _ = level.ground(&Ground::DropPlatform, [at]),
                b'|' => _ = level.ground(&Ground::Ladder, [at]),
                b'*' => _ = level.ground(&Ground::Spring(length(random, 0.5, 4.0)), [at]),
                b'/' => {
                    _ = level
                        .polygon(&Ground::Solid, &[(left, bottom), (right, top), (right, bottom)])
                }
                b'\\' => {
                    _ = level
                        .polygon(&Ground::Solid, &[(left, bottom), (left, top), (right, bottom)])
                }
                b'S' => _ = level.polygon(&Ground::Solid, &triangle),
                b'Z' => _ = level.polygon(&Ground::Solid, &[(left, top), (right, y), (x, bottom)]),
                b'r' => _ = level.polygon(&Ground::Solid, &rectangle),
                b'h' => {
                    _ = level.polygon(&Ground::Hazard, random.pick(&[&triangle[..], &rectangle]))
                }
                b'l' => _ = level.polygon(&Ground::Ladder, &rectangle),
                b'p' => _ = level.polygon(&Ground::Platform, &[(left, bottom), (far_x, peak.1)]),
                b'P' => {
                    _ = level
                        .polygon(&Ground::DropPlatform, random.pick(&[&triangle[..], &rectangle]))
                }
                b'L' => {
                    let mut offset = || random.pick(&[0.0, 0.0, 1.0, -1.0, -2.0, 1.3, -0.4]);
                    let path = vec![(offset(), offset()), (offset(), offset())];
                    level.polygon(&Ground::Lift(path), &rectangle);
                }
                b'a' => _ = level.key("a", [at]),
                b'b' => _ = level.key("b", [at]),
                b'A' => _ = level.door(Some(Lock::new("a").spends(spends)), [at]),
                b'B' => _ = level.door(Some(Lock::new("b")), [at]),
                b'D' => switched.push(level.door(None, [at])),
                b'T' => toggled.push(level.door(None, [at])),
                b'G' => _ = level.gate(random_need(random), spends, [at]),
                b'N' => _ = level.gate(Need::Not("t".into()), false, [at]),
                b'k' => _ = level.keys_needing("a", 1, random_need(random), [at]),
                b'E' => _ = level.exit_needing(random_need(random), [at]),
                kind @ (b'o' | b'O' | b'F') => {
                    let is_forced = kind == b'O' || kind == b'F' && random.chance(0.5);
                    let mut passage =
                        Passage::default().forced(is_forced).one_way(random.chance(0.6));
                    if kind == b'F' {
                        passage = passage.needs(random_need(random));
                    }
                    level.passage(at, random.pick(&floor), passage);
                }
                _ => {}
            };
            if is_outlined { with_outline(&mut level, &rectangle, add) } else { add(&mut level) }
        }
        for at in cells {
            match cell(at) {
                b's' => _ = level.switch("s", [at], &switched),
                b't' => _ = level.toggle("t", [at], &toggled),
                _ => {}
            }
        }
        level.build().ok()
    }
}

fn random_need(random: &mut Random) -> Need {
    let [a, b, t] = ["a", "b", "t"].map(Need::one);
    match random.below(8) {
        0 | 1 => a,
        2 => b,
        3 => Need::Count("a".into(), 2),
        4 => Need::All(vec![a, b]),
        5 => Need::Any(vec![b, a]),
        6 => Need::Any(vec![t, a]),
        _ => Need::Any(vec![Need::Not("t".into()), b]),
    }
}

/// The twin must allow each press, and end each frame in the same place.
fn replay(twin: &SideGame<'_>, play: &Play) -> SideReplay {
    let replay = twin.replay(play.frames.iter().map(|it| it.press));
    assert_eq!(replay.feet[0], play.start);
    for (number, frame) in play.frames.iter().enumerate() {
        let (before, after) = (replay.feet[number], replay.feet.get(number + 1));
        assert_eq!(after, Some(&frame.feet), "frame {number}, {} from {before:?}", frame.press);
    }
    replay
}

/// The verdict, unless the level cannot be built, or is too large or too slow.
fn compare(sketch: &Sketch) -> Option<Verdict> {
    let (level, goal) = (sketch.build()?, sketch.goal);
    let twin = SideGame::new(&level, goal, MOST_STATES)?;
    let (started, verdict) = (Instant::now(), twin.verdict());
    let report = level.check(goal, Budget::time(PATIENCE));
    let is_cut_short = started.elapsed() >= PATIENCE;
    // A door that is shut over the far end of a portal, or one that could shut around the player.
    let says = |words| report.findings.iter().any(|it| it.message.contains(words));
    let has_no_rule = says("leaves no room") || says("both a toggle and a key");
    if report.verdict == Verdict::Undecided && (is_cut_short || has_no_rule) {
        return None;
    }
    if let Some(play) = &report.winning_play {
        assert!(replay(&twin, play).wins, "the winning play does not win");
    }
    if let Some(play) = &report.losing_play {
        assert!(replay(&twin, play).is_stuck, "the losing play does not lose");
    }
    assert_eq!(report.verdict, verdict, "{:?}", report.findings);
    if is_cut_short {
        return Some(verdict);
    }
    let route = level.route(goal, Budget::unlimited());
    if let Some(play) = route.play() {
        assert!(replay(&twin, play).wins && route.optimal, "the route does not win");
    }
    assert_eq!(route.steps, twin.fewest_frames(), "the fewest frames");
    assert_eq!(level.verdict(goal), verdict, "without the evidence");
    assert_eq!(report.winning_play.is_some(), verdict != Verdict::Unwinnable);
    assert_eq!(report.losing_play.is_some(), verdict == Verdict::Softlock);

    let (collected, touched) = (level.keys().answer.collected, twin.touched_treasure());
    assert!(collected >= touched, "`keys` has {collected} treasures, and the twin {touched}");
    if !sketch.has_doors_or_needs() {
        // An exit ends a play, but not what `keys` counts.
        if goal != Goal::Exit || verdict == Verdict::Unwinnable {
            assert_eq!(collected, touched, "the treasure of `keys`");
        }
        expect_progress(sketch, &twin, &report);
    }
    Some(verdict)
}

/// The jump that a finding asks for must lead to a new item, or to a new place to stand or bounce.
fn expect_progress(sketch: &Sketch, twin: &SideGame<'_>, report: &Report) {
    let is_about_a_jump = |code| matches!(code, Code::JumpTooHigh | Code::JumpTooFar);
    for finding in report.findings.iter().filter(|it| is_about_a_jump(it.code)) {
        if finding.message.starts_with("there is no way back") {
            // That jump leads to where the player has been.
            continue;
        }
        let (_, need) = finding.message.split_once("would have to be ").unwrap();
        let mut stronger = sketch.clone();
        match need.split([' ', ',']).collect::<Vec<_>>()[..] {
            [height, "cells", "high", "and", distance, "long", ..] => {
                stronger.player.jump_height = height.parse().unwrap();
                stronger.player.jump_distance = distance.parse().unwrap();
            }
            [height, "cells", "high", ..] => stronger.player.jump_height = height.parse().unwrap(),
            [distance, ..] => stronger.player.jump_distance = distance.parse().unwrap(),
            [] => unreachable!(),
        }
        let level = stronger.build().unwrap();
        let Some(after) = SideGame::new(&level, sketch.goal, MOST_STATES) else { continue };
        // The finding is about one jump. With it, the player may miss a ledge on their way there.
        let (touched, places) = (twin.touched(), twin.footholds());
        let is_progress =
            after.touched().iter().any(|it| !touched.contains(it)) || after.footholds() != places;
        assert!(is_progress, "no progress: {}", finding.message);
    }
}

/// Shows every level on which the two differ. Each verdict must turn up.
fn compare_all(sketches: impl Iterator<Item = Sketch>) {
    let (mut verdicts, mut failures) = (Vec::new(), 0);
    for sketch in sketches {
        match catch_unwind(AssertUnwindSafe(|| compare(&sketch))) {
            Ok(verdict) => verdicts.extend(verdict),
            Err(_) => {
                let Sketch { rows, player, goal, seed } = sketch;
                eprintln!("seed {seed}, {goal}, {player:?}\n{}", rows.join("\n"));
                failures += 1;
            }
        }
    }
    let all = [Verdict::Safe, Verdict::Softlock, Verdict::Unwinnable];
    let counts = all.map(|verdict| verdicts.iter().filter(|&&it| it == verdict).count());
    eprintln!("{counts:?} levels are {all:?}");
    assert_eq!(failures, 0);
    assert!(!counts.contains(&0));
}

/// Each test has seeds of its own.
fn compare_random(test: u64, usual: u64, things: &str, is_agile: bool) {
    compare_all(
        (0..seeds(usual)).map(|seed| Sketch::random(test * 1_000_000 + seed, things, is_agile)),
    );
}

#[test]
fn every_way_to_jump_agrees_with_the_twin() {
    compare_random(1, 50, "^#", true);
}

#[test]
fn platforms_ladders_hazards_and_springs_agree_with_the_twin() {
    compare_random(2, 50, &format!("{GROUND}!"), false);
}

#[test]
fn slopes_lifts_and_shapes_off_the_grid_agree_with_the_twin() {
    compare_random(3, 50, SHAPES, false);
}

#[test]
fn keys_doors_and_switches_agree_with_the_twin() {
    compare_random(4, 50, LOCKS, false);
}

#[test]
fn toggles_needs_portals_and_checkpoints_agree_with_the_twin() {
    compare_random(5, 50, &format!("{DEVICES}^A"), false);
}

#[test]
fn all_of_them_together_agree_with_the_twin() {
    compare_random(6, 50, &[GROUND, GROUND, SHAPES, LOCKS, DEVICES].concat(), true);
}

#[test]
fn a_losing_play_goes_on_until_its_toggle_cannot_be_flipped_back() {
    let things = format!("{DEVICES}^A");
    for seed in [5_000_999, 5_007_864, 5_009_406] {
        assert_eq!(compare(&Sketch::random(seed, &things, false)), Some(Verdict::Softlock));
    }
}

#[test]
fn the_jump_that_a_finding_names_is_the_one_that_was_tried() {
    let things = format!("{GROUND}!");
    for seed in [2_001_714, 2_002_577, 2_005_274] {
        assert_eq!(compare(&Sketch::random(seed, &things, false)), Some(Verdict::Unwinnable));
    }
}

#[test]
fn every_tiny_map_agrees_with_the_twin() {
    let player = Player::new((0.75, 0.9), 0.9, 0.75);
    compare_all(every_filling(b".#=|^", 4).map(|cells| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|it| char::from(cells[it]));
        let rows = vec![format!("@{a}>"), format!("#{b}{c}"), format!("#{d}#")];
        Sketch { rows, player, goal: Goal::Exit, seed: 0 }
    }));
}

#[test]
fn the_levels_of_the_benchmark_are_mostly_safe() {
    let random = &mut Random::new(6);
    let runs = (0..20).map(|_| Platformer::run(200, 16, random).level().verdict(Goal::Exit));
    let safe = runs.filter(|&it| it == Verdict::Safe).count();
    assert!((12..20).contains(&safe), "{safe}");
    assert_eq!(Platformer::storeys(60, 200, random).level().verdict(Goal::Exit), Verdict::Safe);
    let short = Platformer::run(40, 16, random).level();
    let twin = SideGame::new(&short, Goal::Exit, usize::MAX).unwrap();
    assert_eq!(short.verdict(Goal::Exit), twin.verdict());
}
