# frozen_string_literal: true

require_relative "../icd/icd_case"

# Promise 7, for a program: a build would change what another thread is reading.
class RebuildTest < ICDCase
  on "3.0", "a program is not built under a thread that reads its binaries" do
    built = program
    # The driver waits for its answer for as long as this pipe is open.
    sizes = File.join(ENV.fetch("TEST_ICD_FOLDER"), format("0x%04X", OpenCL::Program::BINARY_SIZES))
    File.mkfifo(sizes)
    reader = Thread.new { built.binaries }

    File.open(sizes, "w") { assert_error(OpenCL::Error::INVALID_OPERATION, "another thread") { built.build } }
    reader.join
    assert_same built, built.build
  end
end
