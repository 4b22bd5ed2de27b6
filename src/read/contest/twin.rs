//! The plain twins from text to answer: parsing a byte at a time, and trusting the input.

use crate::{defend, keys, rooms};

/// The answer to each case of a keys input.
pub fn keys(text: &[u8]) -> Vec<keys::Answer> {
    let mut input = Tokens(text);
    let solve_case = |input: &mut Tokens<'_>| {
        let (height, width) = (input.number(), input.number());
        let rows: Vec<&[u8]> = (0..height).map(|_| input.take(width)).collect();
        keys::twin::solve(&rows, input.word())
    };
    (0..input.number()).map(|_| solve_case(&mut input)).collect()
}

/// The answer to a rooms input whose header is the width and then the height.
pub fn rooms(text: &[u8]) -> rooms::Answer {
    let mut input = Tokens(text);
    let (width, height) = (input.number(), input.number());
    rooms::twin::solve(width, &input.cells(width * height))
}

/// The most kills in a defend input, and the first placement that makes them.
pub fn defend(text: &[u8], archers: usize) -> (usize, Vec<usize>) {
    let mut input = Tokens(text);
    let (height, width, range) = (input.number(), input.number(), input.number());
    defend::twin::solve(width, &input.cells(width * height), archers, range)
}

struct Tokens<'a>(&'a [u8]);

impl<'a> Tokens<'a> {
    fn take(&mut self, length: usize) -> &'a [u8] {
        let (taken, rest) = self.0.trim_ascii_start().split_at(length);
        self.0 = rest;
        taken
    }

    fn word(&mut self) -> &'a [u8] {
        let text = self.0.trim_ascii_start();
        self.take(text.iter().take_while(|byte| byte.is_ascii_graphic()).count())
    }

    fn number(&mut self) -> usize {
        let mut text = self.0.trim_ascii_start();
        let mut number = 0;
        while let [digit @ b'0'..=b'9', rest @ ..] = text {
            number = 10 * number + usize::from(digit - b'0');
            text = rest;
        }
        self.0 = text;
        number
    }

    fn cells(&mut self, count: usize) -> Vec<u8> {
        (0..count).map(|_| self.number() as u8).collect()
    }
}
