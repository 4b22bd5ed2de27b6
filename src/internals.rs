//! What the tests and the benchmarks share with the library. It may change at any time.

pub use crate::codes::About;
pub use crate::families::*;
pub use crate::keys::map::Cell;
pub use crate::play::{Replay, replay};
pub use crate::read::assemble::Loaded;
pub use crate::read::error::{Error, ErrorKind};
pub use crate::read::reader::Reader;
pub use crate::rooms::castle::{EAST, NORTH, SOUTH, WEST};
pub use crate::simd::for_each_level;

/// Whether a level has no more than keys, doors, plain switches and passages that are taken by choice.
pub fn is_lock_and_key(level: &crate::level::Level) -> bool {
    level.mechanics().are(crate::play::Property::LockAndKey)
}

/// A map of keys and doors with any names, and the keys that are held at its start.
pub fn keys_map<'a>(
    (width, height): (usize, usize),
    cell_at: impl FnMut(crate::Pos) -> Cell<'a>,
    held: impl IntoIterator<Item = String>,
) -> Result<crate::keys::Map, crate::MapError> {
    Ok(crate::keys::Map::from_fn(width, height, cell_at)?.holding(held))
}

/// Gives the items, doors and checkpoints that `add` adds the shape of this polygon.
pub fn with_outline<T>(
    builder: &mut crate::level::Builder,
    polygon: &[(f64, f64)],
    add: impl FnOnce(&mut crate::level::Builder) -> T,
) -> T {
    builder.with_outline(&[polygon.to_vec()], add)
}

/// Private getters, as traits to import.
pub mod getters {
    use std::collections::BTreeMap;

    use crate::check::{Finding, Goal, Verdict};
    use crate::level::side::Trapezoid;
    use crate::level::{Direction, Ground, Level, Player};
    use crate::read::Legend;
    use crate::read::spot::Spot;
    use crate::report::{Assumption, Failure};
    use crate::{Budget, Pos, keys};

    use super::Cell;

    fn sides(Trapezoid { left, right, top, bottom }: Trapezoid) -> [f64; 6] {
        [left, right, top[0], top[1], bottom[0], bottom[1]]
    }

    macro_rules! getters {
        ($name:ident for $type:ty { $(fn $get:ident($it:ident $(, $arg:ident: $kind:ty)*) -> $out:ty $body:block)* }) => {
            pub trait $name {
                $(fn $get(&self $(, $arg: $kind)*) -> $out;)*
            }
            impl $name for $type {
                $(fn $get(&self $(, $arg: $kind)*) -> $out { let $it = self; $body })*
            }
        };
    }

    getters!(OfAssumption for Assumption {
        fn about(it) -> super::About { it.about() }
        fn otherwise(it) -> Verdict { it.otherwise() }
        fn steps_otherwise(it) -> Option<usize> { it.steps_otherwise() }
    });
    getters!(OfFailure for Failure {
        fn kind(it) -> Option<super::ErrorKind> { it.kind() }
        fn spot(it) -> Option<&Spot> { it.spot() }
    });
    getters!(OfFinding for Finding {
        fn repair(it) -> Vec<Pos> { it.repair.iter().map(|wall| wall.at).collect() }
        fn repair_sides(it) -> Vec<Option<Direction>> { it.repair.iter().map(|wall| wall.side).collect() }
    });
    getters!(OfLegend for Legend {
        fn rule_lines(it) -> Vec<usize> { it.rule_lines() }
    });
    getters!(OfKeysMap for keys::Map {
        fn cell(it, at: Pos) -> Option<Cell<'_>> { it.cell(at) }
        fn held(it) -> Vec<String> { it.held() }
    });
    getters!(OfLevel for Level {
        fn player(it) -> Option<Player> { it.side.as_ref().map(|side| side.player) }
        fn shapes(it) -> Vec<(Ground, [f64; 6])> {
            let shapes = it.side.iter().flat_map(|side| &side.shapes);
            shapes.map(|shape| (shape.ground.clone(), sides(shape.trapezoid))).collect()
        }
        fn item_outlines(it) -> Vec<[f64; 6]> {
            it.items.iter().flat_map(|item| it.outline(&item.cells)).map(sides).collect()
        }
        fn census(it) -> BTreeMap<String, usize> {
            serde_json::from_value(serde_json::json!(it.census())).unwrap_or_default()
        }
        fn verdict(it, goal: Goal) -> Verdict { it.verdict(goal, Budget::unlimited()) }
        fn has_irreversible_steps(it) -> bool { it.has_irreversible_steps() }
    });
}

/// The plain twins of the solvers.
#[cfg(feature = "twins")]
pub mod twin {
    pub use crate::check::twin::{Game, SideGame, SideReplay, Walks};
    /// What the shortcuts for crates alone make of a level, with any losing order.
    pub fn by_crate_shortcuts(
        level: &crate::level::Level,
        goal: crate::check::Goal,
    ) -> (crate::check::Verdict, Option<Vec<crate::check::Step>>) {
        crate::check::by_crate_shortcuts(level, goal)
    }

    pub use crate::defend::twin::{play as play_defend, solve as solve_defend};
    pub use crate::keys::twin::solve as solve_keys;
    pub use crate::paths::twin::least_cost;
    pub use crate::read::contest::twin::{defend, keys, rooms};
    pub use crate::rooms::twin::{label as label_rooms, solve as solve_rooms, solve_cells};
    pub use crate::route::twin::{distances, keys_and_doors};
    pub use crate::sokoban::twin::fewest_moves;
}
