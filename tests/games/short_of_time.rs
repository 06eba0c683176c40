//! What `AlphaBeta` plays when a limit stops it long before a proof.

use crate::rules::{Board, ConnectFour};
use statewalk::Limits;
use statewalk::game::{AlphaBeta, Strategy};

#[test]
fn it_never_walks_into_a_loss_four_plies_away() {
    for expansions in (0..45).map(|step| (1000.0 * 1.1_f64.powi(step)) as u64) {
        let (mut player, limits) =
            (AlphaBeta::new(ConnectFour), Limits::new().expansions(expansions));
        let mut decide =
            |moves: &str| player.decide(&moves.parse::<Board>().unwrap(), &limits).unwrap();
        for earlier in ["4", "444", "44444"] {
            decide(earlier);
        }
        // Only columns 2 and 5 stop an open three on the bottom row.
        assert!(matches!(decide("4444443").action(), Some(1 | 4)), "{expansions} expansions");
    }
}
