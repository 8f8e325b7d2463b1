//! Atoms: interned names, and the table that holds their text.
//!
//! Atoms are collected. The collector finds those on the heap and in clauses by itself; a table in Rust that keeps an
//! atom must either pin it or mark it when asked.

use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Cell, Functor, Tag};

/// An interned name.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Atom(u32);

impl Atom {
    #[inline(always)]
    pub const fn from_index(index: usize) -> Atom {
        Atom(index as u32)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Declares the atoms and the predicates that Rust code needs as constants. Rarer atoms are interned where they are used.
macro_rules! known_atoms {
    ($($name:ident $text:literal)* ; $($predicate:ident $called:literal / $arity:literal)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($name,)* $($predicate),* }
        impl Atom { $(pub const $name: Atom = Atom(Position::$name as u32);)* }
        impl Functor { $(pub const $predicate: Functor = Functor::new(Atom(Position::$predicate as u32), $arity);)* }
        const KNOWN: &[&str] = &[$($text,)* $($called),*];
    };
}

known_atoms! {
    NIL "[]"  DOT "."  CURLY "{}"  COMMA ","  SEMICOLON ";"  BAR "|"  ARROW "->"  SOFT_ARROW "*->"  NOT_PROVABLE "\\+"
    NECK ":-"  COLON ":"  CUT "!"  TRUE "true"  FALSE "false"  FAIL "fail"  CALL "call"  ERROR "error"
    USER "user"  SYSTEM "system"  EQUALS "="  LESS "<"  GREATER ">"  ATT "att"  ATTRIBUTED "$attributed"  CLPFD "clpfd"
    PLUS "+"  MINUS "-"  STAR "*"  SLASH "/"  CARET "^"
    ABS "abs"  SIGN "sign"  EVAL "eval"  BACKSLASH "\\"  SUCC "succ"  MSB "msb"  LSB "lsb"  POPCOUNT "popcount"
    RANDOM "random"  NUMERATOR "numerator"  DENOMINATOR "denominator"  FLOAT "float"  INTEGER "integer"  ROUND "round"
    TRUNCATE "truncate"  TRUNC "trunc"  FLOOR "floor"  CEILING "ceiling"  CEIL "ceil"
    FLOAT_INTEGER_PART "float_integer_part"  FLOAT_FRACTIONAL_PART "float_fractional_part"  SQRT "sqrt"  EXP "exp"
    LOG "log"  LOG2 "log2"  LOG10 "log10"  SIN "sin"  COS "cos"  TAN "tan"  COT "cot"  ASIN "asin"  ACOS "acos"
    ATAN "atan"  ACOT "acot"  SINH "sinh"  COSH "cosh"  TANH "tanh"  ASINH "asinh"  ACOSH "acosh"  ATANH "atanh"
    ERF "erf"  ERFC "erfc"  LGAMMA "lgamma"  DOUBLE_SLASH "//"  DIV "div"  MOD "mod"  REM "rem"  MIN "min"  MAX "max"
    BIT_AND "/\\"  BIT_OR "\\/"  XOR "xor"  SHIFT_LEFT "<<"  SHIFT_RIGHT ">>"  DOUBLE_STAR "**"  GCD "gcd"  LCM "lcm"
    GETBIT "getbit"  ATAN2 "atan2"  COPYSIGN "copysign"  NEXTTOWARD "nexttoward";

    // The hidden predicates that the machine calls, from library/system/control.pl.
    CALL_BODY "$call_body"/3  WAKE "$wake"/1  WAKE_ONCE "$wake_once"/1  CLEAN_UP "$clean_up"/2
    WARN_UNKNOWN "$warn_unknown"/1  MEMBER "$member"/2
    // Those that the compiler inlines.
    LEVEL "$level"/1  IS_LEVEL "$is_level"/1  CUT_TO "$cut"/1  DETERMINISTIC "$deterministic"/1
    BY_SHAPE "$by_shape"/2
    OPEN_BAG "$open_bag"/1  ADD_TO_BAG "$add_to_bag"/1  CLOSE_BAG "$close_bag"/2
    // Those that the stepper's primitives call, from library/system/stepper.pl.
    STEP "$step"/1  STEP_CLAUSE "$step_clause"/3  REPORT_REDO "$report_redo"/2  REPORT_FAILURE "$report_failure"/1
    REPORT_PASSED "$report_passed"/2
}

/// What an atom costs beside its text: its entry, its place in the hash table and its allocation's header.
const OVERHEAD: usize = 80;

struct AtomEntry {
    text: Arc<str>,
    /// In characters.
    length: usize,
    /// For a long text that is not all ASCII. Few are, so this is kept to one word.
    milestones: Option<Arc<Vec<usize>>>,
    pinned: bool,
}

/// The text of every atom in one engine.
pub struct AtomTable {
    entries: Vec<AtomEntry>,
    by_text: HashTable<Atom>,
    free: Vec<Atom>,
    bytes: usize,
    /// The atoms of the ASCII characters that have been asked for, which are pinned.
    ascii: [Option<Atom>; 128],
}

impl Default for AtomTable {
    fn default() -> AtomTable {
        let by_text = HashTable::with_capacity(1024);
        let mut table = AtomTable { entries: Vec::new(), by_text, free: Vec::new(), bytes: 0, ascii: [None; 128] };
        for text in KNOWN {
            table.pinned(text);
        }
        debug_assert_eq!(table.entries.len(), KNOWN.len(), "a known atom is declared twice");
        table
    }
}

impl AtomTable {
    pub fn intern(&mut self, text: &str) -> Atom {
        let hash = FxBuildHasher.hash_one(text);
        self.by_text.find(hash, |&atom| self.text(atom) == text).copied().unwrap_or_else(|| self.add(text, hash))
    }

    #[inline(never)]
    fn add(&mut self, text: &str, hash: u64) -> Atom {
        self.bytes += text.len() + OVERHEAD;
        let length = text.chars().count();
        let milestones = (length < text.len() && length > super::text::STRIDE)
            .then(|| Arc::new(super::text::milestones(text).collect()));
        let entry = AtomEntry { text: text.into(), length, milestones, pinned: false };
        let atom = self.free.pop().unwrap_or(Atom::from_index(self.entries.len()));
        match self.entries.get_mut(atom.index()) {
            Some(place) => *place = entry,
            None => self.entries.push(entry),
        }
        self.by_text.insert_unique(hash, atom, |atom| FxBuildHasher.hash_one(&*self.entries[atom.index()].text));
        atom
    }

    /// The atom of one character.
    #[inline]
    pub fn char(&mut self, character: char) -> Atom {
        if let Some(&Some(atom)) = self.ascii.get(character as usize) {
            return atom;
        }
        let atom = self.intern(character.encode_utf8(&mut [0; 4]));
        if character.is_ascii() {
            self.pin(atom);
            self.ascii[character as usize] = Some(atom);
        }
        atom
    }

    /// Interns an atom that is never collected.
    pub fn pinned(&mut self, text: &str) -> Atom {
        let atom = self.intern(text);
        self.pin(atom);
        atom
    }

    /// Keeps an atom for the life of the engine.
    pub fn pin(&mut self, atom: Atom) {
        self.entries[atom.index()].pinned = true;
    }

    #[inline]
    pub fn text(&self, atom: Atom) -> &str {
        &self.entries[atom.index()].text
    }

    /// How many characters the text has.
    pub fn length(&self, atom: Atom) -> usize {
        self.entries[atom.index()].length
    }

    pub fn milestones(&self, atom: Atom) -> &[usize] {
        self.entries[atom.index()].milestones.as_deref().map_or(&[], Vec::as_slice)
    }

    /// The text, in a form that can be held while the heap changes.
    pub fn shared_text(&self, atom: Atom) -> Arc<str> {
        self.entries[atom.index()].text.clone()
    }

    /// Every atom, in no useful order.
    pub fn iter(&self) -> impl Iterator<Item = Atom> {
        self.by_text.iter().copied()
    }

    /// The memory that the atoms take.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Starts a collection, with only the pinned atoms marked.
    pub fn marks(&self) -> AtomMarks {
        AtomMarks(self.entries.iter().map(|entry| entry.pinned).collect())
    }

    /// Frees every atom that is not marked.
    pub fn sweep(&mut self, marks: &AtomMarks) {
        let placeholder = self.shared_text(Atom::NIL);
        self.by_text.retain(|atom| {
            let keep = marks.0[atom.index()];
            if !keep {
                let entry = &mut self.entries[atom.index()];
                self.bytes -= entry.text.len() + OVERHEAD;
                (entry.text, entry.milestones) = (placeholder.clone(), None);
                self.free.push(*atom);
            }
            keep
        });
    }
}

/// The atoms found in use so far by a collection.
pub struct AtomMarks(Vec<bool>);

impl AtomMarks {
    pub fn mark(&mut self, atom: Atom) {
        // A stale cell may name an atom that is gone. Marking that, or nothing, does no harm.
        if let Some(mark) = self.0.get_mut(atom.index()) {
            *mark = true;
        }
    }

    /// Marks the atoms in a run of cells laid out as on the heap.
    pub fn mark_cells(&mut self, cells: &[Cell]) {
        let mut at = 0;
        while let Some(&cell) = cells.get(at) {
            match cell.tag() {
                Tag::Atom => self.mark(Atom::from_index(cell.index())),
                Tag::Header if cell.raw_words() == 0 => self.mark(Functor::from_header(cell).name()),
                Tag::Header => at += cell.raw_words(),
                _ => {}
            }
            at += 1;
        }
    }
}
