# frozen_string_literal: true

require "json"
require_relative "native_builds"

# A libibverbs and a sysfs of our own for child processes, with the hardware that Soft-RoCE cannot stand in for.
module FakeRdma
  include NativeBuilds

  SOURCES = Dir[File.expand_path("../rdma/fake_libibverbs{,/*}.c", __dir__)].freeze
  TABLE = File.expand_path("../../ext/rdma/src/library.rs", __dir__)

  def before_setup
    super
    missing "RDMA support in the extension" unless RDMA.const_defined?(:Native, false)
    @fake_root = Dir.mktmpdir("clverbs")
    FileUtils.cp(native_library("fake_libibverbs", [*SOURCES, stubs], header: "infiniband/verbs.h"), fake_library)
  end

  def after_teardown
    FileUtils.remove_entry(@fake_root) if @fake_root
    super
  end

  def fake_library = File.join(@fake_root, "libibverbs.so.1")

  def fake_env(count: 2, errno: nil, open_errno: nil, model: nil)
    { "LD_LIBRARY_PATH" => [@fake_root, *ENV.fetch("LD_LIBRARY_PATH", nil)].join(":"), "SYSFS_PATH" => @fake_root,
      "FAKE_COUNT" => count.to_s, "FAKE_ERRNO" => errno&.then { _1::Errno.to_s },
      "FAKE_OPEN_ERRNO" => open_errno&.then { _1::Errno.to_s }, "FAKE_MODEL" => model&.to_s }
  end

  # Writes files, by their paths in /sys/class/infiniband.
  def sysfs(files)
    files.each do |path, text|
      FileUtils.mkdir_p(File.dirname(sysfs_path(path)))
      File.write(sysfs_path(path), "#{text}\n")
    end
  end

  def sysfs_path(path) = File.expand_path(path, "#{@fake_root}/class/infiniband")

  # The value of the code in a child, after a trip through JSON.
  def evaluate(code, **fake)
    outcome = run_ruby("-rclverbs", "-rjson", "-e", "puts JSON.generate((#{code}))", env: fake_env(**fake))
    assert_success outcome
    JSON.parse(outcome.stdout, symbolize_names: true)
  end

  private

  # The extension looks all its functions up at once, so those that the fake lacks must exist too.
  def stubs
    names = File.read(TABLE).scan(/\bfn (_?ibv_\w+)\(/).flatten.uniq
    File.join(NativeBuilds.folder, "stubs.c").tap do |path|
      File.write(path, names.map { |name| "__attribute__((weak)) void #{name}(void) { __builtin_trap(); }\n" }.join)
    end
  end
end
