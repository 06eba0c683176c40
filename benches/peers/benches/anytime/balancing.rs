//! Simple assembly-line balancing (SALBP-1): the fewest stations that hold all tasks in order.

use statewalk::{Dominance, Problem, Successors};

use crate::peer::Model;

pub const INSTANCES: [&str; 7] = [
    "P58_86_WARNECKE",
    "P58_92_WARNECKE",
    "P70_207_TONGE",
    "P70_251_TONGE",
    "P83_5048_ARC",
    "P89_110_LUTZ3",
    "P89_15_LUTZ2",
];

/// A bit for each task.
type Tasks = [u64; 2];

fn each(tasks: Tasks) -> impl Iterator<Item = usize> {
    let mut bits = u128::from(tasks[1]) << 64 | u128::from(tasks[0]);
    std::iter::from_fn(move || {
        let task = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(task)
    })
}

fn toggled(mut tasks: Tasks, task: usize) -> Tasks {
    tasks[task / 64] ^= 1 << (task % 64);
    tasks
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Station {
    left: Tasks,
    idle: u64,
}

pub struct Line {
    cycle: u64,
    times: Vec<u64>,
    predecessors: Vec<Tasks>,
    /// The least share of a station that each task takes: in halves, and in sixths.
    shares: Vec<(u64, u64)>,
}

impl Line {
    pub fn parse(text: &str) -> Self {
        let section = |name: &str| -> Vec<u64> {
            let (_, after) = text.split_once(name).expect("a section");
            let fields = after.split('<').next().unwrap_or("").split([' ', ',', '\r', '\n']);
            fields.flat_map(str::parse).collect()
        };
        let cycle = section("<cycle time>")[0];
        let times: Vec<u64> = section("<task times>").chunks(2).map(|row| row[1]).collect();
        let mut predecessors = vec![[0; 2]; times.len()];
        for pair in section("<precedence relations>").chunks(2) {
            let (before, after) = (pair[0] as usize - 1, pair[1] as usize - 1);
            predecessors[after][before / 64] |= 1 << (before % 64);
        }
        let step = |time: u64, mark: u64| u64::from(time >= mark) + u64::from(time > mark);
        let sixths =
            |time| [0, 2, 3, 4, 6][(step(3 * time, cycle) + step(3 * time, 2 * cycle)) as usize];
        let shares = times.iter().map(|&time| (step(2 * time, cycle), sixths(time))).collect();
        Self { cycle, times, predecessors, shares }
    }
}

impl Model for Line {
    /// A new station is opened only when no task fits.
    fn steps(
        &self,
        &Station { left, idle }: &Station,
    ) -> impl Iterator<Item = (Station, u64, usize)> {
        let is_ready =
            move |task: usize| (0..2).all(|at| self.predecessors[task][at] & left[at] == 0);
        let mut fitting =
            each(left).filter(move |&task| self.times[task] <= idle && is_ready(task)).peekable();
        let opening = (Station { left, idle: self.cycle }, 1, self.times.len());
        let opening = fitting.peek().is_none().then_some(opening);
        let add = move |task| {
            (Station { left: toggled(left, task), idle: idle - self.times[task] }, 0, task)
        };
        fitting.map(add).chain(opening)
    }
}

impl Problem for Line {
    type State = Station;
    type Action = usize;
    type Cost = u64;

    fn initial(&self) -> Station {
        Station { left: (0..self.times.len()).fold([0; 2], toggled), idle: 0 }
    }

    fn successors(&self, station: &Station, out: &mut impl Successors<Self>) {
        self.steps(station).for_each(|(next, cost, task)| out.push(task, next, cost));
    }

    fn is_goal(&self, station: &Station) -> bool {
        station.left == [0; 2]
    }

    /// The greatest of the three classic bounds of bin packing.
    fn heuristic(&self, &Station { left, idle }: &Station) -> u64 {
        let (mut time, mut halves, mut sixths) = (0, 0, 0);
        for task in each(left) {
            let (half, sixth) = self.shares[task];
            (time, halves, sixths) = (time + self.times[task], halves + half, sixths + sixth);
        }
        let by_time = time.saturating_sub(idle).div_ceil(self.cycle);
        let by_halves = halves.div_ceil(2).saturating_sub(u64::from(2 * idle >= self.cycle));
        let by_sixths = sixths.div_ceil(6).saturating_sub(u64::from(3 * idle >= self.cycle));
        by_time.max(by_halves).max(by_sixths)
    }
}

impl Dominance for Line {
    type Group = Tasks;

    fn group(&self, station: &Station) -> Tasks {
        station.left
    }

    fn dominates(&self, better: &Station, worse: &Station) -> bool {
        better.idle >= worse.idle
    }

    fn usage(&self, station: &Station) -> Option<u64> {
        Some(self.cycle - station.idle)
    }
}
