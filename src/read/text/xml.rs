//! XML, with errors in their places.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use crate::read::error::{Error, ErrorKind};

/// Readers follow elements by recursion.
const DEEPEST: usize = 128;
const MOST_ATTRIBUTES: usize = 1024;

pub(in crate::read) fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

/// Has `read` take what it needs from the root.
pub(in crate::read) fn read<T>(
    text: &str,
    read: impl FnOnce(Element<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    // Space may have come before the declaration when the file was pasted.
    let text = text.trim_end_matches('\0');
    let document = text.trim_start();
    let indent = text.len() - document.len();
    refuse_crowded_tags(text)?;
    // Entities can swell a small file beyond any limit.
    let options = ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..Default::default() };
    let tree = Document::parse_with_options(document, options).map_err(|error| {
        let count = |mark| document.matches(mark).count();
        let closed = 2 * count("</") + count("/>") + count("<!") + count("<?");
        if error == roxmltree::Error::UnclosedRootNode && count("<") > closed + DEEPEST {
            return too_deep(text, text.len());
        }
        let (at, note) = fault(document, &error);
        Error::in_text(text, indent + at..indent + at + 1, "this is not valid XML", note)
    })?;
    let mut ends = Vec::new();
    for node in tree.descendants().filter(Node::is_element) {
        while ends.pop_if(|end| *end <= node.range().start).is_some() {}
        ends.push(node.range().end);
        if ends.len() > DEEPEST {
            return Err(too_deep(text, indent + node.range().start));
        }
    }
    read(Element { node: tree.root_element(), text })
}

/// The parser compares each attribute of a tag with all before it.
fn refuse_crowded_tags(text: &str) -> Result<(), Error> {
    let (bytes, mut tag, mut attributes) = (text.as_bytes(), 0, 0);
    for at in memchr::memchr2_iter(b'<', b'=', bytes) {
        if bytes[at] == b'<' {
            (tag, attributes) = (at, 0);
        } else if matches!(bytes[at + 1..].trim_ascii_start().first(), Some(b'"' | b'\'')) {
            attributes += 1;
        }
        if attributes > MOST_ATTRIBUTES {
            let note = format!("the limit is {MOST_ATTRIBUTES}");
            let error =
                Error::in_text(text, tag..tag + 1, "this element has too many attributes", note);
            return Err(error.with_kind(ErrorKind::Limit));
        }
    }
    Ok(())
}

fn too_deep(text: &str, at: usize) -> Error {
    let note = format!("the limit is {DEEPEST} levels");
    Error::in_text(text, at..at + 1, "this XML is nested too deeply", note)
        .with_kind(ErrorKind::Limit)
}

/// The byte that an error is about, and its words without the place.
fn fault(document: &str, error: &roxmltree::Error) -> (usize, String) {
    use roxmltree::Error::{DtdDetected, UnclosedRootNode, UnexpectedEndOfStream};
    match error {
        UnclosedRootNode | UnexpectedEndOfStream => {
            (document.len(), "it ends before its elements do".into())
        }
        DtdDetected => (document.find("<!ENTITY").unwrap_or(0), "entities are not expanded".into()),
        _ => {
            let place = error.pos();
            let mut lines = document.split_inclusive('\n');
            let before: usize = lines.by_ref().take(place.row as usize - 1).map(str::len).sum();
            let line = lines.next().unwrap_or_default().chars().take(place.col as usize - 1);
            let note = error.to_string().replace(&format!(" at {place}"), "");
            (before + line.map(char::len_utf8).sum::<usize>(), format!("{note:.200}"))
        }
    }
}

#[derive(Clone, Copy)]
pub(in crate::read) struct Element<'a> {
    node: Node<'a, 'a>,
    /// The whole file, which ends as the document does.
    text: &'a str,
}

impl<'a> Element<'a> {
    pub(in crate::read) fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    /// The text directly within it.
    pub(in crate::read) fn text(self) -> String {
        self.node.children().filter(Node::is_text).filter_map(|child| child.text()).collect()
    }

    pub(in crate::read) fn attribute(self, name: &str) -> Option<&'a str> {
        self.node
            .attributes()
            .find(|it| it.name() == name && it.namespace().is_none())
            .map(|it| it.value())
    }

    pub(in crate::read) fn string(self, name: &str) -> String {
        self.attribute(name).unwrap_or_default().into()
    }

    pub(in crate::read) fn number<T: FromStr>(self, name: &str) -> Result<Option<T>, Error> {
        let parse = |text: &str| {
            text.trim().parse().map_err(|_| {
                self.error(
                    &format!("this element's `{name}` is not a number that fits"),
                    format!("found `{text:.40}`"),
                )
            })
        };
        self.attribute(name).map(parse).transpose()
    }

    pub(in crate::read) fn number_or_zero<T: FromStr + Default>(
        self,
        name: &str,
    ) -> Result<T, Error> {
        Ok(self.number(name)?.unwrap_or_default())
    }

    pub(in crate::read) fn children(self) -> impl Iterator<Item = Self> {
        let is_own = move |node: &Node<'_, '_>| {
            node.is_element() && node.tag_name().namespace() == self.node.tag_name().namespace()
        };
        self.node.children().filter(is_own).map(move |node| Self { node, ..self })
    }

    pub(in crate::read) fn all(self, name: &'a str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    pub(in crate::read) fn child(self, name: &'a str) -> Option<Self> {
        self.all(name).next()
    }

    pub(in crate::read) fn error(self, message: &str, note: String) -> Error {
        let indent = self.text.len() - self.node.document().input_text().len();
        let start = indent + self.node.range().start;
        Error::in_text(self.text, start..start + 1 + self.name().len(), message, note)
    }
}
