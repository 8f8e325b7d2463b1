//! Terms kept off the heap: clauses, findall results, thrown balls.
//!
//! A record is laid out like the heap, with indices that count from its own start. Copying out is Cheney's
//! breadth-first scan, which needs no stack, and copying back is one pass that adds an offset.

use rustc_hash::FxHashMap;

use super::{Cell, Functor, Heap, Result, Tag};

/// What a copy does with attributed variables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attributes {
    Keep,
    Drop,
}

/// A copy of some terms that outlives backtracking. Its first cells are those terms, its roots.
#[derive(Clone, Default, PartialEq, Debug)]
pub struct Record(Box<[Cell]>);

impl Record {
    /// Copies one term, with its attributes.
    pub fn new(heap: &mut Heap, term: Cell) -> Result<Record> {
        Copier::default().record(heap, &[term], Attributes::Keep)
    }

    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.cells())
    }

    /// Puts a fresh copy on the heap, and gives its first root.
    pub fn restore(&self, heap: &mut Heap) -> Cell {
        let start = heap.paste(self.cells());
        heap.cells[start]
    }
}

impl From<Vec<Cell>> for Record {
    fn from(cells: Vec<Cell>) -> Record {
        Record(cells.into())
    }
}

impl Heap {
    /// Appends cells that are laid out as a record, and gives the index of the first.
    #[inline]
    pub fn paste(&mut self, cells: &[Cell]) -> usize {
        let (start, target) = self.allocate(cells.len());
        let shifts = [0, 1, 2, 3, 4, 5, 6, 7]
            .map(|tag| Cell::int(0).shifted(start * usize::from(Cell::from_bits(tag).is_pointer())));
        let mut pairs = target.iter_mut().zip(cells);
        while let Some((place, &cell)) = pairs.next() {
            *place = Cell::from_bits(cell.bits().wrapping_add(shifts[cell.bits() as usize & 7].bits()));
            if cell.is_blob_header() {
                super::cold_path();
                pairs.by_ref().take(cell.raw_words()).for_each(|(place, &word)| *place = word);
            }
        }
        start
    }
}

/// Copies terms off the heap. One that is kept saves its buffers from being allocated for every copy.
#[derive(Default)]
pub struct Copier {
    /// The variables that are overwritten, during a copy, by the place of their own copy.
    forwarded: Vec<Cell>,
    /// The copies made so far, by original. Only a term that outgrows the heap is copied this way.
    copies: Option<FxHashMap<Cell, Cell>>,
    buffer: Vec<Cell>,
    had_variables: bool,
}

impl Copier {
    /// Copies several terms that may share variables, and charges the memory.
    pub fn record(&mut self, heap: &mut Heap, roots: &[Cell], attributes: Attributes) -> Result<Record> {
        self.with_copy(heap, roots, attributes, |_, heap, cells| {
            heap.charge(size_of_val(cells))?;
            Ok(Record(cells.into()))
        })
    }

    /// A copy on the heap with new variables. A ground term is its own copy.
    pub fn copy(&mut self, heap: &mut Heap, term: Cell, attributes: Attributes) -> Result<Cell> {
        self.with_copy(heap, &[term], attributes, |copier, heap, cells| {
            if !copier.had_variables {
                return Ok(term);
            }
            heap.reserve(cells.len())?;
            let start = heap.paste(cells);
            Ok(heap.cells[start])
        })
    }

    /// A copy on the heap that shares nothing with the original.
    pub fn duplicate(&mut self, heap: &mut Heap, term: Cell) -> Result<Cell> {
        self.with_copy(heap, &[term], Attributes::Keep, |_, heap, cells| {
            heap.reserve(cells.len())?;
            let start = heap.paste(cells);
            Ok(heap.cells[start])
        })
    }

    /// Whether the last copy had shared parts, and so may have been cyclic.
    pub fn saw_sharing(&self) -> bool {
        self.copies.is_some()
    }

    #[inline]
    fn with_copy<T>(
        &mut self,
        heap: &mut Heap,
        roots: &[Cell],
        attributes: Attributes,
        finish: impl FnOnce(&Copier, &mut Heap, &[Cell]) -> T,
    ) -> T {
        let mut buffer = std::mem::take(&mut self.buffer);
        buffer.clear();
        self.append(heap, roots, attributes, &mut buffer);
        let result = finish(self, heap, &buffer);
        if buffer.capacity() <= 1 << 16 {
            self.buffer = buffer;
        }
        result
    }

    /// Appends the roots to `out`, and then all that they reach. The copy is never bigger than the heap.
    pub fn append(&mut self, heap: &mut Heap, roots: &[Cell], attributes: Attributes, out: &mut Vec<Cell>) {
        let start = out.len();
        self.copies = None;
        loop {
            out.extend(roots.iter().map(|&root| heap.deref(root)));
            let finished = self.scan(heap, start, attributes, out);
            self.had_variables = !self.forwarded.is_empty();
            for variable in self.forwarded.drain(..) {
                heap.cells[variable.index()] = variable;
            }
            heap.note_walk(out.len() - start);
            if finished {
                return;
            }
            out.truncate(start);
            self.copies = Some(FxHashMap::default());
        }
    }

    /// Replaces each heap cell in `out[at..]` by its copy. Gives up if the copy as a tree outgrows the heap.
    fn scan(&mut self, heap: &mut Heap, mut at: usize, attributes: Attributes, out: &mut Vec<Cell>) -> bool {
        let most = out.len() + heap.top();
        while let Some(&pending) = out.get(at) {
            if pending.is_simple() || pending.is_functor() {
                at += 1;
                continue;
            }
            let cell = heap.deref(pending);
            let (from, to) = (cell.index(), out.len());
            out[at] = match cell.tag() {
                Tag::Int | Tag::Atom => cell,
                Tag::Header => match cell.as_forward() {
                    Some(copy) => out[copy],
                    None => {
                        at += 1 + cell.raw_words();
                        continue;
                    }
                },
                Tag::AttVar if attributes == Attributes::Keep => {
                    // The variable's own cell is scanned later, when it finds the forward to this place.
                    out.extend_from_slice(&heap.cells[from..from + 2]);
                    self.forward(heap, cell, at);
                    Cell::pointer(Tag::AttVar, to)
                }
                Tag::Ref | Tag::AttVar => {
                    self.forward(heap, cell, at);
                    Cell::var(at)
                }
                tag @ (Tag::List | Tag::Struct | Tag::Boxed) => {
                    let fresh = Cell::pointer(tag, to);
                    let copy = match &mut self.copies {
                        Some(copies) => *copies.entry(cell).or_insert(fresh),
                        None if to > most => return false,
                        None => fresh,
                    };
                    if copy == fresh {
                        match tag {
                            Tag::List => out.extend_from_slice(&heap.cells[from..from + 2]),
                            Tag::Struct => {
                                // A loop is quicker than a call of `memcpy` for so few cells.
                                let arity = Functor::from_header(heap.cells[from]).arity();
                                out.extend(heap.cells[from..][..1 + arity].iter().map(|&arg| heap.deref(arg)));
                            }
                            _ => out.extend_from_slice(heap.blob_cells(cell)),
                        }
                    }
                    copy
                }
            };
            at += 1;
        }
        true
    }

    #[inline]
    fn forward(&mut self, heap: &mut Heap, variable: Cell, copy: usize) {
        heap.cells[variable.index()] = Cell::forward(copy);
        self.forwarded.push(variable);
    }
}
