//! What each problem has to show.

mod check;
mod defend;
mod furniture;
mod introduced;
mod keys;
mod labels;
mod rooms;
mod walls;

pub use check::CheckScene;
pub use defend::DefendScene;
pub use introduced::Introduced;
pub use keys::{KeysScene, Setting};
pub use rooms::RoomsScene;

/// The first `most` lines, and what `rest` says of the number left out.
fn abridged(
    lines: impl ExactSizeIterator<Item = String>,
    most: usize,
    rest: impl FnOnce(usize) -> String,
) -> Vec<String> {
    // One more line says as much as a line about it would.
    let shown = if lines.len() == most + 1 { most + 1 } else { most };
    let left_out = lines.len().saturating_sub(shown);
    lines.take(shown).chain((left_out > 0).then(|| rest(left_out))).collect()
}

/// `A` to `Z`, then `AA`, as a spreadsheet names its columns.
fn letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.into() } else { format!("{}{last}", letters(index / 26 - 1)) }
}
