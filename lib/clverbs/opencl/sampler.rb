# frozen_string_literal: true

module OpenCL
  # How a kernel reads between and beyond an image's pixels.
  class Sampler
    include Handle

    info_table "sampler", "SAMPLER_"

    private

    def inspect_summary = "#{addressing_mode} #{filter_mode} normalized: #{normalized_coords}"
  end
end
