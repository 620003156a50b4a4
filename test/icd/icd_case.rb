# frozen_string_literal: true

require "test_helper"
require "support/loaders"
require "support/native_builds"
require "support/test_icd"

# The base of the tests that run on the test driver, behind the real loader.
class ICDCase < ClverbsTest
  include Loaders
  include NativeBuilds

  Parameter = TestICD::Parameter
  SOURCES = Dir[File.expand_path("../support/icd/*.c", __dir__)].freeze

  # Defines a test that runs in a process whose only platform has this version and these extensions.
  def self.on(version, behaviour, extensions: [], &body)
    env = lambda do
      library = native_library("test_icd", SOURCES, header: "CL/cl_icd.h", flags: %w[-fvisibility=hidden])
      TestICD.new(scratch_folder).install(library, version:, extensions:)
    end
    isolated("on #{version} #{behaviour}", env:, &body)
  end

  def driver = @driver ||= TestICD.new(ENV.fetch("TEST_ICD_FOLDER"))

  # The driver reads no source.
  def program = @program ||= OpenCL.build("kernel")

  def kernel_of(*parameters)
    driver.declare(*parameters)
    program.create_kernel("work")
  end

  # The bytes that each of a kernel's parameters was last given.
  def kernel_arguments = driver.calls(:clSetKernelArg).to_h.sort.map(&:last)

  def handle_of(object) = [object.address].pack("J")
end
