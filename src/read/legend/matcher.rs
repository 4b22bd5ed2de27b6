//! Finds the rules that hold for a thing, once for each kind of thing.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use crate::read::raw_map::attributes::{Attribute, Attributes, Kind, Source, is_like, letters};

use super::conditions::Test;
use super::{Behaviour, Legend, Role, Rule, built_in};

/// The rules that hold for a thing in places, and then the one that holds everywhere else.
pub(in crate::read) type Behaviours = Arc<[Arc<Behaviour>]>;

#[derive(Clone)]
pub(in crate::read) struct Matcher {
    legend: Arc<Legend>,
    index: Arc<RuleIndex>,
    /// The attributes that the user's rules look at. Things that agree in these are one kind to them.
    looked_at: HashSet<Vec<u8>>,
    /// Those of them that end in `*`.
    stems: Vec<String>,
    own: HashMap<Vec<u8>, Behaviours>,
    built_in: HashMap<Vec<u8>, Behaviours>,
}

impl Matcher {
    pub(in crate::read) fn new(legend: Arc<Legend>) -> Self {
        // `type` and `entity` also stand for the class.
        let names = legend.rules.iter().flat_map(Rule::attributes).chain(["class"]);
        let looked_at = names.map(|name| letters(name).collect()).collect();
        let stems = legend
            .rules
            .iter()
            .flat_map(Rule::attributes)
            .filter(|it| it.ends_with('*'))
            .map(String::from)
            .collect();
        let index = RuleIndex::new(&legend.rules).into();
        Self { legend, index, looked_at, stems, own: HashMap::new(), built_in: HashMap::new() }
    }

    /// # Errors
    /// If the thing's properties give a setting a value that it cannot have.
    pub(in crate::read) fn behaviours(&mut self, thing: &Attributes) -> Result<Behaviours, String> {
        let (rules, mut name) = (&self.legend.rules, Vec::new());
        let is_looked_at = |it: &&Attribute| {
            name.clear();
            name.extend(letters(&it.name));
            self.looked_at.contains(&name) || self.stems.iter().any(|stem| is_like(&it.name, stem))
        };
        let own = match rules[..] {
            [] => Behaviours::default(),
            _ => remembered(&mut self.own, thing.0.iter().filter(is_looked_at), || {
                first(self.index.candidates(thing).into_iter().map(|it| (&rules[it], it)), thing)
            })?,
        };
        if own.last().is_some_and(|last| last.place.is_none()) {
            return Ok(own);
        }
        // No built-in rule looks at which object a thing is or refers to, nor at a name that is no title.
        let is_telling = |it: &&Attribute| {
            it.kind != Kind::Reference
                && !(it.source == Source::Format
                    && (it.name == "id"
                        || it.name == "name" && !it.value.eq_ignore_ascii_case("key")))
        };
        let find = || first(built_in::rules_for(thing).zip(rules.len()..), thing);
        let built_in = remembered(&mut self.built_in, thing.0.iter().filter(is_telling), find)?;
        Ok(if own.is_empty() { built_in } else { own.iter().chain(&*built_in).cloned().collect() })
    }

    /// The first behaviour, which may hold only in places.
    pub(in crate::read) fn behaviour(&mut self, thing: &Attributes) -> Option<Arc<Behaviour>> {
        self.behaviours(thing).ok()?.first().cloned()
    }

    pub(in crate::read) fn role(&mut self, thing: &Attributes) -> Option<Role> {
        self.behaviour(thing).map(|behaviour| behaviour.role)
    }

    /// Whether a built-in rule that does not yield would give the thing this role too.
    pub(in crate::read) fn insists_on(role: Role, thing: &Attributes) -> bool {
        let rules = built_in::rules().filter(|rule| !rule.yields).zip(0..);
        first(rules, thing)
            .is_ok_and(|behaviours| behaviours.first().is_some_and(|it| it.role == role))
    }

    pub(in crate::read) fn is_built_in(&self, behaviour: &Behaviour) -> bool {
        behaviour.rule >= self.legend.rules.len()
    }
}

fn remembered<'a>(
    known: &mut HashMap<Vec<u8>, Behaviours>,
    attributes: impl Iterator<Item = &'a Attribute>,
    find: impl FnOnce() -> Result<Behaviours, String>,
) -> Result<Behaviours, String> {
    let mut kind = Vec::with_capacity(128);
    for it in attributes {
        // No text has the byte 0xFF.
        for part in [
            it.name.as_bytes(),
            &[0xff, it.kind as u8, it.source as u8],
            it.value.as_bytes(),
            &[0xff],
        ] {
            kind.extend_from_slice(part);
        }
    }
    if let Some(behaviours) = known.get(&kind) {
        return Ok(behaviours.clone());
    }
    find().inspect(|behaviours| _ = known.insert(kind, behaviours.clone()))
}

fn first<'a>(
    rules: impl Iterator<Item = (&'a Rule, usize)>,
    thing: &Attributes,
) -> Result<Behaviours, String> {
    let mut behaviours = Vec::new();
    for (rule, number) in rules {
        behaviours.extend(rule.apply(number, thing).transpose()?.map(Arc::new));
        if behaviours.last().is_some_and(|behaviour| behaviour.place.is_none()) {
            break;
        }
    }
    Ok(behaviours.into())
}

/// An attribute's name and value, as they are compared.
type Pair = (Vec<u8>, String);

/// Finds the few rules that may match a thing, where a legend has one for each of many maps.
#[derive(Default)]
struct RuleIndex {
    /// The numbers of the rules that match nothing without this pair.
    by_pair: HashMap<Pair, Vec<usize>>,
    others: Vec<usize>,
}

impl RuleIndex {
    /// Lists each rule under the rarest of the pairs that it asks for.
    fn new(rules: &[Rule]) -> Self {
        let (mut index, mut uses) = (Self::default(), HashMap::<Pair, usize>::new());
        for pair in rules.iter().flat_map(required_pairs) {
            *uses.entry(pair).or_default() += 1;
        }
        for (number, rule) in rules.iter().enumerate() {
            match required_pairs(rule).min_by_key(|pair| uses[pair]) {
                Some(pair) => index.by_pair.entry(pair).or_default().push(number),
                None => index.others.push(number),
            }
        }
        index
    }

    /// In the legend's order.
    fn candidates(&self, thing: &Attributes) -> Vec<usize> {
        let mut numbers = self.others.clone();
        for it in &thing.0 {
            numbers.extend(self.by_pair.get(&pair(&it.name, &it.value)).into_iter().flatten());
        }
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }
}

fn required_pairs(rule: &Rule) -> impl Iterator<Item = Pair> {
    rule.wanted.attributes.iter().filter_map(|(name, tests)| match &tests[..] {
        [Test::Pattern(pattern)] if !name.ends_with('*') => Some(pair(name, pattern.literal()?)),
        [Test::Range(range)] if !name.ends_with('*') && range.start() == range.end() => {
            Some(pair(name, &range.start().to_string()))
        }
        _ => None,
    })
}

/// `type` and `entity` also stand for the class.
fn pair(name: &str, value: &str) -> Pair {
    let name = Vec::from_iter(letters(name));
    let is_class = matches!(&name[..], b"type" | b"entity");
    let value =
        value.parse::<i64>().map_or_else(|_| value.to_ascii_lowercase(), |it| it.to_string());
    (if is_class { b"class".into() } else { name }, value)
}
