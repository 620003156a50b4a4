# frozen_string_literal: true

require "verbs/verbs_case"
require "ipaddr"

# Making, connecting, modifying and resetting queue pairs.
class VerbsQueuePairsTest < VerbsCase
  def test_a_new_queue_pair_takes_receives_and_is_ready_to_send_once_connected
    a, b = unconnected
    inbox = region(5)
    b.post_recv(inbox)

    assert_fields a, type: :rc, state: :init
    assert_error(RDMA::Error, /connect/i) { a.post_send("early") }
    link a, b
    assert_fields a, state: :rts
    a.post_send("hello")
    received
    assert_equal "hello", inbox.read
  end

  def test_capabilities_are_at_least_what_was_asked
    asked = { max_send_wr: 100, max_recv_wr: 200, max_send_sge: 6, max_recv_sge: 7, max_inline_data: 128 }
    given = pd.create_qp(:rc, cq: sender_cq, **asked).capabilities

    assert_equal asked.keys.sort, given.keys.sort
    asked.each { |name, least| assert_operator given[name], :>=, least, name }
  end

  def test_connect_has_the_documented_defaults
    attributes = sender.query

    assert_includes_pairs attributes, qp_state: :rts, dest_qp_num: receiver.qp_num,
                                      timeout: 14, retry_cnt: 6, min_rnr_timer: 12, rnr_retry: 7
    assert_equal receiver.query.fetch(:rq_psn), attributes.fetch(:sq_psn)
  end

  def test_each_choice_of_connect_can_be_overridden
    retries = { timeout: 18, retry_cnt: 3, min_rnr_timer: 5, rnr_retry: 6, max_rd_atomic: 2 }
    path = { traffic_class: 32, flow_label: 77, hop_limit: 9 }
    pair connect: { mtu: 512, grh: true, **retries, **path }
    bytes = random.bytes(5000)

    assert_includes_pairs sender.query, path_mtu: 512, **retries
    # On RoCE, the kernel takes the hop limit from its route.
    assert_includes_pairs sender.query.fetch(:ah_attr), **path.except(:hop_limit)
    assert_bytes bytes, delivery(5000) { sender.post_send(region(bytes)) }
  end

  def test_a_gid_index_chooses_that_entry_of_the_kernels_table
    a, b = unconnected
    port = a.query.fetch(:port_num)
    gid = File.read("/sys/class/infiniband/#{rdma.device.name}/ports/#{port}/gids/0").chomp
    a.connect(b.endpoint(gid_index: 0), gid_index: 0, grh: true)

    assert_equal IPAddr.new(gid), IPAddr.new(b.endpoint(gid_index: 0).fetch(:gid))
    assert_equal 0, a.query.dig(:ah_attr, :sgid_index)
    assert_equal IPAddr.new(gid), IPAddr.new(a.query.dig(:ah_attr, :dgid))
  end

  def test_endpoints_and_remotes_survive_json
    a, b = unconnected
    a.connect(JSON.parse(b.endpoint.to_json))
    b.connect(JSON.parse(a.endpoint.to_json, symbolize_names: true))
    target = exposed(4)
    hash = JSON.parse({ table: target.remote }.to_json).fetch("table")
    a.post_write("ab", hash)
    a.post_write("cd", RDMA::Remote.from(hash).slice(2, 2))
    sender_cq.take(2, timeout: LONG)

    assert_equal({ "address" => target.address, "size" => 4, "rkey" => target.rkey }, hash)
    assert_equal "abcd", target.read
  end

  def test_an_expert_connects_with_modify_alone
    model = sender.query
    qp = pd.create_qp(:rc, cq: sender_cq)
    qp.modify(qp_state: :rtr, dest_qp_num: qp.qp_num, rq_psn: 5, max_dest_rd_atomic: 1, min_rnr_timer: 12,
              **model.slice(:ah_attr, :path_mtu))
    assert_fields qp, state: :rtr
    qp.modify(qp_state: :rts, sq_psn: 5, timeout: 14, retry_cnt: 7, rnr_retry: 7, max_rd_atomic: 1)
    target = exposed(5)
    qp.post_write("hello", target.remote)
    sent

    assert_equal "hello", target.read
  end

  def test_access_flags_are_symbols
    receiver.modify(qp_access_flags: %i[remote_read])

    assert_equal %i[remote_read], receiver.query.fetch(:qp_access_flags)
  end

  def test_an_impossible_transition_is_refused_and_changes_nothing
    qp, = unconnected

    assert_error(RDMA::Error, "ibv_modify_qp", /init/i, /rts/i) { qp.modify(qp_state: :rts) }
    assert_fields qp, state: :init
  end

  def test_connecting_twice_suggests_a_reset
    assert_error(RDMA::Error, /reset/i) { sender.connect(receiver.endpoint) }
    assert_equal("still", delivery { sender.post_send("still") })
  end

  def test_reset_drops_requests_and_allows_a_new_connection
    dropped = region(5)
    receiver.capabilities.fetch(:max_recv_wr).times { receiver.post_recv(dropped) }
    [sender, receiver].each(&:reset)

    assert_fields receiver, state: :init
    link sender, receiver
    assert_equal("fresh", delivery { sender.post_send("fresh") })
    assert_equal blank(5), dropped.read
  end

  def test_reset_recovers_from_an_error
    sender.post_write("x", region(1).remote)
    assert_fails_with(:rem_access_err) { sent }
    [sender, receiver].each(&:reset)
    link sender, receiver

    assert_equal("again", delivery { sender.post_send("again") })
  end

  private

  def unconnected = [sender_cq, receiver_cq].map { |cq| pd.create_qp(:rc, cq:) }
end
