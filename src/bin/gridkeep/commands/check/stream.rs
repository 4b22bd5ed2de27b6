//! Checks the maps of one input as they arrive. What has been read is answered before more is
//! waited for, so a generator can write a map and read its verdict.

use std::cell::RefCell;
use std::io::{self, Read};
use std::path::Path;

use gridkeep::internals::count;
use gridkeep::level::Level;
use gridkeep::read::{self, Loaded};

use crate::failure::Failure;
use crate::inputs::{self};
use crate::levels::Binding;
use crate::report::{Outputs, Report};
use crate::status::Status;
use crate::{console, memory};

use crate::pipeline::Submit;

use super::checker::Checker;

/// Small maps go to a thread together until they have this many cells.
const BATCH_CELLS: usize = 1 << 16;

pub(super) fn check(
    checker: &Checker<'_>,
    path: &Path,
    outputs: &Outputs,
    threads: usize,
) -> Result<Status, Failure> {
    let name = &inputs::name(path);
    let opened = inputs::open(path).and_then(|input| Ok((checker.shelf.bind(input.path)?, input)));
    let (binding, input) = match opened {
        Ok(opened) => opened,
        Err(failure) => {
            let mut report = Report::new(name, outputs);
            report.fail(&failure);
            return inputs::publish(&[], 1, |submit| _ = submit(Box::new(|| report)));
        }
    };
    let has_end = input.path.unwrap_or(Path::new("/dev/stdin")).is_file();
    let stream = &Stream { checker, binding, path: input.path, has_end, name, outputs };
    inputs::publish(&[], threads, |submit| {
        let batch = RefCell::new(Batch { stream, submit, maps: Vec::new(), weight: 0, sent: 0 });
        let send = || batch.borrow_mut().send();
        let mut maps = stream.binding.reader.levels(BeforeEachRead(input.bytes, &send));
        if maps.all(|loaded| batch.borrow_mut().push(loaded)) {
            send();
        }
    })
}

struct Stream<'a> {
    checker: &'a Checker<'a>,
    binding: Binding,
    path: Option<&'a Path>,
    /// A file is checked to its end even if nobody reads on, so that the exit code speaks for it.
    has_end: bool,
    name: &'a str,
    outputs: &'a Outputs,
}

/// The maps that wait for a thread.
struct Batch<'s, 'a> {
    stream: &'a Stream<'a>,
    submit: Submit<'s, 'a, Report<'a>>,
    maps: Vec<Result<Loaded, read::Error>>,
    weight: usize,
    sent: usize,
}

impl Batch<'_, '_> {
    /// Says whether more maps are wanted, as `send` does.
    fn push(&mut self, loaded: Result<Loaded, read::Error>) -> bool {
        self.weight += loaded.as_ref().map_or(0, |loaded| self.weight_of(&loaded.level));
        self.maps.push(loaded);
        self.weight < BATCH_CELLS || self.send()
    }

    fn send(&mut self) -> bool {
        let (stream, maps) = (self.stream, std::mem::take(&mut self.maps));
        let mut report = Report::new(stream.name, stream.outputs);
        report.index = self.sent;
        (self.weight, self.sent) = (0, self.sent + maps.len());
        console::progress(|| format!("{}: {}", stream.name, count(self.sent, "map")));
        maps.is_empty()
            || (self.submit)(Box::new(move || {
                memory::blame(stream.name);
                report.outlives_reader = stream.has_end;
                for loaded in maps {
                    stream.checker.answer(loaded, &stream.binding, stream.path, &mut report);
                }
                report
            }))
    }

    /// A search may take any time, so a level with many doors to search goes alone.
    fn weight_of(&self, level: &Level) -> usize {
        let is_searched = self.stream.checker.rules.spend_keys || level.has_irreversible_steps();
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
