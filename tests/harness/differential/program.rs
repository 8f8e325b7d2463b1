//! Random programs. A predicate calls only those before it, or itself on a smaller term, so every query ends.

use fastrand::Rng;

/// The arity of each of the predicates `p0`, `p1`, and so on.
const ARITIES: [usize; 6] = [1, 2, 1, 3, 2, 2];
const VARIABLES: [&str; 6] = ["A", "B", "C", "D", "E", "_"];
const CONSTANTS: [&str; 8] = ["a", "b", "c", "[]", "0", "1", "2", "3"];
const RARE_CONSTANTS: [&str; 5] = ["1.5", "-1", "1152921504606846975", "100000000000000000000", "\"s\""];

/// What every program has besides: a dynamic predicate, and recursive ones.
const FIXED: &str = "
    :- dynamic(d/1).
    d(1). d(a).
    element(X, [X|_]).
    element(X, [_|Xs]) :- element(X, Xs).
    down(0, []).
    down(N, [N|Ns]) :- N > 0, M is N - 1, down(M, Ns).
";

pub struct Program {
    pub text: String,
    /// The directives that make every predicate dynamic.
    pub declarations: String,
    /// Goals in the variables `A` to `E`.
    pub queries: Vec<String>,
}

impl Program {
    /// A `faulty` program also calls the library, and goals that are likely to raise an error.
    pub fn new(seed: u64, faulty: bool) -> Program {
        let mut writer = Writer { rng: Rng::with_seed(seed), callable: 0, faulty };
        let (mut text, mut declarations) = (FIXED.to_owned(), ":- dynamic((element/2, down/2)).\n".to_owned());
        if seed % 5 == 1 {
            text += ":- set_prolog_flag(occurs_check, true).\n";
        }
        // A table that is small, or has long chains, or is too big to be compiled, and whose rows differ deep down.
        declarations += ":- dynamic(row/2).\n";
        for _ in 0..[3, 60, 60, 530][writer.rng.usize(..4)] {
            text += &format!("{}.\n", writer.row(40));
        }
        // The same, for rules that are told apart by their first goal.
        declarations += ":- dynamic(rule/2).\n";
        for _ in 0..[3, 40, 40, 530][writer.rng.usize(..4)] {
            text += &writer.rule();
        }
        for (number, arity) in ARITIES.into_iter().enumerate() {
            let declaration = format!(":- dynamic(p{number}/{arity}).\n");
            text += if writer.rng.u8(..5) == 0 { &declaration } else { "" };
            declarations += &declaration;
            let clauses = if writer.rng.u8(..10) == 0 { 12 } else { writer.rng.usize(1..=4) };
            for _ in 0..clauses {
                let head = writer.call(number);
                let is_fact = writer.rng.usize(..clauses + 2) >= 3;
                text += &if is_fact { format!("{head}.\n") } else { format!("{head} :- {}.\n", writer.body(2)) };
            }
            writer.callable += 1;
        }
        let mut queries: Vec<String> = (0..ARITIES.len()).map(|number| writer.call(number)).collect();
        queries.extend(["p3(A, B, C)", "p4(A, B)", "p5(A, B)"].map(String::from));
        queries.extend([writer.body(2), writer.row(4), writer.row(8)]);
        queries.extend([6, 40, 40].map(|rarity| writer.row(rarity).replace("row", "rule")));
        queries.extend(
            ["(rule(g(f(a), [b, c]), A), rule(g(f(0), [a, a]), B))", "rule(g(f(b), [a, a]), _)"].map(String::from),
        );
        Program { text, declarations, queries }
    }
}

struct Writer {
    rng: Rng,
    /// How many of the predicates may be called.
    callable: usize,
    faulty: bool,
}

impl Writer {
    fn pick(&mut self, choices: &[&str]) -> String {
        choices[self.rng.usize(..choices.len())].to_owned()
    }

    fn term(&mut self, depth: usize) -> String {
        match self.rng.u8(..if depth == 0 { 16 } else { 21 }) {
            0..11 => self.pick(&VARIABLES),
            11..15 => self.pick(&CONSTANTS),
            15 => self.pick(&RARE_CONSTANTS),
            16 | 17 => format!("f({})", self.term(depth - 1)),
            18 => format!("g({}, {})", self.term(depth - 1), self.term(depth - 1)),
            _ => format!("[{}|{}]", self.term(depth - 1), self.term(depth - 1)),
        }
    }

    /// One operand of each operator is an integer: the standard does not say which of two errors is raised.
    fn expression(&mut self, depth: usize) -> String {
        match self.rng.u8(..if depth == 0 { 10 } else { 16 }) {
            0..2 => self.pick(&VARIABLES[..3]),
            2..9 => self.pick(&CONSTANTS[4..]),
            9 => self.pick(&RARE_CONSTANTS[..4]),
            10 => format!("abs({})", self.expression(depth - 1)),
            _ => {
                let operator = self.pick(&["+", "+", "-", "*", "//", "mod"]);
                let mut operands =
                    [self.expression(depth - 1), self.pick(&["0", "1", "2", "3", "-1", RARE_CONSTANTS[2]])];
                self.rng.shuffle(&mut operands);
                format!("({} {operator} {})", operands[0], operands[1])
            }
        }
    }

    /// A fact or a goal of the table. Each part is a variable about once in `rarity` times.
    fn row(&mut self, rarity: u8) -> String {
        let constants: [String; 4] = std::array::from_fn(|_| self.pick(&CONSTANTS[..5]));
        let mut part = |text: String| if self.rng.u8(..rarity) == 0 { self.pick(&VARIABLES) } else { text };
        let [a, b, c, d] = constants.map(&mut part);
        let (inner, list) = (part(format!("f({a})")), part(format!("[{b}, {c}]")));
        format!("row(g({inner}, {list}), {d})")
    }

    fn rule(&mut self) -> String {
        let row = self.row(60);
        let (key, value) = row["row(".len()..].rsplit_once(", ").expect("a row has two arguments");
        let guard = match self.rng.u8(..24) {
            0 => return format!("rule({key}, {value}.\n"),
            1 => format!("{key} = K"),
            _ => format!("K = {key}"),
        };
        format!("rule(K, {value} :- {guard}{}.\n", self.pick(&["", "", "", ", !", ", fail", ", write(r)"]))
    }

    fn call(&mut self, number: usize) -> String {
        let args: Vec<String> = (0..ARITIES[number]).map(|_| self.term(2)).collect();
        format!("p{number}({})", args.join(", "))
    }

    fn body(&mut self, depth: usize) -> String {
        let goals: Vec<String> = (0..self.rng.usize(1..=2 + depth)).map(|_| self.goal(depth)).collect();
        format!("({})", goals.join(", "))
    }

    /// A goal that raises an error for some values, in a built-in or in the library, before or after goals that it runs.
    fn risky_goal(&mut self, depth: usize) -> String {
        let (term, variable) = (self.term(1), self.pick(&VARIABLES));
        let closure = self.pick(&["atom", "down(1)", "d"]);
        let inner = if depth == 0 { String::new() } else { self.body(depth - 1) };
        match self.rng.u8(..if depth == 0 { 8 } else { 12 }) {
            0 => format!("atom_length({term}, _)"),
            1 => format!("sum_list([1, {term}], _)"),
            2 => format!("between(1, {term}, _)"),
            3 => format!("(nonvar({variable}) -> true ; missing({term}))"),
            4 => self.pick(&["atom_length(abc, _)", "sum_list([1], _)", "between(1, 2, _)", "nl"]),
            5 => format!("maplist({closure}, [{term}])"),
            6 => format!("maplist(atom_length, [a, {term}], _)"),
            7 if self.rng.bool() => format!("nth1({term}, [a, b], _)"),
            7 => {
                let (parameter, goal) = (self.pick(&["A", "L", "L", "f(L)"]), self.simple_goal());
                let free = self.pick(&["", "", "{A}/", "{L, B}/"]);
                let lambda = format!("{free}[{parameter}]>>(L \\== {variable}, {goal})");
                match self.rng.bool() {
                    true => format!("maplist({lambda}, [{term}, f(a)])"),
                    false => format!("call({lambda}, {term})"),
                }
            }
            8 => format!("aggregate_all(sum({variable}), {inner}, _)"),
            9 => format!("setup_call_cleanup(true, {inner}, catch(throw(x), x, true))"),
            10 => format!("bagof({variable}, {inner}, _)"),
            _ => format!("call_with_inference_limit({inner}, 1000, _)"),
        }
    }

    fn goal(&mut self, depth: usize) -> String {
        if self.faulty && self.rng.u8(..6) == 0 {
            return self.risky_goal(depth);
        }
        if depth == 0 || self.rng.u8(..3) > 0 {
            return self.simple_goal();
        }
        let [first, second, third] = std::array::from_fn(|_| self.body(depth - 1));
        let (variable, term) = (self.pick(&VARIABLES), self.term(1));
        match self.rng.u8(..21) {
            0..3 => format!("({first} ; {second})"),
            3..7 => format!("({first} -> {second} ; {third})"),
            7 => format!("({first} -> {second})"),
            8 | 9 => format!("({first} *-> {second} ; {third})"),
            10 => format!("({first} *-> {second})"),
            11 | 12 => format!("\\+ {first}"),
            13 => format!("{}({first})", self.pick(&["call", "once", "ignore"])),
            14 => format!("findall({term}, {first}, {variable})"),
            15 => format!("forall({first}, {second})"),
            16 => format!("catch({first}, error(_, _), {second})"),
            17 => format!("catch({first}, ball({term}), {second})"),
            18 => format!("freeze({variable}, {first})"),
            19 => format!("(G{0} = {first}, G{0})", self.rng.u32(..)),
            _ => format!("assertz((d({term}) :- {}))", self.pick(&["!", "A = 1", "(A = a ; A = b)", "fail"])),
        }
    }

    fn simple_goal(&mut self) -> String {
        let (variable, term, other) = (self.pick(&VARIABLES), self.term(2), self.term(1));
        match self.rng.u8(..40) {
            0..9 if self.callable > 0 => {
                let number = self.rng.usize(..self.callable);
                self.call(number)
            }
            9 if self.callable > 1 => format!("call(p1({term}), {other})"),
            0..14 => format!("{variable} = {term}"),
            14..18 => "!".to_owned(),
            18..21 => format!("element({variable}, [{}, {}, {other}])", self.pick(&CONSTANTS), self.pick(&CONSTANTS)),
            21 => format!("between(0, 2, {})", self.pick(&["A", "B", "_"])),
            22 => format!("down(2, {variable})"),
            23 | 24 => format!("{variable} is {}", self.expression(2)),
            25 | 26 => {
                let comparison = self.pick(&["<", ">", "=<", ">=", "=:=", "=\\="]);
                let left = self.expression(1);
                format!("{left} {comparison} {}", self.expression(0))
            }
            27..30 => {
                let tests =
                    ["var", "var", "nonvar", "nonvar", "atom", "integer", "atomic", "compound", "ground", "number"];
                format!("{}({other})", self.pick(&tests))
            }
            30 | 31 => format!("{other} {} {term}", self.pick(&["=", "\\=", "==", "\\==", "\\=="])),
            32 => format!("dif({variable}, {other})"),
            33 => format!("d({other})"),
            34 => format!("{}(d({other}))", self.pick(&["assertz", "asserta", "retract"])),
            35 => {
                self.pick(&["functor(A, B, C)", "arg(1, A, B)", "arg(A, g(a, B), C)", "f(B) =.. A", "copy_term(A, B)"])
            }
            36 => format!("write({})", self.pick(&CONSTANTS)),
            37 if self.rng.bool() => format!("throw(ball({other}))"),
            38 => "fail".to_owned(),
            39 => self.row(6),
            _ => "true".to_owned(),
        }
    }
}
