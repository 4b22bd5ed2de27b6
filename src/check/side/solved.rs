//! Lays out the flights of one jump, and searches their game.

use hashbrown::HashSet;

use crate::check::explain::losses;
use crate::check::search::{self, Aim, Outcome};
use crate::check::{Code, Finding, Severity, Verdict};
use crate::level::side::{Player, SideView};
use crate::level::{Door, Goal, ItemKind, KeyId, Level};
use crate::play::mechanics::doors;
use crate::play::side::{Course, Detail, Layout, Play, Rules};
use crate::play::{Game, Reach};
use crate::search::meter::{Exhausted, Meter};

pub(crate) struct Solved<'a> {
    pub(crate) course: Course<'a>,
    pub(crate) game: Game<'a>,
    pub(super) player: Player,
    pub(super) layout: Layout,
    pub(super) reach: Reach,
    pub(super) outcome: Outcome,
}

impl<'a> Solved<'a> {
    /// The error says why there is no game to search.
    pub(super) fn new(
        level: &'a Level,
        side: &SideView,
        goal: Goal,
        aim: Aim,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Finding> {
        let not_understood =
            |at, message| Finding::new(Code::NotUnderstood, Severity::Error, at, message);
        if let Some(what) = without_a_rule(level, goal) {
            return Err(not_understood(
                None,
                format!("from the side, there is no rule for {what}"),
            ));
        }
        let cut_short = |reason| losses::cut_short(reason, "not every jump has been followed");
        let course = Course::new((level, side), &side.player, (goal, Detail::Rough), meter)
            .map_err(cut_short)?;
        if let Some(&at) = course.unplaced().first() {
            let message = format!(
                "a checkpoint or a portal puts the player at {}, where a wall or a shut door leaves no room",
                level.place(at)
            );
            return Err(not_understood(Some(at), message));
        }
        Self::on(course, side, side.player, (goal, aim), meter).map_err(cut_short)
    }

    /// As far as whether any play wins.
    pub(crate) fn for_a_win(
        level: &'a Level,
        side: &SideView,
        goal: Goal,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Finding> {
        Self::new(level, side, goal, Aim::Win, meter)
    }

    /// A rough course settles most levels. What it finds against one is looked at again on an exact course.
    pub(super) fn on(
        course: Course<'a>,
        side: &SideView,
        player: Player,
        (goal, aim): (Goal, Aim),
        meter: &mut Meter<'_>,
    ) -> Result<Self, Exhausted> {
        let mut rough = Self::search(course, player, (goal, aim), meter)?;
        let is_doubtful =
            matches!(rough.outcome.verdict(), Verdict::Softlock | Verdict::Unwinnable);
        if !is_doubtful || !rough.course.is_rough() || !rough.reach.meets_the_goal(&rough.game) {
            return Ok(rough);
        }
        let course = Course::new((rough.course.level, side), &player, (goal, Detail::Exact), meter);
        course.and_then(|course| Self::search(course, player, (goal, aim), meter)).or_else(
            |reason| {
                (rough.outcome.losing, rough.outcome.exhausted) = (None, Some(reason));
                Ok(rough)
            },
        )
    }

    fn search(
        mut course: Course<'a>,
        player: Player,
        (goal, aim): (Goal, Aim),
        meter: &mut Meter<'_>,
    ) -> Result<Self, Exhausted> {
        let layout = Layout::new(&mut course, player, meter)?;
        let game = layout.game(&course, goal, meter)?;
        let reach = Reach::new(course.level, &game.graph, meter)?;
        let outcome = if reach.meets_the_goal(&game) {
            search::decide(&game, aim, meter)
        } else {
            Outcome::default()
        };
        Ok(Self { course, game, player, layout, reach, outcome })
    }

    pub(crate) fn is_unwinnable(&self) -> bool {
        self.outcome.verdict() == Verdict::Unwinnable
    }

    /// The win that was found, if it wins when it is replayed.
    pub(crate) fn winning_play(
        &mut self,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Play>, Exhausted> {
        let Some(order) = &self.outcome.winning else { return Ok(None) };
        let legs = self.layout.itinerary(&self.game, order, meter)?.legs;
        let presses = self.layout.flights.follow(&mut self.course, &legs, meter)?.presses();
        let (play, is_won) =
            Rules::new(&self.game, &self.course, self.player).replay(&presses, meter)?;
        debug_assert!(is_won, "{legs:?}");
        Ok(is_won.then_some(play))
    }
}

fn without_a_rule(level: &Level, goal: Goal) -> Option<&'static str> {
    let spent: HashSet<KeyId> =
        level.doors.iter().filter(|it| doors::spends(it)).flat_map(Door::keys).collect();
    // It could shut around a player in the air.
    let may_shut = |door: &Door| {
        door.is_controlled && door.keys().any(|key| spent.contains(&key) && level.is_spendable(key))
    };
    let all = [
        (
            level.doors.iter().any(may_shut),
            "a door that needs both a toggle and a key that is used up",
        ),
        (goal == Goal::Floor, "the goal `floor`"),
        (goal == Goal::Plates, "the goal `plates`"),
        (!level.crates.is_empty(), "crates"),
        (!level.pits.is_empty(), "pits"),
        (level.items.iter().any(|it| matches!(it.kind, ItemKind::Plate(_))), "plates"),
        (!level.surfaces.is_empty(), "ice or belts"),
        (!level.one_ways.is_empty(), "one-way cells"),
        (level.plan.wraps(), "edges that wrap"),
        (level.plan.fences.is_some(), "walls between cells"),
    ];
    all.into_iter().find(|&(is_there, _)| is_there).map(|(_, what)| what)
}
