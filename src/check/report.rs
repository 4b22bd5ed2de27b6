use crate::grid::Pos;
use crate::rooms::Side;
use crate::text::display_by_name;

/// What the player must do to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Reach any exit.
    Exit,
    /// Collect all treasure.
    Treasure,
    /// Collect all treasure and all keys.
    Items,
    /// Enter every stretch of floor that walls, shut doors and one-way cells bound.
    Floor,
}

/// Whether a level can be won, and whether it can be lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// It is proven winnable whatever the player does.
    Safe,
    /// It is winnable, but some play makes it unwinnable.
    Softlock,
    /// No play wins.
    Unwinnable,
    /// The budget ran out first.
    Undecided,
}

/// A verdict and its evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// is taken on the way.
    pub losing_order: Option<Vec<Step>>,
}

/// One thing that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The first cell of the door, passage or item.
    pub at: Pos,
    /// What is done there.
    pub action: Action,
}

/// The kinds of [`Step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Opens a door.
    Open,
    /// Takes a one-way passage.
    Pass,
    /// Picks something up, or presses a switch.
    Take,
}

/// Something that is wrong with a level, or may be.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    pub repair: Vec<Removal>,
}

/// A wall to remove.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Removal {
    /// The wall's cell, or the cell south or west of it.
    pub at: Pos,
    /// Which of that cell's walls it is. `None` means that the cell itself is the wall.
    pub side: Option<Side>,
}

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// It is why the level is not safe.
    Error,
    /// It leaves the verdict alone, and may be intended.
    Warning,
}

macro_rules! codes {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// The kinds of [`Finding`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[$doc])* $variant,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its stable name, such as `walled-in`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

codes! {
    /// The goal, or a key on the way to it, cannot be reached even with every door open.
    WalledIn = "walled-in",
    /// One-way passages lead only away from something.
    WrongWay = "wrong-way",
    /// The player starts outside, and the edge has no opening.
    NoWayIn = "no-way-in",
    /// The level has nothing of what the goal asks for.
    NoGoal = "no-goal",
    /// A key lies behind a door that needs it.
    KeyBehindOwnDoor = "key-behind-own-door",
    /// Each of several keys lies behind the door of the next.
    KeyCycle = "key-cycle",
    /// A door needs a key that the level does not have.
    DoorWithoutKey = "door-without-key",
    /// A gate needs more keys than there are, or every play runs out of them.
    TooFewKeys = "too-few-keys",
    /// All of the goal can be reached, but one-way passages keep any one play from it.
    NoSingleRoute = "no-single-route",
    /// The goal is lost by spending a key on the wrong door.
    WastedKey = "wasted-key",
    /// The goal is lost by taking a one-way passage.
    PointOfNoReturn = "point-of-no-return",
    /// A key or a switch opens nothing.
    KeyWithoutDoor = "key-without-door",
    /// Nothing lies behind a door.
    DoorGuardsNothing = "door-guards-nothing",
    /// A door can be walked around.
    DoorBypassed = "door-bypassed",
    /// Something that the goal does not need is walled in.
    UnreachableItem = "unreachable-item",
    /// The budget ran out.
    SearchCutShort = "search-cut-short",
}

impl Finding {
    pub(super) fn new(
        code: Code,
        severity: Severity,
        at: impl Into<Option<Pos>>,
        message: String,
    ) -> Self {
        Self { code, severity, message, at: at.into(), repair: Vec::new() }
    }
}

impl Goal {
    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Exit => "exit",
            Self::Treasure => "treasure",
            Self::Items => "items",
            Self::Floor => "floor",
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

impl Action {
    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Pass => "pass",
            Self::Take => "take",
        }
    }
}

impl Severity {
    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

display_by_name!(Action, Code, Goal, Severity, Verdict);
