//! Checking a program without running it.

use super::session::{Loader, Session};
use crate::machine::Machine;
use crate::term::{Cell, Result};

pub fn set_checking(m: &mut Machine, on: bool) {
    m.state::<Loader>().is_checking = on;
}

pub fn report_undefined(_: &mut Machine) -> Result<()> {
    Ok(())
}

pub fn harmless_condition(_: &mut Machine, _: Cell) -> Cell {
    Cell::TRUE
}

pub fn declarations_in(_: &mut Machine, _: &Session, _: Cell) -> Result<Cell> {
    Ok(Cell::TRUE)
}
