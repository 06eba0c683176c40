//! The entries of a bucket queue that are next, in order.

use super::chunks::Entry;
use super::priority::rank;
use crate::ErrorKind;
use crate::meter::Meter;
use crate::store::budget::Budgeted;
use crate::store::registry::NodeId;

#[derive(Clone, Copy, Default)]
pub(super) struct Ranked {
    pub(super) rank: u64,
    pub(super) id: NodeId,
}

/// The lowest rank is last, and among equals the newest.
#[derive(Default)]
pub(super) struct SortedRun {
    /// Those from `len` on are spare, and save the work of a push.
    slots: Vec<Ranked>,
    len: usize,
    scratch: Vec<Ranked>,
}

impl SortedRun {
    /// A new entry is moved at most this far.
    pub(super) const DEEPEST: usize = 16;
    /// This many entries are sorted faster by insertion than by digits.
    const FEW: usize = 32;

    pub(super) fn bytes(&self) -> usize {
        self.slots.bytes() + self.scratch.bytes()
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn entries(&self) -> &[Ranked] {
        &self.slots[..self.len]
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    pub(super) fn remove_highest(&mut self, count: usize) {
        self.slots.copy_within(count..self.len, 0);
        self.len -= count;
    }

    pub(super) fn reverse(&mut self) {
        self.slots[..self.len].reverse();
    }

    /// Takes the first entry, unless its rank is above `limit`.
    #[inline(always)]
    pub(super) fn pop_up_to(&mut self, limit: u64) -> Option<Ranked> {
        let entry = self.slots.get(self.len.wrapping_sub(1)).filter(|entry| entry.rank <= limit)?;
        self.len -= 1;
        Some(*entry)
    }

    /// Tells whether the place of `rank` is near enough to the end.
    #[inline(always)]
    pub(super) fn can_insert(&self, rank: u64) -> bool {
        let deepest = self.slots.get(self.len.wrapping_sub(Self::DEEPEST + 1));
        deepest.is_none_or(|entry| rank <= entry.rank)
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, entry: Ranked, meter: &mut Meter) -> Result<(), ErrorKind> {
        if self.len >= self.slots.len() {
            lengthen(&mut self.slots, self.len + Self::DEEPEST, meter)?;
        }
        place_last(&mut self.slots[..self.len + 1], entry);
        self.len += 1;
        Ok(())
    }

    /// Makes room in an empty run to [`append`](Self::append) and [`sort`](Self::sort) `count`
    /// entries.
    #[inline(always)]
    pub(super) fn reserve(&mut self, count: usize, meter: &mut Meter) -> Result<(), ErrorKind> {
        if count > Self::FEW && self.scratch.len() < count {
            lengthen(&mut self.scratch, count, meter)?;
        }
        if self.slots.len() < count {
            lengthen(&mut self.slots, count, meter)?;
        }
        Ok(())
    }

    /// Adds the entries of one key that are `live`, out of order.
    #[inline(always)]
    pub(super) fn append(&mut self, key: u32, entries: &[Entry], live: &impl Fn(NodeId) -> bool) {
        let (slots, mut len) = (self.slots.as_mut_slice(), self.len);
        for &Entry { tie, id } in entries {
            // Which entries are live cannot be predicted, so no branch depends on it.
            slots[len] = Ranked { rank: rank(key, tie), id };
            len += usize::from(live(id));
        }
        self.len = len;
    }

    /// A stable sort of entries that have one key.
    #[inline(always)]
    pub(super) fn sort(&mut self) {
        if self.len > Self::FEW {
            return self.radix_sort();
        }
        let entries = &mut self.slots[..self.len];
        for last in 1..entries.len() {
            let entry = entries[last];
            place_last(&mut entries[..last + 1], entry);
        }
    }

    /// From the least significant digit up, with digits as wide as the entries are many.
    #[inline(never)]
    fn radix_sort(&mut self) {
        const WIDEST: u32 = 8;
        let ties = self.entries().iter().map(|entry| entry.rank as u32);
        let (low, high) =
            ties.fold((u32::MAX, 0), |(low, high), tie| (low.min(tie), high.max(tie)));
        let Some(bits) = (high - low).checked_ilog2().map(|top| top + 1) else { return };
        let passes = bits.div_ceil(WIDEST.min(self.len.ilog2() + 1));
        let width = bits.div_ceil(passes);
        let (mut from, mut to) = (&mut self.slots[..self.len], &mut self.scratch[..]);
        to = &mut to[..from.len()];
        for shift in (0..passes).map(|pass| pass * width) {
            let mask = ((1_u32 << width) - 1) as u8;
            let digit =
                |entry: &Ranked| usize::from(((high - entry.rank as u32) >> shift) as u8 & mask);
            let mut places = [0_u32; 1 << WIDEST];
            from.iter().for_each(|entry| places[digit(entry)] += 1);
            let mut total = 0;
            for place in &mut places[..1 << width] {
                total += std::mem::replace(place, total);
            }
            for entry in &*from {
                let place = &mut places[digit(entry)];
                to[*place as usize] = *entry;
                *place += 1;
            }
            std::mem::swap(&mut from, &mut to);
        }
        if passes % 2 == 1 {
            to.copy_from_slice(from);
        }
    }
}

/// Puts `entry` in its place among all but the last of `entries`, which are sorted.
#[inline(always)]
fn place_last(entries: &mut [Ranked], entry: Ranked) {
    let mut place = entries.len() - 1;
    while place > 0 && entries[place - 1].rank < entry.rank {
        entries[place] = entries[place - 1];
        place -= 1;
    }
    entries[place] = entry;
}

#[inline(never)]
fn lengthen(slots: &mut Vec<Ranked>, len: usize, meter: &mut Meter) -> Result<(), ErrorKind> {
    slots.make_room(len - slots.len(), meter)?;
    slots.resize(len, Ranked::default());
    Ok(())
}
