//! The C of each operation, for scalars and for vectors.

use crate::tiling::LANES;
use crate::{Function, Operation, Reduction, Target, Type};

/// A type of OpenCL C. A complex number takes two of its components.
#[derive(Clone, Copy)]
pub struct CType {
    pub ty: Type,
    pub lanes: usize,
}

impl std::fmt::Display for CType {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.ty.part(), self.ty.stored().name()) {
            (Some(part), _) => write!(f, "{}{}", part.name(), 2 * self.lanes),
            (None, name) if self.lanes == 1 => write!(f, "{name}"),
            (None, name) => write!(f, "{name}{}", self.lanes),
        }
    }
}

impl CType {
    pub fn of(self, ty: Type) -> Self {
        Self { ty, ..self }
    }

    pub fn scalar(self) -> Self {
        Self { lanes: 1, ..self }
    }

    /// A scalar in every lane.
    pub fn splat(self, code: &str) -> String {
        if self.lanes == 1 || self.ty.part().is_some() {
            return self.each_lane(|_| code.into());
        }
        format!("({self})(({})({code}))", self.scalar())
    }

    /// Of something with as many lanes.
    pub fn convert(self, code: &str) -> String {
        if self.lanes == 1 { format!("({self})({code})") } else { format!("convert_{self}({code})") }
    }

    pub fn each_lane(self, mut code: impl FnMut(usize) -> String) -> String {
        let lanes: Vec<_> = (0..self.lanes).map(|lane| self.scalar().convert(&code(lane))).collect();
        if self.lanes == 1 { lanes.concat() } else { format!("({self})({})", lanes.join(", ")) }
    }

    /// 1 where a comparison holds. One of vectors gives -1 there.
    fn truth(self, comparison: &str) -> String {
        self.convert(&if self.lanes == 1 { comparison.into() } else { format!("-({comparison})") })
    }
}

/// The function in operations.cl that an operation calls.
fn helper_name(operation: Operation, ty: Type) -> Option<&'static str> {
    match (operation, ty.is_real()) {
        (Operation::Div, false) => Some("floor_divide"),
        (Operation::Mod, false) => Some("floor_modulo"),
        (Operation::Mod, true) => Some("real_modulo"),
        (Operation::Pow, false) => Some("integer_power"),
        _ => None,
    }
}

/// The line that defines it, or a cast's.
pub fn helper(operation: Operation, from: CType, to: CType) -> Option<String> {
    let (ty, lanes) = (from.ty, if from.lanes == 1 { String::new() } else { from.lanes.to_string() });
    match operation {
        Operation::Cast if ty == Type::Half => Some(format!("DEFINE_from_half({lanes})")),
        Operation::Cast if to.ty == Type::Half => Some(format!("DEFINE_to_half({}, {lanes})", ty.name())),
        _ => {
            helper_name(operation, ty).map(|name| format!("DEFINE_{name}({}, {})", from.scalar(), ty.wrapping().name()))
        }
    }
}

fn complex(ty: CType, real: &str, imaginary: &str) -> String {
    let pairs: Vec<_> = (0..ty.lanes).map(|lane| format!("{lane:x}{:x}", ty.lanes + lane)).collect();
    format!("(({ty})({real}, {imaginary})).s{}", pairs.concat())
}

/// One of the few operations that take complex numbers, whose parts have the type `part`.
fn map_complex(operation: Operation, part: CType, to: CType, operands: &[String]) -> String {
    let (mask, numbers) = operands.split_at(usize::from(operation == Operation::Where));
    let parts = |half| mask.iter().cloned().chain(numbers.iter().map(|z| format!("({z}).{half}"))).collect::<Vec<_>>();
    let each = |to| ["even", "odd"].map(|half| format!("({})", map(operation, part, to, &parts(half))));
    match operation {
        Operation::Real => parts("even").concat(),
        Operation::Imag => parts("odd").concat(),
        Operation::Differs => each(to).join(" | "),
        _ => {
            let [real, imaginary] = each(part);
            complex(to, &real, &imaginary)
        }
    }
}

/// An operation on operands of type `from`. Integers are computed as unsigned ones, which wrap.
pub fn map(operation: Operation, from: CType, to: CType, operands: &[String]) -> String {
    use Operation::*;
    if let Some(part) = from.ty.part() {
        return map_complex(operation, from.of(part), to, operands);
    }
    let operand = |number: usize| operands.get(number).map_or("", String::as_str);
    let (a, b, c, is_real) = (operand(0), operand(1), operand(2), from.ty.is_real());
    let (zero, one) = (from.splat("0"), from.splat("1"));
    let wide = |code: &str| from.of(from.ty.wrapping()).convert(code);
    let arithmetic = |a: &str, sign: &str, b: &str| match is_real {
        true => format!("{a} {sign} {b}"),
        false => to.convert(&format!("{} {sign} {}", wide(a), wide(b))),
    };
    let compare = |sign: &str| to.truth(&format!("{a} {sign} {b}"));
    let by_lanes = |code: &dyn Fn(&str, &str) -> String| match from.lanes {
        1 => to.convert(&code(a, b)),
        _ => to.each_lane(|lane| code(&format!("({a}).s{lane}"), &format!("({b}).s{lane}"))),
    };
    if let Some(name) = helper_name(operation, from.ty) {
        return by_lanes(&|a, b| format!("{name}_{}({a}, {b})", from.scalar()));
    }
    let (bits, signed) = (8 * from.ty.size(), from.of(from.ty.signed()));
    let is_small_shift = format!("(({b} >= {zero}) & ({b} < {}))", from.splat(&bits.to_string()));
    match operation {
        Copy => a.into(),
        Complex => complex(to, a, b),
        Real | Imag => unreachable!("they take complex numbers"),
        Cast if from.ty == Type::Half => format!("half_to_{to}({a})"),
        Cast if to.ty == Type::Half => format!("{from}_to_half({a})"),
        Cast if to.ty == Type::Bool => to.truth(&format!("{a} != {zero}")),
        Cast if is_real && !to.ty.is_real() => format!("convert_{to}_sat({a} != {a} ? {zero} : {a})"),
        Cast => to.convert(a),
        Where => format!("{} != {} ? {b} : {c}", signed.convert(a), signed.splat("0")),
        Add => arithmetic(a, "+", b),
        Sub => arithmetic(a, "-", b),
        Mul => arithmetic(a, "*", b),
        Div => format!("{a} / {b}"),
        Mod => unreachable!("it has a helper"),
        Pow => format!("{b} == {} ? {a} * {a} : {}", from.splat("2"), library("pow", from, operands)),
        Neg if is_real => format!("-{a}"),
        Neg => arithmetic(&zero, "-", a),
        Abs if is_real => format!("fabs({a})"),
        Abs => format!("{a} < {zero} ? {} : {a}", arithmetic(&zero, "-", a)),
        Sign => format!("{a} > {zero} ? {one} : {a} < {zero} ? {} : {a}", from.splat("-1")),
        Maximum => combine(Reduction::Max, from, a, b),
        Minimum => combine(Reduction::Min, from, a, b),
        And => format!("{a} & {b}"),
        Or => format!("{a} | {b}"),
        Xor => format!("{a} ^ {b}"),
        Not => format!("~{a}"),
        Shl => format!("{is_small_shift} ? {} : {zero}", arithmetic(a, "<<", b)),
        Shr => format!(
            "{is_small_shift} ? {} : {a} < {zero} ? {} : {zero}",
            to.convert(&format!("{a} >> {b}")),
            from.splat("-1")
        ),
        Eq => compare("=="),
        Ne => compare("!="),
        Gt => compare(">"),
        Ge => compare(">="),
        Lt => compare("<"),
        Le => compare("<="),
        IsNan if is_real => to.truth(&format!("{a} != {a}")),
        IsInf if is_real => to.truth(&format!("fabs({a}) == {}", from.splat("INFINITY"))),
        IsFinite if is_real => to.truth(&format!("fabs({a}) < {}", from.splat("INFINITY"))),
        IsNan | IsInf => to.splat("0"),
        IsFinite => to.splat("1"),
        Differs => to.truth(&format!("as_{signed}({a}) != as_{signed}({b})")),
    }
}

/// The line that defines the function in operations.cl which a call goes through, if any.
pub fn call_helper(function: Function, ty: CType) -> Option<String> {
    let is_periodic = matches!(function, Function::Sin | Function::Cos | Function::Tan);
    (is_periodic && ty.ty == Type::Float && ty.lanes > 1)
        .then(|| format!("DEFINE_periodic({}, {})", function.name(), ty.lanes))
}

pub fn call(function: Function, ty: CType, operands: &[String], target: &Target) -> String {
    match function {
        _ if call_helper(function, ty).is_some() => format!("{}_of_lanes({})", function.name(), operands[0]),
        Function::Rsqrt if !target.is_gpu => format!("{} / sqrt({})", ty.splat("1"), operands[0]),
        _ if function == Function::Sqrt || function.is_simple() => {
            format!("{}({})", function.name(), operands.join(", "))
        }
        _ => library(function.name(), ty, operands),
    }
}

/// A call of a function whose scalar and vector forms may round differently. `WIDE` makes sure of one of them.
fn library(name: &str, ty: CType, operands: &[String]) -> String {
    if ty.lanes > 1 {
        return format!("{name}({})", operands.join(", "));
    }
    let widened: Vec<_> = operands.iter().map(|operand| format!("WIDE({ty}, {operand})")).collect();
    format!("NARROW({name}({}))", widened.join(", "))
}

/// The macros for `library`.
pub fn width_macros(target: &Target) -> String {
    let (wide, narrow) = if target.is_gpu { ("x".into(), "x") } else { (format!("(T##{LANES})(x)"), "(x).s0") };
    format!("#define WIDE(T, x) {wide}\n#define NARROW(x) {narrow}")
}

pub fn multiply_add(ty: CType, a: &str, b: &str, sum: &str) -> String {
    match ty.ty.is_real() {
        true => format!("fma({a}, {b}, {sum})"),
        false => combine(Reduction::Sum, ty, &map(Operation::Mul, ty, ty, &[a.into(), b.into()]), sum),
    }
}

pub fn combine(reduction: Reduction, ty: CType, a: &str, b: &str) -> String {
    match reduction.arithmetic() {
        Some(operation) => map(operation, ty, ty, &[a.into(), b.into()]),
        _ if ty.ty.is_real() => format!("(({a} {} {b}) | ({a} != {a})) ? {a} : {b}", sign(reduction)),
        _ => format!("{a} {} {b} ? {a} : {b}", sign(reduction)),
    }
}

/// Whether `a` is strictly the better. A NaN beats every number.
pub fn beats(reduction: Reduction, ty: CType, a: &str, b: &str) -> String {
    match ty.ty.is_real() {
        true => format!("(!({b} {}= {a}) & ({b} == {b}))", sign(reduction)),
        false => format!("({a} {} {b})", sign(reduction)),
    }
}

fn sign(reduction: Reduction) -> &'static str {
    if reduction.of_parts() == Reduction::Min { "<" } else { ">" }
}

/// The value that changes nothing.
pub fn neutral(reduction: Reduction, ty: Type) -> &'static str {
    let [least, greatest] = match ty {
        Type::Float | Type::Double => ["-INFINITY", "INFINITY"],
        Type::Char => ["CHAR_MIN", "CHAR_MAX"],
        Type::Short => ["SHRT_MIN", "SHRT_MAX"],
        Type::Int => ["INT_MIN", "INT_MAX"],
        Type::Long => ["LONG_MIN", "LONG_MAX"],
        Type::Bool | Type::UChar | Type::UShort | Type::UInt | Type::ULong => ["0", "-1"],
        Type::Half | Type::ComplexFloat | Type::ComplexDouble => unreachable!("they have no arithmetic"),
    };
    match reduction.of_parts() {
        Reduction::Min => greatest,
        Reduction::Max => least,
        Reduction::Prod => "1",
        _ => "0",
    }
}
