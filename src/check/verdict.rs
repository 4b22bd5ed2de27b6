//! What a check gives back.

use crate::codes::Code;
use crate::grid::Pos;
use crate::play::side::{Ledge, Play};
use crate::play::{Goal, Step};
use crate::rooms::Side;
use crate::text::display_by_name;

/// Whether a level can be won, and whether it can be lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// It is proven winnable whatever the player does.
    Safe,
    /// It is winnable, but some play makes it unwinnable.
    Softlock,
    /// No play wins.
    Unwinnable,
    /// The budget ran out first or, in a [`CheckReport`](crate::report::CheckReport), something is open.
    Undecided,
}

/// A verdict and its evidence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The verdict.
    pub verdict: Verdict,
    /// The goal that it is about.
    pub goal: Goal,
    /// One for each root cause, errors first.
    pub findings: Vec<Finding>,
    /// The doors of a winning play, in order. With one-way passages, also what it takes and passes.
    pub winning_order: Option<Vec<Step>>,
    /// For a softlock, the fewest irreversible steps after which the goal is lost, unless the finding
    /// says that the budget ran out before they were proven fewest. With one-way passages, also what
    /// is taken on the way. With crates, slides, toggles, plates, needs or forced portals, it has every
    /// step but walking, and need not be the shortest.
    pub losing_order: Option<Vec<Step>>,
    /// Seen from the side, the winning order frame by frame. It has been replayed under the rules.
    pub winning_play: Option<Play>,
    /// Likewise the losing order.
    pub losing_play: Option<Play>,
    /// Where the player can still stand or hang after the losing play.
    pub(crate) trap: Vec<Ledge>,
    /// Whether death is among the ways out that `safe` counts on.
    pub(crate) can_die: bool,
}

impl Report {
    /// With no evidence but these findings.
    pub(crate) fn new(verdict: Verdict, goal: Goal, findings: Vec<Finding>) -> Self {
        let (winning_order, losing_order, winning_play, losing_play, trap) = Default::default();
        Self {
            verdict,
            goal,
            findings,
            winning_order,
            losing_order,
            winning_play,
            losing_play,
            trap,
            can_die: false,
        }
    }
}

/// Something that is wrong with a level, or may be.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What kind of fault it is.
    pub code: Code,
    /// Whether it decides the verdict.
    pub severity: Severity,
    /// A sentence for the designer. It holds names from the level as they are.
    pub message: String,
    /// The cell to look at first.
    pub at: Option<Pos>,
    /// For a walled-in goal, the fewest walls whose removal connects it once the doors are open.
    ///
    /// It is not looked for on a level of more than 2^25 cells.
    pub(crate) repair: Vec<Removal>,
    /// A second cell to show with it, such as the door that a key lies behind.
    pub(crate) related: Option<Pos>,
    /// If it is about a jump that fails, the player's own jump from there.
    pub(crate) attempt: Option<Box<Play>>,
}

/// A wall to remove.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub(crate) struct Removal {
    /// The wall's cell, or the cell south or west of it.
    pub at: Pos,
    /// Which of that cell's walls it is. `None` means that the cell itself is the wall.
    pub side: Option<Side>,
}

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// It is why the level is not safe.
    Error,
    /// It leaves the verdict alone, and may be intended.
    Warning,
}

impl Finding {
    pub(crate) fn new(
        code: Code,
        severity: Severity,
        at: impl Into<Option<Pos>>,
        message: String,
    ) -> Self {
        Self {
            code,
            severity,
            message,
            at: at.into(),
            repair: Vec::new(),
            related: None,
            attempt: None,
        }
    }
}

impl Verdict {
    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::Softlock => "softlock",
            Self::Unwinnable => "unwinnable",
            Self::Undecided => "undecided",
        }
    }
}

impl Severity {
    /// Its name in lower case.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

display_by_name!(Severity, Verdict);
