use std::time::{Duration, Instant};

use crate::judge::shrink;
use crate::read::Dialect;

use super::*;

macro_rules! for_each_problem {
    ($test:ident) => {
        $test(&Keys);
        $test(&Defend);
        for dialect in [Dialect::Boj, Dialect::Usaco, Dialect::Ioi, Dialect::Poj] {
            $test(&Rooms(dialect));
        }
    };
}

#[track_caller]
fn assert_valid<P: Statement>(problem: &P, case: &P::Case) {
    let input = problem.input(case);
    assert_eq!(validate(problem, input.as_bytes()).map_err(|it| it.to_string()), Ok(()), "{input}");
}

#[test]
fn every_case_obeys_the_statement_and_has_its_answer_accepted() {
    fn test(problem: &impl Statement) {
        let random = (0..100).map(|seed| seeded_case(problem, Wishes::default(), seed));
        for case in designed_cases(problem).into_iter().map(|(_, case)| case).chain(random) {
            assert_valid(problem, &case);
            assert!(problem.accepts(&case, &problem.answer(&case)));
        }
    }
    for_each_problem!(test);
}

#[test]
fn every_mistake_is_exposed_by_a_designed_case_that_shrinks_within_the_statement() {
    fn test(problem: &impl Statement) {
        let cases = designed_cases(problem);
        for mistake in problem.mistakes() {
            let exposing = cases.iter().find(|(_, case)| mistake.is_exposed_by(problem, case));
            let case =
                exposing.unwrap_or_else(|| panic!("{} slips through", mistake.code)).1.clone();
            let deadline = Instant::now() + Duration::from_secs(600);
            let (small, is_minimal) = shrink::shrink(problem, case, deadline, |smaller| {
                assert_valid(problem, smaller);
                Ok(mistake.is_exposed_by(problem, smaller))
            })
            .unwrap();
            assert!(is_minimal && problem.weight(&small).0 <= 50, "{}", problem.input(&small));
        }
    }
    for_each_problem!(test);
}

#[test]
fn ioi_accepts_any_best_wall_and_usaco_only_one() {
    let castle = crate::families::Castle::from_fn(3, 1, |_, _| true);
    assert!(Rooms(Dialect::Ioi).accepts(&castle, "3 1 1 2 E"));
    assert!(!Rooms(Dialect::Ioi).accepts(&castle, "3 1 1 3 E"));
    assert!(Rooms(Dialect::Usaco).accepts(&castle, "3 1 2 1 1 E"));
    assert!(!Rooms(Dialect::Usaco).accepts(&castle, "3 1 2 1 2 E"));
}

#[test]
fn the_keys_extremes_have_the_answers_that_they_were_drawn_for() {
    let answer =
        |name| Keys.answer(&Keys.extremes().into_iter().find(|it| it.0 == name).unwrap().1);
    assert_eq!(answer("longest-corridor"), "1\n".repeat(4));
    assert_eq!(answer("far-corners"), "2\n".repeat(4));
    assert_eq!(answer("longest-chain"), "27\n".repeat(2));
    assert_eq!(answer("most-passes"), "1\n".repeat(8));
    assert_eq!(answer("every-key-held"), "26\n".repeat(2));
    assert_eq!(answer("every-letter"), "1\n0\n1\n".repeat(26));
}
