//! The problems that are known by their BOJ number. Each is a file here, and a line of [`ENTRIES`].

mod breaking_one_wall;
mod cabbages;
mod housing;
mod jailbreak;
mod laboratory;
mod largest_shape;
mod lights;
mod maze;
mod maze_with_keys;
mod tomatoes;
mod walls_to_break;
mod walls_with_rooms;

use super::entry::Entry;

pub(crate) static ENTRIES: [Entry; 12] = [
    cabbages::ENTRY,
    maze_with_keys::ENTRY,
    walls_to_break::ENTRY,
    maze::ENTRY,
    breaking_one_wall::ENTRY,
    housing::ENTRY,
    tomatoes::ENTRY,
    jailbreak::ENTRY,
    lights::ENTRY,
    laboratory::ENTRY,
    largest_shape::ENTRY,
    walls_with_rooms::ENTRY,
];
