//! The manual. Start with the [`tutorial`], and then choose among the [`engines`].
//!
//! These modules hold only text.

/// A page ends in the targets of its links, which are files. `links.md` comes first, and so sends
/// the same links to these modules.
macro_rules! pages {
    ($($module:ident: $file:literal,)*) => {$(
        #[doc = concat!(include_str!("links.md"), include_str!(concat!("../../docs/", $file)))]
        pub mod $module {}
    )*};
}

pages! {
    analysis: "analysis.md",
    architecture: "architecture.md",
    audit: "audit.md",
    chance: "chance.md",
    cluster: "cluster.md",
    cryptarithm: "cryptarithm.md",
    cube: "cube.md",
    distributed: "distributed.md",
    engines: "engines.md",
    examples: "examples.md",
    fast_problems: "fast-problems.md",
    fifteen: "fifteen.md",
    from_pathfinding: "from-pathfinding.md",
    games: "games.md",
    grid: "grid.md",
    knapsack: "knapsack.md",
    landmarks: "landmarks.md",
    npuzzle: "npuzzle.md",
    optimising: "optimising.md",
    pattern_databases: "pattern-databases.md",
    performance: "performance.md",
    pictures: "pictures.md",
    promises: "promises.md",
    sudoku: "sudoku.md",
    tictactoe: "tictactoe.md",
    tutorial: "tutorial.md",
}

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
mod readme {}
