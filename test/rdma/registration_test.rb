# frozen_string_literal: true

require "test_helper"
require "support/fake_cuda"

# How memory is registered where Soft-RoCE cannot tell. With an NVIDIA GPU, its memory and its driver are real.
class RdmaRegistrationTest < ClverbsTest
  include FakeCuda

  HAS_GPU = File.exist?("/dev/nvidiactl")
  TABLE = File.read(File.expand_path("../../ext/rdma/src/library.rs", __dir__))[/^library!\(Verbs .*?^\}\);/m]

  def test_forks_are_provided_for_before_a_device_is_opened
    assert_equal ["fork_init early"], calls("RDMA.open(%q(mlx5_0))", all: true)
  end

  def test_relaxed_ordering_is_asked_for_where_the_library_knows_it
    script = "p pd.reg_mr(9, access: %i[remote_write relaxed_ordering]).access; pd.reg_mr(7)"
    access = "[:local_write, :remote_write, :relaxed_ordering]"

    assert_equal ["reg_mr_iova2 9 0x100003, moved by 0", access, "reg_mr 7 0x1"], calls(script)
    assert_equal ["reg_mr 9 0x3", access, "reg_mr 7 0x1"], calls(script, old: true)
  end

  def test_a_gpus_memory_starts_as_zeroes_and_keeps_what_is_written
    { false => /\Areg_mr 70000 0x1\z/, true => /\Areg_dmabuf_mr 70000 0x1 at 0 of .*dmabuf/ }.each do |dmabuf, call|
      registration, *seen = calls(<<~RUBY)
        region = pd.reg_mr(70_000, cuda: 0, dmabuf: #{dmabuf})
        p region.read.bytes.uniq, region.address % 65_536
        Thread.new { region.slice(69_990, 10).write("hello", offset: 4) }.join
        p region.read(offset: 69_993), region.read(0)
      RUBY

      assert_match call, registration
      assert_equal ["[0]", "0", "\0hello\0".b.inspect, '""'], seen
    end
  end

  def test_closing_a_gpus_regions_gives_their_memory_and_descriptors_back
    assert_equal "0", calls(<<~RUBY).last
      kept = pd.reg_mr(1, cuda: 0, dmabuf: true)
      before = Dir.children("/proc/self/fd").size
      #{HAS_GPU ? 200 : 3}.times { pd.reg_mr(1 << #{HAS_GPU ? 30 : 20}, cuda: 0, dmabuf: true).close }
      p Dir.children("/proc/self/fd").size - before
    RUBY
  end

  def test_another_devices_dmabuf_is_registered_and_never_touched
    assert_equal ["reg_dmabuf_mr 64 0x4 at 4100 of /dev/null", "4100", "a dma-buf is read through its own device",
                  "a dma-buf is written through its own device"], calls(<<~RUBY)
                    region = File.open(File::NULL) { pd.reg_dmabuf_mr(_1, 64, offset: 4100, access: :remote_read) }
                    p region.remote.address
                    [-> { region.read }, -> { region.write("x") }].each { _1.call rescue puts $!.message }
                  RUBY
  end

  def test_a_refusal_says_what_is_missing
    assert_match(/Bad address.*nvidia-peermem/m, refusal("cuda: 0", env: { "FAKE_REFUSAL" => "14" }))
    assert_match(/dma-buf.*Linux 5.12/m, refusal("cuda: 0, dmabuf: true", env: { "FAKE_REFUSAL" => "95" }))
    assert_match(/rdma-core 34/, refusal("cuda: 0, dmabuf: true", old: true))
    assert_match(/no GPU 99: CUDA sees \d/, refusal("cuda: 99"))
    assert_match(/cuMemAlloc failed: out of memory/, refusal("cuda: 0", size: 1 << 44))
    assert_match(/huge pages.*nr_hugepages/m, refusal("huge_pages: true", size: 1 << 44))
  end

  def test_a_gpu_without_gpudirect_is_named
    assert_match(/GPU 0 does not offer GPUDirect/, refusal("cuda: 0", fake_gpu: true, env: { "FAKE_LACKING" => "116" }))
    assert_match(/open kernel modules/,
                 refusal("cuda: 0, dmabuf: true", fake_gpu: true, env: { "FAKE_LACKING" => "124" }))
    assert_match(/libcuda cannot be loaded.*NVIDIA's driver/m, refusal("cuda: 0", fake_gpu: false)) unless HAS_GPU
  end

  def test_options_that_contradict_each_other_are_refused
    assert_match(/ArgumentError.*needs a GPU's number/, refusal("dmabuf: true"))
    assert_match(/ArgumentError.*huge pages/, refusal("cuda: 0, huge_pages: true"))
    assert_match(/RangeError.*cuda/, refusal("cuda: -1"))
  end

  private

  def refusal(options, size: 64, **fakes)
    calls("begin; pd.reg_mr(#{size}, #{options}); rescue => e; puts \"\#{e.class}: \#{e.message}\"; end",
          **fakes).join("\n")
  end

  # What the library and the script print.
  def calls(script, all: false, old: false, fake_gpu: !HAS_GPU, env: {})
    missing "RDMA support in the extension" unless RDMA.const_defined?(:Native, false)
    Dir.mktmpdir("clverbs") do |folder|
      FileUtils.cp(verbs_library(old), File.join(folder, "libibverbs.so.1"))
      install_fake_cuda(folder) if fake_gpu
      path = [folder, *ENV.fetch("LD_LIBRARY_PATH", nil)].join(":")
      outcome = run_ruby("-rclverbs", "-e", "$stdout.sync = true; pd = RDMA.open('mlx5_0').alloc_pd", "-e", script,
                         env: { "LD_LIBRARY_PATH" => path, "SYSFS_PATH" => folder, **env })
      assert_success outcome
      outcome.stdout.lines(chomp: true).drop(all ? 0 : 1)
    end
  end

  # The functions that every libibverbs has must exist too.
  def verbs_library(old)
    stubs = File.join(NativeBuilds.folder, "registration_stubs.c")
    File.write(stubs, TABLE.scan(/fn (\w+)/).map { |(name)| "__attribute__((weak)) void #{name}(void) {}\n" }.join)
    native_library("fake_registration#{"_old" if old}", [File.join(__dir__, "fake_registration.c"), stubs],
                   header: "infiniband/verbs.h", flags: old ? ["-DOLD"] : [])
  end
end
