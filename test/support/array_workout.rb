# frozen_string_literal: true

require "clverbs"

# Launches the array kernels, a part at a time, at sizes that fill no vector, tile or work-group. It is for Oclgrind to
# watch: other tests check the values.
module ArrayWorkout
  NDArray = OpenCL::NDArray
  SIZES = [1, 67, 4099].freeze
  MATRICES = [[3, 5], [2, 1031], [1031, 2], [19, 67]].freeze
  # Long, middling and short rows, with enough work for the compiler to unroll loops and to cut lines into parts.
  LARGE = [[1, 33_001], [131, 259], [6607, 5]].freeze

  class << self
    def elementwise
      SIZES.product(%i[uchar float]) do |size, type|
        a = sample([size + 1], type)
        [a + 1, a[1..] * a[...-1], (a > 3).where(a, 0), a[(0..).step(2)].cast_to(:long)].each(&:wait)
        a[1..] = a[...-1]
        a[a > 3] = 0
        a.fill(2).wait
        [NDArray.arange(size, type: :int), NDArray.linspace(0, 1, size), NDArray.ones(size, type:)].each(&:wait)
      end
      matrices { |a| a.transpose.store(a.transpose + a[true, 0]).wait }
    end

    def reductions
      SIZES.product(%i[uchar float]) do |size, type|
        a = sample([size], type)
        [a.sum, a.min, a.argmax, a.dot(a), a[(0..).step(2)].mean]
      end
      matrices { |a| [0, 1].each { |axis| [a.sum(axis:), a.argmin(axis:), a.transpose.max(axis:)].each(&:wait) } }
    end

    def generators
      kernels = [
        OpenCL::ElementwiseKernel.new("int *x", "x[i] += 1"),
        OpenCL::ReductionKernel.new(type: :long, arguments: "const int *x", map: "x[i]"),
        OpenCL::ScanKernel.new(type: :int, arguments: "int *x", input: "x[i]", output: "x[i] = item + prev_item")
      ]
      SIZES.product(kernels) { |size, kernel| kernel.call(sample([size], :int)) }
    end

    def scans
      [*SIZES, 20_011].product(%i[uchar float]) { |size, type| sample([size], type).cumsum.wait }
      SIZES.map { sample([_1]) }.each { |a| [a[a > 3], (a > 3).where].each(&:wait) }
      matrices { |a| [0, 1].each { |axis| a.cumsum(axis:).wait } }
    end

    def sorts
      [*SIZES, 9001].each { |size| sample([size]).sort.wait }
      [[4099, :uchar], [67, :float], [67, :long]].each { |size, type| sample([size], type).argsort.wait }
      [0, 1].each { |axis| %i[sort argsort].each { sample([2, 521]).public_send(_1, axis:).wait } }
      [[701, 3], [19, 67], [3, 1031]].product(%i[uchar double], %i[sort argsort]) do |shape, type, order|
        sample(shape, type).public_send(order, axis: 1).wait
      end
    end

    def products
      [[1, 1, 1], [5, 3, 7], [35, 19, 33]].product(%i[float long]) { |sides, type| product(*sides, type).wait }
      product(5, 1031, 3).wait
      sample([19, 67]).transpose.matmul(sample([33, 19]).transpose).wait
      sample([2, 1, 9, 5]).matmul(sample([3, 5, 11])).wait
    end

    def tuned_products
      products = [product(67, 65, 66) + sample([66]), product(65, 67, 64, :long),
                  sample([2, 33, 65]).transpose(0, 2, 1).matmul(sample([64, 33]).transpose)]
      abort "a product missed the tuned kernels" unless products.all? { _1.explain.include?("matmul") }
      products.each(&:wait)
    end

    def randoms
      SIZES.product(%i[float double], %i[uniform normal]) do |size, type, distribution|
        NDArray.random(size, type:, distribution:, seed: 1).wait
      end
    end

    def rows = LARGE.each { |shape| lines(sample(shape), 1) }
    def columns = LARGE.each { |shape| lines(sample(shape.reverse), 0) }

    def large_scans
      LARGE.each { |shape| [[shape, 1], [shape.reverse, 0]].each { |sides, axis| scan(sample(sides), axis) } }
    end

    def transposed_reads
      a = sample([131, 131])
      [a - (2 * a.transpose), sample([259, 131], :uchar).transpose.dup, (a * a.transpose).sum(axis: 1)].each(&:wait)
    end

    def vector_products
      LARGE.each do |height, width|
        a = sample([height, width])
        [a.matmul(sample([width])), sample([height]).matmul(a)].each(&:wait)
      end
    end

    def stencils
      [[5, 7], [101, 131]].map { sample(_1) }.each do |a|
        a[1..-2, 1..-2] = a[..-3, 1..-2] + a[2.., 1..-2] - a[1..-2, ..-3] - a[1..-2, 2..]
        a[0, true] = a[-1, true]
      end
    end

    def broadcasts
      points = sample([521, 5])
      nearest = ((points[true, :new, true] - sample([19, 5])[:new, true, true])**2).sum(axis: 2).argmin(axis: 1)
      (points[nearest] - points).wait
    end

    def scatters
      SIZES.product(%i[uchar float long]) do |size, type|
        positions = sample([size], :int) % 7
        a = sample([7, 3], type)
        a[positions] = sample([size, 3], type)
        a[true, positions % 3] = 1
        [a.scatter_add(positions, sample([size, 1], type)), positions.bincount, a.take(positions, axis: 0)].each(&:wait)
        sample([size], type).histogram(5).first.wait
      end
    end

    def halves_and_complex_numbers
      [[67], [131, 131]].product(%i[half complex_float complex_double]) do |shape, type|
        a = sample(shape, type)
        a[a.real > 50] = 1
        [a * a.transpose, a.cumsum(axis: 0), a[a.real > 3], a.roll(1)].each(&:wait)
      end
    end

    def fourier_transforms
      [[3, 60], [19, 7], [2, 17], [1, 6000]].each { |shape| [0, 1].each { |axis| sample(shape).fft(axis:).wait } }
      sample([3, 60]).rfft.irfft.wait
    end

    def factorizations
      [[[2, 3, 3], :complex_float], [[37, 37], :float]].each do |shape, type|
        a = sample(shape, type) + (NDArray.eye(shape.last) * 5000)
        [OpenCL::Linalg.cholesky(a), OpenCL::Linalg.inv(a), *OpenCL::Linalg.lu(a[:rest, 1..])].each(&:wait)
      end
    end

    def stored_terms = LARGE.each { |shape| (sample(shape) + 1).then { OpenCL.evaluate(_1, _1.sum(axis: 1)) } }
    def planted_overrun = OpenCL::ElementwiseKernel.new("float *x", "*(x + i + 1) = 0").call(sample([67]))
    def planted_race = OpenCL::ElementwiseKernel.new("float *x", "x[0] = i").call(sample([67]))

    private

    def sample(shape, type = :float) = OpenCL.array(Array.new(shape.reduce(:*)) { _1 * 37 % 101 }, type:, shape:)
    def matrices = MATRICES.each { |shape| yield sample(shape) }
    def scan(array, axis) = ((2 * array).cumsum(axis:) - array).wait
    def product(m, k, n, type = :float) = sample([m, k], type).matmul(sample([k, n], type))

    # Reductions side by side, and then one that feeds another.
    def lines(array, axis)
      OpenCL.evaluate(array.sum(axis:), array.argmin(axis:))
      below = array - array.max(axis:, keepdims: true)
      (below / below.sum(axis:, keepdims: true)).wait
    end
  end
end

ArrayWorkout.public_send(ARGV.fetch(0))
OpenCL.queue.finish
puts "#{ARGV[0]} ran on #{OpenCL.device.platform.name}"
