# frozen_string_literal: true

require_relative "plain_array"

class RandomProgram
  # One element in plain Ruby, which an array and its views share. Its place is that in the array that was made.
  Cell = Struct.new(:value, :place)

  # A Script's handle on a device array, beside a PlainArray of the Cells that it should equal.
  Variable = Struct.new(:device, :cells) do
    def self.holding(device, values)
      new(device, PlainArray.new(values.shape, values.elements.map.with_index { |value, i| Cell.new(value, i) }))
    end

    def shape = cells.shape
    def ndim = shape.size
    def size = cells.elements.size
    def type = device.value.element_type
    def values = cells.map(&:value)
    def in_order? = cells.elements.each_cons(2).all? { |cell, following| following.place == cell.place + 1 }

    def [](*indices) = Variable.new(device[*indices], cells[*indices])
    def transpose(*axes) = Variable.new(device.transpose(*axes), cells.transpose(*axes))

    # Sets the plain side alone, from values that broadcast to it.
    def expect(values)
      PlainArray.zip(cells, values) { |cell, value| cell.value = type == :bool ? value.clamp(0, 1) : value }
    end
  end
end
