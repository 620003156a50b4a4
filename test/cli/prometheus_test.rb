# frozen_string_literal: true

require "test_helper"
require "clverbs/cli/prometheus"
require "open3"
require "stringio"
require "tmpdir"
require_relative "fleet"

class CLIPrometheusTest < ClverbsTest
  GPU = 'device="0",name="H100",uuid="GPU-gpu000-0",pci_address="0000:10:00.0"'
  PORT = 'device="mlx5_0",port="1"'

  def setup
    @folder = Dir.mktmpdir
    @path = File.join(@folder, "clverbs.prom")
    @doctor, @bench = Fleet.new(1, noise: 0)[0].values_at(:doctor, :bench)
  end

  def teardown = FileUtils.remove_entry(@folder)

  def test_figures_are_in_base_units
    values = written(@bench).select { |series, _| series.include?('"0:0"') }.transform_keys { _1[/bench_(\w+)/, 1] }

    assert_in_delta 5e-6, values.delete("launch_latency_seconds"), 1e-15
    assert_equal({ "device_info" => 1.0, "memory_bandwidth_bytes_per_second" => 3e12, "single_precision_flops" => 6e13,
                   "double_precision_flops" => 3e13, "upload_bytes_per_second" => 5.5e10,
                   "download_bytes_per_second" => 5.5e10 }, values)
  end

  def test_health_is_in_base_units
    @doctor.dig(:devices, 0, :health).update(temperature: 41, ecc_enabled: false, throttle_reasons: [:idle])
    @doctor.dig(:ports, 0, :health, :errors)[:symbol_error] = 7
    expected = { "healthy" => 1, 'findings{status="ok"}' => 16, 'findings{status="failure"}' => 0,
                 "device_temperature_celsius{#{GPU}}" => 41, "device_ecc_enabled{#{GPU}}" => 0,
                 "device_pcie_max_transfers_per_second{#{GPU}}" => 3.2e10,
                 %(device_throttled{#{GPU},reason="idle"}) => 1,
                 "port_active{#{PORT}}" => 1, "port_rate_bytes_per_second{#{PORT}}" => 5e10,
                 %(port_errors_total{#{PORT},counter="symbol_error"}) => 7 }.transform_keys { "clverbs_doctor_#{_1}" }

    assert_equal expected, written(@doctor).slice(*expected.keys)
  end

  def test_the_time_of_the_run_is_given
    before = Time.now.to_i
    stamp = written(@doctor).fetch("clverbs_doctor_last_run_timestamp_seconds")

    assert_includes before..Time.now.to_i, stamp
  end

  def test_what_is_unknown_is_left_out
    @doctor[:devices].each { _1[:health] = nil }
    @doctor[:ports].each { _1.update(rate: nil, health: { pcie_width: 16, errors: nil }) }
    names = written(@doctor).keys.map { _1[/doctor_((?:device|port)\w+)/, 1] }.compact.uniq

    assert_equal %w[device_info port_info port_active port_pcie_lanes], names
  end

  def test_names_stay_text_and_twins_stay_apart
    @doctor[:devices].each { _1.update(name: "a\"} 1\n\\é\xFF", uuid: nil, pci_address: nil) }
    @doctor[:findings] = [{ status: :failure, check: :icd, kind: :empty, subject: "\"\n", message: "is empty" }] * 2
    values = written(@doctor)
    name = <<~'TEXT'.chomp
      "a\"} 1\\n\\é\\xFF"
    TEXT

    assert_equal(%w[0 1].map { %({device="#{_1}",name=#{name}}) }, values.keys.filter_map { _1[/power_watts(.*)/, 1] })
    assert_equal [2], values.select { |series, _| series.include?("problems") }.values
  end

  def test_a_reader_of_the_old_file_never_sees_a_part_of_the_new
    File.write(@path, "old")
    File.open(@path) do |reader|
      written(@bench)

      assert_equal ["old", ["clverbs.prom"]], [reader.read, Dir.children(@folder)]
    end
  end

  def test_bench_writes_the_figures_that_it_prints
    status, report, = bench(@path)
    _, flops = checked.find { |series, _| series.include?("single_precision") }

    assert_equal 0, status
    assert_in_epsilon report.dig("devices", 0, "figures", "single_flops") * 1e9, flops
  end

  def test_a_file_that_cannot_be_written_loses_no_results
    status, report, errors = bench("#{@folder}/none/a.prom")

    assert_equal [1, "bench"], [status, report["command"]]
    assert_equal "clverbs: cannot write the metrics to #{@folder}/none/a.prom: No such file or directory\n", errors
  end

  private

  def bench(path)
    out, err = Array.new(2) { StringIO.new }
    arguments = ["bench", "-d", OpenCL.device.name, "--seconds", "0.001", "--json", "--prometheus", path]
    [Clverbs::CLI.run(arguments, out:, err:), JSON.parse(out.string), err.string]
  end

  def written(report)
    Clverbs::CLI::Prometheus.write(@path, report)
    checked
  end

  # The value of each series. promtool does not notice one that is given twice.
  def checked
    text = File.read(@path, encoding: "UTF-8")
    complaints, status = Open3.capture2e(promtool, "check", "metrics", stdin_data: text)
    samples = text.lines(chomp: true).grep_v(/\A#/).map { _1.rpartition(" ") }

    assert_equal ["", true], [complaints, status.success?]
    assert_equal samples.map(&:first).uniq, samples.map(&:first)
    samples.to_h { |series, _, value| [series, Float(value)] }
  end

  def promtool
    unpacked = "#{ROOT}/tmp/promtool/promtool"
    File.executable?(unpacked) ? unpacked : "promtool".tap { need_program(_1) }
  end
end
