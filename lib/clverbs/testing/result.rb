# frozen_string_literal: true

require_relative "../text"

module Clverbs
  module Testing
    # How one test ended. It holds only plain values, so that Rake's process needs none of the tests' classes.
    class Result
      # The `status` is :passed, :failed, :error or :skipped. All but the first come with a `message`.
      attr_reader :class_name, :name, :status, :message, :seconds, :assertions, :file, :line

      # From a Minitest::Result. A teardown that fails outweighs a skip.
      def self.from(result)
        faults = result.failures.grep_v(Minitest::Skip)
        messages = (faults.empty? ? result.failures : faults).map { |failure| Text.utf8(failure.message) }
        new(result.klass.to_s, result.name.to_s, status_of(result, faults),
            message: messages.join("\n"), seconds: result.time, assertions: result.assertions,
            location: result.source_location)
      end

      def self.status_of(result, faults)
        return result.error? ? :error : :failed if faults.any?

        result.skipped? ? :skipped : :passed
      end
      private_class_method :status_of

      def initialize(class_name, name, status, message: "", seconds: 0, assertions: 0, location: nil)
        @class_name = Text.utf8(class_name)
        @name = Text.utf8(name)
        @status = status
        @message = message
        @seconds = seconds
        @assertions = assertions
        @file, @line = location
      end

      def bad? = %i[failed error].include?(status)
      def to_s = "#{class_name}##{name}"
    end
  end
end
