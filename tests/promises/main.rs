//! The crate's promises, each on every engine that it concerns.

#[path = "../support/mod.rs"]
mod support;

mod adapters;
mod api;
mod beams;
mod bidirectional;
mod bottleneck;
mod bounds;
mod ceiling;
mod closest;
mod costs;
mod depth_first;
mod errors;
mod every_engine;
mod hooks;
mod joined_steps;
mod known_traps;
mod large;
mod limits;
mod maximize;
mod misbehaving;
mod network;
mod optimisers;
mod random_graphs;
mod rounding;
mod scale;
mod slices;
#[cfg(feature = "parallel")]
mod threads;
