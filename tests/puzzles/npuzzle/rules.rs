//! The rules, heuristics and solver of the sliding-tile puzzle, against plain breadth-first search.

use std::collections::{HashMap, VecDeque};

use statewalk::puzzles::npuzzle::{
    Board, BoardError, Goal, Heuristic, Move, NPuzzle, Packed, Size, Solver, Tiles, Wide,
    read_boards,
};
use statewalk::{Algorithm, Engine, ErrorKind, IdaStar, Limits, Problem, Sink};

const GOALS: [Goal; 2] = [Goal::BlankFirst, Goal::BlankLast];
const HEURISTICS: [Heuristic; 2] = [Heuristic::Manhattan, Heuristic::LinearConflict];

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

fn puzzle<T: Tiles>(board: &Board, goal: Goal, heuristic: Heuristic) -> NPuzzle<T> {
    NPuzzle::new(board, goal).unwrap().with_heuristic(heuristic)
}

fn estimate(board: &Board, goal: Goal, heuristic: Heuristic) -> u32 {
    let puzzle = puzzle::<Packed>(board, goal, heuristic);
    puzzle.heuristic(&puzzle.initial())
}

fn distances(size: Size, goal: Goal) -> HashMap<Board, u32> {
    let mut found = HashMap::new();
    let mut queue = VecDeque::from([(Board::solved(size, goal), 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        if let std::collections::hash_map::Entry::Vacant(unseen) = found.entry(board) {
            queue.extend(
                Move::ALL.iter().filter_map(|&step| Some((board.apply(step)?, distance + 1))),
            );
            unseen.insert(distance);
        }
    }
    found
}

fn permutations(count: u8) -> Vec<Vec<u8>> {
    (0..count).fold(vec![Vec::new()], |shorter, tile| {
        let extend = |rest: Vec<u8>| {
            (0..=rest.len()).map(move |at| [&rest[..at], &[tile], &rest[at..]].concat())
        };
        shorter.into_iter().flat_map(extend).collect()
    })
}

fn assert_solves(board: &Board, goal: Goal, moves: &[Move]) {
    let end = moves.iter().try_fold(*board, |board, &step| board.apply(step));
    assert_eq!(end, Some(Board::solved(board.size(), goal)));
}

#[test]
fn parity_agrees_with_reachability() {
    for size in ["1x1", "4x1", "1x5", "2x2", "2x3", "3x2", "4x2", "2x4"].map(size) {
        for goal in GOALS {
            let reachable = distances(size, goal);
            for tiles in permutations(size.cells() as u8) {
                let board = Board::new(size, &tiles).unwrap();
                assert_eq!(board.is_solvable(goal), reachable.contains_key(&board), "{board}");
            }
        }
    }
}

#[test]
fn no_heuristic_exceeds_the_true_distance() {
    for size in ["2x3", "3x2", "4x2", "5x1"].map(size) {
        for goal in GOALS {
            for (board, distance) in distances(size, goal) {
                let [manhattan, conflict] =
                    HEURISTICS.map(|heuristic| estimate(&board, goal, heuristic));
                assert!(manhattan <= conflict && conflict <= distance, "{board}");
            }
        }
    }
}

#[test]
fn a_reversed_row_sends_two_tiles_round() {
    let board = "3 2 1 / 5 4 6 / 7 8 0".parse().unwrap();
    assert_eq!(
        HEURISTICS.map(|heuristic| estimate(&board, Goal::BlankLast, heuristic)),
        [6, 6 + 4 + 2]
    );
}

struct Children<T>(Vec<(Move, T)>);

impl<T> Sink<Move, T, u32> for Children<T> {
    fn push(&mut self, action: Move, state: T, _cost: u32) {
        self.0.push((action, state));
    }

    fn fail(&mut self, error: Box<dyn std::error::Error + Send + Sync>) {
        panic!("{error}");
    }
}

/// Walks at random, checking both hooks against the plain methods. Returns the estimates met.
fn walk<T: Tiles>(size: Size, goal: Goal, heuristic: Heuristic) -> Vec<u32> {
    let puzzle = puzzle::<T>(&Board::scrambled(size, goal, 500, 3), goal, heuristic);
    let mut random = fastrand::Rng::with_seed(5);
    let mut state = puzzle.initial();
    let step = |_| {
        let (mut all, mut onward) = (Children(Vec::new()), Children(Vec::new()));
        puzzle.successors(&state, &mut all);
        let (action, next) = all.0[random.usize(..all.0.len())];
        let estimate = puzzle.heuristic_after(&state, puzzle.heuristic(&state), &action, &next);
        assert_eq!(estimate, puzzle.heuristic(&next));

        all.0.clear();
        puzzle.successors(&next, &mut all);
        puzzle.successors_after(&next, &action, &mut onward);
        all.0.retain(|&(_, child)| child != state);
        assert_eq!(all.0, onward.0);
        state = next;
        estimate
    };
    (0..3000).map(step).collect()
}

#[test]
fn the_hooks_agree_with_the_plain_methods_on_every_state_type() {
    for goal in GOALS {
        for heuristic in HEURISTICS {
            for size in ["3x3", "4x4", "2x8", "5x3", "16x1"].map(size) {
                assert_eq!(
                    walk::<Packed>(size, goal, heuristic),
                    walk::<Wide<36>>(size, goal, heuristic)
                );
            }
            for size in ["12x12", "72x2", "1x144"].map(size) {
                walk::<Wide<144>>(size, goal, heuristic);
            }
        }
    }
}

#[test]
fn random_boards_are_uniform() {
    const DRAWS_EACH: usize = 100;
    for size in ["2x2", "3x2", "5x1"].map(size) {
        for goal in GOALS {
            let mut counts: HashMap<Board, f64> =
                distances(size, goal).into_keys().map(|board| (board, 0.0)).collect();
            for seed in 0..counts.len() * DRAWS_EACH {
                *counts
                    .get_mut(&Board::random(size, goal, seed as u64))
                    .expect("a solvable board") += 1.0;
            }
            let (mean, freedom) = (DRAWS_EACH as f64, counts.len() as f64 - 1.0);
            let chi_squared: f64 = counts.values().map(|count| (count - mean).powi(2) / mean).sum();
            assert!(chi_squared < freedom + 5.0 * (2.0 * freedom).sqrt(), "{size}: {chi_squared}");
        }
    }
}

#[test]
fn scrambles_never_undo_a_move() {
    // The 2×2 positions form a ring of twelve, so six moves without a turn reach the far side.
    let distances = distances(size("2x2"), Goal::BlankLast);
    for seed in 0..20 {
        assert_eq!(distances[&Board::scrambled(size("2x2"), Goal::BlankLast, 6, seed)], 6);
    }
}

#[test]
fn every_engine_solves_small_boards() {
    let goal = Goal::BlankLast;
    for (board, distance) in distances(size("3x2"), goal) {
        for &engine in Algorithm::ALL {
            let mut solver = Solver::new(&board, goal, Heuristic::LinearConflict, engine);
            let moves = solver.solve_within(&Limits::new()).unwrap().unwrap();
            assert_solves(&board, goal, &moves);
            if !matches!(engine, Algorithm::Dfs | Algorithm::Greedy) {
                assert_eq!(moves.len(), distance as usize, "{engine}\n{board}");
            }
        }
    }
}

#[test]
fn the_solver_resumes_on_another_thread_at_every_size() {
    for size in ["4x4", "17x1", "6x6", "37x1", "12x12"].map(size) {
        let board = Board::scrambled(size, Goal::BlankFirst, 14, 2);
        let mut solver =
            Solver::new(&board, Goal::BlankFirst, Heuristic::Manhattan, IdaStar::new());
        assert_eq!(
            solver.solve_within(&Limits::new().expansions(1)).unwrap_err().kind(),
            ErrorKind::ExpansionLimit
        );
        let twice = std::thread::spawn(move || {
            [(); 2].map(|()| solver.solve_within(&Limits::new()).unwrap().unwrap())
        });
        let [moves, again] = twice.join().unwrap();
        assert_solves(&board, Goal::BlankFirst, &moves);
        assert_eq!(moves, again);
    }
}

#[test]
fn unfit_boards_are_refused_without_a_search() {
    let goal = Goal::BlankLast;
    let board = "1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0".parse().unwrap();
    assert_eq!(NPuzzle::<Packed>::new(&board, goal).unwrap_err(), BoardError::Unsolvable { goal });
    let mut solver = Solver::new(&board, goal, Heuristic::Manhattan, IdaStar::new());
    assert_eq!(solver.solve_within(&Limits::new().expansions(0)).unwrap(), None);

    let error = NPuzzle::<Packed>::new(&Board::solved(size("5x5"), goal), goal).unwrap_err();
    assert_eq!(error, BoardError::TooLarge { cells: 25, limit: 16 });
}

#[test]
fn easy_korf_boards_have_their_published_lengths() {
    let Some(data) = std::env::var_os("STATEWALK_DATA") else {
        eprintln!("skipped: STATEWALK_DATA is not set");
        return;
    };
    let text =
        std::fs::read_to_string(std::path::Path::new(&data).join("tiles/korf100.tsv")).unwrap();
    let entries = read_boards(&text, None);
    assert_eq!(entries.len(), 100);
    for id in [12, 42, 55, 79] {
        let optimal =
            text.lines().nth(id).unwrap().rsplit('\t').next().unwrap().parse::<u32>().unwrap();
        for heuristic in HEURISTICS {
            let puzzle = puzzle::<Packed>(
                entries[id - 1].board.as_ref().unwrap(),
                Goal::BlankFirst,
                heuristic,
            );
            assert_eq!(IdaStar::new().solve(puzzle).unwrap().cost(), optimal, "board {id}");
        }
    }
}
