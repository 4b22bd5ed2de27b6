//! What a mechanic can promise. Each promise is what some shortcut needs, so a mechanic that
//! makes none is slow, and never wrong.

/// Those from [`TwoWay`](Self::TwoWay) on can be asked of one node too, and the others only of a whole level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Property {
    /// No move needs to be regretted, so one flood finds all that a play can reach.
    Reversible,
    /// Whatever is gained stays: nothing is used up, moved or shut.
    Lasting,
    /// Holding more is never worse, and nothing is used up, moved or shut. A forced move may still be
    /// stopped by a door, which [`Game::is_monotone`](crate::play::Game::is_monotone) looks for.
    Monotone,
    /// What can be won depends on which doors are open, and not on the cell that the player is on.
    PositionFree,
    /// The level stays a lock-and-key graph: a move ends at the far end of its link, and only a door
    /// there, which opens for good, can forbid it.
    LockAndKey,
    /// The player's cell is the whole state, and a breadth-first search over cells knows the rules.
    Stateless,
    /// It takes the player only to cells that touch, so no route is shorter than the straight line.
    Local,
    /// It moves no crate, except that a player pushes one a cell straight on.
    PushOnly,
    /// It is one of the rules of Sokoban: walking, pushing one crate, or a plate.
    Sokoban,
    /// A step onto its cell or off it can always be taken back.
    TwoWay,
    /// Its cell is entered like floor, unless a door or a crate is on it.
    Passable,
    /// It never moves the player on.
    Unforced,
    /// A player who stands on its cell may leave in any direction, and the state remembers nothing of that.
    FreeToLeave,
}
