//! The commonest elementwise methods, in which a small program spends its time. Each is wholly native where no operand
//! needs converting, and otherwise passes its name and its argument to a method of Ruby's half.

use super::ndarray::{Made, NDArray};
use super::{named, unwrap};
use crate::vm::{downcast_ref, entries};
use clverbs_array::{Function, Kind, Operand, Operation, Type};
use magnus::value::ReprValue;
use magnus::{Error, Fixnum, Float, Module, RArray, RClass, Ruby, Symbol, TryConvert, Value, method};
use smallvec::SmallVec;

impl NDArray {
    #[inline]
    fn map(&self, ruby: &Ruby, kind: Kind, operands: &[Operand<'_>]) -> Made {
        self.derive(ruby, |array, host| array.map(host, kind, operands))
    }

    #[inline]
    fn operand(&self) -> Operand<'_> {
        Operand::Array(&self.array)
    }

    /// `other` as it is, if it needs no conversion to meet this array.
    #[inline]
    fn alike<'a>(&self, other: &'a Value) -> Option<Operand<'a>> {
        let Some(other) = downcast_ref::<Self>(other) else { return self.real(*other).map(Operand::Real) };
        let (own, array) = (&self.array, &other.array);
        let is_number = own.ty != Type::Bool && own.ty.has_arithmetic();
        (array.ty == own.ty && is_number && array.shares_engine_with(own)).then(|| other.operand())
    }

    /// Any other number might be rounded in a way that changes a comparison.
    #[inline]
    fn real(&self, number: Value) -> Option<f64> {
        let whole = || Fixnum::from_value(number).map(Fixnum::to_i64).filter(|whole| whole.abs() <= 1 << 24);
        let is_ordinary = |real: &f64| *real == 0.0 || (*real as f32).is_normal();
        let real = Float::from_value(number).map(Float::to_f64).or_else(|| whole().map(|whole| whole as f64));
        real.filter(|real| self.array.ty.is_real() && is_ordinary(real))
    }
}

/// `in_ruby` is the other method, and the name to give it.
#[inline]
fn binary(ruby: &Ruby, value: Value, operation: Operation, other: Value, in_ruby: (&str, &str)) -> Made {
    let own: &NDArray = unwrap(&value);
    let made = match own.alike(&other) {
        Some(operand) => own.map(ruby, Kind::Map(operation), &[own.operand(), operand]),
        None => value.funcall(in_ruby.0, (ruby.sym_new(in_ruby.1), other)),
    };
    std::hint::black_box(other);
    made
}

/// Lets a number stand on the left of an operator.
fn coerce(ruby: &Ruby, value: Value, number: Value) -> Result<RArray, Error> {
    let own: &NDArray = unwrap(&value);
    let left = match own.real(number) {
        Some(real) => own.derive(ruby, |array, _| Ok(array.number(real)))?.as_value(),
        None => value.funcall("left_operand", (number,))?,
    };
    Ok(ruby.ary_new_from_values(&[left, value]))
}

fn call(ruby: &Ruby, value: Value, function: Function) -> Made {
    let own: &NDArray = unwrap(&value);
    match own.array.ty.is_real() {
        true => own.map(ruby, Kind::Call(function), &[own.operand()]),
        false => value.funcall("real_function", (ruby.sym_new(function.name()),)),
    }
}

/// `name` is an operation's or a function's, and `others` are arrays of the types that it takes.
fn map(ruby: &Ruby, own: &NDArray, name: Symbol, others: RArray) -> Made {
    let wanted = name.name()?;
    let kind = match Operation::ALL.iter().find(|operation| operation.name() == wanted) {
        Some(&operation) => Kind::Map(operation),
        None => Kind::Call(named(ruby, name, Function::ALL, Function::name)?),
    };
    let arrays = std::iter::once(Ok(own)).chain(entries(others).map(<&NDArray>::try_convert));
    let operands = arrays.map(|array| array.map(NDArray::operand)).collect::<Result<SmallVec<[_; 3]>, _>>()?;
    let made = own.map(ruby, kind, &operands);
    std::hint::black_box(others);
    made
}

pub fn init(class: RClass) -> Result<(), Error> {
    macro_rules! binaries {
        ($in_ruby:literal: $($name:literal => $operation:ident),+) => {$(
            class.define_method(
                $name,
                method!(|ruby: &Ruby, own, other| binary(ruby, own, Operation::$operation, other, ($in_ruby, $name)), 1),
            )?;
        )+};
    }
    macro_rules! functions {
        ($($function:ident)+) => {$(
            let name = Function::$function.name();
            class.define_method(name, method!(|ruby: &Ruby, own| call(ruby, own, Function::$function), 0))?;
        )+};
    }
    binaries!("arithmetic": "+" => Add, "-" => Sub, "*" => Mul, "/" => Div);
    binaries!("bound": "maximum" => Maximum, "minimum" => Minimum);
    binaries!("compare": "eq" => Eq, "ne" => Ne, "gt" => Gt, "ge" => Ge, "lt" => Lt, "le" => Le);
    for (operator, name) in [(">", "gt"), (">=", "ge"), ("<", "lt"), ("<=", "le")] {
        class.define_alias(operator, name)?;
    }
    functions!(Sqrt Cbrt Exp Exp2 Expm1 Log Log2 Log10 Log1p Erf Erfc);
    functions!(Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh);
    methods!(class, coerce / 1);
    natives!(class, map / 2);
    Ok(())
}
