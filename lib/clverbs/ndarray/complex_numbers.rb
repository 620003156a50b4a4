# frozen_string_literal: true

require_relative "complex_parts"

module OpenCL
  class NDArray
    # Complex arrays. The compiler only takes their elements apart and puts them together, so all else is composed here.
    module ComplexNumbers
      # Up to this exponent, products are more accurate than a logarithm.
      LARGEST_PRODUCT = 100
      private_constant :LARGEST_PRODUCT

      # Whether its type is :complex_float or :complex_double.
      def complex? = Types.complex?(element_type)

      # A copy of the real parts.
      def real = complex? ? native_map(:real, []) : dup

      # A copy of the imaginary parts, which for any other type are zeros.
      def imag = complex? ? native_map(:imag, []) : NDArray.zeros_like(self)

      # Sets the real parts.
      def real=(values)
        store(complex? ? NDArray.complex(real.store(values), imag) : values)
      end

      # Sets the imaginary parts.
      def imag=(values)
        store(NDArray.complex(real, imag.store(values)))
      end

      # The complex conjugates.
      def conj = complex? ? parts.conj.to_array : dup
      alias conjugate conj

      # The angles from the positive real axis, in radians.
      def arg = imag.atan2(real)
      alias angle arg

      protected

      def parts = ComplexParts.new(real, imag)

      def complex_power(exponent)
        is_small = exponent.real? && exponent.abs <= LARGEST_PRODUCT && exponent == exponent.to_i
        is_small ? whole_power(exponent.to_i) : arithmetic(:**, exponent)
      end

      def whole_power(exponent)
        return 1 / whole_power(-exponent) if exponent.negative?
        return exponent.zero? ? new_ones : dup if exponent < 2

        exponent.even? ? square.whole_power(exponent / 2) : self * whole_power(exponent - 1)
      end

      # The products of all along the last axis, in pairs.
      def pairwise_product
        *others, length = shape
        return NDArray.ones(others, type: element_type, context:) if length.zero?

        last = along(others.size, -1)
        return last.dup if length == 1

        halves = split([length / 2, length / 2 * 2], axis: -1)
        products = (halves[0] * halves[1]).pairwise_product
        length.odd? ? products * last : products
      end

      private

      def by_parts(name, *others)
        raise TypeError, "#{name} is not for #{element_type} arrays" unless ComplexParts.method_defined?(name)

        result = parts.public_send(name, *others.map { |other| other.parts }) # rubocop:disable Style/SymbolProc -- protected
        result.is_a?(ComplexParts) ? result.to_array : result
      end

      def converted_by_parts(type)
        return native_cast(type) if type == element_type
        return ne(0) if type == :bool
        raise TypeError, "a complex number is no #{type}: take its `real` or `abs`" unless Types.complex?(type)

        part = Types.part(type)
        NDArray.complex(complex? ? real.as(part) : as(part), typed(complex? ? imag : 0, part))
      end

      def compare_parts(name, other)
        raise TypeError, "complex numbers have no order: compare their `real` or `abs`" unless %i[eq ne].include?(name)

        are_equal = real.eq(other.real) & imag.eq(other.imag)
        name == :eq ? are_equal : ~are_equal
      end

      def check_ordered(name)
        raise TypeError, "complex numbers have no order, for #{name}: take their `real` or `abs`" if complex?
      end

      def reduce_parts(name, axes, keepdims)
        return NDArray.complex(real.reduce(name, axes, keepdims), imag.reduce(name, axes, keepdims)) if name == :sum

        check_ordered(name) unless name == :prod
        lines(axes).pairwise_product.then { |products| keepdims ? products.reshape(kept_shape(axes)).dup : products }
      end

      # Each product of a run is extended by the run before it, which doubles their length.
      def scan_parts(name, axis)
        return NDArray.complex(real.scan(name, axis), imag.scan(name, axis)) if name == :sum

        places = steps(shape[axis], ndim - axis - 1)
        (0...(shape[axis] - 1).bit_length).reduce(dup) do |runs, level|
          places.lt(1 << level).where(runs, runs * runs.roll(1 << level, axis:))
        end
      end
    end
  end
end
