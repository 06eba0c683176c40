//! An engine chosen at run time.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

use super::best_first::BestFirst;
use super::bfs::BfsRun;
use super::dfs::DfsRun;
use super::ida_star::IdaStarRun;
use super::run::{Reached, Run, Setup, Start, Want};
use crate::limits::Meter;
use crate::{
    AStar, Bfs, Dfs, Engine, ErrorKind, Greedy, IdaStar, Problem, SearchError, SolutionOf,
    Workspace,
};

/// An [`Engine`] chosen by name, with its default settings. For optimisers and for settings, see
/// [`Engine::boxed`].
///
/// ```
/// use statewalk::Algorithm;
///
/// assert_eq!("ida".parse(), Ok(Algorithm::IdaStar));
/// assert_eq!(Algorithm::AStar.to_string(), "astar");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Algorithm {
    /// [`Bfs`], named `bfs`.
    Bfs,
    /// [`Dfs`], named `dfs`.
    Dfs,
    /// [`Greedy`], named `greedy`.
    Greedy,
    /// [`AStar`], named `astar`.
    AStar,
    /// [`IdaStar`], named `ida`.
    IdaStar,
}

impl Algorithm {
    /// Every algorithm.
    pub const ALL: &'static [Self] =
        &[Self::Bfs, Self::Dfs, Self::Greedy, Self::AStar, Self::IdaStar];

    fn name(self) -> &'static str {
        match self {
            Self::Bfs => "bfs",
            Self::Dfs => "dfs",
            Self::Greedy => "greedy",
            Self::AStar => "astar",
            Self::IdaStar => "ida",
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is no [`Algorithm`]'s.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseAlgorithmError(String);

impl fmt::Display for ParseAlgorithmError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no engine is called {:?}: choose bfs, dfs, greedy, astar or ida", self.0)
    }
}

impl Error for ParseAlgorithmError {}

/// Takes the names in either letter case, and also `a*`, `ida*`, `ida-star` and the like.
impl FromStr for Algorithm {
    type Err = ParseAlgorithmError;

    fn from_str(text: &str) -> Result<Self, ParseAlgorithmError> {
        let name = text.trim().to_ascii_lowercase().replace('*', "star").replace(['-', '_'], "");
        let name = if name == "idastar" { "ida" } else { &name };
        let known = Self::ALL.iter().copied().find(|algorithm| algorithm.name() == name);
        known.ok_or_else(|| ParseAlgorithmError(text.to_owned()))
    }
}

impl<P: Problem> Engine<P> for Algorithm {}

impl<P: Problem> Start<P> for Algorithm {
    type Run = AnyRun<P>;

    fn start(&self, setup: Setup<'_, P>) -> AnyRun<P> {
        match self {
            Self::Bfs => AnyRun::Bfs(Bfs::new().start(setup)),
            Self::Dfs => AnyRun::Dfs(Dfs::new().start(setup)),
            Self::Greedy => AnyRun::BestFirst(Greedy::new().start(setup)),
            Self::AStar => AnyRun::BestFirst(AStar::new().start(setup)),
            Self::IdaStar => AnyRun::IdaStar(IdaStar::new().start(setup)),
        }
    }
}

pub enum AnyRun<P: Problem> {
    Bfs(BfsRun<P>),
    Dfs(DfsRun<P>),
    BestFirst(BestFirst<P>),
    IdaStar(IdaStarRun<P>),
}

macro_rules! with_run {
    ($any:expr, $run:ident => $call:expr) => {
        match $any {
            AnyRun::Bfs($run) => $call,
            AnyRun::Dfs($run) => $call,
            AnyRun::BestFirst($run) => $call,
            AnyRun::IdaStar($run) => $call,
        }
    };
}

impl<P: Problem> Run<P> for AnyRun<P> {
    fn advance(
        &mut self,
        problem: &P,
        meter: &mut Meter,
        want: Want,
    ) -> Result<Reached, ErrorKind> {
        with_run!(self, run => run.advance(problem, meter, want))
    }

    fn solution(&self, problem: &P) -> Result<SolutionOf<P>, SearchError> {
        with_run!(self, run => run.solution(problem))
    }

    fn closest(&self, problem: &P) -> Option<SolutionOf<P>> {
        with_run!(self, run => run.closest(problem))
    }

    fn lower_bound(&self, problem: &P) -> Option<P::Cost> {
        with_run!(self, run => run.lower_bound(problem))
    }

    fn shrink(&mut self, problem: &P, meter: &mut Meter) {
        with_run!(self, run => run.shrink(problem, meter));
    }

    fn recycle(self, workspace: &mut Workspace<P::State, P::Cost>) {
        with_run!(self, run => run.recycle(workspace));
    }
}
