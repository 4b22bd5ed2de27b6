//! The arguments that choose a problem, for `judge`, `gen` and `validate`.

use std::hash::{BuildHasher, RandomState};

use crate::dialect::Dialect;
use crate::failure::Failure;
use crate::practice::SEED_LIMIT;

#[derive(clap::Args)]
pub struct Statement {
    /// The problem
    #[arg(value_enum, ignore_case = true)]
    pub problem: ProblemName,

    /// For rooms: the judge whose header and output to follow [default: boj]
    #[arg(long, value_enum, ignore_case = true)]
    dialect: Option<Dialect>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum ProblemName {
    Keys,
    Rooms,
    Defend,
}

impl Statement {
    pub fn dialect(&self) -> Result<Dialect, Failure> {
        match self.dialect {
            Some(_) if self.problem != ProblemName::Rooms => {
                Err(Failure::new("only rooms has a --dialect"))
            }
            dialect => Ok(dialect.unwrap_or_default()),
        }
    }
}

/// Evaluates the expression with `$problem` bound to the statement's [`Problem`](crate::practice::Problem).
macro_rules! with_problem {
    ($statement:expr, $problem:ident => $work:expr) => {{
        use $crate::commands::statement::ProblemName;
        use $crate::practice::{Defend, Keys, Rooms};
        match ($statement.problem, $statement.dialect()?) {
            (ProblemName::Keys, _) => {
                let $problem = &Keys;
                $work
            }
            (ProblemName::Rooms, dialect) => {
                let $problem = &Rooms(dialect);
                $work
            }
            (ProblemName::Defend, _) => {
                let $problem = &Defend;
                $work
            }
        }
    }};
}
pub(super) use with_problem;

pub fn seed(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&seed| seed < SEED_LIMIT).ok_or("expected a whole number below 2^53")
}

/// Short enough to type.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}
