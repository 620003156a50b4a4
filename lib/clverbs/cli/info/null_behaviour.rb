# frozen_string_literal: true

module Clverbs
  module CLI
    module Info
      # What a program gets if it names no platform, which the specification leaves to the loader.
      class NullBehaviour
        def initialize(platforms)
          @platforms = platforms
          @null = OpenCL::Platform.null
        end

        # A description of each call's outcome, by the call.
        def outcomes
          { "clGetPlatformInfo(NULL, CL_PLATFORM_NAME)" => attempt { @null.name },
            "clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL)" => attempt { describe(@null.devices) },
            **contexts_of_devices, **contexts_from_types }
        end

        private

        def contexts_of_devices
          @platforms.filter_map do |platform|
            device = platform.groups[:online].devices[0]&.object or next

            ["clCreateContext(NULL, device #{platform.number}:0)", attempt { create_context(device) }]
          end.to_h
        end

        def create_context(device)
          OpenCL.create_context(device).release
          "Success"
        end

        def contexts_from_types
          OpenCL::Device::Type.codes.to_h do |bits, type|
            outcome = attempt { describe(@null.context_devices(bits)) }
            ["clCreateContextFromType(NULL, #{type})", outcome]
          end
        end

        def describe(devices) = "Success: #{devices.map { |device| place(device) }.join(", ")}"

        def place(device)
          @platforms.each do |platform|
            number, target = platform.groups[:online].devices.find { |_, known| known.object == device }
            return "#{platform.number}:#{number} #{target.name}" if target
          end
          device.name
        end

        def attempt
          yield
        rescue OpenCL::Error => e
          Wording.label(e.name.downcase)
        end
      end
    end
  end
end
