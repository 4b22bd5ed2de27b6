//! A cut packing bound: counts how often one player must cross each of some cuts.
//!
//! A cut splits the waypoints into two sides, and has a width. The widths are chosen so that those
//! of the cuts between any two waypoints add up to no more than their distance. A route is then no
//! shorter than the sum of the widths that it crosses. In a maze without loops the cuts are its
//! corridors, and account for every step.
//!
//! Doors make a player cross again: if a key inside needs one outside, which needs one inside, that
//! is three crossings. Taking everything as early as it can be taken gives the fewest for each cut,
//! and one more is due if the route ends on the other side. All cuts are counted at once, a byte
//! each.

use crate::grid::ones;
use crate::simd::vectorized;

use super::Landmarks;

const MOST_WAYPOINTS: usize = 64;
/// The widest are kept.
const LANES: usize = 64;
/// So that a sum of widths fits in 32 bits.
const LONGEST: u64 = 1 << 17;

type Lanes = [u8; LANES];

pub(in crate::route) struct Cuts {
    /// In half steps.
    widths: [u32; LANES],
    /// By waypoint, 1 for each cut that it is inside.
    sides: Vec<Lanes>,
    /// The landmarks that only one waypoint gives, each after those that it needs.
    targets: Vec<Target>,
    /// By flag, the crossings before it is taken.
    crossings: Vec<Lanes>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cut {
    width: u32,
    /// A bit for each waypoint.
    inside: u64,
}

struct Target {
    flag: usize,
    waypoint: usize,
    /// The targets that come just before it.
    after: u64,
}

impl Cuts {
    /// `between` has the steps from each waypoint to each, and `sources` the waypoints of each flag.
    pub(in crate::route) fn new(
        between: &[u64],
        waypoints: usize,
        sources: &[Vec<usize>],
        landmarks: &Landmarks,
    ) -> Option<Self> {
        if waypoints > MOST_WAYPOINTS {
            return None;
        }
        let mut flags: Vec<usize> = landmarks
            .required
            .iter()
            .map(|&it| it as usize)
            .filter(|&it| sources[it].len() == 1)
            .collect();
        let all = flags.iter().fold(0, |all, flag| all | 1 << flag);
        let before = |flag: usize| {
            landmarks.before[flag].iter().fold(0_u64, |mask, it| mask | 1 << it) & all
        };
        flags.sort_by_key(|&flag| before(flag).count_ones());
        let target = |&flag: &usize| Target {
            flag,
            waypoint: sources[flag][0],
            after: ones(before(flag)).fold(before(flag), |direct, it| direct & !before(it)),
        };
        let nearer = |pair: usize| {
            between[pair].min(between[pair % waypoints * waypoints + pair / waypoints])
        };
        let apart: Vec<u32> =
            (0..waypoints * waypoints).map(|pair| 2 * nearer(pair).min(LONGEST) as u32).collect();
        let mut found = cuts(apart, waypoints);
        found.sort_unstable_by(|a, b| b.cmp(a));
        found.truncate(LANES);
        let lane = |lane: usize| found.get(lane).copied().unwrap_or_default();
        Some(Self {
            widths: std::array::from_fn(|it| lane(it).width),
            sides: (0..waypoints)
                .map(|waypoint| std::array::from_fn(|it| (lane(it).inside >> waypoint) as u8 & 1))
                .collect(),
            targets: flags.iter().map(target).collect(),
            crossings: vec![[0; LANES]; sources.len()],
        })
    }

    pub(in crate::route) fn bound(&mut self, waypoint: usize, has: u64) -> u64 {
        vectorized!(_ => self.count(waypoint, has))
    }

    #[inline(always)]
    fn count(&mut self, waypoint: usize, has: u64) -> u64 {
        let (home, mut most, mut not_last) = (self.sides[waypoint], [0_u8; LANES], has);
        for target in self.targets.iter().filter(|it| has >> it.flag & 1 == 0) {
            let (mut crossings, side) = ([0_u8; LANES], &self.sides[target.waypoint]);
            for earlier in ones(target.after & !has).map(|it| &self.crossings[it]) {
                for lane in 0..LANES {
                    crossings[lane] = crossings[lane].max(earlier[lane]);
                }
            }
            for lane in 0..LANES {
                // One more, if so many leave the player on the wrong side.
                crossings[lane] += (crossings[lane] ^ side[lane] ^ home[lane]) & 1;
                most[lane] = most[lane].max(crossings[lane]);
            }
            self.crossings[target.flag] = crossings;
            not_last |= target.after;
        }
        let mut least = u32::MAX;
        for target in self.targets.iter().filter(|it| not_last >> it.flag & 1 == 0) {
            let (mut total, side) = (0, &self.sides[target.waypoint]);
            for lane in 0..LANES {
                total += self.widths[lane]
                    * u32::from(most[lane] + ((most[lane] ^ side[lane] ^ home[lane]) & 1));
            }
            least = least.min(total);
        }
        if least == u32::MAX { 0 } else { least.div_ceil(2).into() }
    }
}

/// `apart` is what the cuts so far have left of each distance.
///
/// Clusters of waypoints grow as in neighbour joining. Each is cut off by as much as every way from it
/// has in common, and two are joined when nothing is left between them. Where loops leave nothing in
/// common, the two nearest share what lies between.
fn cuts(mut apart: Vec<u32>, waypoints: usize) -> Vec<Cut> {
    let mut members: Vec<u64> = (0..waypoints).map(|waypoint| 1 << waypoint).collect();
    let (mut live, mut fresh): (Vec<usize>, Vec<usize>) =
        ((0..waypoints).collect(), (0..waypoints).collect());
    let mut found: Vec<Cut> = Vec::new();
    let mut cut = |apart: &mut [u32], live: &[usize], cluster: usize, inside: u64, width: u32| {
        for &other in live.iter().filter(|&&it| it != cluster) {
            apart[cluster * waypoints + other] -= width;
            apart[other * waypoints + cluster] -= width;
        }
        match found.iter_mut().find(|it| it.inside == inside) {
            Some(known) => known.width += width,
            None if width > 0 => found.push(Cut { width, inside }),
            None => {}
        }
    };
    while live.len() > 1 {
        for cluster in fresh.drain(..) {
            let (own, mut shared) = (&apart[cluster * waypoints..], u32::MAX);
            for (index, &a) in live.iter().enumerate().filter(|&(_, &it)| it != cluster) {
                for &b in live[..=index].iter().filter(|&&it| it != cluster) {
                    shared = shared.min((own[a] + own[b]).saturating_sub(apart[a * waypoints + b]));
                }
            }
            let width = shared / 2;
            cut(&mut apart, &live, cluster, members[cluster], width);
        }
        let pairs = live
            .iter()
            .enumerate()
            .flat_map(|(index, &a)| live[..index].iter().map(move |&b| (a, b)));
        let Some((gap, a, b)) = pairs.map(|(a, b)| (apart[a * waypoints + b], a, b)).min() else {
            break;
        };
        cut(&mut apart, &live, a, members[a], gap / 2);
        cut(&mut apart, &live, b, members[b], gap - gap / 2);
        live.retain(|&it| it != b);
        for &other in live.iter().filter(|&&it| it != a) {
            let nearer = apart[a * waypoints + other].min(apart[b * waypoints + other]);
            (apart[a * waypoints + other], apart[other * waypoints + a]) = (nearer, nearer);
        }
        members[a] |= members[b];
        fresh.push(a);
    }
    found
}
