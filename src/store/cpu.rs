//! A hint to the processor, which safe Rust cannot give. Every x86-64 and AArch64 processor has
//! it, so there is nothing to detect.
#![allow(unsafe_code)]

/// Like [`prefetch`], for any address.
#[inline(always)]
pub(crate) fn prefetch_address<T>(item: *const T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: the target has SSE, and a prefetch of any address is harmless.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(item.cast());
    }
    #[cfg(all(target_arch = "aarch64", not(miri)))]
    // SAFETY: the instruction writes nothing, and never faults on any address.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) item, options(nostack, readonly, preserves_flags));
    }
    let _ = item;
}

/// Starts loading `item` into the cache, and returns at once.
///
/// Asking for several entries of a large table before reading any lets their cache misses overlap.
/// It changes nothing but speed, and does nothing where the platform has no such hint.
///
/// ```
/// let table = vec![0_u8; 1 << 20];
/// let indexes = [17, 900_000, 4_096];
/// indexes.iter().for_each(|&index| statewalk::prefetch(&table[index]));
/// assert_eq!(indexes.map(|index| table[index]), [0; 3]);
/// ```
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    prefetch_address(item);
}
