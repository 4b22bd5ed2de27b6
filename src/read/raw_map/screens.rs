//! Cuts a map into the levels that lie side by side on it.

use crate::grid::{Pos, Size};
use crate::read::error::Error;

use super::RawMap;
use super::stated::{StatedRole, Unmodelled};

/// Each takes a look at all that is on the map.
const MOST_SCREENS: usize = 4096;

#[derive(Clone, Debug)]
pub(in crate::read) struct Screen {
    pub(in crate::read) name: Option<String>,
    /// `None` stands for every screen of this size that is not empty.
    pub(in crate::read) at: Option<Pos>,
    pub(in crate::read) size: Size,
}

impl RawMap {
    pub(in crate::read) fn cut(
        mut self,
        screens: Vec<Screen>,
    ) -> Result<impl Iterator<Item = Result<Self, Error>>, Error> {
        let (whole, mut places) = (self.size, Vec::new());
        if self.fences.is_some() || !self.areas.is_empty() {
            return Err(Error::malformed(
                "a drawn maze or a world of levels cannot be cut into screens",
            ));
        }
        for Screen { name, at, size } in screens {
            if let Some(corner) = at {
                places.push((corner, size, name, true));
            } else {
                let corners = (0..whole.height).step_by(size.height).flat_map(|y| {
                    (0..whole.width).step_by(size.width).map(move |x| Pos::new(x, y))
                });
                places.extend(
                    corners.take(MOST_SCREENS + 1).map(|corner| (corner, size, None, false)),
                );
            }
            if places.len() > MOST_SCREENS {
                return Err(Error::limit(format!(
                    "the legend cuts this map into more than the limit of {MOST_SCREENS} screens"
                )));
            }
        }
        for thing in &mut self.things {
            thing.shift((0, 0));
        }
        Ok(places.into_iter().filter_map(move |(at, size, name, is_listed)| {
            let fitting = Size {
                width: size.width.min(whole.width.saturating_sub(at.x)),
                height: size.height.min(whole.height.saturating_sub(at.y)),
            };
            if is_listed && fitting != size {
                let message = format!(
                    "the screen at {at}, of {}x{}, is not on the map, which is {}x{}",
                    size.width, size.height, whole.width, whole.height
                );
                return Some(Err(Error::malformed(message)));
            }
            let name = name.unwrap_or_else(|| format!("Screen {at}"));
            let origin = (self.origin.0 + at.x as i32, self.origin.1 + at.y as i32);
            let mut raw = Self {
                name: Some(name),
                origin,
                cell_pixels: self.cell_pixels,
                may_restart: self.may_restart,
                goal: self.goal,
                has_gravity: self.has_gravity,
                art: self.art.clone(),
                has_incidental_locks: self.has_incidental_locks,
                ..Self::new(fitting, self.things.clone())
            };
            raw.clip();
            let moved = |it: Pos| it.after((-(at.x as isize), -(at.y as isize)));
            // What has no place is about every screen.
            let place = |it: Option<Pos>| {
                Some(it.map(moved)).filter(|it| it.is_none_or(|it| fitting.contains(it)))
            };
            for stated in raw.things.iter_mut().filter_map(|it| it.stated.as_deref_mut()) {
                if let StatedRole::Link { map: None, at, .. } = &mut stated.part {
                    *at = moved(*at);
                }
            }
            raw.unmodelled = self
                .unmodelled
                .iter()
                .filter_map(|it| Some(Unmodelled { at: place(it.at)?, ..*it }))
                .collect();
            raw.warnings = self.warnings.iter().filter(|it| it.at.is_none()).cloned().collect();
            (is_listed || !raw.things.is_empty()).then_some(Ok(raw))
        }))
    }
}
