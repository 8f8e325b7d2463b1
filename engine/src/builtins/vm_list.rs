//! Listing a predicate's instructions. docs/machine.md explains some listings, and compile/instr.rs each instruction.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{listing, streams, writing};
use crate::compile::{self, Arrival, Compiled, Fresh, Instr, Note, Offset, Reg, Slot, class};
use crate::database::{Clause, Definition, ModuleKind, PredId};
use crate::machine::Machine;
use crate::syntax::{WriteOptions, atom_text, indicator_text};
use crate::term::{Atom, Cell, Record, Result, Tag};

builtins! {
    "vm_list(+What) is det", "Shows the instructions that Name, Name/Arity or a list of these is compiled to.", vm_list;
}

fn vm_list(m: &mut Machine, [what]: [Cell; 1]) -> Result<()> {
    listing::for_each_named(m, what, |m, pred| predicate_text(m, pred).and_then(|text| streams::print(m, &text)))
}

fn predicate_text(m: &mut Machine, pred: PredId) -> Result<String> {
    let (module, title) = (m.db[pred].module, indicator_text(&m.heap, m.db[pred].functor));
    let remark = match m.db[pred].definition() {
        _ if m.db.module_kind(module) == ModuleKind::System => return Ok(format!("% {title} is built in.\n")),
        Definition::Dynamic => " is dynamic: its clauses are scanned, and it has this code while it is not changing.",
        _ => "",
    };
    let Some((code, clauses)) = m.compile_clauses(pred, true) else {
        return Ok(format!("% {title} has no code of its own: its clauses are scanned.\n"));
    };
    let mut targets = BTreeSet::from(code.entries.map(|entry| entry as usize));
    for (at, &(mut instr, _)) in code.instrs.iter().enumerate() {
        instr.for_each_offset(|offset| targets.extend(offset.target(at)));
    }
    let lister = Lister { code: &code, targets: targets.into_iter().collect() };

    let kinds = [("variable", Tag::Ref), ("list", Tag::List), ("structure", Tag::Struct), ("atom", Tag::Atom)];
    let kinds = kinds.into_iter().chain([("integer", Tag::Int), ("other", Tag::Boxed)]);
    let entries = kinds.map(|(kind, tag)| format!("{kind} {}", lister.label(code.entries[tag as usize] as usize)));
    let mut text = format!("% {title}{remark}\n");
    text += &match code.entries.iter().all(|&entry| entry == code.entries[0]) {
        true => format!("% entry: {}\n", lister.label(code.entries[0] as usize)),
        false => format!("% entry by first argument: {}\n", entries.collect::<Vec<_>>().join(", ")),
    };
    let (mut notes, mut clause) = (code.notes.iter().flatten().peekable(), 0);
    for (at, &(instr, site)) in code.instrs.iter().enumerate().filter(|(_, it)| !matches!(it.0, Instr::Data { .. })) {
        let mut remarks = Vec::new();
        while let Some(&(_, note)) = notes.next_if(|note| note.0 <= at) {
            match note {
                Note::Clause(number, arrival) => {
                    let how = if arrival == Arrival::Attempted { "with others to try" } else { "as the last to try" };
                    text += &format!("% clause {}, {how}: {}\n", number + 1, source(m, &clauses[number], 0)?);
                    clause = number;
                }
                Note::Reg(cell, reg) => remarks.extend(name(m, &clauses[clause], cell).map(|it| it + " in " + &x(reg))),
                Note::Slot(cell, at) => remarks.extend(name(m, &clauses[clause], cell).map(|it| it + " in " + &y(at))),
            }
        }
        let is_first = at == 0 || code.instrs[at - 1].1 != site;
        if let Some(site) = code.sites.get(site as usize).filter(|site| is_first && site.goal > 0) {
            remarks.splice(..0, Some(source(m, &clauses[clause], site.goal as usize)?).filter(|it| !it.is_empty()));
        }
        let label = if lister.targets.binary_search(&at).is_ok() { lister.label(at) + ":" } else { String::new() };
        let line = format!("{label:<6}{:<42} % {}", lister.instruction(m, at, instr)?, remarks.join("; "));
        text += &format!("{}\n", line.strip_suffix(" % ").map_or(&*line, str::trim_end));
    }
    Ok(text)
}

/// The name of the variable that is at a cell of a clause's record.
fn name(m: &Machine, clause: &Clause, cell: u32) -> Option<String> {
    let mut named = clause.source.as_ref()?.names.iter().zip(&clause.term.cells()[2..]);
    named.find(|(_, root)| root.index() == cell as usize).map(|(&name, _)| m.heap.name(name).into())
}

/// The head or the goal at a cell of a clause's record, or nothing for a control construct.
fn source(m: &mut Machine, clause: &Clause, cell: usize) -> Result<String> {
    let instance = clause.instantiate(&mut m.heap);
    let goal = m.heap.cells[instance.start + cell];
    if m.heap.functor(goal).is_some_and(compile::is_control) {
        return Ok(String::new());
    }
    let named = clause.variables(instance).map(|(name, cell)| (m.heap.deref(cell), m.heap.name(name).to_owned()));
    let names: FxHashMap<Cell, String> = named.collect();
    let name = |cell: Cell| names.get(&cell).cloned().or(cell.is_var().then(|| "_".into()));
    writing::text(m, goal, &WriteOptions { names: Some(&name), max_depth: 10, ..WriteOptions::ANSWER })
}

fn x(reg: Reg) -> String {
    if reg == compile::SCRATCH { "t".into() } else { format!("x{}", reg.0) }
}

fn y(slot: Slot) -> String {
    format!("y{}", slot.number())
}

/// The first `count` of some registers, each marked with `+` if it receives a value.
fn group(fresh: Fresh, count: u8, regs: &[Reg]) -> String {
    let marked = |(at, &reg): (usize, _)| if fresh >> at & 1 != 0 { format!("+{}", x(reg)) } else { x(reg) };
    regs[..count.into()].iter().enumerate().map(marked).collect::<Vec<_>>().join(", ")
}

fn copies<T: Copy>(count: u8, pairs: &[(Reg, T)], source: fn(T) -> String) -> Vec<String> {
    pairs[..count.into()].iter().map(|&(to, from)| format!("{} = {}", x(to), source(from))).collect()
}

/// `GetConst` as `get_const`.
fn snake_case(name: impl std::fmt::Debug) -> String {
    let name = format!("{name:?}");
    let letters = name.chars().take_while(char::is_ascii_alphanumeric).enumerate();
    let parts =
        letters.map(|(at, letter)| if at > 0 && letter.is_uppercase() { format!("_{letter}") } else { letter.into() });
    parts.collect::<String>().to_lowercase()
}

struct Lister<'a> {
    code: &'a Compiled,
    /// The places that have labels, in order.
    targets: Vec<usize>,
}

impl Lister<'_> {
    fn label(&self, place: usize) -> String {
        format!("L{}", self.targets.partition_point(|&target| target <= place))
    }

    fn instruction(&self, m: &mut Machine, at: usize, instr: Instr) -> Result<String> {
        use Instr::*;
        let to = |offset: Offset| offset.target(at).map_or("fail".into(), |place| self.label(place));
        let or = |offset| format!("else {}", to(offset));
        let relation = |accept: u8| ["", "<", "=:=", "=<", ">", "=\\=", ">=", ""][usize::from(accept & 7)];
        let (same, quoted) =
            (|equal| if equal { "==" } else { "\\==" }, |name| atom_text(m.heap.name(name)).into_owned());
        let value = |cell: Cell| match cell.tag() {
            Tag::Atom => quoted(Atom::from_index(cell.index())),
            Tag::Header => indicator_text(&m.heap, crate::term::Functor::from_header(cell)),
            _ => (cell.bits() as i64 >> 3).to_string(),
        };
        let cons = |fresh, args: [Reg; 2]| format!("[{}]", group(fresh, 2, &args).replace(", ", "|"));
        let term = |name, fresh, count, args: &[Reg]| format!("{}({})", quoted(name), group(fresh, count, args));
        let call = |pred: PredId, copies| [vec![indicator_text(&m.heap, m.db[pred].functor)], copies].concat();
        let sum = |to, a, op: String, b: String| vec![format!("{} = {}{op} {b}", x(to), x(a))];
        let operands = match instr {
            GetConst { reg, value: cell, .. } | PutConst { reg, value: cell } => vec![x(reg), value(cell)],
            GetValue { a, b, .. } => vec![x(a), x(b)],
            GetList { reg, fresh, args } | PutList { reg, fresh, args } => vec![x(reg), cons(fresh, args)],
            SplitList { reg, args } => vec![x(reg), cons(0b11, args)],
            ExtendList { reg, args } => vec![x(reg), cons(0b10, args)],
            GetStruct1 { reg, fresh, functor, args } => vec![x(reg), term(functor.name(), fresh, 1, &args)],
            GetStruct2 { reg, fresh, functor, args } => vec![x(reg), term(functor.name(), fresh, 2, &args)],
            GetStruct { reg, fresh, arity, name, args } | PutStruct { reg, fresh, arity, name, args } => {
                vec![x(reg), term(name, fresh, arity, &args)]
            }
            GetWide { reg, arity, name } => vec![x(reg), format!("{}/{arity}", quoted(name))],
            GetArgs { reg, fresh, count, skip, args } => {
                vec![x(reg), format!("after {skip}"), group(fresh, count, &args)]
            }
            PutVar { reg } | Level { reg } | Cut { reg } | SoftCut { reg } | Lookup { reg, .. } => vec![x(reg)],
            PutFloat { reg, value } => vec![x(reg), format!("{value:?}")],
            PutTerm { reg, length } => {
                let data = self.code.instrs[at + 1..][..length as usize].iter();
                let cells: Vec<Cell> =
                    data.filter_map(|it| if let Data { cell, .. } = it.0 { Some(cell) } else { None }).collect();
                let term = Record::from(cells).restore(&mut m.heap);
                vec![x(reg), writing::text(m, term, &WriteOptions { max_depth: 10, ..WriteOptions::ANSWER })?]
            }
            Move { to, from } => copies(1, &[(to, from)], x),
            Moves { count, moves } => copies(count, &moves, x),
            Load { count, loads } => copies(count, &loads, y),
            Allocate { size, fresh, count, regs } => vec![size.to_string(), group(fresh, count, &regs)],
            Store { first, fresh, count, regs } => vec![y(first), group(fresh, count, &regs)],
            Call { pred, count, moves, .. } | Execute { pred, count, moves, .. } => {
                call(pred, copies(count, &moves, x))
            }
            LoadCall { pred, count, loads, .. } | LastCall { pred, count, loads, .. } => {
                call(pred, copies(count, &loads, y))
            }
            Inline(it) | Arg(it) | Functor(it) | CompareTerms(it) => vec![term(it.name, it.fresh, it.count, &it.args)],
            Try { otherwise } | Choose { otherwise } => vec![or(otherwise)],
            TryClause { clause, otherwise } => vec![to(clause), or(otherwise)],
            Neck { arity: count } | Count { cost: count } => vec![count.to_string()],
            Seek { clauses } => vec![clauses.to_string()],
            Jump { to: place } => vec![to(place)],
            Part { to, from, part } => vec![format!("{} = argument {} of {}", x(to), part + 1, x(from))],
            Switch { reg, var, list, boxed } => {
                vec![x(reg), format!("variable {}, list {}, other {}", to(var), to(list), to(boxed))]
            }
            Case { key, to: place } => vec![value(key), to(place)],
            IsType { reg, classes, otherwise, .. } => {
                let named = |classes| class::TESTS.iter().find(|test| test.1 == classes).map(|test| test.0.to_owned());
                let test =
                    named(classes).or(named(!classes).map(|it| format!("\\+ {it}"))).unwrap_or(format!("{classes:#b}"));
                vec![format!("{test}({})", x(reg)), or(otherwise)]
            }
            IsConst { reg, equal, otherwise, value: cell, .. } => {
                vec![format!("{} {} {}", x(reg), same(equal), value(cell)), or(otherwise)]
            }
            Identical { a, b, equal, otherwise, .. } => {
                vec![format!("{} {} {}", x(a), same(equal), x(b)), or(otherwise)]
            }
            Order { a, b, accept, otherwise, .. } => {
                vec![format!("{} @{} {}", x(a), relation(accept), x(b)), or(otherwise)]
            }
            Compare { a, b, accept, otherwise, .. } => {
                vec![format!("{} {} {}", x(a), relation(accept), x(b)), or(otherwise)]
            }
            CompareInt { a, accept, otherwise, b, .. } => {
                vec![format!("{} {} {}", x(a), relation(accept), value(b)), or(otherwise)]
            }
            Differ { a, b, otherwise, .. } => vec![x(a), x(b), or(otherwise)],
            Add { to, a, b, .. } | Subtract { to, a, b, .. } | Multiply { to, a, b, .. } => {
                sum(to, a, ",".into(), x(b))
            }
            AddInt { to, a, b, .. } | MultiplyInt { to, a, b, .. } => sum(to, a, ",".into(), value(b)),
            Binary { op, to, a, b, .. } => sum(to, a, format!(" {}", snake_case(op)), x(b)),
            BinaryInt { op, to, a, b, .. } => sum(to, a, format!(" {}", snake_case(op)), value(b)),
            Unary { op, to, a, .. } => vec![format!("{} = {} {}", x(to), snake_case(op), x(a))],
            Evaluate { to, a, .. } => copies(1, &[(to, a)], x),
            Proceed | Return | Commit | Fail { .. } | Tick | Data { .. } | Service(_) => Vec::new(),
        };
        Ok(format!("{} {}", snake_case(instr), operands.join(", ").trim_end_matches(", ")))
    }
}
