//! The line of an edge, from the border of one box to the border of another.

use std::fmt::{self, Display, Formatter};

pub(super) type Point = (f64, f64);

/// Room for the tip of an arrow.
const CLEARANCE: f64 = 3.0;

/// A quadratic Bézier curve: start, control point, end. It displays as SVG path data.
pub(super) struct Curve([Point; 3]);

impl Curve {
    /// Joins boxes of `size` centred at `from` and `to`, with the control point `bend` to the side.
    #[inline]
    pub(super) fn between(from: Point, to: Point, bend: f64, size: Point) -> Self {
        if from == to {
            let (x, y) = (from.0 + size.0 / 2.0 + 1.0, from.1 + size.1 / 2.0);
            return Self([(x, y - 14.0), (x + 26.0, y + 4.0), (x + 1.0, y - 2.0)]);
        }
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        // A tree's edges use the gap between rows, or they would run through the siblings.
        if bend == 0.0 && dx.abs() > 2.0 * size.0 {
            let rise = (size.1 / 2.0 + CLEARANCE).copysign(dy);
            let (start, end) = ((from.0, from.1 + rise), (to.0, to.1 - rise));
            if dy != 0.0 {
                return Self([start, (to.0, (start.1 + end.1) / 2.0), end]);
            }
        }
        let scale = bend / (dx * dx + dy * dy).sqrt();
        let control = (from.0 + dx / 2.0 + dy * scale, from.1 + dy / 2.0 - dx * scale);
        Self([border(from, control, size), control, border(to, control, size)])
    }

    pub(super) fn reversed(&self) -> Self {
        Self([self.0[2], self.0[1], self.0[0]])
    }

    /// Where to centre `text` so that it stands next to the middle of the curve.
    #[inline]
    pub(super) fn beside(&self, text: &str) -> Point {
        let [start, control, end] = self.0;
        let x = (start.0 + 2.0 * control.0 + end.0) / 4.0;
        let y = (start.1 + 2.0 * control.1 + end.1) / 4.0;
        let (dx, dy) = (end.0 - start.0, end.1 - start.1);
        let is_straight = (control.0 - x).abs() + (control.1 - y).abs() < 0.5;
        let side = |outwards: f64| if is_straight { 1.0 } else { outwards.signum() };
        if dx.abs() > dy.abs() {
            (x, y + 3.5 - 8.5 * side(y - control.1))
        } else {
            (x + (5.0 + 3.0 * text.chars().count() as f64) * side(control.0 - x), y + 3.5)
        }
    }
}

/// Where the line from `centre` to `target` leaves the box.
#[inline]
fn border(centre: Point, target: Point, size: Point) -> Point {
    let (dx, dy) = (target.0 - centre.0, target.1 - centre.1);
    let reach = |size: f64, distance: f64| (size / 2.0 + CLEARANCE) / distance.abs();
    let scale = reach(size.0, dx).min(reach(size.1, dy));
    (centre.0 + dx * scale, centre.1 + dy * scale)
}

impl Display for Curve {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [(x0, y0), (x1, y1), (x2, y2)] = self.0;
        write!(f, "M{x0:.0} {y0:.0}Q{x1:.0} {y1:.0} {x2:.0} {y2:.0}")
    }
}
