# frozen_string_literal: true

require "digest"
require "fileutils"
require_relative "worker"

module Bench
  # Builds the peers that are written in C.
  module CProgram
    FOLDER = File.expand_path("../../tmp/bench", __dir__)

    # A binary is named for its source's digest, because timestamps don't survive a copy: one built here stays fresh
    # on a compute node that has no OpenCL headers.
    def self.build(source, *libraries, compiler: "cc")
      digest = Digest::SHA256.file(source).update(compiler).hexdigest[0, 12]
      binary = File.join(FOLDER, "#{File.basename(source, ".c")}-#{digest}")
      return binary if File.exist?(binary)

      FileUtils.mkdir_p(FOLDER)
      built = system(compiler, "-O2", "-Wall", "-Wextra", "-o", binary, source, *libraries.map { |name| "-l#{name}" })
      built ? binary : raise(Worker::Absent, "#{compiler} could not build #{File.basename(source)}")
    end
  end
end
