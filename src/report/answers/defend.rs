//! The report of `defend`.

use std::fmt;
use std::sync::OnceLock;

use serde::Serialize;

use crate::defend::{Answer, Board, Shot};
use crate::draw::scenes::defend::{DefendScene, MOST_ARCHERS};
use crate::draw::scenes::letters;
use crate::draw::{Caption, Scene};
use crate::report::json::{self, At, Each};
use crate::report::origin::Origin;
use crate::text::{abridged, count, list};

use super::report::Contents;

/// A placement of archers, and whom they kill.
#[derive(Clone, Debug)]
pub struct DefendReport {
    origin: Origin,
    board: Board,
    answer: Answer,
    /// Whether the placement was given, not searched for.
    is_given: bool,
    shots: OnceLock<Vec<Shot>>,
}

impl DefendReport {
    pub(in crate::report) fn new(
        origin: Origin,
        board: Board,
        answer: Answer,
        is_given: bool,
    ) -> Self {
        Self { origin, board, answer, is_given, shots: OnceLock::new() }
    }

    /// The placement and its kills.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// Whether a search ended before it had proven its placement the best.
    pub fn is_cut_short(&self) -> bool {
        !self.is_given && !self.answer.optimal
    }

    /// Every shot, in order of turn.
    fn shots(&self) -> &[Shot] {
        let shots =
            || self.board.shots(&self.answer.archers).expect("the placement has been played");
        self.shots.get_or_init(shots)
    }

    fn defend_scene(&self) -> DefendScene<'_> {
        DefendScene { board: &self.board, answer: &self.answer, shots: self.shots() }
    }
}

impl fmt::Display for DefendReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.answer.kills)
    }
}

impl Contents for DefendReport {
    fn json(&self) -> String {
        let scene = self.defend_scene();
        json::of_map(&self.origin, None, scene.size(), fields(&scene))
    }

    fn origin(&self) -> &Origin {
        &self.origin
    }

    fn caption(&self) -> Caption {
        let Answer { kills, archers, optimal, upper_bound, .. } = &self.answer;
        let scene = self.defend_scene();
        let (enemies, wasted) = (self.board.enemy_count(), scene.shots.len() - kills);
        let posts = archers
            .iter()
            .enumerate()
            .map(|(index, column)| format!("{} in column {column}", letters(index)));
        let proof = match (optimal, self.is_given) {
            (true, _) => "No placement kills more.".into(),
            (false, true) => "This placement was given; another may kill more.".into(),
            (false, false) => {
                format!("This is not proven the best: the upper bound is {upper_bound}.")
            }
        };
        let summary = vec![
            format!(
                "The archers kill {kills} of {enemies} {}. {proof}",
                if enemies == 1 { "enemy" } else { "enemies" }
            ),
            format!("They have range {}: {}.", self.board.range(), list(posts, MOST_ARCHERS)),
        ];
        let turns = (0..self.board.height()).map(|turn| scene.tell_turn(turn));
        let turns = abridged(turns, 20, |rest| {
            format!("{rest} more turns follow; --json lists every shot.")
        });
        let waste =
            format!("Double hits waste {} of {}.", wasted, count(scene.shots.len(), "shot"));
        Caption {
            summary,
            course: [vec!["Each enemy is named by the cell where it starts.".into()], turns]
                .concat(),
            notes: if wasted > 0 { vec![waste] } else { Vec::new() },
        }
    }

    fn scene(&self) -> Box<dyn Scene + '_> {
        Box::new(self.defend_scene())
    }

    fn caveat(&self) -> Option<String> {
        let Answer { upper_bound, kills, archers, .. } = &self.answer;
        self.is_cut_short().then(|| {
            let columns: Vec<String> = archers.iter().map(usize::to_string).collect();
            format!(
                "not proven optimal within the time limit: the upper bound is {upper_bound}, and the best so far kills {kills} (--at {})",
                columns.join(","),
            )
        })
    }
}

#[derive(Serialize)]
struct Fields<'a, Shots> {
    kills: usize,
    enemies: usize,
    archers: &'a [usize],
    optimal: bool,
    upper_bound: usize,
    shots: Shots,
}

#[derive(Serialize)]
struct ShotFields {
    turn: usize,
    archer: usize,
    target: At,
}

fn fields(DefendScene { board, answer, shots }: &DefendScene<'_>) -> impl Serialize {
    Fields {
        kills: answer.kills,
        enemies: board.enemy_count(),
        archers: &answer.archers,
        optimal: answer.optimal,
        upper_bound: answer.upper_bound,
        shots: Each(shots.iter().map(|shot| ShotFields {
            turn: shot.turn,
            archer: shot.archer,
            target: shot.target.into(),
        })),
    }
}
