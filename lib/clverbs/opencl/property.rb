# frozen_string_literal: true

# The tables of properties.
module OpenCL
  # A row of a class's info table. Its accessor, constants, entry in `#info`, signature and reference all come from it.
  class Property
    attr_reader :name, :id
    # A name that Decoding knows, or "own" where the class defines the accessor itself.
    attr_reader :type
    # The OpenCL version or the extension that brings it, or nil if it has always been there.
    attr_reader :since

    def initialize(name, id, type, since = nil)
      @name = name.to_sym
      @id = Integer(id)
      @type = type
      @since = since
    end

    # Decodes the bytes that the block gets from the driver, unless `owner` lacks the property.
    def read(owner)
      check_available(owner)
      bytes = yield id
      raise lacking(owner, "its driver gave an empty answer") if bytes.empty? && scalar?

      Decoding.decode(type, bytes)
    rescue Error::INVALID_VALUE
      raise lacking(owner, "its driver does not answer it")
    end

    private

    def scalar? = type.match?(/\A(bool|uint|ulong|size|address|version|[A-Z].*)\z/)

    def check_available(owner)
      return unless since

      if since.start_with?("cl_")
        raise lacking(owner, "it needs the extension #{since}") unless owner.extension?(since)
      elsif (version = owner.platform.version_number) < since.to_f
        raise lacking(owner, "it needs OpenCL #{since}, but the platform has #{version}")
      end
    end

    def lacking(owner, reason) = UnsupportedError.new("this #{owner.class} has no #{name}: #{reason}")
  end

  # Gives a class its accessors from its tables.
  module InfoTables
    # The rows of the class's tables and its ancestors', by how they are asked: `:plain` ones take no argument.
    def properties # :nodoc:
      inherited = superclass.is_a?(InfoTables) ? superclass.properties : {}
      inherited.merge(@properties || {}) { |_, above, own| above + own }
    end

    private

    # Defines an accessor for each row of a table, and its constant after `prefix`. The accessor calls the method
    # `via` with the row and its own arguments.
    def info_table(table, prefix, via: :plain)
      rows = Table.rows(table).map { |row| Property.new(*row) }
      ((@properties ||= {})[via] ||= []).concat(rows)
      reader = :"read_#{via}"
      rows.each do |row|
        Constants.define("#{prefix}#{row.name.upcase}", row.id)
        define_accessor(row, reader) unless row.type == "own"
      end
    end

    def define_accessor(row, reader)
      define_method(row.name) { |*arguments| __send__(reader, row, *arguments) }
      define_method(:"#{row.name}?") { __send__(reader, row) != OpenCL::FALSE } if row.type == "bool"
    end
  end

  private_constant :Property, :InfoTables
end
