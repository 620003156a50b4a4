# frozen_string_literal: true

module OpenCL
  # Making programs from source.
  class Context
    BOM = "\uFEFF".b.freeze
    private_constant :BOM

    # A built program. The options are those of `Program#build`.
    def build(source, options = nil, &) = create_program_with_source(source).build(options, &)

    # An unbuilt program of one String of OpenCL C, or of several joined.
    def create_program_with_source(strings)
      parts = [strings].flatten.compact.map { |text| String.new(text, encoding: Encoding::BINARY).delete_prefix(BOM) }
      raise Error.for(INVALID_VALUE, "a program needs some source") if parts.empty?

      native_program_from_source(parts.join)
    end
  end
end
