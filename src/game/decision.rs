//! The move that a strategy chose, and what it found out.

use crate::Stats;

/// The move that a [`Strategy`](super::Strategy) chose, and what it proved.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Decision<A> {
    /// The chosen move comes first.
    pub(super) line: Vec<A>,
    pub(super) outcome: Option<i32>,
    pub(super) plies: Option<u32>,
    pub(super) estimate: Option<i32>,
    pub(super) depth: Option<u32>,
    pub(super) visits: Vec<(A, u64)>,
    #[cfg_attr(feature = "serde", serde(default = "Vec::new"))]
    pub(super) mean_results: Vec<(A, Option<f64>)>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) payoffs: Vec<f64>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) has_exact_payoffs: bool,
    pub(super) stats: Stats,
}

impl<A> Decision<A> {
    /// Returns a decision that proves nothing, for a strategy of your own. It takes a move, or an
    /// `Option` of one that is `None` when the game is over.
    #[must_use]
    pub fn new(action: impl Into<Option<A>>) -> Self {
        Self {
            line: action.into().into_iter().collect(),
            outcome: None,
            plies: None,
            estimate: None,
            depth: None,
            visits: Vec::new(),
            mean_results: Vec::new(),
            payoffs: Vec::new(),
            has_exact_payoffs: false,
            stats: Stats::default(),
        }
    }

    /// Adds a proved outcome for `First`, and the plies to it if they are known.
    #[must_use]
    pub fn with_outcome(self, outcome: i32, plies: impl Into<Option<u32>>) -> Self {
        Self { outcome: Some(outcome), plies: plies.into(), ..self }
    }

    /// Adds an estimate for `First`, and the depth that it rests on if there is one.
    #[must_use]
    pub fn with_estimate(self, estimate: i32, depth: impl Into<Option<u32>>) -> Self {
        Self { estimate: Some(estimate), depth: depth.into(), ..self }
    }

    /// Sets the moves that are expected after the chosen one.
    #[must_use]
    pub fn with_replies(mut self, replies: impl IntoIterator<Item = A>) -> Self {
        self.line.truncate(1);
        if !self.line.is_empty() {
            self.line.extend(replies);
        }
        self
    }

    /// Sets what each player of a [`StochasticGame`](super::StochasticGame) can expect.
    #[must_use]
    pub fn with_payoffs(self, payoffs: impl Into<Vec<f64>>) -> Self {
        Self { payoffs: payoffs.into(), has_exact_payoffs: false, ..self }
    }

    /// Sets the work done, as a [`Budget`](crate::Budget) counts it.
    #[must_use]
    pub fn with_stats(self, stats: Stats) -> Self {
        Self { stats, ..self }
    }

    /// Records each move with its playouts and their mean result.
    pub(super) fn set_samples(&mut self, samples: impl Iterator<Item = (A, u64, Option<f64>)>)
    where
        A: Clone,
    {
        let split = |(action, visits, mean): (A, _, _)| ((action.clone(), visits), (action, mean));
        (self.visits, self.mean_results) = samples.map(split).unzip();
    }

    /// Records a proof by an exact strategy.
    pub(super) fn set_proved(&mut self, outcome: i32, plies: u32) {
        (self.outcome, self.plies, self.depth) = (Some(outcome), Some(plies), Some(plies));
    }

    /// Returns the move. It is `None` only when the game is over, or chance is to move.
    #[must_use]
    pub fn action(&self) -> Option<&A> {
        self.line.first()
    }

    /// Returns the expected play by both sides, from the chosen move on. It is empty only when the
    /// game is over.
    #[must_use]
    pub fn line(&self) -> &[A] {
        &self.line
    }

    /// Returns the outcome for `First` under best play, once it is proved.
    #[must_use]
    pub fn outcome(&self) -> Option<i32> {
        self.outcome
    }

    /// Returns the value for `First` on the scale of [`Game::evaluate`](super::Game::evaluate), as
    /// far as the strategy looked ahead. A certain win is `i32::MAX`, a certain loss `i32::MIN` and
    /// a proved draw zero.
    ///
    /// It is `None` if nothing was proved or evaluated, as by the strategies that sample.
    #[must_use]
    pub fn estimate(&self) -> Option<i32> {
        match self.outcome {
            Some(1..) => Some(i32::MAX),
            Some(0) => Some(0),
            Some(..0) => Some(i32::MIN),
            None => self.estimate,
        }
    }

    /// Returns the number of moves until the game ends, once the outcome is proved. The winner
    /// hurries and the loser delays; for a draw it is the length of one drawn line.
    ///
    /// [`Mcts`](super::Mcts) does not look for the fastest win, and so tells this only of a win or
    /// a loss within two plies.
    #[must_use]
    pub fn plies(&self) -> Option<u32> {
        self.plies
    }

    /// Returns the plies that were searched in full, which the estimate rests on; after a proof,
    /// the plies to the end. It is `None` if no depth was finished, and from strategies that
    /// sample.
    #[must_use]
    pub fn depth(&self) -> Option<u32> {
        self.depth
    }

    /// Returns each legal move with the number of playouts through it, in the game's order. It is
    /// empty from strategies that do not sample.
    #[must_use]
    pub fn visits(&self) -> &[(A, u64)] {
        &self.visits
    }

    /// Returns each legal move with its mean result for the player who makes it, in the order of
    /// [`visits`](Self::visits). A move that was not tried has none.
    ///
    /// In a [`Game`](super::Game) it runs from -1 for a loss to 1 for a win, and a proved move has
    /// its proved result. In a [`StochasticGame`](super::StochasticGame) it is the expected payoff.
    /// It is empty from the strategies that search a `Game` exactly.
    #[must_use]
    pub fn mean_results(&self) -> &[(A, Option<f64>)] {
        &self.mean_results
    }

    /// Returns what each player of a [`StochasticGame`](super::StochasticGame) can expect after the
    /// chosen move. It is empty for a [`Game`](super::Game).
    #[must_use]
    pub fn payoffs(&self) -> &[f64] {
        &self.payoffs
    }

    /// Tells whether the outcome or the payoffs rest on no estimate and no sample.
    #[must_use]
    pub fn is_exact(&self) -> bool {
        self.outcome.is_some() || self.has_exact_payoffs
    }

    /// Returns the work done for this decision.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.stats
    }
}
