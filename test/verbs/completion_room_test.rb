# frozen_string_literal: true

require "verbs/verbs_case"

# No completion is lost, however many work queues share a completion queue.
class VerbsCompletionRoomTest < VerbsCase
  def test_queue_pairs_share_the_room_and_have_it_again_once_it_is_polled
    qps = sharing_pair(max_send_wr: 64)
    target = exposed(1).remote
    2.times do
      cq.capacity.times { |id| qps[id % 2].post_write("x", target, id:) }

      assert_full { qps.first.post_write("x", target) }
      assert_equal [*0...cq.capacity], cq.take(cq.capacity, timeout: LONG).map(&:id).sort
    end
    assert_empty rdma.async_events
  end

  def test_one_queue_pair_can_fill_both_its_queues_by_default
    qp = link(pd.create_qp(:rc, cq:), pd.create_qp(:rc, cq: receiver_cq)).first
    target = exposed(1).remote
    cq.size.times { qp.post_recv(nil) }
    cq.size.times { qp.post_write("x", target) }

    assert_equal cq.size, cq.take(cq.size, timeout: LONG).size
  end

  def test_unsignalled_requests_have_room_to_fail
    qp = link(pd.create_qp(:rc, cq:, max_send_wr: 64), pd.create_qp(:rc, cq: receiver_cq)).first
    forbidden = RDMA::WorkRequest.write("x", region(1).remote, signaled: false)

    assert_full { qp.post([forbidden] * (cq.capacity + 1)) }
    qp.post([forbidden] * cq.capacity)
    failed = []
    assert_eventually("all failures") { failed.concat(cq.poll).size == cq.capacity }
    assert_equal %i[rem_access_err wr_flush_err], failed.map(&:status).uniq
  end

  def test_a_batch_whose_halves_fit_only_apart_is_refused_whole
    qp = sharing_pair(max_recv_wr: 64).first

    assert_full { qp.post([*receives(cq.capacity), RDMA::WorkRequest.send("x")]) }
    qp.post(receives(cq.capacity))
  end

  def test_a_reset_or_a_close_gives_the_room_back
    %i[reset close].each do |ending|
      one, other = Array.new(2) { pd.create_qp(:rc, cq:, max_recv_wr: 64) }
      one.post(receives(cq.capacity))

      assert_full { other.post_recv(nil) }
      one.public_send(ending)
      other.post(receives(cq.capacity))
      other.close
    end
  end

  def test_a_shared_receive_queue_needs_room_wherever_it_may_complete
    srq = pd.create_srq(64)
    narrow = Array.new(2) { pd.create_qp(:rc, cq:, srq:) }
    closing(pd.create_qp(:rc, cq: receiver_cq, srq:))
    srq.post(receives(cq.capacity))
    narrow.each do |qp|
      assert_full { srq.post_recv(nil) }
      qp.close
    end
    srq.post_recv(nil)

    assert_full { pd.create_qp(:rc, cq:, srq:) }
  end

  # Soft-RoCE is told to complete every send, as EFA is.
  def test_a_device_without_unsignalled_sends_tells_only_of_those_that_ask
    rdma.device.define_singleton_method(:vendor_id) { 0x1d0f }
    pair :ud
    3.times { |id| sender.post_send("x", id:, signaled: id == 1) }
    sender.post_send("x", id: 3)

    assert_equal [1, 3], sender_cq.take(2, timeout: LONG).map(&:id)
    assert_empty sender_cq.poll
  ensure
    rdma.device.singleton_class.remove_method(:vendor_id)
  end

  private

  def cq = @cq ||= rdma.create_cq(4)
  def sharing_pair(**sizes) = link(pd.create_qp(:rc, cq:, **sizes), pd.create_qp(:rc, cq:, **sizes))
  def receives(count) = [RDMA::WorkRequest.recv(nil)] * count
  def assert_full(&) = assert_error(RDMA::QueueFullError, "completion queue", cq.capacity, /poll/i, &)
end
