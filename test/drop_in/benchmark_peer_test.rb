# frozen_string_literal: true

require "test_helper"
require "tmpdir"

# The drop-in has the name of the gem beside which it is measured, and the benchmark must tell the two apart.
class BenchmarkPeerTest < ClverbsTest
  isolated "the drop-in is not taken for the original" do
    need_library "ffi"

    assert_equal "absent\tonly the drop-in of clverbs is on the load path\n", greeting(File.join(ROOT, "lib"))
  end

  def test_another_library_of_that_name_is_measured
    Dir.mktmpdir do |folder|
      File.write(File.join(folder, "opencl_ruby_ffi.rb"), <<~RUBY)
        module FFI; VERSION = "1.0"; end
        module OpenCL
          Named = Struct.new(:name, :devices)
          def self.platforms = [Named.new("Platform", [Named.new("Device")])]
        end
      RUBY

      assert_match(/\Aready\twith ffi 1.0 .*\tDevice$/, greeting(folder))
    end
  end

  private

  def greeting(peer_path)
    worker = [RbConfig.ruby, "#{ROOT}/bench/peers/opencl_ruby_ffi_worker.rb", "Platform", "0", "#{ROOT}/bench/kernels"]
    run_command(*worker, env: { "CLVERBS_BENCH_PEER_PATH" => peer_path }).tap { assert_success _1 }.stdout
  end
end
