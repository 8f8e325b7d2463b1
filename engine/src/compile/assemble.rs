//! Collecting instructions, and turning labels into offsets.

use super::{Compiled, Instr, Note, Offset, Site};

/// Until the code is finished, an `Offset` holds the number of a label.
pub type Label = Offset;

pub struct Assembler {
    code: Compiled,
    places: Vec<usize>,
}

impl Assembler {
    pub fn new(with_notes: bool) -> Assembler {
        Assembler { code: Compiled { notes: with_notes.then(Vec::new), ..Compiled::default() }, places: Vec::new() }
    }

    /// Adds a note to the next instruction, or to one that is so many `back`.
    pub fn note(&mut self, back: usize, note: Option<Note>) {
        if let Some(notes) = &mut self.code.notes {
            notes.extend(note.map(|note| (self.code.instrs.len().saturating_sub(back), note)));
        }
    }
    pub fn len(&self) -> usize {
        self.code.instrs.len()
    }

    /// Adds an instruction to the site that `end_site` will describe.
    pub fn emit(&mut self, instr: Instr) {
        self.code.instrs.push((instr, self.code.sites.len() as u32));
    }

    /// Adds an instruction that belongs to no clause.
    pub fn emit_outside(&mut self, instr: Instr) {
        self.code.instrs.push((instr, u32::MAX));
    }

    pub fn end_site(&mut self, site: Site) {
        if self.code.instrs.last().is_some_and(|&(_, number)| number as usize == self.code.sites.len()) {
            self.code.sites.push(Site { end: self.len() as u32, ..site });
        }
    }

    pub fn label(&mut self) -> Label {
        self.places.push(usize::MAX);
        Offset(self.places.len() as i32 - 1)
    }

    pub fn place(&mut self, label: Label) {
        self.places[label.0 as usize] = self.len();
    }

    pub fn label_here(&mut self) -> Label {
        let label = self.label();
        self.place(label);
        label
    }

    pub fn instrs_from(&mut self, start: usize) -> impl Iterator<Item = &mut Instr> {
        self.code.instrs[start..].iter_mut().map(|(instr, _)| instr)
    }

    pub fn finish(mut self, entries: [Label; 8]) -> Compiled {
        for (at, (instr, _)) in self.code.instrs.iter_mut().enumerate() {
            instr.for_each_offset(|offset| {
                if *offset != Offset::FAIL {
                    *offset = Offset(self.places[offset.0 as usize] as i32 - at as i32 - 1);
                }
            });
        }
        Compiled { entries: entries.map(|label| self.places[label.0 as usize] as u32), ..self.code }
    }
}
