//! The clauses that a source in another dialect stands for. Each of their parts keeps its place in that source, so a
//! message can mark a goal, and quote it, as its author wrote it.

use crate::syntax::{ReadTerm, Span, Spans, Variable};
use crate::term::{Cell, Heap, Number};

/// The module through which translated clauses call their library.
pub const LIBRARY: &str = "turbo";

/// About how much memory a translation holds for each byte of its source.
pub const BYTES_PER_BYTE: usize = 20;

/// Each is a name and a letter for each argument: `i`nteger, `r`eal, `c`har, `t`ext or `a`ny. It is in
/// library/on_import/turbo_support.pl, unless a third column has a standard predicate, or `@` and its name there.
const BUILT_INS: &str = "!::! fail::fail true::true nl::nl exit::halt exit:i:halt bound:a:nonvar free:a:var \
    str_len:ti:atom_length char_int:ci:char_code existfile:t:exists_file deletefile:t:delete_file \
    renamefile:tt:rename_file display:t:write window_str:t:write readln:t readint:i readreal:r readchar:c \
    inkey:c:@readchar concat:ttt isname:t frontchar:tct frontstr:ittt fronttoken:ttt str_int:ti str_real:tr \
    str_char:tc substring:tiit subchar:tic searchstring:tti searchchar:tci:@searchstring openread:tt openwrite:tt \
    openappend:tt openmodify:tt closefile:t readdevice:t writedevice:t eof:t filepos:tii file_str:tt field_str:iiit \
    random:r random:ii bitand:iii bitor:iii bitxor:iii bitnot:ii bitleft:iii bitright:iii system:t system:tii \
    comline:t errorexit:i date:iii:@clock_date date:iiii:@clock_date time:iiii:@clock_time";

/// The columns of that table.
pub fn built_ins() -> impl Iterator<Item = [&'static str; 3]> {
    BUILT_INS.split(' ').map(|row| row.split(':')).map(|mut row| [(); 3].map(|()| row.next().unwrap_or("")))
}

/// A term off the heap, and the text that it came from. Its maker limits its depth.
#[derive(Clone)]
pub struct Node {
    pub shape: Shape,
    pub span: Span,
}

#[derive(Clone)]
pub enum Shape {
    /// By its place among the clause's variables.
    Variable(usize),
    Anonymous,
    Number(Number),
    Nil,
    /// A compound term, or with no arguments an atom.
    Term(String, Vec<Node>),
    /// Terms that are joined by a name of two arguments, which nests to the right: goals, or a list and its tail.
    Chain(&'static str, Vec<Node>),
}

pub struct NamedVariable {
    pub name: String,
    pub occurrences: usize,
    pub offset: usize,
}

/// A clause or a query.
pub struct Translated {
    pub term: Node,
    pub variables: Vec<NamedVariable>,
    pub line: usize,
}

impl Translated {
    /// Puts the term on the heap, as if it had been read.
    pub fn read(&self, heap: &mut Heap) -> ReadTerm<'_> {
        let variables: Vec<Variable> = (self.variables.iter())
            .map(|it| Variable { name: &it.name, cell: heap.new_var(), occurrences: it.occurrences, offset: it.offset })
            .collect();
        let (mut spans, Span { start, end }) = (Spans::default(), self.term.span.clone());
        spans.whole = start..end;
        let term = build(heap, &self.term, &variables, &mut spans);
        ReadTerm { term, variables, start, end, line: self.line, spans }
    }
}

fn build(heap: &mut Heap, node: &Node, variables: &[Variable], spans: &mut Spans) -> Cell {
    match &node.shape {
        Shape::Variable(number) => variables[*number].cell,
        Shape::Anonymous => heap.new_var(),
        Shape::Number(number) => heap.put_number(number),
        Shape::Nil => Cell::NIL,
        Shape::Term(name, args) if args.is_empty() => heap.atom(name),
        Shape::Term(name, args) => {
            let cells: Vec<Cell> = args.iter().map(|arg| build(heap, arg, variables, spans)).collect();
            let term = heap.build(name, &cells);
            spans.place(term, args.iter().map(|arg| arg.span.clone()));
            term
        }
        Shape::Chain(name, links) => {
            let Some((last, links)) = links.split_last() else { return Cell::TRUE };
            let (mut rest, mut span) = (build(heap, last, variables, spans), last.span.clone());
            for link in links.iter().rev() {
                let first = build(heap, link, variables, spans);
                rest = heap.build(name, &[first, rest]);
                spans.place(rest, [link.span.clone(), span.clone()]);
                span = span.start.min(link.span.start)..span.end.max(link.span.end);
            }
            rest
        }
    }
}
