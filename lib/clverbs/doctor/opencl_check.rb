# frozen_string_literal: true

require_relative "device_files"
require_relative "driver_check"

module Clverbs
  module Doctor
    # The OpenCL side of a node, from the loader down to each device.
    class OpenCLCheck
      LOADER_FIX = "Run `apt install ocl-icd-libopencl1` or `dnf install ocl-icd`, or name a loader in LIBOPENCL_SO."
      DRIVER_FIX = "Install your GPU's driver, or PoCL for the CPU: `apt install pocl-opencl-icd`."

      # A Hash for each device that it has found.
      attr_reader :devices

      def initialize(seconds, required)
        @seconds = seconds
        @required = required
        @devices = []
      end

      # Yields each Finding.
      def run(&)
        opening = open_loader
        return yield opening.failure(:loader, "OpenCL loader", fix: LOADER_FIX) unless opening.success?

        loader = Loader.among(opening.result[:files])
        [*loader_findings(loader), *passed_over(opening.result[:load_error]), *DeviceFiles.findings].each(&)
        drivers = check_drivers(loader, &)
        @devices = drivers.flat_map(&:devices)
        [*clash(drivers), *(no_driver(loader) || no_device || @required.of_devices(devices))].each(&)
      end

      private

      # With no driver, so that none can hang it.
      def open_loader
        Loader.limited_to { |env| ChildCheck.run(:open_loader, ENV.fetch("LIBOPENCL_SO", ""), seconds: @seconds, env:) }
      end

      def passed_over(reason)
        return unless reason

        Finding.warning(:loader, "LIBOPENCL_SO", "names a loader that does not load: #{reason}",
                        kind: :unloadable, fix: "Correct it, or unset it.")
      end

      def loader_findings(loader)
        return [Finding.ok(:loader, "OpenCL loader", "the library in use reads no ICD settings")] unless loader

        [Finding.ok(:loader, loader.path, "the #{loader.name} loader, reading #{loader.place}"),
         *loader.ignored.map do |variable|
           Finding.warning(:loader, variable, "is set, but this loader ignores it",
                           kind: :ignored, fix: "Unset it, and name a folder of ICD files in OCL_ICD_VENDORS.")
         end]
      end

      def check_drivers(loader, &report)
        (loader ? loader.icds : [nil]).filter_map do |icd|
          report.call(icd.flaw) if icd&.flaw
          DriverCheck.new(icd, @seconds).tap { |check| check.run(&report) } unless icd&.flaw&.failure?
        end
      end

      # Programs get all drivers at once, and two that work alone can clash, as over their copies of LLVM.
      def clash(drivers)
        return unless drivers.size > 1 && drivers.all?(&:answered?)

        listing = ChildCheck.run(:list_platforms, seconds: @seconds)
        return if listing.success?

        listing.failure(:driver, "all drivers together", fix: "Name a folder with fewer ICD files in OCL_ICD_VENDORS.")
      end

      def no_driver(loader)
        return unless loader&.icds&.empty?

        lack = File.directory?(loader.place) ? "has no .icd file" : "is no folder"
        Finding.failure(:icd, loader.place, "#{lack} that this user can see",
                        kind: :no_driver, fix: "#{DRIVER_FIX} OCL_ICD_VENDORS can name another folder.")
      end

      def no_device
        return if devices.any?

        Finding.failure(:devices, "OpenCL", "no driver has a device",
                        kind: :no_device, fix: "Mend the drivers above, if they are the right ones. #{DRIVER_FIX}")
      end
    end
  end
end
