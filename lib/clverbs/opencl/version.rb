# frozen_string_literal: true

module OpenCL
  # A version as OpenCL 3.0 packs it into 32 bits.
  class Version
    include Comparable

    %w[MAJOR MINOR PATCH].product(%w[BITS MASK]) do |words|
      const_set(words.join("_"), OpenCL.const_get(["VERSION", *words].join("_")))
    end

    class << self
      # The major number of a packed version.
      def major(packed) = packed >> (MINOR_BITS + PATCH_BITS)

      # The minor number of a packed version.
      def minor(packed) = (packed >> PATCH_BITS) & MINOR_MASK

      # The patch number of a packed version.
      def patch(packed) = packed & PATCH_MASK

      # The Version that a packed one stands for.
      def from_int(packed) = new(major(packed), minor(packed), patch(packed))

      # Packs the three numbers into one Integer.
      def make(major, minor = 0, patch = 0)
        ((((major & MAJOR_MASK) << MINOR_BITS) | (minor & MINOR_MASK)) << PATCH_BITS) | (patch & PATCH_MASK)
      end
    end

    # One of its three numbers.
    attr_reader :major, :minor, :patch

    # Takes its three numbers.
    def initialize(major, minor = 0, patch = 0)
      @major = major
      @minor = minor
      @patch = patch
    end

    # The three numbers, packed into one Integer.
    def to_i = Version.make(major, minor, patch)
    alias to_int to_i

    # Compares by major, minor and then patch number.
    def <=>(other) = (to_i <=> other.to_i if other.is_a?(Version))

    def to_s = "#{major}.#{minor}.#{patch}"
    def inspect = "#<#{self.class.name}: #{self}>"
  end

  # An extension, a language or a feature, with its version.
  class NameVersion
    MAX_NAME_SIZE = NAME_VERSION_MAX_NAME_SIZE

    # Such as "cl_khr_fp64".
    attr_reader :name
    # A Version.
    attr_reader :version

    # Takes a name and its Version.
    def initialize(name, version)
      @name = name
      @version = version
    end

    def ==(other) = other.is_a?(NameVersion) && name == other.name && version == other.version
    def to_s = "{ name: #{name}, version: #{version} }"
    def inspect = "#<#{self.class.name}: #{name} #{version}>"
  end
end
