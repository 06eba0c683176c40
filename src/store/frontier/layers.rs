//! A bucket queue: one layer for each key in a window, and in the open layer one list for each tie.

use crate::ErrorKind;
use crate::meter::Meter;
use crate::store::budget::Budgeted;
use crate::store::nodes::NodeId;

const WINDOW: u64 = u64::BITS as u64;
const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Entry {
    id: NodeId,
    /// The tie while the layer waits. Opening overwrites it with the next entry of that tie.
    link: u32,
}

pub(super) struct Layers {
    /// The key of the open layer. Every waiting key is above it by less than the window.
    base: u64,
    /// The layer of key `k` is at `k % WINDOW`.
    waiting: Vec<Vec<Entry>>,
    occupied: u64,
    /// An emptied layer's memory, for the next new one.
    spare: Vec<Entry>,

    open: Vec<Entry>,
    /// How many entries of the open layer are in lists and not yet taken.
    listed: usize,
    /// How many, at the end of `open`, are still to be put in lists.
    unlisted: usize,
    /// A list of the entries of `open` that were taken and can be used again.
    vacant: u32,
    /// For each tie, its first entry.
    heads: Vec<u32>,
    /// One bit for each tie whose list is not empty.
    ties: Vec<u64>,
    /// No word of `ties` below this one has a bit set.
    lowest_word: usize,
    /// The tie and the position of the entry that `scout` gave last.
    scouted: (usize, u32),
}

impl Layers {
    pub(super) fn new() -> Self {
        Self {
            base: 0,
            waiting: Vec::new(),
            occupied: 0,
            spare: Vec::new(),
            open: Vec::new(),
            listed: 0,
            unlisted: 0,
            vacant: END,
            heads: Vec::new(),
            ties: Vec::new(),
            lowest_word: usize::MAX,
            scouted: (0, END),
        }
    }

    #[inline]
    pub(super) fn base(&self) -> u64 {
        self.base
    }

    /// Tells whether an entry of the base key is ready to be taken.
    #[inline]
    pub(super) fn is_open(&self) -> bool {
        self.listed > 0 && self.unlisted == 0
    }

    /// Tells whether a priority fits. The lists take memory for every tie up to the greatest, so
    /// a search must first have `stored` enough to be worth that.
    #[inline]
    pub(super) fn takes(&self, key: u64, tie: u64, stored: u64) -> bool {
        const MOST_TIES: u64 = 1 << 16;
        let fits_lists = tie < self.heads.len() as u64 || tie < (256 + 8 * stored).min(MOST_TIES);
        key >= self.base && key - self.base < WINDOW && fits_lists
    }

    #[inline(always)]
    pub(super) fn push(
        &mut self,
        key: u64,
        tie: u32,
        id: NodeId,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        if tie as usize >= self.heads.len() {
            self.widen(tie, meter)?;
        }
        if key == self.base {
            return self.push_open(tie, id, meter);
        }
        let layer = &mut self.waiting[(key % WINDOW) as usize];
        if layer.capacity() == 0 {
            std::mem::swap(layer, &mut self.spare);
        }
        layer.push_within(Entry { id, link: tie }, meter)?;
        self.occupied |= 1 << (key % WINDOW);
        Ok(())
    }

    #[inline(always)]
    fn push_open(&mut self, tie: u32, id: NodeId, meter: &mut Meter) -> Result<(), ErrorKind> {
        debug_assert_eq!(self.unlisted, 0, "an interrupted `open` is resumed before any push");
        let (entry, mut position) = (Entry { id, link: tie }, self.vacant as usize);
        if let Some(vacant) = self.open.get_mut(position) {
            self.vacant = std::mem::replace(vacant, entry).link;
        } else {
            position = self.open.len();
            self.open.push_within(entry, meter)?;
        }
        self.enlist(position);
        Ok(())
    }

    #[inline(always)]
    fn enlist(&mut self, position: usize) {
        let link = &mut self.open[position].link;
        let tie = *link as usize;
        *link = std::mem::replace(&mut self.heads[tie], position as u32);
        self.ties[tie / 64] |= 1 << (tie % 64);
        self.lowest_word = self.lowest_word.min(tie / 64);
        self.listed += 1;
    }

    #[cold]
    fn widen(&mut self, tie: u32, meter: &mut Meter) -> Result<(), ErrorKind> {
        let words = tie as usize / 64 + 1;
        self.waiting.make_room(WINDOW as usize - self.waiting.len(), meter)?;
        self.waiting.resize_with(WINDOW as usize, Vec::new);
        self.ties.make_room(words - self.ties.len(), meter)?;
        self.heads.make_room(words * 64 - self.heads.len(), meter)?;
        self.ties.resize(words, 0);
        self.heads.resize(words * 64, END);
        Ok(())
    }

    /// Tells whether there is an entry to take, after opening the next layer if that is needed and
    /// its key is at most `up_to`. If it is not, the window moves up to `up_to`.
    #[inline(always)]
    pub(super) fn open(&mut self, up_to: u64, meter: &mut Meter) -> Result<bool, ErrorKind> {
        if self.is_open() {
            return Ok(true);
        }
        self.open_next(up_to, meter)
    }

    #[inline(never)]
    fn open_next(&mut self, up_to: u64, meter: &mut Meter) -> Result<bool, ErrorKind> {
        const ENTRIES_PER_POLL: usize = 4096;
        const LARGEST_SPARE: usize = 1 << 14;
        if self.unlisted == 0 {
            let ahead = self.occupied.rotate_right((self.base % WINDOW) as u32).trailing_zeros();
            if self.occupied == 0 || self.base + u64::from(ahead) > up_to {
                self.base = if self.occupied == 0 { up_to } else { self.base.max(up_to) };
                return Ok(false);
            }
            self.base += u64::from(ahead);
            self.occupied &= !(1 << (self.base % WINDOW));
            let layer = std::mem::take(&mut self.waiting[(self.base % WINDOW) as usize]);
            self.spare.free(meter);
            self.spare = std::mem::replace(&mut self.open, layer);
            self.spare.clear();
            if self.spare.capacity() > LARGEST_SPARE {
                self.spare.free(meter);
            }
            (self.unlisted, self.vacant, self.lowest_word) = (self.open.len(), END, usize::MAX);
        }
        loop {
            let (first, count) =
                (self.open.len() - self.unlisted, self.unlisted.min(ENTRIES_PER_POLL));
            (first..first + count).for_each(|position| self.enlist(position));
            self.unlisted -= count;
            if self.unlisted == 0 {
                return Ok(true);
            }
            meter.poll()?;
        }
    }

    #[inline(always)]
    fn lowest_tie(&mut self) -> usize {
        while self.ties[self.lowest_word] == 0 {
            self.lowest_word += 1;
        }
        self.lowest_word * 64 + self.ties[self.lowest_word].trailing_zeros() as usize
    }

    /// The key and tie of the entry that [`pop`](Self::pop) would take.
    pub(super) fn first(&mut self) -> (u64, u64) {
        (self.base, self.lowest_tie() as u64)
    }

    /// Takes the newest entry of the lowest tie. [`open`](Self::open) must have found one.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> NodeId {
        let tie = self.lowest_tie();
        let position = self.heads[tie];
        let entry = &mut self.open[position as usize];
        let next = std::mem::replace(&mut entry.link, self.vacant);
        self.vacant = position;
        self.heads[tie] = next;
        self.ties[tie / 64] ^= u64::from(next == END) << (tie % 64);
        self.listed -= 1;
        entry.id
    }

    #[inline(always)]
    pub(super) fn scout(&mut self, restart: bool) -> Option<NodeId> {
        let (mut tie, mut position) = self.scouted;
        if restart {
            tie = (self.listed > 0).then(|| self.lowest_tie())?;
            position = self.heads[tie];
        } else {
            position = self.open.get(position as usize)?.link;
        }
        if position == END {
            // Where ties are far apart, the scout waits for the search to get there.
            let above = self.ties[tie / 64] & (!1 << (tie % 64));
            let next_word = self.ties.get(tie / 64 + 1).copied().unwrap_or(0);
            let ahead = u128::from(above) | u128::from(next_word) << 64;
            tie = (ahead != 0).then(|| tie / 64 * 64 + ahead.trailing_zeros() as usize)?;
            position = self.heads[tie];
        }
        self.scouted = (tie, position);
        Some(self.open[position as usize].id)
    }
}
