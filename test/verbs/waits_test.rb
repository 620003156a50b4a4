# frozen_string_literal: true

require "verbs/connection_case"

# Promises 5 and 7: waits sleep without the GVL and can be interrupted, and threads may share a queue.
class VerbsWaitsTest < ConnectionCase
  # The promise is 100 ms. The rest is for emulation on a loaded machine.
  PROMPT = 2

  # What is waited on, how, and what ends the wait.
  Wait = Struct.new(:resource, :start, :satisfy)

  %i[completion completions channel event message client].each do |kind|
    define_method(:"test_a_wait_for_#{kind}_sleeps_while_other_threads_run") do
      wait = __send__(:"wait_for_#{kind}")
      waiter = blocked(&wait.start)
      # A wait that polled would take a whole core in each of these. The least is free of collections and the like.
      spent = Array.new(3) { cpu_time.then { |before| sleep(0.15).then { cpu_time - before } } }

      assert_operator spent.min, :<, 0.075
      wait.satisfy.call
      assert finished(waiter)
    end

    define_method(:"test_a_wait_for_#{kind}_is_interrupted_and_works_afterwards") do
      wait = __send__(:"wait_for_#{kind}")

      assert_interrupted(Timeout::Error) { Timeout.timeout(BRIEF) { wait.start.call } }
      assert_interrupted(Interrupt) { with_signal(:INT, "DEFAULT", &wait.start) }
      assert blocked(&wait.start).kill.join(PROMPT)
      wait.satisfy.call
      assert finished(in_background(&wait.start))
    end

    define_method(:"test_a_wait_for_#{kind}_ends_when_another_thread_closes") do
      wait = __send__(:"wait_for_#{kind}")
      waiters = Array.new(2) { blocked(&wait.start) }
      wait.resource.close

      waiters.each { |waiter| assert_raises(RDMA::ClosedError) { finished waiter } }
    end
  end

  def test_closing_the_context_ends_the_waits_on_its_queues
    waiters = [wait_for_channel, wait_for_completion].map { |wait| blocked(&wait.start) }
    rdma.close

    waiters.each { |waiter| assert_raises(RDMA::ClosedError) { finished waiter } }
  end

  def test_a_signal_handler_that_returns_does_not_end_a_wait
    wait = wait_for_completion

    assert_predicate with_signal(:USR1, proc { wait.satisfy.call }, &wait.start), :success?
  end

  def test_an_interrupted_take_loses_nothing
    3.times { |id| receiver.post_recv(nil, id:) }
    2.times { sender.post_send(nil) }

    assert_raises(Timeout::Error) { Timeout.timeout(3 * BRIEF) { receiver_cq.take(3) } }
    sender.post_send(nil)
    assert_equal [0, 1, 2], receiver_cq.take(3, timeout: LONG).map(&:id)
  end

  def test_threads_that_share_a_queue_get_each_completion_once
    counter = exposed(8)
    old = region(8 * 100)
    qp = sender
    threads = Array.new(4) do |thread|
      in_background do
        (thread * 25).upto((thread * 25) + 24).map do |id|
          qp.post_fetch_add(old.slice(8 * id, 8), counter.remote, 1, id:)
          sent.id
        end
      end
    end

    assert_equal [*0...100], threads.flat_map { |thread| finished(thread) }.sort
    assert_equal [*0...100], old.read.unpack("Q*").sort
  end

  def test_a_burst_of_completions_wakes_every_waiter
    4.times { |id| receiver.post_recv(nil, id:) }
    waiters = Array.new(4) { blocked { receiver_cq.wait } }
    sender.post([RDMA::WorkRequest.send(nil)] * 4)

    assert_equal [0, 1, 2, 3], waiters.map { |waiter| finished(waiter).id }.sort
  end

  private

  def wait_for_completion
    receiver.post_recv(nil)
    Wait.new(receiver_cq, -> { receiver_cq.wait }, -> { sender.post_send(nil) })
  end

  def wait_for_completions
    2.times { receiver.post_recv(nil) }
    sender.post_send(nil)
    Wait.new(receiver_cq, -> { receiver_cq.take(2) }, -> { sender.post_send(nil) })
  end

  def wait_for_channel
    channel = rdma.create_comp_channel
    @receiver_cq = rdma.create_cq(8, channel:)
    receiver.post_recv(nil)
    Wait.new(channel, -> { channel.wait }, -> { sender.post_send(nil) })
  end

  def wait_for_event
    pair
    Wait.new(rdma, -> { rdma.async_event }, -> { sender.modify(qp_state: :sqd, en_sqd_async_notify: true) })
  end

  def wait_for_message = Wait.new(server, -> { server.recv }, -> { client.send("x") })

  def wait_for_client
    listener = listen
    visit = -> { in_background { closing(RDMA.connect(host, listener.port, timeout: LONG)) } }
    Wait.new(listener, -> { closing(listener.accept) }, visit)
  end

  def cpu_time = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID)

  # The signal arrives while the block runs.
  def with_signal(signal, handler)
    previous = trap(signal, handler)
    in_background { sleep(BRIEF) && Process.kill(signal, Process.pid) }
    yield
  ensure
    trap(signal, previous)
  end

  def assert_interrupted(error_class, &)
    start = now
    assert_raises(error_class, &)
    assert_operator now - start, :<, BRIEF + PROMPT
  end
end
