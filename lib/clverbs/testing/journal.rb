# frozen_string_literal: true

require_relative "result"

module Clverbs
  module Testing
    # A file in which a process notes each test as it starts and ends, so that a crash loses nothing.
    class Journal
      # Prepended to Minitest::Test. A reporter could be displaced by the user's own.
      module Recording
        def run
          journal = Journal.new(ENV.fetch("CLVERBS_JOURNAL"))
          journal.note(Result.new(self.class.name.to_s, name.to_s, :running))
          super.tap { |result| journal.note(Result.from(result)) }
        end
      end

      def initialize(path)
        @path = path
      end

      # One appending write, so that parallel tests do not mix their notes.
      def note(result) = File.binwrite(@path, Marshal.dump(result), mode: "a")

      # Each test's last note, in the order of their starts. One that never ended has the status :running.
      def results
        notes.each_with_object([]) do |note, results|
          start = results.rindex { |result| result.status == :running && result.to_s == note.to_s } if ended?(note)
          results[start || results.size] = note
        end
      end

      private

      def ended?(note) = note.status != :running

      def notes
        found = []
        File.open(@path, "rb") { |file| loop { found << Marshal.load(file) } } # rubocop:disable Security/MarshalLoad
      rescue Errno::ENOENT, EOFError, ArgumentError # The last is a note that was cut short.
        found
      end
    end
  end
end
