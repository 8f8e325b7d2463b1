//! Hornlet prints what SWI-Prolog prints, to the byte, for every program in tests/dialect. SWI-Prolog's output is
//! recorded there by `cargo run --example compare`, so these tests do not need it.

mod case;

use std::fs;

use case::{Case, difference};

use crate::support::{check_each, hornlet};

/// What is wrong with the case's output, if anything.
fn fault(case: &Case, expected: &[u8]) -> Option<String> {
    let mut hornlet = hornlet();
    hornlet.args(["--timeout", "60"]);
    let output = case.run(hornlet).expect("hornlet starts");
    let difference = difference(expected, &output.stdout).map(|difference| format!("differs {difference}"));
    let fault = difference.or_else(|| (!output.status.success()).then(|| format!("ends with {}", output.status)))?;
    Some(format!("{} {fault}\n{}", case.name(), String::from_utf8_lossy(&output.stderr)))
}

fn recorded(case: &Case) -> Vec<u8> {
    let recorded = fs::read(case.recording()).unwrap_or_default();
    assert!(!recorded.is_empty(), "no output is recorded for {}", case.name());
    recorded
}

#[test]
fn programs_print_what_swi_prolog_prints() {
    let programs: Vec<_> = Case::all().unwrap().into_iter().map(|case| case.program).collect();
    check_each(&programs, |program| {
        let case = Case { program: program.into() };
        fault(&case, &recorded(&case)).map_or(Ok(()), Err)
    });
}

#[test]
fn line_ends_and_encodings_do_not_change_a_programs_output() {
    let clean = Case::named("students/accents");
    let text = fs::read_to_string(&clean.program).unwrap();
    let windows = text.replace('\n', "\r\n");
    let with_mark = format!("\u{feff}{windows}");
    let versions: [(&str, Vec<u8>); 7] = [
        ("no_last_newline", text.trim_end().into()),
        ("crlf", windows.clone().into()),
        ("cr", text.replace('\n', "\r").into()),
        ("utf8_with_mark", with_mark.clone().into()),
        ("utf16_little", with_mark.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("utf16_big", with_mark.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("latin1", windows.chars().map(|character| u8::try_from(character).unwrap()).collect()),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in versions {
        let case = Case { program: folder.path().join(name).with_extension("pl") };
        fs::write(&case.program, bytes).unwrap();
        if let Some(fault) = fault(&case, &recorded(&clean)) {
            panic!("{fault}");
        }
    }
}
