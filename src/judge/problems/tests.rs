use std::collections::HashSet;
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
    assert_eq!(
        problem.parse(text.as_bytes()).map(|it| problem.write(&it)).map_err(|it| it.to_string()),
        Ok(text)
    );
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
        let exposes = |input: &[Case], mistake: &Mistake| {
            problem.exposes(input, &problem.answer(input).unwrap(), mistake)
        };
        let (mistakes, mut exposed) = (problem.mistakes(), HashSet::new());
        for mistake in &mistakes {
            let mut light = inputs.iter().filter(|it| problem.work(it) <= LIGHT_WORK);
            // Some forms of a search's mistake do no harm in some problems.
            if let Some(exposing) = light.find(|it| exposes(it, mistake))
                && exposed.insert(mistake.code)
            {
                let text = shrunk(problem, exposing.clone(), |it| exposes(it, mistake));
                assert!(text.lines().count() <= 16 && text.len() <= 200, "{text}");
            }
        }
        for Mistake { code, .. } in &mistakes {
            assert!(exposed.contains(code), "{}: {code}", problem.info().name);
        }
        inputs.extend((0..40).map(|seed| problem.seeded(options, seed).unwrap()));
        for input in inputs {
            assert_valid(problem, &input);
            let answer = problem.answer(&input).unwrap();
            assert!(problem.accepts(&input, &answer, &answer));
            if problem.work(&input) <= 2000 {
                for report in problem.reports(&input, "a").unwrap() {
                    assert!(report.explain(100).lines().count() > 2);
                }
            }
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
        // These twins try every choice of doors, walls or turns, or every pair of cells.
        let longest = if [9376, 14502, 15683, 7569].contains(&entry.number) { 4 } else { 9 };
        let larger = (0..150)
            .flat_map(|_| problem.random(MapOptions::default(), longest, &mut random).unwrap());
        let mut answers = HashSet::new();
        for case in tiny.chain(larger) {
            let answer = entry.answer(&case);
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
        entry.answer(&named(name, (entry.extremes)())).trim().parse::<i32>().unwrap()
    };
    assert!(answer(1194, "longest-chain") > 6 * 1250);
    assert!(answer(1194, "every-set-of-keys") > 50);
    assert_eq!(answer(7576, "far-corner"), 1998);
    assert_eq!(answer(7576, "most-days"), 500 * 1001 - 1);
    assert_eq!(answer(9376, "most-doors"), 50);
    assert_eq!(answer(11967, "longest-chain"), 10_000);
    assert_eq!(answer(11967, "most-switches"), 10_000);
    assert_eq!(answer(7569, "far-corner"), 297);
    assert_eq!(answer(7569, "most-days"), 50 * 5051 - 1);
    assert_eq!(answer(5427, "far-door"), 998);
    assert!(answer(5427, "most-seconds") > 490_000);
    assert_eq!(answer(3190, "most-seconds"), 10_000);
    assert!(answer(16234, "many-days") > 400);
    assert_eq!(answer(4963, "most-islands"), 625);
}

/// The inputs are samples of the public statements.
#[test]
fn the_references_give_the_published_answers() {
    for (number, input, answer) in [
        (14499, "4 2 0 0 8\n0 2\n3 4\n5 6\n7 8\n4 4 4 1 3 3 3 2\n", "0 0 3 0 0 8 6 3"),
        (3190, "6\n3\n3 4\n2 5\n5 3\n3\n3 D\n15 L\n17 D\n", "9"),
        (16236, "4\n4 3 2 1\n0 0 0 0\n0 0 9 0\n1 2 3 4\n", "14"),
        (16234, "3 5 10\n10 15 20\n20 30 25\n40 22 10\n", "2"),
        (15683, "4 6\n0 0 0 0 0 0\n0 0 0 0 0 0\n0 0 1 0 6 0\n0 0 0 0 0 0\n", "20"),
        (
            5427,
            "2\n4 3\n####\n#*@.\n####\n7 4\n###.###\n#....*#\n#@....#\n.######\n",
            "2 IMPOSSIBLE",
        ),
        (
            17144,
            "7 8 1\n0 0 0 0 0 0 0 9\n0 0 0 0 3 0 0 8\n-1 0 5 0 0 0 22 0\n-1 8 0 0 0 0 0 0\n0 0 0 0 0 10 43 0\n0 0 5 0 15 0 0 0\n0 0 40 0 0 0 20 0\n",
            "188",
        ),
    ] {
        let problem: &dyn Definition =
            &Listed::new(ENTRIES.iter().find(|it| it.number == number).unwrap());
        let found = problem.answer(&problem.parse(input.as_bytes()).unwrap()).unwrap();
        assert!(same_words(&found, answer), "{number}: {found}");
    }
}

#[test]
fn neighbouring_seeds_share_no_case() {
    let chains: HashSet<u64> = (0..100).flat_map(|seed| seeds(seed).take(100)).collect();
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
        "cases until 0 0; W:0..5 H:0..5; table H W 0,1",
        "H:4..9 W:2..9; let R:1..H-3; table H W 0..9,-1; at 0,R -1; at 0,R+1 -1; count -1 2",
        "N:2..6; grid N N .#SEa..f; count SE 2; count a..c,f 0..3; table N N 0..6; count 1..3,5 1..4",
        "L:1..30 M:up,down; list L X:1..40 C:L,D; rising X",
        "let N:1..12; list N X:1..4 Y:1..4; distinct",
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
    let values = |case: Case| HashSet::<&i32>::from_iter(&case.blocks[0].cells).len();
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
        ("grid 2 2 #.; count #S 1", "1:20: this is not a cell of the grid or table above"),
        ("K:1..3; list K X:1..9; rising Y", "1:31: this is not a column of the list above"),
        ("K:4..5; list K X:1..3; rising X", "1:24: no input was found that satisfies"),
        ("C:L,D; grid C C .", "1:13: this name is not known here"),
        ("C:1..3,5", "1:3: these are no choices"),
        ("let A:1..999 B:1..999; N:1..A", "1:1: the numbers of `let` have too many choices"),
        ("cases until; N:1..3", "1:1: this does not say where the cases end"),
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
    assert!(problem.parse(b"2 2\n#S\n..\n2\n1\n2\n").is_ok());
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
        let failure = problem.parse(input.as_bytes()).unwrap_err().to_string();
        assert!(failure.starts_with(place), "{input}: {failure}");
    }
}

#[test]
fn a_hidden_number_is_not_looked_for_without_end() {
    let problem = custom("N:1..2000000000; let A:N..2000000000; grid 1 1 #");
    assert!(problem.parse(b"1\n?\n").unwrap_err().to_string().contains("too many choices"));
}

#[test]
fn ends_hidden_numbers_words_and_rising_columns_are_validated() {
    let problem = custom(
        "cases until 0; N:3..4; let R:0..N-2; table 1 N 0..2; at R,0 1; count 1,2 1..2; list 2 X:1..9 C:L,D; rising X",
    );
    assert_eq!(problem.parse(b"3\n0 1 2\n1 L\n5 D\n0\n").unwrap()[0].numbers[..2], [3, 1]);
    for (input, start) in [
        ("3\n0 1 2\n1 L\n5 D\n", "5:1: found the end of the input"),
        ("3\n0 0 1\n1 L\n5 D\n0\n", "2:1: a condition"),
        ("3\n1 2 2\n1 L\n5 D\n0\n", "2:"),
        ("3\n0 1 2\n1 R\n5 D\n0\n", "3:3: found `R`"),
        ("3\n0 1 2\n5 L\n5 D\n0\n", "4:1: a condition"),
        ("0\n0\n", "2:1:"),
    ] {
        let failure = problem.parse(input.as_bytes()).unwrap_err().to_string();
        assert!(failure.starts_with(start), "{input}: {failure}");
    }
}
