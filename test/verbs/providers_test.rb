# frozen_string_literal: true

require "verbs/verbs_case"

# What the libraries and Ruby take on trust from the extension.
class VerbsProvidersTest < VerbsCase
  PLAN = { size: 8, pace: :stream, iterations: 4, places: 1, stride: 0, tx_depth: 4, rx_depth: 4, post_list: 1,
           cq_mod: 1 }.freeze

  # mlx5's provider copies a small message to its place when the completion is polled, registered or not.
  def test_a_benchmarks_receives_hold_their_region_until_their_queue_is_gone
    [nil, pd.create_srq(4)].each do |srq|
      channel = rdma.create_comp_channel
      qp = pd.create_qp(:rc, send_cq: rdma.create_cq(4, channel:), recv_cq: rdma.create_cq(4, channel:), srq:)
      before = pinned_kib
      sink = region(MIB)
      [hidden("Traffic").start(PLAN, [{ qp:, sink: }]), sink].each(&:close)

      assert_operator pinned_kib, :>=, before + 1024
      [qp, *srq].each(&:close)
      assert_operator pinned_kib, :<=, before
    end
  end

  def test_waits_on_a_queue_that_overflowed_raise_instead_of_hanging
    cq = overflowing_cq

    assert_fields rdma.async_event(timeout: LONG), type: :cq_err
    2.times { assert_error(RDMA::Error, /overflow/) { cq.take(64, timeout: LONG) } }
  end

  def test_polls_alone_notice_a_queue_that_overflowed
    cq = overflowing_cq

    assert_error(RDMA::Error, /overflow/) { assert_eventually("an error") { sleep(BRIEF) && cq.poll && false } }
  end

  def test_an_end_that_has_no_device_yet_refuses_to_connect
    id = closing(rdma && hidden("CmId").open)

    [[:resolve_route, 1], [:connect, 1, 1, 1, ""], [:accept, 1, 1, 1, ""]].each do |call|
      assert_error(ArgumentError, /device/) { id.public_send(*call) }
    end
    refute id.disconnect
  end

  # The Array is large enough to be unmapped when it is emptied.
  def test_a_batch_may_be_emptied_while_its_mistake_is_put_into_words
    list = Array.new(5_000_000, :stranger)
    qp = sender
    watcher = TracePoint.new(:c_call) { |event| list.replace([]) if event.method_id == :to_s }

    assert_error(TypeError, "WorkRequest", "Symbol") { watcher.enable { qp.post(list) } }
    assert_empty list
  end

  def test_a_child_that_is_forked_in_mid_wait_leaves_the_completion_to_its_parent
    parent = Process.pid
    target = exposed(1)
    qp = sender
    previous = trap(:USR1) do
      qp.post_write("x", target.remote, id: 7)
      sleep BRIEF
      Process.wait if fork
    end
    in_background { sleep(BRIEF) && Process.kill(:USR1, parent) }

    assert_fields sent, id: 7
  ensure
    exit! unless Process.pid == parent
    trap(:USR1, previous)
  end

  def test_the_verbs_are_closed_to_other_ractors
    outcome = run_ruby("-W0", "-rclverbs", "-e", <<~RUBY)
      ractor = Ractor.new(RDMA::WorkRequest) { |request| request.recv(nil).class rescue $!.class }
      print ractor.respond_to?(:value) ? ractor.value : ractor.take
    RUBY

    assert_equal "Ractor::UnsafeError", outcome.stdout, outcome.to_s
  end

  private

  # Only a benchmark's requests can do that, since they are not counted.
  def overflowing_cq
    channel = rdma.create_comp_channel
    send_cq, recv_cq = Array.new(2) { rdma.create_cq(2, channel:) }
    peer, qp = link(pd.create_qp(:rc, cq: sender_cq), closing(pd.create_qp(:rc, send_cq:, recv_cq:, max_recv_wr: 32)))
    plan = PLAN.merge(iterations: 32, tx_depth: 1, rx_depth: 32)
    closing(hidden("Traffic").start(plan, [{ qp:, sink: region(8) }]))
    closing(peer).post([RDMA::WorkRequest.send("x")] * 32)
    recv_cq
  end

  def hidden(name) = RDMA.module_eval(name)
end
