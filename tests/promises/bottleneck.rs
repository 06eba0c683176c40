//! Every engine that finds the least cost, where a path costs its dearest step.

use fastrand::Rng;
use statewalk::{AStar, AnytimeBeam, Beam, Bidirectional, Bottleneck, BranchAndBound, Engine};
use statewalk::{ErrorKind, IdaStar, Problem, Reversible, Successors, Visited};

const NODES: usize = 9;

struct Passes {
    arcs: Vec<(usize, usize, u8)>,
    estimates: Vec<u8>,
}

impl Passes {
    /// The least height at which the goal can be reached, by trying each.
    fn lowest(&self, from: usize) -> Option<u8> {
        (0..20).find(|&height| {
            let step = |seen: u32, arc: &(usize, usize, u8)| {
                seen | (seen >> arc.0 & u32::from(arc.2 <= height)) << arc.1
            };
            (0..NODES).fold(1 << from, |seen, _| self.arcs.iter().fold(seen, step)) >> (NODES - 1)
                == 1
        })
    }
}

impl Problem for Passes {
    type State = usize;
    type Action = u8;
    type Cost = Bottleneck<u8>;

    fn initial(&self) -> usize {
        0
    }
    fn successors(&self, &at: &usize, out: &mut impl Successors<Self>) {
        self.arcs
            .iter()
            .filter(|arc| arc.0 == at)
            .for_each(|arc| out.push(arc.2, arc.1, arc.2.into()));
    }
    fn is_goal(&self, &at: &usize) -> bool {
        at == NODES - 1
    }
    fn heuristic(&self, &at: &usize) -> Bottleneck<u8> {
        self.estimates[at].into()
    }
}

impl Reversible for Passes {
    fn goals(&self) -> Vec<usize> {
        vec![NODES - 1]
    }
    fn predecessors(&self, &at: &usize, out: &mut impl Successors<Self>) {
        self.arcs
            .iter()
            .filter(|arc| arc.1 == at)
            .for_each(|arc| out.push(arc.2, arc.0, arc.2.into()));
    }
}

#[test]
fn the_optimal_engines_find_the_lowest_pass() {
    for seed in 0..1500 {
        let mut random = Rng::with_seed(seed);
        let arcs = (0..24).map(|_| (random.usize(..NODES), random.usize(..NODES), random.u8(..20)));
        let mut passes = Passes { arcs: arcs.collect(), estimates: Vec::new() };
        passes.estimates =
            (0..NODES).map(|at| random.u8(..=passes.lowest(at).unwrap_or(30))).collect();
        let engines = [
            AStar::new().boxed(),
            IdaStar::new().boxed(),
            IdaStar::new().table_bytes(1 << 16).boxed(),
            Bidirectional::least_cost().boxed(),
            BranchAndBound::new().boxed(),
            BranchAndBound::new().visited(Visited::Hash).boxed(),
            Beam::new(NODES).improving().boxed(),
            AnytimeBeam::new().boxed(),
            #[cfg(feature = "parallel")]
            statewalk::ParallelIdaStar::new().threads(2).boxed(),
            #[cfg(feature = "parallel")]
            statewalk::ParallelAnytimeBeam::new().threads(2).boxed(),
        ];
        for (number, engine) in engines.into_iter().enumerate() {
            let found = engine.solve(&passes).map_err(|error| error.kind());
            let found = found.map(|path| [path.cost().0, *path.actions().iter().max().unwrap()]);
            let expected = passes.lowest(0).map(|height| [height; 2]).ok_or(ErrorKind::NoSolution);
            assert_eq!(found, expected, "seed {seed}, engine {number}");
        }
    }
}
