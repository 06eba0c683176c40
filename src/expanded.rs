//! An expansion, as an engine reports it to the problem.

/// It is `pub` only because a hidden method names it.
pub struct Expanded<'a, S, A, C> {
    pub(crate) state: &'a S,
    /// The cost of the path that the engine holds, if it counts costs.
    pub(crate) cost: Option<C>,
    /// The state before on that path. Few want it, so it is looked up only when asked for.
    pub(crate) parent: &'a dyn Fn() -> Option<&'a S>,
    /// The last action, if the steps come from `successors_after`.
    pub(crate) after: Option<&'a A>,
}
