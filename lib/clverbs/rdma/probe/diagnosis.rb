# frozen_string_literal: true

require_relative "sysfs"

module RDMA
  # Turns what the probe sees into Problems, each with its fix.
  module Diagnosis
    # Distributions default to 64 KiB or 8 MiB, which the first real buffer exceeds.
    AMPLE_MEMLOCK = 1 << 30
    CAP_IPC_LOCK = 14

    FIXES = {
      failure: "Look for the driver's reason in `dmesg`.",
      no_kernel_support: "Run `modprobe ib_uverbs`. In a container, do that on the host.",
      no_device: "Load the adapter's driver, or make a software device with " \
                 "`rdma link add rxe0 type rxe netdev INTERFACE`.",
      no_device_file: "In a container, pass it in with `--device /dev/infiniband`. Elsewhere, run `udevadm trigger`.",
      no_provider: "Run `apt install ibverbs-providers` or `dnf install libibverbs`, and check that " \
                   "/etc/libibverbs.d has a file for the device's driver.",
      low_memlock: "Run `ulimit -l unlimited`, after allowing it with `* - memlock unlimited` in " \
                   "/etc/security/limits.conf. A systemd service needs LimitMEMLOCK=infinity, and a container " \
                   "`--ulimit memlock=-1`."
    }.freeze

    class << self
      # An Error from listing the devices, or from opening the one named.
      def failure(error, device = nil)
        kind = kind_of_failure(error, device)
        Problem.new(error.problem&.message || error.message, error.problem&.fix || FIXES[:failure], kind:, device:)
      end

      # Why libibverbs lists no more than these names. It passes over a device that it cannot use in silence.
      def unlisted(names)
        known = Sysfs.device_names
        return [problem(:no_device, "the kernel has no RDMA device")] if names.empty? && known.empty?

        (known - names).map { |name| passed_over(name) }
      end

      def inactive(port)
        Problem.new("#{port} is not active: its state is #{port.state}, and its physical state #{port.phys_state}",
                    port_fix(port), kind: :port_down, device: port.device.name)
      end

      def memlock
        limit, = Process.getrlimit(:MEMLOCK)
        return [] if limit >= AMPLE_MEMLOCK || exempt_from_memlock?

        [problem(:low_memlock, "the memlock limit lets this process register only #{limit / 1024} KiB of memory")]
      end

      private

      def problem(kind, message, device = nil) = Problem.new(message, FIXES.fetch(kind), kind:, device:)

      def kind_of_failure(error, device)
        return :not_built unless RDMA.const_defined?(:Native, false)
        return :no_permission if error.is_a?(PermissionError)
        return :failure if device || !error.is_a?(UnavailableError)

        error.message.include?("ENOSYS") ? :no_kernel_support : :no_library
      end

      def passed_over(name)
        file = Sysfs.device_file(name)
        return problem(:no_kernel_support, "the kernel has #{name}, but offers no verbs for it", name) unless file
        return problem(:no_device_file, "#{file}, the file of #{name}, is missing", name) unless File.exist?(file)

        problem(:no_provider, "the kernel has #{name}, but libibverbs has no provider for it", name)
      end

      def port_fix(port)
        if port.link_layer == :ethernet
          netdev = port.gids.filter_map(&:netdev).first || "INTERFACE"
          "Run `ip link set #{netdev} up`, and check the cable and the switch's port."
        elsif port.phys_state == :link_up
          "The link is up, but no subnet manager has configured it. Start one, such as opensm, on the fabric."
        else
          "Check the cable and the switch's port. `ibportstate` enables a port that is disabled."
        end
      end

      # The capability counts only outside user namespaces, where every user ID maps to itself.
      def exempt_from_memlock?
        capabilities = File.read("/proc/self/status")[/^CapEff:\s*(\h+)/, 1].to_s.hex
        capabilities[CAP_IPC_LOCK] == 1 && File.read("/proc/self/uid_map").split == %w[0 0 4294967295]
      rescue SystemCallError
        false
      end
    end
  end

  private_constant :Diagnosis
end
