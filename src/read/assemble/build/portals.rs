//! Pairs up portals, by name or by reference.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};

use crate::codes::WarningCode;
use crate::grid::Pos;
use crate::read::assemble::piece::with_role;
use crate::read::legend::Role;
use crate::read::warning::Warning;

use super::Assembly;

impl Assembly<'_> {
    fn standing_place(&self, cells: &[Pos]) -> Pos {
        cells.iter().copied().find(|&at| self.level.is_floor(at)).unwrap_or(cells[0])
    }

    pub(super) fn add_portals(&mut self) {
        let mut pairs: BTreeMap<&str, Vec<Pos>> = BTreeMap::new();
        let mut portals = Vec::new();
        for (_, piece, meaning) in with_role(self.pieces, Role::Portal) {
            piece.thing.footprint.for_each(self.origin, |cells| {
                let at = self.standing_place(cells);
                meaning.names.iter().for_each(|name| pairs.entry(name).or_default().push(at));
                portals.push((piece, meaning, at));
            });
        }
        if portals.is_empty() {
            return;
        }
        let mut places: HashMap<&str, Pos> = HashMap::new();
        let wanted: HashSet<&str> =
            portals.iter().flat_map(|(piece, ..)| piece.references()).collect();
        for (piece, id) in self
            .pieces
            .iter()
            .filter_map(|it| Some((it, it.own("id").filter(|id| wanted.contains(id))?)))
        {
            piece
                .thing
                .footprint
                .for_each(self.origin, |cells| _ = places.insert(id, self.standing_place(cells)));
        }
        let mut links: Vec<(Pos, Pos, bool)> = pairs
            .values()
            .flat_map(|pair| pair[1..].iter().map(|&other| (pair[0], other, false)))
            .collect();
        for &(piece, meaning, at) in &portals {
            let named = meaning.targets.iter().filter_map(|name| pairs.get(name.as_str())?.first());
            links.extend(
                piece
                    .references()
                    .filter_map(|id| places.get(id))
                    .chain(named)
                    .map(|&to| (at, to, meaning.is_one_way)),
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
            let places = crate::text::list(lonely(), 5);
            let message = format!("the portal at {places} has no partner");
            self.warnings.push(Warning::new(WarningCode::LonelyPortal, first, &message));
        }
        for (from, to, is_one_way) in links {
            if is_one_way {
                self.level.one_way_portal(from, to)
            } else {
                self.level.portal(from, to)
            };
        }
    }
}
