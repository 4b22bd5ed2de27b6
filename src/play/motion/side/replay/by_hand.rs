//! From the keys that a person holds to the presses of each frame.

use crate::level::side::SideView;
use crate::level::{Goal, Level};
use crate::search::meter::{Exhausted, Meter};

use super::Rules;
use crate::play::side::{Button, Course, Detail, Play, Press, game_of_one_node};

/// The keys that a person holds during one frame of a level that is seen from the side.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Keys {
    /// Runs left.
    pub left: bool,
    /// Runs right.
    pub right: bool,
    /// Climbs, or takes hold of a ladder or a lift.
    pub up: bool,
    /// Climbs down. With `jump`, it drops through a platform or lets go.
    pub down: bool,
    /// Jumps once, as soon as the player can. Letting go cuts the jump, if the game has that.
    pub jump: bool,
    /// Flips a toggle or takes a portal, once.
    pub uses: bool,
}

/// Says too whether the play wins. It has fewer frames than `keys` if it does, or if the level starts afresh.
pub(crate) fn play(
    (level, side): (&Level, &SideView),
    goal: Goal,
    keys: &[Keys],
    meter: &mut Meter<'_>,
) -> Result<(Play, bool), Exhausted> {
    let course = Course::new((level, side), &side.player, (goal, Detail::Everything), meter)?;
    let game = game_of_one_node(level, goal);
    let mut replay = Rules::new(&game, &course, side.player).start(course.first_state());
    let (mut has_jumped, mut has_used) = (false, false);
    for keys in keys {
        meter.poll()?;
        let mut buttons = Vec::new();
        if keys.uses && !has_used {
            buttons.extend(course.usable(replay.now.piece));
        }
        if !keys.jump {
            buttons.push(Button::Cut);
        } else if !has_jumped {
            buttons.extend(keys.down.then_some(Button::Drop));
            buttons.extend([Button::WallJump(-1), Button::WallJump(1), Button::Jump]);
        }
        let run = i8::from(keys.right) - i8::from(keys.left);
        let climb = 2 * (i8::from(keys.down) - i8::from(keys.up));
        let buttons = buttons.into_iter().map(Some).chain([None]);
        let wishes = buttons.flat_map(|button| [run, 0].map(|run| Press { run, climb, button }));
        let Some(done) = replay.frame(&Vec::from_iter(wishes)) else { break };
        let is_jump =
            matches!(done.button, Some(Button::Jump | Button::WallJump(_) | Button::Drop));
        let is_use = matches!(done.button, Some(Button::Flip(_) | Button::Enter(_)));
        has_jumped = keys.jump && (has_jumped || is_jump);
        has_used = keys.uses && (has_used || is_use);
        if replay.is_won() {
            break;
        }
    }
    Ok(replay.finish())
}
