//! The answer to one case of a problem that the judge knows.

use std::fmt;

use serde_json::json;

use crate::draw::scenes::marked::MarkedGrid;
use crate::draw::{Caption, Scene};
use crate::report::json;
use crate::report::origin::Origin;

use super::report::Contents;

pub(crate) struct MarkedReport {
    origin: Origin,
    /// Why the answer is what it is.
    summary: String,
    grid: MarkedGrid,
}

impl MarkedReport {
    /// For the case at `index` of so many.
    pub(crate) fn new(
        file: &str,
        index: usize,
        cases: usize,
        summary: String,
        grid: MarkedGrid,
    ) -> Self {
        let label = (cases > 1).then(|| format!("case {}", index + 1));
        Self { origin: Origin { label, ..Origin::new(file.into(), index) }, summary, grid }
    }
}

impl fmt::Display for MarkedReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_caption(f)
    }
}

impl Contents for MarkedReport {
    fn origin(&self) -> &Origin {
        &self.origin
    }

    fn caption(&self) -> Caption {
        Caption { summary: vec![self.summary.clone()], ..Caption::default() }
    }

    fn scene(&self) -> Box<dyn Scene + '_> {
        Box::new(&self.grid)
    }

    fn json(&self) -> String {
        json::of_map(&self.origin, None, (&self.grid).size(), json!({ "summary": self.summary }))
    }
}
