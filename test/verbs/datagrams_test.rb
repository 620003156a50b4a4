# frozen_string_literal: true

require "verbs/verbs_case"

class VerbsDatagramsTest < VerbsCase
  def test_a_datagram_arrives_after_the_header_and_names_its_sender
    pair :ud
    inbox = region(RDMA::GRH_SIZE + 5)
    receiver.post_recv(inbox)
    sender.post_send(region("hello"), imm: 9)

    assert_fields sent, opcode: :send
    assert_fields received, byte_len: 45, src_qp: sender.qp_num, imm: 9
    assert_equal "hello", inbox.read(offset: 40)
  end

  def test_address_handles_reach_several_peers_each_with_its_own_qkey
    pair :ud
    inboxes = [1, 2].map do |qkey|
      peer = pd.create_qp(:ud, cq: receiver_cq, qkey:)
      inbox = region(RDMA::GRH_SIZE + 4)
      closing(peer).post_recv(inbox)
      sender.post_send("to #{qkey}", to: pd.create_ah(JSON.parse(peer.endpoint.to_json)))
      inbox
    end
    receiver_cq.take(2, timeout: LONG)

    assert_equal(["to 1", "to 2"], inboxes.map { |inbox| inbox.read(offset: RDMA::GRH_SIZE) })
  end

  def test_an_unconnected_queue_pair_sends_only_to_an_address_handle
    pair :ud
    loner = pd.create_qp(:ud, cq: sender_cq)
    address = pd.create_ah(receiver.endpoint, sl: 0, hop_limit: 1)

    assert_error(ArgumentError, "to:") { loner.post_send("lost") }
    assert_equal "found", delivery { loner.post_send("found", to: address) }[RDMA::GRH_SIZE..]
  end

  def test_an_address_handle_may_be_closed_once_its_send_is_posted
    pair :ud
    address = pd.create_ah(receiver.endpoint)
    arrived = delivery do
      sender.post_send("hello", to: address)
      address.close
    end

    assert_equal "hello", arrived[RDMA::GRH_SIZE..]
    assert_raises(RDMA::ClosedError) { sender.post_send("again", to: address) }
  end

  def test_a_datagram_fits_one_mtu
    mtu = sender.query.fetch(:path_mtu)
    bytes = random.bytes(mtu + 1)
    pair :ud

    assert_error(RangeError, mtu, mtu + 1) { sender.post_send(region(bytes)) }
    assert_bytes bytes.chop, delivery(2 * mtu) { sender.post_send(region(bytes.chop)) }[RDMA::GRH_SIZE..]
  end

  def test_datagrams_have_no_one_sided_operations_and_connections_no_address_handles
    word = exposed(8)
    connected = sender
    pair :ud

    assert_error(ArgumentError, /UD/i, /write/) { sender.post_write(word, word.remote) }
    assert_error(ArgumentError, /UD/i) { connected.post_send("x", to: pd.create_ah(receiver.endpoint)) }
  end
end
