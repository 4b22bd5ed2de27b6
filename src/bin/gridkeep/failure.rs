//! Errors and warnings, as they appear on standard error.

use std::fmt::{self, Write};

use anstyle::{AnsiColor, Style};
use gridkeep::internals::printable;
use gridkeep::read::{self, ErrorKind, Spot};
use unicode_width::UnicodeWidthStr;

use crate::console::{OutputError, to_stderr};
use crate::excerpt::excerpt;

const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const MARGIN: Style = AnsiColor::Blue.on_default().bold();
const BOLD: Style = Style::new().bold();

/// Something that stops a file, or the whole command, from being answered.
#[derive(Debug)]
pub struct Failure {
    message: String,
    spot: Option<Box<Spot>>,
    /// The file that the fault is in, if that is not the input.
    file: Option<String>,
    /// What another program said.
    quote: String,
    help: Option<&'static str>,
}

impl Failure {
    pub fn new(message: impl ToString) -> Self {
        Self {
            message: printable(&message.to_string()),
            spot: None,
            file: None,
            quote: String::new(),
            help: None,
        }
    }

    pub fn at(message: &str, spot: Spot) -> Self {
        Self { spot: Some(Box::new(spot)), ..Self::new(message) }
    }

    pub fn with_help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }

    pub fn or_help(self, help: &'static str) -> Self {
        Self { help: self.help.or(Some(help)), ..self }
    }

    pub fn quoting(self, text: &str) -> Self {
        Self { quote: excerpt(text, 40), ..self }
    }

    /// Prints the failure, as one of `file` if given.
    pub fn report(&self, file: Option<&str>) {
        to_stderr(&self.render(file));
    }

    /// The failure's lines, with colour codes.
    pub fn render(&self, file: Option<&str>) -> String {
        let (message, input) = (&self.message, file.map(printable));
        let file = self.file.clone().or(input.clone());
        let mut text = format!("{ERROR}error{ERROR:#}{BOLD}: ");
        let _ = match (&self.spot, file) {
            (Some(spot), Some(file)) => write!(text, "{message}{BOLD:#}\n{}", snippet(&file, spot)),
            (None, Some(file)) => writeln!(text, "{file}: {message}{BOLD:#}"),
            (_, None) => writeln!(text, "{message}{BOLD:#}"),
        };
        text += &self.quote;
        if let Some(input) = input.filter(|_| self.file.is_some()) {
            let _ = writeln!(text, "{BOLD}note{BOLD:#}: {input} needs that file");
        }
        if let Some(help) = self.help {
            let _ = writeln!(text, "{BOLD}help{BOLD:#}: {help}");
        }
        text
    }
}

impl From<OutputError> for Failure {
    fn from(OutputError(error): OutputError) -> Self {
        Self::new(format!("cannot write the answer: {error}"))
    }
}

/// The failure on one line, without its file.
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.iter().try_for_each(|file| write!(f, "{file}:"))?;
        match &self.spot {
            Some(spot) => {
                write!(f, "{}:{}: {}: {}", spot.line, spot.column, self.message, spot.note)?
            }
            None => f.write_str(&self.message)?,
        }
        self.help.map_or(Ok(()), |help| write!(f, " ({help})"))
    }
}

impl From<read::Error> for Failure {
    fn from(error: read::Error) -> Self {
        let help = match error.kind() {
            ErrorKind::TooManyCells => Some("--max-cells raises the limit"),
            ErrorKind::Archers => Some("--archers or --at sets the number of archers"),
            ErrorKind::SwappedSides => Some(
                "choose the judge with --dialect: boj and usaco put the width first, ioi and poj the height",
            ),
            ErrorKind::NoWalls => Some(
                "`gridkeep legend FILE` shows what is in the file, and with --draft prints a legend to start from",
            ),
            ErrorKind::NoStart => Some(
                "give --start X,Y or --start outside, or a rule with role = \"start\"; `gridkeep legend FILE` shows what is in the file",
            ),
            _ => None,
        };
        let file = error.file().map(|file| printable(&file.to_string_lossy()));
        Self { spot: error.spot().cloned().map(Box::new), file, help, ..Self::new(error.message()) }
    }
}

pub fn warn(message: &str) {
    to_stderr(&warning(message));
}

pub fn warning(message: &str) -> String {
    format!("{WARNING}warning{WARNING:#}: {}\n", printable(message))
}

fn snippet(file: &str, spot: &Spot) -> String {
    let Spot { line, column, excerpt, highlight, note, .. } = spot;
    let gutter = " ".repeat(line.to_string().len());
    let indent = " ".repeat(excerpt[..highlight.start].width());
    let carets = "^".repeat(excerpt[highlight.clone()].width().max(1));
    let source = format!("{MARGIN}{line} |{MARGIN:#} {excerpt}");
    format!(
        "{gutter}{MARGIN}-->{MARGIN:#} {file}:{line}:{column}\n\
         {gutter} {MARGIN}|{MARGIN:#}\n\
         {}\n\
         {gutter} {MARGIN}|{MARGIN:#} {indent}{ERROR}{carets} {note}{ERROR:#}\n",
        source.trim_end(),
    )
}
