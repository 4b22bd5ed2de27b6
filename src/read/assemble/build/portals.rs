//! Pairs up the portals within a map, by name or by reference.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};

use crate::codes::WarningCode;
use crate::grid::Pos;
use crate::level::Passage;
use crate::read::assemble::game_object::with_role;
use crate::read::legend::{Behaviour, Role};
use crate::read::warning::Warning;

use super::{Assembly, links};

impl Assembly<'_> {
    pub(super) fn standing_place(&self, cells: &[Pos]) -> Pos {
        let mut floor = cells.iter().copied().filter(|&at| self.level.is_floor(at));
        if self.is_from_side { floor.next_back() } else { floor.next() }.unwrap_or(cells[0])
    }

    /// Adds the jump from each cell of a portal.
    pub(super) fn add_jump(&mut self, behaviour: &Behaviour, cells: &[Pos], to: Pos) {
        let passage = Passage::default().one_way(true).forced(behaviour.is_forced);
        let passage = behaviour.need.iter().cloned().fold(passage, Passage::needs);
        let mut from: Vec<Pos> =
            cells.iter().copied().filter(|&at| self.level.is_floor(at)).collect();
        from.extend(from.is_empty().then_some(cells[0]));
        from.into_iter().for_each(|from| _ = self.level.passage(from, to, passage.clone()));
    }

    pub(super) fn add_portals(&mut self) {
        let mut pairs: BTreeMap<(u32, &str), Vec<Pos>> = BTreeMap::new();
        let (mut portals, mut ends) = (Vec::new(), HashMap::new());
        for (_, object, behaviour) in
            with_role(self.objects, Role::Portal).filter(|it| !links::is_link(it.2))
        {
            object.thing.footprint.for_each(self.origin, |cells| {
                let at = self.standing_place(cells);
                behaviour
                    .names
                    .iter()
                    .for_each(|name| pairs.entry((object.thing.map, name)).or_default().push(at));
                portals.push((object, behaviour, at));
                ends.entry(at).or_insert((behaviour, cells.to_vec()));
            });
        }
        if portals.is_empty() {
            return;
        }
        let mut places: HashMap<(u32, &str), Pos> = HashMap::new();
        let wanted: HashSet<&str> =
            portals.iter().flat_map(|(object, ..)| object.references()).collect();
        for (object, id) in self
            .objects
            .iter()
            .filter_map(|it| Some((it, it.own("id").filter(|id| wanted.contains(id))?)))
        {
            object.thing.footprint.for_each(self.origin, |cells| {
                _ = places.insert((object.thing.map, id), self.standing_place(cells))
            });
        }
        let mut arrivals = HashMap::new();
        for (_, object, behaviour) in with_role(self.objects, Role::Arrival) {
            object.thing.footprint.for_each(self.origin, |cells| {
                arrivals.extend(
                    behaviour
                        .names
                        .iter()
                        .map(|it| ((object.thing.map, it.as_str()), self.standing_place(cells))),
                )
            });
        }
        let mut links: Vec<(Pos, Pos, bool)> = pairs
            .values()
            .flat_map(|pair| pair[1..].iter().map(|&other| (pair[0], other, false)))
            .collect();
        for &(object, behaviour, at) in &portals {
            let named = behaviour.targets.iter().map(|name| (object.thing.map, name.as_str()));
            let named = named.filter_map(|name| {
                pairs.get(&name).and_then(|it| it.first()).or(arrivals.get(&name))
            });
            links.extend(
                object
                    .references()
                    .filter_map(|id| places.get(&(object.thing.map, id)))
                    .chain(named)
                    .map(|&to| (at, to, behaviour.is_one_way)),
            );
        }
        // Two that lead to each other are one pair.
        let one_ways: HashSet<(Pos, Pos)> =
            links.iter().filter(|link| link.2).map(|link| (link.0, link.1)).collect();
        links.retain_mut(|(from, to, is_one_way)| {
            let is_mutual = *is_one_way && one_ways.contains(&(*to, *from));
            *is_one_way &= !is_mutual;
            !is_mutual || from < to
        });
        let linked: HashSet<Pos> = links.iter().flat_map(|&(from, to, _)| [from, to]).collect();
        let lonely = || portals.iter().map(|&(.., at)| at).filter(|at| !linked.contains(at));
        if let Some(first) = lonely().next() {
            let places = crate::text::list(lonely().map(|at| links::place(self.raw, at)), 5);
            let message = format!("the portal at {places} has no partner");
            self.warnings.push(Warning::new(WarningCode::LonelyPortal, first, &message));
        }
        for (from, to, is_one_way) in links {
            let near = &ends[&from];
            let far = ends.get(&to).cloned().unwrap_or((near.0, vec![to]));
            if [near.0, far.0].iter().all(|it| !it.is_forced && it.need.is_none()) {
                self.level.passage(from, to, Passage::default().one_way(is_one_way));
                continue;
            }
            // Each end has its own rule.
            self.add_jump(near.0, &near.1, to);
            if !is_one_way {
                self.add_jump(far.0, &far.1, from);
            }
        }
    }
}
