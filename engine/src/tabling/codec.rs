//! Taking terms from the heap to the store, and back.
//!
//! Either way takes time in proportion to the term, which would make a parser or an edit distance pay for its whole
//! input at every call. So a large ground term gets one lasting copy on the heap, which backtracking leaves alone. A
//! table's clauses are run on that copy, and answers are made of it. Each of its parts is known by its address, and so
//! goes to the store, or comes back, in one step.

use rustc_hash::FxHashMap;

use super::store::{Store, is_node};
use crate::machine::Machine;
use crate::term::{Atom, Cell, Error, Functor, Heap, Result, Tag};

/// The size from which a term has a lasting copy: that of a list of twelve atoms.
const LARGE: usize = 36;
/// The size from which it has one even if no table is being filled, since it may be far larger as a tree.
const HUGE: usize = 1 << 12;
/// How many subterms are taken between looks at the memory limit.
const STRIDE: usize = 1 << 10;
/// What one part of a lasting copy takes in the two maps.
const MAP_BYTES: usize = 48;

/// The lasting copies.
#[derive(Default)]
struct Copies {
    on_heap: FxHashMap<Cell, Cell>,
    in_store: FxHashMap<Cell, Cell>,
    /// The global variable that keeps them alive, as a list with a node's place and its copy in turn, newest first.
    name: Option<Atom>,
    /// Where that list was when the maps were made, and how many collections there had been.
    list: Option<Cell>,
    collections: u64,
}

impl Copies {
    fn insert(&mut self, stored: Cell, copy: Cell) -> bool {
        self.in_store.insert(copy, stored);
        self.on_heap.insert(stored, copy).is_none()
    }
}

#[derive(Default)]
pub struct Codec {
    pub store: Store,
    /// The heap variables that the numbers in a row stand for.
    pub variables: Vec<Cell>,
    /// Whether a table is being filled, so that what is decoded is likely to be encoded again.
    pub is_filling: bool,
    copies: Copies,
    /// The compound terms that `encode` is inside: each with its place in the row, and its arguments that are left.
    entered: Vec<(Cell, usize, std::ops::Range<usize>)>,
    /// The heap cells in which `decode` has left stored terms, and whether each is part of a lasting copy.
    unfilled: Vec<(usize, bool)>,
}

/// From the heap.
impl Codec {
    /// Makes a row of so many terms, which are asked for by number, and leaves their variables in `variables`.
    #[inline(always)]
    pub fn encode(
        &mut self,
        heap: &mut Heap,
        count: usize,
        term: impl Fn(&Heap, usize) -> Cell,
        row: &mut Vec<Cell>,
    ) -> Result<()> {
        row.clear();
        self.variables.clear();
        let mut result = Ok(());
        for number in 0..count {
            let term = heap.deref(term(heap, number));
            if term.is_simple() {
                row.push(term);
            } else if term.is_var() {
                row.push(self.number_variable(heap, term));
            } else if let Err(error) = self.encode_term(heap, term, row) {
                result = Err(error);
                break;
            }
        }
        self.variables.iter().for_each(|&variable| heap.cells[variable.index()] = variable);
        result
    }

    /// Whether a variable of the latest row has attributes, which the row has left out.
    #[inline]
    pub fn saw_attributes(&self) -> bool {
        self.variables.iter().any(|variable| variable.tag() == Tag::AttVar)
    }

    /// Gives a variable the next number, which its cell holds as a header until the row is whole.
    #[inline(always)]
    fn number_variable(&mut self, heap: &mut Heap, variable: Cell) -> Cell {
        heap.cells[variable.index()] = Cell::pointer(Tag::Header, self.variables.len());
        self.variables.push(variable);
        Cell::var(self.variables.len() - 1)
    }

    /// Adds a term to a row. The end of the row serves as a stack for the nodes that are not yet whole.
    fn encode_term(&mut self, heap: &mut Heap, root: Cell, row: &mut Vec<Cell>) -> Result<()> {
        // As in `Revisits`: only a term with more parts than the heap has cells is shared or cyclic enough to matter.
        let (mut steps, mut seen) = (0, FxHashMap::default());
        let (mut term, before) = (root, self.store.bytes());
        self.entered.clear();
        loop {
            match term.tag() {
                Tag::Int | Tag::Atom => row.push(term),
                Tag::Header => row.push(Cell::var(term.index())),
                Tag::Ref | Tag::AttVar => row.push(self.number_variable(heap, term)),
                Tag::Boxed => row.push(self.store.intern(heap.blob_cells(term))),
                Tag::List | Tag::Struct => match self.copies.in_store.get(&term).or_else(|| seen.get(&term)) {
                    Some(&stored) => row.push(stored),
                    None => {
                        steps += 1;
                        if steps == heap.top() && heap.is_cyclic(root) {
                            return Err(Error::wrong_type("acyclic_term", root));
                        } else if steps % STRIDE == 0 {
                            heap.afford(self.store.bytes() - before + size_of_val(self.entered.as_slice()))?;
                        }
                        let (header, first) = match term.tag() {
                            Tag::List => (Functor::CONS.header(), term.index()),
                            _ => (heap.cells[term.index()], term.index() + 1),
                        };
                        self.entered.push((term, row.len(), first..first + Functor::from_header(header).arity()));
                        row.push(header);
                    }
                },
            }
            term = loop {
                let Some((whole, start, args)) = self.entered.last_mut() else { return Ok(()) };
                if let Some(arg) = args.next() {
                    break heap.deref(heap.cells[arg]);
                }
                let stored = self.store.intern(&row[*start..]);
                row.truncate(*start);
                row.push(stored);
                if steps >= heap.top() {
                    seen.insert(*whole, stored);
                }
                self.entered.pop();
            };
        }
    }
}

/// To the heap.
impl Codec {
    /// A stored term on the heap. Its variables are those in `variables`, which grows if it has too few.
    #[inline]
    pub fn decode(&mut self, m: &mut Machine, stored: Cell) -> Result<Cell> {
        if stored.is_simple() { Ok(stored) } else { self.decode_term(m, stored) }
    }

    /// Whether a stored term is worth passing on as its lasting copy.
    #[inline]
    pub fn is_large(&self, stored: Cell) -> bool {
        self.store.size(stored) >= LARGE
    }

    fn decode_term(&mut self, m: &mut Machine, stored: Cell) -> Result<Cell> {
        let mut lasting = Vec::new();
        self.unfilled.clear();
        let root = self.decode_layer(&mut m.heap, stored, false, &mut lasting);
        while let Some((place, lasts)) = self.unfilled.pop() {
            if let Err(error) = m.heap.reserve(self.unfilled.len()) {
                self.drop_copies();
                return Err(error);
            }
            let part = m.heap.cells[place];
            m.heap.cells[place] = self.decode_layer(&mut m.heap, part, lasts, &mut lasting);
        }
        if !lasting.is_empty() {
            let name = *self.copies.name.get_or_insert_with(|| m.heap.atoms.pinned("$table_terms"));
            let list = m.heap.list_with_tail(lasting.into_iter(), self.copies.list.unwrap_or(Cell::NIL));
            m.keep_in_global(name, list);
            (self.copies.list, self.copies.collections) = (Some(list), m.collector.collections);
        }
        Ok(root)
    }

    /// Puts a term's outermost node on the heap. If that starts a lasting copy, the pair is added to `lasting`.
    #[inline]
    fn decode_layer(&mut self, heap: &mut Heap, stored: Cell, is_inside: bool, lasting: &mut Vec<Cell>) -> Cell {
        if stored.is_var() {
            while self.variables.len() <= stored.index() {
                self.variables.push(heap.new_var());
            }
            return self.variables[stored.index()];
        }
        let size =
            if stored.tag() == Tag::Struct && self.store.is_ground(stored) { self.store.size(stored) } else { 0 };
        if let Some(&copy) = (is_inside || size >= LARGE).then(|| self.copies.on_heap.get(&stored)).flatten() {
            return copy;
        }
        let node = self.store.node(stored);
        let (tag, node) =
            if node[0] == Functor::CONS.header() { (Tag::List, &node[1..]) } else { (stored.tag(), node) };
        let (at, cells) = heap.allocate(node.len());
        cells.copy_from_slice(node);
        let copy = Cell::pointer(tag, at);
        if tag == Tag::Boxed {
            return copy;
        }
        let lasts = is_inside || size >= if self.is_filling { LARGE } else { HUGE };
        // The first argument is taken first, so that the stack stays short along a list.
        for (place, &part) in (at..at + node.len()).zip(node).rev() {
            if is_node(part) || part.is_var() {
                self.unfilled.push((place, lasts));
            }
        }
        if lasts {
            self.copies.insert(stored, copy);
            if !is_inside {
                lasting.extend([Cell::count(stored.index()), copy]);
            }
        }
        copy
    }
}

/// Keeping the lasting copies true.
impl Codec {
    #[inline]
    pub fn has_copies(&self) -> bool {
        self.copies.list.is_some()
    }

    /// Learns the copies' new addresses, if the collector has moved them.
    #[inline]
    pub fn follow_collector(&mut self, m: &Machine) {
        if self.has_copies() && self.copies.collections != m.collector.collections {
            self.find_copies(m);
        }
    }

    fn find_copies(&mut self, m: &Machine) {
        let copies = &mut self.copies;
        copies.collections = m.collector.collections;
        // The collector keeps cells in order, so nothing older has moved if the newest list has not.
        let list = copies.name.and_then(|name| m.global(name));
        if list == std::mem::replace(&mut copies.list, list) {
            return;
        }
        copies.on_heap.clear();
        copies.in_store.clear();
        let (mut items, mut waiting) = (m.heap.elements(list.unwrap_or(Cell::NIL)), Vec::new());
        while let Some((place, copy)) = items.next().zip(items.next()) {
            waiting.push((Cell::pointer(Tag::Struct, place.index()), copy));
            while let Some((stored, copy)) = waiting.pop() {
                if stored.tag() == Tag::Struct && copies.insert(stored, copy) {
                    waiting.extend(self.store.node(stored)[1..].iter().copied().zip(m.heap.args(copy).iter().copied()));
                }
            }
        }
    }

    /// A term that setarg/3 changes is no longer a copy of what is stored, and nor are those that it is part of.
    pub fn note_edit(&mut self, term: Cell) {
        if self.copies.in_store.contains_key(&term) {
            self.drop_copies();
        }
    }

    pub fn drop_copies(&mut self) {
        self.copies = Copies { name: self.copies.name, ..Copies::default() };
    }

    /// Lets the collector free the copies that have been dropped.
    pub fn release_copies(&self, m: &mut Machine) {
        if let (Some(name), false) = (self.copies.name, self.has_copies()) {
            m.delete_global(name);
        }
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.store.bytes() + self.copies.on_heap.len() * MAP_BYTES
    }
}
