# frozen_string_literal: true

require_relative "recorder_case"
require "clverbs/trace/filter"

class FiltersTest < RecorderCase
  NAMES = %w[Vector#norm Vector#dot Vector.build vector#dot solve].freeze
  FILTER = <<~TEXT
    # The small methods
    SCOREP_REGION_NAMES_BEGIN
      EXCLUDE Vector#* # solve
              *.build
      INCLUDE MANGLED Vector#norm
    SCOREP_REGION_NAMES_END
  TEXT

  {
    "plain_text" => FILTER,
    "crlf" => FILTER.gsub("\n", "\r\n"),
    "a_byte_order_mark" => "\uFEFF#{FILTER}",
    "utf16" => "\uFEFF#{FILTER}".encode("UTF-16LE"),
    "lower_case_keywords" => FILTER.gsub(/[A-Z_]{7,}/, &:downcase),
    "tabs_and_no_last_newline" => FILTER.gsub(/ +/, "\t").chomp
  }.each do |form, text|
    define_method("test_the_last_matching_rule_decides_in_a_file_with_#{form}") do
      record(filter: Pathname(write("filter", text))) { NAMES.each { visit _1 } }

      assert_equal %w[Vector#norm solve vector#dot], paths.keys.sort
    end
  end

  def test_what_is_inside_an_excluded_region_goes_to_its_caller
    record(filter: excluding("middle"), trace: true) { region("outer") { region("middle") { visit "inner" } } }

    assert_equal({ "outer" => 1, "outer > inner" => 1 }, paths)
    assert_trace_matches_profile
  end

  def test_a_written_filter_excludes_exactly_its_names
    odd = ["two words", "a #b", "#first", "Array#[]", "Vector#*", "ok?", "back\\slash", "include", "é\u00A0è", "a\nb",
           "SCOREP_REGION_NAMES_END"]
    alike = %w[two words Vector#dot oks backslash]
    record(filter: excluding(*odd)) { (odd + alike).each { visit _1 } }

    assert_equal alike.sort, paths.keys.sort
  end

  def test_a_method_in_an_excluded_file_stays_excluded
    write("helper.rb", "def helper = yield")
    write("filter", <<~TEXT)
      SCOREP_FILE_NAMES_BEGIN EXCLUDE */helper.rb SCOREP_FILE_NAMES_END
      SCOREP_REGION_NAMES_BEGIN EXCLUDE Object#* INCLUDE Object#helper Object#kept SCOREP_REGION_NAMES_END
    TEXT
    record_script! "require_relative 'helper'; def kept = 1; def dropped = kept; helper { dropped }",
                   "--ruby", "--filter", "filter"

    assert_equal({ "Object#kept" => 1 }, paths)
  end

  def test_mistakes_have_their_line_and_leave_no_folder
    {
      "\nEXCLUDE a" => /:2: "EXCLUDE" is not after/,
      "SCOREP_REGION_NAMES_BEGIN\r\n\r\nEXLUDE a" => /:3: INCLUDE or EXCLUDE must come before "EXLUDE"/,
      "SCOREP_REGION_NAMES_BEGIN\nEXCLUDE a\n" => /:2: SCOREP_REGION_NAMES_END is missing/,
      "SCOREP_REGION_NAMES_BEGIN\nSCOREP_FILE_NAMES_END" => /:2: SCOREP_FILE_NAMES_END is out of place/,
      "caf\xE9" => /UTF-8/, "\xFF\xFE\x00\xD8" => /UTF-8/, "#" * (MIB + 1) => /1 MiB/
    }.each do |text, message|
      assert_error(Trace::Error, "filter.txt", message) { record(filter: write("filter.txt", text)) { flunk } }
    end
    assert_error(Trace::Error, "absent", "No such file") { record(filter: "#{scratch}/absent") { flunk } }
    refute_path_exists folder
  end

  def test_the_suggested_filter_drops_the_noise_and_keeps_the_way_to_opencl
    write("script.rb", <<~RUBY)
      class Grid
        def [](index) = index
        def rare = nil
        def sync(really) = (OpenCL.queue.finish if really)
      end
      grid = Grid.new
      50_000.times { grid[_1] && grid.sync(_1.zero?) }
      grid.rare
    RUBY
    assert_success clverbs("record", "--ruby", "-o", "run", "script.rb")
    write("filter", printed_report("--filter"))
    FileUtils.remove_entry(folder)

    assert_success clverbs("record", "--ruby", "--filter", "filter", "-o", "run", "script.rb")
    assert_equal({ "Grid#rare" => 1, "Grid#sync" => 50_000 }, paths.select { |path, _| path.match?(/\AGrid\S+\z/) })
  end

  private

  def excluding(*names) = write("filter", Trace.const_get(:Filter).excluding(names))
end
