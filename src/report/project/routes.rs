//! From a path or bytes to routes.

use std::time::Duration;

use web_time::Instant;

use crate::check::Verdict;
use crate::grid::{Fault, Pos};
use crate::level::Level;
use crate::read::contest::{is_maze, read_maze};
use crate::read::{Format, Loaded, View, WarningCode, is_scenario};
use crate::report::open::{Known, Open, Outcome, Stated};
use crate::report::source::{Next, once};
use crate::report::{Failure, Reading, Reports, RouteReport, Source};
use crate::route::{Route, Trip};
use crate::text::{list, printable};

use super::Project;

impl Project {
    /// Has routes end on this cell, whatever the goal.
    pub fn to(self, cell: Pos) -> Self {
        Self { target: Some((None, cell)), ..self }
    }

    /// The same for a cell of this map of a world.
    pub fn to_in(self, map: &str, cell: Pos) -> Self {
        Self { target: Some((Some(map.into()), cell)), ..self }
    }

    /// Whether a route is for a [team](Trip::team), with a player on each start.
    pub fn team(self, is_team: bool) -> Self {
        Self { is_team, ..self }
    }

    /// The fewest steps that win each level, each query of a Moving AI scenario, or the maze of BOJ 1194.
    pub fn route<'a>(&self, source: impl Into<Source<'a>>) -> Reports<'a, RouteReport> {
        let project = self.clone();
        self.read_for_route_then(source.into(), move |reading| project.route_level(reading))
    }

    /// The first half of [`route`](Self::route). Unlike [`read`](Self::read), it knows scenarios and the contest's input.
    pub fn read_for_route<'a>(&self, source: impl Into<Source<'a>>) -> Reports<'a, Reading> {
        self.read_for_route_then(source.into(), Ok)
    }

    fn read_for_route_then<'a, R: 'a>(
        &self,
        mut source: Source<'a>,
        answer: impl Fn(Reading) -> Result<R, Failure> + 'a,
    ) -> Reports<'a, R> {
        let (settings, mut is_contest) = (&self.reader.settings, self.is_contest);
        let next = source.open(self.files()).and_then(|mut input| -> Result<Next<'a, R>, _> {
            if !is_contest && settings.format.is_none_or(|it| it == Format::MovingAi) {
                let path = source.path.as_deref();
                let has_queries;
                (has_queries, input) = is_scenario(input, path)?;
                if has_queries {
                    return self.queries(input, path, answer);
                }
            }
            if !is_contest
                && settings.format.is_none()
                && !settings.is_literal
                && self.legend.is_none()
                && self.stated().view != Some(View::Side)
            {
                (is_contest, input) = is_maze(input)?;
            }
            if !is_contest {
                return self.for_play().levels(input, &source, answer);
            } else if settings.start.is_some() {
                return Err(Failure::new("--start is for levels, and this is a contest's input"));
            }
            let mut loaded = Loaded::of_contest(read_maze(input, self.reader.max_cells)?);
            loaded.level.is_octile = self.is_octile;
            Ok(once(move |origin| {
                answer(Reading { origin, loaded, legend: Default::default(), path: None })
            }))
        });
        let mut reports = Reports::new(source, next);
        reports.is_contest = is_contest;
        reports
    }

    /// The second half of [`route`](Self::route).
    ///
    /// # Errors
    /// If the cell to go to is no floor, or the team is too large.
    pub fn route_level(&self, mut reading: Reading) -> Result<RouteReport, Failure> {
        reading.expect_jump()?;
        let file = reading.origin.file.clone();
        let fail =
            |reading: &Reading, message: String| Failure::new(reading.about(&message)).about(&file);
        let target = self.target_on(reading.level()).map_err(|it| fail(&reading, it))?;
        if self.is_team {
            reading.drop_warnings(WarningCode::SeveralStarts);
        }
        let stated = Stated { has_target: target.is_some(), ..self.stated() };
        let mut open = Open::new(&mut reading, stated);
        open.ask_about_kinds(&reading);
        let goal = open.goal;
        let trip = target.map_or(Trip::new(goal), Trip::to).team(self.is_team);
        let (level, started) = (reading.level(), Instant::now());
        let played = level.set_for(trip).map_err(|error| {
            fail(
                &reading,
                match error.0 {
                    Fault::InWall { at } => format!(
                        "--to: {} is a {}",
                        level.place(at),
                        if level.is_hazard(at) { "hazard" } else { "wall" }
                    ),
                    Fault::OffTheMap { .. } => format!("--to: {error}"),
                    _ => format!("--team: {error}"),
                },
            )
        })?;
        let budget = |time| self.budget(&file, time).with_memory(self.memory_limit);
        let mut route = match open.known {
            Known::Game => played.route_for_all(goal, budget(self.time_limit)),
            _ => Route::unknown(goal, self.findings_without_a_game(&reading)),
        };
        let judge = |level: &Level, time| self.steps(&reading, level, trip, time);
        let (likely, time_left) =
            (outcome(&route, level), self.time_limit.saturating_sub(started.elapsed()));
        open.try_opposites(&reading, stated, (likely, time_left), &judge);
        if !open.assumptions.is_empty() {
            (route.optimal, route.lower_bound, route.cost_bound) = (false, Some(0), Some(0.0));
        }
        let played = (!std::ptr::eq(&*played, level)).then(|| played.into_owned());
        let diagnostics = self.diagnostics(&mut reading, &mut route.findings, open);
        Ok(RouteReport { reading, played, route, likely, is_team: self.is_team, diagnostics })
    }

    /// As [`may_check_slowly`](Self::may_check_slowly), for [`route_level`](Self::route_level).
    pub fn may_route_slowly(&self, reading: &Reading) -> bool {
        let census = reading.level().census();
        census.keys + census.treasure + 3 * census.crates > 8 || self.may_check_slowly(reading)
    }

    pub(super) fn steps(&self, of: &Reading, level: &Level, trip: Trip, time: Duration) -> Outcome {
        let budget = self.budget(&of.origin.file, time).with_memory(self.memory_limit);
        match level.route_for(trip, budget) {
            Ok(route) => outcome(&route, level),
            Err(_) => Outcome::Verdict(Verdict::Unwinnable),
        }
    }

    fn target_on(&self, level: &Level) -> Result<Option<Pos>, String> {
        let Some((Some(map), at)) = &self.target else {
            return Ok(self.target.as_ref().map(|&(_, at)| at));
        };
        let Some(area) = level.areas.iter().find(|it| it.name.eq_ignore_ascii_case(map)) else {
            let names = list(level.areas.iter().map(|it| &it.name), 8);
            let known = if names.is_empty() {
                "this level is no world".into()
            } else {
                format!("the maps are {names}")
            };
            return Err(printable(&format!("--to: there is no map `{map}`; {known}")));
        };
        if !area.size.contains(*at) {
            return Err(printable(&format!(
                "--to: {at} is not on {}, which is {}x{}",
                area.name, area.size.width, area.size.height
            )));
        }
        Ok(Some(Pos::new(area.origin.x + at.x, area.origin.y + at.y)))
    }
}

fn outcome(route: &Route, level: &Level) -> Outcome {
    match (route.steps.zip(route.cost), route.lower_bound) {
        (Some((_, cost)), _) if route.optimal && level.has_costs() => Outcome::Cost(cost),
        (Some((steps, _)), _) if route.optimal => Outcome::Steps(steps),
        (_, None) => Outcome::Verdict(Verdict::Unwinnable),
        _ => Outcome::Verdict(Verdict::Undecided),
    }
}
