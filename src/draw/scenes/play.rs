//! A level as a play by hand has left it.

use crate::draw::scene::{Chart, Scene};
use crate::play::by_hand::Played;

use super::check::ground;
use super::side;
use super::symbols::Symbols;

pub(crate) struct PlayScene<'a>(pub(crate) &'a Played);

impl Scene for PlayScene<'_> {
    fn size(&self) -> (usize, usize) {
        (self.0.level.width(), self.0.level.height())
    }

    fn chart(&self) -> Chart {
        if let (Some(view), Some(frames)) = (&self.0.level.side, &self.0.frames) {
            return side::of_play_by_hand(&self.0.level, view, frames);
        }
        let (level, evidence) = (&self.0.level, self.0.level.keys_in_brief());
        let (mut chart, mut things) = (ground(level, &evidence), Symbols::new(level));
        things.open_now = Some(&self.0.open_doors);
        things.place(&mut chart, &evidence);
        chart
    }
}
