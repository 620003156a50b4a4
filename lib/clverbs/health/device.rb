# frozen_string_literal: true

require_relative "gpu_findings"
require_relative "nvml"

module Clverbs
  # The kinds of Health.
  class Health
    private_constant :GPUFindings, :NVML

    # What OpenCL::Device#health gives.
    class Device < Health
      # How long a link that is below its best gets to come up, and the size of the copies that it is given meanwhile.
      WAKING_SECONDS = 3
      WAKING_BYTES = 4 << 20
      private_constant :WAKING_SECONDS, :WAKING_BYTES

      def initialize(device, wake:) # :nodoc:
        super()
        @device = device
        @subject = [device.name.strip, *device.pci_address].join(" at ")
        @pci = PCIDevice.at(device.pci_address, vendor: device.vendor_id, any_domain: !tells_domain?)
        read
        @awake = wake && @link&.degraded? && wake_up
      end

      # How many PCIe packets were sent again.
      def pcie_replays = @figures[:pcie_replays]

      # The version of its VBIOS.
      def firmware = @figures[:firmware]

      # In °C.
      def temperature = @figures[:temperature]

      # The temperature at which the hardware lowers its clocks.
      def slowdown_temperature = @figures[:slowdown_temperature]

      # The watts that it draws.
      def power = @figures[:power]

      # The watts that it may draw.
      def power_limit = @figures[:power_limit]

      # The watts that it may draw as it is shipped.
      def default_power_limit = @figures[:default_power_limit]

      # Why its clocks are below their best, as Symbols such as :idle and :hardware_thermal.
      def throttle_reasons = @figures[:throttle_reasons]

      # Whether its memory detects and corrects errors.
      def ecc_enabled = @figures[:ecc_enabled]

      # The memory errors that ECC has corrected since the driver was loaded.
      def corrected_errors = @figures[:corrected_errors]

      # The memory errors that ECC has found but could not correct, since the driver was loaded.
      def uncorrected_errors = @figures[:uncorrected_errors]

      # The memory errors that ECC has ever corrected.
      def lifetime_corrected_errors = @figures[:lifetime_corrected_errors]

      # The memory errors that ECC has ever failed to correct.
      def lifetime_uncorrected_errors = @figures[:lifetime_uncorrected_errors]

      # How many bad rows of memory were replaced by spares.
      def remapped_rows = @figures[:remapped_rows]

      # Whether bad memory stays in use until the next reset.
      def remapping_pending = @figures[:remapping_pending]

      # Whether a bad row could not be replaced.
      def remapping_failed = @figures[:remapping_failed]

      # A Doctor::Finding for each thing that is checked. A CPU has none.
      def findings
        return [] if @device.cpu?

        [PCIeFindings.of(@subject, @link, asleep: !@awake), *GPUFindings.new(@subject, self, @nvml).to_a]
      end

      def to_h = { **super, **@figures, throttle_reasons: throttle_reasons&.map(&:name) }

      private

      # AMD's own extension does not, and the four GPUs of an MI300A node differ in nothing else.
      def tells_domain? = %w[cl_khr_pci_bus_info cl_nv_device_attribute_query].any? { @device.extension?(_1) }

      def read
        @nvml = NVML.new(@device)
        @figures = @nvml.figures
        @link = @pci&.link || @nvml.link
      end

      # Reads again while copies run, until the link is at its best or the time is up. False if no work can be given,
      # as when another process has the GPU to itself.
      def wake_up
        context = OpenCL.create_context(@device)
        buffer = context.buffer(count: WAKING_BYTES, type: :uchar)
        bytes = ("\0" * WAKING_BYTES).freeze
        deadline = Clock.now + WAKING_SECONDS
        read_under_load(context.queue, buffer, bytes) while @link&.degraded? && Clock.now < deadline
        true
      rescue OpenCL::Error
        false
      ensure
        [buffer, context].compact.each(&:release)
      end

      # Some drivers raise the link for traffic, and others for a kernel, which a fill is.
      def read_under_load(queue, buffer, bytes)
        32.times do
          queue.enqueue_write_buffer(buffer, bytes)
          queue.enqueue_fill_buffer(buffer, "\0\0\0\0")
        end
        queue.flush
        read
        queue.finish
      end
    end
  end
end
