//! Questions about a whole space.

mod cheapest;
mod flow_field;
mod grid;
mod landmarks;
mod limits;
mod network;
mod spaces;
