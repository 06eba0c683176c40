//! Endless iterators, free cliques, long paths and loops.

use statewalk::compat::*;

#[test]
fn bfs_takes_no_more_successors_than_it_needs() {
    assert_eq!(bfs(&0_u64, |&n| n + 1.., |&n| n == 1_000), Some(vec![0, 1_000]));
    assert_eq!(bfs_loop(&7_u64, |_| 0..), Some(vec![7, 7]));
}

#[test]
fn bfs_finds_a_way_back_to_the_start() {
    let mut has_left = false;
    let is_back = |&n: &u8| std::mem::replace(&mut has_left, true) && n == 0;
    assert_eq!(bfs(&0, |&n| [(n + 1) % 3], is_back), Some(vec![0, 1, 2, 0]));
}

#[test]
fn a_free_clique_beside_the_only_path_is_not_tried_path_by_path() {
    // The path is 0, 1, 2, and the clique is 1 with the nodes from 3 up.
    let steps = |&n: &u8| match n {
        0 => vec![(1, 1)],
        2 => vec![],
        _ => (1..60).filter(|&to| to != 2 || n == 1).map(|to| (to, u8::from(to == 2))).collect(),
    };
    assert_eq!(astar_bag_collect(&0, steps, |_| 0, |&n| n == 2), Some((vec![vec![0, 1, 2]], 2)));
}

#[test]
fn long_paths_need_no_stack_and_nodes_need_no_clone() {
    #[derive(PartialEq, Eq, Hash)]
    struct Plain(u32);
    const END: u32 = 50_000;
    let search = || {
        let (step, is_end) = (|&n: &u32| [(n + 1, 1)], |&n: &u32| n == END);
        assert_eq!(count_paths(Plain(0), |n| [Plain(n.0 + 1)], |n| n.0 == END), 1);
        assert_eq!(iddfs(Plain(0), |n| [Plain(n.0 + 1)], |n| n.0 == 300).unwrap().len(), 301);
        assert_eq!(dfs(0, |n| [n + 1], is_end).unwrap().len(), END as usize + 1);
        assert_eq!(idastar(&0, step, |n| END - n, is_end).unwrap().1, END);
        let (paths, _) = astar_bag_collect(&0, step, |n| END.saturating_sub(*n), is_end).unwrap();
        assert_eq!(paths, [Vec::from_iter(0..=END)]);
    };
    std::thread::Builder::new().stack_size(64 << 10).spawn(search).unwrap().join().unwrap();
}

#[test]
fn nodes_whose_hashes_collide_stay_apart() {
    #[derive(Clone, Debug, PartialEq, Eq)]
    struct Clash(u8);
    impl std::hash::Hash for Clash {
        fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
            hasher.write_u8(self.0 % 2);
        }
    }
    // A ring of 100, so that IDA*'s path grows the table and then shrinks again.
    let steps = |n: &Clash| [1, 99].map(|step| (Clash((n.0 + step) % 100), 1));
    let path = Vec::from_iter((55..100).chain([0]).rev().map(Clash));
    assert_eq!(idastar(&Clash(0), steps, |_| 0, |n| n.0 == 55), Some((path, 45)));
    assert_eq!(dijkstra_all(&Clash(0), steps).len(), 99);
}

#[test]
#[should_panic = "the graph has a loop"]
fn counting_around_a_loop_panics() {
    count_paths(0, |n| [(n + 1) % 3], |_| false);
}

#[test]
#[should_panic = "the number of paths overflows"]
fn a_count_that_does_not_fit_panics() {
    count_paths(0, |n| [n + 1, n + 1], |&n| n == 64);
}
