#![no_main]

use gridkeep::read::Legend;
use gridkeep_fuzz::{answer_levels, checked, reader};

const LEVELS: [&[u8]; 2] = [
    include_bytes!("../../examples/levels/cellar.txt"),
    include_bytes!("../../examples/levels/cellar.tmx"),
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(legend) = checked(text.parse::<Legend>()) {
        let reader = reader().legend(legend);
        LEVELS.iter().for_each(|level| answer_levels(&reader, level));
    }
});
