//! Requests and replies. `web/src/engine/protocol.ts` has the same types.

use std::collections::BTreeSet;
use std::path::PathBuf;

use gridkeep::check::Heading;
use gridkeep::report::{Keys, Press};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Request {
    pub question: String,
    pub path: String,
    pub index: usize,
    /// The folder to read as one game instead.
    pub world: Option<String>,
    pub seconds: f64,
    presses: Vec<String>,
    pub wants_picture: bool,
    /// An open question and its answer.
    pub answer: Option<(String, String)>,
    /// The levels whose guesses are accepted, if no question is answered.
    pub paths: Vec<String>,
    /// Whether a survey is of the map with that index alone.
    pub is_alone: bool,
}

impl Request {
    /// Each is a letter of `ulrd` for a step, `e` to use something, or `+` and the letters of all that is held in a frame.
    pub fn presses(&self) -> Vec<Press> {
        let press = |letters: &String| match &**letters {
            "u" => Press::Go(Heading::North),
            "l" => Press::Go(Heading::West),
            "r" => Press::Go(Heading::East),
            "d" => Press::Go(Heading::South),
            "e" => Press::Use,
            held => {
                let [left, right, up, down, jump, uses] =
                    ['l', 'r', 'u', 'd', 'j', 'e'].map(|it| held.contains(it));
                Press::Hold(Keys { left, right, up, down, jump, uses })
            }
        };
        self.presses.iter().map(press).collect()
    }
}

#[derive(Serialize)]
pub struct Shown {
    pub report: Box<RawValue>,
    pub summary: Vec<String>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    pub view: Option<String>,
    /// The files that the answer rests on.
    pub files: BTreeSet<PathBuf>,
}

#[derive(Serialize)]
pub struct Things {
    /// The name of each map in the file.
    pub maps: Vec<Option<String>>,
    pub inventory: Option<Box<RawValue>>,
    pub view: Option<String>,
}

/// An open question.
#[derive(Serialize)]
pub struct Card {
    pub message: String,
    pub answers: Vec<&'static str>,
    pub has_guess: bool,
    pub asks_for_jump: bool,
    pub cells: Vec<[usize; 2]>,
}

/// One map's line in the list of levels.
#[derive(Serialize)]
pub struct Standing {
    pub index: usize,
    pub name: Option<String>,
    /// `None` if it cannot be read.
    pub verdict: Option<String>,
    pub likely: Option<String>,
    pub open: usize,
}

#[derive(Serialize)]
pub struct Refusal {
    pub error: String,
    /// The same with the line that it is about.
    pub explained: String,
    /// A file that is needed, and was not given.
    pub missing: Option<PathBuf>,
}
