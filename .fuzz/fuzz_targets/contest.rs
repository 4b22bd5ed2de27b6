#![no_main]

use gridkeep::read::Dialect;
use gridkeep_fuzz::{budget, checked, reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for map in reader().keys(bytes).filter_map(checked) {
        assert_eq!(map.solve(), map.explain().answer);
    }
    for dialect in [Dialect::Boj, Dialect::Ioi] {
        if let Some(map) = checked(reader().dialect(dialect).rooms(bytes)) {
            assert_eq!(map.areas().iter().sum::<u32>() as usize, map.width() * map.height());
        }
    }
    if let Some(board) = checked(reader().defend(bytes)) {
        let answer = board.solve(budget());
        assert_eq!(board.play(&answer.archers).unwrap().kills, answer.kills);
    }
});
