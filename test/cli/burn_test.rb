# frozen_string_literal: true

require "test_helper"
require "clverbs/cli"
require "json"
require "stringio"

class CLIBurnTest < ClverbsTest
  def test_json_names_the_node_and_has_the_figures_of_bench
    status, json, = burn("--json")
    report = JSON.parse(json, symbolize_names: true)
    result = report.dig(:devices, 0)

    assert_equal 0, status
    assert_equal({ command: "burn", host: `uname -n`.chomp, passed: true, interrupted: false, failures: [],
                   units: { single_flops: "GFLOP/s", memory_bandwidth: "GB/s" } },
                 report.except(:clverbs, :seconds, :devices))
    assert_equal [device.name.strip, device], [result[:name], OpenCL.find_devices.fetch(result[:place])]
    assert_equal report[:units].keys, result[:figures].select { |_, rate| rate.positive? }.keys
    assert_operator result[:passes], :>=, 2
    assert_includes MIB..(device.global_mem_size / 1000), result[:tested_bytes]
  end

  def test_text_goes_to_stdout_and_progress_to_stderr
    status, text, progress = burn

    assert_equal 0, status
    assert_match(/\AHost #{Regexp.escape(`uname -n`.chomp)}\n\d+:\d+ #{Regexp.escape(device.name.strip)}/, text)
    assert_mentions text, %r{^  Arithmetic +\d+\.\d GFLOP/s$}, /^  Memory tested +\d+ MiB of .*, in \d+ passes$/,
                    /^  Wrong values +0$/, /^Passed after/
    assert_match(/^\d+ of 0.001 s, wrong values: 0$/, progress)
  end

  def test_wrong_options_are_wrong_usage
    wrong = [%w[--seconds 0], %w[--memory 0%], %w[--memory 101%], %w[--memory 0.9], %w[--memory most%], %w[now]]

    assert_equal([2] * wrong.size, wrong.map { burn(*_1).first })
    assert_match(/"nonesuch" matches none of/, burn("-d", "nonesuch").last)
  end

  def test_a_script_sees_reports_that_are_no_pass_until_the_end
    verdicts = []
    report = Clverbs::Burn.run([device], seconds: 0.001, memory: 0.001) { verdicts << _1.passed? }

    assert_equal [[false], true, []], [verdicts.uniq, report.passed?, report.failures]
  end

  def test_an_interrupt_reaches_the_script_and_leaves_a_report
    burn = Clverbs::Burn.new([device], seconds: 600, memory: 0.001)

    assert_raises(Interrupt) { burn.run { |report| raise Interrupt if report.seconds.positive? } }
    assert_equal [true, false], [burn.report.interrupted?, burn.report.passed?]
    assert_error(ArgumentError, "once") { burn.run }
  end

  isolated "a gpu that two drivers list is loaded through one, but all of one driver's at an address are loaded" do
    listed = { one: %w[3b 5d], other: %w[3b 5d 5d] }.flat_map do |driver, buses|
      platform = Struct.new(:name, :version_number).new(driver.name, device.platform.version_number)
      buses.map { |bus| posing_device(platform:, pci_address: "0000:#{bus}:00.0") }
    end
    loaded = Clverbs::Burn.new(listed).report.to_h[:devices].map { [_1[:platform], _1[:pci_address][5, 2]] }

    assert_equal [%w[one 3b], %w[other 5d], %w[other 5d]], loaded
  end

  def test_no_device_is_no_pass
    assert_equal ["there is no OpenCL device to load"], Clverbs::Burn.run([]).failures
  end

  def test_wrong_amounts_are_refused
    assert_error(ArgumentError, "memory", 90) { Clverbs::Burn.new([device], memory: 90) }
    assert_error(ArgumentError, "seconds", -1) { Clverbs::Burn.new([device], seconds: -1) }
  end

  private

  # The real device, as another with these answers.
  def posing_device(**answers)
    OpenCL.devices.first.tap do |posing|
      answers.each { |name, answer| posing.define_singleton_method(name) { answer } }
      %i[== eql?].each { |name| posing.define_singleton_method(name) { |other| equal?(other) } }
    end
  end

  def burn(*arguments)
    out, err = Array.new(2) { StringIO.new }
    status = Clverbs::CLI.run(["burn", "-d", device.name, "--seconds", "0.001", "--memory", "0.1%", *arguments],
                              out:, err:)
    [status, out.string, err.string]
  end
end
