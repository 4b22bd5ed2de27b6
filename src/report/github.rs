//! The commands by which a workflow of GitHub's puts a message on a file.

use std::fmt;

use crate::check::Severity;
use crate::read::Spot;
use crate::text::printable;

/// It is shown as one line, with its ending.
pub(super) struct Annotation<'a> {
    pub(super) severity: Severity,
    pub(super) code: &'a str,
    pub(super) file: &'a str,
    pub(super) spot: Option<&'a Spot>,
    pub(super) message: &'a str,
}

impl fmt::Display for Annotation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |text: &str| printable(text).replace('%', "%25");
        let property = |value: &str| text(value).replace(':', "%3A").replace(',', "%2C");
        let file = self.file.strip_prefix("./").unwrap_or(self.file);
        write!(f, "::{} title=gridkeep ({}),file={}", self.severity, self.code, property(file))?;
        if let Some(Spot { line, column, .. }) = self.spot {
            write!(f, ",line={line},col={column}")?;
        }
        // The log shows the message alone.
        writeln!(f, "::{}: {}", text(file), text(self.message))
    }
}
