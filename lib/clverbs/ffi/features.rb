# frozen_string_literal: true

# Libraries require opencl_ruby_ffi's parts by name, and all of those count as loaded. Only opencl_types.rb can be the
# first that is required, so it alone has a file.
{
  "" => %w[Buffer CommandQueue Context Device Event Image Kernel Mem Pipe Platform Program SVM Sampler egl ext gl_ext
           opencl_arithmetic_gen opencl_ruby_ffi_base opencl_ruby_ffi_base_gen opencl_ruby_ffi_library],
  "amd/" => %w[device_attribute_query], "nv/" => %w[device_attribute_query], "ext/" => %w[device_fission],
  "intel/" => %w[accelerator advanced_motion_estimation driver_diagnostics kernel_profiling motion_estimation
                 unified_shared_memory_preview unofficial],
  "khr/" => %w[d3d10_sharing d3d11_sharing device_uuid dx9_media_sharing egl_event egl_image fp16 fp64 gl_event
               gl_sharing icd initalize_memory priority_hints spir sub_groups terminate_context throttle_hints]
}.each { |folder, names| $LOADED_FEATURES.concat(names.map { |name| "opencl_ruby_ffi/#{folder}#{name}.rb" }) }
