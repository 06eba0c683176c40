//! The problem: deal players into teams, with the least gap between the highest and lowest total.

use num_integer::gcd;
use statewalk::{Problem, Successors};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Team {
    total: i64,
    vacancies: usize,
}

pub struct Split {
    /// From the highest down, which is the order that players are dealt in.
    ratings: Vec<i64>,
    /// `sums[n]` is the total of the first `n` ratings.
    sums: Vec<i64>,
    teams: usize,
    /// Every total is a multiple of this.
    step: i64,
    /// Only splits with a smaller gap are wanted.
    known_gap: i64,
}

impl Split {
    pub fn new(ratings: Vec<i64>, teams: usize, known_gap: i64) -> Self {
        let mut sums = vec![0];
        ratings.iter().for_each(|rating| sums.push(sums[sums.len() - 1] + rating));
        let step = ratings.iter().fold(0, |step, &rating| gcd(step, rating)).max(1);
        Self { ratings, sums, teams, step, known_gap }
    }

    /// Returns the players of each team, as indexes into the ratings.
    pub fn members(&self, actions: &[usize]) -> Vec<Vec<usize>> {
        let mut teams: Vec<_> = self.initial().into_iter().map(|team| (team, Vec::new())).collect();
        for (player, &index) in actions.iter().enumerate() {
            teams[index].0 = self.join(teams[index].0, player);
            teams[index].1.push(player);
            teams.sort_by_key(|&(team, _)| team);
        }
        teams.into_iter().map(|(_, members)| members).collect()
    }

    fn join(&self, team: Team, player: usize) -> Team {
        Team { total: team.total + self.ratings[player], vacancies: team.vacancies - 1 }
    }

    fn dealt(&self, teams: &[Team]) -> usize {
        self.ratings.len() - teams.iter().map(|team| team.vacancies).sum::<usize>()
    }

    /// The least gap that `teams` could end with. It is exact once they are full.
    fn least_gap(&self, teams: &[Team]) -> i64 {
        let (next, end) = (self.dealt(teams), self.ratings.len());
        let (steps, count) = (self.sums[end] / self.step, self.teams as i64);
        // Some team ends at or below the mean, and some team at or above it.
        let mut lowest = steps.div_euclid(count) * self.step;
        let mut highest = (steps + count - 1).div_euclid(count) * self.step;
        for Team { total, vacancies } in teams {
            lowest = lowest.min(total + (self.sums[next + vacancies] - self.sums[next]));
            highest = highest.max(total + (self.sums[end] - self.sums[end - vacancies]));
        }
        highest - lowest
    }
}

impl Problem for Split {
    type State = Vec<Team>; // sorted, since it does not matter which team is which
    type Action = usize; // the team that takes the next player
    type Cost = i64;

    fn initial(&self) -> Vec<Team> {
        let size = |index| (self.ratings.len() + index) / self.teams;
        (0..self.teams).map(|index| Team { total: 0, vacancies: size(index) }).collect()
    }

    fn successors(&self, teams: &Vec<Team>, out: &mut impl Successors<Self>) {
        let player = self.dealt(teams);
        for (index, team) in teams.iter().enumerate() {
            if team.vacancies > 0 && (index == 0 || teams[index - 1] != *team) {
                let mut next = teams.clone();
                next[index] = self.join(*team, player);
                next.sort_unstable();
                let gap = self.least_gap(&next);
                if gap < self.known_gap {
                    // The gap is paid when the last player is placed.
                    let cost = if self.is_goal(&next) { gap } else { 0 };
                    out.push(index, next, cost);
                }
            }
        }
    }

    fn is_goal(&self, teams: &Vec<Team>) -> bool {
        teams.iter().all(|team| team.vacancies == 0)
    }

    fn heuristic(&self, teams: &Vec<Team>) -> i64 {
        if self.is_goal(teams) { 0 } else { self.least_gap(teams) }
    }

    fn heap_bytes(&self, teams: &Vec<Team>) -> usize {
        size_of_val(teams.as_slice())
    }
}
