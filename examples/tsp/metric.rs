//! TSPLIB's rules for the distance between two points.

/// The third coordinate is zero in the plane.
pub type Point = [f64; 3];

/// A distance, and how it is made a whole number.
#[derive(Clone, Copy)]
pub struct Metric {
    exact: fn(Point, Point) -> f64,
    pub round: fn(f64) -> f64,
    /// The number of coordinates.
    pub axes: usize,
}

/// Cities that are given as points.
pub struct Map {
    pub points: Vec<Point>,
    pub metric: Metric,
}

impl Map {
    /// The distance before rounding.
    pub fn distance(&self, from: usize, to: usize) -> f64 {
        (self.metric.exact)(self.points[from], self.points[to])
    }
}

/// Returns the rule of an `EDGE_WEIGHT_TYPE`.
pub fn named(name: &str) -> Option<Metric> {
    let axes = if name.ends_with("3D") { 3 } else { 2 };
    let metric =
        |exact: fn(Point, Point) -> f64, round: fn(f64) -> f64| Some(Metric { exact, round, axes });
    match name {
        "EUC_2D" | "EUC_3D" => metric(|a, b| squared(a, b).sqrt(), f64::round),
        "MAN_2D" | "MAN_3D" => metric(|a, b| gaps(a, b).sum(), f64::round),
        "MAX_2D" | "MAX_3D" => metric(|a, b| gaps(a, b).fold(0.0, f64::max), f64::round),
        "CEIL_2D" => metric(|a, b| squared(a, b).sqrt(), f64::ceil),
        "ATT" => metric(|a, b| (squared(a, b) / 10.0).sqrt(), f64::ceil),
        "GEO" => metric(kilometres, |distance| (distance + 1.0).trunc()),
        _ => None,
    }
}

fn gaps(a: Point, b: Point) -> impl Iterator<Item = f64> {
    a.into_iter().zip(b).map(|(a, b)| (a - b).abs())
}

fn squared(a: Point, b: Point) -> f64 {
    gaps(a, b).map(|gap| gap * gap).sum()
}

/// The points are latitude and longitude, each as degrees.minutes.
fn kilometres(a: Point, b: Point) -> f64 {
    #[expect(clippy::approx_constant, reason = "the published optima rest on this value")]
    const PI: f64 = 3.141592;
    const EARTH_RADIUS: f64 = 6378.388;
    let radians = |angle: f64| PI * (angle.trunc() + 5.0 * angle.fract() / 3.0) / 180.0;
    let (a, b) = (a.map(radians), b.map(radians));
    let across = (a[1] - b[1]).cos();
    let cosine = (1.0 + across) * (a[0] - b[0]).cos() - (1.0 - across) * (a[0] + b[0]).cos();
    EARTH_RADIUS * (0.5 * cosine).clamp(-1.0, 1.0).acos()
}
