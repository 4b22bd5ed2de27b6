//! `gridkeep._native`. It converts values and shares work among threads; the package beside it gives
//! users their functions and reports.

mod answer;
mod errors;
mod floors;
mod options;
mod questions;
mod tiles;
mod workers;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::answer::Answer;
    #[pymodule_export]
    use super::floors::{distances, label, label_small, spans};
    #[pymodule_export]
    use super::options::Options;
    #[pymodule_export]
    use super::questions::{answers, defend, drafts, verdict, verdicts};
    #[pymodule_export]
    use super::tiles::pack;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_SIDE: usize = gridkeep::MAX_SIDE;
    #[pymodule_export]
    const MAX_CELLS: usize = gridkeep::read::DEFAULT_MAX_CELLS;
}
