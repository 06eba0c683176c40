//! Expressions in postfix form, so that nothing recurses on their length.

use super::linear::Linear;

#[derive(Clone, Copy, Debug)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    /// `left * scale + right`: joins the parts of a word too long for one [`Linear`].
    Join(i64),
}

/// A kind of number that expressions are evaluated in.
pub trait Value {
    fn apply(self, operator: Operator, right: Self) -> Self;
}

#[derive(Clone, Debug, Default)]
pub struct Expression {
    /// `None` takes the next leaf.
    steps: Vec<Option<Operator>>,
    leaves: Vec<Linear>,
}

impl Expression {
    #[inline]
    pub fn push(&mut self, leaf: Linear) {
        self.steps.push(None);
        self.leaves.push(leaf);
    }

    /// Combines the last two operands, into one leaf if the result is linear.
    #[inline]
    pub fn apply(&mut self, operator: Operator) {
        if let ([.., None, None], [.., left, right]) = (&self.steps[..], &self.leaves[..])
            && let Some(folded) = fold(left, operator, right)
        {
            self.steps.truncate(self.steps.len() - 2);
            self.leaves.truncate(self.leaves.len() - 2);
            self.push(folded);
        } else {
            self.steps.push(Some(operator));
        }
    }

    #[inline]
    pub fn minus(&self, other: &Self) -> Self {
        let mut difference = self.clone();
        difference.steps.extend_from_slice(&other.steps);
        difference.leaves.extend_from_slice(&other.leaves);
        difference.apply(Operator::Subtract);
        difference
    }

    pub fn leaves(&self) -> &[Linear] {
        &self.leaves
    }

    pub fn as_linear(&self) -> Option<&Linear> {
        self.leaves.first().filter(|_| self.leaves.len() == 1)
    }

    /// Returns a bit for each letter that the value depends on.
    pub fn letters(&self) -> u64 {
        self.leaves.iter().fold(0, |set, leaf| set | leaf.letters())
    }

    /// Evaluates the expression, given a value for each leaf in turn.
    #[inline]
    pub fn evaluate<V: Value>(&self, mut leaves: impl Iterator<Item = V>) -> V {
        let mut next_leaf = || leaves.next().expect("a value for each leaf");
        let mut top = next_leaf();
        let mut below = Vec::new();
        let mut steps = self.steps[1..].iter().peekable();
        while let Some(step) = steps.next() {
            top = if let Some(operator) = *step {
                V::apply(below.pop().expect("a left operand"), operator, top)
            } else if let Some(&Some(operator)) = steps.next_if(|step| step.is_some()) {
                // Most expressions lean left, and so never allocate.
                top.apply(operator, next_leaf())
            } else {
                below.push(top);
                next_leaf()
            };
        }
        top
    }
}

#[inline]
fn fold(left: &Linear, operator: Operator, right: &Linear) -> Option<Linear> {
    match operator {
        Operator::Add => left.plus(1, right),
        Operator::Subtract => left.plus(-1, right),
        Operator::Join(scale) => right.plus(scale.into(), left),
        Operator::Multiply => match left.as_constant() {
            Some(factor) => Linear::default().plus(factor, right),
            None => Linear::default().plus(right.as_constant()?, left),
        },
        Operator::Divide | Operator::Power => None,
    }
}
