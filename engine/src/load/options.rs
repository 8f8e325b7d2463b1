//! The options of load_files/2, in whose terms every other way of loading is put.

use crate::builtins::reading::option_parts;
use crate::host::streams::Encoding;
use crate::machine::Machine;
use crate::term::{Atom, Cell, Error, Result};

/// When a file is loaded.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum Condition {
    #[default]
    Always,
    /// As `Changed`, and a file that cannot be found is passed over.
    Exists,
    /// Unless it has been loaded and has not changed since.
    Changed,
    NotLoaded,
}

#[derive(Default)]
pub struct LoadOptions {
    pub condition: Condition,
    /// A list or `except(List)`, unless everything is imported.
    pub imports: Option<Cell>,
    pub reexport: bool,
    /// Another name for the module that the file declares.
    pub module: Option<Atom>,
    pub must_be_module: bool,
    /// Where the text comes from. The file is then only a name.
    pub stream: Option<Cell>,
    pub encoding: Option<Encoding>,
    /// Whether the names are patterns, as for expand_file_name/2.
    pub is_pattern: bool,
    pub is_announced: bool,
    pub ignored: Vec<Cell>,
}

impl LoadOptions {
    /// Of two options of one name, the first counts.
    pub fn parse(m: &Machine, list: Cell) -> Result<LoadOptions> {
        let mut options = LoadOptions::default();
        m.heap.expect_list(list)?.into_iter().rev().try_for_each(|option| options.set(m, option))?;
        options.ignored.reverse();
        Ok(options)
    }

    fn set(&mut self, m: &Machine, option: Cell) -> Result<()> {
        let (heap, (name, value)) = (&m.heap, option_parts(m, option, "load_files_option")?);
        let is = |word| heap.expect_name(value).is_ok_and(|name| name == word);
        match name {
            "if" => {
                self.condition = match heap.expect_name(value)? {
                    "true" => Condition::Always,
                    "exists" => Condition::Exists,
                    "changed" => Condition::Changed,
                    "not_loaded" => Condition::NotLoaded,
                    _ => return Err(Error::domain("load_files_option", option)),
                }
            }
            "imports" if is("all") => self.imports = None,
            "imports" => {
                heap.expect_list(heap.unpack_named(value, "except").map_or(value, |[list]| list))?;
                self.imports = Some(value);
            }
            "reexport" => self.reexport = heap.expect_bool(value)?,
            "module" => self.module = Some(heap.expect_atom(value)?),
            "must_be_module" => self.must_be_module = heap.expect_bool(value)?,
            "stream" => self.stream = Some(value),
            "encoding" if is("default") => self.encoding = None,
            "encoding" => {
                let named = Encoding::named(heap.expect_name(value)?);
                self.encoding = Some(named.ok_or_else(|| Error::domain("encoding", value))?);
            }
            "expand" => self.is_pattern = heap.expect_bool(value)?,
            "silent" => self.is_announced = !heap.expect_bool(value)?,
            // To load the file regardless would run what the program does not trust.
            "sandboxed" if heap.expect_bool(value)? => {
                let help = "only the whole program can be put in a sandbox, with --sandbox";
                return Err(Error::domain("load_files_option", option).because(help));
            }
            // These ask for what is always done.
            "sandboxed" => {}
            "format" if is("source") => {}
            "dialect" if is("swi") => {}
            "autoload" | "register" if is("false") => {}
            "redefine_module" | "scope_settings" | "check_script" if is("true") => {}
            // These say how to compile or cache the file, which changes no answer.
            "optimise" | "qcompile" => {}
            _ => self.ignored.push(option),
        }
        Ok(())
    }
}
