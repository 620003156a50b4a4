# frozen_string_literal: true

require_relative "../text"

module Clverbs
  module Doctor
    # The outcome of one check on one thing.
    class Finding
      STATUSES = %i[ok skipped warning failure].freeze

      # One of the STATUSES.
      attr_reader :status
      # What was checked, such as :driver, and a Symbol to tell its outcomes apart by, such as :hung.
      attr_reader :check, :kind
      # The file, device or port that it concerns.
      attr_reader :subject
      # The `detail` is what the driver or its compiler printed. Every warning and failure has a `fix`.
      attr_reader :message, :detail, :fix

      STATUSES.each do |status|
        define_singleton_method(status) { |*words, **more| new(status, *words, **more) }
        define_method(:"#{status}?") { @status == status }
      end

      # A `kind` that is not given is the status.
      def initialize(status, check, subject, message, kind: status, detail: nil, fix: nil)
        @status = status
        @check = check
        @kind = kind
        # File names and drivers' words come in any bytes, which neither JSON nor a terminal takes.
        @subject, @message, @detail, @fix = [subject, message, detail, fix].map { _1 && Text.printable(_1) }
      end

      # The finding as Strings, as `clverbs doctor --json` has it.
      def to_h = { status: status.name, check: check.name, kind: kind.name, subject:, message:, detail:, fix: }

      def to_s = ["#{subject}: #{message}.", *fix].join(" ")
      def inspect = "#<#{self.class} #{status} #{subject}: #{message}>"
    end
  end
end
