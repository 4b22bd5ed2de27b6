//! What a file says about a thing. Readers write attributes, and legends match them.

use std::borrow::Cow;

use hashbrown::HashSet;

#[derive(Clone, Debug, Default)]
pub(in crate::read) struct Attributes(pub(in crate::read) Vec<Attribute>);

#[derive(Clone, Debug)]
pub(in crate::read) struct Attribute {
    pub(in crate::read) name: Cow<'static, str>,
    pub(in crate::read) value: String,
    pub(in crate::read) kind: Kind,
    pub(in crate::read) source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Kind {
    Text,
    Number,
    Flag,
    /// A field that was left empty.
    Null,
    /// The `id` of another object.
    Reference,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Source {
    /// The format itself: a layer, a class, a tile's number.
    Format,
    /// The designer's own property.
    Property,
    /// One entry of a property that is a list.
    List,
    /// A property of the layer that the thing is on.
    Layer,
    /// Worked out from the others.
    Derived,
}

impl Attributes {
    /// Adds one of the format's own attributes, unless it is empty.
    pub(in crate::read) fn add(&mut self, name: &'static str, value: impl ToString) {
        self.push(name.into(), value.to_string(), Kind::Text, Source::Format);
    }

    pub(in crate::read) fn derive(&mut self, name: &'static str, value: impl ToString) {
        self.push(name.into(), value.to_string(), Kind::Text, Source::Derived);
    }

    fn push(&mut self, name: Cow<'static, str>, value: String, kind: Kind, source: Source) {
        if !value.is_empty() {
            self.0.push(Attribute { name, value, kind, source });
        }
    }

    /// Adds a property from a value of JSON. A class's members become `name.member`.
    pub(in crate::read) fn add_json(
        &mut self,
        name: &str,
        value: &serde_json::Value,
        source: Source,
    ) {
        use serde_json::Value;
        let (text, kind) = match value {
            // An empty list still overrides what would be inherited.
            Value::Array(entries) if entries.is_empty() => (String::new(), Kind::Null),
            Value::Array(entries) => {
                return entries.iter().for_each(|entry| self.add_json(name, entry, Source::List));
            }
            Value::Object(members) => match members.get("entityIid").and_then(Value::as_str) {
                Some(id) => (id.into(), Kind::Reference),
                None => {
                    return members.iter().for_each(|(member, value)| {
                        self.add_json(&format!("{name}.{member}"), value, source)
                    });
                }
            },
            Value::String(text) => (text.clone(), Kind::Text),
            Value::Number(number) => {
                (number.as_f64().unwrap_or_default().to_string(), Kind::Number)
            }
            Value::Bool(flag) => (flag.to_string(), Kind::Flag),
            Value::Null => (String::new(), Kind::Null),
        };
        self.add_property(name, text, kind, source);
    }

    pub(in crate::read) fn add_property(
        &mut self,
        name: &str,
        value: String,
        kind: Kind,
        source: Source,
    ) {
        let kind = if value.is_empty() { Kind::Null } else { kind };
        self.0.push(Attribute { name: name.to_owned().into(), value, kind, source });
    }

    /// Takes over those of `defaults` that this has none of.
    pub(in crate::read) fn inherit(&mut self, defaults: &Self) {
        if defaults.0.is_empty() {
            return;
        }
        let own: HashSet<_> = self.0.iter().map(|it| (&*it.name, it.is_property())).collect();
        let lacking = defaults.0.iter().filter(|it| !own.contains(&(&*it.name, it.is_property())));
        let lacking: Vec<Attribute> = lacking.cloned().collect();
        drop(own);
        self.0.extend(lacking);
    }

    /// The attributes and properties of this name, those left empty included.
    pub(in crate::read) fn named<'a>(
        &'a self,
        name: &'a str,
    ) -> impl Iterator<Item = &'a Attribute> {
        // Tiled calls a class a type, and LDtk calls an object an entity.
        let is_class = same_name(name, "type") || same_name(name, "entity");
        self.0.iter().filter(move |it| {
            same_name(&it.name, name)
                || is_class && it.source == Source::Format && it.name == "class"
        })
    }

    /// The values of `name`, or if that ends in `*`, of every name that starts so.
    pub(in crate::read) fn values_like<'a>(
        &'a self,
        name: &'a str,
    ) -> impl Iterator<Item = &'a str> {
        let (is_stem, own) = (name.ends_with('*'), self.values(name));
        let alike = self
            .0
            .iter()
            .take_while(move |_| is_stem)
            .filter(move |it| it.kind != Kind::Null && is_like(&it.name, name));
        own.chain(alike.map(|it| it.value.as_str()))
    }

    pub(in crate::read) fn values<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.named(name).filter(|it| it.kind != Kind::Null).map(|it| it.value.as_str())
    }

    /// One of the format's own attributes.
    pub(in crate::read) fn own(&self, name: &str) -> Option<&str> {
        self.0
            .iter()
            .find(|it| it.source == Source::Format && it.name == name)
            .map(|it| it.value.as_str())
    }

    /// An attribute that was worked out from the others.
    pub(in crate::read) fn derived(&self, name: &str) -> Option<&str> {
        let mut derived = self.0.iter().filter(|it| it.source == Source::Derived);
        derived.find(|it| it.name == name).map(|it| it.value.as_str())
    }

    /// The properties that have a value.
    pub(in crate::read) fn properties(&self) -> impl Iterator<Item = &Attribute> + Clone {
        self.0.iter().filter(|it| it.is_property() && it.kind != Kind::Null)
    }

    pub(in crate::read) fn sets_gravity(&self) -> bool {
        let is_set = |it: &&Attribute| !matches!(&*it.value, "" | "0" | "false");
        let mut set = self.0.iter().filter(|it| it.source != Source::Derived).filter(is_set);
        set.any(|it| is_like(&it.name, "gravity*"))
    }

    pub(in crate::read) fn references(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|it| it.kind == Kind::Reference).map(|it| it.value.as_str())
    }

    /// Adds `is`: the words by which the thing goes, and the flags that it has set. They are its class,
    /// group, type, kind and tag; failing those its name; and failing that its properties' text.
    /// The built-in legend has these apart, as `@title`, `@says` and `@flag`.
    pub(in crate::read) fn derive_identity(&mut self) {
        let is_text = |it: &&Attribute| it.kind == Kind::Text && it.source != Source::List;
        let titles = |names: &[&str]| -> Vec<String> {
            let is_title = |it: &&Attribute| names.iter().any(|name| same_name(&it.name, name));
            self.0.iter().filter(is_text).filter(is_title).map(|it| it.value.clone()).collect()
        };
        // Where the class is the engine's, the reader says what the thing is called.
        let mut words = titles(&["@called"]);
        words.extend(titles(
            &["class", "intgrid", "group", "type", "kind", "tag"]
                [if words.is_empty() { 0 } else { 3 }..],
        ));
        if words.is_empty() {
            words = titles(&["name"]);
        }
        let entities = self.properties().filter(|it| same_name(&it.name, "entity"));
        let entities: Vec<String> = entities.map(|it| it.value.clone()).collect();
        let is_untitled = words.is_empty();
        words.extend(entities);
        let titled = words.len();
        if is_untitled {
            let others =
                self.properties().filter(is_text).filter(|it| !same_name(&it.name, "entity"));
            words.extend(others.map(|it| it.value.clone()));
        }
        let said = words.len();
        words.extend(
            self.properties()
                .filter(|it| it.kind == Kind::Flag && it.value == "true")
                .map(|it| it.name.to_string()),
        );
        for (index, word) in words.into_iter().enumerate() {
            self.derive(
                if index < titled {
                    "@title"
                } else if index < said {
                    "@says"
                } else {
                    "@flag"
                },
                &word,
            );
            self.derive("is", word);
        }
    }
}

impl Attribute {
    /// Whether its value could be the name of a key.
    pub(in crate::read) fn is_name(&self) -> bool {
        matches!(self.kind, Kind::Text | Kind::Number) && !self.value.eq_ignore_ascii_case("none")
    }

    pub(in crate::read) fn is_property(&self) -> bool {
        matches!(self.source, Source::Property | Source::List | Source::Layer)
    }
}

/// `lockedWith`, `locked_with` and `Locked With` are one name, and so are `color` and `colour`.
pub(in crate::read) fn same_name(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

/// Whether `name` is the `wanted` one, or starts as that does before its final `*`.
pub(in crate::read) fn is_like(name: &str, wanted: &str) -> bool {
    match wanted.strip_suffix('*') {
        Some(stem) => letters(name).take(letters(stem).count()).eq(letters(stem)),
        None => same_name(name, wanted),
    }
}

/// What is left of a name when it is compared.
pub(in crate::read) fn letters(name: &str) -> impl Iterator<Item = u8> {
    let name = if name.eq_ignore_ascii_case("color") { "colour" } else { name };
    name.bytes().filter(|byte| !b"_- ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
}
