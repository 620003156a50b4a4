# frozen_string_literal: true

require "verbs/connection_case"
require "verbs/connection_endings"

# How connections begin and end.
class ConnectionsTest < ConnectionCase
  include ConnectionEndings

  def test_each_end_knows_the_other
    listener = listen
    connect listener

    assert_equal [host, listener.port], client.remote_address.ip_unpack
    assert_equal client.local_address.ip_unpack, server.remote_address.ip_unpack
    assert_includes_pairs client.qp.query, qp_state: :rts, dest_qp_num: server.qp.qp_num
  end

  def test_the_timeout_is_the_routes
    connect
    routes = [client, server].map { _1.instance_variable_get(:@transport).instance_variable_get(:@id).attributes(:rts) }

    assert_equal(routes.map { _1.fetch(:timeout) }, [client, server].map { _1.qp.query[:timeout] })
  end

  def test_a_listener_with_no_host_takes_clients_on_any_address
    connect closing(RDMA.listen(0))

    assert_carries "hello"
  end

  def test_the_block_of_connect_gives_its_value_and_closes
    listener = listen
    greeting = in_background { closing(listener.accept).send("welcome") }
    connection, message = RDMA.connect(host, listener.port) { |opened| [opened, opened.recv(timeout: LONG)] }

    assert_equal "welcome", message
    assert_predicate connection, :closed?
    assert_error(RDMA::ClosedError, "connection") { connection.send("x") }
    assert_error(RDMA::ClosedError, "connection") { connection.recv }
    finished greeting
  end

  def test_several_clients_are_served_and_outlive_the_listener
    listener = listen
    clients = %w[a b c].map do |name|
      in_background { RDMA.connect(host, listener.port) { |client| client.tap { client.send(name) }.recv } }
    end
    servers = Array.new(3) { closing(listener.accept(timeout: LONG)) }
    listener.close
    servers.each { |server| server.send(server.recv(timeout: LONG).upcase) }

    assert_equal(%w[A B C], clients.map { |client| finished(client) })
  end

  def test_connections_that_share_a_domain_share_its_regions
    counter = exposed(8)
    listener = listen(pd:)
    olds = Array.new(2) do
      connect(listener, pd:)
      assert_same pd, server.pd
      client.fetch_add(counter.remote, 1).tap { [client, server].each(&:close) }
    end

    assert_equal [0, 1], olds
    assert_equal words(2), counter.read
    refute_predicate pd, :closed?
  end

  def test_a_region_of_one_connection_is_out_of_anothers_reach
    listener = listen
    table = connect(listener).last.reg_mr(8, access: ALL_ACCESS)
    connect listener

    assert_fails_with(:rem_access_err) { client.fetch_add(table.remote, 1) }
    assert_equal words(0), table.read
  end

  def test_a_port_in_use_is_named
    port = listen.port

    assert_error(RDMA::Error, port, /in use/) { RDMA.listen(host, port) }
  end

  def test_a_loopback_address_is_explained
    assert_error(RDMA::ConnectionError, "127.0.0.1", /RDMA interface/) { RDMA.connect("127.0.0.1", listen.port) }
  end

  def test_accept_and_connect_time_out_and_the_listener_carries_on
    listener = listen

    assert_raises(RDMA::TimeoutError) { listener.accept(timeout: BRIEF) }
    assert_error(RDMA::TimeoutError, host, listener.port) { RDMA.connect(host, listener.port, timeout: 3 * BRIEF) }
    assert_raises(Timeout::Error) { Timeout.timeout(3 * BRIEF) { RDMA.connect(host, listener.port) } }
    start = now
    connect listener
    assert_operator now - start, :<, RDMA.const_get(:Handshake)::SECONDS, "the clients that gave up were in the way"
    assert_carries "at last"
  end

  def test_a_peer_that_falls_silent_ends_a_waiting_receive_and_a_later_send
    reader, writer = Array.new(2) { connect.tap { client.qp.modify(qp_state: :error) }.last }
    waiters = [in_background { reader.recv }, in_background { sleep(1) && writer.send("anyone?") }]

    waiters.each { |waiter| assert_error(RDMA::DisconnectedError, /stopped answering/) { finished waiter } }
  end

  def test_probes_of_an_idle_peer_are_not_messages
    assert_raises(RDMA::TimeoutError) { server.recv(timeout: 1.5) }
    assert_carries "first", from: server, to: client
  end

  def test_a_forked_child_gets_an_error_and_leaves_the_connection_to_its_parent
    connect
    child = fork do
      assert_raises(RDMA::ForkError) { client.send("from the child") }
      assert_raises(RDMA::ForkError) { server.recv }
      client.close
    end

    assert_predicate wait_or_kill(child), :success?
    assert_carries "from the parent"
  end
end
