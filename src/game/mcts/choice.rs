//! Reads the decision off the trees.

use super::edge::{Edge, best_move};
use super::tree::Tree;
use crate::game::{Decision, Game};

/// An immediate win is never overlooked, so an ending this near cannot come faster.
const MOST_CERTAIN_PLIES: u32 = 2;

/// Adds up the visits of each move, and takes any tree's proof of it. Returns `None` if a limit
/// came before any root was expanded.
pub(super) fn choose<G: Game>(game: &G, trees: &[Tree<G>]) -> Option<Decision<G::Action>> {
    let moves = trees.iter().map(Tree::root_edges).find(|edges| !edges.is_empty())?;
    let all_of = |place: usize| {
        trees.iter().filter_map(move |tree| Some((tree, tree.root_edges().get(place)?)))
    };
    let best_known = |place: usize| {
        let knowledge = |edge: &Edge<G::Action>| (edge.proof.is_some(), edge.tally.playouts);
        all_of(place).max_by_key(|(_, edge)| knowledge(edge))
    };
    let merge = |place: usize| {
        let tally = all_of(place).map(|(_, edge)| edge.tally).sum();
        Some(Edge { tally, ..best_known(place)?.1.clone() })
    };
    let moves: Vec<_> = (0..moves.len()).map(merge).collect::<Option<_>>()?;
    let proofs = trees.iter().filter_map(|tree| tree.proof(game));
    let proof = proofs.max_by_key(|(proof, _)| proof.is_exact);
    let place = proof
        .filter(|(proof, _)| proof.ending.outcome != 0)
        .map(|(_, place)| place)
        .or_else(|| best_move(&moves))?;

    let mut decision = Decision::new(None);
    decision.line = best_known(place)?.0.line(place);
    decision.set_samples(moves.into_iter().map(|edge| {
        let result = edge.proved_sign().map(|sign| sign as f64).or(edge.tally.result());
        (edge.action, edge.tally.playouts, result)
    }));
    let Some((proof, _)) = proof else { return Some(decision) };
    let (outcome, plies) = (proof.ending.outcome, proof.ending.plies);
    Some(match proof.is_exact {
        true => decision
            .with_outcome(outcome, (outcome != 0 && plies <= MOST_CERTAIN_PLIES).then_some(plies)),
        false => decision.with_estimate(if outcome > 0 { i32::MAX } else { i32::MIN }, None),
    })
}
