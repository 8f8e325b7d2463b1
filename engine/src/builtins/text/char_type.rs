//! The classes of characters, and their cases.

use super::atomic;
use crate::machine::{Flow, Machine, Solution};
use crate::syntax::chars;
use crate::term::{Cell, Error, Heap, Result, View};
use Class::{Partner, Plain, Weight};

builtins! {
    "char_type(?Char, ?Type) is nondet",
        "Char is of a Type such as alpha, alnum, digit(Weight), space, punct, upper(Lower) or to_lower(Other).",
        |m, args| char_type(m, args, false);
    "code_type(?Code, ?Type) is nondet", "Like char_type/2, for character codes.", |m, args| char_type(m, args, true);
}

#[derive(Clone, Copy)]
enum Class {
    Plain(fn(char) -> bool),
    /// The digits of a radix, whose argument is their weight.
    Weight(u32),
    /// The argument is another character: the functions give it, and the character from it.
    Partner(fn(char) -> Option<char>, fn(char) -> Option<char>),
}

const CLASSES: &[(&str, Class)] = &[
    ("alnum", Plain(is_alnum)),
    ("alpha", Plain(is_alpha)),
    ("csym", Plain(|c| is_alnum(c) || c == '_')),
    ("csymf", Plain(|c| is_alpha(c) || c == '_')),
    ("prolog_var_start", Plain(chars::starts_variable)),
    ("prolog_atom_start", Plain(chars::starts_atom)),
    ("prolog_identifier_continue", Plain(chars::is_alphanumeric)),
    ("prolog_symbol", Plain(chars::is_symbol)),
    ("ascii", Plain(|c| c.is_ascii())),
    ("white", Plain(|c| c == ' ' || c == '\t')),
    ("cntrl", Plain(char::is_control)),
    ("digit", Plain(|c| c.is_ascii_digit())),
    ("print", Plain(|c| !c.is_control())),
    ("space", Plain(is_space)),
    ("graph", Plain(is_graph)),
    ("lower", Plain(char::is_lowercase)),
    ("upper", Plain(char::is_uppercase)),
    ("punct", Plain(|c| is_graph(c) && !is_alnum(c))),
    ("end_of_file", Plain(|_| false)),
    ("end_of_line", Plain(|c| matches!(c, '\n'..='\r'))),
    ("newline", Plain(|c| c == '\n')),
    ("period", Plain(|c| matches!(c, '.' | '!' | '?'))),
    ("quote", Plain(|c| matches!(c, '\'' | '"' | '`'))),
    ("lower", Partner(upper_of_lower, lower_of_upper)),
    ("upper", Partner(lower_of_upper, upper_of_lower)),
    ("to_lower", Partner(|c| Some(upper(c)), |c| Some(lower(c)))),
    ("to_upper", Partner(|c| Some(lower(c)), |c| Some(upper(c)))),
    ("paren", Partner(|c| translate(c, "([{", ")]}"), |c| translate(c, ")]}", "([{"))),
    ("digit", Weight(10)),
    ("xdigit", Weight(16)),
];

fn is_alpha(c: char) -> bool {
    is_alnum(c) && !c.is_ascii_digit()
}

fn is_alnum(c: char) -> bool {
    c.is_alphabetic() || (c.is_numeric() && chars::is_alphanumeric(c))
}

/// White space at which a line may be broken.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() && !matches!(c, '\u{85}' | '\u{A0}' | '\u{2007}' | '\u{202F}')
}

fn is_graph(c: char) -> bool {
    !c.is_control() && !is_space(c)
}

/// The capital, if it is one character: `ß` stays as it is.
pub fn upper(c: char) -> char {
    let mut capital = c.to_uppercase();
    if capital.len() == 1 { capital.next().unwrap_or(c) } else { c }
}

pub fn lower(c: char) -> char {
    c.to_lowercase().next().unwrap_or(c)
}

fn upper_of_lower(c: char) -> Option<char> {
    c.is_lowercase().then(|| upper(c))
}

fn lower_of_upper(c: char) -> Option<char> {
    c.is_uppercase().then(|| lower(c))
}

fn translate(c: char, from: &str, to: &str) -> Option<char> {
    to.chars().nth(from.find(c)?)
}

/// The character given as an atom, a code or a string, or `None` for the end of a file.
fn character(heap: &Heap, cell: Cell) -> Result<Option<char>> {
    let found = match heap.view(cell) {
        View::Int(-1) => return Ok(None),
        View::Int(code) => u32::try_from(code).ok().and_then(char::from_u32),
        View::Atom(name) if heap.name(name) == "end_of_file" => return Ok(None),
        View::Atom(name) => heap.name(name).parse().ok(),
        _ => atomic(heap, cell, "character")?.parse().ok(),
    };
    found.map(Some).ok_or_else(|| Error::wrong_type("character", cell))
}

fn unify_char(m: &mut Machine, cell: Cell, c: char, codes: bool) -> bool {
    let made = if codes { Cell::int(c as i64) } else { m.heap.char(c) };
    m.unify(cell, made)
}

fn class_of(heap: &Heap, kind: Cell) -> Result<(&'static str, Class)> {
    let (wanted, arity) = heap.functor(kind).map_or(("", 0), |functor| (heap.name(functor.name()), functor.arity()));
    let is_named = |&&(name, class): &&(&str, Class)| {
        name.bytes().next() == wanted.bytes().next()
            && arity == usize::from(!matches!(class, Plain(_)))
            && name == wanted
    };
    CLASSES.iter().find(is_named).copied().ok_or_else(|| Error::expected("char_type", kind))
}

/// Whether a character is in a class, with the argument that `kind` has.
fn test(m: &mut Machine, c: char, class: Class, kind: Cell, codes: bool) -> Result<bool> {
    let argument = m.heap.args(kind).first().map_or(Cell::NIL, |&argument| m.heap.deref(argument));
    Ok(match class {
        Plain(holds) => holds(c),
        Weight(radix) => c.to_digit(radix).is_some_and(|weight| m.unify(argument, Cell::int(weight.into()))),
        Partner(forth, _) if argument.is_var() => forth(c).is_some_and(|other| unify_char(m, argument, other, codes)),
        Partner(forth, back) => {
            character(&m.heap, argument)?.is_some_and(|other| forth(c) == Some(other) || back(other) == Some(c))
        }
    })
}

fn char_type(m: &mut Machine, [cell, kind]: [Cell; 2], codes: bool) -> Result<Flow> {
    if cell.is_var() {
        return members(m, [cell, kind], codes);
    }
    let c = character(&m.heap, cell)?;
    if !kind.is_var() {
        let (name, class) = class_of(&m.heap, kind)?;
        return Ok(c.map_or(Ok(name == "end_of_file"), |c| test(m, c, class, kind, codes))?.into());
    }
    Ok(Flow::each(CLASSES, move |m, args, &(name, class)| {
        let argument = [m.heap.new_var()];
        let kind = m.heap.build(name, if let Plain(_) = class { &[] } else { &argument });
        Ok(c.map_or(Ok(name == "end_of_file"), |c| test(m, c, class, kind, codes))? && m.unify(args[1], kind))
    }))
}

/// Gives the characters in a class.
fn members(m: &mut Machine, [cell, kind]: [Cell; 2], codes: bool) -> Result<Flow> {
    let (name, class) = class_of(&m.heap, kind)?;
    if name == "end_of_file" {
        return Ok(m.unify(cell, if codes { Cell::int(-1) } else { kind }).into());
    }
    let only = match (class, m.heap.args(kind).first().map(|&argument| m.heap.deref(argument))) {
        (Partner(_, back), Some(other)) if !other.is_var() => character(&m.heap, other)?.and_then(back),
        (Weight(radix), Some(weight)) if !weight.is_var() => {
            weight.as_int().and_then(|weight| char::from_digit(weight.try_into().ok()?, radix))
        }
        _ => {
            let mut members = ('\0'..=char::MAX).filter(move |&c| match class {
                Plain(holds) => holds(c),
                Weight(radix) => c.is_digit(radix),
                Partner(forth, _) => forth(c).is_some(),
            });
            return Ok(Flow::generate(move |m, args| {
                let Some(c) = members.next() else { return Ok(Solution { matched: false, more: false }) };
                let matched = unify_char(m, args[0], c, codes) && test(m, c, class, args[1], codes)?;
                Ok(Solution { matched, more: true })
            }));
        }
    };
    Ok(only.is_some_and(|c| unify_char(m, cell, c, codes)).into())
}
