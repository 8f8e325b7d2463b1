//! Reading a file's sections: the declarations go into a `Scope`, and the clauses are kept as trees.

use super::Mistake;
use super::domains::{Definition, Domain, Functor, Predicate, Scope};
use super::parser::{Form, Parsed, Parser, Tree};
use super::token::{self, Kind, Token};
use crate::source::{Severity, Text};
use crate::syntax::Span;

pub const SWITCHES: [&str; 8] =
    ["trace", "shorttrace", "nowarnings", "nobreak", "diagnostics", "check_determ", "check_cmpio", "printermenu"];
pub const SETTINGS: [&str; 7] = ["code", "trail", "heap", "stack", "gstacksize", "errorlevel", "warninglevel"];
/// These take the name of a file.
pub const INCLUDERS: [&str; 5] = ["include", "project", "config", "bgidriver", "bgifont"];
const MODES: [&str; 8] = ["nondeterm", "determ", "procedure", "multi", "failure", "erroneous", "single", "nocopy"];

const MAX_PARTS: usize = 100;

/// A clause, or with no head the goal.
pub struct Item {
    /// Which of the program's files it is in.
    pub part: usize,
    pub head: Option<Tree>,
    pub body: Option<Tree>,
    pub span: Span,
    pub line: usize,
}

/// Finds the file that a part of the program includes.
pub type Finder<'a> = dyn FnMut(&str, usize) -> Option<Text> + 'a;

/// A program as it is written.
#[derive(Default)]
pub struct Sections {
    /// The main file, and those that it includes.
    pub parts: Vec<Text>,
    pub scope: Scope,
    pub items: Vec<Item>,
    pub mistakes: Vec<(usize, Box<Mistake>)>,
    /// The comments of each part that are not among declarations.
    pub comments: Vec<Vec<Span>>,
    /// The names that the clauses which could not be read seem to define.
    pub skipped: Vec<(String, usize, Span)>,
    /// The included files that could not be opened.
    pub missing: Vec<String>,
    /// Whether a predicate's declaration could not be read, or may be in such a file.
    pub lacks_declarations: bool,
    pub is_visual: bool,
    pub is_quiet: bool,
    section: String,
    database: String,
    has_goal: bool,
}

impl Sections {
    /// Reads a file. One that is included goes on in the section of the one that includes it.
    pub fn read(&mut self, text: Text, find: &mut Finder) {
        let (part, (tokens, comments)) = (self.parts.len(), token::tokens(&text.content));
        self.parts.push(text.clone());
        self.comments.push(Vec::new());
        let (mut parser, mut comments) = (Parser::new(&text.content, &tokens), comments.into_iter().peekable());
        loop {
            let (start, end) = (parser.at, parser.peek(0).span.start);
            let is_kept = matches!(&*self.section, "" | "clauses" | "goal");
            let passed = std::iter::from_fn(|| comments.next_if(|comment| comment.start < end));
            self.comments[part].extend(passed.filter(|_| is_kept));
            if parser.peek(0).kind == Kind::End {
                return;
            }
            if let Err(mistake) = self.next(&mut parser, part, find) {
                self.mistakes.push((part, mistake));
                self.recover(&mut parser, part, start);
            }
        }
    }

    /// Passes over the rest of a clause or a declaration that started at a token, and could not be read.
    fn recover(&mut self, parser: &mut Parser, part: usize, start: usize) {
        let first = &parser.tokens[start];
        if parser.at == start {
            parser.take();
        }
        let is_over = |parser: &Parser| match &*self.section {
            _ if parser.is_at_end() => true,
            "clauses" => parser.last().is(".") && parser.peek(0).is_name(),
            "" | "goal" => false,
            "domains" => parser.last().is(".") || !parser.is_on_same_line() && starts_domain(parser),
            _ => parser.last().is(".") || !parser.is_on_same_line() && parser.peek(0).is_name(),
        };
        while !is_over(parser) {
            parser.take();
        }
        self.lacks_declarations |= matches!(&*self.section, "predicates" | "database");
        if first.is_name() && self.section == "clauses" {
            self.skipped.push((first.word().into(), part, first.span.start..parser.last().span.end));
        }
    }

    fn next(&mut self, parser: &mut Parser, part: usize, find: &mut Finder) -> Parsed<()> {
        if parser.is_at_section() {
            parser.accept(&["global"]);
            let keyword = parser.take();
            if parser.text[keyword.span.clone()].to_lowercase() != keyword.word() {
                let message = format!("this section is spelled `{}`", keyword.word());
                self.mistakes.push((part, Mistake::warning(keyword.span.clone(), message).label("it is read as that")));
            }
            self.is_visual |= keyword.is("facts");
            self.section = if keyword.is("facts") { "database" } else { keyword.word() }.into();
            self.database = match parser.accept(&["-", ":", "."]) {
                Some("-") if self.section == "database" => parser.name("the name of the database")?.word().into(),
                _ => String::new(),
            };
            return Ok(());
        }
        if self.directive(parser, part, find)? || parser.accept(&["."]).is_some() {
            return Ok(());
        }
        if self.is_at_output(parser) {
            let mistake = Mistake::warning(parser.peek(0).span.clone(), "this seems to be the program's output");
            parser.at = parser.tokens.len() - 1;
            self.mistakes.push((part, mistake.label("the rest of the file is left out").help("put it in a comment")));
            return Ok(());
        }
        if matches!(&*self.section, "predicates" | "database") && self.is_at_clause(parser) {
            self.section = "clauses".into();
            let mistake = Mistake::error(parser.peek(0).span.clone(), "this clause stands among declarations");
            self.mistakes.push((part, mistake.help("put the word `clauses` before the first fact or rule")));
        }
        match &*self.section {
            "domains" => self.domain(parser)?,
            "predicates" | "database" => self.predicate(parser)?,
            "constants" => self.constant(parser)?,
            "clauses" => return self.clause(parser, part),
            "goal" => return self.goal(parser, part),
            _ => {
                let mut mistake = parser.unexpected("a section, such as `domains` or `predicates`");
                mistake.severity = Severity::Warning;
                let mistake = mistake.label("all before the first section is left out");
                return Err(mistake.help("a title goes in a comment, after `%`"));
            }
        }
        parser.accept(&[",", ";"]);
        Ok(())
    }

    /// Whether the heading `Output` comes next, with which a lab report goes on after its program.
    fn is_at_output(&self, parser: &Parser) -> bool {
        let (word, next) = (parser.peek(0), parser.peek(1));
        let is_own = parser.text[word.span.clone()].starts_with('o')
            || self.scope.predicates.is_empty()
            || self.scope.predicates.contains_key(&("output".into(), 0));
        let is_heading = next.is(":") || !is_own && (next.is(":-") || next.is_name() && next.indent.is_some());
        word.is("output") && is_heading && matches!(&*self.section, "clauses" | "goal")
    }

    /// Whether a rule comes next, or a fact that cannot be a second declaration of its predicate.
    fn is_at_clause(&self, parser: &Parser) -> bool {
        let mut ahead = Parser::new(parser.text, &parser.tokens[parser.at..]);
        let Some((head, key)) = ahead.operand().ok().and_then(|head| Some((head.clone(), head.predicate()?))) else {
            return false;
        };
        let is_value = |arg: &Tree| arg.predicate().is_none_or(|(name, _)| !self.scope.is_domain(&name));
        matches!(ahead.peek(0).word(), ":-" | "if")
            || ahead.peek(0).is(".") && self.scope.predicates.contains_key(&key) && head.parts.iter().any(is_value)
    }

    /// Reads a directive, if one comes next.
    fn directive(&mut self, parser: &mut Parser, part: usize, find: &mut Finder) -> Parsed<bool> {
        let (first, next) = (parser.peek(0), parser.peek(1));
        let (word, may_switch) = (first.word(), self.section.is_empty() || first.is("nowarnings"));
        if INCLUDERS.contains(&word) && matches!(next.kind, Kind::Text(_)) {
            parser.at += 2;
            if word == "include" {
                self.include(parser.text[next.span.clone()].trim_matches('"'), next, part, find);
            }
        } else if SETTINGS.contains(&word) && next.is("=") && may_switch {
            parser.at += 2;
            parser.operand()?;
        } else if SWITCHES.contains(&word) && may_switch {
            self.is_quiet |= parser.take().is("nowarnings");
            let is_traced = |it: &Parser| (it.is_on_same_line() || it.last().is(",")) && !it.is_at_section();
            while word.ends_with("trace") && is_traced(parser) && !parser.is_at_end() {
                parser.take();
            }
        } else if matches!(word, "ifdef" | "ifndef") && next.is_name() || word == "elsedef" || word == "enddef" {
            parser.at += if word.starts_with("if") { 2 } else { 1 };
            let is_defined = self.scope.constants.contains_key(next.word());
            let mut open = usize::from(word == "elsedef" || word != "enddef" && is_defined != (word == "ifdef"));
            while open > 0 {
                match parser.take() {
                    token if token.is("ifdef") || token.is("ifndef") => open += 1,
                    token if token.is("enddef") || token.is("elsedef") && open == 1 => open -= 1,
                    token if token.kind == Kind::End => {
                        return Err(Mistake::error(first.span.clone(), format!("this `{word}` has no `enddef`")));
                    }
                    _ => {}
                }
            }
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn include(&mut self, name: &str, token: &Token, part: usize, find: &mut Finder) {
        let problem = match find(name, part) {
            None => {
                self.missing.push(name.into());
                self.lacks_declarations |= !name.to_lowercase().ends_with(".inc");
                format!("cannot open the file `{name}`")
            }
            Some(text) if self.parts.iter().any(|it| it.name == text.name) => format!("`{name}` is included already"),
            Some(_) if self.parts.len() == MAX_PARTS => format!("a program has at most {MAX_PARTS} files"),
            Some(text) => return self.read(text, find),
        };
        self.mistakes.push((part, Mistake::warning(token.span.clone(), problem).label("it is left out")));
    }

    fn domain(&mut self, parser: &mut Parser) -> Parsed<()> {
        let names = parser.separated(&[","], |it| it.name("the name of a domain").map(Token::word))?;
        parser.accept(&["="]).ok_or_else(|| parser.unexpected("`=`"))?;
        while parser.peek(1).is_name() && parser.peek(1).indent.is_none() && !parser.peek(2).is("=") {
            match parser.accept(&["reference", "struct", "align"]) {
                Some("align") => _ = parser.take(),
                Some(_) => {}
                None => break,
            }
        }
        let own = Domain::Named(names[0].into());
        let definition = if matches!(parser.peek(1).word(), "(" | ";" | "or") {
            let mut keys = Vec::new();
            while keys.is_empty()
                || parser.accept(&[";", "or"]).is_some() && !starts_domain(parser) && !parser.is_at_end()
            {
                let (name, args) = (parser.name("a functor")?, argument_domains(parser)?);
                keys.push((name.word().to_owned(), args.len()));
                let spelling = &parser.text[name.span.clone()];
                let spelling = if spelling.starts_with(char::is_uppercase) { name.word() } else { spelling }.into();
                let functors = self.scope.functors.entry((name.word().into(), args.len())).or_default();
                functors.push(Functor { spelling, args, domain: own.clone() });
            }
            flows(parser);
            Definition::Functors(keys)
        } else {
            Definition::Alias(domain(parser)?)
        };
        self.scope.domains.extend(names[1..].iter().map(|&name| (name.into(), Definition::Alias(own.clone()))));
        self.scope.domains.insert(names[0].into(), definition);
        Ok(())
    }

    fn predicate(&mut self, parser: &mut Parser) -> Parsed<()> {
        let (start, mut is_single) = (parser.at, false);
        while MODES.contains(&parser.peek(0).word()) && parser.peek(1).is_name() {
            is_single |= parser.take().is("single");
        }
        // Visual Prolog's functions have the domain of their result first, and their clauses have the result last.
        let is_function = self.scope.is_domain(parser.peek(0).word()) && parser.peek(1).is_name();
        let result = (is_function && parser.peek(1).indent.is_none()).then(|| domain(parser)).transpose()?;
        let (name, mut args) = (parser.name("the name of a predicate")?, argument_domains(parser)?);
        args.extend(result.clone());
        flows(parser);
        self.is_visual |= parser.tokens[start..parser.at].iter().any(|it| it.is("nondeterm") || it.is("procedure"));
        let new = Predicate { position: self.scope.predicates.len(), ..Default::default() };
        let predicate = self.scope.predicates.entry((name.word().into(), args.len())).or_insert(new);
        predicate.declarations.push(args);
        predicate.result = result;
        if self.section == "database" {
            (predicate.database, predicate.is_single) = (Some(self.database.clone()), is_single);
        }
        Ok(())
    }

    fn constant(&mut self, parser: &mut Parser) -> Parsed<()> {
        let name = parser.name("the name of a constant")?;
        parser.accept(&["="]).ok_or_else(|| parser.unexpected("`=`"))?;
        let value = substitute(&self.scope, parser.term()?, true)?;
        self.scope.constants.insert(name.word().into(), value);
        Ok(())
    }

    fn clause(&mut self, parser: &mut Parser, part: usize) -> Parsed<()> {
        let first = parser.peek(0);
        if !first.is_name() {
            return Err(parser.unexpected("a fact or a rule"));
        }
        let head = parser.operand()?;
        let body = parser.accept(&[":-", "if"]).map(|_| parser.body()).transpose()?;
        if parser.accept(&["."]).is_none() {
            let (last, next) = (parser.last(), parser.peek(0));
            let is_flush = next.indent.is_some_and(|indent| first.indent.is_none_or(|own| indent <= own));
            let is_rule = parser.tokens[parser.at..].iter().take(64).find(|it| it.is(".") || it.is(":-"));
            if parser.is_at_end()
                || next.is_name() && is_flush && (body.is_none() || !is_flush_body(parser, first))
                || next.is_name() && next.indent.is_some() && is_rule.is_some_and(|it| it.is(":-"))
            {
                // At the end of a section there is no doubt of what is meant.
                let kind = if parser.is_at_end() { Mistake::warning } else { Mistake::error };
                let mistake = kind(last.span.clone(), "this clause has no full stop");
                self.mistakes.push((part, mistake.label("it seems to end here").help("add `.`")));
            } else if let (None, "," | "and" | "=", Some(rule)) = (&body, next.word(), last_rule(&self.items, part)) {
                return Err(stray_full_stop(rule));
            } else if body.is_some() && next.is(":-") {
                let mistake = Mistake::error(next.span.clone(), "a rule starts inside another");
                return Err(mistake.help("end the one before with a full stop"));
            } else {
                return Err(parser.unexpected(if body.is_some() { "`,` or `.`" } else { "`:-` or `.`" }));
            }
        }
        self.keep(parser, part, first, [Some(head), body])
    }

    fn goal(&mut self, parser: &mut Parser, part: usize) -> Parsed<()> {
        if std::mem::replace(&mut self.has_goal, true) {
            let mistake = Mistake::warning(parser.peek(0).span.clone(), "a program has only one goal");
            return Err(mistake
                .label("the rest of this section is left out")
                .help("to run several, put commas between them"));
        }
        let (first, body) = (parser.peek(0), parser.body()?);
        if parser.accept(&["."]).is_none() && !parser.is_at_end() {
            return Err(parser.unexpected("`,` or `.`"));
        }
        self.keep(parser, part, first, [None, Some(body)])
    }

    fn keep(&mut self, parser: &Parser, part: usize, first: &Token, [head, body]: [Option<Tree>; 2]) -> Parsed<()> {
        let substituted = |tree: Option<Tree>| tree.map(|tree| substitute(&self.scope, tree, false)).transpose();
        let (head, body, span) = (substituted(head)?, substituted(body)?, first.span.start..parser.last().span.end);
        self.items.push(Item { part, head, body, span, line: first.line });
        Ok(())
    }
}

/// Whether the clause that starts at a token has had a line that is indented no further than its first.
fn is_flush_body(parser: &Parser, first: &Token) -> bool {
    let mut body = parser.tokens[..parser.at].iter().rev().take_while(|token| token.span != first.span);
    body.any(|token| token.indent.is_some() && token.indent <= first.indent)
}

pub fn last_rule(items: &[Item], part: usize) -> Option<&Item> {
    items.last().filter(|it| it.part == part && it.body.is_some())
}

pub fn stray_full_stop(rule: &Item) -> Box<Mistake> {
    let mistake = Mistake::error(rule.span.end - 1..rule.span.end, "this full stop ends the rule too soon");
    mistake.label("what follows is a goal, and not a clause").help("put a comma between goals")
}

/// Replaces conversions and the names of constants, except where they name goals.
pub fn substitute(scope: &Scope, tree: Tree, is_term: bool) -> Parsed<Tree> {
    if let (true, Form::Name(name), []) = (is_term, &tree.form, &tree.parts[..])
        && let Some(value) = scope.constants.get(&name.to_lowercase())
    {
        return moved(scope, value, &tree.span);
    }
    // Visual Prolog's `val(Domain, Value)` and `cast` convert, which only a real that becomes an integer needs.
    if let (true, Some(key), [domain, value]) = (is_term, tree.predicate(), &tree.parts[..])
        && matches!(&*key.0, "val" | "cast")
        && !scope.functors.contains_key(&key)
        && !scope.predicates.contains_key(&key)
        && let Some((domain, 0)) = domain.predicate().filter(|it| scope.is_domain(&it.0))
    {
        let value = substitute(scope, value.clone(), true)?;
        return match scope.resolve(&Domain::Named(domain.into())) {
            Domain::Integer => Tree::new(Form::Name("round".into()), vec![value], tree.span),
            _ => Ok(value),
        };
    }
    let has_goals = matches!(tree.form, Form::And | Form::Or) || tree.form == Form::Name("not".into());
    let parts = tree.parts.into_iter().map(|part| substitute(scope, part, !has_goals));
    Tree::new(tree.form, parts.collect::<Parsed<_>>()?, tree.span)
}

/// A copy of a constant's value, all of which stands where the constant is used.
fn moved(scope: &Scope, value: &Tree, span: &Span) -> Parsed<Tree> {
    scope.copy(1 + if let Form::Text(text) | Form::Name(text) = &value.form { text.len() / 64 } else { 0 }, span)?;
    let parts = value.parts.iter().map(|part| moved(scope, part, span));
    Tree::new(value.form.clone(), parts.collect::<Parsed<_>>()?, span.clone())
}

fn starts_domain(parser: &Parser) -> bool {
    parser.peek(0).is_name() && (parser.peek(1).is("=") || parser.peek(1).is(",") && !parser.is_on_same_line())
}

fn domain(parser: &mut Parser) -> Parsed<Domain> {
    let mut domain = Domain::Named(parser.name("a domain")?.word().into());
    for _ in 0..3 {
        if parser.accept(&["*"]).is_some() {
            domain = Domain::List(domain.into());
        }
    }
    Ok(domain)
}

/// The domains in brackets, if there are any. Each may be followed by the argument's name.
fn argument_domains(parser: &mut Parser) -> Parsed<Vec<Domain>> {
    let (opening, mut domains) = (parser.peek(0), Vec::new());
    if parser.accept(&["("]).is_some() {
        while domains.is_empty() && !parser.peek(0).is(")") || parser.accept(&[","]).is_some() {
            domains.push(domain(parser)?);
            if parser.peek(0).is_name() && matches!(parser.peek(1).word(), "," | ")") {
                parser.take();
            }
        }
        parser.close(opening, ")")?;
    }
    Ok(domains)
}

/// Passes over the mode, the flows and the language that may end a declaration.
fn flows(parser: &mut Parser) {
    let is_mode = |token: &Token| MODES.contains(&token.word());
    loop {
        let (token, next) = (parser.peek(0), parser.peek(1));
        let starts_flow =
            |ahead| parser.peek(ahead).is("(") && matches!(parser.peek(ahead + 1).word(), "i" | "o" | ")");
        match token.word() {
            "(" => while !parser.is_at_end() && !parser.take().is(")") {},
            "-" => parser.at += 1 + usize::from(is_mode(next)),
            "," if starts_flow(1) || is_mode(next) && starts_flow(2) => parser.at += 1,
            "language" if next.is_name() && parser.is_on_same_line() => parser.at += 2,
            "as" if matches!(next.kind, Kind::Text(_)) => parser.at += 2,
            _ if is_mode(token) && starts_flow(1) => parser.at += 1,
            _ => return,
        }
    }
}
