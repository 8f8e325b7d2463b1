//! What the page asks for: `Request` in wire.ts.

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Request {
    Query { query: Query },
    Key { key: String },
    Line { line: Option<String> },
    Stop,
    Check { files: Vec<SourceFile>, program: String },
    Decode { name: String },
    Catalogue,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Query {
    pub text: String,
    pub files: Vec<SourceFile>,
    pub program: Option<String>,
    pub spy: Vec<Place>,
    pub trace: bool,
    pub afresh: bool,
    pub columns: Option<usize>,
}

#[derive(Deserialize)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

#[derive(Deserialize)]
pub struct Place {
    pub file: String,
    pub line: usize,
}
