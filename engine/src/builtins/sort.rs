//! Sorting, and the grouping under library/system/bagof.pl.

use std::cmp::Ordering;

use crate::machine::Machine;
use crate::term::{Atom, Blob, Cell, Error, Heap, Number, Result, Tag, View};

builtins! {
    "sort(+List, -Sorted) is semidet",
        "Sorted is List in the standard order, without duplicates.", |m, lists| sort(m, lists, Order::SET, whole);
    "msort(+List, -Sorted) is semidet",
        "Sorted is List in the standard order, with its duplicates.", |m, lists| sort(m, lists, Order::BAG, whole);
    "keysort(+Pairs, -Sorted) is semidet",
        "Sorts Key-Value pairs by key. Pairs with the same key stay in their order.", keysort;
    "sort(+Key, +Order, +List, -Sorted) is semidet",
        "Sorts by argument Key, or 0 for the whole. Order is @< or @>, or to keep duplicates @=< or @>=.",
        sort_by_argument;
    "$free_variables(?Template, +Goal, ?Bag, -Plain, -Witness)",
        "Plain is Goal without its ^ prefixes. Witness holds its free variables, or is [].", free_variables;
    "$bags(+Pairs, -Bags)",
        "Bags has a Witness-Values for each set of Witness-Value pairs whose witnesses are variants.", bags;
}

/// How many comparisons there are between polls, and between looks at the clock, since each may be long.
const POLL_INTERVAL: usize = 1 << 10;
const CLOCK_INTERVAL: usize = 1 << 5;

#[derive(Clone, Copy)]
struct Order {
    descending: bool,
    /// Whether only the first item with each key is kept.
    unique: bool,
}

impl Order {
    const SET: Order = Order { descending: false, unique: true };
    const BAG: Order = Order { descending: false, unique: false };
}

#[derive(Clone, Copy)]
struct Item {
    /// If the summaries of two keys differ, they are in the order of the keys.
    summary: u64,
    key: Cell,
    term: Cell,
}

/// A stable merge sort, for keys that their summaries do not tell apart. The standard library's could not be
/// interrupted, and may panic if the order is not total, which among cyclic terms it is not.
struct Sorter<'m> {
    m: &'m mut Machine,
    descending: bool,
    comparisons: usize,
    left: Vec<Item>,
}

impl Sorter<'_> {
    #[inline]
    fn compare(&mut self, a: Item, b: Item) -> Result<Ordering> {
        self.comparisons += 1;
        if self.comparisons.is_multiple_of(POLL_INTERVAL) {
            self.m.poll()?;
        } else if self.comparisons.is_multiple_of(CLOCK_INTERVAL) && self.m.is_poll_due() {
            self.m.check_limits()?;
        }
        let order = self.m.heap.compare(a.key, b.key);
        Ok(if self.descending { order.reverse() } else { order })
    }

    fn sort(&mut self, items: &mut [Item]) -> Result<()> {
        let middle = items.len() / 2;
        if middle == 0 {
            return Ok(());
        }
        self.sort(&mut items[..middle])?;
        self.sort(&mut items[middle..])?;
        if items.len() > 8 && self.compare(items[middle - 1], items[middle])?.is_le() {
            return Ok(());
        }
        self.left.clear();
        self.left.extend_from_slice(&items[..middle]);
        let (mut left, mut right) = (0, middle);
        while left < middle {
            let place = left + right - middle;
            if right < items.len() && self.compare(self.left[left], items[right])?.is_gt() {
                items[place] = items[right];
                right += 1;
            } else {
                items[place] = self.left[left];
                left += 1;
            }
        }
        Ok(())
    }
}

fn sorted(
    m: &mut Machine,
    list: Cell,
    order: Order,
    key: impl Fn(&mut Heap, Cell) -> Result<Cell>,
) -> Result<Vec<Item>> {
    let length = m.heap.expect_length(list)?;
    m.heap.afford(length * (size_of::<Item>() + 2 * size_of::<Cell>()))?;
    let mut items = Vec::with_capacity(length);
    items.extend(m.heap.elements(list).map(|term| Item { summary: 0, key: term, term }));
    for item in &mut items {
        item.key = key(&mut m.heap, item.term)?;
    }
    summarise(&m.heap, &mut items);
    items.sort_by_key(|item| if order.descending { !item.summary } else { item.summary });
    let mut sorter = Sorter { m, descending: order.descending, comparisons: 0, left: Vec::new() };
    for run in items.chunk_by_mut(|a, b| a.summary == b.summary) {
        if run.iter().any(|item| item.key != run[0].key) {
            sorter.sort(run)?;
        }
    }
    if order.unique {
        let mut outcome = Ok(Ordering::Equal);
        items.dedup_by(|a, b| {
            if a.summary != b.summary || a.key == b.key || outcome.is_err() {
                return a.key == b.key;
            }
            outcome = sorter.compare(*a, *b);
            matches!(outcome, Ok(Ordering::Equal))
        });
        outcome?;
    }
    Ok(items)
}

/// Fills in the summaries. Keys that all have the same functor, as pairs do, are summarised by their first arguments.
fn summarise(heap: &Heap, items: &mut [Item]) {
    let first_argument = |term: Cell| heap.args(term).first().copied();
    let Some(sample) = items.first().map(|item| item.key) else { return };
    let functor = heap.functor(sample);
    let alike = first_argument(sample).is_some() && items.iter().all(|item| heap.functor(item.key) == functor);
    for item in items {
        item.summary = summary(heap, if alike { first_argument(item.key).unwrap_or(item.key) } else { item.key });
    }
}

/// A term's place in the standard order, roughly: its kind in three bits, and then as much of its value as fits.
#[inline]
fn summary(heap: &Heap, term: Cell) -> u64 {
    let text =
        |text: &str| text.bytes().take(8).zip((0..8).rev()).map(|(byte, place)| u64::from(byte) << (8 * place)).sum();
    let number = |value: f64| match value {
        _ if value.is_nan() => 0,
        _ if value.is_sign_negative() => !value.to_bits(),
        _ => value.to_bits() | 1 << 63,
    };
    // Many items may share one huge string or integer, so neither is read whole.
    let blob = || heap.blob_cells(heap.deref(term));
    let (kind, value): (u64, u64) = match heap.view(term) {
        View::Int(value) => (1, number(value as f64)),
        View::Float(value) => (1, number(value)),
        View::BigInt if blob().len() > 20 => {
            (1, number(if blob()[0].blob().0 == Blob::Negative { f64::NEG_INFINITY } else { f64::INFINITY }))
        }
        View::BigInt => match heap.number(term) {
            Some(Number::Int(value)) => (1, number(value as f64)),
            Some(Number::Big(value)) => (1, number(value.to_f64().value())),
            _ => unreachable!("it is an integer"),
        },
        View::String => (2, blob().get(1).map_or(0, |word| word.bits().swap_bytes())),
        View::Atom(name) => (3, text(heap.name(name))),
        View::Compound(functor, args) => (4, (args.len() as u64) << 38 | text(heap.name(functor.name())) >> 26),
        View::Var => (0, heap.deref(term).bits()),
    };
    kind << 61 | value >> 3
}

fn sort(
    m: &mut Machine,
    [list, result]: [Cell; 2],
    order: Order,
    key: impl Fn(&mut Heap, Cell) -> Result<Cell>,
) -> Result<bool> {
    let items = sorted(m, list, order, key)?;
    if m.flags.iso {
        m.heap.expect_partial_list(result)?;
    }
    let list = m.heap.list_with_tail(items.iter().map(|item| item.term), Cell::NIL);
    Ok(m.unify(result, list))
}

fn whole(_: &mut Heap, term: Cell) -> Result<Cell> {
    Ok(term)
}

fn pair_key(heap: &mut Heap, pair: Cell) -> Result<Cell> {
    heap.unpack(pair, Atom::MINUS).map(|[key, _]| key).ok_or_else(|| Error::expected("pair", pair))
}

fn keysort(m: &mut Machine, [pairs, result]: [Cell; 2]) -> Result<bool> {
    if m.flags.iso && m.heap.expect_partial_list(result).is_ok() {
        let is_wrong = |&pair: &Cell| !pair.is_var() && m.heap.unpack::<2>(pair, Atom::MINUS).is_none();
        m.heap.elements(result).find(is_wrong).map_or(Ok(()), |wrong| Err(Error::wrong_type("pair", wrong)))?;
    }
    sort(m, [pairs, result], Order::BAG, pair_key)
}

fn sort_by_argument(m: &mut Machine, [key, order, list, result]: [Cell; 4]) -> Result<bool> {
    let position = |&n: &Cell| match m.heap.expect_int(n)? {
        position @ 1.. => Ok(position),
        _ => Err(Error::domain("not_less_than_one", n)),
    };
    let path: Vec<i64> = match key.tag() {
        Tag::List => m.heap.expect_list(key)?.iter().map(position).collect::<Result<_>>()?,
        _ if key == Cell::int(0) => Vec::new(),
        _ => vec![position(&key)?],
    };
    let (descending, unique) = match m.heap.expect_name(order)? {
        "@<" | "<" => (false, true),
        "@=<" | "=<" => (false, false),
        "@>" | ">" => (true, true),
        "@>=" | ">=" => (true, false),
        _ => return Err(Error::domain("order", order)),
    };
    sort(m, [list, result], Order { descending, unique }, |heap, term| {
        let index = |n: i64| usize::try_from(n - 1).unwrap_or(usize::MAX);
        path.iter().try_fold(term, |term, &n| match heap.expect_compound(term)?.1.get(index(n)) {
            Some(&argument) => Ok(heap.deref(argument)),
            None => {
                let (kind, n) = (heap.atom("argument"), heap.int(n));
                Err(Error::formal(heap.build("existence_error", &[kind, n, term])))
            }
        })
    })
}

fn free_variables(m: &mut Machine, [template, goal, bag, plain, witness]: [Cell; 5]) -> Result<bool> {
    let (mut module, mut rest) = m.heap.strip_module(m.context, goal);
    let (mut bound, most_prefixes) = (vec![template], m.heap.top());
    while let Some([variables, inner]) = m.heap.unpack(rest, Atom::CARET) {
        if bound.len() > most_prefixes {
            return Err(Error::representation("acyclic_term"));
        }
        bound.push(variables);
        (module, rest) = m.heap.strip_module(module, inner);
    }
    if m.flags.iso {
        m.heap.expect_partial_list(bag)?;
    }
    let bound = m.heap.list(&bound);
    let (known, both) = (m.heap.variables(bound).len(), m.heap.cons(bound, rest));
    let free = m.heap.variables(both).split_off(known);
    m.heap.reserve(2 * free.len())?;
    let free = if let [only] = free[..] { only } else { m.heap.list(&free) };
    let goal = m.heap.qualified(module, rest);
    Ok(m.unify(plain, goal) && m.unify(witness, free))
}

fn bags(m: &mut Machine, [pairs, result]: [Cell; 2]) -> Result<bool> {
    // Once the nth variable of every witness is the same variable, variants are identical, and sorting finds them.
    let mut shared = Vec::new();
    for pair in m.heap.expect_list(pairs)? {
        let witness = pair_key(&mut m.heap, pair)?;
        for (n, var) in m.heap.variables(witness).into_iter().enumerate() {
            match shared.get(n) {
                Some(&first) => _ = m.unify(var, first),
                None => shared.push(var),
            }
        }
    }
    let items = sorted(m, pairs, Order::BAG, pair_key)?;
    m.heap.reserve(7 * items.len())?;
    let (mut bags, mut values) = (Cell::NIL, Cell::NIL);
    for (n, item) in items.iter().enumerate().rev() {
        values = m.heap.cons(m.heap.args(item.term)[1], values);
        if n == 0 || m.heap.compare(items[n - 1].key, item.key).is_ne() {
            let bag = m.heap.compound(Atom::MINUS, &[item.key, values]);
            (bags, values) = (m.heap.cons(bag, bags), Cell::NIL);
        }
    }
    Ok(m.unify(result, bags))
}
