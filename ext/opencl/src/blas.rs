//! Matrix products through CLBlast, which is opened on first use if it is installed.

use crate::driver::Raw;
use crate::error::ensure;
use crate::queue::Command;
use crate::resource::holds;
use crate::{Error, Event, Interpreter, Memory, Queue, Result, Scalar};
use cl3::ext::CL_COMMAND_NDRANGE_KERNEL;
use libloading::Library;
use once_cell::sync::Lazy;
use std::ffi::c_int;
use std::sync::Arc;

const ROW_MAJOR: c_int = 101;
const AS_IT_IS: c_int = 111;
const TRANSPOSED: c_int = 112;

/// `CLBlastSgemm` and `CLBlastDgemm`.
#[rustfmt::skip]
type Gemm<T> = unsafe extern "C" fn(
    c_int, c_int, c_int, usize, usize, usize,
    T, Raw, usize, usize, Raw, usize, usize,
    T, Raw, usize, usize, *mut Raw, *mut Raw,
) -> c_int;

// SAFETY: CLBlast's initialisers only set up its caches.
static LIBRARY: Lazy<Option<Library>> = Lazy::new(|| unsafe { Library::new("libclblast.so.1") }.ok());

pub fn has_blas() -> bool {
    LIBRARY.is_some()
}

/// A matrix whose rows lie close from the start of its buffer, or whose columns do.
pub struct Matrix {
    pub buffer: Arc<Memory>,
    pub is_transposed: bool,
}

impl Queue {
    /// Sets `product` (m by n) to `left` (m by k) times `right` (k by n).
    pub fn multiply(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        scalar: Scalar,
        [m, n, k]: [usize; 3],
        [left, right, product]: &[Matrix; 3],
    ) -> Result<Arc<Event>> {
        ensure!(
            matches!(scalar, Scalar::Float | Scalar::Double) && !product.is_transposed,
            CL_INVALID_VALUE,
            "CLBlast multiplies floats and doubles"
        );
        for (matrix, rows, columns) in [(left, m, k), (right, k, n), (product, m, n)] {
            matrix.buffer.check_range(self.context(), 0, rows.saturating_mul(columns).saturating_mul(scalar.size()))?;
        }
        let holds = holds![left.buffer, right.buffer, product.buffer];
        // CLBlast takes no wait list.
        self.tracked_elsewhere(&holds)?.iter().try_for_each(|event| event.await_end(vm))?;
        self.admit(vm, &[])?;
        // It compiles its kernels in the first call.
        vm.unlocked(|| {
            self.submit(Command::new(CL_COMMAND_NDRANGE_KERNEL, holds).named("CLBlast gemm"), &[], |tail| {
                let call =
                    Call { sizes: [m, n, k], matrices: [left, right, product], queue: tail.queue, event: tail.event };
                if scalar == Scalar::Float {
                    call.make("CLBlastSgemm", 1f32, 0.0)
                } else {
                    call.make("CLBlastDgemm", 1f64, 0.0)
                }
            })
        })
    }
}

struct Call<'a> {
    sizes: [usize; 3],
    matrices: [&'a Matrix; 3],
    queue: Raw,
    event: *mut Raw,
}

impl Call<'_> {
    fn make<T>(mut self, call: &'static str, one: T, zero: T) -> Result<()> {
        let missing =
            || Error::Unsupported("CLBlast is not installed (Debian and Ubuntu: apt install libclblast1)".into());
        let library = LIBRARY.as_ref().ok_or_else(missing)?;
        // SAFETY: this is the function's signature in clblast_c.h.
        let gemm = unsafe { library.get::<Gemm<T>>(call.as_bytes()) }.map_err(|_| missing())?;
        let ([m, n, k], [left, right, _]) = (self.sizes, self.matrices);
        let lay = |matrix: &Matrix, rows, columns| {
            if matrix.is_transposed { (TRANSPOSED, rows) } else { (AS_IT_IS, columns) }
        };
        let ((left_form, left_pitch), (right_form, right_pitch)) = (lay(left, m, k), lay(right, k, n));
        let [a, b, c] = self.matrices.map(|matrix| matrix.buffer.handle.raw());
        // SAFETY: each buffer was checked to hold its matrix, and the queue and event are the submit path's.
        let code = unsafe {
            gemm(
                ROW_MAJOR,
                left_form,
                right_form,
                m,
                n,
                k,
                one,
                a,
                0,
                left_pitch,
                b,
                0,
                right_pitch,
                zero,
                c,
                0,
                n,
                &raw mut self.queue,
                self.event,
            )
        };
        crate::driver::check(call, code).map_err(|error| error.about(format_args!("{m} by {k} times {k} by {n}")))
    }
}
