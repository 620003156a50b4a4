# frozen_string_literal: true

require_relative "../text"

module Clverbs
  module Doctor
    # The outcome of one check on one thing.
    class Finding
      STATUSES = %i[ok skipped unknown warning failure].freeze

      # One of the STATUSES.
      attr_reader :status
      # What was checked, such as :driver, and a Symbol to tell its outcomes apart by, such as :hung.
      attr_reader :check, :kind
      # The file, device or port that it concerns.
      attr_reader :subject
      # The `detail` is what the driver or its compiler printed. All but those that are ok or skipped have a `fix`.
      attr_reader :message, :detail, :fix

      STATUSES.each do |status|
        define_singleton_method(status) { |*words, **more| new(status, *words, **more) }
        define_method(:"#{status}?") { @status == status }
      end

      # The inverse of #to_h.
      def self.from_h(fields) # :nodoc:
        status, check, kind = fields.values_at(:status, :check, :kind).map(&:to_sym)
        new(status, check, *fields.values_at(:subject, :message), kind:, **fields.slice(:detail, :fix))
      end

      # Such as "healthy, 2 warnings".
      def self.summary(findings) # :nodoc:
        counts = findings.map(&:status).tally
        words = %i[failure warning unknown].filter_map do |status|
          counts[status]&.then { |count| "#{count} #{status}#{"s" if count > 1}" }
        end
        [counts[:failure] ? "not healthy" : "healthy", *words].join(", ")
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
