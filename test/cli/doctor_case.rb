# frozen_string_literal: true

require "test_helper"
require "clverbs/cli"
require "stringio"
require "support/loaders"
require "support/native_builds"
require "support/test_icd"

# The base of the doctor's tests. The doctor calls no driver in its own process, so it can run in this one.
class DoctorCase < ClverbsTest
  include Loaders
  include NativeBuilds

  Doctor = Clverbs::Doctor
  EXE = "#{ROOT}/exe/clverbs".freeze
  POCL = "libpocl.so.2"
  SOURCES = Dir["#{ROOT}/test/support/{icd/*,icd_faults}.c"].freeze

  private

  def examine(env, **options) = with_env(env) { Doctor.run(only: :opencl, **options) }

  def doctor(*arguments, env: {})
    out, err = Array.new(2) { StringIO.new }
    [with_env(env) { Clverbs::CLI.run(["doctor", *arguments], out:, err:) }, out.string, err.string]
  end

  # An environment whose loader finds these ICD files, by their names and contents.
  def vendors(files)
    files.each { |name, bytes| File.binwrite(icd(name), bytes) }
    without_icd
  end

  def icd(name) = File.join(scratch_folder, "#{name}.icd")
  def oclgrind = File.read("#{ROOT}/test/support/oclgrind/oclgrind.icd").chomp.tap { missing _1 unless File.exist?(_1) }
  def driver = @driver ||= TestICD.new(scratch_folder)

  # An environment with the test driver, in test.icd.
  def test_icd(fault = nil, at: nil)
    library = native_library("faulty_icd", SOURCES, header: "CL/cl_icd.h",
                                                    flags: %w[-fvisibility=hidden -Wl,--wrap=fopen])
    env = driver.install(library, version: "1.2", extensions: [])
    driver.declare(*%w[input output].map { TestICD::Parameter.pointer("uint", _1) },
                   TestICD::Parameter.value("uint", "factor"))
    env.merge("FAULT" => fault, "FAULT_AT" => at)
  end

  def assert_finding(finding, check, kind, *mentions)
    assert_equal [check, kind], [finding&.check, finding&.kind], finding.inspect
    assert_mentions finding.to_s, *mentions
  end
end
