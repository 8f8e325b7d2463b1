//! File names as this platform writes them: on Windows, with `\` and a drive letter.

use std::fs;
use std::path::MAIN_SEPARATOR;

use hornlet::{Answer, Engine};
use tempfile::TempDir;

/// A folder that has `week1/main.pl`, which loads the file beside it, and that folder's path in the platform's way.
fn course() -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let week = folder.path().join("week1");
    fs::create_dir(&week).unwrap();
    fs::write(week.join("main.pl"), ":- [facts].\n:- prolog_load_context(directory, D), assertz(here(D)).").unwrap();
    fs::write(week.join("facts.pl"), "fact(1).\nslip(.\n").unwrap();
    (folder, week.to_str().unwrap().to_owned())
}

fn first(engine: &mut Engine, query: &str, path: &str) -> Answer {
    engine.query(query).unwrap().bind("Path", path).unwrap().first().unwrap().expect(query)
}

#[test]
fn a_file_loads_by_its_full_name_and_messages_show_that() {
    let ((_folder, week), mut engine) = (course(), Engine::builder().allow_files(true).build());
    let diagnostics = engine.consult(format!("{week}{MAIN_SEPARATOR}main")).unwrap();
    assert_eq!(diagnostics[0].place().unwrap().0, format!("{week}{MAIN_SEPARATOR}facts.pl"));
    assert!(engine.run("fact(1)").unwrap());
}

#[test]
fn programs_are_given_ordinary_names_with_slashes() {
    let ((_folder, week), mut engine) = (course(), Engine::builder().allow_files(true).build());
    let query = "directory_file_path(Path, main, Main), consult(Main), source_file(fact(_), File), here(Here),
                 working_directory(_, Path), working_directory(Now, Now), absolute_file_name('main.pl', Full)";
    let answer = first(&mut engine, query, &week);
    for (variable, ending) in
        [("Main", "/main"), ("File", "/facts.pl"), ("Here", ""), ("Now", "/"), ("Full", "/main.pl")]
    {
        let name: String = answer.get(variable).unwrap();
        assert!(name.ends_with(&format!("/week1{ending}")) && !name.contains(['\\', '?']), "{variable} = {name}");
    }
}

#[test]
fn names_are_taken_apart_and_matched_at_the_platforms_separator() {
    let ((_folder, week), mut engine) = (course(), Engine::builder().allow_files(true).build());
    let (query, slashed) = ("file_base_name(Path, Base), file_directory_name(Path, Folder)", week.replace('\\', "/"));
    let answer = first(&mut engine, query, &format!("{week}{MAIN_SEPARATOR}main.pl"));
    assert_eq!((answer.get("Base"), answer.get("Folder")), (Ok("main.pl".to_owned()), Ok(slashed.clone())));
    first(&mut engine, "file_name_extension(_, '', Path)", &format!("v1.0{MAIN_SEPARATOR}notes"));
    let answer = first(&mut engine, "expand_file_name(Path, Names)", &format!("{week}{MAIN_SEPARATOR}f*.pl"));
    assert_eq!(answer.get::<Vec<String>>("Names").unwrap(), [format!("{slashed}/facts.pl")]);
}

#[test]
#[cfg(windows)]
fn a_drive_is_a_root() {
    let query = r"file_directory_name('C:\\a.pl', 'C:/'), file_directory_name('C:/', 'C:/'),
                  file_base_name('C:a.pl', 'a.pl'), is_absolute_file_name('C:\\a.pl')";
    assert!(Engine::new().run(query).unwrap());
}
