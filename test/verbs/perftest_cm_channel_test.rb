# frozen_string_literal: true

require "verbs/connection_case"

# perftest's control connection over RDMA, with a client that the test plays.
class PerftestCmChannelTest < ConnectionCase
  def test_a_key_is_answered_in_the_layout_of_the_peers_version
    { "6.28" => 56, "6.29" => 64 }.each do |version, size|
      greeted(version) { |client| assert_equal size, exchange(client, "\0" * size).bytesize }
    end
  end

  def test_a_message_of_another_length_is_refused
    { ["6.28", 64] => "64 bytes instead of the 56 of a key", ["6.29", 56] => "56 bytes instead of the 64 of a key",
      ["6.29", 0] => "empty message" }.each do |(version, size), complaint|
      greeted(version) do |client, server|
        client.send("\0" * size, timeout: LONG)

        assert_error(RDMA::Perftest::Error, complaint) { finished server }
      end
    end
  end

  private

  def exchange(client, message) = client.send(message, timeout: LONG).then { client.recv(timeout: LONG) }

  # Yields a connection on which the first key is due, and the server's thread.
  def greeted(version)
    ports = Queue.new
    options = { rdma_cm: true, bind: host, port: 0, size: 64, on_listen: ports.method(:push) }
    server = in_background { RDMA::Perftest.run(:write_bw, **options) }
    assert_eventually("the server's listening") { server.join(0) || !ports.empty? }
    RDMA.connect(host, ports.pop, timeout: LONG) do |client|
      [[version].pack("a16"), [4096].pack("N"), [64].pack("N"), "3\0"].each { |message| exchange(client, message) }
      yield client, server
    end
  end
end
