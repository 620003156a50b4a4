# frozen_string_literal: true

require_relative "numpy_case"

# Joining, repeating and rearranging, and the parts of matrices.
class NDArrayNumPyShapesTest < NDArrayNumPyCase
  few = { kinds: %i[signed real] }

  compare("concatenate([a, b, a], 1)", shapes: [[3, 4, 5], [3, 1, 5]]) do |a, b|
    NDArray.concatenate([a, b, a], axis: 1)
  end
  compare("concatenate([a, a.astype('float32')])", kinds: NUMBERS - %i[complex]) do |a|
    a.concatenate(a.cast_to(:float))
  end
  compare("stack([a, b]), stack([a, b], -1)", **few, shapes: [[3, 4]] * 2) do |*both|
    [NDArray.stack(both), NDArray.stack(both, axis: -1)]
  end
  compare("vstack([a, b]), hstack([b, b]), dstack([a, a]), column_stack([a.T, b])",
          **few, shapes: [[3, 4], [4]]) do |a, b|
    [NDArray.vstack([a, b]), NDArray.hstack([b, b]), NDArray.dstack([a, a]), NDArray.column_stack([a.transpose, b])]
  end
  compare("array_split(a, 3, 2) + split(a, [1, -1, 9], 1) + hsplit(a, 2)", **few) do |a|
    a.split(3, axis: 2) + a.split([1, -1, 9], axis: 1) + a.hsplit(2)
  end
  compare("append(a, a[:, 0]), delete(a, [0, -1], 1), delete(a, s[1::2], 2)", **few) do |a|
    [a.append(a[true, 0]), a.delete([0, -1], 1), a.delete((1..).step(2), axis: 2)]
  end
  compare("insert(a, [4, 0, -1, 0], 7, 1), insert(a, 1, a[:, 0], 1), insert(a, 0, [8, 9])",
          **few, shapes: [[3, 4]]) do |a|
    [a.insert([4, 0, -1, 0], 7, axis: 1), a.insert(1, a[true, 0], axis: 1), a.insert(0, [8, 9])]
  end

  compare("tile(a, (2, 1, 3)), tile(a, 2), tile(a, 0)", shapes: [[3, 2]]) do |a|
    [a.tile(2, 1, 3), a.tile(2), a.tile(0)]
  end
  compare("a.repeat(2), a.repeat(3, 1), a.repeat([2, 0, 1, 3], 1)", **few) do |a|
    [a.repeat(2), a.repeat(3, axis: 1), a.repeat([2, 0, 1, 3], axis: 1)]
  end
  compare("roll(a, 7), roll(a, -1, 1), roll(a, (1, 8), (2, 0))") do |a|
    [a.roll(7), a.roll(-1, axis: 1), a.roll([1, 8], axis: [2, 0])]
  end
  compare("pad(a, 1), pad(a, ((0, 2), (3, 1)), constant_values=1)", shapes: [[3, 4]]) do |a|
    [a.pad(1), a.pad([[0, 2], [3, 1]], value: 1)]
  end
  %i[edge reflect symmetric].each do |mode|
    compare("pad(a, (2, 9), '#{mode}')", kinds: %i[real], shapes: [[3, 1, 4]]) { |a| a.pad([2, 9], mode:) }
  end
  compare("pad(a, (2, 3), 'wrap')", kinds: %i[real]) { |a| a.pad([2, 3], mode: :wrap) }
  compare("broadcast_to(a, (2, 3, 4))", **few, shapes: [[3, 1]]) { |a| a.broadcast_to(2, 3, 4) }
  compare("meshgrid(a, b) + meshgrid(a, b, a, indexing='ij')", **few, shapes: [[3], [2]]) do |a, b|
    NDArray.meshgrid(a, b) + NDArray.meshgrid(a, b, a, indexing: :ij)
  end

  compare("flip(a), flip(a, (0, 2)), fliplr(a), rot90(a), rot90(a, -1, (2, 0)), rot90(a, 2)", **few) do |a|
    [a.flip, a.reverse(0, 2), a.fliplr, a.rot90, a.rot90(-1, [2, 0]), a.rot90(2)]
  end
  compare("a.swapaxes(0, -1), expand_dims(a, -1), a[:, :1].squeeze()", **few) do |a|
    [a.swapaxes(0, -1), a.expand_dims(-1), a[true, ...1].squeeze]
  end

  compare("a.diagonal(), a.diagonal(-1), a.diagonal(9), wide(a).trace(1)", shapes: [[3, 4]]) do |a|
    [a.diagonal, a.diagonal(-1), a.diagonal(9), a.trace(1)]
  end
  compare("a.diagonal(1, 2, 0), wide(a).trace(0, 1, 2)", **few) { |a| [a.diagonal(1, [2, 0]), a.trace(0, [-2, -1])] }
  compare("diag(a), diag(a, -2)", shapes: [[3]]) { |a| [a.diag, a.diag(-2)] }
  compare("triu(a, 1), tril(a, -1)") { |a| [a.triu(1), a.dup.tril!(-1)] }
  compare("eye(*a.shape, 1, a.dtype), zeros_like(a), full_like(a, 1)", shapes: [[3, 4]]) do |a|
    [NDArray.eye(*a.shape, k: 1, type: a.element_type), NDArray.zeros_like(a), a.new_ones]
  end
  compare("outer(a, b)", shapes: [[3], [4]]) { |a, b| a.outer(b) }
  compare("kron(a, b)", kinds: NUMBERS, shapes: [[2, 3], [4]]) { |a, b| a.kron(b) }
end
