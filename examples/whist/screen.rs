//! The game on the screen. The human is player 0.

use std::io;

use crossterm::style::Stylize;
use statewalk::Limits;
use statewalk::game::{Ismcts, StochasticGame, Turn};

use crate::common::terminal::{Key, Terminal};
use crate::rules::{Card, Deal, Whist};

const KEYS: &str = "1-8, or arrows and Enter: play a card   h: hint   r: new deal   q: quit";

struct Table {
    game: Whist,
    deal: Deal,
    /// Who played which card, in this trick and in the one before.
    plays: Vec<(usize, Card)>,
    cursor: usize,
    remark: String,
}

pub fn play(game: Whist, mut seed: u64, limits: &Limits) -> io::Result<()> {
    let (mut terminal, mut computer) = (Terminal::open()?, Ismcts::new(game).seed(seed));
    let (mut table, mut wants_hint) = (Table::new(game, seed), false);
    loop {
        terminal.draw(&table.frame())?;
        let turn = game.turn(&table.deal);
        let hints = std::mem::take(&mut wants_hint) && turn == Turn::Player(0);
        let key = if hints || matches!(turn, Turn::Player(1..)) {
            let think = |cancel| computer.decide(&table.deal, &limits.clone().cancel(cancel));
            let (decision, key) = terminal.run(think, |key| key == Key::Char('r'))?;
            match decision.map_err(io::Error::other)?.action() {
                Some(&card) if hints => table.suggest(card),
                Some(&card) => table.play(card),
                None => {}
            }
            key
        } else {
            Some(terminal.key()?)
        };
        match key {
            Some(Key::Quit) => return Ok(()),
            Some(Key::Char('h')) => wants_hint = true,
            Some(Key::Char('r')) => {
                seed = seed.wrapping_add(1);
                table = Table::new(game, seed);
            }
            Some(key) if turn == Turn::Player(0) => table.press(key),
            _ => {}
        }
    }
}

fn painted(card: Card) -> String {
    let text = format!("{card:>3} ");
    if card.is_red() { text.dark_red() } else { text.black() }.on_white().to_string()
}

impl Table {
    fn new(game: Whist, seed: u64) -> Self {
        Self { game, deal: game.deal(seed), plays: Vec::new(), cursor: 0, remark: String::new() }
    }

    fn name(&self, player: usize) -> &'static str {
        ["You", "West", "North", "East"][if player + 1 == self.game.players { 3 } else { player }]
    }

    fn play(&mut self, card: Card) {
        if let Turn::Player(player) = self.game.turn(&self.deal) {
            self.plays.push((player, card));
        }
        self.deal = self.game.apply(&self.deal, &card);
        let shown = self.game.players + self.deal.trick().len();
        self.plays.drain(..self.plays.len().saturating_sub(shown));
        self.cursor = self.cursor.min(self.deal.hand(0).len().saturating_sub(1));
        self.remark.clear();
    }

    fn suggest(&mut self, card: Card) {
        self.cursor = self.deal.hand(0).iter().position(|&held| held == card).unwrap_or(0);
        self.remark = format!("Try the {card}.");
    }

    fn press(&mut self, key: Key) {
        let (hand, mut legal) = (self.deal.hand(0), Vec::new());
        self.game.actions(&self.deal, &mut legal);
        self.cursor = match key {
            Key::Left => (self.cursor + hand.len() - 1) % hand.len(),
            Key::Right => (self.cursor + 1) % hand.len(),
            Key::Char(digit @ '1'..='8') if usize::from(digit as u8 - b'1') < hand.len() => {
                usize::from(digit as u8 - b'1')
            }
            Key::Enter => self.cursor,
            _ => return,
        };
        match key {
            Key::Left | Key::Right => {}
            _ if legal.contains(&hand[self.cursor]) => self.play(hand[self.cursor]),
            _ => self.remark = "You must follow suit.".to_owned(),
        }
    }

    fn frame(&self) -> Vec<String> {
        let list = |plays: &[(usize, Card)]| -> String {
            plays
                .iter()
                .map(|&(player, card)| format!("{:>5} {} ", self.name(player), painted(card)))
                .collect()
        };
        let (last, current) = self.plays.split_at(self.plays.len() - self.deal.trick().len());
        let (players, won, hand) = (0..self.game.players, self.deal.won, self.deal.hand(0));
        let tricks: String =
            players.map(|it| format!("{:>5} {:<4} ", self.name(it), won[it])).collect();
        let status = match self.game.turn(&self.deal) {
            Turn::Player(0) => "Your turn.".to_owned(),
            Turn::Player(player) => format!("{} is thinking...", self.name(player)),
            _ => format!("The deal is over, and you took {} of the tricks.", won[0]),
        };
        let label =
            |place| format!("{}{:<3}", if place == self.cursor { " ^" } else { "  " }, place + 1);
        vec![
            "Whist: spades are trumps. Follow suit, and take the most tricks.".to_owned(),
            String::new(),
            format!("tricks won {tricks}"),
            format!("last trick {}", list(last)),
            String::new(),
            format!("this trick {}", list(current)),
            String::new(),
            format!(
                "your hand  {}",
                hand.iter().map(|&card| painted(card) + " ").collect::<String>()
            ),
            format!("           {}", (0..hand.len()).map(label).collect::<String>()),
            String::new(),
            format!("{status} {}", self.remark),
            String::new(),
            KEYS.to_owned(),
        ]
    }
}
