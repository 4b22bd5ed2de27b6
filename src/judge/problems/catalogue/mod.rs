//! The problems that are known by their BOJ number. Each is a file here, and a line of [`ENTRIES`].

mod paths {
    pub(super) mod breaking_one_wall;
    pub(super) mod fire;
    pub(super) mod jailbreak;
    pub(super) mod maze;
    pub(super) mod maze_with_keys;
    pub(super) mod shark;
    pub(super) mod stacked_tomatoes;
    pub(super) mod tomatoes;
    pub(super) mod walls_to_break;
}

mod regions {
    pub(super) mod cabbages;
    pub(super) mod housing;
    pub(super) mod islands;
    pub(super) mod laboratory;
    pub(super) mod largest_shape;
    pub(super) mod lights;
    pub(super) mod walls_with_rooms;
}

mod simulations {
    pub(super) mod cameras;
    pub(super) mod dice;
    pub(super) mod dust;
    pub(super) mod migration;
    pub(super) mod robot;
    pub(super) mod snake;
}

use super::entry::Entry;

pub(crate) static ENTRIES: [Entry; 22] = [
    regions::cabbages::ENTRY,
    paths::maze_with_keys::ENTRY,
    paths::walls_to_break::ENTRY,
    paths::maze::ENTRY,
    paths::breaking_one_wall::ENTRY,
    regions::housing::ENTRY,
    simulations::snake::ENTRY,
    regions::islands::ENTRY,
    paths::fire::ENTRY,
    paths::stacked_tomatoes::ENTRY,
    paths::tomatoes::ENTRY,
    paths::jailbreak::ENTRY,
    regions::lights::ENTRY,
    simulations::dice::ENTRY,
    regions::laboratory::ENTRY,
    simulations::robot::ENTRY,
    simulations::cameras::ENTRY,
    simulations::migration::ENTRY,
    paths::shark::ENTRY,
    regions::largest_shape::ENTRY,
    regions::walls_with_rooms::ENTRY,
    simulations::dust::ENTRY,
];
