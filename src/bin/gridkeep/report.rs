//! What a command has to say about a file, or about some of its maps.

use std::path::PathBuf;

use gridkeep::internals::draw::{self, Introduced, Subject};
use gridkeep::internals::printable;
use gridkeep::read::Loaded;
use serde::Serialize;

use crate::console;
use crate::failure::{Failure, warning};
use crate::json::{self, ErrorObject, MapObject, Reading};
use crate::pictures::PicturePath;
use crate::status::Status;

#[derive(clap::Args, Default)]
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
}

impl Outputs {
    pub fn need_evidence(&self) -> bool {
        self.explain || self.json || self.draw.is_some()
    }
}

pub struct Report<'a> {
    pub file: &'a str,
    pub outputs: &'a Outputs,
    /// For standard output.
    pub text: Vec<u8>,
    /// For standard error.
    pub remarks: String,
    /// One for each map, if pictures were asked for.
    pictures: Vec<Result<Vec<u8>, Failure>>,
    pub status: Status,
    /// The place in its file of the next map.
    pub index: usize,
    /// Whether the run goes on after this report even if nobody reads its output.
    pub outlives_reader: bool,
}

impl<'a> Report<'a> {
    pub fn new(file: &'a str, outputs: &'a Outputs) -> Self {
        Self {
            file,
            outputs,
            text: Vec::new(),
            remarks: String::new(),
            pictures: Vec::new(),
            status: Status::Done,
            index: 0,
            outlives_reader: outputs.draw.is_some(),
        }
    }

    /// Adds a map's plain answer, where nothing else was asked for.
    pub fn add_plain(&mut self, answer: &str) {
        self.text.extend(answer.bytes());
        self.index += 1;
    }

    /// Adds a contest's map in the forms that were asked for. `label` tells it from others in its file.
    pub fn add(
        &mut self,
        label: Option<&str>,
        plain: &str,
        scene: &dyn Subject,
        fields: impl Serialize,
    ) {
        if self.outputs.json {
            self.add_json(None, scene, fields);
        } else if self.outputs.explain {
            self.add_explanation(
                &label.map(|label| format!("== {label} ==\n")).unwrap_or_default(),
                scene,
            );
        } else {
            self.text.extend(plain.bytes());
        }
        self.end_map(label, scene);
    }

    /// The same for a level, whose report opens with what was understood of it.
    pub fn add_level(&mut self, loaded: &Loaded, scene: &dyn Subject, fields: impl Serialize) {
        let name = loaded.level.name();
        for message in &loaded.warnings {
            self.warn(&name.map_or(message.clone(), |name| format!("{name}: {message}")));
        }
        let scene = &Introduced { loaded, index: self.index, scene };
        if self.outputs.json {
            self.add_json(name, scene, Reading::new(loaded, fields));
        } else if self.outputs.explain {
            self.add_explanation("", scene);
        } else {
            self.text.extend((self.index > 0).then_some(b'\n'));
            self.text.extend(draw::tell(scene).bytes());
        }
        self.end_map(None, scene);
    }

    pub fn warn(&mut self, message: &str) {
        self.remarks += &warning(&format!("{}: {message}", self.file));
    }

    /// Reports a map, or the rest of the file, that has no answer.
    pub fn fail(&mut self, failure: &Failure) {
        self.remarks += &failure.render(Some(self.file));
        if self.outputs.json {
            json::push_line(
                &mut self.text,
                &ErrorObject { file: self.file, error: failure.to_string() },
            );
        }
        (self.status, self.index) = (Status::Failed, self.index + 1);
    }

    /// Puts the file's name before its answers, if it has any.
    pub fn add_heading(&mut self) {
        if !self.outputs.json && !self.text.is_empty() {
            self.text.splice(..0, format!("{}:\n", printable(self.file)).into_bytes());
        }
    }

    fn add_json(&mut self, name: Option<&str>, scene: &dyn Subject, fields: impl Serialize) {
        let (width, height) = scene.size();
        json::push_line(
            &mut self.text,
            &MapObject { file: self.file, index: self.index, name, width, height, fields },
        );
    }

    fn add_explanation(&mut self, heading: &str, scene: &dyn Subject) {
        let explanation = console::for_stdout(&draw::explain(scene, console::columns()));
        self.text.extend(
            [if self.index > 0 { "\n" } else { "" }, heading, &explanation].concat().bytes(),
        );
    }

    fn end_map(&mut self, label: Option<&str>, scene: &dyn Subject) {
        if let Some(path) = &self.outputs.draw {
            let title = label.map_or(self.file.into(), |label| format!("{}, {label}", self.file));
            console::progress(|| format!("drawing {title}"));
            self.pictures.push(draw::picture(scene, &title, path.format).map_err(Failure::new));
        }
        self.index += 1;
    }

    /// Numbers the pictures on from `count` if the run, over these `inputs`, has several maps.
    pub fn write_pictures(
        self,
        inputs: &[PathBuf],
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
                failure.report(Some(self.file));
                status = Status::Failed;
            }
        }
        status
    }
}
