//! Exact decimal numbers.

use std::fmt;
use std::str::FromStr;

/// No power of ten beyond this fits a `u64`.
const MAX_PLACES: u32 = 19;

/// A number from zero up with its decimals kept exactly, such as `3.4` or `1e6`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Decimal {
    units: u64,
    places: u32,
}

/// Why text is not a [`Decimal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseDecimalError {
    /// It is not written as a number.
    #[error("not a number")]
    Malformed,
    /// It is below zero.
    #[error("negative")]
    Negative,
    /// Its digits do not fit 64 bits.
    #[error("an overflow: the limit is 19 digits")]
    TooLong,
}

impl Decimal {
    /// Returns `units / 10^places`.
    #[inline]
    pub(super) fn new(mut units: u64, mut places: u32) -> Self {
        while places > 0 && units.is_multiple_of(10) {
            (units, places) = (units / 10, places - 1);
        }
        Self { units, places }
    }

    pub(super) fn places(self) -> u32 {
        self.places
    }

    /// Returns `self * 10^places` rounded down. Both factors fit 64 bits.
    #[inline]
    pub(super) fn widened(self, places: u32) -> u128 {
        u128::from(self.units) * 10u128.pow(places) / 10u128.pow(self.places)
    }

    /// Returns `self * 10^places` rounded down, if that fits.
    #[inline]
    pub(super) fn scaled(self, places: u32) -> Option<u64> {
        let factor = 10u64.checked_pow(places.abs_diff(self.places))?;
        if places < self.places {
            Some(self.units / factor)
        } else {
            self.units.checked_mul(factor)
        }
    }
}

impl FromStr for Decimal {
    type Err = ParseDecimalError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseDecimalError> {
        use ParseDecimalError::{Malformed, Negative, TooLong};
        let unsigned = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let exponent: i32 = exponent.parse().map_err(|_| Malformed)?;
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        if whole.len() + fraction.len() == 0 || !is_digits(whole) || !is_digits(fraction) {
            return Err(Malformed);
        }
        let fraction = fraction.trim_end_matches('0');
        let append = |sum: u64, digit: u8| sum.checked_mul(10)?.checked_add((digit - b'0').into());
        let units = whole.bytes().chain(fraction.bytes()).try_fold(0, append).ok_or(TooLong)?;
        if units == 0 {
            return Ok(Self::default());
        }
        if text.starts_with(['-', '−']) {
            return Err(Negative);
        }
        let places = fraction.len() as i64 - i64::from(exponent);
        let shift = u32::try_from(places.abs()).ok().filter(|&shift| shift <= MAX_PLACES);
        let shift = shift.ok_or(TooLong)?;
        if places >= 0 {
            return Ok(Self::new(units, shift));
        }
        Ok(Self::new(Self::new(units, 0).scaled(shift).ok_or(TooLong)?, 0))
    }
}

impl fmt::Display for Decimal {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = self.places as usize;
        let mut digits = format!("{:0width$}", self.units, width = places + 1);
        if places > 0 {
            digits.insert(digits.len() - places, '.');
        }
        f.pad_integral(true, "", &digits)
    }
}
