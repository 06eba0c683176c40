//! A fair split for the search to beat: deal in turn, then swap players while that helps.

/// Returns the players of each team, as indexes into `ratings`.
pub fn find(ratings: &[i64], teams: usize) -> Vec<Vec<usize>> {
    let players = 0..ratings.len();
    let mut team_of: Vec<usize> = players.clone().map(|player| player % teams).collect();
    let mut totals = vec![0; teams];
    players.clone().for_each(|player| totals[team_of[player]] += ratings[player]);
    // Each swap brings two totals closer. Few rounds are usual, and the cap makes that certain.
    for _ in 0..50 {
        let mut swapped = false;
        for a in players.clone() {
            for b in 0..a {
                let (lead, moved) =
                    (totals[team_of[a]] - totals[team_of[b]], ratings[a] - ratings[b]);
                if (lead - 2 * moved).abs() < lead.abs() {
                    totals[team_of[a]] -= moved;
                    totals[team_of[b]] += moved;
                    team_of.swap(a, b);
                    swapped = true;
                }
            }
        }
        if !swapped {
            break;
        }
    }
    (0..teams).map(|team| players.clone().filter(|&at| team_of[at] == team).collect()).collect()
}
