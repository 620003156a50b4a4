# frozen_string_literal: true

module OpenCL
  # A set of named flags.
  class Bitfield
    include NamedInteger

    # Whether every bit of `flag` is set.
    def include?(flag) = @value.allbits?(flag.to_int)

    def to_s = names.join("|")

    # The flags as an Integer.
    def flags = @value

    # Replaces all the flags.
    def flags=(value)
      @value = value.to_int
    end

    # The names of the flags that are set. A member that is zero stands only for the empty set.
    def names
      self.class.codes.filter_map { |flag, name| name if flag.zero? ? @value.zero? : include?(flag) }
    end

    # The flags that both have.
    def &(other) = self.class.new(@value & other.to_int)

    # The flags that either has.
    def |(other) = self.class.new(@value | other.to_int)

    # The flags that only one has.
    def ^(other) = self.class.new(@value ^ other.to_int)
  end
end
