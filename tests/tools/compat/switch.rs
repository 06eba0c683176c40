//! One program, compiled against each library.

macro_rules! program {
    () => {
        use std::collections::HashSet;
        use std::hash::BuildHasher;

        use pathfinding::NodeRefs;
        use pathfinding::directed::astar::{AstarSolution, astar, astar_bag};
        use pathfinding::directed::bfs::BfsReachable;
        use pathfinding::directed::dfs::DfsReachable;
        use pathfinding::directed::dijkstra::{DijkstraReachable, build_path, dijkstra_reach};
        use pathfinding::directed::{count_paths, fringe, idastar, iddfs, yen};
        use pathfinding::num_traits::{Bounded, Zero};

        /// The iterators can be named without bounds.
        #[derive(Clone)]
        struct Iterators<N, C, F, G> {
            bag: AstarSolution<N>,
            nearest: DijkstraReachable<N, C, F>,
            wide: BfsReachable<N, G>,
            deep: DfsReachable<N, G>,
        }

        /// A cost need not be `Send`, `Sync` or `'static`.
        fn costs_of_two_steps<C: Zero + Ord + Copy + Bounded>(step: C) -> [Option<C>; 4] {
            let (steps, h, goal) =
                (|&n: &u8| [(n + 1, step)], |_: &u8| C::zero(), |&n: &u8| n == 2);
            [
                astar::<u8, C, _, _, _, _>(&0, steps, h, goal),
                fringe::fringe(&0, steps, h, goal),
                idastar::idastar(&0, steps, h, goal),
                yen::yen(&0, steps, goal, 1).pop(),
            ]
            .map(|found| Some(found?.1))
        }

        fn size(set: &HashSet<&u8, impl BuildHasher>) -> usize {
            set.len()
        }

        #[test]
        fn runs() {
            assert_eq!(costs_of_two_steps(3), [Some(6); 4]);
            assert_eq!(size(&NodeRefs::from_iter([&1, &2, &1])), 2);
            // Only the signature tells `collect` what to make.
            let parents = (1..4).map(|n| (n, (n - 1, ()))).collect();
            assert_eq!(build_path(&2, &parents), [0, 1, 2]);

            let (next, steps) = (|&n: &u8| (n < 3).then_some(n + 1), |&n: &u8| [(n ^ 1, 1)]);
            assert_eq!(count_paths::count_paths(0, next, |&n| n == 3), 1);
            assert_eq!(iddfs::iddfs(0, next, |&n| n == 1), Some(vec![0, 1]));
            let all = Iterators {
                bag: astar_bag(&0, steps, |_| 0, |&n| n == 1).unwrap().0,
                nearest: dijkstra_reach(&0, steps),
                wide: pathfinding::prelude::bfs_reach(0, next),
                deep: pathfinding::prelude::dfs_reach(0, next),
            };
            let Iterators { bag, nearest, wide, deep } = all.clone();
            assert_eq!([bag.count(), nearest.count(), wide.count(), deep.count()], [1, 2, 4, 4]);
        }
    };
}

mod before {
    program!();
}

mod after {
    use statewalk::compat as pathfinding;
    program!();
}
