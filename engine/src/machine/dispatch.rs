use super::Machine;
use crate::compile::Service;
use crate::database::PredId;
pub(super) enum Exit {
    Fail,
    Slow,
    Service(Service),
    Attention(PredId, u8),
    HeapFull,
    FramesFull,
    Retries,
    Woken,
    Cut(usize),
}
impl Machine {
    pub(super) fn dispatch(&mut self) -> Exit {
        Exit::Service(Service::Exhausted)
    }
    pub(super) fn run_slowly(&mut self, _: crate::compile::Instr) -> crate::term::Result<()> {
        Ok(())
    }
}
