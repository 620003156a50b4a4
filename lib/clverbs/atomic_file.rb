# frozen_string_literal: true

module Clverbs
  # Replacing a file, so that nobody ever sees a part of the new one.
  module AtomicFile # :nodoc: all
    class << self
      # Yields a new File beside the one that `path` leads to, whose place and mode it then takes.
      def write(path)
        target = File.realdirpath(path)
        mode = mode_of(target)
        draft = File.join(File.dirname(target), ".clverbs-#{Random.urandom(8).unpack1("H*")}")
        File.open(draft, "wbx", mode || 0o666) do |file|
          file.chmod(mode) if mode
          yield file
          # A power cut might else leave neither the old file nor the new.
          file.fsync if mode
        end
        File.rename(draft, target)
        nil
      ensure
        File.unlink(draft) if draft && File.exist?(draft)
      end

      private

      # A rename would also replace a device, or a file that is protected from writing.
      def mode_of(target)
        return unless File.exist?(target)

        status = File.stat(target)
        raise status.directory? ? Errno::EISDIR : Errno::EINVAL unless status.file?
        raise Errno::EACCES unless File.writable?(target)

        status.mode & 0o777
      end
    end
  end
end
