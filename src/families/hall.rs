//! Halls that are strewn with the things of each mechanic.

use super::random::Random;

/// The rules for the characters that have no customary meaning.
const RULES: &str = r#"rule = [
  { match = { character = "&" }, role = "crate" },
  { match = { character = "0" }, role = "pit" },
  { match = { character = "~" }, role = "ice" },
  { match = { character = "^" }, role = "hazard" },
  { match = { character = "6" }, role = "belt", direction = "east" },
  { match = { character = "2" }, role = "belt", direction = "south" },
  { match = { character = "4" }, role = "belt", direction = "west" },
  { match = { character = "8" }, role = "belt", direction = "north" },
  { match = { character = "_" }, role = "plate", gives = "weight" },
  { match = { character = "=" }, role = "door", needs = { key = "weight", count = "all" } },
  { match = { character = "!" }, role = "switch", toggle = true, gives = "power" },
  { match = { character = "?" }, role = "door", needs = "power" },
  { match = { character = "+" }, role = "switch", gives = "lever" },
  { match = { character = "-" }, role = "door", needs = "lever" },
  { match = { character = ";" }, role = "exit", needs = { all = ["a", "b"] } },
  { match = { character = "*" }, role = "portal" },
  { match = { character = "%" }, role = "portal", forced = true },
  { match = { character = "|" }, role = "wall", sides = ["east"] },
]
"#;

/// A kind of level, which can be made in any size.
#[derive(Clone, Copy, Debug)]
pub struct Hall {
    /// What it has, in a few words.
    pub name: &'static str,
    /// Each of these is as likely as the others.
    things: &'static str,
    /// The share of the cells that have one.
    share: f64,
    floor: char,
    /// What lies in the far corner.
    goal: char,
    /// Lines of its legend: from the side, those of the player.
    settings: &'static str,
    is_from_side: bool,
}

impl Hall {
    /// Every mechanic is in one of these.
    pub const ALL: &[Self] = &[
        Self::new("walls and treasure", "#########################$", 0.26).to('$'),
        Self::new("all the floor", "#", 0.4).to('.').with("goal = 'floor'"),
        Self::new("walls between cells", "|", 0.2),
        Self::new("edges that wrap", "####aA", 0.2).with("wrap = 'both'"),
        Self::new("coins", "$", 0.05).to('$'),
        Self::new("keys and doors", "aAbBcC####", 0.25),
        Self::new("keys that are used up", "aAAbBB####", 0.25).with("spend-keys = true"),
        Self::new("switches", "+-", 0.05),
        Self::new("an exit with a need", "ab##", 0.05).to(';'),
        Self::new("ledges", "{}", 0.05),
        Self::new("ledges and doors", "{}aA", 0.05),
        Self::new("ledges and coins", "$$$}", 0.05).to('$'),
        Self::new("portals", "*#", 0.01),
        Self::new("forced portals", "%", 0.01),
        Self::new("toggles", "!??", 0.05),
        Self::new("plates", "_=", 0.05),
        Self::new("ice", "#.", 0.12).on('~'),
        Self::new("ice, coins and hazards", "###...$$^", 0.12).on('~').to('$'),
        Self::new("belts", "6248", 0.2),
        Self::new("crates", "&", 0.02),
        Self::new("crates and plates", "&_", 0.04).to('.'),
        Self::new("crates and gates", "&_=", 0.06),
        Self::new("crates and pits", "&0000", 0.05),
        Self::new("jumps", "#", 0.0).jumping(""),
        Self::new("jumps, doors and hazards", "aAbB^", 0.03).jumping(""),
        Self::new("jumps and dense coins", "$", 0.3).to('$').jumping(""),
        Self::new("air jumps", "#", 0.0).jumping("air-jumps = 2"),
        Self::new("cut jumps", "#", 0.0).jumping("can-cut = true"),
        Self::new("wall jumps", "#", 0.0).jumping("wall-jump = true"),
        Self::new("all jumps and coins", "$", 0.1)
            .to('$')
            .jumping("air-jumps = 2\ncan-cut = true\nwall-jump = true"),
    ];

    const fn new(name: &'static str, things: &'static str, share: f64) -> Self {
        Self { name, things, share, floor: '.', goal: '>', settings: "", is_from_side: false }
    }

    const fn on(self, floor: char) -> Self {
        Self { floor, ..self }
    }

    const fn to(self, goal: char) -> Self {
        Self { goal, ..self }
    }

    const fn with(self, settings: &'static str) -> Self {
        Self { settings, ..self }
    }

    const fn jumping(self, settings: &'static str) -> Self {
        Self { settings, is_from_side: true, ..self }
    }

    /// The legend for its maps.
    pub fn legend(self) -> String {
        let player = "[player]\nsize = [0.75, 0.9]\njump = { height = 2.5, distance = 4.5 }";
        if self.is_from_side {
            format!("view = 'side'\n{RULES}{player}\n{}\n", self.settings)
        } else {
            format!("{}\n{RULES}", self.settings)
        }
    }

    /// The rows of its map of this width.
    pub fn height(self, width: usize) -> usize {
        if self.is_from_side { (width * 2 / 25).max(4) } else { width }
    }

    /// A map as text. From the side it has ground, and platforms in every other row.
    pub fn map(self, width: usize, random: &mut Random) -> String {
        let (height, mut rows) = (self.height(width), Vec::new());
        for _ in 0..height {
            let cell = |_| {
                let has_thing = random.chance(self.share);
                if has_thing { random.pick(self.things.as_bytes()).into() } else { self.floor }
            };
            rows.push(Vec::from_iter((0..width).map(cell)));
        }
        let (mut first_row, mut last_row) = (0, height - 1);
        if self.is_from_side {
            for row in rows.iter_mut().rev().skip(2).step_by(2) {
                for stretch in row.chunks_exact_mut(8) {
                    if random.chance(0.5) {
                        stretch[4..7].fill('#');
                    }
                }
            }
            rows[height - 1].fill('#');
            (first_row, last_row) = (height - 2, height - 2);
        }
        rows[first_row][..3].copy_from_slice(&['@', '.', '.']);
        rows[last_row][width - 3..].copy_from_slice(&['.', '.', self.goal]);
        rows.into_iter().flat_map(|row| row.into_iter().chain(['\n'])).collect()
    }
}
