# frozen_string_literal: true

require_relative "recorder_case"

class TraceResourcesTest < RecorderCase
  def test_every_way_to_read_and_write_a_file_counts_its_bytes
    record_script! <<~RUBY
      File.write("a", "line\\n" * 20_000)
      File.open("b \\xFF", "w") { |file| 1000.times { file.puts "four" } }
      File.foreach("a") { nil }
      File.open("a", "r+") { |file| [file.pread(7, 5), file.pwrite("abc", 5)] }
      IO.copy_stream("a", "c")
      IO.pipe { |reader, writer| writer.write("pipe") && reader.read(4) }
    RUBY

    assert_equal({ "a" => [200_007, 100_003], "b \uFFFD" => [0, 5000], "c" => [0, 100_000] }, bytes_by_file)
    assert_match(%r{^ *\d+ .* 200.01 kB +100.00 kB  /.*/a$}, printed_report)
  end

  def test_an_arrays_file_counts_under_its_own_name_and_nothing_counts_afterwards
    path = "#{scratch}/x.npy"
    record { OpenCL::NDArray.zeros(1000).save(path).then { OpenCL::NDArray.load(path) } }
    File.read(path)

    assert_equal({ "x.npy" => [File.size(path)] * 2 }, bytes_by_file)
  end

  def test_the_kernels_of_a_saved_array_are_not_the_files_time
    lazy = 8.times.reduce(OpenCL::NDArray.random([4000, 1000], seed: 1)) { |array, _| array.cos.tanh }.sum(axis: 0)
    record { lazy.save("#{scratch}/x.npy") }
    file = report.files.find { _1[:path].end_with?("x.npy") }

    assert_operator file[:time], :<, (report.kernels.first[:time] / 2) + 0.05
  end

  def test_the_peaks_of_host_and_device_memory_outlast_what_is_freed
    record_script! <<~RUBY
      2.times { [40, 24].map { OpenCL.buffer(count: _1 << 20, type: :uchar) }.each(&:release) }
      ("x" * (400 << 20)).clear
    RUBY

    assert_equal 64 * MIB, report.memory.first[:device_peak]
    assert_includes (400 * MIB)..(900 * MIB), report.memory.first[:host_peak]
  end

  private

  def bytes_by_file
    own = report.files.select { _1[:path].start_with?(File.realpath(scratch)) }
    own.to_h { |file| [File.basename(file[:path]), file.values_at(:bytes_read, :bytes_written)] }
  end
end
