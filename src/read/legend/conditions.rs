//! What a rule's `match` and `unless` ask of a thing, and of its cell.

use std::ops::RangeInclusive;

use crate::grid::Pos;
use crate::read::raw_map::attributes::{Attributes, Kind};

use super::pattern::{Captures, Pattern};

/// All of these must hold. Each holds if one of its values does.
#[derive(Clone, Debug, Default)]
pub(super) struct Conditions {
    pub(super) attributes: Vec<(String, Vec<Test>)>,
    pub(super) columns: Vec<RangeInclusive<i64>>,
    pub(super) rows: Vec<RangeInclusive<i64>>,
}

#[derive(Clone, Debug)]
pub(super) enum Test {
    Pattern(Pattern),
    Range(RangeInclusive<i64>),
    /// Any one of these characters, exactly.
    Characters(String),
    /// `false`, or not there at all.
    Unset,
    /// There, and left empty.
    Empty,
}

#[derive(Clone, Debug)]
pub(in crate::read) struct Place {
    pub(super) within: Conditions,
    pub(super) except: Vec<Conditions>,
}

impl Place {
    pub(in crate::read) fn contains(&self, at: Pos) -> bool {
        self.within.hold_at(at) && !self.except.iter().any(|except| except.hold_at(at))
    }
}

impl Conditions {
    pub(super) fn hold_for<'a>(
        &'a self,
        thing: &'a Attributes,
        captures: &mut Captures<'a>,
    ) -> bool {
        self.attributes.iter().all(|(name, tests)| {
            tests.iter().any(|test| match test {
                Test::Pattern(pattern) => {
                    thing.values_like(name).any(|value| pattern.matches(value, captures))
                }
                Test::Range(range) => thing
                    .values_like(name)
                    .any(|value| value.parse().is_ok_and(|it| range.contains(&it))),
                Test::Empty => thing.named(name).any(|it| it.kind == Kind::Null),
                Test::Characters(characters) => {
                    thing.own("character").is_some_and(|it| characters.contains(it))
                }
                Test::Unset => {
                    thing.values_like(name).all(|value| value.eq_ignore_ascii_case("false"))
                }
            })
        })
    }

    fn hold_at(&self, at: Pos) -> bool {
        let allow = |ranges: &[RangeInclusive<i64>], at: usize| {
            ranges.is_empty() || ranges.iter().any(|range| range.contains(&(at as i64)))
        };
        allow(&self.columns, at.x) && allow(&self.rows, at.y)
    }

    pub(super) fn are_local(&self) -> bool {
        !(self.columns.is_empty() && self.rows.is_empty())
    }
}
