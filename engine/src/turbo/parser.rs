//! From tokens to the trees of goals and terms, which share one grammar. Nothing here knows what a name means.

use super::Mistake;
use super::token::{Kind, Token};
use crate::source::words;
use crate::syntax::{Span, chars};
use crate::term::Number;

/// How deeply terms may nest, since the passes over them recurse. A list or a row of goals is one level.
pub const MAX_DEPTH: usize = 100;

pub const SECTIONS: [&str; 7] = ["domains", "predicates", "clauses", "goal", "constants", "database", "facts"];
pub const COMPARISONS: [&str; 7] = ["=", "<", ">", "<=", ">=", "<>", "><"];
/// From the loosest to the tightest. Each groups to the left.
const OPERATORS: [&[&str]; 3] = [&COMPARISONS, &["+", "-"], &["*", "/", "div", "mod"]];

#[derive(Clone)]
pub struct Tree {
    pub form: Form,
    pub parts: Vec<Tree>,
    pub span: Span,
    height: usize,
}

#[derive(Clone, PartialEq)]
pub enum Form {
    Variable(String),
    /// A symbol, a functor or a predicate, as it is spelled.
    Name(String),
    Number(Number),
    Text(String),
    Char(char),
    Nil,
    /// Its last part is the tail.
    List,
    Operator(&'static str),
    And,
    Or,
}

impl Tree {
    pub fn leaf(form: Form, span: Span) -> Tree {
        Tree { form, parts: Vec::new(), span, height: 0 }
    }

    pub fn new(form: Form, parts: Vec<Tree>, span: Span) -> Parsed<Tree> {
        let height = parts.iter().map(|part| part.height + 1).max().unwrap_or(0);
        if height > MAX_DEPTH { Err(too_deep(span)) } else { Ok(Tree { form, parts, span, height }) }
    }

    /// The predicate that this names, if it can stand as a head or a goal.
    pub fn predicate(&self) -> Option<(String, usize)> {
        let (Form::Name(name) | Form::Variable(name)) = &self.form else { return None };
        Some((name.to_lowercase(), self.parts.len()))
    }
}

pub type Parsed<T> = Result<T, Box<Mistake>>;

fn too_deep(span: Span) -> Box<Mistake> {
    Mistake::error(span, format!("this is nested more than {MAX_DEPTH} deep"))
}

pub struct Parser<'t> {
    pub text: &'t str,
    pub tokens: &'t [Token],
    pub at: usize,
    depth: usize,
}

impl<'t> Parser<'t> {
    pub fn new(text: &'t str, tokens: &'t [Token]) -> Parser<'t> {
        Parser { text, tokens, at: 0, depth: 0 }
    }

    pub fn peek(&self, ahead: usize) -> &'t Token {
        &self.tokens[(self.at + ahead).min(self.tokens.len() - 1)]
    }

    pub fn last(&self) -> &'t Token {
        &self.tokens[self.at.saturating_sub(1)]
    }

    pub fn take(&mut self) -> &'t Token {
        let token = self.peek(0);
        self.at += usize::from(token.kind != Kind::End);
        token
    }

    /// Takes the next token if it is one of some words.
    pub fn accept(&mut self, words: &[&'static str]) -> Option<&'static str> {
        let word = words.iter().find(|word| self.peek(0).is(word))?;
        self.at += 1;
        Some(word)
    }

    pub fn is_on_same_line(&self) -> bool {
        self.peek(0).indent.is_none()
    }

    /// Whether the next token opens a section. Programs also give these names to predicates.
    pub fn is_at_section(&self) -> bool {
        let (word, next) = (self.peek(0).word(), self.peek(1));
        let is_head = matches!(next.word(), ":-" | "if" | "," | ";" | ")" | "=")
            || next.is("(") && next.indent.is_none()
            || next.is(".") && matches!(word, "facts" | "database");
        SECTIONS.contains(&word) && !is_head || word == "global" && SECTIONS.contains(&next.word())
    }

    pub fn is_at_end(&self) -> bool {
        self.peek(0).kind == Kind::End || !self.is_on_same_line() && self.is_at_section() && !self.peek(1).is(".")
    }

    /// The mistake of finding the next token where something else is `wanted`.
    pub fn unexpected(&self, wanted: &str) -> Box<Mistake> {
        let (token, last) = (self.peek(0), self.last());
        let spelled = |token: &Token| words::shortened(&self.text[token.span.clone()]);
        match &token.kind {
            Kind::Bad(message, help) => Mistake::error(token.span.clone(), message).help(help),
            _ if token.is("is") => Mistake::error(token.span.clone(), "Turbo Prolog has no `is`").help("write `=`"),
            _ if self.is_at_end() => {
                Mistake::error(last.span.clone(), format!("{wanted} is missing after `{}`", spelled(last)))
            }
            _ => Mistake::error(token.span.clone(), format!("expected {wanted}, but found `{}`", spelled(token))),
        }
    }

    pub fn name(&mut self, wanted: &str) -> Parsed<&'t Token> {
        if self.peek(0).is_name() && !self.is_at_end() { Ok(self.take()) } else { Err(self.unexpected(wanted)) }
    }

    /// Takes the bracket that closes another.
    pub fn close(&mut self, opening: &Token, closing: &'static str) -> Parsed<()> {
        match self.accept(&[closing]) {
            Some(_) => Ok(()),
            None if self.is_at_end() || matches!(self.peek(0).word(), "." | ":-" | "if" | ")" | "]") => {
                let message = format!("this `{}` is never closed", opening.word());
                Err(Mistake::error(opening.span.clone(), message).help(&format!("add the `{closing}` that it lacks")))
            }
            None if self.peek(0).is_name()
                && self.last().is_name()
                && self.is_on_same_line()
                && !self.peek(0).is("is") =>
            {
                Err(self
                    .unexpected(&format!("`,` or `{closing}`"))
                    .help("text with a space in it goes in double quotes"))
            }
            None => Err(self.unexpected(&format!("`,` or `{closing}`"))),
        }
    }

    fn finish(&self, form: Form, parts: Vec<Tree>, start: usize) -> Parsed<Tree> {
        Tree::new(form, parts, start..self.last().span.end)
    }

    pub fn separated<T>(&mut self, signs: &[&'static str], item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.accept(signs).is_some() {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn row(&mut self, form: Form, signs: &[&'static str], item: impl Fn(&mut Self) -> Parsed<Tree>) -> Parsed<Tree> {
        let (start, mut parts) = (self.peek(0).span.start, self.separated(signs, item)?);
        if parts.len() == 1 { Ok(parts.remove(0)) } else { self.finish(form, parts, start) }
    }

    /// All of the text as a body. One that starts with a list is standard Prolog's way to load files.
    pub fn query(&mut self) -> Parsed<Tree> {
        if self.peek(0).is("[") && self.tokens.iter().all(|token| !token.is("=")) {
            return Err(self.unexpected("a goal"));
        }
        let body = self.body()?;
        let wanted = if self.accept(&["."]).is_some() { "nothing after the full stop" } else { "`,` or `.`" };
        if self.peek(0).kind == Kind::End { Ok(body) } else { Err(self.unexpected(wanted)) }
    }

    pub fn body(&mut self) -> Parsed<Tree> {
        self.goals(&[",", "and"])
    }

    fn goals(&mut self, ands: &[&'static str]) -> Parsed<Tree> {
        self.row(Form::Or, &[";", "or"], |it| it.row(Form::And, ands, |it| it.operation(0)))
    }

    /// An arithmetic expression, or a simpler term.
    pub fn term(&mut self) -> Parsed<Tree> {
        self.operation(1)
    }

    fn operation(&mut self, level: usize) -> Parsed<Tree> {
        let Some(signs) = OPERATORS.get(level) else { return self.operand() };
        let (start, mut left) = (self.peek(0).span.start, self.operation(level + 1)?);
        // A predicate may be called `div` or `mod`, and start the next line.
        while !(self.peek(0).is_name() && self.peek(1).is(":-"))
            && let Some(sign) = self.accept(signs)
        {
            let parts = vec![left, self.operation(level + 1)?];
            left = self.finish(Form::Operator(sign), parts, start)?;
        }
        Ok(left)
    }

    pub fn operand(&mut self) -> Parsed<Tree> {
        if self.depth == MAX_DEPTH {
            return Err(too_deep(self.peek(0).span.clone()));
        }
        self.depth += 1;
        let tree = self.nested();
        self.depth -= 1;
        tree
    }

    fn nested(&mut self) -> Parsed<Tree> {
        let token = self.peek(0);
        let (start, spelling) = (token.span.start, &self.text[token.span.clone()]);
        let is_variable = spelling.starts_with(chars::starts_variable);
        let is_start = match &token.kind {
            Kind::Sign(sign) => matches!(*sign, "(" | "[" | "-" | "+" | "!"),
            Kind::Name(_) => !self.is_at_end() || is_variable && matches!(self.peek(1).kind, Kind::Sign(_)),
            Kind::Bad(..) | Kind::End => false,
            _ => true,
        };
        if !is_start {
            return Err(self.unexpected(if self.depth == 1 && !self.last().is("=") { "a goal" } else { "a term" }));
        }
        let (form, parts) = match &self.take().kind {
            Kind::Number(number) => (Form::Number(number.clone()), Vec::new()),
            Kind::Text(text) => (Form::Text(text.clone()), Vec::new()),
            Kind::Char(character) => (Form::Char(*character), Vec::new()),
            Kind::Sign("+") => return self.operand(),
            Kind::Sign("-") => match self.operand()? {
                Tree { form: Form::Number(Number::Int(n)), .. } if n > 0 => (Form::Number(Number::Int(-n)), Vec::new()),
                Tree { form: Form::Number(Number::Float(x)), .. } => (Form::Number(Number::Float(-x)), Vec::new()),
                operand => (Form::Operator("-"), vec![operand]),
            },
            Kind::Sign("(") => {
                let inner = self.body()?;
                return self.close(token, ")").map(|()| inner);
            }
            Kind::Sign("[") if self.accept(&["]"]).is_some() => (Form::Nil, Vec::new()),
            Kind::Sign("[") => {
                let mut items = self.arguments()?;
                let nil = Tree::leaf(Form::Nil, self.peek(0).span.clone());
                items.push(if self.accept(&["|"]).is_some() { self.term()? } else { nil });
                self.close(token, "]")?;
                (Form::List, items)
            }
            Kind::Name(_) if self.peek(0).is("(") => {
                let opening = self.take();
                let args = if self.peek(0).is(")") { Vec::new() } else { self.arguments()? };
                self.close(opening, ")")?;
                (Form::Name(spelling.into()), args)
            }
            _ if spelling == "not" && self.depth == 1 && self.peek(0).is_name() && self.is_on_same_line() => {
                (Form::Name(spelling.into()), vec![self.operation(0)?])
            }
            _ if is_variable => (Form::Variable(spelling.into()), Vec::new()),
            _ => (Form::Name(spelling.into()), Vec::new()),
        };
        self.finish(form, parts, start)
    }

    fn arguments(&mut self) -> Parsed<Vec<Tree>> {
        self.separated(&[","], |it| it.goals(&["and"]))
    }
}
