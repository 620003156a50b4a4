# frozen_string_literal: true

require "test_helper"
require "clverbs/cli"
require "clverbs/cli/baseline"
require "json"
require "socket"
require "stringio"
require "tmpdir"

class CLIBenchTest < ClverbsTest
  Baseline = Clverbs::CLI.const_get(:Baseline)

  def test_json_has_every_figure_and_serves_as_a_baseline
    status, json, = bench("--json")
    report = JSON.parse(json)
    figures = report.dig("devices", 0, "figures")

    assert_equal [0, OpenCL.device.name.strip], [status, report.dig("devices", 0, "name")]
    assert_equal ["bench", Socket.gethostname], report.values_at("command", "host")
    assert_equal %w[place name platform driver uuid pci_address figures], report.dig("devices", 0).keys
    assert_equal report["units"].keys, figures.keys
    assert(figures.values.all?(&:positive?))

    figures.transform_values! { nil }.update("memory_bandwidth" => 1e9, "upload" => 1e-9, "launch_latency" => 1e9)
    status, table, errors = with_file(JSON.generate(report)) { |path| bench("--baseline", path, "--tolerance", "50%") }

    assert_equal 1, status
    assert_equal "Host #{Socket.gethostname}\n", table.lines.first
    assert_match(%r{^  Memory bandwidth +\d+\.\d GB/s$}, table)
    assert_match(/\AFailed: .*Memory bandwidth is .* 100% worse than 1000000000.0\n\z/, errors)
  end

  def test_a_wrong_result_is_an_error_and_not_a_figure
    miscounting = Module.new do
      def build(source, ...) = super(source.sub("+ term", "+ 2 * term"), ...)
    end
    context = OpenCL.create_context([OpenCL.device]).extend(miscounting)
    peak = Clverbs::Peak.new(seconds: 0.001)
    peak.__send__(:bench).instance_variable_set(:@context, context)
    peak.__send__(:bench).instance_variable_set(:@queue, context.queue)

    assert_error(Clverbs::Peak::WrongResult, "float kernel") { peak.single_flops }
  end

  def test_a_rate_may_fall_and_a_latency_rise_by_the_tolerance
    baseline = Baseline.new(devices: [device("A", upload: 100, launch_latency: 9)])

    assert_empty baseline.regressions([device("A", upload: 90.5, launch_latency: 9.9)], 0.1)
    assert_equal ["A: Host to device is 89.0 GB/s, 11% worse than 100.0",
                  "A: Launch latency is 12.0 µs, 25% worse than 9.0"],
                 baseline.regressions([device("A", upload: 89.0, launch_latency: 12.0)], 0.1)
  end

  def test_devices_are_matched_by_name_and_order
    baseline = Baseline.new(devices: [device("A", upload: 1), device("B", upload: 5), device("a", upload: 100)])
    present = [device("A", upload: 1.0), device("C", upload: 1.0), device("A", upload: nil)]

    assert_equal ["A: Host to device could not be measured", "C: the baseline has no such device"],
                 baseline.regressions(present, 0.1)
    assert_equal ["B: the baseline has 1, but this node has 0"], baseline.absences(present)
  end

  def test_a_baseline_from_before_reports_named_their_command_is_read
    assert_only_regression "Single precision is 110.0 GFLOP/s, 50% worse than 221.4", "reports-v1",
                           memory_bandwidth: 23.0, single_flops: 110.0, double_flops: 135.0,
                           upload: 17.0, download: 17.0, launch_latency: 20.0
  end

  def test_a_baseline_of_version_0_2_is_read
    assert_only_regression "Single precision is 89.0 GFLOP/s, 50% worse than 178.0", "reports-v2",
                           memory_bandwidth: 14.0, single_flops: 89.0, double_flops: 82.0,
                           upload: 10.0, download: 8.0, launch_latency: 25.0
  end

  def test_a_baseline_reads_as_people_save_it
    text = %(\uFEFF\r\n{"Devices": [\r\n{"NAME": " a ", "Figures": {"Upload": 100}}]}\r\n\r\n)

    [text, text.encode("UTF-16LE").b].each do |saved|
      assert_equal 1, with_file(saved) { |path| Baseline.read(path).regressions([device("A", upload: 1.0)], 0.1) }.size
    end
  end

  def test_a_bad_baseline_is_refused_before_anything_is_measured
    { "" => /not a baseline/, "{" => /not a baseline/, "[]" => /object/, "{}" => /no devices/, "[" * 99 => /nesting/,
      " " * (2**21) => /1 MiB/, '{"devices": [{"name": "A", "figures": {"uplod": 1}}]}' => /did you mean :upload/,
      '{"devices": [{"name": "A", "figures": {"upload": "1"}}]}' => /not a positive number/ }.each do |text, cause|
      status, output, errors = with_file(text) { |path| bench("--baseline", path) }

      assert_equal [1, ""], [status, output]
      assert_match cause, errors
    end
  end

  def test_wrong_options_are_wrong_usage
    assert_equal [2, 2, 2], [%w[--seconds 0], %w[--tolerance 5], %w[--tolerance much]].map { bench(*_1).first }
    assert_match(/"nonesuch" matches none of/, bench("-d", "nonesuch").last)
  end

  private

  def device(name, **figures) = { name:, figures: }

  def assert_only_regression(message, fixture, **figures)
    baseline = Baseline.read("#{ROOT}/test/fixtures/#{fixture}/bench.json")
    now = device("pthread-skylake-avx512-AMD EPYC", **figures)

    assert_equal ["#{now[:name]}: #{message}"], baseline.regressions([now], 0.1)
  end

  def with_file(text)
    Dir.mktmpdir { |folder| yield File.join(folder, "baseline.json").tap { File.binwrite(_1, text) } }
  end

  def bench(*arguments)
    out, err = Array.new(2) { StringIO.new }
    status = Clverbs::CLI.run(["bench", "-d", OpenCL.device.name, "--seconds", "0.001", *arguments], out:, err:)
    [status, out.string, err.string]
  end
end
