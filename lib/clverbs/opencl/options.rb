# frozen_string_literal: true

# How calls' options are read.
module OpenCL
  # Rules on what is harmless to the host but probably a mistake, such as an unknown option. The drop-in relaxes it.
  module Strictness
    def self.report(error_class, message) = raise(error_class, message)
  end

  # Reads the trailing Hash of a call, in which nil means unset.
  module Options
    LARGEST_SIZE = (2**63) - 1
    CONTEXT = %i[properties user_data].freeze

    class << self
      # Returns `options`, having reported any whose name is not among the `known`.
      def check(options, known)
        return {} if options.nil?
        raise TypeError, "options are a Hash, not #{options.class}" unless options.is_a?(Hash)

        Check.options(options, known) { |message| Strictness.report(ArgumentError, message) }
      end

      # A size or an offset. A Float is taken if it is whole, as `1e6` is.
      def size(value, name)
        whole = Integer.try_convert(value) unless value.is_a?(::Float) && !value.finite?
        raise TypeError, "#{name} must be a whole number, not #{value.inspect}" unless whole

        Strictness.report(TypeError, "#{name} must be a whole number, not #{value.inspect}") if value != whole
        return whole if whole.between?(0, LARGEST_SIZE)

        raise Error.for(INVALID_VALUE, "#{name} must be from 0 to 2**63 - 1, not #{whole}")
      end

      # The option `name` as a size, or the default.
      def size_at(options, name, default = 0) = options[name] ? size(options[name], name) : default

      def sizes_at(options, *names) = names.map { |name| size_at(options, name) }

      # An origin or a region: up to three sizes, filled up with `rest`.
      def triple(value, name, rest)
        sizes = Array(value).map { |number| size(number, name) }
        raise Error.for(INVALID_VALUE, "#{name} has at most 3 dimensions, not #{sizes.size}") if sizes.size > 3

        sizes + ([rest] * (3 - sizes.size))
      end

      # The size that the options give, or else what is left of `total` after `offset`.
      def rest(options, total, offset) = size_at(options, :size, [total - offset, 0].max)

      # One option for the compiler or many, as UTF-8 whatever the locale.
      def for_compiler(value) = [value].flatten.compact.map { |option| Clverbs::Text.utf8(option.to_s) }.join(" ")

      # One flag or many, as one Integer.
      def flags(value)
        [value].flatten.compact.reduce(0) { |all, flag| all | size(flag, "a flag") }
      end

      # The wait list, and whether the call blocks, which `blocking:` or the option `also` asks for. As in
      # opencl_ruby_ffi, anything but nil and false asks for it, even `OpenCL::FALSE`.
      def timing(options, also = :blocking)
        [options[:event_wait_list], options[:blocking] || options[also] ? true : false]
      end
    end
  end

  private_constant :Options, :Strictness
end
