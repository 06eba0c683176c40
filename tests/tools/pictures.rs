//! Pictures, read back with an XML parser.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use roxmltree::{Document, Node};
use statewalk::analysis::Recording;
use statewalk::{AStar, Algorithm, Beam, Bidirectional, BranchAndBound, Engine, ErrorKind};
use statewalk::{Limits, Problem, Reversible, Successors};

/// Starts at 0 and ends at the last state.
struct Graph {
    steps: Vec<(usize, usize, u32)>,
    h: Vec<u32>,
}

impl Problem for Graph {
    type State = usize;
    type Action = ();
    type Cost = u32;

    fn initial(&self) -> usize {
        0
    }
    fn is_goal(&self, state: &usize) -> bool {
        *state == self.h.len() - 1
    }
    fn heuristic(&self, state: &usize) -> u32 {
        self.h[*state]
    }
    fn successors(&self, state: &usize, out: &mut impl Successors<Self>) {
        self.steps.iter().filter(|it| it.0 == *state).for_each(|it| out.push((), it.1, it.2));
    }
}

impl Reversible for Graph {
    fn goals(&self) -> Vec<usize> {
        vec![self.h.len() - 1]
    }
    fn predecessors(&self, state: &usize, out: &mut impl Successors<Self>) {
        self.steps.iter().filter(|it| it.1 == *state).for_each(|it| out.push((), it.0, it.2));
    }
}

/// State 2 is first reached dearly, and then cheaply through 1, which looks bad.
fn detour() -> Graph {
    let steps = vec![(0, 1, 1), (0, 2, 5), (1, 2, 1), (2, 3, 1), (3, 4, 9)];
    Graph { steps, h: vec![0, 8, 0, 0, 0] }
}

fn has_class(node: &Node, class: &str) -> bool {
    node.attribute("class").is_some_and(|it| it.split(' ').any(|name| name == class))
}

fn texts(under: Node, class: &str) -> Vec<String> {
    let found = under.descendants().filter(|it| has_class(it, class));
    found.map(|it| it.text().unwrap_or_default().to_owned()).collect()
}

#[derive(Debug)]
struct Drawing {
    caption: Vec<String>,
    /// As `state at g=..`, in order.
    expansions: Vec<String>,
    /// As `state g=.. h=..`, sorted.
    solution: Vec<String>,
    states: usize,
}

fn read(recording: &Recording<usize, (), u32>) -> Drawing {
    let svg = recording.tree(|state| *state).to_svg();
    let document = Document::parse(&svg).unwrap();
    let (mut expansions, mut solution, mut spots) = (BTreeMap::new(), Vec::new(), Vec::new());
    for state in document.descendants().filter(|it| has_class(it, "state")) {
        let label = texts(state, "label").concat();
        let title = state.children().find(|it| it.has_tag_name("title")).and_then(|it| it.text());
        for entry in title.unwrap_or_default().split('#').skip(1) {
            let (order, g) = entry.trim_end_matches(", ").split_once(' ').unwrap();
            assert_eq!(
                expansions.insert(order.parse::<usize>().unwrap(), format!("{label} {g}")),
                None
            );
        }
        if has_class(&state, "solution") {
            solution.push(format!("{label} {}", texts(state, "costs").concat()));
        }
        let costs = state.children().find(|it| has_class(it, "costs")).unwrap();
        let [x, y] = ["x", "y"].map(|it| costs.attribute(it).unwrap().parse::<f64>().unwrap());
        assert!(spots.iter().all(|&(u, v): &(f64, f64)| v != y || (u - x).abs() > 60.0));
        spots.push((x, y));
    }
    assert!(expansions.keys().copied().eq(1..=expansions.len()));
    solution.sort();
    let (caption, expansions) = (texts(document.root(), "caption"), expansions.into_values());
    Drawing { caption, expansions: expansions.collect(), solution, states: spots.len() }
}

fn draw(engine: Algorithm, graph: &Graph) -> Drawing {
    read(&Recording::new(&engine, graph, &Limits::new()))
}

#[test]
fn a_reopened_state_shows_each_expansion_with_its_own_g() {
    let drawing = draw(Algorithm::AStar, &detour());
    let expected = ["0 at g=0", "2 at g=5", "3 at g=6", "1 at g=1", "2 at g=2", "3 at g=3"];
    assert_eq!(drawing.expansions, expected);
    let expected = ["0 g=0 h=0", "1 g=1 h=8", "2 g=2 h=0", "3 g=3 h=0", "4 g=12 h=0"];
    assert_eq!(drawing.solution, expected);
    assert_eq!(drawing.caption, ["cost 12, 4 steps, 6 expanded"]);
}

#[test]
fn g_is_that_of_the_path_the_engine_took() {
    let mut graph = detour();
    let bfs = draw(Algorithm::Bfs, &graph).expansions;
    assert_eq!(bfs, ["0 at g=0", "1 at g=1", "2 at g=5", "3 at g=6"]);
    graph.h = vec![0, 0, 1, 0, 0];
    let greedy = draw(Algorithm::Greedy, &graph).expansions;
    assert_eq!(greedy, ["0 at g=0", "1 at g=1", "2 at g=2", "3 at g=3"]);
    let beam = read(&Recording::new(&Beam::new(2), &graph, &Limits::new())).expansions;
    assert_eq!(beam[..4], ["0 at g=0", "1 at g=1", "2 at g=5", "2 at g=2"]);
    // The direct step to 2 is seen first, and is cheaper than the way that DFS goes.
    graph.steps[2].2 = 7;
    let dfs = draw(Algorithm::Dfs, &graph).expansions;
    assert_eq!(dfs, ["0 at g=0", "1 at g=1", "2 at g=8", "3 at g=9"]);
}

#[test]
fn recording_changes_no_search_and_shows_every_expansion() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..150 {
        let steps = (0..18).map(|_| (random.usize(..8), random.usize(..8), random.u32(..6)));
        let graph = Graph { steps: steps.collect(), h: (0..8).map(|_| random.u32(..4)).collect() };
        macro_rules! check {
            ($($engine:expr),*) => {$(
                let plain = $engine.solve(&graph);
                let recording = Recording::new(&$engine, &graph, &Limits::new());
                let drawing = read(&recording);
                let stats = match (plain, recording.solution()) {
                    (Ok(plain), Ok(recorded)) => {
                        assert_eq!(plain.states(), recorded.states());
                        assert_eq!(drawing.solution.len(), plain.states().len());
                        let goal = format!("7 g={} h={}", plain.cost(), graph.h[7]);
                        assert_eq!(drawing.solution.last(), Some(&goal));
                        plain.stats()
                    }
                    (Err(plain), Err(recorded)) if plain.kind() == recorded.kind() => plain.stats(),
                    other => panic!("{other:?}"),
                };
                assert_eq!(drawing.expansions.len() as u64, stats.expanded);
            )*};
        }
        for engine in Algorithm::ALL {
            check!(*engine);
        }
        check!(Beam::new(2), BranchAndBound::new(), Bidirectional::least_cost());
        #[cfg(feature = "parallel")]
        check!(statewalk::ParallelDfs::new().threads(1));

        let blind = Graph { steps: graph.steps, h: vec![0; 8] };
        let steps = |from: &usize| {
            let out = blind.steps.iter().filter(|it| it.0 == *from);
            out.map(|it| (it.1, it.2)).collect::<Vec<_>>()
        };
        let least = pathfinding::prelude::dijkstra_all(&0, steps);
        for expansion in &draw(Algorithm::AStar, &blind).expansions[1..] {
            let (state, g) = expansion.split_once(" at g=").unwrap();
            assert_eq!(least[&state.parse::<usize>().unwrap()].1.to_string(), g);
        }
    }
}

#[test]
#[cfg(feature = "parallel")]
fn threads_are_recorded_in_the_order_of_one() {
    let engine = statewalk::ParallelIdaStar::new().threads(2);
    let drawing = read(&Recording::new(&engine, &detour(), &Limits::new()));
    assert_eq!(drawing.expansions[..4], ["0 at g=0", "0 at g=0", "2 at g=5", "0 at g=0"]);
    assert_eq!(drawing.expansions, draw(Algorithm::IdaStar, &detour()).expansions);
}

#[test]
fn a_backward_search_shows_the_rest_of_the_way() {
    let recording = Recording::new(&Bidirectional::least_cost(), &detour(), &Limits::new());
    assert!(read(&recording).expansions.contains(&"4 at rest=0".to_owned()));
}

/// An endless tree of this many branches, with one goal.
struct Fan(usize, usize);

impl Problem for Fan {
    type State = usize;
    type Action = ();
    type Cost = u32;

    fn initial(&self) -> usize {
        0
    }
    fn is_goal(&self, state: &usize) -> bool {
        *state == self.1
    }
    fn successors(&self, state: &usize, out: &mut impl Successors<Self>) {
        (1..=self.0).for_each(|branch| out.push((), state * self.0 + branch, 1));
    }
}

#[test]
fn says_what_it_left_out() {
    let chain = read(&Recording::with_size(&AStar::new(), Fan(1, 50_000), &Limits::new(), 10));
    assert_eq!((chain.states, chain.solution.len()), (10, 10));
    let expected = [
        "cost 50000, 50000 steps, 50000 expanded",
        "left out: 1 successor of expansion 10",
        "left out: 49990 later expansions",
        "left out: the solution's last 49991 steps",
    ];
    assert_eq!(chain.caption, expected);

    let wide = read(&Recording::new(&AStar::new(), Fan(30_000, 1), &Limits::new()));
    assert_eq!(wide.states, 200);
    assert_eq!(wide.caption[1], "left out: 29801 successors of expansion 1");
}

#[test]
fn a_limit_still_gives_a_picture() {
    for (limits, kind, expansions) in [
        (Limits::new().expansions(0), ErrorKind::ExpansionLimit, 0),
        (Limits::new().expansions(3), ErrorKind::ExpansionLimit, 3),
        (Limits::new().expansions(500), ErrorKind::ExpansionLimit, 100),
        (Limits::new().memory(1 << 20), ErrorKind::MemoryLimit, 100),
        (Limits::new().time(Duration::ZERO), ErrorKind::TimeLimit, 0),
        (Limits::new().cancel(Arc::new(true.into())), ErrorKind::Cancelled, 0),
    ] {
        let recording = Recording::new(&AStar::new(), Fan(2, usize::MAX), &limits);
        let (stop, drawing) = (recording.solution().unwrap_err(), read(&recording));
        assert_eq!((stop.kind(), drawing.expansions.len()), (kind, expansions));
        assert_eq!(drawing.caption[0], format!("{kind}, {} expanded", stop.stats().expanded));
    }
}

#[test]
fn labels_stay_text() {
    let recording = Recording::new(&AStar::new(), Fan(1, 0), &Limits::new());
    let shown = |label: &str| {
        let svg = recording.tree(|_| label).title(label).to_svg();
        texts(Document::parse(&svg).unwrap().root(), "label")
    };
    let markup = r#"</text><a b='"'>&lt; ]]> \N \"#;
    assert_eq!(shown(markup), [markup]);
    assert_eq!(shown("a\r\n b\n\0\t\r\u{ffff}"), ["a", " b", r"\u{0}\t\r\u{ffff}"]);
    assert_eq!(shown(&"界".repeat(20)), ["界".repeat(20)]);
    assert_eq!(shown(&"界".repeat(21)), ["界".repeat(19) + "…"]);
    assert_eq!(shown(&"x\n".repeat(1_000)).concat(), "x".repeat(15) + "…");
    assert!(shown(&"\u{301}".repeat(100_000))[0].len() < 400);

    let dot = recording.tree(|_| "\"a\" &lt;\n\\N\\").to_dot();
    assert!(dot.contains(r#"label="\"a\" &amp;lt;\n\\N\\\ng=0 h=0""#), "{dot}");
}
