use super::{MAX_SIDE, Pos};

/// Why data in memory does not make a map, or a placement does not fit one. It prints as a sentence
/// that names the cell or the number at fault.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error(transparent)]
pub struct MapError(pub(crate) Fault);

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("a map cannot be {width}x{height}: each side is from 1 to {MAX_SIDE}")]
    Sides { width: usize, height: usize },
    #[error("the sides call for {expected} cells, but {found} were given")]
    CellCount { expected: usize, found: usize },
    #[error("cell {at} is {value}, but a sum of walls is from 0 to 15")]
    WallSum { at: Pos, value: u8 },
    #[error("cell {with} declares a wall towards cell {without}, which does not declare it")]
    OneSidedWall { with: Pos, without: Pos },
    #[error("the number of archers is {archers}, but must be from 1 to the width, {width}")]
    Archers { archers: usize, width: usize },
    #[error("there is no column {column}: the columns are 0 to {}", width - 1)]
    NoSuchColumn { column: usize, width: usize },
    #[error("two archers cannot share column {column}")]
    SharedColumn { column: usize },
    #[error("{at} is not on the map, which is {width}x{height}")]
    OffTheMap { at: Pos, width: usize, height: usize },
    #[error("a thing must cover at least one cell")]
    NoCells,
    #[error("a switch opens a door of another level")]
    ForeignDoor,
    #[error("two shut doors share the cell {at}")]
    SharedDoorway { at: Pos },
    #[error("the start at {at} is inside a wall or a shut door")]
    BlockedStart { at: Pos },
    #[error(
        "the need at {at} has `not` on `{name}`, a key or a plain switch; only toggles and plates can be negated"
    )]
    NegatedKey { at: Pos, name: String },
    #[error("the need at {at} is nested more than 16 deep, or can be met in more than 4096 ways")]
    TangledNeed { at: Pos },
    #[error("the wall along a side of {at} would not stop diagonal moves")]
    DiagonalSide { at: Pos },
    #[error(
        "the {edges} edges are too close to wrap: with crates, ice, belts, one-way cells or walls between cells, a map must be at least 3 cells across"
    )]
    NarrowWrap { edges: &'static str },
    #[error("{what} is {value}, but must be from {least} to {most}")]
    OutOfRange { what: &'static str, value: f64, least: f64, most: f64 },
    #[error("platforms, ladders and other ground need a player who is seen from the side")]
    NoPlayer,
    #[error("a player who is seen from the side cannot start outside; give the start's cell")]
    NoStart,
    #[error("the player is {width:.2} by {height:.2} cells, and does not fit at the start at {at}")]
    NoRoom { at: Pos, width: f64, height: f64 },
    #[error("{at} is a wall")]
    InWall { at: Pos },
    #[error("the cost at {at} is {shown}, but cannot be negative; a wall is 0")]
    NegativeCost { at: Pos, shown: String },
    #[error("the cost at {at} is not a number; a wall is 0")]
    CostIsNoNumber { at: Pos },
    #[error(
        "the cost at {at} is {shown}, which is too large to add up; the most is 2^53, and a wall is 0"
    )]
    HugeCost { at: Pos, shown: String },
    #[error("costs and octile moves are for levels that are seen from above")]
    CostsFromTheSide,
    #[error("the level has {players} starts, and a team has at most {most} players")]
    TooManyPlayers { players: usize, most: usize },
}
