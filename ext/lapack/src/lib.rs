//! Decompositions of matrices by the system's LAPACK. They are made in doubles, and matrices lie by columns.

mod library;
mod routines;

pub use routines::{Matrix, Vectors};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("LAPACK is not installed: on Debian or Ubuntu, install libopenblas0-pthread or liblapack3 ({0})")]
    Missing(String),
    #[error("a matrix of {0} by {1} is too large for LAPACK's 32-bit sizes")]
    TooLarge(usize, usize),
    #[error("the host has too little memory for LAPACK's work")]
    NoMemory,
    #[error("LAPACK's {0} did not converge")]
    Failed(&'static str),
}
