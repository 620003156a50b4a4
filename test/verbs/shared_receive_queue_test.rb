# frozen_string_literal: true

require "verbs/verbs_case"

class VerbsSharedReceiveQueueTest < VerbsCase
  def test_queue_pairs_draw_on_the_same_receives
    inbox = region(2)
    srq.post(Array.new(2) { |i| RDMA::WorkRequest.recv(inbox.slice(i, 1), id: i) })

    %w[a b].each_with_index do |letter, id|
      pair(srq:)
      sender.post_send(letter)

      assert_fields received, id:, qp_num: receiver.qp_num
    end
    assert_equal "ab", inbox.read
  end

  def test_a_shared_receive_scatters
    pair srq: (wide = pd.create_srq(4, max_sge: 2))
    parts = [region(2), region(3)]
    wide.post_recv(parts)
    sender.post_send("hello")
    received

    assert_equal %w[he llo], parts.map(&:read)
  end

  def test_falling_below_the_limit_is_an_event
    pair(srq:)
    4.times { srq.post_recv(nil) }
    srq.limit = 2
    sender.post_send(nil)
    received

    assert_empty rdma.async_events
    2.times { sender.post_send(nil) }
    assert_fields rdma.async_event(timeout: LONG), type: :srq_limit_reached
  end

  def test_a_full_queue_has_room_again_after_a_completion
    pair(srq:)
    srq.max_wr.times { srq.post_recv(nil) }

    assert_error(RDMA::QueueFullError, srq.max_wr) { srq.post_recv(nil) }
    sender.post_send(nil)
    received
    srq.post_recv(nil)
    assert_raises(RDMA::QueueFullError) { srq.post_recv(nil) }
  end

  def test_receives_outlast_the_closing_of_their_queue_and_of_another_user
    other = pair(srq:)
    pair(srq:)
    inbox = region(5)
    srq.post_recv(inbox)
    [*other, srq].each(&:close)
    sender.post_send("hello")
    received

    assert_equal "hello", inbox.read
  end

  def test_receives_go_to_the_shared_queue_and_nothing_else_does
    pair(srq:)

    assert_error([ArgumentError, RDMA::Error], /shared receive queue|srq/i) { receiver.post_recv(nil) }
    assert_error(ArgumentError, /recv|receive/) { srq.post([RDMA::WorkRequest.send("x")]) }
  end

  private

  def srq = @srq ||= pd.create_srq(8)
end
