# frozen_string_literal: true

require "verbs/verbs_case"

# Promise 9: a wrong argument is refused, with the value at fault and what to try.
class VerbsMistakesTest < VerbsCase
  def test_an_unknown_option_comes_with_a_suggestion
    qp = pd.create_qp(:rc, cq: sender_cq)
    memory = exposed(8)
    {
      %w[acess access] => -> { pd.reg_mr(8, acess: []) },
      %w[max_send_wrs max_send_wr] => -> { pd.create_qp(:rc, cq: sender_cq, max_send_wrs: 1) },
      %w[chanel channel] => -> { rdma.create_cq(8, chanel: nil) },
      %w[max_sges max_sge] => -> { pd.create_srq(8, max_sges: 1) },
      %w[retry_count retry_cnt] => -> { qp.connect(qp.endpoint, retry_count: 1) },
      %w[hoplimit hop_limit] => -> { pd.create_ah(qp.endpoint, hoplimit: 1) },
      %w[qp_stat qp_state] => -> { qp.modify(qp_stat: :error) },
      %w[signalled signaled] => -> { sender.post_send(memory, signalled: false) },
      %w[inlined inline] => -> { RDMA::WorkRequest.write(memory, memory.remote, inlined: true) },
      %w[timout timeout] => -> { sender_cq.wait(timout: 1) },
      %w[max_mesage max_message] => -> { RDMA.listen(0, max_mesage: 1) }
    }.each { |mentions, mistake| assert_error(ArgumentError, *mentions, &mistake) }
  end

  def test_an_unknown_symbol_comes_with_the_right_one
    assert_error(ArgumentError, "remote_wirte", "remote_write") { pd.reg_mr(8, access: %i[remote_wirte]) }
    assert_error(ArgumentError, "xrc", "rc", "ud") { pd.create_qp(:xrc, cq: sender_cq) }
    assert_error(ArgumentError, "eror", "error") { sender.modify(qp_state: :eror) }
  end

  def test_an_unknown_device_comes_with_those_that_exist
    assert_error(RDMA::UnavailableError, "mlx9_9", rdma.device.name) { RDMA.open("mlx9_9") }
  end

  def test_one_kind_of_object_does_not_pass_for_another
    memory = exposed(8)
    [
      -> { pd.create_qp(:rc, cq: pd) }, -> { pd.create_qp(:rc, cq: sender_cq, srq: sender_cq) },
      -> { rdma.create_cq(8, channel: pd) }, -> { pd.reg_mr(:big) }, -> { memory.write(5) },
      -> { sender.post_send(5) }, -> { sender.post_send([memory, nil]) }, -> { sender.post_send(memory.remote) },
      -> { sender.post_write(memory, 5) }, -> { sender.post_send(memory, id: "one") }, -> { sender.connect(nil) },
      -> { RDMA.listen(0, pd: sender_cq) }
    ].each { |mistake| assert_raises(TypeError, "line #{mistake.source_location.last}", &mistake) }
  end

  def test_a_number_that_does_not_fit_its_field_is_not_cut_to_fit
    qp = pd.create_qp(:rc, cq: sender_cq)
    memory = exposed(8)
    [
      -> { sender.post_send(nil, imm: 2**32) }, -> { sender.post_send(nil, imm: -1) },
      -> { sender.post_send(nil, id: 2**64) }, -> { sender.post_send(nil, id: -1) },
      -> { sender.post_fetch_add(memory, memory.remote, 2**64) },
      -> { sender.post_write(memory, memory.remote.to_h.merge(rkey: 2**32)) },
      -> { qp.connect(qp.endpoint, retry_cnt: 8) }, -> { qp.connect(qp.endpoint, sl: 16) },
      -> { qp.connect(qp.endpoint, mtu: 1500) }, -> { pd.reg_mr(0) }, -> { pd.reg_mr(-1) },
      -> { rdma.create_cq(0) }, -> { sender_cq.poll(-1) }, -> { sender_cq.wait(timeout: Float::NAN) },
      -> { qp.connect(qp.endpoint.merge(qp_num: 2**24)) }, -> { qp.connect(qp.endpoint, timeout: 256) },
      -> { RDMA.listen(65_536) }, -> { RDMA.listen(0, max_message: -1) }
    ].each { |mistake| assert_raises(ArgumentError, RangeError, "line #{mistake.source_location.last}", &mistake) }

    assert_fields qp, state: :init
    assert_empty sender_cq.poll
  end

  def test_more_than_the_machine_has_is_an_error
    assert_raises(RDMA::RegistrationError) { pd.reg_mr(2**60) }
    assert_error(RangeError, 2**30, rdma.device.max_cqe) { rdma.create_cq(2**30) }
    assert_error(RangeError, "max_send_wr", 2**30) { pd.create_qp(:rc, cq: sender_cq, max_send_wr: 2**30) }
    assert_empty sender_cq.poll(2**30)
  end

  def test_a_port_or_a_gid_that_does_not_exist_is_named
    assert_error([ArgumentError, RDMA::Error], /port/, 99) { pd.create_qp(:rc, cq: sender_cq, port: 99) }
    assert_error([ArgumentError, RDMA::Error], /GID/i, 250) { sender.endpoint(gid_index: 250) }
  end

  def test_what_is_missing_is_named
    qp = pd.create_qp(:rc, cq: sender_cq)

    assert_error(ArgumentError, "cq") { pd.create_qp(:rc) }
    assert_error(ArgumentError, "qp_num") { qp.connect(qp.endpoint.except(:qp_num)) }
    assert_error(ArgumentError, "rkey") { RDMA::Remote.from({ "address" => 4096, "size" => 8 }) }
  end

  def test_bytes_are_not_received_into_a_string_or_a_read_only_region
    memory = exposed(8)

    assert_raises(TypeError, ArgumentError) { receiver.post_recv(+"buffer") }
    assert_raises(TypeError, ArgumentError) { sender.post_read(+"buffer", memory.remote) }
    assert_error(ArgumentError, "local_write") { receiver.post_recv(region(8, access: [])) }
  end

  def test_objects_of_different_domains_or_contexts_do_not_mix
    other = closing(RDMA.open)

    assert_error(ArgumentError, /protection domain/) { sender.post_send(rdma.alloc_pd.reg_mr(8)) }
    assert_error(ArgumentError, /context/) { pd.create_qp(:rc, cq: other.create_cq(8)) }
    assert_error(ArgumentError, /context/) { rdma.create_cq(8, channel: other.create_comp_channel) }
  end
end
