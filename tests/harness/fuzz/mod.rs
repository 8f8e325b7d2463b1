//! A quick, seeded run of the fuzz targets' checks. .ci/fuzz/Cargo.toml says how to run them for longer.

mod checks;

use fastrand::Rng;

use crate::support::files;

const CASES: u64 = 300;

fn for_each_seed(check: fn(&[u8]), input: impl Fn(&mut Rng) -> Vec<u8>) {
    (0..CASES).for_each(|seed| check(&input(&mut Rng::with_seed(seed))));
}

fn bytes(rng: &mut Rng, most: usize) -> Vec<u8> {
    (0..rng.usize(..most)).map(|_| rng.u8(..)).collect()
}

fn some_of(rng: &mut Rng, pieces: &[&str], most: usize) -> Vec<u8> {
    (0..rng.usize(..most)).flat_map(|_| pieces[rng.usize(..pieces.len())].bytes()).collect()
}

#[test]
fn any_text_can_be_read_and_loaded() {
    let pieces: Vec<_> =
        "a~f(~X~1~0'~1.e~(~)~[~]~{~}~,~|~.~.\n~ ~\n~'~\"~\\~%~/*~*/~//~:-~-->~-~<=~;~é~“".split('~').collect();
    for_each_seed(checks::reader, |rng| some_of(rng, &pieces, 40));
}

#[test]
fn any_damaged_turbo_program_can_be_loaded_and_translated() {
    let programs: Vec<_> = files("tests/turbo", "pro", false).iter().map(|it| std::fs::read(it).unwrap()).collect();
    let pieces: Vec<_> =
        "a~X~_~(~)~[~]~|~,~;~.~\n~'~\"~\\~%~/*~:-~=~-~*~1.5~not~\ngoal ~\ndomains ~é".split('~').collect();
    for_each_seed(checks::turbo, |rng| {
        let mut program = programs[rng.usize(..programs.len())].clone();
        for _ in 0..rng.usize(1..6) {
            let start = rng.usize(..=program.len());
            let end = program.len().min(start + rng.usize(..4));
            let other = &programs[rng.usize(..programs.len())];
            let from = rng.usize(..other.len());
            let borrowed = other[from..other.len().min(from + rng.usize(..30))].to_vec();
            program.splice(start..end, if rng.bool() { borrowed } else { some_of(rng, &pieces, 3) });
        }
        program
    });
}

#[test]
fn any_term_reads_back_from_its_text() {
    for_each_seed(checks::writer, |rng| bytes(rng, 40));
}

#[test]
fn any_template_gives_text_or_a_standard_error() {
    let pieces: Vec<_> =
        "~ ~w ~q ~a ~s ~2d ~D ~3f ~e ~g ~*c ~8r ~t ~`-t ~20| ~+ ~n ~N ~i ~p ~W ~99999999999 : é".split(' ').collect();
    for_each_seed(checks::format, |rng| [some_of(rng, &pieces, 6), vec![0], bytes(rng, 8)].concat());
}
