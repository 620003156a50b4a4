# frozen_string_literal: true

require_relative "icd_case"

class ProgramsTest < ICDCase
  parallelize_me!

  # SPIR-V's header, which has NUL bytes in it.
  IL = [0x07230203, 0x00010000, 0, 255, 0].pack("L*").freeze

  on "2.1", "IL reaches the driver whole, comes back, and gives kernels" do
    driver.declare Parameter.value(:float, :x)
    from_il = context.create_program_with_il(IL).build
    from_il.create_kernel("work").call(queue, 1, 1.5).wait

    assert_equal [[IL]], driver.calls(:clCreateProgramWithIL)
    assert_equal [IL, "SPIR-V_1.2", 1.2], [from_il.il, device.il_version, device.il_version_number]
    assert_equal [[1.5].pack("f")], kernel_arguments
  end

  on "2.2", "a specialisation constant arrives with its number, size and bytes" do
    from_il = context.create_program_with_il(IL)

    assert_same from_il, from_il.set_specialization_constant(7, OpenCL::Float1.new(2.5))
    from_il.set_specialization_constant((2**32) - 1, OpenCL::Long1.new(-2))
    OpenCL.set_program_specialization_constant(from_il, 9, "\x01\x02\x03", 1)
    assert_equal([[7, [2.5].pack("f")], [(2**32) - 1, [-2].pack("q")], [9, "\x01"]].map { [from_il.address, *_1] },
                 driver.calls(:clSetProgramSpecializationConstant))
  end

  on "2.2", "a specialisation constant is not read past its end" do
    from_il = context.create_program_with_il(IL)

    assert_error(OpenCL::Error::INVALID_VALUE, 8) { from_il.set_specialization_constant(1, "ab", 8) }
    assert_empty driver.calls(:clSetProgramSpecializationConstant)
  end

  on "2.2", "an unknown specialisation constant raises the driver's error" do
    from_il = context.create_program_with_il(IL)

    driver.failing(:clSetProgramSpecializationConstant, OpenCL::INVALID_SPEC_ID) do
      assert_raises(OpenCL::Error::INVALID_SPEC_ID) { from_il.set_specialization_constant(1, OpenCL::Int1.new(1)) }
    end
  end

  on "2.2", "a release callback runs once, after the last kernel has gone" do
    heard = []
    kernel = kernel_of
    address = program.address
    program.set_release_callback(user_data: :mine) { |handle, data| heard << [handle.to_i, data] }
    program.release
    sleep 0.1

    assert_empty heard
    kernel.release
    assert_eventually("the callback") { heard.any? }
    assert_equal [[address, :mine]], heard
  end

  on "1.2", "built-in kernels are listed, asked for with semicolons, and launched" do
    driver.answer 0x103F => "blur;sharpen\0"
    driver.declare Parameter.value(:int, :radius)
    built_in = context.create_program_with_built_in_kernels(device, device.built_in_kernels)
    built_in.blur(queue, 4, 3).wait

    assert_equal [[[device.address], "blur;sharpen"]], driver.calls(:clCreateProgramWithBuiltInKernels)
    assert_equal [%w[blur sharpen]] * 2, [built_in.kernel_names, built_in.kernels.map(&:name)]
    assert_equal [[3].pack("l")], kernel_arguments
  end

  on "1.2", "a platform unloads its compiler" do
    device.platform.unload_compiler

    assert_equal [[device.platform.address]], driver.calls(:clUnloadPlatformCompiler)
  end
end
