//! The built-in legend. It applies after the user's own, and names no particular game.

use std::sync::LazyLock;

use crate::read::raw_map::attributes::Attributes;

use super::{Rule, parse};

/// Parsing the second part takes longer than checking a small text map, which has no use for it.
static PARTS: [LazyLock<Vec<Rule>>; 2] = [
    LazyLock::new(|| parsed(include_str!("cells.toml"))),
    LazyLock::new(|| parsed(include_str!("editors.toml"))),
];

fn parsed(text: &str) -> Vec<Rule> {
    parse::legend(text, true).expect("the built-in legend is valid").rules
}

pub(super) fn rules() -> impl Iterator<Item = &'static Rule> {
    PARTS.iter().flat_map(|part| part.iter())
}

/// Leaves out the editors' rules for a character, which has none of the attributes that they ask for.
pub(super) fn rules_for(thing: &Attributes) -> impl Iterator<Item = &'static Rule> + use<> {
    let is_character = thing.derived("dotted").is_some();
    rules().take(if is_character { PARTS[0].len() } else { usize::MAX })
}
