//! What a command has to say about one file. Nothing of it goes out until all the file is read.

use std::path::PathBuf;

use gridkeep::internals::draw::{self, Subject};
use serde::Serialize;

use crate::console;
use crate::failure::Failure;
use crate::json::{self, MapObject};
use crate::pictures::PicturePath;
use crate::status::Status;

#[derive(clap::Args)]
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
    pub text: Vec<u8>,
    /// One for each map, if pictures were asked for.
    pictures: Vec<Result<Vec<u8>, Failure>>,
    pub status: Status,
    maps: usize,
}

impl<'a> Report<'a> {
    pub fn new(file: &'a str, outputs: &'a Outputs) -> Self {
        Self {
            file,
            outputs,
            text: Vec::new(),
            pictures: Vec::new(),
            status: Status::Done,
            maps: 0,
        }
    }

    /// Adds a map's plain answer, where nothing else was asked for.
    pub fn add_plain(&mut self, answer: &str) {
        self.text.extend(answer.bytes());
        self.maps += 1;
    }

    /// Adds a map in the forms that were asked for. `label` tells it from others in its file.
    pub fn add(
        &mut self,
        label: Option<&str>,
        plain: &str,
        scene: &dyn Subject,
        fields: impl Serialize,
    ) {
        if self.outputs.json {
            let (width, height) = scene.size();
            let object =
                MapObject { file: self.file, index: self.maps, name: None, width, height, fields };
            json::push_line(&mut self.text, &object);
        } else if self.outputs.explain {
            let gap = if self.maps > 0 { "\n" } else { "" };
            let heading = label.map(|label| format!("== {label} ==\n")).unwrap_or_default();
            let explanation = console::for_stdout(&draw::explain(scene, console::columns()));
            self.text.extend([gap, &heading, &explanation].concat().bytes());
        } else {
            self.text.extend(plain.bytes());
        }
        if let Some(path) = &self.outputs.draw {
            let title = label.map_or(self.file.into(), |label| format!("{}, {label}", self.file));
            console::progress(|| format!("drawing {title}"));
            self.pictures.push(draw::picture(scene, &title, path.format).map_err(Failure::new));
        }
        self.maps += 1;
    }

    /// Numbers the pictures on from `count` if the run, over these `inputs`, has several maps.
    pub fn write_pictures(self, inputs: &[PathBuf], count: &mut usize) -> Status {
        let Some(path) = &self.outputs.draw else { return Status::Done };
        let is_numbered = inputs.len() > 1 || self.pictures.len() > 1;
        let mut status = Status::Done;
        for picture in self.pictures {
            *count += 1;
            let number = is_numbered.then_some(*count);
            if let Err(failure) = picture.and_then(|bytes| path.write(number, &bytes, inputs)) {
                failure.report(Some(self.file));
                status = Status::Failed;
            }
        }
        status
    }
}
