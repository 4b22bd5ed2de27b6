//! What a problem must tell the judge. Most of it follows from the problem's shape.

use std::collections::HashSet;
use std::time::Duration;

use crate::families::Random;
use crate::judge::runner::{Files, Limits};
use crate::judge::shape::{Case, Edit, MapOptions, Shape, StrictReader};
use crate::read::Dialect;
use crate::report::{Failure, Project, Report, Source};

use super::features;

/// Seeds stay below this, so that every JSON reader holds them exactly.
pub const SEED_LIMIT: u64 = 1 << 53;

/// An input that takes more [work](<dyn Definition>::work) than this takes Python a tenth of a second.
pub(crate) const LIGHT_WORK: usize = 30_000;
/// The designed inputs of middling size. They catch a rule that is wrong only in some pattern of cells.
const VARIED_INPUTS: usize = 40;
/// Some forms of a mistake do no harm in some problems, and would be looked for in vain.
const EXPOSING_PROBES: usize = 1000;
const MOST_WASTED_CELLS: usize = 2_000_000;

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

/// A problem in words. A line break starts a paragraph.
#[derive(Clone, Copy)]
pub(crate) struct Statement {
    pub(crate) rules: &'static str,
    pub(crate) input: &'static str,
    pub(crate) output: &'static str,
    /// An input.
    pub(crate) example: &'static str,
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

    fn statement(&self) -> Option<Statement> {
        None
    }

    fn shape(&self) -> &Shape;

    /// Without one, the shape means nothing, and no input can be made.
    fn has_shape(&self) -> bool {
        true
    }

    /// Without them, each answer is empty and any output is accepted.
    fn has_answers(&self) -> bool {
        true
    }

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

    /// The answer to each case of the input of this name, with its picture.
    fn reports(&self, _input: &[Case], _name: &str) -> Result<Vec<Box<dyn Report>>, Failure> {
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
    fn read(&self, text: &mut StrictReader<'_>) -> Result<Input, Failure> {
        self.shape().read(text)
    }

    /// Named inputs that reach the statement's extremes.
    fn extremes(&self) -> Vec<(&'static str, Input)> {
        self.shape().designed()
    }

    /// Squares of about this side with hardly a wall.
    fn open_maps(&self, side: usize) -> Vec<Input> {
        self.shape().open_maps(side)
    }

    /// About how often a usual solution passes over the cells of a case.
    fn passes(&self, _case: &Case) -> usize {
        1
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
    /// The cases of an input, or the first place where it breaks the statement.
    pub(crate) fn parse(&self, text: &[u8]) -> Result<Input, Failure> {
        let mut reader = StrictReader::new(text);
        let input = self.read(&mut reader)?;
        reader.end()?;
        Ok(input)
    }

    /// About the steps that a usual solution takes.
    pub(crate) fn work(&self, input: &[Case]) -> usize {
        input.iter().map(|case| self.size(std::slice::from_ref(case)) * self.passes(case)).sum()
    }

    /// About the number of cells.
    pub(crate) fn size(&self, input: &[Case]) -> usize {
        let of_case = |case: &Case| match self.has_solver() {
            true => case.block().cells.len(),
            false => self.shape().size(case).max(1),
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

    /// Whether every program with this mistake fails on `input`, whose right output is `answer`.
    pub(crate) fn exposes(&self, input: &[Case], answer: &str, mistake: &Mistake) -> bool {
        let outputs = (mistake.predict)(input);
        !outputs.is_empty() && !outputs.iter().any(|it| self.accepts(input, answer, it))
    }

    /// The extremes, an input that exposes each known mistake, and some with varied answers. They
    /// go from little work to much.
    pub(crate) fn designed(&self) -> Vec<(&'static str, Input)> {
        let mut inputs = self.exposing();
        inputs.extend(self.extremes());
        inputs.extend(self.varied().into_iter().map(|input| ("varied", input)));
        inputs.sort_by_cached_key(|(_, input)| self.work(input));
        inputs
    }

    fn exposing(&self) -> Vec<(&'static str, Input)> {
        let (mut unexposed, mut inputs) = (self.mistakes(), Vec::new());
        for input in self.probes().take(EXPOSING_PROBES) {
            if unexposed.is_empty() {
                break;
            }
            let answer = self.answer(&input).unwrap_or_default();
            let exposed = unexposed.extract_if(.., |it| self.exposes(&input, &answer, it));
            if let Some(mistake) = exposed.last() {
                inputs.push((mistake.code, input));
            }
        }
        inputs
    }

    /// An input whose answer is -1 or 0 once more catches little, so a new answer is looked for,
    /// unless that takes a run of the user's reference.
    fn varied(&self) -> Vec<Input> {
        let (mut random, mut answers, mut inputs) = (Random::new(4), HashSet::new(), Vec::new());
        for index in 0..VARIED_INPUTS {
            let mut chosen = None;
            for _ in 0..8 {
                let input = self.random(MapOptions::default(), 5 + index / 2, &mut random);
                let Some(input) = input.filter(|it| self.work(it) <= LIGHT_WORK) else { continue };
                let is_new =
                    self.info().number.is_none() || answers.insert(self.answer(&input).ok());
                chosen = Some(input);
                if is_new {
                    break;
                }
            }
            // The later ones would be larger still.
            let Some(chosen) = chosen else { break };
            inputs.push(chosen);
        }
        inputs
    }

    /// Small inputs, always the same, that grow slowly.
    pub(crate) fn probes(&self) -> impl Iterator<Item = Input> {
        self.probes_from(0)
    }

    /// The same, but for the first so many, which are the tiniest and tell the least.
    pub(crate) fn probes_from(&self, first: usize) -> impl Iterator<Item = Input> {
        let mut random = Random::new(first as u64);
        let inputs = (first..2000).filter_map(move |index| {
            self.random(MapOptions::default(), 4 + index.isqrt() / 5, &mut random)
        });
        // A shape may allow no small input at all.
        let mut wasted = 0;
        let inputs = inputs.take_while(move |input| {
            let size = self.size(input);
            wasted += if size > LIGHT_WORK { size } else { 0 };
            wasted <= MOST_WASTED_CELLS
        });
        inputs.filter(|input| self.work(input) <= LIGHT_WORK)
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
pub(super) fn solver_input<'a>(input: &'a str, name: &str) -> (Project, Source<'a>) {
    let project = Project::new().contest().time_limit(Duration::MAX);
    (project, Source::stream(input.as_bytes()).named(name))
}

pub(super) fn boxed(
    report: Result<impl Report + 'static, Failure>,
) -> Result<Box<dyn Report>, Failure> {
    Ok(Box::new(report?))
}

pub(super) fn ascii(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).expect("generated inputs are ASCII")
}
