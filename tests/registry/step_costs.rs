//! Whatever the size and spread of the step costs, the open list keeps its order.

use crate::map::Map;
use crate::query::{Index, Query};
use statewalk::{AStar, Engine, Limits, Workspace};

#[test]
fn every_mix_of_costs_gives_the_least() {
    let mixes: [&[u64]; 10] = [
        &[70, 99],
        &[1, 1_000],
        &[1 << 40, (1 << 40) + 1, 3 << 50],
        &[0, 1],
        &[1, 1_000_000_000],
        &[1, 2, 3, 65_535, 65_536],
        &[1],
        &[u32::MAX as u64, 1 << 32, 7],
        &[1_000, 1_414],
        &[0, 0, 255, 256, 4_096],
    ];
    let mut workspace = Workspace::new();
    for (costs, seed) in mixes.into_iter().zip(0..) {
        for side in [4, 25, 130] {
            let map = Map::grid(side, seed, |_, rng| costs[rng.usize(..costs.len())]);
            let least = map.distances(&[0], u128::from);
            let reversed = Map { forwards: map.backwards.clone(), backwards: Vec::new() };
            for goal in [map.size() - 1, side - 1] {
                let to_go = reversed.distances(&[goal], u128::from);
                let exact = || to_go.iter().map(|cost| cost.unwrap_or(0) as u64);
                let consistent = exact().map(|cost| cost / 2).collect();
                let erratic =
                    exact().zip(0..).map(|(cost, n)| cost * u64::from(n % 7 == 0)).collect();
                for estimates in [Vec::new(), consistent, erratic] {
                    let query = Query::<(), u64> { estimates, ..Query::new(&map, 0, &[goal]) };
                    let indexed = query.indexed(Index::Dense);
                    let warm = AStar::new().solve_in(&mut workspace, &indexed, &Limits::new());
                    for path in [AStar::new().solve(&query).unwrap(), warm.unwrap()] {
                        query.assert_replays(&path, (costs, side));
                        assert_eq!(Some(path.cost().into()), least[goal as usize], "{costs:?}");
                    }
                }
            }
        }
    }
}
