# frozen_string_literal: true

module Clverbs
  module Trace
    # A frame of the script's, and the Stack that called it.
    class Stack
      # A Hash with a `label`, `file`, `line` and `owner`, and perhaps the line's `text`.
      attr_reader :frame

      # The Stack that called it, or nil.
      attr_reader :parent

      # Its innermost frame that is the user's own, or nil.
      attr_reader :place

      # The method that this place called, or else its own label.
      attr_reader :callee

      def initialize(frame, parent) # :nodoc:
        @frame = frame
        @parent = parent
        @place = users? ? frame : parent&.place
        @callee = users? || parent&.users? ? label : parent&.callee
      end

      # Whether its frame is the user's own code.
      def users? = frame[:owner] == "user"

      # Whether its frame is clverbs's.
      def clverbs? = frame[:owner] == "clverbs"

      # The frames from the outermost in. Of a call into clverbs, only the first is shown.
      def frames
        all = Enumerator.produce(self, &:parent).take_while(&:itself)
        all.reject { |stack| stack.clverbs? && stack.parent&.clverbs? }.reverse.map(&:frame)
      end

      def inspect = "#<#{self.class} #{frame[:label]} at #{frame[:file]}:#{frame[:line]}>"

      private

      # The gem's methods that tables define are blocks, whose labels mean nothing to a user.
      def label = clverbs? && frame[:label].start_with?("block ") ? "clverbs" : frame[:label]
    end
    private_constant :Stack
  end
end
