//! Random Datalog programs have the answers of a plain bottom-up fixpoint, and one inference count, however they are
//! run.
//!
//! The programs have mutual recursion, stratified negation and the mode `min`. `SEEDS=1000..9000 cargo test --test main
//! datalog` tries others.

use std::collections::BTreeMap;
use std::io;

use fastrand::Rng;
use hornlet::{Engine, Severity};

const VALUES: usize = 4;
const VARIABLES: usize = 4;
/// The first predicates are facts, and the others are tabled.
const FACTS: usize = 2;
const PREDICATES: usize = 9;

/// The least cost of each tuple that holds. A predicate with no mode has costs of zero.
type Relation = BTreeMap<Vec<usize>, usize>;

struct Predicate {
    arity: usize,
    stratum: usize,
    /// Whether it has one more argument, a cost, whose mode is `min`.
    has_cost: bool,
}

#[derive(Clone, Copy)]
enum Argument {
    Variable(usize),
    Value(usize),
}

struct Literal {
    predicate: usize,
    args: Vec<Argument>,
}

/// The cost of the head is `weight` plus the costs of the goals.
struct Rule {
    head: Literal,
    goals: Vec<Literal>,
    negated: Option<Literal>,
    weight: usize,
}

struct Program {
    predicates: Vec<Predicate>,
    rules: Vec<Rule>,
}

impl Literal {
    fn tuple(&self, values: &[usize]) -> Vec<usize> {
        let value = |arg: &Argument| match *arg {
            Argument::Variable(number) => values[number],
            Argument::Value(value) => value,
        };
        self.args.iter().map(value).collect()
    }
}

impl Program {
    fn new(rng: &mut Rng) -> Program {
        let predicates = (0..PREDICATES).map(|number| Predicate {
            arity: if number < FACTS { 2 } else { [0, 1, 2, 2, 2][rng.usize(..5)] },
            stratum: if number < FACTS { 0 } else { rng.usize(1..4) },
            has_cost: number >= FACTS && rng.usize(..4) == 0,
        });
        let mut program = Program { predicates: predicates.collect(), rules: Vec::new() };
        for head in 0..PREDICATES {
            for _ in 0..if head < FACTS { rng.usize(3..8) } else { rng.usize(2..5) } {
                let rule = program.rule(rng, head);
                program.rules.push(rule);
            }
        }
        program
    }

    /// A literal whose variables are among some.
    fn literal(&self, rng: &mut Rng, predicate: usize, variables: &[usize]) -> Literal {
        let args = (0..self.predicates[predicate].arity).map(|_| match rng.choice(variables) {
            Some(&variable) if rng.usize(..8) > 0 => Argument::Variable(variable),
            _ => Argument::Value(rng.usize(..VALUES)),
        });
        Literal { predicate, args: args.collect() }
    }

    fn rule(&self, rng: &mut Rng, head: usize) -> Rule {
        let below = |limit: usize| -> Vec<usize> {
            (0..PREDICATES).filter(|&it| self.predicates[it].stratum < limit).collect()
        };
        let (stratum, all) = (self.predicates[head].stratum, Vec::from_iter(0..VARIABLES));
        let (mut goals, mut bound) = (Vec::new(), Vec::new());
        for _ in 0..if head < FACTS { 0 } else { rng.usize(1..4) } {
            let predicate = rng.choice(below(stratum + 1)).unwrap();
            goals.push(self.literal(rng, predicate, &all));
        }
        for arg in goals.iter().flat_map(|goal| &goal.args) {
            bound.extend(if let Argument::Variable(variable) = arg { Some(*variable) } else { None });
        }
        let negated =
            rng.choice(below(stratum)).filter(|_| rng.usize(..4) == 0).map(|it| self.literal(rng, it, &bound));
        Rule { head: self.literal(rng, head, &bound), goals, negated, weight: rng.usize(..9) }
    }

    /// Applies each stratum's rules, with every value for every variable, until nothing changes.
    fn fixpoint(&self) -> Vec<Relation> {
        let mut model = vec![Relation::new(); PREDICATES];
        for stratum in 0..4 {
            loop {
                let before = model.clone();
                for rule in self.rules.iter().filter(|rule| self.predicates[rule.head.predicate].stratum == stratum) {
                    (0..VALUES.pow(VARIABLES as u32)).for_each(|number| self.apply(rule, number, &mut model));
                }
                if model == before {
                    break;
                }
            }
        }
        model
    }

    fn apply(&self, rule: &Rule, number: usize, model: &mut [Relation]) {
        let values: Vec<usize> = (0..VARIABLES as u32).map(|digit| number / VALUES.pow(digit) % VALUES).collect();
        let cost = |literal: &Literal| model[literal.predicate].get(&literal.tuple(&values)).copied();
        let Some(sum) = rule.goals.iter().map(cost).sum::<Option<usize>>() else { return };
        if rule.negated.as_ref().and_then(cost).is_none() {
            let cost = if self.predicates[rule.head.predicate].has_cost { rule.weight + sum } else { 0 };
            let least = model[rule.head.predicate].entry(rule.head.tuple(&values)).or_insert(cost);
            *least = cost.min(*least);
        }
    }

    fn goal(&self, literal: &Literal, terms: &[String], cost: &str) -> String {
        let args = literal.args.iter().map(|arg| match *arg {
            Argument::Variable(number) => format!("X{number}"),
            Argument::Value(value) => terms[value].clone(),
        });
        let args: Vec<String> = args.chain(self.predicates[literal.predicate].has_cost.then(|| cost.into())).collect();
        format!("p{}({})", literal.predicate, args.join(", ")).replace("()", "")
    }

    /// The source, with some terms for the values. Goals are called in ways that leave different frames waiting.
    fn text(&self, rng: &mut Rng, terms: &[String]) -> String {
        let mut text = ":- style_check(-singleton).\n".to_owned();
        for (number, predicate) in self.predicates.iter().enumerate().skip(FACTS) {
            text += &match predicate.has_cost {
                true => format!(":- table p{number}({}min).\n", "_, ".repeat(predicate.arity)),
                false => format!(":- table p{number}/{}{}.\n", predicate.arity, ["", " as dynamic"][rng.usize(..2)]),
            };
        }
        for rule in &self.rules {
            let (mut body, mut sum) = (Vec::new(), rule.weight.to_string());
            for (number, literal) in rule.goals.iter().enumerate() {
                let ways = ["call((G, true))", "catch(G, none, fail)", "(G *-> true)", "(fail ; G)", "via(G)"];
                let goal = self.goal(literal, terms, &format!("C{number}"));
                body.push(ways.get(rng.usize(..12)).unwrap_or(&"G").replace('G', &goal));
                if self.predicates[literal.predicate].has_cost {
                    sum += &format!(" + C{number}");
                }
            }
            if let Some(literal) = &rule.negated {
                let negation = if literal.predicate >= FACTS && rng.bool() { "tnot" } else { "\\+" };
                body.push(format!("{negation}({})", self.goal(literal, terms, "_")));
            }
            text += &format!(
                "{} :- {}.\n",
                self.goal(&rule.head, terms, "C"),
                [body, vec![format!("C is {sum}")]].concat().join(", ")
            );
        }
        text += "via(Goal) :- call(Goal), once(member(_, [a, b])).\n";
        terms.iter().enumerate().fold(text, |text, (value, term)| format!("{text}value({term}, {value}).\n"))
    }
}

/// A term for a value: a small one of any kind, or a list that is long enough to be shared.
fn term(rng: &mut Rng, value: usize) -> String {
    let kinds = ["V", "vV", "V.5", "f(V, \"text\")", "[V, a, b, c, d, e, f, g, h, i, j, k, l, m, n]"];
    kinds[rng.usize(..kinds.len())].replace('V', &value.to_string())
}

/// Runs some queries on one program, and gives how many answers they had.
fn compare(seed: u64) -> usize {
    let rng = &mut Rng::with_seed(seed);
    let program = Program::new(rng);
    let terms: Vec<String> = (0..VALUES).map(|value| term(rng, value)).collect();
    let (text, model, mut total) = (program.text(rng, &terms), program.fixpoint(), 0);
    let mut engines = [
        ("normally", Engine::builder()),
        ("with the collector forced", Engine::builder().collect_always(true)),
        ("in debug mode", Engine::builder().debug(true).collect_always(seed.is_multiple_of(8))),
        ("traced", Engine::builder().error_output(io::sink())),
    ]
    .map(|(way, builder)| {
        let mut engine = builder.capture_output().build();
        let diagnostics = engine.consult_text("datalog.pl", &text).unwrap();
        assert!(diagnostics.iter().all(|it| it.severity != Severity::Error), "{diagnostics:#?}\n{text}");
        (way, engine)
    });
    engines[3].1.run("trace").unwrap();

    for _ in 0..8 {
        let predicate = rng.usize(FACTS..PREDICATES);
        let asked = program.literal(rng, predicate, &[0, 1]);
        let fits =
            |tuple: &&Vec<usize>| (0..VALUES * VALUES).any(|n| asked.tuple(&[n % VALUES, n / VALUES]) == **tuple);
        let expected: Vec<_> = model[predicate].keys().filter(fits).map(|it| (it, model[predicate][it])).collect();
        let expected: String =
            expected.iter().map(|(tuple, cost)| format!("{tuple:?}-{cost}\n").replace(' ', "")).collect();
        let before = ["true", "true", "abolish_all_tables", "abolish_table_subgoals(Goal)", "ignore(\\+ \\+ Goal)"];
        let query = format!(
            "Goal = {}, {}, Goal =.. [_|Args], length(Terms, {}), append(Terms, _, Args),
             findall(Tuple-C, (Goal, maplist(value, Terms, Tuple), ignore(C = 0)), Found),
             msort(Found, Sorted), forall(member(Answer, Sorted), writeln(Answer))",
            program.goal(&asked, &terms, "C"),
            before[rng.usize(..before.len())],
            asked.args.len(),
        );
        let mut first_count = None;
        for (way, engine) in &mut engines {
            let (start, case) = (engine.inferences(), format!("seed {seed}, run {way}: ?- {query}.\n{text}"));
            engine.run(&query).unwrap_or_else(|error| panic!("{error}\n{case}"));
            assert_eq!(engine.streams().take_output(), expected, "{case}");
            let count = engine.inferences() - start;
            assert_eq!(count, *first_count.get_or_insert(count), "the inferences differ for {case}");
        }
        total += expected.lines().count();
    }
    total
}

#[test]
fn random_datalog_programs_have_their_fixpoints_answers() {
    let seeds = std::env::var("SEEDS").unwrap_or("0..40".to_owned());
    let (first, last) = seeds.split_once("..").expect("SEEDS is a range");
    let answers: Vec<usize> = (first.parse().unwrap()..last.parse().unwrap()).map(compare).collect();
    assert!(answers.iter().sum::<usize>() > 4 * answers.len(), "too few queries had answers");
}
