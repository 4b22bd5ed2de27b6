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

use super::asker::{Asker, Question};

/// Small maps go to a thread together until they have this many cells.
const BATCH_CELLS: usize = 1 << 16;

pub(super) fn check(asker: &Asker<'_>, path: &Path, threads: usize) -> Result<Status, Failure> {
    let file = Some(path).filter(|&path| path != STANDARD_INPUT);
    let has_end = file.unwrap_or(Path::new("/dev/stdin")).is_file();
    let stream = &Stream { asker, has_end, name: &inputs::name(path) };
    inputs::publish(&[], threads, |submit| {
        let batch = RefCell::new(Batch { stream, submit, maps: Vec::new(), weight: 0, sent: 0 });
        let send = || batch.borrow_mut().send();
        let is_wanted = match inputs::open(path) {
            Ok(bytes) => {
                let source = Source::stream(BeforeEachRead(bytes, &send)).named(stream.name);
                let mut maps = asker.read(file.into_iter().fold(source, Source::at));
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
    asker: &'a Asker<'a>,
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
                let mut printout = Printout::new(stream.name, &stream.asker.outputs);
                printout.outlives_reader =
                    stream.has_end && stream.asker.question == Question::Check;
                maps.into_iter().for_each(|reading| stream.asker.answer(reading, &mut printout));
                printout
            }))
    }

    /// A search may take any time, so a level with much to search goes alone.
    fn weight_of(&self, level: &Level) -> usize {
        let is_long_route = self.stream.asker.question == Question::Route && {
            let census = level.census();
            census.keys + census.treasure + 3 * census.crates > 8
        };
        let is_searched = self.stream.asker.args.spend_keys || level.has_irreversible_steps();
        if is_long_route || is_searched && level.census().doors + 3 * level.census().crates > 10 {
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
