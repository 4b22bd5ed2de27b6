//! Errors, as a person or a script is told them.

use std::fmt::{self, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstyle::Style;
use serde::Serialize;

use crate::check::Severity;
use crate::read::{self, ErrorKind, Spot};
use crate::text::printable;

use super::github::Annotation;
use super::json;

const ERROR: Style = annotate_snippets::renderer::DEFAULT_ERROR_STYLE;
const BOLD: Style = Style::new().bold();

/// Something that stops a map, a file or a whole run from being answered.
///
/// It is shown on one line, without the name of the input. Its texts are safe to print on a terminal.
#[derive(Clone, Debug)]
pub struct Failure(Box<Details>);

#[derive(Clone, Debug, Default)]
struct Details {
    kind: Option<ErrorKind>,
    message: String,
    spot: Option<Spot>,
    input: Option<String>,
    /// The file that the fault is in, if that is not the input.
    file: Option<String>,
    /// What another program said.
    quote: String,
    help: Option<String>,
}

impl Failure {
    /// One with these words alone.
    pub fn new(message: impl ToString) -> Self {
        Self(Box::new(Details { message: printable(&message.to_string()), ..Details::default() }))
    }

    /// Names the input that could not be answered.
    #[must_use]
    pub fn about(mut self, input: &str) -> Self {
        self.0.input = Some(input.into());
        self
    }

    /// The name of that input.
    pub fn input(&self) -> Option<&str> {
        self.0.input.as_deref()
    }

    /// Whether a file or a pipe could not be opened or read, so that its content is not at fault.
    pub fn is_io(&self) -> bool {
        self.0.kind == Some(ErrorKind::Io)
    }

    /// What sort of fault it is, if it is one of reading.
    pub(crate) fn kind(&self) -> Option<ErrorKind> {
        self.0.kind
    }

    /// Where the fault is, unless it has no one place.
    pub(crate) fn spot(&self) -> Option<&Spot> {
        self.0.spot.as_ref()
    }

    /// The line of JSON that stands for an answer, without its ending.
    pub fn json(&self) -> String {
        #[derive(Serialize)]
        struct Object<'a> {
            file: Option<&'a str>,
            error: String,
        }
        json::line(&Object { file: self.0.input.as_deref(), error: self.to_string() })
    }

    /// The same as the annotation of a GitHub workflow, with its line's ending.
    pub fn annotation(&self) -> String {
        let Details { message, spot, input, file, .. } = &*self.0;
        let note = spot.as_ref().map(|spot| format!(": {}", spot.note)).unwrap_or_default();
        let annotation = Annotation {
            severity: Severity::Error,
            code: "unreadable",
            file: file.as_ref().or(input.as_ref()).map_or("", String::as_str),
            spot: spot.as_ref(),
            message: &format!("{message}{note}"),
        };
        annotation.to_string()
    }

    /// Its lines for a terminal, with the spot shown. They have colour codes.
    pub fn explain(&self) -> String {
        let Details { message, spot, input, file, quote, help, .. } = &*self.0;
        let input = input.as_deref().map(printable);
        let mut text = match (spot, file.as_ref().or(input.as_ref())) {
            (Some(spot), Some(file)) => snippet(message, file, spot),
            (None, Some(file)) => format!("{ERROR}error{ERROR:#}{BOLD}: {file}: {message}{BOLD:#}"),
            (_, None) => format!("{ERROR}error{ERROR:#}{BOLD}: {message}{BOLD:#}"),
        };
        text.extend(["\n", quote]);
        if let Some(input) = input.filter(|input| file.as_ref().is_some_and(|it| it != input)) {
            let _ = writeln!(text, "{BOLD}note{BOLD:#}: {input} needs that file");
        }
        if let Some(help) = help {
            let _ = writeln!(text, "{BOLD}help{BOLD:#}: {help}");
        }
        text
    }

    pub(crate) fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = Some(kind);
        self
    }

    /// Gives advice, unless it has some.
    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help.get_or_insert(help.into());
        self
    }

    #[cfg(feature = "cli")]
    pub(crate) fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn quote(&self) -> &str {
        &self.0.quote
    }

    /// `text` must be safe to print.
    #[cfg(feature = "cli")]
    pub(crate) fn quoting(mut self, text: String) -> Self {
        self.0.quote = text;
        self
    }
}

fn snippet(message: &str, file: &str, spot: &Spot) -> String {
    let Spot { line, column, excerpt, highlight, note } = spot;
    let mark = AnnotationKind::Primary.span(highlight.clone()).label(note);
    let source = Snippet::source(excerpt).path(file).line_start(*line).annotation(mark);
    let report = Level::ERROR.primary_title(message).element(source);
    let text = Renderer::styled().term_width(usize::MAX / 2).render(&[report]);
    // The renderer counts columns in the excerpt, which may be a part of its line.
    let counted = 1 + excerpt[..highlight.start].chars().count();
    text.replacen(&format!(":{line}:{counted}\n"), &format!(":{line}:{column}\n"), 1)
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { message, spot, file, help, .. } = &*self.0;
        if let Some(file) = file {
            write!(f, "{file}:")?;
        }
        match spot {
            Some(spot) => write!(f, "{}:{}: {message}: {}", spot.line, spot.column, spot.note)?,
            None => f.write_str(message)?,
        }
        if let Some(help) = help {
            write!(f, " ({help})")?;
        }
        Ok(())
    }
}

impl std::error::Error for Failure {}

impl From<read::Error> for Failure {
    fn from(error: read::Error) -> Self {
        let help = match error.kind() {
            ErrorKind::TooManyCells => Some("--max-cells raises the limit"),
            ErrorKind::Archers => Some("--archers or --at sets the number of archers"),
            ErrorKind::SwappedSides => Some(
                "choose the judge with --dialect: boj and usaco put the width first, ioi and poj the height",
            ),
            ErrorKind::NoWalls => Some(
                "`gridkeep legend FILE` shows what is in the file, and `gridkeep init FILE` starts a legend",
            ),
            ErrorKind::NoStart => Some(
                "give --start X,Y or --start outside, or a rule with role = \"start\"; `gridkeep legend FILE` shows what is in the file",
            ),
            _ => None,
        };
        Self(Box::new(Details {
            kind: Some(error.kind()),
            message: error.message().into(),
            spot: error.spot().cloned(),
            file: error.file().map(|file| printable(&file.to_string_lossy())),
            help: help.map(String::from),
            ..Details::default()
        }))
    }
}
