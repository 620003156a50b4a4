# frozen_string_literal: true

module OpenCL
  # A version as OpenCL 3.0 packs it into 32 bits.
  class Version
    include Comparable

    %w[MAJOR MINOR PATCH].product(%w[BITS MASK]) do |words|
      const_set(words.join("_"), OpenCL.const_get(["VERSION", *words].join("_")))
    end

    class << self
      def major(packed) = packed >> (MINOR_BITS + PATCH_BITS)
      def minor(packed) = (packed >> PATCH_BITS) & MINOR_MASK
      def patch(packed) = packed & PATCH_MASK
      def from_int(packed) = new(major(packed), minor(packed), patch(packed))

      def make(major, minor = 0, patch = 0)
        ((((major & MAJOR_MASK) << MINOR_BITS) | (minor & MINOR_MASK)) << PATCH_BITS) | (patch & PATCH_MASK)
      end
    end

    attr_reader :major, :minor, :patch

    def initialize(major, minor = 0, patch = 0)
      @major = major
      @minor = minor
      @patch = patch
    end

    def to_i = Version.make(major, minor, patch)
    alias to_int to_i

    def <=>(other) = (to_i <=> other.to_i if other.is_a?(Version))
    def to_s = "#{major}.#{minor}.#{patch}"
    def inspect = "#<#{self.class.name}: #{self}>"
  end

  # An extension, a language or a feature, with its version.
  class NameVersion
    MAX_NAME_SIZE = NAME_VERSION_MAX_NAME_SIZE

    attr_reader :name, :version

    def initialize(name, version)
      @name = name
      @version = version
    end

    def ==(other) = other.is_a?(NameVersion) && name == other.name && version == other.version
    def to_s = "{ name: #{name}, version: #{version} }"
    def inspect = "#<#{self.class.name}: #{name} #{version}>"
  end
end
