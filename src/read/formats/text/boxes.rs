//! Mazes in box-drawing characters.
//!
//! Each character is a point with up to four arms. Where the junctions lie on a lattice, that is
//! redrawn with `+`, `-` and `|`. Anything else, such as a room with dots for floor, is left to be read
//! with its lines as cells of wall.

/// In a maze as it is usually printed, a cell is at most this many columns and lines.
const WIDEST: usize = 6;
const HIGHEST: usize = 2;

const UP: &str = "│┃║└┗╚╰┘┛╝╯├┣╠┤┫╣┴┻╩┼╋╬╵╹╙╘╜╛╟╞╢╡╨╧╫╪";
const DOWN: &str = "│┃║┌┏╔╭┐┓╗╮├┣╠┤┫╣┬┳╦┼╋╬╷╻╓╒╖╕╟╞╢╡╥╤╫╪";
const LEFT: &str = "─━═┐┓╗╮┘┛╝╯┤┫╣┬┳╦┴┻╩┼╋╬╴╸╖╕╜╛╢╡╥╤╨╧╫╪";
const RIGHT: &str = "─━═┌┏╔╭└┗╚╰├┣╠┬┳╦┴┻╩┼╋╬╶╺╓╒╙╘╟╞╥╤╨╧╫╪";

pub(super) fn is_line(character: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&character)
}

/// `None` unless `rows` are a maze whose other characters are all `is_mark`.
pub(super) fn redrawn(rows: &[Vec<char>], mut is_mark: impl FnMut(char) -> bool) -> Option<String> {
    let left = rows.iter().filter_map(|row| row.iter().position(|&it| it != ' ')).min()?;
    let right = rows.iter().filter_map(|row| row.iter().rposition(|&it| it != ' ')).max()?;
    let at = |x: usize, y: usize| rows[y].get(left + x).copied().unwrap_or(' ');
    let (mut across, mut down) = (right - left, rows.len() - 1);
    if across * down > 4 * rows.iter().map(Vec::len).sum::<usize>() {
        return None;
    }
    for (y, row) in rows.iter().enumerate() {
        for (x, &character) in row.iter().enumerate().skip(left).filter(|(_, it)| is_line(**it)) {
            across =
                if "─━═".contains(character) { across } else { divisor(across, x - left) };
            down = if "│┃║".contains(character) { down } else { divisor(down, y) };
        }
    }
    if !(1..=WIDEST).contains(&across) || !(1..=HIGHEST).contains(&down) {
        return None;
    }
    let has_dots_for_floor =
        rows.iter().all(|row| !row.iter().skip(left).take(right - left).any(|&it| it == ' '));
    let mut maze = String::new();
    for y in (0..rows.len()).step_by(down) {
        let posts = (0..=right - left).step_by(across);
        for x in posts.clone() {
            let is_walled = match across {
                1 => RIGHT.contains(at(x, y)) || LEFT.contains(at(x + 1, y)),
                _ => (1..across).any(|dx| is_line(at(x + dx, y))),
            };
            if (0..across).any(|dx| !is_line(at(x + dx, y)) && !" .·*".contains(at(x + dx, y))) {
                return None;
            }
            maze += if x == right - left {
                "+\n"
            } else if is_walled {
                "+-"
            } else {
                "+ "
            };
        }
        for x in posts.filter(|_| y + 1 < rows.len()) {
            let is_walled = match down {
                1 => DOWN.contains(at(x, y)) || UP.contains(at(x, y + 1)),
                _ => is_line(at(x, y + 1)),
            };
            let mut marks = (0..across)
                .map(|dx| at(x + dx, y + 1))
                .filter(|&it| down > 1 && it != ' ' && !is_line(it));
            let mark = marks.next().unwrap_or(' ');
            if marks.any(|it| it != mark) || !is_mark(mark) || has_dots_for_floor && mark != ' ' {
                return None;
            }
            maze.extend([
                if is_walled { '|' } else { ' ' },
                if x == right - left { '\n' } else { mark },
            ]);
        }
    }
    Some(maze)
}

fn divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { divisor(b, a % b) }
}
