//! Programs as people write them before any tuning, in the manner of Advent of Code's search
//! puzzles: states of nested `Vec`s or a `BTreeSet`, and successors returned as a `Vec`.

use std::collections::{BTreeSet, HashSet};
use std::hash::Hash;

use pathfinding::prelude as peer;
use statewalk::analysis::cheapest_paths;
use statewalk::{AStar, Bfs, Engine, Limits, from_fn};

use super::common::duel::{Options, geometric_mean, heading, row};

type Cell = (i32, i32);
const DIRECTIONS: [Cell; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// A maze with loops. Cells of odd coordinates are open.
struct Maze {
    side: i32,
    open: Vec<Vec<bool>>,
}

impl Maze {
    fn new(side: i32) -> Self {
        let mut random = fastrand::Rng::with_seed(16);
        let mut is_open = |x: i32, y: i32| match x % 2 + y % 2 {
            _ if x.min(y) == 0 || x.max(y) == side - 1 => false,
            2 => true,
            1 if x.min(y) == 1 || x % 8 == 1 && y % 3 > 0 => true,
            1 => random.u8(..10) < 7,
            _ => false,
        };
        Self { side, open: (0..side).map(|y| (0..side).map(|x| is_open(x, y)).collect()).collect() }
    }

    fn neighbours(&self, (x, y): Cell) -> Vec<Cell> {
        let cells = DIRECTIONS.iter().map(|(dx, dy)| (x + dx, y + dy));
        cells.filter(|&(x, y)| self.open[y as usize][x as usize]).collect()
    }

    /// A step ahead costs 1 and a quarter turn 1,000.
    fn steps_and_turns(&self, &((x, y), (dx, dy)): &(Cell, Cell)) -> Vec<((Cell, Cell), usize)> {
        let mut steps = vec![(((x, y), (-dy, dx)), 1000), (((x, y), (dy, -dx)), 1000)];
        if self.open[(y + dy) as usize][(x + dx) as usize] {
            steps.push((((x + dx, y + dy), (dx, dy)), 1));
        }
        steps
    }

    fn is_exit(&self, (x, y): Cell) -> bool {
        x.min(y) >= self.side - 6
    }
}

/// Moves the top disc of one stack onto a larger one.
fn restack(stacks: &[Vec<u8>]) -> Vec<(Vec<Vec<u8>>, usize)> {
    let mut steps = Vec::new();
    for (from, to) in (0..stacks.len()).flat_map(|from| (0..stacks.len()).map(move |to| (from, to)))
    {
        if let Some(&disc) = stacks[from].last()
            && stacks[to].last().is_none_or(|&below| below > disc)
        {
            let mut next = stacks.to_vec();
            next[from].pop();
            next[to].push(disc);
            steps.push((next, usize::from(disc) * from.abs_diff(to)));
        }
    }
    steps
}

struct Drafts<'a> {
    options: &'a Options,
    ratios: Vec<f64>,
}

impl Drafts<'_> {
    fn row(&mut self, name: &str, ours: impl FnMut() -> usize, theirs: impl FnMut() -> usize) {
        if self.options.selects(name) {
            let times = self.options.duel(ours, theirs);
            self.ratios.push(times.1.div_duration_f64(times.0));
            println!("{}", row(name, times));
        }
    }

    fn cheapest<S: Clone + Eq + Hash>(
        &mut self,
        name: &str,
        start: S,
        steps: impl Fn(&S) -> Vec<(S, usize)>,
        estimate: impl Fn(&S) -> usize,
        is_goal: impl Fn(&S) -> bool,
    ) {
        let problem = from_fn(start.clone(), &steps, &is_goal).with_heuristic(&estimate);
        self.row(
            name,
            || AStar::new().solve(&problem).expect("a path").cost(),
            || peer::astar(&start, &steps, &estimate, &is_goal).expect("a path").1,
        );
    }

    fn shortest<S: Clone + Eq + Hash>(
        &mut self,
        name: &str,
        start: S,
        steps: impl Fn(&S) -> Vec<S>,
        is_goal: impl Fn(&S) -> bool,
    ) {
        let problem =
            from_fn(start.clone(), |state| steps(state).into_iter().map(|it| (it, 1)), &is_goal);
        self.row(
            name,
            || Bfs::new().solve(&problem).expect("a path").states().len(),
            || peer::bfs(&start, &steps, &is_goal).expect("a path").len(),
        );
    }
}

pub fn race(options: &Options) {
    let sized = |full: i32, smoke| if options.is_smoke_test() { smoke } else { full };
    println!("\n{}", heading("pathfinding"));
    let mut drafts = Drafts { options, ratios: Vec::new() };

    let discs = sized(8, 3) as u8;
    let stacks = vec![(1..=discs).rev().collect(), vec![], vec![], vec![]];
    let is_moved = |stacks: &Vec<Vec<u8>>| stacks[3].len() == usize::from(discs);
    drafts.cheapest("draft/nested-vecs", stacks, |stacks| restack(stacks), |_| 0, is_moved);

    let small = Maze::new(sized(31, 11));
    let keys: Vec<Cell> =
        (1..=sized(8, 2)).map(|key| (key * 14 % 28 + key % 3 * 2 + 1, key * 2 + 1)).collect();
    let keys: Vec<Cell> = keys.into_iter().map(|(x, y)| (x % (small.side - 1), y)).collect();
    let keys: Vec<Cell> = keys.into_iter().filter(|&key| small.neighbours(key).len() > 1).collect();
    let collect = |(at, held): &(Cell, BTreeSet<usize>)| {
        let enter = |cell| {
            let mut held = held.clone();
            held.extend(keys.iter().position(|&key| key == cell));
            (cell, held)
        };
        small.neighbours(*at).into_iter().map(enter).collect()
    };
    drafts.shortest("draft/set-of-keys", ((1, 1), BTreeSet::new()), collect, |it| {
        it.1.len() == keys.len()
    });

    let swaps = |word: &String| {
        let swap = |at: usize| {
            let mut letters: Vec<char> = word.chars().collect();
            letters.swap(at - 1, at);
            letters.into_iter().collect()
        };
        (1..word.len()).map(swap).collect()
    };
    let word = &"hgfedcba"[..sized(8, 4) as usize];
    drafts.shortest("draft/strings", word.to_owned(), swaps, |it| it.as_bytes().is_sorted());

    let maze = Maze::new(sized(141, 21));
    let (start, turns) = (((1, 1), (1, 0)), |state: &_| maze.steps_and_turns(state));
    drafts.cheapest("draft/position-and-turn", start, turns, |_| 0, |it| maze.is_exit(it.0));

    // Over costly ground, at most three steps in one direction.
    let mut random = fastrand::Rng::with_seed(17);
    let side = maze.side;
    let heat: Vec<Vec<usize>> =
        (0..side).map(|_| (0..side).map(|_| random.usize(1..10)).collect()).collect();
    let crucible = |&((x, y), last, run): &(Cell, Cell, usize)| {
        let ways = DIRECTIONS
            .into_iter()
            .filter(|&way| way != (-last.0, -last.1) && (way != last || run < 3));
        let steps = ways.filter_map(|way| {
            let to = (x + way.0, y + way.1);
            let loss = *heat.get(to.1 as usize)?.get(to.0 as usize)?;
            Some(((to, way, if way == last { run + 1 } else { 1 }), loss))
        });
        steps.collect()
    };
    let to_corner = |&((x, y), ..): &(Cell, Cell, usize)| (2 * (side - 1) - x - y) as usize;
    drafts.cheapest("draft/limited-runs", ((0, 0), (0, 0), 0), crucible, to_corner, |it| {
        to_corner(it) == 0
    });

    let cells = |states: &mut dyn Iterator<Item = (Cell, Cell)>| {
        states.map(|it| it.0).collect::<HashSet<_>>().len()
    };
    drafts.row(
        "draft/all-cheapest-paths",
        || {
            let (problem, limits) = (from_fn(start, turns, |it| maze.is_exit(it.0)), Limits::new());
            let states = cheapest_paths(problem, &limits).and_then(|paths| paths.states(&limits));
            cells(&mut states.expect("a path").into_iter())
        },
        || {
            let (paths, _) =
                peer::astar_bag(&start, turns, |_| 0, |it| maze.is_exit(it.0)).expect("a path");
            cells(&mut paths.flatten())
        },
    );

    if let Some(worst) = drafts.ratios.iter().copied().reduce(f64::min) {
        let mean = geometric_mean(drafts.ratios.iter().copied());
        println!("geometric mean {mean:.2}x, worst {worst:.2}x");
    }
}
