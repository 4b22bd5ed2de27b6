//! The values of `--dialect`.

use gridkeep::read;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Dialect {
    /// Width first; prints rooms, largest area, largest area after removing a wall
    #[default]
    Boj,
    /// Width first; prints those three and the wall
    Usaco,
    /// Height first; prints rooms, largest area and the wall
    Ioi,
    /// Height first; prints rooms and largest area
    Poj,
}

impl From<Dialect> for read::Dialect {
    fn from(dialect: Dialect) -> Self {
        match dialect {
            Dialect::Boj => Self::Boj,
            Dialect::Usaco => Self::Usaco,
            Dialect::Ioi => Self::Ioi,
            Dialect::Poj => Self::Poj,
        }
    }
}
