//! What the fuzz targets share: small limits, and the solving of all that was read.

use std::time::Duration;

use gridkeep::Budget;
use gridkeep::internals::Reader;
use gridkeep::internals::getters::{OfFailure, OfLevel};
use gridkeep::report::Failure;

/// Tilesets and templates are looked for in a folder that does not exist.
pub fn reader() -> Reader {
    Reader::new().max_cells(1 << 12).path("absent/level")
}

pub fn budget() -> Budget<'static> {
    Budget::time(Duration::from_millis(5)).with_memory(1 << 20)
}

/// An error must be safe to print, and point into its own excerpt.
pub fn checked<T>(result: Result<T, impl Into<Failure>>) -> Option<T> {
    let inspect = |error: &Failure| {
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
        assert!(error.spot().is_none_or(|it| it.excerpt.get(it.highlight.clone()).is_some()));
    };
    result.map_err(Into::into).inspect_err(inspect).ok()
}

pub fn answer_levels(reader: &Reader, bytes: &[u8]) {
    for loaded in reader.levels(bytes).filter_map(checked) {
        let mut level = loaded.level;
        assert!(level.keys().answer.collected <= level.census()["treasure"]);
        level.rooms();
        level.check(level.usual_goal(), budget());
        level.route(level.usual_goal(), budget());
        level.spend_keys();
        level.check(level.usual_goal(), budget());
    }
}
