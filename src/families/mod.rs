//! Seeded maps for tests and benchmarks. A seed gives the same map on every platform.

mod hall;
mod inputs;
mod platformers;
mod random;
mod terrain;

pub use hall::Hall;
pub use inputs::{Castle, Horde, Vault, key_maze, keys_input};
pub use platformers::Platformer;
pub use random::Random;
pub use terrain::{Family, Terrain};
