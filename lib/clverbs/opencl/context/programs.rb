# frozen_string_literal: true

module OpenCL
  # Making programs.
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

    # Makes an unbuilt program of what Program#binaries gave. Returns it, and each device with its binary's status.
    def create_program_with_binary(device_list, binaries)
      program, statuses = native_program_from_binaries(device_list, [binaries].flatten)
      [program, [device_list].flatten.zip(statuses)]
    end

    # An unbuilt program of an intermediate language, such as SPIR-V.
    def create_program_with_il(code) = native_program_from_il(code)

    # A program of kernels that the devices have built in.
    def create_program_with_built_in_kernels(device_list, kernel_names)
      native_program_from_built_in_kernels(device_list, [kernel_names].flatten.flat_map { |name| name.to_s.split(";") })
    end

    # Links compiled programs into a new one. The options and the block are those of `Program#build`.
    def link_program(input_programs, options = nil, &block)
      options = Options.check(options, %i[options device_list user_data])
      program = native_link(input_programs, options[:device_list], Options.for_compiler(options[:options]))
      Dispatcher.guard { block.call(program, options[:user_data]) } if block
      program
    end
  end
end
