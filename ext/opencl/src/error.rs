//! What can go wrong, each case saying why.

use opencl3::error_codes::{
    CL_INVALID_OPERATION, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_HOST_MEMORY, CL_OUT_OF_RESOURCES,
};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The driver refused `call`.
    #[error("{call}{}{detail}", if detail.is_empty() { "" } else { ": " })]
    Driver { call: &'static str, code: i32, detail: String },
    /// A check of ours refused what the driver would have, or should have, under the specification's code.
    #[error("{detail}")]
    Refused { code: i32, detail: String },
    #[error("{call}\n{log}")]
    Build { call: &'static str, code: i32, log: String },
    #[error("no OpenCL loader could be opened ({0})")]
    NoLoader(String),
    #[error("{0}")]
    Unsupported(String),
    #[error("{0}")]
    Released(String),
    #[error(
        "OpenCL was used before this process forked, and drivers do not survive a fork: fork before the first OpenCL call, or spawn a new process"
    )]
    Forked,
    /// A wrong number of values.
    #[error("{0}")]
    Count(String),
    /// A value of the wrong kind.
    #[error("{0}")]
    Kind(String),
    /// A value that its type cannot hold.
    #[error("{0}")]
    Range(String),
    /// An environment variable whose value means nothing.
    #[error("{0}")]
    Setting(String),
    #[error("the host memory is read-only")]
    ReadOnly,
    /// The [`Interpreter`](crate::Interpreter) ended a wait, and knows why.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    /// Whether freeing garbage might let the same call succeed.
    pub fn is_shortage(&self) -> bool {
        matches!(
            self,
            Self::Driver { code: CL_MEM_OBJECT_ALLOCATION_FAILURE | CL_OUT_OF_RESOURCES | CL_OUT_OF_HOST_MEMORY, .. }
        )
    }

    /// OpenCL 3.0 has a driver answer an optional call that it lacks with `CL_INVALID_OPERATION`.
    pub(crate) fn or_unsupported(self, reason: &str) -> Self {
        match self {
            Self::Driver { call, code: CL_INVALID_OPERATION, .. } => Self::Unsupported(format!("{call}: {reason}")),
            error => error,
        }
    }

    /// Says what the error is about: the values given to the driver, or the parameter at fault.
    pub fn about(mut self, subject: impl std::fmt::Display) -> Self {
        match &mut self {
            Self::Driver { detail, .. } => *detail = subject.to_string(),
            Self::Refused { detail: text, .. }
            | Self::Released(text)
            | Self::Count(text)
            | Self::Kind(text)
            | Self::Range(text) => *text = format!("{subject}: {text}"),
            _ => {}
        }
        self
    }
}

/// Returns an [`Error::Refused`] with a formatted reason unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $code:ident, $($detail:tt)+) => {
        if !$condition {
            return Err($crate::error::refusal!($code, $($detail)+));
        }
    };
}

macro_rules! refusal {
    ($code:ident, $($detail:tt)+) => {
        $crate::Error::Refused { code: cl3::ext::$code, detail: format!($($detail)+) }
    };
}

pub(crate) use {ensure, refusal};

/// Checks that `size` bytes at `offset` lie within the `total` bytes of `what`.
pub(crate) fn check_range(what: &str, offset: usize, size: usize, total: usize) -> Result<()> {
    ensure!(
        offset.checked_add(size).is_some_and(|end| end <= total),
        CL_INVALID_VALUE,
        "{size} bytes at offset {offset} do not fit in {what} of {total} bytes"
    );
    Ok(())
}
