//! Routes between random junctions of road networks: A* with landmarks, beside `pathfinding`'s
//! Dijkstra and the contraction hierarchies of `fast_paths`.

#[allow(dead_code)]
#[path = "../../common/data.rs"]
mod data;
#[allow(dead_code)]
#[path = "../../common/duel.rs"]
mod duel;

use std::hint::black_box;

use bytesize::ByteSize;
use statewalk::heuristic::Landmarks;
use statewalk::{AStar, Engine, Limits, Problem, Reversible, Successors, Workspace};

const NETWORKS: [&str; 2] = ["bremen_time", "south_seattle_car"];
const LANDMARKS: usize = 16;
const QUERIES: usize = 500;

/// For each junction, the other end and the cost of each road.
struct Roads {
    out: Vec<Vec<(u32, u32)>>,
    into: Vec<Vec<(u32, u32)>>,
}

impl Roads {
    fn parse(text: &str) -> Self {
        let arc = |line: &str| -> [u32; 3] {
            let fields: Vec<u32> = line.split_whitespace().flat_map(str::parse).collect();
            fields.try_into().expect("from, to and cost")
        };
        let arcs: Vec<_> = text.lines().filter(|line| line.starts_with('a')).map(arc).collect();
        let count = arcs.iter().map(|arc| arc[0].max(arc[1]) as usize + 1).max().expect("an arc");
        let mut roads = Self { out: vec![Vec::new(); count], into: vec![Vec::new(); count] };
        // `fast_paths` takes no loop and no arc that is free, so no side gets one.
        for [from, to, cost] in arcs.into_iter().filter(|arc| arc[0] != arc[1]) {
            roads.out[from as usize].push((to, cost.max(1)));
            roads.into[to as usize].push((from, cost.max(1)));
        }
        roads
    }

    fn contract(&self) -> fast_paths::FastGraph {
        let mut input = fast_paths::InputGraph::new();
        for (from, roads) in self.out.iter().enumerate() {
            for &(to, cost) in roads {
                input.add_edge(from, to as usize, cost as usize);
            }
        }
        input.freeze();
        fast_paths::prepare(&input)
    }
}

#[derive(Clone, Copy)]
struct Trip<'a> {
    roads: &'a Roads,
    from: u32,
    to: u32,
}

impl Problem for Trip<'_> {
    type State = u32;
    type Action = ();
    type Cost = u32;

    fn initial(&self) -> u32 {
        self.from
    }

    fn successors(&self, &at: &u32, out: &mut impl Successors<Self>) {
        for &(to, cost) in &self.roads.out[at as usize] {
            out.push((), to, cost);
        }
    }

    fn is_goal(&self, &at: &u32) -> bool {
        at == self.to
    }

    fn state_index(&self, &at: &u32) -> Option<usize> {
        Some(at as usize)
    }
}

impl Reversible for Trip<'_> {
    fn goals(&self) -> Vec<u32> {
        vec![self.to]
    }

    fn predecessors(&self, &at: &u32, out: &mut impl Successors<Self>) {
        for &(from, cost) in &self.roads.into[at as usize] {
            out.push((), from, cost);
        }
    }
}

fn dijkstra(trip: &Trip<'_>) -> Option<u32> {
    let steps = |&at: &u32| trip.roads.out[at as usize].iter().copied();
    let route = pathfinding::prelude::dijkstra(&trip.from, steps, |&at| at == trip.to);
    black_box(route).map(|(_, cost)| cost)
}

/// Five words for each edge, and three for each node.
fn bytes_of(graph: &fast_paths::FastGraph) -> usize {
    let edges = graph.get_num_out_edges() + graph.get_num_in_edges();
    (5 * edges + 3 * graph.get_num_nodes()) * size_of::<usize>()
}

/// Prints one network's figures, and returns how many times faster than Dijkstra landmarks were.
fn race(name: &str, roads: &Roads, options: &duel::Options) -> f64 {
    let mut random = fastrand::Rng::with_seed(7);
    let mut junction = || random.u32(..roads.out.len() as u32);
    // Landmarks refuse most impossible trips at once, which would flatter them.
    let trips: Vec<Trip<'_>> =
        std::iter::repeat_with(|| Trip { roads, from: junction(), to: junction() })
            .filter(|trip| dijkstra(trip).is_some())
            .take(if options.is_smoke_test() { 3 } else { QUERIES })
            .collect();
    let limits = Limits::new();
    let (landmarks, our_preparation) =
        duel::timed(|| Landmarks::build(trips[0], LANDMARKS, &limits).expect("no limits"));
    let (hierarchy, their_preparation) = duel::timed(|| roads.contract());

    let (mut workspace, mut expanded) = (Workspace::new(), 0);
    let mut guided = |trip: &Trip<'_>| {
        let route = AStar::new().solve_in(&mut workspace, landmarks.guide(trip), &limits).ok()?;
        expanded += route.stats().expanded;
        Some(black_box(route).cost())
    };
    let mut calculator = fast_paths::create_calculator(&hierarchy);
    let mut contracted = |trip: &Trip<'_>| {
        let route = calculator.calc_path(&hierarchy, trip.from as usize, trip.to as usize)?;
        Some(black_box(route).get_weight() as u32)
    };
    let mut rounds = 0;
    let [ours, plain, theirs] = options.fastest::<Vec<Option<u32>>, 3>([
        &mut || {
            rounds += 1;
            trips.iter().map(&mut guided).collect()
        },
        &mut || trips.iter().map(dijkstra).collect(),
        &mut || trips.iter().map(&mut contracted).collect(),
    ]);
    let ((), guiding) =
        duel::timed(|| trips.iter().for_each(|trip| drop(black_box(landmarks.guide(trip)))));

    let count = trips.len() as u32;
    let row = |side: &str, time: std::time::Duration| {
        format!("  {side:<12} {:>9.1?} {:>7.1}x", time / count, plain.div_duration_f64(time))
    };
    let prepared = |time, bytes: usize| {
        format!("prepared in {time:.0?}, holds {}", ByteSize(bytes as u64).display().si())
    };
    println!("{name}, {} junctions, for each of {count} routes:", roads.out.len());
    println!("{}", row("pathfinding", plain));
    println!("{}  {}", row("statewalk", ours), prepared(our_preparation, landmarks.bytes()));
    println!(
        "{}  {}",
        row("fast_paths", theirs),
        prepared(their_preparation, bytes_of(&hierarchy))
    );
    let expanded = expanded / u64::from(rounds * count);
    println!("  statewalk expands {expanded} states, and `guide` takes {:.0?}", guiding / count);
    plain.div_duration_f64(ours)
}

fn main() {
    let options = duel::Options::from_args();
    let mut speeds = Vec::new();
    for name in NETWORKS.into_iter().filter(|name| options.selects(name)) {
        if let Some(text) = data::read(&format!("roads/{name}.gr")) {
            speeds.push(race(name, &Roads::parse(&text), &options));
        }
    }
    if !speeds.is_empty() {
        let mean = duel::geometric_mean(speeds.into_iter());
        println!("geometric mean of statewalk over pathfinding: {mean:.1}x");
    }
}
