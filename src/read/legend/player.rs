//! The legend's `[player]`: a body and a jump, in cells or in the game's own pixels.

use crate::level::Player;
use crate::read::error::Error;

use super::fields::{Field, find, required};

const SETTINGS: [&str; 8] =
    ["units", "size", "speed", "jump", "air-jumps", "can-cut", "wall-jump", "grace"];
const JUMPS: &str = "expected `jump = { height = 3, distance = 5 }`, or the game's own \
                     `jump = { speed = 330, gravity = 980 }` and its running `speed`";

#[derive(Clone, Copy, Debug)]
pub(crate) struct PlayerTable {
    pub(in crate::read) line: usize,
    is_in_pixels: bool,
    pub(in crate::read) has_size: bool,
    /// In the table's units, but for the grace, which is always in cells.
    player: Player,
}

impl PlayerTable {
    pub(super) fn parse(table: Field<'_>) -> Result<Self, Error> {
        let entries = table.entries_among(&SETTINGS)?;
        let get = |name| find(&entries, name);
        let units = get("units").map(|it| it.choice("unit", &["cells", "pixels"])).transpose()?;
        let jump = get("jump").ok_or_else(|| table.error("the player has no `jump`", JUMPS))?;
        let (is_in_pixels, mut player) = (units == Some(1), Player::new((1.0, 1.0), 1.0, 1.0));
        player.speed = get("speed").map(Field::positive).transpose()?;
        // Lengths in pixels are checked with each map, whose cells give them their scale.
        let mut in_cells = Player::new((1.0, 1.0), 1.0, 1.0);
        for entry in &entries {
            let value = entry.value;
            match entry.name {
                "size" => player.size = value.pair(Field::positive, "a width and a height")?,
                "jump" => set_jump(&mut player, jump)?,
                "air-jumps" => {
                    let count = value.integer()?.try_into();
                    player.air_jumps = count.map_err(|_| value.expected("a number from 0 to 8"))?
                }
                "can-cut" => player.can_cut = value.flag()?,
                "wall-jump" => player.wall_jump = value.flag()?,
                "grace" => player.grace = value.number()?,
                _ => {}
            }
            (in_cells.air_jumps, in_cells.grace) = (player.air_jumps, player.grace);
            if !is_in_pixels {
                let speed = if entry.name == "speed" { player.speed } else { None };
                in_cells = Player { speed, ..player };
            }
            let is_valid = in_cells.validate();
            is_valid.map_err(|it| value.error("this number is out of range", it.to_string()))?;
        }
        Ok(Self { line: table.line(), is_in_pixels, has_size: get("size").is_some(), player })
    }

    /// The height and the distance, if they are in cells.
    pub(crate) fn jump(&self) -> Option<(f64, f64)> {
        (!self.is_in_pixels).then_some((self.player.jump_height, self.player.jump_distance))
    }

    /// The sides of a cell in its units, given those in pixels.
    pub(in crate::read) fn cell(&self, cell_pixels: Option<(f64, f64)>) -> Option<(f64, f64)> {
        if self.is_in_pixels { cell_pixels } else { Some((1.0, 1.0)) }
    }

    /// The player on a map whose cells have these sides in pixels. It has `size` unless the table gives one.
    pub(in crate::read) fn in_cells(
        &self,
        cell_pixels: Option<(f64, f64)>,
        size: (f64, f64),
    ) -> Result<Player, Error> {
        let fault = |cause: String| {
            Error::malformed(format!("the [player] on line {} of the legend {cause}", self.line))
        };
        let Some((across, down)) = self.cell(cell_pixels) else {
            let cause = "is in pixels, but this map's cells have no size in pixels; give its lengths in cells";
            return Err(fault(cause.into()));
        };
        let own = self.player;
        let player = Player {
            size: if self.has_size { (own.size.0 / across, own.size.1 / down) } else { size },
            speed: own.speed.map(|speed| speed / across),
            max_fall: own.max_fall.map(|ratio| ratio * across / down),
            ..own.with_jump_scaled(1.0 / down, 1.0 / across)
        };
        let is_valid = player.validate();
        is_valid
            .map_err(|it| fault(format!("does not suit cells of {across}x{down} pixels: {it}")))?;
        Ok(player)
    }
}

/// The player has their running speed already.
fn set_jump(player: &mut Player, jump: Field<'_>) -> Result<(), Error> {
    let entries = jump.entries().map_err(|_| jump.error("this is no jump", JUMPS))?;
    let number = |name| required(jump, &entries, name)?.positive();
    if find(&entries, "speed").or(find(&entries, "gravity")).is_none() {
        jump.entries_among(&["height", "distance"])?;
        (player.jump_height, player.jump_distance) = (number("height")?, number("distance")?);
        return Ok(());
    }
    jump.entries_among(&["speed", "gravity", "max-fall"])?;
    let (speed, gravity) = (number("speed")?, number("gravity")?);
    let max_fall = find(&entries, "max-fall").map(Field::positive).transpose()?;
    let run = player.speed.ok_or_else(|| {
        jump.error("this jump has no length", "give the running `speed` in [player] too")
    })?;
    let (height, landing) = (speed * speed / (2.0 * gravity), speed.min(max_fall.unwrap_or(speed)));
    // The fall speeds up until it is as fast as it will be, and covers the rest at that speed.
    let fall_time = landing / gravity + (height - landing * landing / (2.0 * gravity)) / landing;
    (player.jump_height, player.jump_distance) = (height, run * (speed / gravity + fall_time));
    player.max_fall = max_fall.map(|max_fall| max_fall / run);
    Ok(())
}
