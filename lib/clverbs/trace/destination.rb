# frozen_string_literal: true

module Clverbs
  module Trace
    # Chooses where a process records. The ranks of one run share a folder without talking to each other, and no run
    # enters another's.
    class Destination
      def initialize(rank:, ranks:, job:)
        @rank = rank
        @run = [ranks, job]
      end

      # The folder, and the absolute path of this process's files less their extensions. With no `requested`, it is the
      # first of clverbs-SCRIPT, clverbs-SCRIPT-2 and so on that is free.
      def choose(requested, script)
        folder = requested ? check(requested) : names(script).find { |name| !File.file?(name) && !taken?(name) }
        [folder, File.expand_path("rank-#{@rank}", File.absolute_path(folder))]
      rescue SystemCallError => e
        raise Error, "cannot record into #{folder || requested}: #{e.class.new.message}"
      end

      private

      def check(requested)
        return requested unless taken?(requested)

        raise Error, "#{requested} holds an earlier recording. Remove it, or record elsewhere."
      end

      def names(script)
        first = "clverbs-#{File.basename(script, ".rb").gsub(/[^\p{Word}.-]/, "_")}"
        (1..).lazy.map { |number| number == 1 ? first : "#{first}-#{number}" }
      end

      # One other rank's profile is enough to tell whose run it is.
      def taken?(folder)
        return true if Dir.glob("rank-#{@rank}.*", base: folder).any?

        profile = Dir.glob("rank-*.json", base: folder).first or return false
        Native.run_of(File.join(folder, profile)) != @run
      rescue Error
        true
      end
    end
    private_constant :Destination
  end
end
