#![no_main]

use gridkeep_fuzz::{answer_levels, reader};

// With no format given, this tries the telling of formats too.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| answer_levels(&reader(), bytes));
