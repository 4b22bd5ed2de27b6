//! Levels whose plays are far too many to list. The tests decide them too.

use gridkeep::check::Verdict::{self, Safe, Softlock, Unwinnable};
use gridkeep::internals::Random;

/// A name, rules that go before those of `examples/mechanics`, a map, and its verdict if that is known.
pub type HardLevel = (String, String, String, Option<Verdict>);

const SPENT: &str =
    "[[rule]]\nmatch = { capital = '*' }\nrole = 'door'\nneeds = '{capital}'\nspend = true\n";
const COINS: &str = "[[rule]]\nmatch = { character = '$' }\nrole = 'treasure'\ngives = 'coin'\n\
    [[rule]]\nmatch = { character = 'G' }\nrole = 'door'\nneeds = 'coin'\ncount = 50\n";

pub fn all() -> Vec<HardLevel> {
    let mut levels = Vec::new();
    let mut add = |name: &str, rules: &str, map: String, verdict| {
        levels.push((name.into(), rules.into(), map, verdict))
    };
    for (how, rules) in [("", ""), (", used up", SPENT)] {
        for (place, verdict) in
            [("first", Safe), ("before", Softlock), ("after", Safe), ("beside", Safe)]
        {
            add(&format!("26 keys{how}, a ledge {place}"), rules, hall(place), Some(verdict));
        }
    }
    let coins =
        format!("@{}G>\n{}.##\n{}.##", ".".repeat(100), ".$".repeat(50), "....}.....".repeat(10));
    add("50 coins, ten ledges", COINS, coins, Some(Safe));
    for seed in 0..6 {
        add(
            &format!("36 rooms, 16 used-up keys, two ledges ({seed})"),
            SPENT,
            dungeon(&mut Random::new(seed)),
            None,
        );
    }
    let (in_a_row, gates) = crate_rooms(true, false);
    add("ten crate rooms in a row", &gates, in_a_row.clone(), Some(Softlock));
    add("the same with restart", &format!("restart = true\n{gates}"), in_a_row, Some(Safe));
    add("the same, the last unsolvable", &gates, crate_rooms(true, true).0, Some(Unwinnable));
    add("ten crate rooms off a hall", &gates, crate_rooms(false, false).0, Some(Softlock));
    add("the same, the last unsolvable", &gates, crate_rooms(false, true).0, Some(Unwinnable));
    for seed in 0..3 {
        add(&format!("64x64 ice with 12 coins ({seed})"), "", ice(&mut Random::new(seed)), None);
    }
    levels
}

/// 26 keys that can each be passed by, and their doors in a row.
fn hall(ledge: &str) -> String {
    let keys: String = ('a'..='z').flat_map(|key| [key, '.']).collect();
    let [first, before, after, beside] =
        ["first", "before", "after", "beside"].map(|it| if it == ledge { '}' } else { '.' });
    let doors = String::from_iter('A'..='Z');
    format!(
        "@{first}{}{before}{doors}{after}>\n##{keys}\n##..{beside}{}",
        ".".repeat(52),
        ".".repeat(49)
    )
}

/// A tree of rooms with three loops. Each key lies in a room that comes before its door.
fn dungeon(random: &mut Random) -> String {
    let mut rows = vec![vec![b'#'; 37]; 37];
    let centre = |room: usize| (6 * (room % 6) + 3, 6 * (room / 6) + 3);
    for (x, y) in (0..36).map(centre) {
        rows[y - 2..=y + 2].iter_mut().for_each(|row| row[x - 2..=x + 2].fill(b'.'));
    }
    let (mut joined, mut gaps) = (vec![0_usize], Vec::new());
    while gaps.len() < 38 {
        let (from, step) = (random.pick(&joined), random.pick(&[1, 6, -1, -6]));
        let Some(to) = from
            .checked_add_signed(step)
            .filter(|&to| to < 36 && (to / 6 == from / 6 || to % 6 == from % 6))
        else {
            continue;
        };
        let gap = (centre(from).0.midpoint(centre(to).0), centre(from).1.midpoint(centre(to).1));
        if (joined.len() == 36 || !joined.contains(&to)) && !gaps.contains(&gap) {
            gaps.push(gap);
            joined.extend((joined.len() < 36).then_some(to));
        }
    }
    let mut ledges = 0;
    for (index, &(x, y)) in gaps.iter().enumerate() {
        let is_door = index % 2 == 1 && index < 32;
        let is_ledge = !is_door && index > 8 && x % 6 == 0 && ledges < 2 && random.chance(0.4);
        ledges += usize::from(is_ledge);
        rows[y][x] = if is_door {
            b'A'
        } else if is_ledge {
            b'}'
        } else {
            b'.'
        };
        if is_door {
            let (x, y) = centre(joined[index - random.below(2)]);
            rows[y - 1][x - 1] = b'a';
        }
    }
    for (room, mark) in [(0, b'@'), (joined[35], b'>')] {
        rows[centre(room).1][centre(room).0] = mark;
    }
    String::from_utf8(rows.join(&b'\n')).unwrap()
}

/// Ten rooms with two crates and two plates each, and the rules for their plates and gates.
fn crate_rooms(is_in_a_row: bool, is_last_unsolvable: bool) -> (String, String) {
    let (mut rows, mut rules) = (vec![String::from("#"); 9], String::new());
    for (room, (plate, gate)) in ('a'..='j').zip('A'..='J').enumerate() {
        // The two crates along the wall can each reach a plate, but only the same one.
        let plan = match (is_last_unsolvable && room == 9, room % 2) {
            (true, _) => [".&.&.p#", "......#", "..#...#", ".....p#", "......G"],
            (_, 0) => ["......#", ".&.#p.#", "..&...#", ".p....#", "......G"],
            _ => ["..p...#", "...#&.#", ".&....#", "....p.#", "......G"],
        };
        let (gate, way_in) = if is_in_a_row { (gate, "#######") } else { ('#', ".######") };
        let lines = ["#######"].into_iter().chain(plan).chain([
            way_in,
            if is_in_a_row { "#######" } else { "......." },
            "#######",
        ]);
        rows.iter_mut().zip(lines).for_each(|(row, line)| {
            *row += &line.replace('p', &plate.to_string()).replace('G', &gate.to_string())
        });
        rules += &format!(
            "[[rule]]\nmatch = {{ character = '{plate}' }}\nrole = 'plate'\ngives = '{plate}'\n"
        );
        rules += &format!(
            "[[rule]]\nmatch = {{ character = '{}' }}\nrole = 'door'\nneeds = {{ key = '{plate}', count = 2 }}\n",
            plate.to_ascii_uppercase()
        );
    }
    rows[5].replace_range(1..2, "@");
    rows[5].extend(is_in_a_row.then_some('>'));
    (rows.join("\n"), rules)
}

fn ice(random: &mut Random) -> String {
    let mut cell = |_| {
        if random.chance(0.14) {
            b'#'
        } else if random.chance(0.04) {
            b'.'
        } else {
            b'~'
        }
    };
    let mut rows: Vec<Vec<u8>> = (0..64).map(|_| (0..64).map(&mut cell).collect()).collect();
    (0..12).for_each(|_| rows[random.below(64)][random.below(64)] = b'$');
    rows[32][32] = b'@';
    String::from_utf8(rows.join(&b'\n')).unwrap()
}
