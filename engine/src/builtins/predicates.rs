//! Which predicates exist, what kind each is, and which of them a program may not define.

use crate::compile::is_control;
use crate::database::{Definition, ModuleKind, PredId};
use crate::machine::{Flow, Machine, add_modules};
use crate::term::{Atom, Cell, Error, Functor, Heap, Result, View};

builtins! {
    "current_predicate(:Indicator) is nondet", "Name/Arity is a predicate that the program defines.", current_predicate;
    "current_predicate(?Name, :Head) is nondet",
        "Head is a goal for a predicate that the program defines, and Name is its name.", current_head;
    "predicate_property(:Head, ?Property) is nondet",
        "Head's predicate has a Property such as defined, dynamic, built_in, number_of_clauses(N) or file(File).",
        predicate_property;
    "current_module(?Module) is nondet", "Module is one that has predicates.", current_module;
    "current_functor(?Name, ?Arity) is nondet", "Name/Arity is a predicate, or a compound term in the program's clauses.",
        current_functor;
}

/// Whether a built-in is one of the standard's, which no program may redefine. Only these may be inlined.
pub fn is_protected(name: &str, arity: usize) -> bool {
    match name {
        "!" | "true" | "fail" | "false" | "repeat" => arity == 0,
        "halt" | "nl" | "flush_output" | "at_end_of_stream" => arity <= 1,
        "\\+" | "once" | "throw" | "var" | "nonvar" | "atom" | "atomic" | "number" | "integer" | "float"
        | "compound" | "callable" | "ground" | "acyclic_term" | "asserta" | "assertz" | "retract" | "retractall"
        | "abolish" | "current_predicate" | "dynamic" | "discontiguous" | "multifile" | "initialization"
        | "current_input" | "current_output" | "set_input" | "set_output" => arity == 1,
        "close" | "get_char" | "get_code" | "get_byte" | "peek_char" | "peek_code" | "peek_byte" | "put_char"
        | "put_code" | "put_byte" | "read" | "write" | "writeq" | "write_canonical" => matches!(arity, 1 | 2),
        "," | ";" | "|" | "->" | "*->" | ":" => arity == 2,
        "=" | "\\=" | "==" | "\\==" | "@<" | "@>" | "@=<" | "@>=" | "=.." | "is" | "=:=" | "=\\=" | "<" | ">"
        | "=<" | ">=" => arity == 2,
        "length" | "sort" | "keysort" | "copy_term" | "term_variables" | "subsumes_term" => arity == 2,
        "unify_with_occurs_check" | "clause" | "predicate_property" => arity == 2,
        "atom_length" | "atom_chars" | "atom_codes" | "char_code" | "number_chars" | "number_codes" => arity == 2,
        "stream_property" | "set_stream_position" | "char_conversion" | "current_char_conversion" => arity == 2,
        "set_prolog_flag" | "current_prolog_flag" => arity == 2,
        "read_term" | "write_term" | "phrase" => matches!(arity, 2 | 3),
        "catch" | "findall" | "bagof" | "setof" | "functor" | "arg" | "compare" | "atom_concat" | "numbervars"
        | "op" | "current_op" => arity == 3,
        "open" => matches!(arity, 3 | 4),
        "sub_atom" => arity == 5,
        "call" => arity >= 1,
        _ => false,
    }
}

/// The predicates that rewrite a program as it loads, which it may define even in `system`.
pub const EXPANSION_HOOKS: [&str; 2] = ["term_expansion", "goal_expansion"];

/// Checks that a program may give a name a definition in a module. The library's modules have only their hooks open.
pub fn expect_unprotected(m: &mut Machine, module: Atom, functor: Functor) -> Result<()> {
    let is_hook = |pred| m.db[pred].definition() == Definition::Dynamic;
    let is_closed = match (m.db.module_kind(module), m.db.find(module, functor)) {
        (ModuleKind::User, _) => false,
        (ModuleKind::Sealed, own) => own.is_some_and(|pred| m.db[pred].definition() == Definition::Static),
        _ if module == Atom::SYSTEM && EXPANSION_HOOKS.contains(&m.heap.name(functor.name())) => false,
        (_, Some(pred)) if m.db[pred].definition() != Definition::None => !is_hook(pred),
        _ => module == Atom::SYSTEM || m.db.has_sealed() && m.resolve(Atom::SYSTEM, functor)?.is_some(),
    };
    if is_closed || is_protected(m.heap.name(functor.name()), functor.arity()) {
        return Err(Error::permission("modify", "static_procedure", m.heap.indicator(functor)));
    }
    Ok(())
}

/// The error for changing a static predicate.
pub fn static_error(m: &mut Machine, pred: PredId) -> Error {
    let (module, indicator) = (m.db[pred].module, m.heap.indicator(m.db[pred].functor));
    let culprit =
        if module == Atom::USER || is_sealed(m, pred) { indicator } else { m.heap.qualified(module, indicator) };
    Error::permission("modify", "static_procedure", culprit)
}

pub fn is_built_in(m: &Machine, pred: PredId) -> bool {
    m.db.module_kind(m.db[pred].module) == ModuleKind::System
}

pub fn is_sealed(m: &Machine, pred: PredId) -> bool {
    m.db.module_kind(m.db[pred].module) == ModuleKind::Sealed
}

/// The module and the functor of `Name/Arity` or `Name//Arity`.
pub fn indicated(m: &Machine, context: Atom, indicator: Cell) -> Result<(Atom, Functor)> {
    let (module, indicator) = m.heap.strip_module(context, indicator);
    let ([name, arity], hidden) = (m.heap.unpack(indicator, Atom::SLASH).map(|args| (args, 0)))
        .or_else(|| Some((m.heap.unpack(indicator, Atom::DOUBLE_SLASH)?, 2)))
        .ok_or_else(|| Error::expected("predicate_indicator", indicator))?;
    if arity.is_var() {
        return Err(Error::instantiation());
    }
    let (module, name) = m.heap.strip_module(module, name);
    let (name, arity) = (m.heap.expect_atom(name)?, m.heap.expect_count(arity)?.saturating_add(hidden));
    if arity > Functor::MAX_ARITY {
        return Err(Error::representation("max_arity"));
    }
    Ok((module, Functor::new(name, arity)))
}

/// A goal whose arguments are all new variables.
pub fn most_general(m: &mut Machine, functor: Functor) -> Cell {
    if functor.arity() == 0 { functor.name().into() } else { m.heap.skeleton(functor) }
}

/// A question about predicates: `Module:Term`, where the module may be left open.
struct Question {
    module: Cell,
    term: Cell,
}

impl Question {
    fn new(m: &Machine, module: Cell, term: Cell) -> Question {
        let (named, term) = m.heap.strip_module(module.as_atom().unwrap_or(m.context), term);
        match m.heap.unpack(term, Atom::COLON) {
            Some([module, term]) if module.is_var() => Question { module, term },
            _ => Question { module: if module.is_var() { module } else { named.into() }, term },
        }
    }

    /// The names that the program defines or imports in the module that is asked about.
    fn candidates(&self, m: &mut Machine, name: Option<Atom>, arity: Option<usize>) -> Result<Vec<(Atom, Functor)>> {
        let is_current = |m: &Machine, pred: PredId| {
            m.db[pred].definition() == Definition::Dynamic || m.db[pred].clauses().count() > 0
        };
        if let (Some(module), Some(name), Some(arity)) = (self.module.as_atom(), name, arity) {
            let functor = Functor::new(name, arity);
            let exists = m.resolve(module, functor)?.is_some_and(|pred| match m.db.module_kind(m.db[pred].module) {
                ModuleKind::System if m.db[pred].module != module || module == Atom::SYSTEM => !m.flags.iso,
                ModuleKind::Library => m.db[pred].module == module,
                _ => is_current(m, pred),
            });
            return Ok(exists.then_some((module, functor)).into_iter().collect());
        }
        let is_user = |module| m.db.module_kind(module) == ModuleKind::User;
        let found = m.db.predicates().filter(|&(pred, it)| {
            self.module.as_atom().map_or(is_user(it.module), |module| module == it.module)
                && name.is_none_or(|name| name == it.functor.name())
                && arity.is_none_or(|arity| arity == it.functor.arity())
                && match it.definition() {
                    Definition::Imported(from) => {
                        is_user(m.db[from].module) && m.db.visible(it.module, it.functor).is_some()
                    }
                    _ => is_current(m, pred),
                }
        });
        Ok(found.map(|(_, it)| (it.module, it.functor)).collect())
    }

    /// Unifies `Module:wanted` with the term that `answer` makes of each name.
    fn answer(
        &self,
        m: &mut Machine,
        wanted: Cell,
        names: Vec<(Atom, Functor)>,
        answer: impl Fn(&mut Machine, Atom, Functor) -> Result<Vec<Cell>>,
    ) -> Result<Flow> {
        let mut candidates = Vec::new();
        for (module, functor) in names {
            m.heap.reserve(functor.arity())?;
            let answers = answer(m, module, functor)?;
            candidates.extend(answers.into_iter().map(|term| m.heap.qualified(module, term)));
        }
        let wanted = m.heap.compound(Atom::COLON, &[self.module, wanted]);
        Ok(m.one_of(wanted, candidates))
    }
}

fn current_predicate(m: &mut Machine, [indicator]: [Cell; 1]) -> Result<Flow> {
    let outer = Question::new(m, m.context.into(), indicator);
    let malformed = || Error::wrong_type("predicate_indicator", indicator);
    let is_grammar = m.heap.unpack::<2>(outer.term, Atom::DOUBLE_SLASH).is_some();
    let (slash, hidden) = if is_grammar { (Atom::DOUBLE_SLASH, 2) } else { (Atom::SLASH, 0) };
    if outer.term.is_var() {
        let names = outer.candidates(m, None, None)?;
        return outer.answer(m, outer.term, names, |m, _, functor| Ok(vec![m.heap.indicator(functor)]));
    }
    let [name, arity] = m.heap.unpack(outer.term, slash).ok_or_else(malformed)?;
    let question = Question::new(m, outer.module, name);
    let known_name = m.heap.optional(question.term, Heap::expect_atom).map_err(|_| malformed())?;
    let known_arity = match m.heap.view(arity) {
        View::Var => None,
        View::Int(arity) if (0..Functor::MAX_ARITY as i64 - 2).contains(&arity) => Some(arity as usize + hidden),
        _ => return Err(malformed()),
    };
    let mut names = question.candidates(m, known_name, known_arity)?;
    names.retain(|(_, functor)| functor.arity() >= hidden);
    let wanted = m.heap.compound(Atom::SLASH, &[question.term, arity]);
    question.answer(m, wanted, names, |m, _, functor| {
        Ok(vec![m.heap.indicator(Functor::new(functor.name(), functor.arity() - hidden))])
    })
}

fn current_head(m: &mut Machine, [name, head]: [Cell; 2]) -> Result<Flow> {
    let question = Question::new(m, m.context.into(), head);
    let functor = m.heap.optional(question.term, Heap::expect_callable)?;
    let names = question.candidates(m, functor.map(Functor::name).or(name.as_atom()), functor.map(Functor::arity))?;
    let wanted = m.heap.compound(Atom::MINUS, &[name, question.term]);
    question.answer(m, wanted, names, |m, _, functor| {
        let head = most_general(m, functor);
        Ok(vec![m.heap.compound(Atom::MINUS, &[functor.name().into(), head])])
    })
}

fn predicate_property(m: &mut Machine, [head, property]: [Cell; 2]) -> Result<Flow> {
    let question = Question::new(m, m.context.into(), head);
    let functor = m.heap.optional(question.term, Heap::expect_callable)?;
    let names = match (question.module.as_atom(), functor) {
        (Some(module), Some(functor)) => vec![(module, functor)],
        _ => question.candidates(m, functor.map(Functor::name), functor.map(Functor::arity))?,
    };
    let wanted = m.heap.compound(Atom::MINUS, &[question.term, property]);
    let asked = m.heap.functor(property).map(|functor| m.heap.atoms.shared_text(functor.name()));
    question.answer(m, wanted, names, |m, module, functor| {
        let (head, properties) = (most_general(m, functor), properties(m, module, functor, asked.as_deref())?);
        Ok(properties.into_iter().map(|property| m.heap.compound(Atom::MINUS, &[head, property])).collect())
    })
}

/// The properties of a name in a module. Those with another name than the one that is `asked` may be left out.
fn properties(m: &mut Machine, module: Atom, functor: Functor, asked: Option<&str>) -> Result<Vec<Cell>> {
    let Some(pred) = m.resolve(module, functor)? else {
        let words: &[&str] =
            if is_control(functor) { &["defined", "visible", "built_in", "static", "iso"] } else { &[] };
        return Ok(words.iter().map(|word| m.heap.atom(word)).collect());
    };
    let (it, built_in) = (&m.db[pred], is_built_in(m, pred));
    let is_dynamic = it.definition() == Definition::Dynamic;
    let is_asked = |name: &str| asked.is_none_or(|asked| asked == name);
    let flags = [
        ("interpreted", !built_in),
        ("visible", true),
        ("built_in", built_in),
        ("system", built_in),
        ("iso", is_asked("iso") && is_protected(m.heap.name(functor.name()), functor.arity())),
        (if is_dynamic { "dynamic" } else { "static" }, true),
        ("discontiguous", it.discontiguous),
        ("multifile", it.multifile),
        ("tabled", it.tabled),
        ("defined", true),
    ];
    let mut values = Vec::new();
    if it.module != module {
        values.push(("imported_from", if built_in { Atom::SYSTEM } else { it.module }.into()));
    }
    if !built_in {
        if let Some(source) = m.db.clauses(pred).next().and_then(|(_, clause)| clause.source.as_deref()) {
            values.extend([("file", source.file.into()), ("line_count", Cell::int(source.line.into()))]);
        }
        values.push(("number_of_clauses", Cell::count(it.clauses().count())));
        if is_asked("number_of_rules") {
            values.push(("number_of_rules", Cell::count(m.db.clauses(pred).filter(|(_, it)| !it.is_fact()).count())));
        }
    }
    values.extend(it.meta().map(|meta| ("meta_predicate", m.heap.compound(functor.name(), meta))));
    let flags = flags.iter().filter(|(word, holds)| *holds && is_asked(word));
    let mut all: Vec<Cell> = flags.map(|(word, _)| m.heap.atom(word)).collect();
    all.extend(values.into_iter().filter(|(name, _)| is_asked(name)).map(|(name, value)| m.heap.build(name, &[value])));
    Ok(all)
}

fn current_module(m: &mut Machine, [module]: [Cell; 1]) -> Result<Flow> {
    let defined = m.db.predicates().filter(|(_, it)| it.definition() != Definition::None).map(|(_, it)| it.module);
    let mut seen = rustc_hash::FxHashSet::default();
    let modules = [Atom::USER, Atom::SYSTEM].into_iter().chain(defined);
    let is_shown = |name| !m.heap.name(name).starts_with('$') && m.db.module_kind(name) != ModuleKind::Sealed;
    let modules = modules.filter(|&name| seen.insert(name) && is_shown(name));
    let modules = modules.map(Cell::from).collect();
    Ok(m.one_of(module, modules))
}

fn current_functor(m: &mut Machine, [name, arity]: [Cell; 2]) -> Result<Flow> {
    let known = (m.heap.optional(name, Heap::expect_atom)?, m.heap.optional(arity, Heap::expect_count)?);
    if let (Some(name), Some(arity @ ..=Functor::MAX_ARITY)) = known
        && m.resolve(m.context, Functor::new(name, arity))?.is_some()
    {
        return Ok(true.into());
    }
    let (mut found, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
    let mut note = |functor: Functor| {
        let fits = known.0.is_none_or(|it| it == functor.name()) && known.1.is_none_or(|it| it == functor.arity());
        found.extend((fits && seen.insert(functor)).then_some(functor));
    };
    let own = m.db.predicates().filter(|(_, it)| m.db.module_kind(it.module) == ModuleKind::User);
    for (pred, it) in own.filter(|(_, it)| matches!(it.definition(), Definition::Static | Definition::Dynamic)) {
        note(it.functor);
        for (_, clause) in m.db.clauses(pred) {
            // A record starts with the clause's head and body.
            let cells = clause.term.cells();
            let mut waiting = cells[..2].to_vec();
            let mut entered = rustc_hash::FxHashSet::default();
            while let Some(cell) = waiting.pop() {
                if cell.is_compound() && entered.insert(cell) {
                    cell.functor_in(cells).into_iter().for_each(&mut note);
                    waiting.extend(cell.args_in(cells));
                }
            }
        }
    }
    m.heap.reserve(3 * found.len())?;
    let candidates = found.into_iter().map(|functor| m.heap.indicator(functor)).collect();
    let wanted = m.heap.compound(Atom::SLASH, &[name, arity]);
    Ok(m.one_of(wanted, candidates))
}

/// The items of a declaration, which lists and commas may group, each with its module. Options after `as` are dropped.
pub fn declared_items(m: &Machine, module: Atom, declared: Cell) -> Result<Vec<(Atom, Cell)>> {
    Ok(items_with_options(m, module, declared)?.into_iter().map(|(module, item, _)| (module, item)).collect())
}

/// The items of a declaration, each with its module and with what follows the `as` that it stands before, or `[]`.
pub fn items_with_options(m: &Machine, module: Atom, declared: Cell) -> Result<Vec<(Atom, Cell, Cell)>> {
    m.heap.expect_acyclic(declared)?;
    let (mut waiting, mut found) = (vec![(module, declared, Cell::NIL)], Vec::new());
    while let Some((module, term, options)) = waiting.pop() {
        m.heap.reserve(3 * found.len())?;
        let (module, term) = m.heap.strip_module(module, term);
        match m.heap.unpack(term, Atom::COMMA).or_else(|| m.heap.unpack(term, Atom::DOT)) {
            Some([first, rest]) => waiting.extend([(module, rest, options), (module, first, options)]),
            None if term == Cell::NIL => {}
            None => match m.heap.unpack_named(term, "as") {
                Some([inner, options]) => waiting.push((module, inner, options)),
                None => found.push((module, term, options)),
            },
        }
    }
    Ok(found)
}

impl Machine {
    /// A goal as a predicate's clauses see it: with the caller's module on each meta-argument.
    pub fn with_meta_arguments(&mut self, pred: PredId, module: Atom, goal: Cell) -> Cell {
        let name = self.db[pred].functor.name();
        match self.db[pred].meta() {
            _ if self.db[pred].functor.arity() == 0 => name.into(),
            None => goal,
            Some(specs) => {
                let mut args = self.heap.args(goal).to_vec();
                add_modules(&mut self.heap, specs, self.db.context_for(module, pred), &mut args);
                self.heap.compound(name, &args)
            }
        }
    }
}
