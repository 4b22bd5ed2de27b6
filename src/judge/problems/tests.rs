use std::time::{Duration, Instant};

use crate::families::Random;
use crate::judge::analysis::shrink;
use crate::judge::shape::{Block, Case, MapOptions};
use crate::read::Dialect;

use super::*;

fn problems() -> Vec<Box<dyn Definition>> {
    let mut problems: Vec<Box<dyn Definition>> = vec![Box::new(Keys), Box::new(Defend)];
    problems.extend(DIALECTS.map(|(dialect, _)| Box::new(Rooms(dialect)) as _));
    problems.extend(ENTRIES.iter().map(|entry| Box::new(Listed::new(entry)) as _));
    problems
}

fn custom(shape: &str) -> Box<dyn Definition> {
    Box::new(Custom::new(shape).unwrap())
}

#[track_caller]
fn assert_valid(problem: &dyn Definition, input: &[Case]) {
    let text = problem.write(input);
    assert_eq!(problem.validate(text.as_bytes()).map_err(|it| it.to_string()), Ok(()), "{text}");
}

/// The text of the shrunk input. Every input on the way must be valid.
fn shrunk(
    problem: &dyn Definition,
    input: Input,
    mut fails: impl FnMut(&[Case]) -> bool,
) -> String {
    let deadline = Instant::now() + Duration::from_secs(3600);
    let found = shrink(problem, input, deadline, |smaller| {
        assert_valid(problem, smaller);
        Ok(fails(smaller))
    });
    let (small, is_minimal) = found.unwrap();
    assert!(is_minimal);
    problem.write(&small)
}

fn named<T>(name: &str, extremes: Vec<(&str, T)>) -> T {
    extremes.into_iter().find(|&(known, _)| known == name).map(|(_, input)| input).unwrap()
}

#[test]
fn designed_and_random_inputs_are_valid_and_each_mistake_is_exposed_and_shrunk() {
    for problem in problems() {
        let (problem, options) = (&*problem, MapOptions::default());
        let mut inputs: Vec<Input> = problem.designed().into_iter().map(|(_, it)| it).collect();
        for mistake in problem.mistakes() {
            let exposing =
                inputs.iter().find(|it| problem.exposes(it, &mistake)).expect(mistake.code);
            let text = shrunk(problem, exposing.clone(), |it| problem.exposes(it, &mistake));
            assert!(text.lines().count() <= 16 && text.len() <= 200, "{text}");
        }
        inputs.extend((0..100).map(|seed| problem.seeded(options, seed).unwrap()));
        for input in inputs {
            assert_valid(problem, &input);
            let answer = problem.answer(&input).unwrap();
            assert!(!answer.is_empty() && problem.accepts(&input, &answer, &answer));
        }
        for seed in 0..10 {
            let text = problem.seeded(options, seed).map(|it| problem.write(&it));
            assert_eq!(problem.seeded_text(options, seed), text);
        }
    }
}

#[test]
fn ioi_accepts_any_best_wall_and_usaco_only_one() {
    let input = [Case::new(&[3, 1], Block::from_bytes(3, &[15; 3]))];
    let accepts = |dialect, output| {
        Rooms(dialect).accepts(&input, &Rooms(dialect).answer(&input).unwrap(), output)
    };
    assert!(accepts(Dialect::Ioi, "3 1 1 2 E"));
    assert!(!accepts(Dialect::Ioi, "3 1 1 3 E"));
    assert!(accepts(Dialect::Usaco, "3 1 2 1 1 E"));
    assert!(!accepts(Dialect::Usaco, "3 1 2 1 2 E"));
}

#[test]
fn the_keys_extremes_have_the_answers_that_they_were_drawn_for() {
    let answer = |name| Keys.answer(&named(name, Keys.extremes())).unwrap();
    assert_eq!(answer("longest-corridor"), "1\n".repeat(8));
    assert_eq!(answer("far-corners"), "2\n".repeat(8));
    assert_eq!(answer("longest-chain"), "27\n".repeat(16));
    assert_eq!(answer("most-passes"), "1\n".repeat(16));
    assert_eq!(answer("every-key-held"), "26\n".repeat(16));
    assert_eq!(answer("every-letter"), "1\n0\n1\n".repeat(26));
}

#[test]
fn every_reference_of_the_catalogue_agrees_with_its_plain_twin() {
    for entry in &ENTRIES {
        let (problem, mut random) = (Listed::new(entry), Random::new(5));
        let tiny = problem.extremes().into_iter().filter(|&(name, _)| name == "tiny");
        let tiny = tiny.flat_map(|(_, input)| input).step_by(3);
        // These twins try every choice of doors or walls.
        let longest = if [9376, 14502].contains(&entry.number) { 5 } else { 9 };
        let larger = (0..150)
            .flat_map(|_| problem.random(MapOptions::default(), longest, &mut random).unwrap());
        let mut answers = std::collections::HashSet::new();
        for case in tiny.chain(larger) {
            let answer = (entry.solve)(&case);
            assert_eq!(answer, (entry.plain)(&case), "{}: {case:?}", entry.number);
            answers.insert(answer);
        }
        assert!(answers.len() >= 3, "the cases of {} are dull: {answers:?}", entry.number);
    }
}

#[test]
fn the_catalogues_extremes_have_the_answers_that_they_were_drawn_for() {
    let answer = |number, name| {
        let entry = ENTRIES.iter().find(|it| it.number == number).unwrap();
        (entry.solve)(&named(name, (entry.extremes)())).trim().parse::<i32>().unwrap()
    };
    assert!(answer(1194, "longest-chain") > 6 * 1250);
    assert!(answer(1194, "every-set-of-keys") > 50);
    assert_eq!(answer(7576, "far-corner"), 1998);
    assert_eq!(answer(7576, "most-days"), 500 * 1001 - 1);
    assert_eq!(answer(9376, "most-doors"), 50);
    assert_eq!(answer(11967, "longest-chain"), 10_000);
    assert_eq!(answer(11967, "most-switches"), 10_000);
}

#[test]
fn neighbouring_seeds_share_no_case() {
    let chains: std::collections::HashSet<u64> =
        (0..100).flat_map(|seed| seeds(seed).take(100)).collect();
    assert_eq!(chains.len(), 100 * 100);
}

#[test]
fn every_case_and_every_edit_of_a_shape_keeps_the_shape() {
    for shape in [
        "H:3..9 W:3..9; grid H W #.SE; count S 1; count E 0..2; border #",
        "cases 2..4; N:1..6\ngrid N N .#; at 0,0 .; at N-1,N-1 .",
        "H:1..7 W:H..9 K:0..5; table H W -1,0,5..9; count -1 0..K; list K X:0..W Y:0..H",
        "N:2..5 T:-5..5; grid 2*N+1 N a..e; table N N 0..1000000000; Q:1..4; list Q A:1..N B:A..N; distinct",
        "grid 12 6 .RGB",
        "A:1..1000000000 B:1..A",
    ] {
        let problem = custom(shape);
        let random = (0..40).map(|seed| problem.seeded(MapOptions::default(), seed).unwrap());
        let inputs = Vec::from_iter(problem.designed().into_iter().map(|(_, it)| it).chain(random));
        assert!(inputs.len() > 60, "{shape}");
        for input in &inputs {
            assert_valid(&*problem, input);
        }
        for input in inputs.into_iter().rev().take(10) {
            let text = shrunk(&*problem, input, |_| true);
            assert!(text.len() < 90, "{text}");
        }
    }
}

#[test]
fn a_large_number_shrinks_to_its_threshold_in_few_runs() {
    let (problem, mut runs) = (custom("table 2 2 0..1000000000"), 0);
    let is_large = |input: &[Case]| input[0].blocks[0].cells[3] >= 123_456_789;
    let (_, input) = problem.designed().into_iter().rfind(|(_, it)| is_large(it)).unwrap();
    let text = shrunk(&*problem, input, |smaller| {
        runs += 1;
        is_large(smaller)
    });
    assert_eq!(text, "0 0\n0 123456789\n");
    assert!(runs < 1000, "{runs}");
}

#[test]
fn wide_ranges_are_used_in_full_and_large_cases_are_few() {
    let cases = |shape| custom(shape).designed().into_iter().flat_map(|(_, input)| input);
    assert!(
        cases("L:1..1000000000 K:1..5; list K x:1..L").any(|it| it.numbers[0] == 1_000_000_000)
    );
    let values =
        |case: Case| std::collections::HashSet::<&i32>::from_iter(&case.blocks[0].cells).len();
    assert_eq!(cases("table 30 30 0..1000000").map(values).max(), Some(900));
    assert!(cases("cases 1..100; grid 400 400 .#").count() < 80);
    assert!(Custom::new("cases 50..100; grid 1000 1000 .#").is_err());
}

#[test]
fn a_mistake_in_a_shape_is_shown_where_it_is() {
    for (shape, start) in [
        (
            "H:1..9; gird H H #.",
            "1:9: this line of the shape is not understood: expected one like `grid H W #.SE`",
        ),
        ("H:1..9\ngrid H W #.", "2:8: this name is not known here"),
        ("H:9..1", "1:3: this range is empty"),
        ("H:1..9 H:1..9", "1:8: this name is taken"),
        ("H:1..9; count S 1", "1:9: this condition has nothing to apply to"),
        ("grid 2 2 #.; count S 1", "1:20: this is not a cell of the grid or table above"),
        ("grid 2 2 0,1", "1:10: a grid's cells have no commas"),
        ("N:1..3; grid N N/0 .", "1:18: this divides by zero"),
        ("grid 2 2 #.S; count S 5", "1:15: no input was found that satisfies"),
        ("H:1..2; grid H H #S; border #; count S 1", "1:32: no input was found that satisfies"),
        ("grid 9999 9999 #.", "1:1: no input was found that satisfies"),
        ("N:1..9; cases 1..3", "1:9: `cases` must be the shape's first line"),
    ] {
        let failure = Custom::new(shape).err().unwrap().to_string();
        assert!(failure.starts_with(start), "{shape}: {failure}");
    }
}

#[test]
fn a_violation_of_a_shape_is_shown_where_it_is() {
    let problem =
        custom("H:2..3 W:2..3; grid H W #.S; count S 1; at 0,0 #; K:0..2; list K X:1..W; distinct");
    assert!(problem.validate(b"2 2\n#S\n..\n2\n1\n2\n").is_ok());
    for (input, place) in [
        ("2 4\n", "1:3:"),
        ("2 2\n#S\n.x\n0\n", "3:2:"),
        ("2 2\n#S\n.\n0\n", "3:2:"),
        ("2 2\n#S\nS.\n0\n", "3:1:"),
        ("2 2\n.S\n..\n0\n", "2:1:"),
        ("2 2\n#S\n..\n1\n3\n", "5:1:"),
        ("2 2\n#S\n..\n2\n1\n1\n", "6:1:"),
        ("2 2\n#S\n..\n0\n\n", "5:1:"),
    ] {
        let failure = problem.validate(input.as_bytes()).unwrap_err().to_string();
        assert!(failure.starts_with(place), "{input}: {failure}");
    }
}
