# frozen_string_literal: true

require "verbs/connection_case"

# Tests of how connections end, which hold on every transport.
module ConnectionEndings
  LONG = ConnectionCase::LONG
  PIECE = ConnectionCase::PIECE
  PEER = <<~RUBY
    connection = RDMA.connect(ARGV[0], Integer(ARGV[1]))
    connection.send("last words")
    puts "sent"
    sleep
  RUBY

  def test_a_port_where_nobody_listens_refuses
    listener = listen
    port = listener.port
    listener.close

    assert_error(RDMA::ConnectionError, host, port, /listen/) { RDMA.connect(host, port) }
  end

  def test_messages_sent_before_a_close_are_read_before_the_error
    %w[one two].each { |message| client.send(message) }
    client.close

    assert_equal %w[one two], Array.new(2) { server.recv(timeout: LONG) }
    2.times { assert_error(RDMA::DisconnectedError, host) { server.recv(timeout: LONG) } }
    assert_raises(RDMA::DisconnectedError) { server.send("anyone?", timeout: LONG) }
  end

  def test_a_close_ends_the_peers_waiting_send_and_receive
    connect
    waiters = [blocked { server.recv }, blocked { server.send("x" * 12 * PIECE) }]
    client.close

    waiters.each { |waiter| assert_raises(RDMA::DisconnectedError) { finished waiter } }
  end

  def test_a_killed_peer_ends_a_waiting_receive
    listener = listen

    with_peer(PEER, host, listener.port) do |peer|
      connection = closing(listener.accept(timeout: 3 * LONG))
      assert_equal ["last words", "sent\n"], [connection.recv(timeout: LONG), peer.gets]
      waiter = blocked { connection.recv }
      kill peer

      assert_raises(RDMA::DisconnectedError) { finished waiter }
    end
  end

  def test_closed_connections_leave_nothing
    listener = listen
    connect(listener).each(&:close)

    assert_no_leak do
      5.times do |round|
        connect listener
        assert_carries "hello"
        [client, server].rotate(round).each(&:close)
      end
    end
  end
end
