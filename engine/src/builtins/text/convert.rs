//! Conversions between atoms, strings, numbers and lists of characters.

use super::{Kind, Text, any, atomic, char_type, code, expect_atoms_if_iso, give, list, unify};
use crate::builtins::arithmetic::unify_number;
use crate::machine::Machine;
use crate::syntax::{number_text, parse_number};
use crate::term::{Cell, Error, Heap, Number, Result, Tag};

builtins! {
    "atom_chars(?Atom, ?Chars) is semidet",
        "Chars lists the characters of Atom.", |m, args| atom_list(m, args, Kind::Chars);
    "atom_codes(?Atom, ?Codes) is semidet",
        "Codes lists the character codes of Atom.", |m, args| atom_list(m, args, Kind::Codes);
    "string_chars(?String, ?Chars) is semidet",
        "Chars lists the characters of String.", |m, args| string_list(m, args, Kind::Chars);
    "string_codes(?String, ?Codes) is semidet",
        "Codes lists the character codes of String.", |m, args| string_list(m, args, Kind::Codes);
    "number_chars(?Number, ?Chars) is semidet", "Chars spells Number. If it spells no number, that is a syntax error.",
        |m, args| number_list(m, args, Kind::Chars);
    "number_codes(?Number, ?Codes) is semidet", "Codes spells Number. If it spells no number, that is a syntax error.",
        |m, args| number_list(m, args, Kind::Codes);
    "char_code(?Char, ?Code) is semidet", "Code is the number of the character Char in Unicode.", char_code;
    "name(?Atomic, ?Codes) is semidet",
        "Codes spells Atomic, which is made a number if it can be, and otherwise an atom.", name;
    "atom_number(?Atom, ?Number) is semidet", "Atom spells Number. This fails if it spells no number.", atom_number;
    "number_string(?Number, ?String) is semidet",
        "String spells Number. This fails if it spells no number.", number_string;
    "atom_string(?Atom, ?String) is semidet", "The atom and the string have the same text.", atom_string;
    "text_to_string(+Text, -String) is semidet",
        "String has the text of an atom, a string or a list of characters or codes.",
        |m, [text, string]| give(m, string, Kind::String, &any(&m.heap, text, "text")?);
    "upcase_atom(+Text, -Upper) is semidet",
        "Upper is the atom for Text in capitals.", |m, args| recase(m, args, Kind::Atom, char_type::upper);
    "downcase_atom(+Text, -Lower) is semidet",
        "Lower is the atom for Text in small letters.", |m, args| recase(m, args, Kind::Atom, char_type::lower);
    "string_upper(+Text, -Upper) is semidet",
        "Upper is the string for Text in capitals.", |m, args| recase(m, args, Kind::String, char_type::upper);
    "string_lower(+Text, -Lower) is semidet",
        "Lower is the string for Text in small letters.", |m, args| recase(m, args, Kind::String, char_type::lower);
    "$normalize_space(+Text, -String)",
        "String holds the words of Text, with a space between each two.", normalize_space;
}

/// Unifies a list with known text. A list of the other kind, or a string, will do as well.
fn spell(m: &mut Machine, spelling: Cell, kind: Kind, text: &str) -> Result<bool> {
    if spelling.is_var() || !m.heap.is_ground(spelling) {
        return unify(m, spelling, kind, text);
    }
    Ok(*list(&m.heap, spelling, m.flags.iso.then_some(kind))? == *text)
}

fn atom_list(m: &mut Machine, [atom, spelling]: [Cell; 2], kind: Kind) -> Result<bool> {
    if atom.is_var() {
        return unify(m, atom, Kind::Atom, &list(&m.heap, spelling, m.flags.iso.then_some(kind))?);
    }
    expect_atoms_if_iso(m, &[atom])?;
    spell(m, spelling, kind, &atomic(&m.heap, atom, "atom")?)
}

fn string_list(m: &mut Machine, [string, spelling]: [Cell; 2], kind: Kind) -> Result<bool> {
    if string.is_var() {
        return unify(m, string, Kind::String, &list(&m.heap, spelling, None)?);
    }
    spell(m, spelling, kind, &any(&m.heap, string, "text")?)
}

fn number_list(m: &mut Machine, [number, spelling]: [Cell; 2], kind: Kind) -> Result<bool> {
    match m.heap.optional(number, Heap::expect_number)? {
        Some(known) if !m.heap.is_ground(spelling) => unify(m, spelling, kind, &number_text(&known)),
        _ => {
            let text = list(&m.heap, spelling, m.flags.iso.then_some(kind))?;
            let read = parse_number(&text, m.flags.iso).ok_or_else(|| Error::syntax("illegal_number"))?;
            Ok(unify_number(m, number, &read))
        }
    }
}

fn char_code(m: &mut Machine, [character, number]: [Cell; 2]) -> Result<bool> {
    let known = m.heap.optional(character, Heap::expect_char)?;
    match (known, m.heap.optional(number, |heap, number| code(heap, number, true))?) {
        (Some(known), _) => Ok(m.unify(number, Cell::int(known as i64))),
        (_, Some(coded)) => {
            let coded = m.heap.char(coded);
            Ok(m.unify(character, coded))
        }
        _ => Err(Error::instantiation()),
    }
}

/// The number that is the whole of the text, with no layout before it.
fn bare_number(text: &str) -> Option<Number> {
    text.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+').then(|| parse_number(text, false))?
}

fn name(m: &mut Machine, [term, codes]: [Cell; 2]) -> Result<bool> {
    if !term.is_var() {
        return spell(m, codes, Kind::Codes, &atomic(&m.heap, term, "atomic")?);
    }
    let text = list(&m.heap, codes, None)?;
    Ok(bare_number(&text).is_some_and(|read| unify_number(m, term, &read)) || unify(m, term, Kind::Atom, &text)?)
}

fn atom_number(m: &mut Machine, [atom, number]: [Cell; 2]) -> Result<bool> {
    if atom.is_var() {
        return unify(m, atom, Kind::Atom, &number_text(&m.heap.expect_number(number)?));
    }
    if m.heap.number(atom).is_some() {
        return Err(Error::wrong_type("atom", atom));
    }
    Ok(bare_number(&atomic(&m.heap, atom, "atom")?).is_some_and(|read| unify_number(m, number, &read)))
}

fn number_string(m: &mut Machine, [number, string]: [Cell; 2]) -> Result<bool> {
    if string.is_var() {
        return unify(m, string, Kind::String, &number_text(&m.heap.expect_number(number)?));
    }
    Ok(parse_number(&list(&m.heap, string, None)?, false).is_some_and(|read| unify_number(m, number, &read)))
}

fn atom_string(m: &mut Machine, [atom, string]: [Cell; 2]) -> Result<bool> {
    if atom.is_var() {
        return unify(m, atom, Kind::Atom, &any(&m.heap, string, "string")?);
    }
    let text: Text = if atom.tag() == Tag::List { any } else { atomic }(&m.heap, atom, "atom")?;
    give(m, string, Kind::String, &text)
}

fn recase(m: &mut Machine, [text, result]: [Cell; 2], kind: Kind, change: fn(char) -> char) -> Result<bool> {
    let changed: String = atomic(&m.heap, text, "atomic")?.chars().map(change).collect();
    give(m, result, kind, &changed)
}

fn normalize_space(m: &mut Machine, [text, result]: [Cell; 2]) -> Result<bool> {
    let mut normal = String::new();
    for word in any(&m.heap, text, "atomic")?.split(char_type::is_space).filter(|word| !word.is_empty()) {
        normal.extend([if normal.is_empty() { "" } else { " " }, word]);
    }
    unify(m, result, Kind::String, &normal)
}
