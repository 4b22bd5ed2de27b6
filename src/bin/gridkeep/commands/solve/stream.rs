//! Reads the maps of one input in batches. A batch is sent off before more input is waited for, so a
//! generator can write a map and read its verdict.

use std::cell::RefCell;
use std::io::{self, Read};
use std::path::Path;

use gridkeep::report::{Failure, Reading, Reports, Source};

use crate::console;
use crate::inputs::{self, STANDARD_INPUT};

/// Small maps go to a thread together until they have this many cells.
const BATCH_CELLS: usize = 1 << 16;

pub type Batch = Vec<Result<Reading, Failure>>;

/// `send` takes a batch, and says whether more are wanted. A level that `may_be_slow` ends its batch.
pub fn read_in_batches(
    path: &Path,
    read: impl FnOnce(Source<'_>) -> Reports<'_, Reading>,
    may_be_slow: impl Fn(&Reading) -> bool,
    mut send: impl FnMut(Batch) -> bool,
) {
    let bytes = match inputs::open(path) {
        Ok(bytes) => bytes,
        Err(failure) => {
            send(vec![Err(failure)]);
            return;
        }
    };
    let name = &inputs::name(path);
    let pending = RefCell::new(Pending { name, send, maps: Vec::new(), cells: 0, sent: 0 });
    let flush = || pending.borrow_mut().flush();
    let mut source = Source::stream(BeforeEachRead { bytes, goes_on: &flush }).named(name);
    if path != STANDARD_INPUT {
        source = source.at(path);
    }
    for reading in read(source) {
        let cells = match &reading {
            Ok(reading) if may_be_slow(reading) => BATCH_CELLS,
            Ok(reading) => reading.level().width() * reading.level().height() + 64,
            Err(_) => 0,
        };
        let mut pending = pending.borrow_mut();
        pending.maps.push(reading);
        pending.cells += cells;
        if pending.cells >= BATCH_CELLS && !pending.flush() {
            return;
        }
    }
    flush();
}

/// The maps that wait for a thread.
struct Pending<'a, F> {
    name: &'a str,
    send: F,
    maps: Batch,
    cells: usize,
    sent: usize,
}

impl<F: FnMut(Batch) -> bool> Pending<'_, F> {
    /// Says whether more maps are wanted.
    fn flush(&mut self) -> bool {
        let maps = std::mem::take(&mut self.maps);
        (self.cells, self.sent) = (0, self.sent + maps.len());
        console::progress(|| format!("{}: {} read so far", self.name, self.sent));
        maps.is_empty() || (self.send)(maps)
    }
}

/// Calls `goes_on` before each read, which may block. If that says no, the input ends.
struct BeforeEachRead<'a, R> {
    bytes: R,
    goes_on: &'a dyn Fn() -> bool,
}

impl<R: Read> Read for BeforeEachRead<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if (self.goes_on)() { self.bytes.read(buffer) } else { Ok(0) }
    }
}
