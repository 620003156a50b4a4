//! A matrix product's kernel: one of the files here, with the rest of the kernel's values as its epilogue.

use super::expression::CType;
use super::loops::{Guard, Replica};
use super::{Renderer, put};
use crate::lower::{Factor, Multiplication, ValueId};
use crate::tiling::{Method, ProductTiling, sum_type};
use crate::{Product, Type};

impl Renderer<'_> {
    pub(super) fn product(&mut self, id: ValueId, work: &Multiplication, tiling: &ProductTiling) {
        let file = match tiling.method {
            Method::Strips => include_str!("strips.cl"),
            Method::Tiles => include_str!("tiles.cl"),
            Method::TensorCores { .. } => include_str!("tensor_cores.cl"),
        };
        let (definitions, body) = file.split_once("BODY\n").expect("a product's file ends in its body");
        self.signature.definitions = [&self.macros(work, tiling), include_str!("common.cl"), definitions].join("\n");
        for line in body.lines().map(str::trim) {
            match line {
                "PROLOGUE" => self.prologue(work),
                "EPILOGUE" => self.epilogue(id, work, tiling.method),
                _ => self.put(line),
            }
        }
    }

    fn macros(&self, work: &Multiplication, ProductTiling { method, tile, .. }: &ProductTiling) -> String {
        let ty = work.factors[0].access.ty;
        let mut macros = vec![
            format!("T {}", element_type(ty).name()),
            format!("SUM {}", sum_type(ty).name()),
            format!("REAL {}", u8::from(sum_type(ty).is_real())),
            format!("Index {}", self.index_type().name()),
            format!("HEIGHT {}", tile[0]),
            format!("WIDTH {}", tile[1]),
        ];
        if let Method::TensorCores { format, warps: [down, across] } = method {
            let format = format!("FORMAT {format:?}").to_uppercase();
            macros.extend([format, format!("DOWN {down}"), format!("ACROSS {across}")]);
            for ((name, lines), factor) in ["LEFT", "RIGHT"].into_iter().zip(tile).zip(&work.factors) {
                let pack = if factor.is_aligned { Product::ALIGNMENT / ty.size() } else { 1 };
                macros.push(format!("{name} ((Slab){{{lines}, {pack}, {}}})", factor.is_along_k()));
            }
        }
        macros.iter().flat_map(|definition| ["#define ", definition, "\n"]).collect()
    }

    fn prologue(&mut self, work: &Multiplication) {
        let Multiplication { product, sides, factors, .. } = work;
        let [m, n, mut k] = [sides.m, sides.n, sides.k].map(|size| self.signature.own_size(size as isize));
        self.copy_views();
        put!(self, "const Index m = {m}, n = {n};");
        self.put("const Corner corner = corner_of(m, n);");
        if product.is_lower {
            self.put("if (corner.column >= corner.row + HEIGHT) return;");
        }
        let is_cut = product.parts(sides) > 1;
        let counts: Vec<_> = sides.stack.iter().rev().copied().chain(is_cut.then(|| product.parts(sides))).collect();
        let mut digits = self.digits("corner.matrix", &counts);
        if let Some(part) = digits.last_mut().filter(|_| is_cut) {
            let span = self.signature.own_size(product.span as isize);
            *part = format!("{part} * {span}");
            k = format!("min({k} - {part}, {span})");
        }
        put!(self, "const Index k = {k};");
        for (name, Factor { access, stack, pitch, step, .. }) in ["left", "right"].into_iter().zip(factors) {
            let [offset, pitch, along] = [access.index.offset, *pitch, *step].map(|size| self.signature.own_size(size));
            let strides = stack.iter().rev().chain([step]);
            let terms = digits.iter().zip(strides).map(|(at, &stride)| format!(" + {}", self.times(at, stride)));
            let (skipped, array) = (terms.collect::<String>(), self.signature.pointer(access));
            put!(self, "const Operand {name} = {{(global const T *){array} + ({offset}{skipped}), {pitch}, {along}}};");
        }
    }

    /// A batch is computed before any of it is stored, so that its loads are all in flight at once.
    fn epilogue(&mut self, id: ValueId, work: &Multiplication, method: Method) {
        let (kernel, choice) = (self.kernel, vec![0; self.replicas.len()]);
        let mut results: Vec<_> = kernel.results().collect();
        results.sort_unstable();
        results.dedup();
        results.iter().for_each(|&result| put!(self, "{} r{result}[BATCH];", self.type_of(result)));

        let (each, inside) = ("UNROLLED (int e = 0; e < BATCH; e++)", "if (ROW(e) < m && COLUMN(e) < n)");
        // Beyond the edge, NVIDIA's loads go back to an element that another work-item may be writing, and are not used.
        let (guard, place) = match method {
            Method::TensorCores { .. } => ("", ["min(ROW(e), m - 1)", "min(COLUMN(e), n - 1)"]),
            _ => (inside, ["ROW(e)", "COLUMN(e)"]),
        };
        self.block(format!("{each} {guard}").trim_end(), |renderer| {
            renderer.bind_coordinates(work, place);
            let ty = renderer.type_of(id);
            put!(renderer, "const {ty} v{id} = as_{ty}(({})SUM_OF(e));", CType { ty: element_type(ty.ty), ..ty });
            renderer.is_ready[id] = true;
            renderer.compute(&results);
            results.iter().for_each(|&result| put!(renderer, "r{result}[e] = v{result};"));
        });
        self.block(&format!("{each} {inside}"), |renderer| {
            renderer.bind_coordinates(work, ["ROW(e)", "COLUMN(e)"]);
            for &result in &results {
                put!(renderer, "const {} {} = r{result}[e];", renderer.type_of(result), renderer.name(result, &choice));
            }
            kernel.stores.iter().for_each(|store| renderer.store(store));
        });
    }

    /// Each of the kernel's axes is a digit of the matrix's number, of the row or of the column.
    fn bind_coordinates(&mut self, work: &Multiplication, [row, column]: [&str; 2]) {
        for (coordinate, code) in work.coordinates.iter().zip(["corner.matrix", row, column]) {
            let axes: Vec<_> = coordinate.vars().iter().rev().collect();
            let counts: Vec<_> = axes.iter().map(|&axis| self.kernel.vars[axis].extent).collect();
            for (axis, digit) in axes.into_iter().zip(self.digits(code, &counts)) {
                put!(self, "const Index i{axis} = {digit};");
                self.replicas[axis] = vec![Replica { index: format!("i{axis}"), guard: Guard::None }];
            }
        }
    }
}

/// Integers are taken as unsigned.
fn element_type(ty: Type) -> Type {
    if ty.is_real() { ty } else { [Type::UChar, Type::UShort, Type::UInt, Type::ULong][ty.size().ilog2() as usize] }
}
