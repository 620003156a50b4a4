//! Telling a failure of the file system from a fault in a file.

use std::io;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// An `errno`.
    #[error("{}", io::Error::from_raw_os_error(*.0))]
    System(i32),
    /// The file is damaged, or holds what an array cannot; or the reverse, for a file that is written.
    #[error("{0}")]
    Format(String),
}

macro_rules! refusal {
    ($($message:tt)+) => { $crate::Error::Format(format!($($message)+)) };
}

macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(refusal!($($message)+).into());
        }
    };
}

impl Error {
    /// Says which of a file's arrays is at fault.
    pub(crate) fn about(self, name: &str) -> Self {
        match self {
            Self::Format(message) => refusal!("{name:?}: {message}"),
            system => system,
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.raw_os_error() {
            Some(errno) => Self::System(errno),
            None if error.kind() == io::ErrorKind::UnexpectedEof => refusal!("it is cut short"),
            None => refusal!("it is damaged: {error}"),
        }
    }
}
