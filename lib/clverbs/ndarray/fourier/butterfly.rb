# frozen_string_literal: true

module OpenCL
  class NDArray
    # Writes the C of a Fourier transform of a few points, as straight-line code.
    class Butterfly
      # The C for a complex number's two parts.
      Point = ::Struct.new(:re, :im)

      def initialize(radix)
        @radix = radix
        @statements = []
      end

      # Defines butterflyN, in one line.
      def to_s
        results = transform(Array.new(@radix) { |at| named("v[#{at}].re", "v[#{at}].im") })
        stores = results.map.with_index { |point, at| "v[#{at}] = (Complex){#{point.re}, #{point.im}};" }
        "INLINE void butterfly#{@radix}(Complex *v) { #{[*@statements, *stores].join(" ")} }"
      end

      private

      def named(re, im)
        point = Point.new("re#{@statements.size}", "im#{@statements.size}")
        @statements << "const Real #{point.re} = #{re}, #{point.im} = #{im};"
        point
      end

      def transform(points)
        factor = points.size > 4 && (points.size % 4).zero? ? 4 : Factors.primes(points.size).first
        return points unless factor
        return by_factors(points, factor) if factor < points.size

        factor == 2 ? %w[+ -].map { |sign| combine(points[0], sign, points[1]) } : of_odd_prime(*points)
      end

      # Cooley and Tukey's step.
      def by_factors(points, factor)
        columns = points.each_slice(points.size / factor).to_a.transpose.map.with_index do |column, offset|
          transform(column).map.with_index { |point, cycles| turned(point, Rational(offset * cycles, points.size)) }
        end
        columns.transpose.map { |row| transform(row) }.transpose.flatten
      end

      # Points that mirror each other share their cosines, and their sines but for the sign.
      def of_odd_prime(first, *rest)
        pairs = rest.zip(rest.reverse).take(rest.size / 2)
        sums, differences = %w[+ -].map { |sign| pairs.map { |one, other| combine(one, sign, other) } }
        rising, falling = (1..pairs.size).map do |frequency|
          angles = angles_of(frequency, rest.size + 1)
          mirrored(combine(first, "+", weighted(sums, angles, :cos)), weighted(differences, angles, :sin))
        end.transpose
        [sums.reduce(first) { |total, sum| combine(total, "+", sum) }, *rising, *falling.reverse]
      end

      def angles_of(frequency, prime) = (1..prime / 2).map { |at| 2 * Math::PI * (frequency * at % prime) / prime }
      def mirrored(even, odd) = %w[+ -].map { |sign| combine(even, sign, turned(odd, 1/4r)) }
      def combine(one, sign, other) = named("#{one.re} #{sign} #{other.re}", "#{one.im} #{sign} #{other.im}")

      def weighted(points, angles, function)
        weights = angles.map { |angle| literal(Math.public_send(function, angle)) }
        terms = points.zip(weights)
        named(*%i[re im].map { |part| terms.map { |point, weight| "#{point[part]} * #{weight}" }.join(" + ") })
      end

      # Clockwise.
      def turned(point, turns)
        return point if turns.zero?
        return named(point.im, "-#{point.re}") if turns == 1/4r

        cos, sin = Complex.polar(1, 2 * Math::PI * turns).rect.map { |part| literal(part) }
        named("#{point.re} * #{cos} + #{point.im} * #{sin}", "#{point.im} * #{cos} - #{point.re} * #{sin}")
      end

      def literal(number) = "LITERAL(#{format("%.17e", number)})"
    end

    private_constant :Butterfly
  end
end
