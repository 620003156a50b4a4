# frozen_string_literal: true

require_relative "../support/environment"

# Contexts in which arrays use kernels shaped for a GPU or for a CPU whatever the device is.
module Tunings
  NAMES = %i[gpu cpu].freeze

  class << self
    # A context keeps the settings that it finds when it first needs them.
    def context(name)
      (@contexts ||= {})[name] ||= fresh_context("CLVERBS_TUNING" => name.to_s)
    end

    # A context whose arrays have their own pool and kernels.
    def fresh_context(env)
      Environment.with_env(env) do
        OpenCL.create_context([OpenCL.device]).tap { |context| OpenCL::NDArray.pool(context) }
      end
    end
  end

  def tuned(name) = Tunings.context(name)
end
