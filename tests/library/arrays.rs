//! Levels and floors that come as arrays, where small ones have methods of their own.

use gridkeep::check::{Goal, Verdict};
use gridkeep::internals::{Random, for_each_level};
use gridkeep::read::{Format, MemoryFiles};
use gridkeep::report::{Project, Report};
use gridkeep::rooms::Map;
use gridkeep::route::UNREACHED;
use gridkeep::{Moves, Pos};

use crate::{every_filling, seeds};

const TILES: &str = ".#@>aAzZ$*";

/// Around the sizes at which a map stops being small.
fn size(random: &mut Random) -> (usize, usize) {
    let width = random.pick(&[1, 2, 3, 7, 16, 17, 32, 33, 63, 64]);
    (width, (random.pick(&[20, 256, 256, 1024]) / width + random.below(2)).max(1))
}

#[test]
fn a_quick_verdict_is_that_of_the_whole_check() {
    for spends_keys in [false, true] {
        let project = Project::new().spend_keys(spends_keys);
        let (tiles, mut seen) = (project.tiles(TILES).unwrap(), Vec::new());
        let mut test = |width: usize, values: &[u8]| {
            let verdict =
                project.check_level(tiles.read(width, values).unwrap()).unwrap().verdict();
            assert_eq!(tiles.verdict(width, values).unwrap(), verdict, "{width}: {values:?}");
            seen.extend((!seen.contains(&verdict)).then_some(verdict));
        };
        every_filling(&[0, 1, 2, 3, 4, 5], 6).for_each(|values| test(3, &values));
        for_each_level(|_| {
            for seed in 0..seeds(400) {
                let random = &mut Random::new(seed);
                let ((width, height), walls) = (size(random), random.pick(&[0.1, 0.3, 0.4]));
                let mut values: Vec<u8> =
                    (0..width * height).map(|_| u8::from(random.chance(walls))).collect();
                for value in [4, 5, 5, 5, 6, 7, 7, 7, 8, 9, 3, 2] {
                    values[random.below(width * height)] = value;
                }
                test(width, &values);
            }
        });
        assert_eq!(seen.contains(&Verdict::Softlock), spends_keys);
    }
}

#[test]
fn an_array_is_read_as_its_text_is() {
    let project = Project::in_files(MemoryFiles::new()).literal(true).goal(Goal::Items);
    let tiles = project.tiles(".#@}aA").unwrap();
    let report = project.check_level(tiles.read(3, &[2, 3, 4, 5, 1, 0]).unwrap()).unwrap();
    assert_eq!(report.json(), project.check("@}a\nA#.".as_bytes()).next().unwrap().unwrap().json());
    for (width, values, cause) in
        [(2, &[2, 6][..], "6 at 1,0"), (2, &[2, 0, 0], "no rows of 2"), (0, &[], "0x0")]
    {
        assert!(tiles.verdict(width, values).unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert!(project.tiles(".#SE").unwrap_err().to_string().contains("use `@`"));
    assert!(project.tiles(".?").unwrap_err().to_string().contains("`?` for the value 1"));
}

#[test]
fn an_array_of_sokoban_is_the_board_with_a_wall_round_it() {
    const SIGNS: &str = "# $.*@+";
    let project = Project::in_files(MemoryFiles::new()).format(Format::Sokoban);
    let (tiles, mut verdicts) = (project.tiles(SIGNS).unwrap(), Vec::new());
    let has_one_player = |values: &Vec<u8>| values.iter().filter(|&&it| it >= 5).count() == 1;
    for values in every_filling(&[0, 1, 2, 3, 4, 5, 6], 4).filter(has_one_player) {
        let row = String::from_iter(values.iter().map(|&it| SIGNS.as_bytes()[it as usize] as char));
        let board = format!("######\n#{row}#\n######\n");
        let expected = project.check(board.as_bytes()).next().unwrap().unwrap().verdict();
        assert_eq!(tiles.verdict(4, &values).unwrap(), expected, "{row}");
        verdicts.push(expected);
    }
    assert!(verdicts.contains(&Verdict::Safe) && verdicts.contains(&Verdict::Unwinnable));
    // As a text map, this is a treasure beside the start.
    assert_eq!(tiles.verdict(4, &[1, 3, 5, 2]).unwrap(), Verdict::Unwinnable);
    // The floor at the edge is needed to get behind the crate.
    assert_eq!(tiles.verdict(3, &[1, 1, 5, 1, 2, 3]).unwrap(), Verdict::Safe);
    assert!(tiles.verdict(2, &[2, 3]).unwrap_err().to_string().contains("no player"));
    assert!(project.tiles("#@>").unwrap_err().to_string().contains("`>` for the value 2"));
}

#[test]
fn no_other_format_applies_to_an_array() {
    for project in [Project::new().format(Format::Tiled), Project::new().contest()] {
        assert!(project.tiles(".#").unwrap_err().to_string().contains("text or sokoban"));
    }
}

fn assert_labels_and_spans(width: usize, cells: &[u8], moves: Moves) {
    let map = Map::from_bytes(width, cells.len() / width, cells).unwrap().with_moves(moves);
    let field = |cell: usize| map.distances(Pos::new(cell % width, cell / width)).unwrap();
    let farthest = |field: &[u32]| {
        field
            .iter()
            .copied()
            .enumerate()
            .filter(|it| it.1 != UNREACHED)
            .rev()
            .max_by_key(|it| it.1)
            .unwrap()
    };
    let (mut labels, mut spans) = (vec![0; cells.len()], Vec::new());
    while let Some(first) = (0..cells.len()).find(|&it| cells[it] != 0 && labels[it] == 0) {
        let steps = field(first);
        spans.push(farthest(&field(farthest(&steps).0)).1);
        labels
            .iter_mut()
            .zip(steps)
            .filter(|it| it.1 != UNREACHED)
            .for_each(|it| *it.0 = spans.len() as u32);
    }
    let mut image = vec![7; cells.len()];
    assert_eq!(
        (map.labels_into(&mut image), image, map.spans()),
        (map.areas(), labels, spans),
        "{width}: {cells:?}"
    );
}

#[test]
fn labels_and_spans_follow_from_distances() {
    for moves in [Moves::Four, Moves::Eight] {
        every_filling(&[0, 1], 12).for_each(|cells| assert_labels_and_spans(4, &cells, moves));
        for_each_level(|_| {
            for seed in 0..seeds(100) {
                let random = &mut Random::new(seed);
                let ((width, height), floor) = (size(random), random.pick(&[0.4, 0.6, 0.9]));
                let cells: Vec<u8> =
                    (0..width * height).map(|_| u8::from(random.chance(floor))).collect();
                assert_labels_and_spans(width, &cells, moves);
            }
        });
    }
}
