//! The classes of characters that tokens are made of. Beyond ASCII they follow Unicode's rules for identifiers.

/// Whether the character can continue a name or a variable.
#[inline]
pub fn is_alphanumeric(c: char) -> bool {
    if c.is_ascii() {
        c.is_ascii_alphanumeric() || c == '_'
    } else {
        c != '·' && unicode_ident::is_xid_continue(c) && !is_unseen(c)
    }
}

#[inline]
pub fn starts_variable(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_uppercase() || c == '_' } else { c.is_uppercase() && unicode_ident::is_xid_start(c) }
}

/// Whether the character is a letter that is not a capital. Many scripts have no other kind.
#[inline]
pub fn starts_atom(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_lowercase() } else { !c.is_uppercase() && unicode_ident::is_xid_start(c) }
}

/// Whether the character belongs in names such as `=..` and `→`.
#[inline]
pub fn is_symbol(c: char) -> bool {
    match c {
        '+' | '-' | '*' | '/' | '\\' | '^' | '<' | '>' | '=' | '~' | ':' | '.' | '?' | '@' | '#' | '&' | '$' => true,
        _ => !c.is_ascii() && !is_unseen(c) && !is_alphanumeric(c) && !c.is_numeric(),
    }
}

/// Whether the character is a name by itself.
pub fn is_solo(c: char) -> bool {
    matches!(c, '!' | ';' | '²' | '³' | '¹' | '¼' | '½' | '¾')
}

#[inline]
pub fn is_layout(c: char) -> bool {
    c.is_whitespace()
}

/// Whether the character leaves no mark on the page, and so is escaped between quotes. A plain space is not.
pub fn is_unseen(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_control();
    }
    // Rust's own escaping knows the spaces, controls and unassigned codes, but it also takes in the accents.
    matches!(c, '\u{200C}' | '\u{200D}') || (c.escape_debug().len() > 1 && !unicode_ident::is_xid_continue(c))
}

/// Whether the text reads as one variable.
pub fn is_variable_name(text: &str) -> bool {
    text.starts_with(starts_variable) && text.chars().all(is_alphanumeric)
}
