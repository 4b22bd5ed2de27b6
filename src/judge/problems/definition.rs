//! What a problem must tell the judge. Most of it follows from the problem's shape.

use std::time::Duration;

use crate::families::Random;
use crate::judge::runner::{Files, Limits};
use crate::judge::shape::{Case, Edit, MapOptions, Shape, StrictReader};
use crate::read::Dialect;
use crate::report::{Failure, Project, Report, Source};

use super::features;

/// Seeds stay below this, so that every JSON reader holds them exactly.
pub const SEED_LIMIT: u64 = 1 << 53;

/// The cases of one input file. Most problems have just one.
pub(crate) type Input = Vec<Case>;

#[derive(Clone, Copy)]
pub(crate) struct Info {
    /// At BOJ. A user's own problem has none.
    pub(crate) number: Option<u32>,
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) limits: Limits,
}

/// A wrong rule that people program, and what a program with it prints.
pub(crate) struct Mistake {
    /// Variants of one mistake share their code.
    pub(crate) code: &'static str,
    pub(crate) description: &'static str,
    pub(crate) predict: Prediction,
}

/// The outputs that a program may give. None at all means that it depends on details.
type Prediction = Box<dyn Fn(&[Case]) -> Vec<String>>;

impl Mistake {
    /// A mistake for each mutation of each of the `known`, which have a code and a description too.
    pub(super) fn variants<Mutation: Copy + 'static>(
        known: impl Iterator<Item = (&'static str, &'static str, &'static [Mutation])>,
        predict: impl Fn(Mutation, &[Case]) -> Vec<String> + Copy + 'static,
    ) -> Vec<Self> {
        let mut variants = Vec::new();
        for (code, description, mutations) in known {
            for &mutation in mutations {
                let predict = Box::new(move |input: &[Case]| predict(mutation, input));
                variants.push(Self { code, description, predict });
            }
        }
        variants
    }
}

pub(crate) trait Definition: Send + Sync {
    fn info(&self) -> Info;

    fn shape(&self) -> &Shape;

    /// The right output. Only a user's reference fails to give one.
    fn answer(&self, input: &[Case]) -> Result<String, Failure>;

    fn accepts(&self, _input: &[Case], answer: &str, output: &str) -> bool {
        same_words(answer, output)
    }

    fn mistakes(&self) -> Vec<Mistake> {
        Vec::new()
    }

    /// Whether gridkeep has a command for it, which takes maps of any size and explains its answers.
    fn has_solver(&self) -> bool {
        false
    }

    /// That command's report on each map of an input.
    fn reports(&self, _input: &str) -> Result<Vec<Box<dyn Report>>, Failure> {
        Ok(Vec::new())
    }

    fn dialect(&self) -> Option<Dialect> {
        None
    }

    /// Those that the statement lets a program use instead of its streams.
    fn files(&self) -> Files {
        Files::default()
    }

    fn write(&self, input: &[Case]) -> String {
        self.shape().write(input)
    }

    /// Takes one input from `text`, or fails where it first breaks the statement.
    fn read(&self, text: &mut StrictReader<'_>) -> Result<(), Failure> {
        self.shape().read(text)
    }

    /// Named inputs that reach the statement's extremes.
    fn extremes(&self) -> Vec<(&'static str, Input)> {
        self.shape().designed()
    }

    /// An input with sides up to `longest`, unless the options give a size. Only that may fail.
    fn random(&self, options: MapOptions, longest: usize, random: &mut Random) -> Option<Input> {
        self.shape().random(options, longest, random)
    }

    /// The same as text. A problem with a solver writes it directly, since its maps may be huge.
    fn random_text(
        &self,
        options: MapOptions,
        longest: usize,
        random: &mut Random,
    ) -> Option<String> {
        self.random(options, longest, random).map(|input| self.write(&input))
    }

    /// Ways to shrink an input that stay within the statement, the boldest first.
    fn edits<'a>(&'a self, input: &'a [Case]) -> Vec<Edit<'a, Input>> {
        self.shape().edits(input)
    }

    /// What sets a case apart, in words that follow "only", the most particular first.
    fn case_features(&self, case: &Case) -> Vec<String> {
        features::of_grids(self.shape(), case, "")
    }
}

impl dyn Definition + '_ {
    pub(crate) fn validate(&self, text: &[u8]) -> Result<(), Failure> {
        let mut reader = StrictReader::new(text);
        self.read(&mut reader)?;
        reader.end()
    }

    /// About the number of cells.
    pub(crate) fn size(&self, input: &[Case]) -> usize {
        let of_case = |case: &Case| match self.has_solver() {
            true => case.block().cells.len(),
            false => self.shape().weight(case).size.max(1),
        };
        input.iter().map(of_case).sum()
    }

    /// An input has the features of each of its cases.
    pub(crate) fn features(&self, input: &[Case]) -> Vec<String> {
        let mut all = features::present([(input.len() > 1, features::SEVERAL_CASES)]);
        for feature in input.iter().flat_map(|case| self.case_features(case)) {
            if !all.contains(&feature) {
                all.push(feature);
            }
        }
        all
    }

    /// Whether every program with this mistake fails on `input`.
    pub(crate) fn exposes(&self, input: &[Case], mistake: &Mistake) -> bool {
        let outputs = (mistake.predict)(input);
        let is_wrong = |answer: String| !outputs.iter().any(|it| self.accepts(input, &answer, it));
        !outputs.is_empty() && self.answer(input).is_ok_and(is_wrong)
    }

    /// The extremes, and an input that exposes each known mistake, from small to large.
    pub(crate) fn designed(&self) -> Vec<(&'static str, Input)> {
        let mut inputs: Vec<(&str, Input)> = Vec::new();
        for mistake in self.mistakes() {
            if !inputs.iter().any(|(_, input)| self.exposes(input, &mistake))
                && let Some(input) = self.probes().find(|it| self.exposes(it, &mistake))
            {
                inputs.push((mistake.code, input));
            }
        }
        inputs.extend(self.extremes());
        inputs.sort_by_cached_key(|(_, input)| self.size(input));
        inputs
    }

    /// Small inputs, always the same, that grow slowly.
    pub(crate) fn probes(&self) -> impl Iterator<Item = Input> {
        let mut random = Random::new(0);
        (0..2000_usize).filter_map(move |index| {
            self.random(MapOptions::default(), 4 + index.isqrt() / 5, &mut random)
        })
    }

    pub(crate) fn seeded(&self, options: MapOptions, seed: u64) -> Option<Input> {
        let (longest, mut random) = longest_side(seed);
        self.random(options, longest, &mut random)
    }

    pub(crate) fn seeded_text(&self, options: MapOptions, seed: u64) -> Option<String> {
        let (longest, mut random) = longest_side(seed);
        self.random_text(options, longest, &mut random)
    }
}

/// Most inputs are small, because most faults show in small inputs and those run fastest.
fn longest_side(seed: u64) -> (usize, Random) {
    let mut random = Random::new(seed % SEED_LIMIT);
    (random.pick(&[5, 6, 8, 8, 10, 12, 15, 20, 30, usize::MAX]), random)
}

/// `seed`, and a chain of others that each replay the rest. Chains from two seeds have nothing in common.
pub(crate) fn seeds(seed: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(seed % SEED_LIMIT), |&seed| {
        let mut random = Random::new(seed | SEED_LIMIT);
        // Twelve digits are few enough to copy.
        Some(random.below(1_000_000) as u64 * 1_000_000 + random.below(1_000_000) as u64)
    })
}

pub(crate) fn same_words(a: &str, b: &str) -> bool {
    a.split_whitespace().eq(b.split_whitespace())
}

/// What a problem with a solver needs to give its reports.
pub(super) fn solver_input(input: &str) -> (Project, Source<'_>) {
    let project = Project::new().contest().time_limit(Duration::MAX);
    (project, Source::stream(input.as_bytes()).named("the failing input"))
}

pub(super) fn boxed(
    report: Result<impl Report + 'static, Failure>,
) -> Result<Box<dyn Report>, Failure> {
    Ok(Box::new(report?))
}

pub(super) fn ascii(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).expect("generated inputs are ASCII")
}
