//! Follows best play from a position whose score is known.

use super::probe::Prober;
use super::score::{Score, delayed};
use super::turn::Horizon;
use crate::ErrorKind;
use crate::game::Game;
use crate::store::{Budgeted, PathSet, hash_state};

/// Pushes moves that keep `score`, starting with `first`, until the game ends, a position repeats
/// or a guess reaches its horizon.
pub(super) fn follow<G: Game>(
    prober: &mut Prober<'_, G>,
    state: &G::State,
    first: &G::Action,
    mut score: Score,
    mut horizon: Horizon,
    line: &mut Vec<G::Action>,
) -> Result<(), ErrorKind> {
    let game = prober.game;
    let (mut state, mut action) = (state.clone(), first.clone());
    let (mut seen, mut on_line) = (Vec::new(), PathSet::default());
    let mut is_new = |state: &G::State, prober: &mut Prober<'_, G>| {
        on_line.make_room(seen.len(), |ply| hash_state(&seen[ply]), prober.meter)?;
        let is_new = on_line.enter(seen.len(), hash_state(state), |ply| seen[ply] == *state);
        seen.push_within(state.clone(), prober.meter)?;
        Ok(is_new && prober.earlier != Some(state))
    };
    is_new(&state, prober)?;
    loop {
        let next = game.apply(&state, &action);
        line.push(action);
        if game.outcome(&next).is_some() || (game.can_repeat() && !is_new(&next, prober)?) {
            return Ok(());
        }
        let sign = if game.to_move(&next) == game.to_move(&state) { 1 } else { -1 };
        (state, score) = (next, sign * delayed(score, -1));
        horizon = match horizon {
            Horizon::Guess(..=1) => return Ok(()),
            Horizon::Prove(..=1) => return Err(ErrorKind::Pruned),
            Horizon::Guess(last) => Horizon::Guess(last - 1),
            Horizon::Prove(last) => Horizon::Prove(last - 1),
        };
        action = match prober.list(&state, 0)? {
            [only] => only.clone(),
            _ => prober.probe(&state, score, horizon)?.1.ok_or(ErrorKind::Pruned)?,
        };
    }
}
