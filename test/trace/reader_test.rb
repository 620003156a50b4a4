# frozen_string_literal: true

require "trace/export_case"

# Reading recordings: old ones, those of several processes, and damaged ones.
class ReaderTest < ExportCase
  KERNEL_NS = 40_654
  NODE = [nil, 0, 1, 9, 0].freeze
  ODD_VALUES = [0, 1, 2, 127, -1, 0.5, (2**32) - 1, (2**62) - 1, 2**63, (2**64) - 1, 2**64, nil, true, "", "\0",
                "kernel", "upload", "thread", [], {}, { "queue" => 0 }, { "queue" => 9 }].freeze

  BAD_PROFILES = {
    "a node has no region" => { threads: [[[nil, 2, 1, 9, 0]]] },
    "before its parent" => { threads: [[[0, 0, 1, 9, 0]]] },
    "less time than its children" => { threads: [[NODE, [0, 1, 1, 5, 0], [0, 0, 1, 5, 0]]] },
    "longer than the recording" => { duration: 8 },
    "path is too long" => { threads: [[NODE, *Array.new(128) { [_1, 0, 1, 9, 0] }]] },
    "number of counters" => { counters: ["cycles"] },
    "out of range" => { epoch: 2**63 },
    "not one of its ranks" => { ranks: 0 },
    "null byte" => { frames: [{ label: "f", file: "a\0.rb", line: 1, owner: "user" }] },
    "has no device" => { locations: [{ name: "queue 0", place: { queue: 0 }, nodes: [] }] }
  }.freeze

  BAD_EVENTS = {
    "cannot be read" => [[10, 0, 0, 0]],
    "has no location" => [[:enter, 1, 0, 0]],
    "has no region" => [[:enter, 0, 0, 2]],
    "out of order" => [[:enter, 0, 5, 0], [:leave, 0, 4, 0, 0]],
    "do not nest" => [[:enter, 0, 0, 0], [:leave, 0, 1, 1, 0]],
    "too deeply" => [[:enter, 0, 0, 0]] * 129
  }.freeze

  BAD_FILES = {
    "checksum" => ->(path) { File.binwrite(path, "\2", 8) },
    "too long" => ->(path) { File.binwrite(path, "\xff", 3) },
    "shorter" => ->(path) { File.truncate(path, 9) },
    "plain file" => ->(path) { File.delete(path) && File.mkfifo(path) }
  }.freeze

  # The fixture is test/support/measured_ranks.rb as version 1 recorded it. It must never be recorded again.
  def test_a_recording_of_version_1_has_its_known_figures
    report = Trace::Report.new(VERSION_1)

    assert_equal [["rank 0", "rank 1"], []], [report.recording.processes.map { _1[:name] }, report.recording.gaps]
    assert_equal([["twice", 14, KERNEL_NS]], report.kernels.map { [_1[:name], _1[:visits], (_1[:time] * 1e9).round] })
    assert_equal [["ReadBuffer", 14_336], ["WriteBuffer", 57_344]],
                 report.transfers.map { _1.values_at(:name, :bytes) }.sort
  end

  def test_the_events_of_version_1_have_their_known_figures
    kernels = read_back(VERSION_1, :perfetto).select { _1[:name] == "twice" }

    assert_equal [14, KERNEL_NS], [kernels.size, kernels.sum { (_1[:dur] * 1000).round }]
  end

  # The same holds for this one, of test/support/measured_messages.rb.
  def test_a_recording_of_version_2_has_its_known_figures
    report = Trace::Report.new(VERSION_2)

    assert_equal([[0, 145_228_155], [1, 128_384_515], [2, 2_211_878]],
                 report.ranks.map { [_1[:rank], (_1[:waiting] * 1e9).round] })
    assert_equal [[2, 0, 6, 455], [0, 1, 4, 400], [1, 2, 4, 400]], report.messages.map(&:values)
    assert_equal 14, message_arrows(VERSION_2).size
  end

  # And for this one, of test/support/measured_lines.rb.
  def test_a_sampled_recording_of_version_2_has_its_known_figures
    report = Trace::Report.new(SAMPLED)

    assert_equal([[9, 0, 93_480], [5, 0, 0], [7, 90_229_016, 0], [4, 0, 0]],
                 report.lines.map { |row| [row[:line], *row.values_at(:gvl_wait, :device).map { (_1 * 1e9).round }] })
    assert_equal [10, 512], [report.files.last[:bytes_written], report.memory.first[:device_peak]]
    assert_match(/as planned/, report.failures.join)
  end

  def test_ranks_share_one_clock_and_one_table_of_regions
    [[%w[f g], 7000], [%w[g f], 2000]].each_with_index do |(regions, epoch), rank|
      written(scratch("run"), regions:, epoch:, rank:, ranks: 2, duration: 100, threads: [[], [NODE]],
                              events: [[:enter, 1, 1, 0], [:leave, 1, 10, 0, 0]])
    end
    recording = Trace::Recording.new(scratch("run"))
    slices = read_back(scratch("run"), :perfetto).select { _1[:ph] == "X" }

    assert_equal [%w[f g], 5100], [recording.regions.map { _1[:name] }, recording.duration]
    assert_equal([["f", 5.001], ["g", 0.001]], slices.map { _1.values_at(:name, :ts) })
  end

  def test_missing_ranks_make_it_partial
    gaps = Trace::Recording.new(visits_to(["f"], rank: 0, ranks: 3)).gaps

    assert_equal ["2 of 3 ranks left no recording, the first being rank 1"], gaps
  end

  def test_after_a_crash_open_visits_last_to_the_end_and_a_torn_chunk_is_ignored
    folder = small(complete: false, duration: 9000, events: [[:enter, 0, 1000, 0], [:enter, 0, 2000, 1]])
    File.write("#{folder}/rank-0.events", "torn", mode: "a")
    slices = read_back(folder, :perfetto).select { _1[:ph] == "X" }

    assert_predicate Trace::Recording.new(folder), :partial?
    assert_equal({ "f" => 8, "g" => 7 }, slices.to_h { _1.values_at(:name, :dur) })
  end

  def test_a_later_version_is_refused_by_its_number
    folder = small(version: 3, locations: "new")

    assert_error(Trace::Error, "version 3", "versions 1 to 2") { Trace::Recording.new(folder) }
  end

  def test_a_profile_that_makes_no_sense_says_why
    BAD_PROFILES.each do |reason, parts|
      assert_error(Trace::Error, "rank-0.json is damaged", reason) { Trace::Recording.new(small(**parts)) }
    end
  end

  def test_events_that_make_no_sense_say_why
    BAD_EVENTS.each { |reason, events| assert_bad_events(reason, small(events:)) }
  end

  def test_an_events_file_that_was_changed_says_how
    BAD_FILES.each do |reason, change|
      folder = visits_to(["f"])
      change.call("#{folder}/rank-0.events")
      assert_bad_events(reason, folder)
    end
  end

  def test_changed_profiles_are_read_or_refused
    fuzz(Trace::FORMATS) do |profile, _|
      random.rand(1..2).times do
        holder, key = places_in(profile).sample(random:)
        holder[key] = ODD_VALUES.sample(random:).dup
      end
    end
  end

  def test_changed_events_with_a_right_checksum_are_read_or_refused
    fuzz(%i[otf2 perfetto]) do |profile, payload|
      payload[random.rand(payload.size), [0, 1, 1, 1, 9].sample(random:)] =
        [random.bytes(1), random.rand(10).chr, "", "#{"\xff" * 9}\1"].sample(random:).b
      profile["event_bytes"] = 8 + payload.size
    end
  end

  def test_a_profile_that_is_cut_short_is_refused
    text = File.read("#{VERSION_1}/rank-0.json").strip
    0.step(text.size - 1, 97) do |size|
      File.write(scratch("rank-0.json"), text[0, size])
      assert_error(Trace::Error, "rank-0.json is damaged") { Trace::Recording.new(scratch) }
    end
  end

  private

  def small(**parts) = written(regions: %w[f g], threads: [[NODE]], **parts)

  def assert_bad_events(reason, folder)
    assert_error(Trace::Error, "rank-0.events is damaged", reason) { exported(folder, :perfetto) }
  end

  # The block changes rank 0 of each fixture. A panic, or any other error than ours, fails the test.
  def fuzz(formats, &change) = [VERSION_1, VERSION_2, SAMPLED].each { |fixture| fuzz_fixture(fixture, formats, change) }

  def fuzz_fixture(fixture, formats, change)
    FileUtils.cp_r(fixture, folder = fresh_path)
    payload = File.binread("#{folder}/rank-0.events", nil, 8)
    outcomes = Array.new(Integer(ENV.fetch("FUZZ_ROUNDS", 120))) do
      parts = [JSON.load_file("#{fixture}/rank-0.json"), payload.dup]
      change.call(*parts)
      File.write("#{folder}/rank-0.json", parts.first.to_json)
      File.binwrite("#{folder}/rank-0.events", WrittenRecording.chunk(parts.last))
      outcome_of(folder, formats)
    end
    assert_equal %i[read refused], outcomes.uniq.sort
  end

  def outcome_of(folder, formats)
    Trace::Report.new(folder).tap(&:flames).to_h
    formats.each { |format| FileUtils.rm_r(exported(folder, format)) }
    :read
  rescue Trace::Error => e
    assert_match(/is damaged: \w|reads versions 1|--trace|nothing to export/, e.message)
    :refused
  end

  # Each Hash or Array in +value+, with each of its keys.
  def places_in(value)
    keys = case value
           when Hash then value.keys
           when Array then value.each_index
           else []
           end
    keys.flat_map { |key| [[value, key], *places_in(value[key])] }
  end
end
