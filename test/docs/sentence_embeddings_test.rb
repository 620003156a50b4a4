# frozen_string_literal: true

require_relative "../ndarray/files_case"

# examples/sentence_embeddings.rb, on a tiny model of random weights, beside the same model in NumPy.
class SentenceEmbeddingsTest < NDArrayFilesCase
  EXAMPLE = "#{ROOT}/examples/sentence_embeddings.rb".freeze
  VOCABULARY = %w[[PAD] [UNK] [CLS] [SEP] the cafe run runn ##ing ##s ##n ! , 猫].freeze
  # The query comes first.
  TOKENS = {
    "The CAFÉ runs!" => %w[the cafe run ##s !], "running,\tthe\u00A0cafes" => %w[runn ##ing , the cafe ##s],
    "the猫 runx" => %w[the 猫 [UNK]], "" => []
  }.freeze

  def test_it_ranks_sentences_as_numpy_does
    write("vocab.txt", VOCABULARY.map { "#{_1}\r\n" }.join)
    ids = TOKENS.values.map { |tokens| ["[CLS]", *tokens, "[SEP]"].map { VOCABULARY.index(_1) } }
    expected = readers("#{File.read("#{ROOT}/test/support/readers/tiny_bert.py")}\nreport(similarities(#{ids}))")
    outcome = run_ruby(EXAMPLE, @folder, *TOKENS.keys)
    assert_success outcome
    ranking = outcome.stdout.lines(chomp: true).drop(1).to_h { [_1[9..], Float(_1[0, 7])] }

    assert_equal TOKENS.keys.drop(1).zip(expected).sort_by(&:last).reverse.map(&:first), ranking.keys
    TOKENS.keys.drop(1).zip(expected) { |sentence, similarity| assert_in_delta similarity, ranking[sentence], 1e-4 }
  end

  def test_it_names_the_files_that_a_folder_lacks
    write("vocab.txt", "")

    assert_equal "#{@folder} has no config.json or model.safetensors\n", run_ruby(EXAMPLE, @folder).stderr
  end
end
