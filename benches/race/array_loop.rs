//! The loops that a user would write by hand over arrays: no hashing, no limits, no overflow checks
//! and no order among ties. Their memory is kept from one search to the next.

use std::error::Error;

use statewalk::Sink;

use super::peer::Plain;

const UNSEEN: u32 = u32::MAX;
/// More than f can rise in one step of any row.
const RING: usize = 2048;

pub struct ArrayLoop<S> {
    /// The cost and the parent of each index.
    cells: Vec<(u32, u32)>,
    touched: Vec<u32>,
    /// States with their costs, by f.
    ring: Vec<Vec<(S, u32)>>,
    seen: Vec<u64>,
    queue: Vec<(S, u32)>,
}

/// Calls a closure for each step.
struct Each<F>(F);

impl<S, F: FnMut(S, u32)> Sink<(), S, u32> for Each<F> {
    #[inline(always)]
    fn push(&mut self, (): (), state: S, cost: u32) {
        (self.0)(state, cost);
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        panic!("{error}");
    }
}

#[inline(always)]
fn index<P: Plain>(problem: &P, state: &P::State) -> usize {
    problem.state_index(state).expect("an index")
}

impl<S: Copy> ArrayLoop<S> {
    /// For problems whose indexes are below `size`.
    pub fn new(size: usize) -> Self {
        Self {
            cells: vec![(UNSEEN, 0); size],
            touched: Vec::new(),
            ring: vec![Vec::new(); RING],
            seen: vec![0; size.div_ceil(64)],
            queue: Vec::new(),
        }
    }

    /// Returns the least cost of a goal, or if there is none the greatest of any state.
    pub fn astar<P: Plain<State = S>>(&mut self, problem: &P) -> u32 {
        let (cells, touched) = (self.cells.as_mut_slice(), &mut self.touched);
        let ring: &mut [_; RING] =
            self.ring.as_mut_slice().first_chunk_mut().expect("a whole ring");
        let start = problem.initial();
        let (mut f, mut last) = (problem.heuristic(&start) as usize, 0);
        let mut highest = f;
        cells[index(problem, &start)] = (0, UNSEEN);
        touched.push(index(problem, &start) as u32);
        ring[f % RING].push((start, 0));
        while f <= highest {
            let Some((state, g)) = ring[f % RING].pop() else {
                f += 1;
                continue;
            };
            let here = index(problem, &state);
            if cells[here].0 < g {
                continue;
            }
            last = g;
            if problem.is_goal(&state) {
                let parent = |&at: &u32| Some(cells[at as usize].1).filter(|&it| it != UNSEEN);
                let path: Vec<u32> = std::iter::successors(Some(here as u32), parent).collect();
                std::hint::black_box(path);
                break;
            }
            let mut relax = Each(
                #[inline(always)]
                |next: S, step: u32| {
                    let there = index(problem, &next);
                    if g + step < cells[there].0 {
                        if cells[there].0 == UNSEEN {
                            touched.push(there as u32);
                        }
                        cells[there] = (g + step, here as u32);
                        let f = (g + step + problem.heuristic(&next)) as usize;
                        highest = highest.max(f);
                        ring[f % RING].push((next, g + step));
                    }
                },
            );
            problem.successors(&state, &mut relax);
        }
        (f..=highest).for_each(|f| ring[f % RING].clear());
        touched.drain(..).for_each(|at| cells[at as usize].0 = UNSEEN);
        last
    }

    /// Returns the fewest actions to a goal.
    pub fn bfs<P: Plain<State = S>>(&mut self, problem: &P) -> u32 {
        let (seen, queue) = (self.seen.as_mut_slice(), &mut self.queue);
        let start = problem.initial();
        seen.fill(0);
        seen[index(problem, &start) / 64] = 1 << (index(problem, &start) % 64);
        queue.clear();
        queue.push((start, UNSEEN));
        let mut next = 0;
        while !problem.is_goal(&queue[next].0) {
            let state = queue[next].0;
            let mut visit = Each(
                #[inline(always)]
                |child: S, _| {
                    let at = index(problem, &child);
                    if seen[at / 64] >> (at % 64) & 1 == 0 {
                        seen[at / 64] |= 1 << (at % 64);
                        queue.push((child, next as u32));
                    }
                },
            );
            problem.successors(&state, &mut visit);
            next += 1;
        }
        let parent = |&at: &u32| Some(queue[at as usize].1).filter(|&it| it != UNSEEN);
        std::iter::successors(Some(next as u32), parent).count() as u32 - 1
    }
}
