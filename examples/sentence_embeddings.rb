# frozen_string_literal: true

# Ranks sentences by how near they are in meaning to a query, with the model sentence-transformers/all-MiniLM-L6-v2:
#
#   ruby examples/sentence_embeddings.rb FOLDER [QUERY SENTENCE...]
#
# The folder has the model's config.json, model.safetensors and vocab.txt, from
# https://huggingface.co/sentence-transformers/all-MiniLM-L6-v2.

require "clverbs"
require "json"

# BERT's tokenizer for uncased models: text becomes words, and each word the longest pieces that the vocabulary has.
class WordPiece
  IDEOGRAPH = /[\u3400-\u4DBF\u4E00-\u9FFF\uF900-\uFAFF\u{20000}-\u{2FA1F}]/
  PUNCTUATION = /[\p{P}$+<=>^`|~]/
  IGNORED = /[\p{Mn}\p{Cc}\p{Cf}\uFFFD&&[^\t\n\r]]/
  LONGEST_WORD = 100
  # The model is meant for no more tokens than this, with [CLS] and [SEP].
  MOST_TOKENS = 256

  def initialize(path)
    @ids = File.readlines(path, chomp: true, encoding: "bom|utf-8").each_with_index.to_h
  end

  def encode(text)
    tokens = words(text).flat_map { |word| (pieces(word) if word.size <= LONGEST_WORD) || "[UNK]" }
    @ids.fetch_values("[CLS]", *tokens.first(MOST_TOKENS - 2), "[SEP]")
  end

  private

  def words(text)
    plain = text.downcase.unicode_normalize(:nfd).gsub(IGNORED, "")
    plain.gsub(/#{PUNCTUATION}|#{IDEOGRAPH}/o) { |sign| " #{sign} " }.scan(/[^[:space:]]+/)
  end

  # Nil if a part of the word is in no piece.
  def pieces(word, mark = "")
    return [] if word.empty?

    length = word.size.downto(1).find { |size| @ids.key?(mark + word[0, size]) }
    rest = length && pieces(word[length..], "##")
    [mark + word[0, length], *rest] if rest
  end
end

# A BERT encoder, whose embedding of a sentence is the mean of its tokens', scaled to a length of 1.
class Bert
  def initialize(folder)
    config = JSON.load_file(File.join(folder, "config.json"))
    @layers, @heads, @epsilon = config.fetch_values("num_hidden_layers", "num_attention_heads", "layer_norm_eps")
    @weights = OpenCL::NDArray.load(File.join(folder, "model.safetensors"))
  end

  # Takes the token ids of each sentence, and gives a matrix with a row for each.
  def embed(sentences)
    length = sentences.map(&:size).max
    ids = OpenCL.array(sentences.map { |tokens| tokens + ([0] * (length - tokens.size)) })
    mask = OpenCL::NDArray.arange(length) < OpenCL.array(sentences.map(&:size))[true, :new]

    x = look_up(ids)
    @layers.times { |index| x = layer(x, mask, "encoder.layer.#{index}") }
    sums = (x * mask[true, true, :new]).sum(axis: 1)
    sums / sums.square.sum(axis: 1, keepdims: true).sqrt
  end

  private

  def look_up(ids)
    x = weight("embeddings.word_embeddings")[ids]
    x += weight("embeddings.position_embeddings")[0...ids.shape[1]] + weight("embeddings.token_type_embeddings")[0]
    normalize(x, "embeddings.LayerNorm")
  end

  def layer(x, mask, name)
    attended = dense(attention(x, mask, "#{name}.attention.self"), "#{name}.attention.output.dense")
    x = normalize(x + attended, "#{name}.attention.output.LayerNorm")
    hidden = gelu(dense(x, "#{name}.intermediate.dense"))
    normalize(x + dense(hidden, "#{name}.output.dense"), "#{name}.output.LayerNorm")
  end

  def attention(x, mask, name)
    query, key, value = %w[query key value].map do |part|
      dense(x, "#{name}.#{part}").reshape(*mask.shape, @heads, -1).transpose(0, 2, 1, 3)
    end
    scores = query.matmul(key.swapaxes(-2, -1)) / Math.sqrt(key.shape.last)
    shares = softmax(mask[true, :new, :new, true].where(scores, -Float::INFINITY))
    shares.matmul(value).transpose(0, 2, 1, 3).reshape(x.shape)
  end

  def softmax(x)
    powers = (x - x.max(axis: -1, keepdims: true)).exp
    powers / powers.sum(axis: -1, keepdims: true)
  end

  def normalize(x, name)
    x -= x.mean(axis: -1, keepdims: true)
    (x / (x.square.mean(axis: -1, keepdims: true) + @epsilon).sqrt * weight(name)) + bias(name)
  end

  def gelu(x) = x * (1 + (x / Math.sqrt(2)).erf) / 2
  def dense(x, name) = x.matmul(weight(name).transpose) + bias(name)
  def weight(name) = @weights.fetch("#{name}.weight")
  def bias(name) = @weights.fetch("#{name}.bias")
end

SAMPLE = ["How do I make my program run faster?",
          "The cat slept on the windowsill all afternoon.",
          "Moving the inner loop to a GPU cut the time by a factor of ten.",
          "Bake the bread for forty minutes.",
          "A profiler shows where code is slow."].freeze

folder, *texts = ARGV.map { |argument| argument.dup.force_encoding(Encoding::UTF_8) }
abort "usage: ruby #{$PROGRAM_NAME} FOLDER [QUERY SENTENCE...]" if folder.nil? || texts.size == 1
missing = %w[config.json model.safetensors vocab.txt].reject { |name| File.file?(File.join(folder, name)) }
abort "#{folder} has no #{missing.join(" or ")}" if missing.any?

query, *sentences = texts.empty? ? SAMPLE : texts
tokenizer = WordPiece.new(File.join(folder, "vocab.txt"))
embeddings = Bert.new(folder).embed([query, *sentences].map { |text| tokenizer.encode(text.scrub) })
similarities = embeddings[1..].matmul(embeddings[0]).to_a

puts query
similarities.zip(sentences).sort.reverse_each do |similarity, sentence|
  puts format("%<similarity>7.4f  %<sentence>s", similarity:, sentence:)
end
