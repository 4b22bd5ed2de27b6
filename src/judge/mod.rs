//! Judges solutions to grid problems, and makes and validates their inputs.
//!
//! It needs the `cli` feature. **This is no sandbox**: a program that is judged can do whatever its
//! caller can.
//!
//! ```
//! use gridkeep::judge::{Generator, Problem};
//!
//! let defend = Problem::find("defend").unwrap();
//! let input = Generator::new(defend.clone()).input(7)?;
//! defend.validate(input.as_bytes())?;
//! # Ok::<(), gridkeep::report::Failure>(())
//! ```

// `testing` runs cases until one fails, and `analysis` then shrinks the input and looks for the cause.
mod analysis;
mod excerpt;
mod generator;
mod grades;
mod judgement;
mod judging;
mod package;
mod problem;
mod problems;
mod runner;
mod samples;
mod shape;
mod statement;
mod submission;
mod testing;

pub use crate::families::Family as Style;
pub use generator::Generator;
pub use grades::Grades;
pub use judgement::Judgement;
pub use judging::Judge;
pub use package::Package;
pub use problem::Problem;
pub use problems::SEED_LIMIT;
pub use runner::Solution;
pub use statement::Statement;
