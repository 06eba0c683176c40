//! Fills a reused list with a position's moves, and books its growth.

use crate::ErrorKind;
use crate::game::Game;
use crate::game::strategy::list_actions;
use crate::limits::Meter;
use crate::store::Budgeted;

/// Lists the promising moves, or else all. That is one expansion.
#[inline(always)]
pub(super) fn expand<G: Game>(
    game: &G,
    state: &G::State,
    actions: &mut Vec<G::Action>,
    meter: &mut Meter,
) -> Result<(), ErrorKind> {
    meter.check_limits()?;
    meter.counts.expanded += 1;
    refill(actions, meter, |actions, meter| {
        game.promising_actions(state, actions);
        if actions.is_empty() { list_actions(game, state, actions, meter) } else { Ok(()) }
    })
}

#[inline(always)]
pub(super) fn refill<A>(
    actions: &mut Vec<A>,
    meter: &mut Meter,
    fill: impl FnOnce(&mut Vec<A>, &mut Meter) -> Result<(), ErrorKind>,
) -> Result<(), ErrorKind> {
    actions.clear();
    // The game's own pushes would abort if the system refused memory.
    actions.make_room(1, &mut meter.memory)?;
    let booked = actions.bytes();
    fill(actions, meter)?;
    // A list that is over the limit is dropped, so that all that is kept is booked.
    meter.memory.claim(actions.bytes().saturating_sub(booked)).inspect_err(|_| {
        meter.memory.release(booked);
        *actions = Vec::new();
    })
}
