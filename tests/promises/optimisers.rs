//! Branch and bound, beam search and dominance.

use crate::support::graph::{A, B, G, Graph, S};
use crate::support::reference::{self, assert_replays};
use crate::support::space::counting;
use crate::support::strategies::{check, graphs};
use proptest::collection::vec;
use statewalk::{AStar, Beam, BranchAndBound, Dominance, Engine, ErrorKind, Limits, Optimizer};
use statewalk::{AnytimeBeam, Problem, Search, SolutionOf, Successors, Visited};

type Found<P> = (Vec<SolutionOf<P>>, Option<ErrorKind>);

/// In `slices`, every call gets one expansion and barely enough memory.
fn drain<P: Problem, E: Engine<P>>(search: &mut Search<P, E>, slices: bool) -> Found<P> {
    let (mut found, mut memory) = (Vec::new(), 0);
    loop {
        let limits =
            if slices { Limits::new().expansions(1).memory(memory) } else { Limits::new() };
        match search.next_solution(&limits).map_err(|stop| stop.kind()) {
            Ok(Some(solution)) => found.push(solution),
            Err(ErrorKind::MemoryLimit) => memory += 100,
            Err(ErrorKind::ExpansionLimit) => {}
            end => return (found, end.err()),
        }
    }
}

fn assert_optimises<'a>(engine: &impl Optimizer<&'a Graph<u32>>, graph: &'a Graph<u32>) {
    let start = || engine.search_from(graph, graph.starts.clone());
    let (mut whole, mut sliced) = (start(), start());
    let ((found, end), (in_slices, _)) = (drain(&mut whole, false), drain(&mut sliced, true));
    assert_eq!(end, None);
    found.iter().for_each(|path| assert_replays(graph, path, "optimiser"));
    assert!(
        found.is_sorted_by(|first, next| next.cost() < first.cost() || next.actions().is_empty())
    );
    let least = reference::least_cost(graph);
    assert_eq!(found.last().map(|path| path.cost()), least);
    assert_eq!(whole.best().map(|path| path.cost()), least);
    assert_eq!(start().optimize(&Limits::new()).unwrap().map(|path| path.cost()), least);
    assert!(found.iter().map(|it| it.actions()).eq(in_slices.iter().map(|it| it.actions())));
    assert_eq!(whole.stats().generated, sliced.stats().generated);
}

#[test]
fn solutions_get_cheaper_and_the_last_is_optimal() {
    check(graphs(0..10u32), |graph| {
        for visited in [Visited::Path, Visited::Hash, Visited::List] {
            assert_optimises(&BranchAndBound::new().visited(visited), &graph);
        }
        assert_optimises(&Beam::new(usize::MAX).improving(), &graph);
        assert_optimises(&AnytimeBeam::new(), &graph);
        #[cfg(feature = "parallel")]
        assert_optimises(&statewalk::ParallelAnytimeBeam::new().threads(2), &graph);
    });
}

#[test]
fn a_beam_that_ends_unpruned_has_found_every_goal_once() {
    check((graphs(0..10u32), 1..9usize), |(graph, width)| {
        let mut search = Beam::new(width).search_from(&graph, graph.starts.clone());
        let (found, end) = drain(&mut search, true);
        found.iter().for_each(|path| assert_replays(&graph, path, width));
        let mut goals: Vec<_> = found.iter().map(|path| *path.goal()).collect();
        goals.sort_unstable();
        assert!(goals.is_sorted_by(|first, next| first < next));
        if end != Some(ErrorKind::Pruned) || width == 8 {
            assert_eq!((end, goals), (None, reference::goals_within(&graph, usize::MAX)));
        }
    });
}

#[test]
fn a_narrow_beam_keeps_the_lowest_f_and_says_what_it_did() {
    let graph = Graph::new(&[(S, B, 2u32), (S, A, 1), (B, G, 1)]);
    assert_eq!(Beam::new(1).solve(&graph).unwrap_err().kind(), ErrorKind::Pruned);
    assert_eq!(Beam::new(2).solve(&graph).unwrap().cost(), 3);
    let guided = graph.estimates(&[(A, 5)]);
    assert_eq!(Beam::new(1).improving().solve(&guided).unwrap().cost(), 3);
}

#[test]
fn after_a_limit_the_best_so_far_is_at_hand() {
    let graph = Graph::new(&[(S, A, 1u32), (A, G, 9), (S, B, 2), (B, G, 2)]);
    let mut search = BranchAndBound::new().search(&graph);
    let stop = search.optimize(&Limits::new().expansions(2)).unwrap_err();
    assert_eq!((stop.kind(), search.best().unwrap().cost()), (ErrorKind::ExpansionLimit, 10));
    assert_eq!(search.optimize(&Limits::new()).unwrap().unwrap().cost(), 4);
    assert_eq!(BranchAndBound::new().solve(&graph).unwrap().cost(), 4);
}

#[test]
fn an_overflow_spoils_no_optimum() {
    let graph = Graph::new(&[(S, A, 200u8), (A, G, 100), (S, G, 250)]);
    assert_eq!(BranchAndBound::new().solve(&graph).unwrap().cost(), 250);
    assert_eq!(Beam::new(9).improving().solve(&graph).unwrap().cost(), 250);
    let graph = Graph::new(&[(S, A, 200u8), (A, G, 100)]);
    assert_eq!(BranchAndBound::new().solve(&graph).unwrap_err().kind(), ErrorKind::CostOverflow);
}

#[test]
fn each_limit_stops_an_endless_search() {
    let cancelled = Limits::new().cancel(std::sync::Arc::new(true.into()));
    for (limits, kind) in [
        (Limits::new().expansions(50), ErrorKind::ExpansionLimit),
        (Limits::new().memory(1 << 20), ErrorKind::MemoryLimit),
        (Limits::new().time(std::time::Duration::from_millis(5)), ErrorKind::TimeLimit),
        (cancelled, ErrorKind::Cancelled),
    ] {
        assert_eq!(
            BranchAndBound::new().solve_within(counting(), &limits).unwrap_err().kind(),
            kind
        );
        assert_eq!(AnytimeBeam::new().solve_within(counting(), &limits).unwrap_err().kind(), kind);
        assert_eq!(Beam::new(3).solve_within(counting(), &limits).unwrap_err().kind(), kind);
    }
}

#[test]
fn a_path_of_a_million_steps_fits_a_small_stack() {
    let deep = || {
        let line = counting().goal(|&n| n == 1_000_000);
        [
            BranchAndBound::new().solve(&line).unwrap().cost(),
            Beam::new(1).solve(&line).unwrap().cost(),
            AnytimeBeam::new().solve(&line).unwrap().cost(),
        ]
    };
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(deep).unwrap();
    assert_eq!(thread.join().unwrap(), [1_000_000; 3]);
}

/// Items as (value, weight). Leaving one out costs its value.
struct Packing {
    items: Vec<(u32, u64)>,
    capacity: u64,
    tells_usage: bool,
}

impl Problem for Packing {
    type State = (usize, u64);
    type Action = bool;
    type Cost = u32;

    fn initial(&self) -> (usize, u64) {
        (0, 0)
    }
    fn successors(&self, &(next, load): &(usize, u64), out: &mut impl Successors<Self>) {
        let Some(&(value, weight)) = self.items.get(next) else { return };
        out.push(false, (next + 1, load), value);
        if load + weight <= self.capacity {
            out.push(true, (next + 1, load + weight), 0);
        }
    }
    fn is_goal(&self, state: &(usize, u64)) -> bool {
        state.0 == self.items.len()
    }
}

impl Dominance for Packing {
    type Group = usize;

    fn group(&self, state: &(usize, u64)) -> usize {
        state.0
    }
    fn dominates(&self, better: &(usize, u64), worse: &(usize, u64)) -> bool {
        better.1 <= worse.1
    }
    fn usage(&self, state: &(usize, u64)) -> Option<u64> {
        self.tells_usage.then_some(state.1)
    }
}

#[test]
fn dominance_keeps_the_optimum() {
    check((vec((0..20u32, 0..20u64), 0..9), 0..60u64, 0..2), |(items, capacity, mode)| {
        let packing = Packing { items, capacity, tells_usage: mode == 1 };
        let lost = |set: u32| {
            let (kept, left): (Vec<_>, Vec<_>) =
                (0..).zip(&packing.items).partition(|(index, _)| set >> index & 1 == 1);
            let fits = kept.iter().map(|(_, item)| item.1).sum::<u64>() <= capacity;
            fits.then(|| left.iter().map(|(_, item)| item.0).sum::<u32>())
        };
        let least = (0..1 << packing.items.len()).filter_map(lost).min();
        let cheapest = |(found, _): Found<&Packing>| found.iter().map(|path| path.cost()).min();
        let exact_beam = Beam::new(usize::MAX).improving().with_dominance();
        let remembering = BranchAndBound::new().visited(Visited::Hash).with_dominance();
        assert_eq!(
            cheapest(drain(&mut AStar::new().with_dominance().search(&packing), true)),
            least
        );
        assert_eq!(cheapest(drain(&mut remembering.search(&packing), true)), least);
        assert_eq!(cheapest(drain(&mut exact_beam.search(&packing), true)), least);
        let anytime = AnytimeBeam::new().with_dominance();
        assert_eq!(cheapest(drain(&mut anytime.search(&packing), true)), least);
    });
}

#[test]
fn dominance_saves_work_and_usage_changes_nothing() {
    let mut random = fastrand::Rng::with_seed(5);
    let items: Vec<_> = (0..22).map(|_| (random.u32(1..999), random.u64(1..9999))).collect();
    let packing = |tells_usage| Packing { items: items.clone(), capacity: 40_000, tells_usage };
    let plain = AStar::new().solve(packing(false)).unwrap();
    let [scanned, searched] =
        [false, true].map(|usage| AStar::new().with_dominance().solve(packing(usage)).unwrap());
    assert_eq!((scanned.cost(), searched.cost()), (plain.cost(), plain.cost()));
    assert_eq!(scanned.stats().expanded, searched.stats().expanded);
    assert!(scanned.stats().expanded * 10 < plain.stats().expanded);
}

#[test]
fn wide_layers_and_large_groups_keep_the_optimum() {
    let mut random = fastrand::Rng::with_seed(6);
    let items: Vec<_> = (0..40).map(|_| random.u32(1..999)).map(|it| (it + 9, it.into())).collect();
    let mut most = vec![0; 9001];
    for &(value, weight) in &items {
        for room in (weight as usize..most.len()).rev() {
            most[room] = most[room].max(most[room - weight as usize] + value);
        }
    }
    let least = items.iter().map(|item| item.0).sum::<u32>() - most[9000];
    let packing = Packing { items, capacity: 9000, tells_usage: true };
    let engines = [
        AnytimeBeam::new().boxed(),
        AnytimeBeam::new().with_dominance().boxed(),
        #[cfg(feature = "parallel")]
        statewalk::ParallelAnytimeBeam::new().threads(3).with_dominance().boxed(),
    ];
    for engine in engines {
        let mut search = engine.search(&packing);
        while let Err(stop) = search.optimize(&Limits::new().expansions(3000)) {
            assert!(stop.kind().is_limit() && search.lower_bound() <= Some(least));
        }
        assert_eq!((search.best().unwrap().cost(), search.lower_bound()), (least, Some(least)));
    }
    let mut search = AnytimeBeam::new().search(&packing);
    let stop = search.optimize(&Limits::new().memory(100_000)).unwrap_err();
    assert!(stop.kind() == ErrorKind::MemoryLimit && search.best().is_some());
}

#[test]
fn a_beam_with_dominance_forgets_what_it_discards() {
    struct Fan;
    impl Problem for Fan {
        type State = (u32, u64);
        type Action = ();
        type Cost = u64;

        fn initial(&self) -> (u32, u64) {
            (0, 1)
        }
        fn successors(&self, &(depth, id): &(u32, u64), out: &mut impl Successors<Self>) {
            for child in (0..50).filter(|_| depth < 40) {
                let id = (id + child).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 8;
                out.push((), (depth + 1, id), id >> 50);
            }
        }
        fn is_goal(&self, state: &(u32, u64)) -> bool {
            state.0 == 40
        }
    }
    /// A group that owns a kilobyte, which no engine may hold for each state.
    impl Dominance for Fan {
        type Group = ((u32, u64), Vec<u8>);

        fn group(&self, state: &(u32, u64)) -> Self::Group {
            (*state, Vec::with_capacity(1000))
        }
        fn dominates(&self, _: &(u32, u64), _: &(u32, u64)) -> bool {
            true
        }
    }
    let plain = Beam::new(200).solve(Fan).unwrap();
    let limits = Limits::new().memory(3 * plain.stats().peak_bytes);
    let pruned = Beam::new(200).with_dominance().solve_within(Fan, &limits).unwrap();
    assert_eq!(pruned.cost(), plain.cost());
}
