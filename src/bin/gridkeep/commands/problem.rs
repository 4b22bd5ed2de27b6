//! The arguments that choose a problem, for `judge`, `gen` and `validate`.

use std::ffi::{OsStr, OsString};
use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gridkeep::Cancel;
use gridkeep::judge::{Problem, SEED_LIMIT, Solution};
use gridkeep::report::Failure;

use crate::dialect::Dialect;
use crate::inputs;

/// More than any shape has.
const MOST_SHAPE_BYTES: u64 = 1 << 16;
const WAYS_TO_JUDGE: &str = "Any problem can be judged by examples with --samples FOLDER, or by the form of its input with --shape, and then with or without a --reference";

#[derive(clap::Args)]
pub struct ProblemArgs {
    /// The problem: one of these, or a BOJ number from `gridkeep judge --list`
    #[arg(required = true, ignore_case = true, value_parser = Names)]
    problem: Option<String>,

    /// For rooms: the judge whose header and output to follow [default: boj]
    #[arg(long, value_enum, ignore_case = true)]
    dialect: Option<Dialect>,

    /// For custom: the lines that describe the input, such as "H:1..9 W:1..9; grid H W #.", or a file of them
    #[arg(long, value_name = "TEXT_OR_FILE")]
    shape: Option<String>,
}

/// Lists the problems for the help and for completions, but takes any number.
#[derive(Clone)]
struct Names;

impl Names {
    fn all() -> impl Iterator<Item = PossibleValue> {
        let names = ["keys", "rooms", "defend", "custom"].map(PossibleValue::new);
        let numbers =
            Problem::numbers().map(|number| PossibleValue::new(&*number.to_string().leak()));
        names.into_iter().chain(numbers)
    }
}

impl TypedValueParser for Names {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        match value.to_str().map(str::parse::<u64>) {
            Some(Ok(number)) => Ok(number.to_string()),
            _ => PossibleValuesParser::new(Self::all()).parse_ref(command, argument, value),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Self::all()))
    }
}

/// A reference is a file, or a command whose words are split and quoted as in a shell.
pub fn words_of(reference: &Path) -> Result<Vec<OsString>, Failure> {
    if reference.is_file() {
        return Ok(vec![Path::new(".").join(reference).into()]);
    }
    // A backslash separates the folders of Windows.
    let text = reference.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let words = shlex::split(&text)
        .ok_or_else(|| Failure::new("--reference has a quote that is not closed"))?;
    Ok(words.into_iter().map(OsString::from).collect())
}

impl ProblemArgs {
    /// The file of the shape, if it has one.
    pub fn file(&self) -> Option<&Path> {
        self.shape.as_deref().map(Path::new)
    }

    pub fn listed(&self) -> Option<Problem> {
        Problem::find(&self.problem.as_deref()?.to_lowercase())
    }

    /// The problem. A custom one cannot answer its inputs.
    pub fn get(&self) -> Result<Problem, Failure> {
        let listed = self.listed();
        if listed.is_some() && self.shape.is_some() {
            return Err(Failure::new("only the problem custom has a --shape"));
        }
        match self.dialect {
            Some(dialect) => listed
                .and_then(|problem| problem.in_dialect(dialect.into()))
                .ok_or_else(|| Failure::new("only rooms has a --dialect")),
            None => listed.map_or_else(|| self.custom(), Ok),
        }
    }

    /// The problem to judge by, or to make a test set of. A custom one is answered by its `reference`.
    pub fn with_answers(
        &self,
        reference: Option<&Path>,
        has_samples: bool,
        cancel: Cancel,
    ) -> Result<Problem, Failure> {
        let has_nothing_else =
            self.shape.is_none() && self.dialect.is_none() && reference.is_none();
        if has_samples && has_nothing_else && self.listed().is_none() {
            return Ok(Problem::unknown());
        }
        let problem = self.get()?;
        let Some(reference) = reference else { return Ok(problem) };
        let words = words_of(reference)?;
        let is_source = words.len() == 1 && Solution::is_source(reference);
        let solution =
            if is_source { Solution::Source(reference) } else { Solution::Command(&words) };
        problem.with_reference(solution, cancel)
    }

    fn custom(&self) -> Result<Problem, Failure> {
        let Some(given) = self.shape.as_deref() else {
            let message = match self.problem.as_deref().filter(|it| it.parse::<u64>().is_ok()) {
                Some(number) => format!("problem {number} is not in the catalogue, which `gridkeep judge --list` shows"),
                None => "the problem custom needs --shape TEXT_OR_FILE, the lines that describe its input".into(),
            };
            return Err(Failure::new(format!("{message}. {WAYS_TO_JUDGE}")));
        };
        // The text of a shape has a space or a range, as the name of a file seldom has.
        let is_text = given.trim().is_empty() || given.contains([' ', ':']);
        if is_text && !Path::new(given).is_file() {
            return Problem::custom(given).map_err(|failure| failure.about("--shape"));
        }
        let mut text = String::new();
        let mut decoded = encoding_rs_io::DecodeReaderBytes::new(
            inputs::open(Path::new(given))?.take(MOST_SHAPE_BYTES),
        );
        decoded
            .read_to_string(&mut text)
            .map_err(|error| Failure::new(format!("cannot be read: {error}")).about(given))?;
        Problem::custom(&text).map_err(|failure| failure.about(given))
    }
}

pub fn seed(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&seed| seed < SEED_LIMIT).ok_or("expected a whole number below 2^53")
}

/// Short enough to type.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}
