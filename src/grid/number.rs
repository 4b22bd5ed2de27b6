//! The kinds of number that an array may hold.

use std::fmt::Debug;

/// A kind of number that the cells of an array may be: `u8`, `i32`, `i64`, `f32` or `f64`.
pub trait Number: Sealed {}

/// No other crate can name this trait, and so none can add a kind.
pub trait Sealed: Copy + PartialEq + Debug + Send + Sync {
    const ZERO: Self;

    fn to_f64(self) -> f64;

    /// It is 0 just if the number is.
    fn to_byte(self) -> u8;

    /// The least number that is not 0, and the greatest. Any that is negative or not a number counts as greatest.
    fn range(numbers: &[Self]) -> (Self, Self);
}

/// Compared as unsigned bits, numbers from 0 up keep their order, and all others come after them.
/// That is also what lets the compiler use vectors.
macro_rules! number {
    ($kind:ty, $bits:ty, $to_bits:expr, $from_bits:expr) => {
        impl Number for $kind {}

        impl Sealed for $kind {
            const ZERO: Self = 0 as Self;

            #[inline(always)]
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline(always)]
            fn to_byte(self) -> u8 {
                if size_of::<Self>() == 1 { self as u8 } else { u8::from(self != Self::ZERO) }
            }

            #[inline(always)]
            fn range(numbers: &[Self]) -> (Self, Self) {
                let (mut below_least, mut greatest) = (<$bits>::MAX, 0);
                for &number in numbers {
                    let bits: $bits = $to_bits(number);
                    below_least = below_least.min(bits.wrapping_sub(1));
                    greatest = greatest.max(bits);
                }
                ($from_bits(below_least.wrapping_add(1)), $from_bits(greatest))
            }
        }
    };
}
number!(u8, u8, u8::from, u8::from);
number!(i32, u32, i32::cast_unsigned, u32::cast_signed);
number!(i64, u64, i64::cast_unsigned, u64::cast_signed);
// Adding 0 turns -0 into 0.
number!(f32, u32, |it: f32| (it + 0.0).to_bits(), f32::from_bits);
number!(f64, u64, |it: f64| (it + 0.0).to_bits(), f64::from_bits);
