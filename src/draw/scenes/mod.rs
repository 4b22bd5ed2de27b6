//! What each problem has to show.

pub(crate) mod check;
pub(crate) mod defend;
pub(crate) mod keys;
mod labels;
mod lanes;
#[cfg(feature = "cli")]
pub(crate) mod marked;
pub(crate) mod play;
pub(crate) mod rooms;
pub(crate) mod route;
mod side;
mod symbols;
pub(crate) mod things;
mod walls;

pub(crate) const MOST_FINDINGS: usize = 30;

/// `A` to `Z`, then `AA`, as a spreadsheet names its columns.
pub(crate) fn letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.into() } else { format!("{}{last}", letters(index / 26 - 1)) }
}
