//! One question for the cluster. This is all the code that a distributed search needs.

use std::fmt;

use clap::ValueEnum;
use serde::Serialize;
use serde::de::DeserializeOwned;
use statewalk::distributed::{Cluster, Report};
use statewalk::puzzles::npuzzle::{Board, Move, NPuzzle, Packed, Size, Tiles, Wide};
use statewalk::{Limits, SearchError, Stats};

use crate::common::boards::name_of;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum EngineName {
    Bfs,
    #[value(alias = "a*", alias = "a-star")]
    Astar,
}

pub struct Job {
    pub board: Board,
    pub goal: Board,
    /// With none, the layers around the board are counted.
    pub engine: Option<EngineName>,
}

pub enum Found {
    Layers(Vec<u64>),
    Moves(Vec<Move>),
}

pub struct Answer {
    pub found: Found,
    pub stored: Vec<u64>,
    pub bytes_sent: u64,
    pub stats: Stats,
}

impl Answer {
    fn new<T>(report: Report<T>, found: impl FnOnce(T) -> Found) -> Self {
        Self {
            stored: report.stored().to_vec(),
            bytes_sent: report.bytes_sent(),
            stats: report.stats(),
            found: found(report.into_answer()),
        }
    }
}

impl Job {
    pub fn run(&self, cluster: &Cluster, limits: &Limits) -> Result<Answer, SearchError> {
        match self.board.size().cells() {
            ..=16 => self.run_on::<Packed>(cluster, limits),
            17..=36 => self.run_on::<Wide<36>>(cluster, limits),
            _ => self.run_on::<Wide<{ Size::MAX_CELLS }>>(cluster, limits),
        }
    }

    fn run_on<T: Tiles + Serialize + DeserializeOwned>(
        &self,
        cluster: &Cluster,
        limits: &Limits,
    ) -> Result<Answer, SearchError> {
        let puzzle =
            NPuzzle::<T>::between(&self.board, &self.goal).map_err(SearchError::problem)?;
        let solved = match self.engine {
            None => return Ok(Answer::new(cluster.layers(&puzzle, limits)?, Found::Layers)),
            Some(EngineName::Bfs) => cluster.fewest_actions(&puzzle, limits)?,
            Some(EngineName::Astar) => cluster.least_cost(&puzzle, limits)?,
        };
        Ok(Answer::new(solved, |solution| Found::Moves(solution.into_actions())))
    }

    /// All that the processes must agree on.
    pub fn description(&self) -> String {
        self.flags().join(" ")
    }

    /// The flags that ask for this job.
    pub fn flags(&self) -> Vec<String> {
        let goal = name_of(&self.goal).map_or_else(|| list(&self.goal), |(name, _)| name.into());
        let mut flags = vec![format!("--size={}", self.board.size()), format!("--goal={goal}")];
        if let Some(engine) = self.engine.and_then(|engine| engine.to_possible_value()) {
            flags.push(format!("--engine={}", engine.get_name()));
            flags.push(format!("--board={}", list(&self.board)));
        }
        flags
    }
}

fn list(board: &Board) -> String {
    board.tiles().iter().map(u8::to_string).collect::<Vec<_>>().join(",")
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.engine {
            None => write!(f, "counting the layers of {}", self.board.size()),
            Some(_) => write!(f, "solving a {} board", self.board.size()),
        }
    }
}
