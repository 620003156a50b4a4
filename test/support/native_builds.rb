# frozen_string_literal: true

require "fileutils"
require "tmpdir"

# Shared libraries that tests build from C, each once per process.
module NativeBuilds
  LOCK = Mutex.new

  class << self
    def libraries = @libraries ||= {}
    def folder = @folder ||= Dir.mktmpdir("clverbs").tap { |path| Minitest.after_run { FileUtils.remove_entry(path) } }
  end

  # The path of +name+.so. The test cannot run without +header+.
  def native_library(name, sources, header:, flags: [])
    need_program "cc"
    LOCK.synchronize do
      NativeBuilds.libraries[name] ||= File.join(NativeBuilds.folder, "#{name}.so").tap do |library|
        missing header unless run_command("cc", *flags, "-M", "-include", header, "-xc", File::NULL).status.success?
        assert_success run_command("cc", "-shared", "-fPIC", "-Wall", *flags, "-o", library, *sources)
      end
    end
  end
end
