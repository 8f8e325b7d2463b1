//! The errors of library(clpfd).

use super::ErrorReport;
use crate::machine::Machine;
use crate::source::Diagnostic;
use crate::source::words::term;
use crate::term::{Cell, Tag};

/// Explains an error, if it is one that only constraints raise. `args` are those of its formal term.
pub fn explain(m: &Machine, report: &mut ErrorReport, name: &str, kind: &str, args: &[Cell]) -> Option<Diagnostic> {
    let is_labeling = report.raiser.is_some_and(|raiser| m.heap.name(raiser.name()) == "labeling");
    if name == "instantiation_error" && is_labeling {
        let reason = report.reason.take()?;
        return Some(report.error(reason, "").help("give it both bounds before labelling, as in `X in 0..100`"));
    }
    let &[_, culprit] = args else { return None };
    let is_in = report.clause.as_ref().is_some_and(|clause| m.heap.unpack_named::<2>(clause.goal.0, "in").is_some());
    let (wanted, help) = match kind {
        "clpfd_expression" => {
            ("an integer expression", "constraints are on integers, variables, and functions such as `+` and `//`")
        }
        "clpfd_domain" => {
            ("a domain", "a domain is written like `1..9` or `1 \\/ 3 \\/ 5..sup`, with its bounds worked out first")
        }
        "clpfd_reifiable_expression" => {
            ("a truth value", "a connective joins 0, 1, variables, in/2, and comparisons such as `#=`")
        }
        "labeling_option" => ("an option of labeling/2", "`help(labeling)` lists them"),
        "scalar_product_relation" | "count_relation" => {
            ("a comparison", "write `#=`, `#\\=`, `#<`, `#=<`, `#>` or `#>=`")
        }
        "integer" if is_in && culprit.tag() == Tag::List => ("an integer", "for a list of variables, write `ins`"),
        _ => return None,
    };
    Some(report.error(format!("{} needs {wanted}, but found {}", report.subject(m), term(m, culprit)), "").help(help))
}
