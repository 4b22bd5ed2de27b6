//! A map that makes no level yet: its walls, and a colour for each other kind of thing.

use crate::draw::palette::{FLOOR, HAZARD, TINTS, WALL};
use crate::draw::scene::{Chart, Fill, Scene, Shown, Swatch, Zone};
use crate::grid::Size;

pub(crate) struct ThingsScene {
    pub(crate) size: (usize, usize),
    pub(crate) patches: Vec<Patch>,
}

/// The cells of one kind.
pub(crate) struct Patch {
    pub(crate) name: String,
    pub(crate) role: Option<&'static str>,
    /// Each as its column, its row and its length.
    pub(crate) runs: Vec<[usize; 3]>,
}

impl Scene for ThingsScene {
    fn size(&self) -> (usize, usize) {
        self.size
    }

    fn chart(&self) -> Chart {
        let (width, height) = self.size;
        let zone = |colour, name: &str| Zone {
            fill: Fill::Plain(colour),
            shown: Shown::ALWAYS,
            glyph: '.',
            name: name.into(),
        };
        let mut chart = Chart::new(Size { width, height });
        chart.ground = vec![chart.add_zone(zone(FLOOR, "nothing")); width * height];
        let mut patches: Vec<&Patch> =
            self.patches.iter().filter(|it| !matches!(it.role, Some("floor" | "ignore"))).collect();
        // The rarer lie on top.
        patches.sort_by_cached_key(|it| {
            std::cmp::Reverse(it.runs.iter().map(|run| run[2]).sum::<usize>())
        });
        for (patch, &tint) in patches.into_iter().zip(TINTS.iter().cycle()) {
            let colour = match patch.role {
                Some("wall") => WALL,
                Some("hazard") => HAZARD,
                _ => tint,
            };
            let number = chart.add_zone(zone(colour, &patch.name));
            patch
                .runs
                .iter()
                .for_each(|&[x, y, length]| chart.ground[y * width + x..][..length].fill(number));
        }
        chart.explain(Swatch::Ground(Fill::Plain(WALL), String::new()), "#", "wall");
        if self.patches.iter().any(|it| it.role == Some("hazard")) {
            chart.explain(Swatch::Ground(Fill::Plain(HAZARD), String::new()), ".", "hazard");
        }
        chart.explain(
            Swatch::Ground(Fill::Plain(TINTS[0]), String::new()),
            ".",
            "another kind of thing, and so on",
        );
        chart
    }
}
