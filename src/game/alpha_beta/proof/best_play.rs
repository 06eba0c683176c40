//! Follows best play from a position whose score is proved.

use super::probe::Prover;
use crate::game::Game;
use crate::game::alpha_beta::score::{Score, delayed};
use crate::game::alpha_beta::stop::Stop;
use crate::game::repetitions::Repetitions;
use crate::store::{Budgeted, hash_state};

/// Adds moves that keep `score` to `line`, which holds the first, until the game ends or a position
/// repeats.
pub(super) fn follow<G: Game>(
    prover: &mut Prover<'_, G>,
    root: &G::State,
    score: Score,
    line: &mut Vec<G::Action>,
) -> Result<(), Stop> {
    let (mut states, mut repetitions) = (Vec::new(), Repetitions::new(prover.history));
    let followed =
        follow_through(prover, (root.clone(), score), line, &mut states, &mut repetitions);
    states.free(&mut prover.meter.memory);
    repetitions.free(prover.meter);
    followed
}

fn follow_through<G: Game>(
    prover: &mut Prover<'_, G>,
    (mut state, mut score): (G::State, Score),
    line: &mut Vec<G::Action>,
    states: &mut Vec<G::State>,
    repetitions: &mut Repetitions<'_, G::State>,
) -> Result<(), Stop> {
    let game = prover.game;
    for ply in 0.. {
        if game.can_repeat() {
            let earlier = |ply: usize| &states[ply];
            if repetitions.enter(&state, hash_state(&state), ply, earlier, prover.meter)?.is_some()
            {
                break;
            }
            states.push_within(state.clone(), &mut prover.meter.memory)?;
        }
        if ply > 0 {
            prover.max_depth =
                Some(prover.max_depth - 1).filter(|&left| left > 0).ok_or(Stop::TooDeep)?;
            prover.first_ply = prover.first_ply.map(|first| first + 1);
            line.push(match prover.list(&state)? {
                [only] => only.clone(),
                _ => prover.probe(&state, &[], score)?.1.ok_or(Stop::TooDeep)?,
            });
        }
        let next = game.apply(&state, &line[ply]);
        if game.outcome(&next).is_some() {
            break;
        }
        let sign = if game.to_move(&next) == game.to_move(&state) { 1 } else { -1 };
        (state, score) = (next, sign * delayed(score, -1));
    }
    Ok(())
}
