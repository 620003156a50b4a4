# frozen_string_literal: true

require "fileutils"
require "tmpdir"

module Bench
  # Empty caches for the drivers and the compilers, so that a worker builds every kernel as on a new machine.
  class ColdCaches
    VARIABLES = %w[CUDA_CACHE_PATH POCL_CACHE_DIR TORCHINDUCTOR_CACHE_DIR TRITON_CACHE_DIR].freeze
    # JAX keeps nothing between processes unless it is given a folder.
    UNSET = { "JAX_COMPILATION_CACHE_DIR" => nil }.freeze

    def initialize
      @root = Dir.mktmpdir("clverbs-bench")
    end

    # For one worker, which so gains nothing from another's builds.
    def new_environment = VARIABLES.to_h { |variable| [variable, Dir.mktmpdir(variable, @root)] }.merge(UNSET)

    # Not an error if it fails, since a compiler's helper process may outlive its worker.
    def remove = FileUtils.rm_rf(@root)
  end
end
