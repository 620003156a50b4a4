# frozen_string_literal: true

# The short form for local memory.
module OpenCL
  # Local memory of some size, as a kernel argument.
  class LocalMemory
    # The size in bytes.
    attr_reader :size

    # Takes the size in bytes. See `OpenCL.local`.
    def initialize(size, or_null: false)
      @or_null = or_null
      @size = Options.size(size, "the size of local memory")
    end

    def inspect = "#<#{self.class.name}: #{size} bytes>"

    private

    # The extension asks whether it stands for a null value with a size, which a global pointer takes too.
    def or_null? = @or_null
  end

  # The argument for a `local` pointer: this many bytes for each work-group.
  def self.local(bytes) = LocalMemory.new(bytes)

  # Ruby's half of the conversion of kernel arguments. The extension knows numbers, Arrays of them, typed values,
  # packed Strings, nil, local memory and memory objects; it asks here about anything else.
  module Arguments
    @launches = 0

    class << self
      # An object takes part by answering `to_kernel_argument(writable)` with something simpler.
      def adapt(value, writable)
        return value.to_kernel_argument(writable) if value.respond_to?(:to_kernel_argument)

        value.is_a?(Array) && value.size <= 2 && !value.first.is_a?(Array) ? sized(*value) : value
      end

      # A number that is the same for all the arguments of one launch, and for no others.
      def launch = Thread.current[:clverbs_launch] ||= (@launches += 1)

      # Such an object may also answer `after_kernel_argument`, which is called once it has been used or refused.
      def conclude(*values)
        values.each { |value| value.after_kernel_argument if value.respond_to?(:after_kernel_argument) }
      ensure
        Thread.current[:clverbs_launch] = nil
      end

      # The argument that a value and a size in bytes stand for, as in `clSetKernelArg`.
      def sized(value, size = nil)
        case value
        when nil then size && LocalMemory.new(size, or_null: true)
        when Handle, SharedView, Numeric, Array then value
        else
          whole = !size || (value.is_a?(Vector) && value.size == size)
          whole ? value : first_bytes(value, Options.size(size, :size))
        end
      end

      private

      def wide_scalar_of(data)
        element = HostData.element_of(data) unless data.is_a?(Vector)
        ElementType[element.scalar].then { |scalar| scalar if scalar.size > 1 } if element
      end

      # They stay typed if `data` is, so that doubles do not pass for floats. Only a struct has another count of them.
      def first_bytes(data, size)
        bytes = HostData.value(data, nil, size)
        scalar = wide_scalar_of(data) or return bytes

        lanes, rest = size.divmod(scalar.size)
        Strictness.report(TypeError, "#{size} bytes of this #{data.class} are not whole #{scalar}s") unless rest.zero?
        return bytes unless rest.zero? && [1, 2, 4, 8, 16].include?(lanes)

        OpenCL.const_get("#{scalar.to_s.sub(/\A(u?)(.)/, &:upcase)}#{lanes}").new.store_binary(bytes)
      end
    end
  end

  private_constant :Arguments
end
