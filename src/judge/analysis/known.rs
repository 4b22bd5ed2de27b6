//! Names a program's mistake, if a known one predicts what it prints.
//!
//! One matching output proves little, since many wrong rules give the same small number. So a
//! mistake must predict the output on several inputs where it differs from the truth, on several
//! where it does not, on one that tells it from each other mistake still in question, and on all
//! that the program has already been seen to print.
//!
//! Two mistakes predict an output together where only one of them changes it. Where both do, it may
//! be that each adds its own error.

use std::sync::Arc;
use std::time::Instant;

use crate::judge::problems::{Input, Mistake, same_words};
use crate::judge::runner::End;
use crate::judge::shape::Case;
use crate::judge::submission::{Submission, TestCase, TestResult, Verdict};
use crate::report::Failure;

use super::{Diagnosis, Evidence, LARGE};

const EXPOSING_PROBES: usize = 6;
const HARMLESS_PROBES: usize = 3;
/// After looking at this many probes, outputs that were had before will do.
const CHOOSY_PROBES: usize = 600;
/// Rules that agree on this many probes are as good as one.
const RIVAL_PROBES: usize = 250;
/// Wrong rules are played slowly, so passed inputs larger than this are not used to rule them out.
const MOST_REMEMBERED_CELLS: usize = 200;

/// The outputs that a program may give for a case. None at all means that it depends on details.
type Prediction<'a> = &'a dyn Fn(&TestCase) -> Vec<String>;

pub(super) struct Observations<'a> {
    submission: Submission<'a>,
    mistakes: Vec<Mistake>,
    /// The program's runs, which all came to their end. The failing one is the last at first.
    seen: Vec<TestResult>,
    deadline: Instant,
}

fn fits(seen: &TestResult, predict: Prediction<'_>) -> bool {
    let outputs = predict(&seen.case);
    outputs.is_empty() || outputs.iter().any(|output| same_words(output, &seen.run.output))
}

impl<'a> Observations<'a> {
    pub(super) fn new(evidence: &Evidence<'a>) -> Self {
        let mut all = Self::of(*evidence.submission, evidence.failed, evidence.deadline);
        let is_useful = |seen: &&TestResult| {
            let cells = evidence.submission.problem.size(&seen.case.cases);
            seen.run.end == End::Finished && (1..=MOST_REMEMBERED_CELLS).contains(&cells)
        };
        all.seen.splice(..0, evidence.others.iter().filter(is_useful).cloned());
        all
    }

    /// With no run but the one that `failed`.
    pub(super) fn of(submission: Submission<'a>, failed: &TestResult, deadline: Instant) -> Self {
        let cells = submission.problem.size(&failed.case.cases);
        let is_usable = failed.verdict == Verdict::WrongAnswer && (1..=LARGE).contains(&cells);
        let mistakes = if is_usable { submission.problem.mistakes() } else { Vec::new() };
        Self { submission, mistakes, seen: vec![failed.clone()], deadline }
    }

    pub(super) fn one_mistake(&mut self) -> Result<Option<Diagnosis>, Failure> {
        let mistakes = std::mem::take(&mut self.mistakes);
        let mut found = None;
        'mistakes: for (index, mistake) in mistakes.iter().enumerate() {
            let predict = |case: &TestCase| (mistake.predict)(&case.cases);
            if !self.is_explained_by(&predict) || !self.is_borne_out(mistake, &predict)? {
                continue;
            }
            for rival in mistakes[index..].iter().filter(|rival| rival.code != mistake.code) {
                let mut probes = self.submission.problem.probes().take(RIVAL_PROBES);
                if self.is_explained_by(&|case| (rival.predict)(&case.cases))
                    && let Some(input) = probes.find(|it| differ(mistake, rival, it))
                    && !self.comes_true(&self.case(input)?, &predict)?
                {
                    continue 'mistakes;
                }
            }
            found = Some(Diagnosis::new(mistake.code, mistake.description));
            break;
        }
        self.mistakes = mistakes;
        Ok(found)
    }

    pub(super) fn two_mistakes(&mut self) -> Result<Vec<Diagnosis>, Failure> {
        let mut mistakes = std::mem::take(&mut self.mistakes);
        // One mistake seldom undoes another, so each is harmless on nearly all cases that pass.
        mistakes.retain(|mistake| {
            let passed = self.seen.iter().filter(|seen| seen.passes());
            passed.filter(|seen| self.exposes(&seen.case, mistake)).nth(3).is_none()
        });
        for (index, first) in mistakes.iter().enumerate() {
            for second in mistakes[..index].iter().filter(|it| it.code != first.code) {
                for adds in [true, false] {
                    let predict = |case: &TestCase| together(case, [first, second], adds);
                    let explains =
                        |seen: &TestResult| !seen.passes() && !predict(&seen.case).is_empty();
                    if self.is_explained_by(&predict)
                        && self.seen.iter().any(explains)
                        && self.is_borne_out(first, &predict)?
                        && self.is_borne_out(second, &predict)?
                    {
                        return Ok([second, first]
                            .map(|it| Diagnosis::new(it.code, it.description))
                            .into());
                    }
                }
            }
        }
        Ok(Vec::new())
    }

    fn case(&self, input: Input) -> Result<Arc<TestCase>, Failure> {
        TestCase::new(self.submission.problem, input).map(Arc::new)
    }

    fn exposes(&self, case: &TestCase, mistake: &Mistake) -> bool {
        self.submission.problem.exposes(&case.cases, &case.answer, mistake)
    }

    fn is_explained_by(&self, predict: Prediction<'_>) -> bool {
        Instant::now() < self.deadline && self.seen.iter().rev().all(|seen| fits(seen, predict))
    }

    /// Runs the program once more, and remembers what it printed.
    fn comes_true(
        &mut self,
        case: &Arc<TestCase>,
        predict: Prediction<'_>,
    ) -> Result<bool, Failure> {
        if Instant::now() >= self.deadline {
            return Ok(false);
        }
        let result = self.submission.run(case)?;
        if result.run.end != End::Finished {
            return Ok(false);
        }
        let is_true = fits(&result, predict);
        self.seen.push(result);
        Ok(is_true)
    }

    /// Whether the prediction holds on new inputs that expose `mistake`, and on some that do not. Their
    /// outputs are as varied as can be found.
    fn is_borne_out(
        &mut self,
        mistake: &Mistake,
        predict: Prediction<'_>,
    ) -> Result<bool, Failure> {
        let (mut exposing, mut harmless, mut outputs) = (0, 0, Vec::new());
        for (index, input) in self.submission.problem.probes_from(200).enumerate() {
            let wants_harmless = harmless < HARMLESS_PROBES && index < CHOOSY_PROBES;
            if exposing == EXPOSING_PROBES && !wants_harmless || Instant::now() >= self.deadline {
                break;
            }
            let case = self.case(input)?;
            let pair = (case.answer.clone(), predict(&case));
            if pair.1.is_empty() || index < CHOOSY_PROBES && outputs.contains(&pair) {
                continue;
            }
            let (count, most) = match self.exposes(&case, mistake) {
                true => (&mut exposing, EXPOSING_PROBES),
                false => (&mut harmless, HARMLESS_PROBES),
            };
            if *count < most {
                if !self.comes_true(&case, predict)? {
                    return Ok(false);
                }
                *count += 1;
                outputs.push(pair);
            }
        }
        // Countless mistakes make a program print one thing, whatever its input.
        let varies = self.seen.iter().any(|it| it.run.output != self.seen[0].run.output);
        Ok(varies && 2 * exposing >= EXPOSING_PROBES)
    }
}

fn differ(a: &Mistake, b: &Mistake, input: &[Case]) -> bool {
    let (a, b) = ((a.predict)(input), (b.predict)(input));
    !a.is_empty() && !b.is_empty() && !a.iter().any(|output| b.contains(output))
}

/// What a program with both mistakes prints, word by word. With `adds`, two errors in a number add up.
fn together(case: &TestCase, mistakes: [&Mistake; 2], adds: bool) -> Vec<String> {
    let [first, second] = mistakes.map(|mistake| (mistake.predict)(&case.cases));
    let is_right =
        |outputs: &[String]| !outputs.is_empty() && outputs.iter().all(|it| *it == case.answer);
    if is_right(&first) {
        return second;
    } else if is_right(&second) {
        return first;
    }
    match (&first[..], &second[..]) {
        ([first], [second]) => Vec::from_iter(merged(&case.answer, first, second, adds)),
        _ => Vec::new(),
    }
}

/// The right output with the errors of both others, if that can be told.
fn merged(right: &str, first: &str, second: &str, adds: bool) -> Option<String> {
    let [right, first, second] =
        [right, first, second].map(|it| Vec::from_iter(it.split_whitespace()));
    if first.len() != right.len() || second.len() != right.len() {
        return None;
    }
    let number = |word: &str| word.parse::<i64>().ok().filter(|&it| it >= 0);
    let mut words = Vec::new();
    for ((right, first), second) in right.into_iter().zip(first).zip(second) {
        words.push(if first == right {
            second.to_owned()
        } else if second == right {
            first.to_owned()
        } else if adds {
            (number(first)? + number(second)? - number(right)?).to_string()
        } else {
            return None;
        });
    }
    Some(words.join(" "))
}
