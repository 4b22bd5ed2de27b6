//! A user's own problem: a shape, and perhaps a reference solution that answers it.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::Cancel;
use crate::families::Random;
use crate::judge::excerpt::excerpt;
use crate::judge::runner::{
    End, Files, LimitSettings, Limits, MOST_OUTPUT, Program, RunOptions, Solution,
};
use crate::judge::shape::{Case, Guarantee, MapOptions, Shape};
use crate::report::Failure;

use super::definition::{Definition, Info, Input, same_words};

const INFO: Info = Info { number: None, name: "custom", summary: "", limits: Limits::new(2, 512) };
/// A reference may be plain and slow.
const REFERENCE_LIMITS: Limits = Limits::new(10, 2048);
/// The answers to inputs up to this long are kept, since shrinking and a class ask for them again.
const LONGEST_KEPT: usize = 1000;

pub(crate) struct Custom {
    shape: Shape,
    /// With the answers that it has given.
    reference: Option<Mutex<(Program, HashMap<String, String>)>>,
}

impl Custom {
    pub(crate) fn new(shape: &str) -> Result<Self, Failure> {
        Ok(Self { shape: Shape::parse(shape, Guarantee::NONE)?, reference: None })
    }

    pub(crate) fn with_reference(
        self,
        solution: Solution<'_>,
        cancel: Cancel,
    ) -> Result<Self, Failure> {
        let Limits { time, memory, .. } = REFERENCE_LIMITS;
        let limits =
            LimitSettings { statement: REFERENCE_LIMITS, time: Some(time), memory: Some(memory) };
        let program =
            Program::prepare(&solution, &limits, cancel).map_err(|it| it.about("the reference"))?;
        Ok(Self { reference: Some(Mutex::new((program, HashMap::new()))), ..self })
    }
}

impl Definition for Custom {
    fn info(&self) -> Info {
        INFO
    }

    fn shape(&self) -> &Shape {
        &self.shape
    }

    fn has_answers(&self) -> bool {
        self.reference.is_some()
    }

    fn accepts(&self, _input: &[Case], answer: &str, output: &str) -> bool {
        !self.has_answers() || same_words(answer, output)
    }

    fn answer(&self, input: &[Case]) -> Result<String, Failure> {
        let Some(reference) = &self.reference else { return Ok(String::new()) };
        let (program, kept) = &mut *reference.lock().unwrap_or_else(PoisonError::into_inner);
        let input = self.write(input);
        let answer = kept.get(&input).cloned().map_or_else(|| ask(program, &input), Ok)?;
        if input.len() + answer.len() <= LONGEST_KEPT {
            kept.insert(input, answer.clone());
        }
        Ok(answer)
    }
}

/// A problem that is known by its samples alone.
pub(crate) struct Shapeless;

impl Definition for Shapeless {
    fn info(&self) -> Info {
        INFO
    }

    fn shape(&self) -> &Shape {
        static NONE: LazyLock<Shape> = LazyLock::new(Shape::none);
        &NONE
    }

    fn has_shape(&self) -> bool {
        false
    }

    fn has_answers(&self) -> bool {
        false
    }

    fn answer(&self, _input: &[Case]) -> Result<String, Failure> {
        Ok(String::new())
    }

    fn extremes(&self) -> Vec<(&'static str, Input)> {
        Vec::new()
    }

    fn open_maps(&self, _side: usize) -> Vec<Input> {
        Vec::new()
    }

    fn random(&self, _: MapOptions, _longest: usize, _: &mut Random) -> Option<Input> {
        None
    }
}

fn ask(reference: &Program, input: &str) -> Result<String, Failure> {
    let (files, time) = (&Files::default(), reference.limits.time);
    let options = RunOptions { files, time, output: MOST_OUTPUT, is_alone: false };
    let run = reference.run(input, &options).map_err(|it| it.about("the reference"))?;
    if run.end == End::Finished {
        return Ok(run.output);
    }
    let mut quote = format!("Input:\n{}", excerpt(input, 20));
    if !run.errors.trim().is_empty() {
        quote += &format!("Its standard error:\n{}", excerpt(&run.errors, 20));
    }
    Err(Failure::new(format!("the reference fails: it {}", run.end.words(reference.limits)))
        .quoting(quote)
        .with_help("mend the reference, or narrow the shape if it need not answer this input"))
}
