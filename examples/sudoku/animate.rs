//! Draws a search as it runs, by stopping it every few expansions.

use std::cell::RefCell;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crossterm::style::Stylize;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use statewalk::puzzles::sudoku::{Backtracking, Candidates, Grid, Sudoku};
use statewalk::{Dfs, Engine, Limits, Problem, Successors};

const FRAME: Duration = Duration::from_millis(60);
const LONGEST: Duration = Duration::from_secs(20);
/// The pace starts at one expansion a frame, and doubles after this many frames.
const FRAMES_TO_DOUBLE: u32 = 20;

/// Notes the state that the engine is at.
struct Watched<P: Problem> {
    problem: P,
    latest: RefCell<P::State>,
}

impl<P: Problem> Problem for Watched<P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn initial(&self) -> P::State {
        self.problem.initial()
    }

    fn successors(&self, state: &P::State, out: &mut impl Successors<Self>) {
        self.latest.replace(state.clone());
        self.problem.successors(state, out);
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    fn is_tree(&self) -> bool {
        self.problem.is_tree()
    }

    fn state_index(&self, state: &P::State) -> Option<usize> {
        self.problem.state_index(state)
    }
}

pub fn show(givens: &Grid, is_naive: bool, time_limit: Option<Duration>) {
    let longest = time_limit.unwrap_or(LONGEST).min(LONGEST);
    if is_naive {
        play(givens, Backtracking::new(givens), Grid::clone, longest);
    } else {
        play(givens, Sudoku::new(givens), Candidates::grid, longest);
    }
}

fn play<P: Problem>(givens: &Grid, problem: P, grid_of: fn(&P::State) -> Grid, longest: Duration) {
    let style = ProgressStyle::with_template("{msg}").expect("a valid template");
    let screen = ProgressBar::no_length().with_style(style);
    let mut search = Dfs::new().search(Watched { latest: problem.initial().into(), problem });
    let (started, mut before) = (Instant::now(), givens.clone());
    for frame in (0..).take_while(|_| !screen.is_hidden() && started.elapsed() < longest) {
        let limits = Limits::new().expansions(1 << (frame / FRAMES_TO_DOUBLE)).time(FRAME);
        let outcome = search.next_solution(&limits);
        let grid = match &outcome {
            Ok(Some(solution)) => grid_of(solution.goal()),
            _ => grid_of(&search.problem().latest.borrow()),
        };
        let expanded = HumanCount(search.stats().expanded);
        screen.set_message(format!("{}\n{expanded} expanded", paint(givens, &before, &grid)));
        sleep(FRAME);
        before = grid;
        if outcome.is_ok() {
            break;
        }
    }
    screen.finish_and_clear();
}

/// Givens are bold, digits on trial cyan, new ones green, and a digit just undone is a red cross.
fn paint(givens: &Grid, before: &Grid, now: &Grid) -> String {
    let mut cells = givens.cells().iter().zip(before.cells()).zip(now.cells());
    let paint_symbol = |symbol: char| {
        let is_cell = symbol == '.' || symbol.is_ascii_alphanumeric();
        let styled = match is_cell.then(|| cells.next()).flatten() {
            None | Some(((_, 0), 0)) => return symbol.to_string(),
            Some(((1.., _), _)) => symbol.bold(),
            Some((_, 0)) => 'x'.red(),
            Some(((_, old), new)) if old != new => symbol.green(),
            Some(_) => symbol.cyan(),
        };
        styled.to_string()
    };
    now.to_string().chars().map(paint_symbol).collect()
}
