//! Searches across threads, processes and machines, on timely dataflow.

#![allow(dead_code)]

mod cluster;
mod net;

pub use cluster::Cluster;
