# frozen_string_literal: true

module OpenCL
  class NDArray
    # Complex arithmetic, in terms of two real arrays. The inverse functions follow Kahan, and tell the sides of a cut
    # by the sign of zero.
    class ComplexParts
      # From here on, a hyperbolic tangent rounds to 1.
      FLAT = 20
      HUGE = 1e30

      attr_reader :re, :im

      def initialize(re, im)
        @re = re
        @im = im
      end

      def to_array = NDArray.complex(re, im)

      def +(other) = of(re + other.re, im + other.im)
      def -(other) = of(re - other.re, im - other.im)
      def *(other) = times(other, &:*)
      def -@ = map(&:-@)
      def conj = of(re, -im)
      def abs = re.hypot(im)
      def isnan = re.isnan | im.isnan
      def isinf = re.isinf | im.isinf
      def isfinite = re.isfinite & im.isfinite

      %i[floor ceil round rint trunc].each { |name| define_method(name) { map(&name) } }

      # The product, where the block multiplies two real arrays.
      def times(other) = of(yield(re, other.re) - yield(im, other.im), yield(re, other.im) + yield(im, other.re))

      # Smith's method, which squares nothing and so does not overflow.
      def /(other)
        is_wide = other.re.abs.ge(other.im.abs)
        (major, minor), (x, y) = [other, self].map { |z| [is_wide.where(z.re, z.im), is_wide.where(z.im, z.re)] }
        ratio = major.eq(0).where(0, minor / major)
        divisor = major + (minor * ratio)
        of(x + (y * ratio), is_wide.where(y - (x * ratio), (x * ratio) - y)).map { |part| part / divisor }
      end

      def **(other)
        power = (other * log).exp
        is_one = other.abs.eq(0)
        is_zero = abs.eq(0) & other.re.gt(0)
        of(is_one.where(1, is_zero.where(0, power.re)), (is_one | is_zero).where(0, power.im))
      end

      def sqrt
        root = shrinkage
        small = map { |part| part / root.square }
        major = ((small.re.abs + small.abs) * 0.5).sqrt * root
        minor = major.eq(0).where(0, im.abs / (major * 2))
        of(re.ge(0).where(major, minor), re.ge(0).where(minor, major).copysign(im))
      end

      def exp = of(re.exp * im.cos, im.eq(0).where(im, re.exp * im.sin))
      def exp2 = map { |part| part * Math.log(2) }.exp
      def log = shrinkage.then { |scale| of(map { |part| part / scale }.abs.log + scale.log, im.atan2(re)) }
      def log2 = log.map { |part| part / Math.log(2) }
      def log10 = log.map { |part| part / Math.log(10) }
      def sinh = of(re.sinh * im.cos, re.cosh * im.sin)
      def cosh = of(re.cosh * im.cos, re.sinh * im.sin)

      def tanh
        bounded = re.clip(-FLAT, FLAT)
        tangent = im.tan
        scaled = (tangent.square + 1) * bounded.sinh
        of(scaled * bounded.cosh, tangent).map { |part| part / ((scaled * bounded.sinh) + 1) }
      end

      def sin = turned.sinh.turned_back
      def cos = turned.cosh
      def tan = turned.tanh.turned_back
      def asinh = turned.asin.turned_back
      def atan = turned.atanh.turned_back

      def asin
        below, above = roots
        of(re.atan2((below * above).re), (below.conj * above).im.asinh)
      end

      def acos
        below, above = roots
        of(below.re.atan2(above.re) * 2, (above.conj * below).im.asinh)
      end

      def acosh = acos.then { |angle| of(angle.im.abs, angle.re.copysign(im)) }

      def atanh
        near, far = [1 - re.abs, 1 + re.abs].map { |side| of(side, im) }
        of(log_of_ratio(far.abs, near.abs).copysign(re) / 2, (im.atan2(near.re) + im.atan2(far.re)) / 2)
      end

      protected

      def map = of(yield(re), yield(im))

      # Times i, and divided by it.
      def turned = of(-im, re)
      def turned_back = of(im, -re)

      private

      def of(re, im) = ComplexParts.new(re, im)

      # 2 where `abs` might overflow, and otherwise 1.
      def shrinkage = re.abs.maximum(im.abs).gt(HUGE).where(re.new_fill(2), 1)

      # Of the distances from -1 and 1, whose squares differ by four times the real part.
      def log_of_ratio(far, near) = near.lt(0.5).where(far.log - near.log, (re.abs / near / near * 4).log1p / 2)

      # Of 1 - z and 1 + z.
      def roots = [of(1 - re, -im), of(1 + re, im)].map(&:sqrt)
    end

    private_constant :ComplexParts
  end
end
