# frozen_string_literal: true

require "test_helper"
require "socket"
require_relative "reading"

# That the checks of the docs notice each kind of mistake, in pages that are written to have it.
class ReadingTest < ClverbsTest
  include Docs::Reading

  def setup = @folder = Dir.mktmpdir("pages")
  def teardown = FileUtils.rm_rf(@folder)

  def test_each_wrong_value_is_named_by_its_line
    faults, = faults_of page(<<~MD)
      ```ruby
      two = 1 + 1 # => 2; and prose
      two         # => 3
      ```
      A later block sees the variables.
      ```ruby
      two         # => 2.0
      two         # => e.g. 7
      two         # => e.g. "7"
      Object.new  # => e.g. #<Object:0x1>
      two         # => e.g. #<Object:0x1>
      two         # => #<Object:0x1>
      "# => 5"
      ```
    MD

    assert_equal [3, 7, 9, 11, 12], faults.keys
    assert_equal "gives 2, not 3", faults[3]
  end

  def test_code_that_is_never_reached_is_a_fault
    { "raise 'no'" => 3, "exit" => 3, "end" => 3, "[].each do\n1 # => 1\nend" => 3, "# unused.rb\n1" => 4 }
      .each { |code, line| assert_equal({ line => "was not reached" }, faults_of(page(fenced(code))).first, code) }
  end

  def test_a_failure_at_exit_is_a_fault
    assert_raises(Minitest::Assertion) { assert_page_works page(fenced("at_exit { abort }")) }
  end

  def test_commands_run_the_pages_files_and_must_succeed
    commands = fenced("ruby sum.rb\nclverbs report nothing\nclverbs --version > out.txt\nfalse", "sh")
    faults, = faults_of page(fenced("# sum.rb\n1 + 1 # => 3") + commands + fenced("File.empty?('out.txt') # => false"))

    assert_equal [3, 7], faults.keys
    assert_match(/exit 1/, faults[7])
  end

  def test_only_a_reason_leaves_a_block_out
    left_out = ["<!-- not run: it needs two nodes -->\n", "<!-- not run: -->\n", ""].map do |comment|
      Docs::Script.new(page(comment + fenced("raise")), rdma: false).empty?
    end

    assert_equal [true, false, false], left_out
  end

  def test_each_example_runs_either_with_or_without_rdma
    both = page(fenced("RDMA.open") + fenced("1") + fenced("$ clverbs rdma\n$ clverbs \\\n  info\noutput", "console"))

    assert_equal([[3, 8], [6, 9]], [true, false].map { Docs::Script.new(both, rdma: _1).marks })
  end

  def test_a_command_that_involves_another_machine_is_not_run
    lines = ["clverbs perftest write_bw node1", "clverbs perftest write_bw", "srun -N 2 clverbs fabric", "rake",
             "mpiexec -n 2 -hosts a,b clverbs fabric", "ssh node1 clverbs info", "gem install clverbs", "ruby a.rb"]

    assert_empty(lines.select { Docs::CommandLine.new(_1).local?([]) })
    assert_equal %w[clverbs info], Docs::CommandLine.new("clverbs info | ssh node1 cat").words
  end

  def test_an_example_may_dial_this_machine_but_look_up_no_name
    TCPServer.open("127.0.0.1", 0) do |server|
      dial = ->(call, host) { faults_of(page(fenced("#{call}(#{host.dump}, #{server.addr[1]})"))) }

      assert_empty dial.call("Socket.tcp", "127.0.0.1").first
      %w[Socket.tcp TCPSocket.new Addrinfo.getaddrinfo RDMA.connect].each do |call|
        # Spelled so that the block is not put off until there is an RDMA device.
        outcome = dial.call(call.sub("RDMA", 'Object.const_get("rdma".upcase)'), "localhost").last
        assert_includes outcome.stderr, "localhost is not an address of this machine"
      end
    end
  end

  def test_the_parser_refuses_a_wrong_option_wherever_clverbs_is_called
    ["clverbs info --lisp", "clverbs inf", "srun -N 2 clverbs fabric --min lots", "A=1 exe/clverbs record --trase a.rb",
     "mpiexec sh -c 'clverbs fabric -z; exit'", "true && clverbs perftest send_bw -c XRC"].each do |line|
      refute_empty Docs::CommandLine.new(line).refusals, line
    end
    assert_empty Docs::CommandLine.new("gem install clverbs --local # clverbs is a gem").refusals
  end

  def test_a_link_must_lead_to_a_file_and_a_heading
    page("# The `other` page, too\n## Twice\n## Twice\n#{fenced("# Comment")}", "other.md")
    good = %w[other.md other.md#the-other-page-too other.md#twice-1 #here . https://example.invalid/]
    bad = %w[none.md other.md#twice-2 other.md#comment #there none.md#here]

    assert_equal bad, page("# Here\n`a[0](1)` #{(good + bad).map { "[link](#{_1})" }.join(" ")}").broken_links
  end

  private

  def fenced(code, language = "ruby") = "```#{language}\n#{code}\n```\n"
  def page(text, name = "page.md") = Docs::Page.new(File.join(@folder, name).tap { File.write(_1, text) })
end
