//! The rules again, on strings, with nothing shared with the crate.

use std::collections::BTreeMap;

pub fn has_line(board: &str, width: usize, k: usize, mark: u8) -> bool {
    let (width, height) = (width as i32, (board.len() / width) as i32);
    let holds = |x: i32, y: i32| {
        (0..width).contains(&x)
            && (0..height).contains(&y)
            && board.as_bytes()[(y * width + x) as usize] == mark
    };
    (0..width * height).any(|at| {
        [(1, 0), (0, 1), (1, 1), (1, -1)].iter().any(|(dx, dy)| {
            (0..k as i32).all(|step| holds(at % width + dx * step, at / width + dy * step))
        })
    })
}

pub fn outcome(board: &str, width: usize, k: usize) -> Option<i32> {
    match (has_line(board, width, k, b'X'), has_line(board, width, k, b'O')) {
        (true, _) => Some(1),
        (_, true) => Some(-1),
        _ => (!board.contains('.')).then_some(0),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub value: i32,
    pub plies: u32,
    pub best: Vec<usize>,
}

/// Solves every position that play can reach.
pub fn solve_all(width: usize, height: usize, k: usize) -> BTreeMap<String, Answer> {
    let mut known = BTreeMap::new();
    solve(".".repeat(width * height), width, k, &mut known);
    known
}

fn solve(board: String, width: usize, k: usize, known: &mut BTreeMap<String, Answer>) -> Answer {
    if let Some(answer) = known.get(&board) {
        return answer.clone();
    }
    let mut answer = Answer { value: 0, plies: 0, best: Vec::new() };
    if let Some(value) = outcome(&board, width, k) {
        answer.value = value;
    } else {
        let is_x = board.matches('X').count() == board.matches('O').count();
        let (mark, sign) = if is_x { ("X", 1) } else { ("O", -1) };
        let mut top = i32::MIN;
        for (cell, _) in board.match_indices('.') {
            let next = solve([&board[..cell], mark, &board[cell + 1..]].concat(), width, k, known);
            let merit = sign * next.value * (100 - next.plies as i32);
            if merit > top {
                top = merit;
                answer = Answer { value: next.value, plies: next.plies + 1, best: Vec::new() };
            }
            if merit == top {
                answer.best.push(cell);
            }
        }
    }
    known.insert(board, answer.clone());
    answer
}
