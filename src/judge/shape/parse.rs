//! Reads the text of a shape.

use std::ops::Range;

use crate::read::Error;

use super::case::Case;
use super::formula::{Alphabet, Bounds, Formula, Term, length};
use super::layout::{Cases, Field, Guarantee, Line, Part, Role, Rule, Shape};
use super::make::MOST_CELLS;

const MOST_BYTES: usize = 4096;
/// The first two columns of a list are taken for a place on a map, unless they go beyond this.
const LONGEST_LISTED_SIDE: i32 = 4096;
/// A validator tries each choice of the numbers that are not printed.
pub(super) const MOST_HIDDEN_CHOICES: usize = 10_000;
const FORMS: [&str; 10] = [
    "cases 1..3",
    "let R:2..H-2",
    "grid H W #.SE",
    "table H W 0..9",
    "list K X:1..W Y:1..H",
    "count S 1",
    "border #",
    "at 0,0 S",
    "distinct",
    "rising X",
];
const ANY_FORM: &str = "expected numbers such as `N:1..9`, or cases, let, grid, table, list, count, border, at, distinct or rising";

struct Parser<'a> {
    text: &'a str,
    shape: Shape,
    /// The names that a formula may use, with their slots.
    names: Vec<(&'a str, usize)>,
    /// By line, how many of those came before it.
    scopes: Vec<usize>,
    /// By slot, about the largest that its number can be.
    largest: Vec<i32>,
    hidden_choices: usize,
}

impl Shape {
    /// One with no lines.
    pub(crate) fn none() -> Self {
        Self {
            text: String::new(),
            cases: Cases::One,
            lines: Vec::new(),
            roles: Vec::new(),
            guarantee: Guarantee::NONE,
            example: Case::default(),
        }
    }

    /// Fails at the first mistake, or at the line that no input could be found for.
    pub(crate) fn parse(text: &str, guarantee: Guarantee) -> Result<Self, Error> {
        if text.len() > MOST_BYTES {
            return Err(Error::limit(format!("a shape may have {MOST_BYTES} bytes")));
        }
        let shape = Self { text: text.into(), guarantee, ..Self::none() };
        let mut parser = Parser {
            text,
            shape,
            names: Vec::new(),
            scopes: Vec::new(),
            largest: Vec::new(),
            hidden_choices: 1,
        };
        let lines = text.trim_start_matches('\u{feff}').split([';', '\n', '\r']);
        for line in lines.map(str::trim).filter(|it| !it.is_empty()) {
            parser.line(line)?;
        }
        if !parser.shape.lines.iter().any(|line| line.is_printed) {
            let note = "expected lines such as `H:1..9 W:1..9; grid H W #.`";
            return Err(parser.fault(text.trim(), "this shape describes no input", note));
        }
        let mut shape = parser.shape;
        shape.example = shape.find_example().map_err(|span| {
            let is_block = shape.lines.iter().any(|it| it.span == span && it.numbers().is_empty());
            let note = match is_block {
                true => format!("a case may have up to {MOST_CELLS} cells"),
                false => "it may contradict the lines above".into(),
            };
            let message = "no input was found that satisfies this part of the shape";
            Error::in_text(text, span, message, note)
        })?;
        if *shape.case_counts().start() > shape.room_for_cases() {
            return Err(Error::limit(format!(
                "the smallest input of this shape has more than the limit of {MOST_CELLS} cells"
            )));
        }
        Ok(shape)
    }

    /// A shape of the catalogue, which the tests have read.
    pub(crate) fn listed(text: &str, guarantee: Guarantee) -> Self {
        Self::parse(text, guarantee).expect("the catalogue's shapes are valid")
    }
}

impl<'a> Parser<'a> {
    /// `piece` must be a part of the text.
    fn span(&self, piece: &str) -> Range<usize> {
        let start = piece.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + piece.len()
    }

    fn fault(&self, piece: &str, message: &str, note: &str) -> Error {
        Error::in_text(self.text, self.span(piece), message, note.into())
    }

    fn line(&mut self, line: &'a str) -> Result<(), Error> {
        let (words, scope) = (line.split_whitespace().collect::<Vec<_>>(), self.names.len());
        let part = match words[..] {
            ["cases", _] | ["cases", "until", _, ..] => return self.cases(line, &words[1..]),
            ["let", _, ..] => Part::Numbers(self.hidden_fields(line, &words[1..])?),
            [kind @ ("grid" | "table"), height, width, values] => {
                let (height, width) = (self.formula(height)?, self.formula(width)?);
                let has_map = self.shape.roles.iter().any(|it| it.is_side());
                self.give_role(&height, Role::Height);
                // One row below a map is a list of things, such as moves.
                let is_row = has_map && height.slots().next().is_none();
                self.give_role(&width, if is_row { Role::Length } else { Role::Width });
                let values = match kind {
                    "table" => {
                        values.split(',').map(|it| self.bounds(it)).collect::<Result<_, _>>()?
                    }
                    _ => self.characters(values)?,
                };
                Part::Grid { height, width, values, is_table: kind == "table" }
            }
            ["list", length, _, ..] => {
                let (length, fields) = (self.formula(length)?, self.fields(&words[2..])?);
                self.give_role(&length, Role::Length);
                for (field, role) in fields.iter().zip([Role::Width, Role::Height]) {
                    if *field.bounds.range(&self.largest).end() <= LONGEST_LISTED_SIDE {
                        self.give_role(&field.bounds.most, role);
                    }
                }
                self.names.truncate(scope);
                Part::List { length, fields }
            }
            ["count" | "at", _, _] | ["border" | "rising", _] | ["distinct"] => {
                return self.rule(line, &words);
            }
            _ if words[0].contains(':') => Part::Numbers(self.fields(&words)?),
            _ => return Err(self.not_understood(line, words[0])),
        };
        self.scopes.push(scope);
        self.shape.lines.push(Line {
            part,
            is_printed: words[0] != "let",
            rules: Vec::new(),
            span: self.span(line),
        });
        Ok(())
    }

    fn not_understood(&self, line: &str, first_word: &str) -> Error {
        let typos =
            |form: &str| strsim::osa_distance(form.split(' ').next().unwrap_or(form), first_word);
        let nearest = FORMS.into_iter().min_by_key(|it| typos(it));
        let (piece, note) = match nearest.filter(|it| typos(it) < first_word.len().min(2)) {
            Some(form) => (line, format!("expected one like `{form}`")),
            None => (first_word, ANY_FORM.into()),
        };
        self.fault(piece, "this line of the shape is not understood", &note)
    }

    fn cases(&mut self, line: &str, words: &[&'a str]) -> Result<(), Error> {
        if !matches!(self.shape.cases, Cases::One) || !self.shape.lines.is_empty() {
            let note = "it repeats all that follows";
            return Err(self.fault(line, "`cases` must be the shape's first line", note));
        }
        let count = match *words {
            ["until"] => {
                let note = "expected the line that ends the input, as in `cases until 0 0`";
                return Err(self.fault(line, "this does not say where the cases end", note));
            }
            [count] => count,
            _ => {
                self.shape.cases = Cases::Until(words[1..].join(" ") + "\n");
                return Ok(());
            }
        };
        let bounds = self.bounds(count)?;
        let (least, most) = bounds.range(&[]).into_inner();
        if most < 1 || !(0..=10_000).contains(&least) {
            let note = "expected a range that has a number from 1 to 10000";
            return Err(self.fault(count, "an input cannot have this many cases", note));
        }
        self.shape.cases = Cases::Counted(bounds);
        Ok(())
    }

    fn hidden_fields(&mut self, line: &str, words: &[&'a str]) -> Result<Vec<Field>, Error> {
        let fields = self.fields(words)?;
        for field in &fields {
            let choices = length(&field.bounds.range(&self.largest)).max(1);
            self.hidden_choices = self.hidden_choices.saturating_mul(choices);
        }
        if self.hidden_choices > MOST_HIDDEN_CHOICES {
            let note = format!("expected up to {MOST_HIDDEN_CHOICES} in all");
            return Err(self.fault(line, "the numbers of `let` have too many choices", &note));
        }
        Ok(fields)
    }

    fn rule(&mut self, line: &str, words: &[&'a str]) -> Result<(), Error> {
        let is_for_list = matches!(words[0], "distinct" | "rising");
        let applies = |it: &Line| match it.part {
            Part::List { .. } => is_for_list,
            Part::Grid { .. } => !is_for_list,
            Part::Numbers(_) => false,
        };
        let Some(index) = self.shape.lines.iter().rposition(applies) else {
            let note = match is_for_list {
                true => "expected a `list` above it",
                false => "expected a `grid` or `table` above it",
            };
            return Err(self.fault(line, "this condition has nothing to apply to", note));
        };
        let later_names = self.names.split_off(self.scopes[index]);
        let rule = match *words {
            ["count", values, count] => {
                Rule::Count(self.values(index, values)?, self.bounds(count)?)
            }
            ["rising", name] => Rule::Rising(self.column(index, name)?),
            ["border", value] => Rule::Border(self.value(index, value)?),
            ["at", place, value] => {
                let Some((x, y)) = place.split_once(',') else {
                    let note = "expected a column and a row from 0, such as 0,0 or W-1,H-1";
                    return Err(self.fault(place, "this is no place", note));
                };
                Rule::At(self.formula(x)?, self.formula(y)?, self.value(index, value)?)
            }
            _ => Rule::Distinct,
        };
        self.names.extend(later_names);
        let span = self.span(line);
        self.shape.lines[index].rules.push((rule, span));
        Ok(())
    }

    /// A column of numbers of the list on the line of this index.
    fn column(&self, index: usize, name: &str) -> Result<usize, Error> {
        if let Part::List { fields, .. } = &self.shape.lines[index].part
            && let Some(column) = fields.iter().position(|it| it.name == name)
        {
            return Ok(column);
        }
        Err(self.fault(name, "this is not a column of the list above", "expected one of its names"))
    }

    /// Some cells of the grid on the line of this index, written as in that line or with commas.
    fn values(&self, index: usize, word: &str) -> Result<Alphabet, Error> {
        let line = &self.shape.lines[index];
        let has_commas = !line.has_characters() || !line.alphabet(&[]).contains(b','.into());
        let mut ranges = Vec::new();
        for piece in word.split(|it| it == ',' && has_commas) {
            match piece.split_once("..") {
                Some((first, last)) if !line.has_characters() => {
                    self.bounds(piece)?;
                    ranges.push(self.value(index, first)?..=self.value(index, last)?);
                }
                _ if line.has_characters() && piece.len() > 1 => {
                    for cell in Alphabet::new(&self.characters(piece)?, &[]).0 {
                        if !line.alphabet(&[]).contains(*cell.start()) {
                            return Err(self.no_cell(piece));
                        }
                        ranges.push(cell);
                    }
                }
                _ => ranges.push(self.value(index, piece).map(|value| value..=value)?),
            }
        }
        Ok(Alphabet(ranges))
    }

    fn no_cell(&self, word: &str) -> Error {
        let message = "this is not a cell of the grid or table above";
        self.fault(word, message, "expected one of its values")
    }

    /// A cell of the grid on the line of this index.
    fn value(&self, index: usize, word: &str) -> Result<i32, Error> {
        let Part::Grid { values, is_table, .. } = &self.shape.lines[index].part else {
            return Ok(0);
        };
        let value = match word.as_bytes() {
            _ if *is_table => word.parse().ok(),
            &[byte] => Some(i32::from(byte)),
            _ => None,
        };
        let varies = values.iter().any(|it| it.slots().next().is_some());
        if let Some(value) = value
            && (varies || Alphabet::new(values, &[]).contains(value))
        {
            return Ok(value);
        }
        Err(self.no_cell(word))
    }

    /// `a..z` stands for those letters.
    fn characters(&self, word: &str) -> Result<Vec<Bounds>, Error> {
        if !word.bytes().all(|it| it.is_ascii_graphic()) {
            let note = "expected characters such as #.SE";
            return Err(self.fault(word, "a grid's cells must be ASCII", note));
        }
        if word.len() > 2
            && word.split(',').all(|it| it.len() == 1 && it.as_bytes()[0].is_ascii_digit())
        {
            let note = "expected characters such as 01, or `table` for numbers with spaces";
            return Err(self.fault(word, "a grid's cells have no commas between them", note));
        }
        let (mut rest, mut cells) = (word.as_bytes(), Vec::new());
        while let [first, others @ ..] = rest {
            let last;
            (last, rest) = match others {
                [b'.', b'.', last, after @ ..]
                    if first.is_ascii_alphanumeric()
                        && last.is_ascii_alphanumeric()
                        && first < last =>
                {
                    (last, after)
                }
                _ => (first, others),
            };
            for cell in *first..=*last {
                if !cells.contains(&cell) {
                    cells.push(cell);
                }
            }
        }
        let only = |cell| Bounds { least: Formula::constant(cell), most: Formula::constant(cell) };
        Ok(cells.into_iter().map(i32::from).map(only).collect())
    }

    fn fields(&mut self, words: &[&'a str]) -> Result<Vec<Field>, Error> {
        let field = |&word: &&'a str| {
            let is_name = |it: &str| {
                it.starts_with(char::is_alphabetic)
                    && it.chars().all(|it| it.is_alphanumeric() || it == '_')
            };
            let Some((name, bounds)) = word.split_once(':').filter(|(name, _)| is_name(name))
            else {
                let note = "expected one such as `N:1..9`, without spaces";
                return Err(self.fault(word, "this is not a named number", note));
            };
            if self.names.iter().any(|&(known, _)| known == name) {
                return Err(self.fault(name, "this name is taken", "expected a new one"));
            }
            let (slot, mut words) = (self.shape.roles.len(), Vec::new());
            let bounds = if bounds.contains(',') {
                words.extend(bounds.split(',').map(String::from));
                if words.iter().any(|it| it.is_empty() || it.contains("..")) {
                    let note = "expected a range such as 1..9, or words such as L,D";
                    return Err(self.fault(bounds, "these are no choices", note));
                }
                let most = Formula::constant(words.len() as i32 - 1);
                Bounds { least: Formula::constant(0), most }
            } else {
                let bounds = self.bounds(bounds)?;
                self.names.push((name, slot));
                bounds
            };
            let field = Field { name: name.into(), slot, bounds, words };
            self.shape.roles.push(Role::Other);
            self.largest.push(*field.bounds.range(&self.largest).end());
            Ok(field)
        };
        words.iter().map(field).collect()
    }

    fn give_role(&mut self, formula: &Formula, role: Role) {
        for slot in formula.slots() {
            let known = &mut self.shape.roles[slot];
            *known = match (*known, role) {
                (Role::Other, _) | (Role::Length, Role::Width | Role::Height) => role,
                (Role::Width, Role::Height) | (Role::Height, Role::Width) => Role::Side,
                (known, _) => known,
            };
        }
    }

    /// `3`, `3..9` or `3..`.
    fn bounds(&self, word: &str) -> Result<Bounds, Error> {
        let (from, to) = word.split_once("..").unwrap_or((word, word));
        let least = self.formula(from)?;
        let most = if to.is_empty() { Formula::constant(i32::MAX) } else { self.formula(to)? };
        let bounds = Bounds { least, most };
        if bounds.slots().next().is_none() && bounds.range(&[]).is_empty() {
            let note = "expected the smaller number first";
            return Err(self.fault(word, "this range is empty", note));
        }
        Ok(bounds)
    }

    fn formula(&self, word: &str) -> Result<Formula, Error> {
        let (mut operator, mut rest) =
            word.strip_prefix('-').map_or(('+', word), |rest| ('-', rest));
        let mut terms = Vec::new();
        loop {
            let (piece, after) =
                rest.split_at(rest.find(['+', '-', '*', '/']).unwrap_or(rest.len()));
            let term = if let Some(&(_, slot)) = self.names.iter().find(|(it, _)| *it == piece) {
                Term::Slot(slot)
            } else if let Ok(number) = piece.parse() {
                Term::Number(number)
            } else if piece.starts_with(char::is_alphabetic) {
                let note = "expected one from a line of numbers above";
                return Err(self.fault(piece, "this name is not known here", note));
            } else {
                let piece = if piece.is_empty() { word } else { piece };
                let note = "expected a whole number below 2^31, or an earlier name";
                return Err(self.fault(piece, "this is not a number", note));
            };
            if operator == '/' && matches!(term, Term::Number(0)) {
                return Err(self.fault(piece, "this divides by zero", "expected another number"));
            }
            terms.push((operator, term));
            let Some(next) = after.chars().next() else { return Ok(Formula(terms)) };
            (operator, rest) = (next, &after[1..]);
        }
    }
}
