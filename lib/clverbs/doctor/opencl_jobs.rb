# frozen_string_literal: true

module Clverbs
  module Doctor
    # What a Worker does with OpenCL.
    module OpenCLJobs
      COUNT = 4096
      FACTOR = 2_654_435_761

      private

      # Gives the files that opening the loader brings into the process, and why the `chosen` one is not among them.
      def open_loader(chosen)
        before = mapped_files
        load_error = try_loading(chosen) unless chosen.empty?
        stage "being opened"
        OpenCL::Platform.all # OpenCL.platforms would hide that there is no loader.
        { files: mapped_files - before, load_error: }
      end

      def list_platforms(library = nil)
        load_error = try_loading(library) if library
        stage "listing its platforms and devices"
        { load_error:, platforms: OpenCL.platforms.map { |platform| describe(platform) } }
      end

      # Gives the number of results, and those that are wrong.
      def run_kernel(*place)
        stage "opening the device"
        context = OpenCL.create_context(device_at(*place))
        stage "building a kernel"
        program = context.build(File.read("#{__dir__}/check.cl"))
        stage "running a kernel"
        input = Array.new(COUNT) { rand(2**32) }
        output = context.buffer([0] * COUNT, type: :uint)
        program[:scramble].call(context.queue, [COUNT], context.buffer(input, type: :uint), output,
                                OpenCL::UInt1.new(FACTOR)).wait
        compare(input, output.to_a)
      end

      def device_health(*place)
        stage "reading its health"
        account_of(device_at(*place).health)
      end

      def device_at(platform, device) = OpenCL.platforms.fetch(platform.to_i).devices.fetch(device.to_i)

      def compare(input, output)
        expected = input.map.with_index { |value, index| ((value * FACTOR) + index) % (2**32) }
        wrong = expected.each_index.reject { |index| output[index] == expected[index] }
        first = wrong.first&.then { |index| [index, output[index], expected[index]] }
        { count: COUNT, wrong: wrong.size, first: }
      end

      def describe(platform) = { name: platform.name, devices: devices_of(platform) }

      def devices_of(platform)
        platform.devices.map do |device|
          { **Identity.of_device(device), gpu: device.gpu?, cpu: device.cpu?, health: nil }
        end
      rescue OpenCL::Error::DEVICE_NOT_FOUND
        []
      end

      # A library that does not load is passed over in silence, so ask the dynamic linker for its reason.
      def try_loading(library)
        stage "loading its library"
        Native.load_error(library)
      end

      def mapped_files = Text.utf8(File.binread("/proc/self/maps")).scan(%r{ r-xp .*? (/.*)$}).flatten.uniq
    end
  end
end
