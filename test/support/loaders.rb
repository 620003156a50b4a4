# frozen_string_literal: true

require "fileutils"
require "tmpdir"

# Environments in which a child process finds something other than a working OpenCL installation.
module Loaders
  def without_icd = { "OCL_ICD_VENDORS" => scratch_folder, "OCL_ICD_FILENAMES" => nil, "LIBOPENCL_SO" => nil }

  # The dynamic linker stops at the first file of the right name, and these are not libraries.
  def without_loader
    %w[libOpenCL.so libOpenCL.so.1].each { |name| FileUtils.touch(File.join(scratch_folder, name)) }
    path = [scratch_folder, ENV.fetch("LD_LIBRARY_PATH", nil)].compact.join(":")
    { "LD_LIBRARY_PATH" => path, "LIBOPENCL_SO" => nil }
  end

  # The real loader behind faulty_loader.c, built with one of its faults.
  def with_faulty_loader(fault)
    need_program "cc"
    library = File.join(scratch_folder, "faulty_loader.so")
    assert_success run_command("cc", "-shared", "-fPIC", "-D#{fault}", "-o", library, "#{__dir__}/faulty_loader.c",
                               "-Wl,--no-as-needed", "-l:libOpenCL.so.1", "-ldl")
    { "LIBOPENCL_SO" => library }
  end

  def after_teardown
    FileUtils.remove_entry(@scratch_folder) if @scratch_folder
    super
  end

  private

  def scratch_folder = @scratch_folder ||= Dir.mktmpdir("clverbs")
end
