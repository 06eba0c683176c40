//! What a vertex is to the paths through its strongly connected component.

#[derive(Clone, Copy, Default)]
pub(super) struct Role {
    pub(super) is_goal: bool,
    /// A path can enter its component here.
    pub(super) is_entry: bool,
    /// A path can leave its component here, or end.
    pub(super) is_exit: bool,
}
