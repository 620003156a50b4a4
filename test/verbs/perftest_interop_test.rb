# frozen_string_literal: true

require "verbs/perftest_command_case"

# `clverbs perftest` with the stock programs, as their client and as their server.
class PerftestInteropTest < PerftestCommandCase
  ITERATIONS = 20

  # Below the range that the kernel hands out, and each used once.
  PORTS = Queue.new(18_600..18_999)

  Pair = Struct.new(:server, :client)

  def setup
    missing "perftest" unless ENV.fetch("PATH").split(":").any? { |folder| File.executable?("#{folder}/ib_write_bw") }
    port = rdma.device.ports.find(&:active?)
    @path = ["-d", rdma.device.name, "-i", port.number]
    @gid = ["-x", port.default_gid.index]
  end

  { send_bw: 65_536, write_bw: 65_536, read_bw: 65_536, atomic_bw: 8,
    send_lat: 2, write_lat: 2, read_lat: 2, atomic_lat: 8 }.each do |test, size|
    define_method("test_#{test}_in_both_roles") do
      ours_serving, stock_serving = both_roles(test, "-n", ITERATIONS)

      assert_reports test, [ours_serving, stock_serving], [size], [ITERATIONS]
      assert_equal layout(stock_serving.server), layout(ours_serving.server)
      assert_equal layout(ours_serving.client), layout(stock_serving.client)
    end

    define_method("test_#{test}_in_both_roles_with_rdma_cm") do
      pairs = both_roles(test, "-R", "-n", ITERATIONS, address: host)

      assert_reports test, pairs, [size], [ITERATIONS]
      pairs.flat_map(&:to_a).each { |ending| assert_match(/rdma_cm QPs\s+: ON/, ending.stdout) }
    end
  end

  def test_datagrams
    %i[send_bw send_lat].each do |test|
      assert_reports test, both_roles(test, "-c", "UD", "-s", "1K", "-n", ITERATIONS), [1024], [ITERATIONS]
    end
  end

  def test_several_queue_pairs
    assert_reports :write_bw, both_roles(:write_bw, "-q", 3, "-s", "4K", "-n", ITERATIONS), [4096], [3 * ITERATIONS]
  end

  def test_both_directions
    %i[write_bw send_bw].each do |test|
      assert_reports test, both_roles(test, "-b", "-s", "4K", "-n", ITERATIONS), [4096], [ITERATIONS]
    end
  end

  def test_every_size
    sizes = (1..23).map { |exponent| 2**exponent }
    ours_serving, stock_serving = both_roles(:write_bw, "-a", "-n", 5)

    # A client tells its server of the last size only.
    [ours_serving, stock_serving].each do |pair|
      assert_equal [sizes, [5] * sizes.size], [pair.client.sizes, pair.client.iterations]
      assert_equal [[sizes.last], [5]], [pair.server.sizes, pair.server.iterations]
    end
  end

  def test_a_duration
    both_roles(:write_bw, "-D", 1, "-s", "4K").each do |pair|
      assert_operator pair.client.iterations.first, :>, ITERATIONS
      assert_reports :write_bw, [pair], [4096], pair.client.iterations
    end
  end

  private

  # A Pair with our server, and one with theirs. The two run side by side, as most of their time goes in sleeping and
  # in perftest's calibration of its clock.
  def both_roles(test, *flags, address: "127.0.0.1")
    arguments = [test, "-F", *@path, *(@gid unless flags.include?("-R")), *flags]
    threads = [%i[perftest stock], %i[stock perftest]].map do |server, client|
      in_background { run_pair(server, client, arguments, address) }
    end
    threads.map(&:value)
  end

  def run_pair(server, client, arguments, address)
    port = PORTS.pop
    serving = in_background { send(server, *arguments, "-p", port) }
    assert_eventually("the server's listening") { !serving.alive? || listening?(port, arguments.include?("-R")) }
    flunk "the server ended early: #{serving.value}" unless serving.alive?
    pair = Pair.new(nil, send(client, *arguments, "-p", port, address))
    pair.server = serving.join(LONG)&.value

    assert_equal [0, 0], pair.map { _1&.status }, "#{server} server: #{pair.server}\n#{client} client: #{pair.client}"
    pair
  end

  def stock(test, *arguments)
    outcome = run_command("ib_#{test}", *arguments.map(&:to_s))
    Ending.new(outcome.status&.exitstatus, outcome.stdout, outcome.stderr)
  end

  # A server accepts once, so connecting to find out would use it up.
  def listening?(port, rdma_cm)
    return run_command("rdma", "resource", "show", "cm_id").stdout.match?(/LISTEN .*:#{port}\b/) if rdma_cm

    Dir["/proc/net/tcp{,6}"].any? { |table| File.read(table).match?(/:#{format("%04X", port)} 0+:0000 0A /) }
  end

  def assert_reports(test, pairs, sizes, iterations)
    served = %i[read_lat atomic_lat].include?(test) ? [[], []] : [sizes, iterations]
    pairs.each do |pair|
      assert_equal [sizes, iterations], [pair.client.sizes, pair.client.iterations], pair.client.to_s
      assert_equal served, [pair.server.sizes, pair.server.iterations], pair.server.to_s
    end
  end

  # An end's output, less what differs between runs, and between perftest's builds. On a device that is not in its
  # list, perftest also sends nothing inline, and may begin with a rule.
  def layout(ending)
    lines = ending.stdout.lines.grep_v(/WARNING|PCIe|ibv_wr/).drop_while { _1.start_with?("---") }
    lines.map do |line|
      next line.split.size if line.match?(/\A \d/)

      line.gsub(/(QPN|PSN|RKey|VAddr|inline data :) \w+/, '\1').gsub("MiB/", "MB/")
    end
  end
end
