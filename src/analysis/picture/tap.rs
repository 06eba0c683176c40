//! The wrapper that an engine searches in place of the user's problem.
//!
//! Each state carries the number of the step that made it, so an expansion tells by which path
//! the engine came.

use std::error::Error;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::store::FastMap;
use crate::{Cost, Dominance, Problem, Reversible, Sink, Successors};

/// A step's position on the tape, counted from one.
pub(super) type Tag = u32;
pub(super) const START: Tag = 0;
const UNTAGGED: Tag = Tag::MAX;
const GOAL: Tag = UNTAGGED - 1;

/// A state and its tag, which `Eq` and `Hash` ignore.
#[derive(Clone, Debug)]
pub struct Tagged<S> {
    pub(super) state: S,
    pub(super) tag: Tag,
}

impl<S: PartialEq> PartialEq for Tagged<S> {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl<S: Eq> Eq for Tagged<S> {}

impl<S: Hash> Hash for Tagged<S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}

/// One call of `successors` or `predecessors`.
pub(super) struct Call<S> {
    /// Its state, if that is a goal from which the search goes backwards.
    pub(super) root: Option<S>,
    pub(super) tag: Tag,
    /// Where its steps are on the tape.
    pub(super) steps: Range<usize>,
    /// How many more did not fit.
    pub(super) lost: u64,
}

pub(super) struct Tape<A, S, C> {
    pub(super) steps: Vec<(A, S, C)>,
    pub(super) heard: Option<Call<S>>,
    latest_steps: FastMap<Tag, Range<usize>>,
    room: usize,
}

/// A problem that is being recorded. It is `pub` only because it seals `Recordable`.
pub struct Tap<P: Problem> {
    pub(super) problem: P,
    tape: Mutex<Tape<P::Action, P::State, P::Cost>>,
    is_listening: AtomicBool,
    /// Set by a taped call, as a cancel flag that stops the engine right after it.
    pub(super) brake: Arc<AtomicBool>,
    sought: AtomicU32,
}

impl<P: Problem> Tap<P> {
    pub(super) fn new(problem: P, room: usize) -> Self {
        let tape = Tape { steps: Vec::new(), heard: None, latest_steps: Default::default(), room };
        Self {
            problem,
            tape: tape.into(),
            is_listening: false.into(),
            brake: Arc::default(),
            sought: UNTAGGED.into(),
        }
    }

    pub(super) fn tape(&self) -> MutexGuard<'_, Tape<P::Action, P::State, P::Cost>> {
        self.tape.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Has the next call of `successors` taped, or not.
    pub(super) fn listen(&self, is_listening: bool) {
        self.brake.store(false, Relaxed);
        self.is_listening.store(is_listening, Relaxed);
    }

    /// Runs `ask` while the state tagged `tag` is the only one that looks close to a goal.
    /// Meanwhile steps come from the tape, so a slow problem is not called.
    pub(super) fn seeking<T>(&self, tag: Tag, ask: impl FnOnce() -> T) -> T {
        self.sought.store(tag, Relaxed);
        let answer = ask();
        self.sought.store(UNTAGGED, Relaxed);
        answer
    }

    fn relay<O: Successors<Self>>(
        &self,
        from: &Tagged<P::State>,
        out: &mut O,
        generate: impl FnOnce(&mut Relay<'_, O, P::Action, P::State, P::Cost>),
    ) {
        if self.sought.load(Relaxed) != UNTAGGED {
            let tape = self.tape();
            let steps = tape.latest_steps.get(&from.tag).cloned().unwrap_or_default();
            for (action, state, cost) in tape.steps[steps].iter().cloned() {
                out.push(action, Tagged { state, tag: UNTAGGED }, cost);
            }
        } else if self.is_listening.load(Relaxed) && self.is_listening.swap(false, Relaxed) {
            let mut tape = self.tape();
            let first = tape.steps.len();
            let mut relay = Relay { out, tape: Some(&mut tape), lost: 0 };
            generate(&mut relay);
            let (lost, steps) = (relay.lost, first..tape.steps.len());
            tape.latest_steps.insert(from.tag, steps.clone());
            let root = (from.tag == GOAL).then(|| from.state.clone());
            self.brake.store(true, Relaxed);
            tape.heard = Some(Call { root, tag: from.tag, steps, lost });
        } else {
            generate(&mut Relay { out, tape: None, lost: 0 });
        }
    }
}

#[diagnostic::do_not_recommend]
impl<P: Problem> Problem for Tap<P> {
    type State = Tagged<P::State>;
    type Action = P::Action;
    type Cost = P::Cost;

    fn initial(&self) -> Self::State {
        Tagged { state: self.problem.initial(), tag: START }
    }

    fn successors(&self, from: &Self::State, out: &mut impl Successors<Self>) {
        self.relay(from, out, |out| self.problem.successors(&from.state, out));
    }

    fn successors_after(
        &self,
        from: &Self::State,
        last: &P::Action,
        out: &mut impl Successors<Self>,
    ) {
        self.relay(from, out, |out| self.problem.successors_after(&from.state, last, out));
    }

    fn is_goal(&self, tagged: &Self::State) -> bool {
        self.problem.is_goal(&tagged.state)
    }

    fn heuristic(&self, tagged: &Self::State) -> P::Cost {
        match self.sought.load(Relaxed) {
            UNTAGGED => self.problem.heuristic(&tagged.state),
            sought if sought == tagged.tag => P::Cost::ZERO,
            _ => P::Cost::MAX,
        }
    }

    fn heuristic_after(
        &self,
        parent: &Self::State,
        estimate: P::Cost,
        action: &P::Action,
        tagged: &Self::State,
    ) -> P::Cost {
        self.problem.heuristic_after(&parent.state, estimate, action, &tagged.state)
    }

    fn is_tree(&self) -> bool {
        self.problem.is_tree()
    }

    fn state_index(&self, tagged: &Self::State) -> Option<usize> {
        self.problem.state_index(&tagged.state)
    }

    fn heap_bytes(&self, tagged: &Self::State) -> usize {
        self.problem.heap_bytes(&tagged.state)
    }
}

#[diagnostic::do_not_recommend]
impl<P: Dominance> Dominance for Tap<P> {
    type Group = P::Group;

    fn group(&self, tagged: &Self::State) -> P::Group {
        self.problem.group(&tagged.state)
    }

    fn dominates(&self, better: &Self::State, worse: &Self::State) -> bool {
        self.problem.dominates(&better.state, &worse.state)
    }

    fn usage(&self, tagged: &Self::State) -> Option<u64> {
        self.problem.usage(&tagged.state)
    }
}

#[diagnostic::do_not_recommend]
impl<P: Reversible> Reversible for Tap<P> {
    fn goals(&self) -> Vec<Self::State> {
        self.problem.goals().into_iter().map(|state| Tagged { state, tag: GOAL }).collect()
    }

    fn predecessors(&self, to: &Self::State, out: &mut impl Successors<Self>) {
        self.relay(to, out, |out| self.problem.predecessors(&to.state, out));
    }
}

/// Tags each step on its way to the engine's sink.
struct Relay<'a, O, A, S, C> {
    out: &'a mut O,
    tape: Option<&'a mut Tape<A, S, C>>,
    lost: u64,
}

impl<O: Sink<A, Tagged<S>, C>, A: Clone, S: Clone, C: Cost> Sink<A, S, C>
    for Relay<'_, O, A, S, C>
{
    fn push(&mut self, action: A, state: S, cost: C) {
        let mut tag = UNTAGGED;
        match &mut self.tape {
            Some(tape) if tape.steps.len() < tape.room => {
                tape.steps.push((action.clone(), state.clone(), cost));
                tag = tape.steps.len() as Tag;
            }
            _ => self.lost += 1,
        }
        self.out.push(action, Tagged { state, tag }, cost);
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.out.fail(error);
    }
}
