//! The free stretches of the code space. Neighbours are joined, and a unit takes the shortest that is long enough.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

#[derive(Default)]
pub struct Gaps {
    /// The end of each, by its start.
    ends: BTreeMap<usize, usize>,
    /// The length and the start of each.
    by_length: BTreeSet<(usize, usize)>,
}

impl Gaps {
    /// The start of a stretch of this length, which is then no longer free.
    pub fn take(&mut self, length: usize) -> Option<usize> {
        let &(found, start) = self.by_length.range((length, 0)..).next()?;
        self.remove(start..start + found);
        self.insert(start + length..start + found);
        Some(start)
    }

    /// Frees a stretch of a space that has `size` places, and gives the size that it needs now.
    pub fn free(&mut self, mut stretch: Range<usize>, size: usize) -> usize {
        if let Some((&start, &end)) = self.ends.range(..stretch.start).next_back()
            && end == stretch.start
        {
            self.remove(start..end);
            stretch.start = start;
        }
        if let Some(&end) = self.ends.get(&stretch.end) {
            self.remove(stretch.end..end);
            stretch.end = end;
        }
        if stretch.end == size {
            return stretch.start;
        }
        self.insert(stretch);
        size
    }

    fn insert(&mut self, gap: Range<usize>) {
        if !gap.is_empty() {
            self.ends.insert(gap.start, gap.end);
            self.by_length.insert((gap.len(), gap.start));
        }
    }

    fn remove(&mut self, gap: Range<usize>) {
        self.ends.remove(&gap.start);
        self.by_length.remove(&(gap.len(), gap.start));
    }
}
