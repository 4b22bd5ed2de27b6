#![no_main]

use gridkeep::read::Format;
use gridkeep_fuzz::{answer_levels, reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| answer_levels(&reader().format(Format::Csv), bytes));
