# frozen_string_literal: true

module Clverbs
  module CLI
    module Info
      # Judges whether a QueryTarget should have a property. A fact that its driver withholds counts as false.
      module Conditions
        TERMS = {
          "gpu" => ->(device) { device.number(:type).anybits?(OpenCL::Device::Type::GPU) },
          "compiler" => ->(device) { device.number(:compiler_available).positive? },
          "images" => ->(device) { device.number(:image_support).positive? },
          "cache" => ->(device) { device.number(:global_mem_cache_type).positive? },
          "local_memory" => ->(device) { device.number(:local_mem_type).positive? },
          "fp64" => ->(device) { %w[cl_khr_fp64 cl_amd_fp64 cl_APPLE_fp64_basic_ops].any? { device.extension?(_1) } },
          "peers" => ->(device) { device.number(:num_p2p_devices_amd).positive? },
          "scheduling" => ->(device) { device.number(:scheduling_controls_capabilities_arm).positive? },
          "register_allocation" => lambda do |device|
            controls = device.number(:scheduling_controls_capabilities_arm)
            controls.anybits?(OpenCL::DEVICE_SCHEDULING_REGISTER_ALLOCATION_ARM)
          end,
          "before_2.0" => ->(device) { device.version < 2.0 },
          "platform_1.2" => ->(device) { device.platform.version >= 1.2 },
          "platform_2.0" => ->(device) { device.platform.version >= 2.0 }
        }.freeze

        class << self
          def met?(field, target) = field.condition.any? { |terms| terms.all? { |term| holds?(term, target) } }

          private

          def holds?(term, target)
            case term
            when /\Acl_/ then target.extension?(term)
            when /\A\d/ then target.version >= term.to_f
            else TERMS.fetch(term).call(target)
            end
          end
        end
      end
    end
  end
end
