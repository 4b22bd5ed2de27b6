//! `gridkeep._native`. It converts values and shares work among threads; the package beside it gives
//! users their functions and reports.

mod answer;
mod arrays;
mod errors;
mod floors;
mod options;
mod paths;
mod questions;
mod quick;
mod tiles;
mod workers;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::answer::Answer;
    #[pymodule_export]
    use super::floors::{distances, label, label_many, rooms, rooms_many, spans, spans_many};
    #[pymodule_export]
    use super::options::Options;
    #[pymodule_export]
    use super::paths::{CellMaker, Path, least_costs, many_paths, path};
    #[pymodule_export]
    use super::questions::{answers, defend, drafts};
    #[pymodule_export]
    use super::quick::{quick, quick_many};
    #[pymodule_export]
    use super::tiles::pack;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_SIDE: usize = gridkeep::MAX_SIDE;
    #[pymodule_export]
    const MAX_CELLS: usize = gridkeep::read::DEFAULT_MAX_CELLS;
}
