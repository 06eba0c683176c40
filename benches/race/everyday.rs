//! Searches of everyday sizes, with an index and a workspace and with neither, against
//! `pathfinding` and against a loop over arrays.

use std::time::Duration;

use statewalk::analysis::{Distances, distances, distances_in};
use statewalk::{AStar, Bfs, Engine, Limits, Problem, Workspace};

use super::array_loop::ArrayLoop;
use super::common::duel::{Options, geometric_mean};
use super::maps::{Map, Route};
use super::numbered::{Indexed, Numbered};
use super::peer::{self, Plain};
use super::problems::{Cart, Grid, Hanoi};

struct Table<'a> {
    options: &'a Options,
    /// For each row: plain against the peer, and tuned against the peer and against the loop.
    ratios: Vec<[f64; 3]>,
}

type Memory<P> = Workspace<<P as Problem>::State, u32>;

impl Table<'_> {
    fn row<P: Plain<State: Copy> + Numbered>(
        &mut self,
        name: &str,
        problems: impl FnOnce() -> Vec<P>,
        plain: impl Fn(&P) -> u32,
        tuned: impl Fn(&mut Memory<P>, Indexed<P>) -> u32,
        by_hand: impl Fn(&mut ArrayLoop<P::State>, &Indexed<P>) -> u32,
        peer: impl Fn(&P) -> u32,
    ) {
        if !self.options.selects(name) {
            return;
        }
        let problems = problems();
        let (mut workspace, mut arrays) = (Workspace::new(), ArrayLoop::new(problems[0].size()));
        let all = |solve: &mut dyn FnMut(&P) -> u32| problems.iter().map(solve).collect::<Vec<_>>();
        let times = self.options.fastest([
            &mut || all(&mut |problem| plain(problem)),
            &mut || all(&mut |problem| tuned(&mut workspace, Indexed(problem))),
            &mut || all(&mut |problem| by_hand(&mut arrays, &Indexed(problem))),
            &mut || all(&mut |problem| peer(problem)),
        ]);
        let [plain, tuned, by_hand, peer] = times;
        let ratios = [(peer, plain), (peer, tuned), (by_hand, tuned)];
        self.ratios.push(ratios.map(|(theirs, ours)| theirs.div_duration_f64(ours)));
        let each = times.map(|time: Duration| format!("{:>10.1?}", time / problems.len() as u32));
        println!("{name:<30}{}{}", each.concat(), columns(self.ratios[self.ratios.len() - 1]));
    }

    fn astar<P: Plain<State: Copy> + Numbered>(
        &mut self,
        name: &str,
        problems: impl FnOnce() -> Vec<P>,
        peer: impl Fn(&P) -> u32,
    ) {
        let (engine, limits) = (AStar::new(), Limits::new());
        self.row(
            name,
            problems,
            |problem| engine.solve(problem).expect("a path").cost(),
            |memory, problem| engine.solve_in(memory, problem, &limits).expect("a path").cost(),
            |arrays, problem| arrays.astar(problem),
            peer,
        );
    }

    fn distances(&mut self, name: &str, routes: Vec<Route>) {
        fn farthest<P: Plain>(field: &Distances<P>) -> u32 {
            field.iter().next_back().expect("a start").1
        }
        let limits = Limits::new();
        self.row(
            name,
            || routes.into_iter().map(|route| route.without_goal()).collect(),
            |route| farthest(&distances(route, &limits).expect("a field")),
            |memory, route| {
                let (workspace, starts) = (std::mem::take(memory), [route.initial()]);
                let field = distances_in(workspace, route, starts, &limits).expect("a field");
                let cost = farthest(&field);
                *memory = field.into_workspace();
                cost
            },
            |arrays, route| arrays.astar(route),
            peer::farthest::<8>,
        );
    }
}

fn columns(ratios: [f64; 3]) -> String {
    ratios.map(|ratio| format!("{ratio:>11.2}x")).concat()
}

pub fn race(options: &Options) {
    let sized = |full: usize, smoke| if options.is_smoke_test() { smoke } else { full };
    let times = ["plain", "tuned", "by hand", "peer"].map(|name| format!("{name:>10}"));
    let ratios = ["plain/peer", "tuned/peer", "tuned/hand"].map(|name| format!("{name:>12}"));
    println!("\n{:<30}{}{}", "time for each search", times.concat(), ratios.concat());
    let mut table = Table { options, ratios: Vec::new() };

    for name in ["Berlin_0_256", "brc202d"] {
        let Some(map) = Map::read(name) else { continue };
        let short = || map.routes(50.0, usize::MAX).repeat(sized(20, 1));
        table.astar(&format!("everyday/short/{name}"), short, peer::astar::<8>);
        let all = || map.routes(f64::MAX, sized(100, 2));
        table.astar(&format!("everyday/all/{name}"), all, peer::astar::<8>);
        table.distances(&format!("everyday/field/{name}"), map.routes(f64::MAX, sized(10, 1)));
    }
    for (side, count) in [(3, sized(100_000, 5)), (30, sized(2000, 5)), (sized(1500, 100), 1)] {
        let grids = || (0..count).map(|seed| Grid::new(side as i32, seed as u64)).collect();
        table.astar(&format!("everyday/grid-{side}"), grids, peer::astar::<4>);
    }
    let carts = || (0..sized(10, 1)).map(|seed| Cart::new(140, seed as u64)).collect();
    table.astar("everyday/cart", carts, peer::dijkstra::<3>);
    table.row(
        "everyday/hanoi",
        || vec![Hanoi { discs: sized(11, 6) as u32 }],
        |hanoi| Bfs::new().solve(hanoi).expect("a solution").cost(),
        |memory, hanoi| Bfs::new().solve_in(memory, hanoi, &Limits::new()).expect("one").cost(),
        |arrays, hanoi| arrays.bfs(hanoi),
        peer::bfs::<6>,
    );

    let mean = |column: usize| geometric_mean(table.ratios.iter().map(|row| row[column]));
    if !table.ratios.is_empty() {
        println!("{:<70}{}", "geometric mean", columns([0, 1, 2].map(mean)));
    }
}
