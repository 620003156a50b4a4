# frozen_string_literal: true

require "verbs/verbs_case"

# Promises 2, 4 and 8: what is posted stays alive, anything closes at any time, and a forked child gets an error.
class VerbsLifetimesTest < VerbsCase
  def test_posted_regions_survive_collection_and_compaction
    patient_pair
    bytes = random.bytes(20_000)
    # With no receive posted, the sends stay in flight.
    out_of_reach do
      sender.post_send(region(bytes[0, 10_000]), signaled: false)
      sender.post([RDMA::WorkRequest.send([region(bytes[10_000, 5000]), region(bytes[15_000..]).slice(0, 5000)])])
    end
    collect_garbage

    assert_bytes bytes, Array.new(2) { delivery(10_000) { nil } }.join
  end

  # magnus would look for each class on first use, where a second thread waits for the first with the GVL held.
  isolated "no class is left for two threads to look up at once" do
    RDMA.const_get(:Context)
    looked_up = []
    Object.define_singleton_method(:const_get) { |name, *rest| super(name, *rest).tap { looked_up << name } }
    sender.prepare([RDMA::WorkRequest.write(region("abcd").slice(0, 4), exposed(4).remote)]).post

    assert_equal :success, sent.status
    assert_empty looked_up.grep(/\ARDMA::/)
  end

  def test_posted_regions_survive_being_closed
    patient_pair
    sources = [region("unsignalled"), region("signalled")]
    sender.post_send(sources.first, signaled: false)
    sender.post_send(sources.last)
    sources.each(&:close)

    assert_equal %w[unsignalled signalled], Array.new(2) { delivery { nil } }
  end

  def test_a_closed_region_goes_when_its_receive_ends
    inbox = exposed(5)
    remote = inbox.remote
    copy = region(5)
    receiver.post_recv(inbox)
    inbox.close
    sender.post_send("hello")
    sender.post_read(copy, remote)
    sender_cq.take(2, timeout: LONG)

    assert_equal "hello", copy.read
    received
    sender.post_read(copy, remote)
    assert_fails_with(:rem_access_err) { sent }
  end

  def test_an_unsignalled_request_lets_go_when_a_later_one_is_polled
    target = exposed(1)
    before = pinned_kib
    source = region(1)
    sender.post_write(source, target.remote, signaled: false)
    sender.post_write("x", target.remote)
    source.close

    assert_operator pinned_kib, :>, before
    sent
    assert_operator pinned_kib, :<=, before
  end

  def test_a_region_that_a_peer_knows_of_stays_until_its_domain_is_closed
    copy = region(5)
    remote = nil
    out_of_reach { remote = exposed("hello").remote.to_h }
    collect_garbage
    sender.post_read(copy, remote)
    sent

    assert_equal "hello", copy.read
    pd.close
    collect_garbage
    sender.post_read(copy, remote)
    assert_fails_with(:rem_access_err) { sent }
  end

  def test_children_keep_their_collected_parents_alive
    out_of_reach do
      context = RDMA.open
      domain = context.alloc_pd
      @sender_cq = @receiver_cq = context.create_cq(8, channel: context.create_comp_channel)
      @pair = Array.new(2) { domain.create_qp(:rc, cq: sender_cq) }
      link sender, receiver
      @slice = domain.reg_mr(16).slice(4, 5)
    end
    collect_garbage
    receiver.post_recv(@slice)
    sender.post_send("hello")
    sender_cq.take(2, timeout: LONG)

    assert_equal "hello", @slice.read
  end

  def test_a_queue_pair_works_after_its_domain_and_the_peers_queue_are_closed
    inbox = region(5)
    receiver.post_recv(inbox)
    [pd, receiver_cq].each(&:close)
    sender.post_send("hello")
    sent

    assert_equal "hello", inbox.read
  end

  def test_resources_close_in_every_order_twice_and_leave_nothing
    assert_no_leak do
      %i[context pd cq qp region].permutation do |order|
        resources = busy_resources
        order.each { |name| 2.times { resources.fetch(name).close } }

        assert resources.values.all?(&:closed?), order.inspect
      end
    end
  end

  def test_all_kinds_close_in_random_orders_while_their_context_stays_open
    pd
    assert_no_leak { 20.times { every_kind.values.shuffle(random:).each(&:close) } }
  end

  def test_the_collector_closes_what_the_script_does_not
    assert_no_leak do
      out_of_reach { 10.times { busy_resources } }
      2.times { GC.start }
    end
  end

  def test_the_block_of_open_closes_the_context_even_if_it_raises
    opened = nil

    assert_raises(IndexError) { RDMA.open { |context| (opened = context) && raise(IndexError) } }
    assert_predicate opened, :closed?
  end

  def test_use_after_close_raises
    uses(every_kind).each do |resource, calls|
      refute_predicate resource, :closed?
      resource.close

      assert_all_raise RDMA::ClosedError, /closed/, calls
      assert_match(/closed/, resource.inspect)
    end
  end

  def test_closing_a_context_closes_all_that_was_made_from_it
    all = uses(every_kind)
    rdma.close

    assert all.keys.all?(&:closed?)
    assert_all_raise RDMA::ClosedError, /closed/, all.values.flatten
  end

  def test_a_copy_of_a_resource_is_refused_or_closes_with_it
    every_kind.each_value do |resource|
      copy = resource.dup
      resource.close
      assert_predicate copy, :closed?
    rescue TypeError
      refute_predicate resource, :closed?
    end
  end

  def test_a_forked_child_gets_an_error_and_takes_nothing_from_its_parent
    all = uses(every_kind)
    inbox = region(5)
    receiver.post_recv(inbox)
    child = fork do
      assert_all_raise RDMA::ForkError, /fork/, [-> { RDMA.open }, -> { RDMA.listen(0) }, *all.values.flatten]
      all.each_key(&:close)
    end

    assert_predicate wait_or_kill(child), :success?
    sender.post_send("hello")
    received
    assert_equal "hello", inbox.read
  end

  def test_a_child_forked_before_first_use_works_and_a_script_may_exit_in_mid_wait
    outcome = run_ruby("-rclverbs", "-e", <<~RUBY)
      def leave_busy
        context = RDMA.open
        pd = context.alloc_pd
        cq = context.create_cq(4)
        qp = pd.create_qp(:rc, cq: cq)
        qp.connect(qp.endpoint)
        qp.post_send(pd.reg_mr(64))
        Thread.new { cq.wait }.join(0.1)
        puts qp.state
      end
      Process.wait(fork { leave_busy })
      leave_busy
    RUBY

    assert_success outcome
    assert_equal ["rts\nrts\n", ""], [outcome.stdout, outcome.stderr]
  end

  private

  def busy_resources
    context = RDMA.open
    pd = context.alloc_pd
    cq = context.create_cq(4)
    qp = pd.create_qp(:rc, cq:)
    region = pd.reg_mr(64)
    qp.post_recv(region)
    { context:, pd:, cq:, qp:, region: }
  end

  def every_kind
    domain = rdma.alloc_pd
    channel = rdma.create_comp_channel
    cq = rdma.create_cq(4, channel:)
    srq = domain.create_srq(4)
    qp = domain.create_qp(:ud, cq:, srq:)
    region = domain.reg_mr(64)
    srq.post_recv(region)
    { domain:, channel:, cq:, srq:, qp:, region:, address: domain.create_ah(qp.endpoint) }
  end

  def uses(resources)
    resources => { domain:, channel:, cq:, srq:, qp:, region:, address: }
    slice = region.slice(0, 8)
    endpoint = qp.endpoint
    {
      address => [-> { qp.post_send("x", to: address) }],
      region => [-> { region.read }, -> { region.write("x") }, -> { slice.read }, -> { srq.post_recv(slice) }],
      qp => [-> { qp.post_send("x") }, -> { qp.query }, -> { qp.reset }, -> { qp.connect(endpoint) }],
      srq => [-> { srq.post_recv(nil) }, -> { srq.limit = 1 }, -> { domain.create_qp(:rc, cq:, srq:) }],
      cq => [-> { cq.poll }, -> { cq.wait }, -> { cq.take(1) }, -> { domain.create_qp(:rc, cq:) }],
      channel => [-> { channel.wait }, -> { rdma.create_cq(4, channel:) }],
      domain => [-> { domain.reg_mr(8) }, -> { domain.create_srq(4) }, -> { domain.create_ah(endpoint) }],
      rdma => [-> { rdma.alloc_pd }, -> { rdma.create_cq(4) }, -> { rdma.async_event }, -> { rdma.async_events }]
    }
  end

  def assert_all_raise(error_class, mention, calls)
    calls.each do |call|
      assert_match mention, assert_raises(error_class, "line #{call.source_location.last}", &call).message
    end
  end
end
