# frozen_string_literal: true

require "verbs/verbs_case"

# What goes wrong on the wire or in the kernel ends in an error that names the cause.
class VerbsFailuresTest < VerbsCase
  MEMLOCK = 512 * 1024

  # Root ignores the limit for as long as it has CAP_IPC_LOCK.
  WITH_LOW_MEMLOCK = [*(%w[setpriv --bounding-set=-ipc_lock] if Process.euid.zero?),
                      "prlimit", "--memlock=#{MEMLOCK}"].freeze

  PEER = <<~RUBY
    context = RDMA.open
    pd = context.alloc_pd
    qp = pd.create_qp(:rc, cq: context.create_cq(4))
    qp.connect(JSON.parse(ARGV.first))
    memory = pd.reg_mr(5, access: %i[remote_read]).write("alive")
    puts JSON.generate([qp.endpoint, memory.remote])
    sleep
  RUBY

  def test_a_region_allows_no_remote_access_unless_asked
    secret = region("a secret")
    local = region(8)

    [[:post_write], [:post_read], [:post_fetch_add, 1], [:post_compare_swap, 0, 1]].each do |post, *operands|
      pair
      sender.public_send(post, local, secret.remote, *operands)

      assert_fails_with(:rem_access_err, /access/) { sent }
      assert_equal ["a secret", blank(8)], [secret.read, local.read]
    end
  end

  def test_leave_to_read_is_not_leave_to_write
    table = region("kept", access: %i[remote_read])
    local = region(4)
    sender.post_read(local, table.remote)
    sender.post_write("lost", table.remote)
    sent

    assert_fails_with(:rem_access_err) { sent }
    assert_equal %w[kept kept], [local.read, table.read]
  end

  def test_a_wrong_key_fails_the_request_and_flushes_those_behind_it
    target = exposed(1)
    wrong = target.remote.to_h.merge(rkey: target.rkey ^ 1)
    sender.post([RDMA::WorkRequest.write("x", wrong, id: 1, signaled: false),
                 RDMA::WorkRequest.write("y", target.remote, id: 2)])

    assert_fields assert_fails_with(:rem_access_err, /key/) { sent }.completion, id: 1, opcode: :write
    assert_fields assert_fails_with(:wr_flush_err, /earlier|error state/) { sent }.completion, id: 2
    assert_fields sender, state: :error
    assert_equal "\0", target.read
  end

  def test_a_remote_that_overstates_its_size_is_stopped_by_the_peer
    target = exposed(4)
    sender.post_write("too long", target.remote.to_h.merge(size: 8))

    assert_fails_with(:rem_access_err) { sent }
  end

  def test_a_closed_region_is_out_of_the_peers_reach
    target = exposed(1)
    remote = target.remote
    target.close
    sender.post_write("x", remote)

    assert_fails_with(:rem_access_err) { sent }
  end

  def test_a_message_longer_than_the_receive_fails_both_ends_and_spills_nothing
    inbox = region("........")
    receiver.post_recv(inbox.slice(0, 4))
    sender.post_send("too long")

    assert_error(RDMA::CompletionError, /longer|too (small|short)/) { received }
    assert_raises(RDMA::CompletionError) { sent }
    assert_equal "....", inbox.read(offset: 4)
  end

  def test_a_send_that_may_not_wait_for_a_receive_says_so
    pair connect: { rnr_retry: 0 }
    sender.post_send("x")

    assert_fails_with(:rnr_retry_exc_err, /receive/) { sent }
  end

  def test_a_full_send_queue_has_room_again_once_it_is_polled
    pair max_send_wr: 4
    room = sender.capabilities.fetch(:max_send_wr)
    target = exposed(1)
    room.times { sender.post_write("x", target.remote) }

    assert_error(RDMA::QueueFullError, room, /poll/i) { sender.post_write("y", target.remote) }
    sender_cq.take(room, timeout: LONG)
    sender.post_write("z", target.remote)
    sent
    assert_equal "z", target.read
  end

  def test_a_queue_full_of_unsignalled_requests_says_so
    target = exposed(1)
    sender.capabilities.fetch(:max_send_wr).times { sender.post_write("x", target.remote, signaled: false) }

    assert_error(RDMA::QueueFullError, /signal/) { sender.post_write("x", target.remote) }
  end

  def test_a_full_receive_queue_refuses_more
    room = receiver.capabilities.fetch(:max_recv_wr)
    room.times { receiver.post_recv(nil) }

    assert_error(RDMA::QueueFullError, room, /receive|recv/) { receiver.post_recv(nil) }
  end

  def test_a_killed_peer_ends_in_an_error
    qp = pd.create_qp(:rc, cq: sender_cq)
    local = region(5)

    with_peer(PEER, qp.endpoint.to_json) do |peer|
      endpoint, remote = JSON.parse(peer.gets)
      qp.connect(endpoint)
      qp.post_read(local, remote)
      sent
      assert_equal "alive", local.read

      kill peer
      qp.post_read(local, remote)
      assert_fails_with(:retry_exc_err, /peer/) { sent }
    end
  end

  isolated "the memlock limit is named when it is reached, and garbage does not count", launcher: WITH_LOW_MEMLOCK do
    assert_error(RDMA::RegistrationError, /#{MIB}|1 MiB/o, /#{MEMLOCK}|512 KiB/o, /ulimit -l/) { pd.reg_mr(MIB) }

    8.times { out_of_reach { pd.reg_mr(MEMLOCK / 3) } }
    assert_equal("works", delivery { sender.post_send("works") })
  end
end
