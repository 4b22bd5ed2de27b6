//! The arguments that choose a problem, for `judge`, `gen` and `validate`.

use std::hash::{BuildHasher, RandomState};

use gridkeep::judge::{Problem, SEED_LIMIT};
use gridkeep::report::Failure;

use crate::dialect::Dialect;

#[derive(clap::Args)]
pub struct Statement {
    /// The problem
    #[arg(value_enum, ignore_case = true)]
    problem: ProblemName,

    /// For rooms: the judge whose header and output to follow [default: boj]
    #[arg(long, value_enum, ignore_case = true)]
    dialect: Option<Dialect>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ProblemName {
    Keys,
    Rooms,
    Defend,
}

impl Statement {
    pub fn problem(&self) -> Result<Problem, Failure> {
        match (self.problem, self.dialect) {
            (ProblemName::Rooms, dialect) => Ok(Problem::rooms(dialect.unwrap_or_default().into())),
            (_, Some(_)) => Err(Failure::new("only rooms has a --dialect")),
            (ProblemName::Keys, None) => Ok(Problem::KEYS),
            (ProblemName::Defend, None) => Ok(Problem::DEFEND),
        }
    }
}

pub fn seed(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&seed| seed < SEED_LIMIT).ok_or("expected a whole number below 2^53")
}

/// Short enough to type.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}
