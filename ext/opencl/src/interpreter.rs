//! What the core asks of the language above it.

use crate::Result;

pub trait Interpreter {
    /// Runs `work` while other threads of the script go on. Fails with [`Interrupted`](crate::Error::Interrupted),
    /// before or after the work, if the script must stop waiting.
    fn without_lock(&self, work: &mut dyn FnMut()) -> Result<()>;

    /// Fails if this thread must not wait for a device, which may be waiting for it.
    fn check_may_wait(&self) -> Result<()> {
        Ok(())
    }

    /// Rules on something harmless to the host but probably a mistake: an `Err` refuses it.
    fn warn_or_raise(&self, mistake: crate::Error) -> Result<()> {
        Err(mistake)
    }
}

impl dyn Interpreter + '_ {
    /// [`without_lock`](Interpreter::without_lock), for work that has a result.
    pub fn unlocked<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let (mut work, mut result) = (Some(work), None);
        self.without_lock(&mut || result = work.take().map(|work| work()))?;
        result.expect("an interpreter that reports success has run the work")
    }
}
