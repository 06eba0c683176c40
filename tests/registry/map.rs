//! Graphs of any size as lists of neighbours, with least costs from `pathfinding`.

use crate::support::graph::Node;
use fastrand::Rng;
use pathfinding::prelude::dijkstra_all;
use statewalk::Cost;

pub struct Map<C = u32> {
    pub forwards: Vec<Vec<(Node, C)>>,
    pub backwards: Vec<Vec<(Node, C)>>,
}

impl<C: Cost> Map<C> {
    pub fn new(size: Node, edges: impl IntoIterator<Item = (Node, Node, C)>) -> Self {
        let mut forwards = vec![Vec::new(); size as usize];
        let mut backwards = forwards.clone();
        for (from, to, cost) in edges {
            forwards[from as usize].push((to, cost));
            backwards[to as usize].push((from, cost));
        }
        Self { forwards, backwards }
    }

    /// A square with eight moves, of which one in ten is missing, but none along the top and right
    /// edges. `cost` is told whether a move is diagonal.
    pub fn grid(side: Node, seed: u64, mut cost: impl FnMut(bool, &mut Rng) -> C) -> Self {
        let (mut rng, mut edges) = (Rng::with_seed(seed), Vec::new());
        for (x, y) in (0..side * side).map(|cell| (cell % side, cell / side)) {
            for to_y in y.saturating_sub(1)..side.min(y + 2) {
                for to_x in x.saturating_sub(1)..side.min(x + 2) {
                    let is_open = y == 0 || x == side - 1 || rng.u8(..10) > 0;
                    if (to_x, to_y) != (x, y) && is_open {
                        let step = cost(to_x != x && to_y != y, &mut rng);
                        edges.push((y * side + x, to_y * side + to_x, step));
                    }
                }
            }
        }
        Self::new(side * side, edges)
    }

    pub fn size(&self) -> Node {
        self.forwards.len() as Node
    }

    /// The cheapest step between two nodes.
    pub fn step(&self, from: Node, to: Node) -> Option<C> {
        let parallel = self.forwards[from as usize].iter().filter(|step| step.0 == to);
        parallel.map(|step| step.1).reduce(|best, cost| if cost < best { cost } else { best })
    }

    /// Each node's least distance from any of `starts`, where a step counts as `length` says.
    pub fn distances(&self, starts: &[Node], length: impl Fn(C) -> u128) -> Vec<Option<u128>> {
        let reached = dijkstra_all(&None, |node: &Option<Node>| match *node {
            None => starts.iter().map(|&start| (Some(start), 0)).collect::<Vec<_>>(),
            Some(node) => {
                let steps = self.forwards[node as usize].iter().filter(|step| step.1 < C::MAX);
                steps.map(|&(to, cost)| (Some(to), length(cost))).collect()
            }
        });
        (0..self.size()).map(|node| reached.get(&Some(node)).map(|found| found.1)).collect()
    }
}

impl Map {
    /// A grid at costs of 1 to 9.
    pub fn terrain(side: Node, seed: u64) -> Self {
        Self::grid(side, seed, |_, rng| rng.u32(1..10))
    }

    /// A square of rooms `room` cells wide, joined as a tree by doors, with moves at 70 and 99.
    pub fn maze(rooms: Node, room: Node, seed: u64) -> Self {
        let (side, mut rng) = (rooms * room, Rng::with_seed(seed));
        let room_of = |cell: Node| cell / side / room * rooms + cell % side / room;
        let open = Self::grid(side, seed, |is_diagonal, _| if is_diagonal { 99 } else { 70 });
        let steps = (0..).zip(&open.forwards).flat_map(|(from, steps): (Node, _)| {
            steps.iter().map(move |&(to, cost)| (from, to, cost))
        });
        let (mut edges, mut doors): (Vec<_>, Vec<_>) =
            steps.partition(|&(from, to, _)| room_of(from) == room_of(to));
        rng.shuffle(&mut doors);
        let mut region: Vec<Node> = (0..rooms * rooms).collect();
        for (from, to, cost) in doors {
            let [ours, theirs] = [from, to].map(|cell| region[room_of(cell) as usize]);
            if ours != theirs {
                region.iter_mut().filter(|it| **it == theirs).for_each(|it| *it = ours);
                edges.extend([(from, to, cost), (to, from, cost)]);
            }
        }
        Self::new(side * side, edges)
    }

    pub fn least_costs(&self, starts: &[Node]) -> Vec<Option<u32>> {
        let distances = self.distances(starts, u128::from).into_iter();
        distances.map(|cost| cost.map(|cost| u32::try_from(cost).unwrap())).collect()
    }

    /// An admissible heuristic that is far from consistent: exact, halved or zero, at random.
    pub fn erratic_estimates(&self, goal: Node, seed: u64) -> Vec<u32> {
        let reversed = Self { forwards: self.backwards.clone(), backwards: Vec::new() };
        let (to_go, mut rng) = (reversed.least_costs(&[goal]), Rng::with_seed(seed));
        to_go.into_iter().map(|exact| exact.unwrap_or(0) * rng.u32(0..3) / 2).collect()
    }
}
