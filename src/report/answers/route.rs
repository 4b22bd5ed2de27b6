//! The report of `route`.

use std::fmt;

use serde::Serialize;
use serde_json::Number;

use crate::check::{Action, Heading, Verdict};
use crate::draw::scenes::route::RouteScene;
use crate::draw::{self, Caption, Scene};
use crate::grid::Pos;
use crate::level::Level;
use crate::level::side::COLUMNS;
use crate::report::json::{Each, HeldPress, InLevel, Place, presses};
use crate::report::open::Outcome;
use crate::report::origin::Origin;
use crate::report::{Assumption, Reading};
use crate::route::{Route, words};
use crate::text::{abridged, count, decimal};

use super::diagnostics::{self, Diagnostics, Text};
use super::report::Contents;

const MOST_STAGES: usize = 60;

/// The fewest steps that win a level, with all that was understood of it.
#[derive(Clone, Debug)]
pub struct RouteReport {
    pub(in crate::report) reading: Reading,
    /// The level with the trip's players and target, where that is not the one that was read.
    pub(in crate::report) played: Option<Level>,
    pub(in crate::report) route: Route,
    /// While anything is open, what the guesses lead to.
    pub(in crate::report) likely: Outcome,
    pub(in crate::report) is_team: bool,
    pub(in crate::report) diagnostics: Diagnostics,
}

impl RouteReport {
    /// The route, without the findings that are marked as intended.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// What is open about the game, first what changes the steps. While anything is, nothing is proven.
    pub fn assumptions(&self) -> &[Assumption] {
        &self.diagnostics.assumptions
    }

    /// Whether there is a warning about the level or its reading. That a search was cut short is none.
    pub fn has_warnings(&self) -> bool {
        diagnostics::has_warnings(&self.reading, &self.route.findings)
    }

    /// Whether it answers a query of a Moving AI scenario. Its text is then one line, and its JSON has no path.
    pub fn is_query(&self) -> bool {
        self.reading.loaded.is_query
    }

    /// Its JSON, with the path even for a [query](Self::is_query).
    pub fn json_with_path(&self) -> String {
        self.fields(true)
    }

    fn is_contest(&self) -> bool {
        self.reading.loaded.is_contest
    }

    /// On a level of crates, each player's moves in Sokoban's form: `lurd` for steps, and capitals for
    /// pushes. `None` if a step is diagonal or comes from outside.
    pub fn moves(&self) -> Option<Vec<String>> {
        (!self.level().crates.is_empty() && self.route.steps.is_some())
            .then(|| words::lurd(&self.route.trace))?
    }

    fn level(&self) -> &Level {
        self.played.as_ref().unwrap_or(self.reading.level())
    }

    fn unit(&self) -> &'static str {
        if self.level().side.is_some() { "frame" } else { "step" }
    }

    /// Seen from the side, where the running speed is known.
    fn seconds(&self) -> Option<f64> {
        let speed = self.level().side.as_ref()?.player.speed?;
        Some(self.route.steps? as f64 / (f64::from(COLUMNS) * speed))
    }

    fn bound(&self) -> String {
        decimal(self.route.cost_bound.unwrap_or_default())
    }

    /// The answer, and what it means.
    fn summary(&self) -> (String, Option<String>) {
        let (level, route) = (self.level(), &self.route);
        let goal = level
            .target
            .map_or(route.goal.task().into(), |it| format!("reach {}", level.place(it.pos())));
        let players = level.teammates.len() + 1;
        let goal = if players > 1 { format!("{goal}, with {players} players") } else { goal };
        let mut steps = route.steps.map_or("no route".into(), |it| count(it, self.unit()));
        if let Some(seconds) = self.seconds() {
            steps += &format!(", {seconds:.2} seconds");
        }
        let has_costs = level.has_costs();
        if let (true, Some(cost)) = (has_costs, route.cost) {
            steps = format!("cost {} in {steps}", decimal(cost));
        }
        if self.diagnostics.is_open() {
            let open = self.diagnostics.number_open();
            let explanation = match self.likely {
                Outcome::Steps(_) => format!("they are the fewest that {goal}"),
                Outcome::Cost(_) => format!("that is the least that it costs to {goal}"),
                Outcome::Verdict(Verdict::Unwinnable) => format!("no play can {goal}"),
                _ if route.steps.is_some() => format!(
                    "they {goal}, but may not be the {}",
                    if has_costs { "cheapest" } else { "fewest" }
                ),
                _ => return (format!("undecided, since {open}"), None),
            };
            let headline = format!("probably {steps}, but {open}");
            return (headline, Some(format!("if the guesses hold, {explanation}")));
        }
        let explanation = match (route.steps, route.lower_bound) {
            (Some(_), _) if route.optimal && has_costs => {
                format!("that is the least that it costs to {goal}")
            }
            (Some(_), Some(_)) if has_costs => {
                format!(
                    "they {goal}, and are not proven the cheapest: no route costs less than {}",
                    self.bound()
                )
            }
            (None, Some(1..)) if has_costs => {
                format!("no route was found to {goal}; none costs less than {}", self.bound())
            }
            (Some(_), _) if route.optimal => format!("these are the fewest that {goal}"),
            (Some(_), Some(least)) => {
                format!(
                    "they {goal}, and are not proven the fewest: no route has fewer than {least}"
                )
            }
            (None, Some(0)) => format!("no route was found to {goal}"),
            (None, Some(least)) => {
                format!(
                    "no route was found to {goal}; none has fewer than {}",
                    count(least, self.unit())
                )
            }
            (_, None) => format!("no play can {goal}"),
        };
        let is_undecided = route.steps.is_none() && route.lower_bound.is_some();
        (if is_undecided { "undecided".into() } else { steps }, Some(explanation))
    }

    /// The numbered instructions, and on a level of crates the moves.
    fn course(&self) -> Vec<String> {
        let (level, instructions) = (self.level(), self.route.trace.instructions());
        let lines = instructions.iter().enumerate().map(|(index, instruction)| {
            // From the side, the cells on the way say less than the picture does.
            let cells = if level.side.is_some() { &[] } else { instruction.cells };
            let (words, time) = (instruction.tell(level, cells), instruction.segment.steps);
            format!("{}. {words} ({} {time}).", index + 1, self.unit())
        });
        let mut course =
            abridged(lines, MOST_STAGES, |rest| format!("{rest} more follow; --json lists them."));
        let moves =
            self.moves().into_iter().flatten().zip(1..).filter(|(moves, _)| !moves.is_empty());
        course.extend(moves.map(|(moves, player)| match level.teammates.len() {
            0 => format!("Moves: {moves}"),
            _ => format!("Moves of player {player}: {moves}"),
        }));
        course
    }

    fn fields(&self, has_path: bool) -> String {
        let (level, route) = (self.level(), &self.route);
        let world = Some(level).filter(|it| it.is_world);
        let cell =
            move |at: Pos| Cell { x: at.x, y: at.y, within: Place::new(world, Some(at)).within };
        let events = route.events().map(move |it| Event {
            at: cell(it.step.at),
            action: it.step.action.name(),
            direction: if it.step.action == Action::Push {
                it.step.direction.map(Heading::name)
            } else {
                None
            },
            step: it.steps,
            player: self.is_team.then_some(it.player),
        });
        self.reading.json(Fields {
            goal: if level.target.is_some() { "cell" } else { route.goal.name() },
            steps: route.steps,
            cost: route.cost.map(number),
            seconds: self.seconds(),
            optimal: route.optimal,
            lower_bound: route.cost_bound.map(number),
            diagnostics: self.diagnostics.fields(&self.reading, &route.findings),
            moves: self.moves().map(|it| it.join(" ")),
            presses: route.play().map(presses),
            events: Each(events),
            path: has_path.then(|| Each(route.path().iter().copied().map(cell))),
            paths: self.is_team.then(|| {
                Each(route.paths().iter().map(move |path| Each(path.iter().copied().map(cell))))
            }),
        })
    }

    fn text(&self, columns: usize) -> String {
        let (headline, explanation) = self.summary();
        let mut text = Text::new(&self.reading, columns, &headline, explanation.as_deref());
        text.findings(&self.route.findings);
        text.list("To win:", &self.course());
        text.finish(&self.diagnostics)
    }
}

/// A contest's answer is its cost, or -1 if there is no route.
impl fmt::Display for RouteReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.is_contest(), self.route.cost, self.route.lower_bound) {
            (true, Some(cost), _) => writeln!(f, "{}", decimal(cost)),
            (true, _, None) => writeln!(f, "-1"),
            _ => f.write_str(&self.text(usize::MAX)),
        }
    }
}

impl Contents for RouteReport {
    fn reading(&self) -> Option<&Reading> {
        if self.is_contest() { None } else { Some(&self.reading) }
    }

    fn reading_warnings(&self) -> Vec<String> {
        self.diagnostics.remarks(&self.reading)
    }

    fn annotations(&self) -> String {
        let is_unproven = !self.route.optimal && self.route.lower_bound.is_some();
        let unproven = is_unproven.then(|| self.summary().0);
        self.diagnostics.annotations(&self.reading, &self.route.findings, unproven)
    }

    fn explain(&self, columns: usize) -> String {
        if self.is_query() {
            let path = String::from_iter(self.route.path().iter().map(|at| format!(" {at}")));
            return format!("{} path:{path}\n", self.to_string().trim_end());
        }
        self.text(columns) + &draw::explain(&*self.scene(), &Caption::default(), columns)
    }

    fn json(&self) -> String {
        self.fields(!self.is_query())
    }

    fn origin(&self) -> &Origin {
        &self.reading.origin
    }

    fn caption(&self) -> Caption {
        let summary = match self.summary() {
            (headline, Some(explanation)) => format!("{headline}: {explanation}."),
            (headline, None) => format!("{headline}."),
        };
        let notes = self.diagnostics.notes(self.level(), &self.route.findings);
        self.reading.introduce(Caption { summary: vec![summary], course: self.course(), notes })
    }

    fn scene(&self) -> Box<dyn Scene + '_> {
        Box::new(RouteScene { level: self.level(), route: &self.route })
    }

    fn caveat(&self) -> Option<String> {
        let flag = diagnostics::limit_reached(&self.route.findings)?;
        Some(format!(
            "not proven within {flag}; the lower bound is {}",
            decimal(self.route.cost_bound?)
        ))
    }
}

/// A whole one has no point, as a count of steps has none.
fn number(cost: f64) -> Number {
    Number::from_f64(cost).filter(|_| cost.fract() != 0.0).unwrap_or(Number::from(cost as u64))
}

#[derive(Serialize)]
struct Fields<Diagnostics, Events, Path, Paths> {
    goal: &'static str,
    steps: Option<usize>,
    cost: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
    optimal: bool,
    lower_bound: Option<Number>,
    #[serde(flatten)]
    diagnostics: Diagnostics,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    presses: Option<Vec<HeldPress>>,
    events: Events,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Path>,
    #[serde(skip_serializing_if = "Option::is_none")]
    paths: Option<Paths>,
}

#[derive(Serialize)]
struct Cell<'a> {
    x: usize,
    y: usize,
    #[serde(rename = "in", skip_serializing_if = "Option::is_none")]
    within: Option<InLevel<'a>>,
}

#[derive(Serialize)]
struct Event<'a> {
    #[serde(flatten)]
    at: Cell<'a>,
    action: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    direction: Option<&'static str>,
    step: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<usize>,
}
