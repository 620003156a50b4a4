# frozen_string_literal: true

require "trace/export_case"

# One real recording of two ranks with two threads each, in every format.
class ExportRanksTest < ExportCase
  ROUNDS = [3, 3, 4, 4].freeze
  EACH_ROUND = %w[round clEnqueueWriteBuffer clEnqueueNDRangeKernel clEnqueueReadBuffer
                  WriteBuffer twice ReadBuffer].freeze
  VISITS = EACH_ROUND.to_h { |name| [name, ROUNDS.sum] }.freeze

  def test_otf2_print_finds_no_fault
    dump = otf2_print(exported(recording, :otf2))

    assert_equal [14, 14], (%w[ENTER LEAVE].map { |kind| dump.scan(/^#{kind} .* Region: "twice"/).size })
    assert_equal 14, dump.scan(/^RMA_GET .*"OPENCL_WINDOW".*Bytes: 4096,/).size
    assert_equal 14, dump.scan(/^RMA_PUT .*"OPENCL_WINDOW".*Bytes: 1024,/).size
    assert_match(/^REGION .*Name: "twice".*Role: FUNCTION, Paradigm: "?OpenCL/i, dump)
    assert_match(/^REGION .*Name: "clEnqueueNDRangeKernel".*Role: WRAPPER, Paradigm: "?OpenCL/i, dump)
  end

  def test_otf2_has_the_visits_and_times_of_the_profile
    resolution, length, locations = read_back(recording, :otf2).values_at(:resolution, :length, :locations)
    visits = otf2_visits(locations).group_by { _1[:name] }

    assert_equal VISITS, visits.transform_values(&:size).slice(*EACH_ROUND)
    assert_times(visits.transform_values { |own| own.sum { _1[:time] }.fdiv(resolution) })
    locations.each do |location|
      times = location[:events].map { _1[:time] }
      assert_equal [location[:count], times.sort], [times.size, times]
      assert_operator times.last, :<, length
    end
  end

  def test_otf2_has_kernels_on_streams_and_rounds_on_threads
    locations = read_back(recording, :otf2)[:locations]
    homes = lambda do |name|
      locations.filter_map do |own|
        count = otf2_visits([own]).count { _1[:name] == name }
        [own[:type], own[:group_type], own[:group][/rank \d/], count] if count.positive?
      end
    end
    counts = ["rank 0", "rank 0", "rank 1", "rank 1"].zip(ROUNDS)

    # The reader calls an accelerator's stream by its older name.
    assert_equal counts.map { ["GPU", "ACCELERATOR", *_1] }, homes["twice"]
    assert_equal counts.map { ["CPU_THREAD", "PROCESS", *_1] }, homes["round"]
  end

  def test_cube_has_the_visits_times_and_bytes
    locations, rows = read_back(recording, :cube).values_at(:locations, :rows)
    kernel = rows.find { _1[:path] == ["(all)", "twice"] }

    assert_equal VISITS, by_name(rows) { _1[:visits].sum }.slice(*EACH_ROUND)
    assert_equal [14 * 4096, 14 * 1024], by_name(rows) { _1[:bytes].sum }.values_at("WriteBuffer", "ReadBuffer")
    assert_times(by_name(rows) { _1[:time].sum })
    assert_equal ROUNDS.map { ["accelerator stream", _1] },
                 (locations.map { _1[:type] }.zip(kernel[:visits]).reject { |_, visits| visits.zero? })
  end

  def test_tau_has_the_visits_and_times_with_a_node_for_each_rank
    rows = read_back(recording, :tau)
    launches = rows.select { _1[:path] == [".TAU application", "round", "clEnqueueNDRangeKernel"] }

    assert_equal VISITS, by_name(rows) { _1[:calls].to_i }.slice(*EACH_ROUND)
    assert_times(by_name(rows) { _1[:inclusive] / 1e6 })
    assert_equal [0, 0, 1, 1].zip(ROUNDS), launches.map { _1.values_at(:node, :calls) }.sort
    rows.group_by { _1.values_at(:node, :thread) }.each_value do |own|
      assert_in_delta own.find { _1[:path].one? }[:inclusive], own.sum { _1[:exclusive] }, 1.01
    end
  end

  def test_perfetto_has_the_visits_and_times
    slices = read_back(recording, :perfetto).select { _1[:ph] == "X" }.group_by { _1[:name] }

    assert_equal VISITS, slices.transform_values(&:size).slice(*EACH_ROUND)
    assert_times(slices.transform_values { |own| own.sum { _1[:dur] } / 1e6 })
    assert_equal [4096], slices["WriteBuffer"].map { _1.dig(:args, :bytes) }.uniq
  end

  def test_perfetto_has_an_arrow_forward_from_each_enqueue_to_its_command
    events = read_back(recording, :perfetto)
    arrows = events.select { _1[:cat] == "flow" }.group_by { _1[:id] }.values.map do |ends|
      head, tail = ends.sort_by { _1[:ph] }
      assert_equal [%w[f s], head[:pid]], [ends.map { _1[:ph] }.sort, tail[:pid]]
      assert_operator tail[:ts], :<=, head[:ts]
      [tail, head].map { |point| slice_at(point, events)[:name] }
    end

    assert_equal({ %w[clEnqueueWriteBuffer WriteBuffer] => 14, %w[clEnqueueNDRangeKernel twice] => 14,
                   %w[clEnqueueReadBuffer ReadBuffer] => 14 }, arrows.tally.select { |(_, name), _| VISITS[name] })
  end

  private

  def recording
    need_program "mpiexec.hydra"
    shared_recording do |folder|
      assert_success run_ruby(CLVERBS, "record", "--trace", "-o", folder, "#{ROOT}/test/support/measured_ranks.rb",
                              launcher: %w[mpiexec.hydra -n 2])
    end
  end

  # Against the profiles' JSON, which the exporters' reader has no part in.
  def assert_times(seconds)
    profiles = Dir["#{recording}/*.json"].map { JSON.load_file(_1, symbolize_names: true) }
    EACH_ROUND.each do |name|
      expected = profiles.sum do |profile|
        nodes = profile[:locations].flat_map { _1[:nodes] }
        nodes.select { profile.dig(:regions, _1[:region], :name) == name }.sum { _1[:time] }
      end
      assert_in_delta expected / 1e9, seconds.fetch(name), 1e-9, name
    end
  end

  # The innermost, which is the one that Perfetto ties an arrow to.
  def slice_at(point, events)
    track = events.select { _1[:ph] == "X" && _1[:tid] == point[:tid] }
    track.select { point[:ts].between?(_1[:ts], _1[:ts] + _1[:dur] + 1e-4) }.max_by { _1[:ts] }
  end
end
