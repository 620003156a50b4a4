# frozen_string_literal: true

module OpenCL
  # The root of every error that OpenCL, or a check made for it, raises. Each code has a class of its own, such as
  # `Error::INVALID_BUFFER_SIZE`, also known as `Error::InvalidBufferSize`.
  class Error < StandardError
    ACRONYMS = %w[GL KHR EXT ID NV].freeze
    private_constant :ACRONYMS

    @classes = {}

    class << self
      # The specification's code, where the class stands for one.
      def code = @code || (superclass.code unless self == Error)

      # The specification's name for a code, or for this class's.
      def name(code = nil)
        return Error.error_class(code)&.name || code.to_s if code

        @code_name || super()
      end

      # The class that stands for a code, or nil.
      def error_class(code) = Error.classes[code]

      # The exception for `code`, whose message has the code's name, the `detail` and what to try.
      def for(code, detail, log = nil)
        error = error_class(code)
        return new("error #{code}: #{detail}", code:) unless error

        error.new(["#{error.name} (#{code}): #{detail}", error.advice].compact.join(". "), log:)
      end

      protected

      attr_reader :classes, :advice

      def stand_for(name, code, advice)
        @code_name = name
        @code = code
        @advice = advice
        Error.classes[code] = self
      end

      private

      def define(name, code, advice = nil)
        error = Error.const_set(name, Class.new(Error))
        error.stand_for(name.freeze, Integer(code), advice)
        Error.const_set(camel_case(name), error)
        OpenCL.const_set(name, error.code)
      end

      def camel_case(name) = name.split("_").map { |word| ACRONYMS.include?(word) ? word : word.capitalize }.join
    end

    # The specification's code, or nil for an error that has none.
    attr_reader :code
    # What the compiler said, after a failed build.
    attr_reader :log

    # A code may stand in place of the message.
    def initialize(message = nil, code: self.class.code, log: nil)
      @code = message.is_a?(Integer) ? message : code
      @log = log
      super(message.is_a?(String) || !@code ? message : "#{name} (#{@code})")
    end

    # The name of the code, such as "INVALID_VALUE".
    def name = code ? Error.name(code) : self.class.name

    Table.rows("errors", 3).each { |row| define(*row) }
  end

  # The platform or device lacks a call or a property.
  class UnsupportedError < Error::INVALID_OPERATION; end

  # An object was used after its release.
  class ReleasedError < Error; end

  # OpenCL was used in a child that was forked after the parent's first use.
  class ForkError < Error; end

  # A file is damaged or holds what an array cannot, or an array is one that the file's format cannot hold.
  class FormatError < Error; end
end
