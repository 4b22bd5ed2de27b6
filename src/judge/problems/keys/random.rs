//! Random inputs for keys.

use std::ops::RangeInclusive;

use crate::families::{Family, Random, Terrain, Vault};
use crate::judge::shape::{MapOptions, cuts};

pub(super) const MOST_MAPS: usize = 100;
pub(super) const SIDES: RangeInclusive<usize> = 2..=100;

pub(super) fn maps(options: MapOptions, longest: usize, random: &mut Random) -> Vec<Vault> {
    let most = match (options.size, longest) {
        (Some(_), _) => 1,
        (None, ..=14) => 3,
        (None, ..=20) => MOST_MAPS,
        (None, _) => 10,
    };
    // The maps of an input share their letters, so that what one leaves behind matters to the next.
    let letters = some_letters(random);
    if options == MapOptions::default() && longest == 10 {
        return tiny_maps(random);
    }
    let maps = 0..random.between(1, most);
    maps.map(|_| random_map(options, longest, &letters, random)).collect()
}

pub(super) fn some_letters(random: &mut Random) -> Vec<u8> {
    let mut letters: Vec<u8> = (b'a'..=b'z').collect();
    let count = random.pick(&[1, 2, 2, 3, 4, 8, 26]);
    (0..count).map(|_| letters.swap_remove(random.below(letters.len()))).collect()
}

pub(super) fn random_map(
    options: MapOptions,
    longest: usize,
    letters: &[u8],
    random: &mut Random,
) -> Vault {
    if options == MapOptions::default() && random.chance(0.2) {
        return corridor(longest, letters, random);
    }
    let (width, height) = options.pick_size(SIDES, longest, random);
    let terrain = match options.pick_style(0.6, random) {
        Family::Noise => Terrain::noise(width, height, random.pick(&[0.55, 0.7, 0.85]), random),
        style => Terrain::new(style, width, height, random),
    };
    // With an open edge, a way round makes most doors idle.
    let gaps = random.pick(&[1.0, 0.5, 3.0 / (width + height) as f64]);
    let doors = random.pick(&[0.05, 0.15, 0.3]);
    let keys = (3.0 * letters.len() as f64 / (width * height) as f64).min(0.15);
    let mut cell = |index: usize| {
        let (x, y) = (index % width, index / width);
        let is_edge = x == 0 || y == 0 || x + 1 == width || y + 1 == height;
        match terrain.floor[index] && (!is_edge || random.chance(gaps)) {
            false => b'*',
            true if random.chance(doors) => random.pick(letters).to_ascii_uppercase(),
            true if random.chance(keys) => random.pick(letters),
            true if random.chance(0.3) => b'$',
            true => b'.',
        }
    };
    let cells = (0..width * height).map(&mut cell).collect();
    let share_held = random.pick(&[0.0, 0.0, 0.5]);
    let mut held = letters.to_vec();
    held.retain(|_| random.chance(share_held));
    Vault { width, cells, held }
}

/// As many as an input may have. They are mostly wall, so that each key and each way in decides the answer.
pub(super) fn tiny_maps(random: &mut Random) -> Vec<Vault> {
    let map = |_| {
        let (width, height) = (random.between(3, 5), random.between(3, 5));
        let things: &[u8] =
            random.pick(&[&b"$aA"[..], b"$aAA.", b"$aAbB", b"$$aAAbBB..", b"$aAbBcC."]);
        let walls = random.pick(&[0.6, 0.7, 0.8]);
        let inner = |_| if random.chance(0.15) { b'*' } else { random.pick(things) };
        let mut cells: Vec<u8> = (0..width * height).map(inner).collect();
        for cell in cuts::edge(width, height) {
            cells[cell] = if random.chance(walls) { b'*' } else { random.pick(things) };
        }
        // Treasure in the middle shows whether the search came there.
        cells[random.between(1, height - 2) * width + random.between(1, width - 2)] = b'$';
        Vault { width, cells, held: random.pick(&["", "", "", "a", "b"]).into() }
    };
    (0..MOST_MAPS).map(map).collect()
}

/// One way in, to a corridor where the order of keys and doors is all that matters.
fn corridor(longest: usize, letters: &[u8], random: &mut Random) -> Vault {
    let width = random.between(5, longest.min(20) + 4);
    let mut cells = vec![b'*'; 3 * width];
    for cell in &mut cells[width + 1..2 * width - 1] {
        let key = random.pick(letters);
        *cell = random.pick(&[b'.', b'$', b'$', key, key.to_ascii_uppercase()]);
    }
    cells[random.between(1, width - 2)] = b'.';
    Vault { width, cells, held: Vec::new() }
}
