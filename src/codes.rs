//! The stable names of findings, warnings and assumptions, which reports print and legends refer to.

use crate::text::display_by_name;

macro_rules! codes {
    ($(#[$about:meta])* $kind:ident { $($(#[$doc:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $kind {
            $($(#[$doc])* $variant,)*
        }

        impl $kind {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its stable name, in lower case and with hyphens.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        display_by_name!($kind);
    };
}

codes! {
    /// The kinds of [`Finding`](crate::check::Finding).
    Code {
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
        /// Something looks locked, and nothing is known to open it.
        NotUnderstood = "not-understood",
        /// The level's own start is inside a wall or a shut door.
        StartInWall = "start-in-wall",
        /// One end of a portal is inside a wall.
        PortalInWall = "portal-in-wall",
        /// A need has a name that nothing gives.
        UnknownNeed = "unknown-need",
        /// No play meets the need of a door, an exit or a portal on the way to the goal.
        NeedNeverMet = "need-never-met",
        /// No play gets past a crate.
        CrateInTheWay = "crate-in-the-way",
        /// No play fills a pit on the way to the goal.
        PitNeverFilled = "pit-never-filled",
        /// No play has a crate on every plate.
        PlateNeverFilled = "plate-never-filled",
        /// No slide ends where the goal can be reached from.
        SlidesPast = "slides-past",
        /// A forced portal or a belt bars the way to the goal.
        CarriedAway = "carried-away",
        /// The goal is lost by a push.
        LosingPush = "losing-push",
        /// The goal is lost by a slide, or by what changes one.
        LosingSlide = "losing-slide",
        /// The goal is lost by stepping on a forced portal.
        LosingPortal = "losing-portal",
        /// The goal is lost by a door that shuts again.
        ShutOut = "shut-out",
        /// A link leads to a missing map, into a wall or off the map.
        BrokenLink = "broken-link",
        /// Nothing leads to a map of a world.
        UnreachableMap = "unreachable-map",
        /// The goal is lost by stepping onto a belt, or by what changes where one leads.
        LosingRide = "losing-ride",
        /// The goal is lost by a ride or a slide that never ends.
        EndlessLoop = "endless-loop",
        /// A jump on the way is higher than the player's.
        JumpTooHigh = "jump-too-high",
        /// A jump on the way is longer than the player's.
        JumpTooFar = "jump-too-far",
        /// The player's body does not fit through somewhere on the way.
        GapTooNarrow = "gap-too-narrow",
        /// The player can fall where they can neither win nor die.
        PitWithNoWayOut = "pit-with-no-way-out",
        /// Death returns the player to a checkpoint from which they cannot win.
        CheckpointTrap = "checkpoint-trap",
        /// A jump that is 5% weaker or stronger gives another verdict.
        CloseJump = "close-jump",
    }
}

codes! {
    /// The kinds of [`Warning`](crate::read::Warning).
    WarningCode {
        /// Things matched no rule, and are taken as floor.
        UnknownThing = "unknown-thing",
        /// Something looks locked, and nothing is known to open it.
        UnreadLock = "unread-lock",
        /// A door has a key and a switch, and either opens it.
        KeyAndSwitch = "key-and-switch",
        /// Doors with different locks share a cell.
        SharedDoorway = "shared-doorway",
        /// A portal leads nowhere.
        LonelyPortal = "lonely-portal",
        /// The level has more than one start.
        SeveralStarts = "several-starts",
        /// Things lie off the map, and are left out.
        OffTheMap = "off-the-map",
        /// Text or an image can be read in two ways, and one was chosen.
        Ambiguous = "ambiguous",
        /// A blank line may have cut one map in two.
        CutInTwo = "cut-in-two",
        /// Some bytes are neither UTF-8 nor UTF-16.
        NotUnicode = "not-unicode",
        /// A rule reads a property that nothing it matched has.
        AbsentProperty = "absent-property",
        /// An entry of a legend applied to nothing in a whole run.
        IdleEntry = "idle-entry",
    }
}

codes! {
    /// The kinds of [`Assumption`](crate::report::Assumption).
    #[derive(PartialOrd, Ord)]
    About {
        /// How the player moves.
        View = "view",
        /// What the player must do to win.
        Goal = "goal",
        /// The file can be read in two ways, or no start or wall was found in it.
        Reading = "reading",
        /// Empty cells, or a kind of thing that matched no rule, do not block.
        UnknownIsFloor = "unknown-is-floor",
        /// Doors leave their key with the player.
        KeysReusable = "keys-reusable",
        /// A thing has the role that its name or its shape only suggests.
        RoleFromName = "role-from-name",
        /// A link to another map is this map's exit.
        LinkIsExit = "link-is-exit",
        /// In a PICO-8 cart, tiles with flag 0 are walls.
        FlagIsWall = "flag-is-wall",
        /// The conditions of events that are not followed, such as variables, are as the player needs them.
        ConditionsHold = "conditions-hold",
        /// Scripts and plugins change nothing that matters.
        ScriptsDoNothing = "scripts-do-nothing",
        /// Switches that are turned off, and items that are taken away, are not missed.
        GainsLast = "gains-last",
        /// Vehicles, and transfers that are not followed, change nothing that matters.
        NoOtherWay = "no-other-way",
        /// What a Godot scene has beside its map, such as an object off the tiles, neither blocks nor is a goal.
        UnreadIsHarmless = "unread-is-harmless",
        /// A lift is wherever the player needs it.
        LiftsAreInTime = "lifts-are-in-time",
    }
}

codes! {
    /// Where a game is seen from, which says how its player moves.
    View {
        /// The player walks in every direction.
        Top = "top",
        /// The player runs, jumps and falls.
        Side = "side",
    }
}
