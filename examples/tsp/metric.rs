//! TSPLIB's rules for the distance between two points.

/// The third coordinate is zero in the plane.
pub type Point = [f64; 3];
pub type Metric = fn(Point, Point) -> f64;

/// Returns the rule of an `EDGE_WEIGHT_TYPE`, and the number of coordinates that it takes.
pub fn named(name: &str) -> Option<(Metric, usize)> {
    let metric: Metric = match name {
        "EUC_2D" | "EUC_3D" => |a, b| squared(a, b).sqrt().round(),
        "MAN_2D" | "MAN_3D" => |a, b| gaps(a, b).sum::<f64>().round(),
        "MAX_2D" | "MAX_3D" => |a, b| gaps(a, b).fold(0.0, f64::max).round(),
        "CEIL_2D" => |a, b| squared(a, b).sqrt().ceil(),
        "ATT" => |a, b| (squared(a, b) / 10.0).sqrt().ceil(),
        "GEO" => kilometres,
        _ => return None,
    };
    Some((metric, if name.ends_with("3D") { 3 } else { 2 }))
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
    (EARTH_RADIUS * (0.5 * cosine).clamp(-1.0, 1.0).acos() + 1.0).trunc()
}
