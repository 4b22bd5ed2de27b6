//! An XML document as a tree of limited depth, whose errors point into the text.

use std::str::FromStr;

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use crate::read::error::{Error, ErrorKind};

const DEEPEST: usize = 128;

pub(super) struct Element<'a> {
    document: &'a str,
    /// Where its `<` is.
    start: usize,
    pub(super) name: &'a str,
    attributes: Vec<(String, String)>,
    pub(super) children: Vec<Element<'a>>,
    pub(super) text: String,
}

impl<'a> Element<'a> {
    /// The root. A document type is skipped, and its entities are never expanded.
    pub(super) fn parse(document: &'a str) -> Result<Self, Error> {
        let mut reader = quick_xml::Reader::from_str(document);
        reader.config_mut().expand_empty_elements = true;
        let mut open: Vec<Self> = Vec::new();
        let invalid = |at: u64, note: String| {
            Error::in_text(document, at as usize..at as usize + 1, "this is not valid XML", note)
        };
        loop {
            let start = reader.buffer_position();
            let text = match reader
                .read_event()
                .map_err(|error| invalid(reader.error_position(), error.to_string()))?
            {
                Event::Start(_) if open.len() == DEEPEST => {
                    let (span, note) = (
                        start as usize..start as usize + 1,
                        format!("the limit is {DEEPEST} levels"),
                    );
                    let error =
                        Error::in_text(document, span, "this XML is nested too deeply", note);
                    return Err(error.with_kind(ErrorKind::Limit));
                }
                Event::Start(tag) => {
                    open.push(
                        Self::new(document, start as usize, &tag)
                            .map_err(|error| invalid(start, error.to_string()))?,
                    );
                    continue;
                }
                Event::End(_) => {
                    match (open.pop(), open.last_mut()) {
                        (Some(child), Some(parent)) => parent.children.push(child),
                        (Some(root), None) => return Ok(root),
                        (None, _) => {}
                    }
                    continue;
                }
                Event::Text(text) => text.xml10_content(),
                Event::CData(text) => text.xml10_content(),
                Event::GeneralRef(entity) => {
                    let written = format!("&{};", entity.xml10_content());
                    quick_xml::escape::unescape(&written)
                        .map_err(|error| invalid(start, error.to_string()))?
                        .into_owned()
                        .into()
                }
                Event::Eof => return Err(invalid(start, "it ends before its elements do".into())),
                _ => continue,
            };
            if let Some(element) = open.last_mut() {
                element.text += &text;
            }
        }
    }

    fn new(
        document: &'a str,
        start: usize,
        tag: &BytesStart<'_>,
    ) -> Result<Self, quick_xml::Error> {
        let mut attributes = Vec::new();
        // The check for repeated names takes quadratic time.
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            attributes.push((
                attribute.key.as_ref().to_owned(),
                attribute.normalized_value(XmlVersion::Implicit1_0)?.into_owned(),
            ));
        }
        let name =
            document.get(start + 1..start + 1 + tag.name().as_ref().len()).unwrap_or_default();
        Ok(Self { document, start, name, attributes, children: Vec::new(), text: String::new() })
    }

    pub(super) fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub(super) fn string(&self, name: &str) -> String {
        self.attribute(name).unwrap_or_default().into()
    }

    pub(super) fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, Error> {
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

    pub(super) fn number_or_zero<T: FromStr + Default>(&self, name: &str) -> Result<T, Error> {
        Ok(self.number(name)?.unwrap_or_default())
    }

    pub(super) fn all<'s>(&'s self, name: &'s str) -> impl Iterator<Item = &'s Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub(super) fn child<'s>(&'s self, name: &'s str) -> Option<&'s Self> {
        self.all(name).next()
    }

    pub(super) fn error(&self, message: &str, note: String) -> Error {
        Error::in_text(self.document, self.start..self.start + 1 + self.name.len(), message, note)
    }
}
