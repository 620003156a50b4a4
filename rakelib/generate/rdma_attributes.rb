# frozen_string_literal: true

require "clverbs"
require_relative "layout"

module Generate
  # The signatures and the reference page of the RDMA attributes.
  module RDMAAttributes
    STRUCTS = { RDMA::Device => "ibv_device_attr_ex", RDMA::Port => "ibv_port_attr" }.freeze
    NOTICE = "Written by `rake generate` from lib/clverbs/rdma/tables. Do not edit."

    INTRODUCTION = <<~MARKDOWN.freeze
      <!-- #{NOTICE} -->

      # RDMA attributes

      Each attribute is a method, an entry in `to_h` and a line of [`clverbs rdma`](rdma-probe.md). The manual pages
      ibv_query_device_ex(3) and ibv_query_port(3) say what the members mean. An attribute with no member comes from
      libibverbs' other calls or from sysfs.

      - **Type** is in RBS notation. A member that the installed libibverbs is too old to have reads as zero.
      - A set of flags is an Array of their names, in lower case and less their prefix. One with no name is like `:bit40`.
      - MTUs are in bytes, `active_width` is in lanes, `active_speed` is in Gb/s for each lane, and `rate` is in Gb/s.
        Speeds above 100 Gb/s for each lane show only in `active_speed_ex`.
    MARKDOWN

    class << self
      def signatures
        classes = STRUCTS.keys.flat_map do |owner|
          definitions = owner.attributes.flat_map { |row| names(row).map { "def #{_1}: () -> #{result(row)}" } }
          ["class #{owner.name.delete_prefix("RDMA::")}",
           *Layout.indent(["extend AttributeTable", *Layout.fill(definitions)]), "end"]
        end
        ["# #{NOTICE}", "module RDMA", *Layout.indent(classes), "end", ""].join("\n")
      end

      def page = [INTRODUCTION, *STRUCTS.map { |owner, struct| section(owner, struct) }].join("\n")
      def names(row) = [row.name, *("#{row.name}?" if row.predicate?)]

      private

      def result(row) = row.type.signature.then { |type| type.include?("|") ? "(#{type})" : type }

      def section(owner, struct)
        <<~MARKDOWN
          ## #{owner}

          | Accessor | Type | Member of `struct #{struct}` |
          |---|---|---|
          #{owner.attributes.map { |row| line(row) }.join("\n")}
        MARKDOWN
      end

      def line(row)
        member = "`#{row.member.path}`" if row.member
        "| `#{names(row).join("`, `")}` | `#{row.type.signature.gsub("|", "\\|")}` | #{member} |"
      end
    end
  end
end
