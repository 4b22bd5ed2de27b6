//! Inputs at the limits of the keys statement.

use crate::families::{Random, Vault};
use crate::judge::shape::MapOptions;

use super::random::{MOST_MAPS, random_map, some_letters, tiny_maps};

const SIDE: usize = 100;
const TINY_INPUTS: usize = 20;

pub(super) fn all() -> Vec<(&'static str, Vec<Vault>)> {
    let random = &mut Random::new(1);
    let alphabet: Vec<u8> = (b'a'..=b'z').collect();
    let mut mixed = |longest: &[usize]| -> Vec<Vault> {
        let map = |_| {
            random_map(MapOptions::default(), random.pick(longest), &some_letters(random), random)
        };
        (0..MOST_MAPS).map(map).collect()
    };
    let hoard = |width, height| drawn(width, height, |_, _| b'$');
    let mut backwards = alphabet.clone();
    backwards.reverse();
    let mut cases = vec![
        ("smallest", vec![rows(&["$.", "*$"], "")]),
        ("smallest", turned(&rows(&["$.", "*$"], ""))),
        ("all-walls", vec![rows(&["**", "**"], "")]),
        ("walled-in", vec![rows(&["***", "*$*", "***"], "a")]),
        ("key-behind-own-door", turned(&rows(&["****", "Aa$*", "****"], ""))),
        ("edge-key-after-its-door", turned(&rows(&["*A*", "*$*", "**a"], ""))),
        ("two-ways-in", turned(&rows(&["*****", "a*$A.", "*****"], ""))),
        ("back-to-an-edge-door", turned(&rows(&["******", "A$**a.", "******"], ""))),
        // Whichever way a search goes round the outside, it passes a door before the key.
        (
            "edge-doors-either-side",
            turned(&rows(&["*A*.*A*", "*b*.*B*", "***.*$*", "***a***", "*******"], "")),
        ),
        (
            "two-doors-one-key",
            turned(&rows(&["*$*$**", "*A*A**", "*$*$**", "*A*A**", "....a*", "******"], "")),
        ),
        (
            "every-edge-cell",
            [every_edge_cell(), every_edge_cell().iter().map(transposed).collect()].concat(),
        ),
        ("every-letter", alphabet.iter().flat_map(|&letter| letter_tests(letter)).collect()),
        (
            "every-key-held",
            [&alphabet, &backwards].iter().flat_map(|held| turned(&all_doors(held))).collect(),
        ),
        ("hundred-small-maps", mixed(&[4, 6, 8])),
        ("hundred-middling-maps", mixed(&[8, 12, 16])),
        ("thinnest", vec![hoard(SIDE, 2), hoard(2, SIDE)]),
        ("most-treasure", vec![hoard(SIDE, SIDE)]),
        ("small-after-large", small_after_large()),
        ("far-corners", turned(&drawn(SIDE, SIDE, far_corner))),
        ("longest-corridor", turned(&drawn(SIDE, SIDE, serpentine))),
        ("most-doors-waiting", turned(&drawn(SIDE, SIDE, comb_of_doors))),
        (
            "longest-chain",
            [&alphabet, &backwards].iter().flat_map(|order| turned(&zigzag_chain(order))).collect(),
        ),
        (
            "most-passes",
            [&alphabet, &backwards].iter().flat_map(|order| turned(&comb_chain(order))).collect(),
        ),
        ("hundred-mixed-maps", mixed(&[3, 10, 20, 40, SIDE])),
        ("hundred-largest-maps", (0..MOST_MAPS).map(|_| largest(random)).collect()),
    ];
    cases.extend((0..TINY_INPUTS).map(|_| ("hundred-tiny-maps", tiny_maps(random))));
    cases
}

fn rows(rows: &[&str], held: &str) -> Vault {
    Vault { width: rows[0].len(), cells: rows.concat().into(), held: held.into() }
}

fn drawn(width: usize, height: usize, cell: impl Fn(usize, usize) -> u8) -> Vault {
    let cells = (0..width * height).map(|index| cell(index % width, index / width)).collect();
    Vault { width, cells, held: Vec::new() }
}

/// The map in all eight orientations.
fn turned(map: &Vault) -> Vec<Vault> {
    let mut maps = vec![map.clone()];
    for step in 0..7 {
        maps.push(if step % 2 == 0 { transposed(&maps[step]) } else { upside_down(&maps[step]) });
    }
    maps
}

fn transposed(map: &Vault) -> Vault {
    let cell = |x: usize, y: usize| map.cells[x * map.width + y];
    Vault { held: map.held.clone(), ..drawn(map.cells.len() / map.width, map.width, cell) }
}

fn upside_down(map: &Vault) -> Vault {
    Vault { cells: map.cells.rchunks(map.width).flatten().copied().collect(), ..map.clone() }
}

/// Treasure, a key, a door that opens and one that does not, on each cell of a 4x3 map's edge.
fn every_edge_cell() -> Vec<Vault> {
    let edge = [0, 1, 2, 3, 4, 7, 8, 9, 10, 11];
    let mut maps = Vec::new();
    for (number, &place) in edge.iter().enumerate() {
        let (door, other) = (if place == 4 { 7 } else { 4 }, edge[(number + 3) % edge.len()]);
        let things: [&[(usize, u8)]; 4] = [
            &[(place, b'$')],
            &[(place, b'k'), (door, b'K')],
            &[(place, b'K'), (other, b'k')],
            &[(place, b'K')],
        ];
        for things in things {
            let mut map = rows(&["****", "*$$*", "****"], "");
            for &(cell, thing) in things {
                map.cells[cell] = thing;
            }
            maps.push(map);
        }
    }
    maps
}

/// The key opens its door, found or held, and all the other keys together do not.
fn letter_tests(key: u8) -> [Vault; 3] {
    let others: Vec<u8> = (b'a'..=b'z').filter(|&other| other != key).collect();
    [(key, vec![]), (b'.', others), (b'.', vec![key])].map(|(found, held)| {
        let corridor = [b'*', b'$', key.to_ascii_uppercase(), b'.', found, b'*'];
        let mut map = drawn(6, 3, |x, y| if y == 1 { corridor[x] } else { b'*' });
        map.cells[3] = b'.';
        Vault { held, ..map }
    })
}

fn all_doors(held: &[u8]) -> Vault {
    let cell = |x: usize, y: usize| match (x % 2, y) {
        (1, 0) => b'A' + (x / 2) as u8,
        (1, 1) => b'$',
        _ => b'*',
    };
    Vault { held: held.into(), ..drawn(53, 3, cell) }
}

/// Whatever a large map leaves in the arrays lies just past the edge of the next.
fn small_after_large() -> Vec<Vault> {
    let small = [["***", "*$*", "*.*"], ["***", "*$.", "***"], ["*A*", "*$*", "***"]];
    let large = |filling: u8| drawn(12, 12, |x, y| if x + y == 0 { b'a' } else { filling });
    let pairs =
        b"*$aA".iter().flat_map(|&filling| small.map(|map| [large(filling), rows(&map, "")]));
    pairs.flatten().chain([drawn(SIDE, SIDE, |_, _| b'$'), rows(&["$*", "**"], "")]).collect()
}

/// The only way in, and the key, are in the last row and the last column.
fn far_corner(x: usize, y: usize) -> u8 {
    match (SIDE - 1 - x, SIDE - 1 - y) {
        (0, 0) => b'z',
        (2, 0) => b'Z',
        (2, 1) | (0, 3) => b'$',
        _ => b'*',
    }
}

/// One corridor through the whole map, with the treasure at its end.
fn serpentine(x: usize, y: usize) -> u8 {
    let (inside, last) = (1..SIDE - 1, SIDE - 2);
    let bend = if y % 4 == 2 { last } else { 1 };
    match (x, y) {
        (0, 1) => b'.',
        _ if (x, y) == (last, last) => b'$',
        _ if inside.contains(&x) && inside.contains(&y) && (y % 2 == 1 || x == bend) => b'.',
        _ => b'*',
    }
}

/// Thousands of doors are met before their key, and treasure lies behind each.
fn comb_of_doors(x: usize, y: usize) -> u8 {
    match (x, y) {
        (0, 1) => b'.',
        (1, 98) => b'q',
        (0 | 99, _) | (_, 0 | 99) => b'*',
        (1, _) => b'.',
        (2, _) if y % 5 != 1 => b'*',
        _ if y % 5 == 1 => b'.',
        _ if matches!(y % 5, 0 | 2) => b'Q',
        _ => b'$',
    }
}

/// The way in is in the middle, and each key lies on the other side from its door.
fn zigzag_chain(order: &[u8]) -> Vault {
    let mut corridor = std::collections::VecDeque::from([b'.', order[0]]);
    for (index, key) in order.iter().enumerate() {
        for cell in [key.to_ascii_uppercase(), b'$', order.get(index + 1).copied().unwrap_or(b'$')]
        {
            if index % 2 == 0 { corridor.push_front(cell) } else { corridor.push_back(cell) }
        }
    }
    drawn(corridor.len() + 2, 3, |x, y| match (corridor.get(x.wrapping_sub(1)), y) {
        (Some(&cell), 1) | (Some(&cell @ b'.'), 0) => cell,
        _ => b'*',
    })
}

/// Every door is met before its key, so a program that starts again at each key needs 27 passes.
fn comb_chain(order: &[u8]) -> Vault {
    drawn(54, 7, |x, y| match (order.get(25_usize.wrapping_sub(x / 2)), x % 2, y) {
        (None, 0, 1) => order[0],
        (Some(_), _, 1) | (Some(_), 1, 3 | 4) => b'.',
        (Some(key), 1, 2) => key.to_ascii_uppercase(),
        (Some(_), 1, 5) => order.get(26 - x / 2).copied().unwrap_or(b'$'),
        _ => b'*',
    })
}

/// No key is found here: a program that starts again at each key was accepted by the judges.
fn largest(random: &mut Random) -> Vault {
    let cells = (0..SIDE * SIDE).map(|_| random.pick(b"****.....$$AZ")).collect();
    Vault { width: SIDE, cells, held: vec![random.pick(b"az")] }
}
