//! The text that one call of `format/2` makes, and its columns.
//!
//! `~t` marks a place where fill may go. A column stop pads the text since the previous stop at those places, or at
//! its end if there are none. Text that is too wide is never cut: that stop and the later ones move right instead.

use crate::builtins::streams::Position;
use crate::term::{Heap, Result};

pub struct Page {
    text: String,
    /// Where the end of `text` will be on its line, had every column been wide enough.
    position: Position,
    last_stop: usize,
    /// The offsets in `text`, and the characters, of the fills since the last stop.
    fills: Vec<(usize, char)>,
}

impl Page {
    pub fn starting_at(position: Position) -> Page {
        Page { text: String::new(), position, last_stop: 0, fills: Vec::new() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn column(&self) -> usize {
        self.position.column
    }

    pub fn last_stop(&self) -> usize {
        self.last_stop
    }

    /// Checks that a run of one character would fit in memory, along with the copy that is made of it.
    pub fn afford(&self, heap: &Heap, character: char, count: usize) -> Result<()> {
        heap.afford(count.saturating_mul(2 * character.len_utf8()).saturating_add(self.text.len()))
    }

    pub fn push(&mut self, heap: &Heap, text: &str) -> Result<()> {
        heap.afford(self.text.len() + text.len())?;
        self.text.push_str(text);
        self.position.pass(text);
        Ok(())
    }

    pub fn repeat(&mut self, heap: &Heap, character: char, count: usize) -> Result<()> {
        self.afford(heap, character, count)?;
        self.push(heap, &character.encode_utf8(&mut [0; 4]).repeat(count))
    }

    pub fn mark_fill(&mut self, fill: char) {
        self.fills.push((self.text.len(), fill));
    }

    pub fn stop_at(&mut self, heap: &Heap, column: usize) -> Result<()> {
        let padding = column.saturating_sub(self.column());
        if self.fills.is_empty() {
            self.mark_fill(' ');
        }
        self.fills.iter().try_for_each(|&(_, fill)| self.afford(heap, fill, padding))?;
        let shares = share(padding, self.fills.len());
        let start = self.fills[0].0;
        let unpadded = self.text.split_off(start);
        let mut done = 0;
        for ((offset, fill), width) in self.fills.drain(..).zip(shares) {
            self.text.push_str(&unpadded[done..offset - start]);
            self.text.extend(std::iter::repeat_n(fill, width));
            done = offset - start;
        }
        self.text.push_str(&unpadded[done..]);
        (self.position.column, self.last_stop) = (column, column);
        Ok(())
    }
}

/// Divides `padding` evenly among some fills. What is left over goes to those near the middle, in SWI-Prolog's order.
fn share(padding: usize, fills: usize) -> Vec<usize> {
    let mut shares = vec![padding / fills; fills];
    let middle = fills / 2;
    let favoured = [middle, middle + 1, middle.wrapping_sub(2)];
    let order = favoured.into_iter().filter(|&i| i < fills).chain((0..fills).filter(|i| !favoured.contains(i)));
    order.take(padding % fills).for_each(|i| shares[i] += 1);
    shares
}
