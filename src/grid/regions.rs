//! Which cells can reach each other.
//!
//! A diagonal step needs both cells beside it open, so eight moves join no more than four do.

use super::geometry::{Cell, moved};
use super::terrain::Terrain;

const WALL: u32 = 0;

#[derive(Clone)]
pub(super) struct Regions {
    /// For each cell, as in [`Terrain::costs`].
    labels: Vec<u32>,
    /// For each label, the lowest label of its region.
    roots: Vec<u32>,
}

impl Regions {
    /// Labels each row's runs of open cells, and unites those that touch the row above.
    #[inline]
    pub(super) fn new(terrain: &Terrain) -> Self {
        let (costs, stride) = (&terrain.costs, terrain.stride());
        let (mut labels, mut roots) = (vec![WALL; costs.len()], vec![WALL]);
        let mut index = stride;
        while let Some(walls) = costs[index..].iter().position(|&cost| cost != 0) {
            let first = index + walls;
            index = first + costs[first..].iter().position(|&cost| cost == 0).unwrap_or(0);
            let (label, mut last) = (roots.len() as u32, WALL);
            roots.push(label);
            for &above in &labels[first - stride..index - stride] {
                if above != last && above != WALL {
                    let (ours, theirs) = (find(&mut roots, label), find(&mut roots, above));
                    roots[ours.max(theirs) as usize] = ours.min(theirs);
                    last = above;
                }
            }
            labels[first..index].fill(label);
        }
        for label in 0..roots.len() {
            roots[label] = roots[roots[label] as usize];
        }
        Self { labels, roots }
    }

    /// A number that the cells of one region share. Walls have one of their own.
    #[inline]
    pub(super) fn of(&self, terrain: &Terrain, cell: Cell) -> u32 {
        self.roots[self.labels[terrain.index(cell)] as usize]
    }

    /// Follows the opening or closing of `cell`, if its neighbours show that no region is split or
    /// joined. It tells whether they do.
    #[inline]
    pub(super) fn update(&mut self, terrain: &Terrain, cell: Cell) -> bool {
        let ring = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
        let ring = ring.map(|step| self.of(terrain, moved(cell, step, 1)));
        let mut sides = (0..8).step_by(2).filter(|&side| ring[side] != WALL);
        if terrain.is_open(cell) {
            let Some(first) = sides.next() else { return false };
            self.labels[terrain.index(cell)] = ring[first];
            return sides.all(|side| ring[side] == ring[first]);
        }
        self.labels[terrain.index(cell)] = WALL;
        sides.filter(|side| ring[side + 1] == WALL || ring[(side + 2) % 8] == WALL).count() <= 1
    }

    /// A cell of the region that has the most.
    #[inline]
    pub(super) fn in_largest(&self, terrain: &Terrain) -> Option<Cell> {
        let mut sizes = vec![0_u32; self.roots.len()];
        self.labels.iter().for_each(|&label| sizes[self.roots[label as usize] as usize] += 1);
        let largest =
            (1..sizes.len()).filter(|&root| sizes[root] > 0).max_by_key(|&root| sizes[root])?;
        let index =
            self.labels.iter().position(|&label| self.roots[label as usize] as usize == largest)?;
        Some(((index % terrain.stride()) as i32 - 1, (index / terrain.stride()) as i32 - 1))
    }

    /// The cell of `from`'s region that is nearest to `to` as the crow flies.
    #[inline]
    pub(super) fn nearest(&self, terrain: &Terrain, from: Cell, to: Cell) -> Cell {
        let (right, bottom, region) =
            (terrain.width - 1, terrain.height - 1, self.of(terrain, from));
        let squared = |(x, y): Cell| {
            u128::from(x.abs_diff(to.0)).pow(2) + u128::from(y.abs_diff(to.1)).pow(2)
        };
        let (x, y) = (to.0.clamp(0, right), to.1.clamp(0, bottom));
        let mut best = from;
        // It looks at ever larger squares around the place where the map comes nearest.
        for radius in 0..=right.max(bottom) {
            if squared((x, y)) + (radius as u128).pow(2) >= squared(best) {
                break;
            }
            let rows =
                [y - radius, y + radius].into_iter().filter(|row| (0..=bottom).contains(row));
            let columns =
                [x - radius, x + radius].into_iter().filter(|column| (0..=right).contains(column));
            let (across, down) = (
                (x - radius).max(0)..=(x + radius).min(right),
                (y - radius).max(0)..=(y + radius).min(bottom),
            );
            let edge = rows
                .flat_map(|y| across.clone().map(move |x| (x, y)))
                .chain(columns.flat_map(|x| down.clone().map(move |y| (x, y))));
            for cell in edge {
                if self.of(terrain, cell) == region && squared(cell) < squared(best) {
                    best = cell;
                }
            }
        }
        best
    }
}

/// Finds the root of a disjoint set, and halves the path to it.
#[inline]
fn find(parents: &mut [u32], mut label: u32) -> u32 {
    while parents[label as usize] != label {
        parents[label as usize] = parents[parents[label as usize] as usize];
        label = parents[label as usize];
    }
    label
}
