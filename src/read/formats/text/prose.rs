//! Tells a file of maps from a ReadMe, notes or a script, though these may hold drawings too.

use crate::read::error::Error;
use crate::read::formats::Known;
use crate::read::text::decode::{self, Input};
use crate::read::text::lines::Lines;

use super::alphabet::Alphabet;
use super::block::Blocks;
use super::title::{self, Around};

/// The lines of words that may stand next to a map: a title, an author and a remark.
const MOST_TITLES: usize = 3;

/// What the paragraphs of a text hold, whatever its legend.
#[derive(Default)]
pub(in crate::read::formats) struct Contents {
    pub(in crate::read::formats) maps: usize,
    /// Lines of words that stand next to no map.
    prose: usize,
    /// Maps that such a line may be the title of.
    claims: usize,
}

impl Contents {
    pub(in crate::read::formats) fn of(input: Input<'_>) -> Result<Self, Error> {
        let mut alphabet = Alphabet::new(Box::new(|_, _| Known::Not));
        let (mut blocks, mut contents) = (Blocks::new(Lines::new(input)?), Self::default());
        while blocks.look_on()? {
            let mut lines = Vec::new();
            while let Some(line) = blocks.peek()? {
                let text = decode::text(line.bytes);
                if !title::is_comment(text.trim(), &mut alphabet) {
                    lines.push(text.into_owned());
                }
                blocks.pass();
            }
            contents.add(&lines, &mut alphabet);
        }
        Ok(contents)
    }

    /// Whether there are more words than its maps' titles account for.
    pub(in crate::read::formats) fn has_prose(&self) -> bool {
        self.prose > self.claims.max(self.maps.min(1))
    }

    fn add(&mut self, paragraph: &[String], alphabet: &mut Alphabet) {
        let (mut drawings, mut titles) = (vec![Vec::new()], 0_usize);
        for (index, line) in paragraph.iter().enumerate() {
            let last = drawings.len() - 1;
            let around = Around {
                row_above: drawings[last].last().copied(),
                is_below_title: titles > 0,
                below: [1, 2].map(|step| paragraph.get(index + step).map(String::as_str)),
            };
            match title::of(line, &around, alphabet) {
                Some(title) => {
                    titles += usize::from(title.name.contains(char::is_alphabetic));
                    drawings.push(Vec::new());
                }
                None => drawings[last].push(line.as_str()),
            }
        }
        let (mut maps, has_title) = (0, titles > 0);
        for rows in drawings {
            let has = |character| rows.iter().any(|row| row.contains(character));
            if is_banner(&rows) && !(has('@') && has('#')) {
                self.prose += rows.len();
            } else if rows.len() > 1 || rows.iter().any(|row| !is_one_sign(row.trim())) {
                maps += 1;
                self.claims += usize::from(has('@') || !has_title);
            }
        }
        self.maps += maps;
        self.prose += titles.saturating_sub(MOST_TITLES * maps);
    }
}

fn is_one_sign(row: &str) -> bool {
    row.chars().all(|it| row.starts_with(it))
}

/// Whether most of its letters are in words with spaces around them, as in a box round a name.
fn is_banner(rows: &[&str]) -> bool {
    let (mut in_words, mut letters) = (0, 0);
    for row in rows.iter().map(|row| row.trim()) {
        letters += row.chars().filter(|it| it.is_alphabetic()).count();
        for word in row.split_whitespace().filter(|&word| word != row) {
            let mut distinct: Vec<char> =
                word.trim_end_matches(['.', ',', ':', '!', '?']).chars().collect();
            let length = distinct.len();
            distinct.sort_unstable();
            distinct.dedup();
            if distinct.len() > 2 && distinct.iter().all(|it| it.is_alphabetic()) {
                in_words += length;
            }
        }
    }
    2 * in_words > letters
}
