# frozen_string_literal: true

require_relative "fabric_case"

# The folders are as releases left them on Soft-RoCE, less their pages.
class FabricStoredRunTest < FabricCase
  # Three ranks, with `--min 1%`.
  STORED = "#{ROOT}/test/fixtures/fabric-v1".freeze
  # Of version 0.2: three ranks on two rails, and the latency between two ranks.
  WITH_RAILS = "#{ROOT}/test/fixtures/fabric-v2".freeze

  def test_a_folder_of_the_first_release_opens_whole
    assert_opens_whole STORED, links: 6
  end

  def test_folders_with_rails_open_whole
    assert_opens_whole "#{WITH_RAILS}/bandwidth", links: 12
    assert_opens_whole "#{WITH_RAILS}/latency", links: 2
  end

  def test_it_can_be_judged_anew
    status, text, = fabric("--report", STORED, "--min", "0.01")

    assert_equal 1, status
    assert_includes text, "rank 0 (node) -> rank 2 (node): 0.007 Gb/s"
  end

  private

  def assert_opens_whole(stored, links:)
    its_report = JSON.parse(File.read(Dir["#{stored}/*/report.json"].first)).except("clverbs")
    status, json, = fabric("--report", "--json", stored, "--html", "#{folder}/map.html")

    assert_equal [0, its_report], [status, JSON.parse(json).slice(*its_report.keys)]
    assert_equal links, File.read("#{folder}/map.html").scan('<td class="fine').size
  end
end
