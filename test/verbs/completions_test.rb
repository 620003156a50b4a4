# frozen_string_literal: true

require "verbs/verbs_case"

# Completion queues, their channels and asynchronous events.
class VerbsCompletionsTest < VerbsCase
  def test_poll_gives_at_once_no_more_than_asked
    assert_empty receiver_cq.poll
    deliver 1, 2, 3

    assert_equal [1, 2], receiver_cq.poll(2).map(&:id)
    assert_equal [3], receiver_cq.poll.map(&:id)
  end

  def test_a_timeout_of_zero_takes_what_is_there
    assert_raises(RDMA::TimeoutError) { receiver_cq.wait(timeout: 0) }
    deliver 1

    assert_includes_pairs receiver_cq.wait(timeout: 0).to_h, id: 1, status: :success, opcode: :recv, byte_len: 0
  end

  def test_a_wait_lasts_as_long_as_its_timeout
    cq = sender_cq
    start = now

    assert_error(RDMA::TimeoutError, "0.3") { cq.wait(timeout: 0.3) }
    assert_operator now - start, :>=, 0.3
  end

  def test_take_loses_nothing_to_a_timeout
    deliver 1, 2

    assert_raises(RDMA::TimeoutError) { receiver_cq.take(3, timeout: BRIEF) }
    deliver 3
    assert_equal [1, 2, 3], receiver_cq.take(3, timeout: LONG).map(&:id)
  end

  def test_take_loses_no_success_to_a_failure
    deliver 1, 2
    receiver.post_recv(nil, id: 3)
    receiver.modify(qp_state: :error)

    assert_fields assert_fails_with(:wr_flush_err) { receiver_cq.take(3, timeout: LONG) }.completion, id: 3
    assert_equal [1, 2], receiver_cq.poll.map(&:id)
  end

  def test_poll_gives_failures_without_raising
    receiver.post_recv(nil, id: 5)
    receiver.modify(qp_state: :error)
    polled = []

    assert_eventually("the flush") { polled.concat(receiver_cq.poll).any? }
    assert_fields polled.first, id: 5, status: :wr_flush_err, success?: false, opcode: :recv, qp_num: receiver.qp_num
  end

  def test_sends_and_receives_complete_on_their_own_queues
    qp = pd.create_qp(:rc, send_cq: sender_cq, recv_cq: receiver_cq)
    qp.connect(qp.endpoint)
    qp.post_recv(nil)
    qp.post_send(nil)

    assert_equal %i[send recv], [sent.opcode, received.opcode]
  end

  def test_a_channel_tells_which_of_its_queues_has_a_completion
    channel = rdma.create_comp_channel
    queues = Array.new(2) { rdma.create_cq(8, channel:) }

    assert_raises(RDMA::TimeoutError) { channel.wait(timeout: BRIEF) }
    [1, 0, 1].each do |id|
      waiter = blocked { channel.wait }
      complete_on queues[id], id

      assert_same queues[id], finished(waiter)
      assert_same queues[id], channel.wait(timeout: 0), "it stays ready until it is polled"
      assert_equal [id], queues[id].poll.map(&:id)
    end
    assert_raises(RDMA::TimeoutError) { channel.wait(timeout: BRIEF) }
  end

  def test_queues_that_share_a_channel_wake_their_own_waiters
    channel = rdma.create_comp_channel
    queues = Array.new(3) { rdma.create_cq(8, channel:) }
    waiters = queues.map { |cq| blocked { cq.wait } }

    [2, 0, 1].each do |id|
      complete_on queues[id], id
      assert_fields finished(waiters[id]), id:
    end
  end

  def test_an_asynchronous_event_names_its_queue_pair
    pair
    assert_empty rdma.async_events
    waiter = blocked { rdma.async_event }
    sender.modify(qp_state: :sqd, en_sqd_async_notify: true)

    assert_fields finished(waiter), type: :sq_drained, qp_num: sender.qp_num
    assert_raises(RDMA::TimeoutError) { rdma.async_event(timeout: BRIEF) }
  end

  def test_an_unread_event_does_not_hold_up_closing
    sender.modify(qp_state: :sqd, en_sqd_async_notify: true)
    sleep BRIEF
    finished(in_background { [sender, sender_cq, rdma].each(&:close) })

    assert_predicate rdma, :closed?
  end

  private

  # Leaves a completion for each id in the receiver's queue.
  def deliver(*ids)
    ids.each do |id|
      receiver.post_recv(nil, id:)
      sender.post_send(nil)
    end
    sender_cq.take(ids.size, timeout: LONG)
    sleep BRIEF
  end

  def complete_on(cq, id)
    qp = closing(pd.create_qp(:rc, cq:))
    qp.connect(qp.endpoint)
    qp.post_write("x", closing(exposed(1)).remote, id:)
  end
end
