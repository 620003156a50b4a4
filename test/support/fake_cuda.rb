# frozen_string_literal: true

require_relative "native_builds"

# A libcuda for child processes on a machine with no GPU.
module FakeCuda
  include NativeBuilds

  # Puts it in a folder for LD_LIBRARY_PATH.
  def install_fake_cuda(folder)
    library = native_library("fake_libcuda", [File.expand_path("../rdma/fake_libcuda.c", __dir__)], header: "stdlib.h")
    FileUtils.cp(library, File.join(folder, "libcuda.so.1"))
  end
end
