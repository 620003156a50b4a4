# frozen_string_literal: true

require_relative "numpy_case"

# Halves, complex numbers, and the elementwise functions that are composed of others.
class NDArrayNumPyNumbersTest < NDArrayNumPyCase
  pair = { shapes: [[3, 19], [19]] }
  complex = { kinds: %i[complex], shapes: [[7, 19]], empty: false }

  compare("a + b, a - b, a * b, -a, abs(a), a == b, a != b", **pair, kinds: INEXACT) do |a, b|
    [a + b, a - b, a * b, -a, a.abs, a.eq(b), a.ne(b)]
  end
  compare("a / b, 1 / a", **pair, kinds: INEXACT) { |a, b| [a / b, 1 / a] }
  compare("a * 1.5j + 2, (2 - 1j) - a", kinds: INEXACT) { |a| [(a * 1.5i) + 2, (2 - 1i) - a] }
  compare("a ** 3, (a + 4) ** -2, (a + 4) ** 0.3, (a + 4) ** b", **pair, kinds: INEXACT) do |a, b|
    [a**3, (a + 4)**-2, (a + 4)**0.3, (a + 4)**b]
  end
  compare("where(a.real > 0, a, b), isnan(a), isfinite(a / b)", **pair, kinds: INEXACT, nans: true) do |a, b|
    [a.real.gt(0).where(a, b), a.isnan, (a / b).isfinite]
  end
  compare("a.real, a.imag, a.conj(), angle(a)", kinds: INEXACT) { |a| [a.real, a.imag, a.conj, a.arg] }
  compare("a.astype('complex64'), a.astype('complex128'), a.astype(bool)") do |a|
    %i[complex_float complex_double bool].map { a.cast_to(_1) }
  end
  compare("a.astype('float16'), (a / 7).astype('float16').astype('int8')", kinds: ORDERED) do |a|
    [a.cast_to(:half), a.fdiv(7).cast_to(:half).cast_to(:char)]
  end
  compare("a @ b", kinds: INEXACT, shapes: [[3, 5], [5, 4]]) { |a, b| a.matmul(b) }
  compare("wide(a) @ wide(b), inner(wide(a), wide(b))", kinds: INEXACT, shapes: [[9], [9]]) do |a, b|
    [a.dot(b), a.inner(b)]
  end

  { sqrt: :sqrt, exp: :exp, exp2: :exp2, log: :log, log2: :log2, log10: :log10, sin: :sin, cos: :cos, tan: :tan,
    sinh: :sinh, cosh: :cosh, tanh: :tanh, asin: :arcsin, acos: :arccos, atan: :arctan, asinh: :arcsinh,
    acosh: :arccosh, atanh: :arctanh, rint: :rint }.each do |ours, theirs|
    compare("#{theirs}(a)", **complex, &ours)
  end
  compare("sqrt(abs(a)), tanh(a), floor(a), maximum(a, 1), a > 0.3", kinds: %i[real]) do |a|
    [a.abs.sqrt, a.tanh, a.floor, a.maximum(1), a > 0.3]
  end

  compare("(a / 7).round(2)", kinds: INEXACT) { |a| (a / 7).round(2) }
  compare("(a * 11 + 1 - (a == 4) + (a == -6)).round(-1)", kinds: INTEGERS) do |a|
    ((a * 11) + 1 - a.eq(4) + a.eq(-6)).round(-1)
  end
  compare("divmod(a, abs(b) + 1)", **pair, kinds: ORDERED) { |a, b| a.divmod(b.abs + 1) }
  compare("modf(a) + (signbit(-a), copysign(a, b), deg2rad(a), rad2deg(a))", **pair, kinds: %i[real]) do |a, b|
    [*a.modf, (-a).signbit, a.copysign(b), a.deg2rad, a.rad2deg]
  end
  compare("isposinf(1 / a), isneginf(-1 / a)", kinds: %i[real]) { |a| [(1 / a).isposinf, (-1 / a).isneginf] }
  compare("isclose(a, b, 0.3, 0.51), allclose(a, a)", **pair, kinds: NUMBERS, nans: true) do |a, b|
    [a.isclose(b, rtol: 0.3, atol: 0.51), a.allclose(a)]
  end
  compare("1 + 2 * a + a * a", kinds: NUMBERS) { |a| a.poly(1, 2, 1) }
end
