//! `statewalk::compat` against `pathfinding`, and the native calls that it rests on.

#[allow(dead_code)]
#[path = "../support/check.rs"]
mod check;
mod costs;
mod native;
mod network;
mod peer;
