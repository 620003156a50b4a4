# frozen_string_literal: true

module OpenCL
  # Chooses the default device, or says why there is none.
  module DeviceChoice
    TYPES = {
      "gpu" => Device::Type::GPU, "cpu" => Device::Type::CPU, "accelerator" => Device::Type::ACCELERATOR
    }.freeze
    DOCTOR = "`clverbs doctor` looks for the cause"

    class << self
      # `selector` is "PLATFORM:DEVICE" by their indexes, a type, a part of a device's or platform's name, or empty.
      # The ranks of one node take the best device and its like in turn.
      def choose(selector)
        devices = matching(selector).values
        best = devices.max_by { |device| [*kind(device), device.max_compute_units * device.max_clock_frequency] }
        alike = [best] | devices.select { |device| device.platform == best.platform && kind(device) == kind(best) }
        alike.one? ? best : alike[Clverbs::Rank.local.to_i % alike.size]
      end

      # All that suit the selector, by their "PLATFORM:DEVICE". There is at least one.
      def matching(selector)
        all = placed_devices
        raise not_found("#{absence}. #{DOCTOR}") if all.empty?

        matches = all.select { |place, device| matches?(selector.strip.downcase, place, device) }
        matches.empty? ? raise(not_found(mismatch(selector, all))) : matches.to_h
      rescue Error::PLATFORM_NOT_FOUND_KHR => e
        raise not_found("#{e.message.sub(/\A.*?: /, "")}. #{DOCTOR}")
      end

      # A platform that is empty or broken must not hide the others.
      def devices_of(platform)
        platform.devices
      rescue Error => e
        e.code ? [] : raise
      end

      private

      # Every device after its "PLATFORM:DEVICE".
      def placed_devices
        Platform.all.each_with_index.flat_map do |platform, outer|
          devices_of(platform).each_with_index.map { |device, inner| ["#{outer}:#{inner}", device] }
        end
      end

      def matches?(selector, place, device)
        return place == selector if selector.match?(/\A\d+:\d+\z/)
        return device.type.include?(TYPES[selector]) if TYPES.key?(selector)

        [device, device.platform].any? { |named| named.name.downcase.include?(selector) }
      end

      # A GPU before anything else, and one with its own memory before one without.
      def kind(device)
        [device.available?, device.gpu?, !device.cpu?, device.info[:host_unified_memory] != OpenCL::TRUE]
          .map { |merit| merit ? 1 : 0 }
      end

      def absence
        names = OpenCL.platforms.map(&:name).join(", ")
        fix = "Install your GPU's driver, or PoCL for the CPU (Debian and Ubuntu: apt install pocl-opencl-icd)"
        if names.empty?
          return "the OpenCL loader found no driver (ICD) in /etc/OpenCL/vendors or OCL_ICD_VENDORS. #{fix}"
        end

        "no OpenCL platform (#{names}) has a device. Check that its kernel driver is loaded and that you may open " \
          "its files in /dev. #{fix}"
      end

      def mismatch(selector, all)
        choices = all.map { |place, device| "#{place} #{device.name}" }.join(", ")
        is_variable = selector == Clverbs::Environment.text("CLVERBS_DEVICE")
        source = is_variable ? "CLVERBS_DEVICE=#{selector}" : selector.inspect
        "#{source} matches none of: #{choices}. Give such a pair of indexes, gpu or cpu, or a part of a name"
      end

      def not_found(reason) = Error.for(DEVICE_NOT_FOUND, reason)
    end
  end
end
