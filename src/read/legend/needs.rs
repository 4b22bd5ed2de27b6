//! The setting `needs`, where it says more than the name of one key.

use crate::level::{MAX_NEED_DEPTH, Need, UNNAMED_KEY};
use crate::read::error::Error;

use super::fields::Field;
use super::pattern::Pattern;

/// A [`Need`] with templates for its names and counts.
#[derive(Clone, Debug)]
pub(super) enum Template {
    /// A list of names asks for each.
    Name {
        name: Pattern,
        count: Option<Pattern>,
    },
    Not(Pattern),
    All(Vec<Template>),
    Any(Vec<Template>),
}

/// `None` is all that the level has.
pub(super) fn parse_count(text: &str) -> Result<Option<u32>, String> {
    let number = (!text.eq_ignore_ascii_case("all")).then(|| text.parse()).transpose();
    number.map_err(|_| format!("its count is `{text}`, which is no whole number"))
}

pub(super) fn count(field: Field<'_>, may_be_all: bool) -> Result<Pattern, Error> {
    let pattern = field.pattern()?;
    match pattern.literal().map(parse_count) {
        None | Some(Ok(Some(1..))) => Ok(pattern),
        Some(Ok(None)) if may_be_all => Ok(pattern),
        _ if may_be_all => Err(field.expected("a whole number, 1 or more, or \"all\"")),
        _ => Err(field.expected("a whole number, 1 or more")),
    }
}

impl Template {
    pub(super) fn parse(field: Field<'_>, depth: usize) -> Result<Self, Error> {
        if field.value.as_table().is_none() {
            return Ok(Self::Name { name: field.pattern()?, count: None });
        }
        let entries = field.entries_among(&["key", "count", "all", "any", "not"])?;
        let parts = |list: Field<'_>| match list.each() {
            _ if depth == MAX_NEED_DEPTH => Err(list.error(
                "these needs are nested too deeply",
                format!("the limit is {MAX_NEED_DEPTH} levels"),
            )),
            parts if parts.is_empty() => Err(list.expected("at least one need")),
            parts => parts.into_iter().map(|it| Self::parse(it, depth + 1)).collect(),
        };
        let mut entries: Vec<_> = entries.iter().map(|it| (it.name, it.value)).collect();
        entries.sort_by_key(|it| it.0);
        match entries[..] {
            [("key", name)] => Ok(Self::Name { name: name.pattern()?, count: None }),
            [("count", number), ("key", name)] => {
                Ok(Self::Name { name: name.pattern()?, count: Some(count(number, true)?) })
            }
            [("not", name)] if name.value.as_table().is_some() => {
                Err(name.expected("the name of a toggle or a plate"))
            }
            [("not", name)] => name.pattern().map(Self::Not),
            [("all", list)] => parts(list).map(Self::All),
            [("any", list)] => parts(list).map(Self::Any),
            _ => Err(field.expected("just one of `key` (with `count`), `all`, `any` and `not`")),
        }
    }

    pub(super) fn patterns(&self) -> Vec<&Pattern> {
        match self {
            Self::Name { name, count } => [name].into_iter().chain(count).collect(),
            Self::Not(name) => vec![name],
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::patterns).collect(),
        }
    }

    /// A name that has no value asks for nothing, so there may be no need at all.
    pub(super) fn expand(
        &self,
        expand: &impl Fn(&Pattern) -> Vec<String>,
    ) -> Result<Option<Need>, String> {
        Ok(joined(self.alternatives(expand)?, Need::All))
    }

    /// What it adds to the list that it stands in.
    fn alternatives(&self, expand: &impl Fn(&Pattern) -> Vec<String>) -> Result<Vec<Need>, String> {
        let names = |name| {
            let names = expand(name).into_iter().filter(|it| !it.is_empty());
            names.map(
                |it| if it.eq_ignore_ascii_case(UNNAMED_KEY) { UNNAMED_KEY.into() } else { it },
            )
        };
        let each = |parts: &[Self]| {
            parts
                .iter()
                .map(|it| it.alternatives(expand))
                .collect::<Result<Vec<_>, _>>()
                .map(|it| it.concat())
        };
        Ok(match self {
            Self::Name { name, count } => match count
                .iter()
                .flat_map(expand)
                .next()
                .map_or(Ok(Some(1)), |it| parse_count(&it))?
            {
                Some(0) => Vec::new(),
                Some(count) => names(name).map(|it| Need::Count(it, count)).collect(),
                None => names(name).map(Need::Every).collect(),
            },
            Self::Not(name) => names(name).map(Need::Not).collect(),
            Self::All(parts) => joined(each(parts)?, Need::All).into_iter().collect(),
            Self::Any(parts) => joined(each(parts)?, Need::Any).into_iter().collect(),
        })
    }
}

fn joined(mut parts: Vec<Need>, join: fn(Vec<Need>) -> Need) -> Option<Need> {
    if parts.len() > 1 { Some(join(parts)) } else { parts.pop() }
}
