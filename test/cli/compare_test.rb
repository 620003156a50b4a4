# frozen_string_literal: true

require "test_helper"
require "clverbs/cli"
require "stringio"
require "tmpdir"
require_relative "fleet"

class CLICompareTest < ClverbsTest
  FIXTURES = File.expand_path("../fixtures/reports-v1", __dir__)
  ODD_VALUES = ["null", "[]", "[1]", '{"a":"b"}', '"\\udc00"', "0", "-1", "1e308", "true"].freeze

  # For each kind of finding, a fault that leads to it.
  FAULTS = {
    single_flops: ->(node) { node.dig(:bench, :devices, 1, :figures)[:single_flops] *= 0.7 },
    memory_bandwidth: ->(node) { node.dig(:burn, :devices, 0, :figures)[:memory_bandwidth] *= 0.7 },
    upload: ->(node) { node.dig(:bench, :devices, 0, :figures)[:upload] /= 3 },
    launch_latency: ->(node) { node.dig(:bench, :devices, 0, :figures)[:launch_latency] *= 30 },
    driver: ->(node) { node.each_value { |report| report[:devices].each { _1[:driver] = "535.161.8" } } },
    firmware: ->(node) { node.dig(:doctor, :ports).each { _1[:firmware] = "28.9.1000" } },
    rate: ->(node) { node.dig(:doctor, :ports, 1)[:rate] = 200.0 },
    pcie_width: ->(node) { node.dig(:doctor, :devices, 1, :health)[:pcie_width] = 8 },
    pcie_speed: ->(node) { node.dig(:doctor, :ports, 0, :health)[:pcie_speed] = 16.0 },
    power_limit: ->(node) { node.dig(:doctor, :devices, 0, :health)[:power_limit] = 650.0 },
    ecc_enabled: ->(node) { node.dig(:doctor, :devices).each { _1[:health][:ecc_enabled] = false } },
    temperature: ->(node) { node.dig(:doctor, :devices, 0, :health)[:temperature] = 85 },
    uncorrected_errors: ->(node) { node.dig(:doctor, :devices, 0, :health)[:uncorrected_errors] = 1 },
    errors: ->(node) { node.dig(:doctor, :ports, 0, :health, :errors)[:symbol_error] = 65_535 },
    unknown: ->(node) { node.dig(:doctor, :devices, 0)[:health] = nil },
    devices: ->(node) { node.dig(:bench, :devices).pop },
    active_ports: ->(node) { node.dig(:doctor, :ports, 0).update(state: "down", rate: 10.0) },
    failure: ->(node) { node[:burn].update(passed: false, failures: ["0:1 H100: 3 wrong words"]) },
    warning: ->(node) { node.dig(:doctor, :findings, 0).update(status: "warning", kind: "throttled") }
  }.freeze

  def test_healthy_nodes_pass
    assert_equal [0, "Read 5 nodes (5 bench, 5 burn, 5 doctor). No outliers.\n"], compare(Fleet.new(5))
  end

  def test_the_scatter_of_a_thousand_healthy_nodes_is_no_finding
    assert_empty findings(Fleet.new(1000, commands: [:bench], noise: 3))
  end

  FAULTS.each do |kind, fault|
    define_method("test_#{kind}_is_found_on_one_node_of_few_and_on_half_of_many") do
      { 2 => [0], 3 => [1], 10 => [0, 3, 4, 9], 12 => [0, 1, 2, 3, 4, 5] }.each do |size, bad|
        fleet = Fleet.new(size)
        bad.each { fault.call(fleet[_1]) }

        assert_equal [[kind.name, bad.map { Fleet.host(_1) }]], findings(fleet), "#{bad.size} of #{size}"
      end
    end
  end

  def test_the_planted_outliers_are_exactly_those_named
    40.times do |seed|
      random = Random.new(seed)
      fleet = Fleet.new(random.rand(2..30), seed:)
      bad = fleet.nodes.each_index.to_a.sample(random.rand(0..(fleet.nodes.size / 2)), random:)
      planted = bad.sort.group_by { FAULTS.keys.sample(random:) }
      planted.each { |kind, indexes| indexes.each { FAULTS[kind].call(fleet[_1]) } }
      expected = planted.map { |kind, indexes| [kind.name, indexes.map { Fleet.host(_1) }] }

      assert_equal expected.sort, findings(fleet).sort, "seed #{seed}"
    end
  end

  def test_a_finding_names_the_part_and_both_values
    fleet = Fleet.new(6)
    FAULTS[:pcie_width].call(fleet[4])
    [1, 2].each { FAULTS[:driver].call(fleet[_1]) }

    assert_equal [1, <<~TEXT], compare(fleet)
      H100: odd driver
        gpu[001-002]: 535.161.8, where others have 550.54.15

      H100: odd PCIe width
        gpu004: 0000:11:00.0: 8 lanes, where others have 16 lanes

      Read 6 nodes (6 bench, 6 burn, 6 doctor). 2 findings, on 3 nodes: gpu[001-002,004]
    TEXT
    assert_equal({ host: "gpu004", part: "0000:11:00.0", uuid: "GPU-gpu004-1", value: 8, usual: 16 },
                 json(fleet).dig(:findings, 1, :cases, 0).except(:file, :detail))
  end

  def test_many_outliers_take_few_lines_from_the_worst
    fleet = Fleet.new(100, commands: [:bench])
    40.times { |index| fleet[index].dig(:bench, :devices).each { _1[:figures][:single_flops] = 1000 + index } }
    lines = compare(fleet).last.lines(chomp: true)

    assert_equal "  gpu000: 0000:10:00.0, 0000:11:00.0: 1000 GFLOP/s", lines[1][/[^w]*s/]
    assert_equal ["  and 32 more: gpu[008-039]", 12], [lines[9], lines.size]
  end

  def test_one_fast_node_is_noted_and_does_not_make_the_others_slow
    fleet = Fleet.new(5, commands: [:bench])
    fleet[0].dig(:bench, :devices).each { _1[:figures][:single_flops] *= 2 }

    assert_empty findings(fleet)
    assert_match(/\ANote: H100: single precision in bench is so much higher.*\n  gpu000: /, compare(fleet).last)
  end

  def test_a_flapping_link_is_found_by_a_count_that_is_usual_for_symbol_errors
    fleet = Fleet.new(4, commands: [:doctor])
    fleet[0].dig(:doctor, :ports, 0, :health, :errors)[:symbol_error] = 40
    fleet[1].dig(:doctor, :ports, 0, :health, :errors)[:link_downed] = 40

    assert_equal [["errors", ["gpu001"]]], findings(fleet)
  end

  def test_like_is_compared_with_like
    fleet = Fleet.new(8)
    fleet.nodes.each do |node|
      node.dig(:doctor, :ports, 1)[:rate] = 200.0
      node.dig(:bench, :devices, 1, :figures)[:upload] /= 2
      node.dig(:burn, :devices).each { _1[:figures][:single_flops] /= 2 }
    end
    fleet.nodes.first(3).each do |node|
      node.dig(:doctor, :ports).pop
      node.each_value do |report|
        report[:devices].pop
        report[:devices].first.update(name: "A100", driver: "535.1")[:figures]&.transform_values! { _1 / 3 }
      end
    end

    assert_empty findings(fleet)
  end

  def test_a_node_that_has_lost_every_gpu_is_found
    fleet = Fleet.new(3)
    fleet[2].each_value { _1[:devices].clear }

    assert_equal [["devices", ["gpu002"]]], findings(fleet)
  end

  def test_a_figure_that_every_node_lacks_in_the_same_place_sets_none_apart
    fleet = Fleet.new(4, commands: [:doctor])
    fleet.nodes.each { _1.dig(:doctor, :ports, 1, :health)[:errors] = nil }

    assert_empty findings(fleet)
  end

  def test_nodes_without_devices_do_not_make_a_rare_type_odd
    fleet = Fleet.new(12, commands: [:bench])
    fleet[0].dig(:bench, :devices).each { _1[:name] = "A100" }
    (1..5).each { fleet[_1].dig(:bench, :devices).clear }

    assert_equal [["devices", (1..5).map { Fleet.host(_1) }]], findings(fleet)
  end

  def test_a_port_that_went_down_once_is_no_outlier_though_the_doctor_warns
    fleet = Fleet.new(4, commands: [:doctor])
    fleet[0].dig(:doctor, :ports, 0, :health, :errors)[:link_downed] = 1
    fleet[0].dig(:doctor, :findings, 0).update(status: "warning", check: "counters", kind: "link_errors")

    assert_empty findings(fleet)
  end

  def test_a_node_that_left_only_empty_files_is_among_the_outliers
    Dir.mktmpdir do |folder|
      Fleet.new(4).save(folder)
      [*Dir["#{folder}/gpu002.*"], "#{folder}/all.burn.json"].each { File.write(_1, "") }
      output = run_cli(folder).last

      assert_mentions output, "gpu002.burn.json", "gpu002.doctor.json", "all.burn.json"
      assert_match(/on 1 node: gpu002\n\z/, output)
    end
  end

  def test_a_tolerance_is_exact_but_leaves_noisy_figures_their_own
    fleet = Fleet.new(4, commands: [:bench], noise: 0)
    fleet[1].dig(:bench, :devices, 0, :figures).update(single_flops: 57_000, upload: 50)
    fleet[2].dig(:bench, :devices, 0, :figures).update(single_flops: 48_000)

    assert_equal [%w[gpu001 gpu002], %w[gpu002], [], []],
                 %w[4 6% 21 100].map { json(fleet, "--tolerance", _1)[:outliers] }
    assert_equal ["single_flops"], findings(fleet, "--tolerance", "4").map(&:first)
  end

  def test_too_little_to_compare_is_said
    assert_equal [["too_few", []]], findings(Fleet.new(1))

    fleet = Fleet.new(3, commands: [:bench])
    fleet[0].dig(:bench, :devices).each { _1[:name] = "MI300X" }

    assert_equal [0, <<~TEXT], compare(fleet)
      Note: MI300X: no other bench report has this model
        gpu000

      Read 3 nodes (3 bench). No outliers, but see the notes.
    TEXT
  end

  def test_reports_that_are_absent_repeated_or_interrupted_are_found
    fleet = Fleet.new(5)
    fleet[0].delete(:bench)
    fleet[1][:again] = fleet[1][:doctor]
    fleet[2][:burn].update(passed: false, interrupted: true, devices: [])
    fleet[3][:doctor][:healthy] = false

    assert_equal [["absent", ["gpu000"]], ["failure", ["gpu003"]], ["interrupted", ["gpu002"]],
                  ["repeated", ["gpu001"]]], findings(fleet).sort
  end

  def test_a_report_that_few_nodes_have_is_not_missed_on_the_others
    fleet = Fleet.new(5)
    3.times { fleet[_1].delete(:burn) }

    assert_empty findings(fleet)
  end

  def test_a_file_without_a_report_is_a_finding_and_the_rest_is_compared
    fleet = Fleet.new(3)
    FAULTS[:rate].call(fleet[1])
    whole = JSON.generate(fleet[0][:bench])
    { "" => /is empty/, " \n" => /is empty/, whole[0, 200] => /cut off/, whole * 2 => /not one JSON/,
      "\x89PNG\xFF" => /not JSON/, "[" * 99 => /not JSON/, "[]" => /not from/, '{"command": "fabric"}' => /not from/,
      "Preparing the devices...\n{\n}" => /stderr/,
      '{"command": "bench"}' => /no devices/, " " * (2**21) => /1 MiB/ }.each do |text, cause|
      status, output = with_file(text) { compare(fleet, _1) }

      assert_equal 1, status
      assert_match(/other\.json: .*#{cause}.*gpu001: mlx5_1:1: 200 Gb/m, output)
    end
    assert_match(/nonesuch: is missing/, compare(fleet, "nonesuch").last)
    assert_match(/no \.json files/, Dir.mktmpdir { compare(fleet, _1).last })
  end

  def test_no_value_in_any_place_gives_a_backtrace
    Fleet.new(1, gpus: 1, ports: 1)[0].each do |command, report|
      report[:findings]&.replace([report[:findings].first.merge(status: "failure")])
      with_file(JSON.generate(report.merge(host: "twin"))) do |twin|
        places_in(report).product(ODD_VALUES) do |path, odd|
          changed = JSON.parse(JSON.generate(report), symbolize_names: true)
          path[..-2].reduce(changed, :[])[path.last] = "ODD"
          status, output = with_file(JSON.generate(changed).sub('"ODD"') { odd }) { run_cli(_1, twin) }

          assert_match(/^Read \d nodes?/, output, "#{command} #{path} as #{odd} exits with #{status}")
        end
      end
    end
  end

  def test_files_read_as_people_save_them
    fleet = Fleet.new(3, commands: [:bench])
    FAULTS[:upload].call(fleet[2])
    text = "\uFEFF\r\n#{JSON.pretty_generate(fleet.nodes.pop[:bench]).gsub("\n", "\r\n\r\n")}\r\n"

    %w[UTF-8 UTF-16LE UTF-16BE].each do |encoding|
      assert_equal [["upload", ["gpu002"]]], with_file(text.encode(encoding)) { findings(fleet, _1) }
    end
  end

  def test_names_stay_text
    fleet = Fleet.new(3, commands: [:doctor])
    fleet.nodes.each { _1.dig(:doctor, :ports, 0, :health, :errors)[:"e\e[1m"] = 0 }
    report = fleet[0][:doctor].update(host: "a\e[2J\nb")
    report.dig(:ports, 0, :health, :errors)[:"e\e[1m"] = 999
    report.dig(:devices, 0).update(driver: "\u009B1m", name: "H100")
    report.dig(:findings, 0).update(status: "failure", message: "\e]0;x\a")
    output = compare(fleet, "\e[0m.json").last

    assert_mentions output, 'a\e[2J\nb', 'e\e[1m', '\e]0;x\a', '\u009B1m', '\e[0m.json'
    refute_match(/[[:cntrl:]&&[^\n]]/, output)
  end

  def test_reports_from_before_they_named_their_command_are_read
    old = JSON.parse(File.read("#{FIXTURES}/bench.json", encoding: "UTF-8"), symbolize_names: true)
    old.update(command: "bench", host: "new").dig(:devices, 0, :figures)[:single_flops] /= 2
    status, output = with_file(JSON.generate(old)) { run_cli(FIXTURES, _1) }

    assert_equal 1, status
    assert_mentions output, "low single precision in bench\n  new: 0:0", "or ports\n  #{FIXTURES}/doctor.json"

    failed = File.read("#{FIXTURES}/doctor.json").sub('"ok"', '"failure"')

    assert_match(%r{doctor failed \(loader, ok\)\n  \S+/other\.json: /usr/lib}, with_file(failed) { run_cli(_1).last })
  end

  def test_reports_of_version_0_2_are_read
    stored = File.expand_path("../fixtures/reports-v2", __dir__)
    burn = JSON.parse(File.read("#{stored}/burn.json"), symbolize_names: true)
    burn.update(host: "new").dig(:devices, 0, :figures)[:single_flops] /= 2
    output = with_file(JSON.generate(burn)) { run_cli(stored, "#{FIXTURES}/bench.json", _1).last }

    assert_mentions output, "doctor failed (kernel, hung)", "node: 0:0: 82.5 GFLOP/s, where others have 135.5",
                    "new: 0:0: 89.2 GFLOP/s, where others have 178.5", "(2 bench, 2 burn, 1 doctor)"
  end

  def test_what_the_commands_print_today_is_read
    [%w[doctor --only opencl], ["bench", "-d", OpenCL.device.name, "--seconds", "0.001"]].each do |command|
      Clverbs::CLI.run([*command, "--json"], out: printed = StringIO.new, err: StringIO.new)
      report = JSON.parse(printed.string, symbolize_names: true)
      fleet = Fleet.new(0)
      %w[a b].each { |host| fleet.nodes << { report: report.merge(host:) } }

      assert_equal [0, "Read 2 nodes (2 #{command.first}). No outliers.\n"], compare(fleet)
    end
  end

  def test_wrong_usage
    assert_equal [2, 2], [run_cli, run_cli("a.json", "--tolerance", "much")].map(&:first)
  end

  private

  # The path to each value within.
  def places_in(value)
    keys = value.is_a?(Hash) ? value.keys : Array.try_convert(value).to_a.each_index
    keys.flat_map { |key| [[key], *places_in(value[key]).map { [key, *_1] }] }
  end

  def with_file(text)
    Dir.mktmpdir { |folder| yield File.join(folder, "other.json").tap { File.binwrite(_1, text) } }
  end

  # Each finding's kind and hosts.
  def findings(...)
    json(...)[:findings].map { |finding| [finding[:kind], finding[:cases].map { _1[:host] }.uniq.sort] }
  end

  def json(fleet, *arguments)
    status, output = compare(fleet, "--json", *arguments)
    JSON.parse(output, symbolize_names: true).tap { assert_equal _1[:findings].empty? ? 0 : 1, status }
  end

  def compare(fleet, *arguments)
    Dir.mktmpdir do |folder|
      fleet.save(folder)
      run_cli(folder, *arguments)
    end
  end

  def run_cli(*arguments)
    out = StringIO.new(+"")
    [Clverbs::CLI.run(["compare", *arguments], out:, err: StringIO.new), out.string]
  end
end
