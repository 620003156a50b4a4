# frozen_string_literal: true

# Device arrays, and the kernel generators beneath them. All of it is loaded on first use.
module OpenCL
  {
    NDArray: "ndarray", ShapeError: "ndarray", MemoryPool: "memory_pool", Engine: "engine",
    ElementwiseKernel: "generators/elementwise_kernel", ReductionKernel: "generators/reduction_kernel",
    ScanKernel: "generators/scan_kernel"
  }.each { |name, file| autoload name, "#{__dir__}/ndarray/#{file}.rb" }
  autoload :Linalg, "#{__dir__}/linalg.rb"

  private_constant :Engine, :ArrayCore, :Lapack, :ArrayFile

  # An NDArray of nested Arrays, a packed String, an NArray or a Numo::NArray. See `NDArray.from`.
  def self.array(data, options = nil) = NDArray.from(data, options)

  # Plans the arrays together and enqueues their kernels. Gives those arrays.
  def self.evaluate(*arrays)
    arrays.each { |array| Check.typed(array, NDArray) }.first&.__send__(:native_evaluate_with, arrays)
    arrays
  end
end
