# frozen_string_literal: true

require "test_helper"
require "json"

# The base of the tests that need an RDMA device. `rake test:rdma` finds or makes one.
class VerbsCase < ClverbsTest
  # Seconds. What must happen gets LONG, which is enough for emulation on a loaded host. What must not gets BRIEF.
  LONG = 20
  BRIEF = 0.1

  ALL_ACCESS = %i[local_write remote_write remote_read remote_atomic].freeze

  def before_setup
    super
    missing "an active RDMA device" unless RDMA.devices.any?(&:active?)
  end

  def after_teardown
    @threads&.each(&:kill)
    @to_close&.reverse_each(&:close)
    super
  end

  private

  # Has +resource+ closed when the test ends.
  def closing(resource) = resource.tap { (@to_close ||= []) << resource }

  def rdma = @rdma ||= closing(RDMA.open)
  def pd = @pd ||= rdma.alloc_pd

  # Two connected queue pairs. Each has its own completion queue, so the order of completions is certain.
  def sender = (@pair ||= pair).first
  def receiver = (@pair ||= pair).last
  def sender_cq = @sender_cq ||= rdma.create_cq(64)
  def receiver_cq = @receiver_cq ||= rdma.create_cq(64)

  # Makes a new sender and receiver.
  def pair(type = :rc, connect: {}, **options)
    @pair = [sender_cq, receiver_cq].map { |cq| pd.create_qp(type, cq:, **options) }
    link(*@pair, **connect)
  end

  # For sends that are to wait for a receive, which on Soft-RoCE uses up any lower count of retries.
  def patient_pair = pair(connect: { retry_cnt: 7 })

  def link(one, other, **options)
    one.connect(other.endpoint, **options)
    other.connect(one.endpoint, **options)
    [one, other]
  end

  # The next completion of either side.
  def sent = sender_cq.wait(timeout: LONG)
  def received = receiver_cq.wait(timeout: LONG)

  # A region that holds a String, or so many zeros.
  def region(contents, **options)
    contents.is_a?(String) ? pd.reg_mr(contents.bytesize, **options).write(contents) : pd.reg_mr(contents, **options)
  end

  # All that are open, with those that earlier tests left to the collector.
  def regions = ObjectSpace.each_object(RDMA::MemoryRegion).reject(&:closed?)

  def exposed(contents) = region(contents, access: ALL_ACCESS)
  def words(*values) = values.pack("Q*")

  # What arrives at the receiver when the block sends.
  def delivery(room = 64)
    inbox = region(room)
    receiver.post_recv(inbox)
    yield
    inbox.read(received.byte_len)
  end

  # Its error, if any, is raised by #finished.
  def in_background
    thread = Thread.new do
      Thread.current.report_on_exception = false
      yield
    end
    (@threads ||= []) << thread
    thread
  end

  # A thread that has gone to sleep in the block.
  def blocked(&)
    in_background(&).tap do |thread|
      assert_nil thread.join(BRIEF), "it did not wait"
      assert_eventually("going to sleep") { thread.status == "sleep" }
    end
  end

  def finished(thread) = thread.join(LONG) ? thread.value : flunk("the thread is still waiting")

  def assert_fields(object, **expected)
    assert_equal(expected, expected.to_h { |name, _| [name, object.public_send(name)] })
  end

  def assert_includes_pairs(hash, **expected)
    assert_equal expected, hash.slice(*expected.keys)
  end

  # The block raises a CompletionError whose message names the status, and +mentions+.
  def assert_fails_with(status, *mentions, &)
    assert_error(RDMA::CompletionError, /#{status}/i, *mentions, &).tap { |error| assert_equal status, error.status }
  end

  def assert_silent_queue(cq)
    assert_raises(RDMA::TimeoutError) { cq.wait(timeout: BRIEF) }
  end

  def pinned_kib = File.read("/proc/self/status")[/^VmPin:\s*(\d+)/, 1].to_i

  # What the kernel sees this process hold. It maps each queue from the device's file.
  def holdings
    { files: Dir.children("/proc/self/fd").size, pinned_kib:,
      queues: File.foreach("/proc/self/maps").grep(/uverbs|infiniband/).size }
  end

  # The collector is kept from tidying up after the block.
  def assert_no_leak
    GC.start
    GC.disable
    before = holdings
    yield
    assert_empty holdings.select { |name, count| count > before[name] }, "before: #{before}"
  ensure
    GC.enable
  end

  # Runs a script in a process of its own, and yields a pipe to it.
  def with_peer(script, *arguments)
    command = [RbConfig.ruby, "-I#{Subprocess::ROOT}/lib", "-rclverbs", "-rjson", "-e", "$stdout.sync = true"]
    IO.popen([*command, "-e", script, *arguments.map(&:to_s)], "r+") do |peer|
      yield peer
    ensure
      Process.kill(:KILL, peer.pid)
    end
  end

  # The first thread may be a zombie while another still has the process's files open.
  def kill(peer)
    Process.kill(:KILL, peer.pid)
    assert_eventually("the peer's death") { File.read("/proc/#{peer.pid}/status").match?(/^State:\tZ.*^Threads:\t1$/m) }
  end
end
