# frozen_string_literal: true

module OpenCL
  # What enums and bit fields share: they have named members, and stand wherever their Integer can.
  module NamedInteger
    # The methods of such a class.
    module Members
      # What the members' names start with in the specification, less `CL_`.
      attr_accessor :prefix # :nodoc:

      # The members' names, by value.
      def codes = @codes ||= {}
    end

    def self.included(base) = base.extend(Members)

    # Takes the value as an Integer.
    def initialize(value = 0)
      @value = value.to_int
    end

    # The value that the specification gives it.
    def to_i = @value
    alias to_int to_i

    def ==(other) = @value == (other.is_a?(NamedInteger) ? other.to_i : other)
    def eql?(other) = other.instance_of?(self.class) && self == other
    def hash = [self.class, @value].hash

    # Lets it stand on the right of an Integer's operators.
    def coerce(other) = [other, @value]

    def inspect = "#<#{self.class.name}: #{self}>"
  end

  # One of a set of named values.
  class Enum
    include NamedInteger

    # A vendor's own value has its number for a name.
    def name = self.class.codes[@value] || Error.name(@value)
    def to_s = name

    # Whether it has the value `other`.
    def is?(other) = self == other

    # Changes its value.
    def val=(value)
      @value = value.to_int
    end
  end

  # An enum that has negative members.
  class EnumInt < Enum; end

  private_constant :NamedInteger
end
