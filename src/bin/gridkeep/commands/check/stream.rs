//! Checks the maps of one input as they arrive. What has been read is answered before more is
//! waited for, so a generator can write a map and read its verdict.

use std::cell::RefCell;
use std::io::{self, Read};
use std::path::Path;

use gridkeep::level::Level;
use gridkeep::report::{Failure, Reading, Source};

use crate::inputs::{self, STANDARD_INPUT};
use crate::pipeline::Submit;
use crate::printout::Printout;
use crate::status::Status;
use crate::{console, memory};

use super::checker::Checker;

/// Small maps go to a thread together until they have this many cells.
const BATCH_CELLS: usize = 1 << 16;

pub(super) fn check(checker: &Checker<'_>, path: &Path, threads: usize) -> Result<Status, Failure> {
    let file = Some(path).filter(|&path| path != STANDARD_INPUT);
    let has_end = file.unwrap_or(Path::new("/dev/stdin")).is_file();
    let stream = &Stream { checker, has_end, name: &inputs::name(path) };
    inputs::publish(&[], threads, |submit| {
        let batch = RefCell::new(Batch { stream, submit, maps: Vec::new(), weight: 0, sent: 0 });
        let send = || batch.borrow_mut().send();
        let is_wanted = match inputs::open(path) {
            Ok(bytes) => {
                let source = Source::stream(BeforeEachRead(bytes, &send)).named(stream.name);
                let mut maps = checker.project.read(file.into_iter().fold(source, Source::at));
                maps.all(|reading| batch.borrow_mut().push(reading))
            }
            Err(failure) => batch.borrow_mut().push(Err(failure)),
        };
        if is_wanted {
            send();
        }
    })
}

struct Stream<'a> {
    checker: &'a Checker<'a>,
    /// A file is checked to its end even if nobody reads on, so that the exit code speaks for it.
    has_end: bool,
    name: &'a str,
}

/// The maps that wait for a thread.
struct Batch<'s, 'a> {
    stream: &'a Stream<'a>,
    submit: Submit<'s, 'a, Printout<'a>>,
    maps: Vec<Result<Reading, Failure>>,
    weight: usize,
    sent: usize,
}

impl Batch<'_, '_> {
    /// Says whether more maps are wanted, as `send` does.
    fn push(&mut self, reading: Result<Reading, Failure>) -> bool {
        self.weight += reading.as_ref().map_or(0, |reading| self.weight_of(reading.level()));
        self.maps.push(reading);
        self.weight < BATCH_CELLS || self.send()
    }

    fn send(&mut self) -> bool {
        let (stream, maps) = (self.stream, std::mem::take(&mut self.maps));
        (self.weight, self.sent) = (0, self.sent + maps.len());
        console::progress(|| format!("{}: {} read so far", stream.name, self.sent));
        maps.is_empty()
            || (self.submit)(Box::new(move || {
                memory::blame(stream.name);
                let mut printout = Printout::new(stream.name, &stream.checker.args.outputs);
                printout.outlives_reader = stream.has_end;
                maps.into_iter().for_each(|reading| stream.checker.answer(reading, &mut printout));
                printout
            }))
    }

    /// A search may take any time, so a level with many doors to search goes alone.
    fn weight_of(&self, level: &Level) -> usize {
        let is_searched = self.stream.checker.args.spend_keys || level.has_irreversible_steps();
        if is_searched && level.census().doors > 10 {
            BATCH_CELLS
        } else {
            level.width() * level.height() + 64
        }
    }
}

/// Calls a function before each read, which may block. If that says no, the input ends.
struct BeforeEachRead<'a, R>(R, &'a dyn Fn() -> bool);

impl<R: Read> Read for BeforeEachRead<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1() { self.0.read(buffer) } else { Ok(0) }
    }
}
