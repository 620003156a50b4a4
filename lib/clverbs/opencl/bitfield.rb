# frozen_string_literal: true

module OpenCL
  # A set of named flags.
  class Bitfield
    include Coded

    def include?(flag) = @value.allbits?(flag.to_int)
    def to_s = names.join("|")
    def flags = @value

    def flags=(value)
      @value = value.to_int
    end

    # The names of the flags that are set. A member that is zero stands only for the empty set.
    def names
      self.class.codes.filter_map { |flag, name| name if flag.zero? ? @value.zero? : include?(flag) }
    end

    def &(other) = self.class.new(@value & other.to_int)
    def |(other) = self.class.new(@value | other.to_int)
    def ^(other) = self.class.new(@value ^ other.to_int)
  end
end
