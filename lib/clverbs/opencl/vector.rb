# frozen_string_literal: true

module OpenCL
  # A value of one of OpenCL C's types, such as `Float1`, `Int4` or `Half3`. A number that does not fit is refused.
  class Vector
    LANES = "0123456789abcdef".chars.each_with_index.to_h { |digit, index| [:"s#{digit}", index] }.freeze
    private_constant :LANES

    class << self
      # The class's ElementType.
      def element = @element ||= superclass.element

      # Its size in bytes, which is also its alignment.
      def size = element.size
      alias alignment size

      private

      def define(element, accessors)
        scalar = element.scalar.to_s.sub(/\A(u?)(.)/, &:upcase)
        vector = OpenCL.const_set("#{scalar}#{element.lanes}", Class.new(Vector) { @element = element })
        vector.include(accessors[element.lanes])
        OpenCL.const_set(scalar, Class.new(vector)) if element.lanes == 1
      end

      def accessors(lanes)
        Module.new do
          LANES.first(lanes).each do |name, index|
            define_method(name) { self[index] }
            define_method(:"#{name}=") { |value| self[index] = value }
          end
        end
      end
    end

    # Lanes that are not given are zero.
    def initialize(*lanes)
      store(lanes)
    end

    # Its ElementType.
    def element = self.class.element

    # Its size in bytes.
    def size = element.size

    # The packed bytes.
    def to_binary = @bytes

    # The lanes as numbers.
    def to_a = lanes_in(to_binary)

    # A lane, by its index or its name (`:s0`).
    def [](lane) = to_a[index_of(lane)]

    # Sets a lane, by its index or its name.
    def []=(lane, value)
      store(to_a.tap { |lanes| lanes[index_of(lane)] = value })
    end

    # Takes its lanes from packed bytes.
    def store_binary(bytes)
      store(lanes_in(bytes))
      self
    end

    def ==(other) = other.is_a?(Vector) && element == other.element && to_a == other.to_a
    def to_s = "#{self.class.name.to_s.delete_prefix("OpenCL::")}{ #{to_a.join(", ")} }"
    def inspect = "#<#{self.class.name}: #{to_a.join(", ")}>"

    private

    def lanes_in(bytes)
      elements = element.unpack(bytes)
      Array(elements.first)
    end

    def store(lanes)
      type = element
      count = type.lanes
      lanes += [0] * (count - lanes.size) if lanes.size < count
      raise ArgumentError, "#{type} has #{count} lanes, not #{lanes.size}" if lanes.size > count

      self.bytes = type.pack_one(count == 1 ? lanes[0] : lanes)
    end

    def bytes=(bytes)
      @bytes = bytes.freeze
    end

    def index_of(lane)
      index = lane.is_a?(Integer) ? lane : LANES[lane]
      index&.between?(0, element.lanes - 1) ? index : raise(ArgumentError, "#{element} has no lane #{lane.inspect}")
    end

    by_width = Hash.new { |modules, lanes| modules[lanes] = accessors(lanes) }
    ElementType.all.each { |element| define(element, by_width) }
  end
end
