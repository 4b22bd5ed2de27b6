//! Mazes with their walls drawn between the cells.
//!
//! ```text
//! +--+--+
//! |@    |
//! +--+  +
//! ```

use crate::grid::{BitGrid, Fences, MAX_SIDE, Pos};
use crate::read::error::{Error, ErrorKind};
use crate::read::formats::characters::Characters;
use crate::read::raw_map::{Description, RawMap, checked_size};
use crate::read::text::line::Line;

use super::alphabet::{Alphabet, columns, unknown_character};
use super::block::Blocks;
use super::customs;
use super::options::Options;

/// What a route is drawn with, which may run through the gaps too.
const TRAIL: &str = ".*·•";
/// Short lines are filled up to the length of the top, by at most this much more than they hold.
const MOST_PADDING: usize = 1 << 24;

/// Whether a line is the top of a maze: posts, with dashes or gaps between them.
pub(super) fn is_border(line: &str) -> bool {
    let line = line.trim();
    line.starts_with(['+', 'o'])
        && line.ends_with(['+', 'o'])
        && line.contains('-')
        && line.chars().all(|it| "+o- ".contains(it) || it == '\u{a0}')
}

/// Reads from the next line, which is the top, to the block's end. The inner error ends only this maze.
pub(super) fn read(
    blocks: &mut Blocks<'_>,
    options: Options,
    alphabet: &mut Alphabet,
) -> Result<Result<RawMap, Error>, Error> {
    let max_cells = options.max_cells;
    let top: Vec<char> = blocks.peek()?.into_iter().flat_map(columns).map(|it| it.0).collect();
    let posts: Vec<usize> =
        (0..top.len()).filter(|&column| matches!(top[column], '+' | 'o')).collect();
    let width = checked_size(posts.len() as i64 - 1, 1, max_cells)?.width;
    let rowless = BitGrid::with_width(width);
    let mut maze = Maze {
        posts,
        fences: Fences {
            west_walls: rowless.clone(),
            north_gaps: rowless,
            gates: Vec::new(),
            are_among_walls: false,
        },
        characters: Characters::new(),
        gaps: Vec::new(),
        has_trail_in_gaps: false,
        height: 0,
    };
    let (mut fault, mut drawn, mut last_line) = (None, 0, 0);
    let mut bytes = 0;
    let mut is_mark = |it| !options.is_strict || TRAIL.contains(it) || alphabet.is_mark_in_maze(it);
    while let Some(line) = blocks.peek()? {
        bytes += line.bytes.len();
        if drawn * top.len() > 2 * bytes + MOST_PADDING {
            let note = format!(
                "the limit for such gaps is half of the maze, and {MOST_PADDING} columns more"
            );
            let error = line.error(0..0, "this maze's lines are far shorter than its top", note);
            return Err(error.with_kind(ErrorKind::Limit));
        }
        let result = if drawn % 2 == 0 {
            maze.push_posts(line)
        } else {
            maze.push_cells(line, &mut is_mark)
        };
        (fault, drawn, last_line) = (fault.or(result.err()), drawn + 1, line.number);
        checked_size(width as i64, maze.height.max(1) as i64, max_cells)?;
        blocks.pass();
        if fault.is_some() && drawn > 2 * MAX_SIDE {
            break;
        }
    }
    if drawn % 2 == 0 || drawn == 1 {
        fault.get_or_insert(Line { number: last_line + 1, bytes: b"" }.error(
            0..0,
            "this maze has no bottom",
            "expected a line of posts and walls".into(),
        ));
    }
    if let Some(fault) = fault {
        return Ok(Err(fault));
    }
    maze.fences.gates.extend(maze.gaps.iter().map(|&x| (Pos::new(x, maze.height - 1), (0, -1))));
    let size = checked_size(width as i64, maze.height as i64, max_cells)?;
    let mut raw = RawMap {
        fences: Some(maze.fences),
        ..RawMap::new(size, maze.characters.into_things(false))
    };
    for thing in &mut raw.things {
        if let Description::Character { character, custom, .. } = &mut thing.description
            && TRAIL.contains(*character)
            && (*character != '*' || maze.has_trail_in_gaps)
        {
            *custom = Some("floor");
        }
    }
    customs::apply(&mut raw, alphabet, options.is_literal);
    Ok(Ok(raw))
}

struct Maze {
    /// The columns of the text that have posts.
    posts: Vec<usize>,
    fences: Fences,
    characters: Characters,
    /// The cells with a gap in the last line of posts.
    gaps: Vec<usize>,
    has_trail_in_gaps: bool,
    height: usize,
}

impl Maze {
    fn push_posts(&mut self, line: Line<'_>) -> Result<(), Error> {
        let columns = self.checked_columns(line, "+o-|", "a post, `+` or `o`")?;
        self.gaps.clear();
        for (x, pair) in self.posts.windows(2).enumerate() {
            let between = &columns[pair[0] + 1..pair[1]];
            if let Some(&(_, place)) =
                between.iter().find(|(it, _)| !"- ".contains(*it) && !TRAIL.contains(*it))
            {
                return Err(misplaced(line, place, "`-` or a space between two posts"));
            }
            self.has_trail_in_gaps |= between.iter().any(|&(it, _)| TRAIL.contains(it));
            if between.iter().all(|&(it, _)| it != '-') {
                self.gaps.push(x);
            }
        }
        if self.height == 0 {
            self.fences.gates.extend(self.gaps.iter().map(|&x| (Pos::new(x, 0), (0, 1))));
        }
        Ok(())
    }

    fn push_cells(
        &mut self,
        line: Line<'_>,
        is_mark: &mut dyn FnMut(char) -> bool,
    ) -> Result<(), Error> {
        let columns = self.checked_columns(line, "|.*·•", "`|` or a space below a post")?;
        self.has_trail_in_gaps |= self.posts.iter().any(|&post| TRAIL.contains(columns[post].0));
        let (y, width) = (self.height, self.posts.len() - 1);
        self.height += 1;
        self.fences.west_walls.push_row();
        self.fences.north_gaps.push_row();
        for &x in &self.gaps {
            self.fences.north_gaps.set(Pos::new(x, y), y > 0);
        }
        for (post, x, step) in [(0, 0, (1, 0)), (width, width - 1, (-1, 0))] {
            if columns[self.posts[post]].0 != '|' {
                self.fences.gates.push((Pos::new(x, y), step));
            }
        }
        for (x, pair) in self.posts.windows(2).enumerate() {
            self.fences.west_walls.set(Pos::new(x, y), x == 0 || columns[pair[0]].0 == '|');
            let mut marks = columns[pair[0] + 1..pair[1]].iter().filter(|&&(it, _)| it != ' ');
            let (mark, place) = marks.next().copied().unwrap_or((' ', 0));
            if let Some(&(_, place)) = marks.find(|&&(it, _)| it != mark) {
                return Err(misplaced(line, place, "one mark in a cell"));
            }
            if self.characters.push(x, y, mark) && !is_mark(mark) {
                return Err(unknown_character(line, place));
            }
        }
        Ok(())
    }

    /// The line's columns up to the last post, where each post's column has a space or one of `at_posts`.
    fn checked_columns(
        &self,
        line: Line<'_>,
        at_posts: &str,
        expected: &str,
    ) -> Result<Vec<(char, usize)>, Error> {
        let (mut columns, end) = (columns(line), self.posts[self.posts.len() - 1] + 1);
        columns.resize(columns.len().max(end), (' ', line.bytes.len()));
        if let Some(&(_, place)) = columns[..self.posts[0]]
            .iter()
            .chain(&columns[end..])
            .find(|&&(it, _)| !it.is_whitespace())
        {
            return Err(misplaced(line, place, "nothing outside the posts of the top line"));
        }
        match self
            .posts
            .iter()
            .map(|&post| columns[post])
            .find(|&(it, _)| it != ' ' && !at_posts.contains(it))
        {
            Some((_, place)) => Err(misplaced(line, place, expected)),
            None => Ok(columns),
        }
    }
}

fn misplaced(line: Line<'_>, place: usize, expected: &str) -> Error {
    let message = format!("{} does not belong here in a maze", line.name_character(place));
    line.error(line.character_span(place), &message, format!("expected {expected}"))
}
