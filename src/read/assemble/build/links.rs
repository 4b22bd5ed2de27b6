//! Links: portals that name a map or a cell. Also what is wrong with them, and where each map is entered.

use hashbrown::{HashMap, HashSet};

use crate::codes::Code;
use crate::grid::{Moves, Pos};
use crate::level::{Area, Fault};
use crate::read::assemble::game_object::{GameObject, with_role};
use crate::read::legend::{Behaviour, Role};
use crate::read::raw_map::RawMap;

use super::Assembly;

pub(super) fn is_link(behaviour: &Behaviour) -> bool {
    behaviour.map.is_some() || behaviour.at.is_some()
}

/// As reports give it.
pub(super) fn place(raw: &RawMap, at: Pos) -> String {
    place_among(if raw.is_world { &raw.areas } else { &[] }, at)
}

fn place_among(maps: &[Area], at: Pos) -> String {
    let located = maps.iter().find_map(|it| Some((it.within(at)?, &it.name)));
    located.map_or(at.to_string(), |(within, name)| format!("{within} in {name}"))
}

/// By name, the places of the things that go by it, the most fitting last.
type Names<'a> = HashMap<&'a str, Vec<(u8, Pos)>>;

impl<'a> Assembly<'a> {
    pub(super) fn add_links(&mut self, start: Option<Pos>) {
        let raw = self.raw;
        let links: Vec<_> =
            with_role(self.objects, Role::Portal).filter(|it| is_link(it.2)).collect();
        if links.is_empty() && !raw.is_world {
            return;
        }
        let names =
            self.names(&links.iter().flat_map(|it| &it.2.targets).map(String::as_str).collect());
        // Each way from one map into another.
        let (mut faults, mut entries) = (Vec::new(), self.seams());
        for (_, object, behaviour) in links {
            object.thing.footprint.for_each(self.origin, |cells| {
                match self.far_end(object, behaviour, cells[0], &names) {
                    Ok(to) => {
                        self.add_jump(behaviour, cells, to);
                        entries.extend(
                            self.level
                                .area_at(cells[0])
                                .zip(self.level.area_at(to))
                                .map(|areas| (areas, to)),
                        );
                    }
                    Err(cause) => faults.push(Fault {
                        code: Code::BrokenLink,
                        at: cells[0],
                        message: format!("the link at {} leads to {cause}", self.place(cells[0])),
                    }),
                }
            });
        }
        if let Some(first) = start.and_then(|at| self.level.area_at(at)).filter(|_| raw.is_world) {
            faults.extend(self.add_arrivals(first, &entries));
        }
        self.level.note_links(raw.is_world, faults);
    }

    /// [`place`], without a look at each map.
    fn place(&self, at: Pos) -> String {
        match self.level.area_at(at) {
            Some(map) if self.raw.is_world => place_among(&self.raw.areas[map..], at),
            _ => at.to_string(),
        }
    }

    fn names(&self, wanted: &HashSet<&str>) -> Names<'a> {
        let mut names = Names::new();
        for object in
            self.objects.iter().filter(|it| !wanted.is_empty() && it.role() != Some(Role::Ignore))
        {
            let given = object
                .behaviour
                .filter(|it| matches!(it.role, Role::Portal | Role::Arrival))
                .into_iter()
                .flat_map(|it| &it.names);
            let own = [(0, object.own("id")), (1, object.own("name"))]
                .into_iter()
                .filter_map(|(rank, name)| Some((rank, name?)));
            for (rank, name) in
                own.chain(given.map(|it| (2, it.as_str()))).filter(|it| wanted.contains(it.1))
            {
                object.thing.footprint.for_each(self.origin, |cells| {
                    names.entry(name).or_default().push((rank, self.standing_place(cells)))
                });
            }
        }
        names.values_mut().for_each(|places| places.sort_by_key(|it| it.0));
        names
    }

    /// The error ends a sentence that starts `the link leads to`.
    fn far_end(
        &self,
        object: GameObject<'_>,
        behaviour: &Behaviour,
        from: Pos,
        names: &Names<'_>,
    ) -> Result<Pos, String> {
        let raw = self.raw;
        let area = match &behaviour.map {
            Some(map) => {
                raw.destinations.get(&(object.thing.map, map.clone())).cloned().transpose()?
            }
            None => self.level.area_at(from),
        };
        let whole =
            Area { name: "this map".into(), origin: Pos::new(0, 0), size: raw.size, wrap: None };
        let area @ Area { name, origin, size, .. } = area.map_or(&whole, |it| &raw.areas[it]);
        let to = match (behaviour.at, behaviour.targets.first()) {
            (Some(at), _) if size.contains(at) => Pos::new(origin.x + at.x, origin.y + at.y),
            (Some(at), _) => {
                let cell = if at.x == usize::MAX { "a cell".into() } else { at.to_string() };
                return Err(format!(
                    "{cell} in {name}, which is off that map of {}x{}",
                    size.width, size.height
                ));
            }
            (_, Some(target)) => {
                let places = names.get(target.as_str()).into_iter().flatten().map(|it| it.1);
                places
                    .rev()
                    .find(|&it| area.within(it).is_some())
                    .ok_or(format!("`{target}` in {name}, where nothing has that name"))?
            }
            _ => return Err(format!("{name}, and does not say where")),
        };
        if self.level.is_floor(to) {
            Ok(to)
        } else {
            Err(format!("{}, which is {}", self.place(to), self.level.off_the_floor(to)))
        }
    }

    /// Where maps that touch can be walked between.
    fn seams(&self) -> Vec<((usize, usize), Pos)> {
        let mut seams = Vec::new();
        for (index, area) in self.raw.areas.iter().enumerate().filter(|_| self.raw.is_world) {
            let (Pos { x, y }, width, height) = (area.origin, area.size.width, area.size.height);
            let rows = (x..x + width).flat_map(|x| [Pos::new(x, y), Pos::new(x, y + height - 1)]);
            for at in rows
                .chain((y..y + height).flat_map(|y| [Pos::new(x, y), Pos::new(x + width - 1, y)]))
                .filter(|&at| self.level.is_floor(at))
            {
                let outer = Moves::Eight
                    .steps()
                    .iter()
                    .map(|&step| at.after(step))
                    .filter(|&it| area.within(it).is_none() && self.level.may_step(at, it));
                seams.extend(outer.filter_map(|it| Some(((self.level.area_at(it)?, index), at))));
            }
        }
        seams
    }

    /// Marks the ways into each map that links lead to from the `first`, and names the other maps.
    fn add_arrivals(&mut self, first: usize, entries: &[((usize, usize), Pos)]) -> Vec<Fault> {
        let areas = &self.raw.areas;
        let (mut onward, mut ways_in) =
            (vec![Vec::new(); areas.len()], vec![Vec::new(); areas.len()]);
        for &((from, to), at) in entries.iter().filter(|((from, to), _)| from != to) {
            onward[from].push(to);
            ways_in[to].push(at);
        }
        let (mut is_linked, mut stack) = (vec![false; areas.len()], vec![first]);
        while let Some(area) = stack.pop() {
            if !std::mem::replace(&mut is_linked[area], true) {
                stack.extend(&onward[area]);
            }
        }
        let mut faults = Vec::new();
        for (index, (Area { name, origin, .. }, mut cells)) in
            areas.iter().zip(ways_in).enumerate().filter(|it| it.0 != first)
        {
            if is_linked[index] {
                cells.sort_unstable();
                cells.dedup();
                self.level.arrival(cells);
                continue;
            }
            let message = if cells.is_empty() {
                format!("nothing leads to {name}")
            } else {
                format!("only maps that are out of reach themselves lead to {name}")
            };
            faults.push(Fault { code: Code::UnreachableMap, at: *origin, message });
        }
        faults
    }
}
