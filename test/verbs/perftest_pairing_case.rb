# frozen_string_literal: true

require "verbs/perftest_command_case"

# The base of the tests that pair `clverbs perftest` with the stock programs.
class PerftestPairingCase < PerftestCommandCase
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
    assert_eventually("the server's listening") { !serving.alive? || listening?(port, arguments.intersect?(%w[-R -z])) }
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
    lines = ending.stdout.lines.grep_v(/WARNING|PCIe|ibv_wr|NUMA/).drop_while { _1.start_with?("---") }
    lines.map do |line|
      next line.split.size if line.match?(/\A \d/)

      line.gsub(/(QPN|PSN|RKey|VAddr|inline data :) \w+/, '\1').gsub("MiB/", "MB/")
    end
  end
end
