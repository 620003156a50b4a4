# frozen_string_literal: true

# With CLVERBS_GC_STRESS=1, each test runs with a collection at every allocation, between compactions.
module GCStress
  MINOR_COLLECTIONS = 0x01

  # Ruby 3.1 aborts if it compiles the likes of `[a, *b, 0]` with a minor collection at every allocation, so what is
  # read on first use is read before the stress starts.
  def self.load_library
    Dir[File.expand_path("../../lib/clverbs/{opencl/**/*,check,environment,text}.rb", __dir__)].each { require _1 }
    %i[NDArray Engine MemoryPool ElementwiseKernel ReductionKernel ScanKernel].each { |name| OpenCL.const_get(name) }
  end

  def before_setup
    super
    return unless stressed?

    GCStress.load_library
    GC.auto_compact = true
    GC.compact
    GC.stress = MINOR_COLLECTIONS
  end

  def after_teardown
    if stressed?
      GC.stress = false
      GC.auto_compact = false
    end
    super
  end

  def stressed? = ENV["CLVERBS_GC_STRESS"] == "1"

  # How often to repeat a loop.
  def rounds(usual) = stressed? ? [usual / 20, 2].max : usual

  # For a test's own bookkeeping, where stress costs time and exercises nothing of ours.
  def without_stress
    stress = GC.stress
    GC.stress = false
    yield
  ensure
    GC.stress = stress
  end
end
