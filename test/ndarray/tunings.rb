# frozen_string_literal: true

# Contexts in which arrays use our own kernels, shaped for a GPU or for a CPU whatever the device is.
module Tunings
  NAMES = %i[gpu cpu].freeze

  class << self
    def context(name) = (@contexts ||= {})[name] ||= make("CLVERBS_TUNING" => name.to_s, "CLVERBS_BLAS" => "never")

    private

    def make(settings)
      before = settings.keys.to_h { |key| [key, ENV.fetch(key, nil)] }
      ENV.update(settings)
      # A context keeps the settings that it finds when it first needs them.
      OpenCL.create_context([OpenCL.device]).tap do |context|
        OpenCL::NDArray.zeros([2, 2], context:).then { |square| square.matmul(square) }
      end
    ensure
      ENV.update(before)
    end
  end

  def tuned(name) = Tunings.context(name)
end
