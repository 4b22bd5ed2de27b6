use gridkeep::Pos;
use gridkeep::internals::getters::OfKeysMap;
use gridkeep::internals::{
    Cell, Family, Random, Reader, Terrain, Vault, for_each_level, keys_input, keys_map, twin,
};
use gridkeep::keys::{Answer, Map};

use crate::{SIDES, every_filling};

fn solve(text: &[u8]) -> Vec<Answer> {
    Reader::new().keys(text).map(|map| map.unwrap().solve()).collect()
}

fn assert_agrees_with_twin(cases: &[Vault]) {
    let text = keys_input(cases);
    let expected = twin::keys(&text);
    for_each_level(|level| {
        let found = solve(&text);
        assert_eq!(found.len(), cases.len());
        for ((case, found), expected) in cases.iter().zip(found).zip(&expected) {
            assert_eq!(
                found,
                *expected,
                "{level}:\n{}",
                String::from_utf8_lossy(&keys_input(std::slice::from_ref(case)))
            );
        }
    });
}

fn collected(rows: &[&str], held: &str) -> usize {
    let text = format!("1\n{} {}\n{}\n{held}\n", rows.len(), rows[0].len(), rows.join("\n"));
    let answer = text.parse::<Map>().unwrap().solve();
    assert_eq!(answer, twin::keys(text.as_bytes())[0]);
    answer.collected
}

pub fn random_vault(width: usize, height: usize, random: &mut Random) -> Vault {
    let terrain = Terrain::new(random.pick(Family::TIMED), width, height, random);
    let (doors, keys) = (random.pick(&[0.0, 0.02, 0.2, 0.6]), random.pick(&[0.002, 0.02, 0.2]));
    let mut vault = Vault::furnished(&terrain, doors, keys, random);
    vault.held = (b'a'..=b'z').filter(|_| random.chance(0.1)).collect();
    vault
}

#[test]
fn every_tiny_map() {
    for (width, height) in [(1, 1), (1, 4), (4, 1), (2, 2), (3, 2), (2, 3)] {
        let vault = |cells| Vault { width, cells, held: Vec::new() };
        assert_agrees_with_twin(
            &every_filling(b"*.$aA", width * height).map(vault).collect::<Vec<_>>(),
        );
    }
}

/// Every cell of a tiny map is on its edge, so these are walled in, where four tiles meet.
#[test]
fn every_tiny_room_across_a_corner_of_tiles() {
    let vault = |inside: Vec<u8>| {
        let mut cells = vec![b'*'; 11 * 10];
        cells[7 * 11..][..7].fill(b'.');
        cells[7 * 11 + 7..][..3].copy_from_slice(&inside[..3]);
        cells[8 * 11 + 7..][..3].copy_from_slice(&inside[3..]);
        Vault { width: 11, cells, held: Vec::new() }
    };
    assert_agrees_with_twin(&every_filling(b"*$aAbB", 6).map(vault).collect::<Vec<_>>());
}

#[test]
fn random_maps_around_tile_and_word_sizes() {
    let random = &mut Random::new(1);
    for width in SIDES {
        let cases: Vec<Vault> =
            SIDES.repeat(4).into_iter().map(|height| random_vault(width, height, random)).collect();
        assert_agrees_with_twin(&cases);
    }
}

#[test]
fn a_chain_of_all_keys_opens_the_last_strip() {
    let vault = Vault::key_chain(136, 9, &mut Random::new(2));
    let mut broken = vault.clone();
    broken.cells.iter_mut().filter(|cell| **cell == b'z').for_each(|cell| *cell = b'.');
    let cases = [vault, broken];
    assert_agrees_with_twin(&cases);
    let answers = solve(&keys_input(&cases));
    assert!(answers[0].reachable_cells > answers[1].reachable_cells);
}

#[test]
fn a_small_case_inherits_nothing_from_a_large_one() {
    let large = Vault { width: 100, cells: b"$a".repeat(5000), held: b"z".to_vec() };
    let small = Vault { width: 3, cells: b"*A*Z$****".to_vec(), held: Vec::new() };
    let answers = solve(&keys_input(&[large, small]));
    assert_eq!([answers[0].collected, answers[1].collected], [5000, 0]);
}

#[test]
fn things_on_the_edge() {
    assert_eq!(collected(&["$*$", "***", "$*$"], "0"), 4);
    assert_eq!(collected(&["*A*", "*$*", "***"], "0"), 0);
    assert_eq!(collected(&["*A*", "*$*", "***"], "a"), 1);
    assert_eq!(collected(&["*A*", "*$*", "**a"], "0"), 1);
    assert_eq!(collected(&["*B*A*", "*$*b*", "a****"], "0"), 1);
    assert_eq!(collected(&["*B*A*", "*a*b*", "*$***", "*****"], "0"), 0);
}

#[test]
fn the_longest_sides() {
    let line = b"$.aA".repeat(16_384)[1..].to_vec();
    assert_agrees_with_twin(&[1, 65_535].map(|width| Vault {
        width,
        cells: line.clone(),
        held: Vec::new(),
    }));
}

#[test]
fn a_map_from_memory_is_the_same_map() {
    let random = &mut Random::new(3);
    for side in SIDES {
        let vault = random_vault(side, 20, random);
        let parsed = Reader::new()
            .keys(&keys_input(std::slice::from_ref(&vault))[..])
            .next()
            .unwrap()
            .unwrap();
        let held = vault.held.iter().map(|&key| char::from(key).to_string());
        let built = keys_map((side, 20), |at| parsed.cell(at).unwrap(), held).unwrap();
        assert_eq!(built.solve(), parsed.solve());
        for (index, &letter) in vault.cells.iter().enumerate() {
            let name = char::from(letter).to_ascii_lowercase().to_string();
            let expected = match letter {
                b'*' => Cell::Wall,
                b'.' => Cell::Floor,
                b'$' => Cell::Treasure,
                b'a'..=b'z' => Cell::Key(&name),
                _ => Cell::Door(&name),
            };
            assert_eq!(built.cell(Pos::new(index % side, index / side)), Some(expected));
        }
        assert_eq!(built.cell(Pos::new(side, 0)), None);
    }
}

#[test]
fn a_thousand_named_keys() {
    let names: Vec<String> = (0..1000).map(|number| format!("key {number}")).collect();
    let corridor = |missing: usize| {
        let cell = |at: Pos| match at.x {
            _ if at.y != 1 || at.x == 2001 => Cell::Wall,
            2000 => Cell::Treasure,
            x if x % 2 == 1 => Cell::Door(&names[x / 2]),
            x if x / 2 == missing => Cell::Floor,
            x => Cell::Key(&names[x / 2]),
        };
        keys_map((2002, 3), cell, []).unwrap().solve()
    };
    assert_eq!(corridor(usize::MAX).collected, 1);
    assert_eq!((corridor(700).collected, corridor(700).reachable_cells), (0, 1401));
}
