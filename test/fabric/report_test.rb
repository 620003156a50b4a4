# frozen_string_literal: true

require_relative "fabric_case"

class FabricReportTest < FabricCase
  def test_one_slow_node_of_four_is_named_and_its_partners_are_not
    report = recorded(4) { |from, to| [from, to].include?(2) ? 70 : 100 }

    assert_equal [{ rank: 2, host: "node2", directions: %i[sending receiving] }], report.slow_nodes
    assert_equal ["Slow nodes"], findings(report).keys
  end

  def test_a_slow_node_is_named_even_if_most_links_are_slow
    report = recorded(3) { |from, to| [from, to].include?(1) ? 70 : 100 }

    assert_equal [100, [1]], [report.typical, report.slow_nodes.map { _1[:rank] }]
  end

  def test_two_slow_nodes_of_four_do_not_implicate_the_others
    report = recorded(4, min: "90") { |from, to| from < 2 && to < 2 ? 100 : 50 }

    assert_equal [2, 3], report.slow_nodes.map { _1[:rank] }
  end

  def test_a_slow_link_is_told_from_a_node_that_only_sends_slowly
    report = recorded(8) { |from, to| { [1, 6] => 20 }[[from, to]] || (from == 3 ? 45.5 : 100) }

    assert_equal({ "Slow nodes" => ["rank 3 (node3): sending at 45.5 Gb/s"],
                   "Slow links" => ["rank 1 (node1) -> rank 6 (node6): 20.0 Gb/s"] },
                 findings(report))
    assert_equal [[1, 6], *[0, 1, 2, 4, 5, 6, 7].map { [3, _1] }], ends(report.slow_links)
  end

  def test_a_slow_link_fails_unless_a_threshold_allows_it
    recorded(3) { |from, to| [from, to] == [0, 1] ? 50 : 100 }

    { [] => 1, %w[--min 50] => 0, %w[--min 50.1] => 1, %w[--min 50%] => 0, %w[--min 51%] => 1 }.each do |min, status|
      assert_equal status, fabric("--report", folder, *min).first, min
    end
  end

  def test_the_text_has_the_matrix_and_what_went_wrong
    odd = { [0, 1] => 9.5, [2, 0] => "retry\nexceeded\e[2J" }
    recorded(4, hosts: ["a", "b", "c", nil]) { |*link| odd.fetch(link, 97.26) }

    assert_equal [1, <<~'TEXT', ""], fabric("--report", folder)
      write_bw of 65536 bytes between 4 ranks, in Gb/s

      from \ to      0      1      2      3
      0 a            -   9.50*  97.3      ?
      1 b         97.3      -   97.3      ?
      2 c            X   97.3      -      ?
      3              ?      ?      ?      -
      ? unmeasured   * slow   X failed

      Typically 97.3 Gb/s, from 9.50 Gb/s to 97.3 Gb/s. Good links reach 97.3 Gb/s.
      A link under 77.8 Gb/s is slow.

      Missing ranks
        rank 3 never started

      Failed links
        rank 2 (c) -> rank 0 (a): rank 2 says: retry exceeded\e[2J

      Slow links
        rank 0 (a) -> rank 1 (b): 9.50 Gb/s

      Failed: 12 links, 1 slow, 1 failed, 6 not measured.
    TEXT
  end

  def test_an_error_at_either_end_voids_the_figure_and_a_torn_line_is_passed_over
    log = "#{recorded(2) { 100 }.folder}/logs/1.jsonl"
    File.write(log, %({"from":0,"to":1,"error":"wrong data"}\n{"from":9,"to":0,"error":""}\n{"from":1,"to), mode: "a")
    status, json, = fabric("--report", "--json", folder)

    assert_equal [1, false, [[nil, nil], [100, nil]]], [status, *JSON.parse(json).values_at("passed", "matrix")]
  end

  def test_a_run_with_no_figures_is_still_reported
    recorded(2) { nil }
    status, text, = fabric("--report", folder, "--html", "#{folder}/map.html")

    assert_equal 1, status
    [text, File.read("#{folder}/map.html")].each { assert_includes _1, "No link was measured" }
  end

  def test_mistakes_get_one_message
    { [] => [2, "mpiexec"], %w[--min fast] => [2, "80%"], %w[--min 101%] => [2, "80%"], %w[--wait 0] => [2, "0.1"],
      %w[--test writebw] => [2, "write_bw"], %w[-n 5 -D 1] => [2, "not both"], %w[--report -n 5] => [2, "--iters"],
      %w[--max 5] => [2, "takes min"], %w[--test read_lat --min 5] => [2, "takes max"], %w[--max 99%] => [2, "200%"],
      %w[-d a,,b] => [2, "a,,b"], %w[--use_cuda 0,x] => [2, "a number"], %w[-S 16] => [2, "15"],
      ["--report", folder] => [1, "holds no run"] }.each do |arguments, (status, mention)|
      actual, output, errors = fabric(*arguments)

      assert_equal [status, ""], [actual, output]
      assert_includes errors, mention
    end
  end
end
