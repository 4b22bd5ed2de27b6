//! What a character means by custom, where the rest of its map leaves little doubt.
//!
//! The built-in legend takes these as the attribute `@custom`, so a rule of the user's still wins.

use crate::codes::WarningCode::Ambiguous;
use crate::grid::{BitGrid, Plan, Pos, Size};
use crate::read::formats::Known;
use crate::read::raw_map::{Description, RawMap, Thing};
use crate::read::warning::Warning;

use super::alphabet::{Alphabet, BLANKS, is_wall};
use super::boxes::is_line;

/// What solvers draw a route with.
const TRAILS: &str = ".+*·•ox";

pub(super) fn apply(raw: &mut RawMap, alphabet: &mut Alphabet, is_literal: bool) {
    let mut map = Map { raw, alphabet };
    map.drawn_walls();
    if !is_literal {
        map.frame();
        map.ends();
        map.trail();
        map.doubt_quote();
        if !map.doubt_treasure() {
            map.doubt_spaces();
        }
    }
}

/// Whether a custom has given the character its behaviour.
pub(super) fn covers(raw: &RawMap, wanted: char) -> bool {
    raw.things.iter().any(|thing| {
        matches!(thing.description, Description::Character { character, custom: Some(_), .. } if character == wanted)
    })
}

struct Map<'a> {
    raw: &'a mut RawMap,
    alphabet: &'a mut Alphabet,
}

impl Map<'_> {
    fn characters(&self) -> impl Iterator<Item = char> + Clone {
        self.raw.things.iter().filter_map(|thing| thing.description.character())
    }

    fn has(&self, wanted: char) -> bool {
        self.characters().any(|it| it == wanted)
    }

    fn cells(&self, is_wanted: impl Fn(char) -> bool) -> BitGrid {
        let mut cells = BitGrid::empty(self.raw.size);
        let things =
            self.raw.things.iter().filter(|it| it.description.character().is_some_and(&is_wanted));
        for thing in things {
            thing.footprint.paint(self.raw.origin, &mut cells, true);
        }
        cells
    }

    fn count(&self, wanted: char) -> usize {
        let things = self.raw.things.iter().filter(|it| it.description.character() == Some(wanted));
        things.map(|thing| thing.footprint.cells()).sum()
    }

    fn set(&mut self, is_meant: impl Fn(char) -> bool, role: &'static str) {
        for thing in &mut self.raw.things {
            if let Description::Character { character, custom, .. } = &mut thing.description
                && is_meant(*character)
            {
                *custom = Some(role);
            }
        }
    }

    fn warn(&mut self, at: Option<Pos>, message: &str) {
        self.raw.warnings.push(Warning::new(Ambiguous, at, message));
    }

    fn is_free(&mut self, characters: &str) -> bool {
        characters.chars().all(|it| self.alphabet.of(it) != Known::ByLegend)
    }

    /// Blocks, lines, bars, and 0 and 1.
    fn drawn_walls(&mut self) {
        self.set(|it| !it.is_ascii() && (is_wall(it) || is_line(it)), "wall");
        self.set(|it| !it.is_ascii() && BLANKS.contains(it), "floor");
        if self.characters().any(|it| matches!(it, '#' | '*')) {
            return;
        }
        let is_mark = |it: char| it.is_alphabetic() || " @>$".contains(it);
        if self.characters().all(|it| is_mark(it) || "|-.".contains(it)) && self.has('|') {
            self.set(|it| it == '|' || it == '-', "wall");
        }
        if (self.has('0') || self.has('1'))
            && self.characters().all(|it| is_mark(it) || "01".contains(it))
            && self.is_free("01")
        {
            self.set(|it| it == '0', "floor");
            self.set(|it| it == '1', "wall");
        }
    }

    /// A letter that runs all round a map with no other walls, as `X` or `W` often does, but for
    /// a way in and a way out.
    fn frame(&mut self) {
        let size = self.raw.size;
        if size.width < 3
            || size.height < 3
            || self.raw.fences.is_some()
            || self.characters().any(is_wall)
        {
            return;
        }
        let is_on_rim =
            |at: &Pos| at.x == 0 || at.y == 0 || at.x == size.width - 1 || at.y == size.height - 1;
        let origin = self.raw.origin;
        let on_rim = |thing: &Thing| {
            let cells = thing.footprint.words().flat_map(|word| word.positions(origin));
            cells.filter(is_on_rim).count()
        };
        let frame = self.raw.things.iter().find_map(|thing| {
            let letter = thing.description.character().filter(char::is_ascii_alphabetic)?;
            (on_rim(thing) + 2 >= 2 * (size.width + size.height - 2)).then_some(letter)
        });
        let Some(letter) = frame else { return };
        if !self.is_free(&letter.to_string()) {
            return;
        }
        self.set(|it| it == letter, "wall");
        if self.characters().any(|it| it != letter && it.eq_ignore_ascii_case(&letter)) {
            self.warn(None, &format!("`{letter}` runs all round the map, and is read as wall; give it a rule in a legend, or --literal if it is a key or a door"));
        }
    }

    /// A reply puts `>` before each line that it quotes.
    fn doubt_quote(&mut self) {
        let Size { width, height } = self.raw.size;
        if width < 2 || height < 2 || self.count('>') < height || !self.is_free(">") {
            return;
        }
        let (exits, floor) = (self.cells(|it| it == '>'), self.cells(|it| it == '.'));
        if (0..height).all(|y| exits.get(Pos::new(0, y)) && !floor.get(Pos::new(1, y))) {
            self.warn(Some(Pos::new(0, 0)), "the `>` before each row is read as an exit; take them out if they quote the map, or give --literal if not");
        }
    }

    /// A Sokoban board that was not told from a text map would be won by walking over its crates.
    fn doubt_treasure(&mut self) -> bool {
        let is_like_a_board = self.raw.size.height > 2
            && self.raw.fences.is_none()
            && "@$.".chars().all(|it| self.has(it))
            && self.characters().all(|it| "#@$.* ".contains(it))
            && !covers(self.raw, '.')
            && (self.count('$') == self.count('.')
                || self.count(' ') > self.count('.') && self.space_beside("@$.").is_some())
            && self.is_free("$. ");
        if is_like_a_board {
            self.warn(None, "`$` is read as treasure; give --from sokoban if this is a Sokoban board, or --literal if not");
        }
        is_like_a_board
    }

    /// One `S` with one `E` or `G`, and no other letter, start or exit.
    fn ends(&mut self) {
        let Some(end) = ['E', 'G'].into_iter().find(|&it| self.has(it)) else { return };
        let is_other = |it: char| {
            (it.is_alphabetic() || "@>".contains(it))
                && it != 'S'
                && it != end
                && !covers(self.raw, it)
                && !(TRAILS.contains(it) && self.is_trail(it))
        };
        if !self.characters().any(is_other) && self.count('S') == 1 && self.count(end) == 1 {
            self.set(|it| it == 'S', "start");
            self.set(|it| it == end, "exit");
        }
    }

    /// A line of marks that leads through spaces from one end of the map to another.
    fn trail(&mut self) {
        let is_maze = self.raw.fences.is_some();
        if !self.has(' ') {
            if self.has('*')
                && self.has('#')
                && covers(self.raw, 'S')
                && self.is_route('*')
                && self.is_free("*")
            {
                self.warn(
                    None,
                    "`*` is read as wall; give it a rule in a legend, as floor if it marks a route",
                );
            }
            return;
        }
        let marks: Vec<char> = TRAILS.chars().filter(|&it| self.has(it)).collect();
        let has_walls_beside =
            |mark| is_maze || self.characters().any(|it| it != mark && (is_wall(it) || it == '|'));
        // A drawn maze's dots and spaces are both floor as it is.
        let trail = marks
            .iter()
            .copied()
            .find(|&it| !(is_maze && it == '.') && has_walls_beside(it) && self.is_trail(it));
        if let Some(mark) = trail
            && self.is_free(&format!("{mark} "))
        {
            self.set(|it| it == mark || it == ' ', "floor");
        }
    }

    /// In a map with dots a space is solid, which is odd where most of the inside is spaces.
    fn doubt_spaces(&mut self) {
        if self.raw.fences.is_some()
            || !self.has(' ')
            || !self.has('.')
            || self.count(' ') <= self.count('.')
            || covers(self.raw, ' ')
            || !self.is_free(" ")
        {
            return;
        }
        let spaces = self.cells(|it| it == ' ');
        let is_enclosed = self.plan().edge().filter(|&(at, _)| spaces.get(at)).count() <= 2;
        if is_enclosed && let Some(at) = self.space_beside(".") {
            self.warn(Some(at), &format!("spaces such as the one at {at} are read as wall, since the map has `.` for floor; give them a rule in a legend, or --literal if they are wall"));
        }
    }

    fn space_beside(&self, characters: &str) -> Option<Pos> {
        let (spaces, plan) = (self.cells(|it| it == ' '), self.plan());
        let cells = self.cells(|it| characters.contains(it));
        let mut around = cells.positions().flat_map(|at| plan.around(at)).map(|(at, _)| at);
        around.find(|&at| spaces.get(at))
    }

    fn plan(&self) -> Plan {
        let size = self.raw.size;
        Plan { fences: self.raw.fences.clone(), ..Plan::of_cells(size, BitGrid::full(size)) }
    }

    fn is_trail(&self, mark: char) -> bool {
        self.is_route(mark) && self.space_beside(&mark.to_string()).is_some()
    }

    /// Whether the marks form one line, with a start, an exit or the edge at each end.
    fn is_route(&self, mark: char) -> bool {
        let (trail, plan) = (self.cells(|it| it == mark), self.plan());
        let beside =
            |at, cells: &BitGrid| plan.steps_from(at).filter(|&(next, _)| cells.get(next)).count();
        if trail.count() < 3 || trail.positions().any(|at| beside(at, &trail) > 2) {
            return false;
        }
        let goals = self.cells(|it| "@>SEG".contains(it));
        let is_on_edge = |at: Pos| match &plan.fences {
            Some(fences) => fences.gates.iter().any(|gate| gate.0 == at),
            None => plan.around(at).count() < 4,
        };
        let ends: Vec<Pos> =
            trail.positions().filter(|&at| beside(at, &trail) < 2).take(3).collect();
        ends.len() == 2
            && ends.iter().all(|&at| is_on_edge(at) || beside(at, &goals) > 0)
            && trail.positions().filter(|&at| plan.fences.is_none() && is_on_edge(at)).count() <= 2
    }
}
