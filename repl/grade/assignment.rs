//! Reading the teacher's file. reader.pl does the part that is about Prolog programs.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use hornlet::{Diagnostic, Engine, Error, FromTerm, PROGRAMS, Severity, Term};

use super::{Limits, message, rounded};
use crate::options::Options;

/// All that is needed to mark a submission.
pub struct Assignment {
    pub tests: Vec<Test>,
    /// The files that `submitted/1` names.
    pub submitted: Vec<String>,
    pub limits: Limits,
    pub is_iso: bool,
    /// The bundled programs that are modules, and so are tools and not solutions.
    pub toolkit: Vec<(&'static str, &'static str)>,
    /// What the names of the tests' modules start with. A submission cannot use a module that it cannot name.
    pub key: String,
    /// A list of the goals that define those modules.
    pub steps: Term,
    pub modules: Vec<String>,
}

pub struct Test {
    /// `unit:name`, which no other test has.
    pub name: String,
    pub points: f64,
    pub is_hidden: bool,
    /// The test as runner.pl takes it.
    pub term: Term,
}

impl Assignment {
    /// Loads the tests, and shows what is said about them. It is an error if they have a mistake.
    pub fn read(path: &Path, limits: Limits, options: &Options, say: &dyn Fn(&Diagnostic)) -> Result<Self, String> {
        if !path.is_file() {
            let problem = if path.is_dir() { "is a folder: the submissions come first" } else { "does not exist" };
            return Err(format!("the file of tests, {}, {problem}", path.display()));
        }
        let builder = Engine::builder().programs(PROGRAMS).allow_files(!options.sandbox).allow_loading([path]);
        let mut engine = builder.memory_limit(limits.memory).build();
        let is_sound = load(&mut engine, path, limits, options.iso, say);
        let read = is_sound.and_then(|is_sound| match is_sound {
            true => Assignment::extract(&mut engine, path, limits, options.iso, say),
            false => Ok(None),
        });
        let read = read.unwrap_or_else(|error| {
            let mut stop = limits.explain(&error);
            stop.excerpts.extend(engine.stopped_at());
            say(&stop);
            None
        });
        read.ok_or_else(|| format!("nobody was marked, because of a mistake in {}", path.display()))
    }

    fn extract(
        engine: &mut Engine,
        path: &Path,
        limits: Limits,
        is_iso: bool,
        say: &dyn Fn(&Diagnostic),
    ) -> hornlet::Result<Option<Assignment>> {
        let is_module = |(_, text): &(&str, &str)| text.lines().any(|line| line.starts_with(":- module("));
        let toolkit: Vec<_> = PROGRAMS.iter().copied().filter(is_module).collect();
        let key = format!("k{:016x}_", RandomState::new().hash_one(()));
        let names = Term::list(toolkit.iter().map(|(name, _)| Term::atom(name)));
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        let prepare = Term::compound("prepare", [Term::atom(&key), Term::atom(&path.to_string_lossy()), names]);
        engine.query("grading_reader:Goal")?.bind("Goal", prepare)?.succeeds()?;

        all(engine, "doubt(X)")?.into_iter().for_each(|text| say(&message(Severity::Warning, text)));
        let mistakes: Vec<String> = all(engine, "mistake(X)")?;
        if !mistakes.is_empty() {
            mistakes.into_iter().for_each(|text| say(&message(Severity::Error, text)));
            return Ok(None);
        }
        let (mut tests, mut uses) = (Vec::new(), HashMap::new());
        for answer in engine.query("grading_reader:test(Name, Points, Hidden, Test)")? {
            let answer = answer?;
            let name: String = answer.get("Name")?;
            let name = match *uses.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
                1 => name,
                count => format!("{name} ({count})"),
            };
            let (points, is_hidden, term) = (answer.get("Points")?, answer.get("Hidden")?, answer.get("Test")?);
            tests.push(Test { name, points, is_hidden, term });
        }
        let (submitted, modules) = (all(engine, "submitted(X)")?, all(engine, "sealed(X)")?);
        let steps = Term::list(all::<Term>(engine, "step(X)")?);
        Ok(Some(Assignment { tests, submitted, limits, is_iso, toolkit, key, steps, modules }))
    }

    pub fn most_points(&self) -> f64 {
        rounded(self.tests.iter().map(|test| test.points).sum())
    }
}

/// Says whether the file loaded with no error and no directive that failed.
fn load(
    engine: &mut Engine,
    path: &Path,
    limits: Limits,
    is_iso: bool,
    say: &dyn Fn(&Diagnostic),
) -> hornlet::Result<bool> {
    engine.consult_text("runner.pl", include_str!("runner.pl"))?;
    engine.consult_text("reader.pl", include_str!("reader.pl"))?;
    engine.run(&format!("set_prolog_flag(iso, {is_iso})"))?;
    limits.impose(engine);
    let loaded =
        engine.query("grading_reader:load(File)")?.bind("File", Term::atom(&path.to_string_lossy()))?.succeeds();
    engine.set_inference_limit(None);
    engine.set_time_limit(None);
    let said = engine.take_diagnostics();
    said.iter().for_each(say);
    let has_failed =
        |it: &Diagnostic| ["this directive failed", "this initialization goal failed"].contains(&&*it.message);
    Ok(loaded? && !said.iter().any(|it| it.severity == Severity::Error || has_failed(it)))
}

/// Each value of `X` in a goal of reader.pl.
fn all<T: FromTerm>(engine: &mut Engine, goal: &str) -> Result<Vec<T>, Error> {
    let answer = engine.query(&format!("findall(X, grading_reader:{goal}, All)"))?.first()?;
    answer.map_or(Ok(Vec::new()), |answer| answer.get("All"))
}
