pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Unavailable(String),
    #[error("{call} failed: {text}")]
    Call { call: &'static str, text: String },
    #[error("the ranks disagree: {0}")]
    Mismatch(String),
    #[error("{0}")]
    Argument(String),
    #[error("another thread is in a collective on this communicator, or an earlier one was cut short")]
    Busy,
    #[error("a transfer on this communicator was cut short, so its ranks are out of step")]
    Broken,
    #[error("this communicator is closed")]
    Closed,
    #[error("MPI was started before this process was forked, and only the parent can use it")]
    Forked,
    /// The interpreter knows the reason.
    #[error("interrupted")]
    Interrupted,
}
