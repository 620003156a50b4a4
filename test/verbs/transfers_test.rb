# frozen_string_literal: true

require "verbs/verbs_case"

# Each operation of a reliable queue pair, checked by the bytes that arrive.
class VerbsTransfersTest < VerbsCase
  def test_a_whole_script_writes_to_a_peer
    arrived = RDMA.open do |context|
      pd = context.alloc_pd
      cq = context.create_cq(64)
      a, b = Array.new(2) { pd.create_qp(:rc, cq:) }
      a.connect(b.endpoint)
      b.connect(a.endpoint)
      source = pd.reg_mr(4096)
      target = pd.reg_mr(4096, access: %i[local_write remote_write remote_read remote_atomic])
      source.write("hello")
      a.post_write(source.slice(0, 5), target.remote)
      assert_equal "#<RDMA::Completion write success, 5 bytes>", cq.wait(timeout: 5).inspect
      target.read(5)
    end

    assert_equal "hello", arrived
  end

  def test_a_send_fills_the_receive_and_both_ends_complete
    inbox = region("........")
    receiver.post_recv(inbox, id: (2**64) - 1)
    sender.post_send(region("hello"), id: 7)

    assert_fields sent, id: 7, status: :success, success?: true, opcode: :send, qp_num: sender.qp_num
    assert_fields received, id: (2**64) - 1, opcode: :recv, byte_len: 5, imm: nil, qp_num: receiver.qp_num
    assert_equal "hello...", inbox.read
  end

  def test_sends_fill_receives_in_order
    inbox = region(3)
    3.times { |i| receiver.post_recv(inbox.slice(i, 1), id: i) }
    %w[a b c].each { |letter| sender.post_send(region(letter)) }

    assert_equal [0, 1, 2], receiver_cq.take(3, timeout: LONG).map(&:id)
    assert_equal "abc", inbox.read
  end

  def test_a_send_waits_for_the_peer_to_post_a_receive
    patient_pair
    sender.post_send("early")

    assert_raises(RDMA::TimeoutError) { sender_cq.wait(timeout: 1) }
    assert_equal("early", delivery { sent })
  end

  def test_a_write_changes_only_its_bytes_and_the_peer_is_not_told
    target = exposed("........")
    sender.post_write(region("abcdef").slice(1, 3), target.slice(2, 6).remote)

    assert_fields sent, opcode: :write
    assert_equal "..bcd...", target.read
    assert_empty receiver_cq.poll
  end

  def test_a_read_fetches_as_many_bytes_as_the_local_slice_has
    source = exposed("abcdefgh")
    target = region("......")
    sender.post_read(target.slice(1, 3), source.remote.slice(4, 4))

    assert_fields sent, opcode: :read, byte_len: 3
    assert_equal ".efg..", target.read
  end

  def test_transfers_of_many_packets_arrive_whole
    bytes = random.bytes(200_001)
    source = region(bytes)
    middle = exposed(bytes.size)
    back = region(bytes.size)
    sender.post_write(source, middle.remote)
    sender.post_read(back, middle.remote)
    sender_cq.take(2, timeout: LONG)

    assert_bytes bytes, back.read
    assert_bytes bytes, delivery(bytes.size) { sender.post_send(source) }
  end

  def test_fetch_add_gives_the_old_value_and_wraps_at_64_bits
    counters = exposed(words(1, (2**64) - 2, 3))
    old = region(words(9, 9))
    sender.post_fetch_add(old, counters.remote.slice(8, 8), 5)

    assert_fields sent, opcode: :fetch_add
    assert_equal words((2**64) - 2, 9), old.read
    assert_equal words(1, 3, 3), counters.read
  end

  def test_compare_swap_swaps_only_the_expected_value
    lock = exposed(words(10))
    old = region(8)

    [[11, 10, 10], [10, 10, 2**63], [10, 2**63, 2**63]].each do |expected, before, after|
      sender.post_compare_swap(old, lock.remote, expected, 2**63)

      assert_fields sent, opcode: :compare_swap
      assert_equal words(before, after), old.read + lock.read
    end
  end

  def test_immediate_data_comes_with_a_send
    [0, 0x01020304, (2**32) - 1].each do |imm|
      receiver.post_recv(nil)
      sender.post_send(nil, imm:)

      assert_fields received, opcode: :recv, imm:, byte_len: 0
    end
  end

  def test_a_write_with_immediate_data_tells_the_peer
    target = exposed(5)
    receiver.post_recv(nil, id: 3)
    sender.post_write(region("hello"), target.remote, imm: 42)

    assert_fields received, id: 3, opcode: :recv_write_with_imm, imm: 42, byte_len: 5
    assert_equal "hello", target.read
  end

  def test_inline_bytes_are_taken_when_they_are_posted
    patient_pair
    source = region("first")
    sender.post_send(source, inline: true)
    source.write("later")

    assert_equal("first", delivery { sent })
  end

  def test_a_string_is_sent_or_written_without_a_region
    patient_pair
    text = +"héllo"
    target = exposed(6)
    sender.post_write(text, target.remote)
    sender.post_send(text)
    text.replace("gone")

    assert_equal("héllo".b, delivery { sender_cq.take(2, timeout: LONG) })
    assert_equal "héllo".b, target.read
  end

  def test_inline_data_may_be_as_long_as_the_queue_pair_allows_and_no_longer
    limit = sender.capabilities.fetch(:max_inline_data)
    bytes = random.bytes(limit + 1)

    assert_error(RangeError, limit, limit + 1, "max_inline_data") { sender.post_send(bytes) }
    assert_error(RangeError, limit, limit + 1, "max_inline_data") { sender.post_send(region(bytes), inline: true) }
    assert_bytes bytes.chop, delivery(limit) { sender.post_send(bytes.chop) }
  end

  def test_a_send_gathers_and_a_receive_scatters
    letters = region("abcdef")
    head = region("....")
    tail = region(".....")
    receiver.post_recv([head.slice(1, 2), tail])
    sender.post_send([letters.slice(4, 2), region("-"), letters.slice(0, 3)])

    assert_fields received, byte_len: 6
    assert_equal %w[.ef. -abc.], [head.read, tail.read]
  end

  def test_a_write_gathers_and_a_read_scatters
    middle = exposed(5)
    parts = [region(1), region(4)]
    sender.post_write([region("hel"), region("lo")], middle.remote)
    sender.post_read(parts, middle.remote)
    sender_cq.take(2, timeout: LONG)

    assert_equal %w[h ello], parts.map(&:read)
  end

  def test_an_empty_slice_adds_no_bytes
    letters = region("abc")

    assert_equal("bc", delivery { sender.post_send([letters.slice(3, 0), letters.slice(1, 2)]) })
  end

  def test_unsignalled_requests_happen_and_give_no_completion
    target = exposed(3)
    %w[a b c].each_with_index do |letter, i|
      sender.post_write(region(letter), target.remote.slice(i, 1), id: i, signaled: i == 2)
    end

    assert_fields sent, id: 2
    assert_silent_queue sender_cq
    assert_equal "abc", target.read
  end

  def test_a_fenced_send_carries_what_the_read_before_it_fetched
    source = exposed("fetched")
    staging = region(7)
    arrived = delivery do
      sender.post_read(staging, source.remote)
      sender.post_send(staging, fence: true, solicited: true)
    end

    assert_equal "fetched", arrived
  end

  def test_an_unreliable_connection_sends_and_writes
    pair :uc
    target = exposed(7)
    sender.post_write(region("written"), target.remote)

    assert_equal("sent", delivery { sender.post_send("sent") })
    assert_equal "written", target.read
  end

  def test_an_unreliable_connection_refuses_reads_and_atomics
    pair :uc
    word = exposed(8)

    assert_error(ArgumentError, "RC", "read") { sender.post_read(word, word.remote) }
    assert_error(ArgumentError, "RC", "fetch_add") { sender.post_fetch_add(word, word.remote, 1) }
  end
end
