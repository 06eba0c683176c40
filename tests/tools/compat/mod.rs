//! `statewalk::compat` against `pathfinding`, and the native calls that do the same jobs.

mod costs;
mod extremes;
mod native;
mod network;
mod peer;
mod switch;
