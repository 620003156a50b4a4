//! The routines, each with its work space. LAPACK ends the process for a bad argument, so all are checked here.

use crate::library::{lapack, postpone_exit_and_fork};
use crate::{Error, Result};

pub struct Matrix {
    rows: usize,
    columns: usize,
    /// The doubles in an element.
    parts: usize,
    values: Vec<f64>,
}

/// Which singular vectors are wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Vectors {
    None,
    /// As many as there are singular values.
    Some,
    All,
}

impl Matrix {
    pub fn new(rows: usize, columns: usize, is_complex: bool, values: Vec<f64>) -> Result<Self> {
        let matrix = Self { rows, columns, parts: 1 + usize::from(is_complex), values };
        assert_eq!(matrix.values.len(), rows * columns * matrix.parts, "a matrix has all its elements");
        // No routine's work space is larger.
        matrix.check_size(2 * rows * columns + 5 * matrix.shorter().pow(2) + 128 * columns)?;
        Ok(matrix)
    }

    /// So many of Q's columns, at least as many as the shorter side; and a matrix whose upper triangle is R.
    pub fn qr(mut self, count: usize) -> Result<Vec<Vec<f64>>> {
        assert!((self.shorter()..=self.rows).contains(&count), "Q has no other columns");
        let (lapack, mut q) = (lapack()?, self.identity(self.rows, count)?);
        if self.shorter() > 0 {
            let (factor, expand) =
                if self.parts == 1 { (lapack.dgeqrf_, lapack.dorgqr_) } else { (lapack.zgeqrf_, lapack.zungqr_) };
            let [m, n, k, count] = [self.rows, self.columns, self.shorter(), count].map(|size| size as i32);
            let (mut scales, a) = (zeros(self.shorter() * self.parts)?, self.values.as_mut_ptr());
            let scales = scales.as_mut_ptr();
            // SAFETY: `a` is m by n, and there is a scale for each of the k reflections.
            self.call("geqrf", |work, size, info| unsafe { factor(&m, &n, a, &m, scales, work, size, info) })?;
            let reflections = ..self.rows * self.shorter() * self.parts;
            q[reflections].copy_from_slice(&self.values[reflections]);
            let q = q.as_mut_ptr();
            // SAFETY: `q` is m by `count`, which is from k to m.
            self.call("orgqr", |work, size, info| unsafe { expand(&m, &count, &k, q, &m, scales, work, size, info) })?;
        }
        Ok(vec![q, self.values])
    }

    /// U, the singular values, and the conjugate transpose of V.
    pub fn svd(mut self, vectors: Vectors) -> Result<Vec<Vec<f64>>> {
        let (shorter, longer) = (self.shorter(), self.rows.max(self.columns));
        let (job, left, right) = match vectors {
            Vectors::None => (b'N', 0, 0),
            Vectors::Some => (b'S', shorter, shorter),
            Vectors::All => (b'A', self.rows, self.columns),
        };
        let (lapack, mut values) = (lapack()?, zeros(shorter)?);
        let (mut u, mut vh) = (self.identity(self.rows, left)?, self.identity(right, self.columns)?);
        if shorter > 0 {
            let real_work = if job == b'N' { 7 } else { (5 * shorter + 7).max(2 * longer + 2 * shorter + 1) } * shorter;
            let (mut reals, mut integers) = (zeros((self.parts - 1) * real_work)?, vec![0; 8 * shorter]);
            let [m, n, pitch] = [self.rows, self.columns, right.max(1)].map(|size| size as i32);
            let [a, s, u, vh, reals] =
                [&mut self.values, &mut values, &mut u, &mut vh, &mut reals].map(|v| v.as_mut_ptr());
            let (integers, is_real) = (integers.as_mut_ptr(), self.parts == 1);
            // SAFETY: each array has the size that the manual asks for this job. Without vectors, u and vh are not touched.
            self.call("gesdd", |work, size, info| unsafe {
                match is_real {
                    true => (lapack.dgesdd_)(&job, &m, &n, a, &m, s, u, &m, vh, &pitch, work, size, integers, info, 1),
                    false => (lapack.zgesdd_)(
                        &job, &m, &n, a, &m, s, u, &m, vh, &pitch, work, size, reals, integers, info, 1,
                    ),
                }
            })?;
        }
        Ok(vec![u, values, vh])
    }

    /// Of the lower triangle: the eigenvalues, and perhaps their vectors.
    pub fn eigh(mut self, with_vectors: bool) -> Result<Vec<Vec<f64>>> {
        assert_eq!(self.rows, self.columns, "only a square matrix has eigenvalues");
        let (lapack, side, mut values) = (lapack()?, self.rows, zeros(self.rows)?);
        if side > 0 {
            let (job, mut integers) = (if with_vectors { b'V' } else { b'N' }, vec![0; 3 + 5 * side]);
            let mut reals = zeros((self.parts - 1) * (1 + 5 * side + if with_vectors { 2 * side * side } else { 0 }))?;
            let [n, real_count, count] = [side, reals.len(), integers.len()].map(|size| size as i32);
            let [a, w, reals] = [&mut self.values, &mut values, &mut reals].map(|v| v.as_mut_ptr());
            let (integers, is_real) = (integers.as_mut_ptr(), self.parts == 1);
            // SAFETY: each array has the size that the manual asks for this job, or more.
            self.call("syevd", |work, size, info| unsafe {
                match is_real {
                    true => (lapack.dsyevd_)(&job, &b'L', &n, a, &n, w, work, size, integers, &count, info, 1, 1),
                    false => (lapack.zheevd_)(
                        &job,
                        &b'L',
                        &n,
                        a,
                        &n,
                        w,
                        work,
                        size,
                        reals,
                        &real_count,
                        integers,
                        &count,
                        info,
                        1,
                        1,
                    ),
                }
            })?;
        }
        Ok(vec![values, if with_vectors { self.values } else { Vec::new() }])
    }

    fn shorter(&self) -> usize {
        self.rows.min(self.columns)
    }

    fn check_size(&self, elements: usize) -> Result<()> {
        i32::try_from(elements).map(drop).map_err(|_| Error::TooLarge(self.rows, self.columns))
    }

    /// What an empty matrix has for its vectors, and what a routine overwrites for any other.
    fn identity(&self, rows: usize, columns: usize) -> Result<Vec<f64>> {
        self.check_size(rows * columns)?;
        let mut values = zeros(rows * columns * self.parts)?;
        (0..rows.min(columns)).for_each(|at| values[at * (rows + 1) * self.parts] = 1.0);
        Ok(values)
    }

    /// Calls a routine with its work space, that space's size and its status: first to ask for the size.
    fn call(&self, name: &'static str, routine: impl Fn(*mut f64, *const i32, *mut i32)) -> Result<()> {
        let (mut wanted, mut status, _in_use) = ([0.0; 2], 0, postpone_exit_and_fork());
        routine(wanted.as_mut_ptr(), &-1, &mut status);
        let size = (wanted[0] as i32).max(1);
        routine(zeros(size as usize * self.parts)?.as_mut_ptr(), &size, &mut status);
        assert!(status >= 0, "LAPACK's {name} has refused its argument {}", -status);
        if status == 0 { Ok(()) } else { Err(Error::Failed(name)) }
    }
}

fn zeros(count: usize) -> Result<Vec<f64>> {
    let mut values = Vec::new();
    values.try_reserve_exact(count).map_err(|_| Error::NoMemory)?;
    values.resize(count, 0.0);
    Ok(values)
}
