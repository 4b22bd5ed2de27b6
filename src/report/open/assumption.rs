//! One open question, and the answers that a legend can give to it.

use std::fmt;

use crate::check::Verdict;
use crate::codes::{About, View};
use crate::grid::Pos;
use crate::read::assemble::Kind;
use crate::read::legend::{Reason, Role, Statement};
use crate::text::{count, decimal, printable};

/// The roles that make a rule by themselves, the commonest first.
const ROLES: [Role; 17] = [
    Role::Wall,
    Role::Floor,
    Role::Ignore,
    Role::Hazard,
    Role::Start,
    Role::Exit,
    Role::Treasure,
    Role::Platform,
    Role::Ladder,
    Role::Checkpoint,
    Role::Key,
    Role::Door,
    Role::Switch,
    Role::Crate,
    Role::Plate,
    Role::Pit,
    Role::Ice,
];

/// A height and a distance in cells. It is never taken for a game's own.
const EXAMPLE_JUMP: (f64, f64) = (3.0, 5.0);

/// What a question about a level comes to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::report) enum Outcome {
    Verdict(Verdict),
    /// The fewest that win.
    Steps(usize),
    /// The same where steps differ in cost.
    Cost(f64),
}

impl Outcome {
    pub(in crate::report) const UNDECIDED: Self = Self::Verdict(Verdict::Undecided);
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Verdict(verdict) => verdict.fmt(f),
            Self::Cost(cost) => write!(f, "a cost of {}", decimal(cost)),
            Self::Steps(steps) => f.write_str(&count(steps, "step")),
        }
    }
}

/// Something about a game that nobody has stated. While there is one, no answer is proven.
#[derive(Clone, Debug)]
pub struct Assumption {
    about: About,
    pub(in crate::report) message: String,
    at: Option<Pos>,
    /// What the other answer leads to.
    pub(in crate::report) outcome: Outcome,
    pub(in crate::report) answers: Answers,
    /// Whether the first answer is a guess, and not only an example.
    pub(in crate::report) has_guess: bool,
}

#[derive(Clone, Debug)]
pub(in crate::report) enum Answers {
    Roles(Box<Kind>),
    /// Each with its name.
    Listed(Vec<(&'static str, Statement)>),
    /// Any height and distance. The size is the one that the file suggests.
    Jump {
        size: Option<(f64, f64)>,
    },
}

impl Assumption {
    pub(super) fn new(
        about: About,
        at: Option<Pos>,
        message: &str,
        answers: Vec<(&'static str, Statement)>,
    ) -> Self {
        Self {
            about,
            message: printable(message),
            at,
            outcome: Outcome::UNDECIDED,
            answers: Answers::Listed(answers),
            has_guess: true,
        }
    }

    pub(in crate::report) fn without_guess(self) -> Self {
        Self { has_guess: false, ..self }
    }

    pub(super) fn of_jump(size: Option<(f64, f64)>) -> Self {
        let message = "how high and how far does the player jump, in cells?";
        let listed = Self::new(About::View, None, message, Vec::new());
        Self { answers: Answers::Jump { size }, ..listed.without_guess() }
    }

    /// `place` is that of its first thing.
    pub(in crate::report) fn of_kind(kind: Kind, place: Option<String>) -> Self {
        let (label, is_one) = (&kind.label, kind.count == 1);
        let question = match (is_one, place) {
            (true, Some(place)) => format!("what is the {label} at {place}?"),
            (true, None) => format!("what is the {label}?"),
            (false, Some(place)) => format!("what are the {label}, first at {place}?"),
            (false, None) => format!("what are the {label}?"),
        };
        let has_unknown_lock = kind.guess.as_ref().is_some_and(|it| it.has_unknown_lock);
        let (about, guess) = match &kind.guess {
            None => (About::UnknownIsFloor, "Taken as floor.".into()),
            Some(_) if has_unknown_lock => (
                About::RoleFromName,
                "It looks locked, and its key is not known; a rule must say what it `needs`."
                    .into(),
            ),
            Some(guess) => (
                match (guess.reason, guess.role) {
                    (Reason::Flags, Role::Wall) => About::FlagIsWall,
                    _ => About::RoleFromName,
                },
                format!("Taken as {}.", guess_words(&kind)),
            ),
        };
        let listed = Self::new(about, kind.at, &format!("{question} {guess}"), Vec::new());
        // No name tells how high a spring throws.
        let has_guess = !has_unknown_lock && kind.is_distinct && kind.role() != Role::Spring;
        Self { answers: Answers::Roles(kind.into()), has_guess, ..listed }
    }

    /// What kind of question it is.
    pub(crate) fn about(&self) -> About {
        self.about
    }

    /// The question and the guess, as in `what is the Gargoyle object at 4,7? Taken as floor.`
    pub fn message(&self) -> &str {
        &self.message
    }

    /// One of the things that it is about.
    pub fn at(&self) -> Option<Pos> {
        self.at
    }

    /// TOML that settles it at the end of a legend, or for a setting at the top. It states the guess, if there
    /// is one. It is empty if no legend can settle it.
    pub fn rule(&self) -> String {
        let mut rule = self.statement(0).map(|it| it.to_string()).unwrap_or_default();
        if self.answers().first() == Some(&View::Side.name()) {
            let (height, distance) = EXAMPLE_JUMP;
            rule += &format!(
                "player = {{ jump = {{ height = {height}, distance = {distance} }} }} # only an example\n"
            );
        }
        rule
    }

    /// Whether its answer is a jump's height and distance in cells, as in `3,5`.
    pub fn asks_for_jump(&self) -> bool {
        matches!(self.answers, Answers::Jump { .. })
    }

    /// The names of the answers that [`Draft::answer`](crate::report::Draft::answer) takes, the likeliest first.
    pub fn answers(&self) -> Vec<&'static str> {
        match &self.answers {
            Answers::Roles(kind) => roles(kind).map(Role::name).collect(),
            Answers::Listed(answers) => answers.iter().map(|(name, _)| *name).collect(),
            Answers::Jump { .. } => Vec::new(),
        }
    }

    /// Whether the first of the answers is a guess, and not only an example.
    pub fn has_guess(&self) -> bool {
        self.has_guess
    }

    /// The likely verdict if the guess is wrong. That is undecided unless it was tried. For a route it is
    /// unwinnable if there would be none, and else undecided.
    pub(crate) fn otherwise(&self) -> Verdict {
        if let Outcome::Verdict(verdict) = self.outcome { verdict } else { Verdict::Undecided }
    }

    /// For a route, the fewest steps if the guess is wrong.
    pub(crate) fn steps_otherwise(&self) -> Option<usize> {
        if let Outcome::Steps(steps) = self.outcome { Some(steps) } else { None }
    }

    pub(in crate::report) fn kind(&self) -> Option<&Kind> {
        if let Answers::Roles(kind) = &self.answers { Some(kind) } else { None }
    }

    pub(in crate::report) fn statement(&self, answer: usize) -> Option<Statement> {
        match &self.answers {
            Answers::Roles(kind) => Some(kind.rule(roles(kind).nth(answer)?)),
            Answers::Listed(answers) => answers.get(answer).map(|(_, it)| it.clone()),
            &Answers::Jump { size } => Some(Statement::player(size, Some(EXAMPLE_JUMP))),
        }
    }

    /// Adds what the other answer, which these `words` give, leads to.
    pub(super) fn add_outcome(&mut self, words: &str, outcome: Outcome) {
        self.message.pop();
        self.message += &match outcome {
            Outcome::Steps(_) | Outcome::Cost(_) => format!("; {words}, the route has {outcome}."),
            Outcome::Verdict(Verdict::Softlock) => format!("; {words}, the level is a softlock."),
            Outcome::Verdict(verdict) => format!("; {words}, the level is {verdict}."),
        };
        self.outcome = outcome;
    }
}

/// Those that a kind may be given, its present one first.
fn roles(kind: &Kind) -> impl Iterator<Item = Role> {
    let is_other = |&role: &Role| role != kind.role() && role.suits(kind.view);
    [kind.role()].into_iter().chain(ROLES.into_iter().filter(is_other))
}

/// As in `walls, by their layer`.
pub(in crate::report) fn guess_words(kind: &Kind) -> String {
    let (role, is_one) = (kind.role().name(), kind.count == 1);
    let role = match kind.role() {
        Role::Floor | Role::Treasure | Role::Ice => role.into(),
        Role::Exit if is_one => "an exit".into(),
        Role::Start if is_one => "the start".into(),
        _ if is_one => format!("a {role}"),
        Role::Switch => "switches".into(),
        _ => format!("{role}s"),
    };
    let reason = match kind.guess.as_ref().map(|guess| guess.reason) {
        None => return role,
        Some(Reason::Name) => "name",
        Some(Reason::Layer) => "layer",
        Some(Reason::Properties) => "properties",
        Some(Reason::Shapes) => "collision shapes",
        Some(Reason::References) => "links to other objects",
        Some(Reason::Flags) => "flags",
    };
    format!("{role}, by {} {reason}", if is_one { "its" } else { "their" })
}
