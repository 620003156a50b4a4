# frozen_string_literal: true

require_relative "numpy_case"

class NDArrayNumPyEinsumTest < NDArrayNumPyCase
  { "ij,jk->ik" => [[3, 4], [4, 5]], "ij,kj" => [[3, 4], [5, 4]], "ii" => [[4, 4]], "ii->i" => [[4, 4]],
    "ba" => [[3, 4]], "ijk->ki" => [[3, 4, 5]], "i,j" => [[3], [4]], "i,i" => [[3], [3]],
    "bij,bjk->bki" => [[2, 3, 4], [2, 4, 5]],
    "...ij, j... -> i..." => [[2, 1, 3, 4], [4, 5]], "ij,jk,kl->li" => [[3, 4], [4, 5], [5, 2]],
    "iji,jk->k" => [[3, 4, 3], [4, 5]], "ij,ij->j" => [[3, 1], [3, 4]], ",i->i" => [[], [4]],
    "ab,cd,bd->ac" => [[3, 4], [2, 5], [4, 5]] }.each_with_index do |(subscripts, shapes), number|
    kinds = number.zero? ? KINDS.keys : %i[signed complex].rotate(number).take(1)
    names = %w[a b c].take(shapes.size).join(", ")
    compare("einsum('#{subscripts}', #{names})", kinds:, shapes:, empty: number.zero?) do |*arrays|
      NDArray.einsum(subscripts, *arrays)
    end
  end

  def test_bad_subscripts_are_refused_with_the_reason
    a = counting(2, 3)
    { "ij,jk" => /for 2 arrays, not 1/, "i" => /does not fit 2 axes/, "i1" => /not letters/, "ii" => /differ in size/,
      "ij->ii" => /repeats/, "ij->k" => /no array has/, "...j->j" => /needs a "..."/, "ij->i->j" => /two arrows/,
      "" => /does not fit/ }.each do |subscripts, reason|
      assert_match reason, assert_raises(ArgumentError) { NDArray.einsum(subscripts, a) }.message
    end
  end

  def test_only_other_arrays_are_broadcast
    assert_raises(OpenCL::ShapeError) { NDArray.einsum("ii->i", counting(1, 3)) }
    assert_match(/2 and 3/, assert_raises(ArgumentError) { NDArray.einsum("i,i", [1, 2], [1, 2, 3]) }.message)
  end

  def test_a_chain_is_multiplied_in_the_cheapest_order
    tall, wide, vector = [[100_000, 2], [2, 100_000], [100_000]].map { NDArray.ones(_1) }

    assert_equal [200_000] * 2, NDArray.einsum("ij,jk,k->i", tall, wide, vector).minmax
  end
end
