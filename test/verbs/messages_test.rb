# frozen_string_literal: true

require "verbs/connection_case"

# What a connection carries: messages and one-sided operations.
class ConnectionMessagesTest < ConnectionCase
  def test_messages_of_every_size_arrive_whole
    [0, 1, 64, 65, 4097, PIECE - 1, PIECE, PIECE + 1, 2 * PIECE, (10 * PIECE) + 7].each do |size|
      assert_carries random.bytes(size)
    end
  end

  def test_a_message_is_binary_and_either_end_may_speak_first
    server.send("héllo")

    assert_equal "héllo".b, client.recv(timeout: LONG)
    assert_carries "reply"
  end

  def test_a_sender_waits_for_a_slow_reader_and_the_order_is_kept
    connect
    messages = Array.new(40) { |i| "message #{i}" }
    sending = blocked { messages.each { |message| client.send(message) } }

    assert_nil sending.join(4), "a slow reader is not a dead one"
    assert_equal messages, Array.new(40) { server.recv(timeout: LONG) }
    finished sending
  end

  def test_one_thread_receives_while_another_sends
    connect
    messages = Array.new(12) { random.bytes(random.rand(2 * PIECE)) }
    in_background { messages.size.times { server.send(server.recv) } }
    echoes = blocked { Array.new(messages.size) { client.recv } }
    messages.each { |message| client.send(message, timeout: LONG) }

    messages.zip(finished(echoes)) { |message, echo| assert_bytes message, echo }
  end

  def test_the_pieces_of_two_threads_messages_do_not_mix
    connect
    %w[a b].each { |letter| in_background { client.send(letter * 3 * PIECE) } }
    arrived = Array.new(2) { server.recv(timeout: LONG) }

    assert_equal [["a", 3 * PIECE], ["b", 3 * PIECE]], arrived.map { |text| [text.squeeze, text.size] }.sort
  end

  def test_a_receive_that_times_out_loses_nothing
    assert_raises(RDMA::TimeoutError) { server.recv(timeout: BRIEF) }
    assert_carries "late"
  end

  def test_a_message_whose_send_timed_out_does_not_arrive_in_part
    assert_raises(RDMA::TimeoutError) { client.send("x" * 12 * PIECE, timeout: 5 * BRIEF) }
    assert_raises(RDMA::TimeoutError) { server.recv(timeout: BRIEF) }
    assert_carries "next"
  end

  def test_a_message_survives_receives_that_time_out_in_its_middle
    connect
    message = random.bytes(10 * PIECE)
    in_background { client.send(message) }
    arrived = nil

    assert_eventually("the message") do
      arrived = server.recv(timeout: 0)
    rescue RDMA::TimeoutError
      false
    end
    assert_bytes message, arrived
  end

  def test_an_interrupt_as_a_receive_finishes_loses_nothing
    %w[one two].each { |message| client.send(message) }
    at_next_piece { Thread.current.raise(Timeout::Error) }

    assert_raises(Timeout::Error) { server.recv(timeout: LONG) }
    assert_equal %w[one two], Array.new(2) { server.recv(timeout: LONG) }
  end

  def test_a_trap_that_costs_a_piece_gives_an_error_and_no_message_with_a_hole
    client.send("x" * 3 * PIECE, timeout: LONG)
    previous = trap(:USR1) { raise IOError }
    at_next_piece { Process.kill(:USR1, Process.pid) && sleep(LONG) }

    assert_raises(IOError) { server.recv(timeout: LONG) }
    assert_error(RDMA::Error, "signal", "closed") { server.recv(timeout: LONG) }
  ensure
    trap(:USR1, previous) if previous
  end

  def test_a_message_above_the_limit_closes_the_connection
    [100, PIECE + 100].each do |max_message|
      connect listen(max_message:)
      assert_carries "x" * max_message
      in_background { client.send("x" * (max_message + 1)) }

      assert_error(RDMA::Error, "max_message", max_message) { server.recv(timeout: LONG) }
      assert_predicate server, :closed?
    end
  end

  def test_a_peers_region_is_written_and_read
    table = server.reg_mr(16, access: %i[remote_write remote_read])
    server.send(table.remote.to_json)
    remote = RDMA::Remote.from(JSON.parse(client.recv(timeout: LONG)))
    local = client.reg_mr(8).write("hello")
    client.write(local.slice(0, 5), remote.slice(2, 5))

    assert_equal "\0\0hello\0", table.read(8)
    client.read(local, remote, timeout: LONG)
    assert_equal "\0\0hello\0", local.read
  end

  def test_atomics_give_the_value_before
    table = server.reg_mr(16, access: %i[remote_atomic])
    word = table.remote.slice(8, 8)

    assert_equal [0, 5], Array.new(2) { client.fetch_add(word, 5) }
    assert_equal([10, 10], [9, 10].map { |expected| client.compare_swap(word, expected, 2**63) })
    assert_equal words(0, 2**63), table.read
  end

  def test_threads_each_get_their_own_result_of_an_atomic
    counter = server.reg_mr(8, access: %i[remote_atomic])
    threads = Array.new(3) { in_background { Array.new(10) { client.fetch_add(counter.remote, 1) } } }

    assert_equal [*0...30], threads.flat_map { |thread| finished(thread) }.sort
  end

  def test_a_refused_argument_leaves_the_connection_usable
    table = server.reg_mr(4, access: %i[remote_write])

    assert_raises(TypeError) { client.send(:hello) }
    assert_raises(RangeError) { client.write(client.reg_mr(5), table.remote) }
    assert_carries "still here"
  end

  def test_a_forbidden_write_names_its_status_and_ends_the_connection
    table = server.reg_mr(4)

    assert_fails_with(:rem_access_err) { client.write(client.reg_mr(4).write("oops"), table.remote) }
    assert_equal blank(4), table.read
    assert_raises(RDMA::DisconnectedError) { client.send("x", timeout: LONG) }
  end

  private

  # Calls the block once, just as the server has taken a completion from its queue.
  def at_next_piece(&action)
    actions = [action]
    server.qp.recv_cq.define_singleton_method(:poll) { |max| super(max).each { actions.pop&.call } }
  end
end
