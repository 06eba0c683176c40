//! What a depth-limited search needs of its table, which may be its own or shared among threads.

use crate::game::Game;
use crate::game::alpha_beta::levels::Level;
use crate::game::alpha_beta::stop::Stop;
use crate::game::alpha_beta::table::{Entry, Table};
use crate::limits::Meter;

pub(in super::super) trait Transpositions<G: Game> {
    /// Other threads use it too.
    const IS_SHARED: bool;

    /// Tells whether a look-up will keep the search waiting.
    fn prefetch(&self, _key: u32) -> bool {
        false
    }

    fn prefetch_level(&self, _key: u32) {}

    fn get(&self, key: u32, state: &G::State, depth: u16) -> Option<Entry>;

    fn put(&mut self, game: &G, key: u32, state: G::State, entry: Entry, meter: &mut Meter);

    /// Raises a position's level to `least`, and returns the level.
    fn raise_level(&mut self, key: u32, least: Level, meter: &mut Meter) -> Level;

    /// Tells other threads that a position is being searched, or stops this one if they are done.
    fn begin(&mut self, _key: u32) -> Result<(), Stop> {
        Ok(())
    }

    fn end(&mut self, _key: u32) {}

    /// Tells whether another thread is searching a position.
    fn is_busy(&self, _key: u32) -> bool {
        false
    }
}

impl<G: Game> Transpositions<G> for &mut Table<G::State> {
    const IS_SHARED: bool = false;

    #[inline]
    fn prefetch(&self, key: u32) -> bool {
        Table::prefetch(self, key)
    }

    #[inline]
    fn prefetch_level(&self, key: u32) {
        Table::prefetch_level(self, key);
    }

    #[inline]
    fn get(&self, key: u32, state: &G::State, depth: u16) -> Option<Entry> {
        Table::get(self, key, state, depth)
    }

    #[inline]
    fn put(&mut self, game: &G, key: u32, state: G::State, entry: Entry, meter: &mut Meter) {
        self.searches += 1;
        Table::put(self, game, key, state, entry, meter);
    }

    #[inline]
    fn raise_level(&mut self, key: u32, least: Level, meter: &mut Meter) -> Level {
        Table::raise_level(self, key, least, meter)
    }
}
