//! Makes cases of a shape: line by line, and again with more room if a condition cannot be met.

use std::ops::Range;

use crate::families::Random;

use super::case::{Block, Case};
use super::fill::{self, Pattern};
use super::formula::between;
use super::layout::{Field, Part, Role, Shape};
use super::options::MapOptions;

pub(super) const MOST_CELLS: usize = 1 << 22;
/// Larger maps are left to the designed cases.
const LONGEST_RANDOM_SIDE: usize = 120;

#[derive(Clone, Copy)]
pub(super) enum Sizing {
    /// With sides up to this, where the shape allows.
    UpTo(usize),
    Exactly(usize, usize),
    /// Of this side, with lists as long as they can be.
    Square(usize),
    Extreme(Largest),
}

/// Which numbers are as large as they can be. The rest are as small.
#[derive(Clone, Copy)]
pub(super) struct Largest {
    pub(super) width: bool,
    pub(super) height: bool,
    pub(super) others: bool,
}

impl Largest {
    pub(super) const ALL: Self = Self { width: true, height: true, others: true };
    pub(super) const NONE: Self = Self { width: false, height: false, others: false };

    fn has(self, role: Role) -> bool {
        match role {
            Role::Width | Role::Side => self.width,
            Role::Height => self.height,
            Role::Length | Role::Other => self.others,
        }
    }
}

/// The part of the shape's text that could not be satisfied.
type Obstacle = Range<usize>;

impl Shape {
    pub(super) fn find_example(&self) -> Result<Case, Obstacle> {
        let find = |sizing, attempts| {
            self.make(sizing, Pattern::Random(None), attempts, &mut Random::new(0))
        };
        find(Sizing::UpTo(2), 300)
            .or_else(|obstacle| find(Sizing::Extreme(Largest::ALL), 16).map_err(|_| obstacle))
    }

    /// `None` if none of the given size is found.
    pub(crate) fn random(
        &self,
        options: MapOptions,
        longest: usize,
        random: &mut Random,
    ) -> Option<Vec<Case>> {
        let make = |sizing, random: &mut Random| {
            self.make(sizing, Pattern::Random(options.style), 100, random).ok()
        };
        let (least, most) = self.affordable_counts();
        if let Some((width, height)) = options.size {
            return (0..least).map(|_| make(Sizing::Exactly(width, height), random)).collect();
        }
        let more = if (15..=20).contains(&longest) { 30 } else { 2 };
        let count = random.between(least, most.min(least + more));
        let sizing = Sizing::UpTo(longest.min(LONGEST_RANDOM_SIDE));
        Some(
            (0..count)
                .map(|_| make(sizing, random).unwrap_or_else(|| self.example.clone()))
                .collect(),
        )
    }

    /// How many of the smallest cases fit in memory at once.
    pub(super) fn room_for_cases(&self) -> usize {
        (MOST_CELLS / self.size(&self.example).max(1)).max(1)
    }

    /// The counts of cases that inputs are made with.
    pub(super) fn affordable_counts(&self) -> (usize, usize) {
        let (least, most) = self.case_counts().into_inner();
        (least, most.min(self.room_for_cases()).max(least))
    }

    pub(super) fn make(
        &self,
        sizing: Sizing,
        pattern: Pattern,
        attempts: usize,
        random: &mut Random,
    ) -> Result<Case, Obstacle> {
        let (mut obstacle, mut rejected) = (0..0, 0);
        for attempt in 0..attempts {
            // A guarantee is most often that there is a way through.
            let openness = 1.0 - 0.9_f64.powi(rejected / 2);
            match self.attempt(sizing, pattern, attempt, openness, random) {
                Ok(case) if (self.guarantee.holds)(&case) => return Ok(case),
                Ok(_) if !matches!(pattern, Pattern::Random(_)) => break,
                Ok(_) => rejected += 1,
                // The attempt that came farthest shows best what is wrong.
                Err(span) if span.start >= obstacle.start => obstacle = span,
                Err(_) => {}
            }
        }
        Err(obstacle)
    }

    fn attempt(
        &self,
        sizing: Sizing,
        pattern: Pattern,
        attempt: usize,
        openness: f64,
        random: &mut Random,
    ) -> Result<Case, Obstacle> {
        let (mut case, mut room) =
            (Case { numbers: vec![0; self.roles.len()], blocks: Vec::new() }, MOST_CELLS);
        for line in &self.lines {
            let (width, height) = line.size(&case.numbers);
            room =
                room.checked_sub(width.max(1).saturating_mul(height)).ok_or(line.span.clone())?;
            let obstacle = || line.rules.last().map_or(&line.span, |(_, span)| span).clone();
            for field in line.numbers() {
                let number = self.number(field, &case.numbers, sizing, attempt, random);
                case.numbers[field.slot] = number.ok_or_else(obstacle)?;
            }
            let block = match &line.part {
                Part::Numbers(_) => Block::default(),
                Part::Grid { .. } => fill::grid(line, &case.numbers, pattern, openness, random),
                Part::List { fields, .. } => {
                    fill::list(line, fields, case.numbers.clone(), random).ok_or_else(obstacle)?
                }
            };
            // A list is made to obey its rules.
            if matches!(line.part, Part::Grid { .. })
                && let Some((span, _)) = line.broken_rule(&block, &case.numbers)
            {
                return Err(span);
            }
            case.blocks.push(block);
        }
        let has_size = match sizing {
            Sizing::Exactly(width, height) => self.size_of(&case) == Some((width, height)),
            _ => true,
        };
        if has_size && self.fits(&case) { Ok(case) } else { Err(self.lines[0].span.clone()) }
    }

    fn number(
        &self,
        field: &Field,
        numbers: &[i32],
        sizing: Sizing,
        attempt: usize,
        random: &mut Random,
    ) -> Option<i32> {
        let range = field.bounds.range(numbers);
        if range.is_empty() {
            return None;
        }
        let (least, most, role) = (*range.start(), *range.end(), self.roles[field.slot]);
        let up_to = |limit: usize| least..=(limit.min(i32::MAX as usize) as i32).clamp(least, most);
        let area = self
            .side_slots()
            .iter()
            .flatten()
            .map(|&it| numbers[it].max(2) as usize)
            .product::<usize>()
            .max(8);
        let is_side = role.is_side();
        Some(match sizing {
            // Each attempt that fails moves a size away from its extreme.
            Sizing::Extreme(largest) => match (largest.has(role), role) {
                (true, Role::Other) => most,
                (true, _) => *up_to(MOST_CELLS >> attempt.min(20)).end(),
                (false, _) if least < 0 => least,
                (false, _) => *up_to(least as usize + attempt).end(),
            },
            // A further side, such as the layers of a stack, would multiply the size.
            Sizing::Exactly(..) | Sizing::Square(_)
                if is_side && !self.side_slots().contains(&Some(field.slot)) =>
            {
                least
            }
            Sizing::Square(side) if is_side => *up_to(side).end(),
            Sizing::Square(_) if role == Role::Length => *up_to(4 * area).end(),
            Sizing::Exactly(width, height) if is_side => {
                *up_to(if role == Role::Height { height } else { width }).end()
            }
            Sizing::UpTo(longest) if is_side => {
                let range =
                    up_to(longest.max(least.max(0) as usize + 1).saturating_add(attempt / 4));
                between(&range, random).max(between(&range, random))
            }
            _ if role == Role::Length => {
                between(&up_to(area.saturating_mul(random.pick(&[1, 1, 3])) + attempt), random)
            }
            _ => {
                let small = least..=most.min(least.saturating_add(random.pick(&[2, 5, 20])));
                let choices = [least, most, between(&range, random), between(&small, random)];
                choices[random.below(6).min(3)]
            }
        })
    }
}
