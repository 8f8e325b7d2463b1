//! Translating terms, arithmetic and comparisons.
//!
//! Text, chars and bare functors all become atoms, and a whole real is an integer. What tells them apart is the domain
//! of each variable, which is learned from left to right. With `half(integer, integer)` and `name(symbol)` declared:
//!
//! ```text
//! half(N, H) :- H = N / 2.                 half(N, H) :- rounded(H, N/2).
//! next(N) :- half(N + 1, H), H <> 0.       next(N) :- Value is N+1, half(Value, H), H =\= 0.
//! pair :- name(A), name(B), A < B.         pair :- name(A), name(B), A @< B.
//! ```

use super::Mistake;
use super::domains::{Domain, Functor, Key};
use super::goals::{Translator, chain, node};
use super::parser::{COMPARISONS, Form, Parsed, Tree};
use crate::source::translation::{Node, Shape};
use crate::syntax::Span;
use crate::term::Number;

const REAL_FUNCTIONS: [(&str, &str); 8] = [
    ("sqrt", "sqrt"),
    ("exp", "exp"),
    ("ln", "log"),
    ("log", "log10"),
    ("sin", "sin"),
    ("cos", "cos"),
    ("tan", "tan"),
    ("arctan", "atan"),
];

/// The standard name of the operator or the function that a tree applies, if it applies one.
fn function(tree: &Tree) -> Option<&'static str> {
    match &tree.form {
        Form::Operator("div") => Some("//"),
        Form::Operator("mod") => Some("rem"),
        Form::Operator(sign) => Some(*sign).filter(|sign| !COMPARISONS.contains(sign)),
        Form::Name(name) if tree.parts.len() == 1 => {
            let whole = [("abs", "abs"), ("round", "round"), ("trunc", "truncate")];
            REAL_FUNCTIONS.iter().chain(&whole).find(|it| name.eq_ignore_ascii_case(it.0)).map(|it| it.1)
        }
        _ => None,
    }
}

fn integer(value: i64, span: &Span) -> Node {
    Node { shape: Shape::Number(Number::Int(value)), span: span.clone() }
}

impl<'a> Translator<'a> {
    /// The declarations of a tree's functor.
    fn functors(&self, tree: &Tree) -> &'a [Functor] {
        let key = tree.predicate().filter(|_| matches!(tree.form, Form::Name(_)));
        key.and_then(|key| self.scope.functors.get(&key)).map_or(&[], Vec::as_slice)
    }

    /// The predicate and the domain of its result, if a tree calls a function that the program declares.
    fn own_function(&self, tree: &Tree) -> Option<(Key, Domain)> {
        let (name, arity) = tree.predicate().filter(|_| matches!(tree.form, Form::Name(_)) && !self.is_in_head)?;
        let key = (name, arity + 1);
        let result = self.scope.resolve(self.scope.predicates.get(&key)?.result.as_ref()?);
        self.functors(tree).is_empty().then_some((key, result))
    }

    /// Whether a tree is to be evaluated, where a value of some domain is wanted.
    fn is_arithmetic(&self, tree: &Tree, wanted: &Domain) -> bool {
        function(tree).is_some() && (wanted.is_number() || self.functors(tree).is_empty())
    }

    pub fn domain_of(&self, tree: &Tree) -> Domain {
        match &tree.form {
            Form::Variable(name) => self.knowledge(name).domain,
            Form::Number(Number::Float(_)) => Domain::Real,
            Form::Number(_) => Domain::Integer,
            Form::Char(_) => Domain::Char,
            Form::Text(_) => Domain::Text,
            Form::List => {
                let list = |item| Domain::List(self.domain_of(item).into());
                let Some((tail, items)) = tree.parts.split_last() else { return Domain::Any };
                let domains = items.iter().map(list).chain((tail.form != Form::Nil).then(|| self.domain_of(tail)));
                domains.reduce(|one, other| self.scope.either(&one, &other)).unwrap_or_default()
            }
            _ if self.is_arithmetic(tree, &Domain::Any) => self.kind_of_number(tree),
            Form::Name(_) => match (self.functors(tree), self.own_function(tree)) {
                (_, Some((_, result))) => result,
                ([], _) if tree.parts.is_empty() => Domain::Text,
                ([only], _) => only.domain.clone(),
                _ => Domain::Any,
            },
            _ => Domain::Any,
        }
    }

    /// `Integer` if the value of an arithmetic expression is surely one, and otherwise `Real`.
    fn kind_of_number(&self, tree: &Tree) -> Domain {
        let is_whole = match function(tree) {
            Some("//" | "rem" | "round" | "truncate") => true,
            Some("+" | "-" | "*" | "abs") => tree.parts.iter().all(|it| self.kind_of_number(it) == Domain::Integer),
            Some(_) => false,
            None => matches!(self.domain_of(tree), Domain::Integer | Domain::Char),
        };
        if is_whole { Domain::Integer } else { Domain::Real }
    }

    /// A term where a value of some domain is wanted. Any goals that compute or convert it go in `before` and `after`.
    pub fn term(&mut self, tree: &Tree, wanted: &Domain) -> Parsed<Node> {
        let (span, wanted) = (&tree.span, self.scope.resolve(wanted));
        if self.is_arithmetic(tree, &wanted) {
            let result = self.new_variable("Value", span);
            return self
                .evaluate(result.clone(), &wanted, tree, span)
                .map(|goal| self.before.push(goal))
                .map(|()| result);
        }
        if let Some((key, _)) = self.own_function(tree) {
            let (mut call, result) = (self.own(&key, tree)?, self.new_variable("Result", span));
            if let Shape::Term(_, args) = &mut call.shape {
                args.push(result.clone());
            }
            self.before.push(call);
            self.uses.called.push((key, span.clone()));
            return Ok(result);
        }
        Ok(match (&tree.form, &wanted) {
            (Form::Variable(name), _) => self.converted(name, &wanted, span),
            (&Form::Number(Number::Float(real)), Domain::Integer) if real.abs() < 1e15 => {
                integer(real.round() as i64, span)
            }
            (&Form::Number(Number::Int(code @ 0..0xD800)), Domain::Char) => {
                node(&String::from_iter(char::from_u32(code as u32)), [], span)
            }
            (Form::Number(number), _) => Node { shape: Shape::Number(number.clone()), span: span.clone() },
            (&Form::Char(character), Domain::Integer | Domain::Real) => integer(u32::from(character).into(), span),
            (Form::Char(character), _) => node(&character.to_string(), [], span),
            (Form::Text(text), _) => node(text, [], span),
            (Form::Nil, _) => Node { shape: Shape::Nil, span: span.clone() },
            (Form::List, _) => {
                let element = if let Domain::List(element) = &wanted { element } else { &Domain::Any };
                let domains = std::iter::repeat_n(element, tree.parts.len() - 1).chain([&wanted]);
                chain(".", self.terms(&tree.parts, domains)?, span)
            }
            (Form::Name(name), Domain::Text) if tree.parts.is_empty() => node(name, [], span),
            (Form::Name(name), _) => {
                let functors = self.functors(tree);
                let own = functors.iter().filter(|it| it.domain == wanted || !matches!(wanted, Domain::Named(_)));
                let domains = self.scope.common(tree.parts.len(), own.map(|it| &it.args));
                node(functors.first().map_or(name, |it| &it.spelling), self.terms(&tree.parts, &domains)?, span)
            }
            _ => return Err(Mistake::error(span.clone(), "a goal stands where a value is wanted")),
        })
    }

    pub fn terms<'d>(&mut self, trees: &[Tree], domains: impl IntoIterator<Item = &'d Domain>) -> Parsed<Vec<Node>> {
        trees.iter().zip(domains).map(|(tree, domain)| self.term(tree, domain)).collect()
    }

    /// A variable, or another that has its value as one of the `wanted` domain.
    fn converted(&mut self, name: &str, wanted: &Domain, span: &Span) -> Node {
        let (own, known) = (self.variable(name, span), self.knowledge(name));
        let (is_output, is_char) = (!known.is_bound && !self.is_in_head, known.domain == Domain::Char);
        match (&known.domain, wanted) {
            (Domain::Real, Domain::Integer) => {
                let other = self.new_variable(name, span);
                self.before.push(self.support("rounded", [other.clone(), own], span));
                other
            }
            (Domain::Integer, Domain::Real) if is_output => {
                let other = self.new_variable(name, span);
                self.before.push(self.support("passed", [own.clone(), other.clone()], span));
                self.after.push(self.support("rounded", [own, other.clone()], span));
                other
            }
            (Domain::Char, Domain::Integer | Domain::Real) | (Domain::Integer | Domain::Real, Domain::Char) => {
                let other = self.new_variable(name, span);
                let goal =
                    self.support("coded", if is_char { [own, other.clone()] } else { [other.clone(), own] }, span);
                self.after.extend(is_output.then(|| goal.clone()));
                self.before.push(goal);
                other
            }
            _ => {
                self.learn_domain(name, wanted);
                own
            }
        }
    }

    /// An expression for is/2.
    fn number(&mut self, tree: &Tree) -> Parsed<Node> {
        let span = &tree.span;
        match (function(tree), &tree.form) {
            (Some(name), _) => {
                let operand = |part: &Tree| {
                    let is_rounded = matches!(name, "//" | "rem") && self.kind_of_number(part) == Domain::Real;
                    self.number(part).map(|it| if is_rounded { node("round", [it], &part.span) } else { it })
                };
                Ok(node(name, tree.parts.iter().map(operand).collect::<Parsed<Vec<_>>>()?, span))
            }
            (_, Form::Variable(name)) if self.domain_of(tree) == Domain::Char => {
                let (own, code) = (self.variable(name, span), self.new_variable("Code", span));
                self.before.push(node("char_code", [own, code.clone()], span));
                Ok(code)
            }
            (_, Form::Variable(name)) => Ok(self.variable(name, span)),
            (_, Form::Number(_) | Form::Char(_)) => self.term(tree, &Domain::Real),
            _ if self.own_function(tree).is_some() => self.term(tree, &Domain::Real),
            (_, form) => {
                let mistake = Mistake::error(span.clone(), format!("{} is not a number", self.quoted(span)));
                Err(mistake.help(match form {
                    Form::Text(_) => "concat/3 joins text",
                    Form::Name(_) if tree.parts.is_empty() => {
                        "a variable starts with a capital, and text with a sign in it goes in double quotes"
                    }
                    Form::Name(_) => "a predicate returns nothing: call it first, with a variable for its result",
                    _ => "",
                }))
            }
        }
    }

    /// The goal that gives a result of some domain the value of an expression, or compares them.
    fn evaluate(&mut self, result: Node, domain: &Domain, tree: &Tree, span: &Span) -> Parsed<Node> {
        let (is_whole, value) = (self.kind_of_number(tree) == Domain::Integer, self.number(tree)?);
        Ok(match domain {
            Domain::Char => {
                let code = self.new_variable("Code", span);
                self.before.push(node(
                    "is",
                    [code.clone(), if is_whole { value } else { node("round", [value], span) }],
                    span,
                ));
                node("char_code", [result, code], span)
            }
            _ if is_whole => node("is", [result, value], span),
            Domain::Integer => self.support("rounded", [result, value], span),
            _ => self.support("evaluate", [result, value], span),
        })
    }

    pub fn equality(&mut self, left: &Tree, right: &Tree, span: &Span) -> Parsed<Node> {
        // The side whose domain the other is converted to: a variable if there is one, and not a real if it can be helped.
        let rank = |tree: &Tree| match (&tree.form, self.domain_of(tree)) {
            (Form::Variable(_), Domain::Integer | Domain::Char) => 2,
            (Form::Variable(_), _) => 1,
            _ => 0,
        };
        let is_swapped = rank(right) > rank(left);
        let (target, value) = if is_swapped { (right, left) } else { (left, right) };
        let (own, other) = (self.domain_of(target), self.domain_of(value));
        let is_computed = self.is_arithmetic(value, &own) || own == Domain::Integer && other == Domain::Real;
        match &target.form {
            Form::Variable(name) if is_computed => {
                let (result, kind) = (self.variable(name, &target.span), self.kind_of_number(value));
                let goal = self.evaluate(result, &own, value, span);
                self.learn_domain(name, &kind);
                return goal;
            }
            _ if is_computed || self.is_arithmetic(target, &other) => {
                return Ok(node("=:=", [self.number(left)?, self.number(right)?], span));
            }
            _ => {}
        }
        if self.mixes_char_and_text(left, right, span, "this always fails")? {
            return Ok(node("fail", [], span));
        }
        let domain = if own == Domain::Any { other } else { own };
        Ok(node("=", [self.term(left, &domain)?, self.term(right, &domain)?], span))
    }

    /// Warns if a char is compared with text. As atoms they could be equal.
    fn mixes_char_and_text(&mut self, left: &Tree, right: &Tree, span: &Span, outcome: &'static str) -> Parsed<bool> {
        let domains = [left, right].map(|side| self.domain_of(side));
        let is_mixed = domains.contains(&Domain::Char) && domains.contains(&Domain::Text);
        if is_mixed {
            let mistake = Mistake::warning(span.clone(), "a char is never equal to text").label(outcome);
            self.warnings.push(*mistake.help("a char goes in single quotes, and text in double quotes"));
            // Their variables count as used.
            self.terms(&[left.clone(), right.clone()], [&Domain::Any; 2])?;
        }
        Ok(is_mixed)
    }

    pub fn comparison(&mut self, sign: &str, left: &Tree, right: &Tree, span: &Span) -> Parsed<Node> {
        let (of_numbers, of_terms) = match sign {
            "<" => ("<", "@<"),
            ">" => (">", "@>"),
            "<=" => ("=<", "@=<"),
            ">=" => (">=", "@>="),
            _ if self.mixes_char_and_text(left, right, span, "this always succeeds")? => {
                return Ok(node("true", [], span));
            }
            _ => ("=\\=", "\\=="),
        };
        let (one, other) = (self.domain_of(left), self.domain_of(right));
        let is_known = one != Domain::Any && other != Domain::Any;
        let is_computed = self.is_arithmetic(left, &other) || self.is_arithmetic(right, &one);
        if is_computed || is_known && (one.is_number() || other.is_number()) {
            return Ok(node(of_numbers, [self.number(left)?, self.number(right)?], span));
        }
        let is_bound = |tree: &Tree| !matches!(&tree.form, Form::Variable(name) if !self.knowledge(name).is_bound);
        let is_plain = is_known && is_bound(left) && is_bound(right);
        let (left, right) = (self.term(left, &Domain::Any)?, self.term(right, &Domain::Any)?);
        Ok(match of_terms {
            _ if is_plain => node(of_terms, [left, right], span),
            "\\==" => self.support("differ", [left, right], span),
            _ => self.support("in_order", [left, node(of_numbers, [], span), right], span),
        })
    }

    /// Whether write/1 prints the values of a domain as the dialect does.
    pub fn prints_plainly(&self, domain: &Domain, span: &Span) -> Parsed<bool> {
        Ok(match self.scope.innermost(domain) {
            (Domain::Integer, _) | (Domain::Char | Domain::Text, 0) => true,
            (named @ Domain::Named(_), _) => self.functors_within(&[named], span)?.iter().all(|it| it.args.is_empty()),
            _ => false,
        })
    }

    fn functors_within(&self, domains: &[Domain], span: &Span) -> Parsed<Vec<&'a Functor>> {
        let functors = self.scope.functors_within(domains);
        self.scope.copy(functors.iter().map(|it| 1 + it.args.len()).sum(), span).map(|()| functors)
    }

    /// A value to be printed, with what write_value/1 must know to tell its chars and functors from text.
    pub fn printable(&self, value: Node, domain: &Domain) -> Parsed<Node> {
        let span = value.span.clone();
        let functors = self.functor_hints(std::slice::from_ref(domain), &span)?;
        let has_chars = matches!(self.scope.innermost(domain), (Domain::Char, 1..));
        if functors.is_empty() && !has_chars {
            return Ok(value);
        }
        let functors = (!functors.is_empty()).then(|| list(functors, &span));
        Ok(chain(":", [value, self.hint(domain, &span)].into_iter().chain(functors).collect(), &span))
    }

    /// `char`, `list(Hint)` or `any`.
    pub fn hint(&self, domain: &Domain, span: &Span) -> Node {
        match self.scope.innermost(domain) {
            (Domain::Char, lists) => (0..lists).fold(node("char", [], span), |inner, _| node("list", [inner], span)),
            _ => node("any", [], span),
        }
    }

    /// The functors within some domains that are bare or hold chars, with a hint for each argument.
    pub fn functor_hints(&self, domains: &[Domain], span: &Span) -> Parsed<Vec<Node>> {
        let has_chars = |it: &Functor| it.args.iter().any(|arg| self.scope.innermost(arg).0 == Domain::Char);
        let functors =
            self.functors_within(domains, span)?.into_iter().filter(|it| it.args.is_empty() || has_chars(it));
        Ok(functors.map(|it| node(&it.spelling, it.args.iter().map(|arg| self.hint(arg, span)), span)).collect())
    }
}

pub fn list(mut items: Vec<Node>, span: &Span) -> Node {
    items.push(Node { shape: Shape::Nil, span: span.clone() });
    chain(".", items, span)
}
