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

#[test]
fn proof_first_does_no_more_work_under_a_limit_than_under_none() {
    let (board, ample) = ("32164625".parse::<Board>().unwrap(), Limits::new().expansions(1 << 40));
    let player = AlphaBeta::new(ConnectFour);
    let [free, guessing, proving] = [
        (player.clone(), &Limits::new()),
        (player.clone(), &ample),
        (player.proof_first(), &ample),
    ]
    .map(|(player, limits)| player.clone().decide(&board, limits).unwrap());
    assert_eq!((proving.plies(), proving.stats().expanded), (free.plies(), free.stats().expanded));
    assert!(guessing.stats().expanded > free.stats().expanded);
}
