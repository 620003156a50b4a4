# frozen_string_literal: true

require_relative "declared"

module Generate
  # The method that a row of an info table gives to a class.
  class Accessor
    DECODING = Loaded.internal(:Decoding)

    # For each `via:` whose reader takes more than the row: the further parameters, and the shape of the result.
    READERS = {
      work_group: ["?Device device", "%s"],
      per_device: ["?device_list? devices", "Array[[Device, %s]]"]
    }.freeze

    # Each class that has tables, with the accessors that it does not inherit.
    def self.by_class
      owners = Loaded.scopes.grep(Loaded.internal(:InfoTables))
      owners.to_h { |owner| [owner, of(owner)] }.reject { |_, own| own.empty? }
    end

    def self.of(owner)
      inherited = owner.superclass.respond_to?(:properties) ? owner.superclass.properties.values.flatten : []
      owner.properties.flat_map { |via, rows| (rows - inherited).map { |row| new(owner, row, via) } }
    end

    def initialize(owner, row, via)
      @owner = owner
      @row = row
      @via = via
    end

    def name = @row.name
    def since = @row.since
    def predicate? = @row.type == "bool"

    # Its name in the specification.
    def constant
      names = OpenCL.constants.grep(/(\A|_)#{name.upcase}\z/).reject { |other| OpenCL.autoload?(other) }
      "CL_#{names.select { |other| OpenCL.const_get(other) == @row.id }.min_by { [_1.size, _1] }}"
    end

    # Whether the class defines the method itself, and so has a signature for it.
    def own? = @row.type == "own" || !Declared.find(@owner, name).nil?

    def parameters = reader.first
    def result = own? ? result_of(@owner, name) : format(reader.last, decoded)

    private

    def reader
      return ["", "%s"] if @owner.instance_method(:"read_#{@via}").arity == 1

      READERS.fetch(@via) { raise KeyError, "#{self.class}::READERS needs an entry for #{@via.inspect}" }
    end

    def decoded
      case @row.type
      when *DECODING::NUMBERS.keys then "Integer"
      when *DECODING::LISTS.keys then "Array[Integer]"
      when /\A[a-z]/ then result_of(DECODING, @row.type.to_sym, :singleton)
      when /\A\[/ then "Array#{@row.type}"
      else @row.type
      end
    end

    def result_of(...) = Declared.fetch(...).first.type.return_type.to_s
  end
end
