//! The work-items of a launch.

use crate::Result;
use crate::error::ensure;
use smallvec::SmallVec;

pub type Extent = SmallVec<[usize; 3]>;

/// `local` and `offset` are empty where the driver is to choose.
#[derive(Default)]
pub struct Grid {
    pub global: Extent,
    pub local: Extent,
    pub offset: Extent,
}

impl Grid {
    #[inline]
    pub(super) fn check(&self, is_cpu: bool) -> Result<()> {
        let dimensions = self.global.len();
        ensure!((1..=3).contains(&dimensions), CL_INVALID_WORK_DIMENSION, "a launch has 1 to 3 dimensions");
        let matches = |extent: &Extent| extent.is_empty() || extent.len() == dimensions;
        ensure!(
            matches(&self.local) && matches(&self.offset),
            CL_INVALID_WORK_DIMENSION,
            "local_work_size and global_work_offset must have as many dimensions as the global size"
        );
        let product = |extent: &Extent| extent.iter().try_fold(1usize, |product, size| product.checked_mul(*size));
        ensure!(
            product(&self.local).is_some_and(|items| items > 0),
            CL_INVALID_WORK_GROUP_SIZE,
            "no work-group has that size"
        );
        ensure!(product(&self.global).is_some(), CL_INVALID_GLOBAL_WORK_SIZE, "the number of work-items overflows");
        // PoCL counts work-groups in 32 bits, and traps when that wraps.
        let groups = self.global.iter().zip(&self.local).map(|(global, local)| global.div_ceil(*local));
        ensure!(
            !is_cpu || groups.product::<usize>() <= u32::MAX as usize,
            CL_INVALID_GLOBAL_WORK_SIZE,
            "a CPU device runs fewer than 2**32 work-groups"
        );
        let reachable = self.offset.iter().zip(&self.global).all(|(offset, size)| offset.checked_add(*size).is_some());
        ensure!(reachable, CL_INVALID_GLOBAL_OFFSET, "the offset {:?} overflows", self.offset);
        Ok(())
    }
}

impl std::fmt::Display for Grid {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?}", self.global)?;
        if self.local.is_empty() { Ok(()) } else { write!(f, " in groups of {:?}", self.local) }
    }
}
