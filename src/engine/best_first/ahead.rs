//! Joins the optional [`LookAhead`] stage to the loop.

use super::BestFirst;
use crate::engine::dominance_table::Pruning;
use crate::engine::expand::Expansion;
use crate::engine::look_ahead::LookAhead;
use crate::engine::ranking::Ranking;
use crate::engine::storage::Storage;
use crate::meter::Meter;
use crate::store::{General, Interrupt};
use crate::{ErrorKind, Problem};

impl<P: Problem, R: Ranking<P::Cost>, D: Pruning<P>> BestFirst<P, R, D> {
    #[inline(never)]
    pub(super) fn expand_looking_ahead(
        &mut self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let Storage { registry, open, children, look_ahead, .. } = &mut *self.storage;
        let expansion = Expansion { problem, registry, children, action: &mut self.action, meter };
        look_ahead.get_or_insert_with(LookAhead::new).expand(
            self.current,
            open,
            expansion,
            #[inline(always)]
            |child, meter| Self::priority(&self.ranking, &child.node, problem, meter),
        )
    }

    #[inline(never)]
    pub(super) fn relax_postponed(
        &mut self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), Interrupt> {
        let Storage { registry, open, look_ahead, .. } = &mut *self.storage;
        let Some(look_ahead) = look_ahead else { return Ok(()) };
        while let Some((child, priority)) = look_ahead.due(open) {
            let offer =
                Self::relax::<General>(child, |_| Some(*priority), registry, open, problem, meter)?;
            if let (Some(child), Some(offer)) = (look_ahead.take_due(), offer) {
                registry.accept(offer, child, meter);
            }
        }
        Ok(())
    }
}
