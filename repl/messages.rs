//! Diagnostics on the screen, and in files.

use hornlet::Diagnostic;
use hornlet::toplevel::diagnostics::render;

use crate::terminal::Screen;

/// Shows a diagnostic, and says whether anything still reads standard error.
pub fn show(screen: &Screen, diagnostic: &Diagnostic) -> bool {
    screen.message(&render(diagnostic, screen.err.has_colour, screen.err.width()))
}

/// A diagnostic as text for a file.
pub fn plain(diagnostic: &Diagnostic) -> String {
    render(diagnostic, false, None)
}
