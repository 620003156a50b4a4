# frozen_string_literal: true

require_relative "attribute_type"
require_relative "struct_layout"

module RDMA
  # Gives a class its accessors from its table. The class supplies the bytes of its C struct as `struct`.
  module AttributeTable
    # A row. Its accessor, entry in `#to_h`, line in `clverbs rdma`, signature and reference all come from it.
    # It has no `member` if the class defines the accessor itself.
    Row = Struct.new(:name, :type, :member) do
      def predicate? = type == AttributeType["bool"]

      # Symbols become Strings, so that the value is the same after a trip through JSON.
      def plain(owner)
        case (value = owner.public_send(name))
        when Symbol then value.name
        when Array then value.map(&:name)
        else value
        end
      end
    end

    # The table's rows.
    attr_reader :attributes # :nodoc:

    private

    def attribute_table(table)
      @attributes = read_rows(table).freeze
      @attributes.select(&:member).each { |row| define_accessor(row) }

      define_method(:attribute_values) { self.class.attributes.to_h { |row| [row.name, row.plain(self)] } }
      private :attribute_values
    end

    def read_rows(table)
      rows = AttributeType::TABLES.rows(table)
      members = StructLayout.members(rows.filter_map { |_, _, c_type, path| [c_type, path] if path })
      rows.filter_map do |name, type, _, path|
        Row.new(name.to_sym, AttributeType[type], members[path]).freeze unless name == "-"
      end
    end

    def define_accessor(row)
      define_method(row.name) { row.type.decode(row.member.read(struct)) }
      alias_method :"#{row.name}?", row.name if row.predicate?
    end
  end

  private_constant :AttributeTable
end
