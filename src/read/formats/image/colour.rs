//! The colour and the brightness of a pixel.

/// One of the two greys in which robots' mappers draw unknown cells.
pub(super) const HALF_KNOWN: u8 = 128;

pub(super) type Colour = [u8; 3];

/// What is mostly transparent shows the white paper.
#[inline(always)]
pub(super) fn colour<const CHANNELS: usize>(pixel: &[u8; CHANNELS]) -> Colour {
    match pixel[..] {
        [_, 0..128] | [_, _, _, 0..128] => [255; 3],
        [red, green, blue, ..] => [red, green, blue],
        _ => [pixel[0]; 3],
    }
}

#[inline(always)]
pub(super) fn luma([red, green, blue]: Colour) -> u8 {
    ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue)) >> 8) as u8
}
