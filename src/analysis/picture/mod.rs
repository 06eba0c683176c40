//! Pictures of small searches: a [`Recording`] is made while an engine runs, and a [`Picture`]
//! writes it as SVG or DOT.

mod curve;
mod dot;
mod frame;
mod layout;
mod panel;
mod recorder;
mod recording;
mod svg;
mod text;
mod trace;

use std::fmt::Display;
use std::hash::Hash;

use crate::Cost;
use panel::Panel;
pub use recording::{Recordable, Recording};

/// One or more recorded searches, ready to be written. Made by [`Recording::tree`] or
/// [`Recording::grid`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    panels: Vec<Panel>,
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Recording<S, A, C> {
    /// Draws each state below the one that it was reached from, with the text of `label`.
    pub fn tree<L: Display>(&self, label: impl FnMut(&S) -> L) -> Picture {
        Picture { panels: vec![Panel::new(self, label, None)] }
    }

    /// Draws each state in the column and row that `cell` gives it, with row numbers growing
    /// downwards. Empty rows and columns are closed up, and states of one cell stand side by side.
    pub fn grid<L: Display>(
        &self,
        label: impl FnMut(&S) -> L,
        mut cell: impl FnMut(&S) -> (i64, i64),
    ) -> Picture {
        let cells = self.trace.places.iter().map(|place| cell(&place.state)).collect();
        Picture { panels: vec![Panel::new(self, label, Some(cells))] }
    }
}

impl Picture {
    /// Writes `title` above the search, or above the last one if there are several.
    #[inline]
    pub fn title(mut self, title: &str) -> Self {
        if let Some(panel) = self.panels.last_mut() {
            panel.title = text::lines(title, text::CAPTION_COLUMNS);
        }
        self
    }

    /// Puts `right` beside this picture. Grids in one picture share their rows and columns.
    #[inline]
    pub fn beside(mut self, right: Self) -> Self {
        self.panels.extend(right.panels);
        self
    }

    /// Returns a complete SVG document. It has its own background, so it suits light and dark
    /// pages.
    #[must_use]
    #[inline]
    pub fn to_svg(&self) -> String {
        svg::Svg(&self.panels).to_string()
    }

    /// Returns a graph for Graphviz, which does its own layout.
    #[must_use]
    #[inline]
    pub fn to_dot(&self) -> String {
        dot::Dot(&self.panels).to_string()
    }
}
