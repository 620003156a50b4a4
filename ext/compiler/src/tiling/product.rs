//! Which kernel makes a matrix product, and in what tiles.

use crate::lower::Multiplication;
use crate::{Target, TensorCores, Type};

/// From this many multiplications on, a product has its sizes compiled in. A factorisation has hundreds of smaller ones.
const LARGE: f64 = (1u64 << 32) as f64;
/// As the kernels' files have them.
const WARP: usize = 32;
const SLAB_BYTES: usize = 64;
const STAGES: usize = 3;
const SPAN: usize = 8;
const PADDING: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// A CPU's work-item makes a strip, in vectors.
    Strips,
    /// A GPU's work-items sum 8 by 8 elements each.
    Tiles,
    /// With so many warps down a tile and across it.
    TensorCores { format: Format, warps: [usize; 2] },
}

/// What tensor cores multiply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    F16,
    Tf32,
    F64,
}

#[derive(Clone, Copy, Debug)]
pub struct ProductTiling {
    pub method: Method,
    /// Its rows and columns.
    pub tile: [usize; 2],
    pub tiles: usize,
}

/// The type in which elements are multiplied and added. The low bits of a product do not depend on signs, and C would
/// multiply narrow integers as signed ints, whose overflow is undefined.
pub fn sum_type(ty: Type) -> Type {
    match ty {
        Type::Half => Type::Float,
        _ if ty.is_real() => ty,
        _ => ty.wrapping(),
    }
}

pub fn strip(ty: Type) -> [usize; 2] {
    [96, 64 / sum_type(ty).size()]
}

impl super::Tiling {
    /// The largest tiles that the product fills, and that leave no compute unit idle.
    pub(super) fn of_product(self, work: &Multiplication, target: &Target) -> Self {
        let (ty, sides) = (work.factors[0].access.ty, &work.sides);
        let shaped =
            |(method, tile)| ProductTiling { method, tile, tiles: sides.tiles(tile) * work.product.parts(sides) };
        let runs = |tiling: &ProductTiling| {
            target.is_gpu && tiling.items() <= target.group_size && tiling.local_bytes() < target.local_memory
        };
        let is_filled = |ProductTiling { tile, tiles, .. }: &ProductTiling| {
            sides.m >= tile[0] && sides.n >= tile[1] && *tiles >= target.compute_units
        };
        let choose = |shapes: Vec<_>| {
            let fitting: Vec<_> = shapes.into_iter().map(shaped).filter(runs).collect();
            fitting.iter().copied().find(is_filled).or(fitting.last().copied())
        };
        let product = choose(on_tensor_cores(work, target))
            .or_else(|| choose(vec![(Method::Tiles, [128, 128]), (Method::Tiles, [64, 64])]))
            .unwrap_or_else(|| shaped((Method::Strips, strip(ty))));
        assert!(ty != Type::Half || product.uses_tensor_cores(), "only tensor cores take halves");
        let is_large = sides.work() >= LARGE;
        Self { product: Some(product), group_size: product.items(), is_large, ..self }
    }
}

/// From the largest. Floats keep their accuracy by being multiplied as doubles, which is also quicker than three
/// products of their parts in TF32.
fn on_tensor_cores(work: &Multiplication, target: &Target) -> Vec<(Method, [usize; 2])> {
    let narrow = work.is_aligned().then_some([1, 2]);
    let (format, wide_tile_warps) = match (work.factors[0].access.ty, target.tensor_cores) {
        (_, TensorCores::None) => return Vec::new(),
        (Type::Half, _) => (Format::F16, narrow),
        (Type::Float, _) if work.product.allows_tf32 => (Format::Tf32, narrow),
        (Type::Float, TensorCores::WithDoubles) => (Format::F64, None),
        (Type::Double, TensorCores::WithDoubles) => (Format::F64, Some([2, 2])),
        _ => return Vec::new(),
    };
    let shapes = wide_tile_warps.map(|warps| ([64, 128], warps)).into_iter().chain([([64, 64], [2, 2])]);
    shapes.map(|(tile, warps)| (Method::TensorCores { format, warps }, tile)).collect()
}

impl ProductTiling {
    pub fn uses_tensor_cores(&self) -> bool {
        matches!(self.method, Method::TensorCores { .. })
    }

    fn items(&self) -> usize {
        match self.method {
            Method::Strips => 1,
            Method::Tiles => self.tile[0] / SPAN * self.tile[1] / SPAN,
            Method::TensorCores { warps: [down, across], .. } => WARP * down * across,
        }
    }

    fn local_bytes(&self) -> usize {
        let lines = self.tile[0] + self.tile[1];
        match self.method {
            Method::Strips => 0,
            Method::Tiles => 2 * SLAB_BYTES * (lines + 2 * PADDING),
            Method::TensorCores { .. } => STAGES * SLAB_BYTES * lines,
        }
    }
}
