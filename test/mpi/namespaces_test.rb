# frozen_string_literal: true

require_relative "mpi_case"

# Ranks that share no memory, and so talk over TCP as nodes do.
class MPINamespacesTest < MPICase
  NETWORK = "198.51.100"
  OVER_TCP = { "MPIR_CVAR_NOLOCAL" => "1", "UCX_TLS" => "tcp,self" }.freeze

  # The launcher keeps its own sockets to the ranks, so it needs no way into their networks.
  def test_ranks_in_two_network_namespaces
    need_program "ip"
    skip "only root can make network namespaces" unless Process.euid.zero?
    with_two_hosts do |hosts|
      enter = ["sh", "-c", 'exec ip netns exec "$0$PMI_RANK" "$@"', hosts.first.chop]
      env = { **OVER_TCP, "UCX_NET_DEVICES" => "wire" }
      outcome = run_ruby("#{__dir__}/on_ranks.rb", "-n", "/long|everything|disagree/",
                         env:, launcher: [*LAUNCHERS.fetch("mpich"), "-n", "2", *enter])

      assert_success outcome
      assert_equal 2, outcome.stdout.scan(/[1-9] runs, \d+ assertions, 0 failures, 0 errors/).size, outcome.to_s
      hosts.each { |host| assert_operator bytes_sent(host), :>, 10_000_000 }
    end
  end

  # MPICH's own end has a race there, which about one such job in three would lose.
  def test_jobs_over_tcp_end
    env = { **OVER_TCP, "UCX_NET_DEVICES" => "lo" }

    8.times { assert_success run_ranks("mpich", 4, "world.allgather('x' * 1_000_000)", env:) }
  end

  private

  def ip(*words) = run_command("ip", *words).tap { assert_success _1 }.stdout
  def bytes_sent(host) = ip("netns", "exec", host, "cat", "/sys/class/net/wire/statistics/tx_bytes").to_i

  def with_two_hosts
    hosts = Array.new(2) { "clverbs-#{Process.pid}-#{_1}" }
    hosts.each { ip "netns", "add", _1 }
    ip(*%W[link add wire netns #{hosts.first} type veth peer name wire netns #{hosts.last}])
    hosts.each.with_index(1) do |host, number|
      commands = ["addr add #{NETWORK}.#{number}/24 dev wire", "link set wire up", "link set lo up"]
      commands.each { ip "-n", host, *_1.split }
    end
    hosts.each { |host| assert_eventually("a carrier") { ip("-n", host, "link", "show", "wire").include?("state UP") } }
    yield hosts
  ensure
    hosts.each { run_command("ip", "netns", "delete", _1) }
  end
end
