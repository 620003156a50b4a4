# frozen_string_literal: true

require "test_helper"
require "tmpdir"
require "support/foreign_readers"
require "support/written_recording"

# The base of the tests that read and export recordings.
class ExportCase < ClverbsTest
  include ForeignReaders

  Trace = Clverbs::Trace
  CLVERBS = File.join(ROOT, "exe/clverbs")
  VERSION_1 = File.join(ROOT, "test/fixtures/recording-v1")
  VERSION_2 = File.join(ROOT, "test/fixtures/recording-v2")
  SAMPLED = File.join(ROOT, "test/fixtures/recording-v2-sampled")

  class << self
    attr_accessor :shared_recording
  end

  def after_teardown
    FileUtils.rm_rf(@scratch) if @scratch
    super
  end

  private

  def scratch(name = "") = File.join(@scratch ||= Dir.mktmpdir("export"), name)
  def fresh_path = scratch((@paths = @paths.to_i + 1).to_s)
  def written(folder = fresh_path, **parts) = WrittenRecording.write(folder, **parts)
  def exported(folder, format) = fresh_path.tap { |path| Trace.export(folder, path, format:) }
  def read_back(folder, format) = read_exports(format, exported(folder, format)).first

  # A folder that the block fills once for all the tests of a class.
  def shared_recording(&)
    self.class.shared_recording ||=
      Dir.mktmpdir("recording").tap { |folder| Minitest.after_run { FileUtils.rm_rf(folder) } }.tap(&)
  end

  # A recording with one visit to each of +regions+, one after another.
  def visits_to(regions, **options)
    events = regions.each_index.flat_map { |i| [[:enter, 0, 2000 * i, i], [:leave, 0, (2000 * i) + 1000, i, 0]] }
    written(regions:, threads: [regions.each_index.map { |i| [nil, i, 1, 1000, 0] }], events:, **options)
  end

  # How often each region was visited, by the format's own reader.
  def visits_in(folder, format)
    found = read_back(folder, format)
    case format
    when :otf2 then otf2_visits(found[:locations]).map { _1[:name] }.tally
    when :perfetto then found.select { _1[:ph] == "X" }.map { _1[:name] }.tally
    when :cube then by_name(found[:rows]) { _1[:visits].sum }
    when :tau then by_name(found) { _1[:calls].to_i }
    end
  end

  # Each message's arrow in Perfetto, as its start and its end.
  def message_arrows(folder)
    ends = read_back(folder, :perfetto).select { _1[:name] == "message" }
    ends.group_by { _1[:id] }.values.map do |arrow|
      assert_equal %w[f s], arrow.map { _1[:ph] }.sort
      arrow.sort_by { _1[:ph] }.reverse
    end
  end

  # Those of an OTF2 trace, each with its location's `group`.
  def events_of_kind(trace, kind)
    trace[:locations].flat_map { |own| own[:events].select { _1[:kind] == kind }.map { _1.merge(own.slice(:group)) } }
  end

  # Sums over call paths, without the root that the format adds.
  def by_name(rows, &)
    rows.reject { _1[:path].one? }.group_by { _1[:path].last }.transform_values { |own| own.sum(&) }
  end

  # Pairs each Enter with its Leave, and checks that they nest.
  def otf2_visits(locations)
    locations.flat_map do |location|
      open = []
      visits = location[:events].filter_map do |event|
        open << event if event[:kind] == "Enter"
        next unless event[:kind] == "Leave"

        assert_equal open.last[:region], event[:region]
        { name: event[:region], time: event[:time] - open.pop[:time] }
      end
      visits.tap { assert_empty open }
    end
  end
end
