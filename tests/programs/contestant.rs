//! Solutions as contestants write them: `contestant PROBLEM MISTAKE`, where `none` is no mistake.
//! Without arguments it solves rooms rightly. It shares no code with the judge's wrong rules.

use std::collections::VecDeque;
use std::str::SplitWhitespace;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mistake = arguments.get(1).map_or("none", String::as_str);
    match arguments.first().map_or("boj", String::as_str) {
        "keys" => keys(&mut words, mistake),
        "defend" => defend(&mut words, mistake),
        dialect => rooms(&mut words, dialect, mistake),
    }
}

fn number(words: &mut SplitWhitespace) -> usize {
    words.next().unwrap().parse().unwrap()
}

fn keys(words: &mut SplitWhitespace, mistake: &str) {
    let (mut map, mut seen) = ([[b'.'; 102]; 102], [[false; 102]; 102]);
    let (mut keys, mut count) = ([0; 26], 0);
    let mut waiting: [Vec<(usize, usize)>; 26] = Default::default();
    for _ in 0..number(words) {
        let (mut h, mut w) = (number(words), number(words));
        let cells: Vec<u8> = words.take(h).flat_map(str::bytes).collect();
        if mistake == "sides-swapped" {
            (h, w) = (w, h);
        }
        if mistake != "map-left-over" {
            map = [[b'.'; 102]; 102];
        }
        if mistake != "visited-left-over" {
            seen = [[false; 102]; 102];
        }
        if mistake != "keys-left-over" {
            keys = [0; 26];
        }
        if mistake != "count-left-over" {
            count = 0;
        }
        if mistake != "doors-left-over" {
            waiting = Default::default();
        }
        (0..h).for_each(|y| map[y + 1][1..=w].copy_from_slice(&cells[y * w..][..w]));
        for key in words.next().unwrap().bytes().filter(|&key| key != b'0') {
            keys[usize::from(key - b'a')] += usize::from(mistake != "held-keys-ignored");
        }
        let held = keys;
        let outside = |y, x| y == 0 || x == 0 || y > h || x > w;
        let mut queue = VecDeque::from([(0_usize, 0_usize)]);
        while let Some((y0, x0)) = queue.pop_front() {
            let steps = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
            for &(dy, dx) in &steps[..if mistake == "diagonal-moves" { 8 } else { 4 }] {
                let (y, x) = (y0.wrapping_add_signed(dy), x0.wrapping_add_signed(dx));
                if y > h + 1 || x > w + 1 || seen[y][x] || map[y][x] == b'*' {
                    continue;
                }
                let (cell, edge) = (map[y][x], y == 1 || x == 1 || y == h || x == w);
                let letter = usize::from(cell % 32).saturating_sub(1);
                let door = cell.is_ascii_uppercase();
                let skip = match mistake {
                    "edge-doors-ignored" => door && outside(y0, x0),
                    "no-re-entry" => door && outside(y0, x0) && held[letter] == 0,
                    "floor-entrances-only" => cell != b'.' && outside(y0, x0),
                    "doors-not-revisited" => door && keys[letter] == 0,
                    "last-letter-lost" => cell == b'Z',
                    _ => false,
                };
                if skip {
                    continue;
                }
                seen[y][x] = true;
                if door && mistake != "doors-always-open" && !(edge && mistake == "edge-doors-open")
                {
                    if keys[letter] == 0 {
                        waiting[letter].push((y, x));
                        continue;
                    }
                    keys[letter] -= usize::from(mistake == "keys-used-up");
                }
                let is_missed =
                    mistake == "found-keys-ignored" || edge && mistake == "edge-keys-missed";
                if cell.is_ascii_lowercase() && !is_missed {
                    keys[letter] += 1;
                    while keys[letter] > 0 && !waiting[letter].is_empty() {
                        queue.push_back(waiting[letter].remove(0));
                        keys[letter] -= usize::from(mistake == "keys-used-up");
                    }
                }
                count += usize::from(cell == b'$' && !(edge && mistake == "edge-treasure-missed"));
                queue.push_back((y, x));
            }
        }
        println!("{count}");
    }
}

fn rooms(words: &mut SplitWhitespace, dialect: &str, mistake: &str) {
    let (mut w, mut h) = (number(words), number(words));
    if matches!(dialect, "ioi" | "poj") != (mistake == "sides-swapped") {
        (h, w) = (w, h);
    }
    let walls: Vec<Vec<usize>> = (0..h).map(|_| (0..w).map(|_| number(words)).collect()).collect();
    let (mut room, mut areas) = (vec![vec![0; w]; h], vec![0]);
    for first in (0..h).flat_map(|y| (0..w).map(move |x| (y, x))) {
        let (mut queue, mut area) = (VecDeque::from([first]), 0);
        while let Some((y, x)) = queue.pop_front() {
            if y < h && x < w && room[y][x] == 0 {
                (room[y][x], area) = (areas.len(), area + 1);
                let next = [(y, x.wrapping_sub(1)), (y.wrapping_sub(1), x), (y, x + 1), (y + 1, x)];
                queue.extend(
                    (0..4).filter(|side| walls[y][x] >> side & 1 == 0).map(|side| next[side]),
                );
            }
        }
        areas.extend((area > 0).then_some(area));
    }
    let mut sorted = areas.clone();
    sorted.sort_by(|a, b| b.cmp(a));
    let mut order: Vec<(usize, usize)> =
        (0..w).flat_map(|x| (0..h).rev().map(move |y| (y, x))).collect();
    if mistake == "wrong-tie" || dialect == "ioi" {
        order.sort();
    }
    let mut best = (0, 0, 0, 'N');
    for (y, x) in order {
        for (side, bit, y1, x1) in [('N', 2, y.wrapping_sub(1), x), ('E', 4, y, x + 1)] {
            if y1 >= h || x1 >= w {
                continue;
            }
            let (a, b) = (room[y][x], room[y1][x1]);
            let is_tried = match mistake {
                "wall-inside-one-room" => walls[y][x] & bit != 0,
                "one-direction-only" => a != b && side == 'E',
                "last-walls-skipped" => a != b && y1 + 1 < h && x + 1 < w,
                "largest-always-joined" => a != b && areas[a].max(areas[b]) == sorted[0],
                _ => a != b,
            };
            if is_tried && areas[a] + areas[b] > best.0 {
                best = (areas[a] + areas[b], y + 1, x + 1, side);
            }
        }
    }
    match mistake {
        "two-largest-added" => best.0 = sorted[0] + sorted[1],
        "wall-counted-as-cell" => best.0 += 1,
        "wall-from-zero" => best = (best.0, best.1 - 1, best.2 - 1, best.3),
        "wall-column-first" => best = (best.0, best.2, best.1, best.3),
        _ => {}
    }
    println!("{} {}", areas.len() - 1, sorted[0]);
    if matches!(dialect, "boj" | "usaco") {
        println!("{}", best.0);
    }
    if matches!(dialect, "usaco" | "ioi") {
        println!("{} {} {}", best.1, best.2, best.3);
    }
}

fn defend(words: &mut SplitWhitespace, mistake: &str) {
    let (mut h, mut w, range) = (number(words), number(words), number(words));
    if mistake == "sides-swapped" {
        (h, w) = (w, h);
    }
    let range = match mistake {
        "range-one-short" => range - 1,
        "range-one-long" => range + 1,
        "range-at-most-9" => range.min(9),
        _ => range,
    };
    let start: Vec<Vec<usize>> = (0..h).map(|_| (0..w).map(|_| number(words)).collect()).collect();
    let (mut board, mut best) = (start.clone(), 0);
    let columns = if mistake == "last-column-skipped" { w - 1 } else { w };
    let turns = match mistake {
        "too-few-turns" => h - 1,
        "at-most-14-turns" => h.min(14),
        _ => h,
    };
    for archers in (0_u32..1 << columns).filter(|set| set.count_ones() == 3) {
        if mistake == "neighbours-only" && archers >> archers.trailing_zeros() != 7 {
            continue;
        }
        if mistake != "board-left-over" {
            board = start.clone();
        }
        let mut kills = 0;
        for turn in 0..turns {
            if turn > 0 || mistake == "move-before-shooting" {
                board.rotate_right(1);
                board[0].fill(0);
            }
            let mut targets = Vec::new();
            for column in (0..w).filter(|column| archers >> column & 1 == 1) {
                let enemies = (0..h)
                    .flat_map(|y| (0..w).map(move |x| (y, x)))
                    .filter(|&(y, x)| board[y][x] == 1);
                let distance = |(y, x): (usize, usize)| match mistake {
                    "wrong-distance" => x.abs_diff(column).max(h - y),
                    _ => x.abs_diff(column) + h - y,
                };
                let target =
                    enemies.filter(|&it| distance(it) <= range).min_by_key(
                        |&(y, x)| match mistake {
                            "rightmost-on-tie" => (distance((y, x)), w - x),
                            "tie-by-row" => (distance((y, x)), 0),
                            "leftmost-before-nearest" => (x, h - y),
                            _ => (distance((y, x)), x),
                        },
                    );
                match target {
                    Some((y, x)) if mistake == "dies-before-others-aim" => {
                        (board[y][x], kills) = (0, kills + 1)
                    }
                    _ => targets.extend(target),
                }
            }
            for (y, x) in targets {
                kills += if mistake == "double-hits-counted" { 1 } else { board[y][x] };
                board[y][x] = 0;
            }
        }
        board.iter_mut().for_each(|row| row.fill(0));
        best = best.max(kills);
    }
    println!("{}", if mistake == "one-too-many" { best + 1 } else { best });
}
