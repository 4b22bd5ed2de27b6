//! Fills a list.

use hashbrown::HashSet;

use crate::families::Random;
use crate::judge::shape::case::Block;
use crate::judge::shape::formula::{between, length};
use crate::judge::shape::layout::{Field, Line, Rule};

/// `None` if no list was found that obeys the line's rules.
pub(in crate::judge::shape) fn list(
    line: &Line,
    fields: &[Field],
    numbers: Vec<i32>,
    random: &mut Random,
) -> Option<Block> {
    let (width, height) = line.size(&numbers);
    let mut rising = Vec::new();
    for (rule, _) in &line.rules {
        if let Rule::Rising(column) = rule {
            rising.push(*column);
        }
    }
    // Rows differ anyway if a column rises.
    let is_distinct =
        rising.is_empty() && line.rules.iter().any(|(rule, _)| matches!(rule, Rule::Distinct));
    let choices = choices(fields, &numbers);
    let cells = if !is_distinct || choices / 4 > height {
        row_by_row(fields, height, numbers, &rising, is_distinct, random)?
    } else if choices >= height {
        shuffled(fields, height, &numbers, choices, random)
    } else {
        return None;
    };
    Some(Block { width, height, cells })
}

/// How many different rows there are. Where one column bounds another, they are not counted.
fn choices(fields: &[Field], numbers: &[i32]) -> usize {
    if fields.iter().any(|field| field.bounds.slots().any(|slot| slot >= fields[0].slot)) {
        return usize::MAX;
    }
    fields.iter().map(|field| length(&field.bounds.range(numbers))).fold(1, usize::saturating_mul)
}

/// The first of all rows, shuffled. Drawing until a new one comes up is slow when few are left.
fn shuffled(
    fields: &[Field],
    height: usize,
    numbers: &[i32],
    choices: usize,
    random: &mut Random,
) -> Vec<i32> {
    let ranges = Vec::from_iter(fields.iter().map(|field| field.bounds.range(numbers)));
    let (mut rows, mut cells) = (Vec::from_iter(0..choices as u32), Vec::new());
    for next in 0..height {
        rows.swap(next, random.between(next, choices - 1));
        let mut rest = rows[next] as usize;
        for range in &ranges {
            cells.push(range.start() + (rest % length(range)) as i32);
            rest /= length(range);
        }
    }
    cells
}

/// In some lists each place is next to the one before, since places far apart rarely bear on each other.
fn row_by_row(
    fields: &[Field],
    height: usize,
    mut numbers: Vec<i32>,
    rising: &[usize],
    is_distinct: bool,
    random: &mut Random,
) -> Option<Vec<i32>> {
    let (width, nearness) = (fields.len(), random.pick(&[0.0, 0.0, 0.5, 0.9]));
    let longest_rise = random.pick(&[2, 4, 10, i64::MAX]);
    let (mut cells, mut seen, mut failures) = (Vec::<i32>::new(), HashSet::new(), 0);
    while cells.len() < width * height {
        let (start, is_near) = (cells.len(), failures < 4 && random.chance(nearness));
        for (column, field) in fields.iter().enumerate() {
            let (mut least, mut most) = field.bounds.range(&numbers).into_inner();
            if rising.contains(&column) {
                if start > 0 {
                    least = least.max(cells[start - width + column].checked_add(1)?);
                }
                // The later rows need room above this one.
                let later = (height - 1 - start / width) as i64;
                let room = i64::from(most) - i64::from(least) - later;
                let rise = room.min(2 * room / (later + 1)).min(longest_rise - 1);
                most = if room < 0 { return None } else { (i64::from(least) + rise) as i32 };
            }
            if least > most {
                break;
            }
            let before = cells.len().checked_sub(2).map_or(least, |it| cells[it]);
            numbers[field.slot] = if is_near {
                before.saturating_add(random.pick(&[-1, 0, 0, 1])).clamp(least, most)
            } else {
                between(&(least..=most), random)
            };
            cells.push(numbers[field.slot]);
        }
        if cells.len() == start + width && (!is_distinct || seen.insert(digest(&cells[start..]))) {
            failures = 0;
        } else if failures > 100 + 16 * seen.len() {
            return None;
        } else {
            cells.truncate(start);
            failures += 1;
        }
    }
    Some(cells)
}

/// The same on every platform. If two rows share it, the second is only drawn again.
fn digest(row: &[i32]) -> u64 {
    row.iter()
        .fold(0, |sum: u64, &it| sum.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(it as u64))
}
