# frozen_string_literal: true

require "verbs/connection_case"
require "verbs/connection_endings"

# Connections on iWARP, which has no immediate data, and no waiting for a receive. `rake test:iwarp` makes a device.
class IwarpConnectionsTest < ConnectionCase
  include ConnectionEndings

  def setup = (missing "an iWARP device" unless rdma.device.iwarp?)

  def test_a_port_has_its_interfaces_mac_address_for_a_gid_and_its_ip_address
    gid = rdma.port.default_gid
    mac = File.read("/sys/class/net/#{gid.netdev}/address").strip

    assert_equal [:iwarp, mac.delete(":").ljust(32, "0")], [gid.type, gid.to_s.delete(":")]
    assert_mentions run_command("ip", "address", "show", gid.netdev).stdout, "inet #{rdma.port.ip_address}"
  end

  def test_queue_pairs_do_not_connect_by_their_endpoints
    assert_error(RDMA::UnsupportedError, "iWARP", "RDMA.connect") { pair }
  end

  def test_messages_of_every_size_arrive_whole_both_ways
    [0, 1, 4097, PIECE - 1, PIECE, PIECE + 1, 2 * PIECE, (10 * PIECE) + 7].each do |size|
      assert_carries random.bytes(size), from: server, to: client
      assert_carries random.bytes(size)
    end
  end

  def test_a_sender_waits_for_a_slow_reader_past_the_wrapping_of_its_count
    connect
    messages = Array.new(300) { |i| "message #{i}" }
    sending = in_background { messages.each { |message| client.send(message) } }

    assert_nil sending.join(1)
    assert_equal messages, Array.new(messages.size) { server.recv(timeout: LONG) }
    finished sending
  end

  def test_a_message_whose_send_timed_out_does_not_arrive_in_part
    assert_raises(RDMA::TimeoutError) { client.send("x" * 12 * PIECE, timeout: 5 * BRIEF) }
    assert_raises(RDMA::TimeoutError) { server.recv(timeout: 1.5) }
    assert_carries "next"
  end

  def test_a_write_has_arrived_when_it_returns_and_is_read_back
    data = random.bytes(1 << 20)
    table = server.reg_mr(data.size, access: %i[remote_write remote_read])
    copy = client.reg_mr(data.size, access: :remote_write)
    client.write(client.reg_mr(data.size).write(data), table.remote, timeout: LONG)

    assert_bytes data, table.read
    client.read(copy, table.remote, timeout: LONG)
    assert_bytes data, copy.read
  end

  def test_a_forbidden_write_ends_the_connection
    table = server.reg_mr(4)

    assert_raises(RDMA::DisconnectedError) { client.write(client.reg_mr(4).write("oops"), table.remote, timeout: LONG) }
    assert_equal blank(4), table.read
  end

  def test_atomics_are_refused_by_name
    assert_error(RDMA::UnsupportedError, "atomic") { client.fetch_add(server.reg_mr(8).remote, 1) }
    assert_carries "still here"
  end

  def test_another_program_gets_plain_sends_and_no_long_message
    ["", "hello"].each do |private_data|
      listener = listen
      accepting = in_background { closing(listener.accept(timeout: LONG)) }
      qp = plain_client(listener.port, private_data)
      qp.post_recv(inbox = region(64))
      qp.post_send("ping")
      connection = finished(accepting)

      assert_equal "ping", connection.recv(timeout: LONG)
      assert_error(ArgumentError, "iWARP", PIECE) { connection.send("x" * (PIECE + 1)) }
      connection.send("pong")
      assert_equal "pong", inbox.read(received.byte_len)
    end
  end

  def test_a_connect_that_is_not_accepted_ends_and_the_listener_carries_on
    listener = listen

    assert_raises(RDMA::TimeoutError) { RDMA.connect(host, listener.port, timeout: 3 * BRIEF) }
    connect listener
    assert_carries "at last"
  end

  def test_a_send_after_the_peers_close_is_told_of_it
    client.close
    sleep BRIEF

    assert_raises(RDMA::DisconnectedError) { server.send("anyone?", timeout: LONG) }
  end

  private

  # A queue pair that is connected as another program would do it.
  def plain_client(port, private_data)
    ids, handshakes, deadlines = %i[CmId Handshake Deadline].map { |name| RDMA.const_get(name) }
    qp = pd.create_qp(:rc, send_cq: sender_cq, recv_cq: receiver_cq)
    deadline = deadlines.new(LONG)
    (id = closing(ids.open)).resolve(ids.address(host, port), deadline)
    handshakes.new(id, qp).connect(deadline, private_data)
    qp
  end
end
