# frozen_string_literal: true

require "pathname"

module Clverbs
  class Burn
    # How much more memory this process can take without swapping or being killed.
    class HostMemory
      # Where a version of cgroups keeps its limits, its usage, and the statistic of the cache that it can drop.
      Hierarchy = Struct.new(:membership, :mount, :limits, :usage, :cache)
      HIERARCHIES = [
        Hierarchy.new(/^0::(.*)/, "sys/fs/cgroup", %w[memory.max memory.high], "memory.current", "inactive_file"),
        Hierarchy.new(/^\d+:(?:\w+,)*memory(?:,\w+)*:(.*)/, "sys/fs/cgroup/memory", %w[memory.limit_in_bytes],
                      "memory.usage_in_bytes", "total_inactive_file")
      ].freeze

      def self.used_by?(device)
        device.cpu? || device.host_unified_memory?
      rescue OpenCL::Error
        false
      end

      def initialize(root = "/")
        @root = Pathname(root)
      end

      # In bytes, or nil if the system does not say.
      def available
        [*size_in("proc/meminfo", "MemAvailable"), *address_space, *HIERARCHIES.flat_map { headrooms(_1) }].min
      end

      private

      # What `ulimit -v` leaves. Past it, PoCL aborts the process.
      def address_space
        limit = number(@root / "proc/self/limits", /^Max address space +(\d+)/) or return
        [limit - size_in("proc/self/status", "VmSize").to_i, 0].max
      end

      # A limit on any ancestor binds too, as a Slurm job's does on its steps.
      def headrooms(hierarchy)
        group = read(@root / "proc/self/cgroup")[hierarchy.membership, 1] or return []
        Pathname(group).ascend.filter_map { headroom(@root / "#{hierarchy.mount}#{_1}", hierarchy) }
      end

      def headroom(folder, hierarchy)
        limit = hierarchy.limits.filter_map { |file| number(folder / file) }.min or return
        cache = number(folder / "memory.stat", /^#{hierarchy.cache} (\d+)/).to_i
        (limit - number(folder / hierarchy.usage).to_i + cache).clamp(0, limit)
      end

      def size_in(file, field) = number(@root / file, /^#{field}:\s*(\d+) kB/)&.*(1024)
      def number(path, pattern = /\A(\d+)/) = read(path)[pattern, 1]&.to_i

      def read(path)
        path.binread
      rescue SystemCallError
        ""
      end
    end
    private_constant :HostMemory
  end
end
