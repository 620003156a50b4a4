//! What a map or a reduction computes. `render::expression` has the C of each.

use crate::Type;

/// Defines an enum with the name of each variant.
macro_rules! named {
    ($(#[$doc:meta])* $enum:ident { $($(#[$own:meta])* $variant:ident = $name:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $enum { $($(#[$own])* $variant),+ }

        impl $enum {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }
        }
    };
}

named! {
    /// An elementwise operation. Its operands have one type, but for the mask of `Where`.
    Operation {
        Copy = "copy", Cast = "cast", Where = "where",
        Add = "add", Sub = "sub", Mul = "mul", Div = "div", Mod = "mod", Pow = "pow",
        Neg = "neg", Abs = "abs", Sign = "sign", Maximum = "maximum", Minimum = "minimum",
        And = "and", Or = "or", Xor = "xor", Not = "not", Shl = "shl", Shr = "shr",
        Eq = "eq", Ne = "ne", Gt = "gt", Ge = "ge", Lt = "lt", Le = "le",
        IsNan = "isnan", IsInf = "isinf", IsFinite = "isfinite",
        /// Whether the bits differ, so that a NaN equals itself and 0 does not equal -0.
        Differs = "differs",
        Complex = "complex", Real = "real", Imag = "imag",
    }
}

named! {
    /// A function of reals, under its name in OpenCL C.
    Function {
        Sqrt = "sqrt", Rsqrt = "rsqrt", Cbrt = "cbrt", Exp = "exp", Exp2 = "exp2", Expm1 = "expm1",
        Log = "log", Log2 = "log2", Log10 = "log10", Log1p = "log1p",
        Sin = "sin", Cos = "cos", Tan = "tan", Asin = "asin", Acos = "acos", Atan = "atan",
        Sinh = "sinh", Cosh = "cosh", Tanh = "tanh", Asinh = "asinh", Acosh = "acosh", Atanh = "atanh",
        Erf = "erf", Erfc = "erfc", Atan2 = "atan2", Hypot = "hypot", Copysign = "copysign",
        Floor = "floor", Ceil = "ceil", Round = "round", Rint = "rint", Trunc = "trunc",
    }
}

named! {
    /// A NaN wins in all but the sums and products, and of equal elements the first.
    Reduction {
        Sum = "sum",
        /// The sum of two operands' products, each added with no rounding of its own.
        Dot = "dot",
        Prod = "prod", Min = "min", Max = "max", ArgMin = "argmin", ArgMax = "argmax",
    }
}

impl Operation {
    pub fn arity(self) -> usize {
        use Operation::*;
        match self {
            Copy | Cast | Neg | Abs | Sign | Not | IsNan | IsInf | IsFinite | Real | Imag => 1,
            Where => 3,
            _ => 2,
        }
    }

    pub fn is_predicate(self) -> bool {
        use Operation::*;
        matches!(self, Eq | Ne | Gt | Ge | Lt | Le | IsNan | IsInf | IsFinite | Differs)
    }

    pub fn takes(self, ty: Type) -> bool {
        use Operation::*;
        match self {
            Copy | Where | Differs => true,
            Complex => ty.is_real(),
            Real | Imag => ty.part().is_some(),
            And | Or | Xor | Not | Shl | Shr => ty.has_arithmetic() && !ty.is_real(),
            _ => ty.has_arithmetic(),
        }
    }

    /// For operands of a type that it takes. A cast is told its own.
    pub fn result(self, ty: Type) -> Type {
        match self {
            _ if self.is_predicate() => Type::Bool,
            Self::Complex if ty == Type::Float => Type::ComplexFloat,
            Self::Complex => Type::ComplexDouble,
            Self::Real | Self::Imag => ty.part().unwrap_or(ty),
            _ => ty,
        }
    }

    /// Roughly, in additions.
    pub(crate) fn work(self, ty: Type) -> f64 {
        match self {
            Self::Pow => 100.0,
            Self::Mod => 40.0,
            Self::Div if ty.is_real() => 10.0,
            Self::Div => 40.0,
            _ => 1.0,
        }
    }
}

impl Function {
    pub fn arity(self) -> usize {
        if matches!(self, Self::Atan2 | Self::Hypot | Self::Copysign) { 2 } else { 1 }
    }

    /// Whether it is a single step, which is exact on every device.
    pub(crate) fn is_simple(self) -> bool {
        matches!(self, Self::Floor | Self::Ceil | Self::Round | Self::Rint | Self::Trunc | Self::Copysign)
    }

    /// Roughly, in additions.
    pub(crate) fn work(self) -> f64 {
        match self {
            _ if self.is_simple() => 1.0,
            Self::Sqrt | Self::Rsqrt | Self::Exp | Self::Exp2 => 12.0,
            _ => 30.0,
        }
    }
}

impl Reduction {
    pub fn gives_position(self) -> bool {
        matches!(self, Self::ArgMin | Self::ArgMax)
    }

    pub fn is_sum(self) -> bool {
        matches!(self, Self::Sum | Self::Dot)
    }

    /// The operation that joins two totals, if that rounds.
    pub fn arithmetic(self) -> Option<Operation> {
        match self {
            Self::Sum | Self::Dot => Some(Operation::Add),
            Self::Prod => Some(Operation::Mul),
            _ => None,
        }
    }

    /// The reduction that makes a whole result of this one's values for each part.
    pub(crate) fn of_parts(self) -> Self {
        match self {
            Self::Sum | Self::Dot => Self::Sum,
            Self::Prod => Self::Prod,
            Self::Min | Self::ArgMin => Self::Min,
            Self::Max | Self::ArgMax => Self::Max,
        }
    }
}
