//! Gathers placements into batches for a [`battle`].

use std::ops::ControlFlow;

use crate::simd::vectorized;

use super::board::Board;
use super::search::Search;
use super::{battle, placements};

const PLACEMENTS: usize = 512;

/// Whether the board is narrow enough, small enough to give each cell 128 bytes, and quick enough to
/// play that the clock need only be read between batches.
pub(super) fn fits(board: &Board) -> bool {
    let (cells, range) = (board.size.cells() as u64, board.useful_range() as u64);
    let cells_in_range = range.min(board.height() as u64) * (2 * range).min(board.width() as u64);
    board.width() <= 64 && cells <= 1 << 18 && cells * cells_in_range <= 1 << 26
}

/// Whether trying everything is quicker than computing bounds.
pub(super) fn takes_few_batches(board: &Board) -> bool {
    const FEW: u64 = 16 * PLACEMENTS as u64;
    fits(board) && placements::count_up_to(FEW, board.width(), board.archer_count()) < FEW
}

/// Plays batches until the best placement is proven or the time is up, but at least one.
pub(super) fn try_every_placement(search: &mut Search<'_>) -> ControlFlow<()> {
    let mut queue = Queue::new(search.board);
    let mut next: Vec<usize> = (0..search.board.archer_count()).collect();
    loop {
        let more = queue.deal(&mut next);
        queue.play(search);
        if !more {
            search.tighten(search.kills);
            return ControlFlow::Break(());
        }
        search.go_on()?;
    }
}

/// Placements that wait to be played.
pub(super) struct Queue {
    /// For each column, the placements that have an archer there.
    posts: Vec<[u64; 8]>,
    len: usize,
}

impl Queue {
    /// The board must [fit](fits).
    pub(super) fn new(board: &Board) -> Self {
        Self { posts: vec![[0; 8]; board.width()], len: 0 }
    }

    /// Adds a placement, and says whether the queue is now full.
    pub(super) fn push(&mut self, archers: &[usize]) -> bool {
        for &column in archers {
            self.posts[column][self.len / 64] |= 1 << (self.len % 64);
        }
        self.len += 1;
        self.len == PLACEMENTS
    }

    /// Fills the queue with the placements from `next` on, and says whether more remain.
    ///
    /// Placements that differ only in the last archer take neighbouring lanes, so the other archers
    /// are written for all of them at once.
    fn deal(&mut self, next: &mut [usize]) -> bool {
        let (posts, last) = (&mut self.posts[..], next.len() - 1);
        while self.len < PLACEMENTS {
            let (word, first_bit) = (self.len / 64, self.len % 64);
            let count = (posts.len() - next[last]).min(64 - first_bit);
            for &column in &next[..last] {
                posts[column][word] |= u64::MAX >> (64 - count) << first_bit;
            }
            for (post, bit) in posts[next[last]..][..count].iter_mut().zip(first_bit..) {
                post[word] |= 1 << bit;
            }
            self.len += count;
            next[last] += count - 1;
            if !placements::advance(next, posts.len()) {
                return false;
            }
        }
        true
    }

    /// Plays and empties the queue, and records its best placement if that beats the one recorded.
    pub(super) fn play(&mut self, search: &mut Search<'_>) {
        let posts = &mut self.posts;
        let (board, tried) = (search.board, std::mem::take(&mut self.len));
        match vectorized!(simd => battle::best_placement(simd, board, posts, search.kills)) {
            Some((lane, kills)) => {
                let is_posted = |&x: &usize| posts[x][lane / 64] >> (lane % 64) & 1 == 1;
                let archers: Vec<usize> = (0..posts.len()).filter(is_posted).collect();
                search.record(&archers, kills, tried);
            }
            None => search.tried += tried as u64,
        }
        posts.fill([0; 8]);
    }
}
