# frozen_string_literal: true

require "etc"
require_relative "finding"

module Clverbs
  module Doctor
    # Whether this user may open the files through which drivers reach GPUs and accelerators.
    module DeviceFiles
      PATTERN = "{nvidia[0-9]*,nvidiactl,nvidia-uvm,kfd,dri/renderD*,accel/accel*}"

      class << self
        def findings(folder = "/dev")
          files = Dir.glob(PATTERN, base: folder).map { |name| File.join(folder, name) }.select { File.exist?(_1) }
          return [Finding.skipped(:permissions, folder, "has no files of GPUs or accelerators")] if files.empty?

          closed = files.reject { |file| File.readable?(file) && File.writable?(file) }
          return closed.map { |file| denial(file) } if closed.any?

          [Finding.ok(:permissions, folder, "this user may open #{files.map { File.basename(_1) }.join(", ")}")]
        end

        private

        # A render node may belong to a display adapter that nobody computes on.
        def denial(file)
          return withheld(file) if File.stat(file).mode.allbits?(0o666)

          Finding.new(file.include?("/dri/") ? :warning : :failure, :permissions, file,
                      "this user may not read and write it", kind: :no_permission, fix: fix(file))
        end

        # A batch system keeps a job from the GPUs that it was not given, whatever their files' modes say.
        def withheld(file)
          Finding.warning(:permissions, file, "is open to all users, but withheld from this job or container",
                          kind: :withheld, fix: "If the job needs it, ask the batch system or the container for it.")
        end

        def fix(file)
          stat = File.stat(file)
          if stat.mode.allbits?(0o060) && stat.gid.positive?
            "Run `usermod -aG #{group_name(stat.gid)} USER` as root, and log in again."
          else
            "Run `chmod a+rw #{file}` as root, and keep it so with a udev rule."
          end
        end

        # In a container, the host's groups have no names.
        def group_name(gid)
          Etc.getgrgid(gid).name
        rescue ArgumentError
          gid.to_s
        end
      end
    end
  end
end
