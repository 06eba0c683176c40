//! Checked sums of costs whose bounds offer only `+`.

use castaway::cast;
use num_traits::Zero;

/// What the functions of this module need of a cost. Every type that meets the bounds has it.
pub trait PathCost: Zero + Ord + Copy {}

impl<C: Zero + Ord + Copy> PathCost for C {}

/// Returns `None` if the sum does not fit.
#[inline]
pub(super) fn checked_sum<C: PathCost>(left: C, right: C) -> Option<C> {
    // The `+` of a primitive panics in a debug build. The test of size keeps most of the casts from
    // being compiled, and the optimiser decides the rest.
    macro_rules! return_if_primitive {
        ($($integer:ty),*) => {$(
            if const { size_of::<C>() == size_of::<$integer>() } {
                let mut sum = left;
                if let Ok(integer) = cast!(&mut sum, &mut $integer) {
                    *integer = integer.checked_add(cast!(right, $integer).ok()?)?;
                    return Some(sum);
                }
            }
        )*};
    }
    return_if_primitive!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
    // A sum of another type has wrapped if it moved the wrong way.
    let sum = left + right;
    (sum >= left || right < C::zero()).then_some(sum)
}

/// Returns g + h. If that does not fit, the larger of the two is still a lower bound.
#[inline]
pub(super) fn estimated_total<C: PathCost>(g: C, h: C) -> C {
    checked_sum(g, h).unwrap_or(g.max(h))
}

/// Tells a step from a wall, and panics if it is negative.
#[inline]
pub(super) fn is_step<C: PathCost>(cost: C) -> bool {
    assert!(cost >= C::zero(), "the cost of a step must not be negative");
    !(matches!(cast!(cost, u32), Ok(u32::MAX))
        || matches!(cast!(cost, u64), Ok(u64::MAX))
        || matches!(cast!(cost, usize), Ok(usize::MAX)))
}

/// Ends a search whose answer depends on a sum that did not fit.
#[cold]
pub(super) fn overflow<C>() -> ! {
    panic!("the cost of a path overflows `{}`: use a wider type", std::any::type_name::<C>())
}
