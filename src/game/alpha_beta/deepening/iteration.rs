//! One iteration of the deepening: aspiration windows around the expected score.

use super::ordering::CutOffs;
use super::pvs::Pvs;
use super::transpositions::Transpositions;
use crate::game::Game;
use crate::game::alpha_beta::root::Root;
use crate::game::alpha_beta::score::{INFINITY, Score, Window, is_decisive};
use crate::game::alpha_beta::stop::Stop;
use crate::limits::Meter;

const WINDOW_GROWTH: Score = 4;
const MOST_NARROW_WINDOWS: u32 = 3;

pub(in super::super) struct Iteration<'a, G: Game> {
    pub(super) root: &'a Root<'a, G>,
    /// If there are any, the root has only these moves, and the first of the best is chosen.
    pub(super) moves: &'a [G::Action],
    pub(super) last_best: Option<&'a G::Action>,
    pub(super) depth: u32,
    /// The expected score, and how far off it may well be.
    pub(super) aspiration: Option<(Score, Score)>,
    /// The last iteration took long enough to pay for threads.
    #[cfg_attr(not(feature = "parallel"), expect(dead_code))]
    pub(super) is_long: bool,
}

/// The score, and the principal variation. After a stop, the line is the best found, if any.
pub(in super::super) type Searched<A> = (Result<Score, Stop>, Vec<A>);

impl<G: Game> Iteration<'_, G> {
    pub(in super::super) fn run(
        &self,
        table: impl Transpositions<G>,
        cut_offs: &mut CutOffs<G::Action>,
        meter: &mut Meter,
    ) -> Searched<G::Action> {
        let (mut pvs, mut line) = (Pvs::new(self.root, table, cut_offs, meter), Vec::new());
        let (mut window, mut margin, mut failures) =
            (Window { alpha: -INFINITY, beta: INFINITY }, 0, 0);
        if let Some((score, error)) = self.aspiration {
            (window, margin) = (Window { alpha: score - error, beta: score + error }, error);
        }
        let score = loop {
            let last_best = line.first().or(self.last_best);
            let searched = pvs.search(self.moves, last_best, window, self.depth);
            let found = pvs.principal_variation();
            if !found.is_empty() {
                line = found;
            }
            let Ok(score) = searched else { break searched };
            (margin, failures) = (margin * WINDOW_GROWTH, failures + 1);
            let is_narrow = failures < MOST_NARROW_WINDOWS && !is_decisive(score);
            if score <= window.alpha {
                window = Window {
                    alpha: if is_narrow { score - margin } else { -INFINITY },
                    beta: window.beta.min(score + 1),
                };
            } else if score >= window.beta {
                window = Window {
                    alpha: window.alpha.max(score - 1),
                    beta: if is_narrow { score + margin } else { INFINITY },
                };
            } else {
                break searched;
            }
            // Reductions and repetitions can make one search contradict another.
            if failures > MOST_NARROW_WINDOWS {
                window = Window { alpha: -INFINITY, beta: INFINITY };
            }
        };
        pvs.free();
        (score, line)
    }
}
