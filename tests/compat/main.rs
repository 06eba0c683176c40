//! `statewalk::compat` against `pathfinding`, and the native calls that do the same jobs.

#[allow(dead_code)]
#[path = "../support/check.rs"]
mod check;
mod costs;
mod extremes;
mod native;
mod network;
mod peer;
mod switch;
