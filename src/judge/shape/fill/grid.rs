//! Fills a grid. A shape does not say what is wall and what is floor, so two of its commoner values take
//! those parts, and the others are scattered over the floor.

use crate::families::{Family, Random, Terrain};
use crate::judge::shape::case::Block;
use crate::judge::shape::formula::Alphabet;
use crate::judge::shape::layout::{Count, FixedCell, Line};
use crate::judge::shape::options::MapOptions;

#[derive(Clone, Copy)]
pub(in crate::judge::shape) enum Pattern {
    /// Of any family if there is none.
    Random(Option<Family>),
    /// The extremes, each with wall and floor as they come or swapped.
    Solid(bool),
    Checkers(bool),
    /// One corridor through it all, along the rows or along the columns.
    Snake(bool),
    UprightSnake(bool),
}

/// `openness` is the share of the walls that are taken out again.
pub(in crate::judge::shape) fn grid(
    line: &Line,
    numbers: &[i32],
    pattern: Pattern,
    openness: f64,
    random: &mut Random,
) -> Block {
    let ((width, height), alphabet) = (line.size(numbers), line.alphabet(numbers));
    let counts = line.counts(numbers);
    let is_common = |value: &i32| {
        counts.iter().all(|it| !it.values.contains(*value) || it.most >= width * height)
    };
    let mut common: Vec<i32> = alphabet.few(64).into_iter().filter(is_common).collect();
    if common.is_empty() {
        common = alphabet.few(64);
    }
    if common.is_empty() || width * height == 0 {
        return Block::from_fn(width, height, |_, _| 0);
    }
    // What must be there at least once is more often a thing than the ground.
    common.sort_by_key(|&value| counts.iter().any(|it| it.values.contains(value) && it.least > 0));
    let customary = |signs: &[u8]| {
        let is_sign = |value: &i32| signs.iter().any(|&it| i32::from(it) == *value);
        common.iter().copied().find(|it| is_sign(it) && line.has_characters())
    };
    let floor = customary(b".").unwrap_or(common[0]);
    let other =
        if alphabet.len() > 4 { common[common.len() - 1] } else { common[1 % common.len()] };
    let mut ground = [customary(b"*#").unwrap_or(other), floor];
    // Such values are more likely heights or costs than kinds of cell.
    let (is_scale, values) =
        (common.len() > 4 && customary(b".").is_none(), alphabet.len().min(u32::MAX as usize));
    let nth = |rank| alphabet.nth(rank).unwrap_or(floor);
    let mut block = match pattern {
        Pattern::Random(style)
            if is_scale && style.map_or_else(|| random.chance(0.5), |it| it == Family::Noise) =>
        {
            Block::from_fn(width, height, |_, _| nth(random.below(values)))
        }
        Pattern::Snake(falls) if is_scale => Block::from_fn(width, height, |x, y| {
            let step = y * width + if y % 2 == 0 { x } else { width - 1 - x };
            let rank = (step as u64 * values as u64 / (width * height) as u64) as usize;
            nth(if falls { values - 1 - rank } else { rank })
        }),
        Pattern::Random(style) => {
            if customary(b".").is_none() || random.chance(0.1) {
                let first = random.below(common.len());
                ground = [first, first + 1 + random.below(common.len().max(2) - 1)]
                    .map(|it| common[it % common.len()]);
            }
            let terrain = terrain(style, width, height, random);
            scatter(terrain, ground, &things(&alphabet, &common, random), openness, random)
        }
        Pattern::Solid(swaps) => Block::from_fn(width, height, |_, _| ground[usize::from(!swaps)]),
        Pattern::Checkers(swaps) => {
            Block::from_fn(width, height, |x, y| ground[(x + y + usize::from(!swaps)) % 2])
        }
        Pattern::Snake(swaps) => Block::from_fn(width, height, |x, y| {
            ground[usize::from(is_on_snake(x, y, width) != swaps)]
        }),
        Pattern::UprightSnake(swaps) => Block::from_fn(width, height, |x, y| {
            ground[usize::from(is_on_snake(y, x, height) != swaps)]
        }),
    };
    let mut is_fixed = vec![false; block.cells.len()];
    for FixedCell { cell, value, .. } in line.fixed_cells(numbers) {
        if let Some(cell) = cell {
            (block.cells[cell], is_fixed[cell]) = (value, true);
        }
    }
    for (turn, count @ &Count { values, least, most }) in counts.iter().enumerate() {
        let mut order: Vec<usize> = (0..block.cells.len()).filter(|&it| !is_fixed[it]).collect();
        let kinds = values.few(64);
        let wanted = match pattern {
            _ if kinds.iter().all(is_common) => count.cells(&block).count().max(least),
            Pattern::Random(_) => {
                let room = block.cells.len() * kinds.len().min(3) / 8;
                random.between(least, most.max(least)).min(least + room)
            }
            _ => least,
        };
        let mut kept = count.cells(&block).filter(|&it| is_fixed[it]).count();
        if matches!(pattern, Pattern::Random(_)) {
            for index in 1..order.len() {
                order.swap(index, random.below(index + 1));
            }
        } else if turn % 2 == 1 {
            order.reverse();
        } else if wanted == 2 {
            // In an extreme, things are as far apart as they can be.
            let last = order.len().saturating_sub(1);
            order[last.min(1)..].reverse();
        }
        // Those that have the value keep it first, then floor gives way.
        order.sort_by_key(|&it| (!values.contains(block.cells[it]), block.cells[it] != ground[1]));
        for cell in order {
            let has_value = values.contains(block.cells[cell]);
            if kept < wanted {
                if !has_value {
                    block.cells[cell] = random.pick(&kinds);
                }
                (is_fixed[cell], kept) = (kept < least, kept + 1);
            } else if has_value {
                block.cells[cell] = ground[usize::from(values.contains(ground[0]))];
            }
        }
    }
    block
}

fn is_on_snake(along: usize, across: usize, length: usize) -> bool {
    across.is_multiple_of(2) || along == if across % 4 == 1 { length - 1 } else { 0 }
}

fn terrain(style: Option<Family>, width: usize, height: usize, random: &mut Random) -> Terrain {
    match (MapOptions { style, size: None }).pick_style(0.7, random) {
        Family::Noise => Terrain::noise(width, height, random.pick(&[0.5, 0.6, 0.7, 0.85]), random),
        style => Terrain::new(style, width, height, random),
    }
}

/// A few values or many, and a letter in both its cases, as keys and doors are.
fn things(alphabet: &Alphabet, common: &[i32], random: &mut Random) -> Vec<i32> {
    let one = |random: &mut Random| match alphabet.len() {
        ..=64 => random.pick(common),
        len => alphabet.nth(random.below(len.min(u32::MAX as usize))).unwrap_or(common[0]),
    };
    let mut things: Vec<i32> = (0..random.pick(&[1, 2, 4, 64])).map(|_| one(random)).collect();
    let letters =
        things.iter().filter(|&&it| u8::try_from(it).is_ok_and(|it| it.is_ascii_alphabetic()));
    things.extend(letters.map(|it| it ^ 32).filter(|it| common.contains(it)).collect::<Vec<_>>());
    if common.len() <= 4 {
        things.extend(common);
    }
    things
}

fn scatter(
    terrain: Terrain,
    [wall, floor]: [i32; 2],
    things: &[i32],
    openness: f64,
    random: &mut Random,
) -> Block {
    let is_plain = things.iter().all(|it| [wall, floor].contains(it));
    let share = if is_plain {
        0.0
    } else {
        random.pick(&[2.0 / terrain.floor.len() as f64, 0.1, 0.3, 0.6, 1.0])
    };
    Block::from_fn(terrain.width, terrain.height, |x, y| {
        match terrain.floor[y * terrain.width + x] || openness > 0.0 && random.chance(openness) {
            false => wall,
            true if share > 0.0 && random.chance(share) => random.pick(things),
            true => floor,
        }
    })
}
