# frozen_string_literal: true

require "test_helper"
require "support/fake_rdma"

# The verbs' set-up against the roundings and refusals that Soft-RoCE does not have. The mock aborts if a completion
# queue overflows.
class RdmaAdaptersTest < ClverbsTest
  include FakeRdma

  PRELUDE = <<~RUBY
    context = RDMA.open
    pd = context.alloc_pd
    pair = lambda do |type, cq, **options|
      Array.new(2) { pd.create_qp(type, cq:, **options) }.permutation.map { |a, b| a.connect(b.endpoint) }
    end
    def refusal
      yield && nil
    rescue RDMA::Error, RangeError => e
      "\#{e.class}: \#{e.message}"
    end
  RUBY

  def setup = sysfs("mlx5_0/ports/1/gids/0" => "fe80:0000:0000:0000:0c42:a103:0065:1a2e")

  def test_each_adapter_carries_a_message_with_default_sizes
    { mlx5: %i[rc uc ud], mlx5_without_atomics: %i[rc], efa: %i[ud], efa_without_events: %i[ud], hns: %i[rc ud],
      mana: %i[rc] }.each do |model, types|
      assert_equal ["hello"], on(model, <<~RUBY).uniq, model
        #{types}.product([2, 16, 8192, context.device.max_cqe.clamp(..65_536)]).map do |type, size|
          a, b = pair.(type, cq = context.create_cq(size))
          b.post_recv(inbox = pd.reg_mr(64))
          a.post_send("hello")
          cq.drain(2, timeout: 5)
          inbox.read(5, offset: type == :ud ? RDMA::GRH_SIZE : 0)
        end
      RUBY
    end
  end

  def test_connectx_is_kept_from_having_the_host_write_to_a_gpus_memory
    assert_equal [nil, "1"], on(:mlx5, <<~RUBY)
      ENV["FAKE_GPU_MEMORY"] = "1"
      [nil, "1"].map do |setting|
        ENV["MLX5_SCATTER_TO_CQE"] = setting
        pair.(:rc, context.create_cq(8)) && ENV["MLX5_SCATTER_TO_CQE"]
      end
    RUBY
  end

  def test_default_depths_come_down_to_what_connectx_takes_and_keep_their_inline_data
    assert_equal [6553, 124], on(:mlx5, <<~RUBY)
      pd.create_qp(:rc, cq: context.create_cq(8192)).capabilities.values_at(:max_send_wr, :max_inline_data)
    RUBY
  end

  def test_a_depth_that_was_chosen_is_never_lowered
    given, refused = on(:mlx5, <<~RUBY)
      cq = context.create_cq(8)
      [pd.create_qp(:rc, cq:, max_send_wr: 8192).capabilities, refusal { pd.create_qp(:rc, cq:, max_send_wr: 8193) }]
    RUBY

    assert_equal [8192, 60], given.values_at(:max_send_wr, :max_inline_data)
    assert_match(/ibv_create_qp failed: Invalid argument.*less than max_send_wr: 8193/m, refused)
  end

  def test_send_queues_that_are_rounded_up_cannot_overflow_their_completion_queue
    depth, posted, refused, ids = on(:mlx5, <<~RUBY)
      qps = pair.(:rc, cq = context.create_cq(16))
      posted = 0
      refused = refusal { qps.cycle { |qp| qp.post_send("x", id: posted); posted += 1 } }
      [qps.first.capabilities[:max_send_wr], posted, refused, cq.poll(1000).map(&:id)]
    RUBY

    assert_equal [51, 63, [*0...63]], [depth, posted, ids]
    assert_match(/QueueFullError: the completion queue has room for 0 of its 63/, refused)
  end

  def test_the_inline_size_is_what_the_device_granted
    { hns: { max_inline_data: 200 }, efa: {} }.each do |model, options|
      granted, fitting, longer = on(model, <<~RUBY)
        qp, = pair.(:ud, context.create_cq(8), **#{options})
        [qp.capabilities[:max_inline_data], *[32, 33].map { |size| refusal { qp.post_send("x" * size) } }]
      RUBY

      assert_equal [32, nil], [granted, fitting]
      assert_match(/RangeError: 33 bytes exceed max_inline_data, which is 32/, longer)
    end
  end

  def test_a_function_without_atomics_is_not_asked_for_them
    code = <<~RUBY
      qp, = pair.(:rc, context.create_cq(8))
      [qp.query[:qp_access_flags], qp.modify(qp_access_flags: %i[remote_read remote_atomic]).query[:qp_access_flags],
       refusal { qp.prepare(RDMA::WorkRequest.fetch_add(word = pd.reg_mr(8), word.remote, 1)) }]
    RUBY

    assert_equal [%w[remote_write remote_read remote_atomic], %w[remote_read remote_atomic], nil], on(:mlx5, code)
    assert_equal [%w[remote_write remote_read], %w[remote_read],
                  "RDMA::UnsupportedError: this device has no atomic operations"], on(:mlx5_without_atomics, code)
  end

  def test_efa_names_what_it_lacks
    assert_equal ["RC queue pairs", "shared receive queues"].map { "RDMA::UnsupportedError: this device has no #{_1}" },
                 on(:efa, "[refusal { pd.create_qp(:rc, cq: context.create_cq(8)) }, refusal { pd.create_srq(8) }]")
  end

  def test_a_query_gives_what_the_driver_tells
    efa = on(:efa, "pd.create_qp(:ud, cq: context.create_cq(8), qkey: 7).query")

    assert_equal %i[pkey_index port_num qkey qp_state sq_psn], efa.keys.sort
    assert_equal ["rts", 7], efa.values_at(:qp_state, :qkey)
    assert_equal [{ qp_state: "rts" }, { qp_state: "init" }],
                 on(:mana, "qp, = pair.(:rc, context.create_cq(8)); [qp.query, qp.reset.query]")
  end

  def test_efa_tells_of_every_signalled_send_in_any_order_and_of_no_other
    assert_equal [[0, 3, 6, 9, 12, 15]] * 10, on(:efa, <<~RUBY)
      qp, = pair.(:ud, cq = context.create_cq(8))
      batch = qp.prepare(Array.new(16) { |id| RDMA::WorkRequest.send("x", id:, signaled: id % 3 == 0) })
      Array.new(10) { batch.post; cq.poll(100).map(&:id).sort }
    RUBY
  end

  def test_a_wait_needs_no_completion_events
    assert_equal [7, true], on(:efa_without_events, <<~RUBY)
      qp, = pair.(:ud, cq = context.create_cq(8))
      waiter = Thread.new { cq.wait(timeout: 20).id }
      Thread.pass while waiter.status == "run"
      qp.post_send("x", id: 7)
      [waiter.value, refusal { cq.channel.wait(timeout: 0.01) }.start_with?("RDMA::TimeoutError")]
    RUBY
  end

  def test_the_doctor_tests_what_the_device_has
    { mlx5_without_atomics: "12288 bytes written and read back intact",
      efa_without_events: "1024 bytes sent as a datagram intact" }.each do |model, message|
      assert_equal [["ok", message]], evaluate(<<~RUBY, model:, count: 1)
        Clverbs::Doctor.run(only: :rdma).findings.select { _1.check == :loopback }.map { [_1.status, _1.message] }
      RUBY
    end
  end

  private

  def on(model, code) = evaluate(PRELUDE + code, model:, count: 1)
end
