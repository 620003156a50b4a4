# frozen_string_literal: true

require_relative "loader"
require_relative "pocl_cache"
require_relative "child_check"

module Clverbs
  module Doctor
    # One driver, with no other beside it: whether it loads, lists its devices, and computes on each, and their health.
    class DriverCheck
      DEVICE_FIX = "Look for the driver's reason in `dmesg`. Reset the device or reboot, and if it persists, " \
                   "reinstall the driver."

      # What it listed, as Hashes with each device's identity, :gpu, :cpu and :health.
      attr_reader :devices

      # With no `icd`, the driver is whatever stands in the loader's place.
      def initialize(icd, seconds)
        @icd = icd
        @seconds = seconds
        @devices = []
        @answered = false
      end

      # Whether it got through the listing, which every OpenCL program begins with.
      def answered? = @answered

      def run(&)
        listing = run_in_child(:list_platforms, *@icd&.library)
        return yield broken(listing) unless listing.success?

        @answered = true
        load_error, platforms = listing.result.values_at(:load_error, :platforms)
        @devices = platforms.flat_map { |platform| platform[:devices] }
        yield load_error && platforms.empty? ? unloadable(load_error) : listed(platforms)
        check_devices(platforms, &)
      end

      private

      def subject = @icd&.to_s || "the OpenCL library"
      def removal = @icd&.removal || "unset LIBOPENCL_SO"

      def run_in_child(*job)
        return ChildCheck.run(*job, seconds: @seconds) unless @icd

        Loader.limited_to(@icd.library) { |env| ChildCheck.run(*job, seconds: @seconds, env:) }
      end

      def broken(listing)
        harm = "It does the same to every OpenCL program here. " unless listing.kind == :error
        listing.failure(:driver, subject, fix: "#{harm}Look in `dmesg`, and reinstall the driver, or #{removal}.")
      end

      def unloadable(reason)
        Finding.failure(:driver, subject, "its library does not load: #{reason}",
                        kind: :unloadable,
                        fix: "Install the package that has the file named, or add its folder to LD_LIBRARY_PATH. " \
                             "If the driver is gone for good, #{removal}.")
      end

      def listed(platforms)
        cache = PoclCache.finding(platforms.map { |platform| platform[:name] })
        return cache if cache

        names = platforms.map { |platform| platform[:name] }.join(", ")
        return idle(platforms.empty? ? "offers no platform" : "#{names} has no device") if devices.empty?

        Finding.ok(:driver, subject, "#{names}, #{devices.size} device#{"s" if devices.size > 1}")
      end

      # One image often serves nodes with and without a vendor's hardware.
      def idle(message)
        Finding.warning(:driver, subject, message,
                        kind: :no_device,
                        fix: "If the node has this vendor's hardware, load its kernel module and check its files in " \
                             "/dev. If not, #{removal}.")
      end

      def check_devices(platforms, &)
        platforms.each_with_index do |platform, outer|
          platform[:devices].each_with_index do |device, inner|
            number = " ##{inner}" if platform[:devices].size > 1
            name = "#{device[:name]}#{number} (#{device.values_at(:platform, :pci_address, :uuid).compact.join(", ")})"
            yield judge(name, run_in_child(:run_kernel, outer, inner))
            check_health(name, device, outer, inner).each(&) unless device[:cpu]
          end
        end
      end

      # In a process of its own, since the health of a device that cannot compute is the most telling.
      def check_health(name, device, *place)
        run = run_in_child(:device_health, *place)
        return [run.failure(:health, name, fix: DEVICE_FIX)] unless run.success?

        device[:health] = run.result[:health]
        run.result[:findings].map { Finding.from_h(_1) }
      end

      def judge(name, run)
        return run.failure(:kernel, name, fix: DEVICE_FIX) unless run.success?

        count, wrong, (index, actual, expected) = run.result.values_at(:count, :wrong, :first)
        return Finding.ok(:kernel, name, "a kernel gave #{count} right results") if wrong.zero?

        Finding.failure(:kernel, name,
                        "#{wrong} of a kernel's #{count} results are wrong: at #{index}, #{actual} for #{expected}",
                        kind: :wrong_result, fix: "Trust no result of this device. #{DEVICE_FIX}")
      end
    end
  end
end
