//! Whist without partners: eight cards each from a pack of 32, and spades are trumps.

use std::fmt;
use std::num::NonZero;

use fastrand::Rng;
use statewalk::game::{StochasticGame, Turn};

pub const TRICKS: usize = 8;
const MOST_PLAYERS: usize = 4;
const RANKS: u8 = 8;
const TRUMPS: u8 = 3;

/// Eight times its suit, plus its rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Card(u8);

/// A bit for each card.
type Cards = u32;

fn each(cards: Cards) -> impl Iterator<Item = Card> {
    (0..32).filter(move |card| cards >> card & 1 == 1).map(Card)
}

impl Card {
    pub fn is_red(self) -> bool {
        matches!(self.0 / RANKS, 0 | 2)
    }

    /// Trumps are worth the most, and otherwise high ranks.
    pub fn worth(self) -> (bool, u8) {
        (self.0 / RANKS == TRUMPS, self.0 % RANKS)
    }

    /// Tells whether it takes a trick that `best` is winning.
    pub fn beats(self, best: Self) -> bool {
        if self.suit() == best.suit() { self.0 > best.0 } else { self.worth().0 }
    }

    fn suit(self) -> Cards {
        0xFF << (self.0 / RANKS * RANKS)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rank = ["7", "8", "9", "10", "J", "Q", "K", "A"][usize::from(self.0 % RANKS)];
        f.pad(&format!("{rank}{}", ['♦', '♣', '♥', '♠'][usize::from(self.0 / RANKS)]))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Deal {
    hands: [Cards; MOST_PLAYERS],
    /// What all have seen: the cards played, and the suits that each player has failed to follow.
    played: Cards,
    voids: [Cards; MOST_PLAYERS],
    /// The cards of this trick, from the leader's on.
    trick: [Card; MOST_PLAYERS],
    on_table: usize,
    pub leader: usize,
    pub won: [u8; MOST_PLAYERS],
}

impl Deal {
    pub fn hand(&self, player: usize) -> Vec<Card> {
        each(self.hands[player]).collect()
    }

    pub fn trick(&self) -> &[Card] {
        &self.trick[..self.on_table]
    }

    /// The place in the trick of the card that is winning it.
    pub fn winning_place(&self) -> Option<usize> {
        let stronger =
            |best: usize, it: usize| if self.trick[it].beats(self.trick[best]) { it } else { best };
        (0..self.on_table).reduce(stronger)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Whist {
    /// Three or four. With three, eight cards stay face down.
    pub players: usize,
}

impl Whist {
    pub fn deal(self, seed: u64) -> Deal {
        let (mut pack, mut deal) = (Vec::from_iter(each(Cards::MAX)), Deal::default());
        let mut random = Rng::with_seed(seed);
        random.shuffle(&mut pack);
        for (hand, cards) in deal.hands[..self.players].iter_mut().zip(pack.chunks(TRICKS)) {
            *hand = cards.iter().map(|card| 1 << card.0).sum();
        }
        Deal { leader: random.u8(..self.players as u8).into(), ..deal }
    }

    fn mover(self, deal: &Deal) -> usize {
        (deal.leader + deal.on_table) % self.players
    }

    /// Gives each card that `observer` cannot see to a hand with room that is not void in its suit.
    /// That can come to a dead end. The cards that lie face down count as a hand.
    fn redeal(self, deal: &Deal, observer: usize, random: &mut Rng) -> Option<Deal> {
        let (mut new, unseen) = (*deal, !(deal.played | deal.hands[observer]));
        let mut room = deal.hands.map(Cards::count_ones);
        room[self.players..].fill(TRICKS as u32);
        (room[observer], new.hands) = (0, [0; MOST_PLAYERS]);
        for card in each(unseen) {
            let weights: [u32; MOST_PLAYERS] =
                std::array::from_fn(|it| room[it] * u32::from(deal.voids[it] & card.suit() == 0));
            let total = NonZero::new(weights.iter().sum::<u32>())?;
            let drawn = random.u32(..total.get());
            let taker = (0..MOST_PLAYERS).find(|&it| drawn < weights[..=it].iter().sum())?;
            room[taker] -= 1;
            new.hands[taker] |= 1 << card.0;
        }
        new.hands[self.players..].fill(0);
        new.hands[observer] = deal.hands[observer];
        Some(new)
    }
}

impl StochasticGame for Whist {
    type State = Deal;
    type Action = Card;

    fn players(&self) -> usize {
        self.players
    }

    fn turn(&self, deal: &Deal) -> Turn {
        let mover = self.mover(deal);
        if deal.hands[mover] == 0 { Turn::Over } else { Turn::Player(mover) }
    }

    /// A player must follow suit if they can.
    fn actions(&self, deal: &Deal, out: &mut Vec<Card>) {
        let hand = deal.hands[self.mover(deal)];
        let following = deal.trick().first().map_or(0, |lead| hand & lead.suit());
        out.extend(each(if following == 0 { hand } else { following }));
    }

    fn apply(&self, deal: &Deal, &card: &Card) -> Deal {
        let (mut next, mover) = (*deal, self.mover(deal));
        next.hands[mover] &= !(1 << card.0);
        next.played |= 1 << card.0;
        next.trick[next.on_table] = card;
        next.on_table += 1;
        next.voids[mover] |= next.trick[0].suit() & !card.suit();
        if let Some(place) = next.winning_place().filter(|_| next.on_table == self.players) {
            (next.leader, next.on_table) = ((next.leader + place) % self.players, 0);
            next.won[next.leader] += 1;
        }
        next
    }

    fn payoff(&self, deal: &Deal, player: usize) -> f64 {
        deal.won[player].into()
    }

    fn determinize(&self, deal: &Deal, observer: usize, seed: u64) -> Deal {
        let mut random = Rng::with_seed(seed);
        // The true deal is one way, so some attempt succeeds.
        loop {
            if let Some(new) = self.redeal(deal, observer, &mut random) {
                return new;
            }
        }
    }
}
