//! What goes to the terminal and to files about one input, or about some of its maps.

use gridkeep::report::{Failure, Report, Reports, printable};

use crate::console;
use crate::files::Protected;
use crate::pictures::PicturePath;
use crate::status::Status;

#[derive(clap::Args, Clone, Default)]
pub struct Outputs {
    /// Print the reasoning and the map
    #[arg(long, conflicts_with = "json", display_order = 700)]
    pub explain: bool,

    /// Print the evidence as JSON, one object to a line for each map
    #[arg(long, display_order = 701)]
    pub json: bool,

    /// Also write a picture: .svg, .png or .html. Several maps give FILE-1, FILE-2 and so on
    #[arg(long, value_name = "FILE", value_parser = PicturePath::parser(), display_order = 702)]
    pub draw: Option<PicturePath>,

    /// Whether the answers are the annotations of a GitHub workflow.
    #[arg(skip)]
    pub github: bool,

    /// Whether the answer about a level names its file, and so needs no heading.
    #[arg(skip)]
    pub names_files: bool,
}

pub struct Printout<'a> {
    pub file: &'a str,
    pub outputs: &'a Outputs,
    /// For standard output.
    pub text: String,
    /// For standard error.
    pub remarks: String,
    /// One for each map, if pictures were asked for.
    pictures: Vec<Result<Vec<u8>, Failure>>,
    pub status: Status,
    /// Whether the run goes on after this even if nobody reads its output.
    pub outlives_reader: bool,
}

impl<'a> Printout<'a> {
    pub fn new(file: &'a str, outputs: &'a Outputs) -> Self {
        Self {
            file,
            outputs,
            text: String::new(),
            remarks: String::new(),
            pictures: Vec::new(),
            status: Status::Done,
            outlives_reader: outputs.draw.is_some(),
        }
    }

    /// Adds a report in the forms that were asked for.
    pub fn add(&mut self, report: &dyn Report) {
        for warning in report.warnings() {
            self.warn(&warning);
        }
        if self.outputs.json {
            self.add_line(&report.json());
        } else if self.outputs.github {
            self.text += &report.annotations();
        } else {
            let text = match self.outputs.explain {
                true => console::for_stdout(&report.explain(console::columns())),
                false => report.to_string(),
            };
            let is_prose = self.outputs.explain || report.reading().is_some();
            if is_prose && report.index() > 0 && text.lines().nth(1).is_some() {
                self.text.push('\n');
            }
            self.text += &text;
        }
        self.draw(report);
    }

    /// A fault in a contest's input leaves none of its answers standing, and is returned.
    pub fn add_all(&mut self, reports: Reports<'_, impl Report>) -> Result<(), Failure> {
        let is_contest = reports.is_contest();
        for report in reports {
            match report {
                Ok(report) => self.add(&report),
                Err(failure) if is_contest => return Err(failure),
                Err(failure) => self.fail(&failure),
            }
        }
        Ok(())
    }

    pub fn add_line(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
    }

    pub fn warn(&mut self, message: &str) {
        self.remarks += &console::warning(&format!("{}: {message}", self.file));
    }

    /// Tells of a map, or the rest of the file, that has no answer.
    pub fn fail(&mut self, failure: &Failure) {
        self.remarks += &failure.explain();
        if self.outputs.json {
            self.add_line(&failure.json());
        } else if self.outputs.github {
            self.text += &failure.annotation();
        }
        self.status = Status::Failed;
    }

    /// Sets its answers, if it has any, apart from those about the file before, unless it `is_first`.
    pub fn add_heading(&mut self, is_first: bool) {
        let file = printable(self.file);
        if self.outputs.json || self.outputs.github || self.text.is_empty() {
            return;
        }
        if !(self.outputs.names_files && self.text.starts_with(&file)) {
            self.text.insert_str(0, &format!("{file}:\n"));
        } else if !is_first {
            self.text.insert(0, '\n');
        }
    }

    pub fn draw(&mut self, report: &dyn Report) {
        if let Some(path) = &self.outputs.draw {
            console::progress(|| format!("drawing {}", report.file()));
            self.pictures.push(report.picture(path.kind));
        }
    }

    /// Numbers the pictures on from `count` if the run, over these `inputs`, has several maps.
    pub fn write_pictures(
        self,
        inputs: &Protected<'_>,
        is_one_of_many: bool,
        count: &mut usize,
    ) -> Status {
        let Some(path) = &self.outputs.draw else { return Status::Done };
        let is_numbered = is_one_of_many || self.pictures.len() > 1;
        let mut status = Status::Done;
        for picture in self.pictures {
            *count += 1;
            if let Err(failure) =
                picture.and_then(|bytes| path.write(is_numbered.then_some(*count), &bytes, inputs))
            {
                console::to_stderr(&failure.about(self.file).explain());
                status = Status::Failed;
            }
        }
        status
    }
}
