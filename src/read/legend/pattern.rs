//! The two small languages in a rule: patterns that match a value, and templates that make a name.

use crate::read::raw_map::attributes::{Attribute, Attributes};

/// The text that each `{name}` of a rule's patterns stood for.
pub(super) type Captures<'a> = Vec<(&'a str, &'a str)>;

/// Text in which `*` and `{name}` stand for something. In a template, `{a|b}` is `a` or else `b`.
#[derive(Clone, Debug)]
pub(super) struct Pattern(Vec<Part>);

#[derive(Clone, Debug)]
enum Part {
    Literal(String),
    Anything,
    Named(String),
}

impl Pattern {
    pub(super) fn parse(text: &str) -> Result<Self, &'static str> {
        let (mut parts, mut rest) = (Vec::new(), text);
        while !rest.is_empty() {
            let (part, after) = if let Some(after) = rest.strip_prefix('*') {
                (Part::Anything, after)
            } else if let Some(inner) = rest.strip_prefix('{') {
                let (name, after) = inner.split_once('}').ok_or("this `{` is never closed")?;
                (Part::Named(name.into()), after)
            } else {
                let (literal, after) = rest.split_at(rest.find(['*', '{']).unwrap_or(rest.len()));
                (Part::Literal(literal.into()), after)
            };
            parts.push(part);
            rest = after;
        }
        Ok(Self(parts))
    }

    pub(super) fn of_text(text: String) -> Self {
        Self(vec![Part::Literal(text)])
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter_map(|part| if let Part::Named(name) = part { Some(name) } else { None })
            .flat_map(|name| name.split('|'))
    }

    /// As it was written.
    pub(super) fn text(&self) -> String {
        let part = |part: &Part| match part {
            Part::Literal(text) => text.clone(),
            Part::Anything => "*".into(),
            Part::Named(name) => format!("{{{name}}}"),
        };
        self.0.iter().map(part).collect()
    }

    pub(super) fn literal(&self) -> Option<&str> {
        if let [Part::Literal(text)] = &self.0[..] { Some(text) } else { None }
    }

    /// Matches all of `text` in any letter case, each wildcard taking as little as it can.
    ///
    /// A literal is taken at the first place where it fits, and the last one at the end. That never
    /// needs to be undone, so the time is at most the two lengths multiplied.
    pub(super) fn matches<'a>(&'a self, text: &'a str, captures: &mut Captures<'a>) -> bool {
        let (mut at, before) = (0, captures.len());
        let fits = |literal: &str, at: usize| {
            text.get(at..at + literal.len()).is_some_and(|it| it.eq_ignore_ascii_case(literal))
        };
        for (index, part) in self.0.iter().enumerate() {
            let least = at + usize::from(matches!(part, Part::Named(_)));
            let mut places = (least..=text.len()).filter(|&end| text.is_char_boundary(end));
            let end = match (part, &self.0[index + 1..]) {
                (Part::Literal(literal), _) => fits(literal, at).then(|| at + literal.len()),
                (_, []) => places.next_back(),
                (_, [Part::Literal(last)]) => places.find(|end| end + last.len() == text.len()),
                (_, [Part::Literal(next), ..]) => places.find(|&end| fits(next, end)),
                _ => places.next(),
            };
            let Some(end) = end else {
                captures.truncate(before);
                return false;
            };
            if let Part::Named(name) = part {
                captures.push((name, &text[at..end]));
            }
            at = end;
        }
        at == text.len()
    }

    /// The names that this template makes: several from a list, and none if a part has no value.
    pub(super) fn expand(&self, captures: &Captures<'_>, attributes: &Attributes) -> Vec<String> {
        let mut names = vec![String::new()];
        for part in &self.0 {
            let mut values = match part {
                Part::Literal(literal) => vec![literal.as_str()],
                Part::Anything => vec!["*"],
                Part::Named(choices) => {
                    let mut values =
                        choices.split('|').map(|name| lookup(name, captures, attributes));
                    values.find(|values| !values.is_empty()).unwrap_or_default()
                }
            };
            // One list is enough: two would multiply.
            values.truncate(if names.len() > 1 { 1 } else { usize::MAX });
            names = names
                .iter()
                .flat_map(|name| values.iter().map(move |value| format!("{name}{value}")))
                .collect();
        }
        names
    }
}

fn lookup<'a>(name: &'a str, captures: &Captures<'a>, attributes: &'a Attributes) -> Vec<&'a str> {
    if let Some(&(_, text)) = captures.iter().find(|(captured, _)| *captured == name) {
        return vec![text];
    }
    // Where a property shares its name with an attribute, such as `type`, the designer's is meant.
    let has_property = attributes.named(name).any(Attribute::is_property);
    attributes
        .named(name)
        .filter(|it| it.is_property() == has_property)
        .filter(|it| it.is_name())
        .map(|it| it.value.as_str())
        .collect()
}

#[cfg(test)]
#[test]
fn wildcards_take_as_little_as_they_can() {
    let captured = |pattern, text| {
        let (pattern, mut captures) = (Pattern::parse(pattern).unwrap(), Vec::new());
        pattern
            .matches(text, &mut captures)
            .then(|| captures.iter().map(|&(_, text)| text).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(captured("door_{colour}_*", "Door_red_top_left").unwrap(), "red");
    assert_eq!(captured("{a}_{b}_key", "x_y_key_key").unwrap(), "x y_key");
    assert_eq!(captured("{a}{b}", "éa").unwrap(), "é a");
    assert_eq!(captured("key_{colour}", "key_"), None);
    assert_eq!(captured("door", "doorway"), None);
}
