//! Adds to the text of a legend. It only ever inserts, so all that the user wrote stays as it is.

use std::collections::HashSet;
use std::ops::Range;

use toml::de::DeTable;

use crate::read::error::Error;
use crate::text::{printable, wrap};

use super::Statement;

const COMMENT_COLUMNS: f32 = 96.0;
const TABLES: [&str; 4] = ["rule", "start", "allow", "screen"];

pub(crate) struct Addition {
    pub(crate) comment: String,
    pub(crate) statement: Statement,
}

/// `text` with these statements in force.
pub(crate) fn state(text: &str, additions: &[Addition]) -> Result<String, Error> {
    let mut editor = Editor::new(text, "")?;
    editor.add(additions.iter());
    Ok(editor.finish())
}

/// `text` with these statements as comments, but for those that it has so already.
pub(crate) fn suggest(text: &str, additions: &[Addition]) -> Result<String, Error> {
    let comments = || text.lines().filter_map(|line| line.trim().strip_prefix('#')).map(str::trim);
    let mut seen: HashSet<&str> = comments().map(first_entry).collect();
    let mut new = Vec::new();
    for addition in additions {
        let is_new = match &addition.statement {
            Statement::Setting { name, .. } => {
                seen.insert(name) && !comments().any(|it| it.starts_with(&format!("{name} = ")))
            }
            Statement::Accept(about) => {
                !comments().any(|it| it.starts_with("accept = ") && it.contains(about.name()))
            }
            Statement::Table { entries, .. } => seen.insert(&entries[0]),
            Statement::Player(entries) => entries.iter().any(|entry| {
                let name = entry.split_inclusive('=').next().unwrap_or_default();
                !comments().any(|it| it.starts_with(name))
            }),
        };
        if is_new {
            new.push(addition);
        }
    }
    let mut editor = Editor::new(text, "# ")?;
    editor.add(new.into_iter());
    Ok(editor.finish())
}

/// A table in a list stands on one line.
fn first_entry(line: &str) -> &str {
    let Some(entries) = line.strip_prefix("{ ") else { return line };
    let ends = [", unless = ", ", role = ", ", level = ", ", at = "];
    let end = ends.iter().find_map(|end| entries.find(end));
    &entries[..end.unwrap_or(entries.len())]
}

struct Editor<'a> {
    text: &'a str,
    /// What stands before each line of a statement.
    mark: &'static str,
    /// Where the values are that stand at the top as `name = value`, in the order of the text.
    values: Vec<(String, Range<usize>)>,
    /// Where the `[player]` starts.
    player: Option<usize>,
    /// By place in the text. Those at one place keep their order.
    insertions: Vec<(usize, String)>,
}

impl<'a> Editor<'a> {
    fn new(text: &'a str, mark: &'static str) -> Result<Self, Error> {
        let table = DeTable::parse(text).map_err(|error| Error::malformed(error.message()))?;
        let mut values = Vec::new();
        for (key, value) in table.get_ref() {
            if key.span().end <= value.span().start {
                values.push((key.get_ref().to_string(), value.span()));
            }
            if value.get_ref().is_table() && matches!(&**key.get_ref(), "rule" | "start") {
                return Err(Error::malformed(format!(
                    "`{key}` is a single table, so no other can be added; write it as [[{key}]]"
                )));
            }
        }
        values.sort_by_key(|(_, span)| span.start);
        let player = table.get_ref().get("player").map(|it| it.span().start);
        Ok(Self { text, mark, values, player, insertions: Vec::new() })
    }

    fn add<'b>(&mut self, additions: impl Iterator<Item = &'b Addition>) {
        let (mut accepted, mut reasons, mut tables) = (Vec::new(), String::new(), Vec::new());
        for Addition { comment, statement } in additions {
            match statement {
                Statement::Setting { .. } => {
                    self.add_setting(&comments(comment, ""), &statement.to_string())
                }
                Statement::Accept(about) => {
                    reasons += &comments(comment, "");
                    let name = format!("\"{about}\"");
                    if !accepted.contains(&name) {
                        accepted.push(name);
                    }
                }
                Statement::Player(entries) => self.add_player(comment, entries),
                Statement::Table { name, entries } => tables.push((comment, *name, entries)),
            }
        }
        if !accepted.is_empty() {
            self.accept(&reasons, &accepted.join(", "));
        }
        for (comment, name, entries) in tables {
            self.add_table(comment, name, entries);
        }
    }

    fn value(&self, name: &str) -> Option<Range<usize>> {
        self.values.iter().find(|(key, _)| key == name).map(|(_, span)| span.clone())
    }

    /// Settings must stand above the first table.
    fn add_setting(&mut self, comments: &str, line: &str) {
        let last = self.values.iter().rfind(|(name, _)| !TABLES.contains(&name.as_str()));
        let at = match last {
            Some((_, span)) => self.next_line(span.end),
            None => self.end_of_heading(),
        };
        let (before, after) = if last.is_some() { ("\n", "") } else { ("", "\n") };
        self.insertions.push((at, format!("{before}{comments}{}{line}{after}", self.mark)));
    }

    fn accept(&mut self, comments: &str, names: &str) {
        let Some(span) = self.value("accept") else {
            return self.add_setting(comments, &format!("accept = [{names}]\n"));
        };
        if !self.mark.is_empty() {
            let comments = format!("{comments}# To accept this too, add it to the list above.\n");
            self.add_setting(&comments, &format!("accept = [{names}]\n"));
        } else if self.text[span.clone()].starts_with('[') {
            self.insertions.push((span.start + 1, format!("{names}, ")));
        } else {
            self.insertions.extend([(span.start, format!("[{names}, ")), (span.end, "]".into())]);
        }
    }

    fn add_player(&mut self, comment: &str, entries: &[String]) {
        let (mark, comments) = (self.mark, comments(comment, ""));
        let lines: String = entries.iter().map(|it| format!("{mark}{it}\n")).collect();
        self.insertions.push(match self.player {
            None => (self.text.len(), format!("\n{comments}{mark}[player]\n{lines}")),
            Some(at) if self.text[at..].starts_with('[') || !mark.is_empty() => {
                (self.next_line(at), comments + &lines)
            }
            Some(at) if self.text[at..].starts_with('{') => {
                (at + 1, format!(" {},", entries.join(", ")))
            }
            Some(at) => (at, entries.iter().map(|it| format!("player.{it}\n")).collect()),
        });
    }

    fn add_table(&mut self, comment: &str, name: &str, entries: &[String]) {
        let mark = self.mark;
        let Some(list) = self.value(name) else {
            let lines: String = entries.iter().map(|it| format!("{mark}{it}\n")).collect();
            let table = format!("\n{}{mark}[[{name}]]\n{lines}", comments(comment, ""));
            self.insertions.push((self.text.len(), table));
            return;
        };
        let bracket = list.end - 1;
        let before = self.text[..bracket].trim_end_matches([' ', '\t']);
        let at = if before.ends_with('\n') { before.len() } else { bracket };
        if self.insertions.iter().rev().all(|(place, _)| *place != at) {
            let line_break = if at == bracket && !before.ends_with('\n') { "\n" } else { "" };
            // Only where the list lacks a comma at its end can it take one more.
            let with_comma = format!("{}\n,{}", &self.text[..at], &self.text[at..]);
            let comma = if DeTable::parse(&with_comma).is_ok() { "  ,\n" } else { "" };
            self.insertions.push((at, format!("{line_break}{comma}")));
        }
        let table = format!("{}  {mark}{{ {} }},\n", comments(comment, "  "), entries.join(", "));
        self.insertions.push((at, table));
    }

    fn next_line(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |end| at + end + 1)
    }

    /// Comments at the top are about the whole file if a blank line follows them.
    fn end_of_heading(&self) -> usize {
        let mut at = 0;
        for line in self.text.split_inclusive('\n') {
            at += line.len();
            if line.trim().is_empty() {
                return at;
            } else if !line.starts_with('#') {
                break;
            }
        }
        0
    }

    fn finish(mut self) -> String {
        let ending = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        self.insertions.sort_by_key(|(at, _)| *at);
        let (mut text, mut done) = (String::new(), 0);
        for (at, insertion) in &self.insertions {
            text += &self.text[done..*at];
            if *at == self.text.len()
                && !text.is_empty()
                && !text.ends_with('\n')
                && insertion != "]"
            {
                text += ending;
            }
            text += &insertion.replace('\n', ending);
            done = *at;
        }
        text + &self.text[done..]
    }
}

fn comments(text: &str, indent: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let lines = wrap(&printable(text), COMMENT_COLUMNS, |_| 1.0);
    lines.iter().map(|line| format!("{indent}# {line}\n")).collect()
}
