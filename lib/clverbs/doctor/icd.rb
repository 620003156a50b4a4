# frozen_string_literal: true

module Clverbs
  module Doctor
    # A driver's entry: the name of its library, exactly as the loader takes it, and where that name stands.
    class ICD
      attr_reader :source, :library

      def initialize(source, library)
        @source = source
        @library = library
      end

      # A Finding about the entry itself, if anything is wrong with it.
      def flaw = nil

      # How to have the loader leave this driver out.
      def removal = "take it out of #{source}"

      def to_s = "#{library} (#{source})"
    end
  end
end
