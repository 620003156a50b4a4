# frozen_string_literal: true

require "verbs/verbs_case"

class VerbsBatchesTest < VerbsCase
  Request = RDMA::WorkRequest

  def test_a_batch_mixes_every_operation_and_keeps_their_order
    word = exposed(8)
    results = region(24)
    batch = [
      Request.write(words(40), word.remote, id: 1),
      Request.fetch_add(results.slice(0, 8), word.remote, 2, id: 2),
      Request.compare_swap(results.slice(8, 8), word.remote, 42, 7, id: 3, fence: true),
      Request.read(results.slice(16, 8), word.remote, id: 4, fence: true),
      Request.send(results, id: 5, fence: true)
    ]

    assert_equal(words(40, 42, 7), delivery { sender.post(batch) })
    assert_equal({ 1 => :write, 2 => :fetch_add, 3 => :compare_swap, 4 => :read, 5 => :send },
                 sender_cq.take(5, timeout: LONG).to_h { |completion| [completion.id, completion.opcode] })
  end

  def test_a_batch_that_fills_the_queue_is_posted_again_and_again
    counter = exposed(8)
    old = region(8)
    batch = Array.new(64) { |i| Request.fetch_add(old, counter.remote, 1, id: i, signaled: i == 63) }

    4.times do
      sender.post(batch)
      assert_fields sent, id: 63
    end
    assert_equal words(256), counter.read
  end

  def test_a_prepared_batch_outlives_its_requests_and_is_drained_without_objects
    counter = exposed(8)
    batch = sender.prepare(Array.new(8) { |i| Request.fetch_add(region(8), counter.remote, 1, signaled: i.odd?) })
    GC.start
    20.times do
      batch.post
      assert_nil sender_cq.drain(4, timeout: LONG)
    end

    assert_equal [8, words(160)], [batch.size, counter.read]
    assert_silent_queue sender_cq
  end

  def test_a_prepared_batch_keeps_its_strings_and_posts_its_receives_first
    inbox = region(4)
    loop_back = pd.create_qp(:rc, cq: sender_cq).then { |qp| qp.connect(qp.endpoint, rnr_retry: 0) }
    batch = loop_back.prepare([Request.send(+"ping"), Request.recv(inbox)])
    GC.start
    batch.post
    sender_cq.drain(2)

    assert_equal "ping", inbox.read
  end

  def test_a_prepared_batch_notices_what_has_been_closed
    source = region(1)
    of_region, of_nothing = [source, "x"].map { |local| sender.prepare(Request.write(local, exposed(1).remote)) }
    source.close
    assert_error(RDMA::ClosedError, "memory region") { of_region.post }
    sender.close
    assert_error(RDMA::ClosedError, "queue pair") { of_nothing.post }
  end

  def test_drain_raises_a_failure_and_keeps_the_successes
    target = exposed(1)
    sender.post([Request.write("x", target.remote, id: 1), Request.write("y", region(1).remote, id: 2)])

    assert_equal 2, assert_fails_with(:rem_access_err) { sender_cq.drain(2, timeout: LONG) }.completion.id
    assert_fields sent, id: 1
    assert_raises(RDMA::TimeoutError) { sender_cq.drain(timeout: BRIEF) }
    assert_error(ArgumentError, /did you mean :timeout/) { sender_cq.drain(1, timout: 1) }
  end

  def test_receives_are_batched_too
    inbox = region(3)
    receiver.post(Array.new(3) { |i| Request.recv(inbox.slice(2 - i, 1)) })
    sender.post(%w[a b c].map { |letter| Request.send(letter) })
    receiver_cq.take(3, timeout: LONG)

    assert_equal "cba", inbox.read
  end

  def test_a_request_keeps_the_string_that_it_was_built_with
    text = +"built"
    request = Request.send(text)
    text.replace("other")

    assert_equal("built", delivery { sender.post([request]) })
  end

  def test_an_empty_batch_posts_nothing
    sender.post([])

    assert_silent_queue sender_cq
  end

  def test_nothing_is_posted_if_one_request_is_refused
    target = exposed(1)
    good = Request.write("x", target.remote)
    doomed = region(1)
    of_closed_region = Request.write(doomed, target.remote)
    doomed.close
    too_many_slices = [target] * (sender.capabilities.fetch(:max_send_sge) + 1)

    assert_raises(TypeError) { sender.post([good, :write]) }
    assert_raises(RDMA::ClosedError) { sender.post([good, of_closed_region]) }
    assert_raises(ArgumentError) { sender.post([good, Request.send(too_many_slices)]) }
    assert_raises(RDMA::QueueFullError) { sender.post([good] * (sender.capabilities.fetch(:max_send_wr) + 1)) }
    assert_silent_queue sender_cq
    assert_equal "\0", target.read
  end
end
