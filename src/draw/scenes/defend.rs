//! A board, with the archer and the turn that kill each enemy.

use std::collections::HashMap;

use crate::defend::{Answer, Board, Shot};
use crate::draw::palette::{
    BLUE, Colour, GREEN, ORANGE, PAPER, PURPLE, RULE, SKY, SOFT_INK, VERMILLION, YELLOW,
};
use crate::draw::scene::{
    Chart, Fill, Finish, Form, Scene, Shape, Shown, Step, Stroke, Swatch, Symbol, Zone,
};
use crate::grid::{Pos, Size};
use crate::text::{abridged, count, list};

use super::letters;

pub(crate) const MOST_ARCHERS: usize = 12;
const ARCHER_COLOURS: [Colour; 6] = [BLUE, ORANGE, GREEN, PURPLE, SKY, YELLOW];
const IN_RANGE: Fill = Fill::Plain(SKY.paler(75));

/// A board: who shoots whom in which turn.
pub(crate) struct DefendScene<'a> {
    pub(crate) board: &'a Board,
    pub(crate) answer: &'a Answer,
    /// Its shots.
    pub(crate) shots: &'a [Shot],
}

/// One enemy's death.
struct Kill {
    turn: usize,
    target: Pos,
    /// Places in the list of archers.
    archers: Vec<usize>,
}

#[derive(PartialEq, Eq, Hash)]
enum Look {
    Archer(usize),
    Marching,
    Escaped,
    Killed(usize, Vec<usize>),
}

impl Scene for DefendScene<'_> {
    fn size(&self) -> (usize, usize) {
        (self.board.width(), self.board.height())
    }

    fn chart(&self) -> Chart {
        let (width, height) = self.size();
        let mut chart = Chart::new(Size { width, height: height + 1 });
        self.add_ground(&mut chart);
        let caption =
            |turn| self.tell_turn(turn) + " Each enemy is named by the cell where it starts.";
        chart.steps =
            (0..height).map(|turn| Step { caption: caption(turn), shift: turn }).collect();

        let mut looks = HashMap::new();
        let mut place = |chart: &mut Chart, at: Pos, shown: Shown, look: Look| {
            let symbol = symbol(&look);
            chart.place(at, shown, (&mut looks, look), || symbol);
        };
        let marching = |turns: usize| Shown { moves: true, ..Shown::during(0..turns) };
        let mut is_killed = vec![false; width * height];
        for Kill { turn, target, archers } in (0..height).flat_map(|turn| self.kills(turn)) {
            is_killed[target.y * width + target.x] = true;
            for &archer in &archers {
                let form = Form::Arrow(
                    Pos::new(self.answer.archers[archer], height),
                    Pos::new(target.x, target.y + turn),
                );
                chart.strokes.push(Stroke {
                    form,
                    colour: colour(archer),
                    shown: Shown::during(turn..turn + 1),
                });
            }
            place(&mut chart, target, marching(turn), Look::Marching);
            place(
                &mut chart,
                target,
                Shown { overview: true, from: turn as u32, ..marching(turn + 1) },
                Look::Killed(turn, archers),
            );
        }
        for (index, &column) in self.answer.archers.iter().enumerate() {
            place(&mut chart, Pos::new(column, height), Shown::ALWAYS, Look::Archer(index));
        }
        let escaped = symbol(&Look::Escaped);
        for at in chart
            .size
            .positions()
            .filter(|&at| self.board.has_enemy(at) && !is_killed[at.y * width + at.x])
        {
            let shown = Shown { overview: true, ..marching(height - at.y) };
            chart.place(at, shown, (&mut looks, Look::Escaped), || escaped.clone());
        }
        self.add_key(&mut chart);
        chart
    }
}

impl DefendScene<'_> {
    fn kills(&self, turn: usize) -> Vec<Kill> {
        let first = self.shots.partition_point(|shot| shot.turn < turn);
        let (mut kills, mut by_target) = (Vec::new(), HashMap::new());
        for shot in self.shots[first..].iter().take_while(|shot| shot.turn == turn) {
            let kill = *by_target.entry(shot.target).or_insert_with(|| {
                kills.push(Kill { turn, target: shot.target, archers: Vec::new() });
                kills.len() - 1
            });
            kills[kill]
                .archers
                .push(self.answer.archers.partition_point(|&column| column < shot.archer));
        }
        kills
    }

    /// Names each target by the cell `shift` rows below where it started.
    pub(crate) fn tell_turn(&self, turn: usize) -> String {
        let tell = |kill: &Kill| {
            let (who, at) = (names(&kill.archers), kill.target);
            match kill.archers.len() {
                1 => format!("{who} shoots {at}"),
                several => {
                    format!("{who} shoot {at} together ({} wasted)", count(several - 1, "shot"))
                }
            }
        };
        let kills = abridged(self.kills(turn).iter().map(tell), MOST_ARCHERS, |rest| {
            format!("{rest} more fall")
        });
        format!(
            "Turn {turn}: {}.",
            if kills.is_empty() { "no enemy is in range".into() } else { kills.join("; ") }
        )
    }

    /// The archers' row, and the cells in their range.
    fn add_ground(&self, chart: &mut Chart) {
        let (archers, height) = (&self.answer.archers, self.board.height());
        let zone = |fill, shown, glyph, name: &str| Zone { fill, shown, glyph, name: name.into() };
        let field = chart.add_zone(zone(Fill::Plain(PAPER), Shown::ALWAYS, '.', ""));
        let in_range = chart.add_zone(zone(IN_RANGE, Shown::ALWAYS, '.', "within range"));
        let rampart =
            chart.add_zone(zone(Fill::Plain(RULE), Shown::ALWAYS, '=', "the archers' row"));
        let to_nearest = |x: usize| {
            let next = archers.partition_point(|&column| column < x);
            archers[next.saturating_sub(1)..]
                .iter()
                .take(2)
                .map(|column| column.abs_diff(x))
                .min()
                .unwrap_or(0)
        };
        let aside: Vec<usize> = (0..chart.size.width).map(to_nearest).collect();
        chart.ground.extend(chart.size.positions().map(|at| match height - at.y {
            0 => rampart,
            ahead if ahead + aside[at.x] <= self.board.range() => in_range,
            _ => field,
        }));
    }

    fn add_key(&self, chart: &mut Chart) {
        let mut explain = |look: Look, meaning: &str| {
            let symbol = symbol(&look);
            let glyph = symbol.glyph.clone();
            chart.explain(Swatch::Symbol(symbol), &glyph, meaning);
        };
        explain(Look::Archer(0), "archer");
        explain(Look::Killed(2, vec![0]), "enemy, where it started, shot by A in turn 2");
        if self.shots.len() > self.answer.kills {
            explain(Look::Killed(2, vec![0, 1]), "shot by several in turn 2, wasting shots");
        }
        explain(Look::Escaped, "enemy that gets through");
        chart.explain_steps(
            Swatch::Symbol(symbol(&Look::Marching)),
            "enemy that is shot in a later turn",
        );
        chart.explain(Swatch::Ground(IN_RANGE, String::new()), "", "within the archers' range");
    }
}

fn colour(archer: usize) -> Colour {
    ARCHER_COLOURS[archer % ARCHER_COLOURS.len()]
}

fn names(archers: &[usize]) -> String {
    list(archers.iter().map(|&archer| letters(archer)), MOST_ARCHERS)
}

fn symbol(look: &Look) -> Symbol {
    match look {
        &Look::Archer(index) => {
            let name = letters(index);
            Symbol::new(Shape::Triangle, colour(index), Finish::Solid, &name)
                .named(&name, format!("archer {name}"))
        }
        Look::Marching => Symbol::new(Shape::Circle, SOFT_INK, Finish::Solid, "")
            .named("", "enemy, shot in a later turn"),
        Look::Escaped => Symbol::new(Shape::Circle, SOFT_INK, Finish::Hollow, "")
            .named("o", "enemy that gets through"),
        Look::Killed(turn, archers) => {
            let (shape, colour, text) = match archers[..] {
                [archer] => (Shape::Circle, colour(archer), format!("{}{turn}", letters(archer))),
                _ => (Shape::Burst, VERMILLION, format!("!{turn}")),
            };
            let name = format!("enemy, shot by {} in turn {turn}", names(archers));
            Symbol::new(shape, colour, Finish::Solid, &text).named(text, name)
        }
    }
}
