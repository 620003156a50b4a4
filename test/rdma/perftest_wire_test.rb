# frozen_string_literal: true

require_relative "perftest_case"
require "json"
require "socket"

class PerftestWireTest < PerftestCase
  SEED = Integer(ENV.fetch("FUZZ_SEED", 18_515))
  ROUNDS = Integer(ENV.fetch("FUZZ_ROUNDS", 2000))

  FIELDS = { lid: 0x1a, qpn: 0x11, psn: 0xabcdef, outs: 16, rkey: 0x2b7, address: 0x7f12_3456_7000 }.freeze
  SHORT_KEY = "001a:0010:000011:abcdef:000002b7:00007f1234567000:00000000\0".b
  LONG_KEY = "001a:0010:000011:abcdef:000002b7:00007f1234567000:#{"00:" * 10}ff:ff:c0:00:02:01:00000000:\0".b
  PACKED_KEY = [%w[0000001a 00000010 00000011 00abcdef 000002b7 00000000 00007f1234567000
                   00000000000000000000ffffc0000201 00000000 00000000].join].pack("H*")
  WIDE_KEY = PACKED_KEY.dup.insert(32, "\0" * 8).freeze
  REPORT = [65_536, 5000, 120.5, 100.0, 0.0016].pack("Q>2G3")

  def test_keys_have_the_three_forms_that_perftest_gives_them
    short, long = [nil, "::ffff:192.0.2.1"].map { |gid| RDMA::Perftest::Key.new(**FIELDS, gid:) }

    assert_equal [SHORT_KEY, LONG_KEY], [wire.dump_key(short), wire.dump_key(long)]
    assert_equal PACKED_KEY, wire.dump_packed_key(long, 56)
    assert_equal [short, long, long], [wire.key(SHORT_KEY), wire.key(LONG_KEY), wire.packed_key(PACKED_KEY)]
  end

  def test_a_packed_key_has_a_second_address_in_later_protocols
    key = wire.packed_key(PACKED_KEY)

    assert_equal([56, 56, 64, 64, 64], %w[6.06 6.28 6.29 6.30 7.0].map { |version| wire.packed_key_size(version) })
    assert_equal WIDE_KEY, wire.dump_packed_key(key, 64)
    assert_equal key, wire.packed_key(overwrite(WIDE_KEY, 32, "\xff".b * 8))
    assert_error(RDMA::Perftest::Error, "key") { wire.packed_key("#{WIDE_KEY}\0") }
  end

  def test_a_report_is_read_in_the_unit_that_was_chosen
    assert_in_delta 100 * 1024 * 1024, wire.bandwidth(REPORT, RDMA::Perftest::Bandwidth::MIB).average
    assert_in_delta 1.25e10, wire.bandwidth(REPORT, RDMA::Perftest::Bandwidth::GBIT).average
    assert_equal REPORT, wire.dump_bandwidth(wire.bandwidth(REPORT, 1024.0), 1024.0).join
  end

  def test_an_old_version_is_refused
    assert_error(RDMA::Perftest::Error, "5.60", "5.70") { wire.version(["5.60"].pack("a16")) }
  end

  def test_a_damaged_key_is_refused_or_in_range
    [SHORT_KEY, LONG_KEY].each do |sample|
      fuzz(sample) do |bytes|
        key = wire.key(bytes)

        assert_equal bytes[0, 50].downcase, wire.dump_key(key)[0, 50]
        assert_equal bytes.bytesize, wire.dump_key(key).bytesize
      end
    end
  end

  def test_a_damaged_packed_key_is_refused_or_keeps_its_address_and_gid
    [PACKED_KEY, WIDE_KEY].each do |sample|
      fuzz(sample) do |bytes|
        again = wire.dump_packed_key(wire.packed_key(bytes), bytes.bytesize)

        assert_equal [bytes[24, 8], bytes[-24, 16]], [again[24, 8], again[-24, 16]]
      end
    end
  end

  def test_a_damaged_greeting_is_refused_or_in_range
    fuzz(["6.06"].pack("a16")) { |bytes| assert_operator Float(wire.version(bytes)), :>=, 5.7 }
    fuzz("5\0".b) { |bytes| assert_includes [256, 512, 1024, 2048, 4096], wire.mtu(bytes) }
    fuzz([64].pack("N")) { |bytes| assert_includes [0, *(0..12).map { 2**_1 }], wire.power_of_two(bytes, 4096) }
  end

  def test_a_damaged_report_is_refused_or_gives_valid_json
    fuzz(REPORT) do |bytes|
      figures = JSON.parse(JSON.generate(wire.bandwidth(bytes, RDMA::Perftest::Bandwidth::GBIT).to_h))

      assert_empty figures.values.compact.select(&:negative?)
    end
  end

  def test_damaged_terms_are_refused_or_still_agree
    own = settings(:send_bw, qps: 3)
    terms = RDMA::Perftest.const_get(:SettingsExchange)
    fuzz(terms.dump(own)) do |bytes|
      terms.check(own, bytes)

      assert_includes bytes, "qps=3"
    end
  end

  def test_a_damaged_conversation_ends_in_an_error_or_a_key
    fuzz(["6.06", 4096, 64, "5", LONG_KEY].pack("a16NNa2a*"), rounds: ROUNDS / 5) do |bytes|
      near, far = UNIXSocket.pair
      far.write(bytes)
      far.close_write
      channel = RDMA::Perftest.const_get(:SocketChannel).new(near, "a test", 5)
      peer = RDMA::Perftest.const_get(:Peer).new(channel, settings(:write_bw), client: false)
      peer.greet(4096)

      assert_operator peer.cycle_buffer, :<=, 2**21
      assert_kind_of RDMA::Perftest::Key, peer.barrier
    ensure
      [near, far].each(&:close)
    end
  end

  private

  def wire = RDMA::Perftest.const_get(:Wire)

  # The block passes, or raises an Error that is safe to print. Both must happen.
  def fuzz(sample, rounds: ROUNDS)
    random = Random.new(SEED)
    outcomes = Array.new(rounds) do
      bytes = random.rand(1..3).times.reduce(sample.b) { |damaged, _| damage(damaged, random) }
      yield bytes
      :read
    rescue RDMA::Perftest::Error => e
      assert_match(/\A[ -~]{1,700}\z/, e.message)
      :refused
    rescue StandardError => e
      flunk "#{e.inspect} for #{bytes.inspect}, with FUZZ_SEED=#{SEED}"
    end

    assert_equal %i[read refused], outcomes.uniq.sort
  end

  def damage(bytes, random)
    at = random.rand(0..bytes.bytesize)
    head = bytes.byteslice(0, at)
    case random.rand(6)
    when 0 then head
    when 1 then head + random.bytes(random.rand(1..8)) + bytes.byteslice(at..)
    when 2 then random.bytes(bytes.bytesize)
    when 3 then overwrite(bytes, at, random.bytes(1))
    else overwrite(bytes, at, ["\0", ":", "f", "0", "4", "-", "\n", "\e", "\xff\xf8", "\x7f\xf0"].sample(random:).b)
    end
  end

  def overwrite(bytes, at, patch) = bytes.dup.tap { |copy| copy[at, patch.bytesize] = patch }
end
