# frozen_string_literal: true

require "test_helper"
require "tmpdir"

# The attribute tables, against what a C compiler makes of the machine's verbs.h.
class RdmaTablesTest < ClverbsTest
  HEADER = "/usr/include/infiniband/verbs.h"
  PREFIXES = { device_cap_flags_ex: "DEVICE", rc_odp_caps: "ODP_SUPPORT", raw_packet_caps: "RAW_PACKET_CAP",
               tm_flags: "TM_CAP", port_cap_flags: "PORT", port_cap_flags2: "PORT" }.freeze

  def setup
    need_program "cc"
    missing HEADER unless File.exist?(HEADER)
  end

  def test_each_member_has_the_offset_and_size_that_c_gives_it
    { RDMA::Device => "struct ibv_device_attr_ex", RDMA::Port => "struct ibv_port_attr" }.each do |owner, struct|
      members = owner.attributes.filter_map(&:member).select { |member| declared?(member.path[/\w+\z/]) }

      assert_c(members.to_h { |member| ["offsetof(#{struct}, #{member.path})", member.offset] })
      assert_c(members.to_h { |member| ["sizeof(((#{struct} *)0)->#{member.path})", member.c_type.bytes] })
    end
  end

  def test_each_flag_has_the_bit_that_c_gives_it
    rows = (RDMA::Device.attributes + RDMA::Port.attributes).to_h { |row| [row.name, row] }
    flags = PREFIXES.flat_map do |name, prefix|
      Array.new(64) { |bit| ["IBV_#{prefix}_#{rows.fetch(name).type.decode(1 << bit).first.upcase}", 1 << bit] }
    end

    assert_c(flags.to_h.select { |constant, _| declared?(constant) })
  end

  private

  # The tables may be newer than the header.
  def declared?(name) = (@header ||= File.read(HEADER)).match?(/\b#{name}\b/)

  def assert_c(expected)
    assert_operator expected.size, :>, 15
    Dir.mktmpdir do |folder|
      checks = expected.map { |expression, value| %(_Static_assert(#{expression} == #{value}, "#{expression}");) }
      File.write("#{folder}/check.c", ["#include <#{HEADER}>", *checks].join("\n"))
      assert_success run_command("cc", "-fsyntax-only", "#{folder}/check.c")
    end
  end
end
