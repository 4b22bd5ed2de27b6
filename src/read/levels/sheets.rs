//! The maps of one input, from whichever reader its format calls for.

use std::path::Path;

use crate::read::decode::{Input, whole_text};
use crate::read::error::Error;
use crate::read::lines::Lines;

use super::detect::{JsonKind, Syntax, detect, json_kind};
use super::format::Format;
use super::interpret::Interpreter;
use super::sheet::Sheet;
use super::text::TextMaps;
use super::{image, ldtk, movingai, tiled};

pub(super) struct Sheets<'a> {
    state: State<'a>,
    format: Option<Format>,
    max_cells: usize,
    /// Whether a character that the legend lacks is an error.
    is_strict: bool,
}

enum State<'a> {
    Unopened(Input<'a>),
    /// Read as they are asked for. The flag says whether there has been one.
    Text(Box<TextMaps<'a>>, bool),
    Read(std::vec::IntoIter<Result<Sheet, Error>>),
}

impl<'a> Sheets<'a> {
    pub(super) fn new(
        input: Input<'a>,
        format: Option<Format>,
        max_cells: usize,
        is_strict: bool,
    ) -> Self {
        Self { state: State::Unopened(input), format, max_cells, is_strict }
    }

    pub(super) fn next(&mut self, interpreter: &mut Interpreter) -> Option<Result<Sheet, Error>> {
        self.try_next(interpreter).unwrap_or_else(|error| Some(Err(error)))
    }

    /// After the outer error, nothing is left.
    fn try_next(
        &mut self,
        interpreter: &mut Interpreter,
    ) -> Result<Option<Result<Sheet, Error>>, Error> {
        let mut state = std::mem::replace(&mut self.state, State::Read(Vec::new().into_iter()));
        if let State::Unopened(input) = state {
            state = self.open(input, interpreter)?;
        }
        let next = match &mut state {
            State::Text(maps, has_had_one) => {
                match maps.next(&mut |format, it| interpreter.knows(format, it))? {
                    None if !*has_had_one => {
                        return Err(Error::not_a_level("there is no map in this input"));
                    }
                    None => return Ok(None),
                    next => {
                        *has_had_one = true;
                        next
                    }
                }
            }
            State::Read(sheets) => sheets.next(),
            State::Unopened(_) => None,
        };
        self.state = state;
        Ok(next)
    }

    fn open(&self, input: Input<'a>, interpreter: &Interpreter) -> Result<State<'a>, Error> {
        let (syntax, _, input) = detect(input)?;
        let (folder, max_cells) = (
            interpreter.file.as_deref().and_then(Path::parent).unwrap_or(Path::new("")),
            self.max_cells,
        );
        let sheets = match (self.format, syntax) {
            (Some(Format::Image), _) | (None, Syntax::Image) => {
                vec![image::read(input, interpreter.legend.colours(), max_cells)]
            }
            (Some(Format::MovingAi), _) | (None, Syntax::MovingAi) => {
                vec![movingai::read(Lines::new(input)?, max_cells)]
            }
            (Some(Format::Tiled), _) | (None, Syntax::Xml) => {
                vec![tiled::read(&whole_text(input)?, folder, max_cells)]
            }
            (Some(Format::Ldtk), _) | (None, Syntax::Json) => {
                let text = whole_text(input)?;
                match json_kind(&text)? {
                    JsonKind::TiledMap if self.format.is_none() => {
                        vec![tiled::read(&text, folder, max_cells)]
                    }
                    JsonKind::LdtkLevel => vec![ldtk::read_level(&text, folder, max_cells)],
                    _ => ldtk::read_project(&text, folder, max_cells)?,
                }
            }
            _ => {
                return Ok(State::Text(
                    Box::new(TextMaps::new(
                        Lines::new(input)?,
                        self.format,
                        max_cells,
                        self.is_strict,
                    )),
                    false,
                ));
            }
        };
        if sheets.is_empty() {
            return Err(Error::malformed("this is no LDtk project, or it has no levels"));
        }
        Ok(State::Read(sheets.into_iter()))
    }
}
