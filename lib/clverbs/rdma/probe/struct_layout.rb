# frozen_string_literal: true

module RDMA
  # Works out where a C compiler puts the members of a struct on a 64-bit machine.
  module StructLayout
    CType = Struct.new(:directive, :bytes, :alignment)

    C_TYPES = {
      "u8" => CType.new("C", 1, 1), "u16" => CType.new("S", 2, 2), "u32" => CType.new("L", 4, 4),
      "u64" => CType.new("Q", 8, 8), "be64" => CType.new("Q>", 8, 8), "int" => CType.new("l", 4, 4),
      "char[64]" => CType.new("Z64", 64, 1)
    }.freeze

    Member = Struct.new(:path, :c_type, :offset) do
      def read(struct) = struct.unpack1(c_type.directive, offset:)
    end

    class << self
      # The Members by path, from the C type and path of each in order. "a.b" is a member of the inner struct "a".
      def members(declarations)
        members = declarations.map { |c_type, path| Member.new(path, C_TYPES.fetch(c_type)) }
        members.group_by { |member| member.path[/\w+/] }.values.reduce(0) { |offset, inner| place(inner, offset) }
        members.to_h { |member| [member.path, member.freeze] }
      end

      private

      # An inner struct starts and ends on the alignment of its widest member. Returns where it ends.
      def place(members, offset)
        alignment = members.map { |member| member.c_type.alignment }.max
        finish = members.reduce(align(offset, alignment)) do |free, member|
          member.offset = align(free, member.c_type.alignment)
          member.offset + member.c_type.bytes
        end
        align(finish, alignment)
      end

      def align(offset, alignment) = offset + (-offset % alignment)
    end
  end

  private_constant :StructLayout
end
