//! A report of any kind, in each of its forms.

use gridkeep::report::{Inventory, Picture, Report, RouteReport};
use pyo3::prelude::*;

use crate::errors::{invalid, listed, raised};

const PICTURES: [(&str, Picture); 3] =
    [("svg", Picture::Svg), ("png", Picture::Png), ("html", Picture::Html)];

#[pyclass(frozen, module = "gridkeep._native")]
pub struct Answer(Kind);

enum Kind {
    Report(Box<dyn Report>),
    Route(Box<RouteReport>),
    Inventory(Box<Inventory>),
}

impl Answer {
    pub fn of(report: impl Report + 'static) -> Self {
        Self(Kind::Report(Box::new(report)))
    }

    pub fn of_route(report: RouteReport) -> Self {
        Self(Kind::Route(Box::new(report)))
    }

    pub fn of_inventory(inventory: Inventory) -> Self {
        Self(Kind::Inventory(Box::new(inventory)))
    }

    fn report(&self) -> PyResult<&dyn Report> {
        match &self.0 {
            Kind::Report(report) => Ok(&**report),
            Kind::Route(report) => Ok(&**report),
            Kind::Inventory(_) => Err(invalid("an inventory has no picture")),
        }
    }
}

#[pymethods]
impl Answer {
    fn json(&self, py: Python<'_>) -> String {
        py.detach(|| match &self.0 {
            Kind::Report(report) => report.json(),
            Kind::Route(report) => report.json_with_path(),
            Kind::Inventory(inventory) => inventory.json(),
        })
    }

    fn text(&self, py: Python<'_>) -> String {
        py.detach(|| match &self.0 {
            Kind::Report(report) => report.to_string(),
            Kind::Route(report) => report.to_string(),
            Kind::Inventory(inventory) => inventory.to_string(),
        })
    }

    fn explain(&self, py: Python<'_>, columns: usize) -> PyResult<String> {
        let report = self.report()?;
        Ok(py.detach(|| anstream::adapter::strip_str(&report.explain(columns)).to_string()))
    }

    fn picture(&self, py: Python<'_>, kind: &str) -> PyResult<Vec<u8>> {
        let (report, kind) = (self.report()?, listed("the kind of picture", kind, &PICTURES)?);
        py.detach(|| report.picture(kind)).map_err(raised)
    }
}
